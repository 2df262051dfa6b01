"""The words of a Markdown page. Its own HTML is left out, but for a few plain tags, and so are its pictures."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

_WEB_ADDRESS = re.compile(r"(?:https?://|mailto:)[\x21-\x7e]+", re.IGNORECASE)
_PLAIN_TAG = re.compile(r"<(/?)(b|i|em|strong|sub|sup|br)\s*/?>", re.IGNORECASE)
_ANY_TAG = re.compile(r"<!--.*?-->|</?[A-Za-z][^<>]*>", re.DOTALL)


@cache
def _parser() -> MarkdownIt:
    """What is code has been told apart already, and what stands in a block of HTML is still Markdown to most sites."""
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["code", "html_block"])


def markdown_html(text: str) -> str:
    return "".join(_written(_parser().parse(text)))


def markdown_phrase(text: str) -> str:
    return "".join(_written(_parser().parseInline(text)))


def _written(tokens: Sequence[Token]) -> Iterator[str]:
    """A paragraph is a `div`, since it may hold a display."""
    opened: list[str] = []
    for token in tokens:
        match token.type:
            case "inline":
                yield from _written(token.children or ())
            case "paragraph_open" | "heading_open":
                yield '<div class="p">'
            case "paragraph_close" | "heading_close":
                yield "</div>\n"
            case "link_open":
                is_web = _WEB_ADDRESS.fullmatch(address := str(token.attrs["href"]))
                yield f'<a href="{escape(address)}" rel="noreferrer">' if is_web else "<a>"
            case "image":
                yield from ('<span class="absent">[picture: ', *_written(token.children or ()), "]</span>")
            case "ordered_list_open":
                yield f'<ol start="{int(token.attrs.get("start", 1))}">'
            case "table_open":
                yield '<div class="table"><table>'
            case "table_close":
                yield "</table></div>"
            case "fence" | "code_inline":
                yield f"<code>{escape(token.content)}</code>"
            case "softbreak":
                yield "\n"
            case "hardbreak" | "hr":
                yield f"<{token.tag}>"
            case "html_inline":
                yield _tag(token.content, opened)
            case _ if token.nesting:
                yield f"<{'/' * (token.nesting < 0)}{token.tag}>"
            case _:
                yield escape(token.content)
    yield from (f"</{name}>" for name in reversed(opened))


def _tag(text: str, opened: list[str]) -> str:
    if not (plain := _PLAIN_TAG.fullmatch(text)):
        return escape(unescape(_ANY_TAG.sub("", text)))
    if (name := plain[2].lower()) == "br":
        return "<br>"
    if not plain[1]:
        opened.append(name)
        return f"<{name}>"
    return f"</{opened.pop()}>" if opened[-1:] == [name] else ""
