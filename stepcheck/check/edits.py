"""The small edits of a statement: the slips that people make, and so the ways to mend one."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..terms import ONE, SCOPES, TWO, ZERO, E, Term, add, call, mul, node, number, ordered, value_of

#: Every kind of edit, in the order in which they are made.
KINDS = ("sign", "factor", "exponent", "count", "transpose", "index", "symbol", "term")

_STATEMENTS = frozenset(("rel", "and", "or", "implies", "iff", "forall", "similar", "member"))
_NOT_VALUES = _STATEMENTS | {"tuple", "law", "numbers", "space", "interval", "finite", "range", "opaque"}
_CONFUSED = (
    ("sin", "cos", "tan"),
    ("sinh", "cosh", "tanh", "coth"),
    ("arcsin", "arccos", "arctan"),
    ("gamma", "factorial"),
    ("erf", "erfc"),
    ("max", "min"),
    ("floor", "ceiling"),
    ("det", "trace"),
)


@dataclass(frozen=True)
class Edit:
    """`claim` has `new` for one `old`. `side` is 0 for the left side and 1 for the right."""

    kind: str
    claim: Term
    side: int
    old: Term
    new: Term
    within_sum: bool


class _Site(NamedTuple):
    """One occurrence of a subterm. Its role is side, term, factor, argument, exponent, index, limit or part."""

    term: Term
    role: str
    ancestors: tuple[tuple[Term, int], ...]
    bound: tuple[Term, ...]

    @property
    def parent(self) -> Term:
        return self.ancestors[-1][0]

    @property
    def is_whole(self) -> bool:
        """Whether a factor or a sign could go missing in front of it."""
        return self.role in ("side", "term", "argument") or (self.role == "exponent" and bool(self.term.free))


def edits(claim: Term, kinds: Collection[str] = KINDS, matrices: Collection[Term] = ()) -> Iterator[Edit]:
    """Each small edit once, kind by kind, and the right side first. `matrices` are the heads of the matrices."""
    sites = list(_sites(claim, "side", (), ()))
    sites.sort(key=lambda site: -site.ancestors[0][1])
    editor = _Editor(claim, sites, frozenset(matrices))
    seen = {claim}
    for kind, change in editor.changes():
        if kind in kinds:
            for site in sites:
                for new in change(site):
                    edited = new
                    for parent, position in reversed(site.ancestors):
                        edited = Term(
                            parent.op, (*parent.args[:position], edited, *parent.args[position + 1 :]), parent.data
                        )
                    if edited not in seen:
                        seen.add(edited)
                        yield Edit(kind, edited, site.ancestors[0][1], site.term, new, site.parent.op == "add")


def _role(parent: Term, position: int, role: str) -> str | None:
    """The role of an argument, or None if it is not to be edited."""
    match parent.op:
        case op if op in SCOPES and position == 0:
            return None
        case "diff" | "antiderivative" if position:
            return None
        case "similar" | "optimum" if position > 1:
            return None
        case op if op in _STATEMENTS:
            return "side"
        case "idx":
            return "index"
        case "entry" if position:
            return "index"
        case "call" if parent.data == "delta":
            return "index"
        case "sum" | "prod" | "integral" | "bracket" if position > 1:
            return "limit"
        case "add" | "neg" if role in ("index", "limit"):
            return role
        case "add" | "matrix":
            return "term"
        case "mul" | "div":
            return "factor"
        case "neg":
            return "factor"
        case "pow":
            return "part" if position == 0 else "argument" if parent.args[0] is E else "exponent"
        case "call" | "apply" | "law":
            return "argument"
    return "part"


def _sites(term: Term, role: str, ancestors: tuple[tuple[Term, int], ...], bound: tuple[Term, ...]) -> Iterator[_Site]:
    if ancestors and term.op not in _NOT_VALUES and (term.op != "const" or term.data in ("pi", "e", "i", "inf")):
        yield _Site(term, role, ancestors, bound)
    for position, arg in enumerate(term.args):
        if inner := _role(term, position, role):
            inside = bound + term.bound if position in SCOPES.get(term.op, ()) else bound
            yield from _sites(arg, inner, (*ancestors, (term, position)), inside)


def _negated(term: Term) -> Term:
    if term.op == "mul" and term.args[0].op == "neg":
        return mul(term.args[0].args[0], *term.args[1:])
    return term.args[0] if term.op == "neg" else -term


def _times(factor: Term, term: Term) -> Term:
    if term.op == "neg":
        return -_times(factor, term.args[0])
    return factor if term is ONE else mul(factor, *(term.args if term.op == "mul" else (term,)))


def _over(term: Term, divisor: Term) -> Term:
    if term.op == "neg":
        return -_over(term.args[0], divisor)
    return term.args[0] / _times(divisor, term.args[1]) if term.op == "div" else term / divisor


def _shifted(term: Term, by: int) -> Term:
    if (value := value_of(term)) is not None:
        return number(value + by)
    if term.op != "add":
        return term + by
    if (last := value_of(term.args[-1])) is None:
        return add(*term.args, by)
    return add(*term.args[:-1], *[number(last + by)] * (last + by != 0))


def _without_each(term: Term) -> Iterator[Term]:
    join = add if term.op == "add" else mul
    return (join(*term.args[:position], *term.args[position + 1 :]) for position in range(len(term.args)))


Change = Callable[[_Site], Iterable[Term]]


class _Editor:
    """The changes that can be made at a site, given what else occurs in the statement."""

    def __init__(self, claim: Term, sites: list[_Site], matrices: frozenset[Term]) -> None:
        self.matrices = matrices
        free = [site for site in sites if site.term.op == "sym" and site.term not in site.bound]
        sizes = [site.term for site in free if site.role == "limit" and site.parent.op != "integral"]
        self.sizes = ordered({*sizes, *(site.term for site in free if site.term.data in ("n", "N"))})
        self.indices = ordered({site.term for site in free if site.role == "index"})
        self.symbols = ordered({site.term for site in free} - set(self.indices))
        self.families = sorted({part.data for part in claim.walk() if part.op == "idx"})

    def changes(self) -> list[tuple[str, Change]]:
        """The commonest slips come first."""
        return [
            ("sign", self.sign),
            ("factor", self.doubled),
            ("exponent", self.exponent),
            ("count", self.count),
            ("transpose", self.transpose),
            ("index", self.index),
            ("factor", self.other_number),
            ("exponent", self.other_power),
            ("symbol", self.symbol),
            ("symbol", self.symbolic_factor),
            ("term", self.off_by_one),
            ("term", self.dropped),
        ]

    def sign(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if (site.is_whole or site.role in ("exponent", "limit")) and term is not ZERO:
            yield add(*map(_negated, term.args)) if term.op == "add" else _negated(term)

    def doubled(self, site: _Site) -> Iterator[Term]:
        if site.role == "factor" and site.term.op == "num" and site.term is not ONE:
            yield from (number(site.term.data * 2), *[number(site.term.data // 2)] * (site.term.data % 2 == 0))
        elif site.is_whole and site.term is not ZERO:
            yield from (_times(TWO, site.term), _over(site.term, TWO))

    def other_number(self, site: _Site) -> Iterator[Term]:
        if site.term.op == "num" and site.role not in ("exponent", "index", "limit"):
            yield from (number(k) for k in (1, 2, 3, 4, 6, 12, 0, site.term.data + 1, site.term.data - 1))
        elif site.role == "side" and site.term is not ZERO:
            yield from (change for k in map(number, (3, 4)) for change in (_times(k, site.term), _over(site.term, k)))

    def exponent(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if term.op == "pow" and term.args[0] is not E:
            base, power = term.args
            for changed in (_shifted(power, -1), _shifted(power, 1), *[_shifted(power, 2)] * (power is TWO)):
                yield base if changed is ONE else base**changed
        elif term.free and site.role in ("factor", "term", "argument", "side") and term.op not in ("mul", "neg", "div"):
            yield term**TWO

    def other_power(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if term.op == "pow" and term.args[0] is not E:
            yield from (term.args[0], term.args[0] ** _shifted(term.args[1], -2))
        elif term.op == "call" and term.data == "sqrt":
            yield term.args[0]
        elif term.op == "div":
            yield term.args[1] if term.args[0] is ONE else term.args[1] / term.args[0]
        if site.role in ("factor", "side", "argument") and term.op != "neg" and term is not ONE and term is not ZERO:
            yield from (call("sqrt", term), ONE / term, term**TWO, *(term**size for size in self.sizes))

    def count(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if (term.op == "add" and any(size in term.args for size in self.sizes)) or ((term in self.sizes or site.role == "limit") and site.parent.op != "add" and term.op != "const"):
            yield from (_shifted(term, -1), _shifted(term, 1))
        if term is ONE and site.role == "term":
            yield from self.sizes
        elif site.is_whole and term is not ZERO:
            yield from (change for size in self.sizes for change in (_times(size, term), _over(term, size)))

    def transpose(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if term.op == "call" and term.data == "transpose":
            yield term.args[0]
        elif term.head in self.matrices or term.op == "matrix":
            yield from (call("transpose", term), term**-1)
        elif term.op == "mul" and not self.matrices.isdisjoint(term.free):
            yield mul(*reversed(term.args))
            for k in range(len(term.args) - 1):
                yield mul(*term.args[:k], term.args[k + 1], term.args[k], *term.args[k + 2 :])

    def index(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if site.role == "index" and site.parent.op not in ("add", "neg"):
            yield from (*site.bound, *self.indices, *self.sizes, _shifted(term, 1), _shifted(term, -1))
        elif term.op == "idx" and len(term.args) == 2:
            yield term.with_args(reversed(term.args))

    def symbol(self, site: _Site) -> Iterator[Term]:
        term = site.term
        if term.op == "sym" and site.role != "index":
            yield from (
                other for other in (*self.symbols, *site.bound) if (other in self.matrices) == (term in self.matrices)
            )
        elif term.op == "idx":
            yield from (Term("idx", term.args, head) for head in self.families if head.marks == term.data.marks)
        elif term.op == "call":
            yield from (call(name, *term.args) for group in _CONFUSED if term.data in group for name in group)
            if term.data == "log" and term.args[0].op in ("sum", "prod"):
                index, body, *limits = term.args[0].args
                yield node("sum", index, call("log", body), *limits)
        elif term.op in ("sum", "prod"):
            yield Term("prod" if term.op == "sum" else "sum", term.args)
        elif term.op == "optimum":
            yield Term(
                term.op,
                term.args,
                term.data.replace("max", "min") if "max" in term.data else term.data.replace("min", "max"),
            )

    def symbolic_factor(self, site: _Site) -> Iterator[Term]:
        if site.is_whole and site.term is not ZERO:
            scalars = [symbol for symbol in (*self.symbols, *site.bound) if symbol not in self.matrices]
            yield from (
                change for symbol in scalars for change in (_times(symbol, site.term), _over(site.term, symbol))
            )
        if site.term.op == "mul":
            yield from _without_each(site.term)

    def off_by_one(self, site: _Site) -> Iterator[Term]:
        if site.role in ("side", "argument", "exponent") or (
            site.role in ("factor", "part") and site.term.op in ("add", "sym")
        ):
            yield from (_shifted(site.term, -1), _shifted(site.term, 1))

    def dropped(self, site: _Site) -> Iterator[Term]:
        if site.term.op == "add":
            yield from _without_each(site.term)
        elif site.term.op == "div":
            yield site.term.args[0]
