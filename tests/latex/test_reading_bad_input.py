"""Typos, limits, and input that is no mathematics at all."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from stepcheck.latex import Notation, ParseError, formula, parse, read_display
from stepcheck.printing import latex

LINES = (Path(__file__).parents[2] / "benchmarks/claims.jsonl").read_text().splitlines()
CLAIMS = [json.loads(line)["claim"] for line in LINES]
LAYOUT = r"""a &= b && \text{by $x$} \\ &\overset{\eqref{a}}{=} c \label{x} \quad (x > 0), \Downarrow \propto_x \dots
\underbrace{a}_{b} \begin{cases} a \end{cases} \def\a#1{#1\a} \let \kern \not \rm \left. \right| \forall " % ! ½ x̄ ²"""


def tokens(source):
    return re.findall(r"\\[a-zA-Z]+|\\.|[\d.]+|\S", source)


@pytest.mark.parametrize(
    ("source", "at", "cause", "suspect"),
    [
        ("a + (b", "(", "this ( is never closed", True),
        ("a + b) c", ")", "this ) closes no bracket", True),
        (r"\frac{(a}{b}", "(", "this ( is never closed", True),
        ("(a + b] c", "]", "this ] does not match the ( before it", True),
        (r"[a + ] b", "+", "nothing follows this +", True),
        (r"a \cdot = b", r"\cdot", r"nothing follows this \cdot", True),
        (r"\begin{pmatrix} a & b \\ c \end{pmatrix}", r"\begin", "the rows of this matrix differ in length", True),
        (r"a + \unknown b", r"\unknown", r"\unknown is not understood here", False),
        (r"a \overset{d}{=} b", r"\overset", "the mark d on a relation is not understood", False),
        (r"\frac{a}", r"\frac", r"\frac lacks its argument", False),
        ("x^10", "^", "only one character belongs to this ^: the rest needs braces", False),
    ],
)
def test_an_error_names_its_place_and_cause(source, at, cause, suspect):
    with pytest.raises(ParseError) as error:
        parse(source)
    assert (error.value.offset, error.value.cause, error.value.suspect) == (source.index(at), cause, suspect)


@pytest.mark.parametrize(
    ("opener", "closer"),
    [("(", ")"), ("{", "}"), (r"\frac{", "}{2}"), ("x^{", "}"), (r"\log ", ""), ("-", ""), ("x/", ""), ("", "'!")],
)
def test_nesting_is_read_up_to_a_limit_and_refused_past_it(opener, closer):
    assert parse(opener * 20 + "x" + closer * 20).free
    with pytest.raises(ParseError, match="nested"):
        parse(opener * 10_000 + "x" + closer * 10_000)


def test_a_long_flat_formula_is_read():
    assert len(parse("+".join(["a x_i"] * 5_000)).args) == 5_000


def test_a_number_past_the_limit_is_refused():
    assert parse("9" * 1_000).data == 10**1_000 - 1
    with pytest.raises(ParseError, match="digits"):
        parse("9" * 1_001)


def test_spacing_and_sizing_never_change_a_result():
    choose = random.Random(1).choice
    for claim in CLAIMS:
        parts = [part for part in tokens(claim) if part not in (r"\left", r"\right", r"\big", r"\,", r"\;")]
        plain = " ".join(parts) if r"\begin" not in claim and r"\text" not in claim else None
        if plain:
            spaced = re.sub(r" [+=] ", lambda sign: choose([r"\,", r"\;", r"\!", "~", "\n", "\u00a0"]) + sign[0], plain)
            sized = re.sub(r"(?<!sqrt )[()\[\]|]", lambda bracket: choose([r"\big", r"\Bigg"]) + bracket[0], spaced)
            assert parse(rf"\displaystyle {sized} \quad") is parse(claim), claim


def test_mangled_formulas_are_read_or_refused():
    rng = random.Random(2)
    samples = [tokens(source) for source in (*CLAIMS, *[LAYOUT] * 40)]
    outcomes = set()
    for _ in range(1_500):
        parts = rng.choice(samples).copy()
        for _ in range(rng.randint(1, 3)):
            other = rng.choice(samples)
            at, start = rng.randrange(len(parts) + 1), rng.randrange(len(other))
            parts[at : at + rng.randint(0, 3)] = other[start : start + rng.randint(0, 4)]
        source = " ".join(parts)
        formulas = [formula(source), *(side for line in read_display(source).statements for side in line.sides)]
        notation = Notation().surveying(formulas)
        for candidate in formulas:
            outcome = "refused"
            with suppress(ParseError):
                assert all(latex(parsed.term) for parsed in candidate.readings(notation))
                outcome = "read"
            outcomes.add(outcome)
    assert outcomes == {"read", "refused"}
