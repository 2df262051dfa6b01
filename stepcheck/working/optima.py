"""A maximum or a minimum: the point at which it is reached, and why no other point does better."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ..terms import Term, conjuncts, node, rel
from .setting import Setting
from .steps import Step, Use


def _points(variables: tuple[Term, ...], setting: Setting) -> Iterator[dict[Term, Term]]:
    """The values of the variables that earlier steps have solved for, or have put in."""
    for statement in (result.statement for result in setting.results if result.steps):
        solved = conjuncts(statement.args[1]) if statement.op == "iff" else []
        pairs = [part.args for part in solved if part.op == "rel"]
        pairs += ((part.args[0], part.args[2]) for part in statement.find(("at",)))
        point = {variable: value for variable, value in pairs if variable in variables}
        if len(point) == len(variables):
            yield point


def optimum_steps(claim: Term, setting: Setting, explain: Callable[[Term, str], list[Step]]) -> list[Step] | None:
    """`explain` gives the steps of a statement, or else the statement itself under the name of a law."""
    optimum, value = claim.args
    variables, body = optimum.args[0].args, optimum.args[1]
    is_largest, is_place = optimum.optimum.removeprefix("arg") in ("max", "sup"), optimum.optimum.startswith("arg")
    kind = "maximum" if is_largest else "minimum"
    places = value.args if value.op == "tuple" else (value,)
    for point in [dict(zip(variables, places, strict=False))] if is_place else _points(variables, setting):

        def there(term: Term, point: dict[Term, Term] = point) -> Term:
            for variable, place in point.items():
                term = node("at", variable, term, place)
            return term

        if len(variables) == 1:
            slope = node("diff", body, variables[0], data="partial")
            flat = rel("=", there(slope), 0)
            curved = rel("<" if is_largest else ">", node("diff", slope, variables[0], data="partial"), 0)
            if not setting.is_matrix(variables[0]) and setting.proves(flat, curved):
                height = [] if is_place else explain(rel("=", there(body), value), "value there")
                conclusion = Step(claim, (Use(f"{kind} by curvature"),))
                return [*explain(flat, "stationary"), *explain(curved, "curvature"), *height, conclusion]
        bound = rel("<=" if is_largest else ">=", body, there(body) if is_place else value)
        reached = [] if is_place else [rel("=", there(body), value)]
        if setting.proves(*reached, bound):
            height = [each for statement in reached for each in explain(statement, "value there")]
            return [*explain(bound, f"bound on a {kind}"), *height, Step(claim, (Use(f"{kind} by a bound"),))]
    return None
