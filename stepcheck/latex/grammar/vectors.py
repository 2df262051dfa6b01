"""Whether a term is a number, a vector or a matrix, which decides what bars, dots and angles round it mean."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ...terms import ONE, Term, node, sym
from ...terms.shapes import ShapeError, Shapes
from ..lexer.symbols import is_bold, is_capital

if TYPE_CHECKING:
    from .reader import Reader

_SIZE = sym("n")


def is_vector_name(reader: Reader, name: str) -> bool:
    return name in reader.notation.vectors or r"\vec{" in name or (is_bold(name) and not is_capital(name))


def kind_of(reader: Reader, term: Term) -> Literal["number", "vector", "matrix", "unknown"]:
    """Sizes are not compared. A small letter that is known to be no number is a vector."""
    facts = []
    for part in term.find(("sym", "idx", "apply")):
        known = part.name in reader.notation.matrices or (part.op == "sym" and reader.is_matrix(part))
        if is_vector_name(reader, part.name) and (part.op == "sym" or is_bold(part.name)):
            facts.append(node("member", part, node("space", _SIZE)))
        elif known and not (part.op == "idx" and (len(part.args) > 1 or part.name in reader.notation.vectors)):
            facts.append(node("member", part, node("space", *[_SIZE] * (1 + is_capital(part.name)))))
    if any(part.op == "opaque" and reader.is_matrix(part) for part in term.walk()):
        return "vector" if term.op == "opaque" and r"\times" in term.template else "unknown"
    try:
        shape = Shapes(facts, lambda a, b: ONE not in (a, b)).of(term)
    except ShapeError:
        return "unknown"
    return "number" if shape is None else "vector" if ONE in shape else "matrix"
