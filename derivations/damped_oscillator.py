"""A mass on a spring with drag: its free motion, its energy, and its response to a drive."""

import sympy as sp
from sympy import cos, exp, oo, sin, sqrt

from stepcheck import Derivation, equation

m, k, b, F, Omega = sp.symbols("m k b F_0 Omega", positive=True)
t, A, B, x0, v0 = sp.symbols("t A B x_0 v_0")
r = sp.Symbol("r", complex=True)
x = sp.Function("x")

d = Derivation("The damped oscillator")
d.prose(r"""
    A mass $m$ hangs on a spring of stiffness $k$, and a drag $b$ times its speed holds it back. We find every way in
    which it can move when the drag is light, show that it loses energy, and find how strongly it answers a drive.
""")

d.heading("The equation of motion")
gamma = d.define(r"\gamma", b / (2 * m), "the rate of damping")
omega0 = d.define(r"\omega_0", sqrt(k / m), "the frequency without drag")
motion = r"x''(t) + 2 \gamma x'(t) + \omega_0^2 x(t) = 0"
newton = d.chain("m x''(t) = -b x'(t) - k x(t)", label="motion")
newton.iff(motion, "divide Newton's second law by $m$")

d.heading("Light damping")
d.assume(gamma < omega0, reason="the drag is light")
omega = d.define(r"\omega", sqrt(omega0**2 - gamma**2), "the frequency with drag")
d.prose("An exponential $e^{rt}$ solves [@motion] if $r$ is a root of the characteristic equation.")
roots = d.chain(r**2 + 2 * gamma * r + omega0**2, label="roots")
roots.equals((r + gamma) ** 2 + omega**2, "complete the square", blank=True)
roots.equals((r + gamma - sp.I * omega) * (r + gamma + sp.I * omega), "a difference of squares")
d.prose(
    "At either root, the real and imaginary parts of that exponential are two solutions, which combine to give all."
)
d.solution(
    {x(t): exp(-gamma * t) * (A * cos(omega * t) + B * sin(omega * t))},
    of=motion,
    complete=True,
    reason="their Wronskian is not zero",
    label="general",
)

d.heading("Released from a given state")
released = exp(-gamma * t) * (x0 * cos(omega * t) + (v0 + gamma * x0) / omega * sin(omega * t))
start = [equation(x(0), x0), "x'(0) = v_0"]
d.solution(
    {x(t): released}, of=[motion, *start], complete=True, reason="choose $A$ and $B$ in [@general]", label="free"
)
d.prose("Light drag changes the frequency only to second order.")
zeta = sp.Symbol("zeta", positive=True)
d.chain(omega).equals(omega0 * sqrt(1 - (gamma / omega0) ** 2), r"write $\zeta$ for $\gamma / \omega_0$ below")
d.chain(sqrt(1 - zeta**2), label="shift").approximately(
    1 - zeta**2 / 2, "the binomial series", near={zeta: 0}, blank=True
)

d.heading("The energy falls")
d.define("E", r"\frac{1}{2} m x'(t)^2 + \frac{1}{2} k x(t)^2", "kinetic and potential energy")
power = r"x'(t) \cdot (m x''(t) + k x(t))"
d.chain(r"\frac{dE}{dt}", label="power").equals(power, "the chain rule", blank=True)
loss = d.chain(motion, label="loss")
loss.implies(rf"{power} = -b x'(t)^2", "multiply by $m x'(t)$", blank=True)
loss.implies(rf"{power} \le 0", "so by [@power] the energy never rises")

d.heading("Resonance")
d.prose(r"Under a force $F_0 \cos \Omega t$, the free motion dies away and a steady one remains.")
y = sp.Function("y")
D = d.define("D", (omega0**2 - Omega**2) ** 2 + (2 * gamma * Omega) ** 2)
steady = F / (m * D) * ((omega0**2 - Omega**2) * cos(Omega * t) + 2 * gamma * Omega * sin(Omega * t))
driven = r"y''(t) + 2 \gamma y'(t) + \omega_0^2 y(t) = \frac{F_0}{m} \cos(\Omega t)"
d.solution({y(t): steady}, of=driven, label="steady")
C = d.define("C", F / (m * sqrt(D)), "its amplitude")
d.chain(C).tends_to(F / k, "a slow drive only stretches the spring", near={Omega: 0})
d.chain(C).asymptotic_to(F / (m * Omega**2), "a fast one meets only the inertia", near={Omega: oo})
peak = d.chain(D, label="peak")
peak.equals((Omega**2 - omega0**2 + 2 * gamma**2) ** 2 + 4 * gamma**2 * omega**2, "complete the square", blank=True)
peak.at_least(4 * gamma**2 * omega**2, r"so $C$ is at most $F_0 / (2 m \gamma \omega)$")

d.heading("A worked example")
example = d.example("A mass let go at rest", {m: 1, k: 4, b: 0.4, x0: 1, v0: 0}, show=[gamma, omega0, omega])
example.plot(
    "The motion, within its envelope.",
    x=t,
    y=x(t),
    between=(0, 15),
    curves={"position": released, "envelope": x0 * omega0 / omega * exp(-gamma * t)},
)
