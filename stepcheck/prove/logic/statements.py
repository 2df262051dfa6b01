"""Relations, sets and the logical connectives."""

from functools import partial

from ...terms import COMPLEXES, INTEGERS, TRUE, ZERO, Term, conjuncts, mul, node, rel, substitute, transform
from ...terms.statements import AVERAGES
from ..core import DEFINITION, RETRY, Algebra, Area, Mode, infinite_sign, membership, negation
from ..effort import DEEPEST_SPLIT, TINY
from ..forms import Form, Stuck
from ..signs import NONNEGATIVE, NULL, SIGNS_OF, number_sign
from .equations import possible_zeros

#: The most cases that one hypothesis is split into.
MOST_CASES = 6
#: The work spent on showing that a sum of squares is not zero, before that is made a condition.
BRIEF_SEARCH = 4000


def _relation(algebra: Algebra, statement: Term) -> bool:
    left, right = statement.args
    if gap := infinite_sign(left) - infinite_sign(right):
        for side in statement.args:
            if not infinite_sign(side):
                algebra.real(algebra.normal(side))
        return bool(number_sign(gap) & SIGNS_OF[statement.relation])
    if statement.relation == "=":
        return algebra.is_zero(algebra.normal(left) - algebra.normal(right))
    if statement.relation != "!=":
        algebra.real(algebra.normal(left))  # then so is the right side, if the difference has a sign
    difference = algebra.normal(left) - algebra.normal(right)
    signs, allowed = algebra.signs, SIGNS_OF[statement.relation]
    if len(difference.terms) <= TINY and not signs.of(difference, allowed, plainly=True) & ~allowed:
        return True
    if not (written := signs.as_written(left if right is ZERO else left - right)) & ~allowed:
        signs.learn(difference, written, DEFINITION)
        return True
    if statement.relation in ("<", ">") and (squares := _possibly_zero_sums(algebra, statement)):
        if algebra.conditions.mode is Mode.ASK:
            algebra.need(*(rel(">", part, 0) for part in squares), otherwise=RETRY)
        if not signs.of(difference, plainly=True) & ~(allowed | NULL):
            return bool(algebra.budget.within(BRIEF_SEARCH, partial(algebra.has_sign, difference, allowed)))
    if algebra.has_sign(difference, allowed):
        return True
    return statement.relation in ("<=", ">=") and not algebra.progress.quick and algebra.is_zero(difference)


def _possibly_zero_sums(algebra: Algebra, statement: Term) -> list[Term]:
    """The sums of squares and the like inside a side."""
    sums = (part for part in statement.walk() if part in algebra.summed)
    return [part for part in sums if part not in statement.args and algebra.signs.as_written(part) == NONNEGATIVE]


def is_whole(algebra: Algebra, form: Form) -> bool:
    """Whether a form is an integer: by its coefficients, or as a polynomial in one integer, such as n(n + 1)/2."""
    if algebra.signs.is_integer(form):
        return True
    atoms = form.atoms()
    if len(atoms) == 1 and atoms[0].position in algebra.signs.integers:
        coefficients = [part.offset for part in form.coefficients(atoms[0]) or ()]
        values = [sum(value * x**k for k, value in enumerate(coefficients)) for x in range(len(coefficients))]
        if values and all(value.denominator == 1 for value in values):
            return True
    wholes = (fact.args[0] for fact in list(algebra.facts.known) if fact.op == "member" and fact.args[1] is INTEGERS)
    return any(
        algebra.signs.is_integer(form - algebra.trusted(whole)) for whole in wholes if not whole.is_a("sym", "idx")
    )


def _member(algebra: Algebra, statement: Term) -> bool:
    x, group = statement.args
    if group.op == "finite":
        return algebra.prove(node("or", *(rel("=", x, member) for member in group.args)))
    if group is COMPLEXES:
        return algebra.normal(x) is not None
    if group is INTEGERS:
        return is_whole(algebra, algebra.normal(x))
    parts = membership(x, group)
    return parts is not None and not algebra.is_complex(algebra.normal(x)) and all(map(algebra.prove, parts))


def check_defined(algebra: Algebra, statement: Term) -> None:
    """Stop unless each side of each relation is defined, or may be given a condition."""
    if statement.is_a("and", "or"):
        for part in statement.args:
            check_defined(algebra, part)
    elif statement.is_a("rel", "member"):
        for side in statement.args[: 2 if statement.op == "rel" else 1]:
            algebra.prove(rel("=", side, side))


def is_absurd(algebra: Algebra) -> bool:
    """Whether the facts contradict each other."""
    signs, gaps = algebra.signs, []
    for fact in () if signs.absurd else list(algebra.facts.known):
        if fact.op == "rel" and not algebra.variables.scope(fact.free):
            gap = algebra.attempt(partial(algebra.normal, fact.args[0] - fact.args[1]))
            if gap is not None and not signs.of(gap, plainly=True) & SIGNS_OF[fact.relation]:
                return True
            gaps += [gap] if gap else []
    return signs.absurd or signs.conflict(gaps)


def _alternatives(algebra: Algebra, hypothesis: Term) -> list[Term]:
    """The cases of a disjunction, of a finite set, or of an equation that factors."""
    if hypothesis.op == "or":
        return list(hypothesis.args)
    if hypothesis.op == "member" and hypothesis.args[1].op == "finite":
        return [rel("=", hypothesis.args[0], member) for member in hypothesis.args[1].args]
    return []


def follows(algebra: Algebra, hypothesis: Term, goal: Term, depth: int = DEEPEST_SPLIT) -> bool:
    """Prove the goal under a hypothesis, by cases where the hypothesis has them."""
    case = algebra.assuming(hypothesis)
    try:
        if case.signs.absurd or case.prove(goal) or case.attempt(partial(is_absurd, case)):
            return True
    except Stuck:
        if not is_absurd(case):
            raise
        return True
    if not depth or (algebra.progress.quick and not case.facts.equations):
        return False
    for part in conjuncts(hypothesis):
        if 0 < len(cases := _alternatives(case, part)) <= MOST_CASES and can_split(case, cases, goal):
            return all(follows(case, one, goal, depth - 1) for one in cases)
    for zero in case.facts.equations:
        factors = possible_zeros(case, zero)
        splits = factors != [zero] and len(factors) <= MOST_CASES
        if splits and not case.variables.scope(zero.free) and can_split(case, [zero.term], goal):
            failed = [part for part in factors if not follows(case, rel("=", part.term, 0), goal, depth - 1)]
            if len(failed) < len(factors) and all(part.atom for part in failed):
                algebra.need(*(rel("!=", part.term, 0) for part in failed), otherwise=RETRY)
            return not failed
    return False


def _implies(algebra: Algebra, statement: Term) -> bool:
    hypothesis, goal = statement.args
    check_defined(algebra, hypothesis)
    return follows(algebra, _worked_out(algebra, hypothesis), goal)


def _iff(algebra: Algebra, statement: Term) -> bool:
    left, right = statement.args
    check_defined(algebra, left)
    check_defined(algebra, right)
    if _same_relation(algebra, left, right):
        algebra.use("multiplying both sides by a factor of known sign")
        return True
    left, right = _worked_out(algebra, left), _worked_out(algebra, right)
    return follows(algebra, left, right) and follows(algebra, right, left)


def _worked_out(algebra: Algebra, statement: Term) -> Term:
    """The statement with the derivatives and optima that are already known, so that each case need not find them."""
    if statement.is_a("and", "or", "rel"):
        return statement.with_args(_worked_out(algebra, part) for part in statement.args)
    known = algebra.normal_forms.get(statement) if statement.is_a("diff", "at", "optimum") else None
    return statement if known is None else known.term


def _same_relation(algebra: Algebra, left: Term, right: Term) -> bool:
    """Two equations say the same if they differ by factors that are not zero."""
    if not (left.op == right.op == "rel" and left.relation == right.relation == "="):
        return False

    def zeros(equation: Term) -> set[Form] | None:
        form = algebra.normal(equation.args[0]) - algebra.normal(equation.args[1])
        parts = {algebra.signs.factors(part)[-1][0] for part in possible_zeros(algebra, form)}
        return parts if form else None

    return bool(algebra.attempt(lambda: zeros(left) == zeros(right)))


def _or(algebra: Algebra, statement: Term) -> bool:
    """One of some equations holds if the product of their differences is zero."""
    check_defined(algebra, statement)
    *others, last = statement.args
    if any(map(algebra.holds, statement.args)):
        return True
    if all(part.op == "rel" and part.relation == "=" for part in statement.args):
        product = mul(*(part.args[0] - part.args[1] for part in statement.args))
        if not any(map(algebra.shapes.of, statement.args)) and algebra.holds(rel("=", product, 0)):
            return True
    return can_split(algebra, others, last) and follows(algebra, node("and", *map(negation, others)), last)


def _for_all(algebra: Algebra, statement: Term) -> bool:
    name, body, *domain = statement.args
    variable = algebra.bind(name, domain[0] if domain else node("tuple"), statement)
    return algebra.prove(substitute(body, {name: variable}))


def can_split(algebra: Algebra, cases: list[Term], goal: Term) -> bool:
    """Whether the cases may be taken as facts. One about a random variable would be used inside its expectation."""
    averages = [part for term in (goal, *algebra.facts.given) for part in term.walk() if part.op in AVERAGES]
    if not averages:
        return True
    inside = algebra.random.union(*(part.free for part in averages))
    return all(inside.isdisjoint(_free_outside_averages(case)) for case in cases)


def _free_outside_averages(term: Term) -> frozenset[Term]:
    return transform(term, lambda part: ZERO if part.op in AVERAGES else part).free


def by_cases(algebra: Algebra, cases: list[Term], goal: Term) -> bool:
    """Prove the goal in each of cases that cover everything."""
    return can_split(algebra, cases, goal) and all(follows(algebra, case, goal, 1) for case in cases)


AREA = Area(
    statements={
        "rel": _relation,
        "member": _member,
        "const": lambda algebra, statement: statement is TRUE,
        "and": lambda algebra, statement: all(map(algebra.prove, statement.args)),
        "or": _or,
        "implies": _implies,
        "iff": _iff,
        "forall": _for_all,
    }
)
