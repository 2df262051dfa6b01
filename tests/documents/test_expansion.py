"""Macros are expanded as TeX does it. Each case says what its displays show, and pdflatex has to agree."""

import re
import shutil
import subprocess

import pytest

from stepcheck.documents.files import Kind, cut

CASES = [
    (r"\newcommand{\A}[2][7]{#1x#2} \[\A{a} \A[b]{c} \A[{de}]f\]", "7xabxcdexf"),
    (r"\newcommand\A{a} \renewcommand*{\A}{b} \providecommand{\A}{c} \providecommand{\B}{d} \[\A\B\]", "bd"),
    (r"\DeclareRobustCommand{\A}[1]{#1#1} \[\A{ab} \A 12\]", "abab112"),
    (r"\def\A#1/#2.{#2#1} \[\A ab/c{d}e.\]", "cdeab"),
    (r"\def\A(#1,#2){#2#1} \def\B#1\stop{#1#1} \[\A(a,b) \B xy\stop\]", "baxyxy"),
    (r"\def\A#1ab#2 {#2#1} \[\A xaab{y z} w\]", "yzxaw"),
    (r"\def\A#1#{#1#1} \[\A ab{c}\]", "ababc"),
    (r"\def\A#1{\def\B##1{#1##1#1}} \A{a} \[\B b\]", "aba"),
    (r"\def\A{1}\edef\B{\A\noexpand\A\unexpanded{\A}}\def\A{2} \[\B\]", "122"),
    (r"\def\A{1}\edef\A{\A\A}\edef\A{\A\A} \[\A\]", "1111"),
    (r"\protected\def\A{1}\edef\B{\A}\def\A{2} \[\B\]", "2"),
    (r"\def\A{1}\let\B=\A \def\A{2} \let\C x \[\A\B\C\]", "21x"),
    (r"\def\A{1}{\def\A{2}\[\A\]{\def\A{3}}\[\A\]}\[\A\]", "2 2 1"),
    (r"\def\A{1}\begingroup\def\A{2}\endgroup\bgroup\def\A{3}\egroup\[\A\]", "1"),
    (r"\def\A{1}\begin{center}\def\A{2}\end{center} $\def\A{3}$ \[\def\A{4}\A\] \[\A\]", "4 1"),
    (r"\def\GA{1}{\def\GA{2}{\gdef\GA{3}}\[\GA\]}\[\GA\]{\global\let\GA\empty\def\GA{4}}\[x\GA\]", "3 3 x"),
    (r"\def\A{1}{\xdef\GB{\A2}}\def\A{3}\[\GB\]", "12"),
    (r"\newif\ifA \ifA\def\A{1}\else\def\A{2}\fi \[\A\] \Atrue \[\ifA a\else b\fi\] {\Afalse}\ifA\[c\]\fi", "2 a c"),
    (r"\let\ifA\iffalse \[a\] \ifA\[b\]\iftrue\[c\]\else\[d\]\fi\else\[e\]\fi", "a e"),
    (r"\iffalse\newif\ifB \[a \iff b\]\fi\[c\]", "c"),
    (r"\def\A{a}\def\B{a}\def\C{b} \[\ifx\A\B 1\else 2\fi \ifx\A\C 3\else 4\fi \unless\ifx\A\C 5\fi\]", "145"),
    (r"\def\A#1{\ifx\relax#1\relax e\else f\fi} \[\A{}\A{x}\A{xy}\]", "eff"),
    (
        r"\def\A#1{\ifx&#1&e\else f\fi} \def\B#1{\if\relax\detokenize{#1}\relax e\else f\fi}\[\A{}\A x\B{}\B\pi\]",
        "efef",
    ),
    (r"\def\A{12} \[\ifnum\A>3 a\else b\fi \ifnum 2=\A\relax c\else d\fi \ifodd\A e\else f\fi\]", "adf"),
    (r"\def\A#1{\ifcase#1 a\or b\or c\else d\fi} \[\A0\A1\A2\A3\A7\]", "abcdd"),
    (r"\def\A{\ifmmode m\else t\fi} \[\A\mbox{\A$\A$}\]", "mtm"),
    (r"\def\A{a}\ifdefined\A\def\B{1}\else\def\B{2}\fi\[\B\ifcsname A\endcsname 3\fi\]", "13"),
    (r"\expandafter\def\csname A1\endcsname#1{#1#1} \def\B{1} \[\csname A\B\endcsname x\]", "xx"),
    (r"\def\A#1#2{#2#1} \def\B{ab} \[\A\B c \expandafter\A\B c\]", "cabbac"),
    (r"\def\A#1{\if#1a\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi} \[\A a12\A b34\]", "14"),
    (r"\def\A{\@ifstar{s}{n}} \def\B{\@ifnextchar[{\C}{\C[0]}} \def\C[#1]{#1} \[\A*\A x\B[1]\B y\]", "snx10y"),
    (r"\def\A#1{\ifx#1\stop\else#1#1\expandafter\A\fi}\def\stop{?} \[\A abc\stop\]", "aabbcc"),
    (r"\newenvironment{A}[1]{\[#1}{z\]} \begin{A}{a}b\end{A}", "abz"),
    (r"\def\B{1}\newenvironment{A}{\def\B{2}}{\[\B\]} \[\B\]\begin{A}\[\B\]\end{A}\[\B\]", "1 2 2 1"),
    (r"\newcommand{\A}[1]{\[#1\]\[x#1\]} \def\B{\[}\def\C{\]} \A{a} \B b\C", "a xa b"),
    (r"\newcommand{\A}[1]{} \A{\[a\]} \[b\]", "b"),
    (r"\NewDocumentCommand\A{s O{o} m}{\IfBooleanTF{#1}{s}{n}#2#3} \[\A{a}\A*[b]c\]", "noasbc"),
    (r"\NewDocumentCommand\A{m o}{\IfValueT{#2}{#2}#1\IfNoValueTF{#2}{n}{v}} \[\A{a}[b]\A{c}\]", "bavcn"),
    (r"\NewDocumentCommand\A{r() D<>{d} t+}{#2#1\IfBooleanF{#3}{f}} \[\A(a)<b>+\A(c)\]", "badcf"),
    (r"\NewDocumentCommand\A{e{^_}}{\IfValueT{#1}{u#1}\IfValueT{#2}{d#2}} \[\A_a^b\A_{c}\]", "ubdadc"),
    (r"\NewDocumentEnvironment{A}{m}{\[#1}{#1\]} \begin{A}{a}b\end{A}", "aba"),
    (r"\NewDocumentEnvironment{A}{b}{\[#1#1\]}{} \begin{A}ab\end{A}", "abab"),
    (r"\newboolean{A}\setboolean{A}{true} \[\ifthenelse{\boolean{A}}{a}{b}\ifthenelse{\not\boolean{A}}cd\]", "ad"),
    (r"\newcommand\A[1][]{\ifthenelse{\equal{#1}{}}{e}{#1}} \[\A\A[x]\ifthenelse{1<2}{l}{g}\]", "exl"),
    (r"\newtoggle{A}\iftoggle{A}{\[a\]}{\[b\]}\toggletrue{A}\[\iftoggle{A}cd\ifstrempty{}ef\ifblank{x}gh\]", "b ceh"),
    ("\\def\\A{a% }\n  b}\\[\\A % c\n d\\]", "abd"),
    (r"\def\A{1}\[\begin{array}{cc}\def\A{2}\A&\A\def\A{3}\\\A\end{array}\]", "211"),
    (r"\verb|\def\A{1}%| \def\A{2} \[\A\]", "2"),
]


@pytest.mark.parametrize(("source", "shown"), CASES)
def test_expansion(tmp_path, source, shown):
    (tmp_path / "case.tex").write_text(rf"\begin{{document}}{source}")
    pieces = cut(str(tmp_path / "case.tex"), None).pieces
    displays = [piece.text for piece in pieces if piece.kind in (Kind.DISPLAY, Kind.UNREAD)]
    assert (
        " ".join(
            re.sub(r"\\begin\{array\}\{cc\}|\\end\{array\}|\\\\|&|\\relax|\\mbox|[\s{}$]", "", text)
            for text in displays
        )
        == shown
    )


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_agrees(tmp_path):
    """A display becomes a box, whose characters the log lists."""
    (tmp_path / "cases.tex").write_text(
        r"\documentclass{article}\usepackage{ifthen,etoolbox}\showboxbreadth=99 \showboxdepth=99"
        r"\def\[{\setbox0\hbox\bgroup$}\def\]{$\egroup\showbox0 }\begin{document}\makeatletter\let\stop\undefined"
        + "".join(f"\n\\typeout{{CASE}}\\begingroup {source}\n\\endgroup" for source, _ in CASES)
        + r"\end{document}"
    )
    subprocess.run(["pdflatex", "-interaction=batchmode", "-draftmode", "cases"], cwd=tmp_path, capture_output=True)
    log = (tmp_path / "cases.log").read_text(errors="replace")
    assert set(re.findall(r"^! .*", log, re.MULTILINE)) == {"! OK."}
    shown = [
        " ".join("".join(re.findall(r"^\.+\\O\w+/\S+ (\w)", box, re.MULTILINE)) for box in case.split("> \\box0=")[1:])
        for case in log.split("\nCASE\n")[1:]
    ]
    assert shown == [expected for _, expected in CASES]
