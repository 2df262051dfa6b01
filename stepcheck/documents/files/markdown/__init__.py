"""Reading Markdown as GitHub, pandoc, MyST, Quarto, R Markdown, MkDocs, Obsidian, Jekyll, Hugo and Jupyter write it.

`structure` has markdown-it find the blocks, and `reader` finds the formulas in those that hold prose.
"""

from .configuration import Configuration
from .reader import MarkdownReader, settle_kramdown

__all__ = ["Configuration", "MarkdownReader", "settle_kramdown"]
