"""The other ways in, each on a small and a large input."""

import subprocess
import sys
from time import perf_counter, sleep

from . import inputs
from .measuring import Item, duration

_CHAINS = (5, 250)
_SECONDS_BETWEEN_SAVES = 0.3
_TIMED_CHECKS = """
from time import perf_counter

for _ in range(2):
    started = perf_counter()
    d.check()
    print(perf_counter() - started)
"""


def api(bench):
    """`Derivation.check`, for the first time and again."""
    for chains in _CHAINS:
        path = bench.write("api.py", inputs.script(chains) + _TIMED_CHECKS)
        [run] = bench.best(lambda path=path: bench.once(path))
        first, again = (duration(float(seconds)) for seconds in run.output.split()[-2:])
        yield Item(f"Python API, {2 * chains} steps", f"{first}, then {again}; {duration(run.seconds)} in all")


def plugin(bench):
    """The pytest plugin against the command, and what it costs a project that does not use it."""
    pytest = ("-m", "pytest", "-q", "-p", "no:cacheprovider")
    bench.write("plugin/pyproject.toml", "[tool.pytest.ini_options]\n[tool.stepcheck]\ncache = false\n")
    for length in (1, 100):
        path = bench.write("plugin/page.md", inputs.page(0, length))
        tested, verified = bench.best(
            lambda path=path: bench.once(*pytest, "--stepcheck", path),
            lambda path=path: bench.verify(path, "--no-cache"),
        )
        measured = f"{duration(tested.seconds)} (`verify`: {duration(verified.seconds)})"
        yield Item(f"pytest plugin, {length * inputs.STEPS_ON_A_PAGE:,} steps", measured)
    other = bench.write("plugin/test_other.py", "def test_other():\n    pass\n")
    idle, absent = bench.best(lambda: bench.once(*pytest, other), lambda: bench.once(*pytest, "-pno:stepcheck", other))
    yield Item("pytest plugin, not asked for", f"{duration(idle.seconds)} (disabled: {duration(absent.seconds)})")


def watch(bench):
    """From a save to its report, under `--watch`."""
    for pages in (1, 150):
        folder = inputs.book(bench, pages)
        command = [sys.executable, "-m", "stepcheck", "verify", "--watch", "--format", "json", folder]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=bench.environment()
        ) as process:
            try:
                process.stdout.readline()
                delays = [_delay(process, folder / "0" / "page-0.md", k) for k in range(2, 3 + bench.repeats)]
            finally:
                process.terminate()
        yield Item(f"`--watch`, from a save to the report, {pages} page{'s' * (pages > 1)}", duration(min(delays)))


def _delay(process, path, k):
    sleep(_SECONDS_BETWEEN_SAVES)
    started, step = perf_counter(), f"{k} u + u = {k + 1} u"
    path.write_text(inputs.page(0) + inputs.claim(step), "utf-8")
    if not any(step.encode() in report for report in process.stdout):
        raise RuntimeError("--watch stopped")
    return perf_counter() - started


def handouts(bench):
    """Each handout format, with the check uncached."""
    scripts = [bench.write(f"handout_{chains}.py", inputs.script(chains)) for chains in _CHAINS]
    for form in ("md", "tex", "html", "pdf"):
        command = ("-m", "stepcheck", "handout", "--no-cache", "--to", form, "--out", bench.scratch / "build")
        runs = bench.best(*(lambda path=path, command=command: bench.once(*command, path) for path in scripts))
        steps = " and ".join(str(2 * chains) for chains in _CHAINS)
        yield Item(f"`handout --to {form}`, {steps} steps", " and ".join(duration(run.seconds) for run in runs))


def explain(bench):
    """The working of one step, with the check uncached."""
    paths = [bench.write(f"explained-{length}.md", inputs.page(0, length)) for length in (1, 40)]
    command = ("-m", "stepcheck", "explain", "--no-cache")
    runs = bench.best(*(lambda path=path: bench.once(*command, f"{path}:8") for path in paths))
    steps = f"{inputs.STEPS_ON_A_PAGE} and {40 * inputs.STEPS_ON_A_PAGE}"
    yield Item(f"`explain`, in a file of {steps} steps", " and ".join(duration(run.seconds) for run in runs))
