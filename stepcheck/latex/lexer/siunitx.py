"""Numbers and quantities of the package `siunitx`. A quantity is its number times a symbol for each unit."""

from __future__ import annotations

import re

from .physics import Expansion, quantity, written
from .symbols import commands
from .tokens import Token, as_written, pop_argument, pop_optional, upcoming


def _table(text: str) -> dict[str, str]:
    return {"\\" + name: symbol for name, symbol in (entry.split(":") for entry in text.split())}


_PREFIXES = _table(
    "yocto:y zepto:z atto:a femto:f pico:p nano:n micro:u milli:m centi:c deci:d deca:da deka:da hecto:h kilo:k mega:M "
    "giga:G tera:T peta:P exa:E zetta:Z yotta:Y kibi:Ki mebi:Mi gibi:Gi tebi:Ti mu:u"
)
_UNITS = _table(
    "metre:m meter:m gram:g kilogram:kg second:s ampere:A kelvin:K mole:mol candela:cd becquerel:Bq coulomb:C farad:F "
    "gray:Gy hertz:Hz henry:H joule:J katal:kat lumen:lm lux:lx newton:N ohm:ohm Omega:ohm pascal:Pa radian:rad "
    "siemens:S sievert:Sv steradian:sr tesla:T volt:V watt:W weber:Wb astronomicalunit:au decibel:dB dalton:Da day:day "
    "electronvolt:eV hectare:ha hour:h litre:L liter:L minute:minute tonne:tonne degreeCelsius:degC celsius:degC "
    "byte:byte"
)
_POWERS = {r"\square": "2", r"\cubic": "3", r"\squared": "2", r"\cubed": "3"}
_FACTORS = {r"\percent": r"\frac{1}{100}", r"\%": r"\frac{1}{100}", r"\degree": r"\frac{\pi}{180}"}
_NUMBER = re.compile(r"([+-]|\\pm|\\mp)?(\d*[.,]?\d*)(?:[eEdD]([+-]?\d+))?")
_PIECE = re.compile(r"\\(?:tothe|raiseto)\{[^{}]*\}|\^\{[^{}]*\}|\^-?\d|\\[a-zA-Z]+|[^\W\d_]+|\\.|\S")


def _number(tokens: list[Token]) -> str | None:
    """`1.2e3` as a product. One with an uncertainty is none."""
    found = _NUMBER.fullmatch("".join(token[0] for token in tokens if token[0] != r"\,"))
    if not found or not (found[2].strip(".,") or found[3]):
        return None
    sign, digits, exponent = found[1] or "", found[2].replace(",", ".").removesuffix("."), found[3]
    return f"{sign} " + r" \times ".join(filter(None, (digits, exponent and f"10^{{{exponent}}}")))


def _unit(tokens: list[Token]) -> str | None:
    r"""`\kilo\metre\per\second\squared`, or `km/s^2` as it is typed, as a product of powers."""
    factors: list[list[str]] = []
    prefix, power, inverse, below = "", "1", False, False
    for piece in _PIECE.findall(as_written(tokens)):
        argument = piece.partition("{")[2].removesuffix("}") or piece[1:]
        if piece in _PREFIXES:
            prefix += _PREFIXES[piece]
        elif piece in (r"\per", "/"):
            inverse, below = piece != "/", below or piece == "/"
        elif piece in (r"\square", r"\cubic") or piece.startswith(r"\raiseto"):
            power = _POWERS.get(piece, argument)
        elif factors and (piece in _POWERS or piece.startswith((r"\tothe", "^"))):
            factors[-1][2] = _POWERS.get(piece, argument)
        elif piece in _FACTORS or piece.lstrip("\\").isalpha():
            name = prefix + _UNITS.get(piece, piece.lstrip("\\").replace("µ", "u").replace("μ", "u"))
            base = f"({_FACTORS[piece]})" if piece in _FACTORS else rf"\mathrm{{{'minute' if name == 'min' else name}}}"
            factors.append([base, "-" * (inverse or below), power])
            prefix, power, inverse = "", "1", False
        elif piece not in (".", "~", r"\,", r"\ ", "{", "}"):
            return None
    powers = (base + f"^{{{sign}{power}}}" * (sign + power != "1") for base, sign, power in factors)
    return None if prefix or inverse else r" \cdot ".join(powers)


def _product(use: Token, *factors: str | None) -> list[Token]:
    """A sign stays outside the brackets, where it is printed."""
    if None in factors:
        return written(rf"\errmessage{{the number or unit of this {use[0]} is not understood}}", use)
    product = r" \cdot ".join(filter(None, factors))
    sign, _, rest = product.partition(" ")
    return written(f"{sign} ({rest})" if sign in ("+", "-", r"\pm", r"\mp") else f"({product})", use)


def _plain_number(use: Token, stack: list[Token]) -> list[Token]:
    pop_optional(stack)
    return _product(use, _number(pop_argument(stack)))


def _plain_unit(use: Token, stack: list[Token]) -> list[Token]:
    pop_optional(stack)
    return _product(use, _unit(pop_argument(stack)))


def _angle(use: Token, stack: list[Token]) -> list[Token]:
    pop_optional(stack)
    return _product(use, _number(pop_argument(stack)), _FACTORS[r"\degree"])


def _quantity(use: Token, stack: list[Token]) -> list[Token]:
    pop_optional(stack)
    number = _number(pop_argument(stack))
    return _product(use, number, None if pop_optional(stack) else _unit(pop_argument(stack)))


def _either_quantity(use: Token, stack: list[Token]) -> list[Token]:
    r"""`physics` has a `\qty` too. That of `siunitx` takes a number and a second group."""
    ahead = stack[-200:]
    pop_optional(ahead)
    numeric = upcoming(ahead) == "{" and re.fullmatch(
        r"[-+\d.,eE() ]+", as_written(pop_argument(ahead)).replace(r"\pm", "")
    )
    return (_quantity if numeric and upcoming(ahead) == "{" else quantity)(use, stack)


COMMANDS: dict[str, Expansion] = {
    r"\num": _plain_number,
    r"\ang": _angle,
    r"\SI": _quantity,
    r"\qty": _either_quantity,
    **dict.fromkeys(commands("si unit"), _plain_unit),
}
