"""The pytest plugin's options. Every pytest run imports this file, so the rest loads only on request."""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("stepcheck").addoption(
        "--stepcheck", action="store_true", help="make a test of each step in the scripts and documents collected"
    )
    parser.addini("stepcheck_paths", "files and folders whose steps are always tests", type="paths")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("stepcheck") or config.getini("stepcheck_paths"):
        from .pytest_steps import StepCollection

        config.pluginmanager.register(StepCollection(config), "stepcheck-steps")
