"""The evaluator and the search for counterexamples. It shares no algebra with the prover."""

from .counterexample import Witness
from .screen import Screen
from .search import BRIEF, ONCE, QUICK, THOROUGH, Effort, Search
from .worked import EvaluationError, evaluate

__all__ = ["BRIEF", "ONCE", "QUICK", "THOROUGH", "Effort", "EvaluationError", "Screen", "Search", "Witness", "evaluate"]
