"""The role of a relation that has a left side of its own. It is a claim, unless it is plainly something else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...elaborate.parts import body_of
from ...latex import Link, Tie
from ...model import Role
from ...terms import ZERO, Term, node, rel, sym
from ..directives import Directives
from ..files import Kind
from ..pool.facts import NEARBY, Order
from ..pool.hypotheses import Hypothesis, Origin, Pool, key
from ..pool.meanings import is_standard, usual_meaning
from ..pool.rewriting import value_at
from ..quantities import (
    MOMENTS,
    VARIABLES,
    is_name,
    is_quantity,
    is_slope,
    letter,
    parts,
    plain_name,
    same_form,
    spelling,
    symbols,
    varied,
    varied_or_bound,
)
from ..symbols.matrices import is_capital
from ..symbols.sections import Section
from ..symbols.standard import sample_mean
from ..text.clauses import Clause
from ..text.lines import Line, Side
from ..text.passages import Passage, Zone
from .constants import is_arbitrary
from .identities import is_identity
from .written import WrittenStep

#: A function's argument is given a value no larger than this to evaluate it there, and a larger one as its optimum.
_SIMPLE_VALUE = 5


@dataclass
class Argument:
    """How far the reading of a section has got. `uses` has the places of the statements with each name."""

    section: Section
    rows: list[WrittenStep]
    pool: Pool
    directives: Directives
    uses: dict[str, list[int]]
    last_side: tuple[Side, int | None] | None = None
    """The side that ended the last statement, and the position of its step."""
    last: Hypothesis | None = None
    """What the last statement said as a whole."""
    concluding: bool = False
    """Whether a theorem has passed from its hypotheses to its conclusions."""
    goals: set[Term] = field(default_factory=set)
    unusual: bool = False
    """Whether the section has left ordinary arithmetic, or argues towards a contradiction."""
    seen: set[Term] = field(default_factory=set)
    """The symbols of the displays so far."""
    heeded: set[Passage] = field(default_factory=set)
    """The formulas between rows whose words have been taken in."""

    @cached_property
    def computed(self) -> set[Term | None]:
        """The expressions that the section works out, outside its theorem."""
        section = self.section
        displays = (p for p in section.passages if p.piece.kind is Kind.DISPLAY and p.zone is not Zone.THEOREM)
        return {side.term for passage in displays for line in section.lines(passage) for side in line.sides[:-1]}


@dataclass(slots=True)
class Stated:
    """One statement of a display, in its surroundings."""

    argument: Argument
    passage: Passage
    clause: Clause
    sides: Sequence[Side]
    """The line's sides, with a missing first one taken from the statement before."""
    following: Line | None

    @property
    def line(self) -> Line:
        return self.clause.line

    @property
    def order(self) -> Order:
        return self.passage.number, len(self.argument.rows)

    @property
    def is_goal(self) -> bool:
        in_theorem = self.argument.concluding and self.passage.zone is Zone.THEOREM
        return in_theorem or (self.passage.sentence.sets_out_to_prove and not self._solves_for_a_function())

    def _solves_for_a_function(self) -> bool:
        """A solution of a differential equation is shown by putting it back, so what follows may use it."""
        name, value = (*(side.term for side in self.sides), None, None)[:2]
        return bool(name and value and name.op == "apply" and _is_solved_for(self, name, value))

    @property
    def above(self) -> Hypothesis | None:
        """The statement before this one in the display."""
        last = self.argument.last
        return last if last and last.order[0] == self.passage.number else None

    @property
    def is_a_case(self) -> bool:
        """Whether it holds in one case of several."""
        conditions = self.clause.conditions
        limited = any(line.statement.lead.startswith(("if", "when")) or line.relations for line in conditions)
        return limited or self.passage.sentence.is_a_case

    @property
    def leads_on(self) -> bool:
        """Whether an arrow follows it."""
        return bool(self.following and self.following.statement.arrow)

    @property
    def has_derivative(self) -> bool:
        parts = (part for side in self.sides if side.term for part in side.term.find(("diff", "apply")))
        return any(map(is_slope, parts))

    @property
    def sets_to_zero(self) -> bool:
        """Whether a zero in it is a condition that is imposed."""
        marked = any(link.over == "!" for link in self.line.statement.links)
        return marked or self.passage.sentence.sets_to_zero or (self.has_derivative and self.leads_on)

    def earlier(self, name: Term) -> list[Hypothesis]:
        """The values that the section has given to an expression, apart from special cases."""
        section, name = self.argument.section, self.argument.section.apart(name)
        found = self.argument.pool.earlier(name, self.order, section.number) if name.free else []
        return [one for one in found if one.section == section.number and not one.is_special and value_at(one, name)]

    def is_known_slope(self, term: Term) -> bool:
        """Whether it is a derivative of a function to which the section has given a value."""
        function = term = self.argument.section.apart(term) if term.op == "sym" else term
        while function.op == "diff":
            function = function.args[0]
        if function.op == "apply":
            function = Term("apply", function.args, function.signature._replace(orders=()))
        return is_slope(term) and any(not is_slope(one.name) for one in self.earlier(function))

    def law_of(self, symbol: Term) -> Term | None:
        return self.argument.pool.facts.law_of(symbol, self.order, self.argument.section.number)

    def is_determined(self, term: Term) -> bool:
        """Whether it is worked out from things that have a value or a law already, as det A is from A."""
        named = [part for part in parts(term) if is_name(part) and part.head in term.free - varied(term)]
        functions = [part for part in named if part.op == "apply" or self.law_of(part)]
        return bool(named) and all(self.earlier(part) or self.law_of(part) for part in functions or named)

    def constraints(self, *terms: Term) -> list[Hypothesis]:
        """The section's latest constraints on the terms' symbols, with or without their hats, stars and numbers."""
        names = {name for symbol in symbols(terms) for name in (symbol.name, plain_name(symbol))}
        found = self.argument.pool.constraints(names, self.order, self.argument.section.numbers)
        return [one for one in found if self.passage.number - one.order[0] <= 2 * NEARBY]


def give_role(stated: Stated, row: WrittenStep, link: Link, relation: Term) -> None:
    left, right = relation.args
    equation = relation.relation == "="
    earlier = stated.earlier(left) if equation else []
    if equation and ZERO in relation.args and _is_set_to_zero(stated, relation):
        row.role = Role.PREMISE
    elif stated.is_goal and link.symbol != ":=" and not (equation and _only_names_a_part(stated, left)):
        stated.argument.goals.add(relation)
        row.goal = True
    elif equation and _is_nameable(stated, left, right):
        if _defines(stated, row, link, earlier):
            row.naming = link.symbol == "=" and link.over != "def" and _is_a_result(stated, left, right)
            row.role = Role.CLAIM if row.naming else Role.DEFINITION
    elif _is_assumed(stated, relation):
        row.role = Role.PREMISE
    if left.op == right.op == "num":
        row.doubt = "it may be meant as a contradiction"
    elif row.role is Role.CLAIM and _may_be_solved(stated, row, relation):
        row.doubt = "it may be an equation to solve, and no identity"
    elif row.role is Role.CLAIM and is_name(left) and (doubt := _may_solve_something_else(stated, left, right)):
        row.doubt = doubt
    elif row.role is Role.CLAIM and stated.passage.sentence.introduces and _may_be_posed(stated, relation):
        row.doubt = "it may be an equation to solve, and no identity"
    elif left.op == "identity":
        row.doubt = "its left side may be a name, and not the identity matrix"
    if row.role is Role.CLAIM and earlier and not row.goal and earlier[0].name is stated.argument.section.apart(left):
        row.previous = earlier[0].step
        if _repeats_in_a_list(stated, link, earlier[0], right):
            row.suspect = "this list gives the same name two different values"


def _may_be_solved(stated: Stated, row: WrittenStep, relation: Term) -> bool:
    """Whether it looks like an identity, but words pose it as an equation."""
    if not relation.free or not is_identity(relation):
        return False
    sentence = stated.passage.sentence
    return sentence.solves or (sentence.equates and not row.chained)


def _may_solve_something_else(stated: Stated, name: Term, value: Term) -> str | None:
    """Why a value for an unknown need not solve the equation above it."""
    unknown, section = sym(plain_name(key(name))), stated.argument.section
    if not stated.constraints(name):
        return None
    numbered = name.op == "sym" and name.name[-1].isdigit() and name is not unknown
    if stated.passage.sentence.solves_in_part or (numbered and sym(f"{unknown.name}_0") in section.symbols):
        return "it may be a guess or an iterate, or solve only a part of the equation"
    bounds = (one for one in section.terms if one.op == "rel" and one.relation in ("<=", ">="))
    return "it may be an optimum on a bound" if any({*one.args} == {unknown, value} for one in bounds) else None


def _repeats_in_a_list(stated: Stated, link: Link, earlier: Hypothesis, value: Term) -> bool:
    """Whether a display that lists values has the name twice: with like formulas, or with numbers in one row."""
    passage = stated.passage
    if earlier.order[0] != passage.number or earlier.value is value:
        return False
    if value.free:
        return passage.sentence.is_plural and earlier.announced and same_form(earlier.value, value)
    apart = earlier.order[1] + 1 < stated.order[1] and "\\\\" not in passage.piece.text[: link.start]
    return apart and not stated.clause.conditions and stated.line.statement.tie is Tie.NEW


def _is_set_to_zero(stated: Stated, equation: Term) -> bool:
    """Whether it imposes a first-order condition. Where the page gives the derivative, it only follows from one."""
    if equation.args[0] is ZERO and equation.args[1].op == "diff":
        return True
    if not stated.sets_to_zero or (len(stated.sides) > 2 and equation.args[1] is ZERO):
        return False
    listed = stated.passage.sentence.lists
    if stated.has_derivative:
        return listed or not stated.above or stated.above.origin is not Origin.PREMISE or equation.args[0].op == "diff"
    return (listed or not stated.above) and not any(
        one.origin is Origin.STATIONARY for one in stated.constraints(equation)
    )


def _only_names_a_part(stated: Stated, name: Term) -> bool:
    """Whether a theorem only names its subject, or something that it has used and its proof does not work out."""
    argument, sentence = stated.argument, stated.passage.sentence
    if not is_name(name):
        return False
    if sentence.after.startswith(("follows", "is ", "has ", "with ")):
        return True
    if sentence.explains or stated.line.statement.tie is Tie.WHERE:
        return bool(argument.goals)
    return bool(argument.goals) and name not in argument.computed and (key(name) in argument.seen or name.op != "apply")


def _is_nameable(stated: Stated, name: Term, value: Term) -> bool:
    argument = stated.argument
    if not (is_name(name) and is_name(argument.section.apart(name))) or (
        name.op != "apply" and key(name) in value.free
    ):
        return False
    return not argument.directives.definition(key(name), stated.passage.number)


def _defines(stated: Stated, row: WrittenStep, link: Link, earlier: Sequence[Hypothesis]) -> bool:
    """A name's value is a definition if it is marked as one, or if the name is free to be defined and is then used."""
    assert row.claim
    (name, value), sentence, statement = row.claim.args, stated.passage.sentence, stated.line.statement
    if link.symbol == ":=" or link.over == "def":
        return True
    if statement.tie is Tie.SO or (row.claim in stated.argument.goals and not sentence.introduces):
        return False
    if earlier and earlier[0].order[0] == stated.passage.number:
        return sentence.supposes and stated.passage.zone is Zone.THEOREM
    marked = sentence.introduces or stated.passage.zone is Zone.DEFINITION
    if marked and _is_settled_instance(stated, name, value, earlier):
        row.doubt = "it may give its function another meaning; if so, write :="
        return False
    if earlier or (name.op == "pow" and stated.earlier(name.args[0])):
        return marked and not (sentence.rewrites and "$0" in sentence.before)
    if not marked and (slope := _as_partial_derivative(stated, name)):
        row.written, row.claim = row.claim, rel("=", slope, value)
        return False
    if _is_solved_for(stated, name, value) or (sentence.sets_to_zero and sentence.concludes):
        return (marked and not stated.above) or statement.tie is Tie.WHERE
    if (
        marked
        or stated.is_goal
        or sentence.supposes
        or sentence.names
        or sentence.explains
        or statement.tie is Tie.WHERE
    ):
        return True
    uses = stated.argument.uses.get(key(name).name, ())
    once = len(uses) < 2 or (sentence.concludes and uses[-1] == stated.passage.number > uses[-2])
    row.unused = len(stated.sides) == 2 and once and not _goes_on(stated, name, value)
    return not row.unused


def _is_settled_instance(stated: Stated, name: Term, value: Term, earlier: Sequence[Hypothesis]) -> bool:
    """Whether it is f(3) or f(x + h), and a formula for f leaves nothing that the value could settle."""
    if not earlier or all(arg.op == "sym" for arg in name.args) or earlier[0].name is name or name.op == "pow":
        return False
    known, variables = value_at(earlier[0], stated.argument.section.apart(name)), symbols(name.args)
    is_posed = bool(variables) and (stated.passage.sentence.stipulates or not value.free)
    return known is not None and known.free | value.free <= variables and not is_posed


def _may_be_posed(stated: Stated, relation: Term) -> bool:
    """Whether its left side can be worked out, although it may as well set a condition on its symbols."""
    left = relation.args[0]
    return bool(left.free) and (_is_worked_out(relation) or (left.op == "sym" and stated.is_known_slope(left)))


def _is_worked_out(relation: Term) -> bool:
    """Whether its left side is a derivative, integral, sum or limit of a formula that has no unknown function."""
    left, right = relation.args
    if (
        relation.relation != "="
        or not left.is_a("diff", "integral", "sum", "limit")
        or left.has(("idx", "apply", "opaque", *MOMENTS))
    ):
        return False
    variables = varied_or_bound(left)
    body = body_of(left)
    unknown = any(letter(name) in VARIABLES or is_capital(name) for name in body.free - variables)
    return not unknown and right.free <= left.free | variables and (left.op != "diff" or bool(body.free & variables))


def _is_a_result(stated: Stated, name: Term, value: Term) -> bool:
    """Whether a name that is new to the page has a standard meaning, or its value is said to be worked out."""
    sentence, section = stated.passage.sentence, stated.argument.section
    if is_standard(name, value) or (name.op == "apply" and name.name.endswith("^{-1}")):
        return not sentence.stipulates
    if sentence.names or stated.passage.zone is Zone.DEFINITION or stated.line.statement.tie is Tie.WHERE:
        return False
    mean = sample_mean(name, section.sample_sizes) if name.op == "sym" and value.has(("sum",)) else None
    if (mean and mean.free == value.free) or usual_meaning(name, stated.order, section, stated.argument.pool):
        return True
    return len(stated.sides) == 2 and sentence.derives and not _goes_on(stated, name, value)


def _as_partial_derivative(stated: Stated, name: Term) -> Term | None:
    """What `L_x = … = 0` means after a formula for L that has x."""
    function, variable = map(sym, spelling(name))
    known = variable.name and stated.sides[-1].term is ZERO and stated.earlier(function)
    return node("diff", function, variable, data="partial") if known and variable in known[0].value.free else None


def _goes_on(stated: Stated, name: Term, value: Term) -> bool:
    """Whether an arrow leads on from it, or the next display continues its chain or seeks its optimum."""
    section = stated.argument.section
    following = (one for one in section.passages[stated.passage.number - section.passages[0].number + 1 :][:NEARBY])
    display = next((one for one in following if one.piece.kind is Kind.DISPLAY), None)
    line = next(iter(section.lines(display)), None) if display else None
    if stated.leads_on or not line or not line.sides:
        return stated.leads_on or bool(line and line.statement.arrow)
    first, last = line.sides[0].term, line.sides[-1].term
    if first is None:
        return line.sides[0].formula.empty
    unknowns = {symbol.name for symbol in symbols(name.args) or value.free}
    solved = first.op == "sym" and plain_name(first) in unknowns and (name.args or plain_name(first) != first.name)
    return bool(line.statement.arrow or solved or (last is ZERO and first.free & value.free))


def _is_solved_for(stated: Stated, name: Term, value: Term) -> bool:
    """Whether the name is an unknown of an equation or a derivative above, or turns a definition round."""
    head = key(name)
    variant = plain_name(head) != head.name
    if name.args and not symbols(name.args):
        return False  # an initial value
    for constraint in stated.constraints(head if head.op == "sym" else name):
        names = {symbol.name for symbol in constraint.term.free}
        fixed = (one for one in value.free if not (is_arbitrary(one) and constraint.term.has(("diff",))))
        within = all(symbol.name in names or plain_name(symbol) in names for symbol in fixed)
        if constraint.origin is Origin.STATIONARY:
            argument = constraint.term.args[0].args[1:] == (name,) and value.size > _SIMPLE_VALUE
            sought = variant or argument or stated.sets_to_zero or not constraint.term.has(("diff",))
            if name.op != "apply" and within and sought:
                return True
        elif name.op == "apply":
            uses = constraint.term.find(("diff", "apply"))
            if any(map(is_slope, uses)) or sum(use.op == "apply" and use.head is head for use in uses) > 1:
                return head.name in names
        elif name.op == "idx" and not constraint.term.has(("sum", "prod")) and head in constraint.term.free:
            return True  # a recurrence
        elif within or (head.name in names and value.free <= stated.argument.seen):
            return True
    return any(head in one.value.free for symbol in value.free for one in stated.earlier(symbol)[:1])


def _is_assumed(stated: Stated, relation: Term) -> bool:
    """Whether it is supposed, or posed to be solved. Of several rows, a later one may only follow from the first."""
    sentence, above = stated.passage.sentence, stated.above
    if len(stated.sides) > 2 or not relation.free or (is_identity(relation) and not sentence.stipulates):
        return False
    if above and relation.free <= above.term.free and relation.relation == "=" and not is_quantity(relation.args[0]):
        return sentence.lists and above.origin is Origin.PREMISE
    if above and above.step is not None and stated.argument.rows[above.step].role is Role.CLAIM:
        return False
    follows = any(one.term.free >= relation.free for one in stated.constraints(relation))
    if stated.leads_on:
        return not follows
    if stated.is_known_slope(relation.args[0]) and relation.args[1].free:
        return False
    if sentence.stipulates or (sentence.solves and not above):
        return True
    if (follows and relation.relation == "=") or stated.is_known_slope(relation.args[0]) or _is_worked_out(relation):
        return False
    initial = relation.args[0].op == "apply" and not relation.args[1].free
    if relation.relation == "=" and not initial and stated.is_determined(relation.args[0]):
        return False
    rewrites = relation.relation == "=" and relation.args[0].free == relation.args[1].free
    free = not stated.earlier(relation.args[0]) and (is_quantity(relation.args[0]) or not rewrites)
    return free and not sentence.asserts and (sentence.introduces or sentence.explains)
