"""What a step may rely on: definitions and facts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from .binding import differentiated_symbol, substitute, transform
from .tree import NATURALS, NATURALS0, SCOPES, Term, conjunction, conjuncts, node, ordered, rel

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
            for symbol in self._closure(fact.free):
                positions.setdefault(symbol, []).append(position)
        return positions

    def _closure(self, symbols: Iterable[Term]) -> set[Term]:
        found, waiting = set(), list(symbols)
        while waiting:
            if (symbol := waiting.pop()) not in found:
                found.add(symbol)
                if definition := self.defined.get(symbol):
                    waiting.extend(definition.value.free.difference(definition.name.args))
        return found

    def relevant(self, *terms: Term) -> Context:
        """The definitions and facts that shared symbols connect to the terms."""
        reached = self._closure(part for term in terms for part in mentioned(term))
        waiting, positions = list(reached), set()
        while waiting:
            for position in self._facts_by_symbol.get(waiting.pop(), ()):
                if position not in positions:
                    positions.add(position)
                    new = self._closure(self.facts[position].free) - reached
                    reached |= new
                    waiting.extend(new)
        definitions = tuple(self.defined[head] for head in ordered(reached) if head in self.defined)
        return Context(definitions, tuple(self.facts[position] for position in sorted(positions)))

    def unfold(self, term: Term) -> Term:
        """The term with every definition written out."""
        return _Unfolding(self.defined).of(term, frozenset()) if self.definitions else term

    def spelled_out(self, claim: Term) -> tuple[Term, tuple[Term, ...]]:
        """The claim and the facts, free of definitions, with the facts that the notation itself implies.

        This is what the prover and the refuter are given.
        """
        self._check_laws(claim)
        facts = [self.unfold(fact) for fact in self.facts]
        claim, *facts = (_with_ranges(term, facts) for term in (self.unfold(claim), *facts))
        declared = {fact.args[0] for fact in facts if fact.op == "member" and fact.args[1] is NATURALS0}
        random = {arg for fact in facts if fact.is_a("random", "distributed", "independent") for arg in fact.args}
        implied = [
            node("member", fact.args[0], NATURALS0) if fact.args[0] in random else fact
            for term in (claim, *facts)
            for fact in _implied(term)
            if fact.args[0] not in declared
        ]
        return claim, tuple(dict.fromkeys((*implied, *facts)))

    def _check_laws(self, claim: Term) -> None:
        """Refuse to apply a defined function at another value of a parameter that a random variable in it has."""
        laws = [fact.args for fact in self.facts if fact.op == "distributed" and len(fact.args) == 2]
        sources = (claim, *(definition.value for definition in self.defined.values())) if laws else ()
        for use in (part for source in sources for part in source.walk() if part.head in self.defined):
            pairs = zip(self.defined[use.head].name.args, use.args, strict=True)
            varied, inside = {name for name, arg in pairs if name is not arg}, self._closure(use.free)
            if any(subject.head in inside and varied & self._closure(law.free) for subject, law in laws):
                raise DefinitionError("a parameter is varied, but the distribution is stated for one value of it only")


def mentioned(term: Term) -> Iterator[Term]:
    """The free symbols, and the variables of optima, whose range the facts give."""
    yield from term.free
    yield from (variable for part in term.find(("optimum",)) for variable in part.bound)


def _with_ranges(term: Term, facts: list[Term]) -> Term:
    """Give each variable of an optimum that is not constrained the range that the facts state; σ² ranges over σ > 0."""

    def constrain(part: Term) -> Term:
        if part.op != "optimum":
            return part
        variables, body, constraint = part.args
        added = []
        for variable, symbol in zip(variables.args, part.bound, strict=True):
            if variable.op == "pow":
                added.append(rel(">", symbol, 0))
            if symbol not in constraint.free:
                ranges = (fact for fact in facts if fact.op == "member" or (fact.op == "rel" and fact.relation != "="))
                added += [fact for fact in ranges if symbol in fact.args or variable in fact.args]
        return part.with_args((variables, body, conjunction(*dict.fromkeys((*conjuncts(constraint), *added)))))

    return transform(term, constrain) if term.has(("optimum",)) else term


def _implied(term: Term) -> Iterator[Term]:
    """A symbolic upper limit of a sum or product, and a dimension, is an integer ≥ 1, unless it is random or in ℕ₀."""
    for part in term.walk():
        if part.is_a("sum", "prod"):
            sizes = part.args[3:]
        elif part.is_a("optimum", "sum_over"):
            sizes = tuple(inner.args[1] for inner in part.args[2].walk() if inner.op == "range")
        elif part.is_a("space", "identity", "zeros", "ones"):
            sizes = part.args
        else:
            continue
        for size in sizes:
            if size.op == "add" and all(not arg.free for arg in size.args[1:]):
                size = size.args[0]
            if size.op == "mul" and len(size.args) == 2 and size.args[0].op == "num":
                size = size.args[1]
            if size.op == "sym" and size in term.free:
                yield node("member", size, NATURALS)
            elif size.op == "idx":
                yield generalised(node("member", size, NATURALS))


def generalised(statement: Term) -> Term:
    """The statement for every value of each symbol that it uses only as an index, or compares with one."""
    if not statement.has(("idx", "entry")):
        return statement
    indexed = {part: part.args[part.op == "entry" :] for part in statement.find(("idx", "entry"))}
    indices = {arg for args in indexed.values() for arg in args if arg.op == "sym"}
    if statement.op == "iid" or not indices:
        return statement
    comparisons = {part for part in statement.walk() if part.op == "rel" and indices.issuperset(part.args)}
    plain = {arg for part in statement.walk() if part not in indexed and part not in comparisons for arg in part.args}
    for index in reversed(ordered((indices - plain) & statement.free)):
        statement = node("forall", index, statement)
    return statement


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
