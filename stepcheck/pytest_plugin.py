"""The pytest plugin's hooks. Every pytest run imports this file, so the rest loads only on request."""

from __future__ import annotations

import ast

import pytest
from _pytest.assertion.rewrite import AssertionRewritingHook, rewrite_asserts

from .script.typed.importing import Finder


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("stepcheck").addoption
    add("--stepcheck", action="store_true", help="make a test of each step in the scripts and documents collected")
    add("--stepcheck-baseline", metavar="FILE", help="fail only for what got worse since this baseline")
    add("--stepcheck-fail-on", metavar="any|mistake", help="mistake: skip the steps that are merely not decided")
    parser.addini("stepcheck_baseline", "the default of --stepcheck-baseline")
    parser.addini("stepcheck_paths", "files and folders whose steps are always tests", type="paths")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """A test module that builds a derivation has its lines kept as typed, and its assertions explained as ever."""

    def explain_assertions(tree: ast.Module, source: bytes, path: str) -> None:
        rewrite_asserts(tree, source, path, early_config)

    finder = Finder({AssertionRewritingHook: explain_assertions})
    finder.install()
    early_config.add_cleanup(finder.remove)


def pytest_configure(config: pytest.Config) -> None:
    is_qualified = config.getoption("stepcheck_baseline") or config.getoption("stepcheck_fail_on")
    if is_qualified and not config.getini("stepcheck_paths"):
        config.option.stepcheck = True
    if config.getoption("stepcheck") or config.getini("stepcheck_paths"):
        from .pytest_steps import StepCollection

        config.pluginmanager.register(StepCollection(config), "stepcheck-steps")
