"""Several workers, each fed by a thread of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from .jobs import Done, Job
from .worker import Cancelled, Worker

_MOST_BY_DEFAULT = 8


class Pool:
    """Workers start when they are first needed, and stay until the pool is closed."""

    def __init__(self, size: int | None) -> None:
        self.resize(size)
        self._workers: list[Worker] = []
        self._threads: list[Thread] = []

    def resize(self, size: int | None) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self.size = size or min(cores, _MOST_BY_DEFAULT)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        for thread in self._threads:
            thread.join()
        for worker in self._workers:
            worker.close()

    @property
    def steps_judged(self) -> int:
        return sum(worker.steps_judged for worker in self._workers)

    def warm_up(self) -> None:
        """Let one worker load the checker while the caller finds out whether there is work for it."""
        if not self._workers:
            self._workers.append(Worker())
            self._workers[0].start()

    def results(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Done] | None]:
        """Each job with its result as it arrives, and None for every tenth of a second in which none does."""
        waiting: SimpleQueue[Job] = SimpleQueue()
        for job in jobs:
            waiting.put(job)
        arrived: SimpleQueue[tuple[Job, Done] | Exception] = SimpleQueue()

        def feed(worker: Worker) -> None:
            try:
                while True:
                    job = waiting.get_nowait()
                    arrived.put((job, worker.do(job)))
            except (Empty, Cancelled):
                pass
            except Exception as error:
                arrived.put(error)

        needed = min(self.size, len(jobs))
        self._workers += (Worker() for _ in range(needed - len(self._workers)))
        self._threads = []
        for worker in self._workers[:needed]:
            thread = Thread(target=feed, args=(worker,), daemon=True)
            thread.start()
            self._threads.append(thread)
        left = len(jobs)
        while left:
            try:
                result = arrived.get(timeout=0.1)
            except Empty:
                yield None
                continue
            if isinstance(result, Exception):
                raise result
            left -= 1
            yield result
