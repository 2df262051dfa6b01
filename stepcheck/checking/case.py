"""A claim in its context, as the prover and the refuter see it."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, lru_cache

from ..elaborate import Problem, Refusal, elaborate
from ..model import Counterexample
from ..printing import plain
from ..prove import Proof, Stuck, closed_form, prove
from ..refute import QUICK, Effort, Screen, Search, Witness
from ..terms import Context, Term

SIDES = ("left", "right")

#: The latest searches, each with the effort so far, so that a longer one goes on where a shorter one stopped.
_sampled: dict[tuple[Term, Context], tuple[Case, Effort]] = {}
_MOST_RESUMABLE = 32


def is_equation(statement: Term) -> bool:
    return statement.op == "rel" and statement.relation == "="


def is_inequality(statement: Term) -> bool:
    return statement.op == "rel" and statement.relation != "="


class Case:
    """`claim` and `facts` are elaborated. `search` looks for a counterexample, and can be resumed."""

    def __init__(self, written: Term, context: Context, problem: Problem | None = None) -> None:
        self.written, self.context = written, context
        self.problem = problem or _elaborated(written, context)
        self.claim, self.facts = self.problem.claim, self.problem.facts
        self._closed_forms: dict[Term, Term | None] = {}

    @staticmethod
    def sampled(written: Term, context: Context, effort: Effort) -> Case:
        """After a search that is content with an estimate. Its state does not depend on what was asked before."""
        case, reached = _sampled.pop((written, context), (None, QUICK))
        if case is None or reached > effort:
            case = Case(written, context)
            case.search.certain = False
            case.search.run(QUICK, case)
        case.search.run(effort, case)
        _sampled[written, context] = case, effort
        if len(_sampled) > _MOST_RESUMABLE:
            del _sampled[next(iter(_sampled))]
        return case

    @staticmethod
    def to_decide(written: Term, context: Context) -> Case:
        """If its first samples have just agreed, they are not taken again."""
        case, reached = _sampled.get((written, context), (None, None))
        if case is None or reached != QUICK or case.search.witness or case.search.disagreement:
            return Case(written, context)
        del _sampled[written, context]
        case.search.certain = True
        return case

    @cached_property
    def search(self) -> Search:
        return Search(self.claim, self.facts)

    @cached_property
    def screen(self) -> Screen:
        """Once the search has found a counterexample."""
        return self.new_screen()

    def new_screen(self) -> Screen:
        """One that has done no work yet."""
        return Screen(self.search, self._reread)

    def _reread(self, claim: Term) -> Term | None:
        try:
            return self.problem.reread(claim) if self.problem.reread else claim
        except Refusal:
            return None

    def prove(self, quick: bool = False) -> Proof | Stuck:
        if self.problem.no_proof:
            return Stuck(self.problem.no_proof)
        proof = _quick_proof(self.claim, self.facts)
        if not quick and (isinstance(proof, Stuck) or proof.conditions):
            proof = prove(self.claim, self.facts)
        if isinstance(proof, Stuck):
            return proof
        return replace(proof, conditions=tuple(dict.fromkeys(self.problem.conditions + proof.conditions)))

    def closed_form(self, term: Term) -> Term | None:
        """For use at a sample, whose functions are smooth."""
        if self.problem.no_proof or any(condition.op != "continuous" for condition in self.problem.conditions):
            return None
        if term not in self._closed_forms:
            self._closed_forms[term] = closed_form(term, self.facts)
        return self._closed_forms[term]

    def are_theorems(self, facts: tuple[Term, ...]) -> bool:
        others = tuple(fact for fact in self.facts if fact not in facts)
        return all(fact in self.facts and follows(fact, others) for fact in facts)

    def cross_check(self, proof: Proof) -> Search:
        """Evaluate the claim at a few points at which a proof says that it holds."""
        search = Search(self.claim, self.facts + proof.conditions) if proof.conditions else self.search
        return search.run(QUICK)


def _elaborated(claim: Term, context: Context) -> Problem:
    if isinstance(found := _meaning(claim, context), Problem):
        return found
    raise Refusal(found)


@lru_cache(maxsize=256)
def _meaning(claim: Term, context: Context) -> Problem | str:
    """A page asks several questions of each reading. No caller changes the problem."""
    try:
        return elaborate(claim, context)
    except Refusal as refusal:
        return str(refusal)


@lru_cache(maxsize=256)
def _quick_proof(claim: Term, facts: tuple[Term, ...]) -> Proof | Stuck:
    """A page asks for one before it asks for a verdict, and most steps need no more."""
    return prove(claim, facts, quick=True)


@lru_cache(maxsize=64)
def follows(statement: Term, facts: tuple[Term, ...], quick: bool = False) -> bool:
    proof = prove(statement, facts, quick)
    return isinstance(proof, Proof) and not proof.conditions


def objection(search: Search) -> str | None:
    """What the evaluator has seen that a proof rules out."""
    if seen := search.witness or search.disagreement:
        return f"{_where(seen.values)}left is {seen.left}, right is {seen.right}"
    if search.undefined:
        values, cause = search.undefined
        return f"{_where(values)}a side is undefined ({cause})"
    return None


def _where(values: tuple[tuple[Term, str], ...]) -> str:
    return f"at {', '.join(f'{plain(name)} = {value}' for name, value in values)}: " if values else ""


def named(values: tuple[tuple[Term, str], ...]) -> tuple[tuple[str, str], ...]:
    return tuple((plain(name), value) for name, value in values)


def shown(witness: Witness) -> Counterexample:
    return Counterexample(named(witness.values), witness.left, witness.right, witness.point_terms, witness.side_terms)
