"""What an author waits for, each on a small and a large input."""

import json
import subprocess
import sys
from itertools import count
from time import perf_counter

from . import inputs
from .measuring import Item, duration

_LENGTHS = (1, 500 // inputs.STEPS_ON_A_PAGE)


def _steps(length):
    return f"{length * inputs.STEPS_ON_A_PAGE:,} steps"


def editor(bench):
    """From an edit to its diagnostics, in the language server."""
    [sympy] = bench.best(lambda: bench.once("-c", "import sympy"))
    command = [sys.executable, "-m", "stepcheck", "lsp"]
    for length in _LENGTHS:
        page, uri, versions = inputs.page(0, length), (bench.scratch / "page.md").as_uri(), count(2)
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=bench.environment()
        ) as server:
            _send(server, "initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
            item = {"uri": uri, "languageId": "markdown", "version": 1, "text": page}
            opened, edits = _answer(server, "textDocument/didOpen", {"textDocument": item}), []
            for _, k in zip(range(bench.repeats), versions, strict=False):
                change = {"text": inputs.claim(f"{k} u + u = {k + 1} u") + page}
                params = {"textDocument": {"uri": uri, "version": k}, "contentChanges": [change]}
                edits.append(_answer(server, "textDocument/didChange", params))
            server.terminate()
        measured = f"{duration(min(edits))} (opening: {duration(opened)}; `import sympy`: {duration(sympy.seconds)})"
        yield Item(f"`lsp`, from an edit to its diagnostics, {_steps(length)}", measured)


def _send(server, method, params, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def _answer(server, method, params):
    """The seconds until the next diagnostics."""
    started = perf_counter()
    _send(server, method, params)
    while header := server.stdout.readline():
        while server.stdout.readline().strip():
            pass
        if b"publishDiagnostics" in server.stdout.read(int(header.split()[1])):
            return perf_counter() - started
    raise RuntimeError("the language server stopped")


def annotate(bench):
    """`annotate --diff` against `verify`, where one step in six lacks a condition of its own."""
    for length in _LENGTHS:
        lacking = length * inputs.STEPS_ON_A_PAGE // 5
        quotients = (rf"\frac{{w^2 - {k * k}}}{{w - {k}}} = w + {k}" for k in range(1, lacking + 1))
        path = bench.write("page.md", inputs.page(0, length) + "".join(map(inputs.claim, quotients)))
        annotated, verified = bench.best(
            lambda path=path: bench.once("-m", "stepcheck", "annotate", "--diff", "--no-cache", path),
            lambda path=path: bench.verify(path, "--no-cache"),
        )
        directives = annotated.output.count("\n+<!--")
        measured = f"{duration(annotated.seconds)} for {directives} directives (`verify`: {duration(verified.seconds)})"
        yield Item(f"`annotate`, {len(verified.steps()):,} steps", measured, met=directives == lacking)


def marked(bench):
    """The marked page against the JSON report."""
    for length in _LENGTHS:
        path = bench.write("page.md", inputs.page(0, length))
        page, report = bench.best(
            lambda path=path: bench.once("-m", "stepcheck", "verify", "--format", "html", "--no-cache", path),
            lambda path=path: bench.verify(path, "--no-cache"),
        )
        measured = f"{duration(page.seconds)}, {len(page.output) // 1000:,} kB (JSON: {duration(report.seconds)})"
        yield Item(f"`--format html`, {_steps(length)}", measured)
