"""What a term tells of its own parts."""

from stepcheck.latex import parse
from stepcheck.terms import sym


def test_a_bound_symbol_is_free_only_outside_its_scope():
    assert parse(r"\int_0^a x b \, dx").free == {sym("a"), sym("b")}
    assert parse(r"\int_0^x x b \, dx").free == {sym("x"), sym("b")}


def test_operators_are_found_at_any_depth_once_each_and_parents_first():
    term = parse(r"\frac{\frac{a}{b}}{c} = \frac{a}{b} + \frac{u}{v}")
    assert term.find(("div",)) == [parse(r"\frac{\frac{a}{b}}{c}"), parse(r"\frac{a}{b}"), parse(r"\frac{u}{v}")]
    assert term.has(("pow", "div"))
    assert not term.has(("pow", "mul"))
