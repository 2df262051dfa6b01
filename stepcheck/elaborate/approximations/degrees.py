"""How a term depends on a small or large quantity, as far as its form shows."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from ...terms import ONE, E, Term, value_of

Degrees = list[Fraction]
#: A power of a sum is multiplied out up to this exponent.
_HIGHEST_POWER = 20


def degrees(term: Term, base: Term, variable: Term) -> Degrees | None:
    """The exponents, in the order written, if the term is a sum of multiples of powers of the base."""
    if term is base or variable not in term.free:
        return [Fraction(term is base)]
    args = term.args[:1] if term.op == "pow" else term.args
    if not (term.is_a("add", "neg", "mul", "div", "pow") or term.function in ("sqrt", "abs")):
        return None
    parts = [found for arg in args if (found := degrees(arg, base, variable))]
    if len(parts) < len(args):
        return None
    if term.is_a("add", "neg"):
        return [degree for part in parts for degree in part]
    if term.op == "div":
        return [degree - parts[1][0] for degree in parts[0]] if len(parts[1]) == 1 else None
    if term.op != "mul":
        exponent = value_of(term.args[1]) if term.op == "pow" else Fraction(1, 1 + (term.function == "sqrt"))
        if exponent is not None and len(parts[0]) == 1:
            return [parts[0][0] * exponent]
        if term.op != "pow" or exponent not in range(1, _HIGHEST_POWER):
            return None
        parts *= int(exponent or 0)
    total = [Fraction(0)]
    for part in parts:
        total = list(dict.fromkeys(a + b for a in total for b in part))
    return total


def is_polynomial(found: Degrees | None) -> bool:
    return found is not None and all(degree >= 0 and degree.denominator == 1 for degree in found)


def is_expanded(term: Term, base: Term, variable: Term) -> bool:
    """Whether no two sums in the variable are multiplied, so that each power in it was put there on purpose."""
    for part in term.find(("mul", "pow")):
        sums = [arg for arg in part.args if len(set(degrees(arg, base, variable) or ())) > 1]
        if len(sums) > (part.op == "mul"):
            return False
    return True


def sizes_shown(term: Term, variable: Term) -> Iterator[Term]:
    """How much each summand in the term, at any depth, adds to its value, apart from constant factors."""
    moving = [arg for arg in term.args if variable in arg.free]
    if variable not in term.free:
        yield ONE
    elif term.is_a("add", "neg"):
        yield from (size for arg in term.args for size in sizes_shown(arg, variable))
    elif (
        term.is_a("mul", "div") and len(moving) == 1 and moving[0] is not term.args[-1 if term.op == "div" else 0]
    ) or (term.op == "mul" and len(moving) == 1):
        yield from sizes_shown(moving[0], variable)
    else:
        yield term
        exponential = term.function == "exp" or (term.op == "pow" and (term.args[0] is E or moving[0] is term.args[1]))
        for arg in moving:
            for size in sizes_shown(arg, variable):
                if exponential:
                    yield term * size
                elif size is not arg:
                    yield size / arg if term.function == "log" else term * size / arg
