"""Symbols that are used as matrices, or lie in an unread set of them, and must not pass for real numbers."""

from __future__ import annotations

from ...terms import COMPLEXES, Term
from ..algebra import Algebra, Mode
from ..forms import Stuck


def _is_beyond_the_reals(group: Term) -> bool:
    """Whether it is a set such as ℂⁿ, {0, 1}ⁿ, Sⁿ or Mₙ(ℝ)."""
    if not group.is_a("opaque", "pow", "apply"):
        return False
    fields = any(part is COMPLEXES or part.name == r"\mathbb{C}" for part in group.walk())
    over_reals = group.op == "apply" and group.args[-1].name == r"\mathbb{R}"
    product = group.op == "opaque" and ("^" in group.template or r"\times" in group.template)
    return fields or over_reals or product or group.op == "pow"


def _used_as_matrices(algebra: Algebra, term: Term) -> frozenset[Term]:
    """The symbols in each transpose, trace, determinant or definite matrix that has no known matrix in it."""
    uses = (part for part in term.walk() if part.op == "definite" or part.function in ("transpose", "det", "trace"))
    inside = (part.args[0] for part in uses)
    return frozenset().union(*(one.free for one in inside if not _has_matrix(algebra, one)))


def _has_matrix(algebra: Algebra, term: Term) -> bool:
    written_out = any(part.is_a("matrix", "identity", "ones") or part.function == "diag" for part in term.walk())
    return written_out or not term.free.isdisjoint(algebra.shapes.declared)


def _doubtful(algebra: Algebra) -> frozenset[Term]:
    members = (part for fact in algebra.facts for part in fact.walk() if part.op == "member")
    unread = {part.args[0].head for part in members if _is_beyond_the_reals(part.args[1])}
    return frozenset(unread).union(*(_used_as_matrices(algebra, fact) for fact in algebra.facts))


def refuse_undeclared(algebra: Algebra, claim: Term) -> bool:
    """Prove nothing, but stop unless the facts say of each such symbol that it is a number or what its size is."""
    if algebra.mode is Mode.ASK and (
        names := claim.free & algebra.state(_doubtful) | _used_as_matrices(algebra, claim)
    ):
        stated = (fact for fact in algebra.facts if fact.op == "member" and fact.args[1].is_a("numbers", "interval"))
        if names.difference(algebra.shapes.declared, (fact.args[0] for fact in stated), algebra.ledger.bound):
            raise Stuck("a symbol seems to be a vector or matrix, but is not declared to be a real one of some size")
    return False
