"""What a step may rely on: definitions and facts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .allusions import LETTERS, allusions, index_below, variables_of
from .binding import differentiated_symbol, substitute
from .statements import AVERAGES, generalised
from .tree import SCOPES, Term, apply, conjuncts, node, ordered

#: The most nodes that a term may have once its definitions are written out.
LARGEST_TERM = 200_000


class DefinitionError(ValueError):
    """A definition that cannot be written out: malformed, circular or too large."""


@dataclass(frozen=True)
class Definition:
    """`name = value`, where the name is a symbol, or a family or function whose arguments are distinct symbols.

    Other symbols of the value mean what they mean where the name is used, so that a derivative, integral or maximum
    of a defined quantity sees the variables inside it.
    """

    name: Term
    value: Term

    def __post_init__(self) -> None:
        parameters = self.name.args
        if not self.name.is_a("sym", "idx", "apply") or any(parameter.op != "sym" for parameter in parameters):
            raise DefinitionError("only a symbol, an indexed family or a function of symbols can be defined")
        if len(set(parameters)) < len(parameters):
            raise DefinitionError("the arguments of a definition must be distinct")
        if self.name.head in self.value.free:
            raise DefinitionError("the definition refers to itself")


@dataclass(frozen=True)
class Context:
    """Definitions and facts. Of two definitions of one name the later holds."""

    definitions: tuple[Definition, ...] = ()
    facts: tuple[Term, ...] = ()

    def define(self, name: Term, value: Term) -> Context:
        return Context((*self.definitions, Definition(name, value)), self.facts)

    def assume(self, *statements: Term) -> Context:
        """Add what an author assumes: a statement about `x_i` holds for every `i`."""
        return self.given(*(generalised(part) for statement in statements for part in conjuncts(statement)))

    def given(self, *statements: Term) -> Context:
        """Add statements exactly as they stand."""
        parts = (part for statement in statements for part in conjuncts(statement))
        return Context(self.definitions, tuple(dict.fromkeys((*self.facts, *parts))))

    @cached_property
    def defined(self) -> dict[Term, Definition]:
        """The definition in force for each head."""
        return {definition.name.head: definition for definition in self.definitions}

    @cached_property
    def _facts_by_symbol(self) -> dict[Term, list[int]]:
        positions: dict[Term, list[int]] = {}
        for position, fact in enumerate(self.facts):
            for symbol in self.closure(subjects_of(fact)):
                positions.setdefault(symbol, []).append(position)
        return positions

    def closure(self, symbols: Iterable[Term]) -> set[Term]:
        """The symbols, with those of their definitions and those to which they allude."""
        found, waiting = set(), list(symbols)
        while waiting:
            if (symbol := waiting.pop()) not in found:
                found.add(symbol)
                waiting.extend(allusions(symbol))
                if definition := self.defined.get(symbol):
                    waiting.extend(set(mentioned(definition.value)).difference(definition.name.args))
        return found

    def relevant(self, *terms: Term) -> Context:
        """The definitions and facts that shared symbols connect to the terms."""
        reached = self.closure(part for term in terms for part in mentioned(term))
        waiting, positions = list(reached), set()
        while waiting:
            for position in self._facts_by_symbol.get(waiting.pop(), ()):
                if position not in positions:
                    positions.add(position)
                    new = self.closure(mentioned(self.facts[position])) - reached
                    reached |= new
                    waiting.extend(new)
        definitions = tuple(self.defined[head] for head in ordered(reached) if head in self.defined)
        return Context(definitions, tuple(self.facts[position] for position in sorted(positions)))

    def unfold(self, term: Term) -> Term:
        """The term with every definition written out."""
        return _Unfolding(self.defined).of(term, frozenset()) if self.definitions else term


def subjects_of(fact: Term) -> frozenset[Term]:
    """The symbols that a fact bears on. An equation may be what gives e, π or i its value, as V = iR does."""
    factors = (arg for part in fact.find(("add", "mul")) for arg in part.args) if fact.relation == "=" else ()
    bases = (part.args[0] for part in fact.find(("pow",)) if not part.args[1].free)
    letters = (LETTERS[part] for part in (*factors, *bases) if part in LETTERS)
    return fact.free.union(letters) if fact.free else frozenset(mentioned(fact))


def mentioned(term: Term) -> Iterator[Term]:
    """The free symbols, and the bound ones whose range the facts give."""
    yield from term.free
    yield from (LETTERS[constant] for constant in term.find(("const",)) if constant in LETTERS)
    for use in term.find(("apply",)):
        yield from variables_of(use)
    for average in term.find(AVERAGES):  # a subscript that is random makes its name so
        yield from filter(None, map(index_below, average.free))
    for law in (part.args[1] for part in term.find(("distributed",)) if part.args[1].op == "sym"):
        yield apply(law.name, law).head  # its density
    for binder in term.find(("optimum", "limit", "forall")):
        yield from binder.bound if binder.op != "forall" or len(binder.args) == 2 else ()


class _Unfolding:
    def __init__(self, defined: dict[Term, Definition]) -> None:
        self.defined = defined
        self.done: dict[tuple[Term, frozenset[Term]], Term] = {}
        self.active: set[Term] = set()

    def of(self, term: Term, hidden: frozenset[Term]) -> Term:
        """Unfold every name except the `hidden` ones, which a binder has taken over."""
        if self.defined.keys().isdisjoint(term.free):
            return term
        if (term, hidden) not in self.done:
            self.done[term, hidden] = result = self._unfold(term, hidden)
            if result.size > LARGEST_TERM:
                raise DefinitionError(f"written out, the definitions make more than {LARGEST_TERM:,} symbols")
        return self.done[term, hidden]

    def _unfold(self, term: Term, hidden: frozenset[Term]) -> Term:
        if term.op in SCOPES:
            inner = hidden | self.defined.keys() & set(term.bound)
            scope = SCOPES[term.op]
            return term.with_args(self.of(arg, inner if at in scope else hidden) for at, arg in enumerate(term.args))
        if term.is_a("diff", "antiderivative") and (name := self._varied_name(term, hidden)):
            if name.op != "sym":
                raise DefinitionError("a derivative in a member of a defined family is not supported")
            return node("at", name, self.of(term, hidden | {name}), self.of(name, hidden))
        args = [self.of(arg, hidden) for arg in term.args]
        definition = self.defined.get(term.head)
        if definition is None or term.head in hidden:
            return term.with_args(args)
        if term.head in self.active:
            raise DefinitionError("the definitions refer to each other in a circle")
        parameters = definition.name.args
        self.active.add(term.head)
        value = self.of(definition.value, hidden | self.defined.keys() & set(parameters))
        self.active.remove(term.head)
        for parameter, order in zip(parameters, term.signature.orders if parameters else (), strict=False):
            for _ in range(order):
                value = node("diff", value, parameter, data="partial")
        return substitute(value, dict(zip(parameters, args, strict=True)))

    def _varied_name(self, term: Term, hidden: frozenset[Term]) -> Term | None:
        name = differentiated_symbol(term) or term.args[1].head
        return name if name in self.defined and name not in hidden else None
