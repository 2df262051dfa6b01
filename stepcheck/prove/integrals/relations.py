"""Relations between integrals without a closed form: joined ranges, parts, substitution, the order of integration."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, permutations

from ...terms import REALS, Op, Term, node, rel, replace, substitute
from ..core import Algebra, infinite_sign
from ..elementary.arithmetic import exact_quotient, over
from ..elementary.derivatives import derivative
from ..forms import Atom, Form
from ..limits.finding import is_continuous, value_at
from ..signs import NEGATIVE, NONZERO, NULL, POSITIVE
from .antiderivatives import lower_derivatives
from .convergence import convergent, has_unknown
from .evaluation import COMPARING, between_ends
from .intervals import Interval, order_of
from .named_sets import variable_over
from .substitutions import changed, changes, solving

INTEGRALS: tuple[Op, ...] = ("integral", "integral_over")
#: How many integrals a form may hold for substitutions to be tried in each, and how often parts may be repeated.
MOST_INTEGRALS, MOST_PARTS = 8, 2


def _stand_in(algebra: Algebra, integral: Term, *beside: Term) -> Term:
    """Another name for the variable of an integral."""
    if integral.op == "integral_over":
        return variable_over(algebra, integral, *beside)
    return algebra.bind(integral.args[0], REALS, *beside)


def _with(form: Form, atom: Atom, value: Form) -> Form:
    return form.mapped(lambda other, k: value**k if other is atom and isinstance(k, int) and k > 0 else None)


def _joined(algebra: Algebra, form: Form) -> Iterator[tuple[Term, Form]]:
    """For each range, the one integral that the integrals over it add up to, and the rest of the form."""
    groups: dict[tuple[Term, ...], list[Atom]] = {}
    for atom in form.atoms(*INTEGRALS):
        groups.setdefault((algebra.variables.bound[atom.term.args[0]].domain, *atom.term.args[2:]), []).append(atom)
    for (_, *ends), group in groups.items():
        parts = form.split(group.__contains__)
        rest = parts.pop(algebra.one, algebra.zero)
        terms = [(part.atom.term, weight) for part, weight in parts.items() if part.atom]
        if len(terms) == len(parts):
            x = _stand_in(algebra, terms[0][0], form.term)
            bodies = (weight.term * substitute(term.args[1], {term.args[0]: x}) for term, weight in terms)
            yield node(terms[0][0].op, x, node("add", *bodies), *ends), rest


def same_integrands(algebra: Algebra, form: Form) -> bool:
    """∫ f + ∫ g = ∫ (f + g), where f + g may be zero, or the derivative of a product."""
    for integral, rest in _joined(algebra, form):
        if integral.op == "integral_over":
            x = variable_over(algebra, integral)
            if algebra.is_zero(algebra.normal(substitute(integral.args[1], {integral.args[0]: x}))):
                return algebra.is_zero(rest)
            continue
        span = Interval(algebra, integral)
        body = algebra.normal(span.written)
        if algebra.is_zero(body):
            return algebra.is_zero(rest)
        function = _product_rule(span, body, MOST_PARTS)
        if function is not None and (value := between_ends(span, function)) is not None:
            algebra.use("integration by parts")
            return algebra.is_zero(value + rest)
    return False


def _product_rule(span: Interval, body: Form, depth: int) -> Term | None:
    """An antiderivative made of products that are near to the body's own terms."""
    algebra, x = span.algebra, span.variable
    parts = body.split_on(x)
    for part in parts if 1 < len(parts) <= MOST_INTEGRALS else ():
        for guess in _near_products(span, part):
            slope = algebra.attempt(partial(algebra.normal, derivative(algebra, guess, x) + 0 * guess)) or algebra.zero
            for shared, weight in slope.split_on(x).items():
                if shared not in parts or not (scale := exact_quotient(algebra, parts[shared], weight)):
                    continue
                if algebra.is_zero(rest := body - scale * slope):
                    return scale.term * guess
                shorter = depth and shared == part and len(rest.split_on(x)) <= len(parts)
                if shorter and (more := _product_rule(span, rest, depth - 1)) is not None:
                    return scale.term * guess + more
    return None


def _near_products(span: Interval, part: Form) -> Iterator[Term]:
    algebra = span.algebra
    for atom, power in part.powers():
        if atom.kind == "apply" and power >= 1:
            yield from ((part * atom**-1).term * lower for lower in lower_derivatives(atom))
    yield from (part.term, (part * span.x).term)
    for atom in part.all_atoms() if not has_unknown(part.term, span.variable) else ():
        if atom.kind in ("sin", "cos") and atom in part.atoms():
            yield part.term * algebra.call("sin", atom.args[0]).term * algebra.call("cos", atom.args[0]).term
        elif atom.kind == "log" and span.variable in atom.term.free and atom.args[0] != span.x:
            yield from (part.term * atom.args[0].term * factor for factor in (algebra.one.term, span.variable))


def adjoining_ranges(algebra: Algebra, form: Form) -> bool:
    """∫ f from a to b is Φ(b) − Φ(a), for one Φ that all integrals of f share. Two values left make one integral."""
    atoms = form.atoms("integral")
    if len(atoms) < 2:
        return False
    x = algebra.bind(atoms[0].term.args[0], REALS, form.term)

    def potential(body: Term, end: Term) -> Form:
        return algebra.opaque(node("tuple", body, end), kind="potential")

    bodies: list[Term] = []
    for atom in atoms:
        name, body, low, high = atom.term.args
        span = Interval(algebra, atom.term)
        alike = (
            other for other in bodies if algebra.holds(rel("=", substitute(other, {x: span.variable}), span.written))
        )
        bodies.append(next(alike, None) or substitute(body, {name: x}))
        form = _with(form, atom, potential(bodies[-1], high) - potential(bodies[-1], low))
    if len(set(bodies)) == len(bodies):
        return False
    for body in dict.fromkeys(bodies):
        match [atom for atom in form.atoms("potential") if atom.term.args[0] is body]:
            case [start, stop]:
                joined = algebra.normal(node("integral", x, body, start.term.args[1], stop.term.args[1]))
                vouched = algebra.state(convergent)
                if not all(vouched.get(atom, True) for atom in atoms):
                    vouched.update(dict.fromkeys(joined.atoms("integral"), False))
                form = _with(form, stop, start.form + joined)
    algebra.use("splitting the range of an integral")
    return algebra.is_zero(form)


def substituted(algebra: Algebra, form: Form) -> bool:
    """Rewrite integrals by a change of variable or of the order of integration, so that they meet others."""
    if not 0 < len(form.atoms(*INTEGRALS)) <= MOST_INTEGRALS:
        return False
    with algebra.goals.under_way(COMPARING):
        return _vanishes_rewritten(algebra, form)


def _intricacy(form: Form) -> int:
    """The number of integrals, and of the arguments of unknown functions in them that are more than a symbol."""
    atoms = form.atoms(*INTEGRALS)
    unknowns = (inner for atom in atoms for inner in atom.args[0].all_atoms() if inner.kind == "apply")
    return len(atoms) + sum(arg.op != "sym" for inner in unknowns for arg in inner.term.args)


def _vanishes_rewritten(algebra: Algebra, form: Form) -> bool:
    """Go on from a rewriting only if it has made the form simpler."""
    atoms = form.atoms(*INTEGRALS)
    for atom in atoms:
        for rule, term in _rewritings(algebra, atom, atoms):
            if (value := algebra.attempt(partial(algebra.normal, term))) is None or value == atom.form:
                continue
            new = _with(form, atom, value)
            simpler = _intricacy(new) < _intricacy(form)
            if algebra.holds(rel("=", new.term, 0)) or (simpler and _vanishes_rewritten(algebra, new)):
                algebra.use(rule)
                return True
    return False


def _rewritings(algebra: Algebra, atom: Atom, atoms: list[Atom]) -> Iterator[tuple[str, Term]]:
    """The integral in the other order, in the argument of an unknown function, or over a range like another's."""
    if exchanged := _exchanged(algebra, atom):
        yield "Fubini's theorem, for integrands taken to be absolutely integrable", exchanged
    if atom.kind != "integral" or not algebra.state(convergent).get(atom, True):
        return
    span = Interval(algebra, atom.term)
    body, name = algebra.normal(span.written), "integration by substitution"
    unknown = [inner for inner in body.all_atoms() if inner.kind == "apply"]
    arguments = [arg for inner in unknown for arg in inner.args if span.variable in arg.free and arg != span.x]
    for argument in dict.fromkeys(arguments):
        if chained := algebra.attempt(partial(_chain_rule, span, body, argument)):
            yield name, chained
    forms = dict.fromkeys([*arguments, *(line for other in atoms for line in _matching_lines(span, other))])
    solved = (algebra.attempt(partial(solving, span, form)) for form in forms if form != span.x)
    ends = {end for other in atoms for end in other.term.args[2:]}
    for change in chain(filter(None, solved), () if unknown else changes(span, body)):
        if moved := algebra.attempt(partial(changed, span, body, change)):
            shared = len(ends & {moved[0].low, moved[0].high})
            if shared > (len(atoms) == 1) or any(change.forward is argument.term for argument in arguments):
                yield name, moved[0].integral(moved[1].term)


def _matching_lines(span: Interval, other: Atom) -> Iterator[Form]:
    """The lines u(x) that take this range to the other's, and the reflection in 0."""
    algebra = span.algebra
    yield -span.x
    for targets in permutations(other.term.args[2:]) if other.kind == "integral" else ():
        pairs = zip((span.low, span.high), targets, strict=True)
        match [tuple(map(algebra.normal, pair)) for pair in pairs if not any(map(infinite_sign, pair))]:
            case [(a, c), (b, d)]:
                if slope := exact_quotient(algebra, d - c, b - a):
                    yield c + slope * (span.x - a)
            case [(a, c)]:
                yield from (c + span.x - a, c - span.x + a)
                if a and (slope := exact_quotient(algebra, c, a)):
                    yield slope * span.x


def _chain_rule(span: Interval, body: Form, inner: Form) -> Term | None:
    """∫ h(g(x)) g′(x) dx from a to b is ∫ h(u) du from g(a) to g(b), for any smooth g, and h continuous everywhere."""
    algebra, x = span.algebra, span.variable
    outer = exact_quotient(algebra, body, algebra.normal(derivative(algebra, inner.term, x)))
    ends = [value_at(algebra, x, inner.term, end) for end, _ in span.ends]
    if outer is None or not all(ends):
        return None
    u = algebra.bind(span.name, REALS, span.integral(body.term))
    function = replace(outer.term, {inner.term: u})
    if x in function.free or not is_continuous(function, u):
        return None
    algebra.normal(function)
    return node("integral", u, function, *filter(None, ends))


def _exchanged(algebra: Algebra, atom: Atom) -> Term | None:
    """A double integral of unknown functions in the other order, over a product of sets or a triangle."""
    x, body, *outer = atom.term.args
    inners = atom.args[0].atoms(*INTEGRALS)
    if len(inners) != 1 or not has_unknown(body, x) or (parts := atom.args[0].coefficients(inners[0])) is None:
        return None
    if len(parts) != 2 or parts[0]:
        return None
    name, inside, *inner = inners[0].term.args
    y = _stand_in(algebra, inners[0].term, body, atom.term)
    if any(x in end.free for end in inner):
        if len(inner) != len(outer) or len(outer) != 2 or order_of(algebra, *outer) & NEGATIVE:
            return None
        if inner == [x, outer[1]]:
            inner, outer = outer, [outer[0], y]
        elif inner == [outer[0], x]:
            inner, outer = outer, [y, outer[1]]
        else:
            return None
    swapped = node(atom.term.op, x, parts[1].term * substitute(inside, {name: y}), *outer)
    return node(inners[0].term.op, y, swapped, *inner)


def ordered_integrands(algebra: Algebra, form: Form, allowed: int) -> bool:
    """∫ f ≥ ∫ g if f ≥ g, over a range that is in order. A constant is spread over a finite range."""
    for integral, rest in _joined(algebra, form):
        if integral.op == "integral" and not (span := Interval(algebra, integral)).order & NEGATIVE:
            body = algebra.normal(span.written)
            if rest and span.order == POSITIVE and span.has_finite_ends:
                body, rest = body + over(rest, algebra.normal(span.high - span.low)), algebra.zero
            strict_enough = allowed & NULL or span.order == POSITIVE
            if not rest and strict_enough and allowed != NONZERO and algebra.has_sign(body, allowed):
                algebra.use("the monotonicity of integrals")
                return True
    return False
