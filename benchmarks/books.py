"""Real pages, and books that are made of them. Without a folder, generated notes stand in."""

import re
from functools import partial
from itertools import count, cycle

from stepcheck.documents.files import Kind, cut
from stepcheck.model import InputError
from stepcheck.run.files import find_files, is_python

from . import inputs
from .measuring import Item, duration

_ANY_STATUS = (0, 1, 2, 3)
_SPECIAL = re.compile(r"[\\{}%$#&_^~]")


def _paths(bench):
    if bench.folder is None:
        return [bench.write(f"notes/{number}.md", inputs.notes(20 + number)) for number in range(20)]
    return [path for path in find_files([str(bench.folder.resolve())], ()) if not is_python(path)]


def _as_latex(piece):
    match piece.kind:
        case Kind.WORDS:
            return _SPECIAL.sub(" ", piece.text)
        case Kind.HEADING if piece.level:
            return f"\n\\section{{{_SPECIAL.sub(' ', piece.text)}}}\n"
        case Kind.INLINE:
            return f"\\({piece.text}\\)"
        case Kind.DISPLAY:
            return f"\n\\begin{{align}}\n{piece.text.strip()}\n\\end{{align}}\n"
    return " "


def texts(bench):
    """The words and formulas of each page as plain LaTeX, so that pages of many authors can share a main file."""
    for path in _paths(bench):
        try:
            yield "".join(map(_as_latex, cut(str(path), None).pieces))
        except InputError:
            continue


def _book(bench, size, chapter_size=80_000):
    """A main file with chapters of that many bytes in all. The pages repeat if they are too few."""
    pages, chapters = cycle(texts(bench)), [""]
    while sum(map(len, chapters)) < size:
        chapters += [""] * (len(chapters[-1]) >= chapter_size)
        chapters[-1] += next(pages)
    paths = [bench.write(f"book/{at}.tex", f"\\chapter{{Part {at}}}\n{text}") for at, text in enumerate(chapters)]
    included = "".join(f"\\include{{{path.stem}}}\n" for path in paths)
    main = f"\\documentclass{{book}}\n\\begin{{document}}\n{included}\\end{{document}}\n"
    return bench.write("book/main.tex", main), paths


def pages(bench):
    """Steps a second and the slowest step, beside another version if one is given."""
    verify = partial(bench.verify, *_paths(bench), "--no-cache", statuses=_ANY_STATUS)
    others = [partial(verify, version=bench.against)] if bench.against else []
    bare, ours, *theirs = bench.best(lambda: bench.once("-c", "import sympy"), verify, *others)
    pace = len(ours.steps()) / ours.seconds
    yield Item(f"{len(ours.steps()):,} steps of {len(ours.files())} pages, uncached", f"{pace:.0f} steps a second")
    for other in theirs:
        ratio = pace / (other_pace := len(other.steps()) / other.seconds)
        measured = f"{ratio:.2f}× its {other_pace:.0f} steps a second"
        yield Item("The same, against the other version", measured, "3×", ratio >= 3)
    ratio = (slowest := max(step["seconds"] for step in ours.steps())) / bare.seconds
    yield Item("The slowest of those steps", f"{ratio:.1f}× `import sympy` ({duration(slowest)})", "3×", ratio <= 3)


def jobs(bench):
    """Two workers against one, on a main file with many chapters."""
    main, chapters = _book(bench, 600_000, chapter_size=30_000)
    verify = partial(bench.verify, main, "--no-cache", "--jobs", statuses=_ANY_STATUS)
    one, two = bench.best(partial(verify, 1), partial(verify, 2))
    ratio = one.seconds / two.seconds
    measured = f"{ratio:.2f}× ({duration(two.seconds)} against {duration(one.seconds)})"
    yield Item(
        f"`--jobs 2` against `--jobs 1`, a main file with {len(chapters)} chapters", measured, "1.7×", ratio >= 1.7
    )


def recheck(bench):
    """A book of 5 MB after an edit to one chapter, against its first check."""
    main, chapters = _book(bench, 5_000_000)
    verify, edits = partial(bench.verify, main, statuses=_ANY_STATUS), count(2)

    def after_an_edit():
        k, path = next(edits), chapters[len(chapters) // 2]
        step = f"\n\\[ (u + {k})^2 = u^2 + {2 * k} u + {k * k} \\]\n"
        path.write_text(path.read_text("utf-8").replace("\n", step, 1), "utf-8")
        return verify()

    cold, [again] = verify(), bench.best(after_an_edit)
    share = again.seconds / cold.seconds
    measured = f"{share:.1%} of a cold run ({duration(again.seconds)} against {duration(cold.seconds)})"
    yield Item(f"Rechecking a 5 MB book of {len(cold.steps()):,} steps after an edit", measured, "5%", share <= 0.05)
    yield Item("That book, largest process", f"{cold.megabytes:.0f} MB", "500 MB", cold.megabytes < 500)
