"""Handouts of checked derivations, in Markdown, LaTeX, HTML and PDF."""

from .contents import Edition, HandoutError
from .writing import DEFAULT_FORMATS, Written, write_handout

__all__ = ["DEFAULT_FORMATS", "Edition", "HandoutError", "Written", "write_handout"]
