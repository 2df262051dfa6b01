"""The classical definite integrals.

Each rule finds the letters of a law in a product, and gives the value without the product's constant, or None.
"""

from fractions import Fraction
from functools import partial
from math import factorial

from ...laws import Instance
from ...laws.table import MATCHED
from ...terms import HALF, IMAGINARY, INFINITY, ONE, PI, ZERO, Term, call, number, transform
from ..core import RETRY, STOP, Algebra, applied, cited, instance, meets
from ..effort import MOST_DECAYS
from ..elementary.arithmetic import over
from ..elementary.derivatives import differentiated
from ..forms import Form, cancel
from ..limits.finding import tail
from ..signs import NEGATIVE, NONZERO, POSITIVE
from .intervals import Interval
from .kernels import HIGHEST_POWER, Kernel, natural, padded
from .matching import matched
from .partial_fractions import partial_fractions


def _by_law(algebra: Algebra, used: Instance, **logs: int) -> Form:
    """∫ fˢ (log f)ᵏ g is the kth derivative in s of ∫ fˢ g, inside the range where that converges."""
    applied(algebra, used)
    return differentiated(algebra, used, **logs)


def _wave(span: Interval, angle: Form) -> tuple[Form, Form]:
    """The phase and the frequency of an angle that is constant or a line."""
    return angle.line(span.variable) or (angle, span.algebra.zero)


def _gaussian(span: Interval, kernel: Kernel) -> Form | None:
    """A factor xⁿ multiplies the Gaussian integral by the nth moment of N(b/2a, 1/2a). Waves make b complex.

    For an even integrand, the integral over (0, ∞) is half of that.
    """
    algebra, degree, quadratic = span.algebra, natural(kernel.degree), padded(kernel.exponent, span.variable, 2)
    if degree is None or not quadratic or kernel.logs or (waves := kernel.waves()) is None:
        return None
    sines = sum(power.offset for base, power in kernel.bases.items() if base.atoms("sin"))
    even = not quadratic[1] and (degree + sines) % 2 == 0 and not any(_wave(span, angle)[0] for angle in waves)
    if not span.is_line and not (span.is_half_line and even):
        return None
    total = algebra.zero
    for angle, weight in waves.items():
        phase, frequency = _wave(span, angle * algebra.normal(IMAGINARY) if angle else angle)
        b = quadratic[1] + frequency
        value = _by_law(algebra, instance("the Gaussian integral", a=-quadratic[2], b=b))
        before, moment = algebra.zero, algebra.one
        for k in range(degree):
            before, moment = moment, over(b * moment + before * k, -2 * quadratic[2])
        total += weight * moment * algebra.call("exp", phase) * value
    return total * Fraction(1, 1 if span.is_line else 2)


def _probit(span: Interval, kernel: Kernel) -> Form | None:
    """A power of x is a derivative in b."""
    algebra, degree, quadratic = span.algebra, natural(kernel.degree), padded(kernel.exponent, span.variable, 2)
    if not span.is_line or degree is None or not quadratic or kernel.logs or kernel.bases or len(kernel.others) > 1:
        return None
    atom, power = kernel.others[0]
    if atom.kind != "erf" or power != 1 or not (line := atom.args[0].line(span.variable)):
        return None
    used = instance(
        "the Gaussian integral of the error function", a=-quadratic[2], b=quadratic[1], c=line[1], h=line[0]
    )
    return _by_law(algebra, used, b=degree)


def _gamma(span: Interval, kernel: Kernel) -> Form | None:
    algebra, law = span.algebra, kernel.power_law(kernel.exponent)
    if not span.is_half_line or not law or kernel.bases or kernel.logs.keys() - {span.x}:
        return None
    b, p, s = -law[1], law[2], kernel.degree + 1
    logs = kernel.logs.get(span.x, 0)
    if algebra.signs.shows(p, NEGATIVE):
        used = instance("the inverse gamma integral", b=b, p=-p, s=-s)
        return _by_law(algebra, used, s=logs) * (-1 if logs % 2 else 1)
    return _by_law(algebra, instance("the gamma integral", b=b, p=p, s=s), s=logs)


def _reflected(algebra: Algebra, beta: Term) -> Term:
    """A beta function B(a, b) by the reflection formula, where a + b is whole. Any other term is left as it is."""
    if beta.function != "beta":
        return beta
    a, b = map(algebra.canonical, beta.args)
    if isinstance(whole := (a + b).value, int) and a.value != 1 != b.value and not isinstance((2 * a).value, int):
        for steps in range(whole):
            used = instance("Euler's reflection formula", z=a - steps)
            if algebra.attempt(partial(meets, algebra, used, RETRY)):
                rising = [*(a - k - 1 for k in range(steps)), *(b - k - 1 for k in range(whole - 1 - steps))]
                return algebra.product(rising).term * cited(algebra, used) / factorial(whole - 1)
    return beta


def _beta(span: Interval, kernel: Kernel) -> Form | None:
    algebra = span.algebra
    bases = kernel.bases or dict.fromkeys(kernel.logs.keys() - {span.x}, algebra.zero)
    if span.low is not ZERO or kernel.exponent or len(set(bases.values())) != 1:
        return None
    base, t, s = algebra.product(bases), next(iter(bases.values())), kernel.degree + 1
    if (law := kernel.power_law(base)) is None or kernel.logs.keys() - {span.x, base}:
        return None
    c, d, p = law
    if span.high is INFINITY:
        used = instance("the beta integral to infinity", b=d, c=c, p=p, s=s, t=t)
    elif algebra.is_zero(algebra.at(base, span.variable, span.high)):
        used = instance("the beta integral", b=-d, c=c, p=p, s=s, t=t)
    else:
        return None
    if kernel.logs:
        return _by_law(algebra, used, s=kernel.logs.get(span.x, 0), t=kernel.logs.get(base, 0))
    return algebra.normal(transform(applied(algebra, used), partial(_reflected, algebra)))


def _wallis(span: Interval, kernel: Kernel) -> Form | None:
    algebra = span.algebra
    if span.low is not ZERO or span.high is not PI / 2 or kernel.exponent or not kernel.bases:
        return None
    sine, cosine = algebra.call("sin", span.x), algebra.call("cos", span.x)
    if {*kernel.powers, *kernel.logs} - {sine, cosine}:
        return None
    s, t = (kernel.powers.get(base, algebra.zero) for base in (sine, cosine))
    used = instance("Wallis's integral", s=s, t=t)
    return _by_law(algebra, used, s=kernel.logs.get(sine, 0), t=kernel.logs.get(cosine, 0))


def zeta_value(algebra: Algebra, s: Form, alternating: bool) -> Term:
    """Σ 1/kˢ for s > 1, or Σ (−1)ᵏ⁻¹/kˢ for those and for the sums of Abel at s = 1, 0 and −1."""
    if alternating and s.value in (1, 0, -1):
        return {1: call("log", 2), 0: HALF, -1: ONE / 4}[int(s.offset)]
    name = "the alternating series of the zeta function" if alternating else "the series of the zeta function"
    return applied(algebra, instance(name, s=s))


def _bose(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ R(q) over (0, ∞), for q = exp(bx) and b > 0, where R is a sum of 1/(q ∓ 1), q/(q ∓ 1)² and powers of 1/q.

    Each is a geometric series in 1/q, which is integrated term by term: ∫ xˢ⁻¹/(q − 1) = Γ(s) ζ(s)/bˢ for s > 1.
    """
    algebra, s = span.algebra, kernel.degree + 1
    growths = list(dict.fromkeys(atom for base in kernel.bases for atom in base.atoms("exp")))
    line = growths[0].args[0].line(span.variable) if len(growths) == 1 else None
    if not span.is_half_line or kernel.logs or not line:
        return None
    unit = min(power for base in kernel.bases for part in base.parts() for _, power in part.powers())
    b, q = line[1] * unit, growths[0] ** unit
    algebra.need((b, POSITIVE), otherwise=STOP)
    height = over(kernel.exponent, b * span.x).value
    poles = {sign: -kernel.powers.get(q - sign, algebra.zero).offset for sign in (1, -1)}
    denominator = {q - sign: algebra.constant(-k) for sign, k in poles.items() if k}
    if not isinstance(height, int) or kernel.bases != denominator:
        return None
    if not set(poles.values()) <= {0, 1, 2} or not -MOST_DECAYS <= height < sum(poles.values()):
        return None
    x = span.x  # stands for q in the partial fractions
    factors = {x - sign: int(k) for sign, k in poles.items() if k} | ({x: -height} if height < 0 else {})
    shares: dict[tuple[int, int], Form] = {}
    total = ZERO
    for top, base, power in partial_fractions(algebra, x ** max(height, 0), factors, span.variable)[1]:
        sign = -int(base.offset)
        if not sign:
            total += top.term / number(power) ** s.term
        else:  # 1/(q − σ)² = σ q/(q − σ)² − σ/(q − σ)
            for order, share in [(1, top)] if power == 1 else [(2, top * sign), (1, -top * sign)]:
                shares[sign, order] = shares.get((sign, order), algebra.zero) + share
    for (sign, order), share in shares.items():
        total += share.term * zeta_value(algebra, s - order + 1, sign < 0) if share else ZERO
    algebra.use("the Bose and Fermi integrals")
    return algebra.normal(total * call("gamma", s.term) / b.term**s.term)


def _damped_wave(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ exp(−zx) over (0, ∞) is Γ(s)/zˢ for complex z: if Re z > 0 and s > 0, or Re z = 0 ≠ z and 0 < s < 1."""
    algebra, s, rate = span.algebra, kernel.degree + 1, padded(-kernel.exponent, span.variable, 1)
    if not span.is_half_line or not rate or kernel.logs or not kernel.bases or (waves := kernel.waves()) is None:
        return None
    if natural(kernel.degree) is not None:
        return None
    algebra.need((rate[1] or 1 - s, POSITIVE), otherwise=STOP)
    total = ZERO
    for angle, weight in waves.items():
        phase, frequency = _wave(span, angle)
        total += weight.term * call("exp", IMAGINARY * phase.term - s.term * _complex_log(algebra, rate[1], -frequency))
    algebra.use("the gamma integral with a complex rate")
    return algebra.normal(total * call("gamma", s.term))


def _bessel(span: Interval, kernel: Kernel) -> Form | None:
    algebra = span.algebra
    laws = [kernel.power_law(part * weight) for part, weight in kernel.exponent.split_on(span.variable).items()]
    if not span.is_half_line or kernel.bases or kernel.logs or len(laws) != 2 or not laws[0] or not laws[1]:
        return None
    (_, a, p), (_, b, q) = sorted((laws[0], laws[1]), key=lambda law: -law[2].offset)
    order = over(kernel.degree + 1, p).value
    if p + q or order is None or order.denominator != 2 or not -HIGHEST_POWER < order < HIGHEST_POWER:
        return None
    used = instance("the Bessel integral of half-odd order", a=-a, b=-b, p=p, v=order, n=abs(int(order)))
    return _by_law(algebra, used)


RULES = (_gaussian, _gamma, _beta, _wallis, _bose, _damped_wave, _bessel)


def tabulated(span: Interval, form: Form) -> Form | None:
    """The integral of a product, by a law of the table."""
    algebra = span.algebra
    if span.order != POSITIVE:
        return None
    if span.low is ZERO or span.is_line:
        kernel = Kernel(algebra, form, span.variable)
        for rule in (_probit,) if kernel.others else RULES:
            if (value := algebra.attempt(partial(rule, span, kernel))) is not None:
                return kernel.constant * value
    integrals = (law for law in MATCHED if law.term.args[0].op == "integral")
    laws = (law for law in integrals if law.term.args[0].args[2:] == (span.low, span.high))
    return algebra.conditions.first(partial(matched, algebra, law, form, span.variable) for law in laws)


def frullani(span: Interval, body: Form) -> Form | None:
    """∫ Σ cⱼ exp(−zⱼ x)/x^nⱼ over (0, ∞), if it is bounded at 0, is Σ cⱼ (−zⱼ)ⁿ⁻¹ (Hₙ₋₁ − log zⱼ)/(n − 1)!.

    Each zⱼ has a real part ≥ 0, and n > 1 where zⱼ may be 0. This holds the integrals of Dirichlet and Frullani.
    """
    algebra, total = span.algebra, ZERO
    if not span.is_half_line:
        return None
    for part, coefficient in body.split_on(span.variable).items():
        kernel = Kernel(algebra, part, span.variable)
        n, rate = natural(-kernel.degree), padded(-kernel.exponent, span.variable, 1)
        if not n or not rate or kernel.logs or kernel.others or (waves := kernel.waves()) is None:
            return None
        for angle, weight in waves.items():
            phase, frequency = _wave(span, angle)
            if rate[1] or frequency or n == 1:
                z = rate[1].term - IMAGINARY * frequency.term
                harmonic = sum(Fraction(1, k) for k in range(1, n))
                size = (-z) ** (n - 1) * (harmonic - _complex_log(algebra, rate[1], -frequency)) / factorial(n - 1)
                total += (coefficient * weight).term * call("exp", IMAGINARY * phase.term) * size
    if tail(algebra, span.variable, body.term, ZERO, 1):
        return None
    algebra.use("the integrals of Dirichlet and Frullani")
    return algebra.normal(total)


def harmonic(span: Interval, body: Form) -> Form | None:
    """If Σ cⱼ = 0, then Σ cⱼ x^(sⱼ − 1)/(1 − x) is −Σ cⱼ (1 − x^(sⱼ − 1))/(1 − x)."""
    algebra, total = span.algebra, span.algebra.zero
    if span.low is not ZERO or span.high is not ONE:
        return None
    parts = cancel(body * (1 - span.x)).split_on(span.variable)
    if cancel(algebra.total(parts.values())):
        return None
    for part, coefficient in parts.items():
        kernel = Kernel(algebra, part, span.variable)
        if not kernel.is_algebraic or kernel.bases:
            return None
        used = instance("Gauss's integral for the digamma function", s=kernel.degree + 1)
        total -= coefficient * _by_law(algebra, used)
    return total


def _complex_log(algebra: Algebra, real: Form, imaginary: Form) -> Term:
    """The principal logarithm in the closed right half-plane, without 0."""
    algebra.need((real, POSITIVE) if real else (imaginary, NONZERO), otherwise=STOP)
    angle = call("arctan", imaginary.term / real.term) if real else call("sign", imaginary.term) * PI / 2
    return call("log", (real * real + imaginary * imaginary).term) / 2 + IMAGINARY * angle
