"""Relations that are meant loosely: up to a factor, up to a constant, modulo a number, or to so many decimals."""

from __future__ import annotations

from ...latex import Link, Notation, congruence
from ...terms import Term, add, node, rel
from ..quantities import is_name, letter
from ..text.lines import SIMILARITIES, Side
from .rounding import rounding
from .units import as_numbers, units_in
from .written import WrittenStep

_CONSTANT = (r"\mathrm{const", r"\mathrm{cst")
_OF_INTEGRATION = (*_CONSTANT, "C", "K")
_NO_MEANING = "the checker has no meaning for this relation"
_IN_ANOTHER_RING = "it may be a congruence between other things than integers"


def add_meaning(row: WrittenStep, link: Link, notation: Notation) -> None:
    """Give the row of a link, both of whose sides were read, what its relation claims."""
    left, right = (side.term for side in row.sides)
    assert left
    assert right
    numbers, approximate = (left, right), link.symbol == "approx"
    if link.symbol in ("approx", "=") and (units := units_in(left, right)) and (left - right).has(("num",)):
        row.local = tuple(rel(">", unit, 0) for unit in units)
        if converted := as_numbers(left, right):
            numbers, row.written, row.claim = converted, row.claim, row.claim and rel("=", *converted)
            approximate = True
        elif (left - right).free <= set(units):
            row.doubt = "the units of its terms may differ"
        elif not (is_name(left) and row.head is left):
            row.doubt = "it may rest on rounded values of its symbols, with their units"
    if link.symbol in ("approx", "=") and (found := rounding(*numbers, row.sides, approximate=approximate)):
        row.slack = found.slack
        if link.symbol == "=":
            row.rounded = found.claim
        else:
            row.claim, row.written = found.claim, node("opaque", left, right, data=r"#1 \approx #2")
    elif link.symbol == "congruent":
        modulus = Side.read(link.variables, notation).term if link.variables else None
        row.claim = modulus and congruence(left, right, modulus)
        row.doubt = None if modulus and all(map(_is_integer, (left, right, modulus))) else _IN_ANOTHER_RING
    elif link.symbol == "equiv" and _is_integer(left) and _is_integer(right):
        row.doubt = "it may be a congruence whose modulus is given elsewhere"
    elif loose := _loosely(link, left, right, row.head, notation):
        row.written, row.claim = row.claim, loose
    if row.claim is None:
        row.doubt = _NO_MEANING


def implication(arrow: str, before: Term, after: Term) -> Term:
    return node("iff" if arrow == "<=>" else "implies", *((after, before) if arrow == "<=" else (before, after)))


def _is_integer(term: Term) -> bool:
    """Whether it is plainly one: a power has no sign in its exponent."""
    if term.op == "num":
        return term.number.denominator == 1
    counting = term.op == "call" and term.function in ("factorial", "binomial")
    arithmetic = term.is_a("add", "neg", "mul") or (term.op == "pow" and not term.args[1].has(("neg",)))
    return (counting or arithmetic) and all(map(_is_integer, term.args))


def _loosely(link: Link, left: Term, right: Term, head: Term | None, notation: Notation) -> Term | None:
    """What `∝` and `+ const` claim, in a chain that starts with `head`."""
    symbol = link.symbol
    if symbol == "=" and (integral := next((one for one in (head, left) if one and one.op == "antiderivative"), None)):
        return _between_antiderivatives(left, right, integral.args[1])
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
