"""The facts under which one reading is checked: stated, gathered from the page, or guessed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from ..model import Lemma, Reading
from ..terms import ONE, REALS, Context, DefinitionError, Term, conjuncts, generalised, node, ordered, rel, value_of
from ..terms.laws import LAWS
from ..terms.shapes import ShapeError, Shapes
from .balancing import Expansion
from .directives import Directives
from .doubts import Doubt
from .knowledge import Fact, Knowledge
from .matrices import is_matrix_notation
from .quantities import MOMENTS, counts, has, letter, occurrences, parts, shown, symbols
from .remarks import requirements
from .rewriting import Rewriting
from .rows import Row
from .sections import Section
from .standard import with_averages, with_dependences, with_entries, with_limits, with_normal_densities

_ABOUT_CHANCE = ("distributed", "iid", "independent", "random")
_SIGN_SENSITIVE = ("log", "sqrt", "abs", "gamma", "beta", "factorial", "binomial", "root", "log_base", "digamma")
_PROBABILITIES = ("p", "q", r"\pi")
_COVARIANCES = (r"\Sigma", r"\Lambda", "V", r"\Omega")


class Setting:
    def __init__(
        self,
        row: Row,
        expansion: Expansion,
        count: Term | None,
        section: Section,
        knowledge: Knowledge,
        directives: Directives,
    ) -> None:
        self.section, self.row, self.count = section, row, count
        self.rewriting = Rewriting(expansion.values)
        self.doubt: Doubt | None = None
        self.stated = directives.context(expansion.claim, row.order[0])
        self.explained = symbols(self.stated.facts)
        dependences = {head: xs for head, xs in section.dependences.items() if head not in self.stated.defined}
        self.claim = self._spelled(with_dependences(expansion.claim, dependences) if dependences else expansion.claim)
        self.claim, averaged = with_averages(self.claim)
        self.random = averaged or section.random
        self.shapes = self._shapes()
        if self.shapes and has(self.claim, ("density",)):
            self.claim = with_normal_densities(self.claim, Shapes(self.shapes))
        self.facts: list[Term] = []
        self.equations: list[Term] = []
        self.hunches: list[Term] = []
        self.dimensions = symbols(fact.args[-1] for fact in self.shapes if fact.op == "member")
        self._gather(knowledge)

    def _spelled(self, term: Term) -> Term:
        term = with_limits(term, self.count) if self.count else term
        return with_entries(term, self.section.sizes) if self.section.sizes else term

    @cached_property
    def unfolded(self) -> Term:
        return self._unfold(self.claim)

    def _unfold(self, term: Term) -> Term:
        try:
            return self.stated.unfold(term)
        except DefinitionError:
            return term

    def _shapes(self) -> list[Term]:
        """The sizes of the claim's matrices. If they do not fit, and nothing in it needs a matrix, it has none."""
        if not self.section.sizes:
            return []
        claim = self._unfold(self.claim)
        shaped = Shapes(self.stated.facts).declared
        named = dict.fromkeys(part for part in parts(claim) if part.op in ("sym", "idx", "apply"))
        heads = {part.head: part for part in named if part.head in self.section.sizes and part.head not in shaped}
        facts = [generalised(node("member", part, _space(*self.section.sizes[head]))) for head, part in heads.items()]
        shapes = Shapes((*self.stated.facts, *facts))
        try:
            for statement in claim.args if claim.op in ("implies", "iff") else (claim,):
                shapes.of(statement)
            if any(_needs_size(part, shapes, self.section.symbols) for part in parts(claim)):
                self.doubt = Doubt("it depends on the size of a matrix, which the page does not give", firm=True)
        except ShapeError as error:
            if not any(map(is_matrix_notation, parts(claim))):
                return []
            if not (all(error.shapes) and self.section.declared.issuperset(error.term.free.intersection(heads))):
                words = "the sizes of its matrices could not be worked out from the page"
                self.doubt = Doubt(words, firm=not all(error.shapes))
        return facts

    def _gather(self, knowledge: Knowledge) -> None:
        claim = self.unfolded
        bound = {variable for part in parts(claim) for variable in part.bound}
        by_chance = has(claim, MOMENTS)
        about = claim.free - self.explained
        if by_chance:
            random = [name for head in ordered(about & self.random) for name in occurrences(claim, head)]
            self.facts += dict.fromkeys(
                generalised(node("random", name))
                for name in {name.head: name for name in random if all(arg.op == "sym" for arg in name.args)}.values()
            )
        laws: dict[Term, list[Fact]] = {}
        for fact in knowledge.facts(about, self.row.order, self.section.number):
            core = fact.core
            if core.op == "distributed":
                laws.setdefault(core.args[0].head, []).append(fact)
            elif core.op in _ABOUT_CHANCE:
                if by_chance and not fact.passing:
                    self.facts.append(fact.statement)
            elif (
                core.op == "rel"
                and core.data == "="
                and not (core.args[0].op == "call" and core.args[0].args == core.args[1:])
            ):
                self._equation(fact)
            elif fact.statement.free <= claim.free and (
                core.op != "definite" or core.args[0].head in self.section.sizes
            ):
                sure = not fact.passing and (fact.section == self.section.number or core.op != "rel")
                (self.facts if sure else self.hunches).append(fact.statement)
        for latest, *earlier in laws.values():
            rivals = [fact for fact in earlier if fact.order[0] == latest.order[0]]
            for fact in (latest, *rivals):
                self._law(fact, by_chance and not rivals, bound)
        for qualifier in self.row.local:
            limits = conjuncts(self._spelled(self.rewriting.of(self.section.apart(qualifier))))
            self.facts += (
                part for part in limits if not part.free.isdisjoint(claim.free) and not has(part, ("opaque",))
            )

    def _law(self, fact: Fact, by_chance: bool, bound: set[Term]) -> None:
        core = fact.core
        subject, law, *given = core.args
        sure = self.hunches if fact.passing or fact.section != self.section.number else self.facts
        if by_chance and not given and subject.head in self.unfolded.free and law.data in LAWS and sure is self.facts:
            if self.section.sizes.keys().isdisjoint(core.free) and subject.head not in bound:
                sure.append(fact.statement)
        known = LAWS.get(law.data)
        if known and not by_chance and known.arity == len(law.args) and self.section.sizes.keys().isdisjoint(core.free):
            support = generalised(node("member", subject, known.support(*law.args)))
            if subject.op in ("sym", "idx") and support.free <= self.unfolded.free and REALS not in parts(support):
                sure.append(support)
        sure += (need for need in requirements(law, self.section) if need.free and need.free <= self.unfolded.free)

    def _equation(self, fact: Fact) -> None:
        equation = self._spelled(self.rewriting.of(self.section.apart(fact.statement)))
        if fact.section == self.section.number and not fact.passing and fact.statement is not self.row.claim:
            if equation.free - counts(equation) <= self.unfolded.free and equation.args[0] is not equation.args[1]:
                self.equations.append(equation)

    def _guesses(self) -> Iterator[Term]:
        """What the author may well take for granted: signs, and that a covariance is positive definite."""
        yield from self.hunches
        claim = self.unfolded
        bounded = self.explained.union(*map(_bounded, (*self.facts, *self.hunches)))
        for part in parts(claim):
            if part.op in ("sum", "prod") and part.args[3].op == "add" and part.args[3].free <= claim.free:
                if len(part.args[3].free) > 1 and not part.args[2].free:
                    yield rel(">=", part.args[3], part.args[2])
        for part in parts(claim):
            if part.op == "sym" and part in self.section.sizes and part not in bounded and letter(part) in _COVARIANCES:
                rows, columns = self.section.sizes[part]
                if rows is columns and self.shapes:
                    yield node("definite", part, data=True)
        for part in (part for part in parts(claim) if part.op == "density" and part.args[0].data in LAWS):
            law, point = part.args
            known = LAWS[law.data]
            if known.arity == len(law.args) and point.op in ("sym", "idx") and point.head in claim.free - bounded:
                if (support := known.support(*law.args)) is not REALS and support.free <= claim.free:
                    bounded |= {point.head}
                    yield generalised(node("member", point, support))
        regions = {part.args[2] for part in parts(claim) if part.op in ("integral_over", "sum_over", "prod_over")}
        for symbol in ordered(symbols(_sign_sensitive(claim)) & claim.free - bounded - counts(claim) - self.dimensions):
            name = next(occurrences(claim, symbol))
            if (
                symbol not in self.section.sizes
                and symbol not in regions
                and name.op != "apply"
                and all(arg.op == "sym" for arg in name.args)
            ):
                yield generalised(rel(">", name, 0))
                if letter(name) in _PROBABILITIES or letter(name) == r"\rho" or (1 - name) in parts(claim):
                    yield generalised(rel("<", name, 1))

    def readings(self, lemmas: tuple[Lemma, ...], inferences: tuple[str, ...], tentative: bool) -> Iterator[Reading]:
        """The reading, and then the same with the equations that the page assumes, which are slower to use."""
        guesses = tuple(dict.fromkeys(self._guesses()))
        for equations in ((), self.equations) if self.equations else ((),):
            inferred = tuple(dict.fromkeys((*self.shapes, *self.facts, *equations)))
            context = Context(self.stated.definitions, tuple(dict.fromkeys((*self.stated.facts, *inferred))))
            words = (f"{shown(fact)}, from the page" for fact in inferred)
            yield Reading(
                self.claim, context, (), guesses, (*inferences, *words), inferred, lemmas, tentative=tentative
            )


def _bounded(fact: Term) -> set[Term]:
    """The symbols to which a fact gives a range."""
    while fact.op == "forall":
        fact = fact.args[1]
    ranged = fact.op in ("rel", "definite") or (fact.op == "member" and fact.args[1] is not REALS)
    return {side.head for side in fact.args if side.op in ("sym", "idx")} if ranged and fact.data != "!=" else set()


def _needs_size(part: Term, shapes: Shapes, named: frozenset[Term]) -> bool:
    """Whether this is the determinant of a multiple of a matrix, or a trace with the identity, of unnamed size."""
    if part.op != "call" or part.data not in ("det", "trace") or not (shape := shapes.of(part.args[0])):
        return False
    inside = part.args[0]
    scaled = inside.op in ("mul", "div") and not all(map(shapes.of, inside.args))
    return (scaled if part.data == "det" else has(inside, ("identity",))) and not shape[0].free <= named


def _space(rows: Term, columns: Term) -> Term:
    return node("space", rows) if columns is ONE else node("space", rows, columns)


def _sign_sensitive(claim: Term) -> Iterator[Term]:
    """The subterms whose sign could decide whether the claim holds."""
    for part in parts(claim):
        if part.op == "rel" and part.data != "=":
            yield part
        elif part.op == "call" and part.data in _SIGN_SENSITIVE:
            yield from part.args
        elif part.op == "pow" and ((exponent := value_of(part.args[1])) is None or exponent.denominator != 1):
            yield part.args[0]
        elif part.op in ("integral", "limit", "density", "optimum"):
            yield part
