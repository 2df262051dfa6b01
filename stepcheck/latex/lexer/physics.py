"""The commands of the package `physics` whose meaning depends on the brackets that follow them."""

from __future__ import annotations

from collections.abc import Callable

from .symbols import commands
from .tokens import Token, as_written, lex, placed, pop_argument, pop_optional, pop_until, skip, upcoming

#: Takes a command's arguments from the stack, and returns what it stands for.
Expansion = Callable[[Token, list[Token]], list[Token]]

SIZES = commands("big Big bigg Bigg")
_MATRICES = {"(": (")", "pmatrix"), "[": ("]", "bmatrix"), "|": ("|", "vmatrix"), "{": ("}", "matrix")}
_PAULI = {"x": r"0&1\\1&0", "y": r"0&-i\\i&0", "z": r"1&0\\0&-1", "0": r"1&0\\0&1"}
#: The most rows or columns of a matrix that a command fills.
_LARGEST = 20


def written(source: str, at: Token) -> list[Token]:
    return [(text, at[1], at[2], spaced) for text, _, _, spaced in lex(source)]


def skip_size(stack: list[Token]) -> None:
    if upcoming(stack) in SIZES:
        stack.pop()


def _enclosed(stack: list[Token], opener: str, closer: str) -> list[Token]:
    """The tokens up to the closer that matches an opener just taken."""
    inside = pop_until(stack, closer)
    while stack and opener != closer and sum((one[0] == opener) - (one[0] == closer) for one in inside) > 0:
        inside += (*placed(closer, inside[-1]), *pop_until(stack, closer))
    return inside


def quantity(use: Token, stack: list[Token]) -> list[Token]:
    r"""`\qty{x}` prints its braces. Other brackets only grow."""
    skip_size(stack)
    if upcoming(stack) == "{":
        return [*placed([r"\{"], use), *pop_argument(stack), *placed([r"\}"], use)]
    if skip(stack, "|"):
        return [*written(r"\left|", use), *pop_until(stack, "|"), *written(r"\right|", use)]
    return []


def _matrix(use: Token, stack: list[Token]) -> list[Token]:
    skip(stack, "*")
    if (opener := upcoming(stack)) not in _MATRICES:
        return []
    stack.pop()
    closer, name = _MATRICES[opener]
    inside = pop_until(stack, "}") if opener == "{" else _enclosed(stack, opener, closer)
    return [*written(rf"\begin{{{name}}}", use), *inside, *written(rf"\end{{{name}}}", use)]


def _evaluated(use: Token, stack: list[Token]) -> list[Token]:
    r"""`\eval{f}_a^b`, `\eval(f|_a^b` and `\eval[f|_a^b`."""
    skip(stack, "*")
    inside = pop_until(stack, "|") if skip(stack, "(") or skip(stack, "[") else pop_argument(stack)
    return [*written(r"\left.", use), *inside, *written(r"\right|", use)]


def _differential(use: Token, stack: list[Token]) -> list[Token]:
    order = pop_optional(stack)
    return written(r"\mathrm{d}", use) + ([*placed("^{", use), *order, *placed("}", use)] if order else [])


def _braket(use: Token, stack: list[Token]) -> list[Token]:
    """One state stands for both, unless it has a bar, as it does for the package `braket`."""
    skip(stack, "*")
    first = pop_argument(stack)
    whole = any(token[0] in ("|", r"\mid", r"\vert") for token in first)
    second = [] if whole else [*placed("|", use), *(pop_argument(stack) if upcoming(stack) == "{" else first)]
    return [*placed([r"\langle"], use), *first, *second, *placed([r"\rangle"], use)]


def _count(stack: list[Token]) -> int:
    digits = as_written(pop_argument(stack))
    return int(digits) if digits.isascii() and digits.isdecimal() and len(digits) < 3 else 0


def _grid(use: Token, rows: int, columns: int, cell: Callable[[int, int], list[Token]]) -> list[Token]:
    if not 0 < min(rows, columns) <= max(rows, columns) <= _LARGEST:
        return written(rf"\errmessage{{the size of this {use[0]} is not understood}}", use)
    found: list[Token] = []
    for row in range(rows):
        for column in range(columns):
            found += (*placed(["&"] if column else ["\\\\"] * bool(row), use), *cell(row, column))
    return found


def _identity(use: Token, stack: list[Token]) -> list[Token]:
    size = _count(stack)
    return _grid(use, size, size, lambda row, column: placed("01"[row == column], use))


def _zeros(use: Token, stack: list[Token]) -> list[Token]:
    rows = _count(stack)
    return _grid(use, rows, _count(stack) if upcoming(stack) == "{" else rows, lambda *_: placed("0", use))


def _filled(use: Token, stack: list[Token]) -> list[Token]:
    numbered, entry, rows, columns = skip(stack, "*"), pop_argument(stack), _count(stack), _count(stack)

    def cell(row: int, column: int) -> list[Token]:
        return entry + written(f"_{{{str(row + 1) * (rows > 1)}{str(column + 1) * (columns > 1)}}}" * numbered, use)

    return _grid(use, rows, columns, cell)


def _diagonal(use: Token, stack: list[Token]) -> list[Token]:
    filler, rest = pop_optional(stack) or placed("0", use), pop_argument(stack)[::-1]
    entries = []
    while rest:
        entries.append(pop_until(rest, ","))
    size = 0 if any(token[0] == "&" for entry in entries for token in entry) else len(entries)
    across = use[0] in (r"\admat", r"\antidiagonalmatrix")
    return _grid(use, size, size, lambda i, j: entries[i] if j == (size - 1 - i if across else i) else filler)


def _pauli(use: Token, stack: list[Token]) -> list[Token]:
    name = as_written(pop_argument(stack))
    return written(_PAULI.get({"1": "x", "2": "y", "3": "z"}.get(name, name), ""), use)


COMMANDS: dict[str, Expansion] = {
    r"\quantity": quantity,
    **dict.fromkeys(commands("mqty matrixquantity smqty smallmatrixquantity"), _matrix),
    **dict.fromkeys(commands("eval evaluated"), _evaluated),
    **dict.fromkeys(commands("dd differential"), _differential),
    **dict.fromkeys(commands("braket Braket ip innerproduct"), _braket),
    **dict.fromkeys(commands("imat identitymatrix"), _identity),
    **dict.fromkeys(commands("zmat zeromatrix"), _zeros),
    **dict.fromkeys(commands("xmat xmatrix"), _filled),
    **dict.fromkeys(commands("dmat diagonalmatrix admat antidiagonalmatrix"), _diagonal),
    **dict.fromkeys(commands("pmat paulimatrix"), _pauli),
}
