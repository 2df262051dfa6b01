"""What a formula is about, and what changes from one side of a step to the other."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..printing import plain
from ..terms import COMPLEXES, SCOPES, ZERO, Op, Term, value_of
from ..terms.statements import unquantified

#: Operators whose value the symbols inside do not settle.
MOMENTS: frozenset[Op] = frozenset(("expect", "variance", "covariance", "probability"))
SUMS: frozenset[Op] = frozenset(("sum", "prod", "sum_over", "prod_over"))
INTEGRALS: frozenset[Op] = frozenset(("integral", "integral_over", "antiderivative"))
#: The letters that mostly stand for a variable of integration, and no constant.
VARIABLES = frozenset((*"stuvwxyz", r"\theta", r"\phi", r"\varphi", r"\tau"))
#: The letters of families that often add up to 1.
WEIGHTS = ("p", "q", "w", r"\pi")
_VARIABLES: tuple[Op, ...] = ("sym", "idx", "apply")
_MONOTONE = ("exp", "log", "sqrt", "transpose", "abs", "norm")
_HAT = re.compile(r"\\(?:wide)?(?:hat|tilde)\{(.+?)\}(?=$|[_^'])")
_STAR = re.compile(r"\^\{?(?:\*|\\ast|\\star)\}?")
_NUMBER = re.compile(r"_\{?(?:\d+(?:[,/]\d)?|[-+]|\\math.*|\\text.*|[A-Z]{2,}|\\m(?:ax|in))\}?$")
_NOTHING: frozenset[Term] = frozenset()


def is_name(term: Term) -> bool:
    """Whether a left side could be given a meaning: a symbol, its square, a family's member or a function's value."""
    if term.op == "pow":
        return term.args[0].is_a("sym", "idx") and term.args[1].number == 2 and is_squared_name(term.args[0])
    return term.op in _VARIABLES and not (term.op == "apply" and term.signature.orders)


def is_quantity(term: Term) -> bool:
    """A name, a moment, a derivative, or the logarithm of one."""
    inner = term.args[0] if term.op == "call" and term.function == "log" else term
    return is_name(inner) or inner.op in MOMENTS or inner.is_a("diff", "apply", "at")


def is_slope(term: Term) -> bool:
    return term.op == "diff" or (term.op == "apply" and bool(term.signature.orders))


def widens(statement: Term) -> bool:
    """Whether it allows a symbol more values than it would have had, as `z ∈ ℂ` does."""
    core = unquantified(statement)
    return core.op == "member" and core.args[1] is COMPLEXES


def is_squared_name(base: Term) -> bool:
    """Whether a symbol's square is a quantity in its own right, as a variance is."""
    name = letter(base)
    return name in (r"\sigma", "s", "S", "R", r"\chi", r"\tau")


@lru_cache(maxsize=4096)
def letter(term: Term) -> str:
    r"""The letter of a symbol, family or function, without accents or subscripts: `\beta` for `\hat{\beta}_0`."""
    name: str = term.name
    name = name.split("_")[0].split("^")[0].rstrip("'")
    return name.rpartition("{")[2].rstrip("}")


@lru_cache(maxsize=4096)
def plain_name(symbol: Term) -> str:
    r"""The unknown of which a name may be a value: `\beta_0` for `\hat{\beta}_0`, and x for `x^*` or `x_1`."""
    name = _STAR.sub("", _HAT.sub(r"\1", symbol.name))
    numbered = name != symbol.name and name[-1].isdigit()
    return name if numbered else _NUMBER.sub("", name)


def spelling(term: Term) -> tuple[str, str]:
    """A name's letter, with any accent, and its `subscript`."""
    return term.name.partition("_")[0], subscript(term)


def subscript(term: Term) -> str:
    """The one small letter below a name, if it has one."""
    if term.is_a("idx", "apply") and term.signature.marks.startswith("_"):
        below = term.args[0].name if term.signature.marks.count("_") == 1 and term.args[0].op == "sym" else ""
    else:
        below = term.name.partition("_")[2]
    return below if len(below) == 1 and below.islower() else ""


@lru_cache(maxsize=4096)
def parts(term: Term) -> tuple[Term, ...]:
    """Each distinct subterm, parents first. A page asks for those of the same few terms again and again."""
    return tuple(term.walk())


@lru_cache(maxsize=4096)
def shown(term: Term) -> str:
    return plain(term)


def symbols(terms: Iterable[Term]) -> frozenset[Term]:
    return _NOTHING.union(*[term.free for term in terms])


def occurrences(term: Term, head: Term) -> Iterator[Term]:
    """The distinct subterms that a free symbol or head stands for."""
    return (part for part in parts(term) if part.op in _VARIABLES and part.head is head)


@lru_cache(maxsize=4096)
def counts(term: Term) -> frozenset[Term]:
    """The symbols in the limits of sums and products."""
    return symbols([limit for part in term.find(("sum", "prod")) for limit in part.args[2:]])


def varied(term: Term) -> set[Term]:
    """The symbols in which a derivative or an antiderivative is taken."""
    found = set()
    for part in term.find(("diff", "antiderivative")):
        variable = part.args[1]
        found.add((variable.args[0] if variable.op == "pow" else variable).head)
    return found


def varied_or_bound(term: Term) -> frozenset[Term]:
    """The symbols that do not stay at one value in it."""
    return frozenset(varied(term)).union(*(part.bound for part in term.find(tuple(SCOPES))))


def changes(left: Term, right: Term) -> tuple[list[Term], list[Term]]:
    """What is left of two sides once all that they visibly share is struck out."""
    if left is right:
        return [], []
    for op in ("add", "mul"):
        if op in (left.op, right.op):
            olds, news = _operands(left, op), _operands(right, op)
            gone, come = _surplus(olds, news), _surplus(news, olds)
            if len(gone) == len(come) == 1:
                return changes(gone[0], come[0])
            if len(gone) < len(olds) and (gone or come):
                return gone, come
    if left.op == right.op and left.data == right.data and len(left.args) == len(right.args):
        differing = [(old, new) for old, new in zip(left.args, right.args, strict=True) if old is not new]
        if len(differing) == 1 and left.op != "idx":
            return changes(*differing[0])
    return [left], [right]


def _surplus(terms: list[Term], others: list[Term]) -> list[Term]:
    """The terms that are left once each of the others has struck out one copy of itself."""
    copies = dict.fromkeys(terms, 0)
    for term in terms:
        copies[term] += 1
    for other in others:
        if other in copies:
            copies[other] -= 1
    return [term for term, count in copies.items() for _ in range(count)]


def _operands(term: Term, op: str) -> list[Term]:
    return [part for arg in term.args for part in _operands(arg, op)] if term.op == op else [term]


def same_form(first: Term, second: Term) -> bool:
    """Whether two terms differ at most in their symbols."""
    if first.op != second.op or len(first.args) != len(second.args):
        return False
    return (first.op in _VARIABLES or first.data == second.data) and all(map(same_form, first.args, second.args))


def surely_matters(term: Term, symbol: Term) -> bool:
    """Whether a symbol occurs just once, and where nothing could cancel it."""
    while term.head is not symbol:
        holders = [arg for arg in term.args if symbol in arg.free]
        plain = term.is_a("add", "neg", "mul", "div", "pow", "idx", "apply", "opaque", "matrix", "tuple", *SUMS)
        if len(holders) != 1 or not (plain or (term.op == "call" and term.function in _MONOTONE)):
            return False
        if term.op == "pow" and value_of(term.args[0]) in (1, -1):
            return False
        if any(_is_void(arg) for arg in term.args) and term.op != "add":
            return False
        term = holders[0]
    return True


def _is_void(term: Term) -> bool:
    """Whether a term is zero, or would be if one sign were changed, as in `n - n` and `n + n`."""
    return term is ZERO or (
        term.op == "add" and len({arg.args[0] if arg.op == "neg" else arg for arg in term.args}) == 1
    )
