"""What a step may take for granted though the page never says it. A proof that needs it is conditional on it."""

from __future__ import annotations

import re
from itertools import islice

from ...elaborate import spelling
from ...elaborate.densities import is_unranged, parts_of
from ...terms import INFINITY, ONE, ZERO, Op, Term, mul, node, rel, sym
from ...terms.statements import unquantified
from ..quantities import WEIGHTS, letter, symbols
from ..symbols.sections import Section
from .facts import Order
from .hypotheses import Pool

_DENSITIES = ("p", "q", "f", r"\pi")
_MEAN, _DEVIATION = sym(r"\mu"), sym(r"\sigma")
_SUCCESS, _FAILURE = sym("p"), sym("q")
_ERROR = re.compile(r"(?:\\mathbf\{)?[eu]\}?")
_RESIDUAL = re.compile(r"e|\\hat\{(?:[eu]|\\(?:var)?epsilon)\}")
_PLAIN = re.compile(r"(?:\\(?:mathbf|boldsymbol)\{)?(?:[A-Za-z]|\\(?:var)?epsilon)\}?")
_TOTALS: tuple[Op, ...] = ("sum", "sum_over", "integral", "integral_over", "antiderivative")


class Customary:
    """The values that one step suggests for its parts, where the page has not said otherwise."""

    def __init__(self, step: Term, order: Order, section: Section, pool: Pool) -> None:
        self.step, self.order, self.section, self.pool = step, order, section, pool

    def value(self, part: Term) -> Term | None:
        if part is self.step.args[0]:
            return None  # the value would be the step itself
        if part is _FAILURE:
            is_free = _SUCCESS in self.step.free and all(one.relation != "=" for one in self._facts(part))
            return 1 - _SUCCESS if is_free else None
        if part.op == "idx":
            return self._difference(part)
        if part.op == "apply":
            return self._of_a_distribution(part)
        if part.is_a("expect", "variance"):
            return self._moment(part)
        return ONE if part.op in _TOTALS and self._is_total_mass(part) else None

    def _facts(self, term: Term) -> list[Term]:
        known = self.pool.facts.about(term.free, self.order, self.section.number)
        return [unquantified(fact.statement) for fact in known]

    def _has_a_value(self, name: Term) -> bool:
        return bool(self.pool.earlier(name, self.order, self.section.number))

    def _difference(self, member: Term) -> Term | None:
        """Δyₜ is yₜ − yₜ₋₁, and a residual ûᵢ is yᵢ − ŷᵢ, where the step has those too."""

        def of(name: str, *indices: Term) -> Term:
            return Term("idx", indices, member.signature._replace(name=name))

        if len(member.args) != 1:
            return None
        (index,) = member.args
        if member.name.startswith(r"\Delta"):
            name = member.name.removeprefix(r"\Delta").strip()
            values = [of(name, index) - of(name, index - 1)]
        else:
            values = [of(y, index) - of(rf"\hat{{{y}}}", index) for y in "yY" if _RESIDUAL.fullmatch(member.name)]
        return next((value for value in values if value.free - index.free <= self.step.free), None)

    def _of_a_distribution(self, use: Term) -> Term | None:
        """Beside a derivative of F, f is F′. Beside the probabilities of one variable X, F(x) is P(X ≤ x)."""
        if use.signature.marks != "(" or use.signature.orders:
            return None
        if use.name.partition("_")[0] == "f":
            whole = use.signature._replace(name="F" + use.name[1:])
            varied = (one for slope in self.step.find(("diff",)) for one in slope.find(("apply",)))
            is_slope = any(one.signature == whole for one in varied)
            return Term("apply", use.args, whole._replace(orders=(1,))) if is_slope else None
        events = [chance.args for chance in self.step.find(("probability",))] if use.name == "F" else []
        variables = {one for args in events for one in args[0].find(("sym", "idx")) if spelling.looks_random(one)}
        if len(variables) != 1 or any(args[1:] for args in events):
            return None
        return node("probability", rel("<=", *variables, *use.args))

    def _moment(self, moment: Term) -> Term | None:
        """The μ or σ² of the step is the mean or variance of its one plain variable. Noise has mean 0."""
        variable, *givens = moment.args
        is_noise = spelling.is_noise(variable) or bool(givens and _ERROR.fullmatch(variable.name))
        if (givens and not is_noise) or not variable.is_a("sym", "idx") or not _PLAIN.fullmatch(variable.name):
            return None
        facts = self._facts(self.step)
        if self._has_a_value(variable) or any(one.is_a("rel", "distributed") for one in self._facts(variable)):
            return None
        parameter = _MEAN if moment.op == "expect" else _DEVIATION
        if parameter not in self.step.free:
            return ZERO if moment.op == "expect" and is_noise else None
        tied = symbols(one for one in facts if one.op == "distributed" or one.relation == "=")
        averaged = {one.args[0].head for one in self.step.find((moment.op,)) if one.args[0].is_a("sym", "idx")}
        if parameter in tied or self._has_a_value(parameter) or len(averaged) > 1:
            return None
        units = (
            one for one in self.step.find(("sym", "identity")) if one.op == "identity" or spelling.is_identity(one)
        )
        return parameter if moment.op == "expect" else mul(parameter**2, *islice(units, 1))

    def _is_total_mass(self, total: Term) -> bool:
        """Whether it takes in all the values of weights or of a density, of which at most the sign is known."""
        x, weight = _variable_and_body(total)
        if weight.op == "idx":
            is_mass = letter(weight) in WEIGHTS and total.op == "sum" and x in weight.args
            is_whole = is_mass and not total.args[2].free and total.args[3].is_a("sym", "const")
        else:
            is_mass = weight.op == "apply" and letter(weight) in _DENSITIES and not weight.signature.orders
            is_mass = is_mass and parts_of(weight).variables == (x,)
            is_whole = total.op == "antiderivative" or is_unranged(total) or total.args[2:] == (-INFINITY, INFINITY)
        if not (is_mass and is_whole) or self._has_a_value(weight):
            return False
        bounds = (one for one in self._facts(weight) if one.op == "rel" and weight.head in one.free)
        equations = (one for one in self.section.terms if one.relation == "=" and ONE not in one.args)
        sides = (side for one in equations for side in one.args if side.op in _TOTALS)
        return all(one.relation in (">", ">=") and one.args[1] is ZERO for one in bounds) and not any(
            _variable_and_body(side)[1].head is weight.head for side in sides
        )


def _variable_and_body(total: Term) -> tuple[Term, ...]:
    return total.args[::-1] if total.op == "antiderivative" else total.args[:2]
