"""Directives that are offered only once they have been tried.

`conditions` and `laws` propose, `agreement` holds a proposal against the rest of the page, `outline` and `margins` find
its place, and `search` checks the text again with the proposals in it. `comments` and `notebooks` put them there.
"""

from .search import Advice, Offer, Search, advise, searching

__all__ = ["Advice", "Offer", "Search", "advise", "searching"]
