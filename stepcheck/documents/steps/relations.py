"""Relations that are meant loosely: up to a factor, up to a constant, modulo a number, or to so many decimals."""

from __future__ import annotations

from ...latex import Link, Notation, congruence, is_asymptotic
from ...terms import Similarity, Term, add, node, rel
from ...terms.approximations import Approach
from ..quantities import letter
from ..text.lines import SIMILARITIES, Side
from .constants import is_arbitrary
from .rounding import last_digits, rounded_reading
from .written import WrittenStep

_CONSTANT = (r"\mathrm{const", r"\mathrm{cst")
_APPROXIMATE: dict[str, Similarity] = {"approx": "approximately", "sim": "asymptotic", "to": "tends"}
_NO_MEANING = "the checker has no meaning for this relation"
_IN_ANOTHER_RING = "it may be a congruence between other things than integers"


def add_meaning(row: WrittenStep, link: Link, notation: Notation) -> None:
    """Give the row of a link, both of whose sides were read, what its relation claims."""
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    if link.symbol == "=":
        row.rounded = rounded_reading(*row.sides)
    if link.symbol in _APPROXIMATE and not row.claim:
        row.claim = _approximately(row, link, notation)
    elif link.symbol == "congruent":
        modulus = Side.read(link.variables, notation).term if link.variables else None
        row.claim = modulus and congruence(left, right, modulus)
        row.doubt = (
            None if modulus and all(_is_integer(one, notation) for one in (left, right, modulus)) else _IN_ANOTHER_RING
        )
    elif link.symbol == "equiv" and _is_integer(left, notation) and _is_integer(right, notation):
        row.doubt = "it may be a congruence whose modulus is given elsewhere"
    elif loose := _loosely(link, left, right, row.head, notation):
        row.written, row.claim = row.claim, loose
    if row.claim is None:
        row.doubt = _NO_MEANING


def _approximately(row: WrittenStep, link: Link, notation: Notation) -> Term | None:
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    limit = Side.read(link.variables, notation).term if link.variables else None
    if link.variables and not (limit and Approach.of(limit)):
        return None
    if link.symbol == "sim" and not (limit or is_asymptotic(left, right, notation)):
        return None
    marks = [limit] if limit else last_digits(row.sides) if link.symbol == "approx" else []
    return node("similar", left, right, *marks, data=_APPROXIMATE[link.symbol])


def implication(arrow: str, before: Term, after: Term) -> Term:
    return node("iff" if arrow == "<=>" else "implies", *((after, before) if arrow == "<=" else (before, after)))


def _is_integer(term: Term, notation: Notation) -> bool:
    """Whether it is plainly one, or stated to be: a power has no sign and no symbol in its exponent."""
    if term.op == "sym":
        return term.name in notation.integers
    if term.op == "num":
        return term.number.denominator == 1
    counting = term.op == "call" and term.function in ("factorial", "binomial")
    arithmetic = term.is_a("add", "neg", "mul") or (term.op == "pow" and not term.args[1].has(("neg", "sym")))
    return (counting or arithmetic) and all(_is_integer(arg, notation) for arg in term.args)


def _loosely(link: Link, left: Term, right: Term, head: Term | None, notation: Notation) -> Term | None:
    """What `∝` and `+ const` claim, in a chain that starts with `head`."""
    symbol = link.symbol
    if symbol == "=" and (integral := next((one for one in (head, left) if one and one.op == "antiderivative"), None)):
        return _between_antiderivatives(left, right, integral)
    named = Side.read(link.variables, notation).term if link.variables else None
    variables = list(named.args if named.op == "tuple" else (named,)) if named else _variables(head)
    if variables and symbol in SIMILARITIES:
        return node("similar", left, right, *variables, data=SIMILARITIES[symbol])
    if variables and symbol == "=" and _without_constant(right) is not right:
        return node("similar", _without_constant(left), _without_constant(right), *variables, data="up_to_constant")
    return None


def _between_antiderivatives(left: Term, right: Term, integral: Term) -> Term | None:
    """A constant of integration absorbs any other."""
    old, new = (_without_arbitrary(side, integral) for side in (left, right))
    if old.has(("antiderivative",)) or new.has(("antiderivative",)):
        return rel("=", old, new)
    return None if new is right else node("similar", old, new, integral.args[1], data="up_to_constant")


def _variables(head: Term | None) -> list[Term]:
    """The θ of `p(θ | y)` and of the likelihood `p(y | θ)`, or of their logarithms."""
    if head and head.op == "call" and head.function == "log":
        head = head.args[0]
    if not head or head.op != "apply":
        return []
    marks = head.signature.marks.replace(";", "|")
    arguments = [arg.args[0] if arg.op == "pow" else arg for arg in head.args]
    subjects = arguments[marks.index("(") : (marks + "|").index("|")] if "(" in marks else []
    parameters = [arg for arg in arguments if arg.op == "sym" and letter(arg).startswith("\\")]
    variables = parameters if parameters and "|" in marks and set(parameters).isdisjoint(subjects) else subjects
    return variables if all(variable.op == "sym" for variable in variables) else []


def _without_arbitrary(side: Term, integral: Term) -> Term:
    """The side without the constants of integration that are added to it."""
    terms = _without_constant(side).args if _without_constant(side).op == "add" else ()
    kept = [term for term in terms if not is_arbitrary(term) or term in integral.free]
    return add(*kept) if len(kept) < len(terms) else _without_constant(side)


def _without_constant(side: Term) -> Term:
    constant = side.op == "add" and side.args[-1].op == "sym" and side.args[-1].name.startswith(_CONSTANT)
    return add(*side.args[:-1]) if constant else side
