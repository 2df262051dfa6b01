"""The frame around the articles: the totals, the mistakes, the contents and the key."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from importlib.resources import files as resources

from ..documents.files import Document, cut
from ..handout.rendering import TEMPLATES
from ..model import InputError
from ..report.messages import Message, counted, message_of, place_of
from ..report.records import is_mistake
from ..run import CheckedFile
from ..run.files import is_python
from .article import Article, Part
from .marks import MARKS, counts, kind_of, mark, sentence
from .slots import as_html

_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'"
)
#: A single file with fewer steps than this is short enough to do without contents.
_BOOK_STEPS = 40


def marked_page(files: Sequence[CheckedFile], regressions: Sequence[Message] = ()) -> str:
    """A whole file of HTML."""
    title = files[0].record["path"] if len(files) == 1 else counted(len(files), "file")
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<link rel="icon" href="data:,">
<title>{as_html(title)}: stepcheck</title>
<style>body {{ margin: 0; }}
{_style()}</style>
</head>
<body>
<main class="stepcheck">
{"".join(_body(files, regressions, ""))}</main>
</body>
</html>
"""


def marked_fragment(files: Sequence[CheckedFile], name: str) -> str:
    """The same for a notebook, whose other outputs must not share its anchors, nor its MathJax set it again."""
    body = "".join(_body(files, (), name))
    return f'<style>{_style()}</style>\n<div class="stepcheck within tex2jax_ignore mathjax_ignore">{body}</div>'


def _style() -> str:
    font = b64encode((TEMPLATES / "fonts" / "math.woff2").read_bytes()).decode()
    return (resources(__package__) / "page.css").read_text("utf-8").replace("FONT", f"data:font/woff2;base64,{font}")


def _document(file: CheckedFile) -> Document | None:
    """A file that a worker could not read is not read again here, where there is no limit on time or memory."""
    job, record = file.job, file.record
    if is_python(job.path) or (record["error"] and not record["steps"]):
        return None
    try:
        return cut(job.document, job.options.encoding, job.options.preamble, job.unsaved)
    except (InputError, RecursionError):
        return None


def _body(files: Sequence[CheckedFile], regressions: Sequence[Message], name: str) -> Iterator[str]:
    articles = [Article(file.record, _document(file), f"{name}a{number}") for number, file in enumerate(files)]
    steps = [step for file in files for step in file.record["steps"]]
    mistakes = [
        f'{mark(kind_of(step))} <a href="#{article.anchor(step)}">{as_html(place_of(step))}</a> '
        + sentence(message_of(step).headline)
        for file, article in zip(files, articles, strict=True)
        for step in filter(is_mistake, file.record["steps"])
    ]
    failures = [
        f'<a href="#{name}a{number}">{as_html(file.record["path"])}</a> {cause}'
        for number, file in enumerate(files)
        for cause in ("could not be used." * bool(file.record["error"]), _failed_findings(file))
        if cause
    ]
    verdict = counted(len(mistakes), "mistake") if mistakes else "No mistake found"
    yield f"<header><h1>{verdict} in {counted(len(steps), 'step')}</h1>\n<p>{counts(steps)}</p>\n"
    yield _list("Mistakes", [*failures, *mistakes])
    yield _list("Changes for the worse since the baseline", [*map(_regression, regressions)])
    parts = [part for article in articles for part in article.parts(by_heading=len(files) == 1 or article.is_a_book)]
    if len(files) > 1 or any(article.is_a_book for article in articles) or len(steps) >= _BOOK_STEPS:
        yield _contents([part for part in parts if part.steps])
    yield _key()
    yield "</header>\n"
    yield from (article.html() for article in articles)


def _failed_findings(file: CheckedFile) -> str:
    failed = sum(not finding["passed"] for finding in file.record["findings"])
    return f"has {counted(failed, 'failed finding')}." * bool(failed)


def _regression(message: Message) -> str:
    return f"{as_html(place_of(message.step) if message.step else message.path)}: {as_html(message.headline)}"


def _list(title: str, items: Sequence[str]) -> str:
    inside = "".join(f"<li>{item}</li>\n" for item in items)
    return f'<nav aria-label="{title}"><ul class="listed">\n{inside}</ul></nav>\n' if items else ""


def _contents(parts: Sequence[Part]) -> str:
    """In the order of the book, but for those with mistakes, which come first."""
    ordered = sorted(parts, key=lambda part: not any(map(is_mistake, part.steps)))
    items = "".join(
        f'<li><a href="#{part.anchor}">{re.sub("</?a[ >][^<>]*>|</?a>", "", part.title)}</a>'
        f'<span class="counts">{counts(part.steps)}</span></li>\n'
        for part in ordered
    )
    return f'<nav aria-label="Contents"><h2>Contents</h2><ul class="contents">\n{items}</ul></nav>\n' * (len(parts) > 1)


def _key() -> str:
    items = "".join(f"<li>{mark(kind)} {meaning}</li>" for kind, (_, _, meaning) in MARKS.items())
    unmarked = "A formula without a mark was not checked. Open any row to see why it has its mark."
    return (
        '<details class="key"><summary>Key to the marks</summary>'
        f'<ul class="listed">{items}<li>{unmarked}</li></ul></details>\n'
    )
