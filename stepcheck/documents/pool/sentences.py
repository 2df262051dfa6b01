"""What the formulas in sentences add to the pool."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...elaborate.approximations import is_figure
from ...terms import FLIPPED, Op, Term, conjuncts, rel, value_of
from ...terms.statements import unquantified
from ..quantities import is_name, is_quantity, is_slope, symbols, widens
from ..steps.identities import is_identity
from ..symbols.sections import Section
from ..text.clauses import Clause, clauses
from ..text.lines import EQUALITIES, ORDERS, Line
from ..text.passages import Passage, Zone
from .facts import Order
from .hypotheses import Hypothesis, Origin, Pool, key
from .learning import learn_constraint, learn_fact, learn_value

_DECLARATIONS: tuple[Op, ...] = (
    "member",
    "definite",
    "distributed",
    "iid",
    "independent",
    "random",
    "stationary",
    "forall",
)


_LOOSE_LAW = re.compile(r"asymptotic|approximat|(?:given|conditional(?:ly)? on) \$\d+\$")
_OTHER_PARAMETERS = {"normal": "precision|standard deviation", "exponential": "mean|scale", "gamma": "scale"}


def read_sentence(passage: Passage, explained: int | None, section: Section, pool: Pool) -> None:
    """Learn from an inline formula. `explained` is the number of the display whose sentence it continues."""
    sentence, lines = passage.sentence, section.lines(passage)
    order = (passage.number, 0) if explained is None else (explained, -1)
    described = section.described.get(passage, ())
    terms = [term for line in lines for term in line.terms]
    for symbol in symbols(terms):
        if sentence.starts_afresh or any(map(widens, described)):
            pool.facts.release(symbol, order)
        if passage.revoked is not None:
            pool.facts.release(symbol, (passage.revoked, -1))
    if sentence.generalises and len(terms) == 1 and terms[0].is_a("sym", "apply"):
        pool.forget(terms[0].name, order)
    for fact in described:
        learn_fact(fact, order, section, pool, passing=sentence.picks_a_case and not widens(fact))
    for fact in (fact for term in terms if term.has(("numbers",)) for fact in conjuncts(term) if widens(fact)):
        learn_fact(fact, order, section, pool)
    if sentence.is_hedged or sentence.sets_out_to_prove or (passage.zone is Zone.THEOREM and sentence.concludes):
        return
    stated = (sentence.supposes or sentence.names or sentence.explains) and not sentence.picks_a_case
    for line in _asserted(clauses(lines)):
        defined = any(link.symbol in (":=", "equiv") for link in line.statement.links)
        if (rounded := _rounded_value(line)) is not None:
            _read_equation(rounded, stated, passage, order, section, pool, rounded=True)
        for statement in _relations(line):
            if statement.op == "rel" and statement.relation == "=":
                _read_equation(statement, stated or defined, passage, order, section, pool)
                continue
            new = any(section.first_uses.get(symbol) == passage.number for symbol in statement.free)
            declares = new or unquantified(statement).op in _DECLARATIONS
            holds = stated or (declares and not (sentence.picks_a_case or sentence.concludes))
            holds &= not _may_be_another_law(statement, passage)
            note_bounds(statement, order, section, pool, passing=not holds)


def _may_be_another_law(statement: Term, passage: Passage) -> bool:
    """Whether words make a law approximate or conditional, or give its parameter another meaning than ours."""
    if (core := unquantified(statement)).op != "distributed":
        return False
    law, before, after = core.args[1], passage.sentence.before, passage.sentence.after
    other = _OTHER_PARAMETERS.get(law.name) if law.args and law.args[-1].op != "pow" else None
    return bool(
        _LOOSE_LAW.search(before)
        or _LOOSE_LAW.match(after.lstrip(" ,("))
        or (other and re.search(other, f"{before} {after}"))
    )


def _asserted(found: list[Clause]) -> Iterator[Line]:
    """The lines that hold as they stand: no arrow joins them, no word is in doubt, and no bound has a condition."""
    if any(clause.line.statement.arrow for clause in found):
        return
    for clause in found:
        equations = all(link.symbol in EQUALITIES for link in clause.line.statement.links)
        if (not clause.caveat(None)) if equations else clause.is_unconditional(None):
            yield clause.line


def _rounded_value(line: Line) -> Term | None:
    """The equation for `g ≈ 9.81`."""
    if not line.sides or line.statement.links[-1].symbol != "approx":
        return None
    name, value = line.sides[0].term, line.sides[-1].term
    return rel("=", name, value) if name and value and is_name(name) and is_figure(value) else None


def _relations(line: Line) -> tuple[Term, ...]:
    """Those of its links, and what `a = b = 0` says of a."""
    if line.whole:
        return tuple(conjuncts(line.whole.term)) if line.whole.term else ()
    first, last = line.sides[0].term, line.sides[-1].term
    joined = len(line.sides) > 2 and not line.equal_from[-1]
    return (*line.relations, rel("=", first, last)) if joined and first and last else line.relations


def _read_equation(
    equation: Term, stated: bool, passage: Passage, order: Order, section: Section, pool: Pool, rounded: bool = False
) -> None:
    """An equation is granted if the sentence assumes it, or if nothing before it could contradict it."""
    name, value = equation.args
    if not name.free or (is_name(value) and not is_name(name) and not pool.knows(value)):
        name, value = value, name
    sentence, equation = passage.sentence, rel("=", name, value)
    recurrence = is_name(name) and name.head in value.free
    if recurrence and name.args:
        learn_constraint(
            Hypothesis(equation, Origin.PREMISE, order, section.number, passage.piece.place()), section, pool
        )
    if not name.free or recurrence or (is_identity(equation) and not (stated and sentence.stipulates)):
        return
    known = any(pool.earlier(symbol, order, section.number) for symbol in name.free) or pool.knows(name)
    tied = pool.constraints({symbol.name for symbol in name.free}, order, section.numbers)
    fresh = not (known or tied or sentence.picks_a_case)
    if not is_name(name):
        origin = Origin.PREMISE if stated or fresh else Origin.CASE if sentence.picks_a_case else Origin.RESULT
    elif (stated and (value.free or sentence.supposes)) or (fresh and value.free and not sentence.concludes):
        origin = Origin.DEFINITION
    elif fresh and not (value.free or sentence.concludes) and section.first_uses.get(key(name)) == passage.number:
        origin = Origin.PREMISE
    else:
        special = sentence.picks_a_case or known or is_name(value) or not value.free
        origin = Origin.CASE if special else Origin.RESULT
    hypothesis = Hypothesis(equation, origin, order, section.number, passage.piece.place(), rounded=rounded)
    hypothesis.announced = stated and origin is Origin.DEFINITION
    learn_value(hypothesis, section, pool)
    if is_slope(name) or not is_quantity(name):
        learn_constraint(hypothesis, section, pool)
    if stated and not is_name(name):
        learn_fact(equation, order, section, pool)


def note_bounds(statement: Term, order: Order, section: Section, pool: Pool, passing: bool = False) -> None:
    """Keep the bounds and the declarations in a statement."""
    for part in conjuncts(statement):
        if part.op == "rel" and part.relation in (*ORDERS, "!=") and part.free:
            if value_of(part.args[0]) is not None:
                part = rel(FLIPPED[part.relation], *reversed(part.args))
        elif part.op not in _DECLARATIONS or (part.op == "member" and part.args[1].is_a("sym", "opaque", "space")):
            continue
        learn_fact(part, order, section, pool, passing)
