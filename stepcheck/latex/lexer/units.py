r"""Units in upright type: each of `\mathrm{kg\,m/s^2}` becomes a name of its own, as with `siunitx`."""

from __future__ import annotations

import re

from ...terms.units import unit_named
from .symbols import is_number, upright
from .tokens import Token, as_written, placed, pop_argument, skip

#: What is typed for a part of a unit's name, for a product or for a power, with its plain spelling.
_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"\\(?:mathrm|text|rm)\b|\$": "",
        r"(?:\{\})?\^ ?\{?\\circ\}? ?(?:\\[,!] ?)?\{?([CF])\}?|° ?([CF])": r" deg\1\2",
        r"(?:\\(?:up|text)?mu\b|[µμ]) ?": "u",
        r"\\Omega\b|[ΩΩ]": "ohm",
        r"\\AA\b|Å": "angstrom",
        r"\\cdot\b|\\[,;:! ]|[~·⋅]": " ",
        r"[{}]": "",
        r"\bper\b": "/",
        r"\bsquare (\w+)|(\w+) squared\b": r"\1\2^2",
        r"\bcubic (\w+)": r"\1^3",
        "²": "^2",
        "³": "^3",
    }.items()
]
_FACTOR = re.compile(r" *([A-Za-z]+) *(?:\^ *(-? *\d))? *")
_LONGEST = 40


def unit_tokens(inside: list[Token], whole: Token, before: str, stack: list[Token]) -> list[Token] | None:
    """The tokens for upright type after a number, if it spells a unit that is not just one name."""
    if len(inside) > _LONGEST or not (is_number(before) or before in ("}", ")", r"\pi")):
        return None
    text = written = as_written(inside)
    for pattern, plain in _SPELLINGS:
        text = pattern.sub(plain, text)
    text = text.strip()
    words = text.split()
    is_prose = len(words) > 1 and all(map(str.isalpha, words)) and max(map(len, words)) > 2 and "\\" not in written
    if is_prose or (text == written and text.isalpha() and text != "min") or not (factors := _factors(text)):
        return None
    if len(factors) > 1 and skip(stack, "^"):  # the power of `\text{m/s}^2` is that of the last name
        name, power = factors.pop()
        factors.append((name, f"{power[:-1]}{as_written(pop_argument(stack))}"))
    texts: list[str] = []
    for name, power in factors:
        exponent = ["^", "{", *re.findall(r"\d+|\S", power), "}"] * (power != "1")
        texts += (upright("minute" if name == "min" else name), *exponent)
    return placed(texts, whole)


def _factors(text: str) -> list[tuple[str, str]] | None:
    """Each name with its exponent. All that follows a slash is divided by, as in J/mol K."""
    factors = []
    for at, part in enumerate(text.split("/")):
        part = part.strip().removeprefix("(").removesuffix(")") if at else part
        if _FACTOR.sub("", part) or (at and not part):
            return None
        factors += [
            (name, str(int(power.replace(" ", "") or 1) * (-1 if at else 1))) for name, power in _FACTOR.findall(part)
        ]
    return factors if all(unit_named(name) for name, _ in factors) else None
