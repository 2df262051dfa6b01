"""Annotations, as the workflow commands of GitHub Actions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from .messages import Message
from .terminal import harmless

_LEVELS = {
    **dict.fromkeys(("refuted", "suspect", "failed finding", "error", "baseline"), "error"),
    **dict.fromkeys(("conditional", "open", "unread"), "warning"),
}


def as_annotations(messages: Iterable[Message], summary: Sequence[str]) -> str:
    """GitHub shows ten annotations of each level, so the gravest come first, and the summary leads the notices."""
    ranks = {kind: rank for rank, kind in enumerate(_LEVELS)}
    gravest_first = sorted(messages, key=lambda message: ranks.get(message.kind, len(ranks)))
    from_root = cache(_from_root)
    lines = [_annotation(message, from_root(message.path)) for message in gravest_first]
    lines.insert(sum(message.kind in ranks for message in gravest_first), f"::notice title=stepcheck::{_data(summary)}")
    return "\n".join(lines)


def _from_root(path: str) -> str:
    """The path within its repository, or within the workspace if that was fetched without git."""
    if path == "-":
        return path
    file = Path(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
    roots = [folder for folder in file.parents if (folder / ".git").exists()]
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        roots += [folder for folder in file.parents if folder == Path(os.path.realpath(workspace))]
    return file.relative_to(roots[0]).as_posix() if roots else path


def _annotation(message: Message, path: str) -> str:
    step, headline = message.step, message.headline
    properties: dict[str, object] = {"file": path}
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
