"""What a display says in other places than its rows: in a system, at a brace, in a remark, or as a modulus."""

from __future__ import annotations

from collections.abc import Iterator

from ..lexer.brackets import Brackets
from ..lexer.rows import GAPS, Row, rows
from ..lexer.symbols import ARROWS, BINARY, CASES, MATRIX, PUNCTUATION, RELATIONS, is_words
from ..lexer.tokens import NOTE, SPACE, WORDS, Token, lex, placed
from ..lexer.typography import regular
from ..wording import Caveat
from .display import Statement

_SYSTEMS = (CASES, MATRIX)
_BRACES = (r"\underbrace", r"\overbrace")
_ENDS_MODULUS = frozenset(("", *GAPS, *PUNCTUATION, *ARROWS, *RELATIONS))


def with_systems(tokens: list[Token]) -> list[Token]:
    """The tokens with each `cases` or matrix of statements that is no side itself as rows that "and" joins."""
    if all(token[0] not in _SYSTEMS for token in tokens):
        return tokens
    found: list[Token] = []
    for number, row in enumerate(rows(tokens)):
        found += placed(["\\\\"], found[-1] if found else tokens[0]) if number else ()
        before = ""
        for at, piece in enumerate(row.pieces):
            after = row.texts[row.next(at + 1)]
            alone = all(text not in RELATIONS and text not in BINARY for text in (before, after))
            inside = rows(piece[1:-1]) if piece[0][0] in _SYSTEMS and alone else []
            inside = [one for one in inside if one.texts[one.next(0)]]
            if inside and all(map(_is_statement, inside)):
                for position, one in enumerate(inside):
                    found += placed(["\\\\", WORDS + "and"] if position else [r"\quad"], one.pieces[0][0])
                    found += (token for part in one.pieces for token in part)
            else:
                found += piece
            before = before if piece[0][0] in GAPS else piece[0][0]
    return found


def _is_statement(row: Row) -> bool:
    """Whether a row of cases has a relation in its first cell or at its first mark, and so is no value."""
    first = row.next(0)
    mark = next((at for at in range(first, len(row.pieces)) if row.texts[at] in ("&", ",")), len(row.pieces))
    return not RELATIONS.keys().isdisjoint(row.texts[first : row.next(mark) + 1])


def brace_claims(tokens: list[Token]) -> Iterator[list[Token]]:
    r"""The statement of each `\underbrace{part}_{= value}`, and each label that is a statement itself."""
    starts = [at for at, token in enumerate(tokens) if token[0] in _BRACES]
    if not starts:
        return
    brackets = Brackets(tuple(token[0] for token in tokens))
    for start in starts:
        end = brackets.closers.get(start + 1, start)
        if brackets.texts[end + 1] not in ("_", "^") or end + 2 not in brackets.closers:
            continue
        label = [token for token in tokens[end + 3 : brackets.closers[end + 2]] if token[0] not in GAPS]
        texts = rows(label)[0].texts
        if texts[0] in RELATIONS:
            yield tokens[start + 2 : end] + label
        elif not RELATIONS.keys().isdisjoint(texts):
            yield label


def remark_tokens(source: str, note: Token) -> list[Token]:
    """The tokens of the source that a note carries, all in the note's place."""
    return [(text, note[1], note[2], spaced) for text, _, _, spaced in regular(lex(source))]


def modulus_at(row: Row, at: int, statement: Statement) -> tuple[list[Token], int] | None:
    r"""The modulus of a congruence that is given here, and where it ends. In `r = a \mod m` it is an operator."""
    text, piece = row.texts[at], row.pieces[at]
    if not statement.links:
        return None
    if text in ("(", "[") and len(piece) > 3 and piece[1][0] in (r"\mod", r"\bmod"):
        return piece[2:-1], at + 1
    is_apart = row.texts[at - 1] in (*GAPS, SPACE) and row.texts[row.next(at + 1)] in _ENDS_MODULUS
    if text in ("(", "[") and is_apart and statement.lacks_a_modulus and len(piece) == 3:
        statement.add_caveat(Caveat("a bracket after a congruence may be its modulus or a label", denies=True))
    if text == r"\pmod":
        return (row.pieces[at + 1][1:-1], at + 2) if row.texts[at + 1] == "{" else None
    if text not in (r"\mod", r"\bmod"):
        return None
    end = row.next(at + 1)
    while row.texts[end] not in _ENDS_MODULUS and not (is_words(row.texts[end]) or row.texts[end].startswith(NOTE)):
        end += 1
    left = rows(statement.tokens[: statement.cuts[0]])[0]
    congruence = any(link.symbol in ("equiv", "congruent") for link in statement.links)
    named = left.is_symbol(0) or not {r"\mod", r"\bmod"}.isdisjoint(token[0] for token in statement.tokens)
    if congruence or (text == r"\mod" and not named and row.texts[row.next(end)] not in RELATIONS):
        return [token for part in row.pieces[at + 1 : end] for token in part], end
    return None
