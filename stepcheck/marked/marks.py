"""A verdict as it is marked, by a sign and a word, and what is said of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from ..report.messages import evidence_of, inferences_of, line_of, message_of, reading_of
from ..report.records import READING, Span, StepRecord
from .mathml import breakable
from .slots import as_html, cleaned

#: From worst to best: each mark's sign, its words and its meaning.
MARKS = {
    "refuted": ("✗", "refuted", "False at the point shown."),
    "suspect": ("!", "suspect", "Very likely a typo."),
    "unread": ("¿", "not read", "Its notation was not understood."),
    "open": ("?", "not decided", "Neither proved nor refuted."),
    "conditional": ("◐", "conditional", "Proved if something holds that the page does not state."),
    "assumed": ("○", "not checked", "Assumed: a definition, a premise or a cited result."),
    "proved": ("✓", "proved", "True wherever the assumptions hold."),
}
MISTAKES = ("refuted", "suspect")
_ROLES = {"definition": "a definition", "premise": "a premise", "cited": "a cited result"}


def kind_of(step: StepRecord) -> str:
    return "suspect" if step["suspect"] and step["verdict"] != "refuted" else step["verdict"]


def worst(steps: Iterable[StepRecord]) -> str:
    return min(map(kind_of, steps), key=list(MARKS).index)


def mark(kind: str, count: int | None = None) -> str:
    sign, words, _ = MARKS[kind]
    number = "" if count is None else f"{count:,} "
    return f'<span class="mark {kind}"><span aria-hidden="true">{sign}</span> {number}{words}</span>'


def counts(steps: Iterable[StepRecord]) -> str:
    found = Counter(map(kind_of, steps))
    return " ".join(mark(kind, found[kind]) for kind in MARKS if found[kind])


def sentence(text: str) -> str:
    """It may start with a symbol, which must keep its case."""
    first, _, _ = text.partition(" ")
    is_word = len(first) > 1 and first.rstrip(":").isascii() and first.rstrip(":").isalpha()
    return as_html(text[0].upper() + text[1:] if is_word else text) + "." * (text[-1:] not in ".?!")


def formula(latex: str) -> str:
    return breakable(cleaned(latex), displayed=False)


def explanation(step: StepRecord, link: Callable[[Span, str], str]) -> Iterator[str]:
    """Paragraphs of HTML, the most telling first."""
    match kind_of(step):
        case "conditional":
            needs = " and ".join(formula(one) for one in step["conditions"] if not one.startswith(rf"\text{{{READING}"))
            reading = as_html(reading_of(step))
            yield f"<strong>True{' if' * bool(needs)}</strong> {', '.join(filter(None, (needs, reading)))}."
        case "assumed":
            source = f": {as_html(step['reason'])}" * bool(step["reason"])
            yield f"<strong>Not checked.</strong> It is taken for {_ROLES.get(step['role'], 'a premise')}{source}."
        case "proved":
            yield f"<strong>Proved</strong>{' by ' * bool(step['rules'])}{as_html('; '.join(step['rules']))}."
        case _:
            yield f"<strong>{sentence(message_of(step).headline)}</strong>"
    yield from map(sentence, evidence_of(step))
    if step["suspect"] and step["verdict"] == "refuted":
        yield sentence(step["suspect"])
    if repair := step["repair"]:
        old, new = (f"<code>{as_html(text)}</code>" for text in (repair["old"], repair["new"]))
        change = (
            f"write {new} for {old}"
            if repair["old"] and repair["new"]
            else f"add {new}"
            if repair["new"]
            else f"delete {old}"
        )
        yield f"To mend it, {change} in {link(repair, step['path'])}."
    if step["rests_on"]:
        by_line = {line_of(span, step["path"]): span for span in step["rests_on"]}
        yield f"Rests on {', '.join(link(span, step['path']) for span in by_line.values())}."
    if step["claim"] and step["verdict"] != "unread":
        yield f'<span class="aside">Read as</span> {formula(step["claim"])}'
    yield from (f'<span class="aside">Inferred: {as_html(inference)}.</span>' for inference in inferences_of(step))
