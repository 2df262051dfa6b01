"""Normal forms under a set of facts: the state that every rule works on."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, TypeVar

from ...terms import COMPLEXES, ZERO, FunctionName, Term, call, conjuncts, node, rel, substitute, sym, value_of
from ...terms.shapes import Shapes
from ...terms.statements import DECLARATIONS, random_heads, random_subjects
from ..signs.deciding import Signs
from .area import kind_of
from .factoring import cancel, vanishes
from .forms import Atom, Exhausted, Form, Kind, Ring, Stuck
from .ledger import Bound, Ledger

T = TypeVar("T")
#: The work that each rule of a search gets at first.
FIRST_SHARE = 2500


class Mode(Enum):
    """What to do about a side condition that cannot be proved."""

    CHECK = "stop"
    ASK = "make it a condition of the proof"
    TRUST = "take it as known, since the term is known to be defined"


class Unmet(Stuck):
    """A side condition that could not be proved."""

    def __init__(self, condition: Term) -> None:
        super().__init__("a side condition could not be proved")
        self.condition = condition


class Algebra(Ring):
    """Forms belong to the algebra that made them. To carry one to another algebra, normalise its `term` there."""

    def __init__(self, ledger: Ledger, facts: tuple[Term, ...]) -> None:
        super().__init__(ledger.budget)
        self.ledger, self.facts = ledger, tuple(dict.fromkeys(part for fact in facts for part in conjuncts(fact)))
        self.mode = Mode.CHECK
        self.signs = Signs(self)
        self.known: dict[Term, None] = {}
        """Every statement taken in so far."""
        self.rewrites: dict[Term, Term] = {}
        """Atoms that an equation gives in terms of others."""
        self.equations: list[Form] = []
        """Forms that are zero, and could not be solved for an atom."""
        self.summed: dict[Term, tuple[Term, int]] = {}
        """For each finite sum that has been normalised, its summand as written and the sign of its length."""
        self.watchers: list[Callable[[Atom], None]] = []
        """Told of each new atom."""
        self._states: dict[Callable[[Algebra], Any], Any] = {}
        self._learn_all()

    def _learn_all(self) -> None:
        """Sets come first, then signs, then equations; what an equation rewrites is then learned again."""
        facts = sorted(self.facts, key=_learning_order)
        for fact in facts:
            self.learn(fact)
        if self.rewrites:
            for fact in facts:
                if fact.is_a("rel", "member") and fact.relation != "=":
                    del self.known[fact]
                    self.learn(fact)

    def state(self, make: Callable[[Algebra], T]) -> T:
        """An area's own data, made on first use."""
        if make not in self._states:
            self._states[make] = make(self)
        state: T = self._states[make]
        return state

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self.facts, lambda a, b: not self.normal(a) - self.normal(b))

    @cached_property
    def random(self) -> frozenset[Term]:
        """The symbols and families that are random."""
        return random_heads(self.facts)

    @cached_property
    def _local_facts(self) -> list[Term]:
        """The facts about a bound variable, as in one case of a summand. No other binder may then use it."""
        return [fact for fact in self.facts if self.ledger.scope(fact.free)]

    def assuming(self, *facts: Term) -> Algebra:
        """A new algebra, for a case or under a hypothesis."""
        other = self.apart(*self.facts, *self.ledger.conditions, *facts)
        other.mode = Mode.CHECK if self.mode is Mode.TRUST else self.mode
        return other

    def apart(self, *facts: Term) -> Algebra:
        """A new algebra that knows only these facts, and adds no condition. What was random stays random."""
        self.budget.spend(50 + 20 * len(facts))
        dropped = [part for fact in self.facts if fact not in facts for part in fact.walk()]
        if any(part.op == "space" or part is COMPLEXES for part in dropped):
            raise Stuck("a matrix or a complex number would be taken for a real number")
        random = [node("random", one) for part in dropped if part.op in DECLARATIONS for one in random_subjects(part)]
        return Algebra(self.ledger, (*facts, *random))

    def use(self, rule: str) -> None:
        """Name a rule or theorem in the report."""
        self.ledger.rules[rule] = None

    # Normal forms

    def normal(self, term: Term) -> Form:
        """The normal form of a scalar term. On return the term is defined, given the proof's conditions."""
        form = self.normal_forms.get(term)
        if form is None:
            self.budget.spend(2)
            kind = kind_of(term)
            for rule in self.ledger.rulebook.values.get(kind, ()):
                if (form := rule(self, term)) is not None:
                    break
            else:
                raise Stuck(f"the prover has no rule for this use of {kind.replace('_', ' ')}")
            self.normal_forms[term] = form
        return form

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

    def opaque(self, term: Term, *args: Form, kind: Kind | None = None) -> Form:
        """The atom for a real, defined term whose arguments are canonical, or what an equation makes of it."""
        atom = self.by_term.get(term)
        if atom is None:
            atom = self.new_atom(term, kind or kind_of(term), args)
            if term in self.ledger.bound:
                self.learn(*self.ledger.bound[term].facts)
            for watcher in self.watchers:
                watcher(atom)
        if term in self.rewrites:
            return self.trusted(self.rewrites[term])
        return atom**1 if atom.order == 1 else atom.form

    def call(self, name: FunctionName, *args: Form) -> Form:
        """The normal form of a known function of forms."""
        return self.normal(call(name, *(arg.term for arg in args)))

    def bind(self, name: Term, domain: Term, *beside: Term) -> Term:
        """A variable that ranges over a set and is not free in the terms beside it.

        Binders over the same set get the same variable where they can, so atoms are equal up to renaming. It is known
        to lie in its set, but that is used only for forms in which it occurs, as the set may be empty.
        """
        ledger = self.ledger
        number, level = ledger.domains.setdefault(domain, len(ledger.domains)), 0
        while any(
            (variable := sym(f"#{number}.{level}")) in term.free for term in (*beside, domain, *self._local_facts)
        ):
            level += 1
        if variable not in ledger.bound:
            ledger.bound[variable] = Bound(name, domain, (node("member", variable, domain),), ledger.scope(domain.free))
        return variable

    # Facts and side conditions

    def learn(self, *facts: Term) -> None:
        """Take in statements that are true. One that cannot be used is left out."""
        for fact in facts:
            if fact not in self.known:
                self.known[fact] = None
                try:
                    for rule in self.ledger.rulebook.facts.get(fact.op, ()):
                        self.attempt(partial(rule, self, fact), Mode.TRUST)
                except Exhausted:
                    del self.known[fact]
                    raise

    def require(self, condition: Term, *, necessary: bool = False) -> None:
        """Stop unless the condition holds, or may become a condition of the proof.

        `necessary` says that the term at hand is undefined without it.
        """
        if self.holds(condition):
            return
        written, condition = condition, _simplest(condition, self.holds)
        if self.mode is Mode.TRUST and necessary:
            self.learn(written)
        elif self.mode is Mode.ASK and (closed := self.ledger.closed(condition)) and self._is_possible(condition):
            self.ledger.conditions[closed] = None
            self.learn(condition, closed, written)
        else:
            raise Unmet(condition)

    def _is_possible(self, condition: Term) -> bool:
        """Whether it says something about a symbol, and is not plainly false, as it stands or for the first index."""
        if condition.op != "rel":
            return bool(condition.free)
        domains = {symbol: self.ledger.bound[symbol].domain for symbol in condition.free if symbol in self.ledger.bound}
        first = {symbol: domain.args[0] for symbol, domain in domains.items() if domain.op == "range"}
        return bool(condition.free) and not any(map(self.signs.rules_out, (condition, substitute(condition, first))))

    def wish(self, *conditions: Term) -> None:
        """Note that a rule would apply under these conditions. If the proof fails, it is tried again with them."""
        for condition in conditions:
            if self.mode is Mode.ASK and (closed := self.ledger.closed(condition)) and self._is_possible(condition):
                self.ledger.wishes[closed] = None

    @contextmanager
    def in_mode(self, mode: Mode) -> Iterator[None]:
        before, self.mode = self.mode, mode
        try:
            yield
        finally:
            self.mode = before

    def trusted(self, term: Term) -> Form:
        """The normal form of a term that is known to be defined."""
        with self.in_mode(Mode.TRUST):
            return self.normal(term)

    def attempt(self, work: Callable[[], T], mode: Mode = Mode.CHECK) -> T | None:
        """Do something optional, adding no condition. None if it gets stuck."""
        before, self.mode = self.mode, mode
        try:
            return work()
        except Stuck:
            return None
        finally:
            self.mode = before

    # Proofs

    def prove(self, statement: Term) -> bool:
        """Prove a statement by every means. In `Mode.ASK`, its being defined may add conditions."""
        if statement in self.known:
            return True
        return any(rule(self, statement) for rule in self.ledger.rulebook.statements.get(statement.op, ()))

    def holds(self, statement: Term) -> bool:
        """Prove a side condition: with no search, and adding no condition."""
        return statement in self.known or self._quickly(lambda: self.prove(statement))

    def _quickly(self, work: Callable[[], bool]) -> bool:
        quick, self.ledger.quick = self.ledger.quick, True
        try:
            return bool(self.attempt(work))
        finally:
            self.ledger.quick = quick

    def is_zero(self, form: Form) -> bool:
        if vanishes(form):
            return True
        if form.is_constant:
            return False
        rules = self.ledger.rulebook
        if self._quickly(lambda: any(self._once(rule, form) for rule in rules.zeros)):
            return True
        return not self.ledger.quick and self._search(rules.searches, form)

    def has_sign(self, form: Form, mask: int) -> bool:
        """Show by every means that the form's sign lies in the mask."""
        rules = self.ledger.rulebook
        if self.is_complex(form):
            return self.signs.shows(form, mask)
        if any(self._once(rule, form, mask) for rule in rules.estimates) or self.signs.thoroughly(form, mask):
            return True
        return not self.ledger.quick and bool(self.signs.of(form) & mask) and self._search(rules.signs, form, mask)

    def _search(self, rules: Sequence[Callable[..., bool]], form: Form, *mask: int) -> bool:
        """Once a condition has been added, searching waits for the next round, which knows it from the start."""
        if not rules or self.ledger.conditions or self._has_loose_term(form):
            return False
        return self.first_of([partial(self._once, rule, form, *mask) for rule in rules])

    def _has_loose_term(self, form: Form) -> bool:
        """Whether one term is an unknown that nothing else mentions, so that the form can take any value."""
        for atom in form.atoms("sym", "idx", "apply"):
            head, coefficients = atom.term.head, form.coefficients(atom)
            if coefficients and len(coefficients) == 2 and coefficients[1].is_constant:
                mentions = (coefficients[0].free, *(fact.free for fact in self.known))
                if not any(head in symbols for symbols in mentions):
                    return True
        return False

    def first_of(self, ways: Sequence[Callable[[], bool]]) -> bool:
        """Try each way with a little work, then those that ran out with more, so that no dead end takes it all."""
        share = FIRST_SHARE
        while ways:
            unfinished = []
            for way in ways:
                match self.budget.within(share, way):
                    case True:
                        return True
                    case None:
                        unfinished.append(way)
            ways, share = unfinished, share * 5
        return False

    def _once(self, rule: Callable[..., bool], *args: Form | int) -> bool:
        """Try a rule, unless it is already under way `rule.depth` times (once, by default)."""
        active = self.ledger.active
        keys = (f"{rule.__module__}.{rule.__name__}.{level}" for level in range(getattr(rule, "depth", 1)))
        if (key := next((key for key in keys if key not in active), None)) is None:
            return False
        active.add(key)
        try:
            return bool(self.attempt(lambda: rule(self, *args)))
        finally:
            active.remove(key)

    def equal(self, left: Term, right: Term) -> bool:
        return self.prove(rel("=", left, right))


def _simplest(condition: Term, holds: Callable[[Term], bool]) -> Term:
    """The same condition on what is inside a power, a root or a fraction, where that is defined: x³ > 0 as x > 0."""
    if condition.op != "rel" or condition.args[1] is not ZERO or condition.relation not in ("!=", ">", ">="):
        return condition
    term, symbol = condition.args[0], condition.relation
    power = value_of(term.args[1]) if term.op == "pow" else Fraction(1, 2) if term.function == "sqrt" else None
    if term.op == "div" and (symbol == "!=" or holds(rel(">", term.args[1], 0))):
        inner = symbol
    elif not power or power < 0:
        return condition
    elif power.denominator == 1 and power % 2 == 1:
        inner = symbol
    elif symbol != ">=":
        inner = "!=" if power.denominator == 1 else ">"
    else:
        return condition
    return _simplest(rel(inner, term.args[0], 0), holds)


def nested(depth: int) -> Callable[[T], T]:
    """Let a zero or sign rule run inside itself, to this depth."""

    def mark(rule: T) -> T:
        rule.depth = depth  # type: ignore[attr-defined]
        return rule

    return mark


def _learning_order(fact: Term) -> tuple[int, int]:
    rank = {"member": 1, "rel": 3 if fact.relation == "=" else 2}.get(fact.op, 0)
    return rank, fact.size if rank < 3 or not fact.args[0].is_a("sym", "idx", "apply") else 0
