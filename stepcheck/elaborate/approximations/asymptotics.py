"""O, o, ≈, ∼ and → as statements about a limit."""

from __future__ import annotations

from dataclasses import replace

from ...terms import INFINITY, ONE, SCOPES, Context, Term, add, call, conjunction, node, number, rel, transform
from ...terms.approximations import Approach, is_similar
from .. import spelling
from ..problem import Refusal
from . import approaches
from .degrees import degrees, is_expanded, is_polynomial, sizes_shown
from .meaning import Meaning
from .orders import allowance

NO_APPROACH = r"it is not stated in which limit it is meant: add, for example, x \to 0"


def asymptotic_meaning(claim: Term, context: Context) -> Meaning:
    left, right = claim.args[:2]
    if claim.op == "rel" and claim.relation != "=":
        raise Refusal("the checker has no meaning for an order term in an inequality")
    if right.has(("order",)) and not _is_under_limits(right):
        return _to_order(claim, context)
    if claim.op == "rel":
        if not _is_under_limits(left):
            raise Refusal("an order term is dropped, although no limit is taken")
        exact = transform(claim, lambda part: _tied(part, part.args[0]) if part.op == "limit" else part)
        return Meaning(exact, exact, "the value may depend on what an order term stands for")
    if is_similar(claim, "tends"):
        approach = chosen(claim, context, approaches.approach_of_sequence(left.free - right.free))
        if approach.variable not in right.free:
            exact = rel("=", approach.limit(_tied(left, approach.variable)), right)
            return Meaning(exact, exact, approach=approach)
    elif is_similar(claim, "asymptotic"):
        approach = chosen(claim, context, approaches.approach_of_sequence(left.free & right.free))
        return _vanishing(_tied(left, approach.variable) - right, [right], approach, context)
    return expansion(claim, left, right, context)


def chosen(claim: Term, context: Context, usual: Approach | None) -> Approach:
    if approaches.states_approach(claim, context):
        usual = approaches.stated_approach(claim, context)
    if usual is None:
        raise Refusal(NO_APPROACH)
    if not approaches.is_within_reach(usual, context):
        raise Refusal(f"what is assumed of {usual.variable.name} may keep it from the limit")
    approaches.refuse_other_variables(claim, usual, context)
    return usual


def _is_under_limits(side: Term) -> bool:
    """Whether each order term stands under a limit, and so is meant in that."""
    if side.op == "limit":
        return True
    return side.op != "order" and all(_is_under_limits(arg) for arg in side.args if arg.has(("order",)))


def operators_in(term: Term) -> list[Term]:
    """The parts that vary a symbol, apart from a limit that is the whole term."""
    operators = term.find((*SCOPES, "diff", "antiderivative"))
    return [part for part in operators if part is not term or term.op != "limit"]


def _tied(term: Term, variable: Term) -> Term:
    """The term with each order term marked as a function of the variable."""
    if any(part.has(("order",)) for part in operators_in(term)):
        raise Refusal("an order term stands under a sum, an integral or a derivative")
    return transform(term, lambda part: part.with_args((part.args[0], variable)) if part.op == "order" else part)


def bounded(body: Term, approach: Approach, *, strict: bool) -> Term:
    return node("bounded", approach.limit(body), data=strict)


def _one_sided(approach: Approach, context: Context) -> Approach:
    """A small quantity is often meant to be positive, so a counterexample comes from above."""
    free = not approach.side and not any(approach.variable in one.free and one.op != "similar" for one in context.facts)
    return approach._replace(side="+") if free and approach.point not in (INFINITY, -INFINITY) else approach


def _vanishing(error: Term, gauges: list[Term], approach: Approach, context: Context, strict: bool = True) -> Meaning:
    """That the error is small beside each gauge."""
    claim, weaker = (
        conjunction(*(bounded(error / gauge, one, strict=strict) for gauge in dict.fromkeys(gauges)))
        for one in (approach, _one_sided(approach, context))
    )
    return Meaning(claim, weaker, approach=approach)


def _to_order(claim: Term, context: Context) -> Meaning:
    """Whatever the order terms on the left stand for, those on the right can make up the difference."""
    left, right = claim.args[:2]
    orders = right.find(("order",))
    if len({order.strict for order in orders}) > 1:
        raise Refusal("O and o stand on one side")
    value, gauges, small = allowance(right)
    approach = chosen(claim, context, approaches.approach_of_order(claim)[0])
    gauge = gauges[0] if len(gauges) == 1 else add(*(call("abs", one) for one in gauges))
    meaning = _vanishing(_tied(left, approach.variable) - value, [gauge], approach, context, orders[0].strict)
    provisos = tuple(bounded(one, approach, strict=True) for one in small)
    return replace(meaning, claim=conjunction(meaning.claim, *provisos), provisos=provisos)


def expansion(claim: Term, function: Term, shown: Term, context: Context) -> Meaning:
    """That what is left out is small beside every term that is shown."""
    approach = chosen(claim, context, approaches.approach_of_expansion(approaches.explicit_part(function), shown))
    x, base = approach.variable, approaches.distance(approach)
    error, far = _tied(function, x) - shown, approach.point in (INFINITY, -INFINITY)
    powers = degrees(shown, base, x) or (plain if is_polynomial(plain := degrees(shown, x, x)) else None)
    if powers and is_expanded(shown, base, x):
        order = min(powers) if far else max(powers)
        gauge = base ** number(order) if order.denominator == 1 else call("abs", base) ** number(order)
        meaning = _vanishing(error, [base if order == 1 else gauge if order else ONE], approach, context)
    else:
        if base is not x and degrees(shown, x, x):
            raise Refusal("it is not clear to which order it is meant")
        meaning = _vanishing(error, list(sizes_shown(shown, x)), approach, context)
        meaning = replace(meaning, weaker=_vanishing(error, [shown], approach, context).weaker)
    if approaches.states_approach(claim, context):
        return meaning
    others = (
        symbol for symbol in (function - shown).free - approach.point.free if symbol.op == "sym" and symbol is not x
    )
    if any(_may_be_small(symbol, function, shown) for symbol in others):
        return replace(meaning, no_counterexample=NO_APPROACH)
    near = _one_sided(approach, context)
    alike = [bounded(ratio, near, strict=False) for ratio in (_tied(function, x) / shown, shown / _tied(function, x))]
    if not far and powers and len(set(powers)) > 1 and min(powers) == 0:  # or else it is a tangent at another point
        alike.append(bounded(error, near, strict=True))
    return replace(meaning, provisos=tuple(alike))


def _may_be_small(symbol: Term, function: Term, shown: Term) -> bool:
    """Whether terms in this symbol may have been left out too, as xy is in (1 + y) exp x ≈ 1 + x + y."""
    if symbol not in function.free & shown.free:
        return True
    is_exponent = any(power.args[1] is symbol for power in function.find(("pow",)))
    powers, is_count = degrees(shown, symbol, symbol), spelling.is_sample_size(symbol)
    is_parameter = is_exponent or (spelling.looks_constant(symbol) and not is_count)
    return not is_parameter and is_polynomial(powers) and len(set(powers or ())) > 1
