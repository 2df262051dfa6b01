"""Write handouts of scripts and documents that verify. Exit status: 0 all were written; 2 a wrong call, or a file that
cannot be used or written; otherwise, for a derivation that does not verify, that of `verify`."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..handout import DEFAULT_FORMATS, Edition, HandoutError, write_handout
from ..handout.files import is_handout, names_of
from ..handout.rendering import TEMPLATES
from ..handout.writing import check_formats
from ..report.records import exit_status
from ..report.terminal import harmless, show
from ..run import CheckedFile, check_paths
from ..run.files import find_files
from ..run.options import Options, UsageError
from ..run.pool import Pool
from ..run.workings import Workings
from .arguments import add_checking, options_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser)
    add = parser.add_argument
    add("--to", default=",".join(DEFAULT_FORMATS), metavar="FORMATS", help="of md,tex,html,pdf (default: %(default)s)")
    add("--edition", choices=[edition.value for edition in Edition], default="full", help="a worksheet has blanks")
    add("--out", default="build", type=Path, metavar="DIR", help="the folder to write to (default: %(default)s)")
    add("--detail", action="store_true", help="print the working of each step: the lines that its author skipped")
    add("--draft", action="store_true", help="also write what does not verify, with its doubtful steps marked")
    add("--pack", metavar="NAME", help="bind everything into one course pack with contents, in files of this name")
    add("--title", help="the course pack's title (default: its name)")
    add("--templates", type=Path, metavar="DIR", help="a folder of templates that replace those of the same name")


def run(arguments: argparse.Namespace) -> int:
    formats = _formats(arguments)
    _check_folders(arguments)
    options = options_of(arguments)
    with Pool(options.jobs) as pool:
        return _write_all(arguments, formats, options, pool)


def _write_all(arguments: argparse.Namespace, formats: list[str], options: Options, pool: Pool) -> int:
    found = [
        at for at in find_files(arguments.paths, options.exclude) if at in arguments.paths or not is_handout(Path(at))
    ]
    files = check_paths(found, options, keep_sheets=True, pool=pool)
    files = [file for file in files if file.record["path"] in arguments.paths or _has_content(file)]
    if not files:
        raise UsageError("no step was found, so there is nothing to hand out")
    if failing := [file.record for file in files if exit_status([file.record])]:
        show(failing)
    paths = [file.record["path"] for file in files]
    groups = (
        {arguments.pack: files} if arguments.pack else {n: [f] for n, f in zip(names_of(paths), files, strict=True)}
    )
    workings = Workings(options, pool)
    if arguments.edition != Edition.WORKSHEET and (arguments.detail or "html" in formats):
        wanted = (group for group in groups.values() if arguments.draft or not any(f.record in failing for f in group))
        workings.find_all(sheet for group in wanted for file in group for sheet in file.sheets)
    statuses = {_write(name, group, formats, arguments, found, workings) for name, group in groups.items()}
    return next((status for status in (2, 1, 3) if status in statuses), 0)


def _has_content(file: CheckedFile) -> bool:
    return bool(file.record["error"] or file.record["steps"] or file.record["findings"])


def _formats(arguments: argparse.Namespace) -> list[str]:
    formats = list(dict.fromkeys(name.strip().lower() for name in arguments.to.split(",")))
    try:
        check_formats(formats)
    except HandoutError as error:
        raise UsageError(error) from error
    return formats


def _check_folders(arguments: argparse.Namespace) -> None:
    if arguments.out.exists() and not arguments.out.is_dir():
        raise UsageError(f"--out: {arguments.out} is not a folder")
    if arguments.pack is not None and (not arguments.pack.strip(". ") or Path(arguments.pack).name != arguments.pack):
        raise UsageError("--pack takes a file's name, without a folder; --title and --out give the rest")
    if arguments.title is not None and not arguments.pack:
        raise UsageError("--title is for a course pack: give --pack NAME too")
    if arguments.detail and arguments.edition == Edition.WORKSHEET:
        raise UsageError("--detail would show a worksheet's answers; give it with --edition solutions")
    if arguments.templates:
        known = sorted(path.name for path in TEMPLATES.glob("*.j2"))
        if not any((arguments.templates / name).is_file() for name in known):
            raise UsageError(f"--templates: {arguments.templates} is no folder with one of {', '.join(known)}")


def _write(
    name: str,
    files: list[CheckedFile],
    to: list[str],
    arguments: argparse.Namespace,
    inputs: list[str],
    workings: Workings,
) -> int:
    """Write one handout, say so, and give its exit status."""
    subject = arguments.pack or files[0].record["path"]
    status = exit_status([file.record for file in files])
    if status == 2:
        _warn(f"{subject}: no handout was written")
        return 2
    try:
        written = write_handout(
            [sheet for file in files for sheet in file.sheets],
            name,
            arguments.out,
            to=to,
            edition=arguments.edition,
            title=arguments.title or arguments.pack,
            draft=arguments.draft,
            templates=arguments.templates,
            inputs=inputs,
            detail=arguments.detail,
            workings=workings,
            source=str(arguments.out) if arguments.pack else subject,  # a pack is the same pack whatever its inputs
        )
    except (HandoutError, OSError) as error:
        _warn(f"{subject}: no handout was written: {error}")
        return status if status and not arguments.draft else 2
    for warning in written.warnings:
        _warn(f"{subject}: {warning}")
    print(harmless(f"wrote {', '.join(map(str, written.paths))}" + " as a draft" * bool(status)))
    return 0


def _warn(message: str) -> None:
    sys.stdout.flush()
    print(f"stepcheck: {harmless(message)}", file=sys.stderr)
