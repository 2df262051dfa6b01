"""The messages of the protocol."""

from __future__ import annotations

import os
import sys
from importlib.metadata import version

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from ..report.records import FileRecord, empty_record, is_mistake
from ..run.files import is_python
from .buffers import Buffer, Buffers
from .views import View

#: The suffix for a text that has no file yet, by the editor's name for its language.
_SUFFIXES = {"markdown": ".md", "quarto": ".qmd", "rmd": ".rmd", "mdx": ".mdx", "latex": ".tex", "tex": ".tex"}


def serve(runs_scripts: bool) -> None:
    """On standard input and output, until the editor ends it."""
    handlers = _Handlers(runs_scripts)
    try:
        with open(os.dup(sys.stdout.fileno()), "wb") as answers:  # pygls closes the stream that it writes to
            handlers.server.start_io(stdout=answers)
    finally:
        handlers.buffers.close()


class _Handlers:
    def __init__(self, runs_scripts: bool) -> None:
        # The editor sends whole texts, since pygls would count a form feed as a line end when it applies an edit.
        self.server = server = LanguageServer("stepcheck", version("stepcheck"), types.TextDocumentSyncKind.Full)
        self.buffers = buffers = Buffers(self._publish, runs_scripts)

        @server.feature(types.INITIALIZE)
        def initialize(_: types.InitializeParams) -> None:
            folders = [to_fs_path(folder.uri) for folder in server.workspace.folders.values()]
            buffers.roots = list(filter(None, (*folders, server.workspace.root_path)))
            buffers.start()

        @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
        def opened(params: types.DidOpenTextDocumentParams) -> None:
            item = params.text_document
            buffers.open[item.uri] = Buffer(item.uri, self._path_of(item), item.text, item.version)
            buffers.changed(buffers.open[item.uri])

        @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
        def edited(params: types.DidChangeTextDocumentParams) -> None:
            if buffer := buffers.open.get(params.text_document.uri):
                buffer.text = server.workspace.get_text_document(buffer.uri).source
                buffer.version = params.text_document.version
                buffers.changed(buffer)

        @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
        async def saved(params: types.DidSaveTextDocumentParams) -> None:
            if buffer := buffers.open.get(params.text_document.uri):
                await buffers.saved(buffer)

        @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
        def closed(params: types.DidCloseTextDocumentParams) -> None:
            if buffer := buffers.open.pop(params.text_document.uri, None):
                buffers.changed(buffer)
                self._publish(buffer, empty_record(buffer.path))

        @server.feature(types.TEXT_DOCUMENT_HOVER)
        async def hover(params: types.HoverParams) -> types.Hover | None:
            view = self._view(await self._settled(params.text_document.uri))
            return view.hover(params.position) if view else None

        @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
        async def actions(params: types.CodeActionParams) -> list[types.CodeAction]:
            return await self._actions(params)

    def _path_of(self, item: types.TextDocumentItem) -> str:
        if path := to_fs_path(item.uri):
            return os.path.abspath(path)
        name = f"<{item.uri.encode().hex()[-40:]}>{_SUFFIXES.get(item.language_id, '')}"
        return os.path.join(next(iter(self.buffers.roots), os.getcwd()), name)

    async def _settled(self, uri: str) -> Buffer | None:
        if buffer := self.buffers.open.get(uri):
            await buffer.settled.wait()
        return buffer

    def _view(self, buffer: Buffer | None) -> View | None:
        if not (buffer and buffer.checked):
            return None
        return View(buffer, buffer.checked.record, self.server.workspace.position_codec)

    def _publish(self, buffer: Buffer, record: FileRecord) -> None:
        view = View(buffer, record, self.server.workspace.position_codec)
        self.server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(buffer.uri, view.diagnostics(), buffer.version)
        )

    async def _actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        buffer = await self._settled(params.text_document.uri)
        if not (buffer and (view := self._view(buffer))) or is_python(buffer.path):
            return []
        checked, steps = buffer.checked, view.steps_in(params.range)
        actions = [action for step in steps for action in view.repair(step)]
        undecided = (step for step in steps if step["verdict"] in ("conditional", "open") and not is_mistake(step))
        if (step := next(undecided, None)) and (advice := await self.buffers.advice(buffer, step)):
            actions += view.directives(step, advice)
        return actions if buffer.checked is checked else []
