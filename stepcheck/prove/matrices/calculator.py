"""The matrices of one algebra: its letters, the rules between them, and the value of each term."""

from collections.abc import Iterable

from ...terms import OMITTED, ONE, Term
from ..core import Algebra, kind_of
from ..forms import Form, Stuck
from .grids import Grid, Value
from .relations import Relations
from .traces import cyclic_trace
from .words import Letter, Matrix, Terms, Word, collect, cut

#: The most letters in a word.
LONGEST_WORD = 200
#: Terms that are matrices by their nature.
_MATRICES = frozenset(
    ("matrix", "identity", "zeros", "ones", "unit", "transpose", "diag", "kronecker", "beside", "each", "hadamard")
)
#: Terms that may be matrices if one of their arguments is.
_CARRIERS = frozenset(
    ("add", "neg", "mul", "div", "pow", "sqrt", "sum", "diff", "at", "expect", "variance", "covariance")
)


class Calculator:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.declared = algebra, algebra.shapes.declared
        self.relations = Relations(self)
        self.letters: dict[Term, Letter] = {}
        self.symmetric: set[Term] = set()
        """The symbols, and the heads of the families, that are stated to be symmetric."""
        self.replacements: dict[Term, Term] = {}
        """Symbols that an equation gives in terms of others."""
        self.traces: dict[Term, Word] = {}
        """For each atom that is the trace of a word, or a 1×1 word, that word."""
        self.prepared = False
        self._plain: dict[Term, bool] = {}
        self._values: dict[Term, Value] = {}
        self._words: dict[Word, Terms] = {}
        self._knowledge = 0

    def is_plain(self, term: Term) -> bool:
        """Whether it is a scalar by the look of it, so that the other areas can take it apart."""
        plain = self._plain.get(term)
        if plain is None:
            kind = kind_of(term)
            if kind == "optimum":
                plain = self.declared.keys().isdisjoint(term.bound)
            elif kind in _CARRIERS:
                plain = all(map(self.is_plain, term.args))
            else:
                plain = kind not in _MATRICES and not (self.declared and term.head in self.declared)
            self._plain[term] = plain
        return plain

    def _forget_if_outdated(self) -> None:
        knowledge = len(self.relations.rules) + len(self.algebra.facts.rewrites) + len(self.replacements)
        if knowledge != self._knowledge:
            self._knowledge, self._values, self._words = knowledge, {}, {}

    def value(self, term: Term) -> Value:
        """The normal form of any term. The number 0 fits any shape."""
        if self.is_plain(term):
            form = self.algebra.normal(term)
            return self.scalar(form) if form else self.zero
        self._forget_if_outdated()
        value, citations = self._values.get(term), self.algebra.citations
        if value is not None:
            citations.recall(term)
        else:
            mark = len(citations.trail)
            self.algebra.budget.spend(2)
            if (value := citations.first(self.algebra.rules.matrices.get(kind_of(term), ()), self, term)) is None:
                raise Stuck("the prover has no rule for this use of a matrix")
            self._values[term], citations.kept[term] = value, citations.since(mark)
        return value

    def whole(self, term: Term) -> Matrix:
        """The value of a term that must not be written out in cells."""
        value = self.value(term)
        if isinstance(value, Grid):
            raise Stuck("the prover has no rule for this use of a matrix that is written out")
        return value

    def new_vector(self, rows: Term) -> Term:
        """A column about which nothing is known."""
        name = self.algebra.variables.new_symbol()
        self.declared[name] = rows, ONE
        return name

    def size(self, term: Term) -> Term:
        return term if term is OMITTED or term.op == "num" else self.algebra.canonical(term).term

    @property
    def zero(self) -> Matrix:
        return Matrix(self, OMITTED, OMITTED, {})

    def identity(self, size: Term) -> Matrix:
        return Matrix(self, size, size, {(): self.algebra.one})

    def scalar(self, form: Form) -> Matrix:
        return Matrix(self, ONE, ONE, {(): form} if form else {})

    def letter(
        self, term: Term, rows: Term, columns: Term, kind: str, inner: Matrix | None = None, *, symmetric: bool = False
    ) -> Letter:
        """The letter for a canonical term."""
        letter = self.letters.get(term)
        if letter is None:
            letter = self.letters[term] = Letter(term, rows, columns, kind, inner, 2 * len(self.letters))
            if not symmetric:
                letter.add_transpose()
        return letter

    def product(self, *letters: Letter) -> Matrix:
        return self.matrix(letters[0].rows, letters[-1].columns, [(letters, self.algebra.one)])

    def matrix(self, rows: Term, columns: Term, pairs: Iterable[tuple[Word, Form]]) -> Matrix:
        """The sum of any words with coefficients."""
        self._forget_if_outdated()
        return Matrix(self, rows, columns, self._terms(pairs))

    def reduced(self, matrix: Matrix) -> Matrix:
        """The same matrix, under the rules that are known by now."""
        return self.matrix(matrix.rows, matrix.columns, matrix.terms.items())

    def _terms(self, pairs: Iterable[tuple[Word, Form]]) -> Terms:
        return collect((new, value * factor) for word, value in pairs for new, factor in self._word(word).items())

    def _word(self, word: Word) -> Terms:
        self.algebra.budget.spend(1 + len(word) // 2)
        terms, citations = self._words.get(word), self.algebra.citations
        if terms is not None:
            citations.recall(word)
        else:
            mark = len(citations.trail)
            if len(word) > LONGEST_WORD:
                raise Stuck(f"a product has more than {LONGEST_WORD} matrices")
            runs = cut(word, ONE)
            if scalars := [run for run in runs if run[0].rows is ONE and run[-1].columns is ONE]:
                rest = tuple(letter for run in runs if run not in scalars for letter in run)
                terms = self._terms([(rest, self.algebra.product(cyclic_trace(self, run) for run in scalars))])
            elif (rewritten := next(self.relations.rewritings(word), None)) is not None:
                terms = self._terms(rewritten)
            else:
                terms = {word: self.algebra.one}
            self._words[word], citations.kept[word] = terms, citations.since(mark)
        return terms
