"""Displays are laid out into statements, with macros written out and places kept."""

import pytest

from stepcheck.latex import Notation, ParseError, formula, parse, read_display


def sides(source):
    """The terms of each statement, with None for a side that is not read."""

    def read(side):
        try:
            return side.read(Notation()).term
        except ParseError:
            return None

    return [list(map(read, statement.sides)) for statement in read_display(source).statements]


def terms(*statements):
    return [[side and parse(side) for side in statement] for statement in statements]


@pytest.mark.parametrize(
    ("source", "statements"),
    [
        (r"\begin{align*} a &= b \\[2mm] &\le c \nonumber \end{align*}", [["a", "b", "c"]]),
        (r"\begin{array}{rl} a &= b \\ -c &= d \end{array}", [["a", "b"], ["-c", "d"]]),
        (r"a &= b \\* &\qquad + c \\ &= d", [["a", "b + c", "d"]]),
        (r"a &= 2 \left( b \right. \\ & \left. + c \right)", [["a", "2 (b + c)"]]),
        (r"a = b = \\ = c - \\ - d", [["a", "b", "c - d"]]),
        (r"a &= b & c &= d \\ &= 1 & &= 2", [["a", "b", "1"], ["c", "d", "2"]]),
        (r"a = 1, \quad b = 2 \quad \text{and} \quad c = 3.", [["a", "1"], ["b", "2"], ["c", "3"]]),
        (r"x = 1 \lor x = -1", [["x", "1"], ["x", "-1"]]),
        (r"a &= b \\ \intertext{For the rest} &= c % note", [["a", "b", "c"]]),
        (r"2x &= 4 \quad | : 2 \\ x &= 2", [["2x", "4"], ["x", "2"]]),
        (r"\boxed{a = b + \text{const}}", [["a", r"b + \mathrm{const}"]]),
        ("= a", [[None, "a"]]),
    ],
)
def test_rows_make_statements(source, statements):
    assert sides(source) == terms(*statements)


def test_an_unread_row_does_not_lose_its_neighbours():
    source = r"a &= (b \\ &= c \\ &= \unknown \\ &= \frac{1}{2 \\ &= d"
    assert sides(source) == terms(["a", None, "c", None, None, "d"])


def test_a_link_covers_its_relation_and_new_side():
    source = r"a &= \left( b \right) \cdot \mathbf{c} \quad \text{why} \\ &< \mathrm{RSS}."
    (statement,) = read_display(source).statements
    assert [source[link.start : link.end] for link in statement.links] == [
        r"= \left( b \right) \cdot \mathbf{c}",
        r"< \mathrm{RSS}",
    ]


def test_links_keep_reasons_references_and_labels():
    source = r"a &\overset{\eqref{eq:a}}{=} b \label{one} \\ &\stackrel{(c)}{=} c && \text{by \eqref{eq:b}} \tag{2}"
    first, second = read_display(source).statements[0].links
    assert (first.references, first.labels) == (("eq:a",), ("one",))
    assert (second.symbol, second.reason, second.references, second.labels) == (
        "=",
        r"by \eqref{eq:b}",
        ("eq:b",),
        ("2",),
    )


def test_an_arrow_joins_statements():
    source = r"a &= b \\ &\Downarrow \\ c &= d \iff p = q"
    assert [statement.arrow for statement in read_display(source).statements] == [None, "=>", "<=>"]


@pytest.mark.parametrize(
    ("aside", "meant"),
    [
        (r", \quad i = 1, \dots, n", r"i \in \{1, \dots, n\}"),
        (r"\quad \text{for } t > 0", "t > 0"),
        (r"\qquad (t > 0)", "t > 0"),
        (r"\quad \forall t \in \mathbb{R}", r"t \in \mathbb{R}"),
        (r"&& \text{use } A b = y", "A b = y"),
        (r"&& \text{since $t = 1$ here}", "t = 1"),
    ],
)
def test_an_aside_qualifies_and_leaves_the_chain_whole(aside, meant):
    chain, qualifier = read_display(rf"a &= b {aside} \\ &= c").statements
    assert len(chain.links) == 2
    assert qualifier.qualifies
    assert qualifier.whole.read(Notation()).term is parse(meant)


def test_a_relation_may_name_its_variables():
    (statement,) = read_display(r"a \overset{+c}{=}_{x} b").statements
    assert statement.links[0].symbol == "up_to_constant"
    assert statement.links[0].variables.read(Notation()).term is parse("x")
    assert statement.sides[1].read(Notation()).term is parse("b")


def test_a_survey_carries_a_family_from_one_formula_to_another():
    fact, claim = formula("x_1 > 0"), formula(r"\sum_{i=1}^n x_i")
    assert fact.read(Notation().surveying([fact, claim])).term.args[0].op == "idx"
