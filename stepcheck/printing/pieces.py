"""A laid-out part of a formula, and how tightly it holds together."""

from __future__ import annotations

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from ..terms import Term
from .boxes import Box, fence, operator, words
from .signs import SIGNS
from .typed import typed

if TYPE_CHECKING:
    from .layout import Layout


class Level(IntEnum):
    """How tightly a piece holds together. It gets brackets where a higher level is needed."""

    ARROW = 0
    OR = 1
    AND = 2
    RELATION = 3
    SUM = 4
    NEGATIVE = 5
    SLASH = 6
    PRODUCT = 7
    FACTOR = 8
    POWER = 9
    ATOM = 10


class Piece(NamedTuple):
    box: Box
    level: Level = Level.ATOM
    closed: Box | None = None
    """For a piece that would reach over a factor after it, such as a sum: how it is written before one."""


def reaching(box: Box) -> Piece:
    return Piece(box, Level.FACTOR, fence(box))


def spelled(spelling: str) -> Box:
    """A function's or distribution's name, from its spelling in a table."""
    if "\\" + spelling.partition("^")[0] in SIGNS:
        return typed("\\" + spelling)
    return operator(spelling) if spelling.isascii() and spelling.isalpha() else words(spelling)


#: How each kind of node is laid out.
Notation = dict[str, Callable[["Layout", Term], Piece]]
