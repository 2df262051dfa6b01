"""Sums, products, integrals, expectations and traces: what they do to sums and to constant factors."""

from __future__ import annotations

from fractions import Fraction

from ...terms import INFINITY, OMITTED, ONE, Op, Term, fresh, mul, node, number, rel, substitute, value_of
from ...terms.functions import exp
from ..monomials import Factor, Monomial, addends, exponent_of, is_call, negated, power_of, raised, total
from ..setting import Setting
from ..steps import Use
from .algebra import difference, multiply_out
from .move import Change, move

_NOUNS: dict[Op, str] = {
    **dict.fromkeys(("sum", "sum_over"), "sum"),
    **dict.fromkeys(("integral", "integral_over", "antiderivative"), "integral"),
    "expect": "expectation",
    "call": "trace",
}
LINEAR = tuple(_NOUNS)
#: The most terms of a sum that are written out.
_MOST_WRITTEN = 6


def is_linear(term: Term) -> bool:
    return term.op in _NOUNS and (term.op != "call" or term.function == "trace")


def _place(operator: Term) -> int:
    return 0 if operator.is_a("expect", "call", "antiderivative") else 1


def body_of(operator: Term) -> Term:
    return operator.args[_place(operator)]


def around(operator: Term, body: Term) -> Term:
    """The same operator on another body."""
    return operator.with_args(body if at == _place(operator) else arg for at, arg in enumerate(operator.args))


def varies_under(operator: Term, term: Term, setting: Setting) -> bool:
    if operator.op == "expect":
        return term not in operator.args[1:] and setting.is_random(term)
    if operator.op == "call":
        return setting.is_matrix(term)
    return setting.depends(term, operator.args[1 - _place(operator)])


def _signed(operator: Term, part: Term) -> Term:
    return -around(operator, part.args[0]) if part.op == "neg" else around(operator, part)


@move(*LINEAR)
def split(term: Term, setting: Setting) -> Change:
    if not is_linear(term) or (body := body_of(term)).op != "add" or not varies_under(term, body, setting):
        return None
    return total(_signed(term, part) for part in body.args), Use(f"split {_NOUNS[term.op]}")


def _separated(operator: Term, factor: Factor, setting: Setting) -> list[Factor]:
    """An exponential as two, if a part of its exponent is constant."""
    exponent = exponent_of(factor[0])
    parts = addends(exponent) if exponent else []
    constant = [part for part in parts if not varies_under(operator, part, setting)]
    if not 0 < len(constant) < len(parts):
        return [factor]
    groups = (constant, [part for part in parts if part not in constant])
    return [(factor[0].with_args((*factor[0].args[:-1], total(group))), factor[1]) for group in groups]


def constant_and_varying(operator: Term, body: Term, setting: Setting) -> tuple[Term, Term, Term]:
    """The factors before, under and after the operator. Constant matrices leave on their own side."""
    coefficient, whole = setting.monomials.of(body)
    factors = [part for factor in whole for part in _separated(operator, factor, setting)]
    varying = [at for at, (base, _) in enumerate(factors) if varies_under(operator, base, setting)]
    matrices = [at for at in varying if setting.is_matrix(factors[at][0])] or [len(factors)]
    groups: tuple[list[Factor], ...] = [], [], []
    for at, factor in enumerate(factors):
        is_held = setting.is_matrix(factor[0]) and at > matrices[0]
        groups[1 if at in varying else 0 if not is_held else 1 if at < matrices[-1] else 2].append(factor)
    before, under, after = (
        setting.monomials.written(Monomial(times, tuple(group)))
        for times, group in zip((coefficient, Fraction(1), Fraction(1)), groups, strict=True)
    )
    return before, under, after


@move(*LINEAR, "prod")
def take_out_constants(term: Term, setting: Setting) -> Change:
    if term.op != "prod" and not is_linear(term):
        return None
    if not varies_under(term, body_of(term), setting):
        return _of_a_constant(term, setting)
    if term.op == "prod":
        return None
    before, under, after = constant_and_varying(term, body_of(term), setting)
    if (before is ONE and after is ONE) or under is ONE:
        return None
    return setting.product(before, around(term, under), after), Use(f"constant in {_NOUNS[term.op]}")


def _count(operator: Term, setting: Setting) -> Term | None:
    low, high = operator.args[2:]
    return None if {low, high} & {OMITTED, INFINITY, -INFINITY} else difference(high + 1, low, setting)


def _of_a_constant(term: Term, setting: Setting) -> Change:
    body = body_of(term)
    if term.op == "expect":
        return body, Use("expectation of a constant")
    if not term.is_a("sum", "prod", "integral") or (count := _count(term, setting)) is None:
        return None
    if term.op == "integral":
        return setting.product(body, difference(count, ONE, setting)), Use("integral of a constant")
    if term.op == "prod":
        return body**count, Use("product of a constant")
    return setting.product(count, body), Use("sum of a constant")


@move(*LINEAR)
def multiply_out_body(term: Term, setting: Setting) -> Change:
    if not is_linear(term) or not (body := body_of(term)).is_a("mul", "div", "pow"):
        return None
    if not varies_under(term, body, setting):
        return None
    brackets = [base for base, power in setting.monomials.of(body).factors if base.op == "add" and power == 1]
    nested = [each for each in brackets if any(part.has(("add",)) for part in each.args)]
    if len(brackets) > 1 and nested and not setting.is_matrix(nested[0]):  # its inner brackets stay together
        return around(term, total(setting.product(part, body / nested[0]) for part in nested[0].args)), Use(
            "distribute"
        )
    change = multiply_out.rewrite(body, setting)
    return change and (around(term, change[0]), change[1])


@move("expect", "integral", "integral_over", "call")
def into_a_sum(term: Term, setting: Setting) -> Change:
    if not is_linear(term) or not (body := body_of(term)).is_a("sum", "sum_over") or body.args[0] in term.free:
        return None
    return around(body, around(term, body.args[1])), Use(f"split {_NOUNS[term.op]}")


@move("sum", "sum_over")
def pick_one_term(term: Term, setting: Setting) -> Change:
    index, body = term.args[:2]
    for base, _ in setting.monomials.of(body).factors:
        if is_call(base, "delta") and index in base.args:
            other = base.args[base.args[0] is index]
            conditions = (rel("<=", other, term.args[3]),) if term.op == "sum" else ()
            shown = conditions if setting.holds(*conditions) else ()
            return substitute(setting.product(body / base), {index: other}), Use("delta", shown)
    return None


@move("sum")
def exchange_sums(term: Term, setting: Setting) -> Change:
    coefficient, factors = setting.monomials.of(term.args[1])
    for at, (inner, exponent) in enumerate(factors):
        if inner.op == "sum" and exponent == 1 and all(term.args[0] not in limit.free for limit in inner.args[2:]):
            rest = [raised(*factor) for factor in (*factors[:at], *factors[at + 1 :])]
            index = fresh(inner.args[0], {term.args[0], *term.free})
            body = setting.product(number(coefficient), *rest, substitute(inner.args[1], {inner.args[0]: index}))
            return inner.with_args((index, around(term, body), *inner.args[2:])), Use("exchange sums")
    return None


@move("sum", "prod")
def write_out_terms(term: Term, setting: Setting) -> Change:
    """All the terms if they are few, or else the last one of a sum up to n + 1."""
    index, body, low, high = term.args
    joined = total if term.op == "sum" else lambda parts: mul(*parts)
    first, last = value_of(low), value_of(high)
    if first is not None and last is not None and 0 <= last - first < _MOST_WRITTEN:
        values = range(int(first), int(last) + 1)
        return joined(substitute(body, {index: number(at)}) for at in values), Use(f"terms of a {term.op}")
    if high.free and sum(value_of(part) or 0 for part in addends(high)) >= 1:
        shorter = term.with_args((index, body, low, difference(high, ONE, setting)))
        return joined((shorter, substitute(body, {index: high}))), Use(f"last term of a {term.op}")
    return None


@move("prod")
def split_product(term: Term, setting: Setting) -> Change:
    index, body, *limits = term.args
    before, under, _ = constant_and_varying(term, body, setting)
    if under is ONE:
        return None
    if (exponent := exponent_of(body)) is not None:
        return exp(node("sum", index, exponent, *limits)), Use("product of powers")
    if body.op == "pow" and not setting.depends(body.args[0], index):
        return body.args[0] ** node("sum", index, body.args[1], *limits), Use("product of powers")
    if setting.monomials.is_single(body):
        return None
    parts = [raised(around(term, base), power) for base, power in setting.monomials.of(under).factors]
    return mul(*[around(term, before)] * (before is not ONE), *parts), Use("split product")


@move("at", "bracket", tidy=False)
def insert_value(term: Term, setting: Setting) -> Change:
    """Once nothing is left to differentiate, and no name hides the variable."""
    variable, body, *values = term.args
    if body.has(("at",)) or _hides(body, variable, setting) or {INFINITY, -INFINITY} & {*values}:
        return None
    results = [_inserted(body, variable, value) for value in values]
    if term.op == "bracket":
        return total((results[1], negated(results[0]))), Use("limits")
    return results[0], Use("insert", subject=rel("=", variable, values[0]))


def _hides(body: Term, variable: Term, setting: Setting) -> bool:
    names = body.free.intersection(setting.context.defined)
    definitions = (setting.context.defined[name] for name in names)
    hiding = (variable not in each.name.args and setting.depends(each.value, variable) for each in definitions)
    return body.has(("diff",)) or any(hiding)


def inserted(body: Term, variable: Term, value: Term, setting: Setting) -> Term:
    """The body where the variable has a value, with a bar if it cannot simply be put in."""
    return node("at", variable, body, value) if _hides(body, variable, setting) else _inserted(body, variable, value)


def _inserted(body: Term, variable: Term, value: Term) -> Term:
    """For a variable σ², each σᵏ becomes a power of the value."""
    if variable.op == "sym":
        return substitute(body, {variable: value})
    symbol = variable.args[0]
    if body is symbol or (body.op == "pow" and body.args[0] is symbol and value_of(body.args[1]) is not None):
        power = Fraction(value_of(body.args[1]) or 0 if body.args else 1)
        base, times = power_of(value) or (value, Fraction(1))
        return raised(base, power) if times == 2 else raised(value, power / 2)
    return body.with_args(_inserted(arg, variable, value) for arg in body.args) if symbol in body.free else body


@move("optimum")
def separate_optimum(term: Term, setting: Setting) -> Change:
    variables, body, constraint = term.args
    if term.optimum.startswith("arg") or body.op != "add" or constraint.free:
        return None
    groups = [[each for each in variables.args if setting.depends(part, each)] for part in body.args]
    if sum(map(len, groups)) != len(variables.args):
        return None
    parts = (
        term.with_args((variables.with_args(group), part, constraint)) if group else part
        for group, part in zip(groups, body.args, strict=True)
    )
    return total(parts), Use("separate optimum")
