"""The `stepcheck` command. Each subcommand is a module with `add_arguments` and `run`, imported only when called."""

from __future__ import annotations

import argparse
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..run.options import UsageError
from .streams import complain, discard, open_streams

_COMMANDS = {
    "verify": "prove or refute each step of scripts and documents",
    "annotate": "write into documents the directives that are found to settle their steps",
    "handout": "write handouts of derivations that verify",
    "explain": "show the working of the step at FILE:LINE",
    "baseline": "record today's verdicts, for `verify --baseline`",
    "new": "write a starter that verifies",
    "lsp": "show verdicts in an editor, as a language server",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    open_streams()
    for name in {"SIGTERM", "SIGHUP"}.intersection(signal.Signals.__members__):  # so that the workers are ended too
        if signal.getsignal(number := signal.Signals[name]) is not signal.SIG_IGN:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        status = _run(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # as under `| head`
        discard(sys.stdout.fileno())
        return 141
    except (UsageError, OSError) as error:
        complain(error, in_json=words[:1] == ["verify"] and "--format json" in " ".join(words).replace("=", " "))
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
