"""A worker leads a process group, so that whatever a script starts can be ended with it. Windows has no such groups."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from contextlib import suppress

if sys.platform == "win32":

    def kill_group(worker: subprocess.Popen[bytes]) -> None:
        worker.kill()

    def end_children() -> None:
        """They cannot be found."""

    def keep_from_children(*descriptors: int) -> None:
        """Nothing forks here."""

else:

    def kill_group(worker: subprocess.Popen[bytes]) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter if all have ended
            os.killpg(worker.pid, signal.SIGKILL)

    def end_children() -> None:
        """In a worker: ask the rest of its group to end."""
        handler = signal.signal(signal.SIGTERM, signal.SIG_IGN)
        with suppress(ProcessLookupError):
            os.killpg(os.getpid(), signal.SIGTERM)
        signal.signal(signal.SIGTERM, handler or signal.SIG_DFL)

    def keep_from_children(*descriptors: int) -> None:
        """A fork would hold a worker's pipes open, and its parent would never learn that the worker has died."""

        def replace() -> None:
            nothing = os.open(os.devnull, os.O_RDWR)
            for descriptor in descriptors:
                os.dup2(nothing, descriptor)

        os.register_at_fork(after_in_child=replace)
