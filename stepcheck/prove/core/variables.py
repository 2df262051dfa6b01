"""The variables that the prover makes. Their names start with `#`, so that none is an author's."""

from typing import NamedTuple

from ...laws import Instance
from ...terms import SCOPES, Term, fresh, node, ordered, substitute, sym, transform


class Bound(NamedTuple):
    """What a bound variable stands for: the author's name for it, its set, and the variables that the set needs."""

    name: Term
    domain: Term
    outer: frozenset[Term]


class Variables:
    def __init__(self) -> None:
        self.bound: dict[Term, Bound] = {}
        self._domains: dict[Term, int] = {}
        self._made = 0

    def bind(self, name: Term, domain: Term, beside: tuple[Term, ...]) -> Term:
        """Binders over the same set get the same variable where they can, so atoms are equal up to renaming."""
        number, level = self._domains.setdefault(domain, len(self._domains)), 0
        while any((variable := sym(f"#{number}.{level}")) in term.free for term in (*beside, domain)):
            level += 1
        if variable not in self.bound:
            self.bound[variable] = Bound(name, domain, self.scope(domain.free))
        return variable

    def new_symbol(self) -> Term:
        """A symbol that nothing in this proof mentions."""
        self._made += 1
        return sym(f"#x{self._made}")

    def scope(self, symbols: frozenset[Term]) -> frozenset[Term]:
        """The bound variables among the symbols, with those that their sets depend on."""
        if self.bound.keys().isdisjoint(symbols):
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

    def for_a_reader(self, instance: Instance) -> Instance:
        """The instance with the author's names for bound variables, or without values if one has no such name."""
        taken = frozenset().union(*(value.free for _, value in instance.values))
        names = {x: self._name(x, taken) for x in taken if x in self.bound}
        if any(x.name[0] == "#" for x in taken - names.keys()) or len(set(names.values())) < len(names):
            return Instance(instance.name)
        values = ((letter, transform(substitute(value, names), self._named)) for letter, value in instance.values)
        return Instance(instance.name, tuple(values))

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
