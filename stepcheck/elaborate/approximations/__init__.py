"""What an approximate or measured statement claims, as statements that are exact."""

from __future__ import annotations

from dataclasses import replace

from ...terms import Context, Term, call, node, substitute
from ...terms.approximations import APPROXIMATE, has_dots, is_approximate, is_cut_short, is_similar
from .. import spelling
from ..problem import Refusal
from .approaches import rival_approaches
from .asymptotics import asymptotic_meaning
from .meaning import Figure, Meaning
from .quantities import amount_of, fix_units, has_units, in_numbers
from .rounding import has_long_decimals, is_decimal, is_number, rounded_meaning
from .series import by_pattern, series_meaning

__all__ = [
    "Figure",
    "Meaning",
    "by_pattern",
    "exact_context",
    "fix_units",
    "is_figure",
    "is_numerical",
    "meaning_of",
    "needs_meaning",
    "rival_approaches",
]


def needs_meaning(claim: Term, context: Context) -> bool:
    """For a claim whose definitions are written out."""
    if is_approximate(claim) or claim.op != "rel":
        return is_approximate(claim)
    declared = (fact.args[0] for fact in context.facts if fact.op == "member" and spelling.is_word(fact.args[0]))
    return claim.free.isdisjoint(declared) and has_units(_with_values(claim, context))


def is_numerical(term: Term) -> bool:
    """Whether it has nothing but numbers and units."""
    return not term.free or has_units(term)


def is_figure(side: Term) -> bool:
    """Whether it is one number, perhaps with a power of ten, a per cent sign or a unit."""
    return is_number(amount_of(side)) and is_numerical(side)


def exact_context(context: Context) -> Context:
    """Without the facts that are approximate, or say in which limit a claim is meant."""
    facts = tuple(fact for fact in context.facts if not is_approximate(context.unfold(fact)))
    return context if len(facts) == len(context.facts) else Context(context.definitions, facts)


def meaning_of(claim: Term, context: Context) -> Meaning:
    """For a claim whose definitions are written out. Raises `Refusal`."""
    meaning = _meaning(claim, context)
    if meaning.approach and has_long_decimals(claim):
        meaning = replace(meaning, no_counterexample="its coefficients may be rounded")
    for fact in map(context.unfold, context.facts):
        says_where = is_similar(fact, "tends", "much_less") and meaning.approach
        if is_approximate(fact) and not says_where:
            return replace(meaning, no_counterexample="an assumption is only approximate")
    return meaning


def _meaning(claim: Term, context: Context) -> Meaning:
    if claim.op == "implies" and not is_approximate(premise := claim.args[0]):
        inner = _meaning(claim.args[1], context.given(premise))
        if not inner.approach and not inner.mismatch:
            tight, loose = (node("implies", premise, one) for one in (inner.claim, inner.weaker))
            return Meaning(tight, loose, inner.no_counterexample, inner.leeway)
    elif claim.op == "implies" and is_similar(claim.args[0], "tends", "much_less"):
        return _meaning(claim.args[1], context.given(claim.args[0]))
    if not (claim.op == "rel" or is_similar(claim, *APPROXIMATE)) or is_similar(claim, "much_less"):
        raise Refusal("the checker has no meaning for an approximation in this place")
    if claim.op == "similar" and (signed := claim.args[1]).op == "opaque" and signed.template.startswith(r"\pm "):
        claim = claim.with_args((call("abs", claim.args[0]), signed.args[0], *claim.args[2:]))
    valued = _with_values(claim, context)
    if claim.relation == "=" and any(map(is_cut_short, claim.find(("opaque",)))):
        valued = node("similar", *valued.args, data="rounded")
    if valued.has(("order",)) or has_dots(valued):
        return series_meaning(claim, context) if has_dots(claim) else asymptotic_meaning(claim, context)
    if has_units(valued) and not is_similar(claim, "asymptotic", "tends"):
        return in_numbers(valued, lambda numbers: _numerical(numbers, context))
    if is_similar(valued, "rounded") or (is_similar(claim, "approximately") and _is_about_digits(valued)):
        return _numerical(valued, context)
    return asymptotic_meaning(claim, context)


def _numerical(claim: Term, context: Context) -> Meaning:
    return Meaning(claim, claim) if claim.op == "rel" else rounded_meaning(claim, context)


def _is_about_digits(claim: Term) -> bool:
    return not claim.free or (is_decimal(claim.args[1]) and not any(arg.op == "similar" for arg in claim.args[2:]))


def _with_values(claim: Term, context: Context) -> Term:
    """The claim with the number or the quantity that a fact gives each symbol."""
    equations = (fact.args for fact in context.facts if fact.op == "rel" and fact.relation == "=")
    values = {name: value for name, value in equations if name.op == "sym" and name in claim.free}
    measured = {name: value for name, value in values.items() if not value.free or has_units(value)}
    return substitute(claim, measured)
