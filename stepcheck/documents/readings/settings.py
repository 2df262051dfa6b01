"""The facts under which one expansion of a claim is checked: stated, gathered from the page, or guessed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...model import Lemma, Reading
from ...printing import latex
from ...terms import (
    COMPLEXES,
    IMAGINARY,
    INFINITY,
    ONE,
    Context,
    Definition,
    DefinitionError,
    Term,
    conjuncts,
    generalised,
    node,
    ordered,
    rel,
    replace,
    transform,
)
from ...terms.laws import HEAVY_TAILED, LAWS, is_heavy_tailed
from ...terms.shapes import ShapeError, Shapes
from ...terms.statements import varied_by
from ..directives import Directives
from ..doubts import Doubt
from ..knowledge import Fact, Knowledge
from ..quantities import MOMENTS, counts, parts, quantified_like, shown, symbols, unquantified
from ..rewriting import Rewriting
from ..roles.rows import Row
from ..symbols.matrices import is_matrix_notation
from ..symbols.sections import Section
from ..symbols.standard import (
    with_averages,
    with_dependences,
    with_entries,
    with_normal_densities,
    with_signs,
)
from .balancing import Expansion
from .guesses import bounded_by, guesses, within_support

_SHORT_VALUE = 5


class Setting:
    def __init__(
        self,
        row: Row,
        expansion: Expansion,
        end: Term | None,
        section: Section,
        knowledge: Knowledge,
        directives: Directives,
    ) -> None:
        self.section, self.row, self.end = section, row, end
        self.rewriting = Rewriting(expansion.values)
        self.names = [value.name for value in expansion.values if value.name.op == "sym"]
        self.stated = directives.context(row.order[0], expansion.claim, *(value.name for value in expansion.values))
        if self.stated.facts:
            facts = (fact for fact in self.stated.facts if row.quantified.isdisjoint(fact.free))
            self.stated = Context(self.stated.definitions, tuple(map(self.rewriting.of, facts)))
        #: The symbols that directives speak of, other than as arguments, about which nothing is inferred.
        self.explained = symbols([transform(fact, _without_arguments) for fact in self.stated.facts])
        self.doubt: Doubt | None = None
        varying = section.dependences.keys() & expansion.claim.free
        dependences = {head: section.dependences[head] for head in varying if head not in self.stated.defined}
        self.claim, averaged = with_averages(self._spelled(with_dependences(expansion.claim, dependences)))
        self.shapes = self._shapes() if section.sizes else []
        self.dimensions = symbols([unquantified(fact).args[1] for fact in self.shapes])
        if self.shapes and self.claim.has(("density",)):
            self.claim = with_normal_densities(self.claim, Shapes(self.shapes))
        self.unfolded = self._unfold(self.claim)
        #: The variables of optima and limits, whose range the page gives.
        self.ranging = frozenset(x for part in self.unfolded.find(("optimum", "limit")) for x in part.bound)
        self.by_chance = self.unfolded.has(MOMENTS)
        self.facts = self._randomness(averaged or section.random) if self.by_chance else []
        self.equations: list[Term] = []
        self.hunches: list[Term] = []
        #: The symbols of the distributions that are among the facts.
        self.distributed: set[Term] = set()
        known = knowledge.facts((self.unfolded.free | self.ranging) - self.explained, row.order, section.number)
        self._gather([fact for fact in known if row.quantified.isdisjoint(fact.statement.free)])
        self._heed_values(knowledge)
        if section.passage(row.order[0]).over_complexes:
            self._widen()

    @property
    def is_ranged(self) -> bool:
        """Whether each symbol has a range that was stated, or is a count."""
        return self.unfolded.free <= self.explained.union(bounded_by(self.facts), counts(self.unfolded))

    def readings(self, lemmas: tuple[Lemma, ...], inferences: tuple[str, ...], tentative: bool) -> Iterator[Reading]:
        """The reading, and then the same with the equations that the page assumes, which are slower to use."""
        settled = self.explained.union(self.dimensions, bounded_by((*self.facts, *self.hunches)))
        sizes = self.section.sizes if self.shapes else {}
        guessed = tuple(dict.fromkeys((*self.hunches, *guesses(self.unfolded, settled, sizes))))
        claim, definitions = self._with_names(with_signs(self.claim))
        for equations in ((), self.equations) if self.equations else ((),):
            inferred = tuple(dict.fromkeys((*self.shapes, *self.facts, *equations)))
            context = Context(definitions, tuple(dict.fromkeys((*self.stated.facts, *inferred))))
            words = (*inferences, *(f"{shown(fact)}, from the page" for fact in inferred))
            yield Reading(claim, context, (), guessed, words, inferred, lemmas, tentative=tentative)

    def _with_names(self, claim: Term) -> tuple[Term, tuple[Definition, ...]]:
        """The claim with the page's symbols back in place of their values, so that messages can use them."""
        if not self.names:
            return claim, self.stated.definitions
        values = {self._spelled(self.rewriting.of(name)): name for name in self.names if name not in claim.free}
        values = {
            value: name for value, name in values.items() if value.size > _SHORT_VALUE and value not in claim.args
        }
        if values:
            with suppress(DefinitionError):
                own = Context(tuple(Definition(name, value) for value, name in values.items()))
                if own.unfold(folded := replace(claim, values)) is claim:
                    return folded, (*self.stated.definitions, *own.definitions)
        return claim, self.stated.definitions

    def _spelled(self, term: Term) -> Term:
        term = self.section.with_limits(term, self.end)
        return with_entries(term, self.section.sizes) if self.section.sizes else term

    def _as_in_the_claim(self, statement: Term) -> Term:
        return self._spelled(self.rewriting.of(self.section.apart(statement)))

    def _unfold(self, term: Term) -> Term:
        try:
            return self.stated.unfold(term)
        except DefinitionError:
            return term

    def _shapes(self) -> list[Term]:
        """The sizes of the claim's matrices. If they do not fit, and nothing in it needs a matrix, it has none."""
        claim, sizes = self._unfold(self.claim), self.section.sizes
        declared = Shapes(self.stated.facts).declared
        names = {head: name for head, name in _names(claim).items() if head in sizes and head not in declared}
        facts = [generalised(node("member", name, _space(*sizes[head]))) for head, name in names.items()]
        shapes = Shapes((*self.stated.facts, *facts))
        unsized = (name for head, name in names.items() if head not in self.section.declared)
        try:
            for statement in claim.args if claim.is_a("implies", "iff") else (claim,):
                shapes.of(statement)
            if any(_needs_size(part, shapes, self.section.symbols) for part in parts(claim)):
                self.doubt = Doubt(
                    "it depends on the size of a matrix, which the page does not give", True, _sizing(unsized)
                )
        except ShapeError as error:
            if not any(map(is_matrix_notation, parts(claim))):
                return []
            if (wanted := _sizing(name for name in unsized if name.head in error.term.free)) or not all(error.shapes):
                words = "the sizes of its matrices could not be worked out from the page"
                dotted = all(shape and shape[1] is ONE for shape in error.shapes)
                self.doubt = Doubt(words, dotted or not all(error.shapes), wanted)
        return facts

    def _randomness(self, random: frozenset[Term]) -> list[Term]:
        names = _names(self.unfolded)
        heads = ordered((self.unfolded.free & random) - self.explained)
        return [generalised(node("random", names[head])) for head in heads]

    def _gather(self, known: Sequence[Fact]) -> None:
        laws: dict[Term, list[Fact]] = {}
        for fact in known:
            core, here = unquantified(fact.statement), fact.section == self.section.number
            if core.op == "distributed":
                laws.setdefault(core.args[0].head, []).append(fact)
            elif core.is_a("iid", "independent", "random"):
                self.facts += [fact.statement] if self.by_chance and not fact.passing else []
            elif core.op == "rel" and core.relation == "=" and core.args[0].args != core.args[1:]:
                self._equation(fact)
            elif self._bears(fact.statement) and (core.op != "definite" or self.shapes):
                stated = not fact.passing or self.section.passage(self.row.order[0]).sentence.is_under(fact.order[0])
                sure = stated and (here or core.op != "rel")
                (self.facts if sure else self.hunches).append(fact.statement)
        for latest, *earlier in laws.values():
            rivals = [fact for fact in earlier if fact.order[0] == latest.order[0]]
            for fact in (latest, *rivals):
                self._law(fact, only=not rivals)
        self.facts += (limit for limit in self._limits(self.row.local) if not limit.free.isdisjoint(self.unfolded.free))
        self.hunches += filter(self._bears, self._limits(self.row.guessed))

    def _heed_values(self, knowledge: Knowledge) -> None:
        """A name that is not written out is still complex if its value is, and still tied to the symbols of that."""
        operators = self.unfolded.find(("diff", "limit"))
        for name in knowledge.among(ordered((self.unfolded.free | self.ranging) - self.explained)):
            for value in knowledge.earlier(name, self.row.order, self.section.number)[: name.op == "sym"]:
                if IMAGINARY in value.value.find(("const",)):
                    self.facts.append(node("member", name, COMPLEXES))
                varying = (part for part in operators if name in varied_by(part))
                if (
                    not value.value.has(("idx", "diff"))
                    and value.value.free.isdisjoint(self.names)
                    and any(set() < part.free - {name} <= value.value.free for part in varying)
                ):
                    self.facts.append(rel("=", name, value.value))

    def _limits(self, qualifiers: Sequence[Term]) -> Iterator[Term]:
        found = (part for qualifier in qualifiers for part in conjuncts(self._as_in_the_claim(qualifier)))
        return (limit for limit in found if limit.free and not limit.has(("opaque",)))

    def _widen(self) -> None:
        """Take for complex each number of which nothing is known."""
        settled = self.explained.union(symbols((*self.facts, *self.shapes)), counts(self.unfolded))
        names = [name for head, name in _names(self.unfolded).items() if head in self.unfolded.free - settled]
        indices = {index for name in names if name.op == "idx" for index in name.args}
        self.facts += (generalised(node("member", name, COMPLEXES)) for name in names if name not in indices)

    def _law(self, fact: Fact, only: bool) -> None:
        """What follows from a distribution. It is a fact itself only if it is its variable's only one."""
        subject, law, *given = (core := unquantified(fact.statement)).args
        here = fact.section == self.section.number
        sure = here and not fact.passing
        matrices = [part for part in parts(core) if part in self.section.sizes]
        needs: list[Term] = []
        if matrices and law.name == "normal":
            factors = law.args[-1].args if law.args[-1].op == "mul" else law.args[-1:]
            needs += (node("definite", factor, data=True) for factor in factors if factor in matrices and self.shapes)
        elif not matrices and law.name in LAWS and LAWS[law.name].arity == len(law.args):
            needs += LAWS[law.name].requires(*law.args)
            if self.by_chance and only and sure and not given:
                self.facts.append(fact.statement)
                self.distributed |= core.free
            elif only and not self.by_chance and (inside := within_support(subject, law)):
                needs.append(unquantified(inside))
        if self.by_chance and here and is_heavy_tailed(law) and fact.statement not in self.facts:
            self.facts.append(generalised(node("distributed", subject, HEAVY_TAILED)))
        ranged = (quantified_like(fact.statement, need) for need in needs if need.free)
        (self.facts if sure else self.hunches).extend(filter(self._bears, ranged))

    def _bears(self, statement: Term) -> bool:
        """Whether a statement has only the claim's symbols, limits a bound variable, or bears on convergence."""
        about = statement.free & unquantified(statement).free
        may_diverge = INFINITY in self.unfolded.find(("const",)) and statement.has(("idx", "apply"))
        return about <= self.unfolded.free or not about.isdisjoint(self.ranging) or may_diverge

    def _equation(self, fact: Fact) -> None:
        if fact.section != self.section.number or fact.passing:
            return
        equation = self._as_in_the_claim(fact.statement)
        about = (equation.free & unquantified(equation).free) - counts(equation)
        if len(set(unquantified(equation).args)) < 2:
            return
        if self._changes_the_meaning(about, equation):
            self.facts.append(equation)
        elif about <= self.unfolded.free:
            self.equations.append(equation)

    def _changes_the_meaning(self, about: frozenset[Term], equation: Term) -> bool:
        """Whether a proof without the equation would be of another claim: it constrains, ties or makes complex."""
        operators = self.unfolded.find(("diff", "integral", "antiderivative"))
        ties = any(varied_by(part) & about and part.free & about - varied_by(part) for part in operators)
        plain = not equation.has(("diff", "idx")) and about.isdisjoint(self.names)
        return bool(about & self.ranging) or (ties and plain) or IMAGINARY in equation.find(("const",))


def _without_arguments(term: Term) -> Term:
    return term.with_args(ONE for _ in term.args) if term.op == "apply" else term


def _names(claim: Term) -> dict[Term, Term]:
    """For each head, a use of it with nothing but symbols for arguments if there is one."""
    uses = [part for part in parts(claim) if part.is_a("sym", "idx", "apply")]
    general = [use for use in uses if all(arg.op == "sym" for arg in use.args)]
    return {use.head: use for use in (*uses, *general)}


def _space(rows: Term, columns: Term) -> Term:
    return node("space", rows) if columns is ONE else node("space", rows, columns)


def _sizing(names: Iterator[Term]) -> tuple[str, ...]:
    return tuple(rf"assume {latex(name)} \in \mathbb{{R}}^{{\dots}}" for name in names)


def _needs_size(part: Term, shapes: Shapes, named: frozenset[Term]) -> bool:
    """Whether this is the determinant of a multiple of a matrix, or a trace with the identity, of unnamed size."""
    if part.op != "call" or part.function not in ("det", "trace") or not (shape := shapes.of(part.args[0])):
        return False
    inside = part.args[0]
    scaled = inside.is_a("mul", "div") and not all(map(shapes.of, inside.args))
    return (scaled if part.function == "det" else inside.has(("identity",))) and not shape[0].free <= named
