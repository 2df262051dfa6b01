"""The verdict on a statement that is approximate or has units, from the exact ones that stand for it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ..elaborate import Refusal
from ..elaborate.approximations import Figure, Meaning, exact_context, meaning_of, rival_approaches
from ..model import Counterexample, Outcome, Verdict
from ..printing import plain
from ..prove import leading_term
from ..refute import BRIEF, QUICK, EvaluationError, evaluate
from ..terms import Context, Term, mul, node, ordered, rel
from ..terms import replace as replace_parts
from ..terms.approximations import is_similar
from .case import Case

Decide = Callable[[Term, Context], Outcome]

_HOLDS = (Verdict.PROVED, Verdict.CONDITIONAL)
#: A float has this many digits that can be shown.
_MOST_DIGITS = 15


def decide_approximation(claim: Term, context: Context, decide: Decide) -> Outcome:
    """A claim that fails in the limit that its form suggests may be conditional on another."""
    try:
        meaning = meaning_of(claim, context)
        outcome = _verdict(meaning, exact_context(context), decide)
        if outcome.verdict in _HOLDS or not meaning.approach or meaning.whole:
            return outcome
    except Refusal as refusal:
        meaning, outcome = None, Outcome(Verdict.OPEN, str(refusal))
    others = tuple(fact for fact in context.facts if not is_similar(fact, "tends", "much_less"))
    for rival in rival_approaches(claim, context):
        with suppress(Refusal):
            other = meaning_of(claim, Context(context.definitions, (*others, rival)))
            is_new = other.approach and not other.whole and not (meaning and other.claim is meaning.claim)
            if is_new and (proof := _proof(other.claim, exact_context(context), decide)):
                conditions = (rival, *proof.conditions)
                reason = "holds if " + " and ".join(map(plain, conditions))
                return Outcome(Verdict.CONDITIONAL, reason, conditions, proof.rules)
    return outcome


def _proof(claim: Term, context: Context, decide: Decide) -> Outcome | None:
    """A claim that fails at the first samples is not worth a search."""
    if Case.sampled(claim, context, QUICK).search.disagreement:
        search = Case(claim, context).search.run(QUICK)
        if search.disagreement and not search.agreements:
            return None
    return outcome if (outcome := decide(claim, context)).verdict in _HOLDS else None


def _fails(claim: Term, context: Context) -> bool:
    search = Case(claim, context).search.run(BRIEF)
    return bool(search.witness or search.disagreement)


def _verdict(meaning: Meaning, context: Context, decide: Decide) -> Outcome:
    if meaning.mismatch:
        reason = "the dimensions differ: {} against {}".format(*meaning.mismatch)
        return Outcome(Verdict.REFUTED, reason, counterexample=Counterexample((), "", ""))
    if meaning.whole and (proof := _proof(meaning.whole, context, decide)):
        return proof
    outcome = decide(meaning.claim, context)
    if outcome.verdict in _HOLDS or outcome.contradictory:
        if meaning.whole and _fails(meaning.whole, context):
            return Outcome(
                Verdict.OPEN, "its terms are right as far as they are shown, but not if their pattern goes on"
            )
        return outcome if meaning.claim is meaning.weaker else replace(outcome, counterexample=None)
    if meaning.no_counterexample:
        unproved = Outcome(Verdict.OPEN, f"it is not proved, and {meaning.no_counterexample}")
        return outcome if outcome.agreed else unproved
    failure = outcome if meaning.weaker is meaning.claim else decide(meaning.weaker, context)
    if failure.verdict is Verdict.OPEN and not failure.agreed and meaning.approach:
        context = _with_positive_parameters(meaning.weaker, context)
        failure = decide(meaning.weaker, context)
    if failure.verdict is not Verdict.REFUTED:
        rough = Outcome(Verdict.OPEN, meaning.leeway)
        return rough if outcome.verdict is Verdict.REFUTED else outcome
    for proviso in meaning.provisos:
        search = Case(proviso, context).search.run(QUICK)
        if search.disagreement or not search.agreements:
            return Outcome(Verdict.OPEN, "it fails in the limit that its form suggests, but may be meant in another")
    return _in_numbers(failure, meaning) if meaning.sides else _in_the_limit(failure, meaning, context)


def _with_positive_parameters(claim: Term, context: Context) -> Context:
    """An expansion may turn on a sign. A counterexample under more assumptions is still one."""
    unsigned = claim.free.difference(*(fact.free for fact in context.facts))
    return context.given(*(rel(">", symbol, 0) for symbol in ordered(unsigned) if symbol.op == "sym"))


def _in_the_limit(failure: Outcome, meaning: Meaning, context: Context) -> Outcome:
    """With the leading term of the difference, if that is proved."""
    if not (meaning.approach and failure.counterexample and meaning.weaker.op == "bounded"):
        return failure
    limit = meaning.weaker.args[0]
    error, gauge = limit.args[1].args
    order, approach = plain(node("order", gauge, data=meaning.weaker.strict)), plain(meaning.approach.statement)
    case = Case(node("bounded", limit.with_args((limit.args[0], error, limit.args[2])), data=True), context)
    leading = leading_term(case.claim.args[0], case.facts)
    hint = f"the left side less the right is {plain(leading)} to leading order" if leading else None
    reason = f"as {approach}, the sides differ by more than {order}"
    return replace(failure, reason=reason, counterexample=_without(failure.counterexample, limit.args[0]), hint=hint)


def _without(example: Counterexample, variable: Term) -> Counterexample:
    """The values of the other symbols. The sides have none to show."""
    kept = [at for at, (name, _) in enumerate(example.point_terms) if name is not variable]
    return Counterexample(
        tuple(example.point[at] for at in kept), "", "", tuple(example.point_terms[at] for at in kept)
    )


def _in_numbers(failure: Outcome, meaning: Meaning) -> Outcome:
    """With both values in decimals, and the number that was due."""
    try:
        left, right = (f"{evaluate(side, {}):.10g}" for side in meaning.sides)
        hint = meaning.figure and _corrected(meaning.figure)
    except (EvaluationError, OverflowError):
        return replace(failure, reason="the sides differ by more than rounding explains")
    point = Counterexample((), left, right)
    return replace(failure, reason=f"left is {left}, right is {right}", counterexample=point, hint=hint, slip="number")


def _corrected(figure: Figure) -> str | None:
    """The number as it should be written: to as many decimal places, and to as many digits, but at least two."""
    value, unit = Fraction(evaluate(figure.value, {})), figure.unit
    least = 10 ** max(len(str(int(figure.digits.number / unit))) - 1, 1) if unit < 1 else 10
    while value and abs(value) < least * unit and (value / unit).denominator > 1:
        unit /= 10
    places = len(str(unit.denominator)) - 1
    digits = str(abs(round(value / unit))).rjust(places + 1, "0")
    if len(digits) > _MOST_DIGITS or figure.digits not in figure.written.walk():
        return None
    written = figure.written.args[0] if figure.written.op == "neg" else figure.written
    sign = "-" * ((written is not figure.written) != (value < 0))
    text = f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits
    if written is figure.digits / 100:
        return f"should be {text}%"
    if written.op == "mul" and written.args[0] is figure.digits:
        rest = mul(*written.args[1:])
        return f"should be {text}{' ' if written.args[1].free else ' × '}{plain(rest)}"
    return f"should be {plain(replace_parts(written, {figure.digits: node('opaque', data=text)}))}"
