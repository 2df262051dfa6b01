"""Prove or refute each step. Exit status: 0 all proved or assumed; 1 a step is refuted; 2 a wrong call, an unusable
file or no step at all; 3 nothing is refuted, but a step is conditional, open or unread."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..report.github import as_annotations
from ..report.json_report import as_json
from ..report.messages import Message, counted, messages_of, remarks_on
from ..report.records import FileRecord, exit_status, is_unusable
from ..report.summary import summary_of, totals
from ..report.terminal import as_text, wants_colour
from ..run import check_paths
from .arguments import add_checking, options_of

if TYPE_CHECKING:
    from ..baseline import Baseline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    add = parser.add_argument
    add("--format", choices=("text", "json", "github"), default="text", help="github writes annotations")
    add("--verbose", "-v", action="store_true", help="show every step, with its rules and inferences")
    add("--baseline", metavar="FILE", help="fail only for what got worse since `stepcheck baseline` wrote the file")
    add("--watch", action="store_true", help="check again after each save, until Ctrl-C")


def run(arguments: argparse.Namespace) -> int:
    options = options_of(arguments)
    baseline = None
    if arguments.baseline is not None:
        from ..baseline import Baseline

        baseline = Baseline.read(arguments.baseline)
    if arguments.watch:
        from .watching import watch

        watch(arguments.paths, options, lambda files: _report(files, arguments, baseline))
    return _report([file.record for file in check_paths(arguments.paths, options)], arguments, baseline)


def _report(files: Sequence[FileRecord], arguments: argparse.Namespace, baseline: Baseline | None) -> int:
    status, summary = exit_status(files), summary_of(files)
    messages = [message for file in files for message in messages_of(file, verbose=arguments.verbose)]
    worse: list[Message] | None = None
    if baseline:
        from ..baseline import regressions

        worse = regressions(baseline, files, arguments.paths)
        status = 2 if is_unusable(files) else int(bool(worse))
        summary = [totals(files), f"{counted(len(worse), 'change')} for the worse since {baseline.path}"]
        remarks = [message for file in files for message in remarks_on(file)]
        messages = (messages if arguments.verbose else remarks) + worse
    if arguments.format == "json":
        print(as_json(files, status, worse))
    elif arguments.format == "github":
        print(as_annotations(messages, summary))
    else:
        print(as_text(messages, summary, colour=wants_colour()))
    return status
