"""The words for each problem, whatever format shows them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .records import FileRecord, StepRecord, UncheckedRecord, is_problem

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
}


class Message(NamedTuple):
    kind: str
    """A verdict, or `suspect`, `error`, `note`, `no step`, `finding`, `failed finding` or `baseline`."""
    headline: str
    path: str
    step: StepRecord | None = None
    details: tuple[str, ...] = ()


def messages_of(file: FileRecord, *, verbose: bool = False) -> Iterator[Message]:
    """The file's problems, or if `verbose` every step and finding."""
    path = file["path"]
    yield from remarks_on(file)
    for step in file["steps"]:
        if verbose or is_problem(step):
            yield message_of(step, verbose=verbose)
    for item in file["unchecked"] if verbose else ():
        yield Message("no step", item["reason"], place_of(item), details=(_abridged(item["text"], 60),))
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
            yield Message("finding", headline, path, quoted, (*condition, *_evidence(quoted)))


def remarks_on(file: FileRecord) -> Iterator[Message]:
    """What is said of the file as a whole."""
    if file["error"]:
        yield Message("error", file["error"], file["path"])
    for note in file["notes"]:
        yield Message("note", note, file["path"])


def message_of(step: StepRecord, *, verbose: bool = False) -> Message:
    kind, headline = step["verdict"], _headline(step)
    details = list(_evidence(step))
    if step["conditions"]:
        details += (f"to state it, add: {directive(step['path'], f'assume {text}')}" for text in step["conditions"])
    if step["suspect"] and kind == "refuted":
        details.append(f"suspect: {step['suspect']}")
    elif step["suspect"]:
        if headline != step["suspect"]:
            details.insert(0, f"{kind}: {headline}")
        kind, headline = "suspect", step["suspect"]
    if verbose:
        details += _grounds(step)
    return Message(kind, headline, step["path"], step, tuple(details))


def place_of(step: StepRecord | UncheckedRecord) -> str:
    return step["path"] + f":cell {step['cell']}" * (step["cell"] is not None) + f":{step['line']}:{step['column']}"


def directive(path: str, text: str) -> str:
    """A directive as it is written in that kind of file."""
    if path.lower().endswith(".py"):
        name, _, argument = text.partition(" ")
        return f'd.{name}(r"{argument}")'
    return f"% stepcheck: {text}" if path.lower().endswith(".tex") else f"<!-- stepcheck: {text} -->"


def _headline(step: StepRecord) -> str:
    match step["verdict"]:
        case "refuted" if step["relation"] in _DENIALS:
            denial = _DENIALS[step["relation"] or ""]
            if _continues_above(step):
                return f"this line {denial} the one before"
            return f"the right side {denial} the left"
        case "refuted":
            return "this statement is false"
        case "conditional":
            return "true if " + " and ".join(step["conditions"])
        case "proved":
            return step["claim"]
        case "assumed":
            return ": ".join(filter(None, (step["role"], step["reason"])))
    return step["reason"]


def _continues_above(step: StepRecord) -> bool:
    return step["previous_line"] not in (None, step["line"])


def _evidence(step: StepRecord) -> Iterator[str]:
    if step["counterexample"] is not None:
        point = ", ".join(f"{name} = {value}" for name, value in step["counterexample"].items())
        lines = (f"line {step['previous_line']}", f"line {step['line']}")
        left, right = lines if _continues_above(step) else ("left", "right")
        values = f"{left} is {step['left']}, {right} is {step['right']}" if step["right"] else step["reason"]
        prefix = "otherwise it can fail, as " if step["verdict"] == "conditional" else ""
        yield _abridged(f"{prefix}at {point}: {values}" if point else values)
    if step["hint"]:
        yield _abridged(step["hint"])


def _abridged(text: str, kept: int = 300) -> str:
    """Both ends of a text that would fill the screen, as the entries of a large matrix do. JSON has all of it."""
    return text if len(text) <= 3 * kept else f"{text[:kept]} … {text[-kept:]}"


def _grounds(step: StepRecord) -> Iterator[str]:
    if step["verdict"] not in ("proved", "unread") and step["claim"]:
        yield f"read as: {step['claim']}"
    if step["rules"]:
        yield "by: " + "; ".join(step["rules"])
    if earlier := [condition for condition in step["chain_conditions"] if condition not in step["conditions"]]:
        yield "the chain so far needs: " + " and ".join(earlier)
    for inference in step["inferences"]:
        yield f"inferred: {inference}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)
