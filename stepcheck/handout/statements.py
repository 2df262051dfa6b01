"""Which statement a step shows, and which steps are shown together."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from .. import model
from ..model import CheckedSheet, Reading, Role
from ..terms import Term, conjuncts, generalised, rel


def reading_of(checked: CheckedSheet, position: int) -> Reading | None:
    readings = checked.sheet.steps[position].readings
    return readings[checked.outcomes[position].reading] if readings else None


def statement_of(checked: CheckedSheet, position: int) -> Term | None:
    reading = reading_of(checked, position)
    return (checked.sheet.steps[position].written or reading.claim) if reading else None


def writes_ln(steps: Iterable[model.Step]) -> bool:
    """Whether the author calls the natural logarithm ln in these steps, and never log."""
    typed = " ".join(side for step in steps for side in step.typed or ())
    return set(re.findall(r"(?<![A-Za-z])(?:ln|log)(?![A-Za-z_])", typed)) == {"ln"}


def has_sides(statement: Term) -> bool:
    return statement.is_a("rel", "similar", "implies", "iff")


def continues(checked: CheckedSheet, before: int, position: int) -> bool:
    """Whether a step's left side is the right side of the step before, so that it need not be printed."""
    above, statement = statement_of(checked, before), statement_of(checked, position)
    if not (above and statement and has_sides(statement)) or checked.sheet.steps[position].previous != before:
        return False
    return statement.args[0] is above or (has_sides(above) and statement.args[0] is above.args[1])


def displays_of(checked: CheckedSheet, positions: Sequence[int]) -> Iterator[list[int]]:
    """Cut steps into displays: one chain, a run of definitions and premises, or one step in words."""
    group: list[int] = []
    for position, after in zip_longest(positions, positions[1:]):
        starts_chain = (
            after is not None and checked.sheet.steps[after].role is Role.CLAIM and continues(checked, position, after)
        )
        if group and not _belong_together(checked, group[-1], position, starts_chain=starts_chain):
            yield group
            group = []
        group.append(position)
    if group:
        yield group


def _belong_together(checked: CheckedSheet, before: int, position: int, *, starts_chain: bool) -> bool:
    claims = {checked.sheet.steps[at].role is Role.CLAIM for at in (before, position)}
    if claims == {False}:
        return all(statement_of(checked, at) for at in (before, position)) and not starts_chain
    return checked.sheet.steps[position].role is Role.CLAIM and continues(checked, before, position)


def blocks_of(sheet: model.Sheet) -> list[model.Block]:
    """The sheet's blocks, and then any step that they leave out: a handout shows all that was checked."""
    blocks = [block for block, after in zip_longest(sheet.blocks, sheet.blocks[1:]) if not _is_correction(block, after)]
    placed = set(shown_steps(blocks))
    rest = tuple(position for position in range(len(sheet.steps)) if position not in placed)
    return [*blocks, model.Chain(rest)] if rest else blocks


def _is_correction(block: model.Block, after: model.Block | None) -> bool:
    """Whether a chain would only be repeated by the finding that follows it."""
    return isinstance(block, model.Chain) and isinstance(after, model.Finding) and block.steps == after.corrections


def shown_steps(blocks: Iterable[model.Block]) -> list[int]:
    """Each step once, in order. A correction that a chain also shows counts there."""
    blocks = list(blocks)
    chained = {position for block in blocks if isinstance(block, model.Chain) for position in block.steps}
    order: list[int] = []
    for block in blocks:
        if isinstance(block, model.Chain):
            order += block.steps
        elif isinstance(block, model.Finding):
            order += (position for position in (block.quoted, *block.corrections) if position not in chained)
    return list(dict.fromkeys(order))


def unstated(checked: CheckedSheet) -> tuple[list[Term], list[Term]]:
    """The facts and the definitions that steps rely on, and that neither a step nor the sheet's assumptions show.

    They come from a document's directives and prose.
    """
    positions = range(len(checked.sheet.steps))
    contexts = [reading.context for position in positions if (reading := reading_of(checked, position))]
    given = [at for at in positions if checked.sheet.steps[at].role is not Role.CLAIM]
    stated = [*checked.sheet.assumptions, *filter(None, (statement_of(checked, at) for at in given))]
    known = {form for statement in stated for part in conjuncts(statement) for form in (part, generalised(part))}
    names = [part.args[0] for part in known if (part.op, part.data) == ("rel", "=")]
    defined = {(name.args[0] if name.op == "pow" else name).head for name in names}
    facts = (fact for context in contexts for fact in context.facts if fact not in known)
    definitions = (each for context in contexts for each in context.definitions if each.name.head not in defined)
    return list(dict.fromkeys(facts)), list(dict.fromkeys(rel("=", each.name, each.value) for each in definitions))
