"""A statement about a list with dots keeps the list's range."""

import pytest

from stepcheck.documents import read_document
from stepcheck.latex import parse
from stepcheck.terms import NATURALS, conjunction, idx, node, rel, sym

i, j, n, m = map(sym, "ijnm")


def each(statement, low=1, high=n, index=i):
    return node("forall", index, statement, node("range", low, high))


POSITIVE = rel(">", idx("x", i), 0)
NORMAL = node("distributed", idx("X", i), node("law", 0, 1, data="normal"))


@pytest.mark.parametrize(
    ("source", "meant"),
    [
        (r"x_1, \dots, x_n > 0", each(POSITIVE)),
        (r"x_0, x_1, x_2, \dots, x_{n-1}, x_n > 0", each(POSITIVE, low=0)),
        (r"x_1, x_2, \dots > 0", node("forall", i, POSITIVE, NATURALS)),
        (r"0 < x_1, \dots, x_n", each(rel("<", 0, idx("x", i)))),
        (r"x_i > 0, \quad i = 1, \dots, n", each(POSITIVE)),
        (r"x_i > 0 \text{ for } 1 \le i \le n", each(POSITIVE)),
        (r"\forall i \in \{1, \dots, n\}: x_i > 0", each(POSITIVE)),
        (r"x_i > 0, y_i > 0, i = 1, \dots, n", conjunction(each(POSITIVE), each(rel(">", idx("y", i), 0)))),
        (r"X_1, \dots, X_n \sim N(0, 1)", each(NORMAL)),
        (r"X_1, \dots, X_n \text{ iid}", each(node("iid", idx("X", i)))),
        (r"X_1, \dots, X_3 \text{ random}", each(node("random", idx("X", i)), high=3)),
        (r"X_i \text{ independent}, i = 1, \dots, n", each(node("independent", idx("X", i)))),
        (r"x_1 \le \dots \le x_n", each(rel("<=", idx("x", i), idx("x", i + 1)), high=n - 1)),
    ],
)
def test_the_range_is_kept(source, meant):
    assert parse(source) is meant


def test_the_index_captures_no_letter_of_the_statement():
    assert {i, idx("x", i).head} <= parse(r"x_1, \dots, x_n > y_i").free


def test_a_list_with_a_longer_step_is_no_range():
    assert not parse(r"x_1, x_3, \dots, x_n > 0").has(("forall",))


@pytest.mark.parametrize(
    "words",
    [
        r"Let $x_1, \dots, x_n > 0$.",
        r"Let $x_1, \dots, x_n$ be positive numbers.",
        r"Let $x_i > 0$ for $i = 1, \dots, n$.",
        r"Let $x_i > 0, \; i = 1, \dots, n$.",
        r"Assume $$x_i > 0, \quad i = 1, \dots, n$$",
        r"Assume $$x_1, \dots, x_n > 0$$",
    ],
)
def test_prose_keeps_the_range(tmp_path, words):
    path = tmp_path / "notes.md"
    path.write_text(words + " Then $$|x_{n+1}| = x_{n+1}$$")
    assert read_document(path).steps[-1].readings[0].context.facts == (each(POSITIVE),)
