"""The field operations, symbols, indexed data and unknown functions."""

from fractions import Fraction

from ...terms import COMPLEXES, IMAGINARY, ONE, Term, call, node, rel
from ..core import DEFINITION, STOP, UNDEFINED, Algebra, Area
from ..effort import SHORT_FACTOR
from ..forms import Atom, Exponent, Form, Stuck, cancel, factor
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE

#: Open intervals that hold the named real constants.
CONSTANTS = {
    "pi": (Fraction(31415926535, 10**10), Fraction(31415926536, 10**10)),
    "euler": (Fraction(5772156649, 10**10), Fraction(5772156650, 10**10)),
}


def base_atom(algebra: Algebra, form: Form) -> Atom:
    """The atom that stands for a polynomial or a prime, so that it can have a negative or fractional exponent."""
    term = node("add", form.term)
    if (atom := algebra.by_term.get(term)) is None:
        atom = algebra.by_term[term] = algebra.new_atom(term, "base", (form,))
        atom.term = form.term
        algebra.relate(atom, 1, form)
    return atom


def factored(algebra: Algebra, form: Form) -> tuple[Form, list[tuple[Atom, Exponent]]]:
    """A number and powers of atoms, whose product is the form. A polynomial factor is made positive where it can be."""
    content, monomial, polynomials = factor(form)
    powers = [(algebra.atoms[position], exponent) for position, exponent in monomial]
    for polynomial, exponent in polynomials:
        if not algebra.signs.of(polynomial, NONNEGATIVE, plainly=len(polynomial.terms) > SHORT_FACTOR) & POSITIVE:
            polynomial, content = -polynomial, content * (-1) ** exponent
        powers.append((base_atom(algebra, polynomial), exponent))
    return algebra.constant(content), powers


def complex_parts(algebra: Algebra, form: Form) -> tuple[Form, Form]:
    """The real and the imaginary part."""
    unit = algebra.signs.imaginary
    parts = (form.coefficients(unit) if unit else None) or [form]
    return parts[0], parts[1] if len(parts) > 1 else algebra.zero


def invert(algebra: Algebra, form: Form) -> Form:
    """The reciprocal of a form that is known not to be zero."""
    if algebra.is_complex(form):
        real, imaginary = complex_parts(algebra, form)
        return (2 * real - form) * invert(algebra, real * real + imaginary * imaginary)
    if len(form.terms) <= 1:
        return form**-1
    content, powers = factored(algebra, form)
    return algebra.product((content**-1, *(atom**-exponent for atom, exponent in powers)))


def over(top: Form, bottom: Form) -> Form:
    """The quotient in lowest terms, by a divisor that must be shown not to be zero."""
    algebra = top.ring
    assert isinstance(algebra, Algebra)
    algebra.need((bottom, NONZERO), otherwise=STOP)
    return cancel(top * invert(algebra, bottom))


def exact_quotient(algebra: Algebra, top: Form, bottom: Form) -> Form | None:
    """A defined form q with top = q · bottom wherever bottom ≠ 0. Factors that may be zero must cancel."""
    if not cancel(bottom):
        return None
    result = cancel(top * invert(algebra, bottom))
    divisors = {atom for part in result.parts() for atom, exponent in part.powers() if exponent < 0}
    values = (atom.value for atom in result.atoms() if atom in divisors)
    return result if all(algebra.signs.shows(value, NONZERO) for value in values) else None


def reciprocal(algebra: Algebra, term: Term) -> Form:
    """1/term, on the condition that it is not zero. Each written factor is a condition of its own."""
    if term.op == "mul" and not algebra.shapes.declared:
        return algebra.product(reciprocal(algebra, part) for part in term.args)
    if term.op == "pow" and term.args[1].op == "num" and isinstance(term.args[1].number, int):
        return reciprocal(algebra, term.args[0]) ** term.args[1].number
    form = algebra.normal(term)
    if algebra.signs.of(form, NONZERO, plainly=True) & NULL:
        if not form:
            raise Stuck("it divides by zero")
        algebra.need(rel("!=", term, 0), otherwise=UNDEFINED)
    return invert(algebra, form)


def _scalar(algebra: Algebra, term: Term) -> None:
    if term.head in algebra.shapes.declared:
        raise Stuck("the prover has no rule for this use of a matrix")


def _unknown(algebra: Algebra, term: Term) -> Form:
    """A symbol, a member of a family or a value of an unknown function. A complex one is x + iy."""
    _scalar(algebra, term)
    args = [algebra.canonical(arg) for arg in term.args]
    term = term.with_args(arg.term for arg in args)
    if term.op == "apply" and term.signature.orders:
        algebra.use("the derivatives that are written exist and are continuous")
    if term.head in algebra.state(_complex_heads):
        real, imaginary = (algebra.opaque(call(part, term), *args) for part in ("re", "im"))
        return real + imaginary * algebra.normal(IMAGINARY)
    return algebra.opaque(term, *args)


def may_be_complex(algebra: Algebra, term: Term) -> bool:
    return not term.free.isdisjoint(algebra.state(_complex_heads)) or IMAGINARY in term.find(("const",))


def _complex_heads(algebra: Algebra) -> set[Term]:
    stated = (part for fact in algebra.facts.given for part in fact.find(("member",)))
    return {part.args[0].head for part in stated if part.args[1] is COMPLEXES}


def _constant(algebra: Algebra, term: Term) -> Form:
    if term.constant == "e":
        return algebra.normal(call("exp", ONE))
    if term.constant not in (*CONSTANTS, "i"):
        raise Stuck(
            "a limit is left out" if term.constant == "omitted" else "infinity is not a number to calculate with"
        )
    form = algebra.opaque(term)
    if term is IMAGINARY:
        unit = algebra.signs.imaginary = algebra.by_term[term]
        algebra.relate(unit, 2, -algebra.one)
    else:
        algebra.signs.restrict(algebra.by_term[term], POSITIVE, DEFINITION)
    return form


def _bound_constant(algebra: Algebra, atom: Atom) -> None:
    if atom.term.constant in CONSTANTS:
        low, high = CONSTANTS[atom.term.constant]
        algebra.signs.learn(atom.form - low, POSITIVE, DEFINITION)
        algebra.signs.learn(atom.form - high, NEGATIVE, DEFINITION)


def _no_meaning(algebra: Algebra, term: Term) -> Form:
    raise Stuck("it uses notation that has no meaning to the checker")


AREA = Area(
    values={
        "num": lambda algebra, term: algebra.constant(term.number),
        "const": _constant,
        "sym": _unknown,
        "idx": _unknown,
        "apply": _unknown,
        "add": lambda algebra, term: algebra.total([algebra.normal(arg) for arg in term.args]),
        "neg": lambda algebra, term: -algebra.normal(term.args[0]),
        "mul": lambda algebra, term: algebra.product([algebra.normal(arg) for arg in term.args]),
        "div": lambda algebra, term: algebra.normal(term.args[0]) * reciprocal(algebra, term.args[1]),
        "opaque": _no_meaning,
    },
    lemmas={"const": _bound_constant},
)
