"""Ways to prove a whole relation that holds integrals, series or limits."""

from ...terms import Relation, Term, rel
from ..core import Algebra, infinite_sign
from ..forms import Stuck
from ..integrals.evaluation import COMPARING
from ..integrals.leibniz import same_derivatives
from ..logic.statements import by_cases
from .infinities import infinite_relation, is_process

#: How many case distinctions may be made, one inside another.
DEEPEST_CASE = 2


def relation(algebra: Algebra, statement: Term) -> bool:
    if any(map(infinite_sign, statement.args)):
        return infinite_relation(algebra, statement)
    if statement.relation != "=":
        return False
    left, right = (
        {part.op for part in side.walk() if is_process(part) or part.op == "antiderivative"} for side in statement.args
    )
    if "antiderivative" in left | right:
        return same_derivatives(algebra, statement)
    if "integral" in left & right and _as_written(algebra, statement):
        return True
    return bool(left or right) and _in_cases(algebra, statement)


def _as_written(algebra: Algebra, statement: Term) -> bool:
    """Compare the integrals of the two sides before any search for their values."""
    other, (left, right) = algebra.assuming(), statement.args
    with algebra.goals.under_way(COMPARING):
        return bool(other.attempt(lambda: other.is_zero(other.normal(left - right)), other.conditions.mode))


def _in_cases(algebra: Algebra, statement: Term) -> bool:
    """Where a value was not found for want of a sign, try each sign in turn."""
    lacked = algebra.conditions.suggested
    before, stop = len(lacked), None
    try:
        algebra.normal(statement.args[0] - statement.args[1])
    except Stuck as error:
        stop = error
    may_split = len(lacked) > before and not algebra.progress.quick and not algebra.progress.conditions
    if may_split and algebra.attempt(lambda: _by_signs(algebra, lacked[before][0], statement)):
        algebra.use("proof by cases")
        return True
    if stop:
        raise stop
    return False


def _by_signs(algebra: Algebra, condition: Term, statement: Term) -> bool:
    """The cases in which the condition fails come first, as they are the likelier to end the attempt."""

    is_deep = algebra.progress.active.count("cases") >= DEEPEST_CASE
    if is_deep or condition.op != "rel" or algebra.variables.scope(condition.free):
        return False
    cases: dict[Relation, tuple[Relation, ...]] = {"!=": ("=", "!="), ">": ("=", "<", ">")}
    symbols = cases.get(condition.relation, ("=", ">", "<"))
    with algebra.goals.under_way("cases"):
        return by_cases(algebra, [rel(symbol, *condition.args) for symbol in symbols], statement)
