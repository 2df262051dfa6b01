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

#: What a mistake in stepcheck would raise.
OWN_FAILURES = (ArithmeticError, AssertionError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)

TOO_DEEP = f"the formula is nested more than {DEEPEST_NESTING} levels deep"


class ParseError(ValueError):
    """`cause` at `offset` in the source. A `suspect` is a likely typo, not merely notation that is unknown."""

    def __init__(self, cause: str, offset: int, suspect: bool = False) -> None:
        super().__init__(cause, offset, suspect)
        self.cause, self.offset, self.suspect = cause, offset, suspect

    def __str__(self) -> str:
        return self.cause


def own_failure(error: Exception) -> str:
    """The cause to report if stepcheck itself fails on a formula."""
    if isinstance(error, RecursionError):
        return TOO_DEEP
    return f"a bug in stepcheck stopped it, please report it ({type(error).__name__}: {str(error)[:200]})"


class NoMeaning(ParseError):
    """Notation that is well formed, such as an operator on its own. The term that has it is kept as it is written."""
