"""Reading Markdown as GitHub, pandoc, MyST, Quarto, R Markdown, MkDocs, Obsidian, Jekyll, Hugo and Jupyter write it.

`structure` has markdown-it find the blocks, and `reader` scans those that hold prose, with `formulas`
and `markup`.
"""

from .configuration import Configuration
from .formulas import settle_kramdown
from .reader import read_markdown

__all__ = ["Configuration", "read_markdown", "settle_kramdown"]
