"""Proving statements about matrices."""

from itertools import permutations

from ...terms import NATURALS0, ONE, Term, call, node, number, rel, substitute, value_of
from ...terms.statements import AVERAGES
from ..core import RETRY, Algebra, Mode, infinite_sign
from ..forms import Stuck
from ..logic.statements import by_cases
from ..signs import NONNEGATIVE, POSITIVE
from .calculator import Calculator
from .definiteness import Definite, sign_of
from .determinants import is_invertible
from .grids import Value, cells_of, is_scalar, minus
from .traces import squared_length
from .zeros import vanishes


def _suggest_symmetry(calculator: Calculator, statement: Term, difference: Value) -> None:
    """The matrix of a quadratic form, or its inverse, may be meant to be symmetric if it is never transposed."""
    algebra = calculator.algebra
    if algebra.conditions.mode is Mode.ASK and any(cell.terms for cell in cells_of(difference)):
        central = algebra.state(Definite).central
        likely = central.union(*(one.inner.letters for one in central if one.kind == "inverse" and one.inner))
        written = set(statement.walk())
        for letter in filter(None, map(calculator.letters.get, difference.term.walk())):
            square = letter.kind == "symbol" and letter.rows is letter.columns and letter.transposed is not letter
            transposes = letter.transposed.term, call("transpose", letter.term**-1)
            if square and letter in likely and written.isdisjoint(transposes):
                algebra.need(rel("=", letter.term, letter.transposed.term), otherwise=RETRY)


def _by_induction(calculator: Calculator, left: Term, right: Term) -> bool:
    """Induction on an exponent n: AⁿB = F(n) needs F(n + 1) = AF(n), and a sum up to n needs equal differences."""
    algebra = calculator.algebra
    powers = [part for part in left.walk() if part.op == "pow" and part.args[1].free and not calculator.is_plain(part)]
    limits = [part.args[3] for part in left.walk() if part.op == "sum"]
    power, *others = left.args if left.op == "mul" else (left,)
    n = power.args[1] if power in powers else limits[0] if powers and limits else ONE
    n = n.args[0] if n.op == "add" else n
    if n.op != "sym" or n in algebra.variables.bound or "matrix induction" in algebra.progress.active:
        return False
    if (left - right).has(AVERAGES) or not algebra.holds(node("member", n, NATURALS0)):
        return False
    if any(n in size.free for sizes in calculator.declared.values() for size in sizes):
        return False
    first = int(algebra.holds(rel(">=", n, 1)))
    facts = (fact for fact in algebra.facts.given if n not in fact.free)
    general = algebra.apart(*facts, node("member", n, NATURALS0), rel(">=", n, first))
    if power in powers and n is power.args[1] and not any(n in part.free for part in (power.args[0], *others)):
        step = rel("=", substitute(right, {n: n + 1}), power.args[0] * right)
    else:
        step = rel("=", substitute(left - right, {n: n + 1}), left - right)
    with algebra.goals.under_way("matrix induction"):
        proved = general.holds(substitute(rel("=", left, right), {n: number(first)})) and general.holds(step)
    if proved:
        algebra.use("induction")
    return proved


def _by_multiplying(calculator: Calculator, inverse: Term, formula: Term) -> bool:
    """If AB = I for a square A, then A has the inverse B."""
    algebra = calculator.algebra
    if inverse.op != "pow" or value_of(inverse.args[1]) != -1 or calculator.is_plain(inverse):
        return False
    matrix = calculator.value(inverse.args[0])
    if matrix.rows is not matrix.columns or matrix.rows is ONE or is_invertible(matrix):
        return False
    return algebra.holds(rel("=", inverse.args[0] * formula, node("identity", matrix.rows)))


def _is_for_optima(calculator: Calculator, statement: Term) -> bool:
    """Whether it compares tuples, or two optima that need not be found to be compared."""
    if any(side.op == "tuple" for side in statement.args):
        return True
    optima = all(side.op == "optimum" for side in statement.args)
    return optima and calculator.algebra.attempt(lambda: calculator.value(statement.args[0])) is None


def _by_doubtful_coefficient(calculator: Calculator, equation: Term) -> bool:
    """Split on whether a coefficient that kept an equation from being a rule is zero."""
    algebra = calculator.algebra
    if algebra.progress.quick or not calculator.relations.doubtful:
        return False
    zero = rel("=", calculator.relations.doubtful[0].term, 0)
    return zero not in algebra.facts.known and by_cases(algebra, [zero, rel("!=", *zero.args)], equation)


def _equation(calculator: Calculator, equation: Term) -> bool:
    """Matrices are equal if each cell of their difference is zero."""
    if any(
        rule(calculator, *sides) for rule in (_by_induction, _by_multiplying) for sides in permutations(equation.args)
    ):
        return True
    difference = minus(*map(calculator.value, equation.args))
    _suggest_symmetry(calculator, equation, difference)
    if is_scalar(difference):
        return False
    if all(map(vanishes, cells_of(difference))) or _by_doubtful_coefficient(calculator, equation):
        return True
    raise Stuck("no rule closes the gap between the two sides")


def prove_relation(algebra: Algebra, statement: Term) -> bool:
    """Prove that two matrices are equal, or that they differ. Scalars are left to the other areas."""
    calculator = algebra.state(Calculator)
    plain = all(map(calculator.is_plain, statement.args))
    if (plain and not calculator.declared) or any(map(infinite_sign, statement.args)):
        return False
    if statement.relation == "=":
        return not _is_for_optima(calculator, statement) and _equation(calculator, statement)
    if statement.relation != "!=" or plain or is_scalar(difference := minus(*map(calculator.value, statement.args))):
        return False
    return algebra.has_sign(squared_length(difference), POSITIVE)


def prove_definite(algebra: Algebra, statement: Term) -> bool:
    value = algebra.state(Calculator).value(statement.args[0])
    sign = sign_of(value)
    if statement.strict and sign == NONNEGATIVE:
        return is_invertible(value)
    return not sign & ~(POSITIVE if statement.strict else NONNEGATIVE)


def prove_member(algebra: Algebra, statement: Term) -> bool:
    subject, space = statement.args
    if space.op != "space":
        return False
    calculator = algebra.state(Calculator)
    value = calculator.value(subject)
    real = not any(algebra.is_complex(factor) for cell in cells_of(value) for factor in cell.terms.values())
    return real and [value.rows, value.columns] == [calculator.size(size) for size in (*space.args, ONE)[:2]]
