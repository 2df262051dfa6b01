"""Names that mean something before a page gives them a value, so that a value for one is a claim."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import reduce
from itertools import islice

from ...elaborate import spelling
from ...elaborate.densities import is_unranged, parts_of
from ...terms import INFINITY, OMITTED, ONE, TWO, ZERO, Term, apply, call, mul, node, rel, sym
from ...terms.statements import unquantified
from ..quantities import MOMENTS, WEIGHTS, letter, parts, symbols
from ..symbols.sections import Section
from .facts import Order
from .hypotheses import Pool

_OF_A_VARIABLE = re.compile(r"([fpFM])(?:_\{?([A-Z])\}?)?")
_OF_A_MOMENT = re.compile(r"(\\mu|\\sigma|F|M)_\{?([A-Z])\}?")
_DENSITIES = ("p", "q", "f", r"\pi")
_MEAN, _DEVIATION = sym(r"\mu"), sym(r"\sigma")
_PLAIN = re.compile(r"(?:\\(?:mathbf|boldsymbol)\{)?(?:[A-Za-z]|\\(?:var)?epsilon)\}?")
_LOGISTIC = apply(r"\sigma", sym("z"))
_SUBSCRIPTED = re.compile(r"([fghuwz])_\{?([xyz]{1,3})\}?")
_OF_A_LAW = re.compile(r"densit|dichte|[pc]df|pmf|mgf|(?:mass|distribution|generating) function")
_CONJUGATE = re.compile(r"\\(?:bar|overline)\{([zw])\}")


def usual_meaning(name: Term, order: Order, section: Section, pool: Pool) -> Term | None:
    """What V(X) and z̄ stand for, ℓ(θ) after L(θ), and f_X(x), F_X(x) and M_X(t) where X has a stated law."""
    if slope := _partial_derivative(name, order, section, pool):
        return slope
    if name.op == "sym":
        return call("conjugate", sym(barred[1])) if (barred := _CONJUGATE.fullmatch(name.name)) else None
    if name.op != "apply" or name.signature.orders:
        return None
    point, words = name.args[0], section.passage(order[0]).sentence.before
    if name.name in (r"\ell", "l") and "log" in words:
        likelihood = Term("apply", name.args, name.signature._replace(name="L"))
        known = any(one.section == section.number for one in pool.earlier(likelihood, order, section.number))
        return call("log", likelihood) if known else None
    if name.signature.marks != "(":
        return None
    if name.name == "V" and point.op == "sym" and point.name in "XYZ":
        return node("variance", point)
    spelt = _OF_A_VARIABLE.fullmatch(name.name)
    if not spelt or not (spelt[2] or (point.op == "sym" and _OF_A_LAW.search(words))):
        return None
    variable = sym(spelt[2] or (point.name.upper() if point.name in "yz" else "X"))
    if not (law := pool.facts.law_of(variable, order, section.number)):
        return None
    if spelt[1] == "M":
        return node("expect", call("exp", point * variable))
    return node("probability", rel("<=", variable, point)) if spelt[1] == "F" else node("density", law, point)


def _partial_derivative(name: Term, order: Order, section: Section, pool: Pool) -> Term | None:
    """What f_x or u_xy(x, y) stands for, where the section has a formula for the function in those variables."""
    spelt = _SUBSCRIPTED.fullmatch(name.name) if name.is_a("sym", "apply") else None
    if not spelt or any(arg.op != "sym" for arg in name.args):
        return None
    variables = list(map(sym, spelt[2]))
    uses = (
        part for term in section.terms for part in term.args[:1] if part.is_a("sym", "apply") and part.name == spelt[1]
    )
    for value in (value for use in dict.fromkeys(uses) for value in pool.earlier(use, order, section.number)[:1]):
        if (
            value.section == section.number
            and value.value.free.issuperset(variables)
            and name.args in ((), value.name.args)
        ):
            return reduce(lambda body, variable: node("diff", body, variable, data="partial"), variables, value.value)
    return None


def customary_value(name: Term, random: Collection[Term]) -> Term | None:
    """What σ(z) stands for, and μ_X, σ_X, F_X(x) and M_X(t) where X is random."""
    if name.op == "apply" and name.head is _LOGISTIC.head and not name.signature.orders:
        return 1 / (1 + call("exp", -name.args[0]))
    base = name.args[0] if name.op == "pow" and name.args[1] is TWO else name
    spelt = _OF_A_MOMENT.fullmatch(base.name) if random and base.is_a("sym", "apply") else None
    if not spelt or (variable := sym(spelt[2])) not in random:
        return None
    match spelt[1], name.op:
        case r"\mu", "sym":
            return node("expect", variable)
        case r"\sigma", "pow" if base.op == "sym":
            return node("variance", variable)
        case r"\sigma", "sym":
            return call("sqrt", node("variance", variable))
        case "F", "apply" if name.signature.marks == "(" and not name.signature.orders:
            return node("probability", rel("<=", variable, *name.args))
        case "M", "apply" if name.signature.marks == "(" and not name.signature.orders:
            return node("expect", call("exp", name.args[0] * variable))
    return None


def customary_in(term: Term, step: Term, order: Order, section: Section, pool: Pool) -> Term | None:
    """What a step may write, unannounced, for a moment, for a distribution function or for the total of weights."""
    if term.op == "apply":
        return _of_one_distribution(term, step)
    if term.is_a("expect", "variance"):
        return _moment(term, step, order, section, pool)
    return ONE if _is_total_mass(term, order, section, pool) else None


def _of_one_distribution(use: Term, step: Term) -> Term | None:
    """Beside a derivative of F, f is F′. Beside the probabilities of one variable X, F(x) is P(X ≤ x)."""
    if use.signature.marks != "(" or use.signature.orders:
        return None
    if use.name.partition("_")[0] == "f":
        whole = use.signature._replace(name="F" + use.name[1:])
        varied = (one for slope in step.find(("diff",)) for one in slope.find(("apply",)))
        is_slope = any(one.signature == whole for one in varied)
        return Term("apply", use.args, whole._replace(orders=(1,))) if is_slope else None
    events = [chance.args for chance in step.find(("probability",))] if use.name == "F" else []
    variables = {one for args in events for one in args[0].find(("sym", "idx")) if spelling.looks_random(one)}
    if len(variables) != 1 or any(args[1:] for args in events):
        return None
    return node("probability", rel("<=", *variables, *use.args))


def _moment(moment: Term, step: Term, order: Order, section: Section, pool: Pool) -> Term | None:
    """The μ or σ² of a step for the mean or variance of its one plain variable, if the page ties down neither.

    Noise has mean 0.
    """

    def is_given(name: Term) -> bool:
        return bool(pool.earlier(name, order, section.number))

    variable, *givens = moment.args
    if givens or not variable.is_a("sym", "idx") or not _PLAIN.fullmatch(variable.name) or is_given(variable):
        return None
    stated = (unquantified(fact.statement) for fact in pool.facts.about(step.free, order, section.number))
    tied = symbols(one for one in stated if one.op == "distributed" or one.relation == "=")
    if variable.head in tied:
        return None
    if spelling.is_noise(variable) and moment.op == "expect":
        return ZERO
    parameter = _MEAN if moment.op == "expect" else _DEVIATION
    others = (one.args[0] for one in step.find((moment.op,)) if one.args[0].is_a("sym", "idx"))
    if parameter not in step.free - tied or is_given(parameter) or any(one.head is not variable.head for one in others):
        return None
    if moment.op == "expect":
        return parameter
    units = (one for one in step.find(("sym", "identity")) if one.op == "identity" or spelling.is_identity(one))
    return mul(parameter**2, *islice(units, 1))


def _is_total_mass(total: Term, order: Order, section: Section, pool: Pool) -> bool:
    """Whether it sums or integrates over all values what is spelt as weights or a density, and has no formula."""
    if not total.is_a("sum", "sum_over", "integral", "integral_over", "antiderivative"):
        return False
    x, weight = total.args[::-1] if total.op == "antiderivative" else total.args[:2]
    if weight.op == "idx":
        is_mass = letter(weight) in WEIGHTS and total.op == "sum" and x in weight.args
        whole = total.args[2:] == (OMITTED, OMITTED) or (not total.args[2].free and total.args[3].op == "sym")
    else:
        is_mass = weight.op == "apply" and letter(weight) in _DENSITIES and not weight.signature.orders
        is_mass = is_mass and parts_of(weight).variables == (x,)
        whole = total.op == "antiderivative" or is_unranged(total) or total.args[2:] == (-INFINITY, INFINITY)
    return is_mass and whole and not pool.earlier(weight, order, section.number)


def is_standard(name: Term, value: Term) -> bool:
    """Whether it is a divergence, the entropy of a variable, or a chance or density in terms of others."""
    if name.op != "apply":
        return False
    measure = spelling.information(name)
    if measure == "divergence" or (measure and all(map(spelling.is_plain_capital, name.args))):
        return value.has(("apply", *MOMENTS))
    uses = {part.name for part in parts(value) if part.op == "apply"}
    return letter(name) in ("p", "P", "Pr") and uses == {name.name} and not value.has(("prod", "prod_over"))
