"""Functions of numbers that are applied to a vector, as in tanh(Wx + b). They act on each entry.

So they do for a matrix that is not square, whereas exp(A) of a square one may be its series. Beside such a function or
a ⊙, powers and quotients of vectors are entrywise too, and a number that is added to a vector is added to each entry.
"""

from __future__ import annotations

from ..terms import (
    OMITTED,
    ONE,
    ZERO,
    Context,
    Definition,
    E,
    Term,
    call,
    node,
    substitute,
    sym,
    transform,
)
from ..terms.functions import FUNCTIONS
from ..terms.shapes import Shape, ShapeError, Shapes
from ..terms.statements import unquantified
from . import spelling
from .matrices import SHAPED
from .problem import Draft

_ENTRY = sym("#entry")
#: The functions that take a whole matrix, or that have several meanings for one.
_OF_MATRICES = (
    *("transpose", "det", "trace", "rank", "diag", "kronecker", "hadamard", "norm"),
    *("abs", "re", "im", "conjugate"),
)


def fix_entrywise_functions(draft: Draft) -> None:
    if any(term.has(SHAPED) for term in draft.terms) and any(
        term.has(("call", "apply", "pow")) for term in draft.terms
    ):
        reading = _Entrywise(draft)
        claim, facts = reading.of(draft.claim), tuple(map(reading.of, draft.context.facts))
        if reading.found:
            definitions = (Definition(one.name, reading.value_of(one)) for one in draft.context.defined.values())
            draft.claim, draft.context = claim, Context(tuple(definitions), facts)
            draft.no_counterexample = reading.doubt or draft.no_counterexample


def entry_by_entry(claim: Term, facts: tuple[Term, ...]) -> Term:
    """The claim with each entrywise operation made explicit, so that its shapes can be checked."""
    fix_entrywise_functions(draft := Draft(claim, Context((), facts)))
    return draft.claim


def _each(body: Term, matrix: Term) -> Term:
    return node("each", _ENTRY, body, matrix)


class _Entrywise:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.defined = draft, draft.context.defined
        self.shapes = Shapes(draft.context.facts, lambda a, b: ONE not in (a, b))
        bodies = list(map(unquantified, draft.context.facts))
        #: The names that are surely numbers, since a fact compares them or gives them a set.
        self.numbers = {body.args[0].head for body in bodies if body.op == "member" or body.relation in (">", ">=")}
        self._unshaped = {body.args[0].head: body.args[1] for body in bodies if body.relation == "="}
        self._unshaped |= {head: one.value for head, one in self.defined.items() if not self._takes_numbers(head)}
        self.found = False
        self.doubt: str | None = None

    def _takes_numbers(self, head: Term) -> bool:
        """Whether it is a function of one argument whose definition uses nothing that only a matrix has."""
        name = self.defined[head].name
        if name.op != "apply" or len(name.args) != 1:
            return False
        value = self.draft.context.unfold(name.with_args((_ENTRY,)))
        is_polynomial = not value.has(("call", "cases", "div")) and E not in value.walk()  # x · x may be a dot product
        return _ENTRY in value.free and not is_polynomial and self._is_of_numbers(value)

    def _is_of_numbers(self, term: Term) -> bool:
        plain = all(part.function not in _OF_MATRICES for part in term.find(("call",)))
        plain &= not term.has((*SHAPED, "entry", "idx", "each"))
        return plain and self.shapes.declared.keys().isdisjoint(term.free)

    def value_of(self, definition: Definition) -> Term:
        return definition.value if self._takes_numbers(definition.name.head) else self.of(definition.value)

    def of(self, term: Term) -> Term:
        return transform(term, self._explicit)

    def _shape(self, term: Term) -> Shape:
        try:
            return self.shapes.of(term)
        except ShapeError:
            return None

    def _is_array(self, term: Term) -> bool:
        """Whether it is a vector, or a matrix that is not square."""
        shape = self._shape(term)
        return shape is not None and OMITTED not in shape and not self._is_square(term, shape)

    @staticmethod
    def _is_square(term: Term, shape: tuple[Term, Term]) -> bool:
        return shape[0] is shape[1] or (term.has(("matrix",)) and ONE not in shape and shape[0].op != "num")

    def _is_number(self, term: Term) -> bool:
        """Whether it is surely no vector whose shape the author has left out."""
        unknown = term.free - self.numbers - self.shapes.declared.keys() - self.defined.keys()
        return not self._shape(term) and all(map(spelling.is_noise, unknown))

    def _explicit(self, part: Term) -> Term:
        value = self._unshaped.pop(part.head, None) if part.is_a("sym", "idx", "apply") else None
        if value and (shape := self._shape(self.of(value))) and OMITTED not in shape:
            self.shapes.declared.setdefault(part.head, shape)
        arrays = [arg for arg in part.args if self._is_array(arg)]
        if part.op == "opaque" and r"\circ" in part.template and len(arrays) == len(part.args) == 2:
            part = call("hadamard", *arrays)
        if part.template == "{#1}{}_{#2}" and part.args[0].has(("each",)) and part.args[1].template == "#1":
            return node("entry", part.args[0], part.args[1].args[0])
        self.found |= part.function == "hadamard"
        if part.function == "indicator" and part.args[0].relation in ("<", "<=", ">", ">=") and self.found:
            return self._applied(part, [side for side in part.args[0].args if self._is_array(side)])
        if not arrays or part.function == "indicator":
            return part
        if part.op == "apply":
            return self._function(part)
        if (
            part.op == "at"
            and arrays == [part.args[2]]
            and self._is_of_numbers(part.args[1])
            and part.args[1].op == "diff"
        ):
            self.found = True  # the derivative of a function of numbers, at a vector
            return _each(substitute(part.args[1], {part.args[0]: _ENTRY}), arrays[0])
        if part.op == "call" and part.function not in _OF_MATRICES:
            is_largest_entry = not FUNCTIONS[part.function].arity and len(part.args) == 1
            return part if is_largest_entry else self._applied(part, arrays)
        if part.op == "pow" and part.args[0] is E:
            return self._applied(part, arrays)
        return self._arithmetic(part, arrays)

    def _applied(self, function: Term, arrays: list[Term]) -> Term:
        if len(arrays) != 1:
            return function
        self.found = True
        return _each(_with_entry(function, arrays[0]), arrays[0])

    def _function(self, use: Term) -> Term:
        """Any other unknown function of a vector is one number, unless its derivative stands in a ⊙."""
        if len(use.args) != 1 or use.head in self.shapes.declared:
            return use
        if use.head in self.defined:
            if not self._takes_numbers(use.head) and self._is_of_numbers(self.defined[use.head].value):
                self.draft.no_counterexample = f"it is not stated how {use.name} acts on a vector"
            return self._applied(use, [*use.args]) if self._takes_numbers(use.head) else use
        if spelling.is_softmax(use) and not use.signature.orders and (shape := self._shape(use.args[0])):
            powers = self._applied(call("exp", *use.args), [*use.args])
            return powers / (node("ones", 1, shape[0]) * powers) if shape[1] is ONE else use
        if spelling.activation(use) in ("sigmoid", "logistic"):
            logistic = Context().define(use.with_args((_ENTRY,)), 1 / (1 + call("exp", -_ENTRY)))
            self.found = True
            return _each(logistic.unfold(use.with_args((_ENTRY,))), use.args[0])
        products = (part for part in self.draft.find(("call",)) if part.function == "hadamard")
        derived = any(one.head is use.head and one.signature.orders for one in self.draft.find(("apply",)))
        if spelling.activation(use) or (derived and any(use.head in part.free for part in products)):
            if not derived:
                self.doubt = f"it is not stated what the function {use.name} is"
            return self._applied(use, [*use.args])
        return use

    def _arithmetic(self, part: Term, arrays: list[Term]) -> Term:
        if part.op == "pow" and arrays == [part.args[0]] and not self._shape(part.args[1]):
            return _each(_ENTRY ** part.args[1], arrays[0])
        if part.op == "div" and part.args[1] in arrays:
            top, reciprocals = part.args[0], _each(1 / _ENTRY, part.args[1])
            return call("hadamard", top, reciprocals) if self._shape(top) else top * reciprocals
        if part.op == "add" and (shape := self._shape(arrays[0])):
            ones = node("ones", *shape)
            unsized = node("ones", OMITTED, 1)
            sized = ({unsized: ones, -unsized: -ones}.get(arg, arg) for arg in part.args)
            return part.with_args(arg * ones if arg is not ZERO and self._is_number(arg) else arg for arg in sized)
        return part


def _with_entry(function: Term, array: Term) -> Term:
    """The function at one entry."""
    if function.function == "indicator":
        return function.with_args((_with_entry(function.args[0], array),))
    return function.with_args(_ENTRY if arg is array else arg for arg in function.args)
