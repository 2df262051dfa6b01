"""The symbols, families and functions of one derivation: how each prints, and what SymPy assumes of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

import sympy as sp

from ..latex import Notation
from ..printing import latex
from ..terms import ONE, PI, REALS, TWO, E, Term, apply, fresh, idx, node, ordered, sym
from .aliases import original
from .assumptions import assumed_of, law_of
from .nodes import Expression
from .places import ScriptError
from .spelling import spelled

#: The backslash that SymPy's names leave out, as in `sigma_X`.
_COMMAND = re.compile(r"^\\(?=[A-Za-z]+(_|$))")


class Names:
    """`term` converts the sizes and parameters that come with a name."""

    def __init__(self, term: Callable[[Expression], Term]) -> None:
        self._term = term
        self._terms: dict[Expression, Term] = {}
        self._owners: dict[Term, Expression] = {}
        self._facts: dict[Term, tuple[Term, ...]] = {}
        self._subscripted: dict[str, Term] = {}
        self._distributed: list[Term] = []
        self._inside: dict[Term, frozenset[Term]] = {}
        self._defined: dict[Term, Expression] = {}

    def notation(self) -> Notation:
        """How a line in LaTeX is to read these names."""
        symbols = frozenset(name.name for name in self._owners if name.op == "sym")
        heads = [name.signature for name in self._owners if name.op == "head"]
        functions = frozenset(name for name, marks, *_ in heads if "(" in marks)
        matrices = (name.name for name, owner in self._owners.items() if isinstance(owner, sp.MatrixSymbol))
        return Notation(
            functions=functions,
            values=symbols - functions,
            families=frozenset(name for name, marks, *_ in heads if "(" not in marks),
            pairs=frozenset(name for name, marks, *_ in heads if marks.startswith("__")),
            names=frozenset(name for name in symbols if "_" in name),
            matrices=frozenset(matrices),
        )

    def distinct(self, term: Term) -> Term:
        """The term, unless a symbol with a subscript would be mistaken for a member of a family."""
        for part in term.walk():
            if part.op == "idx" or (part.op == "sym" and "_" in part.name):
                printed = latex(part)
                if self._subscripted.setdefault(printed, part).op != part.op:
                    raise ScriptError(f"the symbol {printed} and the member of a family print alike; rename one")
            elif part.is_a("sum", "prod"):
                for name in ordered(part.args[1].free):
                    if name.op == "sym" and name.name.endswith(f"_{part.args[0].name}"):
                        raise ScriptError(f"{name.name} is one symbol, whatever its index; make it with IndexedBase")
        return term

    def size(self, size: Term) -> Expression:
        """A number of rows or columns, for SymPy."""
        if size.op == "num":
            return sp.Integer(size.number)
        return self._owners.get(size) or sp.Symbol(latex(size), integer=True, positive=True)

    def facts_for(self, term: Term) -> list[Term]:
        """What SymPy assumes of the term's free names, those of its limits and optima, and those they bring in."""
        found: dict[Term, None] = {}
        waiting = [term]
        for statement in waiting:
            for name in _ranging(statement):
                new = [fact for fact in self._facts.get(name, ()) if fact not in found]
                found.update(dict.fromkeys(new))
                waiting += new
        return list(found)

    def adopt(self, name: Term, owner: Expression) -> Expression:
        """Let a SymPy object stand for a name that is defined in LaTeX, unless one does already. Return that object."""
        owner = self._owners.setdefault(name.head, owner)
        self._terms[owner] = name
        return owner

    def define(self, name: Term, value: Term, make: Callable[[frozenset[Expression]], Expression]) -> Expression:
        """Record a definition, and `make` the object for its name from the symbols inside it."""
        inside = value.free.union(*(self._inside.get(part, ()) for part in value.free)).difference(name.args)
        self._inside[name.head] = inside
        self._defined[name.head] = make(frozenset(symbol for part in inside for symbol in self._symbols_for(part)))
        return self._defined[name.head]

    def hides(self, term: Term, variables: Collection[Term]) -> bool:
        """Whether one of the variables is inside a defined name of the term, unless that name is one of them."""
        heads = {(variable.args[0] if variable.op == "pow" else variable).head for variable in variables}
        return any(heads & self._inside.get(name, frozenset()) for name in term.free - heads)

    def owner(self, symbol: Term) -> Expression:
        """The SymPy symbol of this name. One that has come only in LaTeX is taken to be a plain symbol."""
        return self._owners.get(symbol) or self._owners.get(symbol**TWO) or sp.Symbol(_COMMAND.sub("", symbol.name))

    def _symbols_for(self, name: Term) -> Iterator[Expression]:
        if name.op == "sym":
            yield from (self.owner(name), self._defined.get(name, self.owner(name)))
        elif "(" not in name.signature.marks:
            yield self._owners[name].label if name in self._owners else self.owner(sym(name.name))

    def constant(self, value: Expression, term: Term) -> Term:
        if term in (PI, E):
            self._claim(sym(r"\pi" if term is PI else "e"), value)
        return term

    def symbol(self, value: Expression) -> Term:
        """A symbol that is named like a square, `\\sigma^2`, is that square."""
        if (value := original(value)) not in self._terms:
            name, is_square = spelled(value.symbol.name if hasattr(value, "pspace") else value.name)
            base = fresh(sym(name + "'"), self._owners) if isinstance(value, sp.Dummy) else sym(name)
            term = base**TWO if is_square else base
            self._claim(term, value)
            self._facts[base] = (*self._facts.get(base, ()), *self._symbol_facts(value, term))
            self._terms[value] = term
        return self._terms[value]

    def member(self, family: Expression, indices: list[Term]) -> Term:
        family = original(family)
        term = self._named(family, idx, indices)
        if term.head not in self._facts:
            letters = [sym(letter + "'" * (at // 3)) for at, letter in enumerate("ijk" * len(indices))][: len(indices)]
            self._facts[term.head] = _for_all(term.with_args(letters), family.assumptions0, family)
        return term

    def applied(self, function: Expression, args: list[Term]) -> Term:
        if not args:
            raise ScriptError(f"{function} needs an argument")
        function = original(function)
        term = self._named(function, apply, args)
        if term.head not in self._facts:
            general = term.with_args(sym("t" + "'" * at) for at in range(len(args)))
            self._facts[term.head] = _for_all(general, function.default_assumptions, function, REALS)
        return term

    def _named(self, owner: Expression, build: Callable[..., Term], args: list[Term]) -> Term:
        if defined := self._terms.get(owner):
            if len(args) != len(defined.args):
                raise ScriptError(f"{owner} was defined with {len(defined.args)} argument(s), and is given {len(args)}")
            return defined.with_args(args)
        name, is_square = spelled(owner.name)
        if is_square:
            raise ScriptError(f"a family or function cannot be named like a square: {owner.name}")
        term = build(name, *args)
        self._claim(term.head, owner)
        return term

    def _claim(self, name: Term, owner: Expression) -> None:
        first = self._owners.setdefault(name, owner)
        if first != owner:
            raise ScriptError(
                f"two different objects print alike: {_described(first)} and {_described(owner)}; "
                "make the symbol once and reuse it, or rename one"
            )

    def _symbol_facts(self, value: Expression, term: Term) -> Iterator[Term]:
        if isinstance(value, sp.MatrixSymbol):
            rows, columns = map(self._term, value.shape)
            yield node("member", term, node("space", rows) if columns is ONE else node("space", rows, columns))
        elif isinstance(value, sp.Idx):
            if value.lower is not None:
                yield node("member", term, node("range", self._term(value.lower), self._term(value.upper)))
            else:
                yield from assumed_of(term, {"integer": True}, value.name)
        elif not hasattr(value, "pspace"):
            yield from assumed_of(term, value.assumptions0, value.name)
        elif law := law_of(value, self._term):
            yield node("distributed", term, law)
            yield from (node("independent", other, term) for other in self._distributed)  # as `sympy.stats` has it
            self._distributed.append(term)
        else:
            yield node("random", term)


def _ranging(statement: Term) -> Iterator[Term]:
    for part in statement.walk():
        if part.is_a("optimum", "limit"):
            yield from part.bound
        elif part.head in statement.free:
            yield part.head


def _for_all(general: Term, known: dict[str, bool], owner: Expression, *domain: Term) -> tuple[Term, ...]:
    facts = tuple(assumed_of(general, known, owner.name))
    for variable in reversed(general.args):
        facts = tuple(node("forall", variable, fact, *domain) for fact in facts)
    return facts


def _described(owner: Expression) -> str:
    return re.sub(r"\b(?:Str|Integer)\(([^()]*)\)", r"\1", sp.srepr(owner))
