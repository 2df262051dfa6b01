"""Annotations, as the workflow commands of GitHub Actions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from .messages import Message
from .terminal import harmless

_LEVELS = {
    **dict.fromkeys(("refuted", "suspect", "error", "failed finding", "baseline"), "error"),
    **dict.fromkeys(("conditional", "open", "unread"), "warning"),
}


def as_annotations(messages: Iterable[Message], summary: Sequence[str]) -> str:
    return "\n".join((*map(_annotation, messages), f"::notice title=stepcheck::{_data(summary)}"))


def _annotation(message: Message) -> str:
    step, headline = message.step, message.headline
    properties: dict[str, object] = {"file": message.path}
    if step and step["cell"] is not None:  # a notebook's lines are not the lines of its file
        headline = f"cell {step['cell']}, line {step['line']}: {headline}"
    elif step:
        properties |= {"line": step["line"], "endLine": step["end_line"]}
        if step["line"] == step["end_line"]:
            properties["col"] = step["column"]
    properties["title"] = message.kind
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    return f"::{_LEVELS.get(message.kind, 'notice')} {listed}::{_data((headline, *message.details))}"


def _data(lines: Iterable[str]) -> str:
    return "%0A".join(harmless(line).replace("%", "%25") for line in lines)


def _property(text: str) -> str:
    return _data([text]).replace(":", "%3A").replace(",", "%2C")
