"""Code spans, comments, HTML and shortcodes. A function here returns where to go on from, or None for mere words."""

from __future__ import annotations

import re

from ..clues import RELATION, holds_display
from ..source import DIRECTIVE, Kind
from .scanner import Scanner

_DELIMITED = re.compile(r"\s*(?:\$|\\\\?[\[(]|<)")


def code_span(scanner: Scanner, start: int, inside: int) -> int | None:
    close = scanner.find(re.compile(f"(?<!`)`{{{inside - start}}}(?!`)"), inside)
    if not close or close.start() > scanner.paragraph(inside):
        return None
    if "\n" in (code := scanner.text[start : close.end()]) and holds_display(code):
        scanner.unread(start, inside, "these backticks hide a display")
        start = inside
    return scanner.code(start, close.end())


def remark(scanner: Scanner, start: int, first: int, last: int, end: int) -> int:
    """A comment from `start` to `end`, whose text may be a directive."""
    scanner.skip(start, end)
    if prefix := DIRECTIVE.match(scanner.text, first, last):
        text = scanner.unquoted(start, prefix.end(), last).rstrip()
        if not scanner.formula(Kind.DIRECTIVE, prefix.end(), text):
            scanner.add(Kind.DIRECTIVE, prefix.end(), text)
    return end


def _closing(scanner: Scanner, token: re.Match[str], opener: str, closer: str) -> re.Match[str] | None:
    """The closer, unless it belongs to a later opener and a display stands before that."""
    close, later = scanner.find(closer, token.end()), scanner.find(opener, token.end())
    if close and later and later.start() < close.start() and holds_display(scanner.text[token.end() : later.start()]):
        scanner.unread(*token.span(), f"this {opener} is never closed, and hides a display")
        return None
    return close


def comment(scanner: Scanner, token: re.Match[str]) -> int | None:
    close = _closing(scanner, token, token[0], "-->" if token[0] == "<!--" else "*/}")
    return remark(scanner, *token.span(), *close.span()) if close else None


def _name(token: re.Match[str]) -> str:
    return re.split(r"[\s/>]", token[0][1:])[0]


def literal(scanner: Scanner, token: re.Match[str]) -> int | None:
    """An element of HTML that holds no prose."""
    name, (start, inside) = _name(token), token.span()
    if not (close := _closing(scanner, token, f"<{name}", f"</{name}>")):
        return None
    if "math/tex" in token[0]:
        return _marked(scanner, token, close, displayed=False)
    if name == "script":
        scanner.configuration.read_script(scanner.source, scanner.text[inside : close.start()])
    return scanner.code(start, close.end())


def shortcode(scanner: Scanner, token: re.Match[str]) -> int | None:
    """One of Hugo or Liquid."""
    tag = token["tag"]
    closer = re.compile(rf"\{{(?:\{{[<%]|%-?) *(?:/ *{tag}|end{tag}|em)\b[^{{}}\n]*\}}\}}?")
    if not (close := scanner.find(closer, token.end())):
        return None
    if tag in ("highlight", "comment"):
        return scanner.code(token.start(), close.end())
    return _marked(scanner, token, close, displayed=tag == "math" and token[0][1] == "%")


def element(scanner: Scanner, token: re.Match[str]) -> int | None:
    """One of HTML or MDX that is marked as mathematics."""
    name = _name(token)
    if RELATION.search(token[0].partition("math=")[2][:-1]):
        return scanner.unread(*token.span(), f"a formula in an attribute of {name} is not read")
    close = scanner.find(f"</{name}>", token.end())
    return _marked(scanner, token, close, displayed=name == "div") if close and token[0][-2] != "/" else None


def _marked(scanner: Scanner, opener: re.Match[str], close: re.Match[str], displayed: bool) -> int | None:
    """What stands between two tags for mathematics. If it has delimiters, the tags only protect them."""
    start, inside = opener.span()
    dollars = scanner.find("$$", inside)
    limit = min(scanner.next_prose(inside), dollars.start() if dollars else len(scanner.text))
    if _DELIMITED.match(scanner.text, inside) or limit < close.start():
        return None
    text = scanner.unquoted(start, inside, close.start())
    scanner.skip(start, close.end())
    displayed = displayed or "\n" in text or bool(re.search("display|[Bb]lock", opener[0]))
    scanner.formula(Kind.DISPLAY if displayed else Kind.INLINE, inside, text)
    return close.end()
