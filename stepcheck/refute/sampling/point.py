"""A point of a space. Each number in it is drawn when it is first needed."""

from __future__ import annotations

from collections.abc import Hashable

from flint import acb, fmpq

from ...terms import TRUE, Term
from ..evaluator import expectations
from ..evaluator.scope import Scope
from ..values.matrices import rows_of, scaled_identity, size_of, tabulated, transpose
from ..values.numbers import ONE, ZERO, Unknown, Unsupported, Value, integer, is_zero
from ..variables import Bound, Rule, Variable
from .draws import Limit, Sampler, inner_limit
from .space import Space

#: A member of a family, or a symbol, which has no indices.
Member = tuple[Variable, tuple[int, ...]]
#: One number of a member: an entry, a coefficient, or its value in one state of a random source.
Cell = tuple[Variable, tuple[int, ...], tuple[int, ...]]

#: The most work at one point, in terms evaluated.
ALLOWANCE = 150_000
#: Inverting a larger matrix would take all that work.
LARGEST_MATRIX = 60
_SYMMETRIC = ("symmetric", "definite", "semidefinite", "projection")


class Point:
    def __init__(self, space: Space, attempt: int, tolerance: float = 1e-7) -> None:
        self.space, self.attempt = space, attempt
        self.sampler = Sampler(attempt, space.constants if attempt > 2 else ())
        self.cells: dict[Cell, Value] = {}
        self.solved: set[tuple[Term, int]] = set()
        """The equations that are known to hold at a root which a ball encloses."""
        self.covered: list[int] = [1]
        """The indices for which the equations have been solved."""
        self.work = 0
        self.tolerance = tolerance
        self.rigorous = False
        """Whether estimates are forbidden."""
        self.other_convention = False
        """Whether disputed laws have their second meaning."""
        self._drawing: set[Variable] = set()
        self.restart()

    def restart(self) -> None:
        """Forget all that was worked out, and keep the numbers that were drawn."""
        self.scope = Scope(self)
        self.sources: dict[Hashable, expectations.States] = {}
        self.touched: dict[Cell, Value] = {}
        self.cubics: dict[Hashable, list[Value]] = {}
        """The coefficients of each unknown function that has been looked at."""
        self.shown: dict[Member, Value] = {}
        self.random_indices: set[int] = set()
        """The indices of the random variables that were looked at. One that is built from a law has no cell."""
        self.outcomes: dict[Member | None, dict[Member, None]] = {}
        """For each source, the random variables of it that were looked at."""
        self.standardised: dict[Member, tuple[Value, Value, expectations.States, bool]] = {}
        """For each variable that is built as mean + root·Z: these two, Z's states, and whether Z is shared."""
        self.better: tuple[list[Value], Value, Value] | None = None
        """A place that beats a claimed optimum, the value there, and the value that was claimed."""
        self.estimated: set[str] = set()
        """The kinds of term that have been estimated."""
        self.disputed = False
        self.presumed = dict.fromkeys(self.space.untested)
        """The facts that are taken to hold, though that is not certain. A counterexample needs them proved."""

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > ALLOWANCE:
            raise Unknown("it is too large to evaluate")

    def expect(self, work: int) -> None:
        """Stop at once if so much more work would be too much."""
        if self.work + work > ALLOWANCE:
            self.spend(ALLOWANCE)

    def estimating(self, term: Term) -> float:
        """Note that a term is about to be estimated, and say to what relative tolerance."""
        if self.rigorous:
            raise Unknown("an estimate is no certainty")
        self.estimated.add(term.op)
        return self.tolerance

    def integers(self, low: Value, high: Value) -> list[Value]:
        first, last = integer(low), integer(high)
        self.spend(max(last - first, 0))
        return [fmpq(k) for k in range(first, last + 1)]

    def indices(self) -> list[int]:
        """Every index from the least to the greatest that has been used, or that a size allows.

        They go further if a fact looks back, as one about a_{k−1} does.
        """
        used = [1, *self.random_indices, *(index for _, indices, _ in self.cells for index in indices)]
        used += [index for _, indices in self.shown for index in indices]
        used += [integer(self.scope.value(size)) for size in self.space.sizes]
        self.spend(max(used) - min(used))
        return list(range(min(used), max(used) + 1 + self.space.lag))

    def size(self, scope: Scope, term: Term) -> int:
        if not 1 <= (size := integer(scope.value(term))) <= LARGEST_MATRIX:
            raise Unknown("a matrix is empty or too large")
        return size

    def indexed(self, rule: Rule, indices: tuple[int, ...]) -> Scope:
        if not rule.parameters or not rule.term.free:
            return self.scope
        return self.scope.where(dict(zip(rule.parameters, map(fmpq, indices), strict=True)))

    def follow(self, rule: Rule, indices: tuple[int, ...]) -> Value:
        return self.indexed(rule, indices).value(rule.term)

    def shape(self, variable: Variable, indices: tuple[int, ...]) -> tuple[int, int]:
        if variable.shape is None:
            return 1, 1
        scope = self.indexed(variable.shape, indices)
        sizes = [self.size(scope, size) for size in variable.shape.term.args]
        if len(sizes) > 2:
            raise Unsupported("an array has three dimensions")
        return sizes[0], sizes[1] if len(sizes) > 1 else 1

    def value(self, variable: Variable, indices: tuple[int, ...], scope: Scope) -> Value:
        if variable.random:
            self.random_indices.update(indices)
            return expectations.value(scope, variable, indices)
        found = self.follow(variable.formula, indices) if variable.formula else self.sample(variable, indices)
        if variable.formula and size_of(found) != self.shape(variable, indices):
            raise Unknown("a formula gives a matrix another shape")
        self.shown[variable, indices] = found
        return found

    def sample(self, variable: Variable, indices: tuple[int, ...], state: tuple[int, ...] = ()) -> Value:
        if variable.shape is None:
            return self.cell(variable, indices, state)
        height, width = self.shape(variable, indices)
        self.spend(height * width)
        if variable.structure and (variable, indices, (0, 0, *state)) not in self.cells:
            rows = rows_of(self._structured(variable.structure, height))
            for i, row in enumerate(rows):
                self.cells.update({(variable, indices, (i, j, *state)): entry for j, entry in enumerate(row)})
        if variable.structure in _SYMMETRIC:
            return tabulated(height, width, lambda i, j: self.cell(variable, indices, (min(i, j), max(i, j), *state)))
        return tabulated(height, width, lambda i, j: self.cell(variable, indices, (i, j, *state)))

    def _structured(self, structure: str, size: int) -> Value:
        draw = self.sampler.number
        if structure == "symmetric":
            return tabulated(size, size, lambda i, j: draw())
        if structure.endswith("definite"):
            least = ONE if structure == "definite" else ZERO
            root = tabulated(size, size, lambda i, j: ZERO if j > i else draw() or (least if i == j else ZERO))
            return root * transpose(root)
        first, second = (self._projection(size) for _ in range(2))
        one = scaled_identity(ONE, size)
        if structure == "projection":
            return first if self.attempt % 2 else one - first
        return (one - 2 * first) * (one - 2 * second if self.attempt % 2 else one)

    def _projection(self, size: int) -> Value:
        v = tabulated(size, 1, lambda i, j: self.sampler.number())
        length = transpose(v) * v
        return v * transpose(v) * (ZERO if is_zero(length) else 1 / length)

    def cell(self, variable: Variable, indices: tuple[int, ...], part: tuple[int, ...]) -> Value:
        key = variable, indices, part
        found = self.cells.get(key)
        if found is None:
            found = self.cells.setdefault(key, self.draw(variable, indices))
        self.touched[key] = found
        return found

    def sign_of(self, function: Variable) -> int:
        """Some attempts make every unknown function positive, so that its logarithm is defined."""
        return function.sign or int(self.attempt % 4 == 3)

    def odds(self, owner: Member | None) -> list[Value]:
        """Independent members of a family have two states each, since their outcomes multiply."""
        odds = self.sampler.odds()
        return odds[:2] if owner and owner[0].example.op == "idx" else odds

    def draw(self, variable: Variable, indices: tuple[int, ...]) -> Value:
        sampler = self.sampler
        if variable.choices:
            choice = sampler.pick(variable.choices.term.args[::-1])
            return self.indexed(variable.choices, indices).value(choice)
        if variable.complex:
            return acb(sampler.number(), sampler.number())
        low, high = self._tightest(variable, indices, 1), self._tightest(variable, indices, -1)
        return sampler.whole(low, high, variable.counts) if variable.whole else sampler.real(low, high)

    def _tightest(self, variable: Variable, indices: tuple[int, ...], direction: int) -> Limit | None:
        bounds = variable.lows if direction > 0 else variable.highs
        if not bounds or variable in self._drawing:
            return None
        self._drawing.add(variable)
        try:
            limits = [limit for bound in bounds if (limit := self._limit(bound, indices, direction))]
        finally:
            self._drawing.remove(variable)
        return max(limits, key=lambda limit: (direction * limit.value, limit.strict), default=None)

    def _limit(self, bound: Bound, indices: tuple[int, ...], direction: int) -> Limit | None:
        """Of two variables that bound each other, the first to be drawn keeps room for the second."""
        term = bound.rule.term
        if bound.members is not TRUE and not self.indexed(bound.rule._replace(term=bound.members), indices).holds(
            bound.members
        ):
            return None
        if term.op == "num":
            return Limit(fmpq(term.number.numerator, term.number.denominator), bound.strict)
        others = [self.space.variable(head) for head in term.free.difference(bound.rule.parameters)]
        if any(other in self._drawing for other in others):
            return None
        other = others[0] if term.op == "sym" and others and not indices else None
        if other and not (other.counts or other.formula or (other, (), ()) in self.cells):
            limit = self._tightest(other, (), direction)
            return limit and Limit(limit.value, limit.strict or bound.strict)
        return inner_limit(self.follow(bound.rule, indices), bound.strict, direction)
