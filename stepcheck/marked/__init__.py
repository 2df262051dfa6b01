"""The author's own pages as HTML, with each row marked by its verdict.

The page has no script and asks for no other file. Nothing that an author wrote reaches it unescaped: `markdown` and
`tex` write the words with a slot for each formula, and `article` fills the slots from `rows`, `mathml` and `marks`.
"""

from .page import marked_fragment, marked_page

__all__ = ["marked_fragment", "marked_page"]
