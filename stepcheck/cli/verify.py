"""Prove or refute each step. Exit status: 0 all proved or assumed; 1 a step is refuted; 2 a wrong call, an unusable
file or no step at all; 3 nothing is refuted, but a step is conditional, open or unread."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..report.github import as_annotations
from ..report.json_report import as_json
from ..report.messages import Message, counted, messages_of, remarks_on
from ..report.records import FileRecord, exit_status
from ..report.summary import summary_of, totals
from ..report.terminal import as_text, wants_colour
from ..run import Options, check_paths
from .arguments import add_checking, options_of
from .streams import complain

if TYPE_CHECKING:
    from ..baseline import Baseline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    add = parser.add_argument
    add("--format", choices=("text", "json", "github"), default="text", help="github writes annotations")
    add("--verbose", "-v", action="store_true", help="show every step, with its rules and inferences")
    add("--baseline", metavar="FILE", help="fail only for what got worse since `stepcheck baseline` wrote the file")
    add("--watch", action="store_true", help="check again after each save, until Ctrl-C")
    add("--allow-empty", action="store_true", help="let it pass that no step is found")


def run(arguments: argparse.Namespace) -> int:
    if arguments.watch:
        from .watching import watch

        is_json = arguments.format == "json"
        watch(arguments.paths, arguments.baseline, partial(_prepare, arguments), partial(complain, in_json=is_json))
    options, report = _prepare(arguments)
    return report([file.record for file in check_paths(arguments.paths, options)])


def _prepare(arguments: argparse.Namespace) -> tuple[Options, Callable[[Sequence[FileRecord]], int]]:
    options, baseline = options_of(arguments), None
    if arguments.baseline is not None:
        from ..baseline import Baseline

        baseline = Baseline.read(arguments.baseline)
    return options, partial(_report, arguments, baseline)


def _report(arguments: argparse.Namespace, baseline: Baseline | None, files: Sequence[FileRecord]) -> int:
    status, summary = exit_status(files, arguments.allow_empty), summary_of(files)
    messages = [message for file in files for message in messages_of(file, verbose=arguments.verbose)]
    worse: list[Message] | None = None
    if baseline:
        from ..baseline import regressions

        worse = regressions(baseline, files, arguments.paths)
        status = 2 if status == 2 else int(bool(worse))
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
