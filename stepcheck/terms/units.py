"""What the name of a unit means. Pint knows, and is loaded when the first name is asked for."""

from __future__ import annotations

from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pint import UnitRegistry

#: The exponent of each base quantity, such as length, in a fixed order.
Dimension = tuple[tuple[str, Fraction], ...]

#: Names that Pint reads otherwise than a course does.
_SPELLINGS = {
    "AU": "au",
    "Nm": "J",
    "Ns": "N*s",
    "Js": "J*s",
    "Vs": "V*s",
    "As": "A*s",
    "kph": "km/h",
    "kmh": "km/h",
    "rev": "turn",
    "Ohm": "ohm",
    "Ohms": "ohm",
    "Joules": "J",
    "Watts": "W",
    "Newtons": "N",
    "Volts": "V",
}
#: Upright letters and words that Pint takes for units, and a page means as constants, operators or labels.
_NO_UNITS = frozenset((*"abcdekprtBDGPR", "pi", "pH", "Re", "Pr", "Ma", "unit", "units", "point", "points", "at", "as"))
#: Units of which there are several, or whose conversion is a convention.
_DISPUTED = (
    *("year", "month", "ton", "gallon", "pint", "quart", "cup", "ounce", "calorie", "horsepower", "byte", "bit"),
    *("turn", "revolution", "radian", "degree", "pound", "gauss", "oersted", "maxwell", "electron_volt"),
)


class Unit(NamedTuple):
    size: Fraction
    """In SI base units."""
    dimension: Dimension
    zero: Fraction = Fraction(0)
    """Where its scale starts, as that of °C does at 273.15 K."""
    disputed: bool = False


@cache
def _registry() -> UnitRegistry[Fraction]:
    from pint import UnitRegistry

    return UnitRegistry(non_int_type=Fraction)


@lru_cache(maxsize=1024)
def unit_named(name: str) -> Unit | None:
    """None for a name that is no unit, or a logarithmic one."""
    if name in _NO_UNITS or not name.isalpha():
        return None
    from pint import PintError

    registry = _registry()
    try:
        unit = registry.Unit(_SPELLINGS.get(name, name))
        if any(part in str(unit) for part in ("decibel", "neper", "octave", "decade")):
            return None
        zero, one = (Fraction(registry.Quantity(Fraction(at), unit).to_base_units().magnitude) for at in (0, 1))
    except (PintError, ValueError):
        return None
    dimension = tuple(sorted((base.strip("[]"), Fraction(str(power))) for base, power in unit.dimensionality.items()))
    dimension += (("information", Fraction(1)),) * str(unit).endswith(("bit", "byte"))
    disputed = not zero and any(part.endswith(_DISPUTED) for part in str(unit).replace("s_per_", " ").split())
    return Unit(one - zero, dimension, zero, disputed)
