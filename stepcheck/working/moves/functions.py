"""Logs, powers, roots, and the other known functions."""

from __future__ import annotations

from fractions import Fraction
from math import prod

from flint import fmpz

from ...terms import ONE, TWO, ZERO, E, Term, call, mul, number, rel, value_of
from ...terms.functions import FUNCTIONS, exp, log
from ..monomials import Monomial, addends, exponent_of, is_call, negated, power_of, raised, total
from ..setting import Setting
from ..steps import Use
from .algebra import common_denominator
from .move import Change, move

_LARGEST_FACTORISED = 10**9


def _positive(*terms: Term) -> tuple[Term, ...]:
    return tuple(rel(">", term, 0) for term in terms if term.free)


def _if_it_holds(result: Term, use: Use, setting: Setting) -> Change:
    return (result, use) if setting.holds(*use.conditions) else None


@move("call")
def log_of_product(term: Term, setting: Setting) -> Change:
    """Numbers stay together, as in log 2π."""
    return _split_log(term, setting) if term.free else None


@move("call")
def log_of_numbers(term: Term, setting: Setting) -> Change:
    if term.free or term.function != "log":
        return None
    primes = _primes(term.args[0])
    if sum(primes.values()) < 2:
        return _split_log(term, setting)
    law = "log of a product" if len(primes) > 1 else "log of a power"
    return total(setting.product(number(power), log(number(prime))) for prime, power in primes.items()), Use(law)


def _primes(term: Term) -> dict[int, int]:
    """The factors of a small whole number, with their exponents."""
    value = value_of(term)
    if value is None or value.denominator > 1 or not 1 < value < _LARGEST_FACTORISED:
        return {}
    return {int(prime): int(power) for prime, power in fmpz(int(value)).factor()}


@move("call")
def simplify_surd(term: Term, setting: Setting) -> Change:
    primes = _primes(term.args[0]) if term.function == "sqrt" else {}
    outside = prod(prime ** (power // 2) for prime, power in primes.items())
    inside = prod(prime for prime, power in primes.items() if power % 2)
    return (number(outside) * call("sqrt", number(inside)), Use("surd")) if min(outside, inside) > 1 else None


@move("add")
def join_logs(term: Term, setting: Setting) -> Change:
    parts = addends(term)
    added = [part for part in parts if is_call(part, "log")]
    taken = [part for part in parts if is_call(negated(part), "log")]
    if len(added) + len(taken) < 2:
        return None
    above, below = ([part.args[0] for part in logs] for logs in (added, map(negated, taken)))
    joined = -log(mul(*below)) if not above else log(mul(*above) / mul(*below) if below else mul(*above))
    result = total((joined, *(part for part in parts if part not in (*added, *taken))))
    law = "log of a quotient" if above and below else "log of a product"
    return _if_it_holds(result, Use(law, _positive(*above, *below), backward=True), setting)


def _split_log(term: Term, setting: Setting) -> Change:
    if term.function != "log":
        return None
    if (inner := term.args[0]).is_a("prod", "prod_over"):
        index, body, *limits = inner.args
        result = Term("sum" if inner.op == "prod" else "sum_over", (index, log(body), *limits))
        return _if_it_holds(result, Use("log of a long product", _positive(body)), setting)
    coefficient, factors = setting.monomials.of(inner)
    if coefficient <= 0 or not inner.is_a("mul", "div"):
        return None
    parts: list[tuple[Term, bool]] = []
    for above, whole in ((True, coefficient.numerator), (False, coefficient.denominator)):
        powers = [raised(base, abs(exponent)) for base, exponent in factors if (exponent > 0) == above]
        numbers = [number(whole)] * (whole != 1) + [power for power in powers if not power.free]
        numbers = [mul(*numbers)] if numbers and inner.free else numbers
        parts += ((part, above) for part in (*numbers, *(power for power in powers if power.free)))
    law = "log of a product" if all(above for _, above in parts) else "log of a quotient"
    result = total(log(part) if above else -log(part) for part, above in parts)
    return _if_it_holds(result, Use(law, _positive(*(part for part, _ in parts))), setting)


@move("call")
def log_of_power(term: Term, setting: Setting) -> Change:
    if term.function != "log":
        return None
    inner = term.args[0]
    if (exponent := exponent_of(inner)) is not None or inner is E:
        return exponent or ONE, Use("log of exp")
    if inner is ONE:
        return ZERO, Use("log of one")
    if is_call(inner, "sqrt") or inner.op == "pow":
        base, power = inner.args if inner.op == "pow" else (inner.args[0], number(Fraction(1, 2)))
        return _if_it_holds(setting.product(power, log(base)), Use("log of a power", _positive(base)), setting)
    return None


@move("call", "pow")
def exp_of_log(term: Term, setting: Setting) -> Change:
    if (exponent := exponent_of(term)) is None:
        return None
    if setting.key(exponent) == setting.key(ZERO):
        return ONE, Use("exp of zero")
    powers, rest = [], []
    for part in addends(exponent):
        logs = [base for base, power in setting.monomials.of(part).factors if is_call(base, "log") and power == 1]
        if len(logs) == 1:
            times = setting.product(part / logs[0])
            powers.append(logs[0].args[0] if times is ONE else logs[0].args[0] ** times)
        else:
            rest.append(part)
    return (mul(*powers, *([exp(total(rest))] if rest else ())), Use("exp of log")) if powers else None


def _base_and_exponent(term: Term) -> tuple[Term, Term]:
    if (exponent := exponent_of(term)) is not None:
        return E, exponent
    return (term.args[0], term.args[1]) if term.op == "pow" else (term, ONE)


@move("mul", "div", "pow")
def add_exponents(term: Term, setting: Setting) -> Change:
    """The powers of one base become one power, if an exponent is no number."""
    coefficient, factors = setting.monomials.of(term)
    groups: dict[int, tuple[Term, list[Term], list[tuple[Term, Fraction]]]] = {}
    for factor, times in factors:
        base, exponent = _base_and_exponent(factor)
        if setting.is_matrix(base):
            return None
        _, exponents, members = groups.setdefault(setting.key(base), (base, [], []))
        exponents += addends(exponent if times == 1 else setting.product(number(times), exponent))
        members.append((factor, times))
    kept, law = [], None
    for base, exponents, members in groups.values():
        is_single = len(members) == 1 and members[0][1] == 1
        if is_single or all(value_of(exponent) is not None for exponent in exponents):
            kept += members
        else:
            power = total(exponents)
            kept.append((exp(power) if base is E and E not in term.walk() else base**power, Fraction(1)))
            law = "add exponents" if len(members) > 1 else law or "power of a power"
    return (setting.monomials.written(Monomial(coefficient, tuple(kept))), Use(law)) if law else None


@move("call", "pow")
def split_exponent(term: Term, setting: Setting) -> Change:
    """The other way, so that the powers may cancel against those in a bracket."""
    base, exponent = _base_and_exponent(term)
    parts = addends(exponent)
    if base is term or value_of(exponent) is not None or setting.is_matrix(base):
        return None
    powers = []
    for coefficient, factors in map(setting.monomials.of, parts):
        outer = coefficient if coefficient.denominator == 1 or not factors else Fraction(1)
        inner = setting.monomials.written(Monomial(coefficient / (outer or 1), factors))
        powers.append(raised(base if inner is ONE else term.with_args((*term.args[:-1], inner)), outer))
    is_reciprocal = setting.monomials.of(exponent).coefficient == -1
    law = "add exponents" if len(parts) > 1 else "negative exponent" if is_reciprocal else "power of a power"
    return setting.product(*powers), Use(law, backward=True)


@move("call", "pow")
def power_of_product(term: Term, setting: Setting) -> Change:
    if term.op == "call" and term.function != "sqrt":
        return None
    power = power_of(term)
    base, exponent = (power[0], number(power[1])) if power else term.args
    if (power and power[1].denominator == 1) or setting.is_matrix(base) or base is E:
        return None
    coefficient, factors = setting.monomials.of(base)
    if coefficient <= 0 or setting.monomials.is_single(base) or base.op == "num":
        return None
    whole = [(number(coefficient.numerator), Fraction(1)), (number(coefficient.denominator), Fraction(-1))]
    parts = [(part, times) for part, times in (*whole, *factors) if part is not ONE]
    result = setting.product(
        *(
            raised(part, times * power[1])
            if power
            else raised(part ** setting.product(number(abs(times)), exponent), times / abs(times))
            for part, times in parts
        )
    )
    law = "power of a product" if len(parts) > 1 else "power of a power"
    if setting.holds(*(conditions := _positive(*(part for part, _ in parts)))):
        return result, Use(law, conditions)
    if len(parts) == 1 and power and parts[0][1] == 2 and power[1] == Fraction(1, 2):
        return call("abs", parts[0][0]), Use("root of a square")
    return (result, Use(law)) if setting.holds(rel("=", term, result)) else None


@move("pow")
def power_of_power(term: Term, setting: Setting) -> Change:
    """Where the outer exponent is no number."""
    inner, outer = term.args
    base, exponent = _base_and_exponent(inner)
    if base is inner or value_of(outer) is not None or setting.is_matrix(base):
        return None
    result = inner.with_args((*inner.args[:-1], setting.product(exponent, outer)))
    return _if_it_holds(result, Use("power of a power", _positive(base)), setting)


@move("call")
def absolute_value(term: Term, setting: Setting) -> Change:
    if term.function != "abs" or setting.is_matrix(inner := term.args[0]):
        return None
    return _if_it_holds(inner, Use("absolute value", (rel(">=", inner, 0),)), setting) or _if_it_holds(
        negated(inner), Use("absolute value", (rel("<=", inner, 0),)), setting
    )


@move("rel")
def undo_function(term: Term, setting: Setting) -> Change:
    """A power with a varying exponent, or a log, that stands alone on one side."""
    for at, side in enumerate(term.args):
        other = term.args[1 - at]
        if (exponent := exponent_of(side)) is not None and setting.holds(*_positive(other)):
            return term.with_args((exponent, log(other))[:: -1 if at else 1]), Use("take logs", _positive(other))
        if side.op == "pow" and side.args[1].free and setting.holds(*(positive := _positive(side.args[0], other))):
            return term.with_args(map(log, term.args)), Use("take logs", positive)
        if is_call(side, "log") and side.free:
            return term.with_args((side.args[0], exp(other))[:: -1 if at else 1]), Use("exponentiate")
    return None


@move("call")
def by_its_meaning(term: Term, setting: Setting) -> Change:
    """A function that stands for a formula in simpler ones, as tan does."""
    if term.function == "binomial":
        n, k = term.args
        if n.free and (few := value_of(k)) in (1, 2, 3):
            falling = (setting.monomials.collected(n - number(at)) for at in range(int(few)))
            result = setting.product(*falling, 1 / number(prod(range(1, int(few) + 1))))
        else:
            rest = total((n, *map(negated, addends(k))))
            result = call("factorial", n) / (call("factorial", k) * call("factorial", rest))
    elif (meaning := FUNCTIONS[term.function].meaning) and term.function not in ("sqrt", "factorial"):
        result = meaning(*term.args)
    else:
        return None
    return result, Use("definition", subject=term, instance=rel("=", term, result))


@move("call")
def recurrence(term: Term, setting: Setting) -> Change:
    """Γ(x + 1) is xΓ(x), and (n + 1)! is (n + 1) n!. Both are brought to the argument without its whole number."""
    if term.function not in ("gamma", "factorial") or not (argument := term.args[0]).free:
        return None
    shift = sum(value_of(part) or 0 for part in addends(argument)) // 1
    if not 0 < abs(shift) <= 3:
        return None

    def shifted(by: int) -> Term:
        return setting.monomials.collected(argument + number(by))

    first = 0 if term.function == "factorial" else -1
    rest = term.with_args([shifted(-shift)])
    if shift > 0:
        return mul(*(shifted(first - k) for k in range(shift)), rest), Use(f"{term.function} recurrence")
    return rest / mul(*(shifted(first + k + 1) for k in range(-shift))), Use(f"{term.function} recurrence")


@move("call")
def angle_sum(term: Term, setting: Setting) -> Change:
    if term.function not in ("sin", "cos"):
        return None
    first, *others = addends(term.args[0])
    coefficient, factors = setting.monomials.of(first)
    is_sine = term.function == "sin"
    if others:
        a, b = first, total(others)
        if is_sine:
            return call("sin", a) * call("cos", b) + call("cos", a) * call("sin", b), Use("sine of a sum")
        return call("cos", a) * call("cos", b) - call("sin", a) * call("sin", b), Use("cosine of a sum")
    if coefficient < 0:
        mirrored = term.with_args([setting.product(-first)])
        return -mirrored if is_sine else mirrored, Use("negative angle")
    if coefficient in (3, 5) and first.free:
        parts = (setting.monomials.written(Monomial(times, factors)) for times in (coefficient - 1, Fraction(1)))
        return angle_sum.rewrite(term.with_args([total(parts)]), setting)
    if coefficient.denominator == 1 and coefficient % 2 == 0 and first.free:
        half = setting.monomials.written(Monomial(coefficient / 2, factors))
        sine, cosine = call("sin", half), call("cos", half)
        return mul(TWO, sine, cosine) if is_sine else cosine**2 - sine**2, Use("double angle")
    return None


@move("integral")
def reduce_square(term: Term, setting: Setting) -> Change:
    """The square of a sine or a cosine is integrated through the double angle."""
    variable, body, *limits = term.args
    base, exponent = power_of(body) or (body, None)
    if exponent != 2 or not is_call(base, "sin", "cos"):
        return None
    half = call("cos", setting.product(TWO, *base.args)) / 2
    result = ONE / 2 - half if base.function == "sin" else ONE / 2 + half
    return term.with_args((variable, result, *limits)), Use("half angle")


@move("add")
def join_fractions(term: Term, setting: Setting) -> Change:
    """So that the squares of sines, cosines and roots come to light."""
    factors = (factor for part in addends(term) for factor in setting.monomials.of(part).factors)
    is_below = any(power < 0 and (power.denominator == 2 or is_call(base, "sin", "cos")) for base, power in factors)
    return common_denominator.rewrite(term, setting) if is_below else None


@move("pow")
def pythagoras(term: Term, setting: Setting) -> Change:
    base, exponent = power_of(term) or (term, Fraction(0))
    if not is_call(base, "cos") or exponent < 2:
        return None
    return setting.product(raised(base, exponent - 2), 1 - call("sin", *base.args) ** 2), Use("pythagoras")
