"""The sign of a form without symbols, from a ball that is proved to hold its value."""

from flint import arb

from ...terms.functions import FUNCTIONS
from ..forms import Atom, Form, Rational, rational


def _atom(atom: Atom) -> Rational:
    if atom.kind in ("base", "abs"):
        return enclosure(atom.args[0]) if atom.kind == "base" else abs(enclosure(atom.args[0]))
    if atom.kind == "const" and atom.term.constant != "i":
        return arb.pi() if atom.term.constant == "pi" else arb.const_euler()
    method = FUNCTIONS[atom.term.function].ball if atom.term.op == "call" and len(atom.args) == 1 else None
    return getattr(enclosure(atom.args[0]), method)() if method else arb.nan()


def enclosure(form: Form) -> Rational:
    """A ball around the value. It is not finite if some atom has no known value."""
    total = arb(0)
    for monomial, coefficient in form.terms.items():
        part = arb(coefficient)
        for position, exponent in monomial:
            part *= _atom(form.ring.atoms[position]) ** (exponent if isinstance(exponent, int) else rational(exponent))
        total += part
    return total
