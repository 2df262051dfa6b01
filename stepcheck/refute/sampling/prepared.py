"""Notation that is settled before sampling, always so that a counterexample holds however it was meant."""

from __future__ import annotations

from collections.abc import Iterable

from ...terms import (
    FLIPPED,
    NATURALS,
    OMITTED,
    ONE,
    TRUE,
    ZERO,
    Context,
    DefinitionError,
    Op,
    Term,
    conjuncts,
    fresh,
    node,
    ordered,
    rel,
    sym,
    transform,
)
from ...terms.statements import NOTES, random_heads, unquantified
from ..values.numbers import Unsupported
from ..variables import body_and_bound, rule_for
from .densities import Densities
from .events import Events

_RANGE = sym(r"\mathrm{range}")


class Prepared:
    """`statement` and `facts` are what is sampled; `parts` are all their subterms."""

    def __init__(self, statement: Term, facts: Iterable[Term]) -> None:
        given = list(facts)
        notes = {op: [fact.args for fact in given if fact.op == op] for op in NOTES}
        possible = [args[0] for args in notes["perhaps"]]
        #: Each random variable, followed by the symbols on which its distribution depends.
        self.dependences = notes["depends"]
        #: The matrix whose entries the members of a family may be.
        self.entries = {one.args[0].head: one.args[1].args[0] for one in map(_as_entries, possible) if one}
        self.statement = statement
        self.facts = [fact for fact in (*given, *possible) if fact.op not in NOTES and not _as_entries(fact)]
        self.events = (
            Events(statement, self.facts) if any(one.has(("occurs",)) for one in (statement, *self.facts)) else None
        )
        if self.events:
            self.statement = statement = self.events.written_out(statement)
            self.facts = self.events.facts(self.facts)
        self.definitions = Context()
        self._take_definitions()
        if self.definitions.definitions:
            self.statement, *self.facts = map(self._unfolded, (statement, *self.facts))
        self.parts = list(Term("and", (self.statement, *self.facts)).walk())
        ops = {part.op for part in self.parts}
        self._counts = [symbol for args in notes["counts"] for symbol in args]
        #: The number of terms in a sum whose range is not stated.
        self._count = self._counts[-1] if self._counts else fresh(sym("n"), self.parts[0].free)
        matrices = {subject.head for subject, _ in self._shaped()} if "apply" in ops else ()
        self.densities = Densities(self.parts if "apply" in ops else [], self._count, matrices, notes["densities"])
        unranged = OMITTED in self.parts or not ops.isdisjoint(("sum_over", "prod_over", "integral_over"))
        self.is_plain = not (self.entries or self.densities.names or unranged)
        self.counted = False
        self._settled: dict[Term, Term] = {}
        self.ranges: dict[Term, str] = {}
        """The ranges that have been chosen for sums and integrals."""
        if not self.is_plain:
            self._settle_all()

    def _settle_all(self) -> None:
        self.statement = transform(self.statement, self._settle)
        self.facts = [transform(fact, self._settle) for fact in self.facts if not self.densities.is_about_sign(fact)]
        self.facts += self.densities.ranges
        if self.counted or (self.densities.discrete and self.densities.ranges):
            sizes = [part.args[3] for part in self.parts if part.is_a("sum", "prod") and part.args[3].op == "sym"]
            others = ordered(self.parts[0].free.intersection((*self._counts, *sizes)) - {self._count})
            self.facts += [node("member", self._count, NATURALS), *(rel("=", other, self._count) for other in others)]
        self.parts = list(Term("and", (self.statement, *self.facts)).walk())

    def settled(self, statement: Term) -> Term:
        """Another statement in the same notation."""
        statement = self._unfolded(self.events.written_out(statement) if self.events else statement)
        return statement if self.is_plain else transform(statement, self._settle, self._settled)

    def _unfolded(self, statement: Term) -> Term:
        try:
            return self.definitions.unfold(statement)
        except DefinitionError as error:
            raise Unsupported(str(error)) from None

    def _take_definitions(self) -> None:
        """An equation for f(x), or for a random variable, is made true everywhere by writing it out."""
        equations = [(fact, *body_and_bound(fact)) for fact in self.facts if unquantified(fact).relation == "="]
        random = random_heads(self.facts) if equations else frozenset()
        for fact, equation, bound in equations:
            for name, value in (equation.args, equation.args[::-1]):
                if self._defines(name, self._unfolded(value), bound, random):
                    self.definitions = self.definitions.define(name, self._unfolded(value) + 0)  # not a bare name
                    self.facts.remove(fact)
                    self.facts += [] if bound else [node("defined", value)]
                    break

    def _defines(self, name: Term, value: Term, bound: frozenset[Term], random: frozenset[Term]) -> bool:
        if name.head in self.definitions.defined or name.head in value.free:
            return False
        if name.op != "apply":
            if rule_for(name, value, bound) is None:
                return False
            return name.head in random
        symbols = {arg for arg in name.args if arg.op == "sym"}
        plain = not name.signature.orders and not name.signature.variables
        return plain and len(symbols) == len(name.args) and bound & value.free <= symbols

    def _shaped(self) -> list[tuple[Term, int]]:
        """Each declared vector or matrix, with its number of indices."""
        bodies = (unquantified(fact) for fact in self.facts)
        members = (body.args for body in bodies if body.op == "member" and body.args[1].op == "space")
        return [(subject, len(space.args)) for subject, space in members]

    def _settle(self, term: Term) -> Term:
        if term.op == "idx" and (whole := self.entries.get(term.head)):
            return node("entry", whole, *term.args)
        if term.op == "apply" and term.name in self.densities.names:
            return self.densities.written_out(term)
        if term.op == "ones" and OMITTED in term.args:
            self.counted = True
            return term.with_args(self._count if size is OMITTED else size for size in term.args)
        name = term.args[2] if term.op.endswith("_over") and term.args[2].op == "sym" else _RANGE
        if term.op.endswith("_over"):
            term = _between_limits(term)
        if term.is_a("sum", "prod", "integral") and OMITTED in term.args[2:] and self._is_generic(*term.args[:2]):
            variable, body, low, high = term.args
            self.counted |= high is OMITTED and term.op != "integral"
            if low is high:
                self.ranges[name] = "[0, 1]" if term.op == "integral" else f"{{1, …, {self._count.name}}}"
            first, last = (ZERO, ONE) if term.op == "integral" else (ONE, self._count)
            return term.with_args((variable, body, first if low is OMITTED else low, last if high is OMITTED else high))
        return term

    def _is_generic(self, variable: Term, body: Term) -> bool:
        """Whether data or an unknown function depends on the variable, so that any range is one that may be meant."""
        unknown = (part for part in body.walk() if part.is_a("idx", "entry", "apply"))
        return bool(self.densities.names) or any(variable in part.free for part in unknown)


def _as_entries(fact: Term) -> Term | None:
    """The equation, if the fact says that the members of a family are the entries of a matrix."""
    body, bound = body_and_bound(fact)
    if body.relation != "=" or [side.op for side in body.args] != ["idx", "entry"]:
        return None
    return body if body.args[0].args == body.args[1].args[1:] and bound == set(body.args[0].args) else None


def _between_limits(term: Term) -> Term:
    """A sum or integral over a set that has only a name, or over the integers that satisfy a statement."""
    index, body, region = term.args
    kind: Op = "sum" if term.op == "sum_over" else "prod" if term.op == "prod_over" else "integral"
    if region is OMITTED or region.op == "sym":
        return node(kind, index, body, OMITTED, OMITTED) if index.op == "sym" else term
    if kind == "integral" or not region.is_a("rel", "and"):
        return term
    low = high = OMITTED
    for part in conjuncts(region):
        if part.op == "member" and part.args[1].op != "range":
            return term
        if part.op == "member" and part.args[0] is index:
            low, high = part.args[1].args
        if part.op == "rel" and index in part.args:
            symbol, other = (
                (part.relation, part.args[1]) if part.args[0] is index else (FLIPPED[part.relation], part.args[0])
            )
            if index not in other.free and symbol[0] in "<>":
                low, high = (low, other) if symbol[0] == "<" else (other, high)
    return node(kind, index, node("cases", body, region, int(kind == "prod"), TRUE), low, high)
