"""Each dialect's containers, includes and macros. In a page, @ stands for a false line."""

import json

import pytest

from stepcheck.documents import read_document
from stepcheck.model import Prose

FALSE = "(x+1)^2 = x^2 + 2x + 2"
SQUARED = r"$$ \sq{x+1} = x^2 + 2x + 1 $$"
DEFINITION = r"\newcommand{\sq}[1]{(#1)^2}"


@pytest.mark.parametrize(
    "text",
    [
        "```{card} Title\n:link: x\n\n$$@$$\n```",
        "`````{tab-set}\n````{tab-item} A\n```{math}\n@\n```\n````\n`````",
        "```{math} @\n```",
        "```{math}\n---\nlabel: one\n---\n@\n```",
        "``` math\n$$@$$\n```",
        "::::{grid}\n:::{math}\n@\n:::\n::::",
        ":::{note} $$@$$\n:::",
        "::: {#thm-a}\n::: proof\n$$@$$\n:::\n:::",
        "::: python\n$$@$$\n:::",
        '```{lemma, name="A=B"}\n$$@$$\n```',
        "```{block2, type='note'}\n\\[@\\]\n```",
        "```{r, engine='block2'}\n\\[@\\]\n```",
        "\\begin{align\\*}@\\end{align\\*}",
        "```{=latex}\n\\begin{align}@\\end{align}\n```",
        "```{raw} latex\n\\[@\\]\n```",
        "```{code-cell}\n%%latex\n\\[@\\]\n```",
        "```ad-tip\ntitle: A\n$$@$$\n```",
        "```whatever\n$$@$$\n```",
        '??? note "A"\n    $$@$$',
        '!!! note\n\n    === "Tab"\n\n        ```math\n        @\n        ```',
        "/// details | A\n    open: true\n\n$$@$$\n///",
        "> [!note]- A\n> > $$\n> > @\n> > $$",
        "- > ```math\n  > @\n  > ```",
        "- a\n    - b\n\n        $$@$$",
        "(iv) Step\ngoes on\n\n    $$@$$",
        "(@) Step\n\n    ```math\n    @\n    ```",
        "Term\n:   Meaning\n\n    $$@$$",
        "[^1]: Note\n\n    $$@$$",
        "<details>\n<summary>A</summary>\n```math\n@\n```\n</details>",
        "<div>\n\n    $$@$$\n\n</div>",
        '<script type="math/tex; mode=display">@</script>',
        '<div class="math">\n@\n</div>',
        '<span class="math display">\\[@\\]</span>',
        "<BlockMath>@</BlockMath>",
        "\\begin{equation}@ (\\#eq:square)\\end{equation}",
        "{{< katex display >}}@{{< /katex >}}",
        "{{< math >}}\n$$@$$\n{{< /math >}}",
        "{{% tab %}}\n    $$@$$\n{{% /tab %}}",
        "{% math %}@{% endmath %}",
        "{% raw %}$$@$${% endraw %}",
        "\\\\begin{align}\n@\n\\\\end{align}",
        "$\n\\begin{align}@\\end{align}\n$",
        "## $$@$$",
        "| a |\n|---|\n| $$@$$ |",
        "---\nabstract: |\n  $$@$$\n---",
        "---\n## A\n$$@$$\n\n---",
        "For $x\n$$@$$\nand $y$.",
        "For $x\n\\[@\\]\nand y$.",
        "Use \\def or \\newcommand for macros.\n$$ @ $$\n{.class}",
        "\\newcommand{\\be}{\\begin{equation}}\\def\\ee{\\end{equation}}\n\n> \\be\n> @\n> \\ee",
        "\\newenvironment{eq}{\\[}{\\]}\n\n\\begin{eq}@\\end{eq}",
        "\\begin{proof}\n\n    \\[@\\]\n\n\\end{proof}",
        "<!-- never closed\n\n$$@$$",
        "$$\n(x+1)^2\n=\nx^2\n+ 2x\n\n    - 1\n$$",
    ],
)
def test_a_false_line_is_found(judged, text):
    assert judged(text.replace("@) ", "\0) ").replace("@", FALSE).replace("\0", "@")) == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "```python\n$$@$$",
        "```python\nx = 1\n\n$$@$$\n\n```python\ny = 2\n```",
        "```\nx = 1\n\n$$@$$\n\n```\ny = 2\n```",
        "A `stray\n$$@$$\nand `code`.",
        "```formula\n@\n```",
        "```formula\n1 + 1 = 3\n```",
        "```{equation}\n@\n```",
        "\\begin{formula}\n@\n\\end{formula}",
        "{{< formula >}}\n@\n{{< /formula >}}",
        "```{eval-rst}\n.. math::\n\n   @\n```",
        "<math><mn>1</mn><mo>=</mo><mn>2</mn></math>",
        '<BlockMath math="@" />',
        "\\[ @",
        "{{< include _gone.qmd >}}",
        "".join(f"{'`' * count}{{note}}\n" for count in range(70, 3, -1)),
    ],
)
def test_what_may_hide_mathematics_is_unread(judged, text):
    assert judged(text.replace("@", FALSE)) == "unread"


@pytest.mark.parametrize(
    "text",
    [
        "```latex\n$$@$$\n```",
        "```{code-cell} ipython3\nprint('$$@$$')\n```",
        ":::{code-block} text\n$$@$$\n:::",
        "```{stan}\ny = x^2;\n```",
        "```{.haskell}\ny = x^2\n```",
        "````markdown\n```math\n@\n```\n````",
        "!!! note\n    ```python\n    a = 1\n\n    '$$@$$'\n    ```",
        "```{figure} a.png\n:width: 50%\n\nThe case of size = 3.\n```",
        "{{< highlight tex >}}\n$$@$$\n{{< /highlight >}}",
        "{/* $$@$$ */}",
        '{{< figure src="a_b.png" >}}\n\nx = 1',
        "- a\n\nText\n\n    $$@$$",
        "```{include} script.py\n```",
    ],
)
def test_code_is_code(judged, text):
    assert judged(text.replace("@", FALSE)) == ""


def test_a_comment_does_not_end_with_a_later_one_unnoticed(judged):
    assert judged(f"<!-- never closed\n\n$${FALSE}$$\n\n<!-- closed -->") == "unread refuted"


def test_the_options_of_a_directive_are_no_prose(read):
    assert read("```{figure} a.png\n:width: 50%\n\nA curve.\n```").blocks == (Prose("A curve."),)


def test_mdx_has_no_indented_code_and_its_own_comments(judged):
    assert judged("{/* stepcheck: assume x > 0 */}\n\nText\n\n    $$\\sqrt{x^2} = x$$", "notes.mdx") == "proved"


def test_a_blank_line_parts_the_equations_of_a_math_fence(judged):
    assert judged("```{math}\n1 + 1 = 2\n\n2 + 2\n\n= 5\n```") == "proved refuted"


def test_a_relation_that_starts_a_line_is_no_quotation(judged):
    assert judged("> $$ 3\n> > 2 $$\n\n$$ 3\n> 2 $$") == "proved proved"


def test_kramdown_has_inline_mathematics_between_double_dollars(judged):
    assert judged("Let $$x$$ be real, where $$x > 0$$. Then\n\n$$\\sqrt{x^2} = x$$") == "proved"


def test_a_notebook_has_mathematics_in_magic_and_raw_cells(read):
    cells = [("code", "%%latex\n\\begin{align}1 = 2\\end{align}"), ("raw", "$$1 = 2$$"), ("code", "'$$1 = 2$$'")]
    sheet = read(json.dumps({"cells": [{"cell_type": kind, "source": text} for kind, text in cells]}), "a.ipynb")
    assert [(step.place.cell, step.place.line) for step in sheet.steps] == [(1, 2), (2, 1)]


@pytest.mark.parametrize(
    "text",
    [
        "{{< include parts/_one.qmd >}}",
        "```{include} parts/_one.qmd\n```",
        '--8<-- "parts/_one.qmd"',
        "{% include_relative parts/_one.qmd %}",
        "{{#include parts/_one.qmd}}",
        "```{r, child='parts/_one.qmd'}\n```",
        "```{r}\n#| child: parts/_one.qmd\n```",
    ],
)
def test_an_included_file_is_read_in_its_place(read, write, text):
    part = str(write("parts/_one.qmd", f"\n{SQUARED}"))
    sheet = read(f"{DEFINITION}\n\n{text}\n\n$$1 = 1$$")
    assert [(step.place.path == part, step.role) for step in sheet.steps] == [(True, "claim"), (False, "claim")]
    assert part in sheet.inputs


def test_an_include_cannot_leave_the_project(read, write):
    write("private.md", "$$s = 42$$")
    write("site/.git/HEAD", "")
    [step] = read("{{< include ../private.md >}}", "site/notes.md").steps
    assert "outside the project" in step.reason


@pytest.mark.parametrize(
    "top",
    [
        f"$${DEFINITION}$$",
        f"::: {{.hidden}}\n${{{DEFINITION}}}$\n:::",
        "\\newcommand{\\sq}[1]{\n\n  (#1)^2\n}",
        "$\\gdef\\sq#1{(#1)^2}$",
        f"---\nheader-includes:\n  - {DEFINITION}\n---",
        '---\nheader-includes: "\\\\newcommand{\\\\sq}[1]{(#1)^2}"\n---',
        "---\nmath:\n  '\\sq': '(#1)^2'\n---",
        "---\nmath:\n  '\\sq':\n    title: Square\n    macro: '(#1)^2'\n---",
        f"---\ntitle: a: b\nmacros: {DEFINITION}\n---",
        '<script>MathJax = {tex: {macros: {R: "\\\\mathbb{R}", // reals\n sq: ["(#1)^{#2}".slice(), 2]}}}</script>'
        "<script>MathJax.Hub.Config({TeX: {Macros: {sq: ['\\\\left(#1\\\\right)^2', 1]}}})</script>",
    ],
)
def test_macros_on_the_page(judged, top):
    assert judged(f"{top}\n\n{SQUARED}") == "proved"


@pytest.mark.parametrize(
    "files",
    [
        {"_config.yml": "sphinx:\n  config:\n    mathjax3_config:\n      tex: {macros: {sq: ['(#1)^2', 1]}}"},
        {"myst.yml": "project:\n  math:\n    '\\sq': '(#1)^2'"},
        {"conf.py": "mathjax3_config = {'tex': {'macros': {\n# square\n'sq': (r'\\left(#1\\right)^2', 1)}}}\nexit()"},
        {"_quarto.yml": f"format:\n  pdf:\n    include-in-header:\n      - text: |\n          {DEFINITION}"},
        {"_quarto.yml": "format:\n  html:\n    include-in-header:\n      - file: m.tex", "m.tex": DEFINITION},
        {"_output.yml": "pdf_book:\n  includes:\n    in_header: m.tex", "m.tex": DEFINITION},
        {"_bookdown.yml": "", "index.Rmd": f"{DEFINITION}\n\n$$1 = 2$$"},
        {"mkdocs.yml": "x: !!python/name:a.b\nextra_javascript:\n  - m.js", "docs/m.js": "macros: {sq: ['(#1)^2', 1]}"},
        {"_config.yml": "", "_includes/head.html": '<script>render({macros: {"\\\\sq": "(#1)^2"}})</script>'},
        {"_config.yml": "", "_layouts/post.html": f"<span hidden>$${DEFINITION}$$</span>"},
        {"hugo.toml": "", "layouts/partials/math.html": "<script>macros: {sq: [String.raw`(#1)^2`, 1]}</script>"},
        {"preamble.sty": DEFINITION},
    ],
)
def test_macros_of_the_site(read, judged, write, files):
    paths = {str(write(name, text)) for name, text in files.items()}
    write(".git/HEAD", "")
    assert judged(SQUARED, "part/notes.Rmd") == "proved"
    assert paths <= set(read(SQUARED, "part/notes.Rmd").inputs)


def test_a_configuration_that_is_not_there_yet_is_an_input(read, tmp_path):
    assert str(tmp_path / "_quarto.yml") in read("Text").inputs


def test_a_display_that_indentation_makes_code_is_noted(tmp_path):
    (path := tmp_path / "page.md").write_text(f"Text\n\n    $${FALSE}$$\n")
    sheet = read_document(path)
    assert not sheet.steps
    assert ":3: this display is indented" in sheet.notes[0]
