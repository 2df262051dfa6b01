"""Seeded random terms that use every kind of node."""

import random
from fractions import Fraction

from stepcheck import terms as t
from stepcheck.terms import Head, add, call, idx, mul, node, rel, sym
from stepcheck.terms.distributions import DISTRIBUTIONS
from stepcheck.terms.functions import FUNCTIONS

NAMES = ("a", "b", "c", "n", r"\sigma", r"\mu", r"\bar{x}", "S_{xx}", r"\hat{\theta}", r"\mathrm{RSS}", r"\mu_0")
i, j, k, m, r, s, u, v, X, Y, A, B = map(sym, "ijkmrsuvXYAB")
#: What a reader must know to tell a function from a factor, and a matrix from a number.
CONTEXT = t.Context().given(
    *(node("member", matrix, node("space", sym("n"), sym("n"))) for matrix in (A, B)), rel(">", t.apply("f", 0), 0)
)


#: Functions that are not written for arbitrary real arguments.
_PARTICULAR = ("indicator", "delta", "conjugate", "polygamma", "transpose")


class Terms(random.Random):
    def atom(self):
        symbol = sym(self.choice(NAMES))
        numbers = (t.number(self.randint(0, 12)), node("num", data=Fraction(5, 4)))
        return self.choice((symbol, symbol, symbol, *numbers, t.PI))

    def value(self, depth):
        if depth <= 0:
            return self.atom()

        def x():
            return self.value(depth - self.randint(1, 2))

        def some():
            return [x() for _ in range(self.randint(2, 3))]

        def function():
            name = self.choice([name for name in FUNCTIONS if name not in _PARTICULAR])
            return call(name, *(x() for _ in range(FUNCTIONS[name].arity or 2)))

        def holds():
            return self.comparison(depth - 2)

        def of(variable):
            return self.choice((variable, mul(x(), variable), add(variable, x()), variable**2))

        arithmetic = (lambda: add(*some()), lambda: mul(*some()), lambda: -x(), lambda: x() / x(), lambda: x() ** x())
        rest = (
            function,
            function,
            function,
            lambda: x() - x(),
            lambda: call("log", x()),
            lambda: call("sin", x()) ** 2,
            lambda: call("indicator", holds()),
            lambda: call("polygamma", self.choice((1, sym("n"))), x()),
            lambda: call("transpose", self.choice((A, mul(A, B), A**-1))),
            lambda: t.E ** x(),
            lambda: t.apply("f", x()),
            lambda: node("apply", x(), data=Head("f", "(", (self.randint(1, 4),))),
            lambda: node("apply", x(), x(), data=Head("p", "(|")),
            lambda: node(self.choice(("sum", "prod")), i, of(idx("y", i)), 1, x()),
            lambda: node("sum", i, node("sum", j, mul(idx("w", i, j), call("delta", i, j)), 1, x()), 0, t.INFINITY),
            lambda: node("sum", k, of(node("idx", k, data=Head("z", "^"))), t.OMITTED, t.OMITTED),
            lambda: node("sum_over", m, of(idx("y", m)), self.choice((sym("C"), rel("!=", m, j)))),
            lambda: node("integral", u, of(u), x(), x()),
            lambda: node("integral_over", u, of(u), t.REALS),
            lambda: node("antiderivative", of(u), u),
            lambda: node("limit", r, of(r), x(), data=self.choice(("", "+", "-"))),
            lambda: node("diff", of(u), self.choice((u, u**2)), data=self.choice(("d", "partial", "nabla"))),
            lambda: node("diff", node("diff", of(u), u, data="partial"), self.choice((u, v)), data="partial"),
            lambda: node("at", u, of(u), x()),
            lambda: node("at", v, node("at", u, add(of(u), v), x()), x()),
            lambda: node("bracket", u, of(u), x(), x()),
            lambda: node("optimum", node("tuple", s), of(s), self.choice((t.TRUE, rel(">", s, 0))), data="max"),
            lambda: node("optimum", node("tuple", s, v**2), of(s), self.choice((t.TRUE, holds())), data="argmin"),
            lambda: node("cases", self.atom() / self.atom(), self.comparison(0), -self.atom(), t.TRUE),
            lambda: node("matrix", x(), x(), x(), x(), data=(2, 2)),
            lambda: self.choice((node("identity", sym("n")), node("zeros", sym("n"), 2), node("ones", sym("n"), 1))),
            lambda: node("entry", mul(A, B), i, j),
            lambda: node(self.choice(("expect", "variance")), of(X), *self.choice(((), (Y,), (rel("=", Y, x()),)))),
            lambda: node("covariance", of(X), Y),
            lambda: node("probability", rel(">", X, x())),
            lambda: node("density", node("law", x(), x(), data="normal"), x()),
        )
        return self.choice(arithmetic if self.random() < 0.55 else rest)()

    def comparison(self, depth):
        return rel(self.choice(list(t.FLIPPED)), self.value(depth), self.value(depth))

    def statement(self, depth):
        def x():
            return self.value(depth - 1)

        def holds():
            return self.comparison(depth - 1)

        def sets():
            spaces = (node("space", sym("n")), node("space", sym("n"), 2), node("range", 1, sym("n")))
            bounded = (node("interval", x(), x(), data=self.choice(("[]", "[)", "(]", "()"))), node("finite", x(), x()))
            return self.choice((t.REALS, t.NATURALS, t.NATURALS0, *spaces, *bounded))

        def law():
            name = self.choice(list(DISTRIBUTIONS))
            return node("law", *(x() for _ in range(DISTRIBUTIONS[name].arity)), data=name)

        kinds = ("proportional", "up_to_constant", "same_maximiser")
        return self.choice(
            (
                *[lambda: self.comparison(depth)] * 8,
                lambda: node("similar", x(), x(), u, v, data=self.choice(kinds)),
                lambda: node(self.choice(("and", "or", "implies", "iff")), holds(), holds()),
                lambda: node("iff", node("and", holds(), holds()), node("or", holds(), holds())),
                lambda: node("and", node("implies", holds(), holds()), node("or", holds(), holds())),
                lambda: node("forall", i, rel(">", idx("y", i), x()), *self.choice(((), (sets(),)))),
                lambda: node("member", u, sets()),
                lambda: node("definite", A, data=self.random() < 0.5),
                lambda: node("distributed", X, law(), *self.choice(((), (Y,)))),
                lambda: self.choice((node("random", X), node("independent", X, Y), node("iid", idx("Z", i)))),
            )
        )()
