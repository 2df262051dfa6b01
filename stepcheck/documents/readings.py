"""The plausible readings of a row, each with as much of the page as bears on it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..latex import ParseError, joint_readings, with_each_sign
from ..model import Lemma, Reading, Role, Step
from ..printing import plain
from ..terms import OMITTED, ZERO, Context, Term, fresh, node, ordered, substitute, sym
from ..terms import replace as exchanged
from .balancing import Balancing, Expansion
from .directives import Directives
from .doubts import Doubt, doubt_about
from .knowledge import Knowledge
from .lessons import is_quantity
from .quantities import counts, has, is_name, is_near_copy, shown, surely_matters
from .rewriting import Order, Standing, Value, key, lookups
from .rows import Row
from .sections import Section
from .settings import Setting
from .standard import estimates_in, sample_covariance, sample_mean, with_limits
from .suspects import mends, slip_of_notation

_MOST_CONVENTIONS = 4
_TWO_SIDED = ("rel", "implies", "iff", "similar")
_NO_PLAIN_TEXT = re.compile(r"\\(?:math\w+|text|operatorname)|[\\{}#;$^_&%~]")


@dataclass(frozen=True)
class Form:
    """A claim under one way of taking its ambiguous notation, which `words` describe."""

    claim: Term
    words: tuple[str, ...] = ()
    count: Term | None = None


class Reader:
    """Turns one section's rows into steps."""

    def __init__(self, section: Section, knowledge: Knowledge, directives: Directives) -> None:
        self.section, self.knowledge, self.directives = section, knowledge, directives
        self.end = (section.passages[-1].number + 1, 0)
        self._any_count = section.count or fresh(sym("n"), section.symbols)
        self._standards: dict[Term, list[Value]] = {}

    def step(self, row: Row, before: Step | None) -> Step:
        doubt = row.doubt
        readings: tuple[Reading, ...] = ()
        operators = self.section.operators & row.claim.free if row.claim and not row.alone else ()
        if operators and row.role is Role.CLAIM:
            doubt = Doubt(
                f"{plain(ordered(operators)[0])} seems to be an operator, which the checker does not know", firm=True
            )
        elif row.claim is not None and row.role is Role.CLAIM:
            readings, doubt = self._readings(row, row.claim)
        elif row.claim is not None:
            readings = (Reading(row.claim),)
        if readings and row.role is Role.CLAIM and before and before.role is Role.CLAIM and not row.resumes:
            readings += _bridge(before, readings)
        suspect = row.suspect or (None if row.alone else slip_of_notation(row, readings, self.section))
        return Step(
            row.place,
            readings,
            row.role,
            text="" if readings else row.text,
            reason=row.reason,
            label=row.label,
            previous=row.previous,
            doubt=doubt.words if doubt and doubt.firm else None,
            suspect=suspect,
            written=row.written or row.claim,
            reservation=doubt.words if doubt and not doubt.firm else None,
            wanted=doubt.wanted if doubt else (),
        )

    def _readings(self, row: Row, claim: Term) -> tuple[tuple[Reading, ...], Doubt | None]:
        forms = self._forms(row, claim)
        readings: list[Reading] = []
        doubts = []
        for form in forms:
            convention = node("opaque", data=rf"\text{{reading: {'; '.join(form.words)}}}") if len(forms) > 1 else None
            found, doubt = self._levels(row, form, form is forms[0])
            readings += [
                replace(reading, convention=convention, inferences=form.words + reading.inferences) for reading in found
            ]
            doubts.append(doubt)
        doubt = max((doubts[0], row.doubt), key=lambda doubt: (doubt is not None, bool(doubt and doubt.firm)))
        if not doubt and any(
            choice.key.startswith("reach") for side in row.sides if side.parsed for choice in side.parsed.choices
        ):
            doubt = (
                None
                if row.alone or len(forms) < _MOST_CONVENTIONS
                else Doubt("its notation can be read in too many ways")
            )
        if not row.alone:
            readings += mends(row, readings, self.section)
        return tuple(readings), doubt

    def _forms(self, row: Row, claim: Term) -> list[Form]:
        forms = [Form(claim)]
        sides = [side for side in dict.fromkeys(row.sides) if side.parsed]
        if any(side.parsed and side.parsed.choices for side in sides) and not row.alone:
            try:
                joint = joint_readings([side.formula for side in sides], self.section.notation, _MOST_CONVENTIONS)
            except ParseError:
                joint = []
            forms = [
                Form(
                    exchanged(
                        claim, {side.term: new.term for side, new in zip(sides, parses, strict=True) if side.term}
                    ),
                    tuple(dict.fromkeys(_words(choice.taken) for parsed in parses for choice in parsed.choices)),
                )
                for parses in joint
            ] or forms
        if any(part.op in ("sum", "prod") and OMITTED in part.args for part in claim.walk()):
            forms = [filled for form in forms for filled in self._counted(form, row.alone)]
        if row.rounded:
            forms = [Form(claim, ("decimals are exact",)), Form(row.rounded, ("decimals are rounded",))]
        accepted = [
            form
            for form in forms
            if form.words and all(self.directives.accepts(words, row.order[0]) for words in form.words)
        ]
        return accepted[:1] or forms

    def _counted(self, form: Form, alone: bool) -> Iterator[Form]:
        """Sums without limits end at the page's count, or at some number that it does not name."""
        count = self.section.count
        if count and count in form.claim.free:
            yield Form(form.claim, (*form.words, _words(f"sums run from 1 to {plain(count)}")), count)
            if not alone:
                yield Form(
                    form.claim, (*form.words, "sums have some other length"), fresh(sym("m"), self.section.symbols)
                )
        else:
            yield Form(form.claim, form.words, self._any_count)

    def _levels(self, row: Row, form: Form, likeliest: bool) -> tuple[list[Reading], Doubt | None]:
        """The readings of one form, from the least to the most that the page adds."""
        if row.alone:
            claim = _each_sign(with_limits(form.claim, form.count) if form.count else form.claim)
            return [Reading(claim, self.directives.context(claim, row.order[0]))], None
        claim = self._meant(form.claim)
        expansions, closest = self._expansions(row, claim)
        if not likeliest:
            expansions = list(dict.fromkeys((expansions[0], closest)))
        readings: list[Reading] = []
        doubt = None
        for expansion in expansions:
            setting = self._setting(row, expansion, form.count or self._any_count)
            readings += setting.readings(self._lemmas(row, expansion), _inferences(expansion), _is_usual(expansion))
            if expansion is closest and claim.op in _TWO_SIDED and not (row.goal and expansion.values and is_near_copy(*expansion.claim.args[:2])):
                doubt = setting.doubt or doubt_about(setting.unfolded, setting.explained, setting.dimensions)
        for attempt, premises in row.attempts if likeliest else ():
            expansions, closest = self._expansions(row, self._meant(attempt))
            for expansion in dict.fromkeys((expansions[0], closest)):
                setting = self._setting(row, expansion, form.count or self._any_count)
                tentative = attempt.op != "rel" or expansion.imbalance > 0 or claim.args[1].args[0] is ZERO
                readings += setting.readings(premises + self._lemmas(row, expansion), _inferences(expansion), tentative)
        return readings, doubt

    def _meant(self, claim: Term) -> Term:
        """An equation that is solved for an estimate is about that estimate."""
        claim = _each_sign(self.section.apart(claim))
        if claim.op not in ("implies", "iff"):
            return claim
        before, after = claim.args
        return claim.with_args((substitute(before, estimates_in(after, before)), after))

    def _expansions(self, row: Row, claim: Term) -> tuple[list[Expansion], Expansion]:
        """The ways to write out a claim's names that are worth trying, and the one that leaves least unexplained."""
        order = self.end if row.goal else row.order
        if claim.op not in _TWO_SIDED:
            return [only := Expansion(claim)], only
        stated = claim.args[1] if claim.op in ("implies", "iff") else claim

        def lookup(term: Term) -> list[Value]:
            if not self.knowledge.knows(term):
                return self._standard(term, row)
            if self.directives.definition(term.head, row.order[0]):
                return []
            found = self.knowledge.values(term, order, self.section.number)
            if stated is not claim and not is_quantity(term):
                return []
            if term in stated.args:
                found = [value for value in found if _is_independent(value, stated, order)]
            return found or self._standard(term, row)

        if not any(map(lookup, lookups(claim))):
            return [only := Expansion(claim)], only
        balancing = Balancing(claim, lookup, self.section.random)
        starts = [balancing.least()]
        resumed = [value for value in lookup(claim.args[0]) if value.standing is not Standing.SETTING]
        if row.resumes and resumed:
            starts.append(balancing.least(resumed[0]))
        best, last = balancing.balanced(starts[-1])
        others = [balancing.balanced(starts[0])[0]] if len(starts) > 1 else []
        found: dict[Term, Expansion] = {}
        for expansion in (*starts, best, *others, balancing.fullest(best), last):
            found.setdefault(expansion.claim, expansion)
        options = list(found.values())[bool(row.resumes and resumed and len(found) > 1 and is_name(claim.args[0])) :]
        closest = min(options, key=lambda expansion: (_is_usual(expansion), expansion.imbalance))
        return [option for option in options if option is closest or not _is_hopeless(option.claim)], closest

    def _standard(self, term: Term, row: Row) -> list[Value]:
        if term.op not in ("sym", "pow") or self.directives.definition(key(term), row.order[0]):
            return []
        if term not in self._standards:
            mean = sample_mean(term, self.section.sample_sizes)
            value = mean or sample_covariance(term, self.section.sample_sizes)
            standing = Standing.STANDARD if mean else Standing.USUAL
            self._standards[term] = [Value(term, value, standing, (0, 0), self.section.number)] if value else []
        return self._standards[term]

    def _setting(self, row: Row, expansion: Expansion, count: Term | None) -> Setting:
        return Setting(row, expansion, count, self.section, self.knowledge, self.directives)

    def _lemmas(self, row: Row, expansion: Expansion) -> tuple[Lemma, ...]:
        borrowed = (value for value in expansion.values if value.standing > Standing.STANDARD or value.step is not None)
        lemmas = (
            Lemma(
                value.statement,
                value.step,
                resumed=not row.goal and value.step is not None and value.step == row.previous,
            )
            for value in borrowed
            if row.goal or value.standing > Standing.STANDARD
        )
        return tuple(lemmas)


def _each_sign(claim: Term) -> Term:
    """Write out what `±` means in a relation, or in the relations of an implication."""
    if claim.op in ("implies", "iff"):
        return claim.with_args(map(_each_sign, claim.args))
    return with_each_sign(claim) if claim.op == "rel" and has(claim, ("opaque",)) else claim


def _words(text: str) -> str:
    """Words that can stand in a directive."""
    return " ".join(_NO_PLAIN_TEXT.sub(" ", text).split())


def _is_independent(value: Value, statement: Term, order: Order) -> bool:
    """Whether a value of one side is more than the page saying the same thing again."""
    return value.order < order and (value.step is not None or value.statement is not statement)


def _is_usual(expansion: Expansion) -> bool:
    return any(value.standing is Standing.USUAL for value in expansion.values)


def _is_hopeless(claim: Term) -> bool:
    """Whether one side of an equation depends on something that the other lacks."""
    if claim.op != "rel" or claim.data != "=":
        return False
    return any(
        symbol.op == "head" and "(" in symbol.data[1] and side.op == "diff" or surely_matters(side, symbol)
        for side, other in (claim.args, claim.args[::-1])
        for symbol in side.free - other.free - counts(claim)
    )


def _inferences(expansion: Expansion) -> tuple[str, ...]:
    origins = {
        Standing.DEFINED: "as the page defines it",
        Standing.STANDARD: "by standard notation",
        Standing.DERIVED: "as the page has it elsewhere",
        Standing.USUAL: "as it usually means",
        Standing.SETTING: "as the page sets it nearby",
    }
    return tuple(f"{shown(value.statement)}, {origins[value.standing]}" for value in expansion.values)


def _bridge(before: Step, readings: Sequence[Reading]) -> tuple[Reading, ...]:
    """From the row before last straight to this one, if both steps have readings that fit together."""
    for earlier in reversed(before.readings):
        for later in reversed(readings):
            first, second = earlier.claim, later.claim
            plain_pair = not (earlier.mend or earlier.bridge or later.mend)
            if (
                plain_pair
                and first.op == second.op
                and first.data == second.data
                and first.args[1:2] == second.args[:1]
            ):
                context = Context(
                    tuple(dict.fromkeys(earlier.context.definitions + later.context.definitions)), earlier.context.facts
                ).given(*later.context.facts)
                return (
                    Reading(
                        second.with_args((first.args[0], *second.args[1:])),
                        context,
                        guesses=tuple(dict.fromkeys(earlier.guesses + later.guesses)),
                        bridge=True,
                    ),
                )
    return ()
