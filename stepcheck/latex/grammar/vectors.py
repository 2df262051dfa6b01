"""Whether a term is a number, a vector or a matrix, which decides what bars, dots and angles round it mean."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ...terms import ONE, Term, node, sym, transform
from ...terms.shapes import ShapeError, Shapes
from ...terms.templates import CROSS, CURL, DIFFERENTIAL, DIVERGENCE, DOT, GRADIENT, LAPLACIAN, NABLA, TRIPLE, pattern
from ..lexer.symbols import is_bold, is_capital

if TYPE_CHECKING:
    from .reader import Reader, Span

_SIZE = sym("n")
_ANY_VECTOR = sym(r"\vec{v}")


def is_vector_name(reader: Reader, name: str) -> bool:
    notation = reader.notation
    known = name in notation.vectors or name.partition("_")[0] in notation.spatial
    return known or r"\vec{" in name or (is_bold(name) and not is_capital(name))


def is_vector(reader: Reader, term: Term) -> bool:
    return kind_of(reader, term) == "vector"


def is_step_along_a_curve(reader: Reader, differential: Span, body: Term) -> bool:
    r"""Whether an integral's differential is the second factor of a dot product, as in `\vec{F} \cdot d\vec{r}`."""
    start = differential[0]
    is_dotted = reader.texts[start - 1] == r"\cdot" and is_vector_name(reader, reader.texts[start + 1])
    return is_dotted and is_vector(reader, body)


def _of_its_kind(term: Term) -> Term:
    """A plain number or vector in place of a product of vectors, a derivative of a field, or three coordinates."""
    form = pattern(term)
    if form in (CROSS, CURL, GRADIENT, NABLA, TRIPLE) or (term.op == "tuple" and len(term.args) == 3):
        return _ANY_VECTOR
    return ONE if form in (DOT, DIVERGENCE) else term.args[0] if form in (LAPLACIAN, DIFFERENTIAL) else term


def kind_of(reader: Reader, term: Term) -> Literal["number", "vector", "matrix", "unknown"]:
    """Sizes are not compared. A small letter that is known to be no number is a vector."""
    facts = []
    term = transform(term, _of_its_kind) if term.has(("opaque", "tuple")) else term
    uses = term.find(("sym", "idx", "apply"))
    in_space = any(part.name in reader.notation.spatial for part in uses)  # where the other letters are numbers
    for part in uses:
        known = not in_space and (
            part.name in reader.notation.matrices or (part.op == "sym" and reader.is_matrix(part))
        )
        if is_vector_name(reader, part.name) and (part.op == "sym" or is_bold(part.name)):
            facts.append(node("member", part, node("space", _SIZE)))
        elif known and not (part.op == "idx" and (len(part.args) > 1 or part.name in reader.notation.vectors)):
            facts.append(node("member", part, node("space", *[_SIZE] * (1 + is_capital(part.name)))))
    if any(part.op == "opaque" and reader.is_matrix(part) for part in term.walk()):
        return "unknown"
    try:
        shape = Shapes(facts, lambda a, b: ONE not in (a, b)).of(term)
    except ShapeError:
        return "unknown"
    return "number" if shape is None else "vector" if ONE in shape else "matrix"
