"""Reports for a person at a terminal."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Sequence

from .messages import Message, Offers, messages_of, place_of
from .records import FileRecord
from .summary import next_moves, remainders, summary_of

_RED, _GREEN, _YELLOW, _BOLD = "1;31", "32", "1;33", "1"
_COLOURS = {
    **dict.fromkeys(("refuted", "suspect", "error", "failed finding", "baseline"), _RED),
    **dict.fromkeys(("conditional", "open", "unread"), _YELLOW),
    **dict.fromkeys(("proved", "finding"), _GREEN),
}
_SCREEN_LINES = 24
#: Control characters, line separators, and the marks that reorder text.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """The text on one line, with whatever a terminal would obey spelled out."""
    return _CONTROL.sub(lambda found: " " if found[0] in "\t\n" else ascii(found[0])[1:-1], text)


def obeys_escapes() -> bool:
    """Whether standard output is a terminal that acts on escape codes, as Windows' old console does not."""
    is_old_console = os.name == "nt" and not os.environ.keys() & {"WT_SESSION", "TERM", "TERM_PROGRAM"}
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and not is_old_console


def wants_colour() -> bool:
    return obeys_escapes() and not os.environ.get("NO_COLOR")


def show(files: Sequence[FileRecord], *, verbose: bool = False) -> None:
    print(text_report(files, verbose=verbose, colour=wants_colour()))


def text_report(
    files: Sequence[FileRecord],
    *,
    verbose: bool = False,
    quiet: bool = True,
    colour: bool = False,
    offers: Offers | None = None,
) -> str:
    """The mistakes in full, then a few lines on what is left of each file, then the summary."""
    messages = [message for file in files for message in messages_of(file, verbose=verbose, quiet=quiet, offers=offers)]
    left = [
        line
        for path, lines in ([] if verbose or not quiet else remainders(files))
        for line in (_painted(harmless(path), _BOLD, colour), *(f"  {harmless(line)}" for line in lines))
    ]
    summary = summary_of(files, is_long=len(left) + 5 * len(messages) > _SCREEN_LINES)
    if left:
        summary.insert(-1, next_moves(files))
    return "\n\n".join(filter(None, (as_text(messages, colour=colour), "\n".join(left), as_text((), summary))))


def as_text(messages: Iterable[Message], summary: Sequence[str] = (), *, colour: bool = False) -> str:
    paragraphs = [_paragraph(message, colour) for message in messages]
    return "\n\n".join(filter(None, (*paragraphs, "\n".join(map(harmless, summary)))))


def _painted(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour else text


def _paragraph(message: Message, colour: bool) -> str:
    step, headline = message.step, message.headline
    place = message.path
    if step:
        place = place_of(step)
    elif own_place := re.match(rf"({re.escape(place)}(?::cell \d+)?(?::\d+)*): ", headline):
        place, headline = own_place[1], headline[own_place.end() :]
    kind = _painted(message.kind, _COLOURS.get(message.kind, _BOLD), colour)
    lines = [f"{_painted(harmless(place), _BOLD, colour)}: {kind}: {harmless(headline)}"]
    if step and step["source"]:
        lines.append(f"{step['line']:5} | {harmless(step['source'])}")
        is_crowded = "…" in (step["source"][0], step["source"][-1]) or step["previous_line"] == step["line"]
        if is_crowded and step["source_column"] > 1:
            lines.append(f"{'':5} | {' ' * len(harmless(step['source'][: step['source_column'] - 1]))}^")
    return "\n".join(lines + [f"      {harmless(detail)}" for detail in message.details])
