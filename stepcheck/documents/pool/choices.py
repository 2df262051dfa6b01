"""Which hypotheses a step may need, as a reader finds them: by what only one of its sides mentions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count

from ...terms import SCOPES, Term, conjunction, node, rel, substitute, sym
from ..directives import Directives
from ..quantities import MOMENTS, VARIABLES, changes, counts, is_name, letter, parts, plain_name, symbols, varied
from ..steps.constants import integration
from ..steps.written import WrittenStep
from ..symbols.sections import Section
from ..symbols.standard import is_statistic, sample_covariance, sample_mean
from .customary import Customary
from .domains import is_another_case, is_left, may_be_left
from .hypotheses import Hypothesis, Origin, Pool, key
from .meanings import customary_value, usual_meaning
from .rewriting import Rewriting, lookups, value_at

#: How many choices are offered for one claim, and how many ways to go on are weighed from each.
_MOST_CHOICES, _MOST_BRANCHES = 14, 12
_MOST_VALUES, _MOST_PREMISES, _DEEPEST = 3, 3, 8
_NOISE = (r"\epsilon", r"\varepsilon")


@dataclass(frozen=True)
class Choice:
    """A claim as it is written, with the equations that it is to follow from and the values that are put into it."""

    written: Term
    premises: tuple[Hypothesis, ...] = ()
    solves: bool = False
    """Whether the claim gives a solution of the premises, to be put back into them."""
    values: tuple[Hypothesis, ...] = ()

    def posed(self, claim: Term) -> Term:
        """What is to be shown for the written claim or an edit of it, before values are put in."""
        if claim.is_a("implies", "iff"):
            before, after = claim.args
            claim = (claim.op == "implies" and integration(before, after)) or claim.with_args(
                (_as_in(after, before), after)
            )
        if not self.premises:
            return claim
        given = _as_in(claim, conjunction(*(premise.term for premise in self.premises)))
        if not self.solves:
            return integration(given, claim) or node("implies", given, claim)
        name, value = claim.args
        names = (name, sym(name.name)) if name.op == "apply" else (name,)
        return Rewriting(replace(self.premises[0], term=rel("=", one, value)) for one in names).of(given)

    @cached_property
    def rewriting(self) -> Rewriting:
        return Rewriting(self.values)

    @cached_property
    def claim(self) -> Term:
        return self.rewriting.of(self.posed(self.written))

    @property
    def hypotheses(self) -> tuple[Hypothesis, ...]:
        return *self.premises, *self.values

    @cached_property
    def stretched(self) -> list[Hypothesis]:
        """The values that are put in where they may not hold."""
        posed = node("tuple", self.posed(self.written), *(one.value for one in self.values))
        return [one for one in self.values if may_be_left(one, posed)]

    @cached_property
    def imbalance(self) -> int:
        return len(one_sided(self.claim))


def _as_in(later: Term, equation: Term) -> Term:
    """An equation that is solved for x̂, x* or x₁ is about that."""
    variants = (symbol for symbol in later.free - equation.free if symbol.op == "sym")
    variants = (symbol for symbol in variants if "tilde" not in symbol.name or symbol is later.args[0])
    pairs = sorted((plain_name(symbol), symbol.name) for symbol in variants)
    taken = {symbol.name for symbol in later.free}
    return substitute(equation, {sym(plain): sym(name) for plain, name in pairs if plain not in taken})


@lru_cache(maxsize=1024)
def _quantities(term: Term) -> frozenset[Term]:
    return term.free.union(term.find((*MOMENTS, "opaque")))


def one_sided(claim: Term) -> frozenset[Term]:
    """The symbols, moments and unknown notation that only one side has, and that no premise mentions."""
    if claim.is_a("implies", "iff"):
        before, after = claim.args
        return (one_sided(after) if after.op == "rel" else _quantities(after)) - _quantities(before)
    return _quantities(claim.args[0]) ^ _quantities(claim.args[1]) if claim.is_a("rel", "similar") else frozenset()


class Chooser:
    """The choices for one step. Those whose sides mention most nearly the same things come first."""

    def __init__(self, row: WrittenStep, section: Section, pool: Pool, directives: Directives) -> None:
        self.row, self.section, self.pool, self.directives = row, section, pool, directives
        self._known: dict[Term, list[Hypothesis]] = {}

    def choices(self, claims: Sequence[Term]) -> Iterator[Choice]:
        """The first has no more than its meaning needs."""
        waiting: list[tuple[int, int, int, Choice]] = []
        seen, serial = set(), count()

        def offer(choice: Choice) -> None:
            choice = self.completed(choice)
            if choice.claim not in seen:
                seen.add(choice.claim)
                extra = len(choice.hypotheses) + 2 * len(choice.premises) + 4 * choice.solves
                distance = self._unresolved(choice) if choice.solves else choice.imbalance
                heappush(waiting, (distance + bool(choice.premises and self.row.chained), extra, next(serial), choice))

        offer(Choice(claims[0]))
        for number in range(_MOST_CHOICES):
            if not waiting:
                return
            yield (choice := heappop(waiting)[-1])
            if not number:
                for other in (*map(Choice, claims[1:]), *self._consequences(claims[0])):
                    offer(other)
            for values in self._branches(choice):
                offer(replace(choice, values=(*choice.values, *values)))

    def _unresolved(self, choice: Choice) -> int:
        """How many names of a solution its equation lacks, apart from constants to which the page gives no value."""
        name, value = choice.written.args
        foreign = choice.rewriting.of(value).free - choice.rewriting.of(choice.premises[0].term).free - name.free
        return 1 + sum(not name.args or bool(self.values(symbol)) for symbol in foreign)

    def completed(self, choice: Choice) -> Choice:
        """Write out the names that hide a variable of differentiation or integration, and are thus no constants."""
        for _ in range(_DEEPEST):
            if not (needed := _compatible(choice, self._hiding(choice))):
                break
            if (fuller := replace(choice, values=(*choice.values, *needed))).claim is choice.claim:
                break
            choice = fuller
        return choice

    def constraints(self, claim: Term) -> list[Hypothesis]:
        names = {name for symbol in claim.free for name in (symbol.name, plain_name(symbol))}
        found = self.pool.constraints(names, self.row.order, self.section.numbers)
        return [one for one in found if self._is_other(one) and not self.row.quantified & one.term.free]

    def _consequences(self, claim: Term) -> Iterator[Choice]:
        """The claim under the latest equations in its symbols, one by one and together, or as a solution of one."""
        found = self.constraints(claim)
        name = claim.args[0] if claim.op == "rel" and claim.relation == "=" and not self.row.continues else None
        solves = name is not None and is_name(name) and key(name) not in claim.args[1].free
        if self.row.continues:  # a row rewrites the one before, so an equation that it uses is about its own symbols
            found = [one for one in found if len(one.term.free - claim.free) <= 1]
        equations = [one for one in found if one.origin is not Origin.STATIONARY][:_MOST_PREMISES]
        slopes = [
            one for one in found if one.origin is Origin.STATIONARY and (self.row.stationary or _is_unknown(name, one))
        ]
        for kind in (equations, slopes[:_MOST_PREMISES]):
            for premises in (*((one,) for one in kind), *(tuple(kind[:end]) for end in range(2, len(kind) + 1))):
                yield Choice(claim, premises)
                if solves and len(premises) == 1 and premises[0].term.relation == "=":
                    solution = Choice(claim, (*premises, *self._initial_values(claim, premises[0])), solves=True)
                    yield from [solution] if solution.claim is not _as_in(claim, premises[0].term) else []

    def _initial_values(self, solution: Term, equation: Hypothesis) -> list[Hypothesis]:
        """What the section gives for the function at numbers, unless the solution has constants left to fit them."""
        name, value = solution.args
        if not name.args or not value.free <= equation.term.free | name.free:
            return []
        known = self.pool.earlier(name, self.row.order, self.section.number)
        return [one for one in known if one.section == self.section.number and not symbols(one.name.args)]

    def _branches(self, choice: Choice) -> Iterator[Sequence[Hypothesis]]:
        """The values to add: one for what changes from side to side, or all of those, or every definition."""
        claim = choice.claim
        named = [part for part in lookups(claim) if self.values(part)]
        if not named:
            return
        conclusion = claim.args[1] if claim.op == "implies" and choice.premises and not choice.solves else claim
        sides = changes(*conclusion.args[:2]) if conclusion.is_a("rel", "similar", "implies", "iff") else ([], [])
        gone, come = ({part for term in side for part in lookups(term)} for side in sides)
        changing = [part for part in named if (part in gone) != (part in come)]
        options = [[value for value in self._usable(part, choice) if _compatible(choice, [value])] for part in changing]
        yield from [[value] for values in options for value in values[:_MOST_VALUES]][:_MOST_BRANCHES]
        yield _compatible(choice, [values[0] for values in options if values])
        shared = (self._usable(part, choice) for part in named if part not in changing)
        general = [value for values in shared for value in values[:1] if not value.is_special]
        yield from ([value] for value in _compatible(choice, general)[:_MOST_VALUES])
        plain = (self._usable(part, choice) for part in named if is_name(part))
        defining = (Origin.DEFINITION, Origin.STANDARD)
        yield _compatible(choice, [value for values in plain for value in values if value.origin in defining])

    def values(self, term: Term) -> list[Hypothesis]:
        """What the page gives for a term, the nearest first. A theorem sees the whole of its proof."""
        if term not in self._known:
            self._known[term] = (self._stated(term) if self.pool.knows(term) else []) or self._standard(term)
        return self._known[term]

    def _stated(self, term: Term) -> list[Hypothesis]:
        row, here = self.row, self.section.number
        found = self.pool.earlier(term, self.section.end if row.goal else row.order, here)
        if not any(value.origin is Origin.DEFINITION and value.section == here for value in found):
            later = (
                self.pool.later(term, row.order, here)
                if term not in (row.head, row.claim and row.claim.args[0])
                else []
            )
            found = [value for value in (*found, *later) if value.section == here] or found
        if term in row.quantified or self.directives.definition(key(term), row.order[0]):
            return []
        found = [value for value in found if self._is_other(value) and value_at(value, term)]
        found = [value for value in found if not is_another_case(value, row.local)]
        found = [_at(value, term) if key(term) in value.value.free and term.args else value for value in found]
        return sorted(found, key=lambda value: term.op == "apply" and value.name.data != term.data)

    def _is_other(self, hypothesis: Hypothesis) -> bool:
        """A formula in a sentence does not support itself, and an implication has its premise already."""
        claim = self.row.claim
        if hypothesis.step is None:
            return hypothesis.term is not claim or hypothesis.origin is Origin.DEFINITION
        return hypothesis.step != self.row.previous or not (claim and claim.is_a("implies", "iff"))

    @cached_property
    def _customary(self) -> Customary | None:
        row, section = self.row, self.section
        return Customary(section.apart(row.claim), row.order, section, self.pool) if row.claim and row.chained else None

    def _standard(self, term: Term) -> list[Hypothesis]:
        here, sizes = self.section.number, self.section.sample_sizes if is_statistic(term) else None
        mean = sample_mean(term, sizes) if sizes else None
        value = mean or (sample_covariance(term, sizes) if sizes else None)
        if not value and self.row.naming and self.row.head and term is self.section.apart(self.row.head):
            value = usual_meaning(term, self.row.order, self.section, self.pool)
        value = value or customary_value(term, self.section.random)
        origin = Origin.STANDARD if mean else Origin.USUAL if value else Origin.GUESS
        value = value or (self._customary.value(term) if self._customary else None)
        if not value or self.directives.definition(key(term), self.row.order[0]):
            return []
        return [Hypothesis(rel("=", term, value), origin, (0, 0), here)]

    def _usable(self, term: Term, choice: Choice) -> list[Hypothesis]:
        """The values that mean here what they meant there. What holds at one point is not differentiated."""
        claim, found = choice.claim, self.values(term)
        variables = varied(claim)
        integrated = {part.args[1] for part in claim.find(("antiderivative",))}
        if term in integrated and len(integrated) > 1:  # a change of variable
            return [
                value
                for value in found
                if [one for one in value.value.free if one.name in VARIABLES] in ([x] for x in integrated)
            ]
        if key(term) in variables:  # only in the chain rule is a variable of differentiation written out
            nested = any(part.args[0] is term for part in claim.find(("diff",)))
            return [value for value in found if nested and value.origin is Origin.DEFINITION]
        if any(term is event.args[0] for part in claim.find((*MOMENTS, "apply")) for event in part.find(("rel",))):
            found = [value for value in found if value.value.free & self.section.random]  # not the x of P(X = x)
        relation = claim.args[1] if choice.premises and not choice.solves else claim
        shared = relation.op == "rel" and all(term in parts(side) for side in relation.args)
        steps = {premise.step for premise in choice.premises if premise.origin is not Origin.STATIONARY} - {None}
        return [
            value
            for value in found
            if (term.op != "sym" or variables.isdisjoint(value.value.free) or self._is_defined(term))
            and value.step not in steps
            and not (shared and not value.value.free and value.origin is not Origin.DEFINITION)
            and not (self.row.continues and value.value is choice.written.args[0] and term not in parts(choice.written))
            and not (value.domain and is_left(value, claim))
            and not self._is_a_model(value, variables)
        ]

    def _is_defined(self, name: Term) -> bool:
        """Whether its value holds identically: by definition, or as a function that the page differentiates."""
        variables = self.section.dependences.get(name, ())
        return any(
            one.origin is Origin.DEFINITION or one.value.free.intersection(variables) for one in self.values(name)
        )

    def _is_a_model(self, value: Hypothesis, variables: set[Term]) -> bool:
        """Whether it is `y = Xβ + ε` in a step that varies β, where y is data and stays."""
        if value.value.op != "add" or not value.name.is_a("sym", "idx") or variables.isdisjoint(value.value.free):
            return False
        return not {*_NOISE, *map(letter, self.section.random)}.isdisjoint(map(letter, value.value.free))

    def _hiding(self, choice: Choice) -> list[Hypothesis]:
        found = []
        for part in choice.claim.find(("diff", "antiderivative", *SCOPES)):
            body, variables = (part.args[1], frozenset(part.bound)) if part.bound else (part.args[0], part.args[1].free)
            for symbol in parts(body) if part.op != "forall" else ():
                if symbol.op == "sym" and symbol in body.free and symbol not in variables | counts(part):
                    latest = self._usable(symbol, choice)[:1] if self._is_defined(symbol) else ()
                    found += [value for value in latest if (self._reach(value, 3) & variables) - self._shown(value)]
        return found

    def _shown(self, value: Hypothesis) -> set[Term]:
        """The variables that a name need not be written out for: another section's result is only one such function."""
        is_binding = value.origin is Origin.DEFINITION or value.section == self.section.number
        return set() if is_binding else set(self.section.dependences.get(value.name, ()))

    def _reach(self, value: Hypothesis, depth: int) -> frozenset[Term]:
        names = (symbol for symbol in value.value.free if depth and symbol.op == "sym")
        return value.value.free.union(*(self._reach(one, depth - 1) for name in names for one in self.values(name)[:1]))


def _is_unknown(name: Term | None, equation: Hypothesis) -> bool:
    unknowns = {symbol.name for symbol in equation.term.free}
    return (
        name is not None
        and is_name(name)
        and name.op != "apply"
        and not unknowns.isdisjoint((key(name).name, plain_name(key(name))))
    )


def _at(recurrence: Hypothesis, term: Term) -> Hypothesis:
    """One instance of a recurrence, since writing it out everywhere would never end."""
    return replace(recurrence, term=rel("=", term, value_at(recurrence, term) or term))


def _compatible(choice: Choice, values: Sequence[Hypothesis]) -> list[Hypothesis]:
    """Those of the values that name nothing twice, and undo no other."""
    kept = list(choice.values)
    for value in values:
        circular = (key(one.name) in value.value.free and key(value.name) in one.value.free for one in kept)
        if all(one.name is not value.name for one in kept) and not any(circular):
            kept.append(value)
    return kept[len(choice.values) :]
