"""The notation of physics and engineering, rewritten into terms that both engines know."""

from __future__ import annotations

from ..problem import Problem
from .convolutions import fix_convolutions
from .differentials import fix_differentials
from .impulses import fix_impulses
from .marks import with_marked_names
from .motion import fix_motion
from .noncommuting import fix_operators, may_not_commute, noncommuting_names
from .residues import fix_residues
from .slopes import fix_slopes
from .transforms import fix_transforms, other_transforms
from .vectors import fix_vectors, tied_by_notation

__all__ = [
    "fix_physics",
    "may_not_commute",
    "noncommuting_names",
    "other_transforms",
    "tied_by_notation",
    "with_marked_names",
]


def fix_physics(problem: Problem) -> None:
    written, facts = problem.claim, problem.facts
    _rewrite(problem)
    if problem.claim is not written:
        problem.reread = lambda claim: _rewrite(Problem(claim, facts)).claim


def _rewrite(problem: Problem) -> Problem:
    fix_transforms(problem)
    fix_convolutions(problem)
    fix_impulses(problem)
    fix_residues(problem)
    fix_operators(problem)
    fix_motion(problem)
    fix_vectors(problem)
    fix_differentials(problem)
    fix_slopes(problem)
    return problem
