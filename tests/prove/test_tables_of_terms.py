"""Every entry of the tables of functions and of distributions gets these tests, with no more to write."""

import pytest

from stepcheck.checking.decide import decide
from stepcheck.latex import parse
from stepcheck.printing import latex
from stepcheck.terms import INFINITY, NATURALS, NATURALS0, REALS, Context, call, node, rel, sym
from stepcheck.terms.distributions import DISTRIBUTIONS
from stepcheck.terms.functions import FUNCTIONS

x = sym("x")
SCALAR = [name for name, function in FUNCTIONS.items() if function.arity == 1 and (function.meaning or function.ball)]


def agrees(claim, *facts):
    """Whether the evaluator finds it true at some points, and the prover does not contradict that."""
    outcome = decide(claim, Context().assume(*facts), hints=False)
    return outcome.agreed or outcome.verdict == "conditional"


@pytest.mark.parametrize("name", [name for name in SCALAR if FUNCTIONS[name].spellings])
def test_a_function_reads_back_as_it_is_printed(name):
    assert parse(latex(call(name, x))) is call(name, x)


@pytest.mark.parametrize("name", [name for name in SCALAR if name != "indicator"])
def test_the_evaluator_agrees_with_what_an_entry_says_of_a_function(name):
    function, value = FUNCTIONS[name], call(name, x)
    claims = [*function.bounds(value), *(rel("=", call(name, point), known) for point, known in function.values)]
    claims += [rel("=", value, function.meaning(x) if function.meaning else value)]
    claims += [rel("=", call(name, -x), function.parity * value)] if function.parity else []
    claims += [rel("=", node("diff", value, x, data="d"), function.derivative(x))] if function.derivative else []
    assert all(agrees(claim, *function.domain(x)) for claim in claims)


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_a_density_adds_up_to_one(name):
    law = DISTRIBUTIONS[name]
    parameters = list(map(sym, law.parameters))
    support = law.support(*parameters)
    ends = support.args or {REALS: (-INFINITY, INFINITY), NATURALS: (1, INFINITY), NATURALS0: (0, INFINITY)}[support]
    continuous = support is REALS or support.op == "interval"
    total = node("integral" if continuous else "sum", x, law.density(x, *parameters), *ends)
    assert agrees(rel("=", total, 1), *law.requires(*parameters))
