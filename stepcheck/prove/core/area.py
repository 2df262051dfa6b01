"""The one interface behind which each area of mathematics stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from ...terms import Op, Term
from ..forms import Atom, Form, Kind

if TYPE_CHECKING:
    from ..elementary.derivatives import Derivative
    from ..matrices.calculator import Calculator
    from ..matrices.grids import Value
    from ..sums.ranges import Range
    from .algebra import Algebra

Normaliser = Callable[["Algebra", Term], Form | None]
Prover = Callable[["Algebra", Term], bool]
Learner = Callable[["Algebra", Term], None]
Lemma = Callable[["Algebra", Atom], None]
ZeroTest = Callable[["Algebra", Form], bool]
SignTest = Callable[["Algebra", Form, int], bool]
Differentiator = Callable[["Derivative", Term], Term | None]
Summation = Callable[["Range", Form], Form | None]
MatrixRule = Callable[["Calculator", Term], "Value | None"]
Key = TypeVar("Key")
Rule = TypeVar("Rule")


@dataclass(frozen=True)
class Area:
    """Rules, keyed by a term's operator or, for a known function, its name. Earlier areas are asked first.

    values      give a scalar term's normal form, or None to leave it to the next area
    matrices    give the value of a term that may be a matrix, or None
    statements  prove a statement, or return False to leave it to the next area
    facts       take in a fact
    lemmas      tell `algebra.signs` about an atom of that kind, when its sign first matters
    derivatives differentiate a term that `Derivative` has no rule for, or return None
    summations  give the closed form of a whole finite sum, or None
    zeros       show that a form is zero although it does not look it; always tried
    searches    the same, but costly, so left out of a quick proof
    estimates   show that a form's sign is among those allowed, where `Signs` alone cannot; always tried
    signs       the same, but costly, so left out of a quick proof
    """

    values: Mapping[Kind, Normaliser] = field(default_factory=dict)
    matrices: Mapping[Kind, MatrixRule] = field(default_factory=dict)
    statements: Mapping[Op, Prover] = field(default_factory=dict)
    facts: Mapping[Op, Learner] = field(default_factory=dict)
    lemmas: Mapping[Kind, Lemma] = field(default_factory=dict)
    derivatives: Mapping[Kind, Differentiator] = field(default_factory=dict)
    summations: Sequence[Summation] = ()
    zeros: Sequence[ZeroTest] = ()
    searches: Sequence[ZeroTest] = ()
    estimates: Sequence[SignTest] = ()
    signs: Sequence[SignTest] = ()


def _merged(tables: Iterable[Mapping[Key, Rule]]) -> dict[Key, list[Rule]]:
    rules: dict[Key, list[Rule]] = {}
    for table in tables:
        for key, rule in table.items():
            rules.setdefault(key, []).append(rule)
    return rules


class Rulebook:
    """The rules of several areas, in order."""

    def __init__(self, areas: Sequence[Area]) -> None:
        self.values = _merged(area.values for area in areas)
        self.matrices = _merged(area.matrices for area in areas)
        self.statements = _merged(area.statements for area in areas)
        self.facts = _merged(area.facts for area in areas)
        self.lemmas = _merged(area.lemmas for area in areas)
        self.derivatives = _merged(area.derivatives for area in areas)
        self.summations = [rule for area in areas for rule in area.summations]
        self.zeros = [rule for area in areas for rule in area.zeros]
        self.searches = [rule for area in areas for rule in area.searches]
        self.estimates = [rule for area in areas for rule in area.estimates]
        self.signs = [rule for area in areas for rule in area.signs]


def kind_of(term: Term) -> Kind:
    return term.function if term.op == "call" else term.op
