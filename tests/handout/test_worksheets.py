"""What a worksheet hides, and what it gives the student."""

import re

import pytest


@pytest.fixture
def editions(desk):
    def both(body):
        for edition in ("worksheet", "solutions"):
            desk.handout(desk.script(body), "--to", "md", "--edition", edition)
        return desk.source("notes-worksheet.md"), desk.source("notes-solutions.md")

    return both


def test_an_answer_is_hidden_in_another_form_of_the_same_value(editions):
    worksheet, solutions = editions("""
d.chain((a + 17) * (a - 17) + a).equals(a**2 + a - 289, blank=True)
d.prose("That is $a (a + 1) - 289$, and not $a (a + 1) - 288$.")
d.chain(sp.exp(a * (1 + a) - 17**2)).greater_than(0)
""")
    assert "289" in solutions and "17^2" in solutions
    assert "289" not in worksheet and "17^2" not in worksheet and "288" in worksheet


def test_a_solution_is_hidden_where_it_is_put_in_and_where_it_is_the_maximiser(editions):
    worksheet, solutions = editions("""
from stepcheck import argmax, at, derivative
f = d.define("Q", 2 * a * c - a**2)
d.chain(equation(derivative(f, a), 0)).iff(equation(a, c), blank=True)
d.chain(at(f, {a: c})).equals(c**2)
d.chain(argmax(f, over=a)).equals(c)
""")
    assert "_{a = c}" in solutions and "_{a = c}" not in worksheet
    assert worksheet.count("answer (2)") == 2 and "c^2" in worksheet


def test_a_name_that_is_defined_only_to_be_the_answer_does_not_show_it(editions):
    worksheet, _ = editions("""
best = d.define("m", 19 * c / 7)
d.chain(equation(7 * a, c + 18 * c)).iff(equation(a, best), blank=True)
""")
    assert "19" not in worksheet


def test_a_value_that_a_later_row_shows_is_no_blank_and_the_solutions_mark_the_others(editions):
    worksheet, solutions = editions("""
d.example("Two", {x: [5, 8]}, show=[sp.Sum(x[i], (i, 1, n)), sp.Sum(x[i] ** 2, (i, 1, n))])
d.chain("13 + 1").equals("14", blank=False)
""")
    assert "| $13$ |" in worksheet and "89" not in worksheet
    assert "| $13$ |" in solutions and r"\underline{89}" in solutions


def test_a_blank_has_room_for_its_answer_and_a_hint_that_names_a_method(editions):
    worksheet, _ = editions("""
d.chain(a + a).equals(2 * a, blank=True)
d.chain((b + c) ** 3).equals(b**3 + 3 * b**2 * c + 3 * b * c**2 + c**3, blank=True)
""")
    short, long = (display.count(r"\quad") for display in re.findall(r"&= (.*?)&&", worksheet, re.DOTALL))
    assert long > 3 * short
    assert "collect like terms" in worksheet and "binomial theorem" in worksheet


def test_a_long_step_is_set_in_parts_which_the_solutions_fill_in(desk, editions):
    worksheet, solutions = editions("""
m = d.define("m", sp.Sum(x[i], (i, 1, n)) / n)
d.chain(sp.Sum((x[i] - m) ** 2, (i, 1, n))).equals(sp.Sum(x[i] ** 2, (i, 1, n)) - n * m**2, blank=True)
""")
    blanks = re.findall(r"underline.*\((2[.i]*)\)", worksheet)
    assert blanks[0] == "2.i" and blanks[-1] == "2"
    assert (
        re.findall(r"\((2[.i]*)\)} \\text{ answer}", solutions.replace(r"}\text{ answer", r"} \text{ answer")) == blanks
    )
    assert desk.run("verify", desk.build / "notes-solutions.md") == 0, desk.output


def test_a_row_that_restates_an_answer_is_blank_too_and_one_that_bounds_it_is_not(editions):
    worksheet, solutions = editions("""
d.chain((a + 17) ** 2 - 289).equals(a**2 + 34 * a, blank=True).equals(a * (a + 34)).at_least(-289)
first = d.chain(equation(19 * a + b - 23, 0)).iff(equation(19 * a + b, 23), blank=True)
second = d.chain(equation(a - b - 29, 0)).iff(equation(a - b, 29), blank=True)
system = d.chain([equation(19 * a + b, 23), equation(a - b, 29)])
system.iff(equation(matrix([[19, 1], [1, -1]]) * matrix([a, b]), matrix([23, 29])))
""")
    assert "34" in solutions and "34" not in worksheet and r"\ge -289" in worksheet
    assert "19 & 1" in solutions and "19 & 1" not in worksheet


def test_prose_says_which_answer_it_hides_and_an_entry_of_a_matrix_is_an_answer(editions):
    worksheet, _ = editions("""
d.chain(17 * matrix([19 * a, b])).equals(matrix([323 * a, 17 * b]), blank=True)
d.prose(r"Its law is $\\mathcal{N}(323 a, 1)$.")
""")
    assert "323" not in worksheet and re.search(r"Its law is \$\\mathcal{N}\(.*answer \(1\).*, 1\)\$", worksheet)


def test_an_answer_is_hidden_without_its_sign_and_with_another_index(editions):
    worksheet, solutions = editions("""
d.chain(a / 17 - 24 * a / 17).equals(-23 * a / 17, blank=True)
d.prose(r"Its size is $\\frac{23 a}{17}$.")
k = sp.Symbol("k", integer=True, positive=True)
d.chain(20 * x[k] + 21 * x[k] - y[k]).equals(41 * x[k] - y[k], blank=True)
d.example("Two", {x: [5, 8], y: [1, 2]}, show=[41 * x[i] - y[i]])
""")
    assert "41x_i" in solutions and "41" not in worksheet.partition("<!-- Made")[0] and "23a" not in worksheet


def test_an_answer_with_an_unknown_function_is_found_among_many_terms_and_its_question_is_not_hidden(editions):
    worksheet, _ = editions("""
from stepcheck import derivative
f = sp.Function("f")
d.prose(", ".join(f"$f(a) + a^{{{k}}}$" for k in range(2, 40)) + " and $97 (f(a) + a) + 97 a$.")
d.chain(derivative(97 * b * (f(a) + 2 * a), b)).equals(97 * f(a) + 194 * a, blank=True)
d.prose(r"Try $\\frac{\\partial}{\\partial b} (97 b f(a) + 97 b \\cdot 2 a + 53)$.")
""")
    assert worksheet.count("answer (1)") == 1 and "53" in worksheet


def test_a_hint_does_not_repeat_the_author_s_reason(editions):
    worksheet, _ = editions('d.chain(equation(7 * a, b)).iff(equation(a, b / 7), "divide by 7", blank=True)')
    assert worksheet.count("divide") == 1


def test_a_long_term_of_an_answer_is_hidden_as_a_part_of_it(editions):
    worksheet, _ = editions("""
d.chain(3 * a**2 + 102 * a + 878).equals(3 * (a + 17) ** 2 + 11, blank=True)
d.chain(3 * (a + 17) ** 2).at_least(0)
""")
    assert "17" not in worksheet and "part of answer (1)" in worksheet
