"""Drawing a worked example's figures with matplotlib."""

from __future__ import annotations

import io
import warnings
from itertools import cycle

import matplotlib.style
from matplotlib.figure import Figure as Canvas

from .contents import Figure

_STYLE = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "font.size": 11,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "stepcheck",  # otherwise the names inside the file are random
    "pdf.fonttype": 42,
}
_METADATA = {"svg": {"Date": None, "Creator": None}, "pdf": {"CreationDate": None, "Creator": None, "Producer": None}}
#: Told apart by dashes too, for print in black and white.
_LINES = (("#1f5fa8", "-"), ("#c2571a", "--"), ("#2d7d46", "-."), ("#7a4fa3", ":"))


def drawn(figure: Figure, suffix: str) -> bytes:
    """The figure as "svg" or "pdf", the same whatever the user's matplotlib settings."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = Canvas(figsize=(4.8, 2.9), layout="constrained")
        axes = canvas.subplots()
        lines = [
            axes.plot(xs, ys, color=colour, linestyle=dashes)[0]
            for (_, xs, ys), (colour, dashes) in zip(figure.curves, cycle(_LINES))
        ]
        for (xs, ys), marker in zip(figure.points, cycle("os^D")):
            axes.plot(xs, ys, marker, color="#222222", markersize=4)
        axes.set(xlabel=figure.x_label, ylabel=figure.y_label)
        if named := [(line, name) for line, (name, _, _) in zip(lines, figure.curves, strict=True) if name]:
            axes.legend(*zip(*named, strict=True))
        output = io.BytesIO()
        canvas.savefig(output, format=suffix, metadata=_METADATA[suffix])
    return output.getvalue()
