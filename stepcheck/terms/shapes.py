"""The shape of a term: a scalar, or a matrix of so many rows and columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import is_

from .binding import substitute
from .statements import unquantified
from .tree import OMITTED, ONE, ZERO, Term, add, mul, number

#: Rows and columns, or None for a scalar. A 1×1 product counts as a scalar. A size may be `OMITTED`, which fits any.
Shape = tuple[Term, Term] | None


class ShapeError(ValueError):
    """Shapes that do not fit. `problem` has a `{}` for each of `shapes`; `term` is where they meet."""

    def __init__(self, problem: str, term: Term, *shapes: Shape) -> None:
        super().__init__(problem)
        self.problem, self.term, self.shapes = problem, term, shapes


def _is_zero(term: Term) -> bool:
    """Whether it is the number 0, or plainly a multiple or a sum of it."""
    match term.op:
        case "mul":
            return any(map(_is_zero, term.args))
        case "add":
            return all(map(_is_zero, term.args))
        case "neg" | "div":
            return _is_zero(term.args[0])
    return term is ZERO


def _stated(sizes: Iterable[Term]) -> Term:
    return next((size for size in sizes if size is not OMITTED), OMITTED)


def _times(a: Term, b: Term) -> Term:
    return OMITTED if OMITTED in (a, b) else mul(*(size for size in (a, b) if size is not ONE))


class Shapes:
    """Shapes under some facts. `same` decides whether two different terms are the same size."""

    def __init__(self, facts: Iterable[Term], same: Callable[[Term, Term], bool] = is_) -> None:
        self.declared: dict[Term, tuple[Term, Term]] = {}
        self.same = same
        self._members: dict[Term, list[tuple[Term, Term]]] = {}
        self._known: dict[Term, Shape] = {}
        for fact in map(unquantified, facts):
            if fact.op == "member" and fact.args[1].op == "space":
                rows, columns = (*fact.args[1].args, ONE)[:2]
                self.declared[fact.args[0].head] = rows, columns
                if fact.args[0].op == "idx":
                    self._members.setdefault(fact.args[0].head, []).append((fact.args[0], fact.args[1]))

    def declared_for(self, term: Term) -> tuple[Term, Term]:
        """The rows and columns of a declared symbol. Those of a member of a family may depend on its indices."""
        stated = self._members.get(term.head, ())
        general = (pair for pair in stated if all(index.op == "sym" for index in pair[0].args))
        for member, space in (*(pair for pair in stated if pair[0] is term), *general):
            rows, columns = (*substitute(space, dict(zip(member.args, term.args, strict=True))).args, ONE)[:2]
            return rows, columns
        return self.declared[term.head]

    def of(self, term: Term) -> Shape:
        if term not in self._known:
            shape = self._infer(term)
            self._known[term] = None if shape == (ONE, ONE) else shape
        return self._known[term]

    def fit(self, a: Term, b: Term) -> bool:
        return a is b or OMITTED in (a, b) or self.same(a, b)

    def common(self, term: Term, parts: Iterable[Term], problem: str) -> Shape:
        """The shape that all the parts share. The number 0 fits any shape."""
        shapes = [self.of(part) for part in parts if not _is_zero(part)]
        result = shapes[0] if shapes else None
        for shape in shapes[1:]:
            if not all(map(self.fit, result or (ONE, ONE), shape or (ONE, ONE))):
                raise ShapeError(problem, term, result, shape)
            if result and OMITTED in result:
                result = shape
        return result

    def _square(self, term: Term) -> Shape:
        shape = self.of(term.args[0])
        if shape and not self.fit(*shape):
            raise ShapeError("a square matrix is needed here, not {}", term, shape)
        return shape

    def _product(self, term: Term) -> Shape:
        """Neighbours multiply as matrices, and a run that gives a 1×1 matrix is a scalar."""
        runs: list[tuple[Term, Term]] = []
        unsized = None
        for shape in filter(None, map(self.of, term.args)):
            if shape == (OMITTED, OMITTED):
                unsized = unsized if runs else shape
                continue
            if runs and self.fit(runs[-1][1], shape[0]):
                shape = runs.pop()[0], shape[1]
            if shape != (ONE, ONE):
                runs.append(shape)
        if len(runs) > 1:
            raise ShapeError("{} cannot be multiplied by {}", term, *runs[:2])
        return runs[0] if runs else unsized

    def _blocks(self, term: Term) -> Shape:
        """A zero, or an identity whose size is left out, takes the height of its row and the width of its column."""
        rows, columns = term.dimensions
        if not any(map(self.of, term.args)):
            return number(rows), number(columns)
        shapes = [(OMITTED, OMITTED) if _is_zero(block) else self.of(block) or (ONE, ONE) for block in term.args]
        heights = [_stated(shape[0] for shape in shapes[at * columns : (at + 1) * columns]) for at in range(rows)]
        widths = [_stated(shape[1] for shape in shapes[at::columns]) for at in range(columns)]
        for at, block in enumerate(term.args):
            if shapes[at] == (OMITTED, OMITTED) and not _is_zero(block) and block.op != "zeros":
                row, column = divmod(at, columns)
                pair = heights[row], widths[column]
                heights[row], widths[column] = _stated(pair), _stated(pair[::-1])
        height, width = (OMITTED if OMITTED in sizes else add(*sizes) for sizes in (heights, widths))
        return height, width

    def _call(self, term: Term) -> Shape:
        shapes = [self.of(arg) for arg in term.args]
        first = shapes[0] if shapes else None
        match term.function:
            case "transpose":
                return first and (first[1], first[0])
            case "det" | "trace":
                self._square(term)
            case "diag" if any(shape and (ONE not in shape or len(shapes) > 1) for shape in shapes):
                return OMITTED, OMITTED  # of blocks, or of a matrix, whose diagonal may be meant as a vector
            case "diag":
                size = first[first[0] is ONE] if first else number(len(shapes))
                return size, size
            case "kronecker":
                rows, columns = map(_times, *(shape or (ONE, ONE) for shape in shapes))
                return rows, columns
            case "hadamard":
                return self.common(term, term.args, "{} cannot be multiplied by {} entry by entry")
            case "norm" | "rank" | "abs" | "indicator":
                pass
            case _:
                return first
        return None

    @staticmethod
    def _derivative(body: Shape, variable: Shape) -> Shape:
        """The variable keeps its side, and the length of the body takes the other."""
        if not (body and variable):
            return body or variable
        length = body[0] if body[1] is ONE else body[1]
        return (length, variable[1]) if variable[0] is ONE else (variable[0], length)

    def _infer(self, term: Term) -> Shape:
        args = term.args
        match term.op:
            case "sym" | "idx" | "apply":
                return self.declared_for(term) if term.head in self.declared else None
            case "add":
                return self.common(term, args, "{} cannot be added to {}")
            case "rel":
                return self.common(term, args, "the left side is {} and the right side is {}")
            case "cases":
                return self.common(term, args[::2], "one case is {} and another is {}")
            case "mul":
                return self._product(term)
            case "div":
                if divisor := self.of(args[1]):
                    raise ShapeError("the divisor is {}", term, divisor)
                return self.of(args[0])
            case "pow":
                return self._square(term) or self.of(args[1])
            case "neg" | "expect" | "antiderivative" | "beside":
                return self.of(args[0])
            case "sum" | "prod" | "sum_over" | "prod_over" | "integral" | "integral_over" | "limit" | "at" | "bracket":
                return self.of(args[1])
            case "each":
                return self.of(args[2])
            case "diff":
                return self._derivative(*map(self.of, args))
            case "variance" | "covariance":
                left, right = self.of(args[0]), self.of(args[term.op == "covariance"])
                return (left[0] if left else ONE, right[0] if right else ONE)
            case "optimum" if term.optimum.startswith("arg") and len(term.bound) == 1:
                return self.of(term.bound[0])
            case "matrix":
                return self._blocks(term)
            case "identity":
                return args[0], args[0]
            case "unit":
                return args[0], ONE
            case "zeros" | "ones":
                return args[0], args[1]
            case "call":
                return self._call(term)
        return None
