"""What the table of functions says: domains, meanings, parity, special values, bounds and monotonicity."""

from typing import cast

from ...terms import FunctionName, Term, call
from ...terms.functions import FUNCTIONS
from ..core import DEFINITION, Algebra, Area
from ..effort import MOST_COMPARED
from ..forms import Atom, Form, primitive


def require_domain(algebra: Algebra, term: Term) -> None:
    algebra.need(*FUNCTIONS[term.function].domain(*term.args))


def _value(algebra: Algebra, term: Term) -> Form | None:
    function = FUNCTIONS[term.function]
    if function.meaning:
        require_domain(algebra, term)
        return algebra.normal(function.meaning(*term.args))
    if not function.ball:
        return None
    argument = algebra.canonical(term.args[0])
    require_domain(algebra, term)
    sign = 1
    if function.parity and argument and primitive(argument)[0] < 0:
        argument, sign = -argument, function.parity
    for point, value in function.values if not argument.free else ():
        if algebra.normal(point) == argument:
            return algebra.normal(value) * sign
    return algebra.opaque(call(term.function, argument.term), argument) * sign


def _bounds(algebra: Algebra, atom: Atom) -> None:
    """A function's range; and a monotone function orders its values as their arguments are ordered."""
    function, signs = FUNCTIONS[cast(FunctionName, atom.kind)], algebra.signs
    algebra.learn(*function.bounds(atom.term), because=DEFINITION)
    if function.slope:
        points = [(algebra.normal(point), algebra.normal(value)) for point, value in function.values]
        others = [(one.args[0], one.form) for one in algebra.atoms if one.kind == atom.kind and one is not atom]
        for point, value in points + others[:MOST_COMPARED]:
            sign = signs.of((atom.args[0] - point) * function.slope)
            signs.learn(atom.form - value, sign, "a monotone function keeps or reverses the order")


AREA = Area(values=dict.fromkeys(FUNCTIONS, _value), lemmas=dict.fromkeys(FUNCTIONS.keys() - {"exp", "log"}, _bounds))
