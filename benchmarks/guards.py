"""Delete each guard of the prover's rules and each condition of the table of laws in turn. A test must fail for each.

A guard is a condition that is passed to `need`, a call that stops unless a condition holds, or a test of what is known
of a value: that it has a sign, is whole, real or finite, does not depend on a variable, or that a smaller goal is
proved. A test of how a term is written only chooses the rule, and is no guard.

The rules are imported with a switch at every guard. One run of the tests finds those that each guard matters to, and
only these are run without it, in a forked process, quickest first, until one fails.
"""

import argparse
import ast
import os
import signal
import sys
from collections import defaultdict
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

import pytest
from _pytest.runner import runtestprotocol

ROOT = Path(__file__).parent.parent
#: These folders answer the questions that guards ask, and hold no rule.
MACHINERY = ("forms", "signs", "core")
#: Each is true if a side condition is shown to hold.
PREDICATES = {
    *("shows", "holds", "meets", "is_integer", "is_whole", "is_ordered", "is_invertible", "is_finite"),
    *("is_continuous", "converges", "is_harmless", "is_integrable", "is_function_of", "can_split"),
    "has_finite_ends",
}
#: Each is a guard where the rule goes on only if it has this value. Elsewhere it chooses between two ways.
QUESTIONS = {
    **dict.fromkeys(("prove", "has_sign", "is_zero", "thoroughly", "follows", "by_cases", "is_absurd"), True),
    **dict.fromkeys(("prove_briefly", "vanishes", "_is_plainly_zero", "_differ", "_is_gaussian", "_is_regular"), True),
    **dict.fromkeys(("_varies_freely", "_is_defined_inside", "_converges", "is_normal", "is_known", "_constant"), True),
    **dict.fromkeys(("is_complex", "may_be_complex", "infinite_sign", "varies", "_varies"), False),
    **dict.fromkeys(("is_large", "rules_out"), False),
}
#: Each stops the rule unless a condition holds. All that it returns is its last argument.
CHECKS = {"real", "require_domain", "check_defined", "presume_mean", "refuse_hidden", "_check_range"}
SIGNS = {"NEGATIVE", "NULL", "POSITIVE", "NONNEGATIVE", "NONPOSITIVE", "NONZERO", "ANY"}
#: The variables that hold the signs of a goal. A test of one chooses between goals, and guards nothing.
GOALS = {"allowed", "wanted"}
#: The seconds after which a test counts as failed, since the prover no longer ends.
PATIENCE = 20


class Switches:
    def __init__(self):
        self.names, self.deleted, self.met = [], None, set()

    def add(self, name):
        self.names.append(name)
        return len(self.names) - 1

    def test(self, guard, value, passed):
        """The value of a test, or the one that lets the rule go on."""
        if bool(value) != passed:
            self.met.add(guard)
        return passed if guard == self.deleted else value

    def conditions(self, guard, conditions):
        self.met.add(guard)
        return () if guard == self.deleted else conditions

    def check(self, guard, function, *arguments):
        """Make a check, which matters if it stops the rule or adds a condition."""
        if guard == self.deleted:
            return arguments[-1]
        conditions = getattr(function, "__self__", arguments[0]).progress.conditions
        before, passed = len(conditions), False
        try:
            result = function(*arguments)
            passed = len(conditions) == before
            return result
        finally:
            if not passed:
                self.met.add(guard)


SWITCHES = Switches()


def _names(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _passing_value(node):
    """The value of a guard under which its rule goes on; None if the node is no guard."""
    match node:
        case (
            ast.Call(ast.Name(name) | ast.Attribute(attr=name))
            | ast.Attribute(attr="is_ordered" | "has_finite_ends" as name)
        ):
            return True if name in PREDICATES else None
        case ast.Compare(left, [operator], [ast.Name() | ast.Tuple() as right]):
            if _names(right) and _names(right) <= SIGNS and not (isinstance(left, ast.Name) and left.id in GOALS):
                unknown = not _names(right).isdisjoint(("ANY", "NONZERO"))
                return isinstance(operator, ast.Eq | ast.In) != unknown
    return None


def _answer(node):
    """For a test that is a guard only where it stands in the way of a rule, the value that says that all is well."""
    match node:
        case ast.Call(ast.Name("any" | "all"), [ast.Call(ast.Name("map"), [function, *_])]):
            return _answer(ast.Call(function, [], []))
        case ast.Call(ast.Name("isinstance"), [_, ast.Name("int")]):
            return True
        case ast.Call(ast.Attribute(attr="isdisjoint")) if ".free" in ast.unparse(node):
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return QUESTIONS.get(name)
        case ast.Compare(_, [ast.In() | ast.NotIn() as operator], [ast.Attribute(attr="free")]):
            return isinstance(operator, ast.NotIn)
        case ast.BinOp(_, ast.BitAnd(), ast.UnaryOp(ast.Invert())):
            return False
    return None


def _gives_up(statement):
    match statement:
        case ast.Raise() | ast.Continue() | ast.Break() | ast.Return(None | ast.Constant(None | False)):
            return True
    return False


def _needed_values(node):
    """The parts of a node that are tests, each with the value that it needs for the rule to go on."""
    match node:
        case ast.If(test, body):
            yield from _needs(test, not _gives_up(body[-1]))
        case ast.IfExp(test, body):
            yield from _needs(test, not _gives_up(ast.Return(body)))
        case ast.Return(test) | ast.Assign(value=test) | ast.match_case(guard=test):
            yield from _needs(test, True) if isinstance(node, ast.match_case) or _is_logical(test) else ()


def _is_logical(node):
    return isinstance(node, ast.BoolOp | ast.UnaryOp) or (
        isinstance(node, ast.Call) and ast.unparse(node.func) == "all"
    )


def _needs(test, value):
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            yield from _needs(operand, not value)
        case ast.BoolOp(values=parts):
            for part in parts:
                yield from _needs(part, value)
        case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp(part)]):
            yield from _needs(part, value)
        case _:
            yield test, value


class Instrument(ast.NodeTransformer):
    def __init__(self, path):
        self.path, self.tests, self.needed = path, set(), {}

    def _switch(self, node, method, source, *arguments):
        guard = SWITCHES.add(f"{self.path}:{node.lineno}: {source}")
        function = ast.Attribute(ast.Name("SWITCHES", ast.Load()), method, ast.Load())
        return ast.copy_location(ast.Call(function, [ast.Constant(guard), *arguments], []), node)

    def _condition(self, node):
        starred = node if isinstance(node, ast.Starred) else ast.Starred(ast.Tuple([node], ast.Load()), ast.Load())
        return ast.Starred(self._switch(node, "conditions", ast.unparse(node), starred.value), ast.Load())

    def visit(self, node):
        self.needed.update(_needed_values(node))
        match node:
            case ast.If(test) | ast.IfExp(test) | ast.UnaryOp(ast.Not(), test):
                self.tests.add(test)
            case ast.BoolOp(values=parts) | ast.comprehension(ifs=parts):
                self.tests.update(parts)
            case ast.Call(ast.Attribute(attr="need")):
                node.args = list(map(self._condition, node.args))
                return node
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in CHECKS:
                return self._switch(node, "check", ast.unparse(node), node.func, *map(self.visit, node.args))
        passed = _passing_value(node)
        if passed is None and node in self.needed and _answer(node) == self.needed[node]:
            passed = self.needed[node]
        match node:
            case ast.BinOp(left, ast.BitAnd(), ast.Name(sign)) if node in self.tests and sign in SIGNS:
                passed = None if isinstance(left, ast.Name) and left.id in GOALS else False
        if passed is None:
            return self.generic_visit(node)
        return self._switch(node, "test", ast.unparse(node), self.generic_visit(node), ast.Constant(passed))


class Loader(SourceFileLoader):
    """Imports the rules with their switches, and stores no bytecode."""

    @classmethod
    def find_spec(cls, name, path, target=None):
        if not name.startswith("stepcheck.prove.") or name.split(".")[2] in MACHINERY:
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module):
        path = Path(self.path)
        tree = Instrument(path.relative_to(ROOT)).visit(ast.parse(path.read_text("utf-8")))
        module.SWITCHES = SWITCHES
        exec(compile(ast.fix_missing_locations(tree), self.path, "exec"), vars(module))


def _switch_the_table():
    from stepcheck.laws import Law, table

    laws = (law for laws in table().values() for law in laws)
    guards = {law: [SWITCHES.add(f"{law.name}: {condition}") for condition in law.conditions] for law in laws}
    written = Law.condition_terms.fget

    def condition_terms(law):
        pairs = zip(guards.get(law, ()), written(law), strict=True)
        return tuple(kept for guard, term in pairs for kept in SWITCHES.conditions(guard, [term]))

    Law.condition_terms = property(condition_terms)


class Deletions:
    """A pytest plugin that takes over the running of the tests."""

    def __init__(self, only):
        self.only, self.tried, self.survivors = only, [], []

    def pytest_runtestloop(self, session):
        concerned = defaultdict(list)
        for item in session.items:
            SWITCHES.met.clear()
            reports = runtestprotocol(item, log=False)
            if any(report.failed for report in reports):
                pytest.exit(f"{item.nodeid} fails with every guard in place", 2)
            for guard in SWITCHES.met:
                concerned[guard].append((sum(report.duration for report in reports), item))
        self.tried = [guard for guard, name in enumerate(SWITCHES.names) if self.only in name]
        for guard in self.tried:
            if _survives(guard, [item for _, item in sorted(concerned[guard], key=lambda pair: pair[0])]):
                self.survivors.append(f"{SWITCHES.names[guard]}  ({len(concerned[guard])} tests)")
        return True


def _survives(guard, items):
    if items and (child := os.fork()):
        return os.waitpid(child, 0)[1] == 0
    if not items:
        return True
    SWITCHES.deleted = guard
    for item in items:
        signal.alarm(PATIENCE)
        if any(report.failed for report in runtestprotocol(item, log=False)):
            os._exit(1)
    os._exit(0)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.guards", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a part of a path, a law's name or a guard's text")
    deletions = Deletions(parser.parse_args().only)
    sys.meta_path.insert(0, Loader)
    _switch_the_table()
    tests = [str(ROOT / "tests" / "prove"), "-k", "not without_an_end and not exhausted"]
    status = pytest.main([*tests, "-qq", "--tb=no", "--assert=plain"], plugins=[deletions])
    print(*sorted(deletions.survivors), f"{len(deletions.survivors)} of {len(deletions.tried)} survive", sep="\n")
    return status or int(bool(deletions.survivors))


if __name__ == "__main__":
    sys.exit(main())
