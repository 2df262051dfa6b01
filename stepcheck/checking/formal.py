"""What a step says by its form alone, where the engines have no meaning for some of its notation.

Each sum, integral, limit, derivative and expectation becomes a weighted sum over unknown points, which keeps its
linearity and nothing else. A conditional probability becomes a quotient. All other unknown notation becomes an
unknown function, and every symbol a number.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Set
from functools import lru_cache
from hashlib import blake2b

from ..prove import Proof, prove
from ..refute import BRIEF, QUICK, Screen, Search
from ..terms import (
    INFINITY,
    NATURALS,
    OMITTED,
    ONE,
    ZERO,
    Op,
    Term,
    apply,
    call,
    idx,
    mul,
    node,
    number,
    ordered,
    rel,
    sym,
    transform,
)
from ..terms.distributions import UNDER_LAW
from ..terms.statements import for_every_member

_ARITHMETIC: tuple[Op, ...] = ("add", "neg", "mul", "div", "pow")
_LINEAR: tuple[Op, ...] = ("sum", "sum_over", "integral", "integral_over", "limit")
_LINEAR_SIGNS = (r"\int", r"\oint", r"\iint", r"\lim", r"\sum", r"\operatorname{lim}", r"\mathrm{lim}")
_KEPT = ("exp", "log", "log_base", "sqrt", "root", "abs", "sin", "cos", "tan", "sinh", "cosh", "tanh")
_CHANCE = re.compile(r"(?:[pP]|\\math\w+\{(?:[pP]|Pr)\})(?:\{\})*")
_INTERSECTION = re.compile(r"#1(?: \\cap #\d)+")
_COUNT = sym("N")
_MOST_REMEMBERED = 20_000
_LAST_TERM = 4

Values = Mapping[Term, Term]


def formal(term: Term, random: Set[Term]) -> Term:
    """The term by its form. An expectation averages over the `random` symbols."""
    form = _form(frozenset(random), has_conditionals(term))
    return term.with_args([form.of(side, {}) for side in term.args]) if term.op == "rel" else form.of(term, {})


@lru_cache(maxsize=1)
def _form(random: frozenset[Term], by_chain_rule: bool) -> _Form:
    """The edits of a claim share most of their parts."""
    return _Form(random, by_chain_rule)


def truncated(claim: Term) -> Term | None:
    """The claim for sequences that soon become zero, if each of its series has one, and so becomes a finite sum."""
    series = [part for part in claim.find(("sum",)) if INFINITY in part.args]
    members = [[one for one in part.args[1].find(("idx",)) if part.args[0] in one.free] for part in series]
    if not series or not all(members) or any(part.args[2].free or part.args[2].op != "num" for part in series):
        return None
    heads = {one.head for found in members for one in found}

    def cut(part: Term) -> Term:
        if part.op == "idx" and part.head in heads:
            return part * call("indicator", rel("<=", part.args[0], _LAST_TERM))
        endless = part.op == "sum" and INFINITY in part.args
        return part.with_args((*part.args[:3], number(2 * _LAST_TERM))) if endless else part

    return transform(claim, cut)


def holds_formally(claim: Term) -> bool:
    """Whether a formal claim is proved. Samples vouch that it needs no condition but to be defined."""
    search = Search(claim, _facts(claim)).run(QUICK)
    if search.witness or not isinstance(proof := prove(claim, _facts(claim)[:1], quick=True), Proof):
        return False
    return not proof.conditions or (search.run(BRIEF).witness is None and search.agreements > 0)


def formal_screen(claim: Term) -> Screen | None:
    """A screen for edits of a formal claim that fails, and not just for want of a sign condition."""
    search = _failing(claim)
    return Screen(search) if search else None


@lru_cache(maxsize=8)
def _failing(claim: Term) -> Search | None:
    """Each side is screened in turn."""
    search = Search(claim, _facts(claim)).run(BRIEF)
    return search if search.witness and not isinstance(prove(claim, _facts(claim)[:1], quick=True), Proof) else None


def _facts(claim: Term) -> tuple[Term, ...]:
    """The count of points is a natural number, and samples keep positive a name whose logarithm is taken."""
    logarithms = (part.args[0] for part in claim.find(("call",)) if part.function in ("log", "log_base"))
    heads = ordered({name.head for name in logarithms if name.is_a("sym", "idx", "apply")})
    return node("member", _COUNT, NATURALS), *(for_every_member(head, lambda name: rel(">", name, 0)) for head in heads)


def _name(*what: object) -> str:
    return f"u_{{{blake2b(repr(what).encode(), digest_size=6).hexdigest()}}}"


def has_conditionals(term: Term) -> bool:
    return any(sides[1] for sides in map(_events, term.find(("apply", "probability"))) if sides)


def _events(term: Term) -> tuple[list[Term], list[Term]] | None:
    """What a probability or a density p is of, and what it is conditional on."""
    if term.op == "apply" and _CHANCE.fullmatch(term.name) and not term.signature.orders:
        marks = term.signature.marks
        count = (marks + "|").index("|") if marks.startswith("(") and ";" not in marks else 0
    else:
        count = int(term.op == "probability")
    listed = [
        [event for arg in args for event in (arg.args if _is_intersection(arg) else (arg,))]
        for args in (term.args[:count], term.args[count:])
    ]
    return (listed[0], listed[1]) if count else None


def _is_intersection(event: Term) -> bool:
    return event.op == "and" or (event.op == "opaque" and bool(_INTERSECTION.fullmatch(event.template)))


def _operands_of_a_sign(term: Term) -> list[Term]:
    """If unknown notation has a sign such as ∮ or lim, its other parts."""
    if term.template.startswith(_LINEAR_SIGNS):
        return list(term.args)
    others = [arg for arg in term.args if arg.op != "opaque" or not arg.template.startswith(_LINEAR_SIGNS)]
    return others if len(others) < len(term.args) else []


class _Form:
    def __init__(self, random: Set[Term], by_chain_rule: bool) -> None:
        self.random, self.by_chain_rule, self.depth = random, by_chain_rule, 0
        self._done: dict[tuple[object, ...], Term] = {}

    def of(self, term: Term, values: Values) -> Term:
        """`values` has the point at which each variable of an outer operator stands."""
        key = (term, self.depth, *values.items())
        if (found := self._done.get(key)) is None:
            if len(self._done) > _MOST_REMEMBERED:
                self._done.clear()
            found = self._done[key] = self._of(term, values)
        return found

    def _of(self, term: Term, values: Values) -> Term:
        args = term.args
        if self.by_chain_rule and (sides := _events(term)):
            joint, given = (self._joint(events, values) for events in (sides[0] + sides[1], sides[1]))
            return joint / given
        match term.op:
            case "num" | "const" if term not in (INFINITY, OMITTED):
                return term
            case "sym":
                return values.get(term) or sym(_name(term))
            case "identity" | "zeros":
                return ONE if term.op == "identity" else ZERO
            case "call" if term.function in ("transpose", "kronecker"):
                return mul(*(self.of(arg, values) for arg in args))
            case "idx" | "apply":
                state = [values[term.head]] if term.head in values else []
                return apply(_name(term.data), *state, *(self.of(arg, values) for arg in args))
            case "expect" if varying := self.random & args[0].free:
                return self._weighted(args[0], varying, ("expect", args[1:]), values, mean=True)
            case "opaque" if term.template == UNDER_LAW and args[0].op == "expect":
                varying = (self.random | args[1].free) & args[0].free
                return self._weighted(args[0].args[0], varying, ("expect", args[1:]), values, mean=True)
            case "opaque" if operands := _operands_of_a_sign(term):
                body = max(operands, key=lambda arg: arg.size)
                sign = term.template if len(operands) == len(args) else ""
                return self._weighted(body, body.free, (sign, *(arg for arg in args if arg is not body)), values)
            case "at" | "bracket" if args[0].op == "sym" and not args[1].has(("diff",)):
                ends = [self.of(args[1], {**values, args[0]: self.of(end, values)}) for end in args[2:]]
                return ends[-1] - ends[0] if term.op == "bracket" else ends[0]
            case "diff" | "antiderivative" if args[1].free & args[0].free:
                return self._weighted(args[0], args[1].free, (term.op, args[1]), values)
        if term.op in _ARITHMETIC or (term.op == "call" and term.function in _KEPT):
            return term.with_args([self.of(arg, values) for arg in args])
        if term.op in _LINEAR and args[0].op == "sym":
            named = args[:1] if OMITTED in args[2:] or args[0] in args[-1].free else ()
            return self._weighted(args[1], {args[0]}, (term.op, *named, *args[2:]), values, mean=term.op == "limit")
        if term.is_a("prod", "prod_over") and args[0].op == "sym":
            total: Op = "sum" if term.op == "prod" else "sum_over"
            return call("exp", self.of(node(total, args[0], call("log", args[1]), *args[2:]), values))
        if term.bound:
            inner = {**values, **{variable: sym(_name("at", variable)) for variable in term.bound}}
            return apply(_name(term.op, term.data, term.bound), *(self.of(arg, inner) for arg in args[1:]))
        if args and term.is_a(
            "call", "opaque", "matrix", "entry", "tuple", "cases", "law", "density", "variance", "rel"
        ):
            return apply(_name(term.op, term.data), *(self.of(arg, values) for arg in args))
        outer = [values[symbol] for symbol in ordered(term.free & values.keys())]
        return apply(_name(term), *outer) if outer else sym(_name(term))

    def _joint(self, events: list[Term], values: Values) -> Term:
        """The chance that all of them happen, in whichever order they are listed."""
        found = ordered(set(events))
        kinds = [(event.op, event.relation, *ordered(event.free - values.keys())) for event in found]
        sides = (side for event in found for side in (event.args if event.op == "rel" else (event,)))
        return apply(_name(*kinds), *(self.of(side, values) for side in sides)) if found else ONE

    def _weighted(
        self, body: Term, varying: Set[Term], over: tuple[object, ...], values: Values, mean: bool = False
    ) -> Term:
        """Σₖ wₖ · body at the k-th point. Points and weights belong to the range, and move with what it mentions."""
        self.depth += 1
        k = sym(f"k_{{{self.depth}}}")
        mentioned = (symbol for part in over if isinstance(part, Term) for symbol in ordered(part.free & values.keys()))
        indices = [k, *ordered({index for symbol in mentioned for index in values[symbol].free if index.op == "sym"})]
        points = {
            symbol: idx(_name(over, symbol if len(varying) > 1 or over[0] == "expect" else None), *indices)
            for symbol in varying
        }
        weight = idx(_name("weight", over), *indices)
        try:
            total = node("sum", k, weight * self.of(body, {**values, **points}), ONE, _COUNT)
        finally:
            self.depth -= 1
        return total / node("sum", k, weight, ONE, _COUNT) if mean else total
