"""Notation that is settled before sampling, always so that a counterexample holds however it was meant."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..terms import (
    FLIPPED,
    NATURALS,
    OMITTED,
    ONE,
    TRUE,
    Context,
    DefinitionError,
    Term,
    conjuncts,
    node,
    ordered,
    rel,
    sym,
    transform,
)
from .numbers import Unsupported
from .randomness import declared, varies
from .variables import opened, rule_for

#: Any of these may be the number of terms in a sum whose limits are left out.
_COUNTS = tuple(map(sym, ("n", "N", "m", "M", "K", "T")))
_BOLD = re.compile(r"\\(?:mathbf|boldsymbol|vec)\{(.*)\}")


class Notation:
    """`settled` rewrites a statement, and `facts` are those to sample from."""

    def __init__(self, statement: Term, facts: Iterable[Term]) -> None:
        self.facts = list(facts)
        self.definitions = Context()
        self._take_definitions()
        self.matrices = self._named_matrices()
        whole = Term("and", (statement, *self.facts))
        parts = list(whole.walk())
        self.needed = any(
            part is OMITTED or part.op in ("sum_over", "prod_over") or (part.op == "idx" and self.matrices)
            for part in parts
        )
        self.counted = False
        self.statement = self.settled(statement)
        self.facts = [part for fact in self.facts for part in conjuncts(self.settled(fact))]
        if self.counted:
            sizes = [part.args[3] for part in parts if part.op in ("sum", "prod") and part.args[3].op == "sym"]
            others = ordered(whole.free.intersection((*_COUNTS[1:], *sizes)) - {_COUNTS[0]})
            self.facts += [node("member", _COUNTS[0], NATURALS), *(rel("=", other, _COUNTS[0]) for other in others)]

    def settled(self, statement: Term) -> Term:
        try:
            statement = self.definitions.unfold(statement)
        except DefinitionError as error:
            raise Unsupported(str(error)) from None
        return transform(statement, self._settle) if self.needed else statement

    def _take_definitions(self) -> None:
        """An equation for f(x), or for a random variable, is made true everywhere by writing it out."""
        random = frozenset(subject.head for subject in declared(self.facts))
        for fact in list(self.facts):
            body, bound = opened(fact)
            if body.op != "rel" or body.data != "=":
                continue
            for name, value in (body.args, body.args[::-1]):
                is_function = name.op == "apply" and not name.data.orders and all(arg.op == "sym" for arg in name.args)
                if not (is_function or (random and rule_for(name, value, bound))):
                    continue
                value = self.definitions.unfold(value)
                if name.head in self.definitions.defined or name.head in value.free:
                    continue
                if len(set(name.args)) == len(name.args) and (is_function or varies(value, random)):
                    if not (bound & value.free) <= set(name.args):
                        continue
                    self.definitions = self.definitions.define(name, value)
                    self.facts.remove(fact)
                    break

    def _named_matrices(self) -> dict[tuple[str, int], Term]:
        """The declared vectors and matrices whose entries a family, such as `x_i` or `a_{ij}`, may be."""
        found: dict[tuple[str, int], Term] = {}
        families = set()
        for fact in self.facts:
            body = opened(fact)[0]
            if body.op == "member" and body.args[1].op == "space":
                subject, rank = body.args[0], len(body.args[1].args)
                if subject.op == "sym":
                    name = _BOLD.sub(r"\1", subject.data)
                    found[name, rank] = subject
                    found.setdefault((name.lower(), rank), subject)
                elif subject.op == "idx":
                    families.add((subject.data.name, len(subject.args)))
        return {key: subject for key, subject in found.items() if key not in families}

    def _settle(self, term: Term) -> Term:
        if term.op == "idx" and (whole := self.matrices.get((term.data.name, len(term.args)))):
            return node("entry", whole, *term.args)
        if term.op in ("sum_over", "prod_over") and term.args[2].op in ("rel", "and"):
            term = _as_range(term)
        if term.op in ("sum", "prod") and OMITTED in term.args[2:] and _only_labels(term.args[0], term.args[1]):
            index, body, low, high = term.args
            self.counted |= high is OMITTED
            return term.with_args(
                (index, body, ONE if low is OMITTED else low, _COUNTS[0] if high is OMITTED else high)
            )
        return term


def _as_range(term: Term) -> Term:
    """A sum over the integers that satisfy a statement, as one between limits."""
    index, body, statement = term.args
    low = high = OMITTED
    for part in conjuncts(statement):
        if part.op == "rel" and index in part.args:
            symbol, other = (part.data, part.args[1]) if part.args[0] is index else (FLIPPED[part.data], part.args[0])
            if index not in other.free and symbol[0] in "<>":
                low, high = (low, other) if symbol[0] == "<" else (other, high)
    kind = term.op.removesuffix("_over")
    return node(kind, index, node("cases", body, statement, int(kind == "prod"), TRUE), low, high)


def _only_labels(index: Term, term: Term) -> bool:
    """Whether an index only picks members of families, so that its range is a matter of how many there are."""
    if term.op in ("idx", "entry", "rel") or (term.op == "call" and term.data == "delta"):
        return True
    return term is not index and all(_only_labels(index, arg) for arg in term.args if index in arg.free)
