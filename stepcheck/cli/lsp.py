"""Show verdicts in an editor, as a language server on standard input and output. Documents are checked as they are
typed. A script is a program, so it is left alone unless --run-scripts is given."""

from __future__ import annotations

import argparse
import signal

from ..run.options import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--run-scripts", action="store_true", help="run and check a script whenever it is saved")
    parser.add_argument("--stdio", action="store_true", help="has no effect; some editors always pass it")


def run(arguments: argparse.Namespace) -> int:
    try:
        from ..lsp import serve
    except ModuleNotFoundError as error:
        raise UsageError('the language server needs pygls: pip install "stepcheck[lsp]"') from error
    # A tidy exit would wait for the thread that reads standard input. A worker ends when its pipe closes.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    serve(arguments.run_scripts)
    return 0
