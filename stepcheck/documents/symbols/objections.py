"""What a section's own formulas show against a step being worked out in real constants, with the usual signs.

A proof needs no value of a name that it leaves standing. It is still no proof if that value is infinite or an operator.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...checking.decide import decide
from ...elaborate.approximations import by_pattern
from ...elaborate.complex_numbers import complex_sources
from ...elaborate.parts import body_of
from ...model import Verdict
from ...prove import closed_form, limit_fails
from ...terms import (
    COMPLEXES,
    HALF,
    IMAGINARY,
    INFINITY,
    ONE,
    Context,
    Definition,
    DefinitionError,
    Op,
    Term,
    conjuncts,
    node,
    ordered,
    sym,
    value_of,
)
from ...terms.approximations import has_dots
from ...terms.statements import for_every_member, is_in, varied_by
from ..quantities import shown
from ..text.lines import Line, Side
from ..text.passages import Passage
from .matrices import is_capital
from .standard import with_entries

if TYPE_CHECKING:
    from .sections import Section

_PROCESSES: tuple[Op, ...] = ("sum", "integral", "limit", "optimum")
_ARITHMETIC: tuple[Op, ...] = ("add", "neg", "mul", "div", "pow")
_INFINITIES = (INFINITY, -INFINITY)
_PUNCTUATION = frozenset(("", "{", "}", "(", ")", "_", ","))


class _OwnSign(NamedTuple):
    """A definition of something that has a usual meaning, such as `a * b` or `‖x‖`."""

    number: int
    tokens: frozenset[str]
    definition: Term


class Objections:
    def __init__(self, section: Section) -> None:
        self._section = section
        self._values: dict[Term, list[tuple[Passage, Term]]] = {}
        """The equations that give each symbol, family or function."""
        self._signs: list[_OwnSign] = []
        self._sets: dict[Term, Term] = {}
        """For a symbol that lies in a set with just a name, that set."""
        for passage in section.passages:
            for line in section.lines(passage):
                self._take_in(passage, line)
        self._shifts = {name: x for name, x in section.declarations.shifts.items() if name not in section.sizes}
        self._functions = {head.name for head in section.symbols if head.op == "head" and "(" in head.signature.marks}

    def _take_in(self, passage: Passage, line: Line) -> None:
        for term in (term for term in line.terms if term.is_a("member", "and")):
            members = (part.args for part in conjuncts(term) if part.op == "member")
            self._sets |= {name: group for name, group in members if name.op == group.op == "sym"}
        if not line.relations or (equation := line.relations[0]).relation != "=":
            return
        left, right = equation.args
        if left.is_a("sym", "idx", "apply"):
            self._values.setdefault(left.head, []).append((passage, equation))
        if left.op == "sym" and right.has(("opaque",)) and (variable := _variable_of_an_operator(right)):
            self._section.declarations.shifts[left] = variable
        elif left.op == "mul" and _is_a_shift(left, right):
            self._section.declarations.shifts[left.args[0]] = left.args[1].args[0]
        elif left.is_a("add", "mul", "div", "call", "identity") and left.size < 5 and _defines_a_sign(passage, line):
            tokens = set(line.sides[0].formula.brackets.texts) - _PUNCTUATION - {name.name for name in left.free}
            self._signs += [_OwnSign(passage.number, frozenset(tokens), equation)] if tokens else []

    def against(self, claim: Term, sides: Sequence[Side], number: int) -> str | None:
        """The first objection to the claim that these sides make, in the formula with this number."""
        return next(self._all(claim, sides, number), None)

    def complexes(self, claim: Term, number: int) -> Iterator[Term]:
        """That a name is complex, if its value is made of what is, and the claim has a modulus or is an inequality."""
        if claim.relation in ("=", "!=", None) and not any(part.function == "abs" for part in claim.find(("call",))):
            return
        for head in ordered(self._values.keys() & claim.free):
            if self._is_complex(head, number):
                yield for_every_member(head, partial(is_in, COMPLEXES))

    def _is_complex(self, head: Term, number: int) -> bool:
        seen, waiting = {head}, [head]
        while waiting:
            if (name := waiting.pop()) is IMAGINARY or name.name in self._section.notation.complexes:
                return True
            if name in self._values and (latest := self._latest(name, number)):
                value = latest[1].args[1]
                if any(part.function == "sqrt" and (value_of(part.args[0]) or 0) < 0 for part in value.find(("call",))):
                    return True
                waiting += (new := {one.head for one in complex_sources(value)} - seen)
                seen |= new
        return False

    def presumed(self, claim: Term) -> Iterator[str]:
        """That the members of a set commute, if the claim multiplies two of them."""
        for product in claim.find(("mul",)) if len(self._sets.keys() & claim.free) > 1 else ():
            bases = dict.fromkeys(arg.args[0] if arg.op == "pow" else arg for arg in product.args)
            groups = [self._sets[base] for base in bases if base in self._sets]
            if len(set(groups)) < len(groups):
                yield "the members of its sets commute"
                return

    def _all(self, claim: Term, sides: Sequence[Side], number: int) -> Iterator[str]:
        for sign in self._signs:
            if sign.number < number and sign.tokens <= _tokens(sides) and self._is_unusual(sign.definition, claim):
                yield "the page gives one of its signs a meaning of its own"
        for name in ordered(self._shifts.keys() & claim.free) if self._shifts else ():
            if not _acts_on_one_factor(claim, name, self._shifts[name]):
                yield f"{shown(name)} is an operator, and does not commute with what it acts on"
        if self._functions and claim.has(("diff", "integral")):
            yield from (f"{shown(name)} is written as a function elsewhere" for name in self._bare_functions(claim))
        known = {head: self._latest(head, number) for head in self._values.keys() & claim.free}
        given = {head: found for head, found in known.items() if found}
        if given:
            yield from _against_values(claim, given, sides)

    def _latest(self, head: Term, number: int) -> tuple[Passage, Term] | None:
        return next((entry for entry in reversed(self._values[head]) if entry[0].number < number), None)

    def _bare_functions(self, claim: Term) -> Iterator[Term]:
        """The a of ∫ a dt beside a(t), unless a value or a derivative of it says how it depends on t."""
        section = self._section
        for name in ordered(name for name in claim.free if name.op == "sym" and name.name in self._functions):
            uses = [use for term in section.terms for use in term.find(("apply",)) if use.name == name.name]
            if name in section.dependences or not self._values.keys().isdisjoint((name, *(one.head for one in uses))):
                continue
            operators = (one for one in claim.find(("diff", "integral")) if _is_operand(name, one))
            if any(varied_by(one).intersection(use.args) for one in operators for use in uses):
                yield name

    def _is_unusual(self, definition: Term, claim: Term) -> bool:
        """Whether it is false of the meaning that the sign has in the claim. The usual norms are square roots."""
        if definition.args[0].function == "norm" and not _has_a_root(definition.args[1]):
            norms = (part for part in claim.find(("call",)) if part.function == "norm")
            return any(_is_of_matrices(norm) == _is_of_matrices(definition.args[0]) for norm in norms)
        if definition.args[0].op == "identity":
            return definition.args[1].function == "diag" and ONE not in definition.args[1].args
        sizes = self._section.sizes
        left, right = (spelt := with_entries(self._section.with_limits(definition, None), sizes)).args
        spaces = {name: node("space", *sizes[name][: 1 + (sizes[name][1] is not ONE)]) for name in sizes}
        facts = tuple(
            node("member", name, spaces[name]) for name in ordered(spelt.free & spaces.keys()) if name.op == "sym"
        )
        return left.free <= right.free and _is_false(spelt, facts)


def _is_operand(name: Term, operator: Term) -> bool:
    """Whether the body calculates with the name. The δ of δ(t − a) only looks like a factor."""
    body = body_of(operator)
    before_brackets = (pair for part in body.find(("mul",)) for pair in pairwise(part.args) if pair[1].op == "add")
    is_called = any(first is name and varied_by(operator) & second.free for first, second in before_brackets)
    return not is_called and (body is name or any(name in part.args for part in body.find(_ARITHMETIC)))


def _has_a_root(value: Term) -> bool:
    return value.function == "sqrt" or (value.op == "pow" and value.args[1] is HALF)


def _is_of_matrices(norm: Term) -> bool:
    return bool(norm.free) and all(map(is_capital, norm.free))


def _tokens(sides: Sequence[Side]) -> set[str]:
    return {text for side in sides for text in side.formula.brackets.texts}


@lru_cache(maxsize=256)
def _is_false(claim: Term, facts: tuple[Term, ...]) -> bool:
    return decide(claim, Context((), facts), hints=False, thorough=False).verdict is Verdict.REFUTED


def _defines_a_sign(passage: Passage, line: Line) -> bool:
    """After "let", an equation such as |x| = 2x is one for x. That cannot be so of δᵢⱼ or I."""
    left, sentence = line.relations[0].args[0], passage.sentence
    if left is not line.sides[0].term or not all(
        arg.is_a("sym", "const") or arg.function == "transpose" for arg in left.args
    ):
        return False
    is_a_name = left.op == "identity" or left.function == "delta"
    is_named = sentence.names and not left.is_a("add", "div")
    return line.statement.links[0].symbol == ":=" or is_named or (is_a_name and sentence.introduces)


def _against_values(claim: Term, given: dict[Term, tuple[Passage, Term]], sides: Sequence[Side]) -> Iterator[str]:
    for head in ordered(
        head for head, (_, equation) in given.items() if head.op == "sym" and not equation.args[1].free
    ):
        passage, value = given[head][0], given[head][1].args[1]
        if value in _INFINITIES:
            is_no_number = passage.sentence.supposes and not passage.sentence.picks_a_case
        else:
            is_no_number = value.is_a("finite", "interval") or value.has(_PROCESSES) or has_dots(value)
        if is_no_number and any(head in part.args for part in claim.find(_ARITHMETIC)):
            if value.is_a("finite", "interval"):
                yield f"it calculates with {shown(head)}, which is a set or a list"
            elif _has_no_finite_value(value):
                yield f"it calculates with {shown(head)}, which has no finite value"
    if len(lists := {head for head, (_, equation) in given.items() if equation.args[1].op == "tuple"}) > 1:
        most = max((_count(part, lists) for part in claim.find(("mul",))), default=0)
        if most > 2 or (most == 2 and r"\times" in _tokens(sides)):
            yield "it multiplies vectors as if they were numbers"
    if claim.has(_PROCESSES) and any(map(_has_no_finite_value, _closed_processes(claim, given))):
        yield "with the page's formula put in, one of its sums or integrals has no finite value"


def _count(product: Term, names: set[Term]) -> int:
    """How many of its factors are among the names."""
    return sum(_count(arg, names) for arg in product.args) if product.op == "mul" else int(product in names)


def _closed_processes(claim: Term, given: dict[Term, tuple[Passage, Term]]) -> Iterator[Term]:
    """The series and integrals of a function that might cancel, with its formula put in, if no symbol is left."""
    for head in ordered(head for head in given if head.op == "head"):
        name, value = given[head][1].args
        processes = [part for part in claim.find(("sum", "integral")) if part.free == {head}]
        is_shared = all(head in side.free for side in claim.args) or not set(claim.args).issuperset(processes)
        if is_shared and value.free <= {*name.args} and not name.signature.orders:
            with suppress(DefinitionError):
                endless = (part for part in processes if part.op == "integral" or INFINITY in part.args)
                yield from map(Context((Definition(name, value),)).unfold, endless)


@lru_cache(maxsize=256)
def _has_no_finite_value(value: Term) -> bool:
    value = by_pattern(value) or value
    if value.free or not value.has(_PROCESSES):
        return value in _INFINITIES
    return closed_form(value, ()) in _INFINITIES or bool(limit_fails(value, ()))


def _variable_of_an_operator(value: Term) -> Term | None:
    """The x of a d/dx or ∂/∂x that has nothing to act on."""
    for part in (part for part in value.find(("opaque",)) if len(part.args) > (r"\partial" not in part.template)):
        is_total = part.args[0] is sym("d") and part.template.count("#1") == 2
        if is_total or r"\frac{\partial}{\partial" in part.template:
            return part.args[-1]
    return None


def _is_a_shift(product: Term, value: Term) -> bool:
    """As in `L yₜ = yₜ₋₁` and `D f(x) = f′(x)`. A small letter in that place is more often the ratio of a sequence."""
    name, use = product.args[0], product.args[-1]
    is_applied = len(product.args) == 2 and name.op == "sym" and is_capital(name) and use.is_a("idx", "apply")
    return is_applied and [arg.op for arg in use.args] == ["sym"] and value.free == use.free and value is not use


def _acts_on_one_factor(term: Term, operator: Term, variable: Term) -> bool:
    """Whether each product with the operator has the variable in its last factor alone. It is then as a number."""
    if operator not in term.free or variable not in term.free:
        return True
    if term.is_a("mul", "div", "pow", "call"):
        plain = {"mul": term.args[:-1], "div": term.args[1:]}.get(term.op, term.args)
        if any(variable in arg.free for arg in plain):
            return False
    return all(_acts_on_one_factor(arg, operator, variable) for arg in term.args)
