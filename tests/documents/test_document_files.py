"""Where the mathematics stands in each kind of file."""

import io
import json

import pytest

from stepcheck.documents import read_document
from stepcheck.model import Chain, Heading, InputError, Prose, Role
from stepcheck.printing import plain

SQUARE = "(a+b)^2 = a^2 + 2ab + b^2"


def claims(sheet):
    return [plain(step.written) if step.written else step.role for step in sheet.steps]


@pytest.mark.parametrize(
    "text",
    [
        "$$@$$",
        "So $$@$$ holds.",
        "$$\n@\n$$ {#eq-square}",
        "\\[\n@\n\\]",
        "\\\\[ @ \\\\]",
        "```math\n@\n```",
        "```{math}\n:label: square\n@\n```",
        ":::{math}\n@\n:::",
        "````{note}\n$$@$$\n````",
        "::: {.callout-note}\n$$@$$\n:::",
        "> $$\n> @\n> $$",
        "1. An item\n\n    $$@$$",
        "It costs $5 or $6.\n\n$$@$$\n\nOr US$ 7.",
        "Write `$$` around it:\n$$@$$",
        "---\ntitle: $x$\n---\n$$@$$",
        *(rf"\begin{{{name}}}@\end{{{name}}}" for name in ("equation", "align*", "gather", "multline*", "eqnarray")),
    ],
)
def test_markdown_displays_are_found(read, text):
    assert claims(read(text.replace("@", SQUARE))) == claims(read(f"$${SQUARE}$$"))


@pytest.mark.parametrize(
    "text",
    [
        "```\n$$1 = 2$$\n```",
        "```{r}\nx$a <- 1; y$$b = 2 $$\n```",
        "~~~python\n$$1 = 2$$\n~~~",
        "Text\n\n    $$1 = 2$$",
        "`$$1 = 2$$`",
        "<!-- $$1 = 2$$ -->",
        "<pre>$$1 = 2$$</pre>",
        "% $$1 = 2$$",
        r"From \$\$1 = 2\$\$, see \[3\].",
    ],
)
def test_code_comments_and_escapes_are_not_mathematics(read, text):
    assert not read(text).steps


@pytest.mark.parametrize(
    "text",
    [
        "% \\[ 1 = 2 \\]",
        "\\begin{verbatim}\n\\[ 1 = 2 \\]\n\\end{verbatim}",
        "\\verb|$$1 = 2$$|",
        "\\iffalse \\[ 1 = 2 \\] \\fi",
        "a line\\\\[2mm] = 2 \\\\]",
        "\\end{document}\n\\[ 1 = 2 \\]",
    ],
)
def test_latex_that_is_not_typeset_is_not_mathematics(read, text):
    assert not read(text, "notes.tex").steps


def test_a_step_covers_its_relation_and_its_new_side(read):
    first, second = read("Text.\n\n$$\n(a+b)^2 &= (a+b)(a+b) \\\\\n  &= a^2 + 2ab \\\\\n & \\quad + b^2\n$$").steps
    assert (first.place.line, first.place.column, first.place.end_line) == (4, 10, 4)
    assert (second.place.line, second.place.column, second.place.end_line) == (5, 4, 6)


def test_an_unclosed_display_is_reported_and_the_next_is_still_read(read):
    unclosed, found = read(f"$$ x = 1\n\nThe next one is fine.\n\n$${SQUARE}$$").steps
    assert (unclosed.role, unclosed.place.line, found.role) == (Role.UNREAD, 1, Role.CLAIM)


def test_a_notebook_reports_cell_and_line(read):
    cells = [
        {"cell_type": "code", "source": ["'$$1 = 2$$'"]},
        {"cell_type": "markdown", "source": ["# Squares\n", f"$${SQUARE}$$"]},
    ]
    (step,) = read(json.dumps({"cells": cells}), "notes.ipynb").steps
    assert (step.place.cell, step.place.line) == (2, 2)


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}', '{"cells": [{"cell_type": "markdown", "source": 1}]}'])
def test_a_broken_notebook_is_refused(read, text):
    with pytest.raises(InputError, match="notebook"):
        read(text, "notes.ipynb")


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"$${SQUARE}$$".encode())))
    assert len(read_document("-").steps) == 1


def test_byte_order_mark_line_ends_and_spaces_change_nothing(read):
    clean = f"# Title\n\n<!-- stepcheck: assume a > 0 -->\n$$\n{SQUARE}\n$$\n"
    saved = "\ufeff" + clean.replace("\n", "\r\n").replace(" ", "\u00a0")
    assert read(saved) == read(clean)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_is_refused_until_it_is_named(read, encoding):
    data = f"Carré\n$${SQUARE}$$".encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read(data)
    assert len(read(data, encoding=encoding).steps) == 1


def test_a_binary_file_is_refused(read):
    with pytest.raises(InputError, match="binary"):
        read(b"PK\x03\x04\x00\x00")


def test_macros_come_from_inputs_and_a_missing_input_is_unread(read):
    read(r"\newcommand{\sq}[1]{(#1)^2}", "macros.tex")
    sheet = read("\\input{macros}\n\\input{gone}\n\\[ \\sq{a+b} = a^2 + 2ab + b^2 \\]", "notes.tex")
    assert claims(sheet) == [Role.UNREAD, *claims(read(f"$${SQUARE}$$"))]
    assert (sheet.steps[0].place.line, sheet.steps[0].reason) == (2, "an input is left out: gone.tex was not found")


def test_a_macro_may_stand_for_the_ends_of_a_display(read):
    text = rf"\newcommand{{\be}}{{\begin{{equation}}}} \def\ee{{\end{{equation}}}} \be {SQUARE} \ee"
    assert claims(read(text, "notes.tex")) == claims(read(f"$${SQUARE}$$"))


def test_a_file_that_inputs_itself_is_read_once(read):
    sheet = read(f"\\input{{notes}}\n\\[{SQUARE}\\]", "notes.tex")
    assert len(sheet.steps) == 1
    assert "inputs itself" in sheet.notes[0]


@pytest.mark.parametrize("repository", [True, False])
@pytest.mark.parametrize("name", ["../private", "{outside}/private", "link"])
def test_an_input_cannot_bring_in_text_from_outside_the_project(read, tmp_path, name, repository):
    read(r"\[ s = 42 \]", "private.tex")
    (tmp_path / "project" / (".git" if repository else "figures")).mkdir(parents=True)
    (tmp_path / "project" / "link.tex").symlink_to(tmp_path / "private.tex")
    [step] = read(rf"\input{{{name.format(outside=tmp_path)}}}", "project/notes.tex").steps
    assert (step.role, step.place.path) == (Role.UNREAD, str(tmp_path / "project" / "notes.tex"))
    assert "outside the project" in step.reason


def test_markdown_keeps_its_headings_and_prose(read):
    sheet = read(
        f"\\newcommand{{\\R}}{{\\mathbb{{R}}}}\n# Squares\n## Sums\nOn $\\R$: <!-- no -->\n$${SQUARE}$$\nDone."
    )
    assert sheet.title == "Squares"
    assert sheet.blocks == (Heading("Sums", 2), Prose(r"On $\mathbb{R}$:"), Chain((0,)), Prose("Done."))
