"""Customs under which authors write an equals sign between unequal things. A step that fits one raises no alarm."""

from __future__ import annotations

from collections.abc import Iterator

from ...terms import (
    IMAGINARY,
    ONE,
    PI,
    TWO,
    ZERO,
    E,
    Term,
    call,
    conjunction,
    node,
    ordered,
    rel,
    replace,
    substitute,
    sym,
    transform,
)
from ..quantities import is_name, parts, shown
from ..steps.identities import may_be_inner_products
from ..steps.written import WrittenStep
from .trials import Trial

_COUNTERS = (*"ijklmnt", r"\ell")
_SMALL = (r"\Delta ", r"\delta ", r"\Delta{", r"\delta{")


def custom_in(trial: Trial) -> str | None:
    """The first custom under which the step holds at samples, or says nothing that samples can test, in words."""
    written, row = trial.choice.written, trial.search.chooser.row
    if _has_upper_labels(written) or (not row.continues and _may_be_a_recurrence(written)):
        return "its superscripts may be indices, and no powers"
    if may_be_inner_products(written.find(("tuple",))) and not written.has(("optimum",)):
        return "its pairs may be inner products"
    if letter := _own_letter(trial):
        return f"{letter} may have a meaning of its own here"
    lenient = _lenient(written, row)
    return next((words for words, claim in lenient if claim is not trial.choice.written and _fits(trial, claim)), None)


def _own_letter(trial: Trial) -> str | None:
    """In arithmetic, a constant such as e that the prose names, or a letter such as ψ that nothing marks as special."""
    claim, chooser = trial.choice.written, trial.search.chooser
    if claim.free:
        return None
    powers = {part.args[0] for part in claim.find(("pow",)) if part.args[1] is not TWO}
    for constant in (E, PI, IMAGINARY):
        if constant in parts(claim) and constant in chooser.section.named_alone - powers and not claim.has(("call",)):
            return shown(constant)
    keys = (choice.key for side in chooser.row.sides if side.parsed for choice in side.parsed.choices)
    telling = chooser.section.random or PI in parts(claim) or "." in chooser.row.text.strip(" .")
    names = [key.removeprefix("standard:") for key in keys if key.startswith("standard:") and not telling]
    return shown(sym(names[0])) if names else None


def _has_upper_labels(claim: Term) -> bool:
    """As in `Jᵢ⁰ = Jᵢ¹`."""
    powers = (part.args for part in claim.find(("pow",)))
    return any(exponent in (ZERO, ONE) and (base.op == "idx" or "_" in base.name) for base, exponent in powers)


def _may_be_a_recurrence(claim: Term) -> bool:
    """As in `uⁿ⁺¹ = (1 + h) uⁿ`."""
    if claim.relation != "=" or claim.args[0].op != "pow":
        return False
    (base, step), right = claim.args[0].args, claim.args[1]
    counted = [term.op == "sym" and term.name in _COUNTERS for term in (step.args if step.op == "add" else (step,))]
    others = (part for part in right.find(("pow",)) if part.args[0].free == base.free and part.args[1].free)
    return bool(base.free) and base.op != "add" and counted in ([True], [True, False]) and any(others)


def _fits(trial: Trial, claim: Term) -> bool:
    edited = trial.edited(claim)
    return not edited.unexplained and bool(edited.agrees)


def _lenient(claim: Term, row: WrittenStep) -> Iterator[tuple[str, Term]]:
    written = row.rounded if row.rounded and claim is row.claim else claim
    for base in (2, 10) if r"\ln" not in row.text else ():
        if (rebased := _with_base(written, base)) is not written:
            yield f"it holds if logarithms are to base {base}", rebased
    if PI not in parts(claim) and (in_degrees := transform(written, _in_degrees)) is not written:
        yield "it holds if angles are in degrees", in_degrees
    if (opposite := transform(written, _half_turned)) is not written:
        yield "it holds for the opposite quadrant", opposite
    if claim.op == "implies" and claim.args[1].relation == "=" and is_name(claim.args[1].args[0]):
        yield "it gives one solution of several", node("implies", *reversed(claim.args))
    if claim.relation != "=":
        return
    left, right = claim.args
    pairs = [member for member in left.find(("idx",)) if len(set(member.args)) == len(member.args) == 2]
    turned = {one: one.with_args(ordered(one.args)) for one in pairs if one.with_args(one.args[::-1]) in pairs}
    for total in left.find(("add",)):
        turned |= {one: one.args[0] for one in total.args if one.function == "transpose" and one.args[0] in total.args}
    if turned:
        yield "it holds if its array is symmetric", replace(claim, turned)
    if r"\%" in row.text and not right.free:
        yield "it holds if the left side is in per cent", written.with_args((left / 100, *written.args[1:]))
    if row.head and row.head.op == "antiderivative" and row.continues:
        slope = node("diff", left - right, row.head.args[1], data="partial")
        yield "its sides differ by a constant of integration", rel("=", slope, ZERO)
    if IMAGINARY in parts(left) and IMAGINARY not in parts(right) and left.op == "mul" and left.free:
        yield "its right side is the real part of its left", rel("=", call("re", left), right)
    if small := [symbol for symbol in ordered(right.free) if symbol.name.startswith(_SMALL)]:
        gap, origin = left - right, dict.fromkeys(small, ZERO)
        slopes = (substitute(node("at", x, node("diff", gap, x, data="partial"), ZERO), origin) for x in small)
        vanishing = (rel("=", one, ZERO) for one in (substitute(gap, origin), *slopes))
        yield "it holds to first order", conjunction(*vanishing)


def _with_base(claim: Term, base: int) -> Term:
    return transform(claim, lambda part: part / call("log", base) if part.function == "log" else part)


def _half_turned(part: Term) -> Term:
    return part + PI if part.function == "arctan" and not part.free else part


def _in_degrees(part: Term) -> Term:
    if part.function in ("sin", "cos", "tan") and not part.free:
        return call(part.function, part.args[0] * PI / 180)
    return part * 180 / PI if part.function in ("arcsin", "arccos", "arctan") and not part.free else part
