"""The table of laws. Every entry gets these tests, with no more to write."""

import ast
from pathlib import Path

import pytest

import stepcheck.prove
from benchmarks.laws import page
from stepcheck.checking.case import Case, objection
from stepcheck.latex import parse
from stepcheck.laws import law_named, procedures, table
from stepcheck.printing import plain
from stepcheck.prove import Proof, prove
from stepcheck.refute import THOROUGH
from stepcheck.terms import Context, rel

LAWS = [law for laws in table().values() for law in laws]
NAMES = [law.name for laws in (*table().values(), *procedures().values()) for law in laws]
each_law = pytest.mark.parametrize("law", LAWS, ids=lambda law: law.name)

#: A use of each law that the prover does not recognise with letters in all its places.
EXAMPLES = {
    "the beta integral": (r"\int_0^2 x^{s-1} (4 - x^2)^t dx = 2^{2t+s-1} \mathrm{B}(s/2, t + 1)", "s > 0", "t > -1"),
    "the Bessel integral of half-odd order": (
        r"\int_0^\infty x^{1/2} e^{-x - 1/x} dx = \frac{3}{2} \sqrt{\pi} e^{-2}",
    ),
    "the series of artanh": (r"\sum_{k=0}^\infty \frac{w^{2k+1}}{2k+1} = \operatorname{artanh}(w)", "0 < w < 1"),
    "the binomial series": (r"\sum_{k=0}^\infty \binom{k + a - 1}{k} w^k = (1 - w)^{-a}", "|w| < 1", "a > 0"),
    "Gauss's hypergeometric sum": (
        r"\sum_{k=0}^\infty \frac{k!}{\Gamma(k + c)} = \frac{c - 1}{(c - 2) \Gamma(c)}",
        "c > 2",
    ),
    "the geometric sum": (r"\sum_{k=0}^n r^k = \frac{r^{n+1} - 1}{r - 1}", r"r \ne 1"),
    "the Cauchy–Schwarz inequality for sums": (
        r"(\sum_{i=1}^n x_i y_i)^2 \le (\sum_{i=1}^n x_i^2) \sum_{i=1}^n y_i^2",
    ),
    "the moments of the uniform distribution": (r"\mathbb{E}[X^3] = 2", r"X \sim U(0, 2)"),
    "the moments of the exponential distribution": (r"\mathbb{E}[X^3] = 6", r"X \sim \mathrm{Exp}(1)"),
    "the moments of the student distribution": (r"\mathbb{E}[X^2] = \frac{k}{k - 2}", r"X \sim t(k)", "k > 2"),
}


#: What the prover needs, beyond its conditions, to see that the right side of a law is defined.
FURTHER = {
    "the series of artanh": "w > 0",
    "the arcsine series": "w > 0",
    "the geometric sum": "r > 0",
    "the moments of the uniform distribution": "a > 0",
    "the moments of the student distribution": r"r \in \mathbb{Z}",
}


def stated(law, *further):
    return Case(law.term, Context().assume(*map(parse, (*law.where, *further)), *law.condition_terms))


def proof_of(case):
    return prove(case.claim, case.facts)


@each_law
def test_the_evaluator_finds_no_fault_with_a_law(law):
    assert objection(stated(law).search.run(THOROUGH)) is None


@each_law
def test_the_prover_applies_a_law_as_it_is_stated(law, read):
    proof = proof_of(Case(*read(*EXAMPLES[law.name])) if law.name in EXAMPLES else stated(law))
    assert isinstance(proof, Proof)
    assert proof.conditions == ()
    assert law.name in proof.rules


@each_law
def test_the_conditions_of_a_law_make_its_right_side_defined(law):
    case = stated(law, *[FURTHER[law.name]] if law.name in FURTHER else ())
    right = case.claim.args[1]
    assert prove(rel("=", right, right), case.facts).conditions == ()


def test_no_two_laws_share_a_name():
    assert len(set(NAMES)) == len(NAMES)


def test_each_name_that_a_rule_cites_is_listed_and_each_procedure_is_cited():
    sources = Path(stepcheck.prove.__file__).parent.rglob("*.py")
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    citing = ("use", "learn", "restrict", "instance")
    calls = (node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in citing)
    arguments = (arg for call in calls for arg in (*call.args, *(keyword.value for keyword in call.keywords)))
    assert {arg.value for arg in arguments if isinstance(arg, ast.Constant)} <= set(NAMES)
    listed = {law.name for topic, laws in procedures().items() for law in laws if topic != "Densities"}
    assert listed <= {node.value for node in nodes if isinstance(node, ast.Constant)}


def test_the_reference_page_is_current():
    assert (Path(__file__).parents[2] / "docs" / "laws.md").read_text("utf-8") == page(), "run `make laws`"


def test_a_proof_says_what_the_conditions_of_a_law_are_here(read):
    [used] = proof_of(Case(*read(r"\int_0^\infty x^2 e^{-3 a x} dx = \frac{2}{27 a^3}", "a > 0"))).instances[:1]
    assert used.law is law_named("the gamma integral")
    assert list(map(plain, used.conditions)) == ["3a > 0", "1 > 0", "3 > 0"]


def test_an_instance_has_the_authors_name_for_a_bound_variable(read):
    claim = r"\sum_{j=1}^n \int_0^\infty e^{-a_j x} dx = \sum_{j=1}^n \frac{1}{a_j}"
    [used] = proof_of(Case(*read(claim, "a_j > 0"))).instances
    assert used.conditions[0] is parse("a_j > 0")


def test_an_instance_of_a_law_on_sums_is_about_their_terms(read):
    [used] = proof_of(Case(*read(*EXAMPLES["the Cauchy–Schwarz inequality for sums"]))).instances
    assert used.conditions[:2] == (parse(r"x_i^2 \ge 0"), parse(r"y_i^2 \ge 0"))


VECTORS = r"x, y \in \mathbb{R}^n"
CAUCHY_SCHWARZ = "the Cauchy–Schwarz inequality"


@pytest.mark.parametrize(
    ("name", "needed", "case"),
    [
        (CAUCHY_SCHWARZ, False, (r"\|x + y\|^2 \ge \|x\|^2 + 2 x^\top y", VECTORS)),
        (CAUCHY_SCHWARZ, False, (r"\|x - y\|^2 + \|x\|^2 \ge \|x\|^2", VECTORS)),
        (CAUCHY_SCHWARZ, False, (r"\|x - y\|^2 + \|y\|^2 \ge \|x - y\|^2", VECTORS)),
        (CAUCHY_SCHWARZ, True, (r"x^\top y \le \|x\| \|y\|", VECTORS)),
        ("linearity of sums", False, (r"a^2 \ge 0", r"\sum_{i=1}^n x_i = a")),
        ("the Gaussian integral", True, (r"c^2 = \pi", r"c = \int_{-\infty}^\infty e^{-x^2} dx")),
        ("the Gaussian integral", False, (r"(a + 1)^2 > a^2 + 2a", r"c = \int_{-\infty}^\infty e^{-x^2} dx + a")),
        ("Jensen's inequality", False, (r"P(|X| \ge a) \le \mathbb{E}[|X|]/a", "a > 0")),
        ("Markov's inequality", True, (r"P(|X| \ge a) \le \mathbb{E}[|X|]/a", "a > 0")),
    ],
    ids=str,
)
def test_a_proof_cites_just_the_laws_that_it_needed(attempt, name, needed, case):
    assert (name in attempt(*case).rules) == needed
