"""Sines, cosines and their inverses. Identities are decided through Euler's formula."""

from fractions import Fraction
from itertools import takewhile

from ...terms import HALF, IMAGINARY, ONE, PI, TWO, ZERO, Term, call, node, number
from ..core import DEFINITION, Algebra, Area
from ..effort import MOST_ANGLES
from ..forms import Atom, Exponent, Form, cancel, fraction, primitive, together, vanishes
from ..signs import ANY, NEGATIVE, NONNEGATIVE, NULL, POSITIVE, negated
from .arithmetic import invert
from .powers import root

_ROOT2, _ROOT3, _ROOT5 = (number(n) ** HALF for n in (2, 3, 5))
#: sin(rπ) for r from 0 to ½.
SINES = {
    Fraction(0): ZERO,
    Fraction(1, 12): _ROOT2 * (_ROOT3 - 1) / 4,
    Fraction(1, 10): (_ROOT5 - 1) / 4,
    Fraction(1, 6): HALF,
    Fraction(1, 5): (10 - 2 * _ROOT5) ** HALF / 4,
    Fraction(1, 4): _ROOT2 / 2,
    Fraction(3, 10): (_ROOT5 + 1) / 4,
    Fraction(1, 3): _ROOT3 / 2,
    Fraction(2, 5): (10 + 2 * _ROOT5) ** HALF / 4,
    Fraction(5, 12): _ROOT2 * (_ROOT3 + 1) / 4,
    Fraction(1, 2): ONE,
}


def _exact_sine(turns: Exponent) -> Term | None:
    """sin(turns · π), if the table has it."""
    acute = Fraction(min(turns % 1, 1 - turns % 1))
    value = SINES.get(acute)
    if value is None and acute.denominator in (8, 16) and (cosine := _exact_sine(2 * acute + Fraction(1, 2))):
        value = ((1 - cosine) / 2) ** HALF
    return value if value is None or turns % 2 < 1 else -value


def _circle(algebra: Algebra, angle: Form) -> tuple[Form, Form]:
    """The cosine and the sine. Multiples of π and inverse functions are split off by the addition formulas."""
    if not angle:
        return algebra.one, algebra.zero
    for part in angle.parts():
        if (known := _known_angle(algebra, part)) is not None:
            (c, s), (cos, sin) = known, _circle(algebra, angle - part)
            return c * cos - s * sin, s * cos + c * sin
    sign = 1 if primitive(angle)[0] > 0 else -1
    angle *= sign
    cos, sin = (algebra.opaque(call(name, angle.term), angle) for name in ("cos", "sin"))
    algebra.relate(algebra.by_term[call("sin", angle.term)], 2, 1 - cos * cos)
    return cos, sin * sign


def _known_angle(algebra: Algebra, part: Form) -> tuple[Form, Form] | None:
    (coefficient,), inverse = part.terms.values(), part.atoms("arcsin", "arctan")
    if any(atom.term is PI for atom in part.atoms()):
        turns = part * algebra.normal(PI) ** -1
        if (value := turns.value) is not None:
            across, up = _exact_sine(value + Fraction(1, 2)), _exact_sine(value)
            return (algebra.normal(across), algebra.normal(up)) if across and up else None
        if algebra.signs.is_integer(turns):
            return algebra.normal((-ONE) ** turns.term), algebra.zero
    few = coefficient.q == 1 and abs(coefficient) <= MOST_ANGLES
    if inverse and few and part == inverse[0].form.scaled(coefficient):
        x = inverse[0].args[0]
        if inverse[0].kind == "arcsin":
            cos, sin = root(algebra, 1 - x * x, Fraction(1, 2)), x
        else:
            cos = root(algebra, 1 + x * x, Fraction(-1, 2))
            sin = x * cos
        c, s = algebra.one, algebra.zero
        for _ in range(abs(int(coefficient))):
            c, s = c * cos - s * sin, s * cos + c * sin
        return c, s if coefficient > 0 else -s
    return None


def _value(algebra: Algebra, term: Term) -> Form:
    angle = cancel(algebra.normal(term.args[0]))
    if algebra.is_complex(angle):
        turn = call("exp", IMAGINARY * angle.term)
        return algebra.normal(
            (turn + 1 / turn) / TWO if term.function == "cos" else (turn - 1 / turn) / (2 * IMAGINARY)
        )
    return _circle(algebra, angle)[term.function == "sin"]


def _bound(algebra: Algebra, atom: Atom) -> None:
    """The sine is positive on (0, π) and the cosine on (−π/2, π/2), and each changes sign after π.

    Also (sin θ ± cos θ)² ≥ 0.
    """
    signs, pi = algebra.signs, algebra.normal(PI)
    if atom.kind == "sin":
        for sign in (1, -1):
            signs.learn((atom.form + algebra.call("cos", atom.args[0]) * sign) ** 2, NONNEGATIVE, DEFINITION)
    angle = atom.args[0] + (pi * Fraction(1, 2) if atom.kind == "cos" else 0)
    passed = takewhile(lambda count: not signs.of(angle - pi * count, POSITIVE) & NEGATIVE, range(-2, 3))
    if (half_turns := max(passed, default=None)) is None:
        return
    inside = signs.of(angle - pi * half_turns, POSITIVE) | signs.of(pi * (half_turns + 1) - angle, POSITIVE)
    if not inside & NEGATIVE:
        sign = POSITIVE | inside & NULL
        signs.learn(atom.form, negated(sign) if half_turns % 2 else sign, "the sign of a sine or cosine")


def _euler(algebra: Algebra, form: Form) -> bool:
    """Write cos θ and sin θ with exp(iθ), which is a product of one formal factor for each monomial of θ."""
    circular = form.atoms("sin", "cos")
    if len({atom.args[0] for atom in circular}) < 2 and not form.atoms("base"):
        return False
    top = together(form)[1]
    if any(exponent.denominator > 1 for part in top.parts() for atom, exponent in part.powers() if atom in circular):
        return False
    unit = algebra.normal(IMAGINARY)

    def turn(monomial: Form) -> Atom:
        term = node("tuple", monomial.term)
        return algebra.by_term.get(term) or algebra.new_atom(term, "turn", ())

    def image(atom: Atom, exponent: Exponent) -> Form | None:
        if atom.kind not in ("sin", "cos"):
            return None
        z = algebra.product(turn(algebra.monomial(key)) ** fraction(value) for key, value in atom.args[0].terms.items())
        return ((z + z**-1 if atom.kind == "cos" else (z**-1 - z) * unit) * Fraction(1, 2)) ** int(exponent)

    algebra.use("Euler's formula")
    return bool(top.atoms("sin", "cos")) and vanishes(top.mapped(image))


def _small_angle(algebra: Algebra, form: Form) -> bool:
    """An angle made of inverse functions is zero if its sine is zero and it lies strictly between −π and π."""
    inverses = form.atoms("arcsin", "arctan")
    if not inverses:
        return False
    scale = form.split(lambda atom: atom is inverses[0]).get(inverses[0].form)
    if scale is None or not algebra.signs.shows(scale, ANY & ~NULL):
        return False
    angle, pi = cancel(form * invert(algebra, scale)), algebra.normal(PI)
    angle *= max(int(value.q) for key, value in angle.terms.items() if not key or algebra.monomial(key) != pi)
    if not algebra.is_zero(_circle(algebra, angle)[1]):
        return False
    algebra.use("an angle is fixed by its sine within a half turn")
    if algebra.signs.shows(pi - angle, POSITIVE) and algebra.signs.shows(pi + angle, POSITIVE):
        return True
    near = algebra.signs.shows(2 * pi - angle, POSITIVE) and algebra.signs.shows(2 * pi + angle, POSITIVE)
    return near and algebra.signs.shows(_circle(algebra, angle)[0], NONNEGATIVE)


AREA = Area(values={"sin": _value, "cos": _value}, lemmas={"sin": _bound, "cos": _bound}, zeros=(_euler, _small_angle))
