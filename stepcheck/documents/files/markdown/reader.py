"""Cutting Markdown into words, formulas, headings and directives."""

from __future__ import annotations

import re
from pathlib import Path

from ....model import InputError
from ..clues import RELATION, holds_display
from ..environments import DISPLAYS
from ..source import Kind, Piece, Source
from ..tex import TexReader, acts_in_prose, expanded
from . import formulas, markup
from .configuration import Configuration
from .scanner import Scanner
from .structure import Block, Part, blocks

SUFFIXES = (".md", ".markdown", ".myst", ".qmd", ".rmd", ".mdx", ".txt")

_OPENERS = ("$$", r"\[", r"\begin")
_SIGN = re.compile(r"[$\\`<{%]|\.\. math::")
#: How many characters after a marker are searched for what belongs to it, so that a page takes linear time.
_NEARBY = 500
_TOKENS = re.compile(
    r"""(?P<dollars>\$\$) | (?P<dollar>\$) | (?P<bracket>\\\\?\[) | (?P<parenthesis>\\\\?\()
    | (?P<environment>\\\\?begin\ *\{(?P<name>\w+)(?:\\?\*)?\}) | (?P<escape>\\[\\$`])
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
_INCLUDED = re.compile(r"""[ \t]*(?:"([^"\n]+)"|'([^'\n]+)'|([^\s>}%]+))(?:[^\n$\\}]*\}\}?)?""")
_CHILD = re.compile(r"\bchild *[=:] *(?:c\()?((?:[\"']?[^\"'\s,}]+\.\w*md[\"']?,? *)+)", re.IGNORECASE)
_MARKUP = {
    "comment": markup.comment,
    "literal": markup.literal,
    "element": markup.element,
    "shortcode": markup.shortcode,
}


def read_markdown(tex: TexReader, source: Source) -> None:
    """Add the pieces of a file or a cell to the document that `tex` is cutting."""
    _Reader(tex, source).read()


class _Reader(Scanner):
    def __init__(self, tex: TexReader, source: Source) -> None:
        super().__init__(tex, source, Configuration(tex, read_markdown))
        self._stretch, self._stretch_start = "", 0
        """The text in which a command of TeX last acted, without its quotation marks."""

    def read(self) -> None:
        self.expander.budget.allow(len(self.text))
        position = self.words_from = self._front_matter()
        indents_code = not self.source.path.lower().endswith(".mdx")
        found = blocks(self.text[position:], self.source.line(position) - 1, indents_code)
        offset = self.source.offset
        self.fences = [offset(block.first) for block in found if block.part not in (Part.HEADING, Part.INDENTED)]
        for block in found:
            start, end = offset(block.first), offset(block.end)
            position = self._scan(position, start)
            if position <= start:
                position = self._block(block, start, end - self.text.endswith("\n", start, end))
        self._scan(position, len(self.text))
        self.skip(len(self.text), len(self.text))

    def _front_matter(self) -> int:
        """Where the body starts. Front matter with a display, as in an abstract, is read as a part of it."""
        opening = _FRONT_MATTER.match(self.text) if self.source.cell in (None, 1) else None
        if not opening or not (close := _FRONT_MATTER_END.search(self.text, opening.end())):
            return 0
        matter = self.text[opening.end() : close.start()]
        if title := _TITLE.search(matter):
            self.add(Kind.TITLE, opening.end() + title.start(2), title[2].strip().strip("\"'"))
        self.configuration.read_yaml(self.source, matter)
        return opening.end() if holds_display(matter) else close.end()

    def _block(self, block: Block, start: int, end: int) -> int:
        self.skip(start, end)
        text = self.text[start:end]
        head = start + len(text.partition("\n")[0])
        last = self.source.offset(block.end - 1) if block.closed else end
        match block.part:
            case Part.HEADING | Part.BOUNDARY if block.info:
                return self._heading(block, start, end)
            case Part.CODE | Part.INDENTED:
                self.add(Kind.CODE, start, text)
                if block.part is Part.INDENTED and text.lstrip().startswith(_OPENERS) and holds_display(text):
                    remark = "this display is indented, so Markdown shows it as code, and it is not checked"
                    self.document.note(self.document.pieces[-1], remark)
                child = _CHILD.search(text, 0, _NEARBY) if block.info.startswith("{r") else None
                for name in re.findall(r"[^\"'\s,]+", child[1]) if child else ():
                    self._include(start, head, name)
            case Part.MATHS:
                argument = block.info.partition("{math}")[2]
                formulas.equations(self, start, self.text.rfind(argument, start, head), last)
            case Part.TEX:
                self.tex.read(self.source, self.unquoted(start, head, last), head)
            case Part.INCLUDE:
                self._include(start, head, block.info.partition("}")[2].strip())
            case Part.UNREAD:
                self.unread(start + text.find(text.lstrip(" \t>")[:1]), head, block.info)
                self.words_from = end
        return end

    def _heading(self, block: Block, start: int, end: int) -> int:
        """Its relations are read as a paragraph after it."""
        title = re.sub(r"\{[#.-][^{}]*\}$", "", block.info).strip() if block.level else block.info
        heading = Piece(Kind.HEADING, self.source, start, title, level=block.level)
        self.document.pieces += expanded(self.expander, heading)[-1:] if "$" in title else [heading]
        if "$$" in title or (("$" in title or "\\" in title) and RELATION.search(title)):
            start = max(self.text.find(block.info, start, end), start)
            count, self.words_from = len(self.document.pieces), start
            end = max(self._scan(start, end), end)
            self.skip(end, end)
            shown = (Kind.WORDS, Kind.CODE, Kind.INLINE) if block.level else ()
            for piece in self.document.pieces[count:]:
                piece.level = block.level if piece.kind in shown else 0
        return end

    def _scan(self, position: int, end: int) -> int:
        while sign := _SIGN.search(self.text, position, end):
            token = _TOKENS.match(self.text, sign.start())
            position = (self._handle(token) or token.end()) if token else sign.end()
        return position

    def _handle(self, token: re.Match[str]) -> int | None:
        """Returns where to go on from, or None if the token was only words."""
        start, end = token.span()
        match token.lastgroup:
            case "dollar":
                return formulas.dollar(self, start, end)
            case "dollars":
                return formulas.dollars(self, start, end)
            case "bracket":
                return formulas.bracket(self, start, end)
            case "parenthesis" | "role":
                close = self.find("`" if token.lastgroup == "role" else token[0].replace("(", ")"), end)
                return formulas.inline(self, start, end, *close.span()) if close else None
            case "environment" if token["name"] in DISPLAYS:
                closer = token[0].replace("begin", "end", 1).replace(" ", "")
                return formulas.display(self, start, end, closer, whole=True)
            case "environment" | "command" if token[0][1] != "\\" and acts_in_prose(
                self.expander, self.text, start, end
            ):
                return self._command(start)
            case "fence":
                return self.unread(start, end, "this fence does not start a block, so it is not read")
            case "foreign" if RELATION.search(self.text, end, end + _NEARBY):
                return self.unread(start, end, "MathML and reStructuredText are not read")
            case "ticks":
                return markup.code_span(self, start, end)
            case "remark":
                return markup.remark(self, start, start + 1, end, end)
            case "include" if name := _INCLUDED.match(self.text, end):
                start -= len("--8") if token[0][0] == "<" else 0
                self.skip(start, name.end())
                self._include(start, name.end(), name[name.lastindex or 0])
                return name.end()
            case kind if kind in _MARKUP:
                return _MARKUP[kind](self, token)
        return None

    def _command(self, start: int) -> int:
        """A definition, or a macro that may start a display. It is TeX until it is done, or prose begins."""
        self.skip(start, start)
        first, last = self._stretch_start, self.next_prose(start)
        if first + len(self._stretch) != last or self.quotations(start) != self.quotations(first):
            self._stretch, self._stretch_start = self.unquoted(start, start, last), start
        return self.skip(start, self.tex.read_command(self.source, self._stretch, self._stretch_start, start))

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
                read_markdown(self.tex, source)
