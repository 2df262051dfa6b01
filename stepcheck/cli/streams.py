"""The command's standard streams."""

from __future__ import annotations

import io
import os
import sys

from ..report.terminal import harmless


def open_streams() -> None:
    """Put the null device in place of a closed stream, or the next file or pipe to be opened would take its number."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            discard(number)
            setattr(sys, name, open(number, "w" if number else "r", errors="backslashreplace"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def discard(number: int) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), number)
    os.set_inheritable(number, True)


def complain(error: Exception, *, in_json: bool) -> None:
    print(f"stepcheck: error: {harmless(str(error))}", file=sys.stderr)
    try:
        if in_json:
            from ..report.json_report import usage_error

            print(usage_error(str(error)))
        sys.stdout.flush()
    except OSError:  # as on a full disk, which Python would report once more as it exits
        discard(sys.stdout.fileno())
