"""Prove or refute each step. Exit status: 0 all proved or assumed; 1 a step is refuted; 2 a wrong call, an unusable
file or no step at all; 3 nothing is refuted, but a step is conditional, open or unread."""

from __future__ import annotations

import argparse

from ..report.github import as_annotations
from ..report.json_report import as_json
from ..report.messages import messages_of
from ..report.records import exit_status
from ..report.summary import summary_of
from ..report.terminal import as_text, wants_colour
from ..run import check_paths
from .arguments import add_checking, options_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    add = parser.add_argument
    add("--format", choices=("text", "json", "github"), default="text", help="github writes annotations")
    add("--verbose", "-v", action="store_true", help="show every step, with its rules and inferences")


def run(arguments: argparse.Namespace) -> int:
    files = [file.record for file in check_paths(arguments.paths, options_of(arguments))]
    status = exit_status(files)
    messages = [message for file in files for message in messages_of(file, verbose=arguments.verbose)]
    if arguments.format == "json":
        print(as_json(files, status))
    elif arguments.format == "github":
        print(as_annotations(messages, summary_of(files)))
    else:
        print(as_text(messages, summary_of(files), colour=wants_colour()))
    return status
