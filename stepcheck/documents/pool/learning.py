"""Putting a statement into the pool, in the notation of its section."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...latex import over
from ...terms import ZERO, Op, Term, node, rel, sym
from ...terms.statements import unquantified
from ..quantities import is_name, is_slope, parts
from ..symbols.sections import Section
from .domains import with_reach
from .facts import Order
from .hypotheses import Hypothesis, Origin, Pool

_COLLECTIONS: tuple[Op, ...] = ("finite", "range", "interval", "numbers", "space", "law", "tuple")


def learn_fact(statement: Term, order: Order, section: Section, pool: Pool, passing: bool = False) -> None:
    """Keep a fact, for those members of its families that it is stated of. A law takes the place of a number."""
    if statement.has(("idx", "entry")):
        statement = over(statement, section.ranges(order[0]))
    pool.facts.note(statement, order, section.number, passing)
    for symbol in core.args[0].free if (core := unquantified(statement)).op == "distributed" else ():
        if any(not old.value.free for old in pool.earlier(symbol, (order[0] + 1, -2), section.number)[:1]):
            pool.facts.release(symbol, order)


def learn_value(hypothesis: Hypothesis, section: Section, pool: Pool) -> None:
    """Keep a value, unless it is a list or has a ±. A value of x(t) serves for a bare x too."""
    name, value = hypothesis.term.args
    templates = [part.template for part in value.find(("opaque",))]
    if value.op in _COLLECTIONS or (value.op != "add" and any("dots" in template for template in templates)):
        return
    if any(template.startswith((r"\pm ", r"\mp ")) for template in templates):
        return
    ranges = section.ranges(hypothesis.order[0]) if name.op == "idx" else {}
    domain = (*hypothesis.domain, *(node("member", *pair) for pair in ranges.items()))
    hypothesis = replace(hypothesis, term=rel("=", section.apart(name), section.apart(value)), domain=domain)
    if name.is_a("idx", "apply") and name.free - {name.head}:
        hypothesis = with_reach(hypothesis, section)
    pool.add_value(hypothesis)
    general = name.op == "apply" and is_name(name) and all(arg.op == "sym" for arg in name.args)
    if general and (bare := sym(name.name)) not in value.free and section.has_bare(bare):
        pool.add_value(replace(hypothesis, term=rel("=", bare, hypothesis.value)))
    unknowns = name.args if general else _estimated(value, section) if name.op == "sym" else ()
    for slope in _slopes(hypothesis, unknowns if hypothesis.origin is Origin.DEFINITION else ()):
        pool.add_constraint(replace(hypothesis, term=rel("=", slope, ZERO), origin=Origin.STATIONARY))


def _estimated(value: Term, section: Section) -> list[Term]:
    """The symbols that stand in a formula more than once, and elsewhere with a hat or a star."""
    found = [arg for part in parts(value) for arg in part.args if arg in section.estimated]
    return [symbol for symbol in dict.fromkeys(found) if found.count(symbol) > 1]


def _slopes(hypothesis: Hypothesis, unknowns: Sequence[Term]) -> list[Term]:
    """The derivatives that the page may go on to set to zero: its own, and those of a function that it defines."""
    name, value = hypothesis.term.args
    if value.has(("optimum", "opaque")):
        return []
    if is_slope(name):
        return [value] if value.free else []
    return [node("diff", value, arg, data="partial") for arg in unknowns if arg in value.free]


def learn_constraint(hypothesis: Hypothesis, section: Section, pool: Pool) -> None:
    pool.add_constraint(replace(hypothesis, term=section.apart(hypothesis.term)))
