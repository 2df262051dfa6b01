"""The logic of a formula: what it states, under which conditions, and for which reasons."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from ...latex import Caveat, Link, Parsed, Tie, negation, ranges_in, unknown_words
from ...terms import COMPLEXES, REALS, Term, conjunction, conjuncts, node
from ...terms.statements import index_symbols
from .lines import ORDERS, STATEMENTS, Line, Side

_ACTIONS = ("tak", "put", "substitut")
_NO_VERBS = ("in ", "for ", "with ", "on ", "as ", "and ", "otherwise")
_UNREAD = Caveat("what qualifies it was not understood")


@dataclass(eq=False, slots=True)
class Clause:
    """A line that is stated, and not only supposed or given as a reason."""

    line: Line
    conditions: list[Line] = field(default_factory=list)
    reasons: list[Line] = field(default_factory=list)
    """Claims of their own, which it may call on."""
    nearby: list[Line] = field(default_factory=list)
    """The conditions of another row, which may be meant for it too."""

    @property
    def is_step(self) -> bool:
        """Whether it states something. A bare expression that "converges" does, and one that is not read may."""
        statement = self.line.statement
        worded = statement.trail[:1].isalpha() and not (statement.qualifies or statement.trail.startswith(_NO_VERBS))
        whole = self.line.whole
        broken = bool(whole and whole.error and (whole.error.suspect or whole.formula.may_hide_a_relation))
        return (
            self.line.states
            or worded
            or broken
            or bool(statement.arrow)
            or bool(statement.caveat and statement.caveat.denies)
        )

    def facts(self) -> tuple[Term, ...]:
        return tuple(filter(None, map(_fact, self.conditions)))

    def quantified(self) -> frozenset[Term]:
        """The symbols for all of whose real or complex values it is claimed."""
        facts = (_fact(line) for line in self.conditions if line.statement.tie is Tie.FOR_ALL)
        parts = (part for fact in facts if fact for part in conjuncts(fact) if part.op == "member")
        return frozenset(part.args[0] for part in parts if part.args[1] in (REALS, COMPLEXES))

    def guesses(self, link: Link | None) -> tuple[Term, ...]:
        """What a link may rest on, though nothing grants it: a reason beside it or in the side before."""
        if not (self.reasons or self.nearby):
            return ()
        links = self.line.statement.links
        at = links.index(link) if link else 0
        start = links[at - 1].start if link and at else 0
        end = links[at + 1].start if link and at + 1 < len(links) else None
        near = (line for line in self.reasons if start <= line.statement.start <= (end or line.statement.start))
        return tuple(filter(None, map(_fact, (*near, *self.nearby))))

    def caveat(self, link: Link | None) -> Caveat | None:
        """What was not understood in a link or its conditions, a denial first."""
        found = [link.caveat if link else _caveat_of(self.line), self.line.statement.caveat]
        if not self.line.states and self.line.statement.trail:
            found.append(unknown_words(self.line.statement.trail, denies=True))
        elif not self.line.states and self.line.statement.arrow:
            found.append(Caveat("what follows the arrow is no statement", denies=True))
        elif not self.line.statement.links and self.line.said and self.line.said.op not in STATEMENTS:
            found.append(Caveat("the checker has no meaning for the way its relations are joined", denies=True))
        found += map(_caveat_of_condition, self.conditions)
        found += (line.statement.caveat for line in self.reasons if not link or line.statement.row == link.row)
        return max(filter(None, found), key=lambda caveat: (caveat.denies, not caveat.narrows), default=None)

    def is_unconditional(self, link: Link | None) -> bool:
        """Whether nothing limits it but the ranges of its own symbols and indices."""
        if not self.conditions:
            return not self.caveat(link)
        stated = {symbol for term in self.line.terms for symbol in term.free}
        indices = {symbol for term in self.line.terms for symbol in index_symbols(term)}
        ranges = (
            ranges_in([fact]) or fact.free <= indices or (fact.op == "member" and fact.args[0] in stated)
            for fact in self.facts()
        )
        return not self.caveat(link) and all(ranges)

    @property
    def has_cases(self) -> bool:
        """Whether its rows put different conditions on one symbol, as `= x if x > 0`, `= -x if x < 0` do."""
        cases = [(line.statement.row, fact) for line in self.conditions if (fact := _fact(line))]
        first_row, first = cases[0] if cases else (0, None)
        return any(row != first_row and first and fact is not first and fact.free == first.free for row, fact in cases)


def clauses(lines: Sequence[Line]) -> list[Clause]:
    """The lines that are stated, each with those that qualify it. A qualifier of nothing is stated itself."""
    if len(lines) == 1:
        return [Clause(_standing_alone(lines[0]))]
    found: list[Clause] = []
    opening: list[Line] = []
    runs = [list(run) for _, run in groupby(_with_alternatives(lines), key=lambda line: line.statement.qualifies)]
    for run, following in zip(runs, [*runs[1:], []], strict=False):
        if not run[0].statement.qualifies:
            found += (Clause(line) for line in run)
            for clause in found[-len(run) :]:
                opening = _open(clause, opening)
            continue
        cut = _start_of_opening(run, found[-1].line if found else None, following[0] if following else None)
        if cut:
            _attach(found[-1], run[:cut])
            _share(found)
        if following:
            opening = run[cut:] or opening
        elif rest := run[cut:]:
            last = max((at for at, line in enumerate(rest) if line.statement.links), default=len(rest) - 1)
            found.append(Clause(rest[last] if last else _standing_alone(rest[0])))
            _attach(found[-1], [*rest[:last], *rest[last + 1 :]])
    for before, clause in pairwise(found):
        if before.conditions and before.line.states and not clause.line.states and _is_a_case(clause):
            caveat = Caveat("it gives the value in another case, with no relation of its own", denies=True)
            clause.line = replace(clause.line, statement=replace(clause.line.statement, caveat=caveat))
    return _with_conjunctions(found)


def _is_a_case(clause: Clause) -> bool:
    return bool(clause.conditions) or clause.line.statement.trail.startswith("otherwise")


def _standing_alone(line: Line) -> Line:
    """A quantifier that governs nothing has swallowed its statement."""
    if line.statement.tie not in (Tie.FOR_ALL, Tie.EXCEPTION):
        return line
    caveat = Caveat(f'it is not clear what "{line.statement.lead}" governs', denies=True)
    return replace(line, statement=replace(line.statement, caveat=caveat))


def _start_of_opening(run: Sequence[Line], before: Line | None, after: Line | None) -> int:
    """Where the qualifiers of the line before end, and those that open the next one begin."""
    if before is None or after is None:
        return len(run) if before else 0
    last, ended = run[-1].statement, _last_row(before)
    own_row = ended < last.row == after.statement.row
    if not (own_row or last.introduces or after.statement.lead == "then") or after.statement.arrow:
        return len(run)
    firsts = (at for at, line in enumerate(run) if line.statement.row == last.row and _is_condition(line))
    return next(firsts, len(run))


def _last_row(line: Line) -> int:
    return line.statement.links[-1].row if line.statement.links else line.statement.row


def _attach(clause: Clause, qualifiers: Sequence[Line]) -> None:
    for before, line in zip([None, *qualifiers], qualifiers, strict=False):
        mentioned = not line.states and before is not None and before.statement.tie is Tie.REASON
        (clause.conditions if _is_condition(line) and not mentioned else clause.reasons).append(line)


def _open(clause: Clause, opening: list[Line]) -> list[Line]:
    """Put a clause under the qualifiers that came before it, and return those that may go on to the next."""
    statement = clause.line.statement
    last = opening[-1].statement if opening else None
    if last and last.row < statement.row and statement.lead and statement.tie is Tie.NEW:
        return []
    if last and last.row < statement.row and not last.introduces:
        clause.nearby += filter(_is_condition, opening)
    else:
        _attach(clause, opening)
    clause.reasons += (line for line in opening if not (_is_condition(line) or line in clause.reasons))
    return list(filter(_is_condition, opening))


def _share(found: Sequence[Clause]) -> None:
    """A condition holds for the statements before it in its row, and perhaps for those above that have none."""
    last = found[-1]
    for clause in reversed(found[-20:-1]):
        if clause.conditions:
            return
        beside = clause.line.statement.row == last.line.statement.row
        (clause.conditions if beside else clause.nearby).extend(last.conditions)


def _is_condition(line: Line) -> bool:
    """An equation that could be an identity is a reason, unless a word such as "if" supposes it."""
    said, statement = line.said, line.statement
    if statement.tie is Tie.REASON or said is None or not line.states:
        return statement.tie is not Tie.REASON
    parts = conjuncts(said)
    balanced = any(one.op == "rel" and one.relation == "=" and one.args[0].free == one.args[1].free for one in parts)
    supposed = len(parts) == 1 and statement.lead.strip("([") not in ("", "and")
    return all(part.free for part in parts) and (supposed or not balanced)


def _fact(line: Line) -> Term | None:
    said = line.said
    if said is None or said.op not in STATEMENTS or _caveat_of(line):
        return None
    return negation(said) if line.statement.tie is Tie.EXCEPTION else said


def _caveat_of(line: Line) -> Caveat | None:
    return line.statement.caveat or next((link.caveat for link in line.statement.links if link.caveat), None)


def _caveat_of_condition(line: Line) -> Caveat | None:
    statement, fact = line.statement, _fact(line)
    if caveat := _caveat_of(line):
        return caveat
    if fact:
        return _UNREAD if fact.op == "opaque" else None
    if not line.states and (not statement.lead or statement.lead.lower().lstrip("(").startswith(_ACTIONS)):
        return None
    symbols = line.said is not None and line.said.is_a("sym", "idx", "tuple") and not line.states
    return None if symbols and (statement.tie is Tie.FOR_ALL or statement.lead in ("for", "and")) else _UNREAD


def _with_alternatives(lines: Sequence[Line]) -> list[Line]:
    """Join `x = 2 or x = 3`, and `x = 2, x = 3`, into one statement, with all that "and" joins to either."""
    found: list[Line] = []
    for at, line in enumerate(lines):
        if not found or not (line.statement.tie is Tie.OR or _are_roots(found[-1], line)):
            found.append(line)
            continue
        last = found[-1]
        if last.statement.qualifies and lines[at + 1 : at + 2] and lines[at + 1].statement.tie is last.statement.tie:
            found.append(line)  # another case, with a condition of its own
        elif _last_row(last) > last.statement.row:
            found.append(line)  # another form of the result of a chain
        else:
            found[-1] = joined([last, line], "or")
    return found


def _are_roots(first: Line, second: Line) -> bool:
    """Whether one row gives an unknown two numbers."""
    if (
        first.statement.row != second.statement.row
        or second.statement.arrow
        or second.statement.tie not in (Tie.NEW, Tie.AND)
    ):
        return False
    said = (line.said for line in (first, second))
    equations = [one for one in said if one and one.op == "rel" and one.relation == "=" and not one.args[1].free]
    return len(equations) == 2 and equations[0].args[0] is equations[1].args[0] and bool(equations[0].free)


def _with_conjunctions(found: list[Clause]) -> list[Clause]:
    """Join what "and" or a double bound joins, where it is all needed: before an arrow, or on either side of ⟺."""
    groups: list[list[Clause]] = []
    for clause in found:
        if groups and clause.line.statement.tie is Tie.AND and not clause.line.statement.arrow:
            groups[-1].append(clause)
        else:
            groups.append([clause])
    result: list[Clause] = []
    for group, following in zip(groups, [*groups[1:], []], strict=False):
        lines = [clause.line for clause in group]
        leads_on = bool(following and following[0].line.statement.arrow)
        needed = leads_on or lines[0].statement.arrow in ("<=>", "<=") or any(map(_is_choice, lines))
        if not needed or not (len(group) > 1 or _is_double_bound(lines[0])):
            result += group
            continue
        whole = Clause(joined(lines, "and"))
        for clause in group:
            whole.conditions += clause.conditions
            whole.reasons += clause.reasons
        if len(group) > 1 and any(map(_is_choice, lines)):
            whole.line.statement.caveat = Caveat('it is not clear whether "and" or "or" binds closer', denies=True)
        result.append(whole)
    return result


def _is_choice(line: Line) -> bool:
    return line.said is not None and line.said.op == "or"


def _is_double_bound(line: Line) -> bool:
    links = line.statement.links
    return len(line.sides) == 3 and links[0].row == links[1].row and all(link.symbol in ORDERS for link in links)


def joined(lines: Sequence[Line], how: str) -> Line:
    """One line for several statements that "and" or "or" joins."""
    first = lines[0]
    sides = [side for line in lines for side in (*line.sides, line.whole) if side]
    caveat = next(filter(None, map(_caveat_of, lines)), None)
    said = [line.said for line in lines if line.said and line.states]
    if len(said) < len(lines):
        caveat = caveat or Caveat("the checker has no meaning for one of its parts", denies=True)
    whole = Parsed(node("or", *said) if how == "or" and len(said) > 1 else conjunction(*said))
    broken = next((side for side in sides if side.error), None)
    statement = replace(first.statement, end=lines[-1].statement.end, caveat=caveat)
    return Line(statement, whole=broken or Side(sides[0].formula, whole))
