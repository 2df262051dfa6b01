"""The notation of relations and other statements."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..terms import Term, conjuncts
from .boxes import EMPTY, Box, joined, row, scripts, sign, words
from .pieces import Level, Notation, Piece
from .typed import typed

if TYPE_CHECKING:
    from .layout import Layout

_RELATIONS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_SIMILAR = {
    "proportional": r"\propto",
    "up_to_constant": r"\overset{+c}{=}",
    "same_maximiser": r"\overset{\mathrm{argmax}}{\sim}",
    "approximately": r"\approx",
    "rounded": "=",
    "asymptotic": r"\sim",
    "tends": r"\to",
    "much_less": r"\ll",
}


def relation(layout: Layout, term: Term) -> Box:
    """The sign between the two sides of a `rel`, `similar`, `implies` or `iff`."""
    if term.op == "similar":
        box = typed(_SIMILAR[term.similarity])
        marks = [mark for mark in term.args[2:] if mark.op != "tuple"]
        return scripts(box, layout.listed(marks)) if marks else box
    return sign({"implies": r"\Rightarrow", "iff": r"\Leftrightarrow"}.get(term.op) or _RELATIONS[term.similarity])


def sides(layout: Layout, term: Term) -> tuple[Box, Box]:
    level = Level.OR if term.is_a("implies", "iff") else Level.SUM
    return layout.box(term.args[0], level), layout.box(term.args[1], level)


def _two_sided(layout: Layout, term: Term) -> Piece:
    left, right = sides(layout, term)
    return Piece(row(left, relation(layout, term), right), Level.ARROW if term.op[0] == "i" else Level.RELATION)


def _connected(layout: Layout, term: Term) -> Piece:
    level = Level.AND if term.op == "and" else Level.OR
    pairs = list(zip(term.args, term.args[1:], strict=False))
    if term.op == "and" and all(a.op == b.op == "rel" and a.args[1] is b.args[0] for a, b in pairs):
        rest = (row(relation(layout, part), sides(layout, part)[1]) for part in term.args[1:])
        return Piece(row(layout.box(term.args[0]), *rest), level)
    word = row(r"\quad", words(term.op), r"\quad")
    return Piece(joined(word, (layout.box(part, Level.RELATION) for part in term.args)), level)


def _forall(layout: Layout, term: Term) -> Piece:
    index, statement, *where = term.args
    scope = joined(r"\in", map(layout.box, (index, *where)))
    while not where and statement.op == "forall" and len(statement.args) == 2:
        index, statement = statement.args
        scope = row(scope, ",", layout.box(index))
    inner = layout.box(statement, Level.ARROW if statement.op == "forall" else Level.AND)
    return Piece(row(inner, r"\quad", words("for all "), scope), Level.ARROW)


def _distributed(layout: Layout, term: Term) -> Piece:
    variable, law, *given = term.args
    condition = row(r"\mid", layout.listed(given)) if given else EMPTY
    return Piece(row(layout.box(variable, Level.SUM), condition, r"\sim", layout.box(law)), Level.RELATION)


def _solves(layout: Layout, term: Term) -> Piece:
    """The statements of the problem are listed."""
    values, problem = term.args
    verb = r"gives all solutions of" if term.strict else "is a solution of"
    parts = joined(row(",", r"\quad"), (layout.box(part, Level.RELATION) for part in conjuncts(problem)))
    return Piece(row(layout.box(values, Level.OR), r"\quad", words(verb), r"\quad", parts), Level.ARROW)


def _statement(template: str) -> Callable[[Layout, Term], Piece]:
    return lambda layout, term: Piece(layout.filled(template, *term.args), Level.RELATION)


NOTATION: Notation = {
    **dict.fromkeys(("rel", "similar", "implies", "iff"), _two_sided),
    **dict.fromkeys(("and", "or"), _connected),
    "forall": _forall,
    "solves": _solves,
    "member": _statement(r"#1 \in #2"),
    "definite": lambda layout, term: _statement(r"#1 \succ 0" if term.strict else r"#1 \succeq 0")(layout, term),
    "random": _statement(r"#1 \text{ random}"),
    "distributed": _distributed,
    "independent": lambda layout, term: _statement(r"#1 \perp #2" if term.args[1:] else r"#1 \text{ independent}")(
        layout, term
    ),
    "stationary": _statement(r"#1 \text{ stationary}"),
    "occurs": lambda layout, term: layout.piece(term.args[0]),
    "continuous": _statement(r"#1 \text{ continuous}"),
    "regular": _statement(r"#1 \text{ allows differentiation under the integral}"),
    "iid": _statement(r"#1 \text{ iid}"),
}
