"""Generated documents and scripts. Every step is true, and coefficients and letters vary from page to page."""

from random import Random
from string import Template

_CHAINS = [
    (
        r"\sum_{i=1}^{n} (${x}_i - $k $a)^2",
        r"\sum_{i=1}^{n} \left( ${x}_i^2 - 2 \cdot $k $a ${x}_i + $k^2 $a^2 \right)",
        r"\sum_{i=1}^{n} ${x}_i^2 - 2 \cdot $k $a \sum_{i=1}^{n} ${x}_i + $k^2 n $a^2",
    ),
    (
        r"($k $a + $m $b)^2 - ($k $a - $m $b)^2",
        r"(2 \cdot $k $a) \cdot (2 \cdot $m $b)",
        r"4 \cdot $k \cdot $m \, $a $b",
    ),
    (
        r"\frac{\partial}{\partial $b} \sum_{i=1}^{n} (${y}_i - $k $a ${x}_i - $b)^2",
        r"-2 \sum_{i=1}^{n} (${y}_i - $k $a ${x}_i - $b)",
        r"2 n $b + 2 \cdot $k $a \sum_{i=1}^{n} ${x}_i - 2 \sum_{i=1}^{n} ${y}_i",
    ),
    (
        r"\log \prod_{i=1}^{n} \exp\left( -\frac{(${x}_i - $a)^2}{$m} \right)",
        r"\sum_{i=1}^{n} \log \exp\left( -\frac{(${x}_i - $a)^2}{$m} \right)",
        r"-\frac{1}{$m} \sum_{i=1}^{n} (${x}_i - $a)^2",
    ),
    (
        r"\frac{$k}{1 + $a^2} + \frac{$m}{2 + $a^2}",
        r"\frac{$k (2 + $a^2) + $m (1 + $a^2)}{(1 + $a^2) \cdot (2 + $a^2)}",
        r"\frac{($k + $m) $a^2 + 2 \cdot $k + $m}{$a^4 + 3 $a^2 + 2}",
    ),
    (
        r"\sum_{i=1}^{n} \sum_{j=1}^{n} (${x}_i + $k) \cdot (${y}_j - $m)",
        r"\left( \sum_{i=1}^{n} (${x}_i + $k) \right) \cdot \left( \sum_{j=1}^{n} (${y}_j - $m) \right)",
        r"\left( $k n + \sum_{i=1}^{n} ${x}_i \right) \cdot \left( \sum_{j=1}^{n} ${y}_j - $m n \right)",
    ),
]
_PROSE = "We rearrange the expression one move at a time, so that each row can be compared with the one above it."
_OPENINGS = ("In practice", "As the last lecture showed", "For most purposes", "Note that", "Even so", "In this model")
_SUBJECTS = ("the estimator $%a$", "each observation $%x_i$", "the fitted line", "the spread of the data", "the loss")
_PREDICATES = (
    "changes little when a single point is moved",
    "depends on the sample only through its first two moments",
    "is easier to interpret after the data have been centred",
    "behaves well provided that $%a > %k$",
    "can be compared with $%k %a + %b$ on the same scale",
    "is treated as fixed for the rest of the argument",
    "grows more slowly than the sample size $n$",
    "should always be plotted before any conclusion is drawn",
)
_ENDINGS = (", as the exercises will confirm", ", although the proof takes some care", ", which we use below", "", "")
STEPS_ON_A_PAGE = sum(len(rows) - 1 for rows in _CHAINS)


def _letters(random):
    a, b = random.sample(["a", "b", "c", r"\alpha", r"\theta", r"\mu"], 2)
    x, y = random.sample("uvwxyz", 2)
    return {"a": a, "b": b, "x": x, "y": y, "k": random.randint(2, 99), "m": random.randint(2, 99)}


def _chain(rows, random):
    values = _letters(random)
    values |= {name: f"{values[name]} " for name in "ab"}
    first, *others = (Template(row).substitute(values).replace(" ^", "^") for row in rows)
    return f"$$\n\\begin{{aligned}}\n{first}\n" + " \\\\\n".join(f"&= {row}" for row in others) + "\n\\end{aligned}\n$$"


def page(seed, length=1):
    """Sums and algebra, as long as `length` pages."""
    random = Random(seed)
    parts = (f"{_PROSE}\n\n{_chain(rows, random)}" for _ in range(length) for rows in _CHAINS)
    return "\n\n".join((f"# Page {seed}", *parts)) + "\n"


class _Sentence(Template):
    delimiter, idpattern = "%", "[a-z]"


def _paragraph(random):
    def sentence():
        opening, subject, predicate, ending = map(random.choice, (_OPENINGS, _SUBJECTS, _PREDICATES, _ENDINGS))
        return _Sentence(f"{opening} {subject} {predicate}{ending}.").substitute(_letters(random))

    return " ".join(sentence() for _ in range(random.randint(3, 6)))


def notes(sections):
    """Lecture notes. A section has three paragraphs with inline formulas, and a chain of two steps."""
    random = Random(sections)
    parts = []
    for number in range(1, sections + 1):
        first, second, third = (_paragraph(random) for _ in range(3))
        parts += (f"## Part {number}", first, second, _chain(random.choice(_CHAINS), random), third)
    return "\n\n".join(parts) + "\n"


def book(bench, pages):
    for seed in range(pages):
        bench.write(f"book-{pages}/{seed // 50}/page-{seed}.md", page(seed))
    return bench.scratch / f"book-{pages}"


def claim(formula, *directives):
    comments = "".join(f"<!-- stepcheck: {directive} -->\n" for directive in (*directives, "claim"))
    return f"{comments}\n$$\n{formula}\n$$\n\n"


def definitions(count):
    """That many definitions, each with a step that uses it."""
    return "".join(
        claim(rf"c_{{{k}}}^2 = a^2 + {2 * k} a + {k * k}", f"define c_{{{k}}} = a + {k}") for k in range(1, count + 1)
    )


def statements(count):
    """One section with that many displays and no directive: definitions, premises, and steps that need them."""
    triples = (
        f"Let $$ c_{{{k}}} := a + {k} b $$ and suppose that $$ {k} u + v = w_{{{k}}}^2 + 1. $$ Then\n"
        f"$$ c_{{{k}}} + {k} u + v = a + {k} b + {k} u + v = a + {k} b + w_{{{k}}}^2 + 1. $$\n\n"
        for k in range(2, count // 3 + 2)
    )
    return "".join(triples).replace("$$", "\n$$\n")


def long_line(terms):
    powers = range(1, terms + 1)
    left, right = (" + ".join(f"{factor * k} x^{{{k}}}" for k in powers) for factor in (1, 2))
    return claim(rf"2 \left( {left} \right) = {right}")


def script(chains):
    """A script of that many chains, with two steps in each."""
    return f"""\
import sympy as sp

from stepcheck import Derivation

a = sp.Symbol("a", real=True)
i, n = sp.symbols("i n", integer=True, positive=True)
x = sp.IndexedBase("x", real=True)

d = Derivation("Shifted sums of squares")
for k in range(1, {chains + 1}):
    squares = d.chain(sp.Sum((x[i] - k * a) ** 2, (i, 1, n)))
    squares.equals(sp.Sum(x[i] ** 2 - 2 * k * a * x[i] + k**2 * a**2, (i, 1, n)), "expand the square")
    squares.equals(sp.Sum(x[i] ** 2, (i, 1, n)) - 2 * k * a * sp.Sum(x[i], (i, 1, n)) + n * k**2 * a**2, "linearity")
"""


def hostile():
    """By name, text that asks for an unreasonable amount of work. Its file must be called `itself.tex`."""
    size = 40
    rows = r" \\ ".join(" & ".join(f"a_{{{row},{column}}}" for column in range(size)) for row in range(size))
    formulas = {
        "a tower of powers": r"9^{9^{9^9}} = 9^{9^{9^9}} + 1",
        "a millionth power": r"(a+b+c+d)^{10^6} = a^{10^6} + b^{10^6} + c^{10^6} + d^{10^6}",
        "the factorial of a billion": r"(10^9)! = 10^9 \cdot (10^9 - 1)! + 1",
        "a sum of a trillion terms": r"\sum_{k=1}^{10^{12}} \frac{\sin k}{k^2 + 1} = 1",
        "a 40 by 40 determinant": rf"\det \begin{{pmatrix}} {rows} \end{{pmatrix}} = 0",
        "10,000 nested brackets": "(" * 10_000 + "x" + ")" * 10_000 + " = x",
    }
    return {name: f"% stepcheck: claim\n\\[ {formula} \\]\n" for name, formula in formulas.items()} | {
        "a macro that uses itself": "\\newcommand{\\again}{\\again \\again}\n\\[ \\again = 1 \\]\n",
        "a definition that uses itself": "% stepcheck: define y = y + 1\n% stepcheck: claim\n\\[ y = y + 2 \\]\n",
        "a file that inputs itself": "\\input{itself}\n",
    }
