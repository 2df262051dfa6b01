"""Why a formula was not read, and the limits past which it is refused."""

from __future__ import annotations

#: The most brackets, arguments and operators that may stand inside one another.
DEEPEST_NESTING = 50
#: The most levels that the term of a formula may have.
DEEPEST_TERM = 120
#: The most digits in one number.
LONGEST_NUMBER = 1_000
#: The most tokens that one use of a macro may produce.
LONGEST_EXPANSION = 10_000
#: The most tokens that macros may add to one formula.
LONGEST_GROWTH = 200_000

TOO_DEEP = f"the formula is nested more than {DEEPEST_NESTING} levels deep"


class ParseError(ValueError):
    """`cause` at `offset` in the source. A `suspect` is a likely typo, not merely notation that is unknown."""

    def __init__(self, cause: str, offset: int, suspect: bool = False) -> None:
        super().__init__(cause, offset, suspect)
        self.cause, self.offset, self.suspect = cause, offset, suspect

    def __str__(self) -> str:
        return self.cause
