"""The evaluator and the search for counterexamples. It shares no algebra with the prover."""

from .counterexample import Witness
from .search import BRIEF, ONCE, QUICK, THOROUGH, Screen, Search
from .worked import EvaluationError, evaluate

__all__ = ["BRIEF", "ONCE", "QUICK", "THOROUGH", "EvaluationError", "Screen", "Search", "Witness", "evaluate"]
