"""What a fenced block holds, by its first line. Only code is code: an unknown container holds prose."""

from __future__ import annotations

import re
from enum import Enum, auto
from functools import cache

_NAME = re.compile(r"\s*(\{*)\s*(?:#[\w:-]+\s+)?([.=]?)([\w:+#-]*)\}?\s*(\w*)")
#: The option by which a chunk of knitr names another language or a container.
_ENGINE = re.compile(r"""\bengine *= *["'](\w+)""")
#: The commonest languages, and those that Pygments does not list.
_CODE = re.compile(
    r"""|r|python|julia|bash|sh|sql|c|cpp|js|javascript|json|yaml|text|txt|plain|plaintext|none|output|console|csv
    |code|code-block|code-cell|sourcecode|literalinclude|doctest|testcode|testoutput|highlight|verbatim|comment|cat
    |embed|jupyter-execute|ipython3?|mermaid|dot|graphviz|plantuml|tikz|ojs|rcpp|webr-r|pyodide|dataview(js)?
    |pseudo(code)?|algorithm""",
    re.VERBOSE,
)


class Content(Enum):
    CODE = auto()
    PROSE = auto()
    MATHS = auto()
    TEX = auto()
    INCLUDE = auto()
    UNKNOWN = auto()
    """Of a fence that names no known language, and is not marked as a container."""


@cache
def _languages() -> frozenset[str]:
    from pygments.lexers import get_all_lexers

    return frozenset(alias for _, aliases, _, _ in get_all_lexers(plugins=False) for alias in aliases)


def content_of(info: str, colons: bool = False) -> Content:
    """A fence of colons is a container, unless it is one of MyST's directives."""
    match = _NAME.match(info.lower())
    assert match
    braces, sign, name, argument = match.groups()
    if name == "r" and (engine := _ENGINE.search(info)):
        name = engine[1].lower()
    if name in ("math", "katex", "mathjax") and (not colons or (braces and not sign)):
        return Content.MATHS
    if colons and (sign or not braces):
        return Content.PROSE
    if sign == "=" or name == "raw":
        return Content.TEX if (argument if name == "raw" else name) in ("tex", "latex", "beamer") else Content.PROSE
    if name in ("include", "include-md") and braces:
        return Content.INCLUDE
    if name.startswith("ad-") or name == "eval-rst" or (colons and not name):
        return Content.PROSE
    if _CODE.fullmatch(name) or name in _languages():
        return Content.CODE
    return Content.PROSE if braces else Content.UNKNOWN
