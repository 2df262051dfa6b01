"""Which symbols are vectors and matrices, and of what size, from the way they are used."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import count

from ...terms import OMITTED, ONE, PI, ZERO, Op, Term, add, node, number, sym, value_of
from ..quantities import letter

Size = tuple[Term, Term]

#: What the name of a function's gradient starts with.
GRADIENT = r"\nabla "
_CAPITALS = frozenset(
    rf"\{name}" for name in ("Gamma", "Delta", "Theta", "Lambda", "Pi", "Sigma", "Phi", "Psi", "Omega")
)
_USUAL_SCALARS = frozenset(("n", "N", r"\sigma", r"\tau", r"\lambda", r"\nu", r"\rho", r"\eta"))
_BOLD = (r"\mathbf", r"\boldsymbol", r"\bm", r"\vec")
_TRANSPARENT = {"neg": 0, "div": 0, "expect": 0, "sum": 1, "sum_over": 1, "integral": 1, "integral_over": 1, "at": 1}
_OF_MATRICES: tuple[Op, ...] = ("matrix", "identity", "zeros", "ones", "entry")
_NAMED: tuple[Op, ...] = ("sym", "idx", "apply")
#: The functions that have the size of their operands, and are never applied to a square matrix as a whole.
_ENTRYWISE = ("hadamard", "tanh")
_ROUNDS = 4


def is_capital(term: Term) -> bool:
    name = letter(term)
    return name in _CAPITALS or (len(name) == 1 and name.isupper())


def is_matrix_notation(term: Term) -> bool:
    if term.op == "call":
        return term.function in ("transpose", "det", "trace", "rank", "norm", "kronecker", "hadamard", "diag")
    return term.op in _OF_MATRICES


def uses_matrix_notation(term: Term) -> bool:
    return term.has(_OF_MATRICES) or any(map(is_matrix_notation, term.find(("call",))))


def is_bold(symbol: Term) -> bool:
    return any(font in symbol.name for font in _BOLD)


def infer_sizes(statements: Term, declared: Mapping[Term, Size], scalars: Collection[Term]) -> dict[Term, Size]:
    """The size of each symbol that is no scalar. A declared size may be `OMITTED`; unknown ones get new symbols."""
    if not (declared or _may_have_matrices(statements)):
        return {}
    _, *parts = statements.walk()
    kinds = _Kinds(parts, declared, scalars)
    if not kinds.columns:
        return {}
    sizes = _Sizes(kinds.columns, declared)
    for statement in statements.args:
        sizes.of(statement)
    for part in parts:
        sizes.learn_names(part)
    return sizes.result({part for part in parts if part.op == "sym"})


def _may_have_matrices(term: Term) -> bool:
    """Whether there is anything for the search to start from."""
    return term.has(("definite",)) or any(map(_suggests_a_matrix, term.find(("sym", "call", *_OF_MATRICES))))


@lru_cache(maxsize=1024)
def _suggests_a_matrix(part: Term) -> bool:
    return is_capital(part) or is_bold(part) if part.op == "sym" else is_matrix_notation(part)


class _Kinds:
    """Spreads from transposes, traces and declarations to the factors and terms around them."""

    def __init__(self, parts: Sequence[Term], declared: Mapping[Term, Size], scalars: Collection[Term]) -> None:
        #: For each symbol that is no scalar, whether it is a column.
        self.columns = {head: size[1] is ONE for head, size in declared.items()}
        self.fixed = set(scalars)
        self.parts = parts
        #: What has a variance is no matrix, however it is spelt.
        self.random_vectors = {part.args[0] for part in parts if part.op == "variance"}
        for part in parts:
            if part.op == "call" and part.function in ("transpose", "det", "trace", "rank", "norm"):
                self.mark(part.args[0], sure=True)
            elif part.function == "hadamard":
                for factor in (arg for arg in part.args if arg.op != "apply"):
                    self.mark(factor)
            elif part.op == "sym" and is_bold(part):
                self.mark(part, sure=True)
            elif part.op == "call" and part.function == "abs":
                for factor in part.args[0].args if part.args[0].op == "mul" else part.args:
                    if factor.op == "sym" and letter(factor) in (r"\Sigma", r"\Lambda"):
                        self.mark(factor)
            elif part.op == "mul" and sum(map(_is_capital_factor, part.args)) > 1:
                for factor in part.args:
                    if factor.op == "pow" and value_of(factor.args[1]) == -1:
                        self.mark(factor)
            elif part.op == "entry" and len(part.args) == 3:
                for name in filter(is_capital, part.args[0].find(("sym",))):
                    self.mark(name)
            elif part.op == "definite":
                self.mark(part.args[0], sure=True)
            elif part.op == "apply" and part.name.startswith(GRADIENT):
                self.columns[part.head] = True
        self.seen: dict[Term, tuple[bool, bool]] = {}
        if not self.columns and not any(map(is_matrix_notation, parts)):
            return
        for _ in range(_ROUNDS):
            known, self.seen = len(self.columns), {}
            for part in parts:
                self.spread(part)
            if len(self.columns) == known:
                break

    @cached_property
    def unlikely(self) -> set[Term]:
        return {scalar for part in self.parts for scalar in _used_as_scalars(part)}

    def extent(self, term: Term) -> tuple[bool, bool]:
        """Whether a term is known to have several rows, and several columns."""
        if term not in self.seen:
            self.seen[term] = self._extent(term)
        return self.seen[term]

    def _extent(self, term: Term) -> tuple[bool, bool]:
        match term.op:
            case "sym" | "idx" | "apply" if term.head in self.columns:
                return True, not self.columns[term.head]
            case "call" if term.function == "transpose":
                return self.extent(term.args[0])[::-1]
            case "add" | "call" if term.op == "add" or term.function in _ENTRYWISE:
                return max(map(self.extent, term.args))
            case "mul" if extents := [extent for extent in map(self.extent, term.args) if any(extent)]:
                return extents[0][0], extents[-1][1]
            case "pow" if all(self.extent(term.args[0])):
                return True, True
            case "matrix":
                return term.dimensions[0] > 1, term.dimensions[1] > 1
            case "identity":
                return True, True
            case "diff" if is_gradient(term):
                return self.extent(term.args[1])
        return self.extent(term.args[_TRANSPARENT[term.op]]) if term.op in _TRANSPARENT else (False, False)

    def mark(self, term: Term, sure: bool = False) -> None:
        """Note that a term is no scalar."""
        if term.op in _NAMED:
            unlikely = term.op != "sym" or term in self.unlikely or letter(term) in _USUAL_SCALARS
            if term.head not in self.fixed and (sure or not unlikely):
                self.columns.setdefault(term.head, not is_capital(term) or term in self.random_vectors)
        elif term.op == "add":
            for arg in term.args:
                self.mark(arg, sure)
        elif term.op == "mul":
            factors = [arg for arg in term.args if arg.free and _base(arg).head not in self.fixed]
            if not any(_base(arg).head in self.columns or is_matrix_notation(_base(arg)) for arg in term.args):
                for factor in [arg for arg in factors if _is_capital_factor(arg)] or factors[-1:]:
                    self.mark(factor)
        elif term.op == "pow" and _is_capital_factor(term):
            self.mark(term.args[0], sure)
        elif is_gradient(term):
            self.mark(term.args[1], sure)
        elif term.op in _TRANSPARENT:
            self.mark(term.args[_TRANSPARENT[term.op]], sure)

    def spread(self, term: Term) -> None:
        if term.is_a("add", "rel") and any(any(self.extent(arg)) for arg in term.args):
            square = any(all(self.extent(arg)) for arg in term.args)
            for arg in term.args:
                is_named = term.op == "rel" and arg is term.args[0] and arg.op == "sym" and term.args[1].op == "matrix"
                self.mark(arg, sure=square and (is_named or _is_capital_member(_base(arg))))
                if is_named and square and arg in self.columns:
                    self.columns[arg] = False
        elif term.op == "mul" and any(any(self.extent(arg)) for arg in term.args):
            awaited = False
            for factor in term.args:
                if _is_capital_factor(factor) or (awaited and factor.is_a("sym", "add", "mul")):
                    self.mark(factor)
                elif _is_capital_member(factor) and any(all(self.extent(arg)) for arg in term.args):
                    self.mark(factor, sure=True)
                self.seen.pop(factor, None)
                awaited = self.extent(factor)[1] if any(self.extent(factor)) else awaited
            if (
                awaited
                and not self.extent(term)[0]
                and term.args[-1].is_a("idx", "apply")
                and term.args[-2].op != "add"
            ):
                self.mark(term.args[-1], sure=True)  # the xᵢ of wᵀxᵢ
        elif term.op == "distributed" and term.args[1].name == "normal" and len(term.args[1].args) == 2:
            self._spread_over_normal(term.args[0], *term.args[1].args)
        elif term.op == "density" and term.args[0].name == "normal" and len(term.args[0].args) == 2:
            self._spread_over_normal(term.args[1], *term.args[0].args)

    def _spread_over_normal(self, point: Term, mean: Term, covariance: Term) -> None:
        if any(self.extent(point) + self.extent(mean) + self.extent(covariance)):
            for part in (point, mean, covariance):
                self.mark(part)
            if point.op == "sym" and point in self.columns:
                self.columns[point] = True


def is_gradient(term: Term) -> bool:
    return term.op == "diff" and term.data == "nabla" and term.args[0].op == "apply"


def _base(factor: Term) -> Term:
    return factor.args[0] if factor.is_a("pow", "neg") else factor


def _is_capital_factor(factor: Term) -> bool:
    base = _base(factor)
    if factor.op == "pow" and base.is_a("add", "mul"):
        return value_of(factor.args[1]) == -1 and any(map(_is_capital_factor, base.args))
    return base.op == "sym" and is_capital(base)


def _is_capital_member(term: Term) -> bool:
    """Beside a matrix, Kₖ is one too, but Nₖ counts."""
    return term.op == "idx" and len(term.args) == 1 and is_capital(term) and letter(term) not in _USUAL_SCALARS


def _used_as_scalars(part: Term) -> Iterable[Term]:
    """Symbols that stand where a matrix cannot: below a bar, in an exponent or a limit, squared, or beside data."""
    match part.op:
        case "sym" if part.name.startswith((r"\bar", r"\overline")):
            places: Sequence[Term] = (part,)
        case "div":
            places = part.args[1:]
        case "pow":
            places = part.args[1:] if _is_capital_factor(part) else part.args
        case "sum" | "prod":
            places = part.args[2:]
        case "call" if part.function in ("log", "exp", "sqrt", "gamma"):
            places = part.args
        case "add" if any(_base(arg).op == "idx" for arg in part.args):
            places = [factor for arg in map(_base, part.args) for factor in (arg.args if arg.op == "mul" else (arg,))]
        case _:
            places = ()
    return (place for place in map(_base, places) if place.op == "sym")


class _Sizes:
    """Makes sizes equal wherever a sum or product needs it, but never two sizes that the author named."""

    def __init__(self, columns: Mapping[Term, bool], declared: Mapping[Term, Size]) -> None:
        self.same: dict[Term, Term] = {}
        self.numbers = count()
        self.known: dict[Term, Size | None] = {}
        self.sizes: dict[Term, Size] = {}
        for head, column in columns.items():
            rows, width = declared.get(head, (OMITTED, OMITTED))
            self.sizes[head] = self.named(rows), ONE if column and width is OMITTED else self.named(width)

    def named(self, size: Term) -> Term:
        return node("unknown", data=next(self.numbers)) if size is OMITTED else size

    def find(self, size: Term) -> Term:
        while size in self.same:
            size = self.same[size]
        return size

    def join(self, first: Term, second: Term) -> None:
        first, second = sorted((self.find(first), self.find(second)), key=lambda size: size.op != "unknown")
        if first is not second and first.op == "unknown" and not self._is_part_of(first, second):
            self.same[first] = second

    def _is_part_of(self, unknown: Term, size: Term) -> bool:
        size = self.find(size)
        return size is unknown or any(self._is_part_of(unknown, part) for part in size.args)

    def of(self, term: Term) -> Size | None:
        if term not in self.known:
            self.known[term] = self._infer(term, [self.of(arg) for arg in term.args])
        size = self.known[term]
        if size is None or (size := (self.find(size[0]), self.find(size[1]))) == (ONE, ONE):
            return None
        return size

    def _scalar(self, size: Size | None) -> None:
        if size and ONE in size:
            self.join(*size)

    def _infer(self, term: Term, sizes: list[Size | None]) -> Size | None:
        known = [size for size in sizes if size]
        match term.op:
            case "sym" | "idx" | "apply":
                return self.sizes.get(term.head)
            case "identity":
                return (self.named(term.args[0]),) * 2
            case "zeros" | "ones":
                return self.named(term.args[0]), self.named(term.args[1])
            case "matrix":
                return self._blocks(term, sizes)
            case _ if not known:
                return None
            case "add" | "rel" | "call" if term.op != "call" or term.function in _ENTRYWISE:
                for size in known[1:]:
                    self.join(size[0], known[0][0])
                    self.join(size[1], known[0][1])
                if any(
                    size is None and arg.op == "mul" and any(map(self.of, arg.args))
                    for arg, size in zip(term.args, sizes, strict=True)
                ):
                    self._scalar(known[0])
                return known[0]
            case "mul":
                return self._product(known)
            case "pow" | "definite" if sizes[0]:
                if ONE not in sizes[0]:
                    self.join(*sizes[0])
                return sizes[0]
            case "call" if term.function == "transpose":
                return known[0][::-1]
            case "call" if term.function in ("det", "trace") or (term.function == "abs" and ONE not in known[0]):
                self.join(*known[0])
            case "call" if term.function in ("exp", "log", "sqrt"):
                self._scalar(known[0])
            case "variance" | "covariance":
                return known[0][0], known[-1][0]
            case "diff":
                return (
                    known[0] if len(known) == 1 else (known[1][0], known[0][0] if known[0][1] is ONE else known[0][1])
                )
            case "law" if term.name == "normal":
                for size in known:
                    self.join(size[0], known[0][0])
                self.join(*(sizes[-1] or (ONE, ONE)))
                return known[0][0], ONE
            case "distributed" | "density" if len(known) == 2:
                self.join(known[0][0], known[1][0])
                self.join(known[0][1], known[1][1])
        return sizes[_TRANSPARENT[term.op]] if term.op in _TRANSPARENT else None

    def _product(self, sizes: list[Size]) -> Size | None:
        result = None
        for size in sizes:
            if result is None or (self.find(result[0]), self.find(result[1])) == (ONE, ONE):
                result = size
            else:
                if (self.find(result[1]) is ONE) == (self.find(size[0]) is ONE):
                    self.join(result[1], size[0])
                result = result[0], size[1]
        return result

    def _blocks(self, term: Term, sizes: list[Size | None]) -> Size | None:
        rows, columns = term.dimensions
        if not any(sizes):
            return number(rows), number(columns)
        for position, size in enumerate(sizes):
            row, column = sizes[position - position % columns], sizes[position % columns]
            if size and row and column and term.args[position] is not ZERO:
                self.join(size[0], row[0])
                self.join(size[1], column[1])
        heights = [size[0] if size else ONE for size in sizes[::columns]]
        widths = [size[1] if size else ONE for size in sizes[:columns]]
        return _total(heights), _total(widths)

    def learn_names(self, part: Term) -> None:
        """A row or column is as long as a sum over its entries, and the n of `(2π)^n |Σ|` is the size of Σ."""
        if part.is_a("sum", "prod") and part.args[2] is ONE:
            for member in part.args[1].walk():
                if member.is_a("idx", "entry") and member.args[-1] is part.args[0] and len(member.args) <= 2:
                    size = self.of(sym(member.name) if member.op == "idx" else member.args[0])
                    if size and size[1] is ONE:
                        self.join(size[0], part.args[3])
                if member.op == "entry" and len(member.args) == 3 and (size := self.of(member.args[0])):
                    for length in (one for one, at in zip(size, member.args[1:], strict=True) if at is part.args[0]):
                        self.join(length, part.args[3])
        elif part.is_a("mul", "div"):
            powers = [arg.args[1] for arg in part.args if arg.op == "pow" and PI in arg.args[0].walk()]
            squares = [self.of(arg.args[0]) for arg in part.args if arg.op == "call" and arg.function in ("det", "abs")]
            if len(powers) == len(squares) == 1 and powers[0].op == "sym" and squares[0]:
                self.join(squares[0][0], powers[0])

    def result(self, taken: Collection[Term]) -> dict[Term, Size]:
        names = (name for number in count(1) if (name := sym(f"d_{{{number}}}")) not in taken)

        def final(size: Term) -> Term:
            size = self.find(size)
            if size.op == "unknown":
                self.same[size] = next(names)
                return self.same[size]
            return size.with_args(map(final, size.args))

        sizes = {head: (final(rows), final(columns)) for head, (rows, columns) in self.sizes.items()}
        return {head: size for head, size in sizes.items() if size != (ONE, ONE)}


def _total(sizes: list[Term]) -> Term:
    return number(len(sizes)) if all(size is ONE for size in sizes) else add(*sizes)
