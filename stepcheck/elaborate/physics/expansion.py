"""A term as a sum of products, as far as a linear operator in one variable needs that."""

from __future__ import annotations

from fractions import Fraction
from itertools import product
from math import prod

from ...terms import ONE, ZERO, E, Term, add, call, mul, value_of
from ...terms.functions import FUNCTIONS
from ..problem import Refusal

_MOST_PRODUCTS, _HIGHEST_POWER = 200, 12

Factors = tuple[Term, ...]


def products(term: Term, x: Term) -> list[Factors]:
    """Brackets that hold x are multiplied out. Each exponential is a call of exp, and a small power is repeated."""
    args = term.args
    if x not in term.free:
        return [(term,)]
    if term.op == "add":
        return [factors for arg in args for factors in products(arg, x)]
    if term.op == "neg":
        return [(-ONE, *factors) for factors in products(args[0], x)]
    if term.op == "div":
        below = call("exp", -exponent) if (exponent := exponent_of(args[1])) else ONE / args[1]
        return [(*factors, below) for factors in products(args[0], x)]
    if exponent := exponent_of(term):
        return [(call("exp", exponent),)]
    if term.function in ("sinh", "cosh") and (meaning := FUNCTIONS[term.function].meaning):
        return products(meaning(*args), x)
    if term.op == "pow" and value_of(args[1]) in range(1, _HIGHEST_POWER):
        args = args[:1] * args[1].integer
    elif term.op != "mul":
        return [(term,)]
    found: list[Factors] = [()]
    for arg in args:
        found = [left + right for left, right in product(found, products(arg, x))]
        if len(found) > _MOST_PRODUCTS:
            raise Refusal("multiplied out, it has too many terms")
    return found


def exponent_of(term: Term) -> Term | None:
    return term.args[-1] if term.function == "exp" or (term.op == "pow" and term.args[0] is E) else None


def apart(factors: Factors, x: Term) -> tuple[Term, Factors]:
    """The product of those that are free of x, and the others."""
    return mul(*(one for one in factors if x not in one.free)), tuple(one for one in factors if x in one.free)


def line(term: Term, x: Term) -> tuple[Term, Term] | None:
    """The a and b of a term that is ax + b."""
    parts = [apart(factors, x) for factors in products(term, x)]
    if any(varying not in ((), (x,)) for _, varying in parts):
        return None
    slope = add(*(weight for weight, varying in parts if varying))
    return None if slope is ZERO else (slope, add(*(weight for weight, varying in parts if not varying)))


def root_of(slope: Term, offset: Term) -> Term:
    """Where ax + b is zero, as a condition should show it."""
    top = ZERO if offset is ZERO else offset.args[0] if offset.op == "neg" else -offset
    return top if slope is ONE else top / slope


def number_in(term: Term) -> Fraction | None:
    """The value of a sum, product or quotient of rationals."""
    if (value := value_of(term)) is not None:
        return value
    values = [number_in(arg) for arg in term.args] if term.is_a("add", "mul", "neg", "div") else [None]
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return None
    if term.op == "div":
        return known[0] / known[1] if known[1] else None
    return -known[0] if term.op == "neg" else Fraction(sum(known) if term.op == "add" else prod(known))
