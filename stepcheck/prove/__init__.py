"""The prover: symbolic arguments only."""

from .closed_forms import closed_form, limit_fails
from .forms import Stuck
from .proof import EXHAUSTED, Proof, contradictory, prove

__all__ = ["EXHAUSTED", "Proof", "Stuck", "closed_form", "contradictory", "limit_fails", "prove"]
