"""What the facts say about each variable, so that a sample is likely to obey them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..terms import TRUE, Term
from ..terms.statements import quantifiers, unquantified


class Rule(NamedTuple):
    """A term for each member of a family, in which the parameters stand for the member's indices."""

    parameters: tuple[Term, ...]
    term: Term


class Bound(NamedTuple):
    rule: Rule
    strict: bool
    members: Term = TRUE
    """Says, of the rule's parameters, which members of a family are bounded."""


@dataclass(eq=False)
class Variable:
    """A symbol, an indexed family or an unknown function."""

    example: Term
    """One of its occurrences."""
    shape: Rule | None = None
    """The `space` of a vector or matrix."""
    structure: str | None = None
    """Of a matrix: symmetric, definite, semidefinite, orthogonal or projection."""
    whole: bool = False
    counts: bool = False
    """Whether it is a size, or a limit of a sum."""
    complex: bool = False
    lows: list[Bound] = field(default_factory=list)
    highs: list[Bound] = field(default_factory=list)
    choices: Rule | None = None
    """A `finite` set that holds it."""
    formula: Rule | None = None
    """Its value, if an equation gives that."""
    sign: int = 0
    """The sign of a function everywhere, or 0 if it is free."""
    decays: bool = False
    """Whether a function is integrated or summed to infinity."""

    random: bool = False
    separate: bool = False
    """Whether each member is independent of everything else."""
    identical: bool = False
    """Whether the members share one distribution."""
    law: Rule | None = None
    depends: bool = False
    """Whether the parameters of its law are random."""
    mean: Rule | None = None
    variance: Rule | None = None


def body_and_bound(fact: Term) -> tuple[Term, frozenset[Term]]:
    """A fact without its quantifiers, and the symbols that they bind."""
    return unquantified(fact), frozenset(binder.args[0] for binder in quantifiers(fact))


def rule_for(subject: Term, term: Term, bound: frozenset[Term]) -> Rule | None:
    """The term as a rule, if the subject is a symbol or a general member of a family."""
    parameters = subject.args
    if not subject.is_a("sym", "idx") or subject in bound or len(set(parameters)) < len(parameters):
        return None
    return Rule(parameters, term) if bound >= set(parameters) >= (bound & term.free) else None
