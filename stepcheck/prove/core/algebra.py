"""The normal form of a term under a set of facts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from ...terms import COMPLEXES, FunctionName, Op, Term, call, node, substitute
from ...terms.shapes import Shapes
from ...terms.statements import DECLARATIONS, random_heads, random_subjects
from ..forms import Atom, Form, Kind, Ring, Stuck, cancel
from ..signs import ANY, Signs
from .area import kind_of
from .citations import DEFINITION, Citations
from .conditions import Conditions, Mode
from .facts import Facts
from .goals import Goals
from .progress import Progress

T = TypeVar("T")
#: The work that setting up a new algebra is counted as, and that each of its facts adds.
SETUP_COST, FACT_COST = 50, 20
#: The parts of a fact that say what kind of thing a symbol is.
_KINDS: tuple[Op, ...] = ("space", "numbers", *DECLARATIONS)


class Algebra(Ring):
    """A ring, and the map from terms into it. It is what every rule is handed, and leads to the other parts.

    Forms belong to the algebra that made them. To carry one to another algebra, normalise its `term` there.
    """

    def __init__(self, progress: Progress, facts: tuple[Term, ...]) -> None:
        super().__init__(progress.budget)
        self.progress, self.rules, self.variables = progress, progress.rulebook, progress.variables
        self.citations = Citations(progress.cited)
        self.facts, self.signs = Facts(self, facts), Signs(self)
        self.conditions, self.goals = Conditions(self), Goals(self)
        # Short names for what rules call most.
        self.use, self.learn = self.citations.use, self.facts.learn
        self.need, self.attempt = self.conditions.need, self.conditions.attempt
        self.prove, self.holds = self.goals.prove, self.goals.holds
        self.is_zero, self.has_sign = self.goals.is_zero, self.goals.has_sign
        self.summed: dict[Term, tuple[Term, int]] = {}
        """For each finite sum that has been normalised, its summand as written and the sign of its length."""
        self.watchers: list[Callable[[Atom], None]] = []
        """Told of each new atom."""
        self._states: dict[Callable[[Algebra], Any], Any] = {}
        self.facts.learn_given()

    def state(self, make: Callable[[Algebra], T]) -> T:
        """An area's own data, made on first use."""
        if make not in self._states:
            self._states[make] = make(self)
        state: T = self._states[make]
        return state

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self.facts.given, lambda a, b: not self.normal(a) - self.normal(b))

    @cached_property
    def random(self) -> frozenset[Term]:
        """The symbols and families that are random."""
        return random_heads(self.facts.given)

    def assuming(self, *facts: Term) -> Algebra:
        """A new algebra, for a case or under a hypothesis."""
        other = self.apart(*self.facts.assumed, *facts)
        other.conditions.mode = self.conditions.without_trust
        return other

    def apart(self, *facts: Term) -> Algebra:
        """A new algebra that knows only these facts, and adds no condition. What was random stays random."""
        self.budget.spend(SETUP_COST + FACT_COST * len(facts))
        dropped = [part for fact in self.facts.given if fact not in facts for part in fact.find(_KINDS)]
        if any(part.op == "space" or part is COMPLEXES for part in dropped):
            raise Stuck("a matrix or a complex number would be taken for a real number")
        random = [node("random", one) for part in dropped if part.op in DECLARATIONS for one in random_subjects(part)]
        return Algebra(self.progress, (*facts, *random))

    def normal(self, term: Term) -> Form:
        """The normal form of a scalar term. On return the term is defined, given the proof's conditions."""
        cited, kept = self.progress.cited, self.citations.kept
        if (form := self.normal_forms.get(term)) is not None:
            if term in kept:
                cited += kept[term]
            return form
        self.budget.spend(2)
        kind, mark = kind_of(term), len(cited)
        for rule in self.rules.values.get(kind, ()):
            if (form := rule(self, term)) is not None:
                self.normal_forms[term] = form
                if len(cited) > mark:
                    kept[term] = self.citations.since(mark)
                return form
            del cited[mark:]
        raise Stuck(f"the prover has no rule for this use of {kind.replace('_', ' ')}")

    def trusted(self, term: Term) -> Form:
        """The normal form of a term that is known to be defined."""
        if term in self.normal_forms:
            return self.normal(term)
        with self.conditions.in_mode(Mode.TRUST):
            return self.normal(term)

    def canonical(self, term: Term) -> Form:
        """The normal form in lowest terms, as the argument of an atom needs it. It must be real."""
        return self.real(cancel(self.normal(term)))

    def real(self, form: Form) -> Form:
        if self.is_complex(form):
            raise Stuck("the prover has no rule for this use of a complex number")
        return form

    def is_complex(self, form: Form) -> bool:
        return self.signs.imaginary is not None and self.signs.imaginary in form.atoms()

    def at(self, form: Form, symbol: Term, value: Form | Term) -> Form:
        """The form with a value in place of a symbol."""
        return self.normal(substitute(form.term, {symbol: value if isinstance(value, Term) else value.term}))

    def replaced(self, form: Form, values: Mapping[Atom, Term]) -> Form:
        """The form with an equal term in place of some atoms."""
        return form.mapped(lambda atom, power: self.normal(values[atom] ** power) if atom in values else None)

    def call(self, name: FunctionName, *args: Form) -> Form:
        """The normal form of a known function of forms."""
        return self.normal(call(name, *(arg.term for arg in args)))

    def opaque(self, term: Term, *args: Form, kind: Kind | None = None, sign: int = ANY, whole: bool = False) -> Form:
        """The atom for a real, defined term whose arguments are canonical, or what an equation makes of it.

        `sign` and `whole` say what its definition implies.
        """
        atom = self.by_term.get(term)
        if atom is None:
            atom = self.new_atom(term, kind or kind_of(term), args)
            if term in self.variables.bound:
                self.learn(node("member", term, self.variables.bound[term].domain), because=DEFINITION)
            for watcher in self.watchers:
                watcher(atom)
        if sign != ANY:
            self.signs.restrict(atom, sign, DEFINITION)
        if whole:
            self.signs.integers.add(atom.position)
        if term in self.facts.rewrites:
            self.citations.recall(atom)
            return self.trusted(self.facts.rewrites[term])
        return atom**1 if atom.order == 1 else atom.form

    def bind(self, name: Term, domain: Term, *beside: Term) -> Term:
        """A variable that ranges over a set and is not free in the terms beside it.

        It is known to lie in its set, but that is used only for forms in which it occurs, as the set may be empty.
        """
        return self.variables.bind(name, domain, (*beside, *self.facts.local))
