"""Cutting Markdown into words, formulas, headings and directives."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

from ....model import InputError
from ..environments import DISPLAYS
from ..signs import OUTER_DISPLAY, PROSE, RELATION, holds_display
from ..source import DIRECTIVE, Kind, Piece, Source, blanked
from ..tex import TexReader
from .configuration import Configuration
from .structure import Block, Part, blocks

SUFFIXES = (".md", ".markdown", ".myst", ".qmd", ".rmd", ".mdx", ".txt")

_SIGN = re.compile(r"[$\\`<{%]|\.\. math::")
_TOKENS = re.compile(
    r"""(?P<dollars>\$\$) | (?P<dollar>\$) | (?P<bracket>\\\\?\[) | (?P<parenthesis>\\\\?\()
    | (?P<environment>\\\\?begin\ *\{(?P<name>[\w*]+)\}) | (?P<escape>\\[\\$`])
    | (?P<command>\\end\ *\{[\w*]+\}|\\[A-Za-z]+)
    | (?P<fence>(?:`{3,}\ *math|(?:`{3,}|(?<=[:~]{3}))\{math\})(?=\ *\n))
    | (?P<role>\{math\}`|(?<=:math:)`) | (?P<ticks>`+) | (?P<remark>(?<![^\n])%(?:[ \t]|stepcheck).*)
    | (?P<comment><!--|\{/\*) | (?P<literal><(?:pre|code|script|style)\b[^<>]*>) | (?P<foreign><math\b|\.\.\ math::)
    | (?P<element><(?:(?:Block|Inline)Math|d-math|(?:div|span|p)(?=\ [^<>]*class=["'](?:[\w\ -]*\ )?math[\ "']))[^<>]*>)
    | (?P<include>\{\{<\ *include\ |\{%-?\ *include_relative\ |\{\{\#include\ |(?<=--8)<--\ +(?=["']))
    | (?P<shortcode>\{(?:\{[<%]|%-?)\ *(?P<tag>katex|math|mathjax|latex|m|highlight|comment)\b[^{}\n]*\}\}?)""",
    re.VERBOSE,
)
_FRONT_MATTER = re.compile(r"""\s*(?:---[ \t]*\n(?=(?:(?:#.*)?\n)*+[\w"' -]+:)|\+\+\+[ \t]*\n(?=\s*[\w.]+ *=))""")
_FRONT_MATTER_END = re.compile(r"^(?:---|\.\.\.|\+\+\+)[ \t]*$", re.MULTILINE)
_TITLE = re.compile(r"^title ?[:=][ \t]*([\"']?)(.+)\1", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_PARAGRAPH_OF_PROSE = re.compile(_BLANK_LINE.pattern + PROSE)
_OUTER_DISPLAY = re.compile(OUTER_DISPLAY)
_LOOKS_LIKE_MATHS = re.compile(r"[=<>^_\\]")
_CONTAINER_MARKS = re.compile(r"(?:[ \t]*(?:>|[-+*:~] |\(?[\w#@]{1,4}[.)] |\[\^\w+\]: ))*+")
_ESCAPE = re.compile(r"\\(?=[_*'])|`")
_DOUBLED = re.compile(r"(?<!\\)\\(?=\\(?:[A-Za-z{},;!|]|\\\\))|(?<=\\\\\\)\\")
_OPTION = re.compile(r"^[ \t]*(?::[\w-]+:|(?:label|name):[ \t]|---[ \t]*$).*", re.MULTILINE)
_OPTION_LABEL = re.compile(r"^[ \t]*:?(?:label|name):[ \t]*(\S+)", re.MULTILINE)
_EQUATION = re.compile(r"\S.*(?:\n[ \t]*\S.*|\s*\n[ \t]*(?:[&=+-]|\\\\).*)*")
_TRAILING_LABEL = re.compile(r"[ \t]*(?:\{#([\w:.-]+)[^}\n]{0,200}\}|\(([\w:.-]+)\)(?=[ \t]*$))", re.MULTILINE)
_BOOKDOWN_LABEL = re.compile(r"\(\\#([\w:./-]+)\)")
_DELIMITED = re.compile(r"\s*(?:\$|\\\\?[\[(]|<)")
_INCLUDED = re.compile(r"""[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s>}%]+))""")
_CHILD = re.compile(r"\bchild *[=:] *(?:c\()?((?:[\"']?[^\"'\s,}]+\.\w*md[\"']?,? *)+)", re.IGNORECASE)
_LONGEST_SYMBOL = 20
_LETTER = re.compile(r"[^\W\d_]")


@lru_cache(maxsize=256)
def _literal(closer: str) -> re.Pattern[str]:
    return re.compile(re.escape(closer))


class MarkdownReader:
    """One pass from left to right. A token's handler returns where to go on from, or None if it was only words."""

    def __init__(self, tex: TexReader, source: Source, in_sentences: list[Piece]) -> None:
        self.tex, self.document, self.source, self.text = tex, tex.document, source, source.text
        self.in_sentences = in_sentences
        """The displays between `$$` that share their line with words."""
        self._words_from = 0
        self._paragraph_end = -1
        self._tex_text = 0, ""
        """The offset and the rest of the last stretch in which a command acted."""
        self._fences: list[int] = []
        """Where each fenced block starts. No formula reaches into one."""
        self._found: dict[str | re.Pattern[str], re.Match[str] | None] = {}

    def read(self) -> None:
        self.tex.tex.budget.allow(len(self.text))
        position = self._words_from = self._front_matter()
        indents_code = not self.source.path.lower().endswith(".mdx")
        found = blocks(self.text[position:], self.source.line(position) - 1, indents_code)
        offset = self.source.offset
        self._fences = [offset(block.first) for block in found if block.part not in (Part.HEADING, Part.INDENTED)]
        for block in found:
            start, end = offset(block.first), offset(block.end)
            position = self._scan(position, start)
            if position <= start:
                position = self._block(block, start, end - self.text.endswith("\n", start, end))
        self._scan(position, len(self.text))
        self._skip(len(self.text), len(self.text))

    def _front_matter(self) -> int:
        """Where the body starts. Front matter with a display, as in an abstract, is read as a part of it."""
        opening = _FRONT_MATTER.match(self.text) if self.source.cell in (None, 1) else None
        if not opening or not (close := _FRONT_MATTER_END.search(self.text, opening.end())):
            return 0
        matter = self.text[opening.end() : close.start()]
        if title := _TITLE.search(matter):
            self._add(Kind.TITLE, opening.end() + title.start(2), title[2].strip().strip("\"'"))
        Configuration(self.tex).read_yaml(self.source, matter)
        return opening.end() if holds_display(matter) else close.end()

    def _block(self, block: Block, start: int, end: int) -> int:
        self._skip(start, end)
        text = self.text[start:end]
        head = start + len(text.partition("\n")[0])
        last = self.source.offset(block.end - 1) if block.closed else end
        match block.part:
            case Part.HEADING | Part.BOUNDARY if block.info:
                return self._heading(block, start, end)
            case Part.CODE | Part.INDENTED:
                self._add(Kind.CODE, start, text)
                child = _CHILD.search(text, 0, 500) if block.info.startswith("{r") else None
                for name in re.findall(r"[^\"'\s,]+", child[1]) if child else ():
                    self._include(start, head, name)
            case Part.MATHS:
                marks = re.search(r"\w+\}?", self.text[head - len(block.info) - 1 : head])
                argument = block.info[len(marks[0]) + 1 :] if marks and block.info.startswith("{math}") else ""
                self._equations(start, self.text.rfind(argument, start, head) if argument else head, last)
            case Part.TEX:
                self.tex.read(self.source, self._unquoted(start, head, last), head)
            case Part.INCLUDE:
                self._include(start, head, block.info.partition("}")[2].strip())
            case Part.UNREAD:
                self._unread(start + text.find(text.lstrip(" \t>")[:1]), head, block.info)
        return end

    def _heading(self, block: Block, start: int, end: int) -> int:
        """Its relations are read as a paragraph after it."""
        title = re.sub(r"\{[#.-][^{}]*\}$", "", block.info).strip() if block.level else block.info
        heading = Piece(Kind.HEADING, self.source, start, title, level=block.level)
        self.document.pieces += self.tex.expanded(heading)[-1:] if "$" in title else [heading]
        if "$$" in title or (("$" in title or "\\" in title) and RELATION.search(title)):
            start = max(self.text.find(block.info, start, end), start)
            count, self._words_from = len(self.document.pieces), start
            end = max(self._scan(start, end), end)
            self._skip(end, end)
            shown = (Kind.WORDS, Kind.CODE, Kind.INLINE) if block.level else ()
            for piece in self.document.pieces[count:]:
                piece.level = block.level if piece.kind in shown else 0
        return end

    def _equations(self, opener: int, first: int, last: int) -> None:
        """The body of a fence for mathematics. A blank line parts two equations, as it does for Sphinx."""
        text = self._unquoted(opener, first, last)
        label, text = _OPTION_LABEL.search(text), blanked(_OPTION, text)
        whole = r"\begin" in text or "\\\\" in text
        for start, end in [(0, len(text))] if whole else [match.span() for match in _EQUATION.finditer(text)]:
            self._formula(Kind.DISPLAY, first + start, text[start:end], label[1] if label else None)
            label = None

    def _scan(self, position: int, end: int) -> int:
        while sign := _SIGN.search(self.text, position, end):
            token = _TOKENS.match(self.text, sign.start())
            position = (self._handle(token) or token.end()) if token else sign.end()
        return position

    def _handle(self, token: re.Match[str]) -> int | None:
        start, end = token.span()
        match token.lastgroup:
            case "dollar":
                return self._dollar(start, end)
            case "dollars":
                return self._dollars(start, end)
            case "bracket":
                closer = token[0].replace("[", "]")
                close = self._find(closer, end)
                sign = self._find(_LOOKS_LIKE_MATHS if close else RELATION, end)
                if sign and sign.end() <= (close.start() if close else self._paragraph(end)):
                    return self._display(start, end, closer)
            case "parenthesis" | "role":
                close = self._find("`" if token.lastgroup == "role" else token[0].replace("(", ")"), end)
                return self._inline(start, end, *close.span()) if close else None
            case "environment" if token["name"] in DISPLAYS:
                return self._display(start, end, token[0].replace("begin", "end", 1).replace(" ", ""), whole=True)
            case "environment" | "command" if token[0][1] != "\\" and self.tex.acts_in_prose(self.text, start, end):
                return self._command(start)
            case "fence":
                self._skip(start, end)
                return self._unread(start, end, "this fence does not start a block, so it is not read")
            case "ticks":
                return self._code_span(start, end)
            case "remark":
                return self._comment(start, start + 1, end, end)
            case "comment" if close := self._find("-->" if token[0] == "<!--" else "*/}", end):
                return self._comment(start, end, close.start(), close.end())
            case "literal" if close := self._find(f"</{re.split(r'[^a-z]', token[0][1:])[0]}>", end):
                return self._element(token[0], start, end, close)
            case "element":
                return self._maths_element(token)
            case "foreign" if RELATION.search(self.text, end, end + 500):
                self._skip(start, end)
                self._unread(start, end, "MathML and reStructuredText are not read")
            case "include" if name := _INCLUDED.match(self.text, end):
                stop = len(self.text) if (close := self._find("\n", end)) is None else close.start()
                self._skip(start - 3 * (token[0][0] == "<"), stop)
                self._include(start, stop, name[name.lastindex or 0])
                return stop
            case "shortcode":
                return self._shortcode(token)
        return None

    def _find(self, closer: str | re.Pattern[str], position: int) -> re.Match[str] | None:
        """The next closer. No stretch is searched twice, however many openers lack theirs."""
        known = self._found.get(closer)
        if (known.start() < position) if known else (closer not in self._found):
            pattern = _literal(closer) if isinstance(closer, str) else closer
            known = self._found[closer] = pattern.search(self.text, position)
        return known

    def _next_fence(self, position: int) -> int:
        at = bisect_left(self._fences, position)
        return self._fences[at] if at < len(self._fences) else len(self.text)

    def _next_prose(self, position: int) -> int:
        """Where a fence starts, or a paragraph that no formula could go on with."""
        prose = self._find(_PARAGRAPH_OF_PROSE, position)
        return min(prose.start() if prose else len(self.text), self._next_fence(position))

    def _paragraph(self, position: int) -> int:
        """Where the paragraph ends."""
        if position > self._paragraph_end:
            blank = self._find(_BLANK_LINE, position)
            self._paragraph_end = min(blank.start() if blank else len(self.text), self._next_fence(position))
        return self._paragraph_end

    def _skip(self, start: int, end: int) -> int:
        """Leave a stretch out of the words."""
        if start > self._words_from:
            self._add(Kind.WORDS, self._words_from, self.text[self._words_from : start])
        self._words_from = end
        return end

    def _add(self, kind: Kind, start: int, text: str) -> None:
        self.document.pieces.append(Piece(kind, self.source, start, text))

    def _formula(self, kind: Kind, start: int, text: str, label: str | None = None) -> list[Piece]:
        pieces = self.tex.expanded(Piece(kind, self.source, start, text, label))
        self.document.pieces += pieces
        return pieces

    def _unread(self, start: int, end: int, cause: str) -> int:
        self.document.pieces.append(Piece(Kind.UNREAD, self.source, start, self.text[start:end], cause=cause))
        return end

    def _quotations(self, position: int) -> int:
        marks = _CONTAINER_MARKS.match(self.source.lines[self.source.line(position) - 1])
        return marks[0].count(">") if marks else 0

    def _unquoted(self, opener: int, first: int, last: int) -> str:
        """The text without the marks of the quotations that its opener stands in."""
        text = self.text[first:last]
        if ">" not in text or "\n" not in text:
            return text
        depth = self._quotations(opener)
        return blanked(re.compile(rf"(?<=\n)(?:[ \t]*>){{1,{depth}}}"), text) if depth else text

    def _dollar(self, start: int, inside: int) -> int | None:
        r"""Dollars in a group, as in `\text{if $x$}`, do not end the formula."""
        text = self.text
        if not (close := self._find("$", inside)) or (last := close.start()) > self._paragraph(inside):
            return None
        further = last
        while text.count("{", inside, further) > text.count("}", inside, further) and further - inside < 500:
            if (further := text.find("$", further + 1, self._paragraph(inside))) < 0:
                break
        else:
            last = further if r"\text" in text[inside:last] or r"\mbox" in text[inside:last] else last
        if _OUTER_DISPLAY.search(text, inside, last):
            wraps = text[inside:last].lstrip().startswith(r"\begin") and text[inside:last].rstrip().endswith("}")
            return self._display(start, inside, "$") if wraps else None
        if self._is_price(inside, last) or (text[last - 1].isspace() and text.startswith("$$", last)):
            return None
        return self._inline(start, inside, last, last + 1)

    def _is_price(self, inside: int, end: int) -> bool:
        """Pandoc's rule, except that `$ x = 1 $`, which Jupyter renders, is mathematics."""
        text = self.text
        if text[end + 1 : end + 2].isdigit() or text[end - 1] == "\\":
            return True
        if text[inside].isspace() or text[end - 1].isspace():
            body = text[inside:end]
            return body[0].isdigit() or not (_LOOKS_LIKE_MATHS.search(body) or len(body.strip()) == 1)
        return False

    def _inline(self, start: int, inside: int, last: int, end: int) -> int | None:
        if last > self._paragraph(inside):
            return None
        self._skip(start, end)
        text = self._unquoted(start, inside, last)
        self._formula(Kind.INLINE, inside, blanked(_ESCAPE, text) if _ESCAPE.search(text) else text)
        return end

    def _dollars(self, start: int, inside: int) -> int:
        count, end = len(self.document.pieces), self._display(start, inside, "$$")
        piece = self.document.pieces[-1] if len(self.document.pieces) > count else None
        if piece and piece.kind is Kind.DISPLAY and not piece.label and not re.search(r"\n|\\\\|\\tag", piece.text):
            before, after = self.text[max(start - 80, 0) : start].rpartition("\n")[2], self.text[end : end + 80]
            marks = _CONTAINER_MARKS.match(before)
            if _LETTER.search(before, marks.end() if marks else 0) or _LETTER.search(after.partition("\n")[0]):
                self.in_sentences.append(piece)
        return end

    def _display(self, start: int, inside: int, closer: str, whole: bool = False) -> int:
        close = self._find(closer, inside)
        if not close or self._next_prose(inside) < close.start():
            self._skip(start, inside)
            return self._unread(start, inside, f"this {self.text[start:inside]} is never closed")
        label = _TRAILING_LABEL.match(self.text, close.end())
        end = self._skip(start, (label or close).end())
        first, last = (start, close.end()) if whole else (inside, close.start())
        text = self._unquoted(start, first, last)
        if closer.startswith(r"\\"):
            text = blanked(_DOUBLED, text)
        if r"\#" in text and (inner := _BOOKDOWN_LABEL.search(text)):
            label, text = inner, blanked(_BOOKDOWN_LABEL, text)
        self._formula(Kind.DISPLAY, first, text, label and label[label.lastindex or 0])
        return end

    def _command(self, start: int) -> int:
        """A definition, or a macro that may start a display. It is TeX until it is done, or prose begins."""
        self._skip(start, start)
        last = self._next_prose(start)
        if self._tex_text[0] + len(self._tex_text[1]) != last or self._quotations(start) != self._quotations(
            self._tex_text[0]
        ):
            self._tex_text = start, self._unquoted(start, start, last)
        return self._skip(start, self.tex.read_command(self.source, self._tex_text[1], self._tex_text[0], start))

    def _code_span(self, start: int, inside: int) -> int | None:
        close = self._find(re.compile(f"(?<!`)`{{{inside - start}}}(?!`)"), inside)
        if not close or close.start() > self._paragraph(inside):
            return None
        self._skip(start, close.end())
        self._add(Kind.CODE, start, code := self.text[start : close.end()])
        if "\n" in code and holds_display(code):
            self._unread(start, inside, "these backticks hide a display")
        return close.end()

    def _comment(self, start: int, first: int, last: int, end: int) -> int:
        self._skip(start, end)
        if prefix := DIRECTIVE.match(self.text, first, last):
            self._directive(prefix.end(), self._unquoted(start, prefix.end(), last).rstrip())
        return end

    def _directive(self, start: int, text: str) -> None:
        if not self._formula(Kind.DIRECTIVE, start, text):
            self._add(Kind.DIRECTIVE, start, text)

    def _element(self, tag: str, start: int, inside: int, close: re.Match[str]) -> int:
        """An element of HTML that holds no prose."""
        self._skip(start, close.end())
        if "math/tex" in tag:
            self._formula(Kind.DISPLAY if "display" in tag else Kind.INLINE, inside, self.text[inside : close.start()])
        else:
            self._add(Kind.CODE, start, self.text[start : close.end()])
            if tag.startswith("<script"):
                Configuration(self.tex).read_script(self.source, self.text[inside : close.start()])
        return close.end()

    def _shortcode(self, token: re.Match[str]) -> int | None:
        """One of Hugo or Liquid."""
        (start, inside), tag = token.span(), token["tag"]
        close = self._find(re.compile(rf"\{{(?:\{{[<%]|%-?) *(?:/ *{tag}|end{tag}|em)\b[^{{}}\n]*\}}\}}?"), inside)
        if not close:
            return None
        if tag in ("highlight", "comment"):
            self._skip(start, close.end())
            self._add(Kind.CODE, start, self.text[start : close.end()])
            return close.end()
        return self._marked(token, close, displayed=tag == "math" and token[0][1] == "%")

    def _maths_element(self, token: re.Match[str]) -> int | None:
        """One of HTML or MDX that is marked as mathematics. A formula in an attribute is JavaScript's to compute."""
        name = re.split(r"[\s/>]", token[0][1:])[0]
        if "math=" in token[0] and RELATION.search(token[0].partition("math=")[2][:-1]):
            self._skip(*token.span())
            return self._unread(*token.span(), f"a formula in an attribute of {name} is not read")
        close = self._find(f"</{name}>", token.end())
        return self._marked(token, close, displayed=name == "div") if close and token[0][-2] != "/" else None

    def _marked(self, opener: re.Match[str], close: re.Match[str], displayed: bool) -> int | None:
        """What stands between two tags for mathematics. If it has delimiters, the tags only protect them."""
        (start, inside), dollars = opener.span(), self._find("$$", opener.end())
        if (
            _DELIMITED.match(self.text, inside)
            or min(self._next_prose(inside), dollars.start() if dollars else len(self.text)) < close.start()
        ):
            return None
        text = self._unquoted(start, inside, close.start())
        self._skip(start, close.end())
        displayed = displayed or "\n" in text or bool(re.search("display|[Bb]lock", opener[0]))
        self._formula(Kind.DISPLAY if displayed else Kind.INLINE, inside, text)
        return close.end()

    def _include(self, start: int, end: int, name: str) -> None:
        """A name may be relative to this file, to the document, or to a folder above it. Code is left out."""
        project, name = self.document.project, re.sub(r":[\w:]*$", "", name)
        if Path(name).suffix.lower() not in (*SUFFIXES, ".tex", ""):
            return
        folders = dict.fromkeys((Path(self.source.path).parent, *project.folders))
        with self.document.including(Piece(Kind.WORDS, self.source, start, self.text[start:end]), name):
            if not (path := project.find(name, [folder / name.lstrip("/") for folder in folders])):
                raise InputError(f"{name} was not found")
            source = project.read(path, (*SUFFIXES, ".tex"))
            with project.within(source):
                MarkdownReader(self.tex, source, self.in_sentences).read()


def settle_kramdown(pieces: list[Piece], in_sentences: list[Piece]) -> None:
    """Kramdown writes inline mathematics between `$$`. Its pages have more bare symbols in those than in `$`."""
    bare = sum(not RELATION.search(piece.text) and len(piece.text) < _LONGEST_SYMBOL for piece in in_sentences)
    if bare > sum(piece.kind is Kind.INLINE for piece in pieces):
        for piece in in_sentences:
            piece.kind = Kind.INLINE
