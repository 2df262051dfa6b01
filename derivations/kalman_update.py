"""The measurement update of the Kalman filter, as the linear correction with the least error."""

import sympy as sp

from stepcheck import Derivation, equation, expectation, variance

n, k = sp.symbols("n k", integer=True, positive=True)
x, m, v = sp.MatrixSymbol("x", n, 1), sp.MatrixSymbol("m", n, 1), sp.MatrixSymbol("v", k, 1)
z = sp.MatrixSymbol("z", k, 1)
P, R = sp.MatrixSymbol("P", n, n), sp.MatrixSymbol("R", k, k)
H, G = sp.MatrixSymbol("H", k, n), sp.MatrixSymbol("G", n, k)
identity = sp.Identity(n)

d = Derivation("The Kalman update")
d.prose(r"""
    We believe that a state $x$ has the mean $m$ and the covariance $P$. Then we measure $H x$, with a noise $v$. How
    far should the measurement move our estimate? We try every correction that is linear in the surprise, and find the
    one with the least error.
""")
d.assume(r"x \sim \mathcal{N}(m, P)", r"v \sim \mathcal{N}(0, R)", r"x \perp v", label="model")
d.assume(sp.Q.positive_definite(P), sp.Q.positive_definite(R))
y = d.define("y", H * x + v, "the measurement")

d.heading("The surprise")
d.chain(expectation(y)).equals(H * m, "by [@model]")
S = d.define("S", H * P * H.T + R, label="innovation")
d.chain(variance(y - H * m)).equals(S, "independent covariances add")
d.claim(sp.Q.positive_definite(S), "as $R$ is, so $S$ has an inverse", label="definite")

d.heading("The error under any gain")
d.prose("With a gain $G$, the new estimate is $m + G (y - H m)$.")
error = d.chain(x - (m + G * (y - H * m)), label="error")
error.equals((identity - G * H) * (x - m) - G * v, "insert $y$", blank=True)
C = d.define("C", (identity - G * H) * P * (identity - G * H).T + G * R * G.T, "the Joseph form", label="joseph")
d.chain(variance(x - (m + G * (y - H * m)))).equals(C, "by [@error] and [@model]")

d.heading("The best gain")
K = d.define("K", P * H.T * S**-1, "the Kalman gain", label="gain")
updated = d.define("P^+", P - K * S * K.T, label="updated")
square = d.chain(C, label="square")
square.equals(P - G * H * P - P * H.T * G.T + G * S * G.T, "multiply out, and use [@innovation]", blank=True)
square.equals(updated + (G - K) * S * (G - K).T, r"complete the square, with $K S = P H^\top$", blank=True)
d.claim(r"(G - K) S (G - K)^\top \succeq 0", "by [@definite]", label="excess")
d.prose("So in every direction the variance of the error is least at $G = K$, where its covariance is $P^+$.")

d.heading("Other forms")
d.chain(updated, label="short").equals((identity - K * H) * P, "by [@gain]", blank=True)
d.prose("Precisions add, and the gain weighs the measurement by its precision.")
d.chain(updated * (P**-1 + H.T * R**-1 * H), label="information").equals(identity, "by [@short]")
d.chain(updated * H.T * R**-1).equals(K, "by [@short] and [@innovation]")
mean = d.define("m^+", m + K * (z - H * m), "the estimate once $y$ is seen to be $z$")
d.claim(equation(mean, (identity - K * H) * m + K * z), "a weighted average of belief and measurement")

d.heading("A worked example")
d.prose("""
    The state is a position and a velocity, and only the position is measured. Since the two are correlated, the
    velocity is corrected too.
""")
data = {m: [0, 1], P: [[3, 1], [1, 2]], H: [[1, 0]], R: [[1]], z: [2]}
d.example("A position of 2 is measured where 0 was expected", data, show=[S, K, mean, updated])
