"""Events that have only a name.

Where nothing else is random, the unknowns are the numbers of a probability tree: P(A), P(B | A), P(B | Ā), and so on.
Beside other random variables, an event is one more of them, which is 1 where it occurs and 0 elsewhere.
"""

from __future__ import annotations

from itertools import combinations, product

from ...terms import ONE, ZERO, Term, add, mul, node, number, rel, sym, transform
from ...terms.events import indicator_of, intersection, names_in
from ...terms.statements import AVERAGES, DECLARATIONS, for_every_member, items_of

#: A tree of more events has too many numbers to show.
_MOST_IN_A_TREE = 4


class Events:
    def __init__(self, statement: Term, facts: list[Term]) -> None:
        whole = Term("and", (*facts, statement))
        averages = whole.find(AVERAGES)
        givens = [given for average in averages for given in average.args[1:] if given.op == "occurs"]
        self.names = list(
            dict.fromkeys(name for one in (*givens, *whole.find(("occurs",))) for name in names_in(*one.args))
        )
        subjects = {item for part in whole.find(DECLARATIONS) for side in part.args for item in items_of(side)}
        self.is_tree = (
            len(self.names) <= _MOST_IN_A_TREE
            and all(name.op == "sym" for name in self.names)
            and subjects <= set(self.names)
            and all(part.op == "probability" and {arg.op for arg in part.args} == {"occurs"} for part in averages)
            and not any(part.function == "indicator" for part in whole.find(("call",)))
        )

    def written_out(self, term: Term) -> Term:
        return transform(term, self._in_tree if self.is_tree else _as_variables) if self.names else term

    def facts(self, stated: list[Term]) -> list[Term]:
        """The stated facts in the same terms, with the range of each unknown."""
        if not self.is_tree:
            heads = dict.fromkeys(name.head for name in self.names)
            ranges = (for_every_member(head, lambda one: node("member", one, node("finite", 0, 1))) for head in heads)
            return [*ranges, *map(self.written_out, stated)]
        paths = (path for depth in range(len(self.names)) for path in product((1, 0), repeat=depth))
        unit = node("interval", 0, 1, data="[]")
        written = [self.written_out(fact) for fact in stated if fact.op != "random"]
        parts = [part for fact in written for part in (fact.args if fact.op == "and" else (fact,))]
        return [*(node("member", self._branch(path), unit) for path in paths), *parts]

    def _branch(self, path: tuple[int, ...]) -> Term:
        """The probability of the next event, given whether each earlier one has occurred."""
        earlier = (
            name.name if occurs else rf"\bar{{{name.name}}}" for name, occurs in zip(self.names, path, strict=False)
        )
        given = r" \mid " * bool(path) + ", ".join(earlier)
        return sym(f"P({self.names[len(path)].name}{given})")

    def _chance(self, event: Term, path: tuple[int, ...] = ()) -> Term:
        """Only the branches that bear on the event are looked at."""
        known = dict(zip(self.names, map(number, path), strict=False))
        if known.keys() >= set(names_in(event)):
            return indicator_of(event, known.__getitem__)
        branch = self._branch(path)
        return add(mul(branch, self._chance(event, (*path, 1))), mul(ONE - branch, self._chance(event, (*path, 0))))

    def _in_tree(self, part: Term) -> Term:
        if part.op == "probability":
            events = [arg.args[0] for arg in part.args]
            return self._chance(intersection(*events)) / self._chance(intersection(*events[1:]))
        if part.op == "independent" and len(part.args) == 2:
            these, those = (
                [one for size in range(len(side)) for one in combinations(side, size + 1)]
                for side in map(items_of, part.args)
            )
            chances = ([self._chance(intersection(*one)) for one in (a + b, a, b)] for a, b in product(these, those))
            equations = [rel("=", both, a * b) for both, a, b in chances]
            return Term("and", tuple(equations)) if equations[1:] else equations[0]
        return part


def _as_variables(part: Term) -> Term:
    return rel(">", indicator_of(part.args[0], lambda name: name), ZERO) if part.op == "occurs" else part
