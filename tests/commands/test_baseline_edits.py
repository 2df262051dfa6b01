"""Which edits a baseline lets pass. The cases are in `edits/`."""

import re
from pathlib import Path

import pytest

from stepcheck.baseline import Baseline, regressions
from stepcheck.report.terminal import as_text
from stepcheck.run import Options, check_paths
from stepcheck.run.pool import Pool

EDIT = re.compile("«(.*?)»«(.*?)»", re.DOTALL)


def cases(name):
    for case in (Path(__file__).parent / "edits" / name).read_text("utf-8").split("\n== ")[1:]:
        heading, *files = case.split("\n-- ")
        title, _, words = heading.partition(" -> ")
        yield pytest.param(dict(file.split("\n", 1) for file in files), words, id=title)


@pytest.fixture(scope="module")
def pool():
    with Pool(1) as workers:
        yield workers


@pytest.fixture
def report_on(project, pool):
    """Record the files, edit them, and give what got worse."""
    folder, path = [str(project.folder)], str(project.folder / "stepcheck-baseline.json")

    def checked(files, side):
        for name, text in files.items():
            (project.script if name.endswith(".py") else project.write)(name, EDIT.sub(side, text))
        records = [file.record for file in check_paths(folder, Options(cache=False), pool=pool)]
        assert [record["error"] for record in records if record["error"]] == []
        return records

    def report_on(files):
        Baseline.record(path, before := checked(files, r"\1"), folder)
        assert regressions(Baseline.read(path), before, folder) == []
        return as_text(regressions(Baseline.read(path), checked(files, r"\2"), folder))

    return report_on


@pytest.mark.parametrize(("files", "words"), list(cases("harmful.txt")))
def test_a_harmful_edit_is_named(report_on, files, words):
    assert words in report_on(files)


@pytest.mark.parametrize("files", [pytest.param(case.values[0], id=case.id) for case in cases("harmless.txt")])
def test_a_harmless_edit_passes(report_on, files):
    assert report_on(files) == ""
