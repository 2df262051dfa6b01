"""The space to sample from: the variables of a statement, and what the facts demand of them.

A fact is either built into every sample, or tested at each. One that can be neither leaves the space unusable.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...terms import (
    FLIPPED,
    HALF,
    IMAGINARY,
    INFINITY,
    OMITTED,
    ONE,
    REALS,
    TWO,
    ZERO,
    Op,
    Relation,
    Term,
    call,
    conjunction,
    node,
    ordered,
    substitute,
)
from ...terms.shapes import ShapeError, Shapes
from ...terms.statements import quantified_like, quantifiers, shift_of, varies
from ..values.numbers import Unsupported
from ..variables import Bound, Rule, Variable, body_and_bound, rule_for
from .extension import extends
from .prepared import Prepared
from .randomness import RandomFacts

#: More of a claim's constants would crowd the small numbers out of the samples.
_MOST_CONSTANTS = 20
_UNBOUNDED = (INFINITY, -INFINITY, REALS)
_SIZED: tuple[Op, ...] = ("space", "identity", "zeros", "ones")


class Space:
    def __init__(self, statement: Term, facts: Iterable[Term]) -> None:
        self.prepared = prepared = Prepared(statement, facts)
        self.statement, self.facts, self.parts = prepared.statement, prepared.facts, prepared.parts
        self._variables: dict[Term, Variable] = {}
        self.is_complex = IMAGINARY in self.parts
        self._has_optima = any(part.is_a("optimum", "similar") for part in self.parts)
        self.equations: list[Term] = []
        """Facts that a sample has to be moved onto."""
        self.tests: list[Term] = []
        self.universal_tests: list[Term] = []
        """Facts about every index, which are tested once it is known which indices matter."""
        self.untested: list[Term] = []
        """Facts that no evaluation could make certain: those about optima, or about all numbers."""
        self._ranges: dict[Term, Term] = {}
        """The ranges of the indices of the fact that is being taken in."""
        self.random = RandomFacts(self)
        for fact in self.random.remaining:
            self._take(fact)
        self._find_integers()
        if any(part.op == "apply" for part in self.parts):
            self._guard_functions()
            self._find_decaying()

    def variable(self, term: Term) -> Variable:
        found = self._variables.get(term)
        if found is None:
            found = self._variables.get(head := term.head) or Variable(term)
            self._variables[term] = self._variables[head] = found
        return found

    def _take(self, fact: Term) -> None:
        body, bound = body_and_bound(fact)
        if body.is_a("continuous", "regular"):
            return  # true of a sampled function, which is smooth and dies away fast
        if self._build_in(body, bound):
            if body.relation == "=":
                defined = quantified_like(fact, node("defined", body.args[0] - body.args[1]))
                (self.universal_tests if bound else self.tests).append(defined)
            return
        self._ranges = {binder.args[0]: binder.args[2] for binder in quantifiers(fact) if binder.args[2:]}
        self.narrow(body, bound)
        if self._has_optima and fact.has(("optimum", "similar")):
            self.untested.append(fact)
        elif real := [symbol for symbol in ordered(bound) if not self._is_discrete(symbol, fact)]:
            self.untested.append(fact)
            self.universal_tests += [_instance(fact, real, value) for value in (HALF, ONE, TWO)]
        elif not extends(fact, self.facts):
            self.untested.append(fact)
            (self.equations if body.relation == "=" else self.universal_tests).append(fact)
        elif body.op == "rel" and body.relation == "=":
            self.equations.append(fact)
        else:
            (self.universal_tests if bound else self.tests).append(fact)

    def _is_discrete(self, symbol: Term, fact: Term) -> bool:
        """Whether a quantifier runs over indices or over a finite set."""
        sets = (
            part.args[2]
            for part in fact.walk()
            if part.op == "forall" and part.args[0] is symbol and len(part.args) > 2
        )
        return self.is_index(symbol, fact) or any(collection.is_a("range", "finite") for collection in sets)

    def _build_in(self, fact: Term, bound: frozenset[Term]) -> bool:
        """Make a fact true of every sample, if that can be done."""
        if fact.op == "member" and fact.args[1].op == "space" and fact.args[0].is_a("sym", "idx", "apply"):
            variable = self.variable(fact.args[0])
            if variable.shape is None:
                parameters = fact.args[0].args if fact.args[0].op == "idx" else ()
                variable.shape = Rule(parameters, fact.args[1])
                return True
        if fact.op != "rel":
            return False
        for symbol, subject, other in _both_ways(fact):
            if subject.op == "apply" and other is ZERO and symbol != "=" and not subject.signature.orders:
                variable, sign = self.variable(subject), -1 if "<" in symbol else 1
                if variable.sign in (0, sign) and any(arg.free for arg in subject.args):
                    variable.sign = sign
                    return True
            if symbol == "=" and (rule := rule_for(subject, other, bound)) and self._may_define(subject, other):
                self.variable(subject).formula = rule
                return True
        return False

    def _may_define(self, subject: Term, value: Term) -> bool:
        variable = self.variable(subject)
        if (
            variable.formula
            or variable.random
            or varies(value, self.random.heads)
            or self.is_matrix(subject) != self.is_matrix(value)
        ):
            return False
        waiting, seen = list(value.free), set()
        while waiting:
            if (head := waiting.pop()) is subject.head:
                return False
            if head not in seen and (known := self._variables.get(head)):
                seen.add(head)
                rules = (known.formula, known.shape, known.law, known.mean, known.variance)
                waiting += [symbol for rule in rules if rule for symbol in rule.term.free]
        return True

    def narrow(self, fact: Term, bound: frozenset[Term]) -> None:
        """Steer the samples towards a fact."""
        if fact.op == "member":
            self._narrow_to(fact.args[0], fact.args[1], bound)
        elif fact.op == "definite" and fact.args[0].is_a("sym", "idx"):
            self.variable(fact.args[0]).structure = "definite" if fact.strict else "semidefinite"
            self._limit(">" if fact.strict else ">=", fact.args[0], ZERO, bound)
        elif fact.op == "rel":
            for symbol, subject, other in _both_ways(fact):
                if symbol == "=":
                    self._structure(subject, other)
                elif subject.op == "call" and subject.function == "abs" and "<" in symbol:
                    self._limit(symbol, subject.args[0], other, bound)
                    self._limit(FLIPPED[symbol], subject.args[0], -other, bound)
                elif symbol != "!=":
                    self._limit(symbol, subject, other, bound)

    def _limit(self, symbol: Relation, subject: Term, limit: Term, bound: frozenset[Term]) -> None:
        if (rule := rule_for(subject, limit, bound)) and subject.head not in limit.free:
            variable, ranged = self.variable(subject), filter(self._ranges.__contains__, rule.parameters)
            members = conjunction(*(node("member", index, self._ranges[index]) for index in ranged))
            (variable.highs if "<" in symbol else variable.lows).append(Bound(rule, "=" not in symbol, members))

    def _narrow_to(self, subject: Term, collection: Term, bound: frozenset[Term]) -> None:
        if (rule := rule_for(subject, collection, bound)) is None:
            return
        variable = self.variable(subject)
        if collection.op == "finite":
            variable.choices = rule
        elif collection.is_a("interval", "range"):
            ends = collection.ends if collection.op == "interval" else "[]"
            variable.whole |= collection.op == "range"
            self._limit(">" if ends[0] == "(" else ">=", subject, collection.args[0], bound)
            self._limit("<" if ends[1] == ")" else "<=", subject, collection.args[1], bound)
        elif collection.op == "numbers" and collection.numbers == "C":
            variable.complex = self.is_complex = True
        elif collection.op == "numbers" and collection.numbers != "R":
            variable.whole = True
            if collection.numbers != "Z":
                self._limit(">=", subject, ONE if collection.numbers == "N" else ZERO, bound)

    def _structure(self, left: Term, right: Term) -> None:
        """Recognise the equations that make a matrix symmetric, orthogonal or a projection."""
        a = next((part for part in left.walk() if part.is_a("sym", "idx")), None)
        if a is None or a.head not in self.shapes.declared:
            return
        variable, turned = self.variable(a), call("transpose", a)
        if left is turned and right is a:
            variable.structure = variable.structure or "symmetric"
        elif (left in (turned * a, a * turned) and right.op == "identity") or (left is turned and right is a**-1):
            variable.structure = "orthogonal"
        elif left in (a * a, a**TWO) and right is a:
            variable.structure = "projection"

    def _find_integers(self) -> None:
        """Sizes and indices are integers. An index whose range is not given stays within every size."""
        sizes: list[Term] = []
        indices: list[Term] = []
        for part in self.parts:
            if part.is_a("sum", "prod"):
                sizes += _bare(part.args[3])
                indices += _bare(part.args[2])
            elif part.op == "forall" and part.args[-1].op == "range":
                sizes += _bare(part.args[-1].args[1])
            elif part.op in _SIZED:
                sizes += [size for arg in part.args for size in _bare(arg)]
            elif part.is_a("idx", "entry") or (part.op == "call" and part.function == "delta"):
                indices += [index for arg in part.args[part.op == "entry" :] for index in _bare(arg)]
        free = self.parts[0].free
        sizes = [size for size in dict.fromkeys(sizes) if size.head in free]
        for size in sizes:
            self.variable(size).whole = self.variable(size).counts = True
        self.sizes = [size for size in sizes if size.op == "sym"]
        for index in dict.fromkeys(indices):
            if index in free and not (variable := self.variable(index)).counts:
                variable.whole = True
                if not variable.highs and all(not low.rule.term.free for low in variable.lows):
                    variable.highs = [Bound(Rule((), size), False) for size in self.sizes]
                variable.lows = variable.lows or [Bound(Rule((), ONE), False)]

    def _find_decaying(self) -> None:
        for part in self.parts:
            if part.is_a("sum", "integral", "integral_over") and any(
                limit in _UNBOUNDED or limit.op == "space" for limit in part.args[2:]
            ):
                for use in part.args[1].walk():
                    if use.op == "apply" and part.args[0] in use.free:
                        self.variable(use).decays = True

    def _guard_functions(self) -> None:
        """A fact about f(x) may be meant for every x, so the statement must use f at that very place alone."""
        stated = {
            part
            for fact in (*self.equations, *self.tests)
            if fact.op != "defined"
            for part in fact.walk()
            if part.op == "apply" and any(arg.op == "sym" and arg in fact.free for arg in part.args)
        }
        if not stated:
            return
        heads = {part.head for part in stated}
        arguments = {arg for part in stated for arg in part.args}
        for part in self.statement.walk():
            varied = part.args[1].free if part.op == "diff" else frozenset(part.bound)
            if (part.op == "apply" and part.head in heads and part not in stated) or (
                not varied.isdisjoint(arguments) and not heads.isdisjoint(part.free)
            ):
                raise Unsupported("a fact about a function cannot be built into a sample")

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self.facts, lambda a, b: True)

    def is_matrix(self, term: Term) -> bool:
        """Whether it is a vector or matrix in general, though it may be 1×1 at a point."""
        try:
            return self.shapes.of(term) is not None
        except ShapeError:
            return True

    def size_in_doubt(self, term: Term) -> bool:
        """Whether a term that is used as a matrix, and came out as a number, may be meant to be larger."""
        if any(part.op in _SIZED and OMITTED in part.args for part in term.walk()):
            return True
        declared = not self.shapes.declared.keys().isdisjoint(term.free)
        return bool(term.free) and not declared and not term.has((*_SIZED, "matrix"))

    @staticmethod
    def is_index(symbol: Term, term: Term) -> bool:
        return any(symbol in arg.free for part in term.walk() if part.is_a("idx", "entry") for arg in part.args)

    @cached_property
    def lag(self) -> int:
        """By how much the last member in a fact about every index lies before that index."""
        lags = [0]
        for binder in (one for fact in self.facts for one in quantifiers(fact)):
            slots = (slot for member in binder.find(("idx",)) for slot in member.args)
            lags.append(
                -max((shift for slot in slots if (shift := shift_of(slot, binder.args[0])) is not None), default=0)
            )
        return max(lags)

    @cached_property
    def constants(self) -> list[Term]:
        return ordered(part for part in self.parts if part.op == "num" and part.number > 2)[:_MOST_CONSTANTS]


def _instance(fact: Term, symbols: list[Term], value: Term) -> Term:
    """What a fact about all numbers says of one."""
    if fact.op != "forall":
        return fact
    symbol, body, *within = fact.args
    body = _instance(body, symbols, value)
    if symbol not in symbols:
        return fact.with_args((symbol, body, *within))
    if within and within[0].is_a("interval", "numbers"):
        body = node("implies", node("member", symbol, within[0]), body)
    return substitute(body, {symbol: value})


def _both_ways(fact: Term) -> tuple[tuple[Relation, Term, Term], ...]:
    return (fact.relation, fact.args[0], fact.args[1]), (FLIPPED[fact.relation], fact.args[1], fact.args[0])


def _bare(term: Term) -> Iterator[Term]:
    """The variables that are added or multiplied to make a term."""
    if term.is_a("sym", "idx"):
        yield term
    elif term.is_a("add", "neg", "mul"):
        for arg in term.args:
            yield from _bare(arg)
