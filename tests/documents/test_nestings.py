"""However the known containers are nested, a false line inside them does not pass."""

from random import Random

import pytest

FALSE = "(x+1)^2 = x^2 + 2x + 2"


def indented(opening, margin):
    return lambda text, depth: opening + "\n".join(margin + line for line in text.split("\n"))


def hanging(mark, margin=None):
    return lambda text, depth: mark + text.replace("\n", "\n" + (margin or " " * len(mark)))


def between(opening, closing):
    return lambda text, depth: f"{opening}\n{text}\n{closing}".replace("NAME", "n" + "x" * depth)


def fenced(mark, info):
    return lambda text, depth: f"{mark * (4 + depth)}{info}\n{text}\n{mark * (4 + depth)}"


MARKDOWN = [
    *map(hanging, ("- ", "* ", "1. ", "10) ", "a.  ", "ii. ", "(b) ", "#.  ")),
    hanging("> ", "> "),
    indented("> [!note]\n", "> "),
    *(indented(opening, "    ") for opening in ("!!! note\n", '???+ tip "A"\n\n', '=== "A"\n\n', "- Item\n\n")),
    *(indented(opening, "    ") for opening in ("1. Item\ngoes on\n\n", "[^1]: Note\n\n", "Term\n:   Meaning\n\n")),
    indented("c. Item\ngoes on\n", "    "),
    *(fenced(mark, info) for mark in "`~:" for info in ("{note}", "{tab-item} A", "{theorem, name='A'}")),
    fenced("`", "ad-note"),
    between("::: {.callout-note}", ":::"),
    between("<details><summary>A</summary>\n", "\n</details>"),
    between("<Tab>", "</Tab>"),
    between("{{% notice %}}", "{{% /notice %}}"),
    between("/// note", "///"),
    between("It costs $5, and `x$y`.\n", "\nOr $6."),
    between("```r\nx$a <- '$$'\n```", "<!-- $$ -->"),
    between("# Title", "\n---"),
]
MARKDOWN_DISPLAYS = [
    "$$@$$",
    "$$\n@\n$$",
    "\\[\n@\n\\]",
    "```math\n@\n```",
    ":::{math}\n@\n:::",
    r"\begin{align}@\end{align}",
]

LATEX = [
    *(between(rf"\begin{{{name}}}", rf"\end{{{name}}}") for name in ("proof", "frame", "subequations", "unknown")),
    between(r"\begin{itemize}\item<2->", r"\end{itemize}"),
    *(between(opening, "}") for opening in ("{", r"\footnote{", r"\only<2>{", r"\uncover<+->{", r"\unknown[a]{")),
    between(r"\newcommand{\NAME}[1]{\textbf{A} #1}\NAME{", "}"),
    between(r"\newenvironment{NAME}{\begin{quote}}{\end{quote}}\begin{NAME}", r"\end{NAME}"),
    between(r"\NewDocumentCommand\NAME{s +m}{\IfBooleanTF{#1}{}{#2}}\NAME{", "}"),
    between(r"\newif\ifNAME \NAMEtrue \ifNAME", r"\else no\fi"),
    between(r"\iffalse no\else", r"\fi"),
    between(r"\ifpdf", r"\fi"),
    between(r"\ifthenelse{\boolean{unknown}}{}{", "}"),
    between(r"\alt<2>{no}{", "}"),
    between(r"50\% of \$5 % $$ {", r"$y$"),
]
LATEX_DISPLAYS = ["$$@$$", r"\[@\]", *(rf"\begin{{{name}}}@\end{{{name}}}" for name in ("align*", "dmath", "formula"))]


@pytest.mark.parametrize(
    ("name", "containers", "displays"), [("a.md", MARKDOWN, MARKDOWN_DISPLAYS), ("a.tex", LATEX, LATEX_DISPLAYS)]
)
def test_a_false_line_never_passes(judged, name, containers, displays):
    random = Random(0)
    for _ in range(300):
        text = random.choice(displays).replace("@", FALSE)
        for depth in range(random.randint(1, 5)):
            text = random.choice(containers)(text, depth)
        assert {"refuted", "unread"} & set(judged(text, name).split()), text
