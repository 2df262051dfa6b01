"""A worker process, as its parent sees it."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from ..report.records import empty_record
from .files import is_python
from .jobs import Asking, Done, Interrupted, Job, Judging, Read, Stopped
from .processes import kill_group

#: A new interpreter, unlike a fork, is safe beside threads and is the same on every system. Unlike `multiprocessing`
#: it does not run the caller's main module again. Ctrl-C, where it gets there, ends it silently, and it collects
#: garbage rarely, since imports and terms make many objects. A full collection follows every few, or the pages that
#: it has finished would pile up.
_START = (
    "import _signal, gc, sys; _signal.signal(_signal.SIGINT, _signal.SIG_DFL);"
    "gc.set_threshold(100_000, 10, 2); sys.path[:] = sys.argv[1:]; from stepcheck.worker.serving import serve; serve()"
)
#: A fixed hash seed makes SymPy's searches repeat. Each thread of a script's NumPy would count against the memory cap.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Cancelled(Exception):
    """The worker was closed during a job."""


class Worker:
    """Does one job at a time, and replaces its process whenever a step ends it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        self.steps_judged = 0

    def do(self, job: Job, is_wanted: Callable[[], bool] = lambda: True) -> Done:
        """An interruptible job raises `Interrupted` soon after it is no longer wanted. The process stays warm."""
        try:
            while isinstance(result := self._attempt(job, is_wanted), Job):
                job = result
        except BaseException:
            self.close()
            raise
        if isinstance(result, Interrupted):
            raise result
        return result

    def cancel(self) -> None:
        """End the job in hand and refuse others. This alone may be called from another thread."""
        self._cancelled = True
        if process := self._process:
            kill_group(process)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # leaving closes the pipes and waits
                kill_group(process)
            process.wait()

    def start(self) -> subprocess.Popen[bytes]:
        """The process, started if there is none."""
        if self._process is None or self._process.poll() is not None:
            self.close()
            self._process = subprocess.Popen(
                [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ENVIRONMENT,
                start_new_session=True,
            )
        if self._cancelled:
            raise Cancelled
        return self._process

    def _attempt(self, job: Job, is_wanted: Callable[[], bool]) -> Done | Interrupted | Job:
        """The result, or what is left of the job if the process dies in a step."""
        process = self.start()
        assert process.stdin and process.stdout
        judged, steps_left, heard = list(job.judged), 0, monotonic()
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            while not isinstance(answer := pickle.load(process.stdout), Done | Interrupted):
                heard = monotonic()
                if isinstance(answer, Read):
                    job = job._replace(sheets=answer.sheets)
                elif isinstance(answer, Judging):
                    steps_left = answer.steps
                elif isinstance(answer, Asking):
                    pickle.dump(is_wanted(), process.stdin)
                    process.stdin.flush()
                else:
                    judged.append(answer)
                    steps_left -= 1
                    self.steps_judged += 1
            return answer._replace(script=job.sheets) if isinstance(answer, Done) and is_python(job.path) else answer
        self.close()
        if self._cancelled:
            raise Cancelled
        seconds = monotonic() - heard
        if steps_left:
            stopped = Stopped(_cause(seconds, job.options.timeout, process.returncode), seconds)
            return job._replace(judged=(*judged, stopped))
        cause = _cause(seconds, job.options.reading_timeout, process.returncode)
        return Done(empty_record(job.path, f"{job.path}: could not be read: {cause}"))


def _cause(seconds: float, limit: float, status: int) -> str:
    if status == -14 or seconds >= 0.95 * limit:  # SIGALRM; on Windows only the clock tells
        return f"it timed out after {limit:g} s (see --timeout)"
    ending = f"signal {-status}" if status < 0 else f"status {status}"
    return f"its worker process died ({ending})" + ", probably at the memory limit" * (status == -6)  # SIGABRT
