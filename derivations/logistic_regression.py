"""The gradient and Hessian of the logistic loss, and why it is convex."""

import sympy as sp
from sympy import exp, log

from stepcheck import Derivation, derivative

t = sp.Symbol("t")
i, j, k, l, m, n = sp.symbols("i j k l m n", integer=True, positive=True)  # noqa: E741
x, y, w, v = map(sp.IndexedBase, "xywv")


def over_cases(term):
    return sp.Sum(term, (i, 1, n))


d = Derivation("The gradient and Hessian of logistic regression")
d.prose("""
    Case $i$ of $n$ has $m$ features $x_{ij}$ and a label $y_i$, which is 0 or 1. The model turns a weighted sum of the
    features into the chance that the label is 1. No formula gives the best weights, so we derive what an iterative
    method needs: the gradient and the Hessian of the loss.
""")

d.heading("The logistic function")
g = d.define("g(t)", 1 / (1 + exp(-t)))
d.chain(1 - g(t), label="complement").equals(exp(-t) / (1 + exp(-t))).equals(1 / (1 + exp(t)), "cancel", blank=True)
slope = d.chain(derivative(g(t), t))
slope.equals(exp(-t) / (1 + exp(-t)) ** 2, "the chain rule", blank=True)
slope.equals(g(t) * (1 - g(t)), "by [@complement]").labelled("slope")
slope.greater_than(0, "so $g$ is increasing").labelled("increasing")

d.heading("The loss")
z = d.define("z_i", sp.Sum(w[j] * x[i, j], (j, 1, m)), "the score of case $i$")
p = d.define("p_i", g(z[i]), "its chance of the label 1")
J = d.define("J", -over_cases(y[i] * log(p[i]) + (1 - y[i]) * log(1 - p[i])), "the negative log-likelihood")
loss = d.chain(J, label="loss")
loss.equals(-over_cases(y[i] * log(p[i] / (1 - p[i])) + log(1 - p[i])), "collect the terms in $y_i$")
loss.equals(over_cases(log(1 + exp(z[i])) - y[i] * z[i]), "the log-odds are $z_i$", blank=True)

d.heading("The gradient")
d.assume(k <= m, l <= m, reason="the index of a weight")
d.chain(derivative(z[i], w[k]), label="score-derivative").equals(x[i, k], "only one term has $w_k$")
gradient = d.chain(derivative(J, w[k]), label="gradient")
gradient.equals(over_cases((exp(z[i]) / (1 + exp(z[i])) - y[i]) * derivative(z[i], w[k])), "the chain rule in [@loss]")
gradient.equals(over_cases((p[i] - y[i]) * x[i, k]), "by [@score-derivative]", blank=True)
d.prose("Each case pushes the weights along its own features, in proportion to its error.")

d.heading("The Hessian")
H = d.define("H_{kl}", derivative(J, w[k], w[l]))
hessian = d.chain(H[k, l], label="hessian")
hessian.equals(over_cases(x[i, k] * derivative(p[i], w[l])), "differentiate [@gradient]")
hessian.equals(over_cases(p[i] * (1 - p[i]) * x[i, k] * x[i, l]), "by [@slope]", blank=True)
d.prose("The labels have dropped out. The cases that count most are those of which the model is least sure.")

d.heading("The loss is convex")
d.prose("In any direction $v$ the curvature is a weighted sum of squares.")
curvature = d.chain(sp.Sum(v[k] * H[k, l] * v[l], (l, 1, m), (k, 1, m)), label="convex")
curvature.equals(
    over_cases(p[i] * (1 - p[i]) * sp.Sum(v[k] * x[i, k], (k, 1, m)) ** 2), "exchange the sums", blank=True
)
curvature.at_least(0, "by [@increasing]")
d.prose("So every stationary point is a global minimum. There may be none, as when a plane separates the two classes.")

d.example("The logistic function", {}).plot(
    "The chance $g(t)$, and the weight that a case with score $t$ has in the Hessian.",
    x=t,
    y=g(t),
    between=(-6, 6),
    curves={"$g(t)$": g(t), "$g(t) (1 - g(t))$": g(t) * (1 - g(t))},
)
