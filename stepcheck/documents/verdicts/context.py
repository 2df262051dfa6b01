"""The facts under which a claim is checked, once its hypotheses are chosen: stated, found on the page, or guessed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from ...elaborate import entry_by_entry
from ...elaborate.physics import may_not_commute, tied_by_notation
from ...model import Lemma, Reading, Role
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
    substitute,
    sym,
)
from ...terms.allusions import index_below
from ...terms.approximations import Approach
from ...terms.distributions import DISTRIBUTIONS, HEAVY_TAILED, UNDER_LAW, is_heavy_tailed
from ...terms.shapes import ShapeError, Shapes
from ...terms.statements import index_symbols, quantified_like, unquantified, varied_by
from ..pool.choices import Choice, Chooser
from ..pool.facts import Fact
from ..pool.hypotheses import Hypothesis, Origin
from ..quantities import MOMENTS, counts, parts, plain_name, shown, symbols
from ..symbols.chance import is_about_a_series
from ..symbols.matrices import is_matrix_notation
from ..symbols.standard import (
    termwise,
    unknown_gradients,
    with_averages,
    with_dependences,
    with_entries,
    with_normal_densities,
    with_signs,
)
from .forms import Form
from .guesses import bounded_by, guesses, guesses_of_chance, orthogonality, within_support

_SHORT_VALUE = 5
#: From a series to its equation, to the noise in that, and to the variance of the noise.
_SERIES_DEPTH = 3
_ROLES = {Origin.DEFINITION: Role.DEFINITION, Origin.PREMISE: Role.PREMISE, Origin.STATIONARY: Role.PREMISE}


class Setting:
    def __init__(self, chooser: Chooser, choice: Choice, form: Form) -> None:
        self.section, self.row, self.pool = section, row, pool = chooser.section, chooser.row, chooser.pool
        self.choice, self.form = choice, form
        self.names = [value.name for value in choice.values if value.name.op == "sym"]
        stated = chooser.directives.context(row.order[0], choice.claim, *(value.name for value in choice.values))
        facts = (choice.rewriting.of(fact) for fact in stated.facts if row.quantified.isdisjoint(fact.free))
        self.stated = Context(stated.definitions, tuple(facts)) if stated.facts else stated
        #: The symbols whose kind a directive gives, so that none is inferred.
        self.declared = {core.args[0].head for core in map(unquantified, self.stated.facts) if core.op == "member"}
        self.doubt: str | None = None
        self.wanted: tuple[str, ...] = ()
        varying = section.dependences.keys() & choice.claim.free
        self._dependences = {head: section.dependences[head] for head in varying if head not in self.stated.defined}
        is_unknown = bool(section.sizes) and self.stated.defined.keys().isdisjoint(choice.claim.free)
        self._gradients = unknown_gradients(choice.claim, section.sizes) if is_unknown else {}
        self.claim, averaged = with_averages(self._spelled(with_dependences(choice.claim, self._dependences)))
        self.shapes = self._shapes() if section.sizes or section.earlier_sizes else []
        if self.shapes and self.claim.has(("density",)):
            self.claim = with_normal_densities(self.claim, Shapes(self.shapes))
        self.unfolded = self._unfold(self.claim)
        #: The variables of optima and limits, whose range the page gives.
        self.ranging = frozenset(x for part in self.unfolded.find(("optimum", "limit")) for x in part.bound)
        under_a_law = {part.args[0] for part in self.unfolded.find(("opaque",)) if part.template == UNDER_LAW}
        self.by_chance = not under_a_law.issuperset(self.unfolded.find(MOMENTS))
        random = ordered((self.unfolded.free & (averaged or section.random)) - self.declared) if self.by_chance else ()
        self.facts = [generalised(node("random", _names(self.unfolded)[head])) for head in random]
        below = section.declarations.random.intersection(map(index_below, self.unfolded.free)) - self.unfolded.free
        self.facts += (node("random", index) for index in ordered(below - self.declared) if self.by_chance)
        operators = ordered(self.unfolded.free & section.noncommuting - self.declared)
        self.facts += map(may_not_commute, operators if len(operators) > 1 or self.unfolded.has(("opaque",)) else ())
        self.hunches: list[Term] = []
        self.equations: list[Term] = []
        """What the page assumes of the claim's symbols, though a proof may do without it."""
        known = pool.facts.about(self.unfolded.free | self.ranging, row.order, section.number)
        known += self._of_unknowns() if choice.claim.op == "implies" else ()
        self._gather([fact for fact in known if row.quantified.isdisjoint(fact.statement.free)])
        if self.unfolded.has(("idx",)) and (self.by_chance or INFINITY in self.unfolded.find(("const",))):
            self._heed_series()
        self._heed_values()
        if section.passage(row.order[0]).over_complexes:
            self._widen()

    @cached_property
    def tied(self) -> frozenset[Term]:
        """The symbols of which more is known than a bound."""
        cores = map(unquantified, (*self.stated.facts, *self.shapes, *self.facts))
        sets = (core.args[1] if core.op == "member" and core.args[1].op == "space" else core for core in cores)
        known = symbols([one for one in sets if one.op != "random" and (one.op != "rel" or one.relation == "=")])
        return known | tied_by_notation(self.unfolded, self.section.notation.spatial)

    @cached_property
    def reading(self) -> Reading:
        sizes = self.section.sizes if self.shapes else {}
        settled = bounded_by((*self.stated.facts, *self.facts, *self.hunches)).union(self.declared)
        settled |= symbols([unquantified(fact).args[1] for fact in self.shapes])
        guessed = tuple(dict.fromkeys((*self.hunches, *guesses(self.unfolded, settled, sizes))))
        if self.unfolded.has(MOMENTS):
            guessed += tuple(guesses_of_chance(self.unfolded, self._described()))
        if sizes and self.row.chained:
            guessed += tuple(orthogonality(self.unfolded, self._described(), sizes))
        claim, premises = self._split(with_signs(self.claim))
        claim, definitions = self._with_names(claim)
        inferred = tuple(fact for fact in dict.fromkeys((*self.shapes, *self.facts)) if fact not in self.stated.facts)
        context = Context(definitions, (*self.stated.facts, *inferred)).assume(*premises)
        used = self.choice.hypotheses
        words = (
            *(f"{shown(one.term)}, {one.origin.value}" for one in used),
            *(f"{shown(fact)}, from the page" for fact in inferred),
        )
        lemmas = tuple(_lemma(one) for one in used if one.origin is not Origin.STANDARD)
        return Reading(claim, context, (), guessed, (*self.form.words, *words), inferred, lemmas)

    def _described(self) -> frozenset[Term]:
        """The symbols that have a value, or of which more is said than that they are random."""
        known = self.pool.facts.about(self.unfolded.free, self.row.order, self.section.number)
        cores = map(unquantified, (*self.stated.facts, *(fact.statement for fact in known)))
        return symbols(one for one in cores if one.op != "random").union(filter(self.pool.knows, self.unfolded.free))

    def prepared(self, edited: Term) -> Term:
        """What stands in the reading for an edit of the written claim, with all definitions written out."""
        claim = self.choice.rewriting.of(self.choice.posed(edited))
        claim = with_averages(self._spelled(with_dependences(claim, self._dependences)))[0]
        return self._unfold(self._split(with_signs(claim))[0])

    def _split(self, claim: Term) -> tuple[Term, tuple[Term, ...]]:
        """An equation follows from its premises. For a row of a chain, and where they have indices, they are facts."""
        if not self.choice.premises or self.choice.solves or claim.op != "implies":
            return claim, ()
        premise, conclusion = claim.args
        apart = self.row.chained or conclusion.op != "rel" or index_symbols(premise) & premise.free - conclusion.free
        return (conclusion, (premise,)) if apart else (claim, ())

    def _with_names(self, claim: Term) -> tuple[Term, tuple[Definition, ...]]:
        """The claim with the page's symbols back in place of their values, so that messages can use them."""
        if not self.names:
            return claim, self.stated.definitions
        values = {self._spelled(self.choice.rewriting.of(name)): name for name in self.names if name not in claim.free}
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
        term = termwise(self.section.with_limits(term, self.form.end))
        term = replace(term, self._gradients) if self._gradients else term
        return with_entries(term, self.section.sizes) if self.section.sizes else term

    def _as_in_the_claim(self, statement: Term) -> Term:
        return self._spelled(self.choice.rewriting.of(self.section.apart(statement)))

    def _unfold(self, term: Term) -> Term:
        try:
            return self.stated.unfold(term)
        except DefinitionError:
            return term

    def _shapes(self) -> list[Term]:
        """The sizes of the claim's matrices. If they do not fit, and nothing in it needs a matrix, it has none."""
        claim, sizes = self._unfold(self.claim), dict(self.section.sizes)
        sizes |= {head: size for head, size in self.section.earlier_sizes.items() if self._is_from_earlier(head)}
        sizes |= {use.head: sizes[use.args[0]] for use in self._gradients.values()}
        moving = {use.head: sym(use.name) for use in claim.find(("apply",)) if sym(use.name) in self._dependences}
        sizes |= {head: sizes[name] for head, name in moving.items() if name in sizes}
        declared = Shapes(self.stated.facts).declared
        names = {head: name for head, name in _names(claim).items() if head in sizes and head not in declared}
        facts = [generalised(node("member", name, _space(*sizes[head]))) for head, name in names.items()]
        shapes = Shapes((*self.stated.facts, *facts))
        unsized = (name for head, name in names.items() if head not in self.section.declared)
        claim = entry_by_entry(claim, (*self.stated.facts, *facts))
        try:
            for statement in claim.args if claim.is_a("implies", "iff") else (claim,):
                shapes.of(statement)
            if any(_needs_size(part, shapes, self.section.symbols) for part in parts(claim)):
                self.doubt = "it depends on the size of a matrix, which the page does not give"
                self.wanted = _sizing(unsized)
        except ShapeError as error:
            if not any(map(is_matrix_notation, parts(claim))):
                return []
            self.wanted = _sizing(name for name in unsized if name.head in error.term.free)
            if self.wanted or not all(error.shapes):
                self.doubt = "the sizes of its matrices could not be worked out from the page"
        return facts

    def _of_unknowns(self) -> Iterator[Fact]:
        """What is known of x holds of an x̂ that an equation in x is solved for."""
        for name in ordered(symbol for symbol in self.unfolded.free if symbol.op == "sym"):
            if (unknown := sym(plain_name(name))) not in self.unfolded.free:
                for fact in self.pool.facts.about((unknown,), self.row.order, self.section.number):
                    if fact.statement.op == "rel" and fact.statement.relation != "=":
                        yield Fact(substitute(fact.statement, {unknown: name}), fact.order, fact.section, fact.passing)

    def _is_from_earlier(self, name: Term) -> bool:
        """Whether this section does not have the name, or uses it with the value that an earlier one gave it."""
        values = self.pool.earlier(name, self.row.order, self.section.number)
        return name not in self.section.symbols or any(one.section != self.section.number for one in values[:1])

    def _gather(self, known: Sequence[Fact]) -> None:
        laws: dict[Term, list[Fact]] = {}
        for fact in known:
            core = unquantified(fact.statement)
            if core.op == "distributed":
                laws.setdefault(core.args[0].head, []).append(fact)
            elif core.op == "stationary":
                continue
            elif core.is_a("iid", "independent", "random"):
                self.facts += [fact.statement] if self.by_chance and not fact.passing else []
            elif core.op == "rel" and core.relation == "=" and core.args[0].args != core.args[1:]:
                self._equation(fact)
            elif self._bears(fact.statement) and (core.op != "definite" or self.shapes):
                stated = not fact.passing or self.section.passage(self.row.order[0]).sentence.is_under(fact.order[0])
                sure = stated and (core.op != "rel" or fact.section in self.section.numbers)
                (self.facts if sure else self.hunches).append(fact.statement)
        for latest, *earlier in laws.values():
            rivals = [fact for fact in earlier if fact.order[0] == latest.order[0]]
            for fact in (latest, *rivals):
                self._law(fact, only=not rivals)
        self.facts += (limit for limit in self._limits(self.row.local) if not limit.free.isdisjoint(self.unfolded.free))
        self.hunches += filter(self._bears, self._limits(self.row.guessed))

    def _heed_series(self) -> None:
        """The moments of a time series rest on its equation, on the noise in that, and on its parameters."""
        found: dict[Term, Term] = {}
        names = {head for head in self.unfolded.free if head.op == "head"}
        for _ in range(_SERIES_DEPTH):
            known = self.pool.facts.about(names, self.row.order, self.section.number)
            found |= {fact.statement: unquantified(fact.statement) for fact in known if not fact.passing}
            names.update(*(fact.free for fact, core in found.items() if core.args[:1] and core.args[0].op == "idx"))
        if any(map(is_about_a_series, found.values())):
            self.facts += (fact for fact in found if fact not in self.facts)

    def _heed_values(self) -> None:
        """A name that is not written out is still complex if its value is, and still tied to the symbols of that."""
        operators = self.unfolded.find(("diff", "limit"))
        for name in ordered(filter(self.pool.knows, self.unfolded.free | self.ranging)):
            for value in self.pool.earlier(name, self.row.order, self.section.number)[: name.op == "sym"]:
                if value.name is not name or not value.is_in(self.section.number):
                    continue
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
        return (limit for limit in found if limit.free and (not limit.has(("opaque",)) or Approach.of(limit)))

    def _widen(self) -> None:
        """Take for complex each number of which nothing is known."""
        settled = symbols((*self.stated.facts, *self.facts, *self.shapes)) | counts(self.unfolded)
        names = [name for head, name in _names(self.unfolded).items() if head in self.unfolded.free - settled]
        indices = {index for name in names if name.op == "idx" for index in name.args}
        self.facts += (generalised(node("member", name, COMPLEXES)) for name in names if name not in indices)

    def _law(self, fact: Fact, only: bool) -> None:
        """What follows from a distribution. It is a fact itself only if it is its variable's only one."""
        subject, law, *given = (core := unquantified(fact.statement)).args
        here = fact.section == self.section.number
        sure = here and not fact.passing
        only &= self.section.random.isdisjoint(law.free)  # it is the law given those
        matrices = [part for part in parts(core) if part in self.section.sizes]
        needs: list[Term] = []
        if matrices and law.name == "normal":
            factors = law.args[-1].args if law.args[-1].op == "mul" else law.args[-1:]
            needs += (node("definite", factor, data=True) for factor in factors if factor in matrices and self.shapes)
            if self.by_chance and only and sure and not given and subject in matrices and self.shapes:
                sized = (node("member", part, _space(*self.section.sizes[part])) for part in matrices)
                self.facts += (*(one for one in sized if one.args[0] not in self.declared), fact.statement)
        elif not matrices and law.name in DISTRIBUTIONS and DISTRIBUTIONS[law.name].arity == len(law.args):
            needs += DISTRIBUTIONS[law.name].requires(*law.args)
            if self.by_chance and only and sure and not given:
                self.facts.append(fact.statement)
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
        if fact.section == self.section.number and not fact.passing:
            equation = self._as_in_the_claim(fact.statement)
            about = (equation.free & unquantified(equation).free) - counts(equation)
            if len(set(unquantified(equation).args)) > 1 and self._changes_the_meaning(about, equation):
                self.facts.append(equation)
            elif about <= self.unfolded.free:
                self.equations.append(equation)

    def _changes_the_meaning(self, about: frozenset[Term], equation: Term) -> bool:
        """Whether a proof without the equation would be of another claim: it constrains, ties or makes complex."""
        operators = self.unfolded.find(("diff", "integral", "antiderivative"))
        ties = any(varied_by(part) & about and part.free & about - varied_by(part) for part in operators)
        plain = not equation.has(("diff", "idx")) and about.isdisjoint(self.names)
        return bool(about & self.ranging) or (ties and plain) or IMAGINARY in equation.find(("const",))


def _lemma(hypothesis: Hypothesis) -> Lemma:
    return Lemma(hypothesis.term, hypothesis.step, _ROLES.get(hypothesis.origin, Role.CLAIM), hypothesis.place)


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
    scaled = inside.op == "neg" or (inside.is_a("mul", "div") and not all(map(shapes.of, inside.args)))
    return (scaled if part.function == "det" else inside.has(("identity",))) and not shape[0].free <= named
