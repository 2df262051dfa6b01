"""Inside a worker process: read a file, judge its steps, and tell the parent after each."""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from time import perf_counter

from ..checking.sheet import check_next, concluded
from ..model import CheckedSheet, InputError, Outcome, Sheet, Step, Verdict
from ..report.recording import record_of
from ..report.records import empty_record
from ..run.jobs import Asking, Done, Interrupted, Job, Judging, Read, Stopped
from ..run.limits import RECURSION_LIMIT, limit_memory, time_limit
from ..run.processes import end_children, keep_from_children
from .memory import Memory
from .reading import read

Answer = Read | Judging | Asking | bytes | Done | Interrupted
Send = Callable[[Answer], None]

#: How long an interruptible job works before it asks whether to go on.
_ASKING_SECONDS = 0.02


def serve() -> None:
    """Do jobs until the parent closes the pipe."""
    jobs, answers = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a script prints must reach neither the pipe nor a JSON report
    keep_from_children(jobs.fileno(), answers.fileno())
    sys.stdout = sys.stderr
    sys.setrecursionlimit(RECURSION_LIMIT)
    limit_memory()

    def send(answer: Answer) -> None:
        answers.write(pickle.dumps(answer))
        answers.flush()
        if isinstance(answer, Asking) and not pickle.load(jobs):
            raise Interrupted

    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pickle.load(jobs)
            try:
                done = _do(job, send)
            finally:
                end_children()
            send(done)
    os._exit(0)


def _do(job: Job, send: Send) -> Done | Interrupted:
    try:
        os.chdir(job.folder)
        if job.explain:
            return _explain(job, send)
        if job.sheets is None:
            with time_limit(job.options.reading_timeout):
                if isinstance(sheets := read(job), Done):
                    return sheets
                sys.stderr.flush()
                if not (job.chapter or os.path.realpath(job.document) in job.unsaved):  # else any worker reads the same
                    send(Read(pickle.dumps(sheets)))
        else:
            sheets = pickle.loads(job.sheets)
        if job.read_only:
            unchecked = (CheckedSheet(sheet, (Outcome(Verdict.OPEN),) * len(sheet.steps)) for sheet in sheets)
            return Done(record_of(job.path, unchecked))
        return _check(job, sheets, send)
    except InputError as error:
        return Done(empty_record(job.path, str(error)))
    except Exception as error:
        return Done(empty_record(job.path, f"{job.path}: {_explained(error)}"))


def _check(job: Job, sheets: Sequence[Sheet], send: Send) -> Done | Interrupted:
    if job.lines:
        sheets = [_with_only(sheet, job.document, *job.lines) for sheet in sheets]
    send(Judging(sum(len(sheet.steps) for sheet in sheets) - len(job.judged)))
    judging = _Judging(job, send)
    try:
        checked = tuple(map(judging.sheet, sheets))
    except Interrupted:
        return Interrupted(judging.memory.written())
    with time_limit(job.options.reading_timeout):
        return Done(
            record_of(job.path, checked),
            pickle.dumps(checked) if job.keep_sheets else None,
            judging.memory.written(),
            judging.repeatable,
            given_up=judging.given_up,
        )


def _with_only(sheet: Sheet, path: str, first: int, last: int) -> Sheet:
    """The steps on these lines, and those just before and after them in their chains. Other claims are left open."""
    places = enumerate(step.place for step in sheet.steps)
    wanted = {
        at for at, one in places if one.path == path and one.line <= last and max(one.line, one.end_line) >= first
    }
    wanted |= {at for at, step in enumerate(sheet.steps) if step.previous in wanted}
    before = {sheet.steps[at].previous for at in wanted}
    steps = (
        step if at in wanted or at in before else replace(step, judge=None, readings=(), suspect=None)
        for at, step in enumerate(sheet.steps)
    )
    return replace(sheet, steps=tuple(steps))


def _explain(job: Job, send: Send) -> Done:
    """As in `_check`, a step that ends its worker is the only one lost."""
    from ..working.lines import working_at
    from ..working.results import Results

    assert job.sheets
    results, memory, found = Results(pickle.loads(job.sheets)), Memory(job.remembered), {}
    send(Judging(len(job.explain) - len(job.judged)))
    for position, settled in zip_longest(job.explain, job.judged):
        if settled is None:
            with time_limit(job.options.timeout):
                try:
                    answer: object = working_at(position, results, memory.recall)
                except Exception as error:
                    answer = Stopped(_explained(error), 0.0)
            send(settled := pickle.dumps((answer, memory.news())))
        found[position], news = (settled, {}) if isinstance(settled, Stopped) else pickle.loads(settled)
        memory.keep(news)
    return Done(empty_record(job.path, None), pickle.dumps(found), memory.written())


class _Judging:
    """The steps of one job. Those that an earlier worker settled are not judged again."""

    def __init__(self, job: Job, send: Send) -> None:
        self.timeout, self.send = job.options.timeout, send
        self.memory = Memory(job.remembered)
        self.settled: Iterator[bytes | Stopped] = iter(job.judged)
        self.repeatable = not (job.judged or job.given_up)
        self.hopeless, self.given_up = job.given_up, dict(job.given_up)
        self.next_question = 0.0 if job.interruptible else float("inf")

    def sheet(self, sheet: Sheet) -> CheckedSheet:
        outcomes: list[Outcome] = []
        for step in sheet.steps:
            if isinstance(settled := next(self.settled, None), Stopped) and step.place.excerpt:
                self.given_up[step.place.excerpt, step.place.column] = settled.reason
            outcomes.append(self._judge(sheet.steps, outcomes) if settled is None else self._recall(settled))
        return concluded(sheet, outcomes)

    def _recall(self, settled: bytes | Stopped) -> Outcome:
        if isinstance(settled, Stopped):
            return Outcome(Verdict.OPEN, settled.reason, seconds=settled.seconds)
        answer: tuple[Outcome, dict[str, object]] = pickle.loads(settled)
        outcome, news = answer
        self.memory.keep(news)
        return outcome

    def _judge(self, steps: Sequence[Step], outcomes: Sequence[Outcome]) -> Outcome:
        if (started := perf_counter()) >= self.next_question:
            self.send(Asking())
            self.next_question = started + _ASKING_SECONDS
        place = steps[len(outcomes)].place
        with time_limit(self.timeout):
            try:
                reason = self.hopeless.get((place.excerpt, place.column))
                outcome = Outcome(Verdict.OPEN, reason) if reason else check_next(steps, outcomes, self.memory.recall)
            except Exception as error:
                self.repeatable = False
                outcome = Outcome(Verdict.OPEN, _explained(error), seconds=perf_counter() - started)
        self.send(pickle.dumps((outcome, self.memory.news())))
        return outcome


def _explained(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "it needs more than the memory limit"
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    where = f" at {os.path.basename(trace.tb_frame.f_code.co_filename)}:{trace.tb_lineno}" if trace else ""
    return f"a bug in stepcheck stopped it ({type(error).__name__}{where}: {str(error)[:200]})"
