"""Taking in facts about matrices: symmetry, definiteness and equations."""

from ...terms import Term, call, ordered, rel
from ...terms.statements import AVERAGES
from ..core import GIVEN, Algebra, for_all_indices
from ..signs import NONNEGATIVE, NONZERO, POSITIVE
from .calculator import Calculator
from .definiteness import Definite
from .determinants import determinant, minor
from .grids import Grid, Value, cells_of, is_scalar, minus
from .traces import squared_length
from .words import Matrix, cut


def _symmetric_subject(fact: Term) -> Term | None:
    """What a fact states to be symmetric: a symbol, one member of a family, or the head of the whole family."""
    body, indices = for_all_indices(fact)
    equation = body.op == "rel" and body.relation == "="
    for subject in body.args if body.op == "definite" or equation else ():
        if subject.is_a("sym", "idx") and (not equation or call("transpose", subject) in body.args):
            return subject.head if ordered(indices) == ordered(subject.args) else subject
    return None


def prepare(algebra: Algebra, fact: Term) -> None:
    """Before any matrix is looked at, take in the facts about scalars, then symmetry, then what replaces a symbol."""
    calculator = algebra.state(Calculator)
    if calculator.prepared or not calculator.declared:
        return
    calculator.prepared = True
    calculator.symmetric.update(filter(None, map(_symmetric_subject, algebra.facts.given)))
    scalar = [
        one for one in algebra.facts.given if one.free.isdisjoint(calculator.declared) and one.is_a("member", "rel")
    ]
    algebra.learn(*sorted(scalar, key=lambda one: (one.op == "rel", one.relation == "=")), because=GIVEN)
    for one in algebra.facts.given:
        if one.op == "rel" and one.relation == "=":
            _note_replacement(calculator, one)


def _note_replacement(calculator: Calculator, equation: Term) -> None:
    """Let X = T replace the symbol X everywhere, if X has not been met and T does not lead back to it.

    A stated moment is replaced the other way round, by a rule.
    """
    if equation.has(AVERAGES):
        return
    for subject, value in (equation.args, equation.args[::-1]):
        if subject.is_a("sym", "idx") and subject.head in calculator.declared and subject not in calculator.letters:
            reached = set(value.free)
            for _ in calculator.replacements:
                reached.update(*(new.free for old, new in calculator.replacements.items() if old.head in reached))
            if subject.head not in reached and subject not in calculator.replacements:
                calculator.replacements[subject] = value
                return


def learn_relation(algebra: Algebra, fact: Term) -> None:
    calculator = algebra.state(Calculator)
    if fact.relation not in ("=", "!=") or all(map(calculator.is_plain, fact.args)):
        return
    if fact.relation == "=":
        _note_replacement(calculator, fact)
    left, right = map(calculator.value, fact.args)
    difference = minus(left, right)
    if is_scalar(difference):
        return
    if fact.relation == "!=":
        algebra.signs.learn(squared_length(difference), POSITIVE, "a squared length is not negative")
    else:
        _learn_zero(difference, left)


def _learn_zero(difference: Value, left: Value) -> None:
    calculator = difference.calculator
    subjects = cells_of(left) if isinstance(left, Grid) else [None] * len(cells_of(difference))
    for cell, subject in zip(cells_of(difference), subjects, strict=True):
        if cell.is_scalar and subject:
            calculator.algebra.learn(rel("=", subject.term, (subject - cell).term), because=GIVEN)
        else:
            calculator.relations.learn(cell, GIVEN)
            _learn_inverse_pair(cell)


def _learn_inverse_pair(zero: Matrix) -> None:
    """If AB = cI for square A and B and c ≠ 0, then BA = cI and det A det B = cⁿ."""
    algebra = zero.calculator.algebra
    if len(zero.terms) == 2 and () in zero.terms and algebra.signs.shows(zero.terms[()], NONZERO):
        word, constant = zero.lead, zero.with_terms([((), -zero.terms[()])])
        runs = cut(word, zero.size)
        product = determinant(zero + constant)
        algebra.signs.learn(product, NONZERO, "the determinant of a product")
        algebra.learn(rel("=", product.term, determinant(constant).term), because="the determinant of a product")
        for run in runs[:-1]:
            word = word[len(run) :] + run
            turned = zero.calculator.product(*word).scaled(zero.terms[zero.lead])
            zero.calculator.relations.learn(turned - constant, "a one-sided inverse of a square matrix is its inverse")


def learn_definite(algebra: Algebra, fact: Term) -> None:
    value, sign = algebra.state(Calculator).value(fact.args[0]), POSITIVE if fact.strict else NONNEGATIVE
    _learn_zero(minus(value, value.transposed), value.calculator.zero)
    if isinstance(value, Grid):
        entries = value.forms or []
        for size, row in enumerate(entries, 1):
            algebra.signs.learn(row[size - 1], sign, "Sylvester's criterion")
            algebra.signs.learn(minor(algebra, entries, range(size), range(size)), sign, "Sylvester's criterion")
    elif value.is_scalar:
        algebra.signs.learn(value.form, sign, GIVEN)
    elif value.terms:
        value, stated = value.calculator.reduced(value), algebra.state(Definite).stated
        if len(value.terms) == 1 and algebra.signs.shows(value.terms[value.lead], POSITIVE):
            value = value.with_terms([(value.lead, algebra.one)])
        stated[value] = stated.get(value, sign) & sign
        if len(value.terms) > 1 or len(value.lead) != 1 or value.lead[0].kind != "symbol":
            algebra.signs.learn(determinant(value), sign, "a positive definite matrix is invertible")
