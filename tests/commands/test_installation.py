"""The package as users get it. Its dependencies are borrowed from this environment, so nothing is downloaded."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def run(*command, cwd=None):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "PYTHONPATH"))}
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def wheel_of(source):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    return next((source / "dist").glob("*.whl"))


def repository_of(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "Test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package_of", [wheel_of, repository_of])
def test_an_installed_copy_does_the_main_job_from_another_folder(tmp_path, package_of):
    source, home, work = tmp_path / "source", tmp_path / "environment", tmp_path / "work"
    for folder in ("stepcheck", "templates"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, source)
    venv.create(home, symlinks=True)
    libraries = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (libraries / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python, command = home / "bin" / "python", home / "bin" / "stepcheck"
    options = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", *options, package_of(source), cwd=home)
    shutil.rmtree(source)

    work.mkdir()
    shutil.copy(ROOT / "derivations" / "linear_regression.py", work)
    assert run(python, "-c", "import stepcheck; print(stepcheck.__file__)", cwd=work).startswith(str(libraries))
    assert "proved" in run(command, "verify", ".", "--no-cache", cwd=work)
    run(command, "handout", ".", "--no-cache", "--to", "md,tex,html", cwd=work)
    assert {".md", ".tex", ".html"} <= {path.suffix for path in (work / "build").iterdir()}
