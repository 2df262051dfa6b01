"""The commands that lead from one TeX file to another."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ....model import InputError
from ..document import Document, is_missing_input
from ..project import CircularInput, Project, real
from ..source import Kind, Piece, Source
from . import conditionals, definitions
from .meanings import Macro
from .packages import built_from_internals
from .tokens import Token, names_in, text_of

if TYPE_CHECKING:
    from .reader import TexReader

SUFFIXES = (".tex", ".ltx", ".rnw", ".tikz", ".sty", ".cls", ".clo", ".def", ".cfg")
#: Drawings and lists that a program writes. They hold no derivation, and are seldom in a repository.
_GENERATED = (".pgf", ".pdf_t", ".pdf_tex", ".eps_tex", ".pstex_t", ".eepic", ".bbl", ".ind", ".aux", ".toc")
#: Files of a TeX distribution that are loaded with `\input`.
_DISTRIBUTED = re.compile(r"(glyphtounicode|xy|xypic|epsf|pictex|amssym|insbox|binhex|pdfcolor|ulem|tikz)(\.\w+)?")
_BARE_NAME = re.compile(r"[^\s\\{}]+")
_CHUNK = re.compile(r"^[ \t]*<<(.*)>>=.*(?:\n(?![ \t]*(?:@[ \t]*(?:%.*)?$|<<.*>>=)).*)*+(\n[ \t]*@.*)?", re.MULTILINE)
_CHILD = re.compile(r"""\bchild\s*=\s*["']([^"']+)["']""")


class ChapterReached(Exception):
    """The reading of a main file has come to the chapter for whose sake it is read."""


def without_chunks(text: str) -> str:
    """The TeX of a Sweave or knitr file. No offset moves, and a chunk that is never ended hides only its first line."""

    def blanked(chunk: re.Match[str]) -> str:
        child = _CHILD.search(chunk[1])
        hidden = chunk[0] if chunk[2] or chunk.end() < len(text) else chunk[0].partition("\n")[0]
        kept = rf"\input{{{child[1]}}}" if child else ""
        return kept + re.sub(r".", " ", hidden[len(kept) :]) + chunk[0][len(hidden) :]

    return _CHUNK.sub(blanked, text)


class Inputs:
    def __init__(self, reader: TexReader) -> None:
        self._reader = reader
        self.folders = [Path(self._project.path).parent]
        """That of the main file, then each that an import has entered."""
        self.chapter: Path | None = None
        """The file at which to stop."""
        self.packages = 0
        """How many are being loaded."""
        self._loaded: set[Path] = set()
        self._depth = 0
        self.commands: dict[str, Callable[[Token], object]] = {
            rf"\{name}": command
            for names, command in {
                "input include SweaveInput": self._input,
                "subfile includestandalone": self._subfile,
                "import inputfrom includefrom subimport subinputfrom subincludefrom": self._import,
                "InputIfFileExists IfFileExists": self._if_exists,
                "usepackage RequirePackage RequirePackageWithOptions usetheme": self._packages,
                "documentclass LoadClass LoadClassWithOptions": self._class,
                "endinput": self._end,
            }.items()
            for name in names.split()
        }

    @property
    def _document(self) -> Document:
        return self._reader.document

    @property
    def _project(self) -> Project:
        return self._reader.document.project

    def read(self, source: Source) -> None:
        with self._project.within(source):
            has_chunks = source.path.lower().endswith(".rnw")
            self._reader.read(source, without_chunks(source.text) if has_chunks else source.text)

    def read_preamble(self, source: Source) -> None:
        """Take the macros of a file. If it inputs the document, those are the ones that it has by then."""
        chapter, self.chapter = self.chapter, real(self._project.path)
        with self.for_macros() as pieces, suppress(CircularInput, ChapterReached):
            self.read(source)
            if self._reader.in_preamble:
                self._reader.read(source, r"\begin{document}")
        self.chapter = chapter
        self._document.note_missing_inputs(pieces[: self._reader.body_start])

    @contextmanager
    def for_macros(self) -> Iterator[list[Piece]]:
        """Keep only the macros of what is read meanwhile."""
        self._reader.flush()
        with self._document.untypeset() as pieces:
            yield pieces
            self._reader.flush()

    def _paths(self, names: Sequence[str]) -> Iterator[Path]:
        tex = self._reader.tex
        listed = tex.meanings.get(r"\input@path")
        extra = re.findall(r"\{([^{}]*)\}", " ".join(listed.spelling)) if isinstance(listed, Macro) else []
        folders = [self.folders[-1], self.folders[0], Path(tex.input.source.path).parent]
        folders += [self.folders[0] / name for name in extra]
        return (folder / name for folder in dict.fromkeys(folders) for name in names)

    def _find(self, name: str) -> Path | None:
        suffix = Path(name).suffix.lower()
        names = [name] if suffix in SUFFIXES else [f"{name}.tex", name]
        if Path(self._reader.tex.input.source.path).suffix.lower() == ".rnw" and suffix in ("", ".tex"):
            names.insert(0, f"{name.removesuffix('.tex')}.Rnw")
        found = self._project.find(name, self._paths(names), beyond=True)
        if found or not (self._reader.tex.in_preamble and self._reader.in_preamble) or Path(name).name != name:
            return found
        return self._project.only_nearby(self.folders[0], names[0])

    def _command(self, token: Token) -> Piece:
        stream = self._reader.tex.input
        end = token.end if token.use or stream.waiting else stream.read_until
        return Piece(Kind.WORDS, token.source, token.start, token.source.text[token.start : end])

    def _follow(self, token: Token, name: str) -> None:
        if name.lower().endswith(_GENERATED):
            return
        self._reader.flush()
        with self._document.including(self._command(token), name):
            if name.startswith("|"):
                raise InputError("it is the output of a program, which stepcheck does not run")
            if path := self._find(name):
                self._enter(path, name)
            elif not _DISTRIBUTED.fullmatch(name):
                raise InputError(f"{name if Path(name).suffix.lower() in SUFFIXES else name + '.tex'} was not found")

    def _enter(self, path: Path, name: str) -> None:
        if real(path) == self.chapter:
            raise ChapterReached
        source = self._project.read(path, SUFFIXES)
        if self.chapter and not self._reader.tex.in_preamble and not self._may_define(source.text):
            return
        self._depth += 1
        try:
            if self._project.holds(path) or self.chapter:
                self.read(source)
                return
            with self.for_macros() as pieces:
                self.read(source)
            if any(piece.kind in (Kind.DISPLAY, Kind.UNREAD) for piece in pieces):
                raise InputError(f"{name} is outside the project, and gives only its macros")
        finally:
            self._depth -= 1

    def _may_define(self, text: str) -> bool:
        """Whether a file has a command that defines or inputs, or a macro that is made of one."""
        acting, names = definitions.MEANINGS.keys() | self.commands.keys(), names_in(text)
        macros = (meaning for meaning in map(self._reader.tex.meanings.get, names) if isinstance(meaning, Macro))
        return not acting.isdisjoint(names) or any(not acting.isdisjoint(macro.body) for macro in macros)

    def _input(self, token: Token) -> None:
        tex = self._reader.tex
        if tex.input.peek() == "{":
            self._follow(token, tex.name().strip('"'))
            return
        name = ""
        while (part := tex.unexpandable()) and _BARE_NAME.fullmatch(part.text):
            name += part.text
        if part:
            tex.input.put_back(part)
        if name:
            self._follow(token, name.strip('"'))

    def _subfile(self, token: Token) -> None:
        """It is read in a group, and its own inputs are relative to it."""
        tex = self._reader.tex
        tex.input.optional()
        name = tex.name()
        tex.scopes.open(token.text)
        self._follow(token, name)
        tex.scopes.close(token.text)

    def _import(self, token: Token) -> None:
        tex = self._reader.tex
        tex.input.skip("*")
        folder, name = tex.name(), tex.name()
        self.folders.append(self.folders[-1 if token.text.startswith(r"\sub") else 0] / folder)
        self._follow(token, str(Path(folder, name)) if Path(folder).is_absolute() else name)
        self.folders.pop()

    def _if_exists(self, token: Token) -> None:
        """A package that is not in the project may be in TeX's distribution, and so may any file outside it."""
        tex = self._reader.tex
        name, found = tex.name(), None
        with suppress(InputError):
            found = bool(self._find(name)) or (None if name.endswith((".sty", ".cls")) else False)
        present, absent = tex.input.argument(), tex.input.argument()
        if token.text == r"\InputIfFileExists" and (found or (found is None and not name.endswith((".sty", ".cls")))):
            present += [*token.replaced(r"\input"), *token.braced(token.replaced(name))]
        tex.input.push([*token.braced(present), *token.braced(absent)])
        conditionals.choose(tex, token, found)

    def _packages(self, token: Token) -> None:
        tex = self._reader.tex
        tex.input.optional()
        for name in text_of(tex.expanded(tex.input.argument())).split(","):
            self._load(token, ("beamertheme" if token.text == r"\usetheme" else "") + name.strip() + ".sty")

    def _class(self, token: Token) -> None:
        tex = self._reader.tex
        self._reader.start_preamble()
        tex.input.optional()
        self._load(token, tex.name() + ".cls")

    def _load(self, token: Token, name: str) -> None:
        """A package or class that is not in the project is taken to be one of TeX's distribution."""
        self._reader.flush()
        with self._document.including(self._command(token), name):
            if (path := self._find(name)) and real(path) not in self._loaded:
                self._loaded.add(real(path))
                tex = self._reader.tex
                before = dict(tex.meanings)
                with self.for_macros() as pieces, self._loading():
                    self._enter(path, name)
                for command in built_from_internals(before, tex.meanings):
                    tex.scopes.define(command, before.get(command), globally=True)
                self._document.pieces += filter(is_missing_input, pieces)

    @contextmanager
    def _loading(self) -> Iterator[None]:
        self.packages += 1
        try:
            yield
        finally:
            self.packages -= 1

    def _end(self, token: Token) -> None:
        """The file that was asked for is read to its end."""
        if self._depth and not conditionals.is_undecided(self._reader.tex):
            self._reader.tex.input.close()
