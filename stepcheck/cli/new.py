"""Write a starter that verifies: a script, or a document if NAME ends in .md or .tex."""

from __future__ import annotations

import argparse
import shlex
from pathlib import Path

from ..report.terminal import harmless
from ..run.files import DOCUMENT_SUFFIXES
from ..run.options import UsageError

_SCRIPT = r"""import sympy as sp

from stepcheck import Derivation

i, n = sp.symbols("i n", integer=True, positive=True)
mu = sp.Symbol("mu", real=True)
x = sp.IndexedBase("x", real=True)

d = Derivation("The mean minimises squared error")
xbar = d.define(r"\bar{x}", 1 / n * sp.Sum(x[i], (i, 1, n)))
spread = sp.Sum((x[i] - xbar) ** 2, (i, 1, n))

d.prose(r"No number $\mu$ is closer to the data than their mean.")
loss = d.chain(sp.Sum((x[i] - mu) ** 2, (i, 1, n)), label="loss")
loss.equals(spread + n * (xbar - mu) ** 2, "the cross term is zero")
loss.at_least(spread, "a square is never negative")
"""
_ROWS = r"""\sum_{i=1}^{n} (x_i - \mu)^2
&= \sum_{i=1}^{n} (x_i - \bar{x})^2 + n (\bar{x} - \mu)^2 \\
&\geq \sum_{i=1}^{n} (x_i - \bar{x})^2"""
_PROSE = r"No number $\mu$ is closer to the data than their mean $\bar{x} = \frac{1}{n} \sum_{i=1}^{n} x_i$:"
_MARKDOWN = rf"""# The mean minimises squared error

{_PROSE}

$$
\begin{{aligned}}
{_ROWS}
\end{{aligned}}
$$
"""
_LATEX = rf"""\documentclass{{article}}
\usepackage{{amsmath}}
\begin{{document}}
\section*{{The mean minimises squared error}}

{_PROSE}
\begin{{align*}}
{_ROWS}
\end{{align*}}
\end{{document}}
"""
_STARTERS = {".py": _SCRIPT, ".md": _MARKDOWN, ".tex": _LATEX}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the file to write; .py is added if it has no other ending")


def run(arguments: argparse.Namespace) -> int:
    path = Path(arguments.name)
    if not path.name or arguments.name.endswith("/"):
        raise UsageError("NAME must name a file")
    if path.suffix.lower() not in _STARTERS:
        if path.suffix.lower() in DOCUMENT_SUFFIXES:
            raise UsageError(f"there is no starter for {path.suffix}; choose from {', '.join(_STARTERS)}")
        path = path.with_name(f"{path.name}.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(_STARTERS[path.suffix.lower()])
    except FileExistsError:
        raise UsageError(f"{path} exists already, and was left as it is") from None
    print(harmless(f"wrote {path}; check it with: stepcheck verify {shlex.quote(str(path))}"))
    return 0
