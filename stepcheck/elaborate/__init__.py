"""Elaboration fixes the meaning of a claim once, before either engine sees it.

Each pass makes explicit something that notation leaves unsaid, or refuses the claim. Only `spelling.py` looks at how a
symbol is written.
"""

from __future__ import annotations

from ..terms import Context, Term
from .approximations import exact_context, fix_units, meaning_of, needs_meaning
from .complex_numbers import fix_complex_numbers
from .conventions import other_conventions, refuse_modular_inverses
from .defaults import whole_numbers, wider_readings
from .densities import fix_densities
from .dependence import fix_dependence, refuse_moved_definitions
from .entrywise import entry_by_entry, fix_entrywise_functions
from .events import fix_events
from .existence import limit_presumptions, write_out_processes
from .functions import fix_functions
from .gradients import write_out_gradients
from .hidden import check_approximate_ties
from .information import standard_names, write_out_averages
from .integers import fix_integers
from .letters import fix_letters
from .masses import write_out_masses
from .matrices import fix_matrices
from .physics import fix_physics, other_transforms, with_marked_names
from .problem import Draft, Problem, Refusal
from .quantifiers import fix_quantifiers
from .randomness import fix_randomness, refuse_varied_laws
from .ranges import fix_ranges
from .related import check_related_names
from .sizes import fix_sizes
from .smoothness import ask_for_symmetry
from .solutions import solved
from .substitutions import fix_substitutions
from .time_series import fix_time_series

__all__ = [
    "Problem",
    "Refusal",
    "elaborate",
    "entry_by_entry",
    "other_conventions",
    "other_transforms",
    "standard_names",
    "whole_numbers",
    "wider_readings",
]


def elaborate(claim: Term, context: Context) -> Problem:
    """The claim and its facts, with nothing left implicit. Raises `Refusal` or `DefinitionError`."""
    refuse_varied_laws(claim, context)
    refuse_moved_definitions(claim, context)
    written, stated = claim, context
    draft = Draft(claim, with_marked_names(claim, context))
    write_out_gradients(draft)
    write_out_averages(draft)
    fix_entrywise_functions(draft)
    context = draft.context
    claim, exact = context.unfold(draft.claim), exact_context(context)
    if claim.op == "solves":
        claim = solved(claim, context)
    if needs_meaning(claim, context):
        meaning = meaning_of(claim, context)
        if meaning.mismatch:
            raise Refusal("the dimensions differ")
        claim = meaning.claim
    problem = Problem(claim, tuple(map(context.unfold, exact.facts)), no_counterexample=draft.no_counterexample)
    if exact is not context:
        problem.no_counterexample = "an assumption is only approximate"
        check_approximate_ties(problem, [context.unfold(fact) for fact in context.facts if fact not in exact.facts])
    write_out_processes(problem)
    ask_for_symmetry(problem)
    fix_physics(problem)
    refuse_modular_inverses(problem)
    plain = problem.claim
    fix_time_series(problem)
    fix_quantifiers(problem, context.defined)
    fix_events(problem)
    write_out_masses(problem)
    fix_densities(problem, context.defined)
    if draft.claim is not written or draft.context.definitions != stated.definitions or problem.claim is not plain:
        problem.reread = lambda edited: elaborate(edited, stated).claim
    fix_substitutions(problem)
    fix_letters(problem)
    fix_integers(problem)
    fix_units(problem)
    fix_complex_numbers(problem, context)
    fix_matrices(problem)
    check_related_names(problem, context.defined)
    fix_functions(problem)
    fix_randomness(problem)
    fix_dependence(problem, context)
    fix_ranges(problem)
    fix_sizes(problem)
    limit_presumptions(problem)
    return problem
