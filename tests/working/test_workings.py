"""The lines that an author skipped, and the laws behind them."""

import re

import pytest

from stepcheck.checking.decide import decide
from stepcheck.latex import parse
from stepcheck.model import Verdict
from stepcheck.printing import plain
from stepcheck.printing.formats import in_latex
from stepcheck.printing.typed import typed
from stepcheck.terms import Context
from stepcheck.working import lines
from stepcheck.working.laws import LAWS
from stepcheck.working.lines import working_of
from stepcheck.working.steps import Step, Use

POSITIVE = "a > 0; b > 0"
RANDOM = r"X \text{ random}; Y \text{ random}"
MATRICES = r"A \in \mathbb{R}^{n \times n}; x \in \mathbb{R}^n; y \in \mathbb{R}^n"
COUNT = r"n \in \mathbb{N}"
MEAN = r"m := \frac{1}{n} \sum_{i=1}^n x_i"


def context_of(given):
    context = Context()
    for part in filter(None, given.split("; ")):
        context = context.define(*map(parse, part.split(":="))) if ":=" in part else context.assume(parse(part))
    return context


def names(working):
    return [reason.name for line in working for reason in line.reasons]


@pytest.mark.parametrize(
    ("claim", "given", "laws"),
    [
        ("(x + 1)^3 - (x - 1)^3 = 6x^2 + 2", "", ["binomial theorem", "collect"]),
        (r"\frac{1}{a} - \frac{1}{a + b} = \frac{b}{a^2 + a b}", POSITIVE, ["one denominator"]),
        (r"\frac{a^2 - b^2}{a + b} = a - b", POSITIVE, ["factorise", "cancel"]),
        (
            r"\log \frac{a^3}{\sqrt{b}} = 3 \log a - \frac{1}{2} \log b",
            POSITIVE,
            ["log of a quotient", "exponent down"],
        ),
        (r"\sqrt{4 a^2 b} = 2 a \sqrt{b}", POSITIVE, ["power of each factor"]),
        (r"\cos(x + y) + \cos(x - y) = 2 \cos x \cos y", "", ["addition formula", "collect"]),
        (r"\frac{(n + 1)!}{(n - 1)!} = n^2 + n", COUNT, ["out of the factorial"]),
        (r"\frac{d}{dx} (x^2 e^{-x}) = (2x - x^2) e^{-x}", "", ["product rule", "chain rule"]),
        (r"\frac{d}{dx} \frac{x}{1 + x^2} = \frac{1 - x^2}{(1 + x^2)^2}", "", ["quotient rule", "power rule"]),
        (r"\int_0^1 (3x^2 + 2x) \, dx = 2", "", ["antiderivative", "limits", "numbers"]),
        (r"\int_0^a x e^{-x} \, dx = 1 - (1 + a) e^{-a}", POSITIVE, ["by parts"]),
        (r"\sum_{k=0}^\infty \frac{a^k}{k!} e^{-a} = 1", POSITIVE, ["out of the sum", "the exponential series"]),
        (r"\sum_{i=1}^n (x_i - m) = 0", f"{COUNT}; {MEAN}", ["split the sum", "equal terms"]),
        (
            r"\sum_{i=1}^n (x_i - c)^2 = \sum_{i=1}^n (x_i - m)^2 + n (m - c)^2",
            f"{COUNT}; {MEAN}",
            ["add and subtract the same", "expand the square", "split the sum"],
        ),
        (r"\prod_{i=1}^n a e^{-a x_i} = a^n e^{-a \sum_{i=1}^n x_i}", f"{COUNT}; a > 0", ["split the product"]),
        (r"\operatorname{Var}(3X + 2) = 9 \operatorname{Var}(X)", RANDOM, ["adding a constant", "squared"]),
        (r"\mathbb{E}[2 X Y] = 2 \mathbb{E}[X] \mathbb{E}[Y]", RANDOM + r"; X \perp Y", ["independent factors"]),
        (r"(A x + y)^\top y = x^\top A^\top y + y^\top y", MATRICES, ["each term", "reverses", "multiply out"]),
        (r"\nabla_x (x^\top A x) = (A + A^\top) x", MATRICES, ["quadratic form"]),
        (r"\det \begin{pmatrix} a & 2 \\ 3 & a \end{pmatrix} = a^2 - 6", "", ["2 × 2 determinant"]),
        (r"\frac{d}{dt} f(t)^2 = 2 f(t) f'(t)", "", ["chain rule", "prime"]),
        (r"x + a = 0 \implies x y = -a y", "", ["multiply both sides"]),
        (r"3x + 5 = 11 \iff x = 2", "", ["add the same", "divide both sides"]),
        (r"e^{2x} = a \iff x = \frac{1}{2} \log a", POSITIVE, ["log of both sides", "divide"]),
        (r"-a x > b \iff x < -\frac{b}{a}", POSITIVE, ["turns the inequality round"]),
        (r"x^2 + y^2 \ge 2 x y", "", ["never negative"]),
        (r"e^{2y} = 9 \iff y = \log 3", "", ["log of both sides", "exponent down"]),
        (r"2^{t + 1} = 16 \iff t = 3", "", ["log of both sides", "exponent down"]),
        (r"\sqrt{50} - \sqrt{18} = 2 \sqrt{2}", "", ["square factor out of the root"]),
        (r"\frac{1}{\sqrt{a + 1} + \sqrt{a}} = \sqrt{a + 1} - \sqrt{a}", POSITIVE, ["above and below"]),
        (r"\sin 3t = 3 \sin t - 4 \sin^3 t", "", ["addition formula", "double-angle", "add up to 1"]),
        (r"\tan t + \cot t = \frac{2}{\sin 2t}", r"\sin t > 0; \cos t > 0; \sin 2t > 0", ["one denominator", "to 1"]),
        (r"\binom{n}{2} + n = \binom{n + 1}{2}", COUNT, ["write out", "recognise"]),
        (r"\int_0^2 t e^{-t^2} \, dt = \frac{1 - e^{-4}}{2}", "", ["substituting", "limits"]),
        (r"\int_1^e t \log t \, dt = \frac{e^2 + 1}{4}", "", ["by parts", "antiderivative"]),
        (r"\int_0^1 \frac{t}{t + 1} \, dt = 1 - \log 2", "", ["partial fractions", "antiderivative"]),
        (r"\int_0^\pi \sin^2 t \, dt = \frac{\pi}{2}", "", ["double angle", "antiderivative"]),
        (r"\frac{d}{dx} \int_0^x e^{-t^2} \, dt = e^{-x^2}", "", ["undoes integrating"]),
        (r"\lim_{h \to 0} \frac{(x + h)^3 - x^3}{h} = 3 x^2", "", ["cancel", "continuous"]),
        (r"\lim_{t \to 0} \frac{e^{3t} - 1}{t} = 3", "", ["Hôpital", "continuous"]),
        (r"\lim_{t \to \infty} \frac{3t^2 + t}{2t^2 - 5} = \frac{3}{2}", "", ["highest power", "cancel"]),
        (r"\sum_{k=0}^\infty 3 a^{2k} = \frac{3}{1 - a^2}", "|a| < 1", ["the geometric series"]),
        (r"\sum_{k=1}^n a^k = \frac{a (a^n - 1)}{a - 1}", f"{COUNT}; a > 1", ["a geometric sum"]),
        (r"\int_0^1 \frac{2}{1 + t^2} \, dt = \frac{\pi}{2}", "", ["antiderivative", "limits"]),
        (r"\frac{d}{dx} \cosh 2x = 2 \sinh 2x", "", ["chain rule"]),
        (r"(x - 1)^2 - 4 = (x + 1) (x - 3)", "", ["expand the square", "collect", "factorise"]),
        (r"3 (\sqrt{a})^2 = 3a", POSITIVE, ["undoes the root"]),
        (r"-(-a) + (-b) = a - b", "", ["signs"]),
        (r"|1 + 2i|^2 = 5", "", ["conjugate", "square of i"]),
        (r"e^{i t} - e^{-i t} = 2 i \sin t", "", ["Euler"]),
        (r"\nabla_x \|y - A x\|^2 = 2 A^\top (A x - y)", MATRICES, ["squared length"]),
        (r"\nabla_A \|A x - y\|^2 = 2 (A x - y) x^\top", MATRICES, ["squared length in a matrix"]),
        (r"\sqrt{2} \approx 1.414", "", ["round"]),
        (r"36 \, \mathrm{km}/\mathrm{h} = 10 \, \mathrm{m}/\mathrm{s}", "", ["units"]),
        (r"\sum_{k=1}^n (2k - 1) = n^2", COUNT, ["split the sum", "standard sum"]),
        (r"\sum_{k=1}^n \frac{1}{k (k + 1)} = \frac{n}{n + 1}", COUNT, ["partial fractions", "telescopes"]),
        (
            r"\begin{pmatrix} a & 1 \\ 0 & a \end{pmatrix}^2 = \begin{pmatrix} a^2 & 2a \\ 0 & a^2 \end{pmatrix}",
            "",
            ["row by column"],
        ),
    ],
)
def test_a_working_is_a_short_proved_chain_that_names_its_laws_in_order(claim, given, laws):
    statement, context = parse(claim), context_of(given)
    working = working_of(statement, context)
    assert re.search(".*".join(map(re.escape, laws)), "; ".join(names(working))), names(working)
    assert len(working) <= 6
    ends = [working[0].statement.args[0], *(line.statement.args[1] for line in working)]
    assert {ends[0], ends[-1]} == set(statement.args)
    assert [line.statement.args[0] for line in working] == ends[:-1]
    assert all(decide(line.statement, context).verdict is Verdict.PROVED for line in working)


@pytest.mark.parametrize(
    ("claim", "given", "laws"),
    [
        (r"\sum_{k=1}^n k \cdot k! = (n + 1)! - 1", "", ["is right for", "factorial", "by induction"]),
        (r"\frac{a + b}{2} \ge \sqrt{a b}", POSITIVE, ["never negative", "square root of both sides"]),
        (r"\max_t (4t - t^2) = 4", "", ["rises as far as", "stops rising"]),
    ],
)
def test_an_argument_in_several_chains_ends_with_the_claim(claim, given, laws):
    working = working_of(parse(claim), context_of(given))
    assert re.search(".*".join(laws), "; ".join(names(working))), names(working)
    assert working[-1].statement is parse(claim)


def test_the_sign_of_a_difference_is_not_its_own_reason():
    (line,) = working_of(parse(r"a + \frac{1}{a} \ge 2"), context_of(POSITIVE))
    assert plain(line.reasons[0].subject) == "(a - 1)²/a"


def test_a_step_that_is_one_move_only_names_it():
    (line,) = working_of(parse(r"\sum_{i=1}^n (x_i + y_i) = \sum_{i=1}^n x_i + \sum_{i=1}^n y_i"), context_of(COUNT))
    assert names([line]) == ["split the sum"]


def test_a_condition_comes_with_the_facts_that_it_needs_and_no_others():
    context = context_of("a > 0; b > 1; c > 0; c < a")
    (line,) = working_of(parse(r"\log((b - 1) \cdot a) = \log(b - 1) + \log a"), context)
    grounds = {plain(ground.statement): list(map(plain, ground.facts)) for ground in line.reasons[0].grounds}
    assert grounds == {"b - 1 > 0": ["b > 1"], "a > 0": ["a > 0"]}


def test_a_law_whose_condition_fails_is_not_used():
    working = working_of(parse(r"\log(a b) - \log(a b c) = -\log c"), context_of("a < 0; b < 0; c > 0"))
    assert all("log a" not in plain(line.statement) for line in working)


def test_the_working_of_an_implication_supposes_its_premise():
    claim = parse(r"x > 0 \implies \log(2x) = \log 2 + \log x")
    assert [line.supposing for line in working_of(claim, Context())] == [claim.args[0]]


@pytest.mark.parametrize(("line", "condition", "kept"), [("2x", "1 > 0", 2), ("3x", "1 > 0", 0), ("2x", "x > 0", 0)])
def test_whatever_proposes_the_lines_is_not_trusted(monkeypatch, line, condition, kept):
    use = Use("collect", (parse(condition),))
    proposal = [Step(parse(f"x + x = {line}"), (use,)), Step(parse(f"{line} = 4x - 2x"), (Use("distribute"),))]
    monkeypatch.setattr(lines, "proposals", lambda *_: iter([proposal]))
    assert len(working_of(parse("x + x = 4x - 2x"), Context())) == kept


def test_a_step_too_large_to_follow_gets_no_long_working():
    assert (
        len(
            working_of(
                parse("(a + b + c + x)^{24} (a - b)^{24} = (a - b)^{24} (x + a + b + c)^{24} + a - a"), Context()
            )
        )
        <= 1
    )


@pytest.mark.parametrize("key", [key for key in LAWS if "$" in LAWS[key].statement])
def test_a_law_is_stated_in_notation_that_can_be_printed(key):
    for formula in LAWS[key].statement.split("$")[1::2]:
        assert r"\backslash" not in in_latex(typed(formula))


@pytest.mark.parametrize(
    ("claim", "given", "laws"),
    [
        (r"\arg\max_x (2 a x - x^2) = a", "", ["power rule", "concave function is highest"]),
        (r"\arg\min_x (x^2 - 2 a x) = a", "", ["power rule", "convex function is lowest"]),
    ],
)
def test_an_optimum_is_argued_in_the_words_of_its_own_kind(claim, given, laws):
    found = "; ".join(names(working_of(parse(claim), context_of(given))))
    assert re.search(".*".join(laws), found), found


def test_an_optimum_in_two_variables_is_found_one_variable_after_another():
    claim = parse(r"\min_{x, y} (b (x^2 - 2 u x + 3 y^2 - 6 w y)) = -b (u^2 + 3 w^2)")
    working = working_of(claim, context_of("b > 0; u := a + c; w := a - c"))
    turns = [plain(reason.subject) for line in working for reason in line.reasons if "falls as far" in reason.name]
    assert turns == ["x = u", "y = w"] and working[-1].statement is claim


DEFINITE = r"P \in \mathbb{R}^{n \times n}; R \in \mathbb{R}^{k \times k}; H \in \mathbb{R}^{k \times n}; P \succ 0"
GAIN = DEFINITE + r"; R \succ 0; S := H P H^\top + R; K := P H^\top S^{-1}"


@pytest.mark.parametrize(
    ("claim", "given", "laws"),
    [
        (r"H P H^\top \succeq 0", DEFINITE, ["positive semidefinite"]),
        (r"S \succ 0", GAIN, ["write out", "positive semidefinite", "a sum of"]),
        (r"K S K^\top = K H P", GAIN, ["cancels against its inverse"]),
        (r"S^{-1} H P H^\top = I_k - S^{-1} R", GAIN, ["rearrange the definition", "against its inverse"]),
        (
            r"\log \sum_{i=1}^n w_i u_i \ge \sum_{i=1}^n w_i \log u_i",
            COUNT + r"; w_i > 0; u_i > 0; \sum_{i=1}^n w_i = 1",
            ["Jensen"],
        ),
        (r"\mathbb{E}[(X - a)^2] = \operatorname{Var}(X)", RANDOM + r"; \mathbb{E}[X] = a", ["recognise a variance"]),
    ],
)
def test_a_step_about_matrices_or_averages_names_its_laws(read, claim, given, laws):
    found = "; ".join(names(working_of(*read(claim, *given.split("; ")))))
    assert re.search(".*".join(laws), found), found


def test_a_matrix_that_is_only_semidefinite_gets_no_argument_that_it_is_definite(read):
    assert not working_of(*read(r"H P H^\top \succ 0", *DEFINITE.split("; ")))
