"""Derivatives, taken on terms before any fact is used, since a fact may hold at one point only."""

from ...laws import Instance
from ...terms import HALF, ONE, ZERO, E, Term, add, call, fresh, mul, node, number, substitute, sym
from ...terms.functions import FUNCTIONS
from ..core import Algebra, Area, infinite_sign, is_finite
from ..forms import Form, Stuck
from .arithmetic import may_be_complex


def _times(*factors: Term) -> Term:
    return ZERO if ZERO in factors else mul(*(factor for factor in factors if factor is not ONE))


def _plus(*terms: Term) -> Term:
    return add(*(term for term in terms if term is not ZERO))


class Derivative:
    """Differentiates in a symbol, or in one member of a family. Where the result is defined, it is the derivative."""

    def __init__(self, algebra: Algebra, variable: Term) -> None:
        if not variable.is_a("sym", "idx") or variable.head in algebra.shapes.declared:
            raise Stuck("the prover has no rule for a derivative in this variable")
        self.algebra, self.variable = algebra, variable
        self._done: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        if self.variable.head not in term.free:
            return ZERO
        if term not in self._done:
            self.algebra.budget.spend(2)
            self._done[term] = self._differentiate(term)
        return self._done[term]

    def _constant(self, *terms: Term) -> bool:
        return all(self.variable.head not in term.free for term in terms)

    def _differentiate(self, term: Term) -> Term:
        args = term.args
        match term.op:
            case "sym":
                return ONE
            case "idx" if self._constant(*args):
                return mul(*(call("delta", a, b) for a, b in zip(args, self.variable.args, strict=True)))
            case "apply":
                return _plus(*(self._through_argument(term, place) for place in range(len(args))))
            case "add":
                return _plus(*map(self.of, args))
            case "neg":
                return -self.of(args[0])
            case "mul":
                return _plus(*(_times(*args[:at], self.of(arg), *args[at + 1 :]) for at, arg in enumerate(args)))
            case "div":
                top, bottom = args
                return self.of(top) / bottom - _times(top, self.of(bottom)) / bottom**2
            case "pow" if not self.algebra.shapes.of(args[0]):
                return self._power(*args)
            case "call":
                return self._call(term)
            case "diff" | "at" | "bracket":
                return self.of(_resolved(self.algebra, term))
            case "antiderivative" if args[1] is self.variable:
                return args[0]
            case "sum" | "prod" if is_finite(term, self.variable.head):
                index, body = opened(term, self.variable)
                if term.op == "sum":
                    return node("sum", index, self.of(body), *args[2:])
                return term * node("sum", index, self.of(body) / body, *args[2:])
        for rule in self.algebra.rules.derivatives.get(term.op, ()):
            if (result := rule(self, term)) is not None:
                return result
        raise Stuck(f"the prover has no rule for the derivative of this {term.op.replace('_', ' ')}")

    def _through_argument(self, term: Term, place: int) -> Term:
        inner = self.of(term.args[place])
        if inner is not ZERO and term.signature.marks[place] in "_^":
            raise Stuck("an index cannot be varied continuously")
        if inner is not ZERO and not term.signature.orders and may_be_complex(self.algebra, term.args[place]):
            raise Stuck("an unknown function of a complex number may have no derivative")
        orders = list(term.signature.orders or [0] * len(term.args))
        orders[place] += 1
        return _times(Term("apply", term.args, term.signature._replace(orders=tuple(orders))), inner)

    def _power(self, base: Term, exponent: Term) -> Term:
        if base is E:
            return _times(base**exponent, self.of(exponent))
        if exponent is ZERO:
            return ZERO
        lower = number(exponent.number - 1) if exponent.op == "num" else exponent - 1
        plain = _times(exponent, base**lower, self.of(base))
        return _plus(plain, _times(base**exponent, call("log", base), self.of(exponent)))

    def _call(self, term: Term) -> Term:
        function, args = FUNCTIONS[term.function], term.args
        for rule in self.algebra.rules.derivatives.get(term.function, ()):
            if (result := rule(self, term)) is not None:
                return result
        if function.meaning:
            return self.of(function.meaning(*args))
        if function.derivative and not self.algebra.shapes.of(args[0]):
            if term.function == "abs" and may_be_complex(self.algebra, term):
                raise Stuck("the prover has no rule for the derivative of a modulus")
            return _times(function.derivative(args[0]), self.of(args[0]))
        if term.function == "polygamma" and self._constant(args[0]):
            return _times(call("polygamma", args[0] + 1, args[1]), self.of(args[1]))
        raise Stuck(f"the prover has no rule for the derivative of {term.function}")


def derivative(algebra: Algebra, body: Term, variable: Term) -> Term:
    """The derivative as a term. In σ² it is 1/(2σ) times the derivative in σ."""
    if variable.op == "pow":
        return Derivative(algebra, variable.args[0]).of(body) / (2 * variable.args[0])
    return Derivative(algebra, variable).of(body)


def differentiated(algebra: Algebra, used: Instance, **orders: int) -> Form:
    """The right side of a law, differentiated in some of its letters before their values are put in."""
    values, result = dict(used.values), used.right
    if symbols := {letter: algebra.variables.new_symbol() for letter, order in orders.items() if order}:
        result = Instance(used.name, tuple((values | symbols).items())).right
        for letter, symbol in symbols.items():
            for _ in range(orders[letter]):
                result = derivative(algebra, result, symbol)
    return algebra.normal(substitute(result, {symbol: values[letter] for letter, symbol in symbols.items()}))


def partial_derivative(algebra: Algebra, term: Term, place: int) -> Term:
    """The derivative of a function of scalars in one of them."""
    slot = fresh(sym("#slot"), term.free)
    general = term.with_args(slot if at == place else arg for at, arg in enumerate(term.args))
    return substitute(Derivative(algebra, slot).of(general), {slot: term.args[place]})


def opened(binder: Term, *beside: Term) -> tuple[Term, Term]:
    """The variable and the body of a sum or an integral, renamed so that the terms beside it cannot be captured."""
    variable = fresh(binder.args[0], binder.free.union(*(term.free for term in beside)))
    return variable, substitute(binder.args[1], {binder.args[0]: variable})


def _resolved(algebra: Algebra, term: Term) -> Term:
    """The term without the derivative, evaluation or bracket at its top."""
    if term.op == "diff":
        return derivative(algebra, *term.args)
    variable, body, *points = term.args
    if term.op == "bracket":
        low, high = (
            node("limit", variable, body, point, data="") if infinite_sign(point) else node("at", variable, body, point)
            for point in points
        )
        return high - low
    body = _without_derivatives(algebra, body)
    if variable.op == "pow":
        return substitute(body, {variable.args[0]: points[0] ** HALF})
    return substitute(body, {variable: points[0]})


def _without_derivatives(algebra: Algebra, term: Term) -> Term:
    """Take every derivative. Each stays beside its body, times zero, since that must be defined too."""
    if not term.has(("diff",)):
        return term
    term = term.with_args(_without_derivatives(algebra, arg) for arg in term.args)
    return _resolved(algebra, term) + 0 * term.args[0] if term.op == "diff" else term


def _value(algebra: Algebra, term: Term) -> Form:
    if term.op == "diff":
        algebra.normal(term.args[0])
        algebra.use("the rules of differentiation")
    return algebra.normal(_resolved(algebra, term))


AREA = Area(values={"diff": _value, "at": _value, "bracket": _value})
