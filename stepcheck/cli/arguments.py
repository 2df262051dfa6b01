"""The arguments that every checking command takes."""

from __future__ import annotations

import argparse
import os

from ..run.options import DEFAULT_TIMEOUT, Options, UsageError
from ..run.settings import checked_options, read_settings


def add_checking(
    parser: argparse.ArgumentParser, paths: str = "a script, a document, a folder of them, or - for standard input"
) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help=paths)
    add("--assume", action="append", default=[], metavar="LATEX", help="assume this in every file; may be repeated")
    add("--encoding", metavar="NAME", help="the documents' encoding (default: UTF-8)")
    add("--preamble", action="append", metavar="FILE", help="macros for documents that have none; may be repeated")
    add("--jobs", "-j", type=int, metavar="N", help="how many worker processes (default: one for each core, up to 8)")
    add("--no-cache", action="store_false", dest="cache", default=None, help="neither read nor write the cache")
    add("--timeout", type=float, metavar="SECONDS", help=f"the time limit for one step (default: {DEFAULT_TIMEOUT:g})")


def options_of(arguments: argparse.Namespace) -> Options:
    """The settings of the project, overridden by the call. Assumptions add up."""
    settings = read_settings()
    given = {
        name.replace("_", "-"): value
        for name in Options._fields
        if (value := getattr(arguments, name, None)) is not None
    }
    given["assume"] = [*settings.assume, *arguments.assume]
    options = checked_options(settings, given, "--{}")
    if missing := [path for path in arguments.preamble or () if not os.path.isfile(path)]:
        raise UsageError(f"--preamble: {missing[0]} is not a file")
    return options
