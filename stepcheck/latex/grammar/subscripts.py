r"""Subscripts: the `i` of `x_i` is an index, the `X` of `\sigma_X` is part of a name, and `n_{i\bullet}` has both."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import Term, number, replace, sym
from ..lexer.brackets import shown
from ..lexer.symbols import GREEK, INDEX_LETTERS, LETTERS, SCRIPTS, is_capital, is_letter, is_number, is_word, is_words
from ..lexer.tokens import spell
from ..survey import ABBREVIATIONS, POINTS

if TYPE_CHECKING:
    from .reader import Reader, Span

    #: What may be one index: a run of tokens, or a digit of `a_{12}`.
    Piece = Span | int

#: Letters that are an index on a known family, and part of the name on any other letter.
_COUNTS = frozenset("mnpqrsdIJKLMNT")
_ARITHMETIC = frozenset(("+", "-", "/", "(", r"\cdot", r"\frac", r"\lfloor", r"\lceil"))
_IN_INDEX = _ARITHMETIC | SCRIPTS | {"{", "}", ")", r"\rfloor", r"\rceil"}


def label_of(texts: list[str], mark: str = "_") -> str:
    return spell((mark, "{", *(text if is_words(text) else shown(text) for text in texts), "}"))


def _is_counter(reader: Reader, text: str) -> bool:
    return text in INDEX_LETTERS or text in reader.counters


def counts(reader: Reader, span: Span) -> bool:
    """Whether the subscript is just index letters."""
    return all(text == "," or (text != "t" and _is_counter(reader, text)) for text in reader.texts[span[0] : span[1]])


def vector_of(reader: Reader, name: str) -> str | None:
    r"""The declared vector of which `name` with an index is an entry: `x` or `\mathbf{x}` for `x_i`."""
    notation = reader.notation
    bold = () if name in notation.defined else (rf"\mathbf{{{name}}}", rf"\boldsymbol{{{name}}}", rf"\vec{{{name}}}")
    return next((vector for vector in (name, *bold) if vector in notation.vectors), None)


def subscript(reader: Reader, name: str, span: Span, called: bool = False) -> tuple[str, tuple[Term, ...]]:
    """What the name gains (nothing, `_0`, or `_{X,#}` with a `#` for each index), and the indices."""
    notation = reader.notation
    written = reader.texts[span[0] : span[1]]
    if len(written) == 1 and written[0] in INDEX_LETTERS and not notation.names:
        return "", (sym(written[0]),)
    label = label_of(written)
    named = name + label in notation.names and set(reader.counters).isdisjoint(written)
    if named or ("".join(written) in ABBREVIATIONS and set(reader.bound).isdisjoint(written)):
        return label, ()
    pieces = _pieces(reader, span, name in notation.pairs or name == r"\delta")
    family = name in notation.families or (written[0].isdigit() and written != ["0"] and bool(vector_of(reader, name)))
    if name == r"\delta" and len(pieces) == 2 and _is_kronecker(written):
        return "", tuple(_index(reader, piece) for piece in pieces)
    certain = [_is_always_index(reader, piece, name, called) for piece in pieces]
    if (family or any(certain)) and all(
        sure or _may_be_index(reader, piece) for sure, piece in zip(certain, pieces, strict=True)
    ):
        return "", tuple(_index(reader, piece) for piece in pieces)
    counters = [text for text in written if _is_counter(reader, text) and text not in POINTS]
    word = all(map(str.isalpha, written)) and not (len(written) == 2 and counters in (["i"], ["j"]))
    if word and not set(reader.counters).isdisjoint(written):
        words = f"the subscript of {name} is a word", f"the subscript of {name} holds an index"
        word = reader.prefers(f"index:{name}{label}", len(written) > 2 or POINTS.issuperset(written), *words, span[0])
    if word or not counters:
        return label, ()
    return "_{" + spell("#" if text in counters else shown(text) for text in written) + "}", tuple(map(sym, counters))


def _is_kronecker(written: list[str]) -> bool:
    r"""Any two small letters are the indices of δ, as in `\delta_{mn}`, and so are a letter and a number."""
    letters = [text for text in written if text != "," and not text.isdigit()]
    return bool(letters) and all(text in LETTERS and not is_capital(text) for text in letters)


def _pieces(reader: Reader, span: Span, several: bool) -> list[Piece]:
    """Split a subscript at its commas, or else between its symbols. `x_{2i}` has one index unless x has `several`."""
    texts = reader.texts
    parts = reader.split(span, ",")
    if len(parts) > 1:
        return list(parts)
    start, end = span
    top = list(reader.level(start, end))
    words = [texts[at] for at in top]
    if len(words) == 1 and several and words[0].isdigit() and len(words[0]) <= 4:
        return list(map(int, words[0]))
    placeholder = words[-1:] in (["+"], [r"\cdot"]) or words[:1] == [r"\cdot"]
    if not placeholder and not _ARITHMETIC.isdisjoint(words):
        leading = len(words) > 2 and words[0] in INDEX_LETTERS and words[1] in INDEX_LETTERS
        return [(start, start + 1), (start + 1, end)] if leading else [span]
    if len(words) == 2 and words[0].isdigit() and words[0] not in ("0", "1") and words[1].islower() and not several:
        return [span]
    firsts = [at for at in top if texts[at] not in SCRIPTS and texts[at] != "{"]
    return list(zip(firsts, [*firsts[1:], end], strict=False)) or [span]


def _is_always_index(reader: Reader, piece: Piece, name: str, called: bool) -> bool:
    r"""Whether the piece is an index on any letter. A function depends on a parameter, as `p_\theta(x)` does."""
    if isinstance(piece, int) or piece[0] == piece[1]:
        return False
    texts = reader.texts[piece[0] : piece[1]]
    first = texts[0]
    if len(texts) == 1:
        parameter = first in ("n", "m", "w", r"\mathbf{w}") or (
            first.removeprefix(r"\boldsymbol{").rstrip("}") in GREEK
        )
        if first in POINTS and name in (r"\mu", r"\sigma") and first in reader.counters:
            words = f"the subscript of {name} is an index", f"the subscript of {name} names a variable"
            return reader.prefers(f"index:{name}_{first}", not _stands_alone(reader, first), *words, piece[0])
        return _is_counter(reader, first) or (called and parameter and not is_capital(first))
    letters = [text for text in texts if is_letter(text)]
    if not letters or any(map(is_word, letters)) or (reader.closers.get(piece[0]) == piece[1] - 1 and first == "("):
        return False
    if not all(is_letter(text) or is_number(text) or text in _IN_INDEX for text in texts) or texts[-1] in _ARITHMETIC:
        return False
    if texts[1] in SCRIPTS:
        return not is_capital(first) and any(_is_counter(reader, letter) for letter in letters)
    if _ARITHMETIC.isdisjoint(texts) or r"\cdot" in texts:
        return is_number(first) and all(_is_counter(reader, letter) or letter in "nm" for letter in letters)
    return all(not is_capital(letter) or letter in _COUNTS for letter in letters)


def _stands_alone(reader: Reader, letter: str) -> bool:
    """Whether the letter occurs outside every subscript, as a variable that a subscript could name."""
    texts = reader.texts
    scripts = [(at + 1, reader.closers.get(at + 1, at + 1)) for at, text in enumerate(texts) if text == "_"]
    places = (at for at, text in enumerate(texts) if text == letter)
    return any(not any(start <= at <= end for start, end in scripts) for at in places)


def _may_be_index(reader: Reader, piece: Piece) -> bool:
    if isinstance(piece, int):
        return True
    texts = reader.texts[piece[0] : piece[1]]
    first = texts[0] if texts else ""
    if texts[1:2] not in ([], ["_"], ["'"]):
        return len(texts) == 2 and first == "-" and texts[1].isdigit()
    return first.isdigit() or first in _COUNTS or (first in reader.notation.indices and first not in POINTS)


def _index(reader: Reader, piece: Piece) -> Term:
    if isinstance(piece, int):
        return number(piece)
    with reader.binding(("i", "j", "e")):
        return reader.value(piece)


def entry_indices(reader: Reader, span: Span) -> tuple[Term, ...]:
    """The row and column of `[AB]_{ij}`, or nothing if the subscript is something else."""
    pieces = _pieces(reader, span, several=True)
    if len(pieces) <= 2 and all(
        _is_always_index(reader, piece, "", False) or _may_be_index(reader, piece) for piece in pieces
    ):
        return tuple(_index(reader, piece) for piece in pieces)
    return ()


def sizes(reader: Reader, span: Span) -> tuple[Term, ...]:
    r"""The sizes of `I_n`, `0_{n,p}` or `\mathbb{R}^{n \times p}`, or nothing if the script is something else."""
    texts = reader.texts[span[0] : span[1]]
    parts = reader.split(span, r"\times" if r"\times" in texts else ",")
    if len(parts) > 2 or not texts or texts[0] in ("A", "B", "f", r"\{", "[") or not reader.starts_operand(span[0]):
        return ()
    return tuple(map(reader.value, parts))


def as_variable(variable: Term, body: Term) -> tuple[Term, Term] | None:
    r"""A symbol that a binder can take, and the body in it. In `\int f(x_1, x_2) dx_1` the member x₁ becomes one."""
    if variable.op == "sym":
        return variable, body
    if (
        variable.op != "idx"
        or "#" in variable.name
        or any(index.args or index.op == "const" for index in variable.args)
    ):
        return None
    others = [part for part in body.walk() if part.op == "idx" and part.head is variable.head and part is not variable]
    binds = any(part.op != "idx" and not variable.free.isdisjoint(part.bound) for part in body.walk())
    if binds or (others and any(index.free for part in (variable, *others) for index in part.args)):
        return None
    symbol = sym(variable.name + label_of([str(index.constant) for index in variable.args]))
    return symbol, replace(body, {variable: symbol})
