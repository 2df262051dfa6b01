r"""The immutable tree of what an author wrote.

Nothing here simplifies: `x/x` stays a quotient, and brackets survive as nesting. Equal terms are one object, so
comparing and hashing cost nothing. A set of terms has no stable order: iterate over `ordered(terms)`.

The operators and their payloads are listed in `operators.py`.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import chain, count
from typing import Literal, overload
from weakref import ref

from .operators import (
    Constant,
    Ends,
    Extremum,
    FunctionName,
    Head,
    Numbers,
    Op,
    Payload,
    Relation,
    Side,
    Similarity,
    Style,
)


class Term:
    """One node. Arithmetic operators build nodes without simplifying."""

    __slots__ = ("__weakref__", "_below", "_ops", "args", "data", "free", "op", "size")

    op: Op
    args: tuple[Term, ...]
    data: Payload
    # The payload again, with the type that it has under one operator. Each is another name for the slot `data`.
    number: int | Fraction
    constant: Constant
    signature: Head
    function: FunctionName
    template: str
    side: Side
    style: Style
    optimum: Extremum
    dimensions: tuple[int, int]
    numbers: Numbers
    ends: Ends
    relation: Relation
    similarity: Similarity
    strict: bool
    implicit: bool

    size: int
    free: frozenset[Term]
    """The free symbols, and the heads of the families and functions used."""
    _ops: int
    """A bit for each operator in the term."""
    _below: tuple[Term, ...] | None

    def __new__(cls, op: Op, args: tuple[Term, ...] = (), data: Payload = None) -> Term:
        key = (op, args, data)
        known = _INTERNED.get(key)
        if known is not None and (term := known()) is not None:
            return term
        term = object.__new__(cls)
        term.op, term.args, term.data = op, args, data
        term._below = None if args else ()
        size, ops = 1, _BITS[op]
        for arg in args:
            size += arg.size
            ops |= arg._ops
        term.size, term._ops, term.free = size, ops, _free_in(term)
        entry = _Entry(term, _forget)
        entry.key = key
        _INTERNED[key] = entry
        _keep(term)
        return term

    def __reduce__(self) -> tuple[type[Term], tuple[Op, tuple[Term, ...], Payload]]:
        return Term, (self.op, self.args, self.data)

    def __repr__(self) -> str:
        """A complete description that is the same in every process."""
        if isinstance(self.data, int) and self.data.bit_length() > 1000:  # Python will not print these in decimal
            return f"{self.op}[{hex(self.data)}]"
        data = "" if self.data is None else f"[{self.data!r}]"
        return f"{self.op}{data}({', '.join(map(repr, self.args))})" if self.args else f"{self.op}{data}"

    @property
    def name(self) -> str:
        """Of a symbol, a family, an unknown function or a law. Other terms have the empty name."""
        if self.op in ("idx", "apply", "head"):
            return self.signature.name
        return str(self.data) if self.op in ("sym", "law") else ""

    @property
    def integer(self) -> int:
        """The value of a `num` that is known to be whole."""
        return int(self.number)

    def is_a(self, *ops: Op) -> bool:
        """Unlike `in`, this lets the type checker see each spelling."""
        return self.op in ops

    def with_args(self, args: Iterable[Term]) -> Term:
        new = tuple(args)
        return self if new == self.args else Term(self.op, new, self.data)

    def walk(self) -> Iterator[Term]:
        """Each distinct subterm once, parents first, left to right."""
        return iter((self, *self._subterms()))

    def _subterms(self) -> tuple[Term, ...]:
        if self._below is not None:
            return self._below
        if self.op in ("rel", "tuple"):  # their parts are walked on their own too, so that work is shared
            below = tuple(dict.fromkeys(chain.from_iterable(map(Term.walk, self.args))))
        else:
            below = _depth_first(self.args)
        if len(below) <= _MOST_REMEMBERED:
            self._below = below
        return below

    def has(self, ops: Operators) -> bool:
        """Whether one of these operators occurs in the term."""
        return self._ops & _MASKS[ops] != 0

    def find(self, ops: Operators) -> list[Term]:
        """The subterms with one of these operators, in the order of `walk`."""
        return [part for part in (self, *self._subterms()) if part.op in ops] if self._ops & _MASKS[ops] else []

    @property
    def head(self) -> Term:
        """What stands in `free` for a symbol, or for the family or function of an `idx` or `apply`."""
        return _head(self.signature) if self.op in ("idx", "apply") else self

    @property
    def bound(self) -> tuple[Term, ...]:
        """The symbols that this node binds."""
        if self.op not in SCOPES:
            return ()
        variables = self.args[0].args if self.args[0].op == "tuple" else self.args[:1]
        return tuple(variable.args[0] if variable.op == "pow" else variable for variable in variables)

    def __add__(self, other: Operand) -> Term:
        return add(self, other)

    def __radd__(self, other: Operand) -> Term:
        return add(other, self)

    def __sub__(self, other: Operand) -> Term:
        return add(self, -term_of(other))

    def __rsub__(self, other: Operand) -> Term:
        return add(other, -self)

    def __mul__(self, other: Operand) -> Term:
        return mul(self, other)

    def __rmul__(self, other: Operand) -> Term:
        return mul(other, self)

    def __truediv__(self, other: Operand) -> Term:
        return node("div", self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return node("div", other, self)

    def __pow__(self, other: Operand) -> Term:
        return node("pow", self, other)

    def __rpow__(self, other: Operand) -> Term:
        return node("pow", other, self)

    def __neg__(self) -> Term:
        return Term("neg", (self,))


for _view in Term.__annotations__.keys() - Term.__slots__:
    setattr(Term, _view, vars(Term)["data"])

Operand = Term | int | Fraction
Operators = tuple[Op, ...] | frozenset[Op]

_BITS: defaultdict[str, int] = defaultdict((1 << position for position in count()).__next__)


class _Masks(dict[Operators, int]):
    def __missing__(self, ops: Operators) -> int:
        mask = self[ops] = sum(_BITS[op] for op in set(ops))
        return mask


_MASKS = _Masks()

#: A term keeps its subterms for the next walk if it has no more than this many, so that memory stays linear.
_MOST_REMEMBERED = 100


_NO_SYMBOLS: frozenset[Term] = frozenset()


@lru_cache(maxsize=4096)
def _head(signature: Head) -> Term:
    return Term("head", (), Head(*signature[:2]))


def _depth_first(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    seen: dict[Term, None] = {}
    stack = [*terms[::-1]]
    while stack:
        term = stack.pop()
        if term not in seen:
            seen[term] = None
            if term.args:
                stack += term.args[::-1]
    return tuple(seen)


def _free_in(term: Term) -> frozenset[Term]:
    """A term shares its set with an argument where it can, which is most of the time."""
    op, args = term.op, term.args
    if op in SCOPES:
        scope, bound = SCOPES[op], term.bound
        return _NO_SYMBOLS.union(
            *[arg.free.difference(bound) if at in scope else arg.free for at, arg in enumerate(args)]
        )
    found = frozenset((term.head,)) if op in ("sym", "idx", "apply") else _NO_SYMBOLS
    for arg in args:
        if arg.free >= found:
            found = arg.free
        elif not arg.free <= found:
            return found.union(*[other.free for other in args])
    return found


class _Entry(ref[Term]):
    """A weak reference that knows its key. It is made without running Python code, unlike `weakref.KeyedRef`."""

    __slots__ = ("key",)
    key: Hashable


_INTERNED: dict[Hashable, _Entry] = {}
#: The latest terms stay for a while, since most are soon made again.
_keep = deque[Term](maxlen=20_000).append


def _forget(entry: _Entry, table: dict[Hashable, _Entry] = _INTERNED) -> None:
    if table.get(entry.key) is entry:
        del table[entry.key]


#: For each binder, the positions of the arguments in which its variables are bound.
SCOPES: dict[Op, tuple[int, ...]] = {
    **dict.fromkeys(("sum", "prod", "integral", "integral_over", "limit", "at", "bracket", "each", "forall"), (0, 1)),
    **dict.fromkeys(("sum_over", "prod_over", "optimum"), (0, 1, 2)),
    "transform": (0, 1),
}

#: The relation that holds with the sides exchanged.
FLIPPED: dict[Relation, Relation] = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
#: The relation that holds exactly when this one does not.
NEGATED: dict[Relation, Relation] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
#: The same order with equality left out, and with equality let in.
STRICT: dict[Relation, Relation] = {"<": "<", "<=": "<", ">": ">", ">=": ">"}
WEAK: dict[Relation, Relation] = {"<": "<=", "<=": "<=", ">": ">=", ">=": ">="}


@lru_cache(maxsize=1024)
def number(value: int | Fraction) -> Term:
    """A rational number, written with a minus sign and a fraction bar where it needs them."""
    if value < 0:
        return -number(-value)
    top = Term("num", (), value.numerator)
    return top if value.denominator == 1 else Term("div", (top, Term("num", (), value.denominator)))


@lru_cache(maxsize=1024)
def value_of(term: Term) -> Fraction | None:
    """The value of a term that is a number as `number` writes them, or a decimal."""
    if term.op == "num":
        return Fraction(term.number)
    if term.op == "neg":
        inner = value_of(term.args[0])
        return None if inner is None else -inner
    if term.op == "div":
        top, bottom = map(value_of, term.args)
        return top / bottom if top is not None and bottom else None
    return None


def term_of(value: Operand) -> Term:
    return value if isinstance(value, Term) else number(value)


@overload
def node(op: Op, *args: Operand) -> Term: ...
@overload
def node(op: Literal["idx", "apply"], *args: Operand, data: Head) -> Term: ...
@overload
def node(op: Literal["rel"], *args: Operand, data: Relation) -> Term: ...
@overload
def node(op: Literal["call"], *args: Operand, data: FunctionName) -> Term: ...
@overload
def node(op: Literal["law", "opaque"], *args: Operand, data: str) -> Term: ...
@overload
def node(op: Literal["limit"], *args: Operand, data: Side) -> Term: ...
@overload
def node(op: Literal["diff"], *args: Operand, data: Style) -> Term: ...
@overload
def node(op: Literal["optimum"], *args: Operand, data: Extremum) -> Term: ...
@overload
def node(op: Literal["matrix"], *args: Operand, data: tuple[int, int]) -> Term: ...
@overload
def node(op: Literal["interval"], *args: Operand, data: Ends) -> Term: ...
@overload
def node(op: Literal["similar"], *args: Operand, data: Similarity) -> Term: ...
@overload
def node(op: Literal["definite", "forall", "order", "bounded", "solves"], *args: Operand, data: bool) -> Term: ...
@overload
def node(op: Literal["num", "unknown"], *args: Operand, data: int) -> Term: ...
def node(op: Op, *args: Operand, data: Payload = None) -> Term:
    for arg in args:
        if type(arg) is not Term:
            return Term(op, tuple(map(term_of, args)), data)
    return Term(op, args, data)  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def sym(name: str) -> Term:
    return Term("sym", (), name)


def idx(name: str, *indices: Operand) -> Term:
    return node("idx", *indices, data=Head(name, "_" * len(indices)))


def apply(name: str, *args: Operand) -> Term:
    return node("apply", *args, data=Head(name, "(" + "," * (len(args) - 1)))


def call(name: FunctionName, *args: Operand) -> Term:
    return node("call", *args, data=name)


def rel(symbol: Relation, left: Operand, right: Operand) -> Term:
    return Term("rel", (term_of(left), term_of(right)), symbol)


def _joined(op: Op, items: tuple[Operand, ...], empty: Term) -> Term:
    return node(op, *items) if len(items) > 1 else term_of(items[0]) if items else empty


def add(*terms: Operand) -> Term:
    return _joined("add", terms, ZERO)


def mul(*factors: Operand) -> Term:
    return _joined("mul", factors, ONE)


def conjunction(*statements: Term) -> Term:
    return _joined("and", statements, TRUE)


def conjuncts(statement: Term) -> list[Term]:
    """The statements that a conjunction joins, at any depth."""
    if statement.op == "and":
        return [part for arg in statement.args for part in conjuncts(arg)]
    return [] if statement is TRUE else [statement]


def ordered(terms: Iterable[Term]) -> list[Term]:
    """The terms in an order that is the same in every run."""
    found = list(terms)
    if len(found) > 1:
        found.sort(key=repr)
    return found


ZERO, ONE, TWO, HALF = number(0), number(1), number(2), number(Fraction(1, 2))
PI, E, IMAGINARY, INFINITY, EULER, TRUE, FALSE, OMITTED = (
    Term("const", (), name) for name in ("pi", "e", "i", "inf", "euler", "true", "false", "omitted")
)
REALS, COMPLEXES, INTEGERS, NATURALS, NATURALS0 = (Term("numbers", (), name) for name in ("R", "C", "Z", "N", "N0"))
