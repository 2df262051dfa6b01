"""The environments of LaTeX and its packages, by what they hold."""

from __future__ import annotations


def _starred(names: str) -> frozenset[str]:
    return frozenset(name + star for name in names.split() for star in ("", "*"))


#: These belong inside a formula, but MathJax shows them without one.
INNER = _starred("aligned alignedat split gathered multlined array cases dcases rcases IEEEeqnarraybox")
DISPLAYS = INNER | _starred(
    """equation displaymath align alignat xalignat xxalignat flalign gather multline eqnarray subeqnarray
    IEEEeqnarray dmath empheq numcases subnumcases"""
)
VERBATIM = _starred(
    """verbatim Verbatim BVerbatim LVerbatim SaveVerbatim spverbatim lstlisting minted comment filecontents
    Sinput Soutput Scode pycode sageblock sagesilent luacode asy tcblisting"""
)
#: For each table, how many arguments describe its columns. They may hold dollars, as in `>{$}c<{$}`.
TABLES = {"tabular": 1, "longtable": 1, "tabular*": 2, "tabularx": 2, "tabulary": 2}
#: These hold a language of their own, in which a relation is no claim.
DRAWINGS = _starred(
    """tikzpicture pgfpicture circuitikz tikzcd quantikz picture pspicture axis forest xy fmffile mplibcode
    algorithm algorithmic algorithm2e alltt semiverbatim Highlighting Shaded knitrout thebibliography"""
)
#: These hold text.
TEXTS = frozenset(TABLES) | _starred(
    """document abstract center flushleft flushright quote quotation verse itemize enumerate description list trivlist
    figure table minipage frame block alertblock exampleblock columns column multicols subequations proof theorem
    lemma corollary proposition definition example exercise remark solution"""
)
