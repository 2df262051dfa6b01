"""The rules of differentiation, one layer at a time, and the values of integrals, series and limits."""

from __future__ import annotations

from fractions import Fraction

from ...prove import Proof, closed_form, prove
from ...terms import INFINITY, ONE, ZERO, Op, Term, call, mul, node, number, rel, substitute, transform
from ...terms.functions import FUNCTIONS, log
from ..monomials import Factor, Monomial, addends, exponent_of, is_algebraic, is_call, negated, raised, total
from ..setting import Setting
from ..steps import Use
from .algebra import difference
from .functions import exp_of_log, reduce_square
from .limits import take_limit
from .matrices import gradient
from .move import Change, move
from .operators import insert_value, multiply_out_body, split, take_out_constants
from .series import geometric, partial_fractions, telescope

#: Of the laws that a sum of powers needs, the last of these is named.
_RANKS = ("derivative of a line", "power rule", "derivative of the log", "log in a square", "derivative of a member")


def _derivative(like: Term, body: Term) -> Term:
    return ONE if body is like.args[1] else like.with_args((body, like.args[1]))


def _parts(body: Term, variable: Term, setting: Setting) -> tuple[Term, list[Factor]]:
    """The constant of a product, and its other factors. Matrices stay in their places."""
    coefficient, factors = setting.monomials.merged_of(body)
    varying = [each for each in factors if setting.changes_with(each[0], variable) or setting.is_matrix(each[0])]
    constant = tuple(each for each in factors if each not in varying)
    return setting.monomials.written(Monomial(coefficient, constant)), varying


@move("diff")
def drop_constant_terms(term: Term, setting: Setting) -> Change:
    body, variable = term.args
    varying = [part for part in addends(body) if setting.changes_with(part, variable)]
    if len(varying) == len(addends(body)):
        return None
    return _derivative(term, total(varying)) if varying else ZERO, Use("derivative of a constant", subject=variable)


@move("diff")
def term_by_term(term: Term, setting: Setting) -> Change:
    variable = term.args[1]

    def inward(body: Term) -> Term:
        if not setting.changes_with(body, variable):
            return ZERO
        if body is variable and not setting.is_matrix(body):
            return ONE
        if body.is_a("add", "matrix"):
            parts = [inward(arg) for arg in body.args]
            return total(parts) if body.op == "add" else body.with_args(parts)
        if body.is_a("sum", "sum_over") and body.args[0] not in variable.free:
            return body.with_args((body.args[0], inward(body.args[1]), *body.args[2:]))
        constant, varying = _parts(body, variable, setting)
        if constant is ONE:
            return term.with_args((body, variable))
        return setting.product(constant, inward(setting.monomials.written(Monomial(Fraction(1), tuple(varying)))))

    return inward(term.args[0]), Use("term by term")


@move("diff")
def power_rule(term: Term, setting: Setting) -> Change:
    """For a sum of multiples of powers of the variable, which may be a square such as σ²."""
    body, variable = term.args
    symbol, degree = (variable.args[0], 2) if variable.op == "pow" else (variable, 1)
    if setting.is_matrix(symbol):
        return gradient(term, setting)
    results, laws = [], []
    for part in addends(body):
        constant, varying = _parts(part, variable, setting)
        if not varying:
            continue
        (base, exponent), *others = varying
        if degree == 2 and varying == [(log(symbol), Fraction(1))]:
            results.append(setting.product(constant, 1 / (2 * variable)))
            laws.append(Use("log in a square", subject=symbol))
            continue
        if degree == 2 and varying == [(log(variable), Fraction(1))]:
            results.append(setting.product(constant, 1 / variable))
            laws.append(Use("derivative of the log"))
            continue
        if others or base.head is not symbol.head or base.op != symbol.op:
            return None
        deltas = [call("delta", a, b) for a, b in zip(base.args, symbol.args, strict=True) if a is not b]
        results.append(setting.product(constant, number(exponent / degree), raised(base, exponent - degree), *deltas))
        laws.append(
            Use("derivative of a member" if deltas else "derivative of a line" if exponent == degree else "power rule")
        )
    return (total(results), max(laws, key=lambda use: _RANKS.index(use.law))) if laws else None


@move("diff")
def differentiate(term: Term, setting: Setting) -> Change:
    """By the product rule, the quotient rule or the chain rule."""
    body, variable = term.args
    constant, varying = _parts(body, variable, setting)
    if not varying or setting.is_matrix(variable):
        return None
    if body.op == "integral" and not setting.depends(body.args[1], variable) and body.args[0] is not variable:
        return _at_the_limits(term, setting), Use("derivative of an integral")
    if (product := _as_product(body, setting)) and setting.holds(positive := rel(">", product.args[1], 0)):
        logs = Term("sum", (product.args[0], log(product.args[1]), *product.args[2:]))
        return body * _derivative(term, logs), Use("logarithmic derivative", (positive,))
    top, bottom = ([raised(base, sign * power) for base, power in varying if sign * power > 0] for sign in (1, -1))
    if top and bottom and not setting.is_matrix(body):
        u, v = mul(*top), mul(*bottom)
        above = setting.product(_derivative(term, u), v) - setting.product(u, _derivative(term, v))
        return setting.product(constant, above / v**2), Use("quotient rule")
    if len(varying) > 1:
        factors = [raised(*factor) for factor in varying]
        products = (
            setting.product(*factors[:at], _derivative(term, factor), *factors[at + 1 :])
            for at, factor in enumerate(factors)
        )
        return setting.product(constant, total(products)), Use("product rule")
    if varying[0][0] is variable or not (outer := _outer_derivative(*varying[0], variable, setting)):
        return None
    slope, inner = outer
    if inner is variable:
        return setting.product(constant, slope), Use(
            "prime" if slope.op == "apply" else "standard derivative",
            instance=rel("=", _derivative(term, raised(*varying[0])), slope),
        )
    return setting.product(constant, slope, _derivative(term, inner)), Use("chain rule")


def _at_the_limits(derivative: Term, setting: Setting) -> Term:
    """The derivative of an integral of which only the limits vary."""
    variable, body, low, high = derivative.args[0].args
    return total(
        setting.product(number(sign), substitute(body, {variable: limit}), _derivative(derivative, limit))
        for sign, limit in ((1, high), (-1, low))
        if setting.depends(limit, derivative.args[1])
    )


def _as_product(term: Term, setting: Setting) -> Term | None:
    definition = setting.context.defined.get(term) if term.op == "sym" else None
    value = definition.value if definition else term
    return value if value.op == "prod" else None


def _outer_derivative(base: Term, power: Fraction, variable: Term, setting: Setting) -> tuple[Term, Term] | None:
    """f′(u) and u, for a factor f(u)."""
    if setting.is_matrix(base):
        return None
    if power != 1:
        return setting.product(number(power), raised(base, power - 1)), base
    if (exponent := exponent_of(base)) is not None:
        return base, exponent
    if base.op == "apply" and len(base.args) == 1 and base.head not in setting.context.defined:
        primed = base.signature._replace(orders=(sum(base.signature.orders) + 1,))
        return Term("apply", base.args, primed), base.args[0]
    if is_call(base, "sinh", "cosh"):
        return call("cosh" if base.function == "sinh" else "sinh", *base.args), base.args[0]
    if base.op == "call" and (derivative := FUNCTIONS[base.function].derivative):
        return derivative(base.args[0]), base.args[0]
    if base.op == "pow" and not setting.changes_with(base.args[1], variable):
        return base.args[1] * base.args[0] ** difference(base.args[1], ONE, setting), base.args[0]
    if base.op == "pow":
        return base, setting.product(base.args[1], log(base.args[0]))
    return None


def _outer_antiderivative(base: Term, power: Fraction, setting: Setting) -> tuple[Term, Term]:
    """F(u) and u, for a factor F′(u) that is an exponential, a sine, a cosine or a power."""
    if (exponent := exponent_of(base)) is not None:
        return raised(base, power), setting.product(number(power), exponent)
    if power == 1 and is_call(base, "sin", "cos"):
        return call("sin", *base.args) if base.function == "cos" else -call("cos", *base.args), base.args[0]
    return log(base) if power == -1 else raised(base, power + 1) / number(power + 1), base


def _slope(term: Term, variable: Term, setting: Setting) -> Term | None:
    """Of a sum of powers, or of a known function of the variable itself."""
    derivative = node("diff", term, variable, data="d")
    change = power_rule.rewrite(derivative, setting) or (
        term.args == (variable,) and differentiate.rewrite(derivative, setting)
    )
    return change[0] if change and not change[0].has(("diff",)) else None


def _antiderivative(part: Term, variable: Term, setting: Setting) -> tuple[Term, Term | None] | None:
    """Of a multiple of F′(u) u′; and u, if it is not linear."""
    constant, varying = _parts(part, variable, setting)
    if not varying:
        return setting.product(constant, variable), None
    for base, power in varying:
        ways = [_outer_antiderivative(base, power, setting)]
        if power == -1 and setting.key(base) == setting.key(1 + variable**2):
            ways.append((call("arctan", variable), variable))
        for result, inner in ways + [(base**2 / 2, base)] * (power == 1 and len(varying) > 1):
            if (slope := _slope(inner, variable, setting)) is None or setting.ratios.of(slope).is_zero:
                continue
            rest = setting.product(part / raised(base, power) / slope)
            rest = setting.ratios.factorised(setting.ratios.of(rest)) if setting.depends(rest, variable) else rest
            if not setting.depends(rest, variable):
                return setting.product(rest, result), inner if setting.depends(slope, variable) else None
    return None


@move("integral")
def by_an_antiderivative(term: Term, setting: Setting) -> Change:
    variable, body, *limits = term.args
    parts = [found for part in addends(body) if (found := _antiderivative(part, variable, setting))]
    if len(parts) < len(addends(body)):
        return None
    result = node("bracket", variable, total(value for value, _ in parts), *limits)
    inner = next((inner for _, inner in parts if inner), None)
    use = Use("substitution", subject=inner) if inner else Use("fundamental theorem")
    return (result, use) if setting.holds(rel("=", term, result)) else None


@move("integral")
def by_parts(term: Term, setting: Setting) -> Change:
    """A log is differentiated, or else a low power of the variable."""
    variable, body, *limits = term.args
    _, varying = _parts(body, variable, setting)
    logs = [base for base, power in varying if power == 1 and base is log(variable)]
    powers = [raised(base, power) for base, power in varying if base is variable and power in (1, 2) and varying[1:]]
    u = next(iter(logs + powers), None)
    if u is None or not (found := _antiderivative(setting.product(body / u), variable, setting)):
        return None
    v, slope = found[0], _slope(u, variable, setting)
    if not slope or any(is_call(part, "log") and variable in part.free for part in v.walk()):
        return None
    remaining = setting.product(-slope, v)
    integral = node("integral", variable, negated(remaining) if remaining.op == "neg" else remaining, *limits)
    result = node("bracket", variable, setting.product(u, v), *limits) + (
        -integral if remaining.op == "neg" else integral
    )
    return (result, Use("by parts", subject=u)) if setting.holds(rel("=", term, result)) else None


_BY_HAND = (
    take_out_constants,
    by_an_antiderivative,
    by_parts,
    partial_fractions,
    telescope,
    geometric,
    reduce_square,
    take_limit,
)
_VALUED: tuple[Op, ...] = (
    "integral",
    "integral_over",
    "sum",
    "prod",
    "limit",
    "bracket",
    "expect",
    "variance",
    "probability",
    "call",
)


@move("integral", "expect", "variance", tidy=False)
def short_value(term: Term, setting: Setting) -> Change:
    """Such as the mass or the mean of a density, which is better known than worked out."""
    is_of_a_name = (
        not setting.context.defined.keys().isdisjoint(term.free)
        if term.op == "integral"
        else term.args[0].is_a("sym", "idx")
    )
    change = known_value.rewrite(term, setting) if is_of_a_name else None
    return change if change and change[0].size <= 7 else None


@move(*_VALUED, tidy=False)
def known_value(term: Term, setting: Setting) -> Change:
    """The prover's closed form, under the name of the law that gives it."""
    if term.op == "call" and (term.free or setting.is_matrix(term.args[0]) or term.function in ("log", "exp", "sqrt")):
        return None
    if term.is_a("sum", "prod") and any(term.args[0] in use.free for use in term.find(("idx", "apply"))):
        return None
    if term.is_a("expect", "variance") and not setting.context.defined.keys().isdisjoint(term.args[0].free):
        return None
    if term.op != "prod" and any(term.op in each.ops and each.rewrite(term, setting) for each in _BY_HAND):
        return None
    if term.op == "limit" and term.has(("diff",)):
        return None
    if (
        term.op == "bracket"
        and (ends := insert_value.rewrite(term, setting))
        and setting.holds(rel("=", term, ends[0]))
    ):
        return None
    if term.op == "sum" and INFINITY not in term.args and _splits(term, setting):
        return None
    value = closed_form(setting.unfolded(term), setting.facts)
    if value is None or value.has(("sum", "prod", "expect", "variance", "probability")) or value.size > 40:
        return None
    value = transform(value, lambda part: _tidied(part, setting))
    if value.op == "add" and not value.has(("call",)):
        value = min(setting.ratios.factorised(setting.ratios.of(value)), value, key=lambda form: form.size)
    if setting.key(value) == setting.key(term):
        return None
    return value, _named(rel("=", term, value), setting)


def _splits(term: Term, setting: Setting) -> bool:
    """Whether a sum is better split, at once or when it is multiplied out."""
    return bool(
        split.rewrite(term, setting) or (is_algebraic(term.args[1]) and multiply_out_body.rewrite(term, setting))
    )


def _tidied(part: Term, setting: Setting) -> Term:
    """The prover writes a power such as 3ⁿ as an exponential."""
    if is_call(part, "exp") and (power := exp_of_log.rewrite(part, setting)):
        return power[0]
    return setting.product(part) if part.is_a("mul", "div", "pow") else part


def _named(equation: Term, setting: Setting) -> Use:
    """By the law of the prover's table that the value rests on, if there is one."""
    if equation.args[0].is_a("expect", "variance", "probability"):
        laws = (
            fact for fact in setting.context.facts if fact.has(("distributed",)) and fact.free & equation.args[0].free
        )
        return Use("value of moment", tuple(laws), instance=equation)
    proof = prove(setting.unfolded(equation), setting.facts)
    instances = [each for each in proof.instances if each.values] if isinstance(proof, Proof) else []
    if not instances:
        return Use(f"value of {_KINDS.get(equation.args[0].op, equation.args[0].op)}", instance=equation)
    conditions = (
        each for each in instances[0].conditions if each.free and each.free <= setting.unfolded(equation).free
    )
    ratios = setting.ratios
    tidied = (
        each.with_args(ratios.factorised(ratios.of(side)) for side in each.args)
        for each in conditions
        if each.op == "rel"
    )
    return Use(instances[0].name, tuple(filter(setting.holds, tidied)))


_KINDS = {"integral_over": "integral"}
