"""Printing terms. One layout serves LaTeX, Typst and plain text, so all three show the same brackets."""

from ..terms import Term
from .formats import in_latex, in_plain, in_typst
from .layout import Layout

__all__ = ["latex", "plain", "typst"]


def latex(term: Term) -> str:
    """LaTeX that `stepcheck.latex` reads back as the same term."""
    return in_latex(Layout().box(term))


def typst(term: Term) -> str:
    """The inside of a Typst equation."""
    return in_typst(Layout().box(term))


def plain(term: Term) -> str:
    """One line of Unicode text, for messages."""
    return in_plain(Layout(flat=True).box(term))
