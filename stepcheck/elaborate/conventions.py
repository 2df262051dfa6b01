"""Notation on which books differ. A convention that the author has not chosen refutes nothing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ..terms import Term, call, transform, value_of
from ..terms.shapes import ShapeError, Shapes
from . import spelling
from .problem import Problem, Refusal


def refuse_modular_inverses(problem: Problem) -> None:
    """7⁻¹ mod 26 is 15 in number theory, and 1/7 as the remainder of a real number."""
    for remainder in (part for part in problem.find(("call",)) if part.function == "mod"):
        if any(power.args[1].op == "neg" or (value_of(power.args[1]) or 0) < 0 for power in remainder.find(("pow",))):
            raise Refusal("a negative power under mod may be a modular inverse")


def other_conventions(problem: Problem) -> Iterator[tuple[str, Problem]]:
    """The same problem under each other convention that bears on it, with the convention in words."""
    shapes = Shapes(problem.facts, lambda a, b: True)

    def in_numerator_layout(part: Term) -> Term:
        if part.op != "diff":
            return part
        try:
            body, variable = map(shapes.of, part.args)
        except ShapeError:
            return part
        return call("transpose", part) if variable and (body or part.style != "nabla") else part

    def with_deviation(part: Term) -> Term:
        if part.op == "law" and part.name == "normal" and len(part.args) == 2:
            mean, spread = part.args
            top = spread.args[0] if spread.op == "div" else spread
            if spread.function == "sqrt" or spelling.is_deviation(top):
                return part.with_args((mean, spread**2))
        return part

    for words, change, parts in (
        ("derivatives are in numerator layout", in_numerator_layout, problem.find(("diff",))),
        ("a normal law is given by its standard deviation", with_deviation, problem.find(("law",))),
    ):
        if any(change(part) is not part for part in parts):
            other = replace(problem)
            other.rewrite(partial(transform, change=change))
            yield words, other
