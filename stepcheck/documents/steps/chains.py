"""A display's statements as steps, link by link, and what each adds to the pool."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from ...elaborate.approximations import is_figure
from ...latex import Link
from ...model import Role
from ...terms import ZERO, Term, conjuncts, node, rel
from ...terms.approximations import is_approximate
from ...terms.statements import unquantified
from ..pool.hypotheses import Hypothesis, Origin, key
from ..pool.learning import learn_constraint, learn_fact, learn_value
from ..pool.meanings import is_standard
from ..pool.sentences import note_bounds
from ..quantities import is_name, is_quantity, is_slope, symbols
from ..text.clauses import clauses
from ..text.lines import EQUALITIES, STATEMENTS, related, stand_ins
from ..text.passages import Passage, Zone
from ..text.prose import Sentence
from .approaches import add_approach
from .identities import is_identity
from .reasons import heed_objections, qualify, reason_rows
from .relations import add_meaning, implication
from .roles import Argument, Stated, give_role
from .written import WrittenStep, linked, unread

_OUTSIDE_FACT = "it brings in a fact from outside the page"
#: Only so many of a chain's first sides are remembered as names of its later ones.
_HEADS = 3


def read_display(argument: Argument, passage: Passage, given: str | None) -> None:
    """Add a display's steps to the page. `given` is the source that the directive of that name cites."""
    sentence, rows = passage.sentence, argument.rows
    if passage.zone is Zone.THEOREM and sentence.before not in ("", "and", "or"):
        supposing = sentence.supposes or sentence.names
        argument.concluding = not supposing and (argument.concluding or not sentence.explains)
    argument.unusual = argument.unusual or sentence.changes_the_rules or argument.section.names_a_ring(passage)
    found = clauses(argument.section.lines(passage))
    for clause, following in zip(found, [*found[1:], None], strict=False):
        first, sides, previous = len(rows), list(clause.line.sides), None
        if sides and sides[0].formula.empty and argument.last_side:
            sides[0], previous = argument.last_side
        own = passage.sentence_at(clause.line.statement.start)
        worded = passage if own is sentence else replace(passage, sentence=own)
        stated = Stated(argument, worded, clause, sides, following.line if following else None)
        if clause.line.whole:
            _read_whole(stated, given)
        else:
            _read_chain(stated, previous, given)
        for term in rows[first].local if rows[first:] and rows[first].role is not Role.CLAIM else ():
            note_bounds(term, (passage.number, 0), argument.section, argument.pool, passing=term.op != "distributed")
        argument.seen |= symbols(clause.line.terms)
        _add_reasons(stated, given)
        for row in rows[first:]:
            start = row.sides[-1].formula.start if row.sides else clause.line.statement.start
            for words in dict.fromkeys((sentence, passage.sentence_at(start))):
                argument.unusual = argument.unusual or (words is not sentence and words.changes_the_rules)
                _heed_sentence(row, words, passage, argument)


def _heed_sentence(row: WrittenStep, sentence: Sentence, passage: Passage, argument: Argument) -> None:
    """Note why a row may not be meant as it is read."""
    if argument.unusual or sentence.warns or (sentence.disclaims and not row.chained):
        row.doubt = "the page may not mean it as true in ordinary arithmetic"
    elif sentence.neglects:
        row.doubt = row.doubt or "the page says that it leaves something out"
    elif row.claim and row.claim.relation == "=" and argument.section.compares_sizes(passage):
        row.doubt = row.doubt or "the page may mean it only as an approximation"
    elif row.claim and argument.section.has_unlike_sums(row.claim):
        row.doubt = row.doubt or "its sums have no limits, and the page gives their indices different ranges"
    elif _has_two_products(passage, row):
        row.doubt = row.doubt or "its star may be another operation than its dot"
    if sentence.leaves_the_reals or (row.claim and row.claim.has(("div",)) and argument.section.names_a_ring(passage)):
        row.presumed += ("its arithmetic is that of real numbers",)
    if sentence.approximates:
        row.worded, row.approximate = "the page may mean it only as an approximation", True
    elif sentence.appeals or sentence.is_a_case or row.reason.lower().startswith(("since", "because")):
        row.worded = row.worded or "it may rest on a fact that the page gives only in words"


def _has_two_products(passage: Passage, row: WrittenStep) -> bool:
    return r"\cdot " in passage.piece.text and " * " in row.text


def _hypothesis(stated: Stated, term: Term, origin: Origin) -> Hypothesis:
    """A statement that the last step establishes. A theorem is of use only after its proof."""
    row, section = stated.argument.rows[-1], stated.argument.section
    order = section.end if stated.is_goal and row.role is Role.CLAIM else row.order
    return Hypothesis(term, origin, order, section.number, row.place, len(stated.argument.rows) - 1, domain=row.local)


def _add_reasons(stated: Stated, given: str | None) -> None:
    """A brace that equates its part with a new name defines that name."""
    argument = stated.argument
    braces = {line.sides[-1] for line in stated.clause.reasons if line.statement.braced and line.sides}
    for row in reason_rows(stated.passage, stated.clause, argument.section.notation, stated.order, alone=False):
        row.order = stated.order
        argument.rows.append(row)
        if not row.claim or row.role is Role.UNREAD:
            continue
        if given is not None:
            row.role, row.reason = Role.CITED, given
        if row.claim.op != "rel" or row.claim.relation != "=":
            continue
        part, name = row.claim.args
        new = is_name(name) and name.head not in part.free and not argument.pool.knows(name)
        if braces.intersection(row.sides) and (
            row.role is Role.DEFINITION or (new and not _is_used(stated, name, row))
        ):
            row.role = Role.DEFINITION
            hypothesis = _hypothesis(stated, rel("=", name, part), Origin.DEFINITION)
            hypothesis.announced = True
            learn_value(hypothesis, argument.section, argument.pool)


def _is_used(stated: Stated, name: Term, row: WrittenStep) -> bool:
    """Whether a name stands in an earlier formula of the section, or in an earlier side of this statement."""
    section, start = stated.argument.section, row.sides[-1].formula.start
    earlier = [side.term for side in stated.sides if side.term and side.formula.start <= start]
    return name.head in symbols(earlier) or section.first_uses.get(name.head, inf) < stated.passage.number


def _read_whole(stated: Stated, given: str | None) -> None:
    """A bare expression, or a statement that is no chain, such as a distribution."""
    argument, passage, whole, statement = stated.argument, stated.passage, stated.line.whole, stated.line.statement
    assert whole
    if not stated.clause.is_step:
        argument.last_side = (whole, None) if whole.term else argument.last_side
        return
    if (term := whole.term) is None:
        argument.rows += [unread(passage, whole, statement.start, statement.end, stated.order)] if whole.error else []
        return
    row = WrittenStep(passage.piece.place(statement.start, statement.end), stated.order, claim=term)
    row.text = passage.piece.written(statement.start, statement.end)
    supposed = passage.sentence.supposes or (stated.leads_on and term.free) or _declares(stated, term)
    if given is not None:
        row.role, row.reason = Role.CITED, given
    elif argument.last and statement.arrow and term.is_a("or", "and"):
        _follow(stated, row, argument.last)
    elif not statement.arrow and supposed:
        row.role = Role.PREMISE
    elif not (term.op == "or" or is_approximate(term)) and not all(
        part.op == "rel" and is_identity(part) for part in conjuncts(term)
    ):
        row.doubt = _OUTSIDE_FACT
    qualify(row, stated.clause, None)
    add_approach(row, passage, argument.section)
    argument.rows.append(row)
    if row.role is not Role.CLAIM and stated.clause.is_unconditional(None):
        note_bounds(term, row.order, argument.section, argument.pool)
    origin = Origin.RESULT if row.role is Role.CLAIM else Origin.PREMISE
    argument.last = _hypothesis(stated, term, origin) if row.claim else None
    if argument.last and term.op == "and" and all(part.op == "rel" for part in term.args):
        learn_constraint(argument.last, argument.section, argument.pool)


def _declares(stated: Stated, statement: Term) -> bool:
    """Whether it says of new symbols what they are: a range, a shape or a distribution."""
    sentence = stated.passage.sentence
    cores = [unquantified(part) for part in conjuncts(statement)]
    subjects = [core.args[core.op == "rel" and not core.args[0].free] for core in cores if core.args]
    if stated.is_goal or sentence.concludes or sentence.is_hedged or not subjects:
        return False
    plain = all(subject.free and not subject.is_a("add", "mul", "div", "pow", *STATEMENTS) for subject in subjects)
    return plain and stated.argument.seen.isdisjoint(subjects[0].free) and not stated.earlier(subjects[0])


def _follow(stated: Stated, row: WrittenStep, before: Hypothesis) -> None:
    """Make the step an implication, as its arrow says."""
    assert row.claim
    assert before.step is not None
    row.claim = implication(stated.line.statement.arrow or "=>", before.term, row.claim)
    row.sides, row.previous = (*stated.argument.rows[before.step].sides, *row.sides), before.step


def _read_chain(stated: Stated, previous: int | None, given: str | None) -> None:
    argument, sides = stated.argument, stated.sides
    first = len(argument.rows)
    for at, link in enumerate(stated.line.statement.links):
        if stated.passage.between_rows:
            _heed_words_above(stated, link.start)
        row = linked(stated.passage, stated.line, sides, at, stated.order)
        if named := stand_ins(sides[at], sides[at + 1], argument.section.notation):
            row = linked(stated.passage, stated.line, (*sides[:at], *named, *sides[at + 2 :]), at, stated.order)
            names = sorted(sides[at].formula.unknown_commands | sides[at + 1].formula.unknown_commands)
            row.presumed = tuple(f"the macro {name[1:]} is an ordinary quantity" for name in names)
            row.doubt = row.undefined = f"{names[0]} is not defined, and the step may rest on its meaning"
        row.previous, row.continues = previous, bool(at) or sides[0] is not stated.line.sides[0]
        if row.role is Role.CLAIM and row.doubt is None:
            _cast(stated, row, at, link, given)
        qualify(row, stated.clause, link)
        heed_objections(row, argument.section)
        add_approach(row, stated.passage, argument.section)
        previous = len(argument.rows)
        argument.rows.append(row)
        _learn_values(stated, at)
    if not stated.following:
        argument.rows[-1].label = argument.rows[-1].label or stated.passage.piece.label
    argument.last_side = sides[-1], previous
    _learn_statement(stated, argument.rows[first:])


def _heed_words_above(stated: Stated, offset: int) -> None:
    """What words between rows say of a symbol holds from the next row on."""
    argument, (number, row) = stated.argument, stated.order
    for passage in stated.passage.between_rows:
        if passage not in argument.heeded and (passage.interrupts or 0) < offset:
            argument.heeded.add(passage)
            order, sentence = (number, row - 1), passage.sentence
            terms = [term for line in argument.section.lines(passage) for term in line.terms]
            for symbol in symbols(terms) if sentence.starts_afresh else ():
                argument.pool.facts.release(symbol, order)
            for fact in argument.section.described.get(passage, ()):
                learn_fact(fact, order, argument.section, argument.pool, passing=sentence.picks_a_case)


def _cast(stated: Stated, row: WrittenStep, at: int, link: Link, given: str | None) -> None:
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    argument, supposed = stated.argument, stated.passage.sentence.supposes
    add_meaning(row, link, argument.section.notation)
    if row.claim and link.symbol == "approx" and given is None and not row.continues:
        _cast_approximation(stated, row, link, left, right)
        return
    if row.claim is None or ((row.claim.op == "similar" or _is_taylor_series(left, right)) and given is None):
        return
    if given is not None:
        row.role, row.reason = Role.CITED, given or row.reason
    elif row.claim.op == "distributed" and supposed:
        row.role = Role.PREMISE
    elif row.claim.op != "rel":
        row.doubt = _OUTSIDE_FACT
    elif link.symbol == "=:" and is_name(right):
        row.role = Role.DEFINITION
    elif link.symbol == "congruent" or row.doubt or (row.written and not row.claim.free):
        row.role = Role.PREMISE if row.claim.free and supposed else row.role
    elif not row.continues and stated.line.statement.arrow and argument.last:
        _follow(stated, row, argument.last)
    elif not row.continues:
        give_role(stated, row, link, row.claim)
        row.stationary = stated.sets_to_zero
    elif is_name(left) and (
        link.symbol == ":=" or (at and link.symbol == "=" and _is_new_function(stated, left, right))
    ):
        row.role = Role.DEFINITION
    elif row.claim.relation == "=" and at and not stated.line.equal_from[at]:
        _cast_around_zero(stated, row, at, row.claim)
    if row.rounded and row.claim and row.claim.op != "rel":
        follows = row.claim.op == "implies" and row.claim.args[1] is rel("=", left, right)
        row.rounded = node("implies", row.claim.args[0], row.rounded) if follows else None


def _is_taylor_series(function: Term, series: Term) -> bool:
    """Whether a function is expanded in its own derivatives, which defines nothing."""
    derivatives = (use for use in series.find(("apply",)) if use.signature.orders)
    return is_approximate(series) and any(use.head is function.head for use in derivatives)


def _cast_approximation(stated: Stated, row: WrittenStep, link: Link, left: Term, right: Term) -> None:
    """A number for a name has the role that it would have after `=`."""
    claim, last = row.claim, stated.argument.last
    if stated.line.statement.arrow == "=>" and last:
        _follow(stated, row, last)
    elif is_name(left) and is_figure(right):
        row.claim = rel("=", left, right)
        give_role(stated, row, link, row.claim)
        row.claim = claim
    elif left.free and stated.passage.sentence.supposes:
        row.role = Role.PREMISE


def _is_new_function(stated: Stated, name: Term, value: Term) -> bool:
    """Whether a chain that is a definition so far goes on to define g in `Y = g(X) = X + c`."""
    general = name.op == "apply" and all(argument.op == "sym" for argument in name.args)
    general = general and not is_standard(name, value)
    return general and stated.argument.rows[-1].role is Role.DEFINITION and not stated.earlier(name)


def _cast_around_zero(stated: Stated, row: WrittenStep, at: int, equation: Term) -> None:
    """The rows of a chain that begins `0 =` may be successive equations, and a last `= 0` may be a condition."""
    left, right = equation.args
    head = stated.sides[0].term
    if left is ZERO and (earlier := stated.sides[at - 1].term):
        row.written, row.claim = equation, node("implies", rel("=", earlier, ZERO), equation)
        row.sides = stated.sides[at - 1], row.sides[1]
    elif right is ZERO:
        before = stated.argument.rows[-1]
        partial = before.written is not None and before.claim is not None and is_slope(before.claim.args[0])
        if left.free and (partial or stated.sets_to_zero) and head is not ZERO and at + 2 == len(stated.sides):
            row.role = Role.PREMISE
    elif head is ZERO:
        row.weaker = node("implies", rel("=", ZERO, left), rel("=", ZERO, right))


def _learn_values(stated: Stated, at: int) -> None:
    """What the last step, the chain's link number `at`, says of the chain's head and of the quantities along it."""
    argument, line = stated.argument, stated.line
    row, link = argument.rows[-1], line.statement.links[at]
    left, right = stated.sides[at].term, stated.sides[at + 1].term
    if row.claim is None or left is None or right is None:
        return
    vanishing = ZERO in (left, right) and stated.sets_to_zero
    if vanishing or (row.role is Role.PREMISE and (stated.leads_on or stated.passage.sentence.solves)):
        return
    if row.role in (Role.PREMISE, Role.CITED) and stated.clause.is_unconditional(link):
        learn_fact(row.claim, row.order, argument.section, argument.pool)
    if link.symbol in EQUALITIES and is_name(right) and not is_name(left) and key(right) not in left.free:
        new = link.symbol == "=:" or argument.section.first_uses.get(key(right), 0) >= stated.passage.number
        _learn_value(stated, right, left, link.symbol == "=:", special=not new)
    for position in dict.fromkeys((at, *range(min(at, _HEADS)))):
        name = stated.sides[position].term
        rounds = link.symbol == "approx" and is_figure(right) and (not at or line.equal_from[at - 1] <= position)
        named = (
            name and name.free and (not position or is_quantity(name)) and (rounds or line.equal_from[at] <= position)
        )
        if name and named and (name.size > right.size or name not in right.find((name.op,))):
            defines = row.naming or row.role in (Role.DEFINITION, Role.CITED)
            _learn_value(stated, name, right, defines and name is left and is_name(name))


def _learn_value(stated: Stated, name: Term, value: Term, defines: bool, special: bool = False) -> None:
    sentence = stated.passage.sentence
    special = special or (not defines and is_quantity(name) and name.op != "sym" and stated.is_a_case)
    origin = Origin.CASE if special else Origin.DEFINITION if defines else Origin.RESULT
    hypothesis = _hypothesis(stated, rel("=", name, value), origin)
    hypothesis.rounded = is_approximate(stated.argument.rows[-1].claim or value) and is_figure(value)
    hypothesis.announced = (
        defines and not sentence.concludes and (stated.passage.zone is not Zone.TEXT or not sentence.continues)
    )
    learn_value(hypothesis, stated.argument.section, stated.argument.pool)


def _learn_statement(stated: Stated, rows: Sequence[WrittenStep]) -> None:
    """Keep what the chain says as a whole, for later statements to follow from."""
    argument, links = stated.argument, stated.line.statement.links
    terms = [side.term for side in stated.sides]
    others = {link.symbol for link in links}.difference(EQUALITIES)
    if rows[0].continues and argument.last and argument.last.step == rows[0].previous:
        terms[0] = argument.last.term.args[0] if argument.last.term.relation == "=" else terms[0]
    left, right = terms[-2] if terms[-1] is ZERO and not others else terms[0], terms[-1]
    statement = related(min(others, default="="), left, right) if left and right and len(others) < 2 else None
    limited = others and rows[0].role is not Role.CLAIM and not stated.clause.is_unconditional(None)
    argument.last = None
    unclear = any(caveat and not caveat.narrows for caveat in map(stated.clause.caveat, links))
    if statement is None or statement.op != "rel" or limited or unclear:
        return
    assumed = rows[-1].role in (Role.PREMISE, Role.CITED)
    hypothesis = _hypothesis(stated, statement, Origin.PREMISE if assumed else Origin.RESULT)
    argument.last = None if stated.is_goal else hypothesis
    if statement.free and not is_identity(statement) and (others or not _gives_a_value(stated, *statement.args)):
        learn_constraint(hypothesis, argument.section, argument.pool)


def _gives_a_value(stated: Stated, name: Term, value: Term) -> bool:
    """Unlike a recurrence or a differential equation, whose function has no value of its own."""
    return stated.is_known_slope(name) if is_slope(name) else is_quantity(name) and key(name) not in value.free
