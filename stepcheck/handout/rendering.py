"""Filling the templates."""

from __future__ import annotations

import base64
import traceback
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError, pass_context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from ..printing.boxes import words
from ..printing.breaking import broken
from .contents import Figure, Handout, HandoutError
from .formats.base import Format
from .lines import reasons_as_formulas, set_display
from .prose import Text

#: Each format's module and class, and the kind of file in which it takes figures.
FORMATS = {
    "md": ("markdown", "Markdown", "svg"),
    "tex": ("tex", "TeX", "pdf"),
    "html": ("html", "HTML", "svg"),
    "pdf": ("typst", "Typst", "svg"),
}

_PACKAGE = Path(__file__).parent.parent
#: Inside the package in a wheel; beside it in a clone.
TEMPLATES = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"


def _data_address(content: bytes, kind: str) -> Markup:
    return Markup(f"data:{kind};base64,{base64.b64encode(content).decode()}")


@cache
def _environment(to: str, overrides: Path | None) -> tuple[SandboxedEnvironment, Format]:
    module, name, _ = FORMATS[to]
    writer: Format = getattr(import_module(f".formats.{module}", __package__), name)()
    environment = SandboxedEnvironment(
        loader=FileSystemLoader([overrides, TEMPLATES] if overrides else TEMPLATES, encoding="utf-8-sig"),
        autoescape=True,
        # With a context, so that Jinja does not escape constants as HTML when it compiles.
        finalize=pass_context(lambda _, value: writer.write(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        math=lambda box: Markup(writer.math(box)),
        code=lambda source: Text("listing", value=source.strip()),
        reference=lambda number: Text("reference", value=number),
        label=lambda number: Markup(writer.math(words(f"({number})"))),
        lines=broken,
        setting=set_display,
        reasons_as_formulas=reasons_as_formulas,
    )
    return environment, writer


def render(handout: Handout, to: str, templates: Path | None, images: Mapping[int, tuple[str, bytes]]) -> bytes:
    """The handout in one format. `images` has the path and content of each figure that could be drawn, by number."""

    def image(figure: Figure) -> Markup | None:
        if figure.number not in images:
            return None
        path, content = images[figure.number]
        return _data_address(content, "image/svg+xml") if to == "html" else Markup(path)

    environment, writer = _environment(to, templates and templates.resolve())
    variables: dict[str, Any] = {
        name: getattr(handout, name) for name in ("title", "edition", "draft", "pack", "parts", "detail", "doubts")
    }
    variables.update(image=image, math_font=_math_font)
    document = writer.finished(
        _filled(lambda: environment.get_template(f"handout.{writer.suffix}.j2").render(variables))
    )
    return _compiled(document, dict(images.values())) if to == "pdf" else document.encode()


def _math_font() -> Markup:
    return _data_address((TEMPLATES / "fonts" / "math.woff2").read_bytes(), "font/woff2")


def _filled(fill: Callable[[], str]) -> str:
    """A user's template can fail in any way. Name its file and line."""
    try:
        return fill()
    except TemplateSyntaxError as error:
        raise HandoutError(f"{error.filename}:{error.lineno}: {error.message}") from error
    except (
        TemplateError,
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
        place = f"{frames[-1].filename}:{frames[-1].lineno}" if frames else "in a template"
        raise HandoutError(f"{place}: {error}") from error


def _compiled(source: str, files: dict[str, bytes]) -> bytes:
    import typst

    with TemporaryDirectory() as root:  # Typst can read no file outside it
        for name, content in {"main.typ": source.encode(), **files}.items():
            Path(root, name).parent.mkdir(exist_ok=True)
            Path(root, name).write_bytes(content)
        try:
            return typst.compile(Path(root, "main.typ"), root=Path(root))
        except typst.TypstError as error:
            raise HandoutError(f"Typst could not set the handout: {error.message}") from error
