"""The `stepcheck` command. Each subcommand is a module with `add_arguments` and `run`, imported only when called."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..report.terminal import harmless
from ..run.options import UsageError

_COMMANDS = {
    "verify": "prove or refute each step of scripts and documents",
    "handout": "write handouts of derivations that verify",
    "baseline": "record today's verdicts, for `verify --baseline`",
    "new": "write a starter that verifies",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that the workers are ended too
    try:
        status = _run(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (UsageError, OSError) as error:
        print(f"stepcheck: error: {harmless(str(error))}", file=sys.stderr)
        if words[:1] == ["verify"] and "--format json" in " ".join(words).replace("=", " "):
            from ..report.json_report import usage_error

            print(usage_error(str(error)))
        return 2
    return status


def _run(words: list[str]) -> int:
    if not words or words[0] not in _COMMANDS:
        return _without_command(words)
    command = import_module(f".{words[0]}", __name__)
    parser = _Parser(prog=f"stepcheck {words[0]}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_intermixed_args(words[1:]))
    return status


def _without_command(words: list[str]) -> NoReturn:
    from importlib.metadata import version

    parser = _Parser(prog="stepcheck", description="Prove or refute each line of a derivation.")
    parser.add_argument("--version", action="version", version=f"stepcheck {version('stepcheck')}")
    commands = parser.add_subparsers(title="commands")
    for name, purpose in _COMMANDS.items():
        commands.add_parser(name, help=purpose)
    parser.parse_args(words)
    parser.error(f"a command is needed: {', '.join(_COMMANDS)}")
