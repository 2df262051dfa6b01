"""What inline formulas, and statements that are no equations, add to the page's knowledge."""

from __future__ import annotations

from collections.abc import Iterator

from ...terms import FLIPPED, Op, Term, conjuncts, rel, value_of
from ..knowledge import Knowledge
from ..quantities import is_name, symbols, unquantified, widens
from ..rewriting import Order, Standing, Value
from ..symbols.sections import Section
from ..text.clauses import Clause, clauses
from ..text.lines import EQUALITIES, ORDERS, Line
from ..text.passages import Passage, Zone

_DECLARATIONS: tuple[Op, ...] = ("member", "definite", "distributed", "iid", "independent", "random", "forall")


def read_remark(passage: Passage, explained: int | None, section: Section, knowledge: Knowledge) -> None:
    """Learn from an inline formula. `explained` is the number of the display whose sentence it continues."""
    sentence = passage.sentence
    order = (passage.number, 0) if explained is None else (explained, -1)
    described = section.described.get(passage, ())
    for line in section.lines(passage) if sentence.starts_afresh or any(map(widens, described)) else ():
        for symbol in (symbol for term in line.terms for symbol in term.free):
            knowledge.release(symbol, order)
    if passage.revoked is not None:
        for symbol in symbols(term for line in section.lines(passage) for term in line.terms):
            knowledge.release(symbol, (passage.revoked, -1))
    for fact in described:
        section.note(knowledge, fact, order, passing=sentence.picks_a_case and not widens(fact))
    for term in (term for line in section.lines(passage) for term in line.terms if term.has(("numbers",))):
        for fact in filter(widens, conjuncts(term)):
            section.note(knowledge, fact, order)
    if sentence.is_hedged:
        return
    stated = (sentence.supposes or sentence.names or sentence.explains) and not sentence.picks_a_case
    if sentence.sets_out_to_prove or (passage.zone is Zone.THEOREM and sentence.concludes):
        return
    for line in _asserted(clauses(section.lines(passage))):
        defined = any(link.symbol in (":=", "equiv") for link in line.statement.links)
        for statement in conjuncts(line.whole.term) if line.whole and line.whole.term else line.relations:
            if statement.op == "rel" and statement.relation == "=":
                _read_equation(statement, stated or defined, passage, order, section, knowledge)
            else:
                declared = unquantified(statement).op in _DECLARATIONS and not (
                    sentence.picks_a_case or sentence.concludes
                )
                note_fact(statement, order, section, knowledge, passing=not (stated or declared))


def _asserted(found: list[Clause]) -> Iterator[Line]:
    """The lines that hold as they stand: no arrow joins them, no word is in doubt, and no bound has a condition."""
    if any(clause.line.statement.arrow for clause in found):
        return
    for clause in found:
        equations = all(link.symbol in EQUALITIES for link in clause.line.statement.links)
        if (not clause.caveat(None)) if equations else clause.is_unconditional(None):
            yield clause.line


def _read_equation(
    equation: Term, stated: bool, passage: Passage, order: Order, section: Section, knowledge: Knowledge
) -> None:
    name, value = equation.args
    if not name.free:
        name, value = value, name
    if not name.free or (is_name(name) and name.head in value.free):
        return
    sentence = passage.sentence
    fresh = not (knowledge.knows(name) or sentence.concludes or sentence.picks_a_case)
    if is_name(name) and (value.free or (stated and sentence.supposes)) and (stated or fresh):
        standing = Standing.DEFINED
    elif stated and not is_name(name) and (sentence.stipulates or name.free != value.free):
        section.note(knowledge, equation, order)
        return
    else:
        special = is_name(name) and (sentence.picks_a_case or knowledge.knows(name) or is_name(value) or not value.free)
        standing = Standing.SETTING if special else Standing.DERIVED
    section.learn(
        knowledge, Value(name, value, standing, order, section.number, None, stated and standing is Standing.DEFINED)
    )


def note_fact(statement: Term, order: Order, section: Section, knowledge: Knowledge, passing: bool = False) -> None:
    """Note a bound or a declaration, with what a distribution requires of its parameters."""
    for part in conjuncts(statement):
        if part.op == "rel" and part.relation in (*ORDERS, "!=") and part.free:
            if value_of(part.args[0]) is not None:
                part = rel(FLIPPED[part.relation], *reversed(part.args))
        elif part.op not in _DECLARATIONS or (part.op == "member" and part.args[1].is_a("sym", "opaque", "space")):
            continue
        section.note(knowledge, part, order, passing)
