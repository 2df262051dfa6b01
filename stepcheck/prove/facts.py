"""Taking in facts: signs, sets, and statements for every index."""

from __future__ import annotations

from collections.abc import Iterator

from ..terms import (
    FLIPPED,
    INFINITY,
    INTEGERS,
    NEGATED,
    TRUE,
    Op,
    Term,
    conjunction,
    conjuncts,
    node,
    rel,
    substitute,
    value_of,
)
from .algebra import Algebra
from .area import Area
from .forms import Atom, Stuck
from .masks import MASKS, NONZERO

#: How many times in a row an instance of a fact for every index may call up further instances.
DEEPEST_INSTANCE = 2
INDEXED: tuple[Op, ...] = ("idx", "apply", "entry")


def infinite_sign(term: Term) -> int:
    """1 for ∞, -1 for −∞, and 0 for anything else."""
    return 1 if term is INFINITY else -infinite_sign(term.args[0]) if term.op == "neg" else 0


def membership(x: Term, group: Term) -> list[Term] | None:
    """Statements that together say that a real x lies in the set, if there are any."""
    whole = node("member", x, INTEGERS)
    match group.op, group.data:
        case "numbers", "N" | "N0":
            return [whole, rel(">=", x, int(group.numbers == "N"))]
        case "numbers", "R":
            return []
        case "interval" | "range", _:
            ends, (low, high) = group.ends if group.op == "interval" else "[]", group.args
            sides = [rel(">=" if ends[0] == "[" else ">", x, low), rel("<=" if ends[1] == "]" else "<", x, high)]
            finite = [side for side, sign in zip(sides, (-1, 1), strict=True) if infinite_sign(side.args[1]) != sign]
            return [whole, *finite] if group.op == "range" else finite
    return None


def negation(statement: Term) -> Term:
    match statement.op:
        case "rel":
            return rel(NEGATED[statement.relation], *statement.args)
        case "and" | "or":
            return node("or" if statement.op == "and" else "and", *map(negation, statement.args))
        case "const":
            return rel("!=" if statement is TRUE else "=", 0, 0)
        case "member" if statement.args[1].op == "interval":
            return negation(conjunction(*membership(*statement.args) or ()))
        case "member" if statement.args[1].op == "finite":
            return conjunction(*(rel("!=", statement.args[0], member) for member in statement.args[1].args))
    raise Stuck("the prover cannot negate one of the conditions")


def _relation(algebra: Algebra, fact: Term) -> None:
    left, right = fact.args
    if fact.relation != "=":
        difference = algebra.normal(left) - algebra.normal(right)
        algebra.signs.learn(difference if fact.relation == "!=" else algebra.real(difference), MASKS[fact.relation])
        _unwrap(algebra, fact)


def _unwrap(algebra: Algebra, fact: Term) -> None:
    """|a| < b gives −b < a < b, and a positive or non-zero a ≠ b is a strict inequality."""
    small, large = fact.args if fact.relation in ("<", "<=") else fact.args[::-1]
    if fact.relation != "!=" and small.op == "call" and small.function == "abs":
        symbol = fact.relation if fact.relation in ("<", "<=") else FLIPPED[fact.relation]
        algebra.learn(rel(symbol, -large, small.args[0]), rel(symbol, small.args[0], large))
    elif fact.relation == "!=":
        difference = algebra.normal(small) - algebra.normal(large)
        if not algebra.is_complex(difference):
            algebra.signs.learn(difference, algebra.signs.of(difference, 1) & NONZERO)


def _member(algebra: Algebra, fact: Term) -> None:
    x, group = fact.args
    if group is INTEGERS:
        form = algebra.normal(x)
        rest = [part for part in form.parts() if not algebra.signs.is_integer(part)]
        if len(rest) == 1 and (atom := rest[0].atom or (-rest[0]).atom):
            algebra.signs.integers.add(atom.position)
    elif group.op == "finite":
        values = [value for value in map(value_of, group.args) if value is not None]
        if values and len(values) == len(group.args):
            whole = all(value.denominator == 1 for value in values)
            algebra.learn(*[node("member", x, INTEGERS)][:whole], rel(">=", x, min(values)), rel("<=", x, max(values)))
            if len(values) == 2 and (atom := algebra.normal(x).atom) and not atom.order:
                algebra.relate(atom, 2, atom.form * sum(values) - values[0] * values[1])
    else:
        algebra.learn(*membership(x, group) or ())


class Instances:
    """Facts for every index. Each is applied to an atom as soon as one fits it."""

    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        self.patterns: dict[Term, list[tuple[Term, list[Term], Term]]] = {}
        self.depth = 0
        algebra.watchers.append(self._apply)

    def add(self, fact: Term) -> None:
        binders, body = [], fact
        while body.op == "forall":
            binders.append(body)
            body = body.args[1]
        variables = {binder.args[0] for binder in binders}
        for part in conjuncts(body):
            for pattern in _patterns(part, variables):
                self.patterns.setdefault(_family(pattern), []).append((pattern, binders, part))
        for atom in list(self.algebra.atoms):
            self._apply(atom)

    def _apply(self, atom: Atom) -> None:
        patterns = self.patterns.get(_family(atom.term), ()) if atom.kind in INDEXED else ()
        for pattern, binders, body in patterns if self.depth < DEEPEST_INSTANCE else ():
            values = _match(pattern, atom.term, {binder.args[0] for binder in binders})
            self.depth += 1
            try:
                if values is not None and all(self._in_range(binder, values) for binder in binders):
                    self.algebra.learn(substitute(body, values))
            finally:
                self.depth -= 1

    def _in_range(self, binder: Term, values: dict[Term, Term]) -> bool:
        return len(binder.args) == 2 or self.algebra.holds(substitute(node("member", *binder.args[::2]), values))


def _family(term: Term) -> Term:
    return term.args[0] if term.op == "entry" else term.head


def _patterns(statement: Term, variables: set[Term]) -> Iterator[Term]:
    """The members of families and values of functions whose arguments fix all the variables."""
    return (part for part in statement.walk() if part.op in INDEXED and variables <= set(part.args))


def _match(pattern: Term, term: Term, variables: set[Term]) -> dict[Term, Term] | None:
    """Any values give a true instance, so the other arguments need not match."""
    if pattern.data != term.data or len(pattern.args) != len(term.args):
        return None
    return {slot: value for slot, value in zip(pattern.args, term.args, strict=True) if slot in variables}


def _for_all(algebra: Algebra, fact: Term) -> None:
    algebra.state(Instances).add(fact)


AREA = Area(
    facts={
        "rel": _relation,
        "member": _member,
        "forall": _for_all,
        "and": lambda algebra, fact: algebra.learn(*fact.args),
    }
)
