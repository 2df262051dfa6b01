"""The working of a proved step: the lines that its author skipped, each with its law.

`search.py` proposes lines by rewriting both ends of the step with the `moves/`, until one of the `goals` can join them.
None of that is trusted: `lines.py` gives each line and each condition to the checker, and keeps a working only if all
are proved.
"""

from .laws import law_for
from .lines import Line, Reason, Working, Workings
from .signs import Ground

__all__ = ["Ground", "Line", "Reason", "Working", "Workings", "law_for"]
