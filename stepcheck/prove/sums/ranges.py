"""Ranges of whole numbers, over which sums and products run."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property, partial

from ...terms import INTEGERS, Op, Term, node, rel, substitute
from ..core import RETRY, Algebra
from ..effort import SMALL_SUMMAND
from ..forms import Form
from ..signs import NEGATIVE, NONNEGATIVE, NULL, POSITIVE

#: A sum of up to this many terms is written out.
MOST_TERMS = 300
#: How far the end of a range is moved, term by term, to reach 1 or n.
FARTHEST_END = 8
TERM_BY_TERM = "comparing sums term by term"


class Range:
    """The whole numbers from `low` to `high`, and an index that runs over them."""

    def __init__(self, algebra: Algebra, name: Term, low: Form, high: Form, *beside: Term) -> None:
        self.algebra, self.name, self.low, self.high = algebra, name, low, high
        self.domain = node("range", low.term, high.term)
        self.index = algebra.bind(name, self.domain, *beside)
        self.count = high if low is algebra.one else high - low + 1

    @classmethod
    def of(cls, algebra: Algebra, binder: Term) -> Range:
        """The range of a finite sum or product, on the condition that its ends are whole."""
        name, _, *ends = binder.args
        low, high = map(algebra.canonical, ends)
        for end, form in zip(ends, (low, high), strict=True):
            if not algebra.signs.is_integer(form):
                algebra.need(node("member", end, INTEGERS))
        return cls(algebra, name, low, high, binder)

    @cached_property
    def sign(self) -> int:
        """The sign of `count`."""
        return self.algebra.signs.of(self.count, plainly=True)

    @property
    def is_ordered(self) -> bool:
        """Whether `count` is the number of terms, which it is not if it is negative."""
        return not self.sign & NEGATIVE

    def inside(self, binder: Term) -> Term:
        """The binder's body, with this range's index as its variable."""
        return substitute(binder.args[1], {binder.args[0]: self.index})

    def body(self, binder: Term) -> Form:
        """The normal form of `inside`. That an empty sum is defined says nothing about its body."""
        conditions = self.algebra.conditions
        with conditions.in_mode(conditions.mode if self.sign == POSITIVE else conditions.without_trust):
            return self.algebra.normal(self.inside(binder))

    def terms(self, binder: Term) -> list[Form] | None:
        """Each term, if there are few."""
        count = self.count.value
        if not isinstance(count, int) or count > MOST_TERMS:
            return [] if not self.sign & POSITIVE else None
        points = ((self.low + step).term for step in range(count))
        return [self.algebra.normal(substitute(binder.args[1], {binder.args[0]: point})) for point in points]

    def binder(self, op: Op, body: Form, low: Form | None = None, high: Form | None = None) -> Term:
        ends = (self.low if low is None else low, self.high if high is None else high)
        return node(op, self.index, body.term, *(end.term for end in ends))

    def size(self) -> Form:
        """The number of terms."""
        if self.is_ordered:
            return self.count
        self.algebra.need(rel("<=", self.low.term, self.high.term), otherwise=RETRY)
        return self.algebra.call("max", self.count, self.algebra.zero)


def linear(algebra: Algebra, body: Form, variable: Term, operator: Callable[[Form], Form]) -> Form:
    """Apply a linear operator, given what it does to each monomial that depends on the variable, and to 1."""
    return algebra.total([coefficient * operator(part) for part, coefficient in body.split_on(variable).items()])


def sign_of_sum(span: Range, body: Term) -> int:
    """A sum of terms of one sign has that sign, or is zero if it may be empty."""
    sign = span.algebra.signs.of_term(body, plainly=body.size > SMALL_SUMMAND)
    return sign if span.algebra.signs.shows(span.count, POSITIVE) else sign | NULL


def _standard_ranges(span: Range, op: Op, part: Form) -> Iterator[Term]:
    """A sum or product of the part, with a range that starts at 1, or with an upper limit that has no constant term."""
    algebra, low, high = span.algebra, span.low, span.high
    one, shows, piece = algebra.one, algebra.signs.shows, partial(span.binder, op, part)
    join, remove = (Term.__add__, Term.__sub__) if op == "sum" else (Term.__mul__, Term.__truediv__)
    if low != one and span.is_ordered and -FARTHEST_END <= low.offset <= FARTHEST_END:
        if shows(low - 1, NONNEGATIVE):
            yield remove(piece(one, high), piece(one, low - 1))
        elif low.is_constant and shows(high, NONNEGATIVE):
            yield join(piece(low, algebra.zero), piece(one, high))
    base = high - high.offset
    if base and 0 < high.offset <= FARTHEST_END and shows(base - low + 1, NONNEGATIVE):
        yield join(piece(low, base), piece(base + 1, high))
    if base and -FARTHEST_END <= high.offset < 0 and span.is_ordered:
        yield remove(piece(low, base), piece(high + 1, base))


def over_standard_range(span: Range, op: Op, part: Form) -> Form | None:
    """The sum or product by way of such ranges, if the part is defined on them."""
    terms = _standard_ranges(span, op, part)
    return span.algebra.conditions.first(partial(span.algebra.normal, term) for term in terms)
