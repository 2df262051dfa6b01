"""Random claims: true ones by rewriting with laws, and doubtful ones by a small edit or a dropped condition."""

import random
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from stepcheck.checking.edits import KINDS, edits
from stepcheck.latex import parse
from stepcheck.laws import table
from stepcheck.terms import Context, Term, add, apply, call, idx, node, number, ordered, rel, substitute, sym
from stepcheck.terms.shapes import Shapes

a, b, c, i, j, n, x = map(sym, "abcijnx")
A, B, X, Y, Z = map(sym, "ABXYZ")
_MATRICES = [rf"{name} \in \mathbb{{R}}^{{n \times n}}" for name in "ABPQR"]
_VECTORS = [rf"{name} \in \mathbb{{R}}^{{n}}" for name in "pqrsz"]
_DECLARED = {"matrices": _MATRICES + _VECTORS, "expectations": [r"U, V, X, Y, Z \text{ random}", r"W_i \text{ random}"]}
#: The areas whose laws are equations between numbers, and so can rewrite a part of any other law.
_SCALAR_AREAS = ("algebra", "powers", "functions", "sums")
_FUNCTIONS = ("exp", "log", "sqrt", "abs", "sin", "cos", "arctan", "exp", "abs")


class Identity(NamedTuple):
    claim: Term
    conditions: tuple[Term, ...]
    declarations: tuple[Term, ...]


class Case(NamedTuple):
    area: str
    claim: Term
    context: Context
    true: bool
    """Whether it is true by construction, wherever both sides are defined."""


@cache
def laws():
    found = {}
    for line in Path(__file__).with_name("laws.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            area = line.strip("[]")
            declared = Context().assume(*map(parse, _DECLARED.get(area, ())))
            known = declared.define(apply("g", x), x).define(apply("h", x), x)
        elif line and not line.startswith("#"):
            claim, *conditions = line.split(" ; ")
            stated = tuple(parse(condition, known) for condition in conditions)
            found.setdefault(area, []).append(Identity(parse(claim, known.assume(*stated)), stated, declared.facts))
    found["table"] = [_with_stand_ins(law) for topic in table().values() for law in topic]
    return found


def _with_stand_ins(law):
    """A law of the prover's table, with u, v and w for three of its real letters, and the others kept apart."""
    where = tuple(map(parse, law.where))
    typed = {statement.args[0] for statement in where}
    letters = [letter for letter in ordered(law.term.free - typed) if letter.op == "sym"]
    names = dict(zip(letters, map(sym, ("u", "v", "w", "t", "y")), strict=False))
    claim, *conditions = (substitute(part, names) for part in (law.term, *where, *law.condition_terms))
    random = (sym("U"), sym("V"))  # these stand for expressions in X, Y and Z
    declarations = tuple(node("random", one) for one in (X, Y, Z)) if typed & set(random) else ()
    return Identity(claim, tuple(one for one in conditions if one.op != "random"), declarations)


class _Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.choice = self.random.choice

    def scalar(self, depth, leaves=(a, b, c, a, b)):
        kind = self.random.random() if depth > 0 else 1
        if kind > 0.7:
            return self.choice(leaves) if self.random.random() < 0.8 else number(self.choice((0, 1, 2, 3, -1, -2)))
        first = self.scalar(depth - 1, leaves)
        if kind < 0.14:
            return call(self.choice(_FUNCTIONS), first)
        if kind < 0.26:
            return first ** self.choice((2, 2, 3, -1, number(1) / 2, a))
        if kind < 0.32:
            return -first
        second = self.scalar(depth - 1, leaves)
        return self.choice((first + second, first - second, first * second, first * second, first / second))

    def matrix(self, depth):
        if depth <= 0:
            return self.choice((A, B))
        first, second = self.matrix(depth - 1), self.matrix(0)
        shifted = first + a * node("identity", n)
        return self.choice((first, call("transpose", first), first * second, first + second, first**-1, shifted))

    def stand_ins(self):
        """A definition for each letter that stands for an expression in the laws."""
        depth = self.choice((0, 0, 1, 1, 2))
        p, q = sym("p"), sym("q")
        members = (idx("x", i), idx("y", i), idx("x", i), i, a)
        values = {
            sym(name): self.scalar(depth) if depth else self.choice((letter, self.scalar(0)))
            for name, letter in zip("uvw", (a, b, c), strict=True)
        }
        values |= {idx(name, i): self.scalar(depth, members) for name in "FG"}
        values[idx("H", i, j)] = self.scalar(depth, (idx("a", i, j), idx("x", i), idx("y", j), j))
        values |= {apply(name, x): self.scalar(depth + 1, (x, x, a)) for name in "gh"}
        values |= {sym(name): self.matrix(depth) for name in "PQ"}
        values |= {sym(name): self.choice((p, q, self.matrix(0) * p, p - a * q)[: 2 + 2 * depth]) for name in "sz"}
        values |= {sym(name): self.scalar(depth, (X, Y, Z, X)) for name in "UV"}
        context = Context()
        for name, value in values.items():
            context = context.define(name, value)
        return context

    def instance(self, law, rewrite):
        """The law with expressions for its letters. If asked, another law rewrites u on the right side."""
        letters, claim, conditions = self.stand_ins(), law.claim, []
        if rewrite and sym("u") in claim.free:
            inner, conditions = self.instance(self.choice(laws()[self.choice(_SCALAR_AREAS)]), rewrite=False)
            letters = letters.define(sym("u"), inner.args[0]).define(sym("u'"), inner.args[1])
            claim = claim.with_args((claim.args[0], substitute(claim.args[1], {sym("u"): sym("u'")})))
        conditions += map(letters.unfold, Context().assume(*law.conditions).facts)
        return letters.unfold(claim), conditions

    def wrapped(self, claim):
        """An equation between numbers, with one operation done to both sides."""
        other = self.scalar(1)
        operation = self.choice(
            (
                lambda side: add(side, other),
                lambda side: other * side,
                lambda side: other / side,
                lambda side: side**2,
                lambda side: call("exp", side),
                lambda side: call("sqrt", side),
                lambda side: node("sum", sym("l"), side * idx("y", sym("l")), 1, n),
            )
        )
        return rel("=", *map(operation, claim.args))

    def case(self):
        """A law of the table is not rewritten, since it may bind a letter that the other law has free."""
        area = self.choice([*laws(), "table"])  # the table has twice the share of another area
        law = self.choice(laws()[area])
        claim, conditions = self.instance(law, rewrite=self.random.random() < 0.2 and area != "table")
        if area in _SCALAR_AREAS and self.random.random() < 0.25:
            claim = self.wrapped(claim)
        extra = [rel(self.choice((">", ">", ">=", "<", "!=")), s, 0) for s in (a, b, c) if self.random.random() < 0.25]
        fate = self.random.random()
        if 0.3 <= fate < 0.65 and conditions:
            conditions = [weak for condition in conditions for weak in self.weakened(condition)]
        elif fate >= 0.3:
            matrices = Shapes(law.declarations).declared
            mutants = list(islice(edits(claim, self.random.sample(KINDS, 2), matrices), 40))
            claim = self.choice(mutants).claim if mutants else claim
        context = Context().given(*law.declarations, *extra).relevant(claim, *conditions).given(*conditions)
        return Case(area, claim, context, true=fate < 0.3)

    def weakened(self, condition):
        """The condition, nothing, or the condition with its boundary let in."""
        fate = self.random.random()
        if fate < 0.3 and condition.op == "rel" and condition.data in ("<", ">"):
            return [rel(condition.data + "=", *condition.args)]
        return [condition] * (fate > 0.65)


def case(seed):
    return _Maker(seed).case()
