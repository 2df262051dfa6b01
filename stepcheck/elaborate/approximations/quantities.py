"""Arithmetic with units: a relation between quantities of one dimension is one between numbers."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from ...terms import (
    ONE,
    PI,
    ZERO,
    Term,
    add,
    call,
    mul,
    node,
    number,
    ordered,
    rel,
    substitute,
    sym,
    transform,
    value_of,
)
from ...terms import replace as replace_parts
from ...terms.units import Dimension, Unit, unit_named
from ..problem import Problem, Refusal
from .meaning import Meaning

Units = Mapping[Term, Unit]

_UPRIGHT = re.compile(r"\\mathrm\{([A-Za-z]+)\}")
_MICRO, _OHM = sym(r"\mu"), sym(r"\Omega")
#: Words for things that are counted, and for money.
_LABEL = re.compile(r"(?!dozen|hundred|thousand|[a-z]+illion)[a-z]{3,}s|people|USD|EUR|GBP|CHF")
#: What a working without units may have left to be converted, beside a metric prefix.
_PREFIXES = tuple(Fraction(1000) ** power for power in (-3, -2, -1, 1, 2, 3))
_CUSTOMARY = {"length": (100,), "time": (60, 3600)}
#: A whole number up to this may be a coefficient of a formula. A larger one may be a quantity without its unit.
_LARGEST_COEFFICIENT = 12
_TURNS = frozenset(("rpm", "rps", "rev", "turn", "turns", "cycle", "cycles", "revolutions"))
_LONGEST_RUN = 4
_LEEWAY = "it fails as it stands, but may be rounded, or hold if its units are taken in another way"


class _Mismatch(Exception):
    """Terms of two dimensions are added or compared."""


def has_units(claim: Term) -> bool:
    """Whether it has nothing but numbers and units."""
    return _units(_joined(claim)) is not None


def amount_of(quantity: Term) -> Term:
    """What is left of a product without its upright names."""
    return _apart(_joined(quantity))[0] if _may_have_units(quantity) else quantity


def fix_units(problem: Problem) -> None:
    """Beside other symbols a unit is not converted, but it is positive."""
    measured = (part for part in problem.claim.find(("mul",)) if part.args[0].op == "num")
    names = {symbol for part in measured for symbol in part.free if _UPRIGHT.fullmatch(symbol.name)}
    names.difference_update(*(fact.free for fact in problem.stated))
    possible = (symbol for symbol in ordered(names) if not (_name(symbol).isupper() and _name(symbol)[1:]))
    problem.add(*(rel(">", symbol, 0) for symbol in possible if symbol.op == "sym" and unit_named(_name(symbol))))


def _name(symbol: Term) -> str:
    found = _UPRIGHT.fullmatch(symbol.name) if symbol.op == "sym" else None
    return found[1] if found else "ohm" * (symbol is _OHM)


def _joined(claim: Term) -> Term:
    """The claim with one name for μm, kΩ and °C, which are read as products."""

    def joined(part: Term) -> Term:
        if part.op != "mul":
            return part
        factors: list[Term] = []
        for factor in part.args:
            last, base = factors[-1] if factors else ONE, factor.args[0] if factor.op == "pow" else factor
            prefix = "u" if last is _MICRO else _name(last) * (base is _OHM and _name(last) in ("k", "M", "m"))
            if prefix and _name(base):
                factors[-1] = substitute(factor, {base: sym(rf"\mathrm{{{prefix}{_name(base)}}}")})
            elif _name(factor) in ("C", "F") and last.op == "div" and last is last.args[0].args[0] * PI / 180:
                factors[-1:] = last.args[0].args[0], sym(rf"\mathrm{{deg{_name(factor)}}}")
            else:
                factors.append(factor)
        return mul(*factors)

    return transform(claim, joined) if _may_have_units(claim) else claim


def _may_have_units(claim: Term) -> bool:
    names = claim.free - {_MICRO}
    return bool(names - {_OHM}) and all(map(_name, names)) and claim.has(("num",))


def _units(claim: Term) -> Units | None:
    """A word for things that are counted is a dimension of its own."""
    if not _may_have_units(claim) or _MICRO in claim.free:
        return None
    units = {}
    for symbol in claim.free:
        name = _name(symbol)
        label = Unit(Fraction(1), ((name, Fraction(1)),), disputed=True) if _LABEL.fullmatch(name) else None
        if (unit := unit_named(name) or label) is None:
            return None
        units[symbol] = unit
    return units


def in_numbers(claim: Term, meaning_of: Callable[[Term], Meaning]) -> Meaning:
    """The meaning of the relation between the numbers, in the unit that the right side is given in."""
    claim = _joined(claim)
    units = _units(claim)
    assert units
    _refuse_conventions(claim, units)

    def related(value: Term, amount: Term) -> Meaning:
        return meaning_of(claim.with_args((value, amount, *claim.args[2:])))

    for reading in _readings(claim):
        own = _units(reading) or {}
        with suppress(_Mismatch):
            if _dimension(reading.args[0] - reading.args[1], own) is not None:
                return _converted(reading.args[0], reading.args[1], own, related)
    left, right = claim.args[:2]
    try:
        _dimension(left - right, units)
    except _Mismatch as mismatch:
        if _may_be_misread(claim, units):
            raise Refusal("its dimensions differ, but a unit may be left out, or be meant in another way") from None
        first, second = map(_described, mismatch.args)
        return Meaning(claim, claim, mismatch=(first, second))
    return _without_units(left, right, units, related)


def _refuse_conventions(claim: Term, units: Units) -> None:
    """A hertz is a turn a second, though both count as 1/s. A sum of degrees and kelvins may be on either scale."""
    names = set(map(_name, units))
    if any(name.endswith("Hz") for name in names) and (names & _TURNS or ("rad" in names and PI not in claim.walk())):
        raise Refusal("a frequency in hertz is converted to an angular one only by an explicit 2π")
    if len(names) > 1 and names & {"C", "F"} and names <= {"C", "F", "K", "degC", "degF"}:
        raise Refusal("C and F may be temperatures without their °")
    temperatures = {one for one, unit in units.items() if dict(unit.dimension).keys() == {"temperature"}}
    for part in (part for side in claim.args[:2] for part in side.find(("add", "div"))):
        is_ratio = part.op == "add" or all(temperatures >= arg.free and arg.has(("num",)) for arg in part.args)
        if is_ratio and len({units[one].zero for one in part.free & temperatures}) > 1:
            raise Refusal("temperatures on two scales are added or divided")
        is_quotient = part.op == "div" and all(
            arg.op == "mul" and arg.free and temperatures >= arg.free for arg in part.args
        )
        if is_quotient and any(units[one].zero for one in part.free):
            raise Refusal("a quotient of degrees may be one of temperatures, or of their differences")


def _may_be_misread(claim: Term, units: Units) -> bool:
    """Units may be left out or disputed, and 1 h 30 min is a sum."""
    for product in claim.find(("mul",)):
        own = [units[factor] for factor in product.args if factor in units]
        if len({unit.size for unit in own}) > 1 and len({unit.dimension for unit in own}) == 1:
            return True
    return _omits_units(claim.args[0] - claim.args[1]) or any(unit.disputed for unit in units.values())


def _readings(claim: Term) -> Iterator[Term]:
    """As it was read, and then as it may be meant if its dimensions do not fit."""
    yield claim
    yield transform(claim, _under_the_slash)
    others = {symbol: parts for symbol in ordered(claim.free) if (parts := _other_meaning(_name(symbol)))}
    for chosen in (*({symbol: parts} for symbol, parts in others.items()), others):
        powers = {
            part: (*chosen[part.args[0]], part.args[1]) for part in claim.find(("pow",)) if part.args[0] in chosen
        }
        raised = {part: mul(*parts[:-2], parts[-2] ** parts[-1]) for part, parts in powers.items()}
        yield replace_parts(claim, {**{symbol: mul(*parts) for symbol, parts in chosen.items()}, **raised})
        yield replace_parts(claim, {symbol: mul(*parts) for symbol, parts in chosen.items()})  # as in W/mK


def _other_meaning(name: str) -> tuple[Term, ...]:
    """Two units that are run together, as in ms⁻¹ for m s⁻¹; or for g, the acceleration of gravity."""
    splits = ((name[:at], name[at:]) for at in range(1, len(name)) if len(name) <= _LONGEST_RUN)
    names = ("gravity",) if name == "g" else next((pair for pair in splits if all(map(unit_named, pair))), ())
    return tuple(sym(rf"\mathrm{{{one}}}") for one in names)


def _converted(left: Term, right: Term, units: Units, related: Callable[[Term, Term], Meaning]) -> Meaning:
    amount, unit = _apart(right)
    sizes = {symbol: number(one.size) for symbol, one in units.items()}
    if amount.free:
        amount, unit = substitute(right, sizes), ONE
    value, (own_amount, own_unit) = substitute(left, sizes), _apart(left)
    zeros = [units[one].zero if one in units else 0 for one in (own_unit, unit)]
    on_scales = not own_amount.free and own_unit in units and unit in units and zeros[0] != zeros[1]
    size = substitute(unit, sizes)
    meaning = related(_over(value + number(zeros[0] - zeros[1]) if on_scales else value, size), amount)
    others = [related(_over(value, size), amount)] if on_scales else []  # a difference of temperatures
    if not on_scales and any(one.zero for one in units.values()) and len(units) > 1 and left.has(("mul", "div")):
        meaning = replace(meaning, no_counterexample="a temperature may be meant to be converted to kelvins")
    if len({one.size for one in units.values()}) > 1 and any(one.disputed for one in units.values()):
        meaning = _with_leeway(meaning, value / size, amount, units)
    return _for_any(meaning, others, right, amount)


def _with_leeway(meaning: Meaning, value: Term, amount: Term, units: Units) -> Meaning:
    """A year, an electronvolt or a calorie is converted by a rounded factor, and a turn may count as 1."""
    if any(
        unit.disputed and not dict(unit.dimension).keys() - {"time"} and unit.size < 10**6 for unit in units.values()
    ):
        return replace(meaning, no_counterexample="an angle or a frequency has several conventions")
    near = rel("<", call("abs", value - amount), call("abs", amount) / 4)
    return replace(meaning, weaker=node("or", meaning.weaker, near), leeway=_LEEWAY)


def _without_units(left: Term, right: Term, units: Units, related: Callable[[Term, Term], Meaning]) -> Meaning:
    """A working that leaves its units out is in those of its result, or in SI units."""
    if any(part.op == "call" and part.free and part.function not in ("sqrt", "abs") for part in (left - right).walk()):
        raise Refusal("a function is taken of a quantity that has a dimension")
    dimensions = [unit.dimension for unit in units.values()]
    if left.free and (len(set(dimensions)) < len(dimensions) or (len(units) > 1 and right.free)):
        raise Refusal("bare numbers stand beside several units")
    ones, sizes = dict.fromkeys(units, ONE), {symbol: number(one.size) for symbol, one in units.items()}
    amount, unit = _apart(right)
    amount, size = substitute(amount, ones), substitute(unit, sizes)
    as_written, in_si = substitute(left, ones), _over(substitute(left, sizes), size)
    meaning, other = related(as_written, amount), related(in_si, amount)
    if not left.free and size is not ONE:
        meaning = replace(meaning, claim=node("or", meaning.claim, other.claim))
    others = [other, *(related(as_written * number(factor), amount) for factor in _conversions(units))]
    if not right.free or any(one.zero or (one.disputed and symbol in left.free) for symbol, one in units.items()):
        meaning = replace(meaning, no_counterexample="it is not stated in which units the bare numbers are")
    return _for_any(meaning, others, right, amount)


def _conversions(units: Units) -> Iterator[Fraction]:
    yield from _PREFIXES
    for unit in units.values():
        for base, _ in unit.dimension if len(unit.dimension) == 1 else ():
            yield from (Fraction(factor) ** power for factor in _CUSTOMARY.get(base, ()) for power in (-2, -1, 1, 2))


def _for_any(meaning: Meaning, others: list[Meaning], right: Term, amount: Term) -> Meaning:
    """A counterexample has to contradict every reading. A corrected number is shown with its unit."""
    weaker = node("or", meaning.weaker, *(other.weaker for other in others)) if others else meaning.weaker
    figure = meaning.figure and meaning.figure.written is amount and meaning.figure._replace(written=right)
    return replace(meaning, weaker=weaker, figure=figure or None, leeway=_LEEWAY if others else meaning.leeway)


def _over(value: Term, size: Term) -> Term:
    return value if size is ONE else value / size


def _under_the_slash(part: Term) -> Term:
    """The unit of 10 m / 2 s is that of the 2."""
    if part.op != "mul" or part.args[0].op != "div" or any(_apart(factor)[0] is not ONE for factor in part.args[1:]):
        return part
    top, bottom = part.args[0].args
    return part if bottom.free else top / mul(bottom, *part.args[1:])


def _apart(quantity: Term) -> tuple[Term, Term]:
    """Its number and its unit."""
    if quantity.op == "neg":
        amount, unit = _apart(quantity.args[0])
        return -amount, unit
    if quantity.op == "div" and quantity.free:
        (amount, unit), (below, per) = map(_apart, quantity.args)
        return _over(amount, below), _over(unit, per)
    if quantity.op == "mul":
        parts = list(map(_apart, quantity.args))
        return mul(*(a for a, _ in parts if a is not ONE)), mul(*(unit for _, unit in parts if unit is not ONE))
    is_unit = quantity.op == "sym" or (quantity.op == "pow" and quantity.free and _apart(quantity.args[0])[0] is ONE)
    return (ONE, quantity) if is_unit else (quantity, ONE)


def _omits_units(term: Term) -> bool:
    """Whether a number that looks measured has no unit after it."""
    measured = {
        part.args[at] for part in term.find(("mul",)) for at in range(len(part.args)) if _has_unit(part.args[at:])
    }
    signed = {inner for part in measured for inner in part.find(("num",))}
    bare = (part for part in term.find(("num",)) if part not in signed)
    return any(part.number > _LARGEST_COEFFICIENT or (2 * part.number).denominator > 1 for part in bare)


def _has_unit(factors: tuple[Term, ...]) -> bool:
    """Whether the first factor is followed by a unit, perhaps after a power of ten."""
    rest = [factor for factor in factors[1:] if factor.op != "pow" or factor.free]
    return not factors[0].free and bool(rest) and _apart(rest[0])[0] is ONE


def _dimension(term: Term, units: Units) -> Dimension | None:
    """None if a bare number is added to a quantity, or a function is taken of one. Raises `_Mismatch`."""
    if not term.free or term.op == "sym":
        return units[term].dimension if term.free else ()
    if term.bound:
        raise Refusal("units stand under a sum, an integral or a limit")
    if term.op == "add" and 0 < len(others := [arg for arg in term.args if not _is_zero(arg)]) < len(term.args):
        return _dimension(add(*others), units)
    found = [_dimension(arg, units) for arg in term.args]
    parts = [part for part in found if part is not None]
    if term.is_a("add", "neg") or term.function == "abs":
        stated = list(
            dict.fromkeys(part for arg, part in zip(term.args, found, strict=True) if arg.free and part is not None)
        )
        if len(stated) > 1:
            raise _Mismatch(*stated[:2])
        return parts[0] if len(set(found)) == 1 and parts else None
    if len(parts) < len(found):
        return None
    if term.op == "pow" and (exponent := value_of(term.args[1])) is not None:
        powers = [exponent, Fraction(0)]
    elif term.function == "sqrt" or (term.function == "root" and value_of(term.args[1])):
        powers = [1 / (value_of(term.args[-1]) or Fraction(2)), Fraction(0)]
    elif term.is_a("mul", "div"):
        powers = [Fraction(-1 if at and term.op == "div" else 1) for at in range(len(parts))]
    else:
        return None if any(parts) else ()
    total: defaultdict[str, Fraction] = defaultdict(Fraction)
    for part, power in zip(parts, powers, strict=False):
        for base, own in part:
            total[base] += own * power
    return tuple(sorted((base, power) for base, power in total.items() if power))


def _is_zero(term: Term) -> bool:
    """A zero is written without its unit, so it fits any dimension."""
    factors = term.args if term.op == "mul" else term.args[:1] if term.is_a("neg", "div", "pow") else ()
    return term is ZERO or any(map(_is_zero, factors))


def _described(dimension: Dimension) -> str:
    def listed(sign: int) -> list[str]:
        return [base + f"^{power * sign}" * (power != sign) for base, power in dimension if power * sign > 0]

    return " / ".join((" × ".join(listed(1)) or "1", *listed(-1))) if dimension else "a pure number"
