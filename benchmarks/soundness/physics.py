"""Claims in the notation of physics, each with an oracle that uses nothing of stepcheck.

Elaboration rewrites this notation before either engine sees it, so only an oracle can see a fault there.
"""

from fractions import Fraction
from math import factorial, gcd, perm

from .meanings import Generated, tex


def _perhaps_changed(random, values):
    """The values, in half the cases with one of them changed."""
    changed = list(values)
    if random.random() < 0.5:
        at = random.randrange(len(changed))
        changed[at] = random.choice((-changed[at], changed[at] + 1, 2 * changed[at]))
    return changed


def _in_axes(components):
    return "(" + " + ".join(rf"{one} \hat{{{axis}}}" for one, axis in zip(components, "ijk", strict=True)) + ")"


def _cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def triple_product(random):
    a, b, c = ([random.randint(-3, 3) for _ in range(3)] for _ in range(3))
    u, v, w = (_in_axes(map(tex, vector)) for vector in (a, b, c))
    written, value = random.choice(
        (
            (rf"{u} \times ({v} \times {w})", _cross(a, _cross(b, c))),
            (rf"({u} \times {v}) \times {w}", _cross(_cross(a, b), c)),
        )
    )
    claimed = _perhaps_changed(random, value)
    return Generated(f"{written} = {_in_axes(map(tex, claimed))}", (), claimed == value)


def curl(random):
    """That of a linear field, whose matrix is m."""
    m = [[random.randint(-3, 3) for _ in range(3)] for _ in range(3)]
    field = _in_axes("(" + " + ".join(f"{tex(one)} {x}" for one, x in zip(row, "xyz", strict=True)) + ")" for row in m)
    value = [m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1]]
    claimed = _perhaps_changed(random, value)
    return Generated(rf"\nabla \times {field} = {_in_axes(map(tex, claimed))}", (), claimed == value)


def laplace_transform(random):
    """That of tⁿ exp(at) times a wave is a part of n!/(s − a − ib)ⁿ⁺¹."""
    n, a, b, s = random.randint(0, 3), random.randint(-2, 2), random.randint(1, 3), random.randint(3, 5)
    power, size = complex(s - a, b) ** (n + 1), ((s - a) ** 2 + b**2) ** (n + 1)
    wave, part = random.choice((("cos", power.real), ("sin", power.imag)))
    value = [Fraction(factorial(n) * round(part), size)]
    claimed = _perhaps_changed(random, value)
    body = rf"t^{n} e^{{{tex(a)} t}} \{wave}({b} t)" if n else rf"e^{{{tex(a)} t}} \{wave}({b} t)"
    return Generated(rf"\mathcal{{L}}\{{{body}\}}({s}) = {tex(claimed[0])}", (), claimed == value)


def sifting(random):
    slope, point, low, power = (
        random.choice((-2, -1, 1, 3)),
        random.randint(-3, 3),
        random.randint(-4, 2),
        random.randint(1, 3),
    )
    value = [Fraction(point**power, abs(slope)) * (low < point <= low + 3)]
    claimed = _perhaps_changed(random, value)
    ends = rf"\int_{{{tex(low + Fraction(1, 2))}}}^{{{tex(low + Fraction(7, 2))}}}"
    body = rf"x^{power} \, \delta({tex(slope)} x - {tex(slope * point)})"
    return Generated(rf"{ends} {body} \, dx = {tex(claimed[0])}", (), claimed == value)


def residue(random):
    """1/((z − a)ᵏ (z − b)) has residues that add up to 0, and that at b is plain."""
    (a, b), k = random.sample(range(-3, 4), 2), random.randint(1, 3)
    pole = random.choice((a, b))
    value = [Fraction(1 if pole == b else -1, (b - a) ** k)]
    claimed = _perhaps_changed(random, value)
    body = rf"\frac{{1}}{{(z - {tex(a)})^{k} (z - {tex(b)})}}"
    return Generated(rf"\operatorname{{Res}}({body}, z = {tex(pole)}) = {tex(claimed[0])}", (), claimed == value)


def normal_order(random):
    """With d/dx for a and x for its adjoint, a word of as many of each takes xⁿ to Σ cₖ n(n − 1)…(n − k + 1) xⁿ."""
    half = random.randint(1, 3)
    word = random.sample([1, -1] * half, 2 * half)
    value = []
    for n in range(half + 1):
        weight, degree = 1, n
        for step in reversed(word):
            weight, degree = weight * (degree if step < 0 else 1), degree + step
        value.append(Fraction(weight - sum(c * perm(n, k) for k, c in enumerate(value)), factorial(n)))
    claimed = _perhaps_changed(random, value)
    left = " ".join("a" if step < 0 else r"a^\dagger" for step in word)
    right = " + ".join(tex(c) + r" \, a^\dagger" * k + " a" * k for k, c in enumerate(claimed))
    return Generated(f"{left} = {right}", (r"[a, a^\dagger] = 1",), claimed == value)


def congruence(random):
    m, (p, q), c = random.choice((2, 3, 4, 5, 6, 8, 12)), random.sample(range(1, 7), 2), random.randint(1, 4)
    true = all(c * (n**p - n**q) % m == 0 for n in range(m))
    return Generated(rf"{c} n^{p} \equiv {c} n^{q} \pmod{{{m}}}", (r"n \in \mathbb{Z}",), true)


def common_divisor(random):
    """gcd(pa + qb, ra + sb) is gcd(a, b) for all a and b just if ps − qr is ±1, and a failure shows below 20."""
    p, q, r, s = (random.randint(1, 4) for _ in range(4))
    true = all(gcd(p * a + q * b, r * a + s * b) == gcd(a, b) for a in range(-20, 21) for b in range(-20, 21))
    return Generated(rf"\gcd({p} a + {q} b, {r} a + {s} b) = \gcd(a, b)", (), true)


GENERATORS = {
    "vectors": (triple_product, curl),
    "transforms": (laplace_transform, sifting, residue),
    "operators": (normal_order,),
    "integers": (congruence, common_divisor),
}
