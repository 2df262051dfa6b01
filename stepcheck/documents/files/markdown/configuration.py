"""Macros that stand outside a page: in its front matter, or in the configuration of its site. Nothing is run."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ....model import InputError
from ..project import CircularInput, real
from ..source import Source
from ..tex import TexReader

if TYPE_CHECKING:
    import yaml

_YAML, _TEX = (".yml", ".yaml"), (".tex", ".sty", ".cls", ".ltx")
_SCRIPTS = (".js", ".mjs", ".ts", ".json", ".py", ".html", ".htm")
SUFFIXES = (*_YAML, *_TEX, *_SCRIPTS, ".md", ".qmd", ".rmd")

#: Where Jupyter Book, MyST, Sphinx, Quarto, bookdown, MkDocs, Docusaurus, Jekyll and Obsidian keep macros.
_FILES = (
    *("_config.yml", "myst.yml", "conf.py", "_quarto.yml", "_metadata.yml", "_output.yml", "_site.yml", "mkdocs.yml"),
    *("docusaurus.config.js", "preamble.sty"),
)
#: The templates of Jekyll and Hugo, by the file that marks such a site.
_TEMPLATES = {
    "_config.yml": ("_includes", "_layouts"),
    "hugo.toml": ("layouts/partials", "layouts/_partials"),
    "config.toml": ("layouts/partials",),
}
_INCLUDING = re.compile(r"include-(?:in-header|before-body)|in_header|before_body|extra_javascript|extends?")
_TABLE = re.compile(r"""\b[mM]acros["']?\]?\s*[:=]\s*\{""")
_STRING = r"""r?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')|(?:String\.raw)?`[^`]*+`"""
_ENTRY = re.compile(
    rf"""(?:[\s,]|//.*|\#.*|/\*(?s:.*?)\*/)*+ (?P<name>{_STRING}|\w+) \s*:\s*
    (?: (?P<body>{_STRING})
    | [\[(] \s* (?P<listed>{_STRING}) (?:\s*,\s*["']?(?P<count>\d)["']?)?
      (?:\s*,\s*\[?(?P<default>{_STRING})\]?)? [\s,]* [\])] )""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"\\(?:[a-zA-Z]*[cC]ommand|[gex]?def|let|Declare[a-zA-Z]+|newenvironment|usepackage|input)\b")
_SCRIPT_ELEMENT = re.compile(r"<script\b(?![^<>]*math/tex).*?(?:</script>|\Z)", re.DOTALL)


def _value(literal: str) -> str:
    """What a string of JavaScript or Python holds."""
    prefix, quote, rest = (
        re.split("([\"'`])", literal, maxsplit=1) if literal[-1] in "\"'`" else ("", "", literal + " ")
    )
    return rest[:-1] if prefix or not quote else re.sub(r"""\\([\\"'`])""", r"\1", rest[:-1])


class Configuration:
    def __init__(self, tex: TexReader, read_markdown: Callable[[TexReader, Source], None]) -> None:
        self._tex, self._project, self._read_markdown = tex, tex.document.project, read_markdown

    def read_site(self) -> None:
        """The files in the page's folder and those above it. The nearest have the last word."""
        project = self._project
        chapter = project.path.lower().endswith(".rmd")
        for folder in reversed(project.folders):
            for name in _FILES:
                self._read_if_there(folder / name)
            for marker, templates in _TEMPLATES.items():
                project.depend_on(folder / marker)
                for place in [folder / name for name in templates if (folder / marker).is_file()]:
                    project.depend_on(place)
                    for path in sorted(place.glob("*.html")):
                        self._read_if_there(path)
            if chapter and project.find("_bookdown.yml", [folder / "_bookdown.yml"]):
                self._read_if_there(folder / "index.Rmd")

    def _read_if_there(self, *paths: Path) -> None:
        try:
            if (path := self._project.find(paths[0].name, paths)) and real(path) != real(self._project.path):
                self.read(self._project.read(path, SUFFIXES))
        except InputError as error:
            self._tex.document.notes.append(f"{self._project.path}: macros may be missing: {error}")

    def read(self, source: Source) -> None:
        suffix = Path(source.path).suffix.lower()
        if suffix in _TEX:
            self._tex.inputs.read_preamble(source)
            return
        with suppress(CircularInput), self._project.within(source):
            if suffix in _YAML:
                self.read_yaml(source, source.text)
            elif suffix in _SCRIPTS:
                self.read_script(source, source.text)
                self._run(source, _SCRIPT_ELEMENT.sub("", source.text) if suffix.startswith(".htm") else "")
            else:
                with self._tex.inputs.for_macros():
                    self._read_markdown(self._tex, source)

    def read_script(self, source: Source, text: str) -> None:
        """The tables of macros for MathJax or KaTeX, as far as they are written out as strings."""
        for table in _TABLE.finditer(text):
            position = table.end()
            while entry := _ENTRY.match(text, position):
                position = entry.end()
                default = entry["default"] and _value(entry["default"])
                self._define(
                    source, _value(entry["name"]), _value(entry["body"] or entry["listed"]), entry["count"], default
                )

    def read_yaml(self, source: Source, text: str) -> None:
        if "\\" not in text and "acros" not in text and not _INCLUDING.search(text):
            return
        import yaml

        try:
            root = yaml.compose(text, yaml.SafeLoader)
        except (yaml.YAMLError, RecursionError):
            self._run(source, text)
            return
        for keys, node in _nodes(root):
            if keys and keys[-1].lower() in ("macros", "math") and isinstance(node, yaml.MappingNode):
                for name, value in node.value:
                    self._define_from_yaml(source, name, value)
            elif isinstance(node, yaml.ScalarNode):
                self._read_scalar(source, node.value, any(map(_INCLUDING.fullmatch, keys)))

    def _read_scalar(self, source: Source, text: str, may_be_a_file: bool) -> None:
        if may_be_a_file and re.fullmatch(r"[\w./ -]+", text) and text.lower().endswith(SUFFIXES):
            folder = Path(source.path).parent
            places = (
                [folder, folder / "docs", folder / "src"] if os.path.basename(source.path) == "mkdocs.yml" else [folder]
            )
            self._read_if_there(*(place / text.lstrip("/") for place in places))
        else:
            self.read_script(source, text)
            self._run(source, _SCRIPT_ELEMENT.sub("", text))

    def _define_from_yaml(self, source: Source, name: yaml.Node, value: yaml.Node) -> None:
        """A body, a list of body, count and default, or MyST's mapping with the key `macro`."""
        parts = [inner for key, inner in _children(value) if key in ("", "macro")] or [value]
        texts = [part.value for part in (name, *parts[:3]) if isinstance(part.value, str)]
        if len(texts) > 1:
            self._define(source, *texts)

    def _define(
        self, source: Source, name: str, body: str, count: str | None = None, default: str | None = None
    ) -> None:
        """KaTeX and MyST count the arguments that the body uses."""
        name, count = name.removeprefix("\\"), count or max(re.findall(r"#([1-9])", body), default="0")
        if re.fullmatch("[a-zA-Z]+", name):
            optional = "" if default is None else f"[{{{default}}}]"
            self._run(source, f"\\newcommand{{\\{name}}}[{count}]{optional}{{{body}}}")

    def _run(self, source: Source, text: str) -> None:
        if _DEFINITION.search(text):
            with self._tex.inputs.for_macros():
                self._tex.read(Source(source.path, text), text)


def _nodes(root: yaml.Node | None) -> Iterator[tuple[tuple[str, ...], yaml.Node]]:
    """Each node once, in order, with the nearest keys above it."""
    stack: list[tuple[tuple[str, ...], yaml.Node]] = [((), root)] if root else []
    seen: set[int] = set()
    while stack:
        keys, node = stack.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield keys, node
            stack += [((*keys[-1:], key) if key else keys, child) for key, child in reversed(_children(node))]


def _children(node: yaml.Node) -> list[tuple[str, yaml.Node]]:
    """The values of a mapping with their keys, or the items of a list with none."""
    entries = node.value if isinstance(node.value, list) else []
    pairs = [(entry[0].value, entry[1]) if isinstance(entry, tuple) else ("", entry) for entry in entries]
    return [pair for pair in pairs if isinstance(pair[0], str)]
