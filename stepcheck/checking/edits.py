"""The small edits of a statement: the slips that people make, and so the ways to mend one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ..terms import (
    ONE,
    SCOPES,
    TWO,
    ZERO,
    E,
    Extremum,
    FunctionName,
    Op,
    Term,
    add,
    call,
    mul,
    node,
    number,
    ordered,
    value_of,
)

KINDS = ("sign", "factor", "exponent", "count", "transpose", "index", "symbol", "term")

_STATEMENTS: frozenset[Op] = frozenset(("rel", "and", "or", "implies", "iff", "forall", "similar", "member"))
_NOT_VALUES = _STATEMENTS | {"tuple", "law", "numbers", "space", "interval", "finite", "range"}
_CONFUSED: tuple[tuple[FunctionName, ...], ...] = (
    ("sin", "cos", "tan"),
    ("sinh", "cosh", "tanh", "coth"),
    ("arcsin", "arccos", "arctan"),
    ("gamma", "factorial"),
    ("erf", "erfc"),
    ("max", "min"),
    ("floor", "ceiling"),
    ("det", "trace"),
)
_COUNTING = ("binomial", "factorial", "gamma")
_OPPOSITE: dict[Extremum, Extremum] = {
    "max": "min",
    "min": "max",
    "argmax": "argmin",
    "argmin": "argmax",
    "sup": "inf",
    "inf": "sup",
}


class Edit(NamedTuple):
    """`claim` has `new` for one `old`. `side` is 0 for the left side and 1 for the right."""

    kind: str
    claim: Term
    side: int
    old: Term
    new: Term


class Site(NamedTuple):
    """One occurrence of a subterm. Its role is side, term, factor, argument, exponent, index, limit or part."""

    term: Term
    role: str
    ancestors: tuple[tuple[Term, int], ...]
    """From the statement inwards, each with the position that leads here."""
    bound: tuple[Term, ...]

    @property
    def parent(self) -> Term:
        return self.ancestors[-1][0]

    @property
    def is_whole(self) -> bool:
        """Whether a factor or a sign could go missing in front of it."""
        if self.term is ZERO:
            return False
        return self.role in ("side", "term", "argument") or (self.role == "exponent" and bool(self.term.free))

    def rank(self) -> tuple[list[int], int]:
        return [-position for parent, position in self.ancestors if parent.op in _STATEMENTS], len(self.ancestors)

    def replaced(self, new: Term) -> Term:
        for parent, position in reversed(self.ancestors):
            new = Term(parent.op, (*parent.args[:position], new, *parent.args[position + 1 :]), parent.data)
        return new


Change = Callable[[Site], Iterable[Term]]


def edits(claim: Term, kinds: Collection[str] = KINDS, matrices: Collection[Term] = ()) -> Iterator[Edit]:
    """Each small edit once: common ones first, and the right side before the left.

    `matrices` are the heads of the vectors and matrices.
    """
    editor = Editor(claim, frozenset(matrices))
    seen = {claim}
    for changes in editor.rounds():
        for side in reversed(range(len(claim.args))):
            for kind, change in changes:
                for site in editor.sites(side) if kind in kinds else ():
                    for new in change(site):
                        if (edited := site.replaced(new)) not in seen:
                            seen.add(edited)
                            yield Edit(kind, edited, side, site.term, new)


def _role(parent: Term, position: int, role: str) -> str | None:
    """The role of an argument, given its parent's, or None if it is not to be edited."""
    match parent.op:
        case "add" | "neg" if role in ("index", "limit"):
            return role
        case "add" | "matrix":
            return "term"
        case "mul" | "div" | "neg":
            return "factor"
        case "pow":
            return "part" if position == 0 else "argument" if parent.args[0] is E else "exponent"
        case "idx":
            return "index"
        case "call" | "apply" | "law":
            return "index" if parent.function == "delta" else "argument"
        case "entry" if position:
            return "index"
        case "sum" | "prod" | "integral" | "bracket" if position > 1:
            return "limit"
        case "diff" | "antiderivative" if position:
            return None
        case "similar" | "optimum" if position > 1:
            return None
        case op if op in SCOPES and position == 0:
            return None
    return "side" if parent.op in _STATEMENTS else "part"


def _sites(term: Term, role: str, ancestors: tuple[tuple[Term, int], ...], bound: tuple[Term, ...]) -> list[Site]:
    is_value = term.op not in _NOT_VALUES and (term.op != "const" or term.constant in ("pi", "e", "i", "inf"))
    is_value &= term.op != "opaque" or role in ("side", "term", "factor")  # as a part, it may be an operator or a mark
    found = [Site(term, role, ancestors, bound)] if is_value else []
    for position, arg in enumerate(term.args):
        if inner := _role(term, position, role):
            inside = bound + term.bound if position in SCOPES.get(term.op, ()) else bound
            found += _sites(arg, inner, (*ancestors, (term, position)), inside)
    return found


def negated(term: Term) -> Term:
    if term.is_a("mul", "div") and term.args[0].op == "neg":
        return term.with_args((term.args[0].args[0], *term.args[1:]))
    return term.args[0] if term.op == "neg" else -term


def _factors(term: Term) -> tuple[Term, ...]:
    return term.args if term.op == "mul" else () if term is ONE else (term,)


def times(factor: Term, term: Term) -> Term:
    return -times(factor, term.args[0]) if term.op == "neg" else mul(*_factors(factor), *_factors(term))


def over(term: Term, divisor: Term) -> Term:
    if term.op == "neg":
        return -over(term.args[0], divisor)
    if term.op == "div":
        return term.args[0] / times(divisor, term.args[1])
    return term if divisor is ONE else term / divisor


def _coefficient(term: Term) -> tuple[Fraction, Term]:
    """The number in front of a term, and the rest."""
    if term.op == "num" and term is not ZERO:
        return Fraction(term.number), ONE
    if term.op == "div":
        (above, top), (below, bottom) = map(_coefficient, term.args)
        return above / below, over(top, bottom)
    if term.op == "mul":
        value, rest = _coefficient(term.args[0])
        return value, mul(*_factors(rest), *term.args[1:])
    return Fraction(1), term


def _scaled(term: Term, ratio: Fraction) -> Term:
    if term.op == "neg":
        return -_scaled(term.args[0], ratio)
    if term.op == "mul" and term.args[0].is_a("div", "neg"):
        return mul(*_factors(_scaled(term.args[0], ratio)), *term.args[1:])
    value, rest = _coefficient(term)
    top, bottom = map(number, (value * ratio).as_integer_ratio())
    return over(times(top, rest.args[0]) / rest.args[1] if rest.op == "div" else times(top, rest), bottom)


def _shifted(term: Term, by: int) -> Term:
    if (value := value_of(term)) is not None:
        return number(value + by)
    if term.op != "add":
        return term + by
    if (last := value_of(term.args[-1])) is None:
        return add(*term.args, by)
    return add(*term.args[:-1], *[number(last + by)] * (last + by != 0))


def _powers(power: Term, *shifts: int) -> Iterator[Term]:
    base, exponent = power.args
    exponents = (_shifted(exponent, by) for by in shifts)
    return (base if other is ONE else base**other for other in exponents if other is not ZERO)


def _without_each(term: Term) -> Iterator[Term]:
    join = add if term.op == "add" else mul
    return (join(*term.args[:position], *term.args[position + 1 :]) for position in range(len(term.args)))


class Editor:
    """The changes that can be made at a site, given what else occurs in the statement."""

    def __init__(self, claim: Term, matrices: frozenset[Term]) -> None:
        self.claim, self.matrices = claim, matrices
        self._sites: dict[int, list[Site]] = {}

    def sites(self, side: int) -> list[Site]:
        """From the outside in, and in a statement from the right."""
        if side not in self._sites:
            role = _role(self.claim, side, "side")
            found = _sites(self.claim.args[side], role, ((self.claim, side),), self.claim.bound) if role else []
            self._sites[side] = sorted(found, key=Site.rank)
        return self._sites[side]

    @cached_property
    def parts(self) -> list[Term]:
        return list(self.claim.walk())

    @cached_property
    def sizes(self) -> list[Term]:
        limits = {symbol for part in self.parts if part.is_a("sum", "prod") for symbol in part.args[3].free}
        return [symbol for symbol in self.free_symbols if symbol in limits or symbol.name in ("n", "N")]

    @cached_property
    def free_symbols(self) -> list[Term]:
        return ordered(symbol for symbol in self.claim.free if symbol.op == "sym")

    @cached_property
    def indices(self) -> list[Term]:
        used = {
            arg for part in self.parts if part.is_a("idx", "entry") or part.function == "delta" for arg in part.args
        }
        return [symbol for symbol in self.free_symbols if symbol in used]

    def symbols(self, site: Site, matrix: bool) -> list[Term]:
        found = (symbol for symbol in self.free_symbols if symbol in self.sizes or symbol not in self.indices)
        return [symbol for symbol in (*found, *site.bound) if (symbol in self.matrices) == matrix]

    def rounds(self) -> list[list[tuple[str, Change]]]:
        return [
            [
                ("sign", self.sign),
                ("count", self.count),
                ("exponent", self.exponent),
                ("factor", self.doubled),
                ("count", self.counted_factor),
                ("transpose", self.transpose),
                ("index", self.index),
                ("exponent", self.other_power),
                ("factor", self.other_number),
                ("symbol", self.function),
            ],
            [("symbol", self.symbol), ("symbol", self.symbolic_factor)],
            [("term", self.off_by_one), ("term", self.dropped)],
        ]

    def sign(self, site: Site) -> Iterator[Term]:
        term = site.term
        if site.parent.function in _COUNTING:
            return
        if (site.is_whole or site.role == "exponent") and term is not ZERO:
            yield add(*map(negated, term.args)) if term.op == "add" else negated(term)

    def count(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "add":
            counts = site.role == "limit" or any(arg in self.sizes for arg in term.args)
        else:
            counts = (site.role == "limit" or term in self.sizes) and site.parent.op != "add" and term.op != "const"
        if counts or (site.parent.function in _COUNTING and term.free):
            yield from (_shifted(term, 1), _shifted(term, -1))

    def counted_factor(self, site: Site) -> Iterator[Term]:
        if site.is_whole:
            yield from (change for size in self.sizes for change in (times(size, site.term), over(site.term, size)))

    def doubled(self, site: Site) -> Iterator[Term]:
        if site.is_whole:
            yield from (_scaled(site.term, Fraction(2)), _scaled(site.term, Fraction(1, 2)))

    def other_number(self, site: Site) -> Iterator[Term]:
        if site.term.op == "num" and site.role not in ("exponent", "index", "limit"):
            value = site.term.number
            yield from (
                number(other) for other in (value + 1, value - 1, value * 2, 1, 2, 3, 4, 6, 12) if value and other
            )
        elif site.role == "side" and site.is_whole:
            yield from (_scaled(site.term, Fraction(k) ** power) for k in (3, 4, -2) for power in (1, -1))

    def exponent(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "pow" and term.args[0] is not E:
            yield from _powers(term, -1, 1)
        elif term.free and site.role in ("factor", "term", "argument", "side") and not term.is_a("mul", "neg", "div"):
            yield term**TWO

    def other_power(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "pow" and term.args[0] is not E:
            yield from (term.args[0], *_powers(term, 2, -2))
        elif term.op == "call" and term.function == "sqrt":
            yield term.args[0]
        elif term.op == "div":
            yield over(term.args[1], term.args[0])
        if site.role in ("factor", "side", "argument") and term.op != "neg" and term not in (ZERO, ONE):
            yield from (*(term**size for size in self.sizes), call("sqrt", term), term**TWO)
            if term.op != "div":
                yield ONE / term

    def transpose(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "call" and term.function == "transpose":
            yield term.args[0]
        elif term.head in self.matrices or term.op == "matrix":
            yield from (call("transpose", term), term**-1)
        elif term.op == "mul" and not self.matrices.isdisjoint(term.free):
            yield mul(*reversed(term.args))
            for k in range(len(term.args) - 1):
                yield mul(*term.args[:k], term.args[k + 1], term.args[k], *term.args[k + 2 :])

    def index(self, site: Site) -> Iterator[Term]:
        term = site.term
        if site.role == "index" and not site.parent.is_a("add", "neg"):
            yield from (*site.bound, *self.indices, _shifted(term, 1), _shifted(term, -1))
        elif term.op == "idx" and len(term.args) == 2:
            yield term.with_args(reversed(term.args))

    def function(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "call":
            yield from (call(name, *term.args) for group in _CONFUSED if term.function in group for name in group)
            if term.function == "log" and term.args[0].op == "sum":
                yield call("log", Term("prod", term.args[0].args))
        elif term.is_a("sum", "prod"):
            yield Term("prod" if term.op == "sum" else "sum", term.args)
        elif term.op == "optimum":
            yield node("optimum", *term.args, data=_OPPOSITE[term.optimum])

    def symbol(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "sym" and site.role != "index":
            yield from self.symbols(site, term in self.matrices)
        elif term.is_a("idx", "apply"):
            heads = dict.fromkeys(part.signature for part in self.parts if part.op == term.op)
            yield from (Term(term.op, term.args, head) for head in heads if head.marks == term.signature.marks)

    def symbolic_factor(self, site: Site) -> Iterator[Term]:
        term = site.term
        if term.op == "mul":
            yield from _without_each(term)
        if site.is_whole:
            members = [part for part in self.parts if part.op == "idx" and set(part.args) <= set(site.bound)]
            for factor in (*self.symbols(site, matrix=False), *members):
                yield from (times(factor, term), over(term, factor))

    def off_by_one(self, site: Site) -> Iterator[Term]:
        if site.role in ("side", "argument", "exponent") or (site.role != "term" and site.term.is_a("add", "sym")):
            yield from (_shifted(site.term, -1), _shifted(site.term, 1))

    def dropped(self, site: Site) -> Iterator[Term]:
        if site.term.op == "add":
            yield from _without_each(site.term)
        elif site.term.op == "div":
            yield site.term.args[0]
