"""Write into documents the directives that settle their steps: `assume` for what is taken for granted, and `given` for
a law from outside. Each is tried first, and kept only if it improves a verdict and harms none. Only comments are added.
Exit status: 0, or 2 if a file could not be used or written."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import unified_diff

from ..advice.annotating import Annotation, annotation_of
from ..advice.comments import Comment, Unwritable, text_of
from ..advice.saving import save
from ..report.messages import Message, counted
from ..report.records import FileRecord, count_verdicts
from ..report.terminal import as_text, harmless, wants_colour
from ..run import check_paths
from ..run.files import STANDARD_INPUT, is_excluded, is_pipe, is_python, unknown_suffix
from ..run.options import UsageError
from ..run.pool import Pool
from .arguments import add_checking, options_of

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_checking(parser, "a document, or a folder of them")
    parser.add_argument("--diff", action="store_true", help="only show the changes, as a patch")


def run(arguments: argparse.Namespace) -> int:
    options, paths = options_of(arguments), _documents(arguments.paths)
    with Pool(options.jobs) as pool:
        files = check_paths(paths, options._replace(exclude=(*options.exclude, "*.[pP][yY]")), pool=pool)
        named = set(map(os.path.realpath, paths))
        found = annotation_of(
            files,
            pool,
            lambda place: os.path.realpath(place.path) in named or not is_excluded(place.path, options.exclude),
        )
    errors = [Message("error", file.record["error"], file.job.path) for file in files if file.record["error"]]
    errors += (Message("error", f"not changed: {cause}", path) for path, cause in found.refusals.items())
    lines: list[str] = []
    for real, comments in found.comments.items():
        path, old, new = comments[0].path, found.before[real], found.after[real]
        assert isinstance(old, bytes) and isinstance(new, bytes)
        if arguments.diff:
            _show(path, old, new, options.encoding)
            continue
        try:
            save(real, old, new)
        except (Unwritable, OSError) as error:
            errors.append(Message("error", f"not changed: {getattr(error, 'strerror', None) or error}", path))
        else:
            lines += (path, *map(_listed, comments))
    if arguments.diff or not errors:
        lines += ["", *_summary([file.record for file in files], found, arguments.diff)][not lines :]
    print(as_text(errors, lines, colour=wants_colour()), file=sys.stderr if arguments.diff else sys.stdout)
    return 2 if errors else 0


def _documents(paths: Sequence[str]) -> list[str]:
    """A shell's pattern may name scripts too. They are passed over, and never run."""
    for path in paths:
        if path in (STANDARD_INPUT, "/dev/stdin") or is_pipe(path):
            raise UsageError("annotate needs files or folders, not standard input or a pipe")
    documents = [path for path in paths if not (os.path.isfile(path) and (is_python(path) or unknown_suffix(path)))]
    if not documents:
        raise UsageError(f"{paths[0]}: annotate writes only into Markdown, LaTeX and notebooks")
    return documents


def _listed(comment: Comment) -> str:
    return f"{f'cell {comment.cell}:' * (comment.cell is not None) + str(comment.line):>5} | {comment.text}"


def _summary(before: Sequence[FileRecord], found: Annotation, is_dry: bool) -> Iterator[str]:
    old, new = count_verdicts(before), count_verdicts(found.records)
    if number := sum(map(len, found.comments.values())):
        where = f"{counted(number, 'directive')} to {counted(len(found.comments), 'file')}"
        gains = Counter(new) - Counter(old)
        words = {"proved": "proved", "conditional": "conditional", "assumed": "assumed (not checked)"}
        gained = ", ".join(f"{gains[verdict]:,} more {word}" for verdict, word in words.items() if gains[verdict])
        yield f"{'would add' if is_dry else 'added'} {where}: {gained}"
        yield "read them: each is now your claim, so delete any that you do not mean"
    else:
        yield "nothing to add"
    if new["conditional"]:
        yield f"still conditional: {counted(new['conditional'], 'step')}; `stepcheck verify -v` says on what"


def _show(path: str, old: bytes, new: bytes, encoding: str | None) -> None:
    """A patch is made of the file's own bytes. On a terminal it is text, and harmless."""
    codec = "latin-1"  # which takes any bytes there and back
    to_terminal = sys.stdout.isatty()
    before, after = (_LINE.findall(text_of(data, encoding if to_terminal else codec)) for data in (old, new))
    name = path if to_terminal else os.fsencode(path).decode(codec)
    for line in unified_diff(before, after, f"a/{name}\t", f"b/{name}\t"):
        if to_terminal:
            shown = harmless(line.rstrip())
            print(f"\x1b[32m{shown}\x1b[0m" if line[0] == "+" and wants_colour() else shown)
        else:
            ending = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
            sys.stdout.buffer.write((line + ending).encode(codec))
    sys.stdout.flush()
