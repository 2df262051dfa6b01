"""Whether an expectation, variance or covariance exists.

Of a variable with no law, a moment may be presumed, since the variable could have few values. Under a named law nothing
is presumed: the average exists if its operand grows slowly enough, and otherwise the prover must find its value.
"""

from __future__ import annotations

from collections.abc import Set
from enum import IntEnum
from fractions import Fraction

from ..terms import INFINITY, NATURALS, NATURALS0, ONE, SCOPES, ZERO, E, Term, node, replace, value_of
from ..terms.allusions import subscripts
from ..terms.distributions import DISTRIBUTIONS, is_heavy_tailed
from ..terms.statements import (
    AVERAGES,
    conclusion_of,
    is_statement,
    operands_and_givens,
    quantifiers,
    unquantified,
    varies,
)
from . import spelling

_BOUNDED = ("sin", "cos", "arctan", "erf", "erfc", "tanh", "normal_cdf", "sign", "indicator", "delta")
_POLYNOMIAL = (
    "abs",
    "max",
    "min",
    "sqrt",
    "floor",
    "ceiling",
    "transpose",
    "trace",
    "det",
    "norm",
    "diag",
    "kronecker",
    "hadamard",
)
_FINITE_LAWS = ("bernoulli", "binomial", "discrete_uniform")
#: The laws under which every exponential of a linear function has a mean.
_THIN_LAWS = ("normal", "uniform", "beta", "poisson", *_FINITE_LAWS)
#: The laws of a positive variable whose logarithm has every moment.
_POSITIVE_LAWS = ("exponential", "gamma", "chi_squared", "beta", "lognormal")


class Existence(IntEnum):
    DOUBTFUL = 0
    PRESUMED = 1
    SHOWN = 2


class Moments:
    def __init__(self, claim: Term, facts: list[Term], random: frozenset[Term]) -> None:
        self.random, self.facts = random, list(map(conclusion_of, facts))
        self.laws: dict[Term, Term] = {}
        #: The variables whose moments a named law, or a formula in such variables, decides.
        self.light: set[Term] = set()
        #: The variables that the facts may leave without a mean.
        self.heavy: set[Term] = set()
        self.alike = {fact.args[0].head for fact in self.facts if fact.op == "iid"}
        #: The facts that hold outright, and of every member of each family in them.
        self.general = [unquantified(fact) for fact in facts if _is_general(fact, self.alike, claim)]
        for fact in self.facts:
            if fact.op == "distributed":
                self._take_law(fact)
            elif not self._is_harmless(fact):
                self.heavy |= fact.free & random
            self.heavy |= random.intersection(name for use in fact.find(("apply",)) for name in subscripts(use))
        self._spread()

    def _is_harmless(self, fact: Term) -> bool:
        """Whether the fact is of a kind that a variable with few values could obey. `_spread` sees to formulas."""
        if fact.op != "rel":
            return fact.is_a("random", "iid", "independent", "member", "definite", "iff")
        if INFINITY in fact.args or -INFINITY in fact.args:
            return fact.relation in ("<", ">")
        for average in fact.find(AVERAGES):
            rest = replace(fact, {average: ZERO})
            is_tail = fact.args[0] is average and average.args[0].relation in (">", ">=") and fact.relation[0] == "<"
            # A formula for each P(X ≤ t), or for each E[exp(itX)], is a law.
            gives_a_law = (average.args[0].free - self.random) & rest.free and self._order(average) is None
            if gives_a_law and not is_tail and not rest.has(AVERAGES):
                return False
        return True

    def _take_law(self, fact: Term) -> None:
        subject, law, *givens = fact.args
        is_logarithm = subject.function == "log" and law.name in _THIN_LAWS
        described = law.op == "law" or any(
            name.name == law.name for other in self.facts if other is not fact for name in other.free
        )
        unknown = described and law.name not in DISTRIBUTIONS
        if unknown or is_heavy_tailed(law) or self._degree(subject.args[0] if is_logarithm else subject) is None:
            self.heavy |= subject.free & self.random
        elif law.op == "law" and law.name in DISTRIBUTIONS:
            self.light |= subject.free & self.random
            if subject.is_a("sym", "idx") and fact in self.general and not any(map(is_statement, givens)):
                self.laws[subject.head] = law

    def _spread(self) -> None:
        """A variable that a parameter, an equation or a bound ties to others is no tamer than the formula."""
        ties = [fact for fact in self.facts if fact.is_a("rel", "distributed")]
        for _ in ties:
            for fact in (tie for tie in ties if len(tie.free & self.random) > 1):
                names = fact.free & self.random
                if fact.op == "distributed":
                    names, sides = fact.args[0].free & self.random, _scales(fact.args[1])
                    if varies(fact.args[1], self.random) and fact.args[1].name not in ("bernoulli", "beta"):
                        self.laws.pop(fact.args[0].head, None)  # its own law is a mixture
                elif fact.has(AVERAGES):  # E[X | Y] = g(Y), or a comparison of two means
                    names, sides = (
                        fact.args[0].free & self.random,
                        fact.args[1:] if varies(fact.args[1], self.random) else (),
                    )
                    names -= self.laws.keys()
                else:
                    names, sides = names - self.laws.keys(), fact.args
                    explicit = any(side.head in names for side in sides) or self._degree(sides[0] - sides[1]) == 1
                    self.heavy |= names if fact.free & self.light and not explicit else set()
                if fact.free & self.heavy or min(map(self._growth, sides), default=2) == Existence.DOUBTFUL:
                    self.heavy |= names
                elif fact.free & self.light:
                    self.light |= names

    def linked(self, names: Set[Term]) -> set[Term]:
        """The random variables among the names, with those that equations could put in their place."""
        found = set(names & self.random)
        ties = [fact.free & self.random for fact in self.facts if fact.op == "distributed" or fact.relation == "="]
        while new := [tie for tie in ties if tie & found and tie - found]:
            found = found.union(*new)
        return found

    def of(self, average: Term) -> Existence:
        stated = self._stated_finite()
        if self.heavy.isdisjoint(average.free) and (average in stated or self._follows_from(stated, average)):
            return Existence.SHOWN
        return min(map(self._growth, operands_and_givens(average)[0]))

    def _stated_finite(self) -> list[Term]:
        """The unconditional averages that have a stated value, or that are not negative and have an upper bound."""
        found = []
        for fact in (fact for fact in self.general if fact.op == "rel"):
            average, bound = fact.args
            if average.is_a("expect", "variance") and len(average.args) == 1 and not bound.has((*AVERAGES, *SCOPES)):
                signed = average.op == "expect" and not self._is_nonnegative(average.args[0])
                found += [average] if fact.relation == "=" or (fact.relation[0] == "<" and not signed) else []
        return found

    def _follows_from(self, stated: list[Term], average: Term) -> bool:
        """A polynomial has a mean if each of its variables has a moment of that degree, by Hölder's inequality."""
        degree, known = self._order(average), set(self.laws)
        for moment in stated:
            power = moment.args[0]
            while power.op == "pow" or power.function == "abs":
                power = power.args[0]
            if power.is_a("sym", "idx") and degree and (self._order(moment) or 0) >= degree:
                known.add(power.head)
        return degree is not None and average.free & self.random <= known

    def _order(self, average: Term) -> Fraction | None:
        operands = operands_and_givens(average)[0]
        degrees = [self._degree(operand) for operand in operands * (2 if average.op == "variance" else 1)]
        return None if None in degrees or average.op == "probability" else sum(filter(None, degrees), Fraction(0))

    def _degree(self, term: Term) -> Fraction | None:
        """As a polynomial in the random variables."""
        if not varies(term, self.random):
            return Fraction(0)
        if term.is_a("sym", "idx"):
            return None if any(varies(index, self.random) for index in term.args) else Fraction(1)
        degrees = [degree for arg in term.args if (degree := self._degree(arg)) is not None]
        if len(degrees) < len(term.args):
            return None
        if term.op == "pow" and (power := value_of(term.args[1])) is not None and power > 0:
            return degrees[0] * power
        if term.op == "mul":
            return sum(degrees, Fraction(0))
        linear = term.is_a("add", "neg", "entry") or term.function in ("abs", "transpose", "trace")
        finite = term.op == "sum" and not any(degrees[2:]) and INFINITY not in term.args
        return max(degrees) if linear or finite or (term.op == "div" and not degrees[1]) else None

    def _growth(self, term: Term) -> Existence:
        """How surely the term has every moment."""
        names = term.free & self.random
        if not varies(term, self.random) or term.function in _BOUNDED:
            return Existence.SHOWN
        if all(name in self.laws and self.laws[name].name in _FINITE_LAWS for name in names):
            return Existence.SHOWN
        if term.is_a("sym", "idx") and not self.heavy.isdisjoint(names):
            return Existence.DOUBTFUL
        if term.is_a("sym", "idx"):
            return Existence.SHOWN if names == {term.head} and term.head in self.laws else Existence.PRESUMED
        parts = term.args[::2] if term.op == "cases" else term.args[:1] if term.op in AVERAGES else term.args
        inner = min(map(self._growth, parts))
        if self._is_slow(term):
            return inner
        if term.op == "apply" and not spelling.is_named_operator(term):
            bounds = (fact for fact in self.facts if term.head in fact.free and self.random.isdisjoint(fact.free))
            return Existence.PRESUMED if all(ZERO in fact.args for fact in bounds) else Existence.DOUBTFUL
        if self.light.isdisjoint(names) or all(part.op == "apply" or not self._is_lawful(part) for part in parts):
            return min(inner, Existence.PRESUMED)
        return Existence.DOUBTFUL

    def _is_lawful(self, term: Term) -> bool:
        return varies(term, self.light | self.heavy)

    def _is_slow(self, term: Term) -> bool:
        """Whether the term has every moment if its arguments do."""
        if term.is_a("sum", "prod", "optimum"):
            endless = INFINITY in term.args or (term.op == "optimum" and term.args[2].op != "member")
            if any(varies(end, self.random) for end in term.args[2:]):  # then its terms must not grow with the index
                members = term.args[1].find(("idx",))
                return term.op == "sum" and bool(members) and all(member.head in self.alike for member in members)
            return not endless
        if term.is_a("add", "neg", "mul", "cases", "entry", "matrix", *AVERAGES) or term.function in _POLYNOMIAL:
            return True
        if term.op == "div":
            return self._stays_away_from_zero(term.args[1])
        if term.function == "exp" or (term.op == "pow" and varies(term.args[1], self.random)):
            exponent = term.args[-1]
            constant = term.op == "call" or term.args[0] is E or not varies(term.args[0], self.random)
            thin = all(name in self.laws and self.laws[name].name in _THIN_LAWS for name in exponent.free & self.random)
            falling = term.args[0] in (E, exponent) and exponent.op == "neg" and self._is_nonnegative(exponent.args[0])
            return constant and ((thin and self._degree(exponent) == 1) or falling)
        if term.op == "pow":
            exponent = term.args[1]
            whole = any(node("member", exponent, group) in self.facts for group in (NATURALS, NATURALS0))
            return whole or (value_of(exponent) or 0) > 0 or self._stays_away_from_zero(term.args[0])
        if term.function == "log":
            inside = term.args[0]
            return self._stays_away_from_zero(inside) or self._has_positive_law(inside) or inside.op == "density"
        return term.op == "density" and term.args[0].name == "normal" and not varies(term.args[0].args[-1], self.random)

    def _has_positive_law(self, term: Term) -> bool:
        return term.head in self.laws and self.laws[term.head].name in _POSITIVE_LAWS

    def _stays_away_from_zero(self, term: Term) -> bool:
        if term.op == "mul" or term.function == "sqrt":
            return all(map(self._stays_away_from_zero, term.args))
        positive = term.op == "add" and any(value_of(arg) for arg in term.args)
        return not varies(term, self.random) or (positive and all(map(self._is_nonnegative, term.args)))

    def _is_nonnegative(self, term: Term) -> bool:
        if term.is_a("add", "mul", "div"):
            return all(map(self._is_nonnegative, term.args))
        if term.op == "pow":
            return term.args[0] is E or (value_of(term.args[1]) or 1) % 2 == 0
        counts = term.head in self.laws and self.laws[term.head].name in ("poisson", "geometric", "negative_binomial")
        return term.op == "num" or term.function in ("abs", "exp") or counts or self._has_positive_law(term)


def _scales(law: Term) -> tuple[Term, ...]:
    """The formulas in a law's parameters with which its values grow."""
    if law.name in ("exponential", "gamma", "geometric", "negative_binomial"):
        return (*law.args[:-1], 1 / law.args[-1])
    if law.name in ("bernoulli", "beta"):
        return ()
    return tuple(E**parameter for parameter in law.args) if law.name == "lognormal" else law.args


def _is_general(fact: Term, alike: Set[Term], claim: Term) -> bool:
    """Whether a fact is about all the members of its families that the claim has."""
    binders = quantifiers(fact)
    indices = {binder.args[0] for binder in binders}
    ends = {end for binder in binders for group in binder.args[2:] for end in group.args[1:]}
    beyond = any(
        end in index.free and end is not index for end in ends for use in claim.find(("idx",)) for index in use.args
    )
    starts = [group.args[0] for binder in binders for group in binder.args[2:] if group.op == "range"]
    beyond |= ONE in starts and any(ZERO in use.args for use in claim.find(("idx",)))
    uses = (use for use in fact.find(("idx",)) if use.head not in alike)
    return not beyond and all(indices.issuperset(use.args) and len(set(use.args)) == len(use.args) for use in uses)
