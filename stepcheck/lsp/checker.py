"""One warm worker, whose work is dropped as soon as it is stale."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ..run.jobs import Done, Interrupted, Job
from ..run.worker import Cancelled, Worker

#: A worker is asked to stop between two steps. If it is still in a stale one after this long, it is replaced.
_PATIENCE_SECONDS = 1.0

_T = TypeVar("_T")
Do = Callable[[Job], Done]


class Checker:
    """Its methods are for the event loop. The work is done in a thread, one piece after another."""

    def __init__(self) -> None:
        self._worker, self._thread = Worker(), ThreadPoolExecutor(1)
        self._generation = 0
        self._working_on: int | None = None
        """The generation of the job that the worker has."""

    def warm_up(self) -> None:
        self._thread.submit(self._worker.start)

    async def run(self, work: Callable[[Do], _T]) -> _T:
        """`work` is given a function that does jobs. Raises `Interrupted` if `drop_work` is called meanwhile."""
        generation = self._generation

        def do(job: Job) -> Done:
            if generation != self._generation:
                raise Interrupted("{}")
            worker, self._working_on = self._worker, generation
            try:
                return worker.do(job._replace(interruptible=True), lambda: generation == self._generation)
            except Cancelled:
                raise Interrupted("{}") from None
            finally:
                self._working_on = None

        return await asyncio.get_running_loop().run_in_executor(self._thread, work, do)

    def drop_work(self) -> None:
        if self._working_on == self._generation:
            asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._replace_if_at, self._generation)
        self._generation += 1

    def _replace_if_at(self, generation: int) -> None:
        if self._working_on == generation:
            stuck, self._worker = self._worker, Worker()
            stuck.cancel()

    def close(self) -> None:
        self._generation += 1
        self._worker.cancel()
        self._thread.shutdown(cancel_futures=True)
        self._worker.close()
