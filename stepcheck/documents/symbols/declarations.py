"""What prose declares: "an n × p matrix X", "let Y be a random variable", "for a positive integer k"."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ...terms import COMPLEXES, INTEGERS, NATURALS, NATURALS0, OMITTED, ONE, Op, Term, call, conjuncts, node, rel, sym
from ...terms.distributions import HEAVY_NAMES, HEAVY_TAILED
from ...terms.statements import index_symbols, unquantified
from ..quantities import MOMENTS, letter, parts, symbols
from ..text.descriptions import FORMULA
from .matrices import Size, is_bold, is_capital

_RANDOM = re.compile(r"\brandom (?:variable|vector|matri)|\b(?:noise|i\.?i\.?d)\b")
_FIXED = re.compile(r"\b(?:constants?|known|fixed|design|deterministic|non-?random)\b")
_MATRIX = re.compile(r"\bmatri(?:x|ces)\b")
_MATRICES = re.compile(r"\bmatri(?:ces|zen|zes|ci)\b|行列|矩阵|матриц")
_OPERATORS = re.compile(r"\b(?:commutators?|hamiltonian|hermitian)\b")
_VECTOR = re.compile(r"\bvectors?\b")
_SCALAR = re.compile(r"\b(?:scalars?|real numbers?|integers?)\b")
_COMPLEX = re.compile(r"\b(?:complex|imaginary)\b(?! (?:conjugate|part|plane|exponential|unit|axis))")
_FOREIGN = re.compile(r"\bquaternions?\b")
#: Things whose products depend on their order, and things whose sums are no sums of numbers.
_ORDERED = re.compile(
    r"\b(?:operator|linear (?:map|transformation)|endomorphism|permutation|[\w$]+-form|(?:group|ring) element)s?$"
    r"|strings$"
)
_COMMUTING = re.compile(r"abelian|(?<!non)(?<!non-)commut|cyclic")
_UNADDED = re.compile(r"^(?:\w+ )?(?:(?:sub)?sets|ordinals?|cardinals?|languages)$")
_COMPLEX_SPACE, _QUATERNIONS = sym(r"\mathbb{C}"), sym(r"\mathbb{H}")
_HEAVY = re.compile(rf"\b(?:{'|'.join(HEAVY_NAMES)})\S*(?: t)?.(?:random|dist|draw|sample|noise)")
_SYMMETRIC = re.compile(r"(?<![\w-])(?<!skew )(?<!anti )(?<!non )symmetric\b.*matri")
_PROPERTIES: tuple[tuple[re.Pattern[str], Callable[[Term], Term]], ...] = (
    (_HEAVY, lambda x: node("distributed", x, HEAVY_TAILED)),
    (re.compile(r"positive.definite|precision matri"), lambda x: node("definite", x, data=True)),
    (re.compile(r"positive.semi.?definite|(?<!cross.)covariance matri"), lambda x: node("definite", x, data=False)),
    (re.compile(r"orthogonal(?: matri|$)"), lambda x: rel("=", call("transpose", x) * x, node("identity", OMITTED))),
    (re.compile(r"idempotent|projection(?: matri|$)"), lambda x: rel("=", x * x, x)),
    (
        re.compile(
            r"\b(?:binary|indicator)(?: (?:random )?(?:variable|outcome|response|indicator)s?)?$"
            r"|\b(?:0|zero) or (?:1|one)\b"
        ),
        lambda x: node("member", x, node("range", 0, 1)),
    ),
    (_SYMMETRIC, lambda x: rel("=", call("transpose", x), x)),
    (re.compile(r"(?<![\w-])(?:positive integer|natural number)"), lambda x: node("member", x, NATURALS)),
    (re.compile(r"non-?negative integer"), lambda x: node("member", x, NATURALS0)),
    (re.compile(r"\bintegers?\b"), lambda x: node("member", x, INTEGERS)),
    (re.compile(r"(?<![\w-])positive(?: real)?(?: numbers?| constants?| reals?|$)"), lambda x: rel(">", x, 0)),
    (re.compile(r"non-?negative(?: real)?(?: numbers?| constants?| reals?|$)"), lambda x: rel(">=", x, 0)),
    (re.compile(r"negative(?: real)?(?: numbers?| constants?| reals?|$)"), lambda x: rel("<", x, 0)),
)
DECLARING: frozenset[Op] = frozenset(("member", "random", "distributed", "iid", "independent"))
#: Letters that stand for constants under an expectation unless the page says otherwise.
_CONSTANT_LETTERS = frozenset("abcdijkmnpqstw") | frozenset("ABCMI")
_RANDOM_GREEK = (r"\epsilon", r"\varepsilon", r"\xi")


@dataclass
class Declarations:
    """What has been declared so far, by the head of each symbol."""

    sizes: dict[Term, Size] = field(default_factory=dict)
    found: dict[Term, Size] = field(default_factory=dict)
    """The sizes that earlier sections have declared or worked out, in the author's own symbols."""
    scalars: set[Term] = field(default_factory=set)
    random: set[Term] = field(default_factory=set)
    fixed: set[Term] = field(default_factory=set)
    noncommuting: set[Term] = field(default_factory=set)
    unadded: set[Term] = field(default_factory=set)
    """Sets and the like, for which + and − mean something else."""
    foreign: set[Term] = field(default_factory=set)
    """Those of a kind that the checker lacks, such as complex matrices."""
    shifts: dict[Term, Term] = field(default_factory=dict)
    """The operators that shift or differentiate what follows them, each with the variable in which it does so."""

    def state(self, statement: Term) -> None:
        """Take in a statement such as `X ∈ ℝ^n` or `X ~ N(0, 1)`."""
        for part in map(unquantified, conjuncts(statement)) if statement.has(DECLARING) else ():
            subject = part.args[0] if part.args else part
            if not subject.is_a("sym", "idx", "apply"):
                continue
            if part.op == "member" and _is_foreign(part.args[1]):
                self.foreign.add(subject.head)
            elif part.op == "member" and part.args[1].op == "space":
                self._size(subject, (part.args[1].args[0], (*part.args[1].args, ONE)[1]))
            elif part.op == "member" and part.args[1].is_a("numbers", "interval", "range"):
                self._size(subject, None)
            elif part.op == "member" and subject.op == "sym" and is_capital(subject) and _is_an_algebra(part.args[1]):
                self.noncommuting.add(subject)
            elif part.is_a("random", "distributed", "iid", "independent"):
                self.random.update(arg.head for arg in (part.args if part.op == "independent" else (subject,)))

    def describe(
        self, subject: Term, words: str, size_of: Callable[[int], tuple[Term, ...]], hedged: bool
    ) -> Iterator[Term]:
        """Take in the words that describe a symbol, and yield the facts that they state, if not `hedged`."""
        dimensions = next(filter(None, (size_of(int(number)) for number in FORMULA.findall(words))), ())
        if len(dimensions) == 2:
            self._size(subject, (dimensions[0], dimensions[1]))
        elif subject.head not in self.sizes and _calls_a_matrix(words, subject):
            self._size(subject, (OMITTED, OMITTED))
        elif _VECTOR.search(words) and (dimensions or subject.head not in self.sizes):
            self._size(subject, ((*dimensions, OMITTED)[0], ONE))
        elif _SCALAR.search(words):
            self._size(subject, None)
        if subject.op == "sym" and _ORDERED.search(words) and not _COMMUTING.search(words):
            self.noncommuting.add(subject)
        elif subject.op == "sym" and _UNADDED.search(words):
            self.unadded.add(subject)
        if _FIXED.search(words) and not hedged:
            self.fixed.add(subject.head)
            self.random.discard(subject.head)
        elif _RANDOM.search(words):
            self.random.add(subject.head)
        if _FOREIGN.search(words) or (_COMPLEX.search(words) and (subject.head in self.sizes or "function" in words)):
            self.foreign.add(subject.head)
        elif _COMPLEX.search(words) and subject.op != "apply":
            yield node("member", subject, COMPLEXES)
        elif not hedged:
            words += " matrix" * (words.endswith("symmetric") and subject.head in self.sizes)
            yield from [fact(subject) for pattern, fact in _PROPERTIES if pattern.search(words)][:1]

    def introduce(self, terms: Iterable[Term], words: str) -> None:
        """After words about matrices or operators, capitals or letters with hats that are multiplied do not commute."""
        operators = _OPERATORS.search(words)
        if not (operators or _MATRICES.search(words)):
            return
        for product in (part for term in terms for part in term.find(("mul",))):
            summands = (one for arg in product.args for one in (arg.args if arg.op == "add" else (arg,)))
            factors = [arg for arg in summands if arg.op == "sym" and arg not in self.scalars]
            factors = [arg for arg in factors if is_capital(arg) or (operators and arg.name.startswith(r"\hat"))]
            for factor in factors if len(factors) > 1 else ():
                self.sizes.setdefault(factor, (OMITTED, OMITTED))

    def _size(self, subject: Term, size: Size | None) -> None:
        self.foreign.discard(subject.head)
        if size:
            self.sizes[subject.head] = size
            self.scalars.discard(subject.head)
        else:
            self.sizes.pop(subject.head, None)
            self.scalars.add(subject.head)

    def random_among(self, statements: Sequence[Term], matrices: Container[Term]) -> frozenset[Term]:
        """The heads that are random: by declaration, by being defined from what is, or by their use."""
        moments = [part for statement in statements for part in parts(statement) if part.op in MOMENTS]
        found = self.random & symbols(statements)
        if not moments:
            return frozenset(found)
        outside = {head for statement in statements if statement.has(MOMENTS) for head in _outside_moments(statement)}
        outside |= {point for statement in statements if statement.has(MOMENTS) for point in _points(statement)}
        for moment in moments:
            lags = {index for index in index_symbols(moment) if not is_capital(index)}
            for part in (part for arg in moment.args for part in arg.walk() if part.is_a("sym", "idx")):
                if part.head in moment.free - lags and part.head not in self.fixed:
                    alone = part in moment.args and letter(part) not in ("a", "b", "c", r"\mu")
                    plain_capital = is_capital(part) and part.head not in self.sizes and part.head not in matrices
                    if alone or (_looks_random(part) and (plain_capital or part.head not in outside)):
                        found.add(part.head)
        for statement in statements:
            if statement.op == "rel" and statement.relation == "=" and statement.args[0].is_a("sym", "idx"):
                name, value = statement.args
                if name.head not in self.fixed and not found.isdisjoint(_outside_moments(value)):
                    found.add(name.head)
        return frozenset(found)


def _is_foreign(space: Term) -> bool:
    """As ℂⁿ and ℍ are."""
    return space is _QUATERNIONS or (space.op == "opaque" and _COMPLEX_SPACE in space.args)


def _is_an_algebra(space: Term) -> bool:
    """As 𝓛(V), Mₙ(ℝ) and End(V) are."""
    return space.op == "apply" and letter(space) in ("L", "M", "B", "End", "Mat", "GL", "SO", "SU")


def _calls_a_matrix(words: str, subject: Term) -> bool:
    """A bold capital that is symmetric is a matrix. A plain one may be a random variable or a relation."""
    return bool(_MATRIX.search(words)) or (
        words.endswith("symmetric") and is_capital(subject) and is_bold(subject.head)
    )


def _looks_random(term: Term) -> bool:
    name = term.name
    if name.startswith((r"\hat", r"\bar", r"\tilde")) or letter(term) in _RANDOM_GREEK:
        return True
    return not letter(term).startswith("\\") and letter(term) not in _CONSTANT_LETTERS


def _points(term: Term) -> Iterator[Term]:
    """The small letters at which a function is taken outside all moments, as x is in `E[Y] - f(x)`."""
    if term.op == "apply":
        yield from (arg for arg in term.args if arg.op == "sym" and len(arg.name) == 1 and arg.name.islower())
    elif term.op not in MOMENTS and term.op != "opaque":
        yield from (point for arg in term.args for point in _points(arg) if point not in term.bound)


def _outside_moments(term: Term) -> Iterable[Term]:
    if term.op in MOMENTS or term.is_a("apply", "opaque"):
        return ()
    if term.is_a("sym", "idx"):
        return (term.head,)
    return {head for arg in term.args for head in _outside_moments(arg)}.difference(term.bound)
