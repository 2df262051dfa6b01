"""The verdict on a claim that leaves nothing to its letters is the same in other letters, and beside other facts."""

import random

import pytest

from benchmarks.claims import read_claims
from stepcheck.checking.decide import decide
from stepcheck.checking.sheet import check_steps
from stepcheck.elaborate import elaborate
from stepcheck.terms import COMPLEXES, REALS, Context, Term, node, sym, transform
from stepcheck.terms.statements import NOTES, random_heads

#: Names that suggest a count, an index, a random variable, a mean, an event or a constant of integration.
NAMES = [*"nmkijNCcXYZHJxyz", r"\bar{x}", r"\bar{H}", r"\hat{\theta}", r"\epsilon", r"\sigma", r"\mu", "x_0", "w", "u"]
UNRELATED = [
    r"\omega > 0",
    r"\Xi \sim \mathrm{Cauchy}(0, 1)",
    r"\zeta \in \mathbb{C}",
    r"\Theta \in \mathbb{R}^{\kappa \times \kappa}",
    r"\xi_{i+1} = 2 \xi_i",
    r"\sum_{i=1}^\infty \xi_i = \infty",
    r"\omega = \kappa^2",
]
CASES = random.Random(0).sample(read_claims(), 100)


def explicit(claim, context):
    """The claim and its facts with every quantifier and every symbol's kind stated."""
    problem = elaborate(claim, context)
    facts = [fact for fact in problem.facts if fact.op not in NOTES]
    terms = [problem.claim, *facts]
    kinds = (
        fact for fact in facts if fact.op == "member" and (fact.args[1].op == "space" or fact.args[1] is COMPLEXES)
    )
    declared = random_heads(facts).union(fact.args[0] for fact in kinds)
    ranging = {x for term in terms for part in term.find(("limit", "optimum")) for x in part.bound}
    constants = sorted(ranging.union(*(term.free for term in terms)) - declared, key=repr)
    return [*terms, *(node("member", name, REALS) for name in constants if name.op == "sym")]


def renamed(terms, seed):
    old = sorted({part.name for term in terms for part in term.find(("sym", "idx"))})
    new = dict(zip(old, random.Random(seed).sample(NAMES, len(old)), strict=True))

    def rename(part):
        if part.op == "idx":
            return Term("idx", part.args, part.signature._replace(name=new[part.name]))
        return sym(new[part.name]) if part.op == "sym" else part

    return [transform(term, rename) for term in terms]


def verdict(claim, *facts):
    return decide(claim, Context().given(*facts), hints=False).verdict


def directives(case, *more):
    return [f"{kind} {text}" for kind in ("define", "assume") for text in case[kind]] + [
        f"assume {text}" for text in more
    ]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_renaming_letters_keeps_the_verdict(page, case):
    reading = page(case["claim"], *directives(case)).steps[-1].readings[0]
    terms = explicit(reading.claim, reading.context)
    assert verdict(*renamed(terms, case["id"])) == verdict(*terms)


@pytest.mark.parametrize("case", CASES[:50], ids=lambda case: case["id"])
def test_an_unrelated_assumption_keeps_the_verdict(page, case):
    alone, beside = (
        check_steps(page(case["claim"], *directives(case, *more))).outcomes[-1].verdict
        for more in ((), random.Random(case["id"]).sample(UNRELATED, 2))
    )
    assert beside == alone
