"""Letters with a standard meaning that an author may also use for something else: e, π, i, I, 1, Γ, B, ψ, Φ."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...terms import EULER, IMAGINARY, OMITTED, ONE, PI, E, Op, Term, call, fresh, node, sym
from ...terms.approximations import Approach
from ...terms.functions import FUNCTIONS
from ..lexer.symbols import BRACKETS, LETTER_FUNCTIONS, TRANSPOSES, upright
from . import calls, statements, subscripts
from .unknown import opaque

if TYPE_CHECKING:
    from .reader import Reader, Span

CONSTANTS = {
    "e": E,
    upright("e"): E,
    r"\pi": PI,
    upright("i"): IMAGINARY,
    upright("j"): IMAGINARY,
    r"\gamma_{\mathrm{E}}": EULER,
}
UNITS: dict[str, Op] = {
    **dict.fromkeys(("I", r"\mathbf{I}", r"\mathbb{I}", upright("I"), upright("Id")), "identity"),
    **dict.fromkeys((r"\mathbf{1}", r"\mathbb{1}"), "ones"),
    r"\mathbf{0}": "zeros",
}
_ORDERS_OF_GROWTH = frozenset(("O", "o", r"\mathcal{O}"))
#: Signs that show i to be a real number.
_OF_REALS = frozenset(("<", ">", r"\le", r"\ge", r"\ne", r"\in", "h", "j", r"\dots"))


def constant(reader: Reader, name: str, exponent: list[str], at: int) -> Term | None:
    notation = reader.notation
    if name in reader.bound or name in notation.defined:
        return None
    if name == "i" or name == notation.imaginary:
        return IMAGINARY if _is_imaginary(reader, name, at) else None
    if name == r"\bar{i}" and "i" in notation.bare and _is_imaginary(reader, "i", at):
        return call("conjugate", IMAGINARY)
    if name.startswith(r"\bar{") and name[5:-1] in notation.complexes:
        return call("conjugate", sym(name[5:-1]))
    if name in notation.values or name in notation.matrices or name in notation.random:
        exponential = name == "e" and exponent and exponent[0] not in ("2", "T", *TRANSPOSES)
        return E if exponential else None
    in_alphabet = (
        name == "e" and not exponent and reader.present >= {"b", "c", "d"} and upright("log") not in reader.present
    )
    return None if in_alphabet else CONSTANTS.get(name)


def _is_imaginary(reader: Reader, name: str, at: int) -> bool:
    notation = reader.notation
    if name in notation.values or name in reader.subscripted:
        return False
    if notation.imaginary == name:
        return True
    if name in notation.indices or not _OF_REALS.isdisjoint(reader.present):
        return False
    return reader.prefers("constant:i", not notation.imaginary, "i is the imaginary unit", "i is a variable", at)


def unit(reader: Reader, letter: str, below: Span | None) -> Term | None:
    """The identity matrix, a vector of ones or zeros, or an indicator."""
    notation = reader.notation
    if letter in notation.defined or letter in notation.values:
        return None
    if below and statements.is_statement(reader, below):
        return call("indicator", reader.within(below, statements.event))
    if reader.peek in BRACKETS:
        if not below and statements.is_statement(reader, (reader.at + 1, reader.closers[reader.at])):
            return call("indicator", reader.within(reader.group(), statements.event))
        if calls.has_arguments(reader):
            return None
    if letter in ("I", upright("I")) and not (notation.matrices or notation.explicit_matrices):
        return None
    if below:
        return filled(reader, UNITS[letter], below)
    kind: Op = "identity" if letter == r"\mathbb{1}" else UNITS[letter]
    return node(kind, *{"identity": (OMITTED,), "ones": (OMITTED, ONE), "zeros": (OMITTED, OMITTED)}[kind])


def filled(reader: Reader, kind: Op, below: Span) -> Term | None:
    """`I_n`, `1_n` or `0_{n,p}`. Whether `0_{np}` has two sizes or one is left open."""
    sizes = subscripts.sizes(reader, below)
    if not sizes:
        return None
    if kind == "identity":
        return node(kind, sizes[0])
    return node(kind, OMITTED, OMITTED) if len(sizes) == 1 and sizes[0].op == "mul" else node(kind, *(*sizes, ONE)[:2])


def applied(reader: Reader, name: str, items: list[Term], marks: str, orders: tuple[Term, ...], at: int) -> Term | None:
    """An order of growth, or a function such as Γ or one of its derivatives."""
    if name in _ORDERS_OF_GROWTH and (len(items) == 1 or (len(items) == 2 and Approach.of(items[1]))):
        return node("order", *items, data=name == "o")
    if name.partition("_")[0] in _ORDERS_OF_GROWTH and len(items) == 1:
        return opaque(name + "(#1)", *items)
    function = LETTER_FUNCTIONS.get(name)
    if function is None:
        return None
    if len(items) != FUNCTIONS[function].arity or not calls.by_commas(marks) or not _is_standard(reader, name, at):
        return None
    if not orders:
        return call(function, *items)
    if function == "digamma" and len(orders) == 1:
        return call("polygamma", *orders, *items)
    if len(items) > 1 or orders[0].number not in range(1, 5):
        return None
    variable = items[0] if items[0].op == "sym" else fresh(sym("x"), items[0].free)
    term = call(function, variable)
    for _ in range(orders[0].integer):
        term = node("diff", term, variable, data="d")
    return term if variable is items[0] else node("at", variable, term, items[0])


def _is_standard(reader: Reader, name: str, at: int) -> bool:
    """B and ψ are certain to be the beta and digamma functions where Γ is used too."""
    notation = reader.notation
    beside_gamma = name in ("B", r"\psi") and (r"\Gamma" in notation.functions or r"\Gamma" in reader.present)
    if name == r"\Gamma" or name.startswith(r"\mathrm") or beside_gamma:
        return True
    words = f"{name} is the {LETTER_FUNCTIONS[name].replace('_', ' ')} function", f"{name} is an unknown function"
    return reader.prefers(f"standard:{name}", name not in notation.bare, *words, at)
