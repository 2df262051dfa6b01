"""Relations that are meant loosely: up to a factor, up to a constant, or to so many decimals."""

from __future__ import annotations

from fractions import Fraction

from ...latex import Link, Notation
from ...terms import Term, add, call, node, rel, value_of
from ..quantities import letter, parts
from ..text.lines import SIMILARITIES, Side

_CONSTANT = (r"\mathrm{const", r"\mathrm{cst")
_OF_INTEGRATION = (*_CONSTANT, "C", "K")
#: How far off a result may be if it was worked out from rounded numbers.
_CARRIED_ERROR = Fraction(1, 50)


def loosely(link: Link, left: Term, right: Term, head: Term | None, notation: Notation) -> Term | None:
    """What `∝`, `≈` and `+ const` claim, in a chain that starts with `head`."""
    symbol = link.symbol
    if symbol == "approx":
        return rounded(rel("=", left, right))
    if symbol == "=" and head and head.op == "antiderivative":
        return _between_antiderivatives(left, right, head.args[1])
    named = Side.read(link.variables, notation).term if link.variables else None
    variables = list(named.args if named.op == "tuple" else (named,)) if named else _variables(head)
    if variables and symbol in SIMILARITIES:
        return node("similar", left, right, *variables, data=SIMILARITIES[symbol])
    if variables and symbol == "=" and _without_constant(right) is not right:
        return node("similar", _without_constant(left), _without_constant(right), *variables, data="up_to_constant")
    return None


def _between_antiderivatives(left: Term, right: Term, variable: Term) -> Term | None:
    """A constant of integration absorbs any other."""
    old, new = (_without_constant(side, _OF_INTEGRATION) for side in (left, right))
    if old.has(("antiderivative",)) or new.has(("antiderivative",)):
        return rel("=", old, new)
    return None if new is right else node("similar", old, new, variable, data="up_to_constant")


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


def _without_constant(side: Term, names: tuple[str, ...] = _CONSTANT) -> Term:
    constant = side.op == "add" and side.args[-1].op == "sym" and side.args[-1].name.startswith(names)
    return add(*side.args[:-1]) if constant else side


def _decimals(term: Term) -> list[Fraction]:
    return [Fraction(part.number) for part in parts(term) if part.op == "num" and part.number.denominator > 1]


def rounded(claim: Term) -> Term | None:
    """For an equation between numbers with decimals, that the sides agree as far as the last decimal shown."""
    if claim.op != "rel" or claim.relation != "=" or claim.free:
        return None
    left, right = claim.args
    whole = (
        right.op == "num"
        and right.number >= 10
        and not _decimals(right)
        and (_decimals(left) or left.has(("div", "call", "const")))
    )
    if not (whole or _decimals(right)):
        return None
    if whole:
        return rel("<=", call("abs", left - right), Fraction(1, 2))
    unit = Fraction(1)
    while any((decimal / unit).denominator > 1 for decimal in _decimals(right)):
        unit /= 10
    carried = _decimals(left) or value_of(right) is None
    return rel("<=", call("abs", left - right), unit + _CARRIED_ERROR * call("abs", right) if carried else unit)
