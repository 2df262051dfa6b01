"""A record of what was claimed and how it fared, so that an edit cannot weaken it unnoticed."""

from .comparing import regressions
from .stored import Baseline

__all__ = ["Baseline", "regressions"]
