"""The steps that a search proposes, before any is checked."""

from __future__ import annotations

from itertools import pairwise, zip_longest
from typing import NamedTuple

from ..terms import Term, node, rel
from .laws import LAWS

#: A working with more lines than this uses several laws in one line, up to so many.
FEW, _MOST_LAWS = 5, 3
#: So does one that would have a line of more symbols than this.
_LONG_LINE = 120
#: How many lines are worth it, so as not to look a value up in the prover's table.
_FOR_A_TABLE = 9
#: Laws of which each use gets its line.
_ONE_AT_A_TIME = {"chain rule", "product rule", "quotient rule", "by parts"}


class Use(NamedTuple):
    """One use of a law of `laws.py`, by its key."""

    law: str
    conditions: tuple[Term, ...] = ()
    subject: Term | None = None
    """What the law's wording speaks of, such as the factor by which both sides are multiplied."""
    instance: Term | None = None
    """The definition, fact or result, where that is the law."""
    steps: tuple[int, ...] = ()
    """The steps that established the instance."""
    asserts: tuple[Term, ...] = ()
    """What the wording says of its subject. It is checked as a line is."""
    backward: bool = False
    """Whether the law is read from right to left."""


class Step(NamedTuple):
    statement: Term
    uses: tuple[Use, ...]
    """None if the step only changes the order of terms."""

    def reversed(self) -> Step:
        uses = tuple(use._replace(backward=not use.backward) for use in self.uses)
        return Step(self.statement.with_args(self.statement.args[::-1]), uses)


def step(before: Term, after: Term, *uses: Use) -> Step:
    """From a value to an equal one, or from a statement to an equivalent one."""
    return Step(node("iff", before, after) if before.is_a("rel", "and") else rel("=", before, after), uses)


def backwards(steps: list[Step]) -> list[Step]:
    return [each.reversed() for each in reversed(steps)]


def the_easier_way(steps: list[Step]) -> list[Step]:
    """A long chain of equations that mostly undoes moves is easier to follow from its other end."""
    laws = [use for each in steps for use in each.uses if use.instance is None]
    is_chain = all(each.statement.data == "=" for each in steps) and all(map(_joined, steps, steps[1:]))
    return (
        backwards(steps)
        if is_chain and len(steps) > FEW and 3 * sum(use.backward for use in laws) > 2 * len(laws)
        else steps
    )


def cost(steps: list[Step]) -> float:
    """How much there is to read: a line counts for as much as thirty symbols. A value taken as known teaches little."""
    uses = [use for each in steps for use in each.uses]
    known = sum(use.law.startswith("value of") + _FOR_A_TABLE * (use.law not in LAWS) for use in uses)
    shown = (each for each, after in zip_longest(steps, steps[1:]) if each.uses and not _both_cite(each, after))
    return known + sum(1 + max(side.size for side in each.statement.args) / 30 for each in shown)


def _both_cite(first: Step, second: Step | None) -> bool:
    """Earlier results that are put in one after another take one line."""
    return second is not None and {use.law for use in (*first.uses, *second.uses)} == {"result"} and bool(second.uses)


def _joined(first: Step, second: Step) -> Step | None:
    """One step for two, if they are links of one chain and one of them is an equation or an equivalence."""
    a, b = first.statement, second.statement
    plain = [each.op == "iff" or (each.op, each.data) == ("rel", "=") for each in (a, b)]
    if a.args[1] is not b.args[0] or not any(plain):
        return None
    link = b if plain[0] else a
    return Step(link.with_args((a.args[0], b.args[1], *link.args[2:])), tuple(dict.fromkeys(first.uses + second.uses)))


def _laws(step: Step) -> set[tuple[str, bool]]:
    return {(use.law, use.backward and use.law != "definition") for use in step.uses}


def _without_detours(steps: list[Step]) -> list[Step]:
    """Leave out whatever comes back to a line that was there before."""
    kept: list[Step] = []
    for each in steps:
        kept.append(each)
        starts = [other.statement.args[0] for other in kept]
        if (end := each.statement.args[1]) in starts and len(steps) > 1 and all(map(_joined, kept, kept[1:])):
            del kept[starts.index(end) :]
    return kept or steps


def condensed(steps: list[Step]) -> list[Step]:
    """Without the lines that only reorder, or lie between two uses of one law; and then no more than a few."""
    steps = list(_without_detours(steps))
    while True:
        joins = []
        for at, (first, second) in enumerate(pairwise(steps)):
            if both := _joined(first, second):
                laws = len(_laws(both))
                is_idle = not (first.uses and second.uses) or (laws == 1 and both.uses[0].law not in _ONE_AT_A_TIME)
                is_long = len(steps) > FEW or first.statement.args[1].size > _LONG_LINE
                if is_idle or (is_long and laws <= _MOST_LAWS):
                    joins.append(((not is_idle, laws, -first.statement.args[1].size), at, both))
        if not joins:
            return steps
        _, at, both = min(joins, key=lambda join: join[:2])
        steps[at : at + 2] = [both]
