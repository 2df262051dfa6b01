"""A formula's statements, with each side read on its own."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import cast

from ...latex import OWN_FAILURES, Formula, Notation, Parsed, ParseError, Statement, Tie, own_failure, ranges_in
from ...terms import Op, Relation, Similarity, Term, conjunction, node, rel
from ...terms.statements import DECLARATIONS

ORDERS = ("<", "<=", ">", ">=")
SIMILARITIES: dict[str, Similarity] = {
    "propto": "proportional",
    "up_to_constant": "up_to_constant",
    "same_maximiser": "same_maximiser",
}
EQUALITIES = ("=", ":=", "=:", "equiv")
_PROPERTIES: tuple[Op, ...] = ("member", "definite", "continuous", "regular", "stationary", *DECLARATIONS)
STATEMENTS: tuple[Op, ...] = ("rel", "similar", "and", "or", "implies", "iff", "forall", *_PROPERTIES)
_CHAINING = frozenset((*EQUALITIES, *ORDERS, "!=", "approx", "congruent", *SIMILARITIES))


@dataclass(eq=False, slots=True)
class Side:
    """A side that was left out has neither a reading nor an error."""

    formula: Formula
    parsed: Parsed | None = None
    error: ParseError | None = None
    term: Term | None = field(init=False)

    @staticmethod
    def read(formula: Formula, notation: Notation) -> Side:
        try:
            return Side(formula, None if formula.empty else formula.read(notation))
        except ParseError as error:
            return Side(formula, error=error)
        except OWN_FAILURES as error:
            return Side(formula, error=ParseError(own_failure(error), formula.start))

    def __post_init__(self) -> None:
        self.term = self.parsed.term if self.parsed else None


@dataclass(eq=False, slots=True)
class Line:
    """A chain of sides, or a `whole` that is no chain: a declaration, a distribution or a bare expression."""

    statement: Statement
    sides: tuple[Side, ...] = ()
    whole: Side | None = None
    relations: tuple[Term, ...] = field(init=False)
    """The statements that the links make, where both sides were read."""
    terms: tuple[Term, ...] = field(init=False)
    equal_from: list[int] = field(init=False)
    """For each link, the first side that nothing but equalities join to its new side."""

    @staticmethod
    def read(statement: Statement, notation: Notation) -> Line:
        links = statement.links
        chained = not _CHAINING.isdisjoint([link.symbol for link in links])
        if chained and links[-1].symbol == "sim":  # as in `Y | X = x ~ …`
            whole = Side.read(statement.whole, notation)
            if whole.term and whole.term.op == "distributed":
                return Line(statement, whole=whole)
        supposed = statement.qualifies and statement.tie is not Tie.REASON
        if not chained or (supposed and all(link.symbol != "congruent" for link in links)):
            whole = Side.read(statement.whole, notation)
            if not links or (whole.term and not (chained and whole.term.op == "rel")):
                return Line(statement, whole=whole)
        sides = tuple([_as_value(Side.read(side, notation)) for side in statement.sides])
        listed = Side.read(statement.whole, notation) if _has_list(statement, sides) else None
        if listed and listed.term and (links[0].symbol not in EQUALITIES or ranges_in([listed.term])):
            return Line(statement, whole=listed)
        return Line(statement, sides)

    def __post_init__(self) -> None:
        relations, self.equal_from, first = [], [], 0
        for at, link in enumerate(self.statement.links if self.sides else ()):
            left, right = self.sides[at].term, self.sides[at + 1].term
            if left and right and (relation := related(link.symbol, left, right)):
                relations.append(relation)
            first = first if link.symbol in EQUALITIES else at + 1
            self.equal_from.append(first)
        self.relations = tuple(relations)
        self.terms = *relations, *[side.term for side in (*self.sides, self.whole) if side and side.term]

    @property
    def states(self) -> bool:
        """Whether it says something, unlike a bare expression."""
        term = self.whole.term if self.whole else None
        return bool(self.statement.links) or (term is not None and _is_statement(term))

    @property
    def said(self) -> Term | None:
        """All that it states, if all was read."""
        if self.whole:
            return self.whole.term
        return conjunction(*self.relations) if len(self.relations) == len(self.statement.links) else None


def _as_value(side: Side) -> Side:
    """A side that calculates with a statement, as `2 (x = 1)` does, is not read."""
    term = side.term
    if term is None or not term.has(("rel",)):
        return side
    operands = (arg for part in term.find(("add", "neg", "mul", "div", "pow")) for arg in part.args)
    if any(operand.op in STATEMENTS for operand in (term, *operands)):
        return Side(side.formula, error=ParseError("a relation stands where a value is due", side.formula.start))
    return side


def stand_ins(left: Side, right: Side, notation: Notation) -> tuple[Side, Side] | None:
    """Both sides with names for their unknown commands, if they have the same ones, or each stands as a quantity."""
    failed = [side.formula for side in (left, right) if side.error]
    if not failed or not all(formula.unknown_commands for formula in failed):
        return None
    same = left.formula.unknown_commands == right.formula.unknown_commands
    if not (same or all(formula.has_only_unknown_quantities for formula in failed)):
        return None
    first, second = (Side.read(side.formula.with_stand_ins(), notation) for side in (left, right))
    return (first, second) if first.term and second.term else None


def _is_statement(term: Term) -> bool:
    """Also of statements that a bracket or an unknown sign joins. A set such as {x | x > 0} is none."""
    if term.is_a("opaque", "tuple", "matrix", "finite") and not (term.op == "opaque" and r"\mid" in term.template):
        return any(map(_is_statement, term.args))
    return term.op in STATEMENTS or (term.op == "call" and term.function == "indicator" and not term.free)


def _has_list(statement: Statement, sides: tuple[Side, ...]) -> bool:
    r"""Whether it is a statement of one row about several things, as `p, q > 0` and `i = 1, \dots, n` are."""
    lists = (side.formula.brackets for side in sides if side.term and side.term.op == "tuple")
    bare = any(one.texts[at] == "," for one in lists for at in one.level(0, len(one.texts)))
    return bare and statement.links[-1].row == statement.row


def related(symbol: str, left: Term, right: Term) -> Term | None:
    """The statement that a link makes, if the checker has a meaning for it."""
    if symbol in EQUALITIES:
        return rel("=", left, right)
    if symbol in (*ORDERS, "!="):
        return rel(cast(Relation, symbol), left, right)
    if symbol == "sim" and right.op == "law" and left.op != "law":
        return node("distributed", left, right)
    return node("member", left, right) if symbol == "in" else None
