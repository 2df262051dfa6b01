"""A file of either kind, read into sheets. Each front end is loaded when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from ..model import InputError, Place, Role, Sheet, Step
from ..report.records import empty_record
from ..run.files import is_python, unknown_suffix
from ..run.jobs import Done, Job, Listed
from ..terms import Term

if TYPE_CHECKING:
    from ..documents import Chapter


#: The chapters of the last book that was cut, by their digests, until each is read.
_waiting: dict[str, Chapter] = {}


def read(job: Job) -> list[Sheet] | Done:
    """The sheets, or the contents of a book."""
    if is_python(job.path):
        from ..script import load_script

        facts = [_statement(text) for text in job.options.assume]
        return [assuming(sheet, facts) if facts else sheet for sheet in load_script(job.path)]
    from ..documents import uncollected

    with uncollected():
        return _read_document(job)


def _read_document(job: Job) -> list[Sheet] | Done:
    from ..documents import chapters_of, cut, sheet_of

    path, options = job.document, job.options
    if job.chapter in _waiting:
        return [sheet_of([_waiting.pop(job.chapter)], options.assume)]
    _waiting.clear()
    document = cut(path, options.encoding, options.preamble, job.unsaved)
    chapters = chapters_of(document)
    if job.lines:
        near = filter(None, (chapter.around(path, *job.lines) for chapter in chapters))
        return [sheet_of([chapter], options.assume) for chapter in islice(near, 1)]
    if job.chapter or (job.in_chapters and len(chapters) > 1):
        contents = tuple(Listed(chapter.name, chapter.digest(), chapter.size) for chapter in chapters)
        _waiting.update((listed.digest, chapter) for listed, chapter in zip(contents, chapters, strict=True))
        if job.chapter in _waiting:
            return _read_document(job)
        if job.chapter:
            raise InputError(f"{path}: it changed while it was being checked")
        record = empty_record(job.path)
        record["notes"], record["inputs"] = document.notes, list(document.project.inputs)
        return Done(record, repeatable=True, chapters=contents)
    if job.only_own:
        chapters = [chapter for chapter in chapters if chapter.has_formulas_in(path)]
    sheet = sheet_of(chapters, options.assume, document)
    if suffix := unknown_suffix(path):
        cause = (
            f"stepcheck does not read {suffix} files, so it may miss formulas in this one, which it took for Markdown"
        )
        sheet = replace(sheet, steps=(*sheet.steps, Step(Place(path, 1), (), Role.UNREAD, reason=cause)))
    return [sheet]


def _statement(text: str) -> Term:
    from ..latex import ParseError, parse
    from ..script.manuscript import is_statement

    try:
        statement = parse(text)
    except ParseError as error:
        raise InputError(f"--assume '{text}', column {error.offset + 1}: {error.cause}") from None
    if not is_statement(statement):
        raise InputError(f"--assume '{text}': this is not a statement")
    return statement


def assuming(sheet: Sheet, facts: Sequence[Term]) -> Sheet:
    steps = (
        replace(step, readings=tuple(replace(one, context=one.context.assume(*facts)) for one in step.readings))
        for step in sheet.steps
    )
    return replace(sheet, steps=tuple(steps), assumptions=(*facts, *sheet.assumptions))
