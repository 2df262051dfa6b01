"""The term of a value as it was typed, from the calls that made it.

A call that is notation, such as `+`, `exp` or `Sum`, becomes a node. Any other is a request to compute, and gives None.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import sympy as sp
from sympy.assumptions.assume import Predicate
from sympy.core.function import AppliedUndef
from sympy.core.relational import Relational

from ... import terms
from ...terms import NEGATED, SCOPES, Op, Relation, Term, call, node, rel, replace
from ..aliases import Defined
from ..nodes import Notation
from ..places import ScriptError
from .evaluation import PARSERS, Joined, entries_of, position_in
from .nodes import at
from .operations import bracketed
from .values import Attribute, Call, Method, call_of, is_matrix, is_operand, plain, throughout
from .variables import DERIVATIVES, SUBS, differentiated, outside, remade

if TYPE_CHECKING:
    from ..conversion import Converter

_ADDING = (operator.add, operator.sub)
_MULTIPLYING = (operator.mul, operator.matmul)
_ORDERS: dict[object, Relation] = {operator.lt: "<", operator.le: "<=", operator.gt: ">", operator.ge: ">="}
_CONNECTIVES = {operator.and_: sp.And, operator.or_: sp.Or}
#: Calls that read as notation, although an author may mean their result.
REQUESTS = (*DERIVATIVES, SUBS, sp.det, Method("det"), Method("inv"), Method("dot"))


class Forms:
    def __init__(self, converter: Converter) -> None:
        self._converter, self._term = converter, converter.term

    def of(self, value: Any, made: Call) -> Term | None:
        function = made.function
        if _is_at_infinity(value, made):
            return None
        if isinstance(function, Joined):
            return self._connected(function.connective, made.args)
        if isinstance(function, Predicate):
            return self._converter.predicate(function, made.args[0])
        if any(function is parser for parser in PARSERS):
            return self._parsed(made)
        if function in REQUESTS:
            with suppress(ScriptError):  # the checker may know the result, although not the operand
                return _FORMS[function](self, value, made)
            return None
        if form := _FORMS.get(function):
            return form(self, value, made)
        return self._constructed(value, made) if isinstance(function, type) else None

    def _parsed(self, made: Call) -> Term:
        if isinstance(made.args[0], str):
            return self._term(made.function(*throughout(plain, made.args), **{**made.options, "evaluate": False}))
        return self._term(made.args[0])

    def _constructed(self, value: Any, made: Call) -> Term | None:
        kind, args = made.function, made.args
        if issubclass(kind, sp.MatrixBase):
            return self._explicit(value, made)
        if issubclass(kind, Notation):
            return self._converter.notation(args[0].name, args[1].name or None, args[2:])
        if kind is Relational and len(args) == 3:
            kind, args = Relational.ValidRelationOperator[args[2]], args[:2]
        if not all(is_operand(arg) or isinstance(arg, tuple) for arg in args):
            return None
        if issubclass(kind, AppliedUndef):
            self._refuse_outside(value, args)
            return self._converter.names.applied(kind, list(map(self._term, args)))
        if issubclass(kind, Relational) and kind is not Relational:
            return rel(kind.rel_op.replace("==", "="), *map(self._term, args))
        return self._converter.application(kind, args)

    # Arithmetic

    def _spliced(self, op: Op, operand: Any) -> tuple[Term, ...]:
        """The terms or factors that an operand gives to a sum or product. Only brackets keep them together."""
        term = self._term(operand)
        return term.args if term.op == op and not _is_held(operand) else (term,)

    def _sum(self, value: Any, made: Call) -> Term | None:
        if isinstance(value, sp.Set | sp.Tuple):
            return None
        first, later = _leftmost(made, _ADDING)
        parts = [*self._spliced("add", first)]
        for function, operand in later:
            parts += self._spliced("add", operand) if function is operator.add else [-self._term(operand)]
        return terms.add(*parts)

    def _product(self, value: Any, made: Call) -> Term | None:
        if isinstance(value, sp.Set | sp.Tuple):
            return None
        first, later = _leftmost(made, _MULTIPLYING)
        return self._multiplied(first, *(operand for _, operand in later))

    def _multiplied(self, *operands: Any) -> Term:
        later = [factor for operand in operands[1:] for factor in self._spliced("mul", operand)]

        def product(first: Term) -> Term:
            return terms.mul(*(first.args if first.op == "mul" and not _is_held(operands[0]) else [first]), *later)

        return self._signed(operands[0], product) if operands else terms.ONE

    def _quotient(self, value: Any, made: Call) -> Term | None:
        if len(made.args) != 2 or not all(map(is_operand, made.args)):
            return None
        return self._signed(made.args[0], lambda top: top / self._term(made.args[1]))

    def _signed(self, first: Any, build: Callable[[Term], Term]) -> Term:
        """Python reads `-a * b` as (−a)b, and a person as −(ab)."""
        term = self._term(first)
        return -build(term.args[0]) if term.op == "neg" and not _is_held(first) else build(term)

    def _added(self, value: Any, made: Call) -> Term:
        return terms.add(*(part for operand in made.args for part in self._spliced("add", operand)))

    def _root(self, value: Any, made: Call) -> Term | None:
        """SymPy's roots are powers, and so are not the real roots of negative numbers."""
        base, degree, *branch = (*made.args, 3) if made.function is sp.cbrt else made.args
        if branch or made.options.get("k"):
            return None
        return self._term(base) ** (1 / self._term(degree))

    # Matrices

    def _explicit(self, value: Any, made: Call) -> Term:
        if len(made.args) == 1 and isinstance(made.args[0], sp.MatrixBase):
            return self._term(made.args[0])
        return self._converter.matrix(value.shape, entries_of(value))

    def _blocks(self, value: Any, made: Call) -> Term | None:
        blocks: list[Any] = []
        throughout(blocks.append, made.args)
        return self._converter.matrix(value.blockshape, blocks) if len(blocks) == len(value.blocks) else None

    def _dot(self, value: Any, made: Call) -> Term | None:
        if made.options or len(made.args) != 2 or not all(isinstance(arg, sp.MatrixBase) for arg in made.args):
            return None
        left, right = map(self._term, made.args)
        return terms.mul(
            left if made.args[0].rows == 1 else call("transpose", left),
            right if made.args[1].cols == 1 else call("transpose", right),
        )

    # Statements

    def _connected(self, connective: Any, operands: tuple[Any, ...]) -> Term:
        op: Op = "and" if connective is sp.And else "or"
        parts = [part for operand in operands for part in self._spliced(op, _statement(operand))]
        if not parts:
            return self._term(connective())
        return node(op, *parts) if len(parts) > 1 else parts[0]

    def _logical(self, value: Any, made: Call) -> Term | None:
        if isinstance(value, sp.Set):
            return None
        return self._connected(_CONNECTIVES.get(made.function, made.function), made.args)

    def _implication(self, value: Any, made: Call) -> Term | None:
        if not isinstance(value, sp.logic.boolalg.Boolean) or isinstance(value, sp.Expr):
            return None
        operands = made.args[::-1] if made.function is operator.lshift else made.args
        return node("implies", *(self._term(_statement(operand)) for operand in operands))

    def _negation(self, value: Any, made: Call) -> Term | None:
        return _negated(self._term(_statement(made.args[0])))

    def _comparison(self, value: Any, made: Call) -> Term | None:
        if any(isinstance(side, sp.Set) for side in made.args):
            return None
        return rel(_ORDERS[made.function], *map(self._term, made.args))

    def _cases(self, value: Any, made: Call) -> Term:
        return node("cases", *(self._term(part) for case, when in made.args for part in (case, _statement(when))))

    # Indices, ranges and variables

    def _item(self, value: Any, made: Call) -> Term | None:
        owner, key = made.args
        indices = key if isinstance(key, tuple | list) else (key,)
        if not all(map(is_operand, indices)):
            return None
        if (source := call_of(owner)) and source.function is sp.Tuple:
            return self._term(source.args[key])
        if isinstance(owner, sp.IndexedBase):
            self._refuse_outside(value, indices)
            return self._converter.names.member(plain(owner), list(map(self._term, indices)))
        if isinstance(owner, sp.MatrixBase) and (position := position_in(owner, key)) is not None:
            with suppress(ScriptError):  # another entry may be one that the checker does not know
                whole = self._term(owner)
                if whole.op == "matrix" and len(whole.args) == len(owner):
                    return whole.args[position]
                return self._converter.entry(owner, *map(sp.Integer, divmod(position, owner.cols)))
        if isinstance(owner, sp.MatrixExpr) and not isinstance(owner, sp.MatrixBase):
            return self._converter.entry(owner, *(indices if len(indices) == 2 else divmod(plain(key), owner.cols)))
        return None

    def _refuse_outside(self, name: Any, arguments: Sequence[Any]) -> None:
        """What SymPy has computed for a definition, by an assumption on its parameter, holds only under that."""
        if not isinstance(name, Defined):
            return
        for parameter, argument in zip(name.meaning.parameters, map(plain, arguments), strict=False):
            if renaming := outside(parameter, argument):
                again = remade(name.meaning.value, renaming)
                with suppress(ScriptError):
                    if again is None or self._term(again) is self._term(name.meaning.value):
                        continue
                raise ScriptError(
                    f"{name} may be outside what is assumed of {parameter}, "
                    "which SymPy used to compute the definition; define it with a plain symbol"
                )

    def _iterated(self, value: Any, made: Call) -> Term | None:
        kind, (body, *ranges) = made.function, made.args
        if isinstance(body, Relational) or not is_operand(body):
            return None
        limits = [] if ranges else list(value.limits)
        for each in ranges:
            is_spelled_out = isinstance(each, tuple | list) and len(each) == 3 and all(map(is_operand, each))
            limits += [each] if is_spelled_out else kind(sp.Dummy(), throughout(plain, each)).limits
        return self._converter.iterated(kind, body, limits)

    def _limit(self, value: Any, made: Call) -> Term:
        body, variable, point = (*made.args, *value.args[len(made.args) :])[:3]
        return self._converter.limit(body, variable, point, value.args[3])

    def _derivative(self, value: Any, made: Call) -> Term | None:
        body, *specifications = made.args
        variables = differentiated(specifications or [*getattr(body, "free_symbols", [])])
        if variables is None or not is_operand(body) or (not specifications and len(variables) != 1):
            return None
        if is_matrix(body) and body.shape != (1, 1) and any(variable.is_Matrix for variable in variables):
            return None
        return self._converter.derivative(body, variables)

    def _at(self, value: Any, made: Call) -> Term | None:
        body, *given = made.args
        keys, places = (each if isinstance(each, tuple | list | sp.Tuple) else [each] for each in given)
        return self._term(at(body, dict(zip(keys, places, strict=True))))

    def _substitution(self, value: Any, made: Call) -> Term | None:
        """Symbols, members of families and values of functions are replaced where they stand."""
        body, pairs = made.args[:2]
        if not isinstance(pairs, list) or not all(self._is_replaceable(body, *pair) for pair in pairs):
            return None
        term = self._term(body)
        groups = [pairs] if made.options.get("simultaneous") else [[pair] for pair in pairs]
        for group in groups:
            places = {self._term(key): self._term(place) for key, place in group}
            if all(key.op == "sym" for key in places):
                term = self._converter.substituted(term, places)
            elif term.has((*SCOPES, "diff", "antiderivative")) or self._converter.names.hides(term, places):
                return None
            else:
                term = replace(term, places)
        self._converter.refuse_reversed(plain(value))
        return term

    def _is_replaceable(self, body: Any, key: Any, place: Any) -> bool:
        if not isinstance(key, sp.Symbol | sp.Idx | sp.MatrixSymbol | sp.Indexed | AppliedUndef):
            return False
        if not is_operand(place) or getattr(sp.sympify(place), "is_infinite", False):
            return False
        carriers = body.atoms(sp.MatrixSymbol) | {part for part in body.atoms(sp.Expr) if hasattr(part, "pspace")}
        return not any(part != key and part.has(plain(key)) for part in carriers)  # as a size or a parameter

    def _interval(self, value: Any, made: Call) -> Term | None:
        flags = dict(zip(("left_open", "right_open"), made.args[2:], strict=False)) | dict(made.options)
        return self._converter.interval(made.args[0], made.args[1], flags.get("left_open"), flags.get("right_open"))


def _is_at_infinity(value: Any, made: Call) -> bool:
    """Whether a call such as `exp(-oo)` asks for a limit. Infinity is no number, and has no arithmetic here."""
    if not any(isinstance(arg, sp.Expr) and plain(arg) in (sp.oo, -sp.oo) for arg in made.args):
        return False
    return (
        isinstance(value, sp.Expr)
        and bool(value.is_finite)
        and not any(getattr(arg, "free_symbols", None) for arg in made.args)
    )


def _is_held(operand: Any) -> bool:
    made = call_of(operand)
    if made is not None and made.function in (bracketed, sp.UnevaluatedExpr):
        return True
    return isinstance(operand, Notation | sp.UnevaluatedExpr) and (made is None or isinstance(made.function, type))


def _leftmost(made: Call, functions: tuple[Any, ...]) -> tuple[Any, list[tuple[Any, Any]]]:
    """`a + b - c` as its first operand, and each later one with its operator. It may be too long to recur on."""
    later, inner = [], made
    while True:
        first = inner.args[0]
        later.append((inner.function, inner.args[1]))
        if (found := call_of(first)) is None or found.function not in functions:
            return first, later[::-1]
        inner = found


def _statement(operand: Any) -> Any:
    return sp.sympify(operand) if isinstance(operand, bool) else operand


def _negated(statement: Term) -> Term | None:
    if statement.op == "rel":
        return rel(NEGATED[statement.relation], *statement.args)
    if statement.op == "implies" and (denied := _negated(statement.args[1])):
        return node("and", statement.args[0], denied)
    if statement.is_a("and", "or") and all(parts := [_negated(part) for part in statement.args]):
        return node("or" if statement.op == "and" else "and", *filter(None, parts))
    return None


def _of_operands(build: Callable[..., Term], count: int = 1) -> Callable[[Forms, Any, Call], Term | None]:
    """The form of a call whose first arguments are the operands of a node."""

    def form(forms: Forms, value: Any, made: Call) -> Term | None:
        operands = made.args[:count]
        if len(operands) < count or not all(map(is_operand, operands)) or isinstance(value, sp.Set):
            return None
        return build(*map(forms._term, operands))

    return form


def _absolute(forms: Forms, value: Any, made: Call) -> Term | None:
    return None if value.is_Matrix else call("abs", forms._term(made.args[0]))


_FORMS: dict[Any, Callable[[Forms, Any, Call], Term | None]] = {
    **dict.fromkeys(_ADDING, Forms._sum),
    **dict.fromkeys(_MULTIPLYING, Forms._product),
    **dict.fromkeys((sp.Add, sp.MatAdd), Forms._added),
    **dict.fromkeys((sp.Mul, sp.MatMul), lambda forms, value, made: forms._multiplied(*made.args)),
    **dict.fromkeys((operator.truediv, sp.Rational), Forms._quotient),
    **dict.fromkeys((operator.pow, pow, sp.Pow, sp.MatPow), _of_operands(operator.pow, 2)),
    **dict.fromkeys((bracketed, operator.pos, sp.UnevaluatedExpr), _of_operands(lambda term: term)),
    operator.neg: _of_operands(operator.neg),
    operator.floordiv: _of_operands(lambda top, bottom: call("floor", top / bottom), 2),
    operator.mod: _of_operands(lambda top, bottom: call("mod", top, bottom), 2),
    **dict.fromkeys((abs, operator.abs, sp.Abs), _absolute),
    sp.BlockMatrix: Forms._blocks,
    sp.diag: Forms._explicit,
    Method("dot"): Forms._dot,
    Method("conjugate"): _of_operands(lambda term: call("conjugate", term)),
    sp.sqrt: _of_operands(lambda term: call("sqrt", term)),
    **dict.fromkeys((sp.root, sp.cbrt), Forms._root),
    **dict.fromkeys(
        (Attribute("T"), Method("transpose"), sp.transpose), _of_operands(lambda term: call("transpose", term))
    ),
    **dict.fromkeys(
        (Attribute("I"), Method("inv"), Method("inverse"), sp.Inverse), _of_operands(lambda term: term**-1)
    ),
    **dict.fromkeys((sp.det, Method("det")), _of_operands(lambda term: call("det", term))),
    **dict.fromkeys((sp.trace, Method("trace")), _of_operands(lambda term: call("trace", term))),
    **dict.fromkeys((Method("copy"), Method("as_immutable"), Method("as_mutable")), _of_operands(lambda term: term)),
    **dict.fromkeys(_ORDERS, Forms._comparison),
    **dict.fromkeys((*_CONNECTIVES, sp.And, sp.Or), Forms._logical),
    **dict.fromkeys((operator.rshift, operator.lshift, sp.Implies), Forms._implication),
    **dict.fromkeys((operator.invert, sp.Not), Forms._negation),
    sp.Piecewise: Forms._cases,
    sp.Interval: Forms._interval,
    operator.getitem: Forms._item,
    sp.Indexed: lambda forms, value, made: forms._item(value, made._replace(args=(made.args[0], made.args[1:]))),
    **dict.fromkeys((sp.Sum, sp.Product, sp.Integral), Forms._iterated),
    sp.Limit: Forms._limit,
    **dict.fromkeys((*DERIVATIVES, sp.Derivative), Forms._derivative),
    sp.Subs: Forms._at,
    SUBS: Forms._substitution,
}
