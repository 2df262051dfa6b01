"""White noise and stationary series. A claim about their first two moments becomes one about numbers."""

from __future__ import annotations

from contextlib import suppress

from ..terms import (
    COMPLEXES,
    IMAGINARY,
    INFINITY,
    INTEGERS,
    ONE,
    REALS,
    ZERO,
    Context,
    Term,
    add,
    call,
    mul,
    node,
    ordered,
    rel,
    replace,
    substitute,
    sym,
    transform,
    value_of,
)
from ..terms.distributions import WHITE_NOISE
from ..terms.statements import AVERAGES, index_symbols, random_heads, shift_of, unquantified, varies
from . import spelling
from .covariances import Autoregression, Covariances, NotLinear, autocovariance_of
from .problem import Problem, Refusal
from .sizes import bounds_on


def fix_time_series(problem: Problem) -> None:
    bodies = {fact: unquantified(fact) for fact in problem.stated}
    marked = [body for body in bodies.values() if body.op == "stationary" or _is_white(body)]
    if marked or (_endless(problem.claim) and any(body.is_a("iid", "independent") for body in bodies.values())):
        _Series(problem, bodies).fix(is_marked=bool(marked))


def _is_series(term: Term) -> bool:
    return term.op == "idx" and len(term.args) == 1 and term.args[0].op == "sym"


def _is_white(statement: Term) -> bool:
    return statement.op == "distributed" and len(statement.args) == 2 and statement.args[1].name == WHITE_NOISE


def _endless(term: Term) -> list[Term]:
    return [total for total in term.find(("sum",)) if total.args[3] is INFINITY and total.args[1].has(("idx",))]


def _for_all(statement: Term, *indices: Term) -> Term:
    for index in indices:
        statement = node("forall", index, statement)
    return statement


class _Series:
    def __init__(self, problem: Problem, bodies: dict[Term, Term]) -> None:
        self.problem, self.bodies = problem, bodies
        self.noises: dict[Term, Term] = {}
        self.stationary: dict[Term, Autoregression | None] = {}
        self.members: dict[Term, Term] = {}
        #: The facts that the covariances are built from.
        self.used: set[Term] = set()
        self.formulas = Context()
        self.conditions: list[Term] = []
        self.doubt: str | None = None
        general = {
            fact: body for fact, body in bodies.items() if body.args and _is_series(body.args[0]) and _is_general(fact)
        }
        for fact, body in general.items():
            self._take_noise(fact, body)
        for fact, body in general.items():
            self._take_formula(fact, body)
        for fact, body in general.items():
            if body.op == "stationary":
                self._take_stationary(fact, body.args[0], general)

    def _take_noise(self, fact: Term, body: Term) -> None:
        member, law = body.args[0], body.args[-1]
        about = {other: one for other, one in self.bodies.items() if one.args[:1] and one.args[0].head is member.head}
        independent = [other for other, one in about.items() if one.is_a("iid", "independent") and len(one.args) == 1]
        is_law = body.op == "distributed" and len(body.args) == 2 and law.args[:1] == (ZERO,)
        if not is_law or not (_is_white(body) or (independent and (law.name == "normal" or law.op == "tuple"))):
            return
        if member.args[0] in law.free or varies(law, random_heads(self.bodies)):
            return
        if len(law.args) == 1:
            self.doubt = "the variance of the noise is not stated"
        elif law.args[1].op == "sym" and spelling.is_deviation(law.args[1]):
            self.doubt = "the noise may be given by its standard deviation"
        self.noises[member.head] = law.args[1] if law.args[1:] else sym(rf"\sigma_{{{member.name}}}") ** 2
        self.members[member.head] = member
        self.used.update((fact, *independent))

    def _take_formula(self, fact: Term, body: Term) -> None:
        """A series that is given by noise alone, as a moving average is, is written out."""
        if (
            body.op == "rel"
            and body.relation == "="
            and body.args[0].head not in (*self.noises, *self.formulas.defined)
        ):
            value = self.formulas.unfold(body.args[1])
            if body.args[0].head not in value.free and not self.noises.keys().isdisjoint(value.free):
                self.formulas = self.formulas.define(body.args[0], value)
                self.used.add(fact)

    def _take_stationary(self, fact: Term, member: Term, general: dict[Term, Term]) -> None:
        self.used.add(fact)
        if member.head in (*self.noises, *self.formulas.defined):
            return
        self.members[member.head], self.stationary[member.head] = member, None
        for other, body in general.items():
            if body.op == "rel" and body.relation == "=" and body.args[0].head is member.head:
                model = self._autoregression(body.args[0], self.formulas.unfold(body.args[1]))
                if model and self._is_stable(model.ratio):
                    self.stationary[member.head] = model
                    self.used.add(other)
                    return

    def _autoregression(self, member: Term, value: Term) -> Autoregression | None:
        (time,), summands = member.args, value.args if value.op == "add" else (value,)
        own = [summand for summand in summands if member.head in summand.free]
        earlier = [use for summand in own for use in summand.find(("idx",))]
        if len(own) != 1 or len(earlier) != 1 or shift_of(earlier[0].args[0], time) != -1:
            return None
        product = own[0].args[0] if own[0].op == "neg" else own[0]
        if product.op != "mul" or product.args.count(earlier[0]) != 1:
            return None
        ratio = mul(*(factor for factor in product.args if factor is not earlier[0]))
        rest = add(*(summand for summand in summands if summand is not own[0]))
        noises = [
            use for use in rest.find(("idx",)) if use.head in self.noises and shift_of(use.args[0], time) is not None
        ]
        if not noises or time in (ratio * replace(rest, dict.fromkeys(noises, ONE))).free or member.head in ratio.free:
            return None
        return Autoregression(time, ratio if product is own[0] else -ratio, rest)

    def _is_stable(self, ratio: Term) -> bool:
        """Whether |φ| < 1. If nothing is stated of φ, that becomes a condition."""
        if (value := value_of(ratio)) is not None:
            return abs(value) < 1
        name, facts = ratio.args[0] if ratio.op == "neg" else ratio, self.problem.stated
        small = rel("<", call("abs", name), 1)
        bounds = [
            (relation, value) for relation, bound in bounds_on(name, facts) if (value := value_of(bound)) is not None
        ]
        above = any(
            (relation == "<" and value <= 1) or (relation in ("<=", "=") and value < 1) for relation, value in bounds
        )
        below = any(
            (relation == ">" and value >= -1) or (relation in (">=", "=") and value > -1) for relation, value in bounds
        )
        if small in facts or (above and below):
            return True
        if any(name.free & fact.free and not fact.has(("idx",)) for fact in facts):
            return False
        self.conditions.append(small)
        return True

    def _is_constant(self, term: Term) -> bool:
        """Whether no name in it is random, by a fact, by a tie to a series, or by its spelling."""
        heads = {*self.members, *self.formulas.defined}
        times = index_symbols(node("tuple", self.problem.claim, *self.bodies))
        others = [body for fact, body in self.bodies.items() if fact not in self.used]
        averaged = (average.free for body in others for average in body.find(AVERAGES))
        doubtful = random_heads(self.bodies) | frozenset().union(*averaged, heads) - times
        for body in others * len(others):
            if body.relation == "=" and varies(body, doubtful):
                doubtful |= body.free - times
        return doubtful.isdisjoint(term.free) and not any(map(spelling.may_be_random, term.free - times))

    def _is_understood(self) -> bool:
        """Not if a series may be of vectors, of complex numbers or in real time, or one member has its own equation."""
        problem, heads = self.problem, {*self.members, *self.formulas.defined}
        times = index_symbols(self.formulas.unfold(problem.claim))
        if problem.find(("space", "matrix")) or {COMPLEXES, IMAGINARY}.intersection(problem.find(("numbers", "const"))):
            return False
        for fact, body in self.bodies.items():
            if body.op == "member" and body.args[0] in times and body.args[1] is REALS:
                return False
            is_recurrence = fact.op == "forall" and body.args[:1] and body.args[0].head in self.stationary
            if fact not in self.used and body.relation == "=" and varies(body, heads) and not is_recurrence:
                return False
        unknown = None in self.stationary.values()  # its moments may depend on any symbol
        return not (unknown and problem.claim.has(("diff", "optimum", "integral", "limit")))

    def fix(self, is_marked: bool) -> None:
        if not self._is_understood() and (self.problem.claim.has(AVERAGES) or _endless(self.problem.claim)):
            if is_marked:
                raise Refusal("the moments of this time series are not understood")
            return
        problem, covariances = self.problem, Covariances(self.noises, self.stationary, self._is_constant)

        def in_numbers(part: Term) -> Term:
            if part.op not in AVERAGES or covariances.heads.isdisjoint(part.free):
                return part
            if part.op == "probability" or len(part.args) != 1 + (part.op == "covariance"):
                raise NotLinear
            return (
                covariances.mean(*part.args)
                if part.op == "expect"
                else covariances.covariance(part.args[0], part.args[-1])
            )

        claim, facts = self.formulas.unfold(problem.claim), []
        try:
            if claim.op == "rel" and claim.relation == "=" and _endless(claim) and varies(claim, covariances.heads):
                claim = rel("=", node("expect", (claim.args[0] - claim.args[1]) ** 2), 0)
            claim = transform(claim, in_numbers)
            if not covariances.heads.isdisjoint(claim.free) or not problem.claim.has((*AVERAGES, "sum")):
                raise NotLinear
        except NotLinear:
            if is_marked:
                self._keep_what_is_known()
            return
        for fact in (fact for fact in problem.facts if fact not in self.used):
            with suppress(NotLinear):
                fact = transform(self.formulas.unfold(fact), in_numbers)
            if covariances.heads.isdisjoint(fact.free):
                facts.append(fact)
            elif unquantified(fact).op != "random":
                self.doubt = "a fact about the series is not understood"
        times = ordered(index_symbols(self.formulas.unfold(problem.claim)) & claim.free)
        problem.claim, problem.facts = claim, tuple(facts)
        problem.allow(*(rel(">=", time, 1) for time in times if not any(time in fact.free for fact in facts)))
        problem.add(*(node("member", time, INTEGERS) for time in times), *self.conditions)
        problem.add(*(rel(">=", variance, 0) for variance in self.noises.values() if variance.op != "pow"))
        problem.conditions += tuple(self.conditions)
        problem.no_counterexample = self.doubt or problem.no_counterexample
        self._allow_a_valid_model()

    def _allow_a_valid_model(self) -> None:
        """Not every function is an autocovariance, so a counterexample takes that of an autoregression."""
        for member in (self.members[head] for head, model in self.stationary.items() if model is None):
            lag, variance, ratio = sym("k"), sym(rf"v_{{{member.name}}}"), sym(rf"\rho_{{{member.name}}}")
            self.problem.add(rel(">=", autocovariance_of(member, ZERO), 0))
            self.problem.allow(_for_all(rel("=", autocovariance_of(member, lag), variance * ratio**lag), lag))
            self.problem.allow(rel(">", variance, 0), rel(">", ratio, 0), rel("<", ratio, 1))

    def _keep_what_is_known(self) -> None:
        """Any other claim gets the moments of the noise as facts. A sample is not stationary, nor uncorrelated."""
        problem = self.problem
        problem.facts = tuple(
            fact for fact in problem.facts if not (_is_white(body := unquantified(fact)) or body.op == "stationary")
        )
        if not (problem.claim.has(AVERAGES) or _endless(problem.claim)):
            return
        problem.no_counterexample = "only the first two moments of a time series are understood"
        s, t = sym("s"), sym("t")
        for head, member in self.members.items():
            now, then = (substitute(member, {member.args[0]: time}) for time in (t, s))
            problem.add(_for_all(node("random", now), t))
            if (variance := self.noises.get(head)) and variance.free.isdisjoint((s, t)):
                moments = (rel("=", node("expect", now), 0), rel("=", node("variance", now), variance))
                apart = node("implies", rel("!=", s, t), rel("=", node("covariance", then, now), 0))
                problem.add(*(_for_all(moment, t) for moment in moments), _for_all(apart, t, s))


def _is_general(fact: Term) -> bool:
    """Whether it is about every time, and not only those in a range."""
    return (
        fact.op == "iid"
        or (fact.op == "independent")
        or (fact.op == "forall" and (len(fact.args) == 2 or fact.args[2] is INTEGERS))
    )
