"""Functions defined by cases: deltas, floors, remainders, signs, maxima, and proof by splitting into the cases."""

from fractions import Fraction
from functools import partial, reduce
from itertools import combinations

from ...terms import FALSE, INTEGERS, STRICT, TRUE, Term, call, conjunction, conjuncts, node, rel, substitute
from ...terms.statements import AVERAGES
from ..core import DEFINITION, Algebra, Area, Mode, negation, nested
from ..elementary.derivatives import Derivative
from ..elementary.known_functions import require_domain
from ..elementary.powers import absolute
from ..forms import Atom, Form, Stuck, primitive
from ..signs import NEGATIVE, NONNEGATIVE, NONZERO, NULL, POSITIVE, RELATIONS
from .statements import by_cases, can_split, check_defined, follows, is_absurd, is_whole

#: A whole number with at most this many possible values may be split into them.
MOST_VALUES = 6
HALF = Fraction(1, 2)


def _delta(algebra: Algebra, term: Term) -> Form:
    gap = algebra.canonical(term.args[0] - term.args[1])
    sign = algebra.signs.of(gap, NONZERO)
    if sign == NULL or not sign & NULL:
        return algebra.constant(int(sign == NULL))
    gap = primitive(gap)[1]
    above = algebra.total(part for part in gap.parts() if max(part.terms.values()) > 0)
    term = call("delta", above.term, (above - gap).term)
    form, atom = algebra.opaque(term, gap, sign=NONNEGATIVE, whole=True), algebra.by_term[term]
    algebra.relate(atom, 2, atom.form)

    return form


def _floor(algebra: Algebra, term: Term) -> Form:
    """⌊x + n⌋ = ⌊x⌋ + n for whole n, and ⌊x⌋ = n if n ≤ x < n + 1."""
    x = algebra.canonical(term.args[0])
    if is_whole(algebra, x):
        return x
    whole = algebra.total(part for part in (x - x.offset).parts() if algebra.signs.is_integer(part)) + x.offset // 1
    x -= whole
    for n in (0, -1, 1, 2, 3):
        if algebra.signs.shows(x - n, NONNEGATIVE) and algebra.signs.shows(x - n - 1, NEGATIVE):
            return whole + n
    return whole + algebra.opaque(call("floor", x.term), x, whole=True)


def _bound_floor(algebra: Algebra, atom: Atom) -> None:
    scale = primitive(atom.args[0] - atom.form)[0].q
    algebra.signs.learn((atom.args[0] - atom.form) * int(scale), NONNEGATIVE, DEFINITION)
    algebra.signs.learn((atom.form + 1 - atom.args[0]) * int(scale), POSITIVE, DEFINITION)


def _mod(algebra: Algebra, term: Term) -> Form:
    x, modulus = term.args
    require_domain(algebra, term)
    return algebra.normal(x - modulus * call("floor", x / modulus))


def _sign(algebra: Algebra, term: Term) -> Form | None:
    x = algebra.canonical(term.args[0])
    sign = algebra.signs.of(x)
    if sign == NULL:
        return algebra.zero
    return None if sign & NULL else algebra.normal(x.term / absolute(algebra, x).term)


def _by_distance(name: str, a: Term, b: Term) -> Term:
    """max(a, b) = (a + b + |a − b|)/2, and min(a, b) = (a + b − |a − b|)/2."""
    distance = call("abs", a - b)
    return (a + b + (distance if name == "max" else -distance)) / 2


def _extreme(algebra: Algebra, term: Term) -> Form:
    values = [algebra.canonical(arg).term for arg in term.args]
    if len(values) < 2:
        raise Stuck(f"{term.function} needs at least two values")
    with algebra.conditions.in_mode(Mode.CHECK):
        return algebra.normal(reduce(partial(_by_distance, term.function), values))


def _in_case(algebra: Algebra, term: Term, *conditions: Term) -> Algebra:
    """An algebra for one case. It leaves out facts that have cases themselves, which would be split for ever."""
    if can_split(algebra, list(conditions), term):
        plain = (fact for fact in algebra.facts.assumed if not fact.has(("cases",)))
        return algebra.apart(*plain, *conditions)
    if term.has(AVERAGES):
        raise Stuck("the cases are about a random variable whose expectation they also use")
    return algebra.apart(*conditions)


def _cases(algebra: Algebra, term: Term) -> Form:
    """The first case that holds. If that is not known, each value must be defined in its own case."""
    branches: list[Term] = []
    earlier: list[Term] = []
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
        check_defined(algebra, condition)
        if not branches and algebra.holds(condition):
            return algebra.normal(value)
        case = _in_case(algebra, term, *earlier, condition)
        if not is_absurd(case):
            case.normal(value)
            branches += [value, condition]
        earlier.append(negation(condition))
    covered = TRUE in term.args[1::2] or _cover_parities(algebra, term.args[1::2])
    if not covered and not is_absurd(_in_case(algebra, term, *earlier)):
        possible = [conjunction(*dict.fromkeys(conjuncts(condition))) for condition in branches[1::2]]
        if not possible:
            raise Stuck("none of the cases can hold")
        algebra.need(node("or", *possible) if len(possible) > 1 else possible[0])
    if len(branches) == 2:
        return algebra.normal(branches[0])
    return algebra.opaque(node("cases", *branches))


def _cover_parities(algebra: Algebra, conditions: tuple[Term, ...]) -> bool:
    """Whether two of them say that a whole number is odd and that it is even."""
    halves = [algebra.normal(one.args[0]) for one in conditions if one.op == "member" and one.args[1] is INTEGERS]
    pairs = (first for first, second in combinations(halves, 2) if (first - second).value in (HALF, -HALF))
    return any(algebra.need(node("member", (half * 2 - (half * 2).offset // 1).term, INTEGERS)) for half in pairs)


def _splits(algebra: Algebra, atom: Atom) -> list[Term]:
    """Cases that cover everything, and in each of which the atom simplifies."""
    inner = atom.args[0].term if atom.args else atom.term
    match atom.kind:
        case "abs":
            return [rel(">=", inner, 0), rel("<", inner, 0)]
        case "sign":
            return [rel(symbol, inner, 0) for symbol in ("<", "=", ">")]
        case "delta":
            return [rel("=", inner, 0), rel("!=", inner, 0)]
        case "pow" if algebra.signs.of(atom.args[0]) & NULL:
            return [rel("!=", inner, 0), rel("=", inner, 0)]
        case "binomial":
            n, k = atom.term.args
            return [rel("<", k, 0), *(conjunction(rel(">=", k, 0), part) for part in (rel(">", k, n), rel("<=", k, n)))]
        case "cases":
            return [atom.term.args[1], negation(atom.term.args[1])]
    if algebra.holds(node("member", atom.term, INTEGERS)) and atom.kind in ("sym", "idx"):
        lower, upper = (
            [bound.offset for bound, _ in bounds if bound.is_constant]
            for bounds in algebra.signs.bounds(atom, atom.form)
        )
        if lower and upper and min(upper) - max(lower) < MOST_VALUES:
            return [rel("=", atom.term, value) for value in range(int(max(lower) // 1), int(min(upper) // 1) + 1)]
    return []


@nested(4)
def _sign_by_cases(algebra: Algebra, form: Form, allowed: int) -> bool:
    """Split on the innermost absolute value, delta or other case distinction."""
    scope = algebra.variables.scope(form.free)
    for atom in form.all_atoms():
        if atom.kind == "pow" and not atom.args[0]:
            cases = [rel(">", atom.args[1].term, 0), rel("=", atom.args[1].term, 0)]
        else:
            cases = _splits(algebra, atom) if atom.term.free else []
        visible = any(atom is outer or atom in _unbound_atoms(outer) for outer in form.atoms())
        if cases and visible and algebra.variables.scope(atom.term.free) <= scope:
            algebra.use("proof by cases")
            return by_cases(algebra, cases, rel(RELATIONS[allowed], form.term, 0))
    return False


def _unbound_atoms(atom: Atom) -> list[Atom]:
    """The atoms inside this one that no binder in between has a hold on."""
    inner = (part for arg in atom.args for part in arg.all_atoms())
    return [part for part in inner if part.term.free <= atom.term.free and not atom.term.bound]


def _zero_by_residues(algebra: Algebra, form: Form) -> bool:
    """Where a case asks whether a whole n is odd or even, put 2m and 2m + 1 for n; likewise for other small moduli."""
    tests = (test for atom in form.atoms("cases") for test in atom.term.find(("member",)) if test.args[1] is INTEGERS)
    for quotient in (test.args[0] for test in tests if len(test.free) == 1 and test.free <= form.free):
        (n,) = quotient.free
        slope = line[1].value if n.op == "sym" and (line := algebra.normal(quotient).line(n)) else None
        if not isinstance(slope, Fraction) or slope.denominator > MOST_VALUES or n in algebra.variables.bound:
            continue
        if not can_split(algebra, [quotient], form.term) or not algebra.holds(node("member", n, INTEGERS)):
            continue
        m, statements = algebra.variables.new_symbol(), (rel("=", form.term, 0), *algebra.facts.assumed)
        for residue in range(slope.denominator):
            goal, *facts = (substitute(one, {n: slope.denominator * m + residue}) for one in statements)
            if not follows(algebra.apart(*facts), node("member", m, INTEGERS), goal, 1):
                return False
        algebra.use("proof by cases")
        return True
    return False


@nested(4)
def _zero_by_cases(algebra: Algebra, form: Form) -> bool:
    return _sign_by_cases(algebra, form, NULL)


def _bound_delta(algebra: Algebra, atom: Atom) -> None:
    algebra.signs.learn(1 - atom.form, NONNEGATIVE, DEFINITION)


def _extreme_slope(derivative: Derivative, term: Term) -> Term:
    return derivative.of(reduce(partial(_by_distance, term.function), term.args))


def _cases_slope(derivative: Derivative, term: Term) -> Term | None:
    """Inside each case, the derivative is that case's. On the borders it is left undefined."""
    branches: list[Term] = []
    earlier: list[Term] = []
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
        inside = _interior(derivative, conjunction(*earlier, condition))
        branches += [derivative.of(value), inside]
        earlier.append(negation(condition))
    return node("cases", *branches)


def _interior(derivative: Derivative, condition: Term) -> Term:
    if derivative.variable.head not in condition.free:
        return condition
    if condition.is_a("and", "or"):
        return condition.with_args(_interior(derivative, part) for part in condition.args)
    if condition.op != "rel":
        raise Stuck("the prover has no rule for the derivative of these cases")
    derivative.of(condition.args[0] - condition.args[1])  # stops unless the sides are continuous
    return FALSE if condition.relation == "=" else rel(STRICT.get(condition.relation, "!="), *condition.args)


AREA = Area(
    values={
        "delta": _delta,
        "floor": _floor,
        "mod": _mod,
        "sign": _sign,
        "max": _extreme,
        "min": _extreme,
        "cases": _cases,
    },
    derivatives={"max": _extreme_slope, "min": _extreme_slope, "cases": _cases_slope},
    lemmas={"floor": _bound_floor, "delta": _bound_delta},
    searches=(
        _zero_by_residues,
        _zero_by_cases,
    ),
    signs=(_sign_by_cases,),
)
