"""A long book is checked chapter by chapter, with the same verdicts however the work is shared out."""

import pytest

#: They make a chapter long, and cost nothing to check.
FILLER = "".join(f"\\[ q_{{{k}}} \\]\n" for k in range(70))
ROOT = "\\[ \\sqrt{x^2} = x \\]\n"


def write_book(project, *chapters, opening="", heading="chapter", in_files=True):
    texts = [f"\\{heading}{{Part {at}}}\n{FILLER}{text}" for at, text in enumerate(chapters)]
    for at, text in enumerate(texts if in_files else ()):
        project.write(f"part{at}.tex", text)
        texts[at] = f"\\input{{part{at}}}\n"
    start = "\\documentclass{book}\n\\newcommand{\\twice}{2}\n\\begin{document}\n"
    project.write("main.tex", f"{start}{opening}{''.join(texts)}\\end{{document}}\n")


def identity(k):
    return f"% stepcheck: claim\n\\[ {k} a + {k} a = \\twice \\cdot {k} a \\]\n"


def were_checked(project):
    return [step["seconds"] > 0 for step in project.steps("main.tex")]


@pytest.mark.parametrize(("heading", "in_files"), [("chapter", True), ("chapter", False), ("section", True)])
def test_an_edit_costs_only_its_chapter(project, heading, in_files):
    write_book(project, *map(identity, (3, 4, 5)), heading=heading, in_files=in_files)
    assert were_checked(project) == [True] * 3
    project.edit("part1.tex" if in_files else "main.tex", "\\cdot 4", "\\cdot 7")
    assert were_checked(project) == [False, True, False]
    assert project.verdicts("main.tex") == ["proved", "refuted", "proved"]


def test_a_chapter_follows_its_macros_its_lines_and_the_directives_before_it(project):
    write_book(project, "", identity(3), "% stepcheck: claim\n" + ROOT, in_files=False)
    before = project.steps("main.tex")
    assert [step["verdict"] for step in before] == ["proved", "conditional"]
    project.edit("main.tex", "{Part 0}\n", "{Part 0}\n\n")
    assert [step["line"] for step in project.steps("main.tex")] == [step["line"] + 1 for step in before]
    project.edit("main.tex", "{Part 0}\n\n", "{Part 0}\n% stepcheck: assume x > 0\n")
    assert project.verdicts("main.tex") == ["proved", "proved"]
    project.edit("main.tex", "{\\twice}{2}", "{\\twice}{3}")
    assert project.verdicts("main.tex") == ["refuted", "proved"]


def test_directives_reach_into_later_chapters_until_a_reset(project):
    claimed = "% stepcheck: claim\n" + ROOT
    first = "% stepcheck: assume x > 0\n% stepcheck: assume >\n\\[ q \\]\n"
    write_book(project, first, claimed + "% stepcheck: reset\n", claimed + "% stepcheck: skip\n", "\\[ 2^2 = 5 \\]\n")
    project.edit("part3.tex", "{Part 3}\n", "{Part 3}\n\\[ 1 + 1 = 3 \\]\n")
    assert project.verdicts("main.tex") == ["unread", "proved", "conditional", "refuted"]


def test_every_chapter_knows_the_opening_which_is_checked_once(project):
    opening = "Throughout, all numbers are complex. Recall that $1 + 1 = 3$.\n\n"
    square = "\\begin{align} |u|^2 + 1 &= 1 + |u|^2 \\\\ &= 1 + u^2 \\end{align}\n"
    write_book(project, "", "", square, opening=opening)
    first, _, last = project.verdicts("main.tex")
    assert first == "refuted" and last != "proved"
    write_book(project, "", "", square)
    assert project.verdicts("main.tex")[-1] == "proved"


def test_a_book_in_one_piece_has_the_verdicts_of_its_chapters(project):
    chain = "\\begin{align} y &:= 2 u \\\\ y^2 &= (2 u)^2 \\label{square} \\\\ &= 3 u^2 \\end{align} So $2 + 2 = 5$.\n"
    write_book(project, chain, identity(2), chain.replace("u", "v").replace("sqvare", "other"))
    code = (
        "import json; from stepcheck.run import check_paths, Options\n"
        "for whole in (True, False):\n"
        "    [file] = check_paths(['main.tex'], Options(cache=False, jobs=2), keep_sheets=whole)\n"
        "    print(json.dumps([[step | {'seconds': 0} for step in file.record['steps']], file.record['results']]))"
    )
    whole, in_chapters = project.python("-c", code).stdout.splitlines()
    assert whole == in_chapters and whole.count('"verdict": "refuted"') == 4
