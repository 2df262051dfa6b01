"""How far a value reaches. It is not put in where it plainly does not, and is a condition where it may not."""

from __future__ import annotations

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...terms import Term, conjuncts, node, rel, replace, substitute, value_of
from ..quantities import letter, plain_name, symbols, varied_or_bound
from ..symbols.sections import Section
from ..text.hedges import qualifies_a_value
from .facts import Order
from .hypotheses import Hypothesis, Origin

#: Letters that mostly name an end of a range, or a point within one.
_POINTS = frozenset((*"abcLNRT", r"\xi"))


def with_reach(value: Hypothesis, section: Section) -> Hypothesis:
    """The value of a function or a family, with the domain that its sentence gives and the points that it picks."""
    name, sentence = value.name, section.passage(min(value.order[0], section.passages[-1].number)).sentence
    arguments = [arg for arg in name.args if arg.op == "sym"]
    said = [one for one in section.said_in(sentence.domain) if name.op == "apply" and one.free <= {*arguments}]
    if name.op == "apply" and len(arguments) == 1:  # as in "on [0, 1]"
        terms = (
            term for one in section.formulas_in(sentence.domain) for line in section.lines(one) for term in line.terms
        )
        said += (node("member", *arguments, term) for term in terms if term.op == "interval")
    domain = (*value.domain, *said)
    if sentence.picks_a_point and not domain:
        return dataclasses.replace(value, points=frozenset(arguments))
    letters = Counter(map(letter, arguments))
    marked = (one for one in arguments if plain_name(one) != one.name and letters[letter(one)] == 1)
    lettered = (
        one for one in arguments if one.name in _POINTS and not _POINTS.issuperset(letters.keys() - {one.name} or "x")
    )
    points = frozenset((*marked, *lettered)) - symbols(domain) if name.op == "apply" else frozenset()
    return dataclasses.replace(value, domain=domain, points=points)


def may_be_left(value: Hypothesis, claim: Term) -> bool:
    """Whether the claim varies what may be a single point, or has a function at a formula that may leave its domain."""
    limited = symbols(bound for condition in value.domain for bound in _bounds(condition))
    limited = limited if value.name.op == "apply" else frozenset()
    if value.name.op == "idx" and any(index.op == "add" for index in value.name.args):  # it may be of one n alone
        return any(use.head is value.name.head and use is not value.name for use in claim.find(("idx",)))
    if not (value.points or limited):
        return False
    moved = varied_or_bound(claim)
    for use in (use for use in claim.find(("idx", "apply")) if use.head is value.name.head):
        for old, new in zip(value.name.args, use.args, strict=False):
            if old in value.points and (new is not old or old in moved or use.data != value.name.data):
                return True
            if old in limited and new.free and not new.is_a("sym", "idx"):
                return True
    return False


def may_have_lapsed(value: Hypothesis, order: Order, section: Section) -> bool:
    """Whether a symbol was set in passing: words qualify its value, or the page has since turned to something else."""
    if (
        not value.is_a_setting
        or value.origin not in (Origin.DEFINITION, Origin.PREMISE)
        or value.section != section.number
    ):
        return False
    given, here = section.passage(value.order[0]), section.passage(order[0])
    if given is here:
        return False
    moved_on = here.setting > given.setting or 0 < given.item < here.item
    return moved_on or (not given.sentence.ended and qualifies_a_value(given.sentence.after))


def is_left(value: Hypothesis, claim: Term) -> bool:
    """Whether the claim has `x_{n+1}` of a value for `i = 1, …, n`, or `f(-1)` of one for `x > 0`."""
    bounds = [bound for condition in value.domain for bound in _bounds(condition)]
    uses = (use for use in claim.find(("idx", "apply")) if use.head is value.name.head) if bounds else ()
    for use in uses:
        arguments = {old: new for old, new in zip(value.name.args, use.args, strict=False) if old.op == "sym"}
        for bound in (substitute(bound, arguments) for bound in bounds):
            sums = (part for part in claim.find(("sum", "prod", "integral")) if use in part.args[1].walk())
            ends = [_at_the_end(bound, part, end) for part in sums for end in part.args[2:]]
            if any(map(_fails, (bound, *ends))):
                return True
    return False


def _at_the_end(bound: Term, total: Term, end: Term) -> Term:
    """An integral may reach the edge of an open domain."""
    closed = total.op == "integral" and bound.relation in ("<", ">")
    weaker = rel("<=" if bound.relation == "<" else ">=", *bound.args) if closed else bound
    return substitute(weaker, {total.args[0]: end})


def is_another_case(value: Hypothesis, conditions: Sequence[Term]) -> bool:
    """Whether a value is given "if y = 0", and a step says "if y = 1"."""
    settings = (one for one in conditions if one.relation == "=" and not one.args[1].free)
    bounds = [bound for condition in value.domain for bound in _bounds(condition)]
    return any(_fails(replace(bound, {one.args[0]: one.args[1]})) for one in settings for bound in bounds)


def _bounds(condition: Term) -> Iterator[Term]:
    for part in conjuncts(condition):
        if part.op == "member" and part.args[1].op == "range":
            yield from (rel(">=", part.args[0], part.args[1].args[0]), rel("<=", part.args[0], part.args[1].args[1]))
        elif part.op == "member" and part.args[1].op == "interval":
            x, (low, high), ends = part.args[0], part.args[1].args, part.args[1].ends
            yield from (rel(">" if ends[0] == "(" else ">=", x, low), rel("<" if ends[1] == ")" else "<=", x, high))
        elif part.relation in ("<", "<=") and part.args[0].function == "abs":
            inside, radius = part.args[0].args[0], part.args[1]
            yield from (rel(part.relation, inside, radius), rel(part.relation, -radius, inside))
        elif part.op == "rel":
            yield part


def _fails(bound: Term) -> bool:
    (left, low), (right, high) = map(_split, bound.args)
    holds = {
        "<": low < high,
        "<=": low <= high,
        ">": low > high,
        ">=": low >= high,
        "=": low == high,
        "!=": low != high,
    }
    return left == right and not holds[bound.relation]


def _split(side: Term) -> tuple[list[Term], Fraction]:
    """Its terms that are no numbers, and the sum of the others."""
    if side.op != "add":
        return ([side], Fraction(0)) if (number := value_of(side)) is None else ([], number)
    parts = list(map(_split, side.args))
    return [term for terms, _ in parts for term in terms], sum((number for _, number in parts), Fraction(0))
