"""The plausible readings of a row, each with as much of the page as bears on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..latex import ParseError, joint_readings
from ..model import Lemma, Reading, Role, Step
from ..printing import plain
from ..terms import OMITTED, Context, Term, fresh, node, substitute, sym
from ..terms import replace as exchanged
from .balancing import Balancing, Expansion
from .directives import Directives
from .doubts import Doubt, doubt_about
from .knowledge import Knowledge
from .rewriting import Standing, Value
from .rows import Row
from .sections import Section
from .settings import Setting
from .standard import estimates_in, sample_mean, with_limits
from .suspects import mends, slip_of_notation

_MOST_CONVENTIONS = 4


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
        self._means: dict[Term, list[Value]] = {}

    def step(self, row: Row, before: Step | None) -> Step:
        doubt, readings = row.doubt, ()
        if row.claim is not None and row.role is Role.CLAIM:
            readings, doubt = self._readings(row, row.claim)
        elif row.claim is not None:
            readings = (Reading(row.claim),)
        if readings and row.role is Role.CLAIM and before and before.role is Role.CLAIM and not row.resumes:
            readings += _bridge(before, readings)
        suspect = row.suspect or (slip_of_notation(row, readings[0].claim, self.section) if readings else None)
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
            found, doubt = self._levels(row, form)
            readings += [
                replace(reading, convention=convention, inferences=form.words + reading.inferences) for reading in found
            ]
            doubts.append(doubt)
        doubt = max((doubts[0], row.doubt), key=lambda doubt: (doubt is not None, bool(doubt and doubt.firm)))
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
                    tuple(dict.fromkeys(choice.taken for parsed in parses for choice in parsed.choices)),
                )
                for parses in joint
            ] or forms
        if any(part.op in ("sum", "prod") and OMITTED in part.args for part in claim.walk()):
            forms = [filled for form in forms for filled in self._counted(form, row.alone)]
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
            yield Form(form.claim, (*form.words, f"sums run from 1 to {plain(count)}"), count)
            if not alone:
                yield Form(
                    form.claim, (*form.words, "sums have some other length"), fresh(sym("m"), self.section.symbols)
                )
        else:
            yield Form(form.claim, form.words, count or fresh(sym("n"), self.section.symbols))

    def _levels(self, row: Row, form: Form) -> tuple[list[Reading], Doubt | None]:
        """The readings of one form, from the least to the most that the page adds."""
        if row.alone:
            claim = with_limits(form.claim, form.count) if form.count else form.claim
            return [Reading(claim, self.directives.context(claim, row.order[0]))], None
        claim = self.section.apart(form.claim)
        if claim.op in ("implies", "iff"):
            claim = claim.with_args(
                (substitute(claim.args[0], estimates_in(claim.args[1], claim.args[0])), claim.args[1])
            )
        if claim.op not in ("rel", "implies", "iff", "similar"):
            expansions, closest = [Expansion(claim)], None
        else:
            expansions, closest = self._expansions(row, claim)
        if row.identity and form.claim is row.claim:
            identities = self._expansions(row, self.section.apart(row.identity))[0]
            expansions += dict.fromkeys((identities[0], identities[-1]))
        settings = {expansion: self._setting(row, expansion, form.count) for expansion in expansions}
        readings = [
            reading
            for expansion, setting in settings.items()
            for reading in setting.readings(
                self._lemmas(row, expansion), _inferences(expansion.values), expansion is expansions[-1]
            )
        ]
        return readings, closest and self._doubt(settings[closest])

    def _expansions(self, row: Row, claim: Term) -> tuple[list[Expansion], Expansion]:
        order = self.end if row.goal else row.order
        number = row.order[0]

        def lookup(term: Term) -> list[Value]:
            if self.directives.definition(term.head, number):
                return []
            found = self.knowledge.values(term, order, self.section.number) if self.knowledge.knows(term) else []
            if term is claim.args[0] or (
                claim.op != "rel" and term is claim.args[1].args[0] if claim.args[1].args else False
            ):
                found = [
                    value
                    for value in found
                    if value.order < order and (value.step is not None or value.value is not claim.args[1])
                ]
            return found or self._standard(term)

        balancing = Balancing(claim, lookup, self.section.random)
        least = balancing.least()
        starts = [least]
        if row.resumes and (
            values := [value for value in lookup(claim.args[0]) if value.standing is not Standing.SETTING]
        ):
            starts.append(balancing.least(values[0]))
        best, last = balancing.balanced(starts[-1])
        others = [balancing.balanced(least)[0]] if len(starts) > 1 else []
        found = {
            expansion.claim: expansion
            for expansion in reversed((*starts, best, *others, balancing.fullest(best), last))
        }
        expansions = [
            found[claim]
            for claim in dict.fromkeys(e.claim for e in (*starts, best, *others, balancing.fullest(best), last))
        ]
        closest = min(expansions, key=lambda expansion: expansion.imbalance)
        hopeful = [expansion for expansion in expansions if expansion is closest or not _is_hopeless(expansion.claim)]
        return hopeful, closest

    def _standard(self, term: Term) -> list[Value]:
        if term not in self._means:
            mean = sample_mean(term, self.section.sample_sizes)
            self._means[term] = [Value(term, mean, Standing.STANDARD, (0, 0), self.section.number)] if mean else []
        return self._means[term]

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
        return (*(row.premises if expansion.claim.op != "rel" else ()), *lemmas)

    def _doubt(self, setting: Setting) -> Doubt | None:
        return setting.doubt or doubt_about(setting.unfolded, setting.explained, setting.constrained)


def _is_hopeless(claim: Term) -> bool:
    """Whether one side is a bare name, which could only be checked once it is written out."""
    return (
        claim.op == "rel"
        and claim.data == "="
        and any(
            side.op in ("sym", "apply") and side.head not in other.free
            for side, other in (claim.args, claim.args[::-1])
        )
    )


def _inferences(values: Sequence[Value]) -> tuple[str, ...]:
    origins = {
        Standing.DEFINED: "as the page defines it",
        Standing.STANDARD: "by standard notation",
        Standing.DERIVED: "as the page has it elsewhere",
        Standing.SETTING: "as the page sets it nearby",
    }
    return tuple(f"{plain(value.statement)}, {origins[value.standing]}" for value in values)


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
                return (Reading(second.with_args((first.args[0], *second.args[1:])), context, bridge=True),)
    return ()
