"""The Jacobian of softmax, and the gradient of the cross-entropy through it."""

import sympy as sp
from sympy import KroneckerDelta, exp, log

from stepcheck import Derivation, derivative, equation

c = sp.Symbol("c")
i, j, k, n = sp.symbols("i j k n", integer=True, positive=True)
z, y = sp.IndexedBase("z"), sp.IndexedBase("y")


def total(term, index=i):
    return sp.Sum(term, (index, 1, n))


d = Derivation("Softmax with cross-entropy")
d.prose("""
    A classifier gives each of $n$ classes a score $z_i$, and softmax turns the scores into probabilities. Its Jacobian
    is a full matrix. Yet the gradient of the cross-entropy loss is just the prediction less the target.
""")

d.heading("Softmax")
Z = d.define("Z", total(exp(z[j]), j), "the normaliser")
p = d.define("p_i", exp(z[i]) / Z, "the probability of class $i$")
d.claim(p[i] > 0)
d.chain(total(p[i]), label="normalised").equals(1 / Z * total(exp(z[i]))).equals(1)
d.prose("Only differences of scores matter. Programs subtract the largest score, so that no exponential overflows.")
shifted = d.chain(exp(z[i] - c) / total(exp(z[j] - c), j), label="shift")
shifted.equals(exp(-c) * exp(z[i]) / (exp(-c) * Z), "take out the common factor")
shifted.equals(p[i])

d.heading("Its Jacobian")
d.assume(i <= n, k <= n, reason="a class")
d.chain(derivative(Z, z[k]), label="normaliser").equals(exp(z[k]), "only one term has $z_k$")
d.prose(r"Below, $\delta_{ik}$ is 1 if $i = k$, and 0 otherwise.")
jacobian = d.chain(derivative(p[i], z[k]), label="jacobian")
jacobian.equals((KroneckerDelta(i, k) * exp(z[i]) * Z - exp(z[i]) * exp(z[k])) / Z**2, "the quotient rule", blank=True)
jacobian.equals(p[i] * (KroneckerDelta(i, k) - p[k]), "recognise the probabilities", blank=True)

d.heading("The cross-entropy")
d.prose("The target $y$ is a distribution over the classes. Usually it puts all its weight on the true one.")
d.assume(equation(total(y[i]), 1), label="target")
L = d.define("L", -total(y[i] * log(p[i])), "the loss")
gradient = d.chain(derivative(L, z[k]), label="gradient")
gradient.equals(-total(y[i] / p[i] * derivative(p[i], z[k])), "the chain rule")
gradient.equals(-total(y[i] * (KroneckerDelta(i, k) - p[k])), "by [@jacobian]", blank=True)
gradient.equals(p[k] * total(y[i]) - y[k], "the delta picks one term")
gradient.equals(p[k] - y[k], "by [@target]", blank=True)

d.prose("Simplifying the loss first gives the same answer from [@normaliser] alone, and is how programs compute it.")
loss = d.chain(L, label="loss")
loss.equals(-total(y[i] * (z[i] - log(Z))), "the log of a quotient")
loss.equals(log(Z) - total(y[i] * z[i]), "by [@target]", blank=True)

d.heading("A worked example")
d.example("Three classes, of which the second is true", {z: [2, 1, -1], y: [0, 1, 0]}, show=[p[i], p[i] - y[i], Z, L])
