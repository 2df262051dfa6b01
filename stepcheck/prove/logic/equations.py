"""Equations as hypotheses: solve each for an atom, undo invertible functions, and reduce by what is left."""

from fractions import Fraction
from functools import partial

from flint import fmpz_mpoly_ctx, fmpz_mpoly_vec

from ...terms import Term, call, rel
from ...terms.functions import FUNCTIONS
from ..core import GIVEN, Algebra, Area
from ..effort import SHORT, SHORT_FACTOR
from ..elementary.arithmetic import complex_parts, invert
from ..forms import Atom, Form, Polynomials, primitive, together
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, power_sign

#: Bounds on the size of a Gröbner basis: polynomials, terms in each, and bits in a coefficient.
BASIS_LIMITS = (20, 400, 500)
MONOTONE = {name for name, function in FUNCTIONS.items() if function.slope}


def possible_zeros(algebra: Algebra, form: Form, *, plainly: bool = False) -> list[Form]:
    """The irreducible factors of which one must be zero if the form is."""
    factors = algebra.signs.factors(form)
    return [part for part, power in factors if power > 0 and algebra.signs.of(part, NONZERO, plainly=plainly) & NULL]


def _learn_equation(algebra: Algebra, fact: Term) -> None:
    if fact.relation == "=":
        left, right = map(algebra.normal, fact.args)
        for part in complex_parts(algebra, left - right):
            _learn_zero(algebra, part, left.atom)


def _learn_zero(algebra: Algebra, form: Form, subject: Atom | None) -> None:
    signs = algebra.signs
    if not form:
        return
    factors = possible_zeros(algebra, form, plainly=len(form.terms) > SHORT_FACTOR)
    if not factors:
        signs.absurd |= not algebra.variables.scope(form.free)
        return
    whole, form = form, algebra.product(factors)
    if algebra.variables.scope(form.free) != algebra.variables.scope(whole.free):
        form = together(whole)[1]
    if not _undo_function(algebra, form) and not _solve(algebra, form, subject):
        algebra.facts.equations.append(form)
        algebra.citations.kept[form] = algebra.citations.behind(GIVEN)
        _vanishing_parts(algebra, form)
    signs.learn(form, NULL, GIVEN)


def _vanishing_parts(algebra: Algebra, form: Form) -> None:
    """If terms of one sign add up to zero, each is zero. A quadratic is a square and a rest."""
    learn = partial(algebra.learn, because="terms of one sign that add up to zero are all zero")
    for side in (form, -form):
        if len(form.terms) > 1 and all(algebra.signs.shows(part, NONNEGATIVE) for part in side.parts()):
            learn(*(rel("=", part.term, 0) for part in side.parts()))
    for atom in form.atoms("sym", "idx", "apply"):
        match form.coefficients(atom):
            case [c, b, a] if b and a.is_constant and algebra.signs.shows(4 * a * c - b * b, NONNEGATIVE):
                learn(rel("=", (2 * a * atom.form + b).term, 0), rel("=", (4 * a * c - b * b).term, 0))
                return


def _solve(algebra: Algebra, form: Form, subject: Atom | None) -> bool:
    """From ax + b = 0 and a ≠ 0, rewrite x as −b/a."""
    variables, signs, options = algebra.variables, algebra.signs, []
    if algebra.facts.rewrites and any(part in algebra.facts.rewrites for part in form.term.walk()):
        return False
    for atom in form.atoms():
        coefficients = form.coefficients(atom)
        if coefficients is None or len(coefficients) != 2 or atom.kind in ("const", "base") or not atom.term.free:
            continue
        rest, slope = coefficients
        if atom.term in variables.bound or variables.scope(atom.term.free) != variables.scope(form.free):
            continue
        if atom.position in signs.integers and not (signs.is_integer(rest) and slope.value in (1, -1)):
            continue
        if not any(_contains(other, atom) for other in form.atoms() if other is not atom):
            plain = atom.kind in ("sym", "idx", "apply")
            options.append(((atom is not subject, not plain, not slope.is_constant, -atom.position), atom, rest, slope))
    for _, atom, rest, slope in sorted(options, key=lambda option: option[0]):
        if signs.shows(slope, NONZERO):
            value = -rest * invert(algebra, slope)
            algebra.facts.rewrites[atom.term] = value.term
            algebra.citations.kept[atom] = algebra.citations.behind(GIVEN)
            algebra.normal_forms.clear()
            algebra.facts.equations = [algebra.normal(old.term) for old in algebra.facts.equations]
            signs.learn(algebra.normal(value.term), signs.of(atom.form), GIVEN)
            return True
    return False


def _contains(outer: Atom, inner: Atom) -> bool:
    """Whether rewriting the inner atom could change the outer one."""
    if inner.kind in ("sym", "idx", "apply") and not any(arg.free for arg in inner.term.args):
        return any(part is inner.term for part in outer.term.walk())
    nested = (part for part in outer.term.walk() if part is not outer.term)
    return any(part is inner.term or (part.op == "idx" and part.head is inner.term.head) for part in nested)


def _undo_function(algebra: Algebra, form: Form) -> bool:
    """Where no symbol stands alone, take exp of `log a = b`, log of `exp a = b`, or a power of `a^r = b`."""
    if any(_stands_alone(algebra, form, atom) for atom in form.atoms("sym", "idx", "apply")):
        return False
    for atom in reversed(form.atoms()):
        parts = form.split(lambda other: other is atom)  # noqa: B023
        rest = parts.pop(algebra.one, None)
        if rest is None or len(parts) != 1 or not atom.term.free or (atom.kind == "sum" and atom.form in parts):
            continue
        ((monomial, slope),) = parts.items()
        if not algebra.signs.of(slope, NONZERO, plainly=True) & NULL:
            value = -rest * invert(algebra, slope)
            if facts := _inverse_facts(algebra, atom, monomial.powers()[0][1], value):
                algebra.learn(*facts, because="undoing a one-to-one function")
                return True
    return False


def _stands_alone(algebra: Algebra, form: Form, atom: Atom) -> bool:
    match form.coefficients(atom):
        case [_, slope] if not any(_contains(other, atom) for other in form.atoms() if other is not atom):
            return not algebra.signs.of(slope, NONZERO, plainly=True) & NULL
    return False


def _inverse_facts(algebra: Algebra, atom: Atom, exponent: int | Fraction, value: Form) -> list[Term]:
    """What follows from atom^exponent = value."""
    inner = atom.args[0].term if atom.args else atom.term
    other = value.atom
    if atom.kind == "exp":
        return [rel(">", value.term, 0), rel("=", inner * exponent, call("log", value.term))]
    if exponent.denominator > 1 and not any(_contains(part, atom) for part in value.atoms() if atom.kind != "base"):
        powered = rel("=", atom.term**exponent.numerator, value.term**exponent.denominator)
        return [rel(">=", value.term, 0), powered]
    if exponent == 1 and atom.kind == "log":
        return [rel("=", inner, call("exp", value.term))]
    if exponent == 1 and other and other.kind == atom.kind and atom.kind in MONOTONE:
        return [rel("=", inner, other.args[0].term)]
    if exponent == 1 and atom.kind == "abs":
        algebra.learn(rel(">=", value.term, 0), rel("=", inner**2, value.term**2), because=GIVEN)
    elif exponent != 1 and atom.kind == "sym":
        sign = algebra.signs.of(atom.form)
        algebra.signs.learn(value, power_sign(sign, exponent), GIVEN)
        size = value.term ** Fraction(1, exponent)
        if not sign & NEGATIVE:
            return [rel("=", atom.term, size)]
        if exponent % 2 == 0 and not sign & POSITIVE:
            return [rel("=", atom.term, -size)]
    return []


def _in_ideal(algebra: Algebra, form: Form) -> bool:
    """A polynomial is zero if it, or its square, reduces to zero by a Gröbner basis of the hypotheses."""
    scope = algebra.variables.scope(form.free)
    usable = (zero for zero in algebra.facts.equations if zero and algebra.variables.scope(zero.free) <= scope)
    known = list(map(_numerator, usable))
    if not known or any(len(zero.terms) > BASIS_LIMITS[1] for zero in known):
        return False
    goal = _numerator(form)
    atoms = dict.fromkeys(atom for part in (goal, *known) for atom in part.atoms() if atom.order)
    known += [algebra.monomial(((atom.position, atom.order),)) - atom.reduct for atom in atoms]
    known = [zero for zero in known if zero and all(power > 0 for monomial in zero.terms for _, power in monomial)]
    if not (goal and known):
        return not goal
    bridge = Polynomials(algebra, [goal, *known])
    context = fmpz_mpoly_ctx.get(("t", max(len(bridge.roots), 1)), "degrevlex")
    target, *generators = (
        context.from_dict({bridge.exponents(key): value.p for key, value in primitive(part)[1].terms.items()})
        for part in (goal, *known)
    )
    for zero in algebra.facts.equations:
        algebra.citations.recall(zero)
    algebra.budget.spend(200 + len(goal.terms) ** 2)
    basis, _ = fmpz_mpoly_vec(generators, context).buchberger_naive(limits=BASIS_LIMITS)
    return any((target**power).reduction_primitive_part(basis) == 0 for power in (1, 2))


def _numerator(form: Form) -> Form:
    common, rest = together(form)
    return rest * form.ring.monomial(tuple(power for power in common if power[1] > 0))


def _known_zero(algebra: Algebra, form: Form) -> bool:
    """A form is zero if it is both at least and at most zero."""
    return len(form.terms) <= SHORT and algebra.signs.shows(form, NULL)


AREA = Area(facts={"rel": _learn_equation}, zeros=(_in_ideal,), searches=(_known_zero,))
