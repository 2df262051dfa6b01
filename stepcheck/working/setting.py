"""What the moves may know about one step: its definitions and facts, and what its symbols are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..checking.decide import decide
from ..elaborate import Refusal, elaborate
from ..model import Role, Verdict
from ..prove import Proof, prove
from ..terms import OMITTED, ONE, ZERO, Context, DefinitionError, Term
from ..terms.shapes import ShapeError, Shapes
from ..terms.statements import random_heads, unquantified, varies
from .monomials import Monomials
from .ratios import Ratios
from .steps import Use


class Result(NamedTuple):
    """What the reader already has: a fact, or the statement that some steps have established."""

    statement: Term
    steps: tuple[int, ...] = ()
    cited: bool = False
    """Whether the step's author refers to it."""
    assumed: bool = True
    context: Context = Context()
    """That in which it was established."""
    unfinished: bool = False
    """Whether its chain goes on."""
    role: Role | None = None
    """For a fact that a page gives the step, what it is on that page."""

    @property
    def use(self) -> Use:
        if self.role is Role.DEFINITION and unquantified(self.statement).relation == "=":
            return Use("definition", subject=unquantified(self.statement).args[0], instance=self.statement)
        is_assumption = self.assumed and self.role is not Role.CLAIM
        return Use("assumption" if is_assumption else "result", instance=self.statement, steps=self.steps)


@lru_cache(maxsize=4096)
def is_proved(statement: Term, context: Context) -> bool:
    return decide(statement, context, hints=False, thorough=False).verdict is Verdict.PROVED


@lru_cache(maxsize=4096)
def is_evident(statement: Term, context: Context) -> bool:
    """Whether the prover sees it without a search. This only guides the moves, which often ask what is false."""
    try:
        problem = elaborate(statement, context)
    except (Refusal, DefinitionError):
        return False
    proof = prove(problem.claim, problem.facts, quick=True)
    return isinstance(proof, Proof) and not (proof.conditions or problem.conditions or problem.no_proof)


@lru_cache(maxsize=4096)
def ingredients(statement: Term) -> tuple[frozenset[Term], frozenset[Term]]:
    """Its symbols and its numbers, which do not change with its order."""
    return statement.free, frozenset(statement.find(("num",))) - {ZERO, ONE}


class Setting:
    """`results` come latest first."""

    def __init__(self, claim: Term, context: Context, results: Sequence[Result]) -> None:
        self.claim, self.context = claim, context
        stated = {unquantified(result.statement) for result in results}
        self.results = (*results, *(Result(fact) for fact in context.facts if unquantified(fact) not in stated))
        self.facts = elaborate(claim, context).facts
        """As the prover takes them, with nothing left implicit."""
        self._shapes = Shapes(self.facts, same=lambda *_: True)
        self._unfolded: dict[Term, Term] = {}
        self._matrices: dict[Term, bool] = {}
        decimals = any(part.number != int(part.number) for part in claim.find(("num",)))
        self.monomials = Monomials(self.is_matrix, decimals=decimals)
        self.ratios = Ratios(self.monomials)
        self.key, self.product = self.monomials.key, self.monomials.product

    def is_restated(self, known: Term, statement: Term) -> bool:
        """Whether two statements differ only in their order. Most are told apart without working out their keys."""
        return ingredients(known) == ingredients(statement) and self.key(known) == self.key(statement)

    def holds(self, *statements: Term) -> bool:
        return all(is_evident(statement, self.context.relevant(statement)) for statement in statements)

    def proves(self, *statements: Term) -> bool:
        """By the checker's verdict; if need be, from what earlier steps have proved."""
        return all(any(is_proved(each, context) for context in self._contexts(each)) for each in statements)

    @cached_property
    def _counts(self) -> list[Term]:
        """What the claim's sums imply of their limits, which a line without a sum would no longer say."""
        limits = (limit for part in self.unfolded(self.claim).find(("sum", "prod")) for limit in part.args[2:])
        symbols = {symbol for limit in limits for symbol in limit.free}
        plain = (fact for fact in self.facts if fact.is_a("rel", "member") and fact not in self.context.facts)
        return [fact for fact in plain if fact.free and fact.free <= symbols]

    def _contexts(self, statement: Term) -> Iterator[Context]:
        """A result carries over only if all that it rested on holds here too."""
        yield (own := self.context)
        if counts := self._counts:
            yield own.given(*counts)
        valid = [
            each
            for each in self.results
            if {*each.context.facts} <= {*own.facts} and each.context.defined.items() <= own.defined.items()
        ]
        for each in valid:
            if self.is_restated(each.statement, statement):
                yield each.context.given(each.statement)
        bounds = (each.statement for each in valid if each.statement.op == "rel" and each.statement.relation != "=")
        yield own.given(*bounds)

    def unfolded(self, term: Term) -> Term:
        if term not in self._unfolded:
            self._unfolded[term] = self.context.unfold(term)
        return self._unfolded[term]

    def is_matrix(self, term: Term) -> bool:
        if term not in self._matrices:
            whole = self.unfolded(term)
            possible = self._shapes.declared or whole.has(("matrix", "identity", "zeros", "ones"))
            try:
                self._matrices[term] = bool(possible) and self._shapes.of(whole) is not None
            except ShapeError:
                self._matrices[term] = True
        return self._matrices[term]

    def rows_of(self, matrix: Term) -> Term:
        with suppress(ShapeError):
            return (self._shapes.of(self.unfolded(matrix)) or (ONE,))[0]
        return OMITTED

    @cached_property
    def _random(self) -> frozenset[Term]:
        return random_heads((*self.facts, *self.context.facts))

    def is_random(self, term: Term) -> bool:
        return varies(self.unfolded(term), self._random)

    @cached_property
    def _functions(self) -> set[Term]:
        """The bare symbols that the claim differentiates, as the y of dy/dx."""
        derivatives = self.claim.find(("diff",))
        bodies = {part.args[0].head for part in derivatives if part.args[0].is_a("sym", "idx")}
        return bodies.difference(self.context.defined, *(part.args[1].free for part in derivatives))

    def depends(self, term: Term, *variables: Term) -> bool:
        """On a symbol, on the square of one, or on any member of the family of one."""
        heads = {(variable.args[0] if variable.op == "pow" else variable).head for variable in variables}
        return not (heads.isdisjoint(term.free) and heads.isdisjoint(self.unfolded(term).free))

    def changes_with(self, term: Term, variable: Term) -> bool:
        return self.depends(term, variable, *self._functions)
