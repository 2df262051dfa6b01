"""An author's LaTeX as MathML, which browsers show without a script."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from ..latex.lexer.macros import expand
from ..latex.lexer.tokens import lex
from ..printing.formats import in_latex
from ..printing.typed import typed
from .slots import SLIP_END, SLIP_START, as_html

#: The converter's time doubles with each bracket that is left open, and its stack grows with each group.
_MOST_OPEN_BRACKETS = 14
_DEEPEST = 50
_LONGEST = 20_000
#: A formula with more characters than this may be broken over lines.
_SHORT = 40

_MACROS = {
    **dict.fromkeys(("xspace", "hfill", "nonumber", "notag", "qedhere", "allowbreak", "displaybreak"), ""),
    **dict.fromkeys(("label", "vspace"), r"\hphantom{\text{}}\vphantom{\text{#1}}"),
    **dict.fromkeys(("ensuremath", "mathlarger", "mathsmaller", "lefteqn", "shoveleft", "shoveright"), "{#1}"),
    **dict.fromkeys(("mathbbm", "mathds"), r"\mathbb{#1}"),
    **dict.fromkeys(("dotsc", "dotso"), r"\ldots"),
    **dict.fromkeys(("dotsb", "dotsm", "dotsi"), r"\cdots"),
    "Aboxed": r"\boxed{#1}",
    "substack": r"\begin{subarray}{c}#1\end{subarray}",
    "nicefrac": "{#1}/{#2}",
}
_STRICT, _LENIENT = (
    LatexToMathML(allow_unreliable_rendering=True, fancy_error=False, macros=_MACROS, ignore_unknown_commands=lenient)
    for lenient in (False, True)
)
#: The converter has no classes, so a slip is set in a colour that nobody uses, which then becomes one.
_SLIP_COLOUR, _SLIP_STYLE = r"\color[RGB]{1,2,3}", 'style="color:#010203;"'
_SLIP = re.compile(f"{SLIP_START}(.*?){SLIP_END}", re.DOTALL)
_TEXT = re.compile(r"\\(?:text(?:rm|normal)?|[mh]box|(?:short)?intertext)\s*\{((?:[^{}$]|\$[^$]*\$|\{[^{}$]*\})*+)\}")
_REFERENCE = re.compile(r"\\(?:eq|c|C|auto)?ref\s*\{([^{}]*)\}")
_ENVIRONMENTS = re.compile(r"(\\(?:begin|end)\s*\{)(?:split|eqnarray\*?|align\*?)\}")
TOKEN = re.compile(r"\\(?:begin|end)\s*\{[A-Za-z]+\*?\}|\\(?:left|right)(?![A-Za-z])|\\[A-Za-z]+|\\.|%.*|[\s\S]")
_BRACKETS = {
    **dict.fromkeys(("(", "[", r"\{", r"\lbrace", r"\langle", r"\lfloor", r"\lceil", r"\lvert", r"\lVert"), 1),
    **dict.fromkeys((")", "]", r"\}", r"\rbrace", r"\rangle", r"\rfloor", r"\rceil", r"\rvert", r"\rVert"), -1),
}
_BREAKS = frozenset(("+", "-", "=", r"\pm", r"\cdot", r"\times", r"\quad", r"\qquad", r"\le", r"\leq", r"\ge", r"\geq"))
#: These act on all the rest of their group, which must then stay in one piece.
_SWITCHES = re.compile(r"\\(?:over|choose|atop|color|rm|bf|it|cal|sf)(?![A-Za-z])")


def nesting(token: str) -> int:
    """1 for what opens a group of TeX, -1 for what closes one, else 0."""
    if token in ("{", r"\left", SLIP_START) or token.startswith((r"\begin{", r"\begin ")):
        return 1
    return -1 if token in ("}", r"\right", SLIP_END) or token.startswith((r"\end{", r"\end ")) else 0


def breakable(latex: str, *, displayed: bool = True) -> str:
    """In parts between which a line may end, since browsers do not break a formula."""
    style = r"\displaystyle " * displayed
    first, *others = _parts(latex)
    return "<wbr>".join(map(mathml, (style + first, *(style + "{}" + part for part in others))))


def _parts(latex: str) -> Iterator[str]:
    """It is cut before an operator outside all brackets, and between two factors of which one is large."""
    start = depth = brackets = 0
    previous = ""
    for token in TOKEN.finditer(latex) if len(latex) > _SHORT and not _SWITCHES.search(latex) else ():
        text = token[0]
        is_free = (
            not (depth or brackets) and token.start() - start > _SHORT // 3 and previous not in ("^", "_", *_BREAKS)
        )
        is_factor = text in (r"\frac", r"\sum", r"\prod", r"\int", r"\exp") and previous in ("}", ")", "]")
        if is_free and (text in _BREAKS or (is_factor and token.start() - start > _SHORT)):
            yield latex[start : token.start()]
            start = token.start()
        depth = max(0, depth + nesting(text))
        if not depth and previous != r"\right":
            brackets = max(0, brackets + _BRACKETS.get(text, 0))
        previous = previous if text.isspace() else text
    yield latex[start:]


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str:
    """An unknown command shows its name. What the converter refuses is set by our own printer, or shown as source."""
    unmarked = latex.replace(SLIP_START, "").replace(SLIP_END, "")
    for converter, attempt in _attempts(latex, unmarked) if _is_tame(latex) else ():
        with suppress(LatexError):
            converted = converter.convert_with_local_state(attempt, displaystyle=False)
            return converted.replace(_SLIP_STYLE, 'class="slip"')
    return f"<code>{as_html(unmarked.removeprefix(chr(92) + 'displaystyle '))}</code>"


def _attempts(latex: str, unmarked: str) -> Iterator[tuple[LatexToMathML, str]]:
    for text in dict.fromkeys((_SLIP.sub(_coloured, latex), unmarked)):
        text = _ENVIRONMENTS.sub(r"\1aligned}", _TEXT.sub(_words, _REFERENCE.sub(_reference, text)))
        yield _STRICT, text
        yield _LENIENT, _with_packages(text)
    yield _STRICT, r"\displaystyle " * unmarked.startswith(r"\displaystyle") + in_latex(typed(unmarked))


def _with_packages(latex: str) -> str:
    """With the commands of packages such as physics written out."""
    words = (
        " " * spaced + word + " " * (word[0] == "\\" and word[1:].isalpha())
        for word, _, _, spaced in expand(lex(latex))
    )
    return "".join(words)


def _coloured(slip: re.Match[str]) -> str:
    """A sign keeps its spacing, as if it had something on either side."""
    before, after = ("{}" * (end in "+-=<>") for end in (slip[1].lstrip()[:1], slip[1].rstrip()[-1:]))
    return f"{{{_SLIP_COLOUR}{before}{slip[1]}{after}}}"


def _reference(found: re.Match[str]) -> str:
    return rf"\text{{({re.sub('[^A-Za-z0-9:.-]', ' ', found[1])})}}"


def _words(found: re.Match[str]) -> str:
    """The converter has no formulas inside words."""
    parts = found[1].split("$")
    return "{" + "".join(f"{{{part}}}" if at % 2 else rf"\text{{{part}}}" for at, part in enumerate(parts)) + "}"


def _is_tame(latex: str) -> bool:
    if len(latex) > _LONGEST:
        return False
    depth = brackets = commands = 0
    for token in TOKEN.findall(latex):
        depth, brackets = depth + nesting(token), max(0, brackets + _BRACKETS.get(token, 0))
        commands = commands + 1 if token[0] in "\\^_" else commands * token.isspace()
        if max(depth, commands) > _DEEPEST or brackets > _MOST_OPEN_BRACKETS:
            return False
    return True
