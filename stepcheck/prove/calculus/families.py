"""The classical definite integrals. Each rule gives the value without the kernel's constant, or None."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from math import comb, factorial, perm

from ...terms import HALF, IMAGINARY, INFINITY, ONE, PI, ZERO, Term, add, call, number, substitute, sym
from ..core.algebra import Algebra
from ..core.factoring import cancel
from ..core.forms import Form
from ..elementary.derivatives import derivative
from ..signs.sign_sets import NEGATIVE, NONZERO, POSITIVE
from .demands import demand, over
from .intervals import Interval
from .kernels import HIGHEST_POWER, Kernel, natural, padded
from .limits import tail
from .partial_fractions import partial_fractions

#: The exponents of a family, in which its value is differentiated to bring down logarithms.
S, T = sym("#s"), sym("#t")


def _differentiated(algebra: Algebra, value: Term, *exponents: tuple[Term, Form, int]) -> Form:
    """∫ fˢ (log f)ᵏ g is the kth derivative in s of ∫ fˢ g, inside the range where that converges."""
    for symbol, _, count in exponents:
        for _ in range(count):
            value = derivative(algebra, value, symbol)
    return algebra.normal(substitute(value, {symbol: form.term for symbol, form, _ in exponents}))


def _wave(span: Interval, angle: Form) -> tuple[Form, Form]:
    """The phase and the frequency of an angle that is constant or a line."""
    return span.line(angle) or (angle, span.algebra.zero)


def _gaussian(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xⁿ exp(−ax² + bx) over ℝ is √(π/a) exp(b²/4a) times the nth moment of N(b/2a, 1/2a); a > 0, b complex.

    For an even integrand, the integral over (0, ∞) is half of that.
    """
    algebra, degree, quadratic = span.algebra, natural(kernel.degree), padded(kernel.exponent, span.variable, 2)
    if degree is None or not quadratic or kernel.logs or (waves := kernel.waves()) is None:
        return None
    sines = sum(power.offset for base, power in kernel.bases.items() if base.atoms("sin"))
    even = not quadratic[1] and (degree + sines) % 2 == 0 and not any(_wave(span, angle)[0] for angle in waves)
    if not span.is_line and not (span.is_half_line and even):
        return None
    demand(algebra, (quadratic[2], NEGATIVE))
    variance, total = over(-algebra.one, 2 * quadratic[2]), algebra.zero
    for angle, weight in waves.items():
        phase, frequency = _wave(span, angle * algebra.normal(IMAGINARY) if angle else angle)
        b = quadratic[1] + frequency
        before, moment = algebra.zero, algebra.one
        for k in range(degree):
            before, moment = moment, (b * moment + before * k) * variance
        total += weight * moment * algebra.call("exp", phase + b * b * variance * Fraction(1, 2))
    algebra.use("the Gaussian integral")
    return total * algebra.normal((2 * PI * variance.term) ** HALF / (1 if span.is_line else 2))


def _probit(span: Interval, kernel: Kernel) -> Form | None:
    """The mean of erf(cx + d) under N(m, v) is erf((cm + d)/√(1 + 2c²v)); a power of x is a derivative in m/v."""
    algebra, degree, quadratic = span.algebra, natural(kernel.degree), padded(kernel.exponent, span.variable, 2)
    if not span.is_line or degree is None or not quadratic or kernel.logs or kernel.bases or len(kernel.others) > 1:
        return None
    atom, power = kernel.others[0]
    if atom.kind != "erf" or power != 1 or not (line := span.line(atom.args[0])):
        return None
    demand(algebra, (quadratic[2], NEGATIVE))
    d, c, v = line[0].term, line[1].term, over(-algebra.one, 2 * quadratic[2]).term
    value = (2 * PI * v) ** HALF * call("exp", S**2 * v / 2) * call("erf", (c * S * v + d) / (1 + 2 * c**2 * v) ** HALF)
    algebra.use("the Gaussian integral of the error function")
    return _differentiated(algebra, value, (S, quadratic[1], degree))


def _gamma(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ exp(−b xᵖ) over (0, ∞) is Γ(s/p) / (|p| b^(s/p)), for b > 0 and s/p > 0."""
    algebra, law = span.algebra, kernel.power_law(kernel.exponent)
    if not span.is_half_line or not law or kernel.bases or kernel.logs.keys() - {span.x}:
        return None
    b, p, s = -law[1], law[2], kernel.degree + 1
    side = -1 if algebra.signs.shows(p, NEGATIVE) else 1
    demand(algebra, (b, POSITIVE), (p * side, POSITIVE), (s * side, POSITIVE))
    algebra.use("the gamma integral")
    value = call("gamma", S / p.term) / ((p * side).term * b.term ** (S / p.term))
    return _differentiated(algebra, value, (S, s, kernel.logs.get(span.x, 0)))


def _beta_function(algebra: Algebra, a: Form, b: Form) -> Term:
    """B(a, b) for a, b > 0, by the reflection formula where a + b is whole."""
    if isinstance(whole := (a + b).value, int) and a.value != 1 != b.value and not isinstance((2 * a).value, int):
        for steps in range(whole):
            if algebra.signs.shows(a - steps, POSITIVE) and algebra.signs.shows(steps + 1 - a, POSITIVE):
                algebra.use("Euler's reflection formula")
                rising = algebra.product(
                    [*(a - k - 1 for k in range(steps)), *(b - k - 1 for k in range(whole - 1 - steps))]
                )
                return rising.term * PI / (call("sin", PI * (a - steps).term) * factorial(whole - 1))
    return call("beta", a.term, b.term)


def _beta(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ (c + d xᵖ)ᵗ, from 0 to the root if d < 0 and to ∞ if d > 0, is a beta function; c > 0 and p > 0."""
    algebra = span.algebra
    bases = kernel.bases or dict.fromkeys(kernel.logs.keys() - {span.x}, algebra.zero)
    if span.low is not ZERO or kernel.exponent or len(set(bases.values())) != 1:
        return None
    base, t, s = algebra.product(bases), next(iter(bases.values())), kernel.degree + 1
    if (law := kernel.power_law(base)) is None or kernel.logs.keys() - {span.x, base}:
        return None
    c, d, p = law
    if span.high is INFINITY:
        second, size = -T - S / p.term, d
    elif algebra.is_zero(algebra.at(base, span.variable, span.high)):
        second, size = T + 1, -d
    else:
        return None
    demand(algebra, (p, POSITIVE))
    a, b = over(s, p), algebra.normal(substitute(second, {S: s.term, T: t.term}))
    demand(algebra, (c, POSITIVE), (size, POSITIVE), (a, POSITIVE), (b, POSITIVE))
    algebra.use("the beta integral")
    beta = call("beta", S / p.term, second) if kernel.logs else _beta_function(algebra, a, b)
    value = c.term**T * (c.term / size.term) ** (S / p.term) * beta / p.term
    return _differentiated(algebra, value, (S, s, kernel.logs.get(span.x, 0)), (T, t, kernel.logs.get(base, 0)))


def _wallis(span: Interval, kernel: Kernel) -> Form | None:
    """∫ sinˢ x cosᵗ x over (0, π/2) is B((s + 1)/2, (t + 1)/2)/2, for s, t > −1."""
    algebra = span.algebra
    if span.low is not ZERO or span.high is not PI / 2 or kernel.exponent or not kernel.bases:
        return None
    sine, cosine = algebra.call("sin", span.x), algebra.call("cos", span.x)
    if {*kernel.powers, *kernel.logs} - {sine, cosine}:
        return None
    s, t = (kernel.powers.get(base, algebra.zero) for base in (sine, cosine))
    demand(algebra, (s + 1, POSITIVE), (t + 1, POSITIVE))
    algebra.use("the beta integral")
    value = call("beta", (S + 1) / 2, (T + 1) / 2) / 2
    return _differentiated(algebra, value, (S, s, kernel.logs.get(sine, 0)), (T, t, kernel.logs.get(cosine, 0)))


def zeta_value(algebra: Algebra, s: Form, alternating: bool) -> Term:
    """Σ 1/kˢ for s > 1, or Σ (−1)ᵏ⁻¹/kˢ for those and for the sums of Abel at s = 1, 0 and −1."""
    if alternating and s.value in (1, 0, -1):
        return {1: call("log", 2), 0: HALF, -1: ONE / 4}[int(s.offset)]
    demand(algebra, (s - 1, POSITIVE))
    return call("zeta", s.term) * (1 - 2 ** (1 - s.term) if alternating else 1)


def _bose(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ R(q) over (0, ∞), for q = exp(bx) and b > 0, where R is a sum of 1/(q ∓ 1), q/(q ∓ 1)² and powers of 1/q.

    Each is a geometric series in 1/q, which is integrated term by term: ∫ xˢ⁻¹/(q − 1) = Γ(s) ζ(s)/bˢ for s > 1.
    """
    algebra, s = span.algebra, kernel.degree + 1
    growths = list(dict.fromkeys(atom for base in kernel.bases for atom in base.atoms("exp")))
    if not span.is_half_line or kernel.logs or len(growths) != 1 or not (line := span.line(growths[0].args[0])):
        return None
    unit = min(power for base in kernel.bases for part in base.parts() for _, power in part.powers())
    b, q = line[1] * unit, growths[0] ** unit
    demand(algebra, (b, POSITIVE), (s, POSITIVE))
    height = over(kernel.exponent, b * span.x).value
    poles = {sign: -kernel.powers.get(q - sign, algebra.zero).offset for sign in (1, -1)}
    if not isinstance(height, int) or kernel.bases != {
        q - sign: algebra.constant(-k) for sign, k in poles.items() if k
    }:
        return None
    if not set(poles.values()) <= {0, 1, 2} or not -4 <= height < sum(poles.values()):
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


def _fourier(span: Interval, kernel: Kernel) -> Form | None:
    """Over (0, ∞): ∫ cos ωx/(x² + c²) = π exp(−|ω|c)/2c, and ∫ x sin ωx/(x² + c²) = sign(ω) π exp(−|ω|c)/2."""
    algebra, degree = span.algebra, kernel.degree.value
    poles = [base for base, power in kernel.bases.items() if power.value == -1]
    waves = [base.atom for base, power in kernel.bases.items() if power.value == 1]
    if (
        not span.is_half_line
        or kernel.exponent
        or kernel.logs
        or not len(poles) == len(waves) == len(kernel.bases) - 1 == 1
    ):
        return None
    law, wave = kernel.power_law(poles[0]), waves[0]
    if not law or law[2].value != 2 or not wave or (wave.kind, degree) not in (("cos", 0), ("sin", 1)):
        return None
    if not (line := span.line(wave.args[0])) or line[0]:
        return None
    demand(algebra, (law[0] * law[1], POSITIVE))
    c, frequency = (law[0].term / law[1].term) ** HALF, line[1].term
    algebra.use("Laplace's integrals")
    shape = call("sign", frequency) if degree else 1 / c
    return algebra.normal(PI * shape * call("exp", -call("abs", frequency) * c) / (2 * law[1].term))


def _damped_wave(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ exp(−zx) over (0, ∞) is Γ(s)/zˢ for complex z: if Re z > 0 and s > 0, or Re z = 0 ≠ z and 0 < s < 1."""
    algebra, s, rate = span.algebra, kernel.degree + 1, padded(-kernel.exponent, span.variable, 1)
    if not span.is_half_line or not rate or kernel.logs or not kernel.bases or (waves := kernel.waves()) is None:
        return None
    if natural(kernel.degree) is not None:
        return None
    demand(algebra, (s, POSITIVE), (rate[1] or 1 - s, POSITIVE))
    total = ZERO
    for angle, weight in waves.items():
        phase, frequency = _wave(span, angle)
        total += weight.term * call("exp", IMAGINARY * phase.term - s.term * _complex_log(algebra, rate[1], -frequency))
    algebra.use("the gamma integral")
    return algebra.normal(total * call("gamma", s.term))


def _bessel(span: Interval, kernel: Kernel) -> Form | None:
    """∫ xˢ⁻¹ exp(−a xᵖ − b/xᵖ) over (0, ∞) is 2 (b/a)^(ν/2) Kᵥ(2√(ab))/p, where ν = s/p and a, b, p > 0.

    Where |ν| = n + ½, Kᵥ(z) = √(π/2z) exp(−z) Σ (n + k)!/(k! (n − k)! (2z)ᵏ).
    """
    algebra = span.algebra
    laws = [kernel.power_law(part * weight) for part, weight in kernel.exponent.split_on(span.variable).items()]
    if not span.is_half_line or kernel.bases or kernel.logs or len(laws) != 2 or not laws[0] or not laws[1]:
        return None
    (_, a, p), (_, b, q) = sorted((laws[0], laws[1]), key=lambda law: -law[2].offset)
    order = over(kernel.degree + 1, p).value
    if p + q or order is None or order.denominator != 2 or not -HIGHEST_POWER < order < HIGHEST_POWER:
        return None
    demand(algebra, (a, NEGATIVE), (b, NEGATIVE), (p, POSITIVE))
    n, z = abs(int(order)), 2 * (a * b).term ** HALF
    series = add(*(comb(n + k, k) * perm(n, k) / (2 * z) ** k for k in range(n + 1)))
    algebra.use("the Bessel integral of half-odd order")
    return algebra.normal(
        (b.term / a.term) ** Fraction(order, 2) * (2 * PI / z) ** HALF * call("exp", -z) * series / p.term
    )


RULES = (_gaussian, _gamma, _beta, _wallis, _bose, _fourier, _damped_wave, _bessel)


def tabulated(span: Interval, form: Form) -> Form | None:
    """The integral of a product that belongs to one of the families."""
    algebra = span.algebra
    if span.order != POSITIVE or not (span.low is ZERO or span.is_line):
        return None
    kernel = Kernel(algebra, form, span.variable)
    for rule in (_probit,) if kernel.others else RULES:
        if (value := algebra.attempt(partial(rule, span, kernel))) is not None:
            return kernel.constant * value
    return None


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
    """∫ Σ cⱼ x^(sⱼ − 1)/(1 − x) over (0, 1) is −Σ cⱼ ψ(sⱼ), if each sⱼ > 0 and Σ cⱼ = 0."""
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
        demand(algebra, (kernel.degree + 1, POSITIVE))
        total -= coefficient * algebra.call("digamma", kernel.degree + 1)
    algebra.use("Gauss's integral for the digamma function")
    return total


def _complex_log(algebra: Algebra, real: Form, imaginary: Form) -> Term:
    """The principal logarithm in the closed right half-plane, without 0."""
    demand(algebra, (real, POSITIVE) if real else (imaginary, NONZERO))
    angle = call("arctan", imaginary.term / real.term) if real else call("sign", imaginary.term) * PI / 2
    return call("log", (real * real + imaginary * imaginary).term) / 2 + IMAGINARY * angle
