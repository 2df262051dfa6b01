"""What a working is made of, once it has been found and checked."""

from __future__ import annotations

from typing import NamedTuple

from ..terms import Term


class Ground(NamedTuple):
    """Why a condition holds: by a law, by earlier steps, or from some of the facts. It may be a fact itself."""

    statement: Term
    law: str | None = None
    steps: tuple[int, ...] = ()
    facts: tuple[Term, ...] = ()


class Reason(NamedTuple):
    """A law, as one line uses it."""

    name: str
    """In a student's words. A `{}` stands for the subject."""
    opposite: str
    """Its name if the line is read backwards."""
    subject: Term | None
    statement: str
    """The law, as words with formulas between dollar signs. It is empty if the name says it all."""
    instance: Term | None
    """What stands for the law's statement, where that is a definition, an assumption or an earlier result."""
    steps: tuple[int, ...]
    """The positions of the steps that gave the instance."""
    grounds: tuple[Ground, ...]
    is_an_outcome: bool
    """Whether the subject is something that the line finds, and not something that it starts from."""


class Line(NamedTuple):
    statement: Term
    """It has two sides, unless it is the whole step."""
    reasons: tuple[Reason, ...]
    supposing: Term | None = None
    """The premise under which it holds, in the working of an implication."""


Working = tuple[Line, ...]
