"""Prove or refute each step. Exit status: 0 all proved or assumed; 1 a step is refuted; 2 a wrong call, an unusable
file or no step at all; 3 nothing is refuted, but a step is conditional, open or unread."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ..report.json_report import as_json
from ..report.messages import Message, counted, fails, messages_of, remarks_on
from ..report.records import exit_status
from ..report.summary import totals
from ..report.terminal import as_text, text_report, wants_colour
from ..run import CheckedFile, Options, check_paths
from ..run.options import FAIL_ON, UsageError
from ..run.pool import Pool
from .arguments import add_checking, options_of
from .offers import offers_for
from .streams import complain

if TYPE_CHECKING:
    from ..baseline import Baseline


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    add = parser.add_argument
    formats = ("text", "json", "github", "html")
    add("--format", choices=formats, default="text", help="github writes annotations, and html the marked pages")
    add("--verbose", "-v", action="store_true", help="show every step, with its rules and inferences")
    add("--fail-on", choices=FAIL_ON, help="mistake: only for a refuted or suspect step, or an unusable file")
    add("--baseline", metavar="FILE", help="fail only for what got worse since `stepcheck baseline` wrote the file")
    add("--watch", action="store_true", help="check again after each save, until Ctrl-C")
    add("--allow-empty", action="store_true", help="let it pass that no step is found")


def run(arguments: argparse.Namespace) -> int:
    if arguments.watch and arguments.format == "html":
        raise UsageError("--format html writes one file, so it does not go with --watch")
    if arguments.watch:
        from .watching import watch

        is_json = arguments.format == "json"
        watch(arguments.paths, arguments.baseline, partial(_prepare, arguments), partial(complain, in_json=is_json))
    options, report = _prepare(arguments)
    with Pool(options.jobs) as pool:
        return report(check_paths(arguments.paths, options, pool=pool), pool)


def _prepare(arguments: argparse.Namespace) -> tuple[Options, Callable[[Sequence[CheckedFile], Pool], int]]:
    options, baseline = options_of(arguments), None
    if arguments.baseline is not None:
        from ..baseline import Baseline

        baseline = Baseline.read(arguments.baseline)
    return options, partial(_report, arguments, options.fail_on, baseline)


def _report(
    arguments: argparse.Namespace, fail_on: str, baseline: Baseline | None, checked: Sequence[CheckedFile], pool: Pool
) -> int:
    files, verbose = [file.record for file in checked], arguments.verbose
    status, summary = exit_status(files, arguments.allow_empty, fail_on), [totals(files)]
    messages = (message for file in files for message in messages_of(file, verbose=verbose))
    worse: list[Message] | None = None
    if baseline:
        from ..baseline import regressions

        worse = regressions(baseline, files, arguments.paths)
        status = 2 if status == 2 else int(any(fails(message, fail_on) for message in worse))
        summary.append(f"{counted(len(worse), 'change')} for the worse since {baseline.path}")
        remarks = (message for file in files for message in remarks_on(file))
        messages = (message for message in (*(messages if verbose else remarks), *worse))
    if arguments.format == "json":
        print(as_json(files, status, worse))
    elif arguments.format == "html":
        from ..marked import marked_page

        sys.stdout.buffer.write(marked_page(checked, worse or ()).encode(errors="replace"))
    elif arguments.format == "github":
        from ..report.github import as_annotations

        print(as_annotations(messages, summary))
    elif baseline:
        print(as_text(messages, summary, colour=wants_colour()))
    else:
        print(text_report(files, verbose=verbose, colour=wants_colour(), offers=offers_for(checked, verbose, pool)))
    return status
