"""The rules of differentiation, one layer at a time, and the values of integrals, series and limits."""

from __future__ import annotations

from fractions import Fraction

from ...prove import Proof, closed_form, prove
from ...terms import ONE, ZERO, Op, Term, call, mul, node, number, rel, transform
from ...terms.functions import FUNCTIONS, log
from ..monomials import Factor, Monomial, addends, exponent_of, is_call, negated, raised, total
from ..setting import Setting
from ..steps import Use
from .algebra import difference
from .matrices import gradient
from .move import Change, move
from .operators import is_linear, take_out_constants

#: Of the laws that a sum of powers needs, the last of these is named.
_RANKS = ("derivative of a line", "power rule", "derivative of the log", "log in a square", "derivative of a member")


def _derivative(like: Term, body: Term) -> Term:
    return ONE if body is like.args[1] else like.with_args((body, like.args[1]))


def _parts(body: Term, variable: Term, setting: Setting) -> tuple[Term, list[Factor]]:
    """The constant of a product, and its other factors. Matrices stay in their places."""
    coefficient, factors = setting.monomials.merged(setting.monomials.of(body))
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
    if base.op == "call" and (derivative := FUNCTIONS[base.function].derivative):
        return derivative(base.args[0]), base.args[0]
    if base.op == "pow" and not setting.changes_with(base.args[1], variable):
        return base.args[1] * base.args[0] ** difference(base.args[1], ONE, setting), base.args[0]
    if base.op == "pow":
        return base, setting.product(base.args[1], log(base.args[0]))
    return None


def _antiderivative(part: Term, variable: Term, setting: Setting) -> Term | None:
    """Of a multiple of a power, an exponential, a sine or a cosine of a linear function."""
    constant, varying = _parts(part, variable, setting)
    if len(varying) != 1:
        return None if varying else setting.product(constant, variable)
    ((base, power),) = varying
    exponent = exponent_of(base)
    if exponent is not None:
        inner, result = setting.product(number(power), exponent), raised(base, power)
    elif power == 1 and is_call(base, "sin", "cos"):
        inner = base.args[0]
        result = call("sin", inner) if base.function == "cos" else -call("cos", inner)
    else:
        inner, result = base, log(base) if power == -1 else raised(base, power + 1) / number(power + 1)
    slope = power_rule.rewrite(node("diff", inner, variable, data="d"), setting)
    return setting.product(constant, result / slope[0]) if slope and not setting.depends(slope[0], variable) else None


@move("integral")
def by_an_antiderivative(term: Term, setting: Setting) -> Change:
    variable, body, *limits = term.args
    parts = [_antiderivative(part, variable, setting) for part in addends(body)]
    if None in parts:
        return None
    result = node("bracket", variable, total(filter(None, parts)), *limits)
    return (result, Use("fundamental theorem")) if setting.holds(rel("=", term, result)) else None


@move("integral")
def by_parts(term: Term, setting: Setting) -> Change:
    """A power of the variable times an exponential, a sine or a cosine."""
    variable, body, *limits = term.args
    power = next((power for base, power in setting.monomials.of(body).factors if base is variable), Fraction(0))
    u = raised(variable, power)
    rest = setting.product(body / u)
    if (
        power not in (1, 2)
        or not setting.depends(rest, variable)
        or not (v := _antiderivative(rest, variable, setting))
    ):
        return None
    remaining = setting.product(number(-power), raised(variable, power - 1), v)
    integral = node("integral", variable, negated(remaining) if remaining.op == "neg" else remaining, *limits)
    result = node("bracket", variable, setting.product(u, v), *limits) + (
        -integral if remaining.op == "neg" else integral
    )
    return (result, Use("by parts", subject=u)) if setting.holds(rel("=", term, result)) else None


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
    by_hand = (take_out_constants, by_an_antiderivative, by_parts) if term.op == "integral" else (take_out_constants,)
    if is_linear(term) and any(each.rewrite(term, setting) for each in by_hand):
        return None
    value = closed_form(setting.unfolded(term), setting.facts)
    if value is None or value.has(("sum", "prod", "expect", "variance", "probability")) or value.size > 40:
        return None
    value = transform(value, lambda part: setting.product(part) if part.is_a("mul", "div", "pow") else part)
    if setting.key(value) == setting.key(term):
        return None
    return value, _named(rel("=", term, value), setting)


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


_KINDS = {"integral_over": "integral", "bracket": "limit"}
