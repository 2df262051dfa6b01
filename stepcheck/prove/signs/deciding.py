"""The sign prover, cheapest method first."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from operator import and_
from typing import TYPE_CHECKING, NamedTuple

from ...terms import Op, Term
from ..effort import MOST_LINEAR_FACTS, SHORT, SMALL_BASE, THOROUGH_FACTOR
from ..forms import NOTHING, UNIT, Atom, Exponent, Form, Monomial, factor, primitive
from .constants import enclosure
from .linear_bounds import Inequality, linear_signs
from .polynomials import Limit, by_bounds, by_squares
from .sign_sets import (
    ANY,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    NULL,
    POSITIVE,
    SIGNS_OF,
    negated,
    number_sign,
    power_sign,
    product_sign,
    sum_sign,
)

if TYPE_CHECKING:
    from ..core import Algebra, Reason, Reasons

#: How deeply one question about signs may lead to others.
DEEPEST = 4
#: How many questions one question may lead to before only the cheapest methods are used.
MOST_QUESTIONS = 40
#: How many of the methods are cheap: term by term, with lemmas, and by factors.
CHEAP = 3
UNKNOWNS: tuple[Op, ...] = ("sym", "idx", "apply")


class Fact(NamedTuple):
    """The form is at least zero, or above it if strict, wherever the bound variables of `scope` are in range."""

    form: Form
    strict: bool
    scope: frozenset[Term]
    reasons: Reasons


class Signs:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self._cited = algebra, algebra.progress.cited
        self.integers: set[int] = set()
        """The positions of atoms with whole values."""
        self.imaginary: Atom | None = None
        self.absurd = False
        """Whether the facts have been seen to contradict each other."""
        self._deferred: list[tuple[set[Atom], Callable[[], None]]] = []
        self._atoms: dict[int, int] = {}
        self._facts: dict[int, list[Fact]] = {}
        self.constrained = self._facts.keys()
        """The positions of the atoms that some inequality mentions."""
        self._known: dict[Form, int] = {}
        self._reasons: dict[Form, list[tuple[int, Reasons]]] = {}
        """The laws that have narrowed the signs of a form, each with the signs that were possible before."""
        self._factors: dict[Form, list[tuple[Form, Exponent]]] = {}
        self._tried: dict[Form, int] = {}
        self._studied: set[int] = set()
        self._mentioned: set[int] = set()
        self._learned = self._depth = 0
        self._plainly = False
        self._allowance = self._questions = MOST_QUESTIONS
        costly = (partial(by_bounds, self), partial(by_squares, self))
        self._methods: list[Callable[[Form], int]] = [self._termwise, self._with_lemmas, self._by_factors, *costly]

    # What is known

    def learn(self, form: Form, possible: int, because: Reason) -> None:
        """Take in the signs that a form may have, for the reason that is named. Only a real form has an order."""
        if possible != NONZERO and self.algebra.is_complex(form):
            return
        scope = self._scope(form)
        if form.is_constant:
            self.absurd |= not number_sign(form.offset) & possible
        if form.is_constant or possible == ANY:
            return
        self._tried.clear()
        reasons = self.algebra.citations.behind(because)
        self._record(form, possible, scope, reasons)
        if len(form.terms) == 1 and len(form.powers()) == 1 and form.powers()[0][1] == 1:
            return
        factors = self.factors(form)
        if not factors or (len(factors) == 1 and factors[0][1] == 1):
            return
        if not possible & NULL:
            for part, _ in factors:
                if self._scope(part) == scope:
                    self._record(part, NONZERO, scope, reasons)
        if not self.algebra.is_complex(form):
            self._learn_factor(factors, possible, scope, reasons)

    def _learn_factor(
        self, factors: list[tuple[Form, Exponent]], possible: int, scope: frozenset[Term], reasons: Reasons
    ) -> None:
        """If all factors but one have a strict sign, the sign of the product gives that one's."""
        *others, last = sorted(factors, key=lambda pair: len(pair[0].terms))
        signs = [power_sign(self.of(part, plainly=True), power) for part, power in others]
        unknown = [at for at, sign in enumerate(signs) if sign not in (POSITIVE, NEGATIVE)]
        if len(unknown) == 1:
            signs[unknown[0]], last = power_sign(self.of(last[0], plainly=True), last[1]), others[unknown[0]]
        if all(sign in (POSITIVE, NEGATIVE) for sign in signs) and last[1] % 2 == 1 and self._scope(last[0]) == scope:
            self._tried.clear()
            self._record(last[0], reduce(product_sign, signs, possible), scope, reasons)

    def _record(self, form: Form, possible: int, scope: frozenset[Term], reasons: Reasons) -> None:
        if form.is_constant:
            return
        self._learned += 1
        self._mentioned.update([atom.position for atom in form.atoms()])
        content, form = primitive(form)
        before = self._known.get(form, ANY)
        possible = self._known[form] = before & (possible if content > NOTHING else negated(possible))
        if reasons and possible != before:
            self._reasons.setdefault(form, []).append((before, reasons))
        self.absurd |= not possible and not scope
        if atom := form.atom:
            self._atoms[atom.position] = self._atoms.get(atom.position, ANY) & possible
        for weak in (NONNEGATIVE, NONPOSITIVE):
            if not possible & ~weak:
                side, strict = form if weak == NONNEGATIVE else -form, not possible & NULL
                if strict and self.is_integer(side):
                    side, strict = side - 1, False
                fact = Fact(side, strict, scope, reasons)
                for part in form.atoms():
                    facts = self._facts.setdefault(part.position, [])
                    if fact[:3] not in [other[:3] for other in facts]:
                        facts.append(fact)

    def defer(self, atoms: list[Atom], form: Form, possible: int | Callable[[], int], because: Reason) -> None:
        """Learn the signs of a form only once a question is about all these atoms. They may be worked out then."""
        signs = possible if callable(possible) else lambda: possible
        self._deferred.append((set(atoms), lambda: self.learn(form, signs(), because)))

    def restrict(self, atom: Atom, possible: int, because: Reason) -> None:
        """Take in the sign that an atom has by its nature."""
        if reasons := self.algebra.citations.behind(because):
            self._reasons.setdefault(atom.form, []).append((ANY, reasons))
        self._learned += 1
        self._atoms[atom.position] = self._atoms.get(atom.position, ANY) & possible

    def _scope(self, form: Form) -> frozenset[Term]:
        variables = self.algebra.variables
        return variables.scope(form.free) if variables.bound else frozenset()

    def _cite(self, form: Form, wanted: int = 0) -> None:
        """Cite the laws behind the known signs of a form, as far as they were needed to reach those wanted."""
        for before, reasons in self._reasons.get(form, ()) if self._reasons else ():
            if before & ~wanted:
                self._cited += reasons

    def facts_on(self, atom: Atom, goal: Form) -> list[Fact]:
        """The inequalities that mention the atom and may be used for the goal."""
        facts = self._facts.get(atom.position, [])
        if not self.algebra.variables.bound or not any(fact.scope for fact in facts):
            return facts
        scope = self._scope(goal)
        return [fact for fact in facts if fact.scope <= scope]

    def is_integer(self, form: Form) -> bool:
        return all(
            at in self.integers and isinstance(power, int) and power > 0
            for monomial in form.terms
            for at, power in monomial
        ) and all(value.q == 1 for value in form.terms.values())

    def factors(self, form: Form) -> list[tuple[Form, Exponent]]:
        """Its factors with their exponents, starting with a number unless that is 1."""
        if (found := self._factors.get(form)) is None:
            found = self._factors[form] = self._factorise(form)
        return found

    def _factorise(self, form: Form) -> list[tuple[Form, Exponent]]:
        content, monomial, polynomials = factor(form)
        atoms = [(self.algebra.atoms[position], exponent) for position, exponent in monomial]
        found = {atom.value: exponent for atom, exponent in atoms}
        for polynomial, exponent in polynomials:
            if -polynomial in found:
                polynomial, content = -polynomial, content * (-1) ** exponent
            found[polynomial] = found.get(polynomial, 0) + exponent
        number = [(self.algebra.constant(content), 1)] if content != UNIT else []
        return [*number, *(pair for pair in found.items() if pair[1])]

    # Questions

    def shows(self, form: Form, possible: int) -> bool:
        mark = len(self._cited)
        if self.of(form, possible) & ~possible:
            del self._cited[mark:]
            return False
        return True

    def rules_out(self, relation: Term) -> bool:
        """Whether a relation between scalars is plainly false."""
        algebra = self.algebra
        difference = algebra.attempt(lambda: algebra.normal(relation.args[0] - relation.args[1]))
        return difference is not None and self.shows(difference, ANY & ~SIGNS_OF[relation.relation])

    def conflict(self, forms: list[Form]) -> bool:
        """Whether the sign that is known for one of the forms contradicts the sign that follows from other facts."""
        real = (primitive(form)[1] for form in forms if not form.is_constant and not self.algebra.is_complex(form))
        stated = [(form, self._known.get(form, ANY)) for form in real]
        methods = self._methods[:CHEAP] if self.algebra.progress.quick else self._methods
        return any(not reduce(and_, (method(form) for method in methods), possible) for form, possible in stated)

    def of(self, form: Form, wanted: int = 0, *, plainly: bool = False) -> int:
        """The signs that the form may have. The work stops once they lie within `wanted`, or, if
        `plainly`, after the cheap methods."""
        if form.is_constant:
            return number_sign(form.terms.get((), 0))
        if self.imaginary and self.algebra.is_complex(form):
            parts = form.coefficients(self.imaginary)
            known = self._known.get(primitive(form)[1]) == NONZERO
            return NONZERO if known or any(self.shows(part, NONZERO) for part in parts or ()) else ANY
        if (atom := form.atom) and (sign := self._atoms.get(atom.position, ANY)) in (POSITIVE, NEGATIVE):
            self._cite(form, wanted)
            return sign
        content, form = primitive(form)
        if content < NOTHING:
            return negated(self._narrow(form, negated(wanted), plainly))
        return self._narrow(form, wanted, plainly)

    def as_written(self, term: Term) -> int:
        """The signs that a defined term may have, from the squares, products and sums that it is written with."""
        algebra, args = self.algebra, term.args
        if algebra.shapes.declared or self.imaginary:
            return ANY
        match term.op:
            case "neg":
                return negated(self.as_written(args[0]))
            case "pow" if args[1].op == "num" and args[1].number % 2 == 0:
                base = ANY if args[0].size > SMALL_BASE else self.as_written(args[0])
                return power_sign(base, abs(args[1].integer))
            case "mul":
                return reduce(product_sign, map(self.as_written, args))
            case "div":
                return product_sign(self.as_written(args[0]), self.as_written(args[1]) & NONZERO)
            case "add" if (possible := reduce(sum_sign, map(self.as_written, args))) != ANY:
                return possible
            case "sum" if term in algebra.summed:
                body, count = algebra.summed[term]
                if (possible := self.as_written(body)) not in (ANY, NONZERO):
                    return possible if count == POSITIVE else possible | NULL
        form = algebra.trusted(term)
        return self.of(form, plainly=True) if len(form.terms) <= SHORT else self._termwise(form)

    def of_term(self, term: Term, *, plainly: bool = False) -> int:
        """The signs that a sum or an average of a defined term may have, if it is not empty."""
        if (sign := self.as_written(term)) in (ANY, NONZERO):
            sign = self.of(self.algebra.trusted(term), plainly=plainly)
        return ANY if sign == NONZERO else sign

    def _narrow(self, form: Form, wanted: int, plainly: bool) -> int:
        possible = self._known.get(form, ANY)
        self._cite(form, wanted)
        if possible & (possible - 1) == 0 or not possible & ~wanted:
            return possible
        done = self._tried.get(form, 0)
        if not self._depth:
            self._allowance = self._questions
        self._allowance -= 1 + len(form.terms) // 3
        plainly |= self._plainly and self._depth > 0
        last = CHEAP if plainly else len(self._methods)
        if self._depth:
            last = 1 if self._allowance < 0 else 2 if self._depth >= DEEPEST else last
        outer, self._plainly = self._plainly, plainly
        self._depth += 1
        try:
            while done < last and possible & (possible - 1) and possible & ~wanted:
                if done in (1, CHEAP) and self._is_unbounded(form, UNKNOWNS if done == 1 else ("sum",)):
                    done = len(self._methods)
                    break
                self._tried[form] = len(self._methods)
                self.algebra.budget.spend(5 + len(form.terms))
                mark, before = len(self._cited), possible
                possible &= self._methods[done](form)
                if possible == before:
                    del self._cited[mark:]
                elif len(self._cited) > mark:
                    self._reasons.setdefault(form, []).append((before, self.algebra.citations.since(mark)))
                done += 1
        finally:
            self._depth, self._plainly = self._depth - 1, outer
        # Factors that were looked at only plainly may yet show more.
        self._tried[form] = min(done, CHEAP - 1) if plainly and len(self._factors.get(form, ())) > 1 else done
        self._known[form] = possible
        return possible

    def thoroughly(self, form: Form, possible: int) -> bool:
        """Like `shows`, with a larger allowance of questions."""
        if self.shows(form, possible):
            return True
        if self._allowance >= 0 or self._depth or possible == NONZERO or form.atoms("log"):
            return False
        self._questions = MOST_QUESTIONS * THOROUGH_FACTOR
        self._tried.clear()
        try:
            return self.shows(form, possible)
        finally:
            self._questions = MOST_QUESTIONS

    def _is_unbounded(self, form: Form, kinds: tuple[str, ...]) -> bool:
        """Whether it has odd degree in an atom about which nothing is known, so that no method can find its sign."""
        atoms = form.atoms()
        for atom in atoms:
            if atom.kind in kinds and atom.position not in self._mentioned and atom.position not in self._atoms:
                powers = [power for monomial in form.terms for at, power in monomial if at == atom.position]
                if max(powers) % 2 == 1 and not any(atom in arg.all_atoms() for other in atoms for arg in other.args):
                    return True
        return False

    def _study(self, atom: Atom) -> None:
        if atom.position not in self._studied:
            self._studied.add(atom.position)
            for lemma in self.algebra.rules.lemmas.get(atom.kind, ()):
                self._aside(partial(lemma, self.algebra, atom))

    def _recall(self, form: Form) -> None:
        atoms = set(form.atoms())
        due = [lemma for needed, lemma in self._deferred if needed <= atoms]
        self._deferred = [(needed, lemma) for needed, lemma in self._deferred if not needed <= atoms]
        for lemma in due:
            self._aside(lemma)

    def _aside(self, lemma: Callable[[], None]) -> None:
        """Learn a lemma, with an allowance of its own."""
        depth, allowance, self._depth = self._depth, self._allowance, 0
        try:
            self.algebra.conditions.aside(lemma)
        finally:
            self._depth, self._allowance = depth, allowance

    # Methods

    def _monomial_sign(self, monomial: Monomial) -> int:
        possible = POSITIVE
        for position, exponent in monomial:
            atom, sign = self.algebra.atoms[position], self._atoms.get(position, ANY)
            if self._reasons and (exponent % 2 or sign in (POSITIVE, NEGATIVE)):
                self._cite(atom.form)
            if sign != POSITIVE and (atom.kind == "base" or (position in self._facts and monomial != ((position, 1),))):
                sign &= self.of(atom.value)
            if sign != POSITIVE:
                possible = product_sign(possible, power_sign(sign, exponent))
        return possible

    def _termwise(self, form: Form) -> int:
        if not form.free and ((ball := enclosure(form)) > 0 or ball < 0):
            return POSITIVE if ball > 0 else NEGATIVE
        possible = NULL
        for monomial, coefficient in form.terms.items():
            sign = self._monomial_sign(monomial)
            if (possible := sum_sign(possible, sign if coefficient > NOTHING else negated(sign))) == ANY:
                break
        return possible

    def _with_lemmas(self, form: Form) -> int:
        """Learn what the areas know of its atoms, and then combine the facts."""
        learned = self._learned
        for atom in form.atoms():
            self._study(atom)
        if self._deferred:
            self._recall(form)
        possible = known = self._known.get(form, ANY)
        if learned != self._learned:
            self._cite(form)
            mark = len(self._cited)
            if (possible := known & self._termwise(form)) == known:
                del self._cited[mark:]
        return self._linear(form, possible) if possible & (possible - 1) else possible

    def _linear(self, form: Form, possible: int) -> int:
        """Combine the facts linearly, with each monomial as an unknown."""
        waiting = [monomial for monomial in form.terms if monomial]
        seen = set(waiting)
        facts: dict[int, Fact] = {}
        for monomial in waiting:
            atom = self.algebra.atoms[monomial[0][0]]
            self._study(atom)
            for fact in self.facts_on(atom, form):
                if monomial in fact.form.terms and id(fact) not in facts and len(facts) < MOST_LINEAR_FACTS:
                    facts[id(fact)] = fact
                    waiting += [other for other in fact.form.terms if other and other not in seen]
                    seen.update(waiting)
        if not facts:
            return possible
        rows = [Inequality(fact.form.terms, fact.strict, fact.reasons) for fact in facts.values()]
        mark = len(self._cited)
        for monomial in waiting:
            if (sign := self._monomial_sign(monomial)) not in (ANY, NONZERO):
                terms = {monomial: -UNIT if sign & NEGATIVE else UNIT}
                rows.append(Inequality(terms, not sign & NULL, tuple(self._cited[mark:])))
            del self._cited[mark:]
        self.algebra.budget.spend(3 * len(rows))
        for left, row in linear_signs(form.terms, rows, self.is_integer(form)):
            if possible & ~left:
                possible &= left
                self._cited += row.reasons
        return possible

    def _by_factors(self, form: Form) -> int:
        factors, possible = self.factors(form), POSITIVE
        if factors == [(form, 1)]:
            return ANY
        for part, exponent in factors:
            if (possible := product_sign(possible, power_sign(self.of(part), exponent))) == ANY:
                break
        return possible

    def bounds(self, atom: Atom, goal: Form) -> tuple[list[Limit], list[Limit]]:
        """The lower and the upper bounds on an atom that single facts give."""
        lower: list[Limit] = []
        upper: list[Limit] = []
        for fact in self.facts_on(atom, goal):
            match fact.form.coefficients(atom):
                case [rest, slope] if slope.is_constant:
                    (lower if slope.terms[()] > 0 else upper).append((rest.scaled(-1 / slope.terms[()]), fact.strict))
                    self._cited += fact.reasons
        sign = self._atoms.get(atom.position, ANY)
        if not lower and not sign & NEGATIVE:
            lower.append((self.algebra.zero, sign == POSITIVE))
        return lower, upper
