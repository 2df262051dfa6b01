"""Finite sums, for every n.

A sum is linear: its body is expanded, what does not depend on the index is pulled out, and each monomial that is left
has a closed form or becomes an atom. Atoms are brought to the range 1, …, n where they are defined there.
"""

from functools import partial
from itertools import permutations

from ...terms import Term, node, rel, substitute
from ..core import RETRY, Algebra, Area, is_finite
from ..forms import Form, proper_fractions
from .closed import delta_sum, geometric_sum, polynomial_sum
from .ranges import TERM_BY_TERM, Range, linear, over_standard_range, sign_of_sum

#: Indices of a multiple sum that is put in one order; every order is tried.
MOST_INDICES = 4


def _sum(algebra: Algebra, term: Term) -> Form:
    span = Range.of(algebra, term)
    if (terms := span.terms(term)) is not None:
        return algebra.total(terms)
    body = span.body(term)
    algebra.use("linearity of sums")
    result = total(span, body)
    algebra.summed[term] = span.inside(term), span.sign
    if len(result.terms) > 1 and result.atoms("sum") and not body.atoms("log"):
        algebra.signs.defer(result.atoms("sum"), result, partial(sign_of_sum, span, span.inside(term)), TERM_BY_TERM)
    return result


def total(span: Range, body: Form) -> Form:
    """The sum of a form over a range."""
    algebra = span.algebra
    if (closed := algebra.conditions.first(partial(rule, span, body) for rule in algebra.rules.summations)) is not None:
        return closed
    return linear(algebra, proper_fractions(body, span.index), span.index, lambda part: _monomial(span, part))


def _monomial(span: Range, part: Form) -> Form:
    if part.is_constant:
        return span.size()
    if _is_plain(span, part):
        return _atom(span, part)
    rules = (delta_sum, polynomial_sum, geometric_sum, _shifted, _standard_range)
    result = span.algebra.citations.first(rules, span, part)
    return _atom(span, part) if result is None else result


def _is_plain(span: Range, part: Form) -> bool:
    """Whether it is a product of data, such as xᵢyᵢ, over 1, …, n, for which no rule has anything to do."""
    data = all(atom.kind == "idx" and span.index in atom.term.args for atom in part.atoms())
    return data and span.low.value == 1 and span.high.atom is not None


def _shifted(span: Range, part: Form) -> Form | None:
    """Σ f(k + c) over a, …, b is Σ f(k) over a + c, …, b + c; likewise Σ f(c − k)."""
    algebra, index = span.algebra, span.index
    atoms = [atom for atom in part.all_atoms() if index in atom.term.free and atom.kind not in ("exp", "pow", "sum")]
    indexed = sorted((atom for atom in atoms if atom.kind == "idx"), key=lambda atom: atom.term.name)
    lines = [(line, atom) for atom in indexed or atoms for arg in atom.args if (line := arg.line(index))]
    lines = [(line, atom) for line, atom in lines if atom.term.head is lines[0][1].term.head or not indexed]
    options = [
        (slope.value != 1, rest.offset, rest if indexed else algebra.constant(rest.offset // 1), slope)
        for (rest, slope), _ in lines
        if slope.value == 1 or (slope.value == -1 and indexed)
    ]
    if not options or any(not reflected and not shift for reflected, _, shift, _ in options if indexed):
        return None
    reflected, _, shift, slope = min(options, key=lambda option: option[:2])
    if not (shift or reflected) or "shift" in algebra.progress.active:
        return None
    low, high = (shift + slope * end for end in ((span.high, span.low) if reflected else (span.low, span.high)))
    body = substitute(part.term, {index: slope.term * (index - shift.term)})
    algebra.use("shifting the index of a sum")
    with algebra.goals.under_way("shift"):
        return algebra.attempt(lambda: algebra.normal(node("sum", index, body, low.term, high.term)))


def _standard_range(span: Range, part: Form) -> Form | None:
    if not span.is_ordered:
        span.algebra.need(rel("<=", (span.low - 1).term, span.high.term), otherwise=RETRY)
    span.algebra.use("splitting the range of a sum")
    return over_standard_range(span, "sum", part)


def _atom(span: Range, part: Form) -> Form:
    """The atom for a sum. Nested sums over fixed ranges are one sum, whichever index comes first."""
    algebra = span.algebra
    written = span.binder("sum", part)
    if written in algebra.by_term:
        return algebra.opaque(written)
    flat = _flattened(span, part) if part.atoms("sum") else None
    if flat is None:
        renamed = Range(algebra, span.name, span.low, span.high, written)
        part = algebra.trusted(substitute(part.term, {span.index: renamed.index}))
        return algebra.opaque(renamed.binder("sum", part), part, whole=algebra.signs.is_integer(part))
    indices, body = flat
    outside = node("tuple", *(symbol for symbol in body.free if symbol not in indices))
    candidates = []
    for order in permutations(indices):
        names: dict[Term, Term] = {}
        for index in order:
            names[index] = algebra.bind(span.name, algebra.variables.bound[index].domain, outside, *names.values())
        renamed_body = algebra.trusted(substitute(body, names))
        term = renamed_body.term
        for index in reversed(names.values()):
            term = node("sum", index, term, *algebra.variables.bound[index].domain.args)
        if term in algebra.by_term:
            algebra.use("exchanging finite sums")
            return algebra.opaque(term)
        candidates.append((term, renamed_body))
    return algebra.opaque(*candidates[0])


def _flattened(span: Range, part: Form) -> tuple[list[Term], Term] | None:
    """The indices and the body of one multiple sum, for a monomial with sums among its factors."""
    algebra, indices, factors, taken = span.algebra, [span.index], [], [part.term]
    for atom, exponent in part.powers():
        if atom.kind != "sum" or not isinstance(exponent, int) or not 0 < exponent < MOST_INDICES:
            factors.append(atom.term**exponent)
            continue
        for _ in range(exponent):
            body = atom.term
            while body.op == "sum":
                if not is_finite(body, *indices):
                    return None
                name, body, *ends = body.args
                indices.append(algebra.bind(name, node("range", *ends), *taken, *indices))
                body = substitute(body, {name: indices[-1]})
            factors.append(body)
    return (indices, node("mul", *factors)) if 1 < len(indices) <= MOST_INDICES else None


AREA = Area(values={"sum": _sum})
