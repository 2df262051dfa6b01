"""Brackets, fractions and like terms."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations, product
from math import comb, lcm, prod

from ...terms import ONE, TWO, ZERO, Term, number, value_of
from ..monomials import Monomial, addends, is_call, negated, raised, total
from ..setting import Setting
from ..steps import Use
from .move import Change, move

#: The most terms that multiplying out may give.
_MOST_TERMS = 16
IMAGINARY = Term("const", (), "i")


def _terms(bracket: Term) -> list[Term]:
    """As the author grouped them."""
    return list(bracket.args) if bracket.op == "add" else [bracket]


def _power_of_sum(terms: list[Term], exponent: int, setting: Setting) -> Change:
    times = setting.product
    if exponent == 2 and len(terms) <= 4:
        squares = [times(term**2) for term in terms]
        mixed = [times(TWO, a, b) for a, b in combinations(terms, 2)]
        if len(terms) == 2:
            return total((squares[0], *mixed, squares[1])), Use("square")
        return total((*squares, *mixed)), Use("square of a long sum")
    if len(terms) > 2 or exponent >= _MOST_TERMS:
        return None
    a, b = terms
    parts = (times(number(comb(exponent, k)), a ** (exponent - k), b**k) for k in range(exponent + 1))
    return total(parts), Use("binomial")


@move("mul", "div", "pow")
def multiply_out(term: Term, setting: Setting) -> Change:
    """One layer of brackets: first their powers, and then their products."""
    coefficient, factors = setting.monomials.of(term)
    for at, (base, exponent) in enumerate(factors):
        if base.op == "add" and exponent.denominator == 1 and exponent > 1 and not setting.is_matrix(base):
            change = _power_of_sum(_terms(base), int(exponent), setting)
            if change is None:
                return None
            rest = (*factors[:at], (change[0], Fraction(1)), *factors[at + 1 :])
            return setting.monomials.written(Monomial(coefficient, rest)), change[1]
    choices = [
        choice
        for base, exponent in factors
        for choice in ([_terms(base)] * int(exponent) if exponent in (1, 2) else [[raised(base, exponent)]])
    ]
    if not 1 < prod(map(len, choices)) <= _MOST_TERMS:
        return None
    parts = (setting.product(number(coefficient), *choice) for choice in product(*choices))
    is_fraction = term.op == "div" and term.args[0].op == "add"
    law = "brackets" if sum(len(choice) > 1 for choice in choices) > 1 else "distribute"
    return total(parts), Use("split a fraction" if is_fraction else law)


@move("mul", "div", "pow")
def multiply_out_innermost(term: Term, setting: Setting) -> Change:
    inner = (part for base, _ in setting.monomials.of(term).factors if base.op == "add" for part in addends(base))
    has_brackets = any(base.op == "add" for part in inner for base, _ in setting.monomials.of(part).factors)
    return None if has_brackets else multiply_out.rewrite(term, setting)


@move("add")
def collect(term: Term, setting: Setting) -> Change:
    collected = setting.monomials.collected(term)
    if len(addends(collected)) == len(addends(term)):
        return None
    if not term.free or not all(setting.monomials.of(part).coefficient for part in addends(term)):
        return collected, Use("arithmetic")
    return collected, Use("opposite terms" if {*addends(collected)} <= {*addends(term), ZERO} else "collect")


@move("add")
def collect_ungrouped(term: Term, setting: Setting) -> Change:
    """Brackets within a sum are the author's way to show which terms belong together."""
    return collect.rewrite(term, setting) if len(addends(term)) == len(term.args) else None


@move("mul", "div", "pow")
def cancel(term: Term, setting: Setting) -> Change:
    monomial = setting.monomials.of(term)
    merged = setting.monomials.merged(monomial)
    numbers = [part for part in _leaves(term) if part.op == "num" and part is not ONE]
    fraction = abs(monomial.coefficient)
    if monomial.coefficient and len(merged.factors) < len(monomial.factors):
        signs = {(setting.key(base), exponent > 0) for base, exponent in monomial.factors}
        divided = any((key, not positive) in signs for key, positive in signs)
        return setting.monomials.written(merged), Use("cancel" if divided else "equal factors")
    needed = sorted(value for value in (fraction.numerator, fraction.denominator) if value != 1)
    if sorted(part.number for part in numbers) not in (needed, [fraction]):
        return setting.monomials.written(merged), Use("arithmetic")
    return None


@move("add", "mul", "div", "pow")
def work_out_numbers(term: Term, setting: Setting) -> Change:
    if term.free or value_of(term) is not None or (value := setting.ratios.of(term).constant) is None:
        return None
    return setting.monomials.written(Monomial(value)), Use("arithmetic")


def _leaves(term: Term) -> list[Term]:
    if term.is_a("mul", "div", "neg"):
        return [leaf for arg in term.args for leaf in _leaves(arg)]
    return [term]


@move("add")
def common_denominator(term: Term, setting: Setting) -> Change:
    """The innermost first."""
    parts = addends(term)
    brackets = (base for part in parts for base, _ in setting.monomials.of(part).factors if base.op == "add")
    if any(common_denominator.rewrite(bracket, setting) for bracket in brackets):
        return None
    monomials = [setting.monomials.merged_of(part) for part in parts]
    below: dict[int, tuple[Term, Fraction]] = {}
    for base, exponent in (factor for monomial in monomials for factor in monomial.factors):
        if -exponent > below.get(setting.key(base), (base, 0))[1] and not setting.is_matrix(base):
            below[setting.key(base)] = base, -exponent
    whole = Fraction(lcm(*(monomial.coefficient.denominator for monomial in monomials)))
    denominator = setting.monomials.written(Monomial(whole, tuple(below.values())))
    if denominator is ONE:
        return None
    return total(setting.product(part, denominator) for part in parts) / denominator, Use("common denominator")


@move("div")
def factorise_fraction(term: Term, setting: Setting) -> Change:
    """If its numerator and denominator have a bracket in common."""
    top, bottom = map(setting.ratios.of, term.args)
    if not top.shares_a_factor(bottom):
        return None
    return term.with_args(map(setting.ratios.factorised, (top, bottom))), Use("factorise")


@move("div")
def rationalise(term: Term, setting: Setting) -> Change:
    """A denominator of two terms loses its square roots, or its i."""
    top, bottom = term.args
    parts = addends(bottom)
    bases = (factor for part in parts for factor in setting.monomials.of(part).factors)
    if len(parts) != 2 or not any(base is IMAGINARY or power.denominator == 2 for base, power in bases):
        return None
    conjugate = total((parts[0], negated(parts[1])))
    below = total((setting.product(parts[0] ** 2), negated(setting.product(parts[1] ** 2))))
    return (conjugate if top is ONE else top * conjugate) / below, Use("conjugate", subject=conjugate)


@move("mul", "pow")
def factorise_bracket(term: Term, setting: Setting) -> Change:
    """Take out what all the terms of a bracket have in common."""
    coefficient, factors = setting.monomials.of(term)
    powers = []
    for base, power in factors:
        simpler = in_lowest_terms(base, setting) if base.op == "add" and not setting.is_matrix(base) else None
        brackets = simpler.find(("add",)) if simpler and simpler.is_a("mul", "neg") else []
        is_multiple = [len(each.args) for each in brackets] == [len(base.args)] and len(base.find(("add",))) == 1
        powers.append(raised(simpler if simpler and is_multiple else base, power))
    if powers == [raised(*factor) for factor in factors]:
        return None
    return setting.product(number(coefficient), *powers), Use("common factor")


def in_lowest_terms(term: Term, setting: Setting) -> Term | None:
    """The term as one factorised fraction, if that is another form of it."""
    simpler = setting.ratios.factorised(setting.ratios.of(term))
    return simpler if setting.key(simpler) != setting.key(term) else None


@move("call")
def simplify_argument(term: Term, setting: Setting) -> Change:
    if term.function not in ("log", "sqrt", "abs") or not term.args[0].has(("add",)):
        return None
    simpler = in_lowest_terms(term.args[0], setting)
    law = "lowest terms" if term.has(("div",)) else "factorise"
    return (term.with_args([simpler]), Use(law)) if simpler else None


@move("pow")
def square_of_root(term: Term, _: Setting) -> Change:
    is_square = term.args[1] is TWO and is_call(term.args[0], "sqrt")
    return (term.args[0].args[0], Use("square of a root")) if is_square else None


def difference(left: Term, right: Term, setting: Setting) -> Term:
    """With its positive terms first."""
    collected = setting.monomials.collected(total((*addends(left), *map(negated, addends(right)))))
    return total(sorted(addends(collected), key=lambda part: part.op == "neg"))
