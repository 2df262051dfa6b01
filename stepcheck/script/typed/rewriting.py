"""Rewriting a syntax tree so that its operators and calls go through `operations`. Every node keeps its place."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import TypeVar

#: The global by which rewritten code reaches `operations`. It is a builtin too, in case the globals are cleared.
OPERATIONS = "__stepcheck__"

#: Names in the module `operator`.
_BINARY = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.BitAnd: "and_",
    ast.BitOr: "or_",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
}
_UNARY = {ast.USub: "neg", ast.Invert: "invert"}
_ORDERS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
_MULTIPLYING = (ast.Mult, ast.MatMult, ast.Div, ast.USub)
#: The attributes that are operations on a matrix.
_ATTRIBUTES = ("T", "I")
#: Fields that are not evaluated as ordinary expressions.
_UNTOUCHED = ("annotation", "returns", "pattern", "type_params")
#: A sum of n terms is a tree of depth n, and Python compiles some thousands.
_DEEPEST = 20_000

Node = TypeVar("Node", bound=ast.AST)


def rewritten(tree: Node) -> Node:
    """The tree, changed in place."""
    with _deep_recursion():
        return _Rewriter().visit(tree)  # type: ignore[no-any-return]


def prepare(namespace: dict[str, object]) -> None:
    """Make ready the globals in which rewritten code is to run."""
    from . import operations

    namespace[OPERATIONS] = vars(builtins)[OPERATIONS] = operations


def compiled(tree: ast.Module, path: str) -> CodeType:
    """The code of a file, rewritten."""
    with _deep_recursion():
        return compile(rewritten(tree), path, "exec", dont_inherit=True)


def is_rewritten(code: CodeType) -> bool:
    """Whether code that makes a call has been rewritten."""
    return OPERATIONS in code.co_names


@contextmanager
def _deep_recursion() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _DEEPEST))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


class _Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self._in_class = False

    def generic_visit(self, node: ast.AST) -> ast.AST:
        kept = {field: value for field, value in ast.iter_fields(node) if field in _UNTOUCHED}
        outside = self._in_class
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            self._in_class = isinstance(node, ast.ClassDef)
        for field in kept:
            delattr(node, field)
        super().generic_visit(node)
        vars(node).update(kept)
        self._in_class = outside
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A compiler such as Numba's `jit` reads a function's bytecode, and would not understand ours."""
        decorators = (ast.unparse(each.func if isinstance(each, ast.Call) else each) for each in node.decorator_list)
        return node if any(name.endswith("jit") for name in decorators) else self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        if type(node.op) not in _BINARY:
            return self.generic_visit(node)
        operands = []
        for operand in (node.left, node.right):
            is_bracketed = _has_spare_brackets(operand, node)
            value = _operation("literal", operand, operand) if _is_whole_number(operand) else self.visit(operand)
            operands.append(_operation("bracketed", operand, value) if is_bracketed else value)
        return _operation("binary", node, _BINARY[type(node.op)], *operands)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        if type(node.op) not in _UNARY or _is_whole_number(node):
            return self.generic_visit(node)
        return _operation("unary", node, _UNARY[type(node.op)], self.visit(node.operand))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        target, value = node.target, self.visit(node.value)
        if not isinstance(target, ast.Name):
            self.generic_visit(target)
            target.value = _operation("Place", target, target.value)
        elif type(node.op) in _BINARY:
            before = ast.copy_location(ast.Name(target.id, ast.Load()), target)
            after = _operation("augmented", node, _BINARY[type(node.op)], before, value)
            return ast.copy_location(ast.Assign([target], after), node)
        node.value = value
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        can_wait = len(node.ops) == 1 or self._can_wait(node.comparators[1:])
        self.generic_visit(node)
        first, second, *others = node.left, *node.comparators
        if all(type(op) in _ORDERS for op in node.ops) and can_wait:
            name, *names = (_ORDERS[type(op)] for op in node.ops)
            later = (part for pair in zip(names, map(_deferred, others), strict=True) for part in pair)
            return _operation("compared", node, name, first, second, *later)
        if isinstance(node.ops[0], ast.Is | ast.IsNot) and not isinstance(second, ast.Constant):
            node.left = _operation("plain", first, first)
            node.comparators = [_operation("plain", operand, operand) for operand in node.comparators]
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        can_wait = self._can_wait(node.values[1:])
        self.generic_visit(node)
        if not can_wait:
            return node
        name = "conjunction" if isinstance(node.op, ast.And) else "disjunction"
        return _operation(name, node, node.values[0], *map(_deferred, node.values[1:]))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """The author's frame still makes the call, so `super()` and the place of a step are as they were."""
        function = node.func
        if isinstance(function, ast.Attribute) and function.end_lineno not in (None, node.lineno):
            node.lineno = function.end_lineno or 0  # as Python places a method call
            node.col_offset = max((function.end_col_offset or 0) - len(function.attr.encode()), 0)
        self.generic_visit(node)
        node.func = _operation("callee", function, node.func)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in _ATTRIBUTES and isinstance(node.ctx, ast.Load):
            node.value = _operation("operand", node.value, node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _operation("operand", node.value, node.value)
        return node

    def _can_wait(self, operands: list[ast.expr]) -> bool:
        """Whether operands that Python may skip would mean the same inside a lambda."""
        parts = [part for operand in operands for part in ast.walk(operand)]
        return not self._in_class and not any(
            isinstance(part, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await)
            or (isinstance(part, ast.Name) and part.id in ("super", "locals", "vars", "dir", "eval", "exec"))
            for part in parts
        )


def _operation(name: str, place: ast.AST, *args: ast.expr | str) -> ast.expr:
    """A call of one of `operations`, with the place of the node that it stands for."""
    call = ast.copy_location(ast.Call(ast.Name(""), [], []), place)
    # The call is on its first line only if the name of the function is too.
    start = {"lineno": call.lineno, "end_lineno": call.lineno, "col_offset": 0, "end_col_offset": 0}
    call.func = ast.Attribute(ast.Name(OPERATIONS, ast.Load(), **start), name, ast.Load(), **start)
    call.args = [ast.Constant(arg, None, **start) if isinstance(arg, str) else arg for arg in args]
    return call


def _deferred(value: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Lambda(ast.arguments([], [], None, [], [], None, []), value), value)


def _is_whole_number(node: ast.expr) -> bool:
    size = node.operand if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) else node
    return isinstance(size, ast.Constant) and type(size.value) is int


def _has_spare_brackets(operand: ast.expr, parent: ast.BinOp) -> bool:
    """Whether the operand is in brackets without which it would merge into its parent, as in `(a + b) + c`."""
    merging = (ast.Add, ast.Sub) if isinstance(parent.op, ast.Add | ast.Sub) else _MULTIPLYING
    if not isinstance(operand, ast.BinOp | ast.UnaryOp) or not isinstance(operand.op, merging):
        return False
    return operand is parent.right or (operand.lineno, operand.col_offset) != (parent.lineno, parent.col_offset)
