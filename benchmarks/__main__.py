"""Measure stepcheck against its targets, and print a Markdown table. The exit status is 1 if one is missed."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from . import authoring, books, claims, interfaces, speed
from .measuring import Bench, Item

SECTIONS = {
    section.__name__: section
    for section in (
        *(claims.accuracy, claims.sympy, claims.maxima),
        *(books.pages, books.jobs, books.recheck),
        *(speed.start, speed.growth, speed.limits),
        *(interfaces.api, interfaces.plugin, interfaces.watch, interfaces.handouts, interfaces.explain),
        *(authoring.editor, authoring.annotate, authoring.marked),
    )
}


def _arguments():
    listing = "\n".join(f"  {name:10} {section.__doc__}" for name, section in SECTIONS.items())
    parser = argparse.ArgumentParser(
        "python -m benchmarks", None, __doc__, f"sections:\n{listing}", formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all")
    parser.add_argument("--folder", type=Path, help="real pages, from which the large inputs are made")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another version to run beside, in `pages`")
    parser.add_argument("--repeats", type=int, default=3, help="keep the fastest of this many runs (default: 3)")
    parser.add_argument("--sample", type=int, metavar="N", help="use about N of the claims")
    parser.add_argument("--cpu", action="store_true", help="time whole processes in CPU seconds, for a busy machine")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}")
    return arguments


def _rows(name, bench):
    try:
        yield from SECTIONS[name](bench)
    except RuntimeError as error:
        print(error, file=sys.stderr)
        yield Item(name, "did not run", met=False)


def main():
    arguments = _arguments()
    clock = "CPU" if arguments.cpu else "wall-clock"
    machine = f"{os.cpu_count()} cores, {platform.machine()}, {platform.system()}, Python {platform.python_version()}"
    print(f"{machine}; {clock} time, best of {arguments.repeats}.\n\n| Work | Measured | Target |\n|---|---|---|")
    missed = False
    for name in arguments.sections or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(
                Path(scratch).resolve(), **{key: value for key, value in vars(arguments).items() if key != "sections"}
            )
            for row in _rows(name, bench):
                missed |= row.met is False
                print(f"| {row.work} | {row.measured} | {row.target}{' **missed**' * (row.met is False)} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
