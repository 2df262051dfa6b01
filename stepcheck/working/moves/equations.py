"""The moves that a step's own setting gives: its definitions, its facts and earlier results."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from ...terms import ZERO, Context, Definition, Term, conjuncts, ordered, rel, replace, substitute
from ...terms.statements import index_symbols, quantifiers, unquantified
from ..monomials import Factor, Monomial, addends, is_arithmetic, is_call, negated, total
from ..setting import Result, Setting, ingredients
from ..steps import Use
from .algebra import difference
from .move import Change, Move, move
from .operators import LINEAR, around, body_of, is_linear, varies_under

_MOST_INSTANCES = 36


class Equation(NamedTuple):
    """A move by something that the reader already has."""

    move: Move
    result: Result
    pattern: Term
    symbols: frozenset[Term]
    """Those that a term must have to fit the pattern."""


def _arguments(term: Term) -> list[Term]:
    return [arg for use in term.find(("idx", "apply")) for arg in use.args]


def _rule(pattern: Term, value: Term, variables: list[Term], use: Use, *, tidy: bool = False) -> Move:
    """Replace the pattern, with any indices or arguments in place of its variables."""
    fixed = pattern.free.difference(variables)

    def rewrite(term: Term, setting: Setting) -> Change:
        if not fixed <= term.free or len(term.free) > len(pattern.free):  # a key overlooks symbols that cancel
            return None
        candidates = dict.fromkeys(_arguments(term))
        for values in islice(product(candidates, repeat=len(variables)), _MOST_INSTANCES):
            chosen = dict(zip(variables, values, strict=True))
            if setting.key(substitute(pattern, chosen)) == setting.key(term):
                return substitute(value, chosen), use
        return None

    return Move(rewrite, (pattern.op,), tidy)


def as_written(definition: Definition) -> tuple[Term, Term]:
    """A name such as σ̂ may be defined through its square."""
    name, value = definition.name, definition.value
    return (name**2, value.args[0]) if name.op == "sym" and is_call(value, "sqrt") else (name, value)


def unfolding(definition: Definition) -> Move:
    name, alone = definition.name, Context((definition,))
    square, radicand = as_written(definition)

    def rewrite(term: Term, _: Setting) -> Change:
        if term is square and square is not name:
            return radicand, Use("definition", subject=square, instance=rel("=", square, radicand))
        if term.head is not name.head:
            return None
        return alone.unfold(term), Use("definition", subject=name, instance=rel("=", name, definition.value))

    return Move(rewrite, (name.op, square.op), tidy=False)


def folding(definition: Definition, setting: Setting) -> Move | None:
    """Recognise the value of a name; or, if that is a multiple of a sum, the sum, as in Σxᵢ = n x̄."""
    name, value = as_written(definition)
    use = Use("definition", subject=name, instance=rel("=", name, value), backward=True)
    operators = [base for base, power in setting.monomials.of(value).factors if is_linear(base) and power == 1]
    pattern = operators[0] if len(operators) == 1 and not setting.is_matrix(value) else value
    parameters = list(definition.name.args)
    if not pattern.args or not pattern.free >= set(parameters):
        return None
    multiple = name if pattern is value else setting.product(pattern / value, name)
    return _rule(pattern, multiple, parameters, use, tidy=True)


def _solved(equation: Term, setting: Setting) -> tuple[Term, Term]:
    """The side to replace and its value. Where neither side is an atom, a term that is one will do."""
    left, right = equation.args
    if not is_arithmetic(left) or left.op == "pow":
        return left, right
    if not is_arithmetic(right):
        return right, left
    parts = addends(difference(left, right, setting))
    atom = next((part for part in parts if not is_arithmetic(part)), None)
    if atom is None or any(atom.free & part.free for part in parts if part is not atom):
        return left, right
    return atom, total(sorted((negated(part) for part in parts if part is not atom), key=lambda part: part.op == "neg"))


def _only_with_its_numbers(rule: Move, pattern: Term) -> Move:
    """A long page has many results that the author does not cite. Their numbers tell most apart without a key."""

    def rewrite(term: Term, setting: Setting) -> Change:
        return rule.rewrite(term, setting) if ingredients(term) == ingredients(pattern) else None

    return Move(rewrite, rule.ops, rule.tidy)


def equations_of(setting: Setting) -> Iterator[Equation]:
    for result in setting.results:
        for stated in conjuncts(result.statement):
            body = unquantified(stated)
            if body.op != "iff" and (body.op, body.data) != ("rel", "="):
                continue
            pairs = [(body.args[0], body.args[1])]
            if body.op == "rel" and result.assumed:
                pairs = [_solved(body, setting)]
            elif body.op == "rel" and result.cited and is_arithmetic(body.args[0]):
                pairs.append(_solved(body, setting))
            if result.cited and setting.key(body.args[1]) in map(setting.key, setting.claim.args):
                pairs.append((body.args[1], body.args[0]))
            use = result.use._replace(instance=body)
            for pattern, value in dict.fromkeys(pairs):
                general = {each.args[0] for each in quantifiers(stated)}
                if result.steps:
                    general |= index_symbols(pattern) | {arg for arg in _arguments(pattern) if arg.op == "sym"}
                if pattern.free and pattern not in value.walk():
                    rule = _rule(pattern, value, ordered(general & pattern.free), use)
                    if not (result.cited or result.assumed or general & pattern.free):
                        rule = _only_with_its_numbers(rule, pattern)
                    yield Equation(rule, result, pattern, pattern.free - general)


@move("add")
def vanishing(term: Term, setting: Setting) -> Change:
    """A sum that is zero once its names are written out."""
    names = ordered(term.free.intersection(setting.context.defined))
    if not names or setting.ratios.of(term).is_zero or not setting.ratios.of(setting.unfolded(term)).is_zero:
        return None
    defining = [rel("=", *as_written(setting.context.defined[name])) for name in names]
    return ZERO, Use("vanishes", subject=term, instance=None if defining[1:] else defining[0])


def rearranging(setting: Setting) -> Iterator[Move]:
    """Where A is defined as XᵀX + B, put A − B for XᵀX within a longer product."""
    for head in ordered(setting.context.closure(setting.claim.free).intersection(setting.context.defined)):
        name, value = as_written(setting.context.defined[head])
        parts = addends(value)
        for part in parts if parts[1:] and setting.is_matrix(value) else ():
            if len(word := setting.monomials.word(part)) > 1 and setting.monomials.of(part) == Monomial(
                Fraction(1), tuple(word)
            ):
                rest = total((name, *(negated(other) for other in parts if other is not part)))
                yield _within_products(word, rest, Use("solved definition", (), name, rel("=", part, rest)))


def _within_products(word: list[Factor], value: Term, use: Use) -> Move:
    def rewrite(term: Term, setting: Setting) -> Change:
        coefficient, factors = setting.monomials.of(term)
        for at in range(len(factors)):
            if list(factors[at : at + len(word)]) == word:
                changed = (*factors[:at], (value, Fraction(1)), *factors[at + len(word) :])
                return setting.monomials.written(Monomial(coefficient, changed)), use
        return None

    return Move(rewrite, ("mul",))


def _brackets(line: Term, setting: Setting) -> list[Term]:
    """The brackets that are factors under a sum, an integral or an expectation, and vary there."""
    operators = filter(is_linear, line.find(LINEAR))
    bases = ((each, base) for each in operators for base, _ in setting.monomials.of(body_of(each)).factors)
    return list(dict.fromkeys(base for each, base in bases if base.op == "add" and varies_under(each, base, setting)))


def recentring(line: Term, other: Term, setting: Setting) -> Move | None:
    """Under Σ(x − a)², write (x − b) + (b − a), if the other side has x − b."""
    values = (setting.context.defined[name].value for name in ordered(other.free) if name in setting.context.defined)
    targets = [bracket for term in (other, *values) for bracket in _brackets(term, setting)]
    if not targets or not setting.unfolded(line).has(LINEAR):
        return None

    def rewrite(term: Term, _: Setting) -> Change:
        factors = setting.monomials.of(body_of(term)).factors if is_linear(term) else ()
        bracket = next((base for base, power in factors if base.op == "add" and power == 2), None)
        if (
            bracket is None
            or setting.key(bracket) in map(setting.key, targets)
            or not {*bracket.args, *map(negated, bracket.args)}.isdisjoint(targets)
        ):
            return None
        for target, sign in product(targets, (1, -1)):
            first = target if sign > 0 else -target
            rest = difference(bracket, first, setting)
            known = (each for each in targets if setting.ratios.difference(each, rest).is_zero)
            is_part = len(addends(rest)) + len(addends(target)) == len(addends(bracket))
            if second := next(known, rest if is_part or not varies_under(term, rest, setting) else None):
                grouped = first + second if sign > 0 else second + first
                body = replace(body_of(term), {bracket: grouped})
                return around(term, body), Use("group" if is_part else "add and subtract")
        return None

    return Move(rewrite, LINEAR)
