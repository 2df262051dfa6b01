"""The exact statements that stand for an approximate one."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...terms import Term
from ...terms.approximations import Approach


class Figure(NamedTuple):
    """What a rounded number should have been: `value`, to the nearest `unit`, in the place of `digits` in `written`."""

    value: Term
    unit: Fraction
    digits: Term
    written: Term


@dataclass(frozen=True)
class Meaning:
    """A proof shows the `claim`. A counterexample contradicts the `weaker` one, which says all that is surely meant."""

    claim: Term
    weaker: Term
    no_counterexample: str | None = None
    leeway: str = "it holds only more roughly than its terms suggest"
    """Why it is open if the claim fails and the weaker one does not."""
    provisos: tuple[Term, ...] = ()
    """What samples must bear out before a counterexample counts."""
    whole: Term | None = None
    """The claim with its series read from their pattern, which is tried first."""
    approach: Approach | None = None
    sides: tuple[Term, ...] = ()
    """Numbers to show for the two sides."""
    figure: Figure | None = None
    mismatch: tuple[str, str] | None = None
    """Two dimensions that should have been the same."""
