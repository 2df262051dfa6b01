"""The evaluator and the search for counterexamples. It shares no algebra with the prover.

`values/` has the numbers, `evaluator/` gives a term its value at a point, and `sampling/` finds points that obey the
facts. `search` tries them on each of a claim's `goals`, and only `counterexample` can declare that one fails.
"""

from .counterexample import Witness
from .screen import Screen
from .search import BRIEF, ONCE, QUICK, THOROUGH, Effort, Search
from .worked import EvaluationError, evaluate

__all__ = ["BRIEF", "ONCE", "QUICK", "THOROUGH", "Effort", "EvaluationError", "Screen", "Search", "Witness", "evaluate"]
