"""Dot and cross products, unit vectors and ∇: which names are vectors in space, and what their components are."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from ...terms import ONE, Term, call, conjuncts, fresh, node, ordered, rel, replace, sym, transform
from ...terms.shapes import ShapeError, Shapes
from ...terms.statements import for_every_member, is_in, unquantified
from ...terms.templates import CROSS, CURL, DIFFERENTIAL, DIVERGENCE, DOT, GRADIENT, LAPLACIAN, pattern
from .. import spelling
from ..problem import Problem, Refusal
from . import names
from .components import Components, NotSpatial, Vector
from .fields import with_fields
from .names import COORDINATES

_AXES = {"x": 0, "y": 1, "z": 2, "i": 0, "j": 1, "k": 2}
_BOLD_AXES = {sym(rf"\mathbf{{{letter}}}"): _AXES[letter] for letter in "ijk"}


def fix_vectors(problem: Problem) -> None:
    claim = problem.claim
    if not any(name.name.startswith("\\") for name in claim.free) and not claim.has(("opaque",)):
        return
    directions = [name for name in claim.free if names.unit_letter(name) in ("r", "n", "z")]
    if any(len(product.free.intersection(directions)) > 1 for product in claim.find(("mul",))):
        problem.no_counterexample = "names with a hat may be unit vectors"
    if numbered := _numbered(claim):
        problem.rewrite(partial(replace, parts=numbered))
    forms = {pattern(part) for part in problem.find(("opaque",))}
    axes, vectors = _axes(problem, forms), _vectors(problem, forms)
    is_spatial = bool(axes) or {DOT, DIFFERENTIAL} <= forms or not forms.isdisjoint((CROSS, DIVERGENCE, CURL))
    is_spatial = is_spatial or _related_names(problem, vectors) or _has_plain_fields(problem, forms, vectors)
    if not vectors.isdisjoint(_of_any_length(problem, forms)):
        if is_spatial:
            problem.no_counterexample = "only vectors in space have known components"
        if DOT in forms:
            _take_columns(problem, vectors)
    elif is_spatial or (DOT in forms and not _take_columns(problem, vectors)):
        _take_components(problem, axes, vectors)


def tied_by_notation(claim: Term, units: Collection[str]) -> frozenset[Term]:
    """The axes, and each arrow that stands beside its components or its length, with those."""
    written = {name.name: name for name in claim.free}
    found = {name for name in claim.free if name.name in units and names.unit_letter(name) in _AXES}
    numbered = _numbered(claim)
    for use in filter(names.has_arrow, claim.find(("sym", "idx", "apply"))):
        vector = numbered.get(use, use).name
        spelt = (names.without_font(vector), *(names.component(vector, axis) for axis in "xyz"))
        if related := [written[name] for name in spelt if name in written]:
            found.update((use.head, *related))
    return frozenset(found)


def _numbered(claim: Term) -> dict[Term, Term]:
    """The first of a family of arrows is a name of its own beside F₁ₓ, which is one."""
    members = (use for use in claim.find(("idx",)) if names.has_arrow(use) and [arg.op for arg in use.args] == ["num"])
    spelt = {use: sym(f"{use.name}_{{{use.args[0].number}}}") for use in members}
    return {use: name for use, name in spelt.items() if sym(names.component(name.name, "x")) in claim.free}


def _axes(problem: Problem, forms: set[str]) -> dict[Term, int]:
    """x̂ and ŷ are axes beside an arrow or a product of vectors, and î, ĵ and k̂ are if two of them meet."""
    given = {equation.args[0] for equation in problem.equations} | _of_any_length(problem, forms)
    found = {name: _AXES[letter] for name in ordered(problem.names) if (letter := names.unit_letter(name)) in _AXES}
    along = {names.without_font(name.name) for name in problem.claim.free if names.has_arrow(name)}
    if any(names.unit_letter(name) in along for name in found):
        problem.no_counterexample = "a unit vector may be an axis, or point along the vector with its letter"
        found = found if len(found) > 1 else {}
    numbered = [name for name in found if names.unit_letter(name) in ("i", "j", "k") or "_" in name.name]
    if len(problem.names & _BOLD_AXES.keys()) > 1:
        found |= _BOLD_AXES
        numbered += _BOLD_AXES
    is_dotted = DOT in forms and (len(found) > 1 or not any(r"\mathbf" in name.name for name in found))
    is_spatial = len(numbered) > 1 or is_dotted or not forms.isdisjoint((CROSS, DIVERGENCE, CURL, GRADIENT))
    is_spatial = is_spatial or any(map(names.has_arrow, problem.names))
    return found if is_spatial and given.isdisjoint(found) else {}


def _of_any_length(problem: Problem, forms: set[str]) -> set[Term]:
    """The vectors that are said to lie in ℝⁿ, unless a cross product or a curl shows that n is 3."""
    declared = Shapes(problem.facts).declared if forms.isdisjoint((CROSS, CURL)) else {}
    return {name for name, shape in declared.items() if shape[1] is ONE and spelling.is_dimension(shape[0])}


def _vectors(problem: Problem, forms: set[str]) -> set[Term]:
    """A hat makes a unit vector, and bold type a vector, unless the name is declared a matrix."""
    declared = Shapes(problem.facts).declared
    of_space = not forms.isdisjoint((CROSS, DIVERGENCE, CURL, DOT))
    return {
        name
        for name in problem.names
        if names.has_arrow(name)
        or (of_space and (names.is_bold(name) or names.unit_letter(name)))
        or (name in declared and declared[name][1] is ONE and of_space)
    }


def _related_names(problem: Problem, vectors: set[Term]) -> bool:
    """Whether a component such as vₓ stands beside its arrow, or a length beside a product of vectors."""
    written = {name.name for name in problem.claim.free}
    arrows = [vector.name for vector in vectors if names.has_arrow(vector)]
    has_product = problem.claim.has(("opaque", "call"))
    return any(
        names.component(name, "x") in written or (has_product and names.without_font(name) in written)
        for name in arrows
    )


def _has_plain_fields(problem: Problem, forms: set[str], vectors: set[Term]) -> bool:
    """Without a divergence or a curl, ∇ may be in any variable, and ∇² a Hessian."""
    if forms.isdisjoint((GRADIENT, LAPLACIAN)) or problem.claim.has(("matrix", "tuple")):
        return False
    inside = frozenset().union(*(part.free for part in problem.claim.find(("opaque",))))
    if LAPLACIAN in forms and len(inside.intersection(COORDINATES)) > 1:
        return True
    of_functions = all(
        name.op == "sym" and names.is_function_letter(name.name) and name.name not in "wy" for name in inside
    )
    return any(map(names.has_arrow, vectors)) or of_functions


def _take_columns(problem: Problem, vectors: set[Term]) -> bool:
    """With dot products alone, vectors may have any one length. Return whether they could be made columns."""
    if problem.claim.has(("diff", "tuple", "matrix")):
        return False
    declared = Shapes(problem.facts).declared
    if any(map(names.unit_letter, vectors)) or any(
        name in declared and declared[name][1] is not ONE for name in vectors
    ):
        return False
    sizes = ordered({declared[name][0] for name in vectors if name in declared})
    space = node("space", sizes[0] if sizes else fresh(sym("n"), problem.names))
    problem.add(*(for_every_member(name, partial(is_in, space)) for name in ordered(vectors - declared.keys())))

    shapes = Shapes(problem.facts)

    def written_out(part: Term) -> Term:
        if pattern(part) == DOT:
            return call("transpose", part.args[0]) * part.args[1]
        with suppress(ShapeError):
            return call("norm", *part.args) if part.function == "abs" and shapes.of(part.args[0]) else part
        return part

    problem.rewrite(partial(transform, change=written_out))
    return True


def _take_components(problem: Problem, axes: dict[Term, int], vectors: set[Term]) -> None:
    declared = Shapes(problem.facts).declared
    if axes:  # x, y and z are coordinates, whatever the words round them have suggested
        vectors, declared = (
            vectors.difference(COORDINATES),
            {name: declared[name] for name in declared.keys() - COORDINATES},
        )
    if any(name in declared and declared[name][0].op == "num" and declared[name][0].number != 3 for name in vectors):
        return
    vectors = vectors | {name for name in problem.names if axes and names.unit_letter(name)}
    spelt = {name.name for name in vectors}
    if len(set(map(names.without_font, spelt))) < len(spelt):
        return
    components = Components(axes, vectors)
    try:
        claim, facts, guessed = with_fields(problem, components)
        claim = components.statement(claim, whole=True)
    except NotSpatial:
        problem.no_counterexample = "it is not clear which of its symbols are vectors"
        return
    kept = []
    for fact in facts:
        core = unquantified(fact)
        try:
            if core.op != "member" or core.args[1].op != "space":
                kept += conjuncts(components.statement(fact))
        except NotSpatial:
            guessed = "an assumption about its vectors is not understood"
            if core.op != "rel":
                raise Refusal(guessed) from None
    if not declared.keys().isdisjoint(claim.free):
        return
    written = {name.name: name for name in problem.claim.find(("sym", "apply"))}
    problem.claim, problem.facts = claim, tuple(kept)
    problem.no_counterexample = guessed or problem.no_counterexample
    for name, vector in components.named.items():
        _relate(problem, name, vector, written, components)


def _relate(problem: Problem, name: Term, vector: Vector, written: dict[str, Term], components: Components) -> None:
    """A hat says that the length is 1, and the plain letter gives it. A page in the plane has no third component."""
    square = components.dot(vector, vector)
    if letter := names.unit_letter(name):
        if letter in ("e", "k", "n", "r", "t", "u") or components.axes or any(map(names.has_arrow, components.named)):
            problem.add(rel("=", square, 1))
        problem.no_counterexample = f"it is not stated which way the unit vector {letter} points"
    elif names.has_arrow(name) and (length := written.get(names.without_font(name.name))) and length.args == name.args:
        problem.add(rel("=", length**2, square))
        problem.allow(rel(">=", length, 0))
    if names.component(name.name, "x") in written and names.component(name.name, "z") not in written:
        problem.no_counterexample = "its vectors may lie in a plane or on a line"
    letter = spelling.letter(sym(names.without_font(name.name)))
    own = {one.name for vector in components.named.values() for one in vector}
    lengths = {names.without_font(one.name) for one in components.named}
    if any(other.startswith(letter + "_") for other in written.keys() - own - lengths):
        problem.no_counterexample = f"it is not stated what the components of {name.name} are called"
    if any((mark := names.marked(other)) and mark.base == letter for other in written):
        problem.no_counterexample = "it is not stated how the length of a vector changes"
    angles = (part for part in problem.claim.find(("call",)) if part.function in ("sin", "cos"))
    if any(not part.free.isdisjoint(written.values()) and spelling.is_angle(part.args[0]) for part in angles):
        problem.no_counterexample = "it is not stated how its angles are related to its vectors"
