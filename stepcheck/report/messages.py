"""The words for each problem, whatever format shows them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .records import READING, FileRecord, Span, StepRecord, UncheckedRecord, is_mistake, is_problem

_DENIALS = {
    "=": "does not equal",
    "!=": "can equal",
    "<": "is not always greater than",
    "<=": "can be less than",
    ">": "is not always less than",
    ">=": "can be greater than",
    "implies": "does not follow from",
    "iff": "is not equivalent to",
    "proportional": "is not proportional to",
    "up_to_constant": "differs by more than a constant from",
    "same_maximiser": "does not have the same maximiser as",
    "approximately": "does not approximate",
    "asymptotic": "is not asymptotic to",
    "tends": "is not the limit of",
}
_SOURCE = re.compile(r", (?:from|as) the page[a-z ]*$")


class Message(NamedTuple):
    kind: str
    """A verdict, or `suspect`, `error`, `note`, `no step`, `finding`, `failed finding` or `baseline`."""
    headline: str
    path: str
    step: StepRecord | None = None
    details: tuple[str, ...] = ()


#: For the place of a step, the lines to add that were tried and found to settle it.
Offers = Mapping[str, Sequence[str]]


def is_shown_in_full(step: StepRecord) -> bool:
    """The other problems of a file are only summed up on a terminal."""
    return is_mistake(step) or (step["claimed"] and is_problem(step))


def fails(message: Message, fail_on: str) -> bool:
    """Whether a problem, or a change for the worse, fails a run."""
    is_grave = message.kind in ("error", "failed finding") or (message.step is not None and is_mistake(message.step))
    return is_grave or fail_on != "mistake"


def messages_of(
    file: FileRecord, *, verbose: bool = False, quiet: bool = False, offers: Offers | None = None
) -> Iterator[Message]:
    """The file's problems; if `quiet` only those that are shown in full; if `verbose` every step and finding."""
    path = file["path"]
    yield from remarks_on(file)
    for step in file["steps"]:
        if verbose or (is_shown_in_full(step) if quiet else is_problem(step)):
            yield message_of(step, verbose=verbose, offers=(offers or {}).get(place_of(step), ()))
    for item in file["unchecked"] if verbose else ():
        yield Message("no step", item["reason"], place_of(item), details=(abridged(item["text"], 60),))
    for finding in file["findings"]:
        quoted = finding["quoted"]
        if not finding["passed"]:
            found = message_of(quoted, verbose=verbose)
            details = (f"{found.kind}: {found.headline}", *found.details)
            yield Message("failed finding", f"{finding['title']}: {finding['failure']}", path, quoted, details)
            corrections = (step for step in finding["corrections"] if is_problem(step) and step not in file["steps"])
            yield from (message_of(step, verbose=verbose) for step in corrections)
        elif verbose:
            headline = f"{finding['title']}: {finding['expected']} as expected, and its correction is proved"
            condition = (_headline(quoted),) if quoted["conditions"] else ()
            yield Message("finding", headline, path, quoted, (*condition, *evidence_of(quoted)))


def remarks_on(file: FileRecord) -> Iterator[Message]:
    """What is said of the file as a whole."""
    if file["error"]:
        yield Message("error", file["error"], file["path"])
    for note in file["notes"]:
        yield Message("note", note, file["path"])


def message_of(step: StepRecord, *, verbose: bool = False, offers: Sequence[str] = ()) -> Message:
    kind, headline = step["verdict"], _headline(step)
    details = [*evidence_of(step), *(f"to state it, add: {line}" for line in offers)]
    if step["suspect"] and kind == "refuted":
        details.append(f"suspect: {step['suspect']}")
    elif step["suspect"]:
        if headline != step["suspect"]:
            details.insert(0, f"{kind}: {headline}")
        kind, headline = "suspect", step["suspect"]
    if verbose:
        details += grounds_of(step)
    return Message(kind, headline, step["path"], step, tuple(details))


def place_of(step: Span | UncheckedRecord) -> str:
    return step["path"] + f":cell {step['cell']}" * (step["cell"] is not None) + f":{step['line']}:{step['column']}"


def _headline(step: StepRecord) -> str:
    match step["verdict"]:
        case "refuted" if _fails_under_premises(step):
            return f"this does not follow from {lines_behind(step) or 'what the page states'}"
        case "refuted" if step["relation"] in _DENIALS:
            denial = _DENIALS[step["relation"] or ""]
            if _continues_above(step):
                return f"this line {denial} the one before"
            return f"the right side {denial} the left"
        case "refuted":
            return "this statement is false"
        case "conditional":
            return "true " + abridged(", ".join(filter(None, (_provided(conditions_of(step)), reading_of(step)))))
        case "proved":
            return step["claim"]
        case "assumed":
            return ": ".join(filter(None, (step["role"], step["reason"])))
    return abridged(step["reason"])


def _provided(conditions: Sequence[str]) -> str:
    return "if " + " and ".join(conditions) if conditions else ""


def conditions_of(step: StepRecord) -> list[str]:
    """In plain text, apart from its readings."""
    return [text for text in step["plain_conditions"] if not text.startswith(READING)]


def readings_of(step: StepRecord) -> list[str]:
    """The choices between readings of some notation that it needs, each in quotation marks."""
    return [f'"{text.removeprefix(READING)}"' for text in step["plain_conditions"] if text.startswith(READING)]


def reading_of(step: StepRecord) -> str:
    readings = readings_of(step)
    return f"on the reading {' and '.join(readings)}" if readings else ""


def _fails_under_premises(step: StepRecord) -> bool:
    """Whether it is a plain relation, and its counterexample is one to an implication from other lines."""
    return step["relation"] not in ("implies", "iff") and (step["left"], (step["right"] or "")[:5]) == ("true", "false")


def lines_behind(step: StepRecord) -> str:
    return ", ".join(dict.fromkeys(line_of(other, step["path"]) for other in step["rests_on"]))


def _continues_above(step: StepRecord) -> bool:
    return step["previous_line"] not in (None, step["line"])


def evidence_of(step: StepRecord) -> Iterator[str]:
    if step["counterexample"] is not None:
        point = ", ".join(f"{name} = {value}" for name, value in step["counterexample"].items())
        lines = (f"line {step['previous_line']}", f"line {step['line']}")
        left, right = lines if _continues_above(step) else ("left", "right")
        values = f"{left} is {step['left']}, {right} is {step['right']}" if step["right"] else step["reason"]
        if _fails_under_premises(step):
            values = f"what it starts from holds, and this is {step['right']}"
        prefix = "otherwise it can fail, as " if step["verdict"] == "conditional" else ""
        yield f"{prefix}at {abridged(point, 50)}: {abridged(values, 50)}" if point else abridged(values)
    if step["hint"]:
        yield abridged(step["hint"])


def abridged(text: str, kept: int = 80) -> str:
    """Both ends of a text that would fill the screen, as the entries of a large matrix do. JSON has all of it."""
    return text if len(text) <= 3 * kept else f"{text[:kept]} … {text[-kept:]}"


def grounds_of(step: StepRecord) -> Iterator[str]:
    if step["verdict"] not in ("proved", "unread") and step["claim"]:
        yield f"read as: {step['claim']}"
    if step["rules"]:
        yield "by: " + "; ".join(step["rules"])
    if earlier := [condition for condition in step["chain_conditions"] if condition not in step["conditions"]]:
        yield "the chain so far needs: " + " and ".join(earlier)
    if step["rests_on"]:
        yield f"rests on: {lines_behind(step)}"
    yield from (f"inferred: {inference}" for inference in inferences_of(step))


def inferences_of(step: StepRecord) -> list[str]:
    """Those with the same source are given together, as in "b > 0; m > 0, from the page"."""
    by_source: dict[str, list[str]] = {}
    for inference in step["inferences"]:
        found = _SOURCE.search(inference)
        by_source.setdefault(found[0] if found else "", []).append(inference[: found and found.start()])
    return ["; ".join(statements) + source for source, statements in by_source.items()]


def line_of(span: Span, path: str) -> str:
    """How a message about the file at `path` names a line."""
    line = f"cell {span['cell']} " * (span["cell"] is not None) + f"line {span['line']}"
    return line if span["path"] == path else f"{span['path']} {line}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)
