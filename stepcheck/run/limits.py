"""A worker's limits on time and memory. Both hold inside a C call, where Python cannot interrupt."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

MEMORY_LIMIT = 1_800_000_000
RECURSION_LIMIT = 6_000

if sys.platform == "win32":
    import faulthandler
    import os

    _NOWHERE = os.open(os.devnull, os.O_WRONLY)

    def limit_memory() -> None:
        """Windows has no such limit."""

    @contextmanager
    def time_limit(seconds: float) -> Iterator[None]:
        """End the process if the block takes longer."""
        faulthandler.dump_traceback_later(seconds, exit=True, file=_NOWHERE)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()

else:
    import resource
    import signal

    def limit_memory() -> None:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > MEMORY_LIMIT:
            with suppress(ValueError):  # macOS may refuse
                resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, hard))

    @contextmanager
    def time_limit(seconds: float) -> Iterator[None]:
        """End the process if the block takes longer."""
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
