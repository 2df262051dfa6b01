"""A file of either kind, read into sheets. Each front end is loaded when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..model import InputError, Place, Role, Sheet, Step
from ..run.files import is_python, unknown_suffix
from ..run.jobs import Job
from ..terms import Term


def read(job: Job) -> list[Sheet]:
    if is_python(job.path):
        from ..script import load_script

        facts = [_statement(text) for text in job.options.assume]
        return [assuming(sheet, facts) if facts else sheet for sheet in load_script(job.path)]
    from ..documents import read_document

    path, options = job.document, job.options
    sheet = read_document(
        path, assume=options.assume, encoding=options.encoding, preamble=options.preamble, unsaved=job.unsaved
    )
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
