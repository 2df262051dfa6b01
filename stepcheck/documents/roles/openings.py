"""The part played by a relation with a left side of its own: definition, premise, theorem, identity or consequence."""

from __future__ import annotations

from collections.abc import Iterator

from ...latex import Link, Tie
from ...model import Lemma, Role
from ...terms import ZERO, Term, conjunction, node
from ..doubts import Doubt
from ..quantities import is_name, is_quantity, parts, same_form
from ..rewriting import Value, key
from ..text.passages import Zone
from .course import Turn
from .equations import Equation, implication
from .identities import looks_like_identity, skeleton, states_a_property
from .rows import Row


def follow(turn: Turn, row: Row, before: Equation) -> None:
    """Take the row for a consequence of an earlier equation."""
    assert row.claim
    arrow, sentence = turn.line.statement.arrow, turn.passage.sentence
    statement, sides = before.closest(row.claim)
    if not arrow:
        row.written, row.attempts = row.claim, ((row.claim, ()),)
        if sentence.lists or not sentence.solves:
            listed = sentence.lists and before is turn.above and turn.course.rows[before.position].previous is None
            listed = listed or (len(statement.free) > 1 and skeleton(statement) is skeleton(row.claim))
            row.doubt = Doubt("it may be a new statement, and no consequence of the one before", firm=listed)
    row.claim = implication(arrow or "=>", statement, row.claim)
    row.sides, row.previous = (*sides, *row.sides), before.position


class Opening:
    def __init__(self, turn: Turn, row: Row, link: Link, statement: Term) -> None:
        self.turn, self.row, self.link, self.statement = turn, row, link, statement
        self.course, self.sentence, self.above = turn.course, turn.passage.sentence, turn.above
        self.left, self.right = statement.args
        self.equality = statement.relation == "="
        self.earlier = turn.earlier(self.left)

    def cast(self) -> None:
        """Give the row its role. The first case that applies decides."""
        row, turn = self.row, self.turn
        if turn.line.statement.arrow and self.course.equations:
            follow(turn, row, self.course.equations[-1])
        elif self._is_imposed():
            row.role = Role.PREMISE
        elif turn.is_goal and self.link.symbol != ":=" and not self._is_auxiliary():
            self.course.goals.add(self.statement)
            row.goal = row.resumes = True
        elif self._defines():
            row.role = Role.DEFINITION
        elif self._is_in_a_system():
            row.role = Role.PREMISE
        elif self.above and self.above.solved and self._transforms(self.above):
            follow(turn, row, self.above)
        elif self.earlier and self.equality and not self.sentence.solves:
            self._resume(self.earlier[0])
        elif last := self._continued():
            follow(turn, row, last)
        elif self._is_premise():
            row.role = Role.PREMISE
        else:
            row.resumes, row.doubt = bool(self.earlier), self._doubt_about_identity()
        if row.role is Role.CLAIM and self.equality and not row.goal and (self.above or not self._is_identity):
            row.attempts += tuple(self._as_consequence())

    @property
    def _is_identity(self) -> bool:
        return self.equality and self.left.free == self.right.free and looks_like_identity(self.left, self.right)

    def _is_imposed(self) -> bool:
        """Whether it is a first-order condition, and not a row that goes on to solve one."""
        if not self.equality or ZERO not in self.statement.args:
            return False
        if self.above and self.above.solved and not self.sentence.lists:
            return False
        return self.turn.sets_to_zero or (self.left is ZERO and self.right.op == "diff")

    def _is_auxiliary(self) -> bool:
        """Whether a theorem only names its subject, or something that it has used and its proof does not work out."""
        if not (self.equality and is_name(self.left)):
            return False
        if self.sentence.after.startswith(("follows", "is ", "has ", "with ")):
            return True
        if self.sentence.explains or self.turn.line.statement.lead in ("where", "with"):
            return bool(self.course.goals)
        used = key(self.left) in self.course.seen
        return bool(self.course.goals) and self.left not in self.course.computed and (used or self.left.op != "apply")

    def _defines(self) -> bool:
        sentence, name = self.sentence, self.left
        if not (self.equality and is_name(name)) or (name.op != "apply" and key(name) in self.right.free):
            return False
        if not is_name(self.course.section.apart(name)) or self.course.directives.definition(
            key(name), self.turn.passage.number
        ):
            return False
        if name.op == "pow" and not self.earlier and self.turn.earlier(name.args[0]):
            return False
        if self.course.solving() and any(part.op == "opaque" and "pm" in part.template for part in parts(self.right)):
            return False
        if self.link.symbol == ":=" or self.link.over == "def":
            return True
        if (self.statement in self.course.goals and not sentence.names) or self.turn.line.statement.tie is Tie.SO:
            return False
        introduced = sentence.names or sentence.supposes or self.turn.passage.zone is Zone.DEFINITION
        if self.earlier and self.earlier[0].order[0] == self.turn.passage.number:
            return sentence.supposes and self.turn.passage.zone is Zone.THEOREM
        if self.above and self._is_solved_for(self.above):
            return False
        if self.earlier:
            return introduced or all(value.section != self.course.section.number for value in self.earlier)
        solving = self.course.solving()
        if not sentence.concludes:
            solving = [equation for equation in solving if equation.statement.free >= self.statement.free]
        solved = sentence.solves or any(key(name) in equation.statement.free for equation in solving)
        return name.op == "apply" or introduced or not solved

    def _is_solved_for(self, above: Equation) -> bool:
        """Whether the row above has this name, other than as part of a list of definitions."""
        inverted = key(above.statement.args[0]) in self.right.free
        return key(self.left) in above.unknowns(self.left) and (above.solved or inverted)

    def _is_in_a_system(self) -> bool:
        return bool(self.above and self.sentence.lists and self.course.rows[self.above.position].role is Role.PREMISE)

    def _transforms(self, above: Equation) -> bool:
        """Whether it is the row above, with something done to both sides."""
        same_head = self.left.free and above.sides and self.left is above.sides[0].term
        if (
            self.turn.line.statement.lead
            or same_head
            or (self.left.op == "diff" and self.left not in above.statement.walk())
        ):
            return False
        return above.underlies(self.statement) or (ZERO in self.statement.args and above.statement.has(("diff",)))

    def _continued(self) -> Equation | None:
        """The equation of the last display, if the words between say that this one comes from it."""
        last = self.course.equations[-1] if self.course.equations else None
        if not (last and last.solved and last.statement.op == "rel" and self.sentence.continues) or self.above:
            return None
        return last if last.statement.free >= self.statement.free and not self._is_identity else None

    def _resume(self, latest: Value) -> None:
        row, turn = self.row, self.turn
        row.resumes = True
        if latest.name is not self.course.section.apart(self.left):
            return
        row.previous = latest.step
        siblings = skeleton(latest.value) is skeleton(self.right) and (self.right.free or latest.value.size < 3)
        if (
            self.sentence.is_plural
            and latest.order[0] == turn.passage.number
            and latest.announced
            and same_form(latest.value, self.right)
        ):
            row.suspect = "this list gives the same name two different values"
        elif siblings and turn.passage.zone is not Zone.PROOF:
            row.doubt = Doubt("its left side may have a new meaning here", firm=True)
        elif latest.order[0] != turn.passage.number:
            continued = (self.sentence.continues or turn.passage.zone is Zone.PROOF) and not turn.is_a_case
            row.doubt = Doubt(
                "its left side may have a new meaning here", firm=is_quantity(self.left) and not continued
            )

    def _is_premise(self) -> bool:
        sentence = self.sentence
        if len(self.turn.sides) > 2 or not self.statement.free or (sentence.asserts and not sentence.stipulates):
            return False
        if sentence.stipulates or self._is_identity:
            return sentence.stipulates
        if any(equation.underlies(self.statement) for equation in self.course.solving()) and not sentence.supposes:
            return sentence.solves and not sentence.concludes
        if self.turn.leads_on or sentence.solves:
            return True
        rewrites = self.equality and self.left.free == self.right.free and not is_quantity(self.left)
        return not rewrites and (sentence.supposes or sentence.names or sentence.explains)

    def _doubt_about_identity(self) -> Doubt | None:
        alone = len(self.turn.sides) == 2
        if self.left.is_a("sym", "idx", "apply") and self.left.head in self.right.free:
            return Doubt("it may be a recurrence or an update rule, and no identity", firm=alone)
        if self.equality and not self.earlier and states_a_property(self.left, self.right):
            known = any(self.turn.earlier(part) for part in parts(self.statement) if part.is_a("sym", "apply"))
            return None if known else Doubt("it may state a property of its unknowns, and no identity", firm=True)
        if self.left.op == self.right.op == "num":
            return Doubt("it may be meant as a contradiction", firm=True)
        if alone and not (self.equality and looks_like_identity(self.left, self.right)):
            return Doubt("it may be a condition or an equation to solve, and no identity", firm=not self.equality)
        return None

    def _as_consequence(self) -> Iterator[tuple[Term, tuple[Lemma, ...]]]:
        """The statement as a consequence of the row above, or of the equations last solved."""
        already = self.row.claim is not self.statement
        if self.above and not already and self._transforms(self.above):
            sources = [self.above]
        else:
            sources = [equation for equation in self.course.solving() if equation.underlies(self.statement)]
        if sources and not (already and [source.position for source in sources] == [self.row.previous]):
            lemmas = tuple(Lemma(source.closest(self.statement)[0], source.position, True) for source in sources)
            yield node("implies", conjunction(*(lemma.statement for lemma in lemmas)), self.statement), lemmas
