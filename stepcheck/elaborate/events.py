"""Which names are events. P(A) may be a pressure or a polynomial, but not beside P(A | B), P(A ∪ B) or 1_A."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import product

from ..terms import Term, call, conjunction, conjuncts, node, ordered, rel, replace, sym, transform
from ..terms.events import CERTAIN, complement, intersection, is_event, names_in
from ..terms.statements import for_every_member, is_statement, items_of, operands_and_givens
from . import spelling
from .problem import Problem

#: A relation between sets is written out for each region of a Venn diagram of at most this many events.
_MOST_RELATED = 4
_INCLUSIONS = {r"\subset": 1, r"\subseteq": 1, r"\supset": -1, r"\supseteq": -1}


def fix_events(problem: Problem) -> None:
    uses = [use for use in problem.find(("apply",)) if spelling.is_probability(use)]
    loose = [part for part in problem.find(("probability",)) if not all(map(is_statement, part.args))]
    indicators = {name: _spelt(text) for name in problem.find(("sym",)) if (text := spelling.indicated(name))}
    if not (uses or loose or indicators):
        return
    if indicators or any(spelling.may_be_event(name) for use in uses for arg in use.args for name in arg.free):
        problem.no_counterexample, before = "it is not stated which names are events", problem.no_counterexample
    else:
        return
    marked = {use: chance for use in (*uses, *loose) if (chance := _chance(use))}
    named = {name for chance in marked.values() for part in chance.find(("occurs",)) for name in names_in(*part.args)}
    ones = {
        name: call("indicator", node("occurs", event))
        for name, event in indicators.items()
        if is_event(event)
        and (named.issuperset(names_in(event)) or (spelling.is_one(name) and problem.claim.has(("expect", "variance"))))
    }
    named.update(name for one in ones.values() for name in names_in(*one.args[0].args))
    compound = any(arg.op != "mul" and _as_event(arg).op == "opaque" for use in marked for arg in use.args)
    conditioned = any(use.op != "apply" or "|" in use.signature.marks for use in marked if len(use.args) > 1)
    listed = any(len(use.args) > 1 for use in marked) and not any(map(spelling.may_be_quantity, named))
    if not named or not (ones or compound or conditioned or listed or _are_related(problem, named)):
        return
    changed = Problem(problem.claim, problem.facts)
    changed.rewrite(lambda term: transform(replace(term, marked | ones), partial(_about_events, named)))
    changed.facts = tuple(_as_hypothesis(named, fact) for fact in changed.facts)
    if changed.claim.op == "implies":
        changed.claim = changed.claim.with_args((_as_hypothesis(named, changed.claim.args[0]), changed.claim.args[1]))
    heads = {name.head for name in named}
    if any(heads & _outside_events(term) for term in (changed.claim, *changed.stated)):
        return
    problem.claim, problem.facts = changed.claim, ()
    problem.add(*(part for fact in changed.facts for part in (fact.args if fact.op == "and" else (fact,))))
    problem.add(*(for_every_member(head, partial(node, "random")) for head in ordered(heads)))
    is_a_list = any(
        name.op == "idx" or any(spelling.may_partition(name, other) for other in named - {name}) for name in named
    )
    if is_a_list:
        problem.no_counterexample = "events with like names may be meant to be disjoint, or to cover every case"
    elif marked.keys() >= set(uses) and ones.keys() == indicators.keys():
        problem.no_counterexample = before


def _as_event(term: Term) -> Term:
    """The event with each complement and intersection written in one way."""
    if term.op == "sym" and (name := spelling.complemented(term)):
        return complement(sym(name))
    if term.op == "pow" and spelling.marks_complement(term.args[1]):
        return complement(_as_event(term.args[0]))
    if term.op == "opaque" and term.template.startswith(r"\neg"):
        return complement(_as_event(term.args[0]))
    if term.op == "mul":
        return intersection(*map(_as_event, term.args))
    if term.name == r"\Omega":
        return CERTAIN
    return term.with_args(map(_as_event, term.args)) if term.op == "opaque" else term


def _spelt(text: str) -> Term:
    """The event in the subscript of an indicator."""
    for sign in (r"\cup", r"\cap"):
        if len(parts := text.split(sign)) > 1 and not (r"\cup" in text and r"\cap" in text):
            slots = (f"#{place + 1}" for place in range(len(parts)))
            return node("opaque", *map(_spelt, parts), data=f" {sign} ".join(slots))
    name = spelling.plain_event(text.strip())
    return node("opaque", data=text) if name is None else complement(sym(name[0])) if name[1] else sym(name[0])


def _statement(term: Term) -> Term | None:
    if is_statement(term):
        return term
    event = _as_event(term)
    return node("occurs", event) if is_event(event) and all(map(spelling.may_be_event, names_in(event))) else None


def _chance(use: Term) -> Term | None:
    """P(A, B | C) as a probability, if each of its items is an event."""
    marks = use.signature.marks if use.op == "apply" else "(|"
    items = [item for item in map(_statement, use.args) if item]
    if len(items) < len(use.args) or marks.strip("(,|") or marks.count("|") > 1:
        return None
    if use.op == "apply" and use.signature.orders:
        return None
    bar = (marks + "|").index("|")
    return node("probability", _together(items[:bar]), *[_together(items[bar:])][: len(items) - bar])


def _together(items: list[Term]) -> Term:
    if all(item.op == "occurs" for item in items):
        return node("occurs", intersection(*(item.args[0] for item in items)))
    return conjunction(*items)


def _sides(statement: Term, named: set[Term]) -> list[Term]:
    """The events that a statement relates, if that is all that it does."""
    inclusion = statement.op == "opaque" and statement.template[3:-3] in _INCLUSIONS
    if not (inclusion or statement.op == "independent" or (statement.op == "rel" and statement.relation == "=")):
        return []
    sides = [_as_event(item) for side in statement.args for item in items_of(side)]
    heads = {name.head for name in named}
    names = [name for side in sides if is_event(side) for name in names_in(side)]
    return sides if all(map(is_event, sides)) and names and all(name.head in heads for name in names) else []


def _are_related(problem: Problem, named: set[Term]) -> bool:
    """Whether a statement about sets has one of the names, or an average is given it."""
    averages = problem.find(("expect", "variance", "covariance"))
    givens = (given for average in averages for given in operands_and_givens(average)[1])
    return not named.isdisjoint(givens) or any(_sides(part, named) for part in problem.find(("opaque", "rel")))


def _about_events(named: set[Term], part: Term) -> Term:
    """An average may be given an event, and events are independent if their probabilities multiply."""
    if part.is_a("expect", "variance", "covariance"):
        operands, givens = operands_and_givens(part)
        events = (
            _statement(one) if is_event(_as_event(one)) and named >= set(names_in(_as_event(one))) else one
            for one in givens
        )
        return part.with_args((*operands, *filter(None, events)))
    if part.op == "independent" and len(sides := _sides(part, named)) == 2 and "opaque" in (sides[0].op, sides[1].op):
        return rel("=", _of(intersection(*sides)), _of(sides[0]) * _of(sides[1]))
    return part


def _as_hypothesis(named: set[Term], part: Term) -> Term:
    """If events are equal, or one lies in the other, their difference has probability zero. The converse fails."""
    if part.op == "and":
        return conjunction(*(one for arg in part.args for one in conjuncts(_as_hypothesis(named, arg))))
    if part.op == "independent" or len(sides := _sides(part, named)) != 2:
        return part
    small, large = sides[:: _INCLUSIONS.get(part.template[3:-3], 1) if part.op == "opaque" else 1]
    differences = [(small, complement(large)), (large, complement(small))][: 1 + (part.op == "rel")]
    return conjunction(*(rel("=", _of(one), 0) for pair in differences for one in _regions(intersection(*pair), named)))


def _of(event: Term) -> Term:
    return node("probability", node("occurs", event))


def _regions(event: Term, named: set[Term]) -> Iterator[Term]:
    """The event, cut up by the other events if they are few."""
    others = ordered(named.difference(names_in(event))) if len(named) <= _MOST_RELATED else []
    for choice in product(*((name, complement(name)) for name in others if name.op == "sym")):
        yield intersection(event, *choice)


def _outside_events(term: Term) -> frozenset[Term]:
    """The names that are used as something else than an event, or that an operator binds."""
    if term.is_a("occurs", "independent", "random"):
        return frozenset()
    return frozenset([term.head] if term.is_a("sym", "idx") else ()).union(*map(_outside_events, term.args))
