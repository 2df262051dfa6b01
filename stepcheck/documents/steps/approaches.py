"""The limit in which the page means an approximate step: "as n → ∞", "for x ≪ 1" or "for small x"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from ...latex import ParseError, parse
from ...terms import INFINITY, ZERO, Term, conjuncts
from ...terms.approximations import Approach, is_approximate, is_similar
from ..symbols.sections import Section
from ..text.clauses import Clause
from ..text.passages import Passage
from .written import WrittenStep

_SIZED = re.compile(r"\b(small|large) (?:\w+ ){0,2}?\$(\d+)\$|\$(\d+)\$ is (?:very )?(small|large)\b")
_AROUND = re.compile(r"\b(?:near|around|about) (\$0\d+\$)")


def says_where(fact: Term) -> bool:
    return Approach.of(fact) is not None or is_similar(fact, "much_less")


def add_approach(row: WrittenStep, passage: Passage, section: Section) -> None:
    """Put an approximate step under what its sentence says of a limit."""
    if row.claim and is_approximate(row.claim) and not any(map(says_where, row.local)):
        found = _in_words(passage, section)
        row.local += tuple(dict.fromkeys(fact for fact in found if says_where(fact) and fact.free & row.claim.free))


def over_the_arrow(clause: Clause) -> Iterator[Term]:
    """The limit that is written over or under a relation."""
    for link in clause.line.statement.links:
        if link.symbol in ("to", "sim", "approx") and link.over:
            with suppress(ParseError):
                yield from filter(says_where, [parse(link.over)])


def _in_words(passage: Passage, section: Section) -> Iterator[Term]:
    words = f"{passage.sentence.before} {'' if passage.sentence.ended else passage.sentence.after}"
    yield from (part for said in section.said_in(words) for part in conjuncts(said))
    for said in section.said_in(" ".join(_AROUND.findall(words))):
        if said.relation == "=" and said.args[0].op == "sym":
            yield Approach(said.args[0], said.args[1]).statement
    for size, number, subject, predicate in _SIZED.findall(words):
        terms = (
            term
            for one in section.formulas_in(f"${number or subject}$")
            for line in section.lines(one)
            for term in line.terms
        )
        for symbol in (term.args[0] if term.function == "abs" else term for term in terms):
            if symbol.op == "sym":
                yield Approach(symbol, ZERO if "small" in (size, predicate) else INFINITY).statement
