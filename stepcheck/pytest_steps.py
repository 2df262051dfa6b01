"""Each step and finding as a pytest item. Collecting only reads a file; its first item to run checks it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from .report.messages import Message, fails, messages_of, place_of
from .report.records import FileRecord, StepRecord, empty_record, steps_and_findings
from .report.terminal import as_text, harmless
from .run import check_paths
from .run.files import find_files, is_checkable, is_python
from .run.options import UsageError
from .run.pool import Pool
from .run.settings import checked_options, read_settings

if TYPE_CHECKING:
    from .baseline import Baseline

_COLLECTION = pytest.StashKey["StepCollection"]()


class StepCollection:
    def __init__(self, config: pytest.Config) -> None:
        start = config.invocation_params.dir
        try:
            self.options = read_settings(str(start if start.is_relative_to(config.rootpath) else config.rootpath))
            if fail_on := config.getoption("stepcheck_fail_on"):
                self.options = checked_options(self.options, {"fail-on": fail_on}, "--stepcheck-{}")
            self.baseline = _baseline_of(config)
        except UsageError as error:
            raise pytest.UsageError(str(error)) from error
        self.config = config
        self._checked: dict[Path, FileRecord] = {}
        self.pool = Pool(1)
        config.add_cleanup(self.pool.close)
        config.addinivalue_line("markers", "stepcheck: a step or finding of a derivation")
        config.stash[_COLLECTION] = self

    @cached_property
    def paths(self) -> list[str]:
        """Those of the call that may hold steps."""
        start = self.config.invocation_params.dir
        named = [_absolute(start / argument.partition("::")[0]) for argument in self.config.args]
        if not self.config.getoption("stepcheck"):
            always = list(map(_absolute, self.config.getini("stepcheck_paths")))
            pairs = ((path, root) for path in named for root in always)
            named = [max(pair) for pair in pairs if max(pair).is_relative_to(min(pair))]
        return [_from_here(path) for path in named if not is_python(path.name) or is_checkable(str(path))]

    @cached_property
    def files(self) -> dict[Path, FileRecord | None]:
        """What `verify` would check on the same paths, less pytest's own modules. A document comes with its steps."""
        paths = self.paths
        without_scripts = self.options._replace(exclude=(*self.options.exclude, "*.py"))
        others = [path for path in paths if not is_python(path)]
        listed = check_paths(others, without_scripts, read_only=True, pool=self.pool)
        files: dict[Path, FileRecord | None] = {_absolute(file.record["path"]): file.record for file in listed}
        files |= {_absolute(path): None for path in find_files(paths, self.options.exclude) if is_python(path)}
        modules = ("conftest.py", *self.config.getini("python_files"))
        return {path: record for path, record in files.items() if not any(map(path.match, modules))}

    def record(self, path: Path, read_only: bool = False) -> FileRecord:
        if path not in self._checked:
            [file] = check_paths([_from_here(path)], self.options, read_only=read_only, pool=self.pool)
            if read_only:
                return file.record
            self._checked[path] = file.record
        return self._checked[path]

    @cached_property
    def regressions(self) -> list[Message]:
        """Of all the files together, since mathematics may have moved from one to another."""
        from .baseline import regressions

        return regressions(self.baseline, list(map(self.record, self.files)), self.paths) if self.baseline else []

    @cached_property
    def regressions_by_place(self) -> dict[str, list[Message]]:
        by_place: dict[str, list[Message]] = {}
        for message in self.regressions:
            by_place.setdefault(place_of(message.step) if message.step else "", []).append(message)
        return by_place

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        if self.baseline and self.paths and not any("::" in argument for argument in self.config.args):
            items.append(BaselineItem.from_parent(session, name="baseline", nodeid=f"{self.baseline.path}::baseline"))

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """By default pytest keeps out of a folder named `dist`, which here may well be about distributions."""
        folder = next((path for path in (collection_path, *collection_path.parents) if path.name == "dist"), None)
        if folder is None or folder not in self._holding or self.config.rootpath.is_relative_to(folder):
            return None
        if any(collection_path.is_relative_to(_absolute(path)) for path in self.config.getoption("ignore") or ()):
            return None
        return collection_path not in self._holding

    @cached_property
    def _holding(self) -> set[Path]:
        return {place for path in self.files for place in (path, *path.parents)}

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Steps | None:
        """A script named on the command line would otherwise be imported as a test module too."""
        return self._steps(module_path, parent)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Steps | None:
        offered_as_module = is_python(file_path.name) and parent.session.isinitpath(file_path)
        return None if offered_as_module else self._steps(file_path, parent)

    def _steps(self, path: Path, parent: pytest.Collector) -> Steps | None:
        return Steps.from_parent(parent, path=path) if path in self.files else None


def _baseline_of(config: pytest.Config) -> Baseline | None:
    if option := config.getoption("stepcheck_baseline"):
        path = config.invocation_params.dir / option
    elif setting := config.getini("stepcheck_baseline"):
        path = (config.inipath.parent if config.inipath else config.rootpath) / setting
    else:
        return None
    from .baseline import Baseline

    return Baseline.read(_from_here(_absolute(path)))


def _absolute(path: str | Path) -> Path:
    return Path(os.path.abspath(path))


def _from_here(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


class Steps(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        collection = self.config.stash[_COLLECTION]
        listed = collection.files[self.path] or collection.record(self.path, read_only=True)
        self._listed = listed["steps"]
        if listed["error"]:  # as an error of collection it would stop the other files
            yield StepItem.from_parent(self, name="file", line=1, part="error", position=0)
            return
        seen: Counter[str] = Counter()
        for part, steps in _parts(listed):
            for position, step in enumerate(steps):
                place = f"cell{step['cell']}-" * (step["cell"] is not None) + f"line{step['line']}"
                if _absolute(step["path"]) != self.path and not is_python(self.path.name):
                    place = f"{Path(step['path']).name}-{place}"
                name = harmless("finding-" * (part == "findings") + place + f"-{step['label']}" * bool(step["label"]))
                seen[name] += 1
                name += f".{seen[name]}" * (seen[name] > 1)
                yield StepItem.from_parent(self, name=name, line=step["line"], part=part, position=position)

    @property
    def checked(self) -> FileRecord:
        return self.config.stash[_COLLECTION].record(self.path)

    @cached_property
    def steps_as_collected(self) -> list[StepRecord | None]:
        """The checked steps, with None for each inline relation that was not decided, and so is no step after all."""
        undecided, steps = set(map(place_of, self.checked["unchecked"])), self.checked["steps"][::-1]
        found: list[StepRecord | None] = []
        for place in map(place_of, self._listed):
            if place in undecided and not (steps and place_of(steps[-1]) == place):
                found.append(None)
            elif steps:
                found.append(steps.pop())
        return found


def _parts(file: FileRecord) -> list[tuple[str, list[StepRecord]]]:
    return [("steps", file["steps"]), ("findings", [finding["quoted"] for finding in file["findings"]])]


class _Item(pytest.Item):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.funcargs: dict[str, object] = {}  # other plugins expect every test to have them, as doctests do
        self.add_marker("stepcheck")


class StepItem(_Item):
    """Passes if its step is proved or assumed. A problem that is accepted is no pass, but a skip."""

    def __init__(self, *, line: int, part: str, position: int, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line, self.part, self.position = line, part, position

    def runtest(self) -> None:
        collection, alone = self.config.stash[_COLLECTION], self._alone()
        problems = list(messages_of(alone))
        if not collection.baseline or alone["error"]:
            _conclude(problems, collection.options.fail_on)
            return
        places = dict.fromkeys(map(place_of, steps_and_findings(alone)))
        worse = [message for place in places for message in collection.regressions_by_place.get(place, ())]
        _conclude(worse, collection.options.fail_on)
        if problems:
            pytest.skip(f"{problems[0].kind}, as the baseline records")

    def _alone(self) -> FileRecord:
        """The file's record with nothing in it but this item."""
        assert isinstance(self.parent, Steps)
        file = self.parent.checked
        alone = file.copy()
        alone["notes"] = []
        steps = self.parent.steps_as_collected
        if self.part == "steps" and steps[self.position : self.position + 1] == [None]:
            return empty_record(file["path"])
        alone["steps"] = list(filter(None, steps[self.position : self.position + (self.part == "steps")]))
        alone["findings"] = file["findings"][self.position : self.position + (self.part == "findings")]
        if self.part != "error" and not (alone["steps"] or alone["findings"] or alone["error"]):
            alone["error"] = "the file has changed since its steps were collected"
        return alone

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


class BaselineItem(_Item):
    """Fails for the changes that belong to no step, such as a deleted proof or a new assumption."""

    def runtest(self) -> None:
        collection = self.config.stash[_COLLECTION]
        _conclude(collection.regressions_by_place.get("", []), collection.options.fail_on)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _conclude(problems: list[Message], fail_on: str) -> None:
    if any(fails(problem, fail_on) for problem in problems):
        pytest.fail(as_text(problems), pytrace=False)
    if problems:
        pytest.skip(harmless(f"{problems[0].kind}: {problems[0].headline}"))
