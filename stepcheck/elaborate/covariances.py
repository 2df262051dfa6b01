"""The means and covariances of linear formulas in white noise and stationary series, as formulas in the lags."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..terms import INFINITY, ONE, TWO, ZERO, Term, add, call, mul, node, rel, substitute, sym


class NotLinear(Exception):
    """The formula has a part that may be random, and whose second moments are not known."""


class Autoregression(NamedTuple):
    """The stationary solution of Xₜ = φ Xₜ₋₁ + rest, for |φ| < 1, where the rest is made of noise."""

    time: Term
    ratio: Term
    rest: Term


class _Part(NamedTuple):
    """A coefficient times one member, under sums that are each (index, low, high).

    With a `ratio` φ, the member εₜ stands for Σ φʲ εₜ₋ⱼ.
    """

    sums: tuple[tuple[Term, Term, Term], ...]
    coefficient: Term
    member: Term
    ratio: Term | None = None

    @property
    def is_endless(self) -> bool:
        return any(high is INFINITY for _, _, high in self.sums)


def mean_of(series: Term) -> Term:
    return sym(rf"\mu_{{{series.name}}}")


def autocovariance_of(series: Term, lag: Term) -> Term:
    return node("apply", lag, data=series.signature._replace(name=rf"\gamma_{{{series.name}}}", marks="("))


def _summed(sums: tuple[tuple[Term, Term, Term], ...], body: Term) -> Term:
    for index, low, high in reversed(sums):
        body = node("sum", index, body, low, high)
    return body


class Covariances:
    """`noises` gives the variance of each white noise. `is_constant` must hold of every coefficient."""

    def __init__(
        self,
        noises: Mapping[Term, Term],
        stationary: Mapping[Term, Autoregression | None],
        is_constant: Callable[[Term], bool],
    ) -> None:
        self.noises, self.stationary, self.is_constant = noises, stationary, is_constant
        self.heads = {*noises, *stationary}
        self._made = 0

    def _new_index(self) -> Term:
        self._made += 1
        return sym(f"j_{{{self._made}}}")

    def _scaled(self, term: Term) -> tuple[Term, list[Term]]:
        """The constant factor of a product, and its other factors."""
        match term.op:
            case _ if self.heads.isdisjoint(term.free):
                if not self.is_constant(term):
                    raise NotLinear
                return term, []
            case "neg":
                return self._scaled(-ONE * term.args[0])
            case "div" if not self._scaled(term.args[1])[1]:
                return self._scaled(1 / term.args[1] * term.args[0])
            case "pow" if term.args[1] is TWO:
                return self._scaled(term.args[0] * term.args[0])
            case "mul":
                pairs = list(map(self._scaled, term.args))
                return mul(*(scale for scale, _ in pairs if scale is not ONE)), [
                    one for _, rest in pairs for one in rest
                ]
        return ONE, [term]

    def _linear(self, term: Term) -> tuple[Term, list[_Part]]:
        """The mean of a linear formula, and the parts of what is left."""
        scale, factors = self._scaled(term)
        if not factors:
            return scale, []
        if len(factors) > 1:
            raise NotLinear
        mean, parts = self._of_factor(factors[0])
        return scale * mean, [part._replace(coefficient=scale * part.coefficient) for part in parts]

    def _of_factor(self, term: Term) -> tuple[Term, list[_Part]]:
        if term.op == "add":
            pairs = list(map(self._linear, term.args))
            return add(*(mean for mean, _ in pairs)), [part for _, parts in pairs for part in parts]
        if term.op == "sum" and not any(self._scaled(end)[1] for end in term.args[2:]):
            index = self._new_index()
            mean, parts = self._linear(substitute(term.args[1], {term.args[0]: index}))
            limits = index, term.args[2], term.args[3]
            if limits[2] is INFINITY:
                mean = _summed((limits,), mean) + 0 * add(*(self._squares(part, limits) for part in parts))
            else:
                mean = _summed((limits,), mean)
            return mean, [part._replace(sums=(limits, *part.sums)) for part in parts]
        if term.op != "idx" or term.head not in self.heads or self._scaled(term.args[0])[1]:
            raise NotLinear
        if term.head in self.noises:
            return ZERO, [_Part((), ONE, term)]
        if (model := self.stationary[term.head]) is None:
            return mean_of(term), [_Part((), ONE, term)]
        if not self.is_constant(model.ratio):
            raise NotLinear
        mean, parts = self._linear(substitute(model.rest, {model.time: term.args[0]}))
        return mean / (1 - model.ratio), [part._replace(ratio=model.ratio) for part in parts]

    def _squares(self, part: _Part, limits: tuple[Term, Term, Term]) -> Term:
        """A series of distinct members of a noise converges in mean square if its squared coefficients add up."""
        if part.sums or part.ratio or part.member.head not in self.noises:
            raise NotLinear
        _start(part.member.args[0], limits[0])
        return _summed((limits,), part.coefficient**2)

    def mean(self, term: Term) -> Term:
        """Of a polynomial of degree at most two."""
        scale, factors = self._scaled(term)
        match factors:
            case [a, b]:
                return scale * (self.covariance(a, b) + self._linear(a)[0] * self._linear(b)[0])
            case [total] if total.op == "add":
                return scale * add(*map(self.mean, total.args))
            case [total] if (
                total.op == "sum" and INFINITY not in total.args and all(map(self.is_constant, total.args[2:]))
            ):
                return scale * total.with_args((total.args[0], self.mean(total.args[1]), *total.args[2:]))
        return self._linear(term)[0]

    def covariance(self, a: Term, b: Term) -> Term:
        (first, these), (second, those) = self._linear(a), self._linear(b)
        return add(*(self._of_parts(x, y) for x in these for y in those), 0 * (first + second))

    def _of_parts(self, a: _Part, b: _Part) -> Term:
        head, (s,), (t,) = a.member.head, a.member.args, b.member.args
        if head is not b.member.head:
            raise NotLinear
        if a.is_endless or b.is_endless or (a.ratio and b.ratio and a.ratio is not b.ratio):
            return self._of_series(*map(self._as_series, (a, b)))
        if head in self.stationary:
            value = autocovariance_of(a.member, call("abs", s - t))
        elif a.ratio and b.ratio:
            value = self.noises[head] * a.ratio ** call("abs", s - t) / (1 - a.ratio**2)
        elif ratio := a.ratio or b.ratio:
            lag = s - t if a.ratio else t - s
            value = self.noises[head] * node("cases", ratio**lag, rel(">=", lag, 0), ZERO, rel("<", lag, 0))
        else:
            value = self.noises[head] * call("delta", s, t)
        return _summed(a.sums + b.sums, mul(a.coefficient, b.coefficient, value))

    def _as_series(self, part: _Part) -> _Part:
        if part.ratio is None:
            return part
        j = self._new_index()
        earlier = part.member.with_args((part.member.args[0] - j,))
        return _Part((*part.sums, (j, ZERO, INFINITY)), part.coefficient * part.ratio**j, earlier)

    def _of_series(self, a: _Part, b: _Part) -> Term:
        """Of Σ cᵢ εₛ₋ᵢ and Σ dⱼ εₜ₋ⱼ, only the terms with j = i + t − s are correlated."""
        a, b = (a, b) if b.is_endless else (b, a)
        if a.member.head not in self.noises or len(a.sums) > 1 or len(b.sums) > 1:
            raise NotLinear
        (j, low, _), variance = b.sums[0], self.noises[a.member.head]
        partner = _start(b.member.args[0], j) - a.member.args[0]
        value = mul(variance, a.coefficient, substitute(b.coefficient, {j: partner}))
        if not a.is_endless:
            return _summed(a.sums, node("cases", value, rel(">=", partner, low), ZERO, rel("<", partner, low)))
        i, first, _ = a.sums[0]
        lag = _start(b.member.args[0], j) - _start(a.member.args[0], i)
        return node("sum", i, value, call("max", first, low - lag), INFINITY)


def _start(time: Term, index: Term) -> Term:
    """The t of t − j."""
    if time.op != "add" or time.args.count(-index) != 1 or sum(index in arg.free for arg in time.args) != 1:
        raise NotLinear
    return add(*(arg for arg in time.args if arg is not -index))
