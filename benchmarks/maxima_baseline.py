"""What Maxima makes of each equation in a file, timed inside its process. Each is translated from its SymPy form."""

import json
import subprocess
import sys

import sympy
from sympy.printing.str import StrPrinter

#: Its clock counts milliseconds at best, so each claim is done again until so many seconds have passed.
_LEAST_SECONDS = 0.25
_LIMIT = 30
#: The difference is worked out, then given to each simplifier in turn until one makes it 0.
_PROGRAM = """\
display2d: false$ load(simplify_sum)$ declare(sum, linear)$ {declarations}
proves() := block([d: {left} - ({right})],
  is(ratsimp(d) = 0) or is(radcan(d) = 0) or is(trigsimp(trigexpand(d)) = 0) or is(ratsimp(minfactorial(d)) = 0)
  or is(ratsimp(ev(expand(d), sum)) = 0) or is(ratsimp(simplify_sum(d)) = 0))$
if proves() then block([runs: 0, started: elapsed_run_time()],
  while elapsed_run_time() - started < {least} do (proves(), runs: runs + 1),
  print("seconds", (elapsed_run_time() - started) / runs))$
"""


class _Maxima(StrPrinter):
    def _call(self, name, *arguments):
        return f"{name}({', '.join(map(self._print, arguments))})"

    def _print_Sum(self, term):
        body = term.function if len(term.limits) == 1 else term.func(term.function, *term.limits[:-1])
        name = {sympy.Sum: "sum", sympy.Product: "product", sympy.Integral: "integrate"}[term.func]
        return self._call(name, body, *term.limits[-1])

    _print_Product = _print_Integral = _print_Sum

    def _print_Derivative(self, term):
        return self._call("diff", term.expr, *(part for pair in term.variable_count for part in pair))

    def _print_Abs(self, term):
        return self._call("abs", *term.args)

    def _print_Determinant(self, term):
        return self._call("determinant", term.arg)

    def _print_MatrixBase(self, matrix):
        return self._call("matrix", *matrix.tolist())

    def _print_Pi(self, _):
        return "%pi"

    def _print_Exp1(self, _):
        return "%e"

    def _print_Infinity(self, _):
        return "inf"

    def _print_NegativeInfinity(self, _):
        return "minf"


def seconds(form):
    """None unless it is an equation that Maxima proves. Loading the program and reading the claim are not timed."""
    if form["rel"] != "==" or "RandomSymbol" in form["setup"] or "MatrixSymbol" in form["setup"]:
        return None
    names = dict(vars(sympy))
    exec(form["setup"], names)
    left, right = (sympy.sympify(eval(form[side], names)) for side in ("lhs", "rhs"))
    symbols = sorted(left.atoms(sympy.Symbol) | right.atoms(sympy.Symbol), key=str)
    declarations = [f"assume({symbol} > 0)$" for symbol in symbols if symbol.is_positive]
    declarations += (f"declare({symbol}, integer)$" for symbol in symbols if symbol.is_integer)
    left, right = (_Maxima().doprint(side) for side in (left, right))
    program = _PROGRAM.format(declarations=" ".join(declarations), left=left, right=right, least=_LEAST_SECONDS)
    try:
        run = subprocess.run(["maxima", "--very-quiet"], input=program, capture_output=True, text=True, timeout=_LIMIT)
    except subprocess.TimeoutExpired:
        return None
    return next((float(line.split()[1]) for line in run.stdout.splitlines() if line.startswith("seconds")), None)


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as file:
        print(json.dumps([seconds(form) for form in json.load(file)]))
