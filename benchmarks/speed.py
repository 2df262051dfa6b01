"""Start-up, growth and limits."""

from functools import partial

from . import inputs
from .measuring import ROOT, Item, duration

_SOURCES = ("linear_regression.py", "additive_noise.py")
_TRUE_STEP = "\n% stepcheck: claim\n\\[ (u+v)^2 = u^2 + 2uv + v^2 \\]\n"


def start(bench):
    """Small runs against a bare `import sympy`."""
    page = bench.write("page.md", inputs.page(0))
    scripts = [ROOT / "derivations" / name for name in _SOURCES]
    bare, one, two = bench.best(
        lambda: bench.once("-c", "import sympy"),
        lambda: bench.verify(page, "--no-cache", statuses=(0,)),
        lambda: bench.verify(*scripts, "--no-cache", "--jobs", 1, statuses=(0,)),
    )
    for work, run, target in (("A one-page document", one, 1), ("The two source derivations, one worker", two, 4)):
        ratio = run.seconds / bare.seconds
        measured = f"{ratio:.2f}× `import sympy` ({duration(run.seconds)} against {duration(bare.seconds)})"
        yield Item(f"{work}, uncached, whole process", measured, f"under {target}×", ratio < target)
    yield Item("The two source derivations, largest process", f"{two.megabytes:.0f} MB", "200 MB", two.megabytes < 200)


def growth(bench):
    """Ten times the steps, statements, definitions, terms in a line and pages."""
    for noun, size, text in (
        ("steps in a file", 20 * inputs.STEPS_ON_A_PAGE, lambda steps: inputs.page(0, steps // inputs.STEPS_ON_A_PAGE)),
        ("statements on a page", 150, inputs.statements),
        ("definitions", 200, inputs.definitions),
        ("terms in a line", 200, inputs.long_line),
    ):
        yield _tenfold(bench, noun, size, lambda n, text=text: bench.write(f"growth-{n}.md", text(n)))
    yield _tenfold(bench, "pages", 150, partial(inputs.book, bench))


def _tenfold(bench, noun, size, path_of):
    runs = (partial(bench.verify, path_of(n), "--no-cache", statuses=(0, 3)) for n in (size, 10 * size))
    small, large = bench.best(*runs)
    ratio = large.seconds / small.seconds
    measured = f"{ratio:.1f}× the time ({duration(large.seconds)} against {duration(small.seconds)})"
    return Item(f"{10 * size:,} {noun} against {size:,}", measured, "12×", ratio <= 12)


def limits(bench):
    """Unreasonable input, each followed by an ordinary step that must still be proved."""
    for name, text in inputs.hostile().items():
        run = bench.verify(bench.write("itself.tex", text + _TRUE_STEP), "--no-cache", statuses=(0, 1, 2, 3))
        *others, last = [step["verdict"] for step in run.steps()] or ["no step"]
        measured = f"{', '.join(dict.fromkeys(others)) or 'a note'}, in {duration(run.seconds)}, {run.megabytes:.0f} MB"
        met = last == "proved" and run.seconds < 11 and run.megabytes < 2000
        yield Item(name[0].upper() + name[1:], measured, "10 s, 2 GB", met)
