"""The directives that give each display, when a handout is read back, the context in which it was checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model import CheckedSheet, Role, Verdict
from ..printing.boxes import EMPTY, Box
from ..printing.layout import Layout
from ..terms import Context, Term, conjuncts, rel
from .statements import reading_of, statement_of

Directive = tuple[str, Box]
SKIP: tuple[Directive, ...] = (("skip", EMPTY),)


class Directives:
    """Follows what a reader has been told so far. `fresh` is false if another derivation came before."""

    def __init__(self, checked: CheckedSheet, *, fresh: bool) -> None:
        self.checked = checked
        self.told: Context | None = Context() if fresh else None

    def before(self, positions: Sequence[int]) -> tuple[Directive, ...]:
        claims = [at for at in positions if self.checked.sheet.steps[at].role is Role.CLAIM]
        if not claims:
            return (("given", EMPTY),)
        stated = (statement_of(self.checked, at) for at in claims)
        if any(statement and statement.op == "solves" for statement in stated):
            return SKIP  # it is printed as a sentence, which no display can state
        if claims != list(positions):  # a definition, and the chain that goes on from it
            return tuple(self._telling(claims))
        # Where the checker had to draw on the rest of a page, a reader of the handout must be free to do so too.
        readings = [(reading_of(self.checked, at), statement_of(self.checked, at)) for at in positions]
        alone = all(reading and reading.claim is statement and not reading.lemmas for reading, statement in readings)
        return (*self._telling(positions), *[("claim", EMPTY)] * alone)

    def _telling(self, positions: Sequence[int]) -> Iterator[Directive]:
        claims, needed = self._needed(positions)
        bearing = self.told.relevant(*claims, *needed.facts) if self.told else None
        if not (bearing and {*bearing.facts} <= {*needed.facts} and {*bearing.definitions} <= {*needed.definitions}):
            self.told = None
            yield "reset", EMPTY
        told = self.told or Context()
        definitions = tuple(new for head, new in needed.defined.items() if told.defined.get(head) != new)
        for definition in definitions:
            yield "define", Layout().box(rel("=", definition.name, definition.value))
        for fact in needed.facts:
            if fact not in told.facts:
                yield "assume", Layout().box(fact)
        self.told = Context(told.definitions + definitions, told.facts).given(*needed.facts)

    def _needed(self, positions: Sequence[int]) -> tuple[list[Term], Context]:
        """The display's claims, and their contexts with the results from other displays that they use."""
        readings = [reading for position in positions if (reading := reading_of(self.checked, position))]
        used = (at for reading in readings for at in reading.uses if at not in positions)
        holding = (at for at in used if self.checked.outcomes[at].verdict in (Verdict.PROVED, Verdict.ASSUMED))
        results = [reading.claim for at in holding if (reading := reading_of(self.checked, at))]
        definitions = tuple(definition for reading in readings for definition in reading.context.definitions)
        facts = [fact for reading in readings for fact in reading.context.facts]
        defining = {rel("=", definition.name, definition.value) for definition in definitions}
        facts += (part for result in results for part in conjuncts(result) if part not in defining)
        return [claim for position in positions if (claim := statement_of(self.checked, position))], Context(
            definitions
        ).given(*facts)
