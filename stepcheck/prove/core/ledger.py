"""What one proof has used and asked for, across all its cases."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...terms import SCOPES, Term, fresh, node, ordered, substitute, sym, transform
from .area import Rulebook
from .forms import Budget


@dataclass(frozen=True)
class Bound:
    """What a bound variable stands for: the author's name for it, its set, and the facts that follow."""

    name: Term
    domain: Term
    facts: tuple[Term, ...]
    outer: frozenset[Term]
    """The bound variables that its set depends on."""


@dataclass
class Ledger:
    rulebook: Rulebook
    budget: Budget
    quick: bool
    notes: tuple[Term, ...]
    """What elaboration says of each random variable: that it is `integrable`, and on what its law `depends`."""
    rules: dict[str, None] = field(default_factory=dict)
    conditions: dict[Term, None] = field(default_factory=dict)
    """Unstated facts that the proof so far depends on."""
    wishes: dict[Term, None] = field(default_factory=dict)
    """Unstated facts that would have let some rule apply."""
    bound: dict[Term, Bound] = field(default_factory=dict)
    domains: dict[Term, int] = field(default_factory=dict)
    active: set[str] = field(default_factory=set)
    """The searches under way, which do not start again inside themselves."""
    made: int = 0

    def new_symbol(self) -> Term:
        """A symbol that nothing in this proof mentions."""
        self.made += 1
        return sym(f"#x{self.made}")

    def scope(self, symbols: frozenset[Term]) -> frozenset[Term]:
        """The bound variables among the symbols, with those that their sets depend on."""
        if not self.bound:
            return frozenset()
        inner = [symbol for symbol in symbols if symbol in self.bound]
        return frozenset(inner).union(*(self.bound[symbol].outer for symbol in inner))

    def closed(self, statement: Term) -> Term | None:
        """The statement for all values of its bound variables, as an author would assume it; None if none would."""
        while variables := [symbol for symbol in ordered(statement.free) if symbol in self.bound]:
            variable = max(variables, key=lambda symbol: len(self.bound[symbol].outer))
            bound = self.bound[variable]
            name = self._name(variable, statement.free | bound.domain.free)
            plain = any(variable in part.args for part in statement.walk() if not part.is_a("idx", "apply", "entry"))
            if plain and bound.domain.op != "range":
                return None
            statement = node("forall", name, substitute(statement, {variable: name}), *[bound.domain][:plain])
        if any(part.op == "sym" and part.name[0] == "#" for part in statement.free):
            return None
        if statement.has(("position",)):
            return None
        return transform(statement, self._named)

    def _named(self, term: Term) -> Term:
        """A binder, with the author's name for its variable."""
        if term.bound != term.args[:1] or not term.args or term.args[0] not in self.bound:
            return term
        name = self._name(term.args[0], frozenset().union(*(arg.free for arg in term.args)))
        return term.with_args(
            substitute(arg, {term.args[0]: name}) if at in SCOPES[term.op] else arg for at, arg in enumerate(term.args)
        )

    def _name(self, variable: Term, taken: frozenset[Term]) -> Term:
        name = self.bound[variable].name
        return fresh(sym("i") if name.name[0] == "#" else name, taken)
