"""The blocks of Markdown that are not running prose, as markdown-it finds them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin

from ..clues import RELATION, holds_display, is_formula
from .fences import Content, content_of

#: The most containers inside one another.
DEEPEST_CONTAINER = 50

#: A line that opens or closes a container in some dialect. What is indented below it is no code.
_MARKER = re.compile(
    r""":{3} | [!?]{3} | ={3}[!+]*\ +" | /{3} | \{[{%] | </?(?!(?:pre|script|style)\b)[A-Za-z] | \\(?:begin|end|item)\b
    | \.\.\ [\w:-]+::""",
    re.VERBOSE,
)
#: What starts an item in pandoc's lists, a definition or a footnote. Each holds blocks as a bullet does.
_ITEM = re.compile(r"\(?(?:[A-Za-z]|[ivxlc]{2,7}|[IVXLC]{2,7}|#|@[\w-]*+|\d{1,9})[.)]|[:~]|\[\^[^\]\s]++\]:")
_ITEMS = re.compile(rf"^(?:[ \t>*+-]*+(?:{_ITEM.pattern})(?=[ \t]+\S))++", re.MULTILINE)
_OPTION = re.compile(r"\s*(?::[\w-]+:|[\w-]+: |#\|)")
_OPTIONS = re.compile(r"(?: *:(?!math:)[\w-]+:(?: [^$\n]*)?\n)+")
_DELIMITER = re.compile(r"\$|\\[\[(]|\\begin\{|\{math\}|[`~]{3}")


class Part(Enum):
    HEADING = auto()
    BOUNDARY = auto()
    """The first or last line of a container."""
    INDENTED = auto()
    CODE = auto()
    MATHS = auto()
    TEX = auto()
    INCLUDE = auto()
    UNREAD = auto()


class Block(NamedTuple):
    """Lines count from 0, and the line `end` is no longer part of it."""

    part: Part
    first: int
    end: int
    info: str = ""
    """A heading's title, the rest of a fence's first line, or why the block is unread."""
    level: int = 0
    closed: bool = True


def _marker(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start, stop = state.bMarks[line] + state.tShift[line], state.eMarks[line]
    if not _MARKER.match(state.src, start, stop) or state.is_code_block(line):
        return False
    text = state.src[start:stop]
    if text.startswith(":::") and content_of(text.lstrip(":"), colons=True) is not Content.PROSE:
        return False
    if not silent:
        token = state.push("marker", "", 0)
        token.map, token.content, state.line = [line, line + 1], text, line + 1
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * DEEPEST_CONTAINER}).use(colon_fence_plugin)
    parser.block.ruler.disable("reference")
    parser.block.ruler.before("colon_fence", "marker", _marker, {"alt": ["paragraph", "blockquote", "list"]})
    return parser


def blocks(text: str, first: int = 0, indented_code: bool = True) -> list[Block]:
    """The blocks of a text that starts at line `first`, in order."""
    text = _ITEMS.sub(lambda marks: _ITEM.sub(lambda mark: "-".ljust(len(mark[0])), marks[0]), text)
    found = list(_blocks(text, first, 0 if indented_code else 1))
    if not any(block.part is Part.CODE and not block.closed for block in found):
        return found
    # One fence too many turns code into prose and prose into code, wherever it stands.
    lines = text.split("\n")
    return [
        _unread(block.first, block.end, "a fence is never closed, and this one hides a display")
        if block.part is Part.CODE
        and not block.info
        and holds_display("\n".join(lines[block.first - first : block.end - first]))
        else block
        for block in found
    ]


def _unread(first: int, end: int, cause: str) -> Block:
    return Block(Part.UNREAD, first, end, cause)


def _blocks(text: str, offset: int, depth: int) -> Iterator[Block]:
    """Indentation marks code only outside all containers, since the dialects differ on how much each needs."""
    if depth > DEEPEST_CONTAINER:
        yield _unread(offset, offset + text.count("\n"), f"containers are nested more than {DEEPEST_CONTAINER} deep")
        return
    tokens: list[Token] = []
    _parser().block.parse(text, _parser(), {}, tokens)
    lines, hanging, previous_end = text.split("\n"), False, 0
    for at, token in enumerate(tokens):
        if not token.map or token.type == "inline":
            continue
        first, end = token.map[0] + offset, token.map[1] + offset
        match token.type:
            case "fence" | "colon_fence":
                yield from _fence(token, first, end, depth)
            case "code_block" if hanging or depth or token.level:
                yield from _blocks(token.content, first, depth + 1)
            case "code_block":
                yield Block(Part.INDENTED, first, end)
            case "marker" if token.content.startswith((":::", "???")):
                yield Block(Part.BOUNDARY, first, end, token.content.strip(":?+ \t"))
            case "heading_open":
                title = tokens[at + 1].content
                if token.markup[0] == "#" or (end - first == 2 and title[0].isalpha() and not _DELIMITER.search(title)):
                    yield Block(Part.HEADING, first, end, title, int(token.tag[1]))
        if not token.level:
            goes_on = token.type == "code_block" or first == previous_end or lines[token.map[0]].startswith(" ")
            hanging = token.type in ("marker", "bullet_list_open", "ordered_list_open") or (hanging and goes_on)
            previous_end = end if token.type == "marker" else -1


def _may_be_maths(content: Content, body: str) -> bool:
    """Whether a fence of an unknown language has a relation, or a container has a formula without delimiters."""
    lines = (line for line in body.split("\n") if not _OPTION.match(line))
    if content is Content.UNKNOWN:
        return any(is_formula(line) or ("$" in line and RELATION.search(line)) for line in lines)
    return content is Content.PROSE and not _DELIMITER.search(body) and any(is_formula(line, True) for line in lines)


def _fence(token: Token, first: int, end: int, depth: int) -> Iterator[Block]:
    body, info = token.content, token.info.strip()
    closed = end - first - 1 > body.count("\n") + (body[-1:] not in "\n")
    content = content_of(info, colons=token.type == "colon_fence")
    if content is Content.CODE and body.startswith("%%latex"):
        content = Content.TEX
    if (content is Content.MATHS and "$$" in body) or (content is Content.UNKNOWN and holds_display(body)):
        content = Content.PROSE
    if _may_be_maths(content, body):
        yield _unread(first, end, f"the fence {info.partition(' ')[0]} is unknown, and may hold mathematics")
    elif content is Content.PROSE:
        options = found[0] if (found := _OPTIONS.match(body)) else ""
        inside = first + 1 + options.count("\n")
        yield Block(Part.BOUNDARY, first, inside, info)
        yield from _blocks(body[len(options) :], inside, depth + 1)
        if closed:
            yield Block(Part.BOUNDARY, end - 1, end)
    elif content in (Content.CODE, Content.UNKNOWN):
        reopened = re.search(rf"^ {{0,3}}{token.markup}+ *[{{\w]", body, re.MULTILINE)
        if (reopened or not closed) and holds_display(body):
            yield _unread(first, end, "this fence is never closed, and hides a display")
        else:
            yield Block(Part.CODE, first, end, info, closed=closed and not reopened)
    else:
        yield Block(Part[content.name], first, end, info, closed=closed)
