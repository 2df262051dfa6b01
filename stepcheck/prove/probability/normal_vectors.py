"""Normal vectors: affine functions of them, their generating function, and the moments of their quadratic forms."""

from ...terms import ONE, Term, call, node, ordered
from ..core import Algebra
from ..forms import Form
from ..matrices.calculator import Calculator
from ..matrices.operators import varying_traces
from ..matrices.quadratics import quadratic_in
from ..matrices.traces import cyclic_trace, trace
from .independence import Independence
from .randomness import Randomness


def _has_normal_law(algebra: Algebra, variable: Term) -> bool:
    laws = (fact.args[1] for fact in algebra.facts.known if fact.op == "distributed" and fact.args[::2] == (variable,))
    return any(law.name == "normal" and not algebra.state(Randomness).varies(law) for law in laws)


def is_normal(algebra: Algebra, term: Term) -> bool:
    """An affine function of independent normal vectors is normal."""
    randomness, calculator = algebra.state(Randomness), algebra.state(Calculator)
    value = calculator.whole(term)
    words = [word for word in value.terms if word]
    for factor in value.terms.values():
        for part in factor.split(lambda atom: randomness.varies(atom.term)):
            if not part.is_constant:
                if not value.is_scalar or part.term not in calculator.traces:
                    return False
                words.append(calculator.traces[part.term])
    varying = [[letter.upright.term for letter in word if randomness.varies(letter.term)] for word in words]
    sources = ordered({term for terms in varying for term in terms})
    if value.columns is not ONE or any(len(terms) > 1 for terms in varying) or not sources:
        return False
    for place, source in enumerate(sources):
        alone = algebra.state(Independence).holds(frozenset([source]), frozenset(sources[:place]))
        if not alone or not _has_normal_law(algebra, source):
            return False
    algebra.use("an affine function of a normal vector is normal")
    return True


def mean_under_normal(algebra: Algebra, monomial: Form) -> Form | None:
    """E[exp U] = exp(E[U] + Var U/2) for a normal U, and the mean of a product of two quadratics in a normal vector."""
    calculator = algebra.state(Calculator)
    if not calculator.traces:
        return None
    if monomial.atoms("exp") == monomial.atoms():
        u = algebra.call("log", monomial).term
        return (
            algebra.normal(call("exp", node("expect", u) + node("variance", u) / 2)) if is_normal(algebra, u) else None
        )
    words, rest = varying_traces(calculator, monomial)
    match list(algebra.state(Randomness).sources(monomial.term)):
        case [x] if len(words) == 2 and rest.is_constant and x in calculator.letters and _has_normal_law(algebra, x):
            return _of_two_quadratics(calculator, x, *(cyclic_trace(calculator, word) for word in words))
    return None


def _of_two_quadratics(calculator: Calculator, x: Term, p: Form, q: Form) -> Form | None:
    """Cov(xᵀAx + 2aᵀx, xᵀBx + 2bᵀx) = 2 tr AΣBΣ + 4(Aμ + a)ᵀΣ(Bμ + b), for symmetric A and B."""
    algebra = calculator.algebra
    first, second = (quadratic_in(calculator, form, calculator.letters[x]) for form in (p, q))
    if first is None or second is None:
        return None
    algebra.use("Isserlis' theorem")
    mean, spread = (calculator.whole(node(moment, x)) for moment in ("expect", "variance"))
    left, right = (a @ mean + b for a, b, _ in (first, second))
    covariance = 2 * trace(first[0] @ spread @ second[0] @ spread) + 4 * (left.transposed @ spread @ right).form
    return covariance + algebra.normal(node("expect", p.term) * node("expect", q.term))
