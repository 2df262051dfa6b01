"""Timing whole processes, and the rows of the table."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Item(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of its largest process."""
    output: str

    def files(self):
        return json.loads(self.output)["files"]

    def steps(self):
        return [step for file in self.files() for step in file["steps"]]


@dataclass
class Bench:
    """What every section is given."""

    scratch: Path
    repeats: int
    folder: Path | None
    sample: int | None
    cpu: bool
    against: Path | None
    """A checkout of another version."""

    def environment(self):
        """Keeps the cache out of the user's own, and lets Python keep its bytecode as it does once installed."""
        homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME"), str(self.scratch / "home"))
        return os.environ | homes | {"PYTHONDONTWRITEBYTECODE": ""}

    def once(self, *arguments, statuses=(0,), version=None):
        """Run this interpreter with the arguments, and with the package of another checkout if one is given."""
        environment = self.environment() | ({"PYTHONPATH": str(version.resolve())} if version else {})
        command = [sys.executable, *map(str, arguments)]
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            started = perf_counter()
            process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment, cwd=self.scratch)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = usage.ru_utime + usage.ru_stime if self.cpu else perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            text, complaint = output.read().decode(), errors.read().decode()
        if process.returncode not in statuses:
            raise RuntimeError(f"{' '.join(command)} exited with {process.returncode}: {(complaint or text)[-500:]}")
        return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), text)

    def verify(self, *arguments, statuses=(0, 1, 3), version=None):
        return self.once(
            "-m", "stepcheck", "verify", "--format", "json", *arguments, statuses=statuses, version=version
        )

    def best(self, *measurements):
        """The fastest run of each. They take turns, so that a busy spell of the machine meets them all."""
        rounds = [[measure() for measure in measurements] for _ in range(self.repeats)]
        return [min(runs) for runs in zip(*rounds, strict=True)]

    def write(self, name, text):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path


def duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"
