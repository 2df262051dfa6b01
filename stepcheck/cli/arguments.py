"""The arguments that every checking command takes."""

from __future__ import annotations

import argparse

from ..run.options import DEFAULT_TIMEOUT, Options
from ..run.settings import checked_options, read_settings


def add_checking(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a script, a document, a folder of them, or - for standard input")
    add("--assume", action="append", default=[], metavar="LATEX", help="assume this in every file; may be repeated")
    add("--encoding", metavar="NAME", help="the documents' encoding (default: UTF-8)")
    add("--jobs", "-j", type=int, metavar="N", help="how many worker processes (default: one for each core, up to 8)")
    add("--no-cache", action="store_false", dest="cache", default=None, help="neither read nor write the cache")
    add("--timeout", type=float, metavar="SECONDS", help=f"the time limit for one step (default: {DEFAULT_TIMEOUT:g})")


def options_of(arguments: argparse.Namespace) -> Options:
    """The settings of the project, overridden by the call. Assumptions add up."""
    settings = read_settings()
    given = {name: value for name in Options._fields if (value := getattr(arguments, name, None)) is not None}
    given["assume"] = [*settings.assume, *arguments.assume]
    return checked_options(settings, given, "--{}")
