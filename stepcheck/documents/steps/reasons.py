"""What stands beside a statement: its conditions, words that were not understood, and reasons, which are claims too."""

from __future__ import annotations

from collections.abc import Iterator

from ...elaborate.approximations import is_numerical
from ...latex import Caveat, Link, Notation
from ...model import Role
from ...terms import Term
from ...terms.approximations import is_approximate
from ..pool.facts import Order
from ..quantities import is_name, is_slope, symbols
from ..symbols.sections import Section
from ..text.clauses import Clause
from ..text.lines import Line
from ..text.passages import Passage
from .approaches import over_the_arrow, says_where
from .identities import is_identity, may_be_another_sum
from .relations import add_meaning
from .written import WrittenStep, linked, unread

_NO_IDENTITY = "it may be a fact about its symbols that the page does not state"
_BY_CASES = "the rows of its chain may be separate cases"


def qualify(row: WrittenStep, clause: Clause, link: Link | None) -> None:
    """Put a row under the conditions and reasons of its link. With a caveat, nothing is known of what it claims."""
    facts, row.guessed, row.quantified = clause.facts(), clause.guesses(link), clause.quantified()
    if row.claim and is_approximate(row.claim):
        facts += tuple(over_the_arrow(clause))
    elif _has_approximation(clause):
        facts = tuple(fact for fact in facts if not says_where(fact))
    if clause.has_cases:
        row.guessed, row.doubt = (*facts[:1], *row.guessed), _BY_CASES
    else:
        row.local = tuple(dict.fromkeys(row.local + facts))
    if row.quantified and row.claim and is_approximate(row.claim) and row.claim.has(("order", "similar")):
        _heed(row, Caveat("an approximation is claimed for all values, and not in a limit"))
    if row.claim and row.claim.has(("tuple",)) and may_be_another_sum(row.claim):
        row.doubt = row.doubt or "its pairs may be added as fractions, intervals or the points of a curve are"
    _heed(row, clause.caveat(link))


def heed_objections(row: WrittenStep, section: Section) -> None:
    """A claim is open if its section shows that it is not about real constants and the usual signs."""
    if row.role is Role.CLAIM and row.claim:
        row.presumed += tuple(section.objections.presumed(row.claim))
        row.local += tuple(section.objections.complexes(row.claim, row.order[0]))
        if objection := section.objections.against(row.claim, row.sides, row.order[0]):
            _heed(row, Caveat(objection))


def _has_approximation(clause: Clause) -> bool:
    """Then a limit beside the chain is meant for that link, and the others are exact."""
    loose = any(link.symbol in ("approx", "sim", "to") for link in clause.line.statement.links)
    return loose or any(map(is_approximate, clause.line.terms))


def _heed(row: WrittenStep, caveat: Caveat | None) -> None:
    if caveat and (row.role is Role.CLAIM or (caveat.denies and row.role is not Role.UNREAD)):
        if caveat.narrows:
            row.worded = caveat.cause
        else:
            row.role, row.claim, row.written, row.doubt = Role.CLAIM, None, None, caveat.cause


def reason_rows(
    passage: Passage, clause: Clause, notation: Notation, order: Order, alone: bool
) -> Iterator[WrittenStep]:
    """A row for each relation in a clause's reasons."""
    stated = symbols(clause.line.terms)
    for line in clause.reasons:
        for row in side_rows(passage, line, notation, order):
            if line.statement.braced and alone and row.doubt is _NO_IDENTITY:
                row.doubt = None
            if line.statement.braced and row.claim and not (row.head or row.claim).free <= stated:
                row.doubt = "it may hold only for the values that its sum or integral takes"
            row.alone, row.local = alone, row.local + clause.facts()
            if not line.statement.in_sentence or (row.claim and not (row.doubt or row.worded)):
                yield row


def _is_checkable(claim: Term) -> bool:
    """Whether it has only numbers and units, or approximates an expression by one in the same symbols."""
    expands = claim.is_a("rel", "similar") and is_approximate(claim) and claim.args[0].free == claim.args[1].free
    return is_numerical(claim) or (expands and not is_name(claim.args[0]))


def side_rows(passage: Passage, line: Line, notation: Notation, order: Order) -> Iterator[WrittenStep]:
    """The rows of a statement made in passing, which can be a mistake only if it is written as an identity."""
    statement, whole = line.statement, line.whole
    if whole and whole.error and statement.links:
        yield unread(passage, whole, statement.start, statement.end, order)
    elif whole and line.states:
        text = passage.piece.written(statement.start, statement.end)
        row = WrittenStep(passage.piece.place(statement.start, statement.end), order, claim=whole.term, text=text)
        row.doubt = _NO_IDENTITY
        _heed(row, Clause(line).caveat(None))
        yield row
    for at, link in enumerate(statement.links if line.sides else ()):
        row = linked(passage, line, line.sides, at, order)
        if row.role is Role.CLAIM and not row.doubt:
            add_meaning(row, link, notation)
        if link.symbol in (":=", "=:") and row.claim:
            row.role = Role.DEFINITION
        elif row.claim and not (
            row.doubt
            or is_identity(row.claim)
            or _is_checkable(row.claim)
            or (row.claim.args and is_slope(row.claim.args[0]))
        ):
            row.doubt = _NO_IDENTITY
        _heed(row, Clause(line).caveat(link))
        yield row
