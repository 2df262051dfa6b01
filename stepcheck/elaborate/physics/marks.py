"""What a definition also defines: the ẋ and x′ of x(t), the uₓ of u(x, t), the ψ* of ψ, and polar unit vectors."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from ...terms import IMAGINARY, Context, Definition, Head, Term, call, node, ordered, sym
from ...terms.templates import CROSS, DOT, pattern
from .. import spelling
from . import names
from .names import COORDINATES, TIME

_PLAIN_AXES = {rf"\hat{{{letter}}}": axis for letter, axis in zip("xyzijk", "xyzxyz", strict=True)}


def with_marked_names(claim: Term, context: Context) -> Context:
    """A name that the author has given a meaning of its own keeps it."""
    frame = _polar_frame(claim, context) if claim.has(("opaque",)) or any(map(names.has_arrow, claim.free)) else ()
    context = Context((*frame, *context.definitions), context.facts) if frame else context
    if not context.definitions:
        return context
    if axes := _axes(context):
        context = Context((*axes, *context.definitions), context.facts)
    terms = (claim, *context.facts, *(definition.value for definition in context.definitions))
    whole = node("tuple", *terms)
    given = {fact.args[0].head for fact in context.facts if fact.op == "member" or fact.relation == "="}
    by_name = {head.name: definition for head, definition in context.defined.items() if definition.name.op != "idx"}
    found: dict[Term, Definition] = {}
    members = Counter(use.head for use in whole.find(("idx",)))
    for use in whole.find(("sym", "idx", "apply", "diff")):
        for definition in _implied(use, by_name, context) if members[use.head] < 2 else ():
            head = definition.name.head
            if head in whole.free and head not in context.defined and (head not in given or head.name in by_name):
                found[head] = definition
    return Context((*found.values(), *context.definitions), context.facts) if found else context


def _axes(context: Context) -> list[Definition]:
    """The x̂ in the definition of an arrow is an axis, which must still show once the arrow is written out."""
    values = (one.value for one in context.definitions if names.has_arrow(one.name) or names.is_bold(one.name))
    hats = {name for value in values for name in value.free if name.name in _PLAIN_AXES} - context.defined.keys()
    return [Definition(hat, sym(rf"\vec{{e}}_{_PLAIN_AXES[hat.name]}")) for hat in ordered(hats)]


def _implied(use: Term, by_name: dict[str, Definition], context: Context) -> Iterator[Definition]:
    if use.op == "diff":
        if use.args[0].op == "sym" and (source := by_name.get(use.args[0].name)):
            yield from _bare(source)
    elif use.op == "apply" and use.signature.orders and (source := by_name.get(use.name)):
        if source.name.op == "sym" and use.signature.marks == "(" and (x := _variable(source, context)):
            yield Definition(node("apply", x, data=Head(use.name, "(")), source.name)
        yield from _bare(source)
    elif use.op == "sym" and (mark := names.marked(use.name)) and (source := by_name.get(mark.base)):
        is_function = source.name.op == "apply" or names.is_function_letter(mark.base)
        x = TIME if mark.dotted else _variable(source, context) if is_function else None
        if x and (not source.name.args or x in source.name.args):
            yield Definition(use, _differentiated(source.name, [x] * mark.order))
            yield from _bare(source)
    elif (starred := re.fullmatch(r"(.+)\^\{?\*\}?", use.name)) and (source := by_name.get(starred[1])):
        if source.name.op == "apply" and IMAGINARY in context.unfold(source.name).find(("const",)):
            name = node("apply", *source.name.args, data=Head(use.name, source.name.signature.marks))
            yield Definition(use if use.op == "sym" else name, call("conjugate", source.name))
            yield from _bare(source)
    elif (source := by_name.get(use.name.partition("_")[0])) and len(source.name.args) > 1:
        yield from _partial_derivative(use, source)


def _partial_derivative(use: Term, source: Definition) -> Iterator[Definition]:
    """The grammar takes the t of uₜ for an index, and the x of uₓ for part of a name."""
    below = re.findall(r"\\[a-z]+|[^{} ]", use.name.partition("_")[2])
    indices = iter(use.args if use.op == "idx" else ())
    letters = [next(indices, use) if text == "#" else sym(text) for text in below] + list(indices)
    if letters and set(letters) <= set(source.name.args):
        if use.op == "apply" and len(use.args) == len(source.name.args):
            use = use.with_args(source.name.args)
        if use.op == "idx" and len(set(use.args)) < len(use.args) and len(set(letters)) == 1:  # uₜₜ
            use = use.with_args(sym(f"#{place}") for place in range(len(use.args)))
        if (use.op != "apply" or use.args == source.name.args) and len(set(use.args)) == len(use.args):
            yield Definition(use, _differentiated(source.name, letters))
            yield from _bare(source)


def _bare(source: Definition) -> Iterator[Definition]:
    """Beside its derivative or its conjugate, the letter of a function stands for its value."""
    if source.name.op == "apply" and sym(source.name.name) not in source.value.free:
        yield Definition(sym(source.name.name), source.name)


def _variable(source: Definition, context: Context) -> Term | None:
    """The one in which a prime differentiates."""
    if source.name.args:
        return source.name.args[0] if len(source.name.args) == 1 else None
    found = ordered(context.unfold(source.value).free & {COORDINATES[0], TIME})
    return found[0] if len(found) == 1 else None


def _differentiated(term: Term, variables: list[Term]) -> Term:
    style = "partial" if len(term.args) > 1 else "d"
    for variable in variables:
        term = Term("diff", (term, variable), style)
    return term


def _polar_frame(claim: Term, context: Context) -> list[Definition]:
    """r̂ and θ̂ are polar in the plane, r̂ and φ̂ cylindrical, and the three together spherical."""
    whole = node("tuple", claim, *(definition.value for definition in context.definitions))
    undotted = (sym(mark.base) if (mark := names.marked(name.name)) else name for name in ordered(whole.free))
    units = {letter: name for name in undotted if (letter := names.unit_letter(name))}
    polar = units.get(r"\theta")
    azimuth = units.get(r"\phi") or units.get(r"\varphi")
    is_spatial = any(map(names.has_arrow, whole.free)) or {DOT, CROSS} & set(map(pattern, whole.find(("opaque",))))
    if (
        not is_spatial
        or "r" not in units
        or not (polar or azimuth)
        or any(one in context.defined for one in units.values())
    ):
        return []
    if polar and not azimuth and not units.keys().isdisjoint("zk"):
        return []  # cylindrical or spherical
    x, y, z = (sym(rf"\vec{{e}}_{axis}") for axis in "xyz")
    turning = azimuth or units[r"\theta"]
    phi = sym(spelling.letter(turning))
    outward, around = call("cos", phi) * x + call("sin", phi) * y, call("cos", phi) * y - call("sin", phi) * x
    values = {units["r"]: outward, turning: around}
    if polar and azimuth:
        cos, sin = call("cos", sym(r"\theta")), call("sin", sym(r"\theta"))
        values |= {units["r"]: sin * outward + cos * z, polar: cos * outward - sin * z}
    elif azimuth and not units.keys().isdisjoint("xyzijk"):
        return []
    return [Definition(name, value) for name, value in values.items()]
