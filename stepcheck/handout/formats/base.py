"""What the formats share: the walk over prose."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from typing import ClassVar

from markupsafe import Markup

from ...printing.boxes import Box
from ..prose import Text

#: In print, a formula of fewer ems is kept on one line of prose.
UNBROKEN = 7.0
#: The start of a run of characters that may be too long for a line.
_LONG_WORD = re.compile(r"\S{20}(?=\S{8})")
_QUOTATION = re.compile(r'(?<!\S)"(?=\S)([^"]*)"')


def for_print(text: str) -> str:
    """The text with curly quotation marks, and with zero-width spaces at which a very long word may break."""
    return _LONG_WORD.sub("\\g<0>\u200b", _QUOTATION.sub(r"“\1”", text.replace("\n", " ")))


class Format(ABC):
    suffix: ClassVar[str]
    """What its templates' names end in, before `.j2`."""
    markup: ClassVar[dict[str, tuple[str, str]]]
    """For each kind of prose, what goes before and after its content."""

    def write(self, value: object) -> Markup:
        """Whatever a template prints goes through here, so a string is text unless it is marked safe."""
        if isinstance(value, Markup):
            return value
        if isinstance(value, Text):
            return Markup(self.prose(value).strip("\n"))
        return Markup(self.inline(value) if isinstance(value, Box) else self.text(str(value)))

    def prose(self, node: Text) -> str:
        match node.kind:
            case "text":
                return self.text(node.value)
            case "reference":
                return self.reference(node.value)
            case "formula":
                return self.inline(node.formula)
            case "display":
                return self.display(node.formula)
            case "table":
                return self.table([list(map(self.prose, line.children)) for line in node.children])
            case "link":
                return self.link(node.value, self.content(node))
        before, after = self.markup.get(node.kind, ("", ""))
        return before.replace("START", node.value) + self.content(node) + after

    def content(self, node: Text) -> str:
        if node.kind in ("code", "listing"):
            return self.markup["newline"][0].join(map(self.text, node.value.split("\n")))
        return "".join(map(self.prose, node.children))

    def reference(self, number: str) -> str:
        return self.text(f"({number})")

    def finished(self, document: str) -> str:
        return document

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def math(self, box: Box) -> str:
        """A formula, for a place that is already mathematics."""

    @abstractmethod
    def inline(self, box: Box) -> str: ...

    @abstractmethod
    def display(self, box: Box) -> str: ...

    @abstractmethod
    def link(self, address: str, content: str) -> str: ...

    @abstractmethod
    def table(self, cells: list[list[str]]) -> str: ...
