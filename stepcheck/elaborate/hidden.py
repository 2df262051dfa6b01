"""Names that may hide the variable of a derivative, sum, integral, limit or optimum, although no fact says so.

Such an operator holds every other name fixed. That is no guess for a name whose set is stated, or that is spelt as a
constant. Any other name is held fixed only if nothing in its spelling or its place suggests that it moves.
"""

from __future__ import annotations

from ..terms import INFINITY, REALS, ZERO, Op, Term, node, ordered, replace, substitute
from ..terms.allusions import differentiated
from ..terms.approximations import Approach, is_similar
from ..terms.shapes import Shapes
from ..terms.statements import AVERAGES, varied_by
from . import spelling
from .parts import body_of, refuse_a_part
from .problem import Problem, Refusal
from .sizes import bounds_on

COUNTING: tuple[Op, ...] = ("sum", "prod", "sum_over", "prod_over")
ANALYTIC: tuple[Op, ...] = ("diff", "antiderivative", "integral", "integral_over", "optimum", "bracket", "at")
VARYING: tuple[Op, ...] = (*ANALYTIC, *COUNTING, "limit", "similar")


def refuse_hidden_variables(problem: Problem) -> None:
    operators = problem.claim.find(VARYING)
    explained = {fact.args[0].head for fact in problem.equations}.union(
        *(fact.free for fact in problem.stated if fact.op == "distributed" or _is_in_a_known_set(fact)),
        *map(varied_by, problem.find(("diff",))),
        *map(varied_by, operators),
    )
    # A shape or a range alone does not keep a state from moving in time.
    ranged = {fact.args[0] for fact in problem.stated if fact.op == "member" and fact.args[1].op == "interval"}
    shaped = (Shapes(problem.facts).declared.keys() | ranged) - {fact.args[0].head for fact in problem.equations}
    moving = _differentiated(problem.claim) - explained
    spelt_alike = any(map(spelling.looks_constant, moving))  # as the a and b of d(ab)/dt = b da/dt
    formulas = {one.args[0]: one.args[1] for one in problem.stated if _is_a_plain_formula(one, operators)}
    bodies = {part: substitute(body_of(part), formulas) for part in operators}
    free = substitute(problem.claim, formulas).free
    inside = {part: _under_derivatives(body).free for part, body in bodies.items() if part.op in ANALYTIC}
    varied = frozenset().union(*map(varied_by, inside))
    for operator, body in bodies.items():
        variables = varied_by(operator)
        # A body with no variable at all gains nothing from an operator in another variable.
        like = (
            part
            for part in inside
            if operator.op != "diff" or inside[operator] & varied or varied_by(part) == variables
        )
        beside_a_variable = frozenset().union(*(inside[part] for part in like if inside[part] & varied_by(part)))
        for name in ordered(body.free & free - variables):
            for variable in operator.args[1:] if operator.op == "diff" else variables:
                refuse_a_part(problem, operator, variable, name)
            _refuse_a_point_between(problem, variables, name)
            if operator.op == "diff" and _is_inner_variable(name, operator, problem):
                raise Refusal(f"{name.name} is a variable of one derivative, and may depend on that of another")
            is_all = (
                operator.op == "diff"
                and name not in beside_a_variable
                and (body.op == "apply" or not spelling.is_coordinate(operator.args[1]))
            )
            is_strict = (is_all and not moving) or (spelt_alike and bool(moving & body.free))
            is_constant = spelling.is_constant_of_integration(name) if is_strict else spelling.looks_constant(name)
            is_constant = is_constant and not any(_is_more_than_a_label(name, x, operator) for x in variables)
            is_a_state = operator.op == "diff" and spelling.is_time(operator.args[1]) and name not in beside_a_variable
            if (name in explained and not (is_a_state and name in shaped)) or name in moving or is_constant:
                continue
            if name.op == "head":
                doubtful = _family_may_move(name, operator, name in beside_a_variable)
            elif operator.op in ANALYTIC and name not in beside_a_variable:
                doubtful = True
            else:
                doubtful = _may_move(name, operator, bool(moving & body.free)) or _only_vanishes(
                    name, operator, problem
                )
            if doubtful:
                raise Refusal(f"it is not stated whether {name.name} depends on the variable: assume it real if not")


def _under_derivatives(body: Term) -> Term:
    return _under_derivatives(body.args[0]) if body.op == "diff" else body


def _is_a_plain_formula(fact: Term, operators: list[Term]) -> bool:
    """Whether it gives a name by other symbols, as p = mv does. The name is then as fixed as they are."""
    if fact.relation != "=" or fact.args[0].op != "sym" or fact.has((*VARYING, *AVERAGES, "idx", "apply")):
        return False
    return all(fact.free.isdisjoint(varied_by(operator)) for operator in operators)


def _is_inner_variable(name: Term, derivative: Term, problem: Problem) -> bool:
    """Whether a name that is the variable of another derivative may move in this one, as in a chain rule.

    It may under d, and where a ∂ of f(u), or of a name that has a formula, would be zero.
    """
    body, x = derivative.args
    styles = {part.style for part in problem.claim.find(("diff",)) if part.args[1] is name}
    is_inside = any(part.args[1] is name for part in body.find(("diff",)))
    if not styles or is_inside or node("member", name, REALS) in problem.facts:
        return False
    is_absent = x.free.isdisjoint(body.free)
    if derivative.style == "d" and ("partial" in styles or is_absent or spelling.is_function_of(name, x)):
        return True
    is_given = any(fact.relation == "=" and fact.args[0] is name and x.free & fact.free for fact in problem.stated)
    return is_absent and (is_given or body.op == "apply")


def _family_may_move(head: Term, operator: Term, beside_a_variable: bool) -> bool:
    """Data are fixed, but not in time or space, in their own vector, or as all that is integrated or optimised."""
    variables = varied_by(operator)
    uses = (use for use in body_of(operator).find(("apply", "idx")) if use.head is head)
    if any(x not in use.free and is_spelt_as_moving(head, x) for use in uses for x in variables):
        return True
    if beside_a_variable or not operator.is_a("diff", "optimum", "integral"):
        return False
    if operator.op != "diff":
        return "(" not in head.signature.marks
    return any(spelling.is_time(x) or spelling.is_coordinate(x) or spelling.may_be_entry(head, x) for x in variables)


def _is_more_than_a_label(name: Term, variable: Term, operator: Term) -> bool:
    """The subscript of kₓ names an axis, and that of σ_θ beside θ − μ a variable. Any other is an argument."""
    if spelling.is_moment(name) and variable in body_of(operator).free:
        is_centred = any(part.args[0] is variable and part.args[1].op == "neg" for part in operator.find(("add",)))
        is_parameter = spelling.mentions(name, variable) and not (spelling.is_coordinate(variable) or is_centred)
        return is_parameter or spelling.is_function_of_chance(name, variable)
    is_an_axis = spelling.is_coordinate(variable) and variable in body_of(operator).free
    return spelling.mentions(name, variable) and (operator.op in COUNTING or not is_an_axis)


def _is_in_a_known_set(fact: Term) -> bool:
    """A set with just a name may be one of functions, unless it is the Θ of θ."""
    return fact.op == "member" and (fact.args[1].op != "sym" or spelling.names_values(*fact.args[::-1]))


def _differentiated(claim: Term) -> set[Term]:
    """The y of dy/dx, of y′ and of dy(x)/dx."""
    operands = (part.args[0] for part in claim.find(("diff",)))
    marked = filter(None, map(differentiated, claim.free))
    return {operand.head for operand in operands if operand.is_a("sym", "apply")}.union(marked)


def is_spelt_as_moving(name: Term, variable: Term) -> bool:
    """Whether the name alone suggests that it is a function of the variable, whatever the operator."""
    is_field = spelling.is_field(name, variable)
    turns = spelling.is_polar(name) and (spelling.is_coordinate(variable) or spelling.is_angle(variable))
    is_motion = spelling.is_time(variable) and (spelling.is_polar(name) or spelling.has_dots(name))
    return is_field or turns or is_motion or spelling.mentions(name, variable)


def _may_move(name: Term, operator: Term, beside_a_function: bool) -> bool:
    variables = varied_by(operator)
    if any(is_spelt_as_moving(name, variable) for variable in variables):
        return True
    if operator.op == "limit":
        x, body, _ = operator.args
        is_plotted = spelling.looks_observed(name) and (spelling.is_time(x) or spelling.is_coordinate(x))
        is_a_quantity = spelling.is_plain_capital(name) or spelling.is_function(name) or spelling.is_estimate(name)
        if x not in body.free and (is_plotted or is_a_quantity):
            return True
        is_statistic = spelling.is_mean(name) or spelling.is_estimate(name)
        if operator.args[2] is INFINITY:
            return is_statistic or (spelling.is_difference(name) and spelling.is_decorated(name))
        return spelling.is_difference(name)
    if operator.op == "diff":
        in_an_exponent = any(name in one.args[1].free and variables & one.free for one in operator.find(("pow",)))
        customary = operator.style == "d" and spelling.is_function_of(name, operator.args[1]) and not in_an_exponent
        if customary or beside_a_function:
            return True
    return operator.op in ANALYTIC and spelling.is_function(name)


def _only_vanishes(name: Term, operator: Term, problem: Problem) -> bool:
    """Whether a loss L or an estimate ŷ is written only in a term that the derivative would take for a constant."""
    if operator.op != "diff" or (body := operator.args[0]).op != "add" or spelling.is_count(name):
        return False
    terms = [term.args[0] if term.op == "neg" else term for term in body.args if name in term.free]
    is_function = spelling.is_estimate(name) or (spelling.is_capital(name) and terms == [name])
    is_apart = all(term.free.isdisjoint(varied_by(operator)) for term in terms)
    return is_function and is_apart and name not in replace(problem.claim, {operator: ZERO}).free


def _refuse_a_point_between(problem: Problem, variables: frozenset[Term], name: Term) -> None:
    if name.op != "sym" or not any(name in fact.free and fact.free & variables for fact in problem.stated):
        return
    bounds = [(relation[0], bound) for relation, bound in bounds_on(name, problem.stated) if relation[0] in "<>"]
    moving = {side for side, bound in bounds if bound.free & variables}
    if len(moving) > 1 or (moving and len(bounds) > 1 and spelling.is_intermediate_point(name)):
        raise Refusal(f"{name.name} lies between bounds that move with the variable, and may move too")


def check_approximate_ties(problem: Problem, facts: list[Term]) -> None:
    """No proof uses k = O(n) or np → λ, but they say that k and p move with n. So a ≈ X makes a random."""
    facts = [fact for fact in facts if not is_similar(fact, "much_less")]
    for operator in problem.claim.find(VARYING):
        variables = varied_by(operator)
        names = body_of(operator).free & problem.claim.free - variables
        tying = (fact for fact in facts if fact.free & variables and not Approach.of(fact))
        small = (fact for fact in facts if operator.op == "limit" and (fact.has(("order",)) or Approach.of(fact)))
        if any(fact.free & names for fact in (*tying, *small)):
            problem.no_proof = "an approximate assumption may make another symbol depend on the variable"
    for average in problem.claim.find(AVERAGES):
        if any(len(fact.free & average.free) > 1 and not fact.has(AVERAGES) for fact in facts):
            problem.no_proof = "an approximate assumption may make another symbol random"
