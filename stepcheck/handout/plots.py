"""Drawing a worked example's figures with matplotlib."""

from __future__ import annotations

import io
import warnings
from itertools import cycle

import matplotlib.style
from matplotlib.figure import Figure as Canvas
from matplotlib.mathtext import MathTextParser

from ..printing.formats import in_latex
from .contents import Figure
from .prose import Text

_STYLE = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "font.size": 11,
    "mathtext.fontset": "cm",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "legend.borderpad": 0,
    "legend.columnspacing": 1.2,
    "svg.hashsalt": "stepcheck",  # otherwise the names inside the file are random
}
_METADATA = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None, "Creator": None, "Producer": None}}
#: In ems. The legend stands above the axes, where it hides no curve.
_LEGEND_WIDTH = 38
#: Told apart by dashes too, for print in black and white.
_LINES = (("#1f5fa8", "-"), ("#c2571a", "--"), ("#2d7d46", "-."), ("#7a4fa3", ":"))


def _label(text: Text) -> str:
    """Formulas as matplotlib's mathematics, or as plain text if one has notation that it lacks."""
    pieces = (f"${in_latex(leaf.formula)}$" if leaf.kind == "formula" else _literal(leaf) for leaf in text.leaves())
    try:
        MathTextParser("path").parse(label := "".join(pieces))
    except ValueError:
        return _literal(text)
    return label


def _literal(text: Text) -> str:
    return text.plain.replace("$", r"\$")


def drawn(figure: Figure, suffix: str) -> bytes:
    """The figure as "svg" or "pdf", the same whatever the user's matplotlib settings."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = Canvas(figsize=(4.4, 2.3), layout="constrained")
        axes = canvas.subplots()
        lines = [
            axes.plot(xs, ys, color=colour, linestyle=dashes)[0]
            for (_, xs, ys), (colour, dashes) in zip(figure.curves, cycle(_LINES))
        ]
        for (xs, ys), marker in zip(figure.points, cycle("os^D")):
            axes.plot(xs, ys, marker, color="#222222", markersize=4)
        axes.set(xlabel=_label(figure.x_label), ylabel=_label(figure.y_label))
        if named := [(line, _label(name)) for line, (name, _, _) in zip(lines, figure.curves, strict=True) if name]:
            across = int(_LEGEND_WIDTH / (3 + max(name.width for name, _, _ in figure.curves)))
            canvas.legend(*zip(*named, strict=True), loc="outside upper center", ncols=max(1, across))
        output = io.BytesIO()
        canvas.savefig(output, format=suffix, metadata=_METADATA[suffix])
    return output.getvalue()
