"""A step as the page presents it, before any reading of it is made."""

from __future__ import annotations

from dataclasses import dataclass

from ..model import Lemma, Place, Role
from ..terms import Term
from .doubts import Doubt
from .lines import Side
from .rewriting import Order


@dataclass(slots=True)
class Row:
    place: Place
    order: Order
    role: Role = Role.CLAIM
    claim: Term | None = None
    written: Term | None = None
    """The statement on the page, if the claim says more than that."""
    sides: tuple[Side, ...] = ()
    """The formulas that the claim was made from."""
    head: Term | None = None
    """The first side of its chain."""
    continues: bool = False
    """Whether its chain has other links."""
    text: str = ""
    reason: str = ""
    label: str | None = None
    previous: int | None = None
    resumes: bool = False
    """Whether its left side already has a value, which the right side should equal."""
    goal: bool = False
    """Whether it is a theorem, to be held against the end of its proof."""
    alone: bool = False
    """Whether it is claimed under the directives alone."""
    identity: Term | None = None
    """For an equation that seems to follow from another, the identity that it might be instead."""
    premises: tuple[Lemma, ...] = ()
    """The equations from earlier displays that it is taken to follow from."""
    local: tuple[Term, ...] = ()
    """What qualifies it, as in "for x > 0"."""
    doubt: Doubt | None = None
    suspect: str | None = None
