"""A buffer's verdicts in the terms of the protocol."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from lsprotocol import types
from pygls.workspace import PositionCodec

from ..advice import Advice
from ..report.messages import Message, fails, message_of, messages_of
from ..report.records import FileRecord, Span, StepRecord, steps_and_findings
from ..report.terminal import harmless
from .buffers import Buffer

#: The protocol knows only these line ends, where `str.splitlines` knows more.
_LINE_END = re.compile(r"\r\n|\r|\n")


class View:
    """`codec` counts characters as the client does, which by default is in units of UTF-16."""

    def __init__(self, buffer: Buffer, record: FileRecord, codec: PositionCodec) -> None:
        self._buffer, self._record, self._codec = buffer, record, codec
        self._lines = _LINE_END.split(buffer.text)
        self._own = {buffer.path, os.path.realpath(buffer.path)}

    def _position(self, line: int, column: int) -> types.Position:
        """Both count from 1, and columns leave out a byte order mark. Column 0 is the end of the line."""
        text = self._lines[index := min(line, len(self._lines)) - 1]
        before = text[: column - 1 + (not index and text.startswith("\ufeff"))] if column else text
        return types.Position(index, self._codec.client_num_units(before))

    def _range(self, span: Span) -> types.Range:
        start = self._position(span["line"], span["column"])
        return types.Range(start, self._position(span["end_line"], span["end_column"]))

    def diagnostics(self) -> list[types.Diagnostic]:
        messages = messages_of(self._record)
        return [
            self._diagnostic(message) for message in messages if not message.step or message.step["path"] in self._own
        ]

    def _diagnostic(self, message: Message) -> types.Diagnostic:
        """What is said of the whole file stands at the line that it names, or else at the first."""
        headline = message.headline
        if message.step:
            where = self._range(message.step)
        else:
            place = re.match(rf"{re.escape(self._buffer.path)}(?::(\d+))?(?::\d+)?: ", headline)
            line, headline = max(1, int(place[1] or 1) if place else 1), headline[place.end() if place else 0 :]
            where = types.Range(self._position(line, 1), self._position(line, 0))
        severity = types.DiagnosticSeverity.Error if fails(message, "mistake") else types.DiagnosticSeverity.Hint
        text = "\n".join(map(harmless, (headline, *message.details)))
        return types.Diagnostic(where, text, severity, code=message.kind, source="stepcheck")

    def steps_in(self, asked: types.Range) -> list[StepRecord]:
        """Those that it touches. Where it touches none, as on a left side, the nearest one that starts on its line."""
        own = (step for step in steps_and_findings(self._record) if step["path"] in self._own)
        near = [step for step in own if step["line"] <= asked.end.line + 1 and step["end_line"] > asked.start.line]
        ranges = [(step, self._range(step)) for step in near]
        touched = [step for step, span in ranges if span.start <= asked.end and asked.start < span.end]
        return touched or [step for step, span in ranges if span.start >= asked.end][:1] or near[-1:]

    def hover(self, position: types.Position) -> types.Hover | None:
        """In plain text, so that nothing of the author's is taken for markup."""
        if not (steps := self.steps_in(types.Range(position, position))):
            return None
        text = "\n\n".join("\n".join(map(harmless, _described(step))) for step in steps)
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), self._range(steps[0]))

    def repair(self, step: StepRecord) -> Iterator[types.CodeAction]:
        if (repair := step["repair"]) and repair["path"] in self._own:
            old, new = (" ".join(text.split()) for text in (repair["old"], repair["new"]))
            title = f"Change {old} to {new}" if old and new else f"Insert {new}" if new else f"Delete {old}"
            title += f" on line {repair['line']}" * (repair["line"] != step["line"])
            yield self._action(title, step, [types.TextEdit(self._range(repair), repair["new"])])

    def directives(self, step: StepRecord, advice: Advice) -> Iterator[types.CodeAction]:
        """They were tried together, so they are offered together."""
        comments = [offer.comment for offer in advice.offers]
        if comments and all(comment.path in self._own for comment in comments):
            ending = found[0] if (found := _LINE_END.search(self._buffer.text)) else "\n"
            starts = (self._position(comment.line, 1) for comment in comments)
            edits = [
                types.TextEdit(types.Range(at, at), one.text + ending) for at, one in zip(starts, comments, strict=True)
            ]
            yield self._action("Add " + " and ".join(comment.text for comment in comments), step, edits)

    def _action(self, title: str, step: StepRecord, edits: list[types.TextEdit]) -> types.CodeAction:
        return types.CodeAction(
            harmless(title),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self._diagnostic(message_of(step))],
            edit=types.WorkspaceEdit(changes={self._buffer.uri: edits}),
        )


def _described(step: StepRecord) -> list[str]:
    message = message_of(step, verbose=True)
    if step["verdict"] == "proved":
        return ["proved", f"read as: {step['claim']}", *message.details]
    return [f"{message.kind}{' (not checked)' * (message.kind == 'assumed')}: {message.headline}", *message.details]
