"""Functions of a complex number: principal values, unknown functions, and values by cases."""

from __future__ import annotations

from ...terms import IMAGINARY, PI, E, Term, call, node
from ..core import Algebra, Area
from ..forms import Form, Stuck, cancel
from ..signs import NEGATIVE, POSITIVE
from .arithmetic import complex_parts, may_be_complex
from .derivatives import Derivative


def _angle(algebra: Algebra, z: Form) -> Term | None:
    """The argument in (−π, π], if a sign shows in which half-plane the number lies."""
    real, imaginary = complex_parts(algebra, z)
    if algebra.signs.shows(real, POSITIVE):
        return call("arctan", imaginary.term / real.term)
    if not imaginary and algebra.signs.shows(real, NEGATIVE):
        return PI
    for sign, side in ((1, POSITIVE), (-1, NEGATIVE)):
        if algebra.signs.shows(imaginary, side):
            return sign * PI / 2 - call("arctan", real.term / imaginary.term)
    return None


def _arg(algebra: Algebra, term: Term) -> Form:
    if (angle := _angle(algebra, algebra.normal(term.args[0]))) is None:
        raise Stuck("it is not known in which half-plane a complex number lies")
    return algebra.normal(angle)


def _principal_log(algebra: Algebra, z: Term) -> Term | None:
    """log z = log|z| + i arg z, for a number that is not plainly real."""
    if not may_be_complex(algebra, z) or not algebra.is_complex(form := algebra.normal(z)):
        return None
    angle = _angle(algebra, form)
    return angle and call("log", call("abs", z)) + IMAGINARY * angle


def _log(algebra: Algebra, term: Term) -> Form | None:
    value = _principal_log(algebra, term.args[0])
    if value:
        algebra.use("the principal logarithm")
    return algebra.normal(value) if value else None


def _power(algebra: Algebra, term: Term) -> Form | None:
    """zʷ = exp(w log z) where w is not whole, and aʷ = exp(w log a) for a complex w and a > 0."""
    base, exponent = term.args
    if base is E or (exponent.op == "num" and isinstance(exponent.number, int)) or not may_be_complex(algebra, term):
        return None
    power = algebra.normal(exponent)
    if algebra.signs.is_integer(power) and not algebra.is_complex(power):
        return None
    logarithm = _principal_log(algebra, base)
    if logarithm is None and algebra.is_complex(power):
        logarithm = call("log", base)
    if logarithm is None:
        return None
    algebra.use("the principal logarithm")
    return algebra.normal(call("exp", exponent * logarithm))


def _unknown(algebra: Algebra, term: Term) -> Form | None:
    """The value of an unknown function at a complex number is complex."""
    if not any(may_be_complex(algebra, arg) for arg in term.args) or term.head in algebra.shapes.declared:
        return None
    args = [cancel(algebra.normal(arg)) for arg in term.args]
    if not any(map(algebra.is_complex, args)):
        return None
    term, parts = term.with_args(arg.term for arg in args), [one for arg in args for one in complex_parts(algebra, arg)]
    real, imaginary = (algebra.opaque(call(part, term), *parts) for part in ("re", "im"))
    return real + imaginary * algebra.normal(IMAGINARY)


def _cases(algebra: Algebra, term: Term) -> Form | None:
    """The real and the imaginary part are each given by the same cases."""
    values = term.args[::2]
    is_split = all(value.function in ("re", "im") for value in values)
    if is_split or not any(may_be_complex(algebra, value) for value in values) or algebra.shapes.of(term):
        return None
    real, imaginary = (
        node("cases", *(arg if at % 2 else call(part, arg) for at, arg in enumerate(term.args)))
        for part in ("re", "im")
    )
    return algebra.normal(real + IMAGINARY * imaginary)


def _slope_of_part(derivative: Derivative, term: Term) -> Term | None:
    """In a real variable, the derivative of a real part is the real part of the derivative; likewise the others."""
    if may_be_complex(derivative.algebra, derivative.variable):
        return None
    return term.with_args((derivative.of(term.args[0]),))


AREA = Area(
    values={"arg": _arg, "log": _log, "pow": _power, "apply": _unknown, "cases": _cases},
    derivatives=dict.fromkeys(("re", "im", "conjugate"), _slope_of_part),
)
