"""A point and its values in plain text."""

from __future__ import annotations

from collections.abc import Iterator

from flint import acb, fmpq

from ..terms import Term, node, number, sym
from .goals import Goal
from .sampling.point import Member, Point
from .sampling.variables import Variable
from .values.matrices import Matrix, each, entries, tabulated
from .values.numbers import Infinity, Value, ball, is_zero, primal

_LONGEST_FRACTION = 40


def text(value: Value, digits: int = 4) -> str:
    if type(value) is Matrix:
        if value.width == 1:
            return _listed([text(entry, digits) for entry in entries(value)])
        return "[" + "; ".join(", ".join(text(entry, digits) for entry in row) for row in value.rows) + "]"
    if type(value) is Infinity:
        return "∞" if value.direction > 0 else "-∞"
    value = primal(value)
    if type(value) is acb:
        real, imaginary = text(value.real, digits), text(value.imag, digits)
        return real if imaginary == "0" else f"{real} + {imaginary}i".replace("+ -", "- ")
    if type(value) is fmpq and value.height_bits() <= (_LONGEST_FRACTION if value.q == 1 else _LONGEST_FRACTION // 3):
        return str(value)
    value = ball(value)
    if value.contains(0):
        return "0"
    known = value if value.rel_accuracy_bits() > 6 else value.mid()
    mantissa, mark, exponent = str(known.str(digits, radius=False)).partition("e")
    if mark and 0 < int(exponent) < 7 and known.rad() < 0.1:
        return str(round(float(known)))
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent


def _listed(items: list[str]) -> str:
    return "(" + ", ".join(items) + ")"


def _apart(left: Value, right: Value) -> tuple[str, str]:
    """Two values, with enough digits to tell them apart."""
    decimals = [each(ball, side) for side in (left, right)]
    for digits in (4, 8, 16, 32, 64, 128):
        if text(decimals[0], digits) != text(decimals[1], digits):
            exact = digits == 4 or type(left) is type(right)
            return (
                (text(left, digits), text(right, digits))
                if exact
                else (text(decimals[0], digits), text(decimals[1], digits))
            )
    return text(left), text(right)


def sides(point: Point, goal: Goal) -> tuple[str, str]:
    statement = point.space.statement
    if statement.op == "unbeaten":
        left, right = _beaten(point, *statement.args)[:: 1 if goal.sides[0].op == "optimum" else -1]
    elif goal.sides or statement.op == "rel":
        left, right = _apart(*map(point.scope.value, goal.sides or statement.args))
    else:
        return ("false", "true") if goal.direction < 0 else ("true", "false")
    if goal.remark:
        left, right = f"{goal.remark} {left}", f"{goal.remark} {right}"
    if not goal.direction:
        return left, right
    failed = f"false ({left} against {right})"
    return ("true", failed) if goal.direction > 0 else (failed, "true")


def _beaten(point: Point, optimum: Term, claimed: Term) -> tuple[str, str]:
    stated = text(point.scope.value(claimed))
    if point.better is None:
        return "an allowed point", f"{stated}, which is not allowed"
    places, *heights = point.better
    place, (found, said) = ", ".join(map(text, places)), _apart(*heights)
    if optimum.optimum.startswith("arg"):
        return f"at least as good as {place} (which gives {found})", f"{stated} (which gives {said})"
    return f"at {'least' if optimum.optimum in ('max', 'sup') else 'most'} {found} (reached at {place})", said


def _name(member: Member) -> Term:
    variable, indices = member
    if not indices:
        return variable.example if variable.example.op == "sym" else sym(variable.example.name)
    return variable.example.with_args(map(number, indices))


def values(point: Point) -> tuple[tuple[Term, str], ...]:
    """Sizes first, then the other variables in the order in which they were needed."""
    families: dict[Variable, dict[tuple[int, ...], Value]] = {}
    for (variable, indices), value in sorted(point.shown.items(), key=lambda item: not item[0][0].counts):
        families.setdefault(variable, {})[indices] = value
    notation = point.space.notation
    symbols = {variable.example for variable in families}
    found = [pair for variable, members in families.items() for pair in _family(variable, members, symbols)]
    return (
        *found,
        *_functions(point),
        *notation.ranges.items(),
        *notation.densities.described(),
        *_random_variables(point),
    )


def _family(
    variable: Variable, members: dict[tuple[int, ...], Value], symbols: set[Term]
) -> Iterator[tuple[Term, str]]:
    places, whole = sorted(members), _name((variable, ()))
    if len(places[0]) in (1, 2) and variable.shape is None and whole not in symbols:
        height, width = (*places[-1], 1)[:2]
        grid = [(i + 1, j + 1)[: len(places[0])] for i in range(height) for j in range(width)] if height < 99 else []
        if len(places) > 1 and places == grid:
            yield whole, text(tabulated(height, width, lambda i, j: members[grid[i * width + j]]))
            return
    yield from ((_name((variable, place)), text(members[place])) for place in places)


def _functions(point: Point) -> Iterator[tuple[Term, str]]:
    cubics: dict[Variable, dict[tuple[int, ...], list[tuple[tuple[int, ...], Value]]]] = {}
    for (variable, _, part), coefficient in point.touched.items():
        if variable.example.op == "apply":
            cubics.setdefault(variable, {}).setdefault(part[:2], []).append((part[2:], coefficient))
    for variable, components in cubics.items():
        arity = len(variable.example.args)
        count = 1 + max(place for terms in components.values() for powers, _ in terms for place in (0, *powers))
        letters = list("tuvw"[:count]) if count <= 4 else [f"t{k + 1}" for k in range(count)]
        shown = [_cubic(terms, letters) for terms in components.values()]
        if sign := point.sign_of(variable):
            shown = [f"1 + ({cubic})²" if sign > 0 else f"-1 - ({cubic})²" for cubic in shown]
        if variable.decays:
            shown = [f"({cubic})·exp(-{' - '.join(letter + '²' for letter in letters)})" for cubic in shown]
        head = variable.example.signature._replace(orders=())
        name = node("apply", *map(sym, letters), data=head) if count == arity else sym(head.name)
        yield name, shown[0] if len(shown) == 1 else _listed(shown)


def _cubic(terms: list[tuple[tuple[int, ...], Value]], letters: list[str]) -> str:
    written = []
    for powers, coefficient in terms:
        if not is_zero(coefficient):
            monomial = "".join(letters[i] + ("", "", "²", "³")[powers.count(i)] for i in dict.fromkeys(powers))
            factor = text(coefficient)
            if monomial:
                factor = factor[:-1] if factor in ("1", "-1") else factor + "·" * ("/" in factor)
            written.append(factor + monomial)
    return " + ".join(written).replace("+ -", "- ") or "0"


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
