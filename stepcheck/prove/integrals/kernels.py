"""A product, sorted by the kinds of its factors, as the tables of integrals read it."""

from ...terms import HALF, IMAGINARY, Term
from ..core import Algebra
from ..elementary.arithmetic import factored
from ..forms import Atom, Exponent, Form


class Kernel:
    """constant · Π baseᵖᵒʷᵉʳ · exp(exponent) · Π (log base)ᵏ · Π others, where only the constant is free of x.

    The bases are x, polynomials in atoms, sines and cosines.
    """

    def __init__(self, algebra: Algebra, form: Form, variable: Term) -> None:
        self.algebra, self.variable, self.x = algebra, variable, algebra.normal(variable)
        self.powers: dict[Form, Form] = {}
        self.exponent = algebra.zero
        self.logs: dict[Form, int] = {}
        self.others: list[tuple[Atom, Exponent]] = []
        self.constant, factors = factored(algebra, form)
        for atom, power in factors:
            self._sort(atom, power)
        self.powers = {base: power for base, power in self.powers.items() if power}

    def _sort(self, atom: Atom, power: Exponent) -> None:
        if self.variable not in atom.term.free:
            self.constant *= atom**power
        elif atom.kind in ("sym", "base", "sin", "cos"):
            self._raise(atom.value, self.algebra.constant(power))
        elif atom.kind == "pow" and self.variable not in atom.args[1].free:
            self._raise(atom.args[0], atom.args[1] * power)
        elif atom.kind == "exp":
            ((inner, weight),) = atom.args[0].split_on(self.variable).items()
            if inner.atom and inner.atom.kind == "log":
                self._raise(inner.atom.args[0], weight * power)
            else:
                self.exponent += atom.args[0] * power
        elif atom.kind == "log" and isinstance(power, int) and power > 0:
            self.logs[atom.args[0]] = power
        else:
            self.others.append((atom, power))

    def _raise(self, base: Form, power: Form) -> None:
        self.powers[base] = self.powers.get(base, self.algebra.zero) + power

    @property
    def degree(self) -> Form:
        """The power of x."""
        return self.powers.get(self.x, self.algebra.zero)

    @property
    def bases(self) -> dict[Form, Form]:
        """The powers of everything but x."""
        return {base: power for base, power in self.powers.items() if base != self.x}

    @property
    def is_algebraic(self) -> bool:
        """Whether it is only a product of powers."""
        return not (self.exponent or self.logs or self.others)

    def power_law(self, form: Form) -> tuple[Form, Form, Form] | None:
        """The c, d and p for which a form is c + d xᵖ."""
        parts = form.split_on(self.variable)
        start = parts.pop(self.algebra.one, self.algebra.zero)
        if len(parts) != 1:
            return None
        ((monomial, weight),) = parts.items()
        inner = Kernel(self.algebra, monomial, self.variable)
        return (start, weight, inner.degree) if inner.is_algebraic and not inner.bases else None

    def waves(self) -> dict[Form, Form] | None:
        """The product of the bases as Σ c exp(iθ), from each θ to its c, if they are sines and cosines of lines."""
        algebra = self.algebra
        waves = {algebra.zero: algebra.one}
        for base, power in self.bases.items():
            atom, count = base.atom, natural(power)
            if not atom or atom.kind not in ("sin", "cos") or count is None:
                return None
            if not atom.args[0].line(self.variable):
                return None
            half = algebra.normal(HALF if atom.kind == "cos" else -IMAGINARY / 2)
            for _ in range(count):
                before, waves = waves, {}
                for angle, weight in before.items():
                    for sign in (1, -1):
                        key, share = angle + atom.args[0] * sign, weight * half * (sign if atom.kind == "sin" else 1)
                        waves[key] = waves.get(key, algebra.zero) + share
        return {angle: weight for angle, weight in waves.items() if weight}


#: The highest whole power that is worked through step by step.
HIGHEST_POWER = 24


def natural(form: Form) -> int | None:
    """The small whole number ≥ 0 that the form is, if it is one."""
    value = form.value
    return value if isinstance(value, int) and 0 <= value <= HIGHEST_POWER else None


def padded(form: Form, variable: Term, degree: int) -> list[Form] | None:
    """Exactly degree + 1 coefficients of a polynomial of at most that degree."""
    coefficients = form.polynomial_in(variable)
    if coefficients is None or len(coefficients) > degree + 1:
        return None
    return coefficients + [form.ring.zero] * (degree + 1 - len(coefficients))
