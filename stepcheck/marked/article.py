"""One checked file as HTML."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..documents.files import Document, Kind, Piece
from ..report.messages import line_of, messages_of, place_of
from ..report.records import FileRecord, Span, StepRecord, span_of
from ..report.starts import Starts
from .markdown import markdown_html, markdown_phrase
from .marks import MISTAKES, explanation, formula, kind_of, mark, worst
from .mathml import TOKEN, breakable
from .offsets import offsets_of
from .rows import Marked, rows_of, with_slips
from .slots import SLOT, as_html, cleaned, slot
from .tex import tex_html

_FORMULAS = (Kind.INLINE, Kind.DISPLAY, Kind.UNREAD, Kind.DIRECTIVE)
_MARGIN = re.compile(r"[ \t>]*")
_DOLLARS = re.compile(r"\$([^$]+)\$")
_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_FENCE = re.compile(r"\A[ \t>]*(?:`{3,}|~{3,}).*\n|\n[ \t>]*(?:`{3,}|~{3,})\s*\Z")
#: A left side with more letters and signs than this has a row of its own, so that its chain has room.
_LONGEST_LEAD = 16


@dataclass
class Part:
    """An entry of the contents."""

    title: str
    """HTML."""
    anchor: str
    steps: list[StepRecord] = field(default_factory=list)


class Article:
    """`name` starts each of its anchors. Without a document, as for a script, it lists the steps as they were read."""

    def __init__(self, record: FileRecord, document: Document | None, name: str) -> None:
        self._record, self._name = record, name
        self._pieces = document.pieces if document else []
        self._markdown = bool(document and document.markdown)
        formulas = [(number, piece) for number, piece in enumerate(self._pieces) if piece.kind in _FORMULAS]
        self._starts = Starts((number, span_of(piece.place())) for number, piece in formulas)
        self._labels = {
            label: number for number, piece in formulas for label in (piece.label, *_LABEL.findall(piece.text)) if label
        }
        self._steps: dict[int | None, list[StepRecord]] = {}
        self._slips: dict[int | None, list[Span]] = {}
        self._anchors = {id(step): f"{name}s{number}" for number, step in enumerate(record["steps"])}
        self._by_place = {place_of(step): step for step in reversed(record["steps"])}
        for step in record["steps"]:
            self._steps.setdefault(self._holder(step), []).append(step)
            if repair := step["repair"]:
                self._slips.setdefault(self._holder(repair), []).append(repair)
        self.is_a_book = len({step["path"] for step in record["steps"]}) > 1 and bool(document)
        headings = (piece for piece in self._pieces if piece.kind is Kind.TITLE or _is_heading(piece))
        first = next(headings, None)
        self._title = first if first and (first.kind is Kind.TITLE or self._levels()[first.level] == 1) else None
        self.title = self._phrase(self._title.text) if self._title else as_html(record["path"])

    def anchor(self, step: StepRecord) -> str:
        return self._anchors[id(step)]

    def _levels(self) -> Counter[int]:
        return Counter(piece.level for piece in self._pieces if _is_heading(piece))

    def _holder(self, span: Span) -> int | None:
        """The number of the piece in which it starts."""
        number = self._starts.last_up_to(span)
        return number if number is not None and span["line"] <= self._pieces[number].place().end_line else None

    def parts(self, by_heading: bool) -> list[Part]:
        """The whole, or its chapters: what stands under its highest headings, or else in each of its files."""
        parts = [Part(self.title, self._name, [] if by_heading and self._pieces else self._record["steps"])]
        top = min((level for level, count in self._levels().items() if count > 1), default=0)
        path = self._record["path"]
        for number, piece in enumerate(self._pieces if by_heading else ()):
            if _is_heading(piece) and piece.level <= top:
                parts.append(Part(self._phrase(piece.text), f"{self._name}f{number}"))
            elif not top and number in self._steps and piece.source.path != path:
                parts.append(Part(as_html(path := piece.source.path), f"{self._name}f{number}"))
            parts[-1].steps += self._steps.get(number, ())
        parts[0].steps = parts[0].steps + (self._steps.get(None, []) if by_heading and self._pieces else [])
        return parts

    def html(self) -> str:
        waiting = dict(self._steps)

        def filled(found: re.Match[str]) -> str:
            return self._filled(number := int(found[1]), waiting.pop(number, []))

        text = "".join(map(self._source, range(len(self._pieces))))
        words = markdown_html(text) if self._markdown else tex_html(text, self._reference)
        body = SLOT.sub(filled, words)
        apart = (self._as_read(step) for steps in waiting.values() for step in steps)
        path = f'<p class="path">{as_html(self._record["path"])}</p>' * bool(self._title)
        heading = f'<h2 id="{self._name}">{self.title}</h2>{path}'
        return f"<article>{heading}\n{''.join(self._remarks())}{body}{_display(apart)}</article>\n"

    def _remarks(self) -> Iterator[str]:
        """Errors, notes, and a script's findings."""
        without_steps = self._record.copy()
        without_steps["steps"], without_steps["unchecked"] = [], []
        for message in messages_of(without_steps, verbose=True):
            style = "remark" + " refuted" * (message.kind not in ("note", "finding"))
            quoted = f" {formula(message.step['claim'])}" if message.step else ""
            kind = message.kind.capitalize()
            yield f'<p class="{style}"><strong>{kind}:</strong> {as_html(message.headline)}{quoted}</p>\n'

    def _source(self, number: int) -> str:
        """Words as they are, and a slot for anything else, with the margin of the quotation or list that holds it."""
        piece = self._pieces[number]
        if piece.kind is Kind.TITLE or piece is self._title or (piece.level and piece.kind is not Kind.HEADING):
            return ""
        if piece.kind is Kind.WORDS:
            return cleaned(piece.text)
        if piece.kind is Kind.INLINE or not self._markdown:
            return slot(number)
        if piece.kind in (Kind.HEADING, Kind.CODE) and piece.source.text[piece.start - 1 : piece.start].strip("\n"):
            return slot(number) + "\n" * (piece.kind is Kind.HEADING)
        margin = _MARGIN.match(piece.source.text, piece.start) if piece.kind in (Kind.HEADING, Kind.CODE) else None
        return f"{margin[0] if margin else ''}{slot(number)}" + "\n" * (piece.kind is Kind.HEADING)

    def _filled(self, number: int, steps: Sequence[StepRecord]) -> str:
        piece, anchor = self._pieces[number], f"{self._name}f{number}"
        slips = [offsets_of(piece, span) for span in self._slips.get(number, ())]
        match piece.kind:
            case Kind.HEADING if piece.level:
                level = min(max(piece.level - (self._title.level if self._title else 0), 1) + 2, 6)
                return f'<h{level} id="{anchor}">{self._phrase(piece.text)}</h{level}>'
            case Kind.HEADING:
                words = re.sub(r"\A\{[#.]?(?:\w+:)?([\w-]+)[^{}]*\}", lambda name: name[1].capitalize(), piece.text)
                return f'<strong class="title">{self._phrase(words)}</strong>'
            case Kind.CODE:
                return _code(piece.text)
            case Kind.DIRECTIVE if not steps:
                verb, _, argument = piece.text.partition(" ")
                stated = formula(argument) if verb in ("assume", "define") else as_html(argument)
                return f'<span class="directive" id="{anchor}">{as_html(verb)} {stated}</span>'
            case Kind.DIRECTIVE | Kind.UNREAD:
                return _display([self._row(f"<code>{as_html(piece.text)}</code>", steps)], anchor)
            case Kind.INLINE if all(kind_of(step) == "proved" for step in steps):
                ticks = (f'<span id="{self.anchor(step)}">{mark("proved")}</span>' for step in steps)
                inline = breakable(with_slips(piece.text, slips), displayed=False)
                long = " long" * (_length(piece.text) > _LONGEST_LEAD)
                return f'<span class="inline{long}" id="{anchor}">{inline}{"".join(ticks)}</span>'
        rows = rows_of(piece.text, [(*offsets_of(piece, step), step) for step in steps], slips)
        if rows and piece.label:
            rows[-1].names.append(piece.label)
        return _display(self._rows(rows, is_checked=bool(steps)), anchor)

    def _rows(self, rows: Sequence[Marked], is_checked: bool) -> Iterator[str]:
        """The rows of a chain line up with its first relation, by an unseen copy of its left side."""
        indent = ""
        for number, row in enumerate(rows):
            goes_on = number + 1 < len(rows) and not rows[number + 1].lead
            if not row.steps:
                indent, shown = '<span class="indent"></span>', breakable(row.lead)
            elif not row.lead:
                shown = indent + f'<span class="sides">{breakable("{}" + row.rest)}</span>'
            elif _length(row.lead) > _LONGEST_LEAD and goes_on:
                yield _plain(breakable(row.lead))
                indent = '<span class="indent"></span>'
                shown = indent + f'<span class="sides">{breakable("{}" + row.rest)}</span>'
            else:
                lead = breakable(row.lead)
                indent = f'<span class="indent copy" aria-hidden="true">{lead}</span>'
                shown = f'<span class="lead">{lead}</span><span class="sides">{breakable("{}" + row.rest)}</span>'
            names = "".join(f'<span class="name">({as_html(name)})</span>' for name in dict.fromkeys(row.names))
            if row.steps:
                yield self._row(shown, row.steps, names)
            else:
                unchecked = '<span class="mark none">no step</span>' * (not is_checked and not number)
                yield _plain(shown, names + unchecked)

    def _row(self, shown: str, steps: Sequence[StepRecord], names: str = "") -> str:
        """A mistake is open from the start."""
        if not steps:
            return _plain(shown)
        kind, others = worst(steps), "".join(f'<span id="{self.anchor(step)}"></span>' for step in steps[1:])
        why = "".join(f"<p>{text}</p>" for step in steps for text in explanation(step, self._link))
        where = f'<p class="aside">{as_html(place_of(steps[0]))}</p>'
        return (
            f'<details class="row {kind}" id="{self.anchor(steps[0])}"{" open" * (kind in MISTAKES)}>'
            f'<summary><span class="line">{steps[0]["line"]}</span>'
            f'<span class="formula">{shown}</span>{others}{names}{mark(kind)}</summary>'
            f'<div class="why">{why}{where}</div></details>\n'
        )

    def _as_read(self, step: StepRecord) -> str:
        is_read = step["claim"] and step["verdict"] != "unread"
        shown = breakable(cleaned(step["claim"])) if is_read else f"<code>{as_html(step['source'])}</code>"
        return self._row(f'<span class="sides">{shown}</span>', [step])

    def _link(self, span: Span, path: str) -> str:
        step, holder, words = self._by_place.get(place_of(span)), self._holder(span), as_html(line_of(span, path))
        if step is None and holder is None:
            return words
        return f'<a href="#{self.anchor(step) if step else f"{self._name}f{holder}"}">{words}</a>'

    def _reference(self, label: str) -> str:
        words = as_html(label)
        return f'<a href="#{self._name}f{self._labels[label]}">({words})</a>' if label in self._labels else f"[{words}]"

    def _phrase(self, text: str) -> str:
        """A heading, whose formulas are still between dollars."""
        parts = _DOLLARS.split(cleaned(text))
        text = "".join(slot(at) if at % 2 else part for at, part in enumerate(parts))
        words = markdown_phrase(text) if self._markdown else tex_html(text, as_html)
        return SLOT.sub(lambda found: formula(parts[int(found[1])]), words)


def _is_heading(piece: Piece) -> bool:
    return piece.kind is Kind.HEADING and piece.level > 0


def _display(rows: Iterable[str], anchor: str = "") -> str:
    inside = "".join(rows)
    return f"""<div class="display"{f' id="{anchor}"' * bool(anchor)}>{inside}</div>""" if inside else ""


def _plain(shown: str, after: str = "") -> str:
    return f'<div class="row plain"><span class="formula"><span class="sides">{shown}</span></span>{after}</div>'


def _code(text: str) -> str:
    if "\n" in text.strip() and not re.match(r"`{1,2}[^`]", text):
        return f"<pre><code>{as_html(_FENCE.sub('', text))}</code></pre>"
    return f"<code>{as_html(text.strip().strip('`'))}</code>"


def _length(latex: str) -> int:
    """Roughly, in letters."""
    return sum(not token.isspace() and token not in "{}^_" for token in TOKEN.findall(latex))
