"""Displays, inputs and main files in LaTeX. In a file, @ stands for a false line."""

import pytest

from stepcheck.model import InputError

FALSE = "(x+1)^2 = x^2 + 2x + 2"
SQUARED = r"\[ \sq{x+1} = x^2 + 2x + 1 \]"
DEFINITION = r"\newcommand{\sq}[1]{(#1)^2}"


def document(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        ("", r"\begin{IEEEeqnarray*}{rCl} @ \end{IEEEeqnarray*}"),
        ("", r"\begin{dgroup}\begin{dmath} @ \end{dmath}\end{dgroup}"),
        ("", r"\begin {equation} @ \end {equation}"),
        ("", r"\unknown[a]{b}{\[@\]}"),
        ("", r"\section{On $$@$$}"),
        ("", r"\lstinline{a$b} \mintinline{r}|$%| \url{a%b$} \verb*+$+ \[@\]"),
        ("", r"\begin{tabular}{>{$}c<{$}p{3cm}} x & \[@\] \end{tabular}"),
        ("", r"\ifpdf\else\[@\]\fi"),
        ("", r"\ifdefined\handout\end{document}\fi \[@\]"),
        ("", r"\iffalse \[@\]"),
        ("", r"\begin{verbatim} \[@\]"),
        ("", r"\only<2>{\[@\]}"),
        (r"\newenvironment{eq}{\equation}{\endequation}", r"\begin{eq}@\end{eq}"),
        (r"\newenvironment{eq}{\csname align*\endcsname}{\csname endalign*\endcsname}", r"\begin{eq}@\end{eq}"),
        (r"\NewEnviron{eq}{\begin{equation}\begin{split}\BODY\end{split}\end{equation}}", r"\begin{eq}@\end{eq}"),
        (r"\def\[#1\]{\begin{align}#1\end{align}}", r"\[@\]"),
        (r"\def\be{$$}\let\ee\be", r"\be @ \ee"),
        (r"\renewenvironment{equation}{\oldequation}{\endoldequation}", r"\begin{equation}@\end{equation}"),
        (r"\renewcommand\section{\startsection{section}}\let\\\relax", r"\section{A}\[@\]"),
        (
            r"\newcommand{\solution}[1]{\textbf{Solution.} #1}",
            "\\solution{" + "Words and words.\n\n" * 999 + "\\[@\\]}",
        ),
        (r"\ifpdf\newcommand\sol[1]{#1}\else\newcommand\sol[1]{}\fi", r"\sol{\[@\]}"),
        (r"\newif\ifsol \DeclareOption{sol}{\soltrue}", r"\ifsol\[@\]\fi"),
        (r"\lstset{literate={$}{a}1}\newcolumntype{C}{>{$}c<{$}}\tikzset{a=b^2}", r"\[@\]"),
        (r"\newenvironment{comment}{\textbf{Comment.}}{}", r"\begin{comment}\[@\]\end{comment}"),
        (r"\ifpdf\excludecomment{answer}\fi", r"\begin{answer}\[@\]\end{answer}"),
        (r"\lstnewenvironment{code}{}{}", "\\begin{code}a$b = 2^c\\end{code}\\[@\\]"),
    ],
)
def test_a_false_line_is_found(judged, preamble, body):
    assert judged(document(body.replace("@", FALSE), preamble), "notes.tex") == "refuted"


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{formula} @ \end{formula}",
        r"\begin{formula} 1 + 1 = 3 \end{formula}",
        r"\be @ \ee",
        r"\eqn{@}",
        r"\begin{align} @",
        "So $@\n\nNext.",
        r"A $ sign, and $1 = 2$.",
        r"\def\again{x\again} \again",
        r"\input{|date}",
        r"\[ 1 + \ifpdf 1\else 2\fi = 2 \]",
        r"\ifpdf\def\c{1}\else\def\c{2}\fi \[ 1 + \c = 2 \]",
        r"\ifpdf\def\c{1}\fi \providecommand\c{2} \[ 1 + \c = 2 \]",
        r"\def\c{1}\appto\c{0} \[ 1 + \c = 2 \]",
    ],
)
def test_what_may_hide_mathematics_is_unread(judged, body):
    assert judged(document(body.replace("@", FALSE)), "notes.tex") == "unread"


@pytest.mark.parametrize(
    "body",
    [
        r"\begin{tikzpicture}[scale=2] \draw[domain=0:1] plot (\x,{\x^2}); \let\b=\a^2 \end{tikzpicture}",
        r"\includegraphics[width=0.5\textwidth]{a_b} \label{eq:a_b=c} \hypersetup{color=a_b}",
        r"\begin{box}[title=A] With seed = 3 we get this. \end{box}",
        r"\parindent=0pt \input{glyphtounicode} \input{figures/plot.pgf} \InputIfFileExists{local}{}{}",
    ],
)
def test_settings_and_drawings_are_no_mathematics(judged, body):
    assert judged(document(body), "notes.tex") == ""


@pytest.mark.parametrize(
    ("preamble", "line"),
    [
        (r"\def\a{1+2}\def\b{1+3}", r"\frac\a\b + \frac{1}\b = 1"),
        (r"\DeclareMathOperator*{\logarithm}{log}", r"\logarithm 1 = 0"),
        (r"\DeclarePairedDelimiter\size{\lvert}{\rvert}", r"\size*{-2} + \size[\big]{-1} = 3"),
        (r"\DeclarePairedDelimiterX\plus[2](){#1 + #2}", r"2\plus{1}{2} = 6"),
        (r"\let\oldpi\pi \renewcommand{\pi}{2\oldpi}", r"\cos(\pi) = 1"),
        (r"\newcommand{\abs}[1]{(#1)}", r"\abs{-2} = -2"),
        (r"\newcommand{\two}{\ensuremath{2}\xspace}", r"\two + 1 = 3"),
        (r"\ifpdf\def\c{2}\else\def\c{2}\fi \ifx\d\undefined\def\d{1}\fi", r"\c + \d = 3"),
        (r"\newcommand{\c}{2}\newcommand{\c}{3}", r"\setlength\arraycolsep{2pt} \c + 1 = 3 \stepcounter{equation}"),
        (r"\hook{\newcommand{\c}{3}}\newcommand{\c}{2}", r"\c + 1 = 3"),
        (r"\def\lg{\mathop{\operator@font log}\nolimits}", r"\lg 1 = 0"),
        (r"\AtBeginDocument{\def\c{2}}\def\c{3}", r"\c + 1 = 3"),
        (r"\mode<presentation>{\newcommand{\c}{2}}\hook{\def\pi{3}}", r"\cos(\c\pi) = 1"),
        (r"\ExplSyntaxOn\cs_new:Npn\a_b:n#1{#1}\NewDocumentCommand\c{}{2}\ExplSyntaxOff", r"\c + 1 = 3"),
        (r"\newcommand<>{\red}[1]{{\color#2{red}#1}}", r"\red<2>{1} + \red{1} = 2"),
        ("", r"1 \only<2->{+ 1} \uncover<3>{+ \alert<3>{1}} \pause[2] \onslide<4-> = \textcolor<5>{red}{3}"),
    ],
)
def test_a_formula_is_read_as_it_is_typeset(judged, preamble, line):
    assert judged(document(rf"\[ {line} \]", preamble), "notes.tex") == "proved"


@pytest.mark.parametrize(
    "side", [r"\only<1>{2}\only<2->{3}", r"\alt<2>{3}{2}", r"\only<+>{2}\only<+>{3}", r"\temporal<2>{2}{3}{2}"]
)
def test_each_slide_has_its_own_formula(judged, side):
    assert judged(document(rf"\[ 1 + 1 = {side} \]"), "notes.tex").split()[:2] == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("preamble", "body", "noted"),
    [
        (r"\newif\ifsol", r"\ifsol\[ 1 = 2 \]\fi", r"\ifsol"),
        (r"\newtoggle{sol}", r"\iftoggle{sol}{\[ 1 = 2 \]}{}", r"\iftoggle"),
        (r"\newcommand\sol[1]{}", r"\sol{\[ 1 = 2 \]}", r"\sol"),
        (r"\newif\ifsol \newcommand\sol[1]{\ifsol#1\else\small#1\fi}", r"\sol{\[ 1 = 2 \]}", None),
    ],
)
def test_what_hides_a_display_is_noted(read, preamble, body, noted):
    sheet = read(document(body, preamble), "notes.tex")
    assert [note.split()[2] for note in sheet.notes] == ([noted] if noted else [])
    assert len(sheet.steps) == (noted is None)


def test_an_argument_keeps_its_place_and_a_body_stands_where_it_is_used(read):
    body = "\\eq{a + \\sq{b} % remark\n  &= \\sq{b + \\oops}}\n  \\same{1}{2}"
    preamble = DEFINITION + r"\def\eq#1{\begin{align}#1\end{align}} \def\same#1#2{\[#1 = #2\]} \def\oops{^}"
    first, second = read(document(body, preamble), "notes.tex").steps
    assert (first.place.line, first.place.column, first.text[-14:]) == (5, 6, r"\sq{b + \oops}")
    assert (second.place.line, second.place.column) == (6, 3)


@pytest.mark.parametrize(
    "definition",
    [
        r"\def\a{\a}",
        r"\def\a{\b\b}\def\b{x=\a}",
        r"\def\a{{\a}}",
        r"\def\a{\b x}\def\b#1{\b{#1#1}}",
        r"\def\a{\csname\a}",
    ],
)
def test_a_macro_that_never_ends_costs_one_side(read, definition):
    steps = read(document(r"\[ 1 + x = \a \] \[ 1 + 1 = 2 \]", definition), "notes.tex").steps
    assert [step.role for step in steps] == ["unread", "claim"]


@pytest.mark.parametrize(
    "command",
    [
        r"\input part/one ",
        r"\include{part/one}",
        r"\subfile{part/one.tex}",
        r"\import{part/}{one}",
        r"\subimport{part}{both}",
        r"\InputIfFileExists{part/one}{}{\[1=1\]}",
        r"\IfFileExists{gone.tex}{\input{gone}}{\input{part/one}}",
        r"\def\chap#1{\input{part/#1}}\chap{one}",
        r"\def\input@path{{part/}}\input{one}",
    ],
)
def test_inputs_are_followed(read, write, command):
    path = str(write("part/one.tex", SQUARED + "\n\\endinput\n\\[1 = 2\\]"))
    write("part/both.tex", r"\subimport{./}{one}")
    sheet = read(document(command, DEFINITION), "notes.tex")
    assert [(step.place.path, step.role) for step in sheet.steps] == [(path, "claim")]
    assert path in sheet.inputs


def test_the_end_of_a_subfile_is_not_the_end_of_the_book(judged, write):
    write("one.tex", r"\documentclass[notes]{subfiles}\begin{document}\def\sq#1{1}\end{document}")
    assert judged(document(rf"\subfile{{one}} {SQUARED}", DEFINITION), "notes.tex") == "proved"


def test_local_classes_and_packages_give_their_macros(judged, write):
    write("own.cls", r"\LoadClass{book}\RequirePackage{amsmath, style/own}")
    write("style/own.sty", rf"\ProvidesPackage{{own}}{DEFINITION}\newcommand\never[1]{{ \def\open#1")
    assert judged(document(SQUARED).replace("article", "own"), "notes.tex") == "proved"


@pytest.mark.parametrize(
    ("places", "verdict"),
    [(["style"], "proved"), (["."], "proved"), (["style", "old"], "open"), (["../elsewhere"], "open")],
)
def test_the_one_package_of_its_name_nearby_in_the_repository_gives_its_macros(judged, write, places, verdict):
    write("book/.git/HEAD", "")
    for place in places:
        write(f"book/{place}/own.sty", DEFINITION)
    assert judged(document(SQUARED, r"\usepackage{own}"), "book/theory/notes.tex") == verdict


def test_a_command_that_a_class_builds_from_internals_keeps_its_usual_meaning(judged, write):
    write("own.cls", r"\def\frac#1#2{\own@over{#1}{#2}}\def\own@over#1#2{#1\@@over#2}\def\footnote#1{\gdef\@note{#1}}")
    assert judged(document(r"\footnote{\[\frac{1}{2} = 1\]}").replace("article", "own"), "notes.tex") == "refuted"


def test_a_preamble_alone_has_no_steps(judged, write):
    write("book.tex", document("", r"\input{styles}"))
    assert judged(r"\pgfmathsetmacro{\a}{x^2 = 1}", "styles.tex") == ""


@pytest.mark.parametrize(("name", "data"), [("one.tex", "é".encode("latin-1")), ("one.env", b"KEY = 2^3")])
def test_an_input_that_cannot_be_read_is_no_pass(read, write, name, data):
    write(name, data)
    [step] = read(document(rf"\input{{{name}}}"), "notes.tex").steps
    assert (step.role, step.text) == ("unread", rf"\input{{{name}}}")


def test_sweave_chunks_are_code(judged, write):
    write("child.Rnw", SQUARED)
    body = "<<a>>=\nx$a = y$$b % 2\n@\n\\Sexpr{x$a}\n<<child='child.Rnw'>>=\n@\n    \\[ 1 + 1 = 3 \\]"
    assert judged(document(body, DEFINITION), "notes.Rnw") == "proved refuted"


@pytest.mark.parametrize(
    ("main", "top"),
    [
        ("book.tex", ""),
        ("print/book.tex", ""),
        ("book.tex", "% !TEX root = ../book.tex\n"),
        ("book.tex", "\\documentclass[../book]{subfiles}\\begin{document}\n"),
    ],
)
def test_a_chapter_has_the_macros_that_its_book_has_there(read, judged, write, main, top):
    up = "../" * main.count("/")
    write(".git/HEAD", "")
    first = write("parts/first.tex", rf"\renewcommand{{\sq}}[1]{{(#1)^2}} \[1 = 2\] \input{{{up}parts/two}}")
    book = write(main, document(rf"\input{{{up}parts/first}} \def\sq#1{{0}}", r"\def\sq#1{1}"))
    write("other.tex", document(r"\label{two}", r"\def\sq#1{2}"))
    assert judged(top + SQUARED, "parts/two.tex") == "proved"
    assert {str(first), str(book)} <= set(read(top + SQUARED, "parts/two.tex").inputs)


def test_a_chapter_of_two_books_takes_the_preamble_that_it_is_given(read, judged, write):
    for name in ("a.tex", "b.tex"):
        write(name, document(r"\input{one}", r"\def\sq#1{1}"))
    assert "% !TEX root" in read(SQUARED, "one.tex").notes[0]
    assert judged(SQUARED, "one.tex", preamble=[str(write("macros.sty", DEFINITION))]) == "proved"


def test_a_preamble_may_have_a_class_and_hooks(read, write):
    preamble = write("setup.tex", rf"\documentclass{{book}}\AtBeginDocument{{{DEFINITION}}}\input{{gone}}")
    sheet = read(rf"{SQUARED} \eqn{{{FALSE}}}", "one.tex", preamble=[str(preamble)])
    assert [step.role for step in sheet.steps] == ["claim", "unread"]
    assert ["gone.tex" in note for note in sheet.notes] == [True]


def test_a_preamble_serves_markdown_too_and_has_to_be_there(judged, write, tmp_path):
    assert judged(SQUARED, preamble=[str(write("main.tex", document(r"\[1 = 2\]", DEFINITION)))]) == "proved"
    with pytest.raises(InputError, match=r"gone\.tex"):
        judged(SQUARED, preamble=[str(tmp_path / "gone.tex")])
