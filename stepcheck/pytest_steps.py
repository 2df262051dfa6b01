"""Each step and finding as a pytest item. Collecting only reads a file; its first item to run checks it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from .report.messages import Message, messages_of
from .report.records import FileRecord, StepRecord
from .report.terminal import as_text
from .run import check_paths
from .run.files import is_checkable, is_excluded, is_python
from .run.options import UsageError
from .run.pool import Pool
from .run.settings import read_settings

_COLLECTION = pytest.StashKey["StepCollection"]()


class StepCollection:
    def __init__(self, config: pytest.Config) -> None:
        try:
            self.options = read_settings(str(config.rootpath))
        except UsageError as error:
            raise pytest.UsageError(str(error)) from error
        self.config = config
        self.pool = Pool(1)
        config.add_cleanup(self.pool.close)
        config.addinivalue_line("markers", "stepcheck: a step or finding of a derivation")
        config.stash[_COLLECTION] = self

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Steps | None:
        """A script named on the command line would otherwise be imported as a test module too."""
        return self._steps(module_path, parent)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Steps | None:
        offered_as_module = is_python(file_path.name) and parent.session.isinitpath(file_path)
        return None if offered_as_module else self._steps(file_path, parent)

    def _steps(self, path: Path, parent: pytest.Collector) -> Steps | None:
        asked = self.config.getoption("stepcheck") or any(
            path.is_relative_to(os.path.normpath(root)) for root in self.config.getini("stepcheck_paths")
        )
        if not asked or any(map(path.match, ("conftest.py", *self.config.getini("python_files")))):
            return None
        wanted = not is_excluded(str(path), self.options.exclude) and is_checkable(str(path))
        return Steps.from_parent(parent, path=path) if wanted else None


class Steps(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        listed = self._record(read_only=True)
        if listed["error"]:  # as an error of collection it would stop the other files
            yield StepItem.from_parent(self, name="file", line=1, part="error", position=0)
            return
        seen: Counter[str] = Counter()
        for part, steps in _parts(listed):
            for position, step in enumerate(steps):
                place = f"cell{step['cell']}-" * (step["cell"] is not None) + f"line{step['line']}"
                name = "finding-" * (part == "findings") + place + f"-{step['label']}" * bool(step["label"])
                seen[name] += 1
                name += f".{seen[name]}" * (seen[name] > 1)
                yield StepItem.from_parent(self, name=name, line=step["line"], part=part, position=position)

    @cached_property
    def checked(self) -> FileRecord:
        return self._record(read_only=False)

    def _record(self, read_only: bool) -> FileRecord:
        collection = self.config.stash[_COLLECTION]
        path = self.path.relative_to(Path.cwd()) if self.path.is_relative_to(Path.cwd()) else self.path
        return check_paths([path], collection.options, read_only=read_only, pool=collection.pool)[0].record


def _parts(file: FileRecord) -> list[tuple[str, list[StepRecord]]]:
    return [("steps", file["steps"]), ("findings", [finding["quoted"] for finding in file["findings"]])]


class StepItem(pytest.Item):
    """Passes if `verify` would have nothing to say about it."""

    def __init__(self, *, line: int, part: str, position: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line, self.part, self.position = line, part, position
        self.add_marker("stepcheck")

    def runtest(self) -> None:
        if problems := self._problems():
            pytest.fail(as_text(problems), pytrace=False)

    def _problems(self) -> list[Message]:
        assert isinstance(self.parent, Steps)
        file = self.parent.checked
        alone = file.copy()
        alone["notes"] = []
        alone["steps"] = file["steps"][self.position : self.position + (self.part == "steps")]
        alone["findings"] = file["findings"][self.position : self.position + (self.part == "findings")]
        if self.part != "error" and not (alone["steps"] or alone["findings"] or alone["error"]):
            alone["error"] = "the file has changed since its steps were collected"
        return list(messages_of(alone))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name
