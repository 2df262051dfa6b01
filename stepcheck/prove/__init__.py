"""The prover: symbolic arguments only."""

from .closed_forms import closed_form, leading_term, limit_fails
from .forms import Stuck
from .proof import EXHAUSTED, Proof, contradictory, prove

__all__ = ["EXHAUSTED", "Proof", "Stuck", "closed_form", "contradictory", "leading_term", "limit_fails", "prove"]
