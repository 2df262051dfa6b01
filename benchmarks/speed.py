"""Start-up, reading, the cache, workers, growth and limits."""

import shutil
from functools import partial
from itertools import count

from . import inputs
from .measuring import ROOT, Item, duration

_SOURCES = ("linear_regression.py", "additive_noise.py")
_TRUE_STEP = "\n% stepcheck: claim\n\\[ (u+v)^2 = u^2 + 2uv + v^2 \\]\n"
#: Garbage is collected as rarely as in a worker, which is where the commands read.
_READING = """\
import gc, sys, time
from stepcheck.documents import read_document
gc.set_threshold(100_000)
clock = getattr(time, sys.argv[1])
started = clock()
sheets = list(map(read_document, sys.argv[2:]))
print(clock() - started)
"""


def start(bench):
    """Small runs against a bare `import sympy`."""
    page = bench.write("page.md", inputs.page(0))
    scripts = [ROOT / "derivations" / name for name in _SOURCES]
    bare, one, two = bench.best(
        lambda: bench.once("-c", "import sympy"),
        lambda: bench.verify(page, "--no-cache", statuses=(0,)),
        lambda: bench.verify(*scripts, "--no-cache", statuses=(0,)),
    )
    for work, run, target in (("A one-page document", one, 1), ("The two source derivations", two, 5)):
        ratio = run.seconds / bare.seconds
        measured = f"{ratio:.2f}× `import sympy` ({duration(run.seconds)} against {duration(bare.seconds)})"
        yield Item(f"{work}, uncached, whole process", measured, f"under {target}×", ratio < target)
    yield Item("The two source derivations, largest process", f"{two.megabytes:.0f} MB", "200 MB", two.megabytes < 200)


def reading(bench):
    """Reading lecture notes, with nothing checked."""

    def read(*paths):
        return float(bench.once("-c", _READING, "process_time" if bench.cpu else "perf_counter", *paths).output)

    paths = [bench.write(f"notes-{sections}.md", inputs.notes(sections)) for sections in (150, 1500)]
    small, large = bench.best(*(partial(read, path) for path in paths))
    megabytes = paths[1].stat().st_size / 1e6
    pace, ratio = large / megabytes, large / small
    yield Item(f"Reading {megabytes:.1f} MB of notes", f"{pace:.2f} s per MB", "1 s per MB", pace <= 1)
    measured = f"{ratio:.1f}× the time ({duration(large)} against {duration(small)})"
    yield Item("Reading those notes against a tenth as much", measured, "12×", ratio <= 12)
    if bench.folder and (pages := sorted(bench.folder.resolve().rglob("*.md"))):
        [seconds] = bench.best(partial(read, *pages))
        megabytes = sum(page.stat().st_size for page in pages) / 1e6
        yield Item(f"Reading the {megabytes:.1f} MB in `{bench.folder.name}`", f"{seconds / megabytes:.2f} s per MB")


def _folder(bench):
    """The folder to check: a copy of the caller's, or else a generated one."""
    if bench.folder is None:
        return inputs.book(bench, 150), "150 generated pages"
    return shutil.copytree(bench.folder, bench.scratch / "copy", dirs_exist_ok=True, copy_function=shutil.copyfile), (
        f"the folder `{bench.folder.name}`"
    )


def cache(bench):
    """Rechecking a folder after a one-line edit."""
    folder, name = _folder(bench)
    verify = partial(bench.verify, folder, statuses=(0, 1, 2, 3))
    documents = sorted((len(file["steps"]), file["path"]) for file in verify().files() if file["path"].endswith(".md"))
    edited, edits = documents[len(documents) // 2][1], count(2)

    def after_an_edit():
        with open(edited, "a", encoding="utf-8") as file:
            k = next(edits)
            file.write(f"\n$$ (u + {k})^2 = u^2 + {2 * k} u + {k * k} $$\n")
        return verify()

    uncached, cached = bench.best(lambda: verify("--no-cache"), after_an_edit)
    ratio = uncached.seconds / cached.seconds
    measured = f"{ratio:.1f}× faster than uncached ({duration(cached.seconds)} against {duration(uncached.seconds)})"
    yield Item(f"Rechecking {name} after a one-line edit", measured, "10×", ratio >= 10)


def jobs(bench):
    """Two workers against one."""
    folder, name = _folder(bench)
    verify = partial(bench.verify, folder, "--no-cache", "--jobs", statuses=(0, 1, 2, 3))
    one, two = bench.best(partial(verify, 1), partial(verify, 2))
    ratio = one.seconds / two.seconds
    measured = f"{ratio:.2f}× ({duration(two.seconds)} against {duration(one.seconds)})"
    yield Item(f"`--jobs 2` against `--jobs 1`, on {name}", measured, "1.7×", ratio >= 1.7)


def growth(bench):
    """Ten times the steps, definitions and terms in a line."""
    for noun, size, text in (
        ("steps in a file", 20 * inputs.STEPS_ON_A_PAGE, lambda steps: inputs.page(0, steps // inputs.STEPS_ON_A_PAGE)),
        ("definitions", 200, inputs.definitions),
        ("terms in a line", 200, inputs.long_line),
    ):
        yield _tenfold(bench, noun, size, lambda n, text=text: bench.write(f"growth-{n}.md", text(n)))[0]


def book(bench):
    """Ten times the pages."""
    row, large = _tenfold(bench, "pages", 150, partial(inputs.book, bench))
    yield row
    yield Item("1,500 pages, largest process", f"{large.megabytes:.0f} MB", "500 MB", large.megabytes < 500)


def _tenfold(bench, noun, size, path_of):
    runs = (partial(bench.verify, path_of(n), "--no-cache", statuses=(0,)) for n in (size, 10 * size))
    small, large = bench.best(*runs)
    ratio = large.seconds / small.seconds
    measured = f"{ratio:.1f}× the time ({duration(large.seconds)} against {duration(small.seconds)})"
    return Item(f"{10 * size:,} {noun} against {size:,}", measured, "12×", ratio <= 12), large


def limits(bench):
    """Unreasonable input, each followed by an ordinary step that must still be proved."""
    for name, text in inputs.hostile().items():
        run = bench.verify(bench.write("itself.tex", text + _TRUE_STEP), "--no-cache", statuses=(0, 1, 2, 3))
        *others, last = [step["verdict"] for step in run.steps()] or ["no step"]
        measured = f"{', '.join(dict.fromkeys(others)) or 'a note'}, in {duration(run.seconds)}, {run.megabytes:.0f} MB"
        met = last == "proved" and run.seconds < 11 and run.megabytes < 2000
        yield Item(name[0].upper() + name[1:], measured, "10 s, 2 GB", met)
