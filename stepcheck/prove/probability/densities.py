"""Joint densities that have only a name, and sums or integrals over all the values of their variables."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from ...terms import ONE, Term, call, mul, node, rel, substitute
from ..core import DEFINITION, Algebra, Area
from ..elementary.derivatives import Derivative, opened
from ..forms import Atom, Exponent, Form
from ..integrals.named_sets import integral_over
from ..signs import NEGATIVE, NONNEGATIVE, NONPOSITIVE, NULL, POSITIVE
from ..sums.over_sets import sum_over

T = TypeVar("T")


class Total(NamedTuple):
    """Sums or integrals inside each other, outermost first, and the product under them."""

    levels: list[Term]
    factors: list[tuple[Atom, Exponent]]


def _sets(algebra: Algebra) -> set[str]:
    """The names of the sets of values of the densities that have been met."""
    return set()


def _density(algebra: Algebra, term: Term) -> Form | None:
    if not term.signature.variables:
        return None
    algebra.state(_sets).update(term.signature.variables)
    with_shape = [arg if algebra.shapes.of(arg) else algebra.canonical(arg).term for arg in term.args]
    plain = [algebra.normal(arg) for arg in with_shape if not algebra.shapes.of(arg)]
    if term.signature.orders:
        return algebra.opaque(term.with_args(with_shape), *plain)
    return algebra.opaque(term.with_args(with_shape), *plain, sign=NONNEGATIVE)


def _is_total(algebra: Algebra, atom: Atom) -> bool:
    return atom.term.is_a("sum_over", "integral_over") and atom.term.args[2].name in algebra.state(_sets)


def _flattened(algebra: Algebra, atom: Atom) -> Total:
    """A total that is the only one among the factors of a body joins the levels."""
    factors = list(atom.args[0].powers())
    inner = [power for power in factors if _is_total(algebra, power[0])]
    if len(inner) == 1 and inner[0][1] == 1:
        levels, more = _flattened(algebra, inner[0][0])
        others = [power for power in factors if power is not inner[0]]
        apart = all(level.args[2] is not atom.term.args[2] for level in levels)
        if apart and not any(level.args[0] in other.term.free for level in levels for other, _ in others):
            return Total([atom.term, *levels], others + more)
    return Total([atom.term], factors)


def _over(algebra: Algebra, levels: Sequence[Term], body: Term) -> Form:
    for level in reversed(levels):
        body = level.with_args((level.args[0], body, level.args[2]))
    return algebra.trusted(body)


def _without(items: tuple[T, ...], at: int) -> tuple[T, ...]:
    return items[:at] + items[at + 1 :]


def _marginal(algebra: Algebra, density: Term, level: Term) -> Term | None:
    """Σ_y p(x, y) = p(x) and Σ_x p(x) = 1. The same holds of a derivative in another argument."""
    head, x = density.signature if density.op == "apply" else None, level.args[0]
    places = [at for at, arg in enumerate(density.args) if x in arg.free]
    if not head or not head.variables or len(places) != 1 or density.args[at := places[0]] is not x:
        return None
    if head.variables[at] != level.args[2].name or any(head.orders[at : at + 1]):
        return None
    if level.op == "integral_over":
        varied = [arg for arg, order in zip(density.args, head.orders, strict=False) if order]
        if not all(arg.op == "sym" for arg in varied):
            return None
        algebra.need(*(node("regular", arg) for arg in varied))
    algebra.use("a joint density adds up to its marginal")
    args, variables, orders = _without(density.args, at), _without(head.variables, at), _without(head.orders, at)
    if not any(variables):
        return ONE * int(not orders)
    return node("apply", *args, data=head._replace(marks="(" + head.marks[2:], orders=orders, variables=variables))


def _simplified(algebra: Algebra, atom: Atom, exponent: Exponent) -> Form | None:
    """Add up each variable that only one density has, and put the other levels in order."""
    if not _is_total(algebra, atom):
        return None
    levels, factors = _flattened(algebra, atom)
    terms = [factor.term**power if power != 1 else factor.term for factor, power in factors]
    for level in reversed(levels):
        holders = [term for term in terms if level.args[0] in term.free]
        if len(holders) == 1 and (marginal := _marginal(algebra, holders[0], level)):
            terms, ordered = (
                [marginal if term in holders else term for term in terms],
                [one for one in levels if one is not level],
            )
            break
    else:
        if (ordered := sorted(levels, key=lambda level: level.args[2].name)) == levels:
            return None
    if ordered != levels[: len(ordered)]:
        sums = all(level.op == "sum_over" for level in levels)
        algebra.use(
            "exchanging finite sums" if sums else "Fubini's theorem, for integrands taken to be absolutely integrable"
        )
    return algebra.trusted(_over(algebra, ordered, mul(*terms)).term ** exponent)


def _total(linear: Callable[[Algebra, Term], Form | None], algebra: Algebra, term: Term) -> Form | None:
    form = linear(algebra, term)
    return None if form is None else form.mapped(partial(_simplified, algebra))


def _derivative(rule: Derivative, term: Term) -> Term | None:
    """A sum over a named set has finitely many terms."""
    if term.args[2].op != "sym" or rule.variable.head in term.args[2].free:
        return None
    x, body = opened(term, rule.variable)
    return node("sum_over", x, rule.of(body), term.args[2])


def _bound_sum(algebra: Algebra, atom: Atom) -> None:
    """A variable has some values, so the total of a positive body over them is positive."""
    if _is_total(algebra, atom) and algebra.signs.shows(atom.args[0], POSITIVE):
        algebra.signs.learn(atom.form, POSITIVE, "comparing sums term by term")
    elif atom.term.op == "sum_over" and algebra.signs.shows(atom.args[0], NONNEGATIVE):
        algebra.signs.learn(atom.form, NONNEGATIVE, "comparing sums term by term")


def _weight_and_log(total: Total) -> tuple[Term, Term] | None:
    """The w and u of Σ w log u."""
    logs = [power for power in total.factors if power[0].kind == "log"]
    if len(logs) != 1 or logs[0][1] != 1:
        return None
    return mul(*(atom.term**power for atom, power in total.factors if atom.kind != "log")), logs[0][0].term


def _by_jensen(algebra: Algebra, form: Form, allowed: int) -> bool:
    """Σ w log u ≤ W log(Σ w u / W), where W = Σ w, and w and u are positive."""
    if allowed not in (NONNEGATIVE, NONPOSITIVE):
        return False
    form = form if allowed & POSITIVE else -form
    totals = {atom: _flattened(algebra, atom) for atom in form.atoms() if _is_total(algebra, atom)}
    pairs = {atom: pair for atom, total in totals.items() if (pair := _weight_and_log(total))}
    for top in sorted(pairs, key=lambda atom: -len(totals[atom].levels))[:2]:
        levels, weight = totals[top].levels, pairs[top][0]
        scale = (form.coefficients(top) or [algebra.zero])[-1]
        sign = algebra.signs.of(scale)
        if sign not in (POSITIVE, NEGATIVE) or not algebra.holds(rel(">", weight, 0)):
            continue
        # The form is rest − size · Σ w log u. Any choice of u is sound, and this one leaves the least in the rest.
        size, variables = scale if sign == POSITIVE else -scale, {level.args[2]: level.args[0] for level in levels}
        logs = algebra.zero
        for atom, (_, log) in pairs.items():
            if all(level.args[2] in variables for level in totals[atom].levels):
                log = substitute(log, {level.args[0]: variables[level.args[2]] for level in totals[atom].levels})
                match _over(algebra, levels, weight * log).coefficients(atom), form.coefficients(atom):
                    case [_, share], [_, coefficient]:
                        logs -= algebra.trusted(coefficient.term / (share * size).term * log)
        whole, mean = (_over(algebra, levels, body) for body in (weight, weight * call("exp", logs.term)))
        algebra.learn(rel(">", whole.term, 0), rel(">", mean.term, 0), because=DEFINITION)
        bound = whole * algebra.trusted(call("log", mean.term) - call("log", whole.term))
        if algebra.has_sign(form + size * (_over(algebra, levels, weight * logs.term) - bound), POSITIVE | NULL):
            algebra.use("Jensen's inequality for the logarithm")
            return True
    return False


AREA = Area(
    values={"apply": _density, "sum_over": partial(_total, sum_over), "integral_over": partial(_total, integral_over)},
    derivatives={"sum_over": _derivative},
    lemmas=dict.fromkeys(("sum_over", "integral_over"), _bound_sum),
    signs=(_by_jensen,),
)
