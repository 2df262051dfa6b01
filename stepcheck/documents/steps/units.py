"""Arithmetic with units: an equation between quantities of one dimension is one between numbers."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cache

from ...terms import ONE, Term, mul, number, ordered, substitute, value_of

#: The exponent of each base unit.
Dimension = dict[str, Fraction]

_BASES = ("m", "g", "s", "A", "K", "mol", "cd")
#: Each other unit, as a multiple of a product of powers of earlier ones.
_DERIVED = {
    "N": "1 kg m s-2",
    "J": "1 N m",
    "W": "1 J s-1",
    "Pa": "1 N m-2",
    "Hz": "1 s-1",
    "C": "1 A s",
    "V": "1 W A-1",
    "F": "1 C V-1",
    "ohm": "1 V A-1",
    "Wb": "1 V s",
    "T": "1 Wb m-2",
    "H": "1 Wb A-1",
    "L": "1/1000 m3",
    "rad": "1",
    "eV": "1.602176634e-19 J",
}
#: These take no prefix.
_OTHERS = {"minute": "60 s", "h": "3600 s", "day": "24 h", "tonne": "1000 kg", "ha": "10000 m2"}
_PREFIXES = {"": 0, "f": -15, "p": -12, "n": -9, "u": -6, "m": -3, "c": -2, "d": -1, "h": 2, "k": 3, "M": 6, "G": 9}


@cache
def _unit(name: str) -> tuple[Fraction, Dimension] | None:
    """Its size in base units, and its dimension."""
    if name in _BASES:
        return Fraction(1), {name: Fraction(1)}
    if definition := _DERIVED.get(name) or _OTHERS.get(name):
        first, *factors = definition.split()
        size, dimension = Fraction(first), Counter[str]()
        for factor in factors:
            part = factor.rstrip("-0123456789")
            power, known = int(factor[len(part) :] or 1), _unit(part)
            assert known
            size *= known[0] ** power
            dimension.update({base: int(exponent * power) for base, exponent in known[1].items()})
        return size, {base: Fraction(exponent) for base, exponent in dimension.items() if exponent}
    if name[:1] in _PREFIXES and name[1:] in (*_BASES, *_DERIVED) and (known := _unit(name[1:])):
        return known[0] * Fraction(10) ** _PREFIXES[name[0]], known[1]
    return None


def _unit_of(symbol: Term) -> tuple[Fraction, Dimension] | None:
    upright = symbol.op == "sym" and symbol.name.startswith(r"\mathrm{") and symbol.name.endswith("}")
    return _unit(symbol.name[len(r"\mathrm{") : -1]) if upright else None


def units_in(*terms: Term) -> list[Term]:
    return ordered({symbol for term in terms for symbol in term.free if _unit_of(symbol)})


def as_numbers(left: Term, right: Term) -> tuple[Term, Term] | None:
    """Two quantities of one dimension as numbers, both in the unit that the right one is given in."""
    units = {symbol: _unit_of(symbol) for symbol in left.free | right.free}
    if not all(units.values()) or (dimension := _dimension(left)) is None or dimension != _dimension(right):
        return None
    sizes = {symbol: number(unit[0]) for symbol, unit in units.items() if unit}
    amount, unit = _apart(right)
    if amount.free or not amount.has(("num",)):
        return substitute(left, sizes), substitute(right, sizes)
    return substitute(left / unit if unit is not ONE else left, sizes), amount


def _apart(quantity: Term) -> tuple[Term, Term]:
    """Its number and its unit."""
    if quantity.op == "neg":
        amount, unit = _apart(quantity.args[0])
        return -amount, unit
    if quantity.op == "div" and quantity.args[1].free and not _apart(quantity.args[1])[0].has(("add", "div")):
        (amount, unit), (below, per) = map(_apart, quantity.args)
        return amount if below is ONE else amount / below, unit / per
    if quantity.op == "mul":
        parts = list(map(_apart, quantity.args))
        return mul(*(a for a, _ in parts if a is not ONE)), mul(*(unit for _, unit in parts if unit is not ONE))
    base = quantity.args[0] if quantity.op == "pow" else quantity
    return (ONE, quantity) if base.op == "sym" else (quantity, ONE)


def _dimension(term: Term) -> Dimension | None:
    """None if its terms differ in theirs, or a function is taken of a quantity that has one."""
    if not term.free or term.op == "sym":
        return unit[1] if (unit := _unit_of(term)) else {}
    parts = [dimension for arg in term.args if (dimension := _dimension(arg)) is not None]
    if len(parts) < len(term.args):
        return None
    if term.is_a("add", "neg") or (term.op == "call" and term.function == "abs"):
        return parts[0] if all(part == parts[0] for part in parts) else None
    if term.op == "pow" and (exponent := value_of(term.args[1])) is not None:
        powers = [exponent, Fraction(0)]
    elif term.op == "call" and term.function == "sqrt":
        powers = [Fraction(1, 2)]
    elif term.is_a("mul", "div"):
        powers = [Fraction(-1 if at and term.op == "div" else 1) for at in range(len(parts))]
    else:
        return None if any(parts) else {}
    total = {
        base: sum((part.get(base, 0) * power for part, power in zip(parts, powers, strict=True)), Fraction(0))
        for base in _BASES
    }
    return {base: exponent for base, exponent in total.items() if exponent}
