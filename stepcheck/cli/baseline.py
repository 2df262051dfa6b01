"""Record today's verdicts, assumptions and labelled results, so that `verify --baseline` fails when one gets worse."""

from __future__ import annotations

import argparse

from ..baseline import Baseline
from ..report.messages import counted, remarks_on
from ..report.records import is_problem, is_unusable
from ..report.summary import totals
from ..report.terminal import as_text, wants_colour
from ..run import check_paths
from .arguments import add_checking, options_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    parser.add_argument("--out", default="stepcheck-baseline.json", metavar="FILE", help="default: %(default)s")


def run(arguments: argparse.Namespace) -> int:
    path = arguments.out
    Baseline.read_or_start(path)  # so that a file which is no baseline is refused before the work
    files = [file.record for file in check_paths(arguments.paths, options_of(arguments))]
    if is_unusable(files):
        ending = f"{path} was not written"
    else:
        Baseline.record(path, files, arguments.paths)
        problems = sum(is_problem(step) for file in files for step in file["steps"])
        ending = f"wrote {path}" + f", which accepts {counted(problems, 'problem')}" * bool(problems)
    remarks = (message for file in files for message in remarks_on(file))
    print(as_text(remarks, [totals(files), ending], colour=wants_colour()))
    return 2 if is_unusable(files) else 0
