"""What an author waits for, each on a small and a large input."""

import json
import subprocess
import sys
from itertools import cycle
from time import perf_counter

from stepcheck.documents import read_document

from . import inputs
from .books import texts
from .measuring import Item, duration

_LENGTHS = (1, 500 // inputs.STEPS_ON_A_PAGE)


def _steps(length):
    return f"{length * inputs.STEPS_ON_A_PAGE:,} steps"


def editor(bench):
    """From an edit in the middle of a long chapter to its diagnostics, in the language server."""
    [sympy] = bench.best(lambda: bench.once("-c", "import sympy"))
    text, steps = _chapter(bench, 500)
    middle = text.index("\\end{align}\n", len(text) // 2) + len("\\end{align}\n")
    uri, line = (bench.scratch / "chapter.tex").as_uri(), text.count("\n", 0, middle)
    command, firsts, wholes = [sys.executable, "-m", "stepcheck", "lsp"], [], []
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=bench.environment()) as server:
        _send(server, "initialize", {"processId": None, "rootUri": None, "capabilities": {}}, id=1)
        item = {"uri": uri, "languageId": "latex", "version": 1, "text": text}
        _send(server, "textDocument/didOpen", {"textDocument": item})
        _wait(server, lambda message: "diagnostics" in message.get("params", ()))
        for k in range(2, 3 + bench.repeats):
            slip = f"\\[ (u + {k})^2 = u^2 + 2 \\cdot {k} u + {k}^2 = u^2 - {2 * k} u + {k * k} \\]\n"
            change, started = {"text": text[:middle] + slip + text[middle:]}, perf_counter()
            document = {"textDocument": {"uri": uri, "version": k}}
            _send(server, "textDocument/didChange", document | {"contentChanges": [change]})
            _wait(server, lambda message: _has_an_error(message, line))
            firsts.append(perf_counter() - started)
            _send(server, "textDocument/hover", document | {"position": {"line": line, "character": 0}}, id=k)
            _wait(server, lambda message, k=k: message.get("id") == k)
            wholes.append(perf_counter() - started)
        server.terminate()
    ratio = min(firsts) / sympy.seconds
    measured = f"{ratio:.2f}× `import sympy` ({duration(min(firsts))}); all of the chapter, {duration(min(wholes))}"
    yield Item(f"`lsp`, from a slip in a chapter of {steps} steps to its diagnostic", measured, "1×", ratio < 1)


def _chapter(bench, least_steps):
    text, steps = "", 0
    for page in cycle(texts(bench)):
        text += page
        steps += sum(not step.inline_after for step in read_document(bench.write("page.tex", page)).steps)
        if steps >= least_steps:
            break
    return text, steps


def _has_an_error(message, line):
    diagnostics = message.get("params", {}).get("diagnostics", ())
    return any(one["severity"] == 1 and one["range"]["start"]["line"] == line for one in diagnostics)


def _send(server, method, params, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def _wait(server, is_wanted):
    while header := server.stdout.readline():
        while server.stdout.readline().strip():
            pass
        if is_wanted(json.loads(server.stdout.read(int(header.split()[1])))):
            return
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
