"""The working of a proved step: the lines that its author skipped, each with its law.

`search.py` proposes lines by rewriting both ends of the step with the `moves/`, until one of the `goals` can join them.
None of that is trusted: `lines.py` gives each line and each condition to the checker, and keeps a working only if all
are proved. All that runs in a worker, at the request of `stepcheck.run.workings`.
"""

from .found import Ground, Line, Reason, Working
from .laws import law_for

__all__ = ["Ground", "Line", "Reason", "Working", "law_for"]
