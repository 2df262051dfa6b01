"""A point and its values for a reader: in plain text for messages, and as terms for typesetting."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from flint import acb, fmpq

from ..terms import IMAGINARY, INFINITY, ONE, ZERO, E, Term, add, mul, node, number, sym
from .goals import Goal
from .sampling.point import Member, Point
from .values.matrices import Matrix, each, entries, tabulated
from .values.numbers import Infinity, Value, ball, is_zero, primal
from .variables import Variable

#: A whole number with more bits than this is shown rounded, and so is a fraction with more than a third as many.
_LONGEST_EXACT = 40
#: The numbers of significant digits that are tried, until two values look different.
_DIGITS = (4, 8, 16, 32, 64, 128)


class Shown(NamedTuple):
    """A value as it is shown, which may be rounded. One that takes words to describe has no term."""

    text: str
    term: Term | None = None


def text(value: Value) -> str:
    return _shown(value)[0]


def _shown(value: Value, digits: int = _DIGITS[0]) -> tuple[str, Term]:
    if type(value) is Matrix:
        cells, terms = zip(*(_shown(entry, digits) for entry in entries(value)), strict=True)
        if value.width == 1:
            return _listed(list(cells)), node("tuple", *terms)
        rows = (", ".join(cells[start : start + value.width]) for start in range(0, len(cells), value.width))
        return f"[{'; '.join(rows)}]", node("matrix", *terms, data=(value.height, value.width))
    if type(value) is Infinity:
        return ("∞", INFINITY) if value.direction > 0 else ("-∞", -INFINITY)
    value = primal(value)
    if type(value) is acb:
        real, imaginary = _shown(value.real, digits), _shown(value.imag, digits)
        if imaginary[0] == "0":
            return real
        return f"{real[0]} + {imaginary[0]}i".replace("+ -", "- "), real[1] + _times(imaginary[1], IMAGINARY)
    if type(value) is fmpq and value.height_bits() <= (_LONGEST_EXACT if value.q == 1 else _LONGEST_EXACT // 3):
        size = number(abs(int(value.p))) if value.q == 1 else number(abs(int(value.p))) / int(value.q)
        return str(value), -size if value < 0 else size
    mantissa, mark, exponent = _rounded(ball(value), digits)
    exact = abs(Fraction(mantissa))
    size = Term("num", (), exact.numerator if exact.denominator == 1 else exact)
    size = size * number(10) ** int(exponent) if mark else size
    return mantissa + mark + exponent, -size if mantissa[0] == "-" else size


def _rounded(value: Value, digits: int) -> tuple[str, str, str]:
    """The mantissa of a real ball, and "e" and an exponent if it needs them. Up to millions it is written out."""
    if value.contains(0):
        return "0", "", ""
    known = value if value.rel_accuracy_bits() > 6 else value.mid()
    mantissa, mark, exponent = str(known.str(digits, radius=False)).partition("e")
    if mark and 0 < int(exponent) < 7 and known.rad() < 0.1:
        return str(round(float(known))), "", ""
    return mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa, mark, exponent


def _times(coefficient: Term, *factors: Term) -> Term:
    if coefficient.op == "neg":
        return -_times(coefficient.args[0], *factors)
    return mul(*factors) if coefficient is ONE else mul(coefficient, *factors)


def _listed(items: list[str]) -> str:
    return "(" + ", ".join(items) + ")"


def _told_apart(left: Value, right: Value) -> list[Shown]:
    """Two values, with enough digits to look different."""
    for digits in _DIGITS:
        rounded = [Shown(*_shown(each(ball, side), digits)) for side in (left, right)]
        if rounded[0].text != rounded[1].text:
            exact = digits == _DIGITS[0] or type(left) is type(right)
            return [Shown(*_shown(side, digits)) for side in (left, right)] if exact else rounded
    return [Shown(*_shown(side)) for side in (left, right)]


def sides(point: Point, goal: Goal) -> list[Shown]:
    """The left and the right side."""
    statement = point.space.statement
    if statement.op == "unbeaten":
        found = list(map(Shown, _beaten(point, *statement.args)))[:: 1 if goal.sides[0].op == "optimum" else -1]
    elif goal.sides or statement.op == "rel":
        found = _told_apart(*map(point.scope.value, goal.sides or statement.args))
    else:
        return [Shown("true"), Shown("false")][:: -1 if goal.direction < 0 else 1]
    if goal.remark:
        found = [Shown(f"{goal.remark} {side.text}") for side in found]
    if not goal.direction:
        return found
    return [Shown("true"), Shown(f"false ({found[0].text} against {found[1].text})")][:: goal.direction]


def _beaten(point: Point, optimum: Term, claimed: Term) -> tuple[str, str]:
    stated = text(point.scope.value(claimed))
    if point.better is None:
        return "an allowed point", f"{stated}, which is not allowed"
    places, *heights = point.better
    place, (found, said) = ", ".join(map(text, places)), (side.text for side in _told_apart(*heights))
    if optimum.optimum.startswith("arg"):
        return f"at least as good as {place} (which gives {found})", f"{stated} (which gives {said})"
    return f"at {'least' if optimum.optimum in ('max', 'sup') else 'most'} {found} (reached at {place})", said


def _name(member: Member) -> Term:
    variable, indices = member
    if not indices:
        return variable.example if variable.example.op == "sym" else sym(variable.example.name)
    return variable.example.with_args(map(number, indices))


def texts(point: Point) -> tuple[tuple[Term, str], ...]:
    return tuple((name, value.text) for name, value in values(point))


def values(point: Point) -> list[tuple[Term, Shown]]:
    """Sizes first, then the other variables in the order in which they were needed."""
    families: dict[Variable, dict[tuple[int, ...], Value]] = {}
    for (variable, indices), value in sorted(point.shown.items(), key=lambda item: not item[0][0].counts):
        families.setdefault(variable, {})[indices] = value
    prepared = point.space.prepared
    symbols = {variable.example for variable in families}
    found = [pair for variable, members in families.items() for pair in _family(variable, members, symbols)]
    described = (*prepared.ranges.items(), *prepared.densities.described(), *_random_variables(point))
    return [*found, *_functions(point), *((name, Shown(words)) for name, words in described)]


def _family(
    variable: Variable, members: dict[tuple[int, ...], Value], symbols: set[Term]
) -> Iterator[tuple[Term, Shown]]:
    places, whole = sorted(members), _name((variable, ()))
    if len(places[0]) in (1, 2) and variable.shape is None and whole not in symbols:
        height, width = (*places[-1], 1)[:2]
        grid = [(i + 1, j + 1)[: len(places[0])] for i in range(height) for j in range(width)] if height < 99 else []
        if len(places) > 1 and places == grid:
            yield whole, Shown(*_shown(tabulated(height, width, lambda i, j: members[grid[i * width + j]])))
            return
    yield from ((_name((variable, place)), Shown(*_shown(members[place]))) for place in places)


def _functions(point: Point) -> Iterator[tuple[Term, Shown]]:
    cubics: dict[Variable, dict[tuple[int, ...], list[tuple[tuple[int, ...], Value]]]] = {}
    for (variable, _, part), coefficient in point.touched.items():
        if variable.example.op == "apply":
            cubics.setdefault(variable, {}).setdefault(part[:2], []).append((part[2:], coefficient))
    for variable, components in cubics.items():
        arity = len(variable.example.args)
        count = 1 + max(place for terms in components.values() for powers, _ in terms for place in (0, *powers))
        letters = list("tuvw"[:count]) if count <= 4 else [f"t{k + 1}" for k in range(count)]
        shown = [_cubic(component, letters) for component in components.values()]
        symbols = list(map(sym, letters))
        if (sign := point.sign_of(variable)) > 0:
            shown = [(f"1 + ({cubic})²", 1 + term**2) for cubic, term in shown]
        elif sign:
            shown = [(f"-1 - ({cubic})²", -ONE - term**2) for cubic, term in shown]
        if variable.decays:
            squares, damping = " - ".join(letter + "²" for letter in letters), E ** add(*(-(x**2) for x in symbols))
            shown = [(f"({cubic})·exp(-{squares})", term * damping) for cubic, term in shown]
        head = variable.example.signature._replace(orders=())
        name = node("apply", *symbols, data=head) if count == arity else sym(head.name)
        formulas, terms = zip(*shown, strict=True)
        yield name, Shown(*shown[0]) if len(shown) == 1 else Shown(_listed(list(formulas)), node("tuple", *terms))


def _cubic(coefficients: list[tuple[tuple[int, ...], Value]], letters: list[str]) -> tuple[str, Term]:
    written, terms = [], []
    for positions, coefficient in coefficients:
        if not is_zero(coefficient):
            powers = [(letters[i], positions.count(i)) for i in dict.fromkeys(positions)]
            factor, term = _shown(coefficient)
            if powers:
                factor = factor[:-1] if factor in ("1", "-1") else factor + "·" * ("/" in factor)
                term = _times(term, *(sym(x) ** power if power > 1 else sym(x) for x, power in powers))
            written.append(factor + "".join(x + ("", "", "²", "³")[power] for x, power in powers))
            terms.append(term)
    return (" + ".join(written).replace("+ -", "- "), add(*terms)) if terms else ("0", ZERO)


def _chances(rows: list[tuple[list[Value], Value]]) -> str:
    def shown(row: list[Value]) -> str:
        return _listed(list(map(text, row))) if len(row) > 1 else text(row[0])

    return " or ".join(shown(row) for row, _ in rows) + " with chances " + ", ".join(text(p) for _, p in rows)


def _random_variables(point: Point) -> Iterator[tuple[Term, str]]:
    """Variables that are listed apart are independent. Outside an expectation, each has its first value."""
    for owner, members in point.outcomes.items():
        odds = point.odds(owner)
        names = [member[0].example if member[0].identical else _name(member) for member in members]
        rows = [
            ([point.sample(*member, (state,)) for member in members], w / sum(odds)) for state, w in enumerate(odds)
        ]
        yield node("tuple", *names) if len(names) > 1 else names[0], _chances(rows)
    for count, (member, (mean, root, states, shared)) in enumerate(point.standardised.items(), 1):
        z = "Z" if shared else f"Z{count}"
        shift = "" if type(mean) is not Matrix and is_zero(mean) else f"{text(mean)} + "
        yield _name(member), f"{shift}{text(root)}·{z}, where {z} is {_chances([([x], p) for x, p in states])}"
