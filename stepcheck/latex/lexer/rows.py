"""The rows of a display, each as the pieces that stand outside all brackets."""

from __future__ import annotations

from .symbols import ARROWS, CASES, CLOSER_OF, CLOSERS, END, MATRIX, RELATIONS, is_connective, is_letter, is_words
from .tokens import NOTE, Token

GAPS = ("&", r"\quad")
#: Runs of prose are joined up to this many characters, so that joining them takes linear time.
_LONGEST_WORDS = 200
_BREAK = "\\\\"


class Row:
    """A piece is one token, or a bracket with all it encloses. `texts` has the first text of each, then ""."""

    def __init__(self, pieces: list[list[Token]]) -> None:
        self.pieces = pieces
        self.texts = [piece[0][0] for piece in pieces] + [""]
        self._relations: dict[tuple[str, ...], list[bool]] = {}

    def next(self, at: int) -> int:
        """The first position from here that is no gap or label."""
        while self.texts[at] in GAPS or self.texts[at].startswith(NOTE):
            at += 1
        return at

    def is_symbol(self, at: int) -> bool:
        """Whether a letter stands here with at most a subscript, before a comma, a relation or the end."""
        end = at + 1
        if self.texts[at] and self.texts[end] == "_":
            end = min(end + 2, len(self.pieces))
        return is_letter(self.texts[at]) and (self.texts[end] in ("", ",", ":", *GAPS) or self.texts[end] in RELATIONS)

    def has_relation(self, start: int, stops: tuple[str, ...] = ()) -> bool:
        """Whether a relation comes before any arrow, connecting word or one of the `stops`."""
        if self.texts[start] in RELATIONS:
            return True
        if stops not in self._relations:
            found = [False] * len(self.texts)
            for at in reversed(range(len(self.pieces))):
                text = self.texts[at]
                stopped = text in stops or text in ARROWS or is_connective(text)
                found[at] = text in RELATIONS or (found[at + 1] and not stopped)
            self._relations[stops] = found
        return self._relations[stops][start]


def rows(tokens: list[Token]) -> list[Row]:
    """A bracket may span a line break, but one that is left open ends where the next row's relation begins."""
    pieces: list[list[Token]] = []
    found = [pieces]
    depth = environments = 0
    for at, token in enumerate(tokens):
        text = token[0]
        if text == _BREAK and not environments and (not depth or _restarts(tokens, at + 1)):
            found.append(pieces := [])
            depth = 0
        elif depth or (text in ("_", "{") and pieces and _awaits_subscript(pieces[-1], text)):
            pieces[-1].append(token)
        elif " " not in text:
            pieces.append([token])
        elif text.startswith(NOTE + "over") and tokens[at + 1 : at + 2] and tokens[at + 1][0] == "_":
            continue
        elif is_words(text) and pieces and is_words(before := pieces[-1][0][0]) and len(before) < _LONGEST_WORDS:
            pieces[-1] = [(before + text[1:], pieces[-1][0][1], *token[2:])]
        else:
            pieces.append([token])
        if text in CLOSER_OF:
            depth += 1
            environments += text in (MATRIX, CASES)
        elif text in CLOSERS and depth:
            depth -= 1
            environments -= text == END and environments > 0
    return list(map(Row, found))


def _awaits_subscript(piece: list[Token], text: str) -> bool:
    r"""The subscript of `\propto_x` belongs to the relation."""
    return piece[0][0] in RELATIONS and (piece[-1][0] == "_") == (text == "{") and piece[-1][0] != "}"


def _restarts(tokens: list[Token], start: int) -> bool:
    """Whether the row that starts here has a relation at its start or at an alignment mark."""
    for at in range(start, len(tokens)):
        text = tokens[at][0]
        if text == _BREAK:
            break
        if (text in RELATIONS or text in ARROWS) and (
            at == start or any(near[0] == "&" for near in tokens[at - 1 : at + 2])
        ):
            return True
    return False
