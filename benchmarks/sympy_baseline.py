"""What SymPy alone makes of each claim in a file: `simplify` of the difference, then `.equals`."""

import json
import signal
import sys
from time import perf_counter

import sympy
import sympy.stats
from sympy.stats.rv import RandomSymbol

_LIMIT = 10
_NAMES = vars(sympy) | vars(sympy.stats) | {"RandomSymbol": RandomSymbol, "E": sympy.E}


class _TimeIsUp(BaseException):
    """Not an Exception, which SymPy would catch in places."""


def _stop(*_):
    raise _TimeIsUp


def _holds(left, relation, right):
    if relation in ("=>", "<=>"):  # the equations are the same if their residuals are in a constant ratio
        ratio = sympy.simplify((left.lhs - left.rhs) / (right.lhs - right.rhs))
        return True if ratio.is_nonzero else None
    difference = sympy.simplify(left - right)
    if relation != "==":
        decided = sympy.Rel(difference, 0, relation)
        return bool(decided) if decided in (sympy.true, sympy.false) else None
    if getattr(difference, "is_Matrix", False):
        return True if difference.is_zero_matrix or getattr(difference, "is_ZeroMatrix", False) else left.equals(right)
    return True if difference == 0 else difference.equals(0)


def decide(form):
    """The verdict and its seconds. Building the two sides is not timed."""
    started = perf_counter()
    signal.alarm(_LIMIT)
    try:
        names = dict(_NAMES)
        exec(form["setup"], names)
        left, right = (sympy.sympify(eval(form[side], names)) for side in ("lhs", "rhs"))
        started = perf_counter()
        holds = _holds(left, form["rel"], right)
    except (_TimeIsUp, Exception):
        holds = None
    signal.alarm(0)
    return {True: "proved", False: "refuted", None: "open"}[holds], perf_counter() - started


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, _stop)
    with open(sys.argv[1], encoding="utf-8") as file:
        print(json.dumps([decide(form) if form else ("open", 0) for form in json.load(file)]))
