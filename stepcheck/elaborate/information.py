"""Averages under a density, entropies and divergences, as sums or integrals over the values of their variables.

Where the claim does not show which of the two is meant, a sum stands for both: no rule for it uses more than linearity
and order. Under a derivative it is an integral, whose rule has a condition.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..terms import (
    COMPLEXES,
    INFINITY,
    NATURALS,
    NATURALS0,
    OMITTED,
    ONE,
    ZERO,
    Context,
    Head,
    Term,
    call,
    fresh,
    node,
    substitute,
    sym,
    transform,
)
from ..terms.distributions import DISTRIBUTIONS, UNDER_LAW
from ..terms.shapes import Shapes
from ..terms.statements import DECLARATIONS, items_of, unquantified
from . import spelling
from .densities import TOTALS, conditional, is_unranged, parts_of
from .problem import Draft


class _Law(NamedTuple):
    variables: tuple[Term, ...]
    density: Term


def write_out_averages(draft: Draft) -> None:
    uses = draft.find(("apply", "opaque"))
    if any(use.template == UNDER_LAW if use.op == "opaque" else spelling.information(use) for use in uses):
        writer = _Writer(draft)
        draft.rewrite(lambda term: transform(term, writer.written_out))
        draft.context = draft.context.given(*writer.facts)


def standard_names(claim: Term) -> frozenset[Term]:
    """The names that have a meaning although no page gives one: in entropies, in chances, and of summed densities."""
    found: set[Term] = set()
    for use in claim.find(("apply",)):
        is_measure = spelling.information(use) and (use.args[1:] or spelling.is_capital(use.args[0]))
        if is_measure or (spelling.is_probability(use) and any(map(spelling.may_be_event, use.free - {use.head}))):
            found |= use.free
        elif spelling.is_density(use) and (found or any(map(is_unranged, claim.find(TOTALS)))):
            found.add(use.head)
    return frozenset(found)


def _value(variable: Term) -> Term:
    """The x that stands for a value of X."""
    return sym(variable.name[0].lower() + variable.name[1:]) if spelling.is_plain_capital(variable) else variable


class _Writer:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.facts: list[Term] = []
        self.uses = draft.find(("apply",))
        self.logarithms = [part for part in draft.find(("call",)) if part.function == "log_base"]
        self.totals = {
            part.args[0]: part.op for part in reversed(draft.find(TOTALS)) if part.op != "sum" or OMITTED in part.args
        }
        measures = [use for use in self.uses if spelling.information(use)]
        self.has_entropy = any(map(self._shows_entropy, measures))
        self._drop_restatements()

    def _drop_restatements(self) -> None:
        """H(X) = −Σ p(x) log p(x) defines no function of X, since X is not in it. It only fixes the base."""
        context = self.draft.context

        def restates(name: Term, value: Term) -> bool:
            logarithms = [part for part in value.find(("call",)) if part.function in ("log", "log_base")]
            is_shannon = len(logarithms) == 1 and value.has(("apply",)) and not value.has(("pow", "add"))
            return bool(spelling.information(name)) and not value.free >= set(name.args) and is_shannon

        dropped = [one for one in context.defined.values() if one.name.op == "apply" and restates(one.name, one.value)]
        self.has_entropy |= bool(dropped)
        self.draft.context = Context(
            tuple(one for one in context.defined.values() if one not in dropped), context.facts
        )

    def _shows_entropy(self, use: Term) -> bool:
        """H(X) alone may be any function, but not beside H(X | Y), H(X, Y), I(X; Y), a divergence or p(x)."""
        if spelling.information(use) == "divergence" or spelling.is_named_operator(use):
            return True
        if not all(spelling.is_plain_capital(arg) or arg.op == "rel" for arg in use.args):
            return False
        values = {arg for other in self.uses if spelling.is_density(other) for arg in other.args}
        forms = {other.head for other in self.uses if other.name == use.name}
        return bool(use.signature.marks.strip("(,")) or len(forms) > 1 or _value(use.args[0]) in values

    def written_out(self, part: Term) -> Term:
        if part.op == "opaque" and part.template == UNDER_LAW:
            return self._moment(*part.args) or part
        if part.op == "expect" and len(part.args) == 1 and self.has_entropy:
            return self._of_information(*part.args) or part
        if part.op != "apply" or part.head in self.draft.context.defined or part.signature.orders:
            return part
        match spelling.information(part):
            case "divergence":
                return self._between(part, is_divergence=True) or part
            case "entropy":
                return self._between(part, is_divergence=False) or self._of_variables(part) or part
            case "information" if self.has_entropy:
                return self._mutual(part) or part
        return part

    def _log(self, term: Term) -> Term:
        """In the base that the author uses, if there is only one."""
        bases = {part.args[1] for part in self.logarithms}
        return call("log_base", term, *bases) if len(bases) == 1 else call("log", term)

    def _law(self, written: Term, variables: tuple[Term, ...] = ()) -> _Law | None:
        """What q(z | x), q, z ∼ q or N(0, 1) stands for. A bare name must be used in one form only."""
        context = self.draft.context
        if written.op == "distributed" and len(written.args) == 2:
            return self._law(written.args[1], items_of(written.args[0]))
        if written.op == "sym" and written in context.defined and context.defined[written].value.op == "law":
            written = context.defined[written].value
        if written.op == "law" and written.name in DISTRIBUTIONS and len(variables) == 1:
            return _Law(variables, node("density", written, *variables))
        if written.op == "mul":
            laws = [law for law in map(self._law, written.args) if law]
            joined = tuple(variable for law in laws for variable in law.variables)
            return _Law(joined, written) if len(laws) == len(written.args) and len(set(joined)) == len(joined) else None
        if written.op == "density":
            return _Law(written.args[1:], written) if written.args[1].op == "sym" else None
        if not spelling.may_be_density(written):
            return None
        if written.op == "apply":
            dot = next((arg for arg in written.args if arg.op == "opaque" and not arg.args), None)
            if dot and len(variables) == 1:
                written = written.with_args(variables[0] if arg is dot else arg for arg in written.args)
            own = parts_of(written).variables
            fits = not variables or list(map(_value, variables)) == list(map(_value, own))
            return _Law(own, written) if fits and all(one.op == "sym" for one in own) else None
        return self._by_name(written, variables) if written.op == "sym" else None

    def _by_name(self, name: Term, variables: tuple[Term, ...]) -> _Law | None:
        if any(name in fact.free for fact in self.draft.context.facts if fact.op == "rel" and name in fact.args):
            return None
        variables = tuple(map(_value, variables))
        letter, parameter = spelling.with_parameter(name)
        own = [
            use
            for use in self.uses
            if spelling.written(use) == name.name or (spelling.written(use) == letter and parameter in use.args)
        ]
        own += [
            one.name
            for one in self.draft.context.defined.values()
            if one.name.op == "apply" and one.name.name == name.name and not own
        ]
        laws = {
            _Law(tuple(map(_value, found)), substitute(use, {one: _value(one) for one in found}))
            for use, found in ((use, parts_of(use).variables) for use in own)
            if all(one.op == "sym" for one in found)
        }
        laws = {law for law in laws if not variables or set(law.variables) == set(variables)}
        if laws or not variables:
            return laws.pop() if len(laws) == 1 else None
        plain = conditional(letter, variables)
        if parameter:
            return _Law(variables, node("apply", *variables, parameter, data=Head(letter, plain.signature.marks + ";")))
        return _Law(variables, plain)

    def _mean(self, law: _Law, body: Term) -> Term | None:
        named = self.draft.context.unfold(law.density)
        if named.op == "density" and named.args[1:] == law.variables and named.args[0].name in DISTRIBUTIONS:
            return self._under_named_law(named.args[0], named.args[1], body)
        total = law.density * body
        for variable in reversed(law.variables):
            written = self.totals.get(variable) or next(iter(self.totals.values()), None)
            is_integral = written.startswith("integral") if written else self.draft.claim.has(("diff",))
            total = node("integral_over" if is_integral else "sum_over", variable, total, OMITTED)
        return total

    def _under_named_law(self, law: Term, x: Term, body: Term) -> Term | None:
        shapes = Shapes(self.draft.context.facts)
        if vectors := [shapes.declared[name] for name in law.args if name in shapes.declared]:
            if any(law.free.intersection(part.bound) for term in self.draft.terms for part in term.walk()):
                return None
            draw = fresh(sym("Z"), frozenset().union(*(term.free for term in (*self.draft.terms, *self.facts))))
            self.facts += [node("member", draw, node("space", vectors[0][0])), node("distributed", draw, law)]
            return node("expect", substitute(self.draft.context.unfold(body), {x: draw}))
        if not shapes.declared.keys().isdisjoint(law.free | {x}):
            return None
        support, weighted = DISTRIBUTIONS[law.name].support(*law.args), node("density", law, x) * body
        if DISTRIBUTIONS[law.name].disputed:
            self.draft.no_counterexample = "books differ on the parameters of this distribution"
        if support in (NATURALS, NATURALS0):
            return node("sum", x, weighted, ONE if support is NATURALS else ZERO, INFINITY)
        return node(
            "sum" if support.op == "range" else "integral", x, weighted, *(support.args or (-INFINITY, INFINITY))
        )

    def _is_described(self, name: Term) -> bool:
        """Whether a definition or a bound shows it to be a number, as the normaliser Z is."""
        context = self.draft.context
        return name in context.defined or any(fact.op == "rel" and fact.args[0] is name for fact in context.facts)

    def _is_fixed(self, name: Term, law: _Law) -> bool:
        """Whether the name is surely a real number or a function that does not move with the law's variables."""
        if name.op == "head" and "(" in name.signature.marks:
            return True
        for fact in (unquantified(fact) for fact in self.draft.context.facts if name in fact.free):
            related = (spelling.is_part_of(other, x) for other in fact.free - {name} for x in law.variables)
            is_tie = fact.relation == "=" and not fact.has(("apply",)) and any(related)
            if is_tie or fact.has(DECLARATIONS) or COMPLEXES in fact.args:
                return False
        if spelling.is_plain_capital(name) and self._is_described(name):
            return True
        moves = spelling.is_surely_random(name) or spelling.is_estimate(name) or name.name in ("f", "g")
        return not moves and not any(spelling.is_part_of(name, x) for x in law.variables)

    def _moment(self, moment: Term, written: Term) -> Term | None:
        law = self._law(written)
        if law is None or len(moment.args) != 1 + (moment.op == "covariance") or moment.op == "apply":
            return None
        arguments = {arg for use in moment.find(("apply",)) for arg in use.args} | written.free
        capitals = [
            one
            for one in moment.free - set(law.variables)
            if _value(one) in law.variables and (one in arguments or not self._is_described(one))
        ]
        others = self.draft.context.unfold(moment).free - law.density.free - set(capitals)
        if any(_value(one) in moment.free for one in capitals) or not all(self._is_fixed(one, law) for one in others):
            return None
        if (
            moment.args[0] in others
            and not spelling.looks_constant(moment.args[0])
            and not self._is_described(moment.args[0])
        ):
            return None  # nobody averages a bare constant, unless it is spelt as one
        x, y = (substitute(one, {name: _value(name) for name in capitals}) for one in (moment.args[0], moment.args[-1]))
        if moment.op == "expect":
            return self._mean(law, x)
        if not Shapes(self.draft.context.facts).declared.keys().isdisjoint(moment.free):
            return None
        both, first, second = (self._mean(law, body) for body in (x * y, x, y))
        return both and first and second and both - first * second

    def _of_information(self, body: Term) -> Term | None:
        """E[log p(X | Y)] is taken under the joint density p of the variables in it."""
        uses = [use for use in body.find(("apply",)) if spelling.is_density(use)]
        variables = tuple(dict.fromkeys(arg for use in uses for arg in use.args))
        if len({spelling.written(use) for use in uses}) != 1 or not all(map(spelling.is_plain_capital, variables)):
            return None
        if any(name.op == "sym" and name not in variables for name in body.free):
            return None
        values = tuple(map(_value, variables))
        return self._mean(
            _Law(values, conditional(spelling.written(uses[0]), values)),
            substitute(body, dict(zip(variables, values, strict=True))),
        )

    def _between(self, use: Term, is_divergence: bool) -> Term | None:
        """KL(p ‖ q), the cross-entropy H(p, q) and the entropy H(p)."""
        if len(use.args) > 2 or (is_divergence and len(use.args) < 2) or use.signature.marks[0] != "(":
            return None
        names = {arg for other in self.uses if spelling.information(other) == "divergence" for arg in other.args}
        names.update(sym(spelling.written(other)) for other in self.uses)
        if not is_divergence and any(arg.op == "sym" and arg not in names for arg in use.args):
            return None  # as in a Hamiltonian H(q, p)
        known = next(filter(None, map(self._law, use.args)), None)
        variables = known.variables if known else (fresh(sym("x"), use.free),)
        laws = [law for arg in use.args if (law := self._law(arg, variables))]
        if len(laws) < len(use.args):
            return None
        first, last = laws[0].density, laws[-1].density
        if is_divergence:
            return self._mean(laws[0], self._log(first) - self._log(last))
        mean = self._mean(laws[0], self._log(last))
        return mean and -mean

    def _entropy(self, left: Sequence[Term], givens: Sequence[Term]) -> Term | None:
        """H(X | Y) averages over Y too, and H(X | Y = y) does not."""
        fixed = [given.args for given in givens if given.op == "rel" and given.relation == "="]
        free = [item for given in givens if given.op != "rel" for item in items_of(given)]
        own = [item for one in left for item in items_of(one)]
        if len(fixed) < sum(given.op == "rel" for given in givens) or any(_value(name) is not y for name, y in fixed):
            return None
        if not all(one.op == "sym" and spelling.is_plain_capital(one) for one in (*own, *free)):
            return None
        values, others = (list(dict.fromkeys(map(_value, group))) for group in (own, free))
        at = [y for _, y in fixed]
        if not (values := [value for value in values if value not in (*others, *at)]):
            return ZERO
        names = {spelling.written(use) for use in self.uses if spelling.may_be_density(use) and values[0] in use.args}
        name = names.pop() if len(names) == 1 else "p"
        if any(head.name == name for head in self.draft.context.defined):
            return None
        law = _Law((*values, *others), conditional(name, (*values, *others), at))
        mean = self._mean(law, self._log(conditional(name, values, (*others, *at))))
        return mean and -mean

    def _of_variables(self, use: Term) -> Term | None:
        marks = use.signature.marks
        if not self.has_entropy or marks.strip("(,|") or marks.count("|") > 1:
            return None
        if use.name == "h" and len(set(use.args)) < len(use.args):
            return None  # X has no density given itself
        bar = (marks + "|").index("|")
        return self._entropy(use.args[:bar], use.args[bar:])

    def _mutual(self, use: Term) -> Term | None:
        """I(X; Y | Z) = H(X | Z) − H(X | Y, Z)."""
        marks = use.signature.marks.replace(",", ";") if use.signature.marks == "(," else use.signature.marks
        if marks.replace(",", "") not in ("(;", "(;|"):
            return None
        middle, bar = marks.index(";"), (marks + "|").index("|")
        before, after = (self._entropy(use.args[:middle], use.args[start:]) for start in (bar, middle))
        return before and after and before - after
