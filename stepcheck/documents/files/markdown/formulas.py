"""The delimiters of formulas in Markdown. A function here returns where to go on from, or None for mere words."""

from __future__ import annotations

import re

from ....latex.dollars import CLOSING, OPENING
from ..clues import OUTER_DISPLAY, RELATION
from ..document import Document
from ..source import Kind, blanked
from .scanner import CONTAINER_MARKS, Scanner

_OPENING, _CLOSING = re.compile(OPENING), re.compile(CLOSING)
_OUTER_DISPLAY = re.compile(OUTER_DISPLAY)
_LOOKS_LIKE_MATHS = re.compile(r"[=<>^_\\]")
_ESCAPE = re.compile(r"\\(?=[_*'])")
#: GitHub's backticks inside dollars, as opposed to those round inline code.
_PROTECTED = re.compile(r"`(?!r |\{\w+\} )[^`]*`")
_ESCAPED_STAR = re.compile(r"(?<=[a-z])\\\*\}")
_DOUBLED = re.compile(r"(?<!\\)\\(?=\\(?:[A-Za-z{},;!|]|\\\\))|(?<=\\\\\\)\\")
_OPTION = re.compile(r"^[ \t]*(?::[\w-]+:|(?:label|name):[ \t]|---[ \t]*$).*", re.MULTILINE)
_OTHER_RELATION = re.compile(r"[<>]|\\(?:propto|sim|simeq|in|to|subset|subseteq|perp)(?![a-zA-Z])")
_OPTION_LABEL = re.compile(r"^[ \t]*:?(?:label|name):[ \t]*(\S+)", re.MULTILINE)
_EQUATION = re.compile(r"\S.*(?:\n[ \t]*\S.*|\s*\n[ \t]*(?:[&=+-]|\\\\).*)*")
_TRAILING_LABEL = re.compile(r"[ \t]*(?:\{#([\w:.-]+)[^}\n]{0,200}\}|\(([\w:.-]+)\)(?=[ \t]*$))", re.MULTILINE)
_BOOKDOWN_LABEL = re.compile(r"\(\\#([\w:./-]+)\)")
#: The most characters in what counts as a bare symbol, and in an inline formula that has dollars inside it.
_LONGEST_SYMBOL, _LONGEST_NESTED = 20, 500
#: So many characters on either side of a formula show whether it stands in a sentence.
_NEARBY = 80
_LETTER = re.compile(r"[^\W\d_]")


def dollar(scanner: Scanner, start: int, inside: int) -> int | None:
    r"""Dollars in a group, as in `\text{if $x$}`, do not end the formula."""
    text = scanner.text
    if not (close := scanner.find("$", inside)) or (last := close.start()) > scanner.paragraph(inside):
        return None
    further = last
    while text.count("{", inside, further) > text.count("}", inside, further) and further - inside < _LONGEST_NESTED:
        if (further := text.find("$", further + 1, scanner.paragraph(inside))) < 0:
            break
    else:
        last = further if r"\text" in text[inside:last] or r"\mbox" in text[inside:last] else last
    if _OUTER_DISPLAY.search(text, inside, last):
        wraps = text[inside:last].lstrip().startswith(r"\begin") and text[inside:last].rstrip().endswith("}")
        return display(scanner, start, inside, "$") if wraps else None
    if _is_price(text, inside, last) or (text[last - 1].isspace() and text.startswith("$$", last)):
        return None
    return inline(scanner, start, inside, last, last + 1)


def _is_price(text: str, inside: int, end: int) -> bool:
    """Pandoc's rule, except that `$ x = 1 $`, which Jupyter renders, is mathematics."""
    body = text[inside:end]
    if _OPENING.match(text, inside - 1) and _CLOSING.match(text, end):
        return body.endswith("\\")
    if body.endswith("\\") or text[end + 1 : end + 2].isdigit():
        return True
    return body[0].isdigit() or not (_LOOKS_LIKE_MATHS.search(body) or len(body.strip()) == 1)


def inline(scanner: Scanner, start: int, inside: int, last: int, end: int) -> int | None:
    if last > scanner.paragraph(inside) or "$$" in (text := scanner.unquoted(start, inside, last)):
        return None
    scanner.skip(start, end)
    if scanner.text.startswith(r"\\", start):
        text = blanked(_DOUBLED, text)
    if _PROTECTED.fullmatch(text):
        text = f" {text[1:-1]} "
    scanner.formula(Kind.INLINE, inside, blanked(_ESCAPE, text) if _ESCAPE.search(text) else text)
    return end


def dollars(scanner: Scanner, start: int, inside: int) -> int:
    count, end = len(scanner.document.pieces), display(scanner, start, inside, "$$")
    piece = scanner.document.pieces[-1] if len(scanner.document.pieces) > count else None
    if piece and piece.kind is Kind.DISPLAY and not piece.label and not re.search(r"\n|\\\\|\\tag", piece.text):
        before = scanner.text[max(start - _NEARBY, 0) : start].rpartition("\n")[2]
        after = scanner.text[end : end + _NEARBY]
        marks = CONTAINER_MARKS.match(before)
        if _LETTER.search(before, marks.end() if marks else 0) or _LETTER.search(after.partition("\n")[0]):
            scanner.document.in_sentences.append(piece)
    return end


def display(scanner: Scanner, start: int, inside: int, closer: str, whole: bool = False) -> int:
    close = scanner.find(closer, inside)
    if not close or scanner.next_prose(inside) < close.start():
        return scanner.unread(start, inside, f"this {scanner.text[start:inside]} is never closed")
    label = _TRAILING_LABEL.match(scanner.text, close.end())
    end = scanner.skip(start, (label or close).end())
    first, last = (start, close.end()) if whole else (inside, close.start())
    text = _ESCAPED_STAR.sub("*} ", scanner.unquoted(start, first, last))
    if closer.startswith(r"\\"):
        text = blanked(_DOUBLED, text)
    if r"\#" in text and (inner := _BOOKDOWN_LABEL.search(text)):
        label, text = inner, blanked(_BOOKDOWN_LABEL, text)
    scanner.formula(Kind.DISPLAY, first, text, label and label[label.lastindex or 0])
    return end


def equations(scanner: Scanner, opener: int, first: int, last: int) -> None:
    """The body of a fence for mathematics. A blank line parts two equations, as it does for Sphinx."""
    text = scanner.unquoted(opener, first, last)
    label, text = _OPTION_LABEL.search(text), blanked(_OPTION, text)
    whole = r"\begin" in text or "\\\\" in text
    for start, end in [(0, len(text))] if whole else [match.span() for match in _EQUATION.finditer(text)]:
        scanner.formula(Kind.DISPLAY, first + start, text[start:end], label[1] if label else None)
        label = None


def bracket(scanner: Scanner, start: int, inside: int) -> int | None:
    r"""`\[` may also be an escaped bracket, as round a citation."""
    closer = scanner.text[start:inside].replace("[", "]")
    close = scanner.find(closer, inside)
    sign = scanner.find(_LOOKS_LIKE_MATHS if close else RELATION, inside)
    if sign and sign.end() <= (close.start() if close else scanner.paragraph(inside)):
        return display(scanner, start, inside, closer)
    return None


def settle_kramdown(document: Document) -> None:
    """Kramdown writes inline mathematics between `$$`. Its pages have more bare symbols in those than in `$`."""
    short = (piece.text for piece in document.in_sentences if len(piece.text) < _LONGEST_SYMBOL)
    bare = sum(not (RELATION.search(text) or _OTHER_RELATION.search(text)) for text in short)
    if bare > sum(piece.kind is Kind.INLINE for piece in document.pieces):
        for piece in document.in_sentences:
            piece.kind = Kind.INLINE
