"""What all the cases of one attempt at a proof share."""

from dataclasses import dataclass, field

from ...laws import Instance
from ...terms import Term
from ..forms import Budget
from .area import Rulebook
from .variables import Variables


@dataclass
class Progress:
    rulebook: Rulebook
    budget: Budget
    quick: bool
    """Whether the costly searches are left out."""
    notes: tuple[Term, ...] = ()
    """What elaboration says of each random variable: that it is `integrable`, and on what its law `depends`."""
    variables: Variables = field(default_factory=Variables)
    cited: list[Instance] = field(default_factory=list)
    conditions: dict[Term, None] = field(default_factory=dict)
    """Unstated facts that the proof so far depends on."""
    suggestions: dict[Term, None] = field(default_factory=dict)
    """Unstated facts that would have let some rule apply."""
    active: list[object] = field(default_factory=list)
    """The rules and searches under way, innermost last. Few start again inside themselves."""
