"""Users' words, read into a small tree that every format can write without trusting any of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from ..latex.dollars import FORMULA
from ..printing.boxes import EMPTY, Box
from ..printing.breaking import text_width, width
from ..printing.formats import in_plain

_REFERENCE = r"\[@(?P<label>[^\[\]\n]+)\]|(?P<in_math>\$)?\\eqref\{(?P<tex_label>[^{}\n]+)\}(?(in_math)\$)"
_SPECIAL = re.compile(_REFERENCE + "|" + FORMULA + r"|(?P<dollar>\\\$)", re.DOTALL)
_NEXT_ITEM = re.compile(r"\A((?:[^`\n]+\n)+?)(?=\d\d?[.)] )")
_TABLE_ROW = re.compile(r"^\|.*\|[ \t]*$", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"(https?://|mailto:)[\w\-.~:/?#@!$&*+,;=%]+", re.ASCII | re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


class Text(NamedTuple):
    """A node of prose. The kinds are markdown-it's, with "formula", "display" and "reference"."""

    kind: str
    children: tuple[Text, ...] = ()
    value: str = ""
    """The words or code; a link's address; a reference's number; the first number of a list."""
    formula: Box = EMPTY

    def __bool__(self) -> bool:
        return self.kind != "inline" or bool(self.children)

    def leaves(self) -> Iterator[Text]:
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()

    @property
    def plain(self) -> str:
        """One line without markup, for a bookmark or a figure."""
        return "".join(
            f"({leaf.value})" if leaf.kind == "reference" else leaf.value or in_plain(leaf.formula)
            for leaf in self.leaves()
        )

    @property
    def width(self) -> float:
        return sum(
            text_width(leaf.plain) if leaf.value else width(leaf.formula) for leaf in self.leaves() if leaf.plain
        )


def words(text: str) -> Text:
    return Text("text", value=re.sub(r"[\n\t]", " ", _CONTROL.sub(" ", text)))


def _bars_escaped(formula: re.Match[str]) -> str:
    """As in pandoc and Jupyter, the bar of `$P(A|B)$` does not end a table's cell."""
    return re.sub(r"(?<!\\)\|", r"\\|", formula[0])


class Reader:
    """`numbers` gives the step that each label names, and `formula` the layout of some LaTeX."""

    def __init__(self, numbers: Mapping[str, str], formula: Callable[[str], Box]) -> None:
        self.numbers, self.formula = numbers, formula

    def phrase(self, source: str, words: Callable[[str], Text] = words) -> Text:
        """A title or a reason: all is text but formulas and references."""
        source, parts, position = source.strip(), [], 0
        for found in _SPECIAL.finditer(source):
            parts += [words(source[position : found.start()]), self._special(found, inline=True)]
            position = found.end()
        parts.append(words(source[position:]))
        return Text("inline", tuple(part for part in parts if part != words("")))

    def latex_phrase(self, source: str) -> Text:
        r"""The words of a `\text`, in which `\&` is an ampersand."""
        return self.phrase(source, lambda text: words(re.sub(r"\\([&%#_{}])", r"\1", text)))

    def markdown(self, source: str) -> Text:
        # A display may have cut a numbered list, whose next item must then start a list of its own.
        source = _NEXT_ITEM.sub(r"\1\n", _CONTROL.sub(" ", source.replace("\r\n", "\n")))
        source = _TABLE_ROW.sub(lambda line: re.sub(FORMULA, _bars_escaped, line[0]), source)
        return self._node(SyntaxTreeNode(_parser().parse(source)))

    def markdown_heading(self, source: str) -> Text:
        return self._node(SyntaxTreeNode(_parser().parseInline(_CONTROL.sub(" ", source))))

    def _special(self, found: re.Match[str], *, inline: bool) -> Text:
        if source := found["formula"] or found["display"]:
            return Text("formula" if inline else "display", formula=self.formula(source))
        if number := self.numbers.get(found["label"] or found["tex_label"]):
            return Text("reference", value=number)
        return words("$" if found["dollar"] else found[0])

    def _node(self, node: SyntaxTreeNode) -> Text:
        children = tuple(map(self._node, node.children))
        match node.type:
            case "special" | "display":
                return self._special(node.meta["found"], inline=node.type == "special")
            case "text" | "softbreak":
                return words(node.content or " " * (node.type == "softbreak"))
            case "code_inline":
                return Text("code", value=node.content)
            case "fence" | "code_block":
                return Text("listing", value=node.content.expandtabs(4).rstrip())
            case "link" if _WEB_ADDRESS.fullmatch(str(node.attrs["href"])):
                return Text("link", children, str(node.attrs["href"]))
            case "link":
                return Text("inline", children)
            case "image":
                return Text("inline", (words("[image: " if children else "[image"), *children, words("]")))
            case "heading":
                return Text("paragraph", (Text("strong", children),))
            case "ordered_list":
                return Text(node.type, children, str(node.attrs.get("start", 1)))
            case "table":
                return Text("table", tuple(line for group in children for line in group.children))
            case "th":
                return Text("inline", (Text("strong", children),) if any(children) else ())
            case "td":
                return Text("inline", children)
        return Text(node.type, children)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.inline.ruler.before("escape", "special", _inline_special)
    parser.block.ruler.before("fence", "display", _display, {"alt": ["paragraph", "list", "blockquote"]})
    return parser


def _inline_special(state: StateInline, silent: bool) -> bool:
    found = _SPECIAL.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("special", "", 0).meta["found"] = found
    state.pos = found.end()
    return True


def _display(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A formula in double dollars on lines of its own."""
    found = _SPECIAL.match(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[end - 1])
    if not found or not found["display"]:
        return False
    after = start + found[0].count("\n") + 1
    found = _SPECIAL.fullmatch(state.getLines(start, after, state.blkIndent, False).strip())
    if found and not silent:
        state.push("display", "", 0).meta["found"] = found
        state.line = after
    return bool(found)
