"""Imports point one way. An import inside a function counts, and one that only a type checker follows does not."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import stepcheck

ROOT = Path(stepcheck.__file__).parent
#: From the lowest up. A part may import the layers below its own. What is not listed stands above them all.
LAYERS = {
    "stepcheck": (
        "terms | model latex elaborate refute | printing | laws | prove | checking | documents working"
        " | report | run | script"
    ),
    "stepcheck.prove": (
        "effort | forms | signs | core | elementary | logic | order | sums | limits | integrals | series"
        " | calculus matrices | probability | registry | proof"
    ),
    "stepcheck.latex": (
        "errors dollars vocabulary | wording | lexer | customs | survey | notation | grammar | formula | displays"
    ),
    "stepcheck.refute": "values variables goals | evaluator | sampling | display | counterexample | descent | search",
    "stepcheck.documents.files": "source environments | project clues | document | tex | markdown",
}


def name_of(path):
    return ".".join(path.relative_to(ROOT.parent).with_suffix("").parts).removesuffix(".__init__")


def run_time_imports(node):
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if for_types else ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from run_time_imports(child)


@pytest.fixture(scope="module")
def imports():
    paths = {name_of(path): path for path in ROOT.rglob("*.py")}
    found = {name: set() for name in paths}
    for name, path in paths.items():
        for node in run_time_imports(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found[name].update(alias.name for alias in node.names)
                continue
            base = resolve_name("." * node.level + (node.module or ""), name_of(path.parent))
            found[name].update(inner if (inner := f"{base}.{alias.name}") in paths else base for alias in node.names)
    return {name: others & paths.keys() - {name} for name, others in found.items()}


def test_no_module_imports_itself_through_others(imports):
    assert set(TopologicalSorter(imports).static_order()) == set(imports)  # A cycle raises an error that lists it.


@pytest.mark.parametrize("package", LAYERS)
def test_each_layer_imports_only_those_below_it(imports, package):
    layers = LAYERS[package].split("|")
    height = {part: number for number, layer in enumerate(layers) for part in layer.split()}

    def part(module):
        return module.removeprefix(f"{package}.").partition(".")[0] if module.startswith(f"{package}.") else None

    assert height.keys() <= set(map(part, imports))
    uses = {(part(name), part(other)) for name, others in imports.items() for other in others}
    upward = {
        (user, used)
        for user, used in uses
        if user in height and used not in (None, user) and height.get(used, len(layers)) >= height[user]
    }
    assert not upward
