"""The verdict on one reading of a step: never accuse on a guess, and never pass on one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..elaborate import Refusal
from ..model import Outcome, Reading, Remember, Verdict
from ..prove import Stuck
from ..refute import BRIEF, Effort
from ..terms import Context, DefinitionError, Term, conjuncts
from .case import Case
from .decide import decide
from .generic import fails_generically

HOLDS = (Verdict.PROVED, Verdict.CONDITIONAL)

#: Longer conditions than this, in symbols, are worth trading for guessed signs.
_SHORT_CONDITION = 12
#: For how many guesses it is tried whether a proof does without.
_MOST_DROPPED = 4


def decided(claim: Term, context: Context, remember: Remember, hints: bool = False, thorough: bool = False) -> Outcome:
    return remember(("decide", claim, context, hints, thorough), lambda: decide(claim, context, hints, thorough))


def with_guesses(reading: Reading) -> Context:
    return reading.context.given(*reading.guesses) if reading.guesses else reading.context


def sampled(reading: Reading, effort: Effort = BRIEF) -> Case | None:
    """The reading after some samples, unless it has no one meaning."""
    try:
        return Case.sampled(reading.claim, with_guesses(reading), effort)
    except (DefinitionError, Refusal, RecursionError):
        return None


def is_hopeless(reading: Reading, remember: Remember) -> bool:
    """Whether it fails so generally that no condition could make it true."""

    def test() -> bool:
        return bool((case := sampled(reading)) and case.search.witness and fails_generically(case))

    return remember(("hopeless", reading.claim, with_guesses(reading)), test)


def agrees(reading: Reading, remember: Remember, effort: Effort) -> bool | None:
    """Whether it holds at some samples, if any could be tested. This is far cheaper than a verdict."""

    def test() -> bool | None:
        search = case.search if (case := sampled(reading, effort)) else None
        if search and (search.witness or search.disagreement):
            return False
        return True if search and search.agreements else None

    return remember(("sample", reading.claim, with_guesses(reading), tuple(effort)), test)


def _quick_proof(claim: Term, context: Context, remember: Remember) -> tuple[Term, ...] | str:
    """The conditions of a proof that does no search, or what stops it."""

    def attempt() -> tuple[Term, ...] | str:
        try:
            proof = Case(claim, context).prove(quick=True)
        except (DefinitionError, Refusal) as refusal:
            return str(refusal)
        except RecursionError:
            return "the formula is nested too deeply"
        return proof.reason if isinstance(proof, Stuck) else proof.conditions

    return remember(("quick proof", claim, context), attempt)


def obstacle(reading: Reading, remember: Remember) -> str | None:
    found = _quick_proof(reading.claim, reading.context, remember)
    if isinstance(found, str) and reading.guesses:
        found = _quick_proof(reading.claim, with_guesses(reading), remember)
    return found if isinstance(found, str) else None


def verdict_on(reading: Reading, remember: Remember, thorough: bool = False) -> Outcome:
    """A proof is conditional on the guesses that it needs, and a counterexample obeys them all."""
    needed = _needed_guesses(reading, remember)
    outcome = decided(reading.claim, reading.context.given(*needed), remember, thorough=thorough)
    if outcome.contradictory and needed:
        return verdict_on(replace(reading, guesses=()), remember, thorough)
    if outcome.contradictory and reading.inferred:
        stated = tuple(fact for fact in reading.context.facts if fact not in reading.inferred)
        outcome = decided(reading.claim, Context(reading.context.definitions, stated), remember)
        doubt = Outcome(Verdict.OPEN, "what the page assumes here seems to contradict itself")
        return doubt if outcome.verdict is Verdict.REFUTED else outcome
    if outcome.verdict not in HOLDS and needed != reading.guesses:
        needed, outcome = reading.guesses, decided(reading.claim, with_guesses(reading), remember, thorough=thorough)
    if outcome.verdict not in HOLDS or not needed:
        return outcome
    unguessed = replace(reading, guesses=())
    searched = obstacle(reading, remember) is not None
    if not searched and agrees(unguessed, remember, BRIEF) is not False:
        return conditional(outcome, *needed)
    plain = verdict_on(unguessed, remember, thorough)
    outcome = replace(conditional(outcome, *needed), counterexample=plain.counterexample)
    return min(plain, outcome, key=lambda one: _length(one.conditions)) if plain.verdict in HOLDS else outcome


def _needed_guesses(reading: Reading, remember: Remember) -> tuple[Term, ...]:
    """The guesses that a quick proof needs, if they are shorter than the conditions that it would ask for itself."""

    def conditions(guesses: Sequence[Term]) -> tuple[Term, ...] | str:
        return _quick_proof(reading.claim, reading.context.given(*guesses), remember)

    if not reading.guesses or (not isinstance(own := conditions(()), str) and _length(own) <= _SHORT_CONDITION):
        return ()
    asked = Term("and", reading.guesses if isinstance(own, str) else own).free
    needed = tuple(guess for guess in reading.guesses if guess.free & asked)
    guessed = conditions(needed)
    if isinstance(guessed, str):
        return needed if isinstance(own, str) else ()
    for guess in needed[:_MOST_DROPPED] if isinstance(own, str) and len(needed) > 1 else ():
        fewer = tuple(other for other in needed if other is not guess)
        needed = fewer if conditions(fewer) == guessed else needed
    return needed if isinstance(own, str) or _length((*needed, *guessed)) < _length(own) else ()


def _length(conditions: Sequence[Term]) -> int:
    return sum(condition.size for condition in conditions)


def conditional(outcome: Outcome, *conditions: Term) -> Outcome:
    if not conditions:
        return outcome
    together = tuple(dict.fromkeys((*outcome.conditions, *conditions)))
    return replace(outcome, verdict=Verdict.CONDITIONAL, conditions=together)


def over_conventions(proofs: Sequence[tuple[Term | None, Outcome | None]]) -> Outcome | None:
    """The best proof, conditional on what tells its way to read the notation from the nearest that fares worse."""
    holding = [(convention, outcome) for convention, outcome in proofs if outcome]
    if not holding:
        return None
    convention, best = min(holding, key=lambda item: item[1].verdict is not Verdict.PROVED)
    rivals = [other for other, outcome in proofs if not outcome or outcome.verdict is not best.verdict]
    if convention is None or not rivals:
        return best
    differences = [
        [part for part in conjuncts(convention) if not other or part not in conjuncts(other)] for other in rivals
    ]
    fewest = min(map(len, differences))
    return conditional(
        best, *(part for parts in differences if len(parts) == fewest for part in parts or (convention,))
    )
