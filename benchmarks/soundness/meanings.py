"""Claims whose truth turns on what notation leaves unsaid, each with an oracle of its own.

An oracle works out the claim from the numbers that generated it, by plain arithmetic. It uses nothing of stepcheck,
so it sees a fault in elaboration, which the prover and the evaluator would share.
"""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from flint import fmpq_poly

#: Every optimum that is generated lies on this grid.
_GRID = [Fraction(k, 4) for k in range(-40, 41)]


class Generated(NamedTuple):
    claim: str
    assumptions: tuple[str, ...]
    true: bool


def tex(value):
    value = Fraction(value)
    size = abs(value)
    written = str(size) if size.denominator == 1 else rf"\frac{{{size.numerator}}}{{{size.denominator}}}"
    return f"(-{written})" if value < 0 else written


def _constraint(random, x):
    """A statement about x, and its test."""
    a = random.randint(-3, 3)
    low, high = tex(a), tex(b := a + random.randint(1, 3))
    return random.choice(
        [
            (rf"{x} \ge {low}", lambda value: value >= a),
            (rf"{x} - {low} \ge 0", lambda value: value >= a),
            (rf"{x}^3 \ge {tex(a**3)}", lambda value: value >= a),
            (rf"2 {x} \le {tex(2 * b)}", lambda value: value <= b),
            (rf"{x} \in [{low}, {high}]", lambda value: a <= value <= b),
            (rf"{x} \in \{{{low}, {high}\}}", lambda value: value in (a, b)),
            (rf"{x}^2 \ge {a * a}", lambda value: abs(value) >= abs(a)),
            (rf"{x} \in \mathbb{{Z}}", lambda value: value.denominator == 1),
        ]
    )


def constrained_minimum(random):
    x, centre = random.choice("xtw"), Fraction(random.randint(-7, 7), 2)
    constraints = [_constraint(random, x) for _ in range(random.randint(1, 2))]

    def least(tests):
        return min(((v - centre) ** 2 for v in _GRID if all(test(v) for _, test in tests)), default=None)

    if least(constraints) is None:
        return constrained_minimum(random)
    claimed = least([one for one in constraints if random.random() < 0.6])
    written, *assumed = (text for text, _ in constraints)
    below, assumed = (written, assumed) if written.startswith(rf"{x} \ge") else (x, [written, *assumed])
    claim = rf"\min_{{{below}}} ({x} - {tex(centre)})^2 = {tex(claimed)}"
    return Generated(claim, tuple(assumed), claimed == least(constraints))


def minimum_on_a_line(random):
    total, centre, sign = random.randint(-3, 3), random.randint(-2, 2), random.choice((1, -1))
    least = min((x - centre) ** 2 + (total - x) ** 2 for x in _GRID)
    claimed = random.choice((least, 0))
    line = random.choice((rf"x + {tex(sign)} \cdot y = {total}", rf"x = {total} - {tex(sign)} \cdot y"))
    return Generated(rf"\min_{{x, y}} ((x - {tex(centre)})^2 + y^2) = {tex(claimed)}", (line,), claimed == least)


def limit_within_a_range(random):
    a, claimed = random.randint(0, 3), random.choice((1, -1))
    assumed, sides = random.choice(
        [(f"x > {a}", {1}), (f"x < {a}", {-1}), (rf"x \in ({a}, 9)", {1}), (f"x - {a} < 0", {-1}), ("x < 9", {1, -1})]
    )
    return Generated(rf"\lim_{{x \to {a}}} \frac{{|x - {a}|}}{{x - {a}}} = {claimed}", (assumed,), sides == {claimed})


def recurrence(random):
    start, first, steps = random.randint(0, 1), random.randint(1, 3), random.randint(1, 7)
    factor, weight, ahead = random.randint(-2, 3), random.randint(0, 2), random.randint(0, 1)
    value = first
    for k in range(start + 1 - ahead, start + 1 - ahead + steps):
        value = factor * value + weight * k
    new, old = ("a_{k+1}", "a_k") if ahead else ("a_k", "a_{k-1}")
    rule = f"{new} = {tex(factor)} {old} + {weight} k" + random.choice(("", r" \text{ for all } k"))
    claimed = value + random.choice((0, 0, 1, -factor))
    return Generated(f"a_{{{start + steps}}} = {claimed}", (f"a_{start} = {first}", rule), claimed == value)


def listed_members(random):
    """Members outside the list are as negative as one likes, so only a sum within it is positive."""
    low, first, beyond = random.randint(0, 1), random.randint(0, 1), random.randint(0, 1)
    fact = random.choice((rf"x_{first}, \dots, x_n > 0", rf"x_i > 0, \quad i = {first}, \dots, n"))
    claim = rf"\sum_{{i={low}}}^{{n{' + 1' * beyond}}} x_i > 0"
    return Generated(claim, (fact,), low >= first and not beyond)


def random_index(random):
    """Two fair signs about μ obey the facts, with N the place of the larger. A claim that fails there is false."""
    mean = random.randint(-2, 3)
    operands = {
        r"\max_{1 \le i \le 2} X_i": max,
        r"\min_{1 \le i \le 2} X_i": min,
        r"\max(X_1, X_2)": max,
        "X_N": max,
        "X_2": lambda pair: pair[1],
        r"\frac{1}{2} \sum_{i=1}^2 X_i": lambda pair: Fraction(sum(pair), 2),
    }
    operand = random.choice(list(operands))
    average = sum(map(operands[operand], product((mean - 1, mean + 1), repeat=2))) / Fraction(4)
    facts = (rf"\mathbb{{E}}[X_i] = {mean}", r"N \text{ random}", r"N \in \{1, 2\}")
    facts += (r"X_i \text{ iid}",) * random.randint(0, 1)
    return Generated(rf"\mathbb{{E}}[{operand}] = {mean}", facts, average == mean)


def _polynomial(poly):
    return " + ".join(rf"{tex(Fraction(str(c)))} \cdot x^{power}" for power, c in enumerate(poly.coeffs())) or "0"


def tied_symbols(random):
    """y is a polynomial in x. The claim takes that in, or holds y fixed."""
    x, y = fmpq_poly([0, 1]), fmpq_poly([random.randint(0, 2), random.randint(1, 3), random.randint(0, 1)])
    formula = _polynomial(y)
    tie = random.choice((f"y = {formula}", f"{formula} = y", f"y - ({formula}) = 0", f"2 y = 2 ({formula})"))
    weight = random.randint(0, 2)
    body, value = (f"({weight} x + y)" if weight else "(3 y)"), (weight * x + y if weight else 3 * y)
    if random.random() < 0.5:
        claimed = random.choice((value.derivative(), fmpq_poly([weight])))
        return Generated(rf"\frac{{d}}{{dx}} {body} = {_polynomial(claimed)}", (tie,), claimed == value.derivative())
    area = Fraction(str(value.integral()(1)))
    true = random.random() < 0.5
    fixed = f"{tex(Fraction(weight, 2))} + y" if weight else "3 y"
    return Generated(rf"\int_0^1 {body} \, dx = {tex(area) if true else fixed}", (tie,), true)


def series(random):
    """The least terms that the fact allows are 1/kᵖ, and Σ 1/kˢ converges just for s > 1."""
    p, q, relation = random.randint(0, 3), random.randint(0, 2), random.choice(("=", r"\ge"))
    total = rf"\sum_{{k=1}}^\infty \frac{{a_k}}{{k^{q}}}"
    converges = p + q > 1
    claim, true = random.choice(
        [
            (rf"{total} < \infty", converges and relation == "="),
            (rf"\lim_{{n \to \infty}} \frac{{1}}{{n}} {total} = 0", converges and relation == "="),
            (rf"2 \left({total}\right) - \left({total}\right) = {total}", converges),
        ]
    )
    return Generated(claim, (rf"a_k {relation} \frac{{1}}{{k^{p}}}",), true)


def expansion(random):
    """A quotient of polynomials, against its power series by long division, perhaps with one coefficient changed."""
    top, bottom = [random.randint(-3, 3) for _ in range(3)], [1, random.randint(-2, 2), random.choice((-1, 1, 2))]
    exact = []
    for k in range(6):
        exact.append((*top, 0, 0, 0)[k] - sum(bottom[j] * exact[k - j] for j in (1, 2) if j <= k))
    shown = exact[: (count := random.randint(2, 4))]
    shown[random.randrange(count)] += random.choice((0, 0, 1, -1))
    kind, order = random.choice("Oo"), count + random.randint(-1, 1)
    true = [*shown, 0, 0][: order + (kind == "o")] == exact[: order + (kind == "o")]
    above, below, series = (_polynomial(fmpq_poly(one)) for one in (top, bottom, shown))
    return Generated(rf"\frac{{{above}}}{{{below}}} = {series} + {kind}(x^{order})", (r"x \to 0",), true)


def rounded_number(random):
    """It is true if it is the nearest decimal, and false if it is two units from that."""
    top, bottom, places = random.randint(100, 999), random.choice((7, 11, 13)), random.randint(1, 4)
    off = random.choice((0, 0, 2, -2))
    digits = str(round(Fraction(top, bottom) * 10**places) + off)
    return Generated(rf"\frac{{{top}}}{{{bottom}}} \approx {digits[:-places]}.{digits[-places:]}", (), not off)


def conversion(random):
    sizes = {"km": (1000, "length"), "cm": (Fraction(1, 100), "length"), "h": (3600, "time"), "s": (1, "time")}
    (old, (size, kind)), (new, (other, wanted)) = random.sample(list(sizes.items()), 2)
    amount, off = random.randint(1, 9), random.choice((1, 1, 2, 10))
    claim = rf"{amount} \,\mathrm{{{old}}} = {tex(Fraction(amount * size * off) / other)} \,\mathrm{{{new}}}"
    return Generated(claim, (), kind == wanted and off == 1)


def dotted_sum(random):
    first, step, count = random.randint(1, 5), random.randint(1, 4), random.randint(9, 30)
    terms = [first + step * k for k in range(count)]
    terms[random.randrange(5)] += random.choice((0, 0, 7))
    total = sum(terms) + random.choice((0, 0, step, -7))
    return Generated(rf"{' + '.join(map(str, terms[:6]))} + \dots + {terms[-1]} = {total}", (), total == sum(terms))


GENERATORS = {
    "binders": (constrained_minimum, constrained_minimum, minimum_on_a_line, limit_within_a_range),
    "recurrences": (recurrence, recurrence, listed_members),
    "random index": (random_index,),
    "tied symbols": (tied_symbols,),
    "divergence": (series,),
    "approximations": (expansion, expansion, dotted_sum),
    "numbers": (rounded_number, conversion),
}


def page(case):
    directives = (f"<!-- stepcheck: assume {text} -->\n" for text in case.assumptions)
    return f"{''.join(directives)}<!-- stepcheck: claim -->\n\n$$ {case.claim} $$\n"
