"""Taking in facts: signs, sets, and statements for every index."""

from collections.abc import Iterator
from functools import partial

from ...terms import INTEGERS, NATURALS, NATURALS0, Op, Term, conjuncts, node, number, rel, substitute, value_of
from ...terms.statements import AVERAGES, DECLARATIONS, family_of, quantifiers, shift_of, unquantified, varies
from ..core import GIVEN, Algebra, Area, membership
from ..forms import Atom
from ..signs import NEGATIVE, NONZERO, SIGNS_OF

#: How many times in a row an instance of a fact for every index may call up further instances.
DEEPEST_INSTANCE = 2
#: The most steps of a recurrence that are worked through one by one.
LONGEST_RECURRENCE = 100
INDEXED: tuple[Op, ...] = ("idx", "apply", "entry")


def _relation(algebra: Algebra, fact: Term) -> None:
    """Also, |a| < b gives −b < a < b; and a ≠ b, where a ≤ b or a ≥ b, is a strict inequality."""
    if fact.relation == "=":
        return
    difference = algebra.normal(fact.args[0]) - algebra.normal(fact.args[1])
    algebra.signs.learn(difference, SIGNS_OF[fact.relation], GIVEN)
    small, large = fact.args if fact.relation in ("<", "<=") else fact.args[::-1]
    if fact.relation == "!=":
        algebra.signs.learn(-difference, algebra.signs.of(-difference, NEGATIVE) & NONZERO, GIVEN)
    elif small.op == "call" and small.function == "abs":
        pairs = (-large, small.args[0]), (small.args[0], large)
        algebra.learn(*(rel("<" if fact.relation in ("<", ">") else "<=", *pair) for pair in pairs), because=GIVEN)


def _member(algebra: Algebra, fact: Term) -> None:
    x, group = fact.args
    if group is INTEGERS:
        form = algebra.normal(x)
        rest = [part for part in form.parts() if not algebra.signs.is_integer(part)]
        if len(rest) == 1 and (atom := rest[0].atom or (-rest[0]).atom):
            algebra.signs.integers.add(atom.position)
        elif len(rest) == 1 and rest[0].is_constant and not algebra.variables.scope(fact.free):
            algebra.signs.absurd = True  # a whole number and a fraction
    elif group.op == "finite":
        values = [value for value in map(value_of, group.args) if value is not None]
        if values and len(values) == len(group.args):
            whole = [node("member", x, INTEGERS)] if all(value.denominator == 1 for value in values) else []
            algebra.learn(*whole, rel(">=", x, min(values)), rel("<=", x, max(values)), because=GIVEN)
            if len(values) == 2 and (atom := algebra.normal(x).atom) and not atom.order:
                algebra.relate(atom, 2, atom.form * sum(values) - values[0] * values[1])
    else:
        algebra.learn(*membership(x, group) or (), because=GIVEN)


class Instances:
    """Facts for every index. Each is applied to an atom as soon as one fits it."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.patterns: dict[Term, list[tuple[Term, list[Term], Term]]] = {}
        self.depth = 0
        algebra.watchers.append(self._apply)

    def add(self, fact: Term) -> None:
        binders, body = quantifiers(fact), unquantified(fact)
        variables = {binder.args[0] for binder in binders}
        for part in conjuncts(body):
            for pattern in _patterns(part, variables):
                self.patterns.setdefault(family_of(pattern), []).append((pattern, binders, part))
        for atom in list(self.algebra.atoms):
            self._apply(atom)

    def _apply(self, atom: Atom) -> None:
        patterns = self.patterns.get(family_of(atom.term), ()) if atom.kind in INDEXED else ()
        for pattern, binders, body in patterns if self.depth < DEEPEST_INSTANCE else ():
            values = _match(pattern, atom.term, {binder.args[0] for binder in binders})
            for earlier in _steps_to(binders, values) if not self.depth else ():
                self._learn(binders, body, earlier, DEEPEST_INSTANCE)
            if values is not None:
                self._learn(binders, body, values, self.depth + 1)

    def _learn(self, binders: list[Term], body: Term, values: dict[Term, Term], depth: int) -> None:
        before, self.depth = self.depth, depth
        try:
            if self._applies(binders, body, values):
                self.algebra.learn(substitute(body, values), because=GIVEN)
        finally:
            self.depth = before

    def _applies(self, binders: list[Term], body: Term, values: dict[Term, Term]) -> bool:
        """What holds on average for each fixed index need not hold at a random one. Nor does 1/k hold at k = 0."""
        algebra = self.algebra
        if body.has((*AVERAGES, *DECLARATIONS)) and any(varies(value, algebra.random) for value in values.values()):
            return False
        poles = (substitute(part, values) for part in body.find(("div", "pow", "call")) if part.free <= values.keys())
        if any(not part.free and algebra.attempt(partial(algebra.normal, part)) is None for part in poles):
            return False
        return all(self._in_range(binder, values) for binder in binders)

    def _in_range(self, binder: Term, values: dict[Term, Term]) -> bool:
        return len(binder.args) == 2 or self.algebra.holds(substitute(node("member", *binder.args[::2]), values))


def _steps_to(binders: list[Term], values: dict[Term, Term] | None) -> Iterator[dict[Term, Term]]:
    """The indices from the start of a recurrence up to a numbered one."""
    index, _, *within = binders[0].args
    if values and len(binders) == len(within) == 1 and values[index].op == "num":
        start = value_of(within[0].args[0]) if within[0].op == "range" else {NATURALS: 1, NATURALS0: 0}.get(within[0])
        if start is not None and values[index].number - start <= LONGEST_RECURRENCE:
            yield from ({index: number(k)} for k in range(int(start), values[index].integer))


def _patterns(statement: Term, variables: set[Term]) -> Iterator[Term]:
    """The members of families and values of functions whose arguments fix all the variables."""
    uses = statement.find(INDEXED)
    return (use for use in uses if all(any(shift_of(arg, x) is not None for arg in use.args) for x in variables))


def _match(pattern: Term, term: Term, variables: set[Term]) -> dict[Term, Term] | None:
    """Any values give a true instance, so the other arguments need not match."""
    if pattern.data != term.data or len(pattern.args) != len(term.args):
        return None
    found = {}
    for slot, value in zip(pattern.args, term.args, strict=True):
        for variable in variables & slot.free:
            if (shift := shift_of(slot, variable)) is not None:
                known = value_of(value)
                found[variable] = value if not shift else value - shift if known is None else number(known - shift)
    return found


def _implication(algebra: Algebra, fact: Term) -> None:
    """Only a premise about indices and other plain numbers is tried."""
    if not fact.args[0].has((*INDEXED, *AVERAGES, "diff")) and algebra.holds(fact.args[0]):
        algebra.learn(fact.args[1], because=GIVEN)


AREA = Area(
    facts={
        "rel": _relation,
        "member": _member,
        "forall": lambda algebra, fact: algebra.state(Instances).add(fact),
        "implies": _implication,
        "and": lambda algebra, fact: algebra.learn(*fact.args, because=GIVEN),
    }
)
