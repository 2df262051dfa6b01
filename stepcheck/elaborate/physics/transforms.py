"""What ℒ and ℱ mean in a claim: which names are functions, what their transforms are called, and the inverses."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from ...terms import (
    COMPLEXES,
    HALF,
    IMAGINARY,
    INFINITY,
    REALS,
    ZERO,
    Head,
    Term,
    apply,
    call,
    conjunction,
    node,
    ordered,
    rel,
    replace,
    substitute,
    sym,
    transform,
)
from ...terms.statements import for_every_member, is_in
from ...terms.templates import APPLIED, CONVOLUTION, pattern
from .. import spelling
from ..complex_numbers import complex_heads
from ..problem import Problem, Refusal
from . import names
from .ties import refuse_ties
from .transform_rules import Fourier, Laplace, Rules, step

_STEPS = ("u", "H", r"\theta", r"\Theta", r"\mathcal{U}", r"\varepsilon", r"\mathrm{u}", r"\mathrm{H}")
_CONVENTIONS = {
    " positive": "the exponent of the Fourier transform is positive",
    " unitary": "the Fourier transform is unitary",
    " cycles": "the exponent of the Fourier transform has a factor 2π",
    " radians": "the exponent of the Fourier transform has no factor 2π",
    " mean": "the Fourier transform has a factor 1/2π",
    " positive mean": "the Fourier transform has a factor 1/2π, and a positive exponent",
    " positive unitary": "the Fourier transform is unitary, with a positive exponent",
}


def other_transforms(claim: Term) -> Iterator[tuple[str, Term]]:
    """The claim under each other convention for the Fourier transform, with the convention in words."""

    def under(convention: str, part: Term) -> Term:
        is_fourier = part.op == "transform" and part.template.endswith("fourier")
        return Term("transform", part.args, part.template + convention) if is_fourier else part

    for convention, words in _CONVENTIONS.items() if claim.has(("transform",)) else ():
        if (other := transform(claim, partial(under, convention))) is not claim:
            yield words, other


def fix_transforms(problem: Problem) -> None:
    if not problem.find(("transform",)):
        return
    writer = _Writer(problem)
    claim, facts = writer.statement(problem.claim), []
    for fact in problem.facts:
        try:
            facts.append(writer.statement(fact))
        except Refusal as refusal:  # the claim may do without this fact
            problem.no_counterexample = str(refusal)
    about = {name.name for fact in problem.stated for name in fact.free}
    if not about.isdisjoint(writer.functions):
        problem.no_counterexample = "the transform of a function is sampled apart from the function"
    inside = frozenset().union(*(node("tuple", *part.args).free for part in problem.claim.find(("transform",))))
    named = {name for function in writer.functions for name in (function, *names.transform_names(function))}
    if strays := ordered(
        name for name in problem.claim.free - inside if name.name not in named and spelling.is_initial(name)
    ):
        problem.no_counterexample = f"{strays[0].name} may be an initial value"
    problem.claim, problem.facts = claim, (*facts, *writer.facts)


class _Writer:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.uses = {use.name: use for use in problem.find(("sym", "apply"))}
        self.functions: set[str] = set()
        """The unknown functions whose transforms have been named."""
        self.facts: dict[Term, None] = {}
        self._bare: set[Term] = set()
        """The symbols, such as Y, that stand for a transform without its argument."""

    def statement(self, term: Term) -> Term:
        """Functions are equal, but for single points, if their transforms are."""
        if term.is_a("and", "or", "implies", "iff", "forall"):
            return term.with_args(map(self.statement, term.args))
        inverses = [part for part in term.find(("transform",)) if part.template.startswith("inverse ")]
        if inverses and term.relation == "=" and not self._has_integrals(term):
            (s, _, t), kind = inverses[0].args, inverses[0].template.removeprefix("inverse ")
            if t.op != "sym" or s in term.free:
                raise Refusal("an inverse transform is understood only as a function of its variable")
            bounds = (fact for fact in self.problem.supposed if t in fact.free and not fact.has(("transform", "apply")))
            if any(fact not in (rel(">", t, 0), rel(">=", t, 0), is_in(REALS, t)) for fact in bounds):
                raise Refusal("an inverse transform is understood only as a function of its variable")
            for inverse in inverses:
                refuse_ties(self.problem, inverse.args[1], s)
            if "laplace" in kind:  # for large s, no divisor is zero
                divisors = (part.args[1] for one in inverses for part in one.args[1].find(("div",)))
                self.facts |= {rel("!=", one, 0): None for one in divisors if s in one.free}
            term = term.with_args(Term("transform", (t, side, s), kind) for side in term.args)
        points = {part.args[2] for part in term.find(("transform",))}
        value = self._written_out(term, self._has_integrals(term))
        if not self._bare.isdisjoint(value.free) and len(points) != 1:
            raise Refusal("it is not clear at which point a transform without an argument is taken")
        return replace(value, {name: apply(name.name, *points) for name in self._bare & value.free})

    @staticmethod
    def _has_integrals(term: Term) -> bool:
        """Whether one that may be a transform's definition stands outside the transforms."""
        if term.op == "transform":
            return False
        return (term.op == "integral" and INFINITY in term.args) or any(map(_Writer._has_integrals, term.args))

    def _written_out(self, term: Term, by_definition: bool) -> Term:
        if not term.has(("transform",)):
            return term
        if term.op != "transform":
            return term.with_args(self._written_out(arg, by_definition) for arg in term.args)
        t, body, point = term.args
        rules = self._rules(term)
        if term.template.startswith("inverse "):
            if not by_definition or not isinstance(rules, Fourier):
                raise Refusal("an inverse transform is understood only in an equation")
            return rules.inverse_integral(t, self._written_out(body, by_definition), point)
        s = point if t not in point.free and point.op == "sym" and point not in body.free else sym("s'")
        if not complex_heads(self.problem).isdisjoint(name for name in body.free | point.free if name.op == "sym"):
            raise Refusal("a transform with a complex parameter is not understood")
        body = self._as_function(body, t)
        refuse_ties(self.problem, body, t)
        if body.op == "sym" and body is not t and spelling.looks_observed(body):
            raise Refusal(f"it is not stated whether {body.name} depends on {t.name}")
        value = rules.integral(t, self._written_out(body, True), s) if by_definition else rules.of(body, t, s)
        self._converge(rules, s, point)
        for abscissa in rules.abscissas if self._is_bounded(point) else ():
            value += 0 * call("log", abscissa)  # so that a proof must show or assume that it is positive
        return substitute(value, {s: point})

    def _rules(self, term: Term) -> Rules:
        if "laplace" in term.template:
            return Laplace(partial(self._name, False))
        frequency = term.args[0 if term.template.startswith("inverse ") else 2]
        in_cycles = not frequency.free.isdisjoint(map(sym, ("f", r"\nu", r"\xi")))
        return Fourier(
            partial(self._name, True), term.template + " cycles" * (in_cycles and "radians" not in term.template)
        )

    def _is_bounded(self, point: Term) -> bool:
        bounds = (fact for fact in self.problem.supposed if not fact.has(("transform", "apply")))
        return not point.free or any(point.free & fact.free and fact is not is_in(REALS, point) for fact in bounds)

    def _converge(self, rules: Rules, s: Term, point: Term) -> None:
        """Where the author does not say for which s a Laplace transform is meant, it is for those large enough."""
        if not self._is_bounded(point):
            self.facts |= {rel(">", substitute(abscissa, {s: point}), ZERO): None for abscissa in rules.abscissas}

    def _name(self, is_complex: bool, function: Term, point: Term) -> Term:
        """The transform of an unknown function: F for f, with its argument written as the author writes it."""
        self.functions.add(function.name)
        use = next(filter(None, map(self.uses.get, names.transform_names(function.name))), None)
        if use and len(use.args) <= len(function.args) == 1 and self._is_free(use, function):
            self._bare.update([use] * (use.op == "sym"))
            value = apply(use.name, IMAGINARY * point if is_complex and IMAGINARY in use.find(("const",)) else point)
        else:
            head, accent = function.signature, "widehat" if is_complex else "widetilde"
            value = Term("apply", (*function.args[:-1], point), Head(rf"\{accent}{{{head.name}}}", head.marks))
            if use:
                self.problem.no_counterexample = f"it is not clear what {use.name} stands for"
        if is_complex:
            self.facts[for_every_member(value.head, partial(is_in, COMPLEXES))] = None
        return value

    def _is_free(self, use: Term, function: Term) -> bool:
        """Whether the name can be that of the function's one transform: nothing else relates the two."""
        kinds = {"laplace" in part.template for part in self.problem.find(("transform",))}
        others = (fact for fact in self.problem.supposed if not fact.has(("transform",)))
        return len(kinds) == 1 and not any({use.head, function.head} <= fact.free for fact in others)

    def _as_function(self, body: Term, t: Term) -> Term:
        """Give t to y, y″ and f ∗ g, and write out the unit step."""
        if body.op == "transform":
            return body
        if body.op == "sym" and body is not t:
            mark = names.marked(body.name)
            name, order = (mark.base, mark.order) if mark else (body.name, 0)
            known = any(other in self.uses for other in (*names.transform_names(name), name + "'", name + "''"))
            is_function = order or known or name in ("f", "g", "x", "y") or self.uses.get(name, body).op == "apply"
            return node("apply", t, data=Head(name, "(", (order,) if order else ())) if is_function else body
        if pattern(body) == CONVOLUTION:
            return body.with_args(self._as_function(arg, t) for arg in body.args)
        if pattern(body) == APPLIED and pattern(body.args[0]) == CONVOLUTION and body.args[1].free == {t}:
            return (
                self._as_function(body.args[0], t)
                if body.args[1].args == (t,) and pattern(body.args[1]) == "#1"
                else body
            )
        if body.function == "rect":
            return call("indicator", conjunction(rel(">", body.args[0], -HALF), rel("<", body.args[0], HALF)))
        if body.op == "diff" and body.args[1] is not t:
            raise Refusal("it is not clear in which variable the transform is taken")
        if body.op == "apply" and (argument := self._step_argument(body)):
            return step(argument)
        if body.op == "apply":
            if t not in body.free and any(arg.name in ("x", "t") for arg in ordered(body.free)):
                raise Refusal("it is not clear in which variable the transform is taken")
            return body
        return body.with_args(arg if arg in body.bound else self._as_function(arg, t) for arg in body.args)

    def _step_argument(self, use: Term) -> Term | None:
        """u(t − a) and u_a(t) are the unit step, unless u is differentiated, has a transform, or is assumed of."""
        letter, _, below = use.name.partition("_")
        if letter not in _STEPS or use.signature.marks != "(" or any(map(self.uses.get, names.transform_names(letter))):
            return None
        others = [one for one in self.problem.find(("apply",)) if one.head is use.head]
        if any(one.signature.orders or not one.args[0].free for one in others):
            return None
        described = (name.name for fact in self.problem.supposed for name in fact.free)
        if any((mark.base if (mark := names.marked(name)) else name) == use.name for name in described):
            return None
        start = below.strip("{}")
        if not start:
            return use.args[0]
        return use.args[0] - (int(start) if start.isdecimal() else sym(start)) if len(start) == 1 else None
