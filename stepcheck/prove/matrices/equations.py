"""Statements about matrices: taking them in as facts, and proving them."""

from __future__ import annotations

from itertools import permutations

from ...terms import NATURALS0, ONE, Term, call, mul, node, number, rel, substitute, sym, value_of
from ..algebra import Algebra, Mode
from ..facts import infinite_sign
from ..forms import Form, Stuck
from ..signs import NONNEGATIVE, NONZERO, POSITIVE
from ..statements import AVERAGES, by_cases
from .calculator import Calculator
from .definiteness import Definite, sign_of
from .determinants import Determinants, by_minors, determinant, inverse_of, is_invertible
from .entries import uses_entries
from .grids import Grid, Value, cells_of, minus, times
from .traces import trace
from .words import Matrix, cut

#: How often consequences are drawn from the rules before a proof is given up.
ROUNDS = 4


def _about_matrices(calculator: Calculator, statement: Term) -> bool:
    return not all(map(calculator.is_plain, statement.args))


def _symmetric_subject(fact: Term) -> Term | None:
    """What a fact states to be symmetric: a symbol, one member of a family, or the head of the whole family."""
    indices = set()
    while fact.op == "forall" and len(fact.args) == 2:
        indices.add(fact.args[0])
        fact = fact.args[1]
    equation = fact.op == "rel" and fact.data == "="
    for subject in fact.args if fact.op == "definite" or equation else ():
        if subject.op in ("sym", "idx") and (not equation or call("transpose", subject) in fact.args):
            return (
                subject.head
                if indices and indices == set(subject.args) and len(indices) == len(subject.args)
                else subject
            )
    return None


def prepare(algebra: Algebra, fact: Term) -> None:
    """Before any matrix is looked at, take in the facts about scalars, then symmetry, then what replaces a symbol."""
    calculator = algebra.state(Calculator)
    if calculator.prepared or not calculator.declared:
        return
    calculator.prepared = True
    calculator.symmetric.update(filter(None, map(_symmetric_subject, algebra.facts)))
    scalar = [one for one in algebra.facts if one.free.isdisjoint(calculator.declared) and one.op in ("member", "rel")]
    algebra.learn(*sorted(scalar, key=lambda one: (one.op == "rel", one.data == "=")))
    for one in algebra.facts:
        if one.op == "rel" and one.data == "=":
            _replaces(calculator, one)


def _replaces(calculator: Calculator, equation: Term) -> bool:
    """Let X = T replace the symbol X everywhere, if X has not been met and T does not lead back to it."""
    for subject, value in (equation.args, equation.args[::-1]):
        if subject.op in ("sym", "idx") and subject.head in calculator.declared and subject not in calculator.letters:
            if any(part.op in AVERAGES for part in value.walk()):
                return False
            reached = set(value.free)
            for _ in calculator.replacements:
                reached.update(*(new.free for old, new in calculator.replacements.items() if old.head in reached))
            if subject.head not in reached and subject not in calculator.replacements:
                calculator.replacements[subject] = value
                return True
    return False


def learn_relation(algebra: Algebra, fact: Term) -> None:
    calculator = algebra.state(Calculator)
    if fact.data not in ("=", "!=") or not _about_matrices(calculator, fact):
        return
    if fact.data == "=":
        _replaces(calculator, fact)
    left, right = map(calculator.value, fact.args)
    difference = minus(left, right)
    if isinstance(difference, Matrix) and difference.is_scalar:
        return
    if fact.data == "!=":
        algebra.signs.learn(trace(times(difference.transposed, difference)), POSITIVE)
    else:
        _learn_zero(difference, left)


def _learn_zero(difference: Value, left: Value) -> None:
    calculator = difference.calculator
    subjects = cells_of(left) if isinstance(left, Grid) else [None] * len(cells_of(difference))
    for cell, subject in zip(cells_of(difference), subjects, strict=True):
        if cell.is_scalar and subject:
            calculator.algebra.learn(rel("=", subject.term, (subject - cell).term))
        else:
            calculator.relations.learn(cell)
            _learn_inverse_pair(cell)


def _learn_inverse_pair(zero: Matrix) -> None:
    """If AB = cI for square A and B and c ≠ 0, then BA = cI and det A det B = cⁿ."""
    algebra = zero.calculator.algebra
    if len(zero.terms) == 2 and () in zero.terms and algebra.signs.shows(zero.terms[()], NONZERO):
        word, constant = zero.lead, zero.with_terms([((), -zero.terms[()])])
        runs = cut(word, zero.size)
        product = determinant(zero + constant)
        algebra.signs.learn(product, NONZERO)
        algebra.learn(rel("=", product.term, determinant(constant).term))
        for run in runs[:-1]:
            word = word[len(run) :] + run
            zero.calculator.relations.learn(zero.calculator.product(*word).scaled(zero.terms[zero.lead]) - constant)


def learn_definite(algebra: Algebra, fact: Term) -> None:
    value, sign = algebra.state(Calculator).value(fact.args[0]), POSITIVE if fact.data else NONNEGATIVE
    _learn_zero(minus(value, value.transposed), value.calculator.zero)
    if isinstance(value, Grid):
        entries = value.forms or []
        for size, row in enumerate(entries, 1):
            algebra.signs.learn(row[size - 1], sign)
            algebra.signs.learn(by_minors(algebra, [line[:size] for line in entries[:size]]), sign)
    elif value.is_scalar:
        algebra.signs.learn(value.form, sign)
    elif value.terms:
        value, stated = value.calculator.reduced(value), algebra.state(Definite).stated
        if len(value.terms) == 1 and algebra.signs.shows(value.terms[value.lead], POSITIVE):
            value = value.with_terms([(value.lead, algebra.one)])
        stated[value] = stated.get(value, sign) & sign
        if len(value.terms) > 1 or len(value.lead) != 1 or value.lead[0].kind != "symbol":
            algebra.signs.learn(determinant(value), sign)


def _is_plainly_zero(matrix: Matrix) -> bool:
    return all(map(matrix.calculator.algebra.is_zero, matrix.terms.values()))


def _draw_consequences(calculator: Calculator) -> bool:
    """Name the inverse of each matrix that has one, then overlap the rules. Is there anything new?"""
    algebra, before = calculator.algebra, len(calculator.relations.rules)
    candidates = (*algebra.state(Determinants).inside.values(), *algebra.state(Definite).stated)
    for matrix in candidates if before else ():
        if is_invertible(matrix):
            algebra.attempt(lambda: inverse_of(matrix))  # noqa: B023
    return calculator.relations.extend() or len(calculator.relations.rules) > before


def by_consequences(algebra: Algebra, form: Form) -> bool:
    """A scalar made of matrices may vanish under rules that have been found since it was formed."""
    calculator = algebra.state(Calculator)
    if not calculator.relations.rules or not any(atom.kind in ("trace", "det", "entry") for atom in form.all_atoms()):
        return False
    term = form.term
    for _ in range(ROUNDS):
        algebra.normal_forms.clear()
        if algebra.is_zero(algebra.trusted(term)):
            return True
        if not _draw_consequences(calculator):
            break
    return False


def _vanishes(matrix: Matrix) -> bool:
    calculator = matrix.calculator
    algebra = calculator.algebra
    if _is_plainly_zero(matrix):
        return True
    if matrix.is_scalar:
        return False
    for _ in range(ROUNDS):
        if _is_plainly_zero(matrix := calculator.reduced(matrix)) or _cleared(matrix):
            return True
        if not _draw_consequences(calculator):
            break
    if uses_entries(calculator) or any(letter.kind == "sum" for letter in matrix.letters):
        return bool(algebra.attempt(lambda: algebra.is_zero(_between_any_vectors(matrix))))
    assumed = any(fact.op == "rel" and fact.data == "=" for fact in algebra.facts)
    real = not any(map(algebra.is_complex, matrix.terms.values()))
    return assumed and real and len(matrix.terms) < 4 and algebra.is_zero(trace(matrix.transposed @ matrix))


def _cleared(matrix: Matrix, depth: int = 2) -> bool:
    """D = 0 if PD = 0 or DP = 0, for a P whose inverse starts or ends a word."""
    for end in (0, -1) if depth else ():
        for letter in dict.fromkeys(word[end] for word in matrix.terms if word):
            if letter.kind == "inverse" and letter.inner and len(letter.inner.terms) > 1:
                product = matrix @ letter.inner if end else letter.inner @ matrix
                if _is_plainly_zero(product) or _cleared(product, depth - 1):
                    return True
    return False


def _between_any_vectors(matrix: Matrix) -> Form:
    """uᵀDv for vectors about which nothing is known. It is zero for all of them only if D is."""
    calculator, sides = matrix.calculator, []
    for name, size in (("#left", matrix.rows), ("#right", matrix.columns)):
        sides.append(ONE if size is ONE else sym(f"{name}{size!r}"))
        if size is not ONE:
            calculator.declared[sides[-1]] = size, ONE
    return calculator.algebra.trusted(mul(call("transpose", sides[0]), matrix.term, sides[1]))


def _wish_symmetry(calculator: Calculator, statement: Term, difference: Value) -> None:
    """A matrix may have been meant to be symmetric if it is inverted or makes a quadratic form, and is never transposed."""
    algebra = calculator.algebra
    if algebra.mode is Mode.ASK and any(cell.terms for cell in cells_of(difference)):
        inverted = (one.inner for one in calculator.letters.values() if one.kind == "inverse" and one.inner)
        likely = algebra.state(Definite).central.union(*(matrix.letters for matrix in inverted))
        written = set(statement.walk())
        for letter in filter(None, map(calculator.letters.get, difference.term.walk())):
            if letter.kind == "symbol" and letter.rows is letter.columns and letter.transposed is not letter:
                if letter in likely and written.isdisjoint(
                    (letter.transposed.term, call("transpose", letter.term**-1))
                ):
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
    if not _about_matrices(calculator, statement) and not (calculator.declared and statement.data == "="):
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
    if all(map(_vanishes, cells_of(difference))):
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
