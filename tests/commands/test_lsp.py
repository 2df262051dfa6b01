"""`stepcheck lsp`, driven by pytest-lsp as an editor would."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager

import pytest
import pytest_lsp
from lsprotocol import types

pytestmark = pytest.mark.asyncio

ERROR, HINT = types.DiagnosticSeverity.Error, types.DiagnosticSeverity.Hint
SQUARE = "$$\n(a + b)^2 + c\n= a^2 + 2ab + b^2 + c\n= a^2 - 2ab + c + b^2\n$$\n"


class Editor:
    def __init__(self, project, client):
        self.project, self.client, self.version = project, client, 0
        self.published = asyncio.Queue()

    def uri(self, name):
        return name if ":" in name else (self.project.folder / name).as_uri()

    def open(self, name, text, language="markdown"):
        self.version += 1
        item = types.TextDocumentItem(self.uri(name), language, self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, name, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def named(self, name):
        return types.TextDocumentIdentifier(self.uri(name))

    async def diagnostics(self, name):
        while (params := await asyncio.wait_for(self.published.get(), 120)).uri != self.uri(name):
            pass
        self.last_version = params.version
        return list(params.diagnostics)

    async def hover(self, name, line, character):
        params = types.HoverParams(self.named(name), types.Position(line, character))
        hover = await self.client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def applied(self, name, text, line):
        """The text after each of the actions on a line."""
        at = types.Position(line, 0)
        params = types.CodeActionParams(self.named(name), types.Range(at, at), types.CodeActionContext([]))
        results = []
        for action in await self.client.text_document_code_action_async(params):
            lines = text.splitlines(keepends=True)
            for edit in sorted(action.edit.changes[self.uri(name)], key=lambda edit: edit.range.start, reverse=True):
                start, end = edit.range.start, edit.range.end
                lines[start.line] = (
                    lines[start.line][: start.character] + edit.new_text + lines[end.line][end.character :]
                )
            results.append("".join(lines))
        return results


@asynccontextmanager
async def editing(project, *options, like="visual-studio-code"):
    command = [sys.executable, "-m", "stepcheck", "lsp", *options]
    client = await pytest_lsp.ClientServerConfig(command, server_env=project.environment).start()
    editor = Editor(project, client)
    client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS] = editor.published.put_nowait
    capabilities = pytest_lsp.client_capabilities(like)
    await client.initialize_session(types.InitializeParams(capabilities, root_uri=project.folder.as_uri()))
    try:
        yield editor
    finally:
        await client.shutdown_session()
        await client.stop()


def span(diagnostic):
    start, end = diagnostic.range.start, diagnostic.range.end
    return start.line, start.character, end.line, end.character


async def test_diagnostics_follow_the_typing_and_go_with_the_file(project):
    async with editing(project) as editor:
        editor.open("new.md", SQUARE + "\n$$ \\frac{x^2}{x} = x $$\n")
        mistake, condition = await editor.diagnostics("new.md")
        assert (mistake.severity, span(mistake), condition.severity) == (ERROR, (3, 0, 3, 21), HINT)
        assert "does not equal" in mistake.message and condition.message == "true if x ≠ 0"
        shown = await editor.hover("new.md", 3, 5)
        assert shown.startswith("refuted") and "\nat " in shown and "read as: a^2 + 2 a b" in shown
        assert (await editor.hover("new.md", 2, 5)).startswith("proved") and await editor.hover("new.md", 5, 0) is None
        editor.type("new.md", SQUARE.replace("- 2", "+ 2"))
        assert await editor.diagnostics("new.md") == []
        editor.open("untitled:Untitled-1", "\\[ 1 + 1 = 3 \\]", "latex")
        assert len(await editor.diagnostics("untitled:Untitled-1")) == 1
        editor.client.text_document_did_close(types.DidCloseTextDocumentParams(editor.named("untitled:Untitled-1")))
        assert await editor.diagnostics("untitled:Untitled-1") == []
    assert not list(project.folder.iterdir())


@pytest.mark.parametrize(("like", "codec", "width"), [("visual-studio-code", "utf-16-le", 2), ("neovim", "utf-8", 1)])
async def test_columns_are_counted_as_the_editor_counts(project, like, codec, width):
    before = "😀 é \f\u2028 $$ 𝑥 + 𝑥 "
    async with editing(project, like=like) as editor:
        editor.open("notes.md", f"<!-- stepcheck: claim -->\r\n{before}= 3𝑥 $$\r\n")
        [mistake] = await editor.diagnostics("notes.md")
    start, end = (len(text.encode(codec)) // width for text in (before, before + "= 3𝑥"))
    assert span(mistake) == (1, start, 1, end)


async def test_an_action_applies_the_repair(project):
    async with editing(project) as editor:
        editor.open("notes.md", SQUARE)
        assert await editor.applied("notes.md", SQUARE, 3) == [SQUARE.replace("- 2", "+ 2")]


async def test_an_action_adds_a_directive_that_works(project):
    page = "# A\r\n\r\nTake $x$.\r\n\r\n$$ \\frac{x^2}{x} = x $$\r\n"
    async with editing(project) as editor:
        editor.open("notes.md", page)
        [settled] = await editor.applied("notes.md", page, 4)
        assert settled == page.replace("Take", "<!-- stepcheck: assume x \\ne 0 -->\r\nTake")
        editor.type("notes.md", page + "\r\nAnd at $x = 0$ it stops.\r\n")
        assert await editor.applied("notes.md", page, 4) == []


async def test_a_chapter_has_the_macros_of_its_book_saved_or_not(project):
    project.write("main.tex", "\\documentclass{book}\\input{macros}\\begin{document}\\input{one}\\end{document}")
    project.write("macros.tex", r"\newcommand{\twice}{2}")
    project.write("one.tex", "")
    async with editing(project) as editor:
        editor.open("one.tex", "% stepcheck: claim\n\\[ x + x = \\twice x \\]\n", "latex")
        assert await editor.diagnostics("one.tex") == []
        editor.open("macros.tex", r"\newcommand{\twice}{3}", "latex")
        assert [found.severity for found in await editor.diagnostics("one.tex")] == [ERROR]


async def test_stale_text_gets_no_diagnostics(project):
    long = "".join(f"$$ (x + {k})^3 - x^3 = {3 * k} x^2 + {3 * k * k} x + {k**3 + 1} $$\n\n" for k in range(1, 2000))
    async with editing(project) as editor:
        editor.open("notes.md", "$$ 1 = 1 $$")
        await editor.diagnostics("notes.md")
        editor.type("notes.md", long)
        await asyncio.sleep(0.2)
        editor.type("notes.md", "$$ 1 + 1 = 3 $$")
        assert len(await editor.diagnostics("notes.md")) == 1 and editor.last_version == editor.version


@pytest.mark.parametrize("allowed", [False, True])
async def test_a_script_runs_only_on_save_and_only_if_allowed(project, allowed):
    text = project.script("square.py", "open('ran', 'a').write('x')\nd.chain(a + a).equals(3 * a)\n").read_text()
    async with editing(project, *["--run-scripts"] * allowed) as editor:
        editor.open("square.py", text, "python")
        editor.type("square.py", text)
        assert await editor.hover("square.py", 5, 20) is None
        editor.client.text_document_did_save(types.DidSaveTextDocumentParams(editor.named("square.py")))
        if allowed:
            assert [span(found)[0] for found in await editor.diagnostics("square.py")] == [5]
        editor.open("notes.md", SQUARE)
        await editor.diagnostics("notes.md")
    assert [path.read_text() for path in project.folder.glob("ran")] == ["x"] * allowed


async def test_a_wrong_setting_is_shown_and_a_notebook_is_left_alone(project):
    project.write("week/pyproject.toml", "[tool.stepcheck]\ntimout = 3\n")
    async with editing(project) as editor:
        editor.open("notes.ipynb", json.dumps({"cells": [{"cell_type": "markdown", "source": SQUARE}]}), "json")
        assert await editor.hover("notes.ipynb", 0, 3) is None
        editor.open("week/notes.md", SQUARE)
        assert "did you mean timeout" in (await editor.diagnostics("week/notes.md"))[0].message


async def test_without_pygls_the_install_command_is_given(project):
    result = project.python(
        "-c", "import sys, stepcheck.cli as c; sys.modules['pygls'] = None; sys.exit(c.main(['lsp']))"
    )
    assert result.returncode == 2 and 'pip install "stepcheck[lsp]"' in result.stderr


async def test_an_edit_of_a_long_text_is_answered_first_from_the_displays_near_it(project):
    chains = "".join(f"$$\n{k} (a + b)\n= {k} a + {k} b\n= {k} b + {k} a\n$$\n\n" for k in range(2, 200))
    text = chains + SQUARE
    edited = "A new line.\n\n" + text
    async with editing(project) as editor:
        editor.open("long.md", text)
        [last] = await editor.diagnostics("long.md")
        editor.type("long.md", edited)
        await editor.hover("long.md", 0, 0)  # which waits for the whole check
        editor.type("long.md", edited.replace("= 7 b + 7 a\n", "\n= 7 b - 7 a\n"))
        await editor.hover("long.md", 0, 0)
        answers = [editor.published.get_nowait() for _ in range(editor.published.qsize())]
        latest = [[span(one)[0] for one in answer.diagnostics] for answer in answers if answer.version == 3]
        assert latest and all(lines == [36, span(last)[0] + 3] for lines in latest)
