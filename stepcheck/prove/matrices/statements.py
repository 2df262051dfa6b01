"""Proving statements about matrices."""

from __future__ import annotations

from itertools import permutations

from ...terms import NATURALS0, ONE, Term, call, node, number, rel, substitute, value_of
from ..algebra import Algebra, Mode
from ..facts import infinite_sign
from ..forms import Stuck
from ..signs import NONNEGATIVE, POSITIVE
from ..statements import AVERAGES, by_cases
from .calculator import Calculator
from .definiteness import Definite, sign_of
from .determinants import is_invertible
from .grids import Value, cells_of, minus, times
from .traces import trace
from .words import Matrix
from .zeros import vanishes


def _wish_symmetry(calculator: Calculator, statement: Term, difference: Value) -> None:
    """The matrix of a quadratic form, or its inverse, may be meant to be symmetric if it is never transposed."""
    algebra = calculator.algebra
    if algebra.mode is Mode.ASK and any(cell.terms for cell in cells_of(difference)):
        central = algebra.state(Definite).central
        likely = central.union(*(one.inner.letters for one in central if one.kind == "inverse" and one.inner))
        written = set(statement.walk())
        for letter in filter(None, map(calculator.letters.get, difference.term.walk())):
            square = letter.kind == "symbol" and letter.rows is letter.columns and letter.transposed is not letter
            transposes = letter.transposed.term, call("transpose", letter.term**-1)
            if square and letter in likely and written.isdisjoint(transposes):
                algebra.wish(rel("=", letter.term, letter.transposed.term))


def _by_induction(calculator: Calculator, left: Term, right: Term) -> bool:
    """Induction on an exponent n: Aⁿ = F(n) needs F(n + 1) = F(n)A, and a sum up to n needs equal differences."""
    algebra = calculator.algebra
    powers = [part for part in left.walk() if part.op == "pow" and part.args[1].free and not calculator.is_plain(part)]
    limits = [part.args[3] for part in left.walk() if part.op == "sum"]
    n = left.args[1] if left in powers else limits[0] if powers and limits else ONE
    n = n.args[0] if n.op == "add" else n
    if n.op != "sym" or n in algebra.ledger.bound or "matrix induction" in algebra.ledger.active:
        return False
    if any(part.op in AVERAGES for part in (left - right).walk()) or not algebra.holds(node("member", n, NATURALS0)):
        return False
    if any(n in size.free for sizes in calculator.declared.values() for size in sizes):
        return False
    first = int(algebra.holds(rel(">=", n, 1)))
    facts = (fact for fact in algebra.facts if n not in fact.free)
    general = algebra.apart(*facts, node("member", n, NATURALS0), rel(">=", n, first))
    if left in powers and n is left.args[1] and n not in left.args[0].free:
        step = rel("=", substitute(right, {n: n + 1}), right * left.args[0])
    else:
        step = rel("=", substitute(left - right, {n: n + 1}), left - right)
    algebra.ledger.active.add("matrix induction")
    try:
        proved = general.holds(substitute(rel("=", left, right), {n: number(first)})) and general.holds(step)
    finally:
        algebra.ledger.active.discard("matrix induction")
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


def prove_relation(algebra: Algebra, statement: Term) -> bool:
    """Matrices are equal if each cell of their difference is zero. Scalars are left to the other areas."""
    calculator = algebra.state(Calculator)
    if all(map(calculator.is_plain, statement.args)) and not (calculator.declared and statement.data == "="):
        return False
    if any(infinite_sign(side) or side.op == "tuple" for side in statement.args):
        return False
    if (
        all(side.op == "optimum" for side in statement.args)
        and algebra.attempt(lambda: calculator.value(statement.args[0])) is None
    ):
        return False
    if statement.data == "=" and any(
        rule(calculator, *sides) for rule in (_by_induction, _by_multiplying) for sides in permutations(statement.args)
    ):
        return True
    difference = minus(*map(calculator.value, statement.args))
    if statement.data == "=":
        _wish_symmetry(calculator, statement, difference)
    if isinstance(difference, Matrix) and difference.is_scalar:
        return False
    if statement.data == "!=":
        return algebra.has_sign(trace(times(difference.transposed, difference)), POSITIVE)
    if statement.data != "=":
        return False
    if all(map(vanishes, cells_of(difference))):
        return True
    for factor in calculator.relations.doubtful[:1]:
        zero = rel("=", factor.term, 0)
        if (
            not algebra.ledger.quick
            and zero not in algebra.known
            and by_cases(algebra, [zero, rel("!=", *zero.args)], statement)
        ):
            return True
    raise Stuck("no rule closes the gap between the two sides")


def prove_definite(algebra: Algebra, statement: Term) -> bool:
    value = algebra.state(Calculator).value(statement.args[0])
    sign = sign_of(value)
    if statement.data and sign == NONNEGATIVE:
        return is_invertible(value)
    return not sign & ~(POSITIVE if statement.data else NONNEGATIVE)


def prove_member(algebra: Algebra, statement: Term) -> bool:
    subject, space = statement.args
    if space.op != "space":
        return False
    calculator = algebra.state(Calculator)
    value = calculator.value(subject)
    real = not any(algebra.is_complex(factor) for cell in cells_of(value) for factor in cell.terms.values())
    return real and [value.rows, value.columns] == [calculator.size(size) for size in (*space.args, ONE)[:2]]
