"""Scripts in which SymPy would cancel or merge something. The oracle works out each line as typed, in fractions."""

from fractions import Fraction
from itertools import product

from .meanings import Generated

_POINTS = [dict(zip("ab", map(Fraction, pair), strict=True)) for pair in product(range(-2, 3), repeat=2)]
#: Ways to write `u` with the help of `v`, and the test that the longer form is defined.
_DETOURS = (
    ("({u}) * ({v}) / ({v})", lambda v: v != 0),
    ("({u}) + 1 / ({v}) - 1 / ({v})", lambda v: v != 0),
    ("({u}) + 0 * sp.log({v})", lambda v: v > 0),
    ("({u}) + sp.exp(sp.log({v})) - ({v})", lambda v: v > 0),
    ("({u}) + sp.sqrt({v}) ** 2 - ({v})", lambda v: v >= 0),
    ("({u}) + ({v}) - ({v})", lambda v: True),
    ("through({u}, {v})", lambda v: v != 0),
)
_ASSUMPTIONS = {
    "": lambda a, b: True,
    "equation(a, b)": lambda a, b: a == b,
    "a > b": lambda a, b: a > b,
    "a > 0, b > 0": lambda a, b: a > 0 and b > 0,
}
#: Each takes every sign at the points, where an assumption lets it.
_PARTS = {
    "a": lambda a, b: a,
    "a - b": lambda a, b: a - b,
    "a * b": lambda a, b: a * b,
    "a + b": lambda a, b: a + b,
    "a**2": lambda a, b: a * a,
    "a**2 + 1": lambda a, b: a * a + 1,
}


def cancellation(random):
    (detour, is_defined), u, v = random.choice(_DETOURS), *random.choices(list(_PARTS), k=2)
    assumed, other = random.choice(list(_ASSUMPTIONS)), random.choice((u, u, u, *_PARTS))
    allowed = [point for point in _POINTS if _ASSUMPTIONS[assumed](**point)]
    true = all(is_defined(_PARTS[v](**at)) and _PARTS[u](**at) == _PARTS[other](**at) for at in allowed)
    claim = f"line = {detour.format(u=u, v=v)}\nd.chain(line).equals({other})"
    return Generated(claim, (assumed,) if assumed else (), true)


def script(case):
    lines = [
        "import sympy as sp",
        "from stepcheck import Derivation, equation",
        "def through(u, v):\n    return u * v / v",
        'a, b = sp.symbols("a b")',
        'd = Derivation("Generated")',
        *(f"d.assume({text})" for text in case.assumptions),
        case.claim,
    ]
    return "\n".join(lines) + "\n"
