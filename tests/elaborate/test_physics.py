"""The notation of physics and engineering. Each row is a verdict, then the claim, its assumptions and definitions."""

import pytest

from stepcheck.checking.sheet import check_steps

DERIVATIVES = r"""
proved       \dot{x} = -A \omega \sin(\omega t) ; x(t) := A \cos(\omega t)
proved       \ddot{x} + \omega^2 x = 0 ; x := A \cos(\omega t)
proved       \ddot{x} + \omega^2 x = 0 ; x(t) := A \cos(\omega t)
refuted      \ddot{x} = \omega^2 x ; x(t) := A \cos(\omega t)
proved       y'' - 3y' + 2y = 0 ; y := c_1 e^{x} + c_2 e^{2x}
proved       y'' + y = 0 ; y(t) := \sin t
proved       y'(0) = 2 ; y := e^{2x}
proved       \dot{x}_1(0) = 2 ; x_1(t) := e^{2t}
proved       u_t = k u_{xx} ; u(x,t) := e^{-k t} \sin x
proved       \frac{\partial u}{\partial t} = k \frac{\partial^2 u}{\partial x^2} ; u(x,t) := e^{-k t} \sin x
proved       \left(\frac{\partial P}{\partial T}\right)_V = \frac{nR}{V} ; P := \frac{nRT}{V} ; V > 0
proved       \frac{df}{dt} = \frac{\partial f}{\partial x} \dot{x} + \frac{\partial f}{\partial t}
proved       \frac{d}{dt}(r^2 \dot\theta) = 2 r \dot{r}\dot\theta + r^2\ddot\theta
proved       (uv)' = u'v + uv'
proved       (f g)'' = f'' g + 2 f' g' + f g''
proved       \mathrm{d}(xy) = x\,\mathrm{d}y + y\,\mathrm{d}x
proved       \frac{\partial^2}{\partial t^2} f(x - ct) = c^2 \frac{\partial^2}{\partial x^2} f(x - ct)
proved       d(xy) = x\,dy + y\,dx
proved       du = 2x\,dx ; u := x^2 + 1
"""

VECTORS = r"""
proved       \vec{a} \times \vec{b} = -\vec{b} \times \vec{a}
refuted      \vec{a} \times \vec{b} = \vec{b} \times \vec{a}
proved       \vec{a} \cdot (\vec{b} \times \vec{c}) = \vec{c} \cdot \vec{a} \times \vec{b}
refuted      \vec{a} \times (\vec{b} \times \vec{c}) = (\vec{a} \times \vec{b}) \times \vec{c}
proved       |\vec{a} \times \vec{b}|^2 = |\vec{a}|^2 |\vec{b}|^2 - (\vec{a} \cdot \vec{b})^2
proved       (-mg \hat{y}) \cdot (L \hat{x} + H \hat{y}) = -mgH
refuted      (2\hat{i} + 3\hat{j}) \cdot (4\hat{i} - \hat{j}) = 11
proved       (2\hat{\imath} + 3\hat{\jmath}) \times (4\hat{\imath} - \hat{\jmath}) = -14 \hat{k}
proved       |3\hat{i} + 4\hat{j}| = 5
proved       \vec{F} \cdot \vec{d} = F_x d_x + F_y d_y + F_z d_z
proved       (F \hat{x}) \cdot (s \cos\theta \hat{x} + s \sin\theta \hat{y}) = F s \cos\theta
proved       \vec{v} \cdot \vec{v} = v^2
proved       (\vec{a} + \vec{b}) \cdot (\vec{a} - \vec{b}) = |\vec{a}|^2 - |\vec{b}|^2
proved       \frac{d}{dt} (\vec{r} \times m \dot{\vec{r}}) = m \vec{r} \times \ddot{\vec{r}}
proved       \frac{d}{dt} (\vec{v} \cdot \vec{v}) = 2 \vec{v} \cdot \frac{d\vec{v}}{dt}
open         \frac{d}{dt} (\vec{a} \cdot \vec{b}) = \frac{d\vec{a}}{dt} \cdot \vec{b}
proved       \nabla \cdot (\nabla \times \vec{A}) = 0
proved       \nabla \times (\nabla f) = \vec{0}
proved       \nabla \times (\nabla \times \mathbf{E}) = \nabla (\nabla \cdot \mathbf{E}) - \nabla^2 \mathbf{E}
refuted      \nabla \cdot (f \vec{A}) = f \nabla \cdot \vec{A} - \vec{A} \cdot \nabla f
proved       \nabla \cdot \vec{r} = 3
conditional  \nabla \frac{1}{r} = -\frac{\vec{r}}{r^3}
proved       \nabla \times (-y \hat{x} + x \hat{y}) = 2 \hat{z}
proved       \nabla^2 (x^2 - y^2) = 0
proved       (1, 2, 3) \times (4, 5, 6) = (-3, 6, -3)
proved       \vec{F} \cdot \vec{v} = 0 ; \vec{F} = q \vec{v} \times \vec{B}
proved       (\vec{a} - (\vec{a} \cdot \hat{n}) \hat{n}) \cdot \hat{n} = 0
proved       \vec{a} \cdot (\vec{a} \times \vec{b}) = 0
proved       (\vec{a} + \vec{b}) \times (\vec{a} - \vec{b}) = -2 \vec{a} \times \vec{b}
proved       \mathbf{i} \times \mathbf{j} = \mathbf{k}
refuted      \hat{z} \times \hat{y} = \hat{x}
proved       \hat{e}_x \cdot \hat{e}_y = 0
proved       q (v \hat{x}) \times (B \hat{z}) = -q v B \hat{y}
proved       \frac{d}{dt} \left( \frac12 m \vec{v} \cdot \vec{v} \right) = m \vec{v} \cdot \dot{\vec{v}}
proved       |\vec{a} + \vec{b}|^2 = a^2 + b^2 + 2 \vec{a} \cdot \vec{b}
refuted      |\vec{a} - \vec{b}|^2 = |\vec{a}|^2 + |\vec{b}|^2 + 2 \vec{a} \cdot \vec{b}
proved       \nabla \cdot (x y \hat{i} + y z \hat{j} + z x \hat{k}) = x + y + z
proved       \nabla (x^2 y) = 2 x y \hat{i} + x^2 \hat{j}
proved       \nabla \times (f \vec{A}) = f \nabla \times \vec{A} + \nabla f \times \vec{A}
proved       \nabla (\vec{k} \cdot \vec{r}) = \vec{k}
proved       \nabla^2 e^{i \vec{k} \cdot \vec{r}} = -k^2 e^{i \vec{k} \cdot \vec{r}}
proved       \nabla \cdot \frac{\partial \vec{B}}{\partial t} = \frac{\partial}{\partial t} (\nabla \cdot \vec{B})
proved       \hat{r} \times \hat{\theta} = \hat{\phi}
proved       \sum_{i=1}^n \vec{r}_i \times m_i \vec{g} = \left( \sum_{i=1}^n m_i \vec{r}_i \right) \times \vec{g}
proved       \int_A^B \vec{F} \cdot d\vec{r} = \int_A^B (F_x \, dx + F_y \, dy + F_z \, dz)
proved       \int_0^h (-mg\hat{y}) \cdot (dx \hat{x} + dy \hat{y}) = -mgh
open         \oint_C \vec{E} \cdot d\vec{l} = \oint_D \vec{E} \cdot d\vec{l}
"""

COMPLEX_NUMBERS = r"""
proved       e^{j\omega t} = \cos\omega t + j\sin\omega t
proved       \left|\frac{1}{1 + j\omega RC}\right| = \frac{1}{\sqrt{1+\omega^2R^2C^2}}
proved       (z_1 z_2)^* = z_1^* z_2^* ; z_1 \in \mathbb{C} ; z_2 \in \mathbb{C}
proved       (z_1 z_2)^* = z_1^* z_2^*
proved       z z^* = |z|^2
proved       \psi^* \psi = |A|^2 ; \psi := A e^{ikx} ; A \in \mathbb{C}
proved       \psi^*(x) \psi(x) = 1 ; \psi(x) := e^{ikx}
proved       \operatorname{Re}(z) = \frac{z + \bar z}{2}
proved       |H(i\omega)|^2 = H(i\omega) \overline{H(i\omega)}
proved       \int_0^{2\pi} e^{i(m-n)x}\,dx = 2\pi\delta_{mn} ; m \in \mathbb{Z} ; n \in \mathbb{Z}
proved       \sum_{k=0}^{N-1} e^{i k\theta} = \frac{1 - e^{iN\theta}}{1-e^{i\theta}} ; 0 < \theta < 1
proved       \int_{-\infty}^\infty e^{-a|t|} e^{-i\omega t}\,dt = \frac{2a}{a^2+\omega^2} ; a > 0
refuted      \int_{-\infty}^\infty e^{-a|t|} e^{-i\omega t}\,dt = \frac{a}{a^2+\omega^2} ; a > 0
proved       \int_0^\infty e^{-at} e^{-i\omega t}\,dt = \frac{1}{a+i\omega} ; a > 0
proved       \int_{-\infty}^\infty e^{-t^2} e^{-i\omega t}\,dt = \sqrt\pi e^{-\omega^2/4}
proved       \arg(1+i) = \frac{\pi}{4}
proved       \ln(1+i) = \frac12\ln 2 + i\frac{\pi}{4}
proved       \sqrt{i} = \frac{1+i}{\sqrt2}
proved       \frac{d}{dz} z^3 = 3z^2 ; z \in \mathbb{C}
proved       \frac{1}{j\omega C} = -\frac{j}{\omega C} ; \omega > 0 ; C > 0
proved       (3 + 4j)(3 - 4j) = 25
proved       \frac{e^{j\theta} - e^{-j\theta}}{2j} = \sin\theta
proved       |z_1 z_2|^2 = z_1 z_1^* z_2 z_2^*
proved       (e^{i k x})^* = e^{-i k x}
open         (z + w)^* = z^* - w^*
proved       \operatorname{Re}(i z) = -\operatorname{Im}(z)
proved       |1 + i\omega\tau|^2 = 1 + \omega^2\tau^2
proved       \arg\frac{1}{1 + j\omega\tau} = -\arctan(\omega\tau)
proved       i^i = e^{-\pi/2}
proved       \operatorname{Res}\left(\frac{e^{iz}}{z^2+1}, z = i\right) = \frac{e^{-1}}{2i}
proved       \operatorname{Res}\left(\frac{1}{(z-i)^2(z+i)^2}, i\right) = \frac{1}{4i}
refuted      \operatorname{Res}\left(\frac{1}{z^2+1}, i\right) = \frac{i}{2}
"""

TRANSFORMS = r"""
proved       \mathcal{L}\{1\} = \frac{1}{s}
proved       \mathcal{L}\{t^3 e^{-2t}\} = \frac{6}{(s+2)^4}
refuted      \mathcal{L}\{\sin at\} = \frac{s}{s^2+a^2}
proved       \mathcal{L}\{e^{-at} \cos \omega t\} = \frac{s+a}{(s+a)^2+\omega^2}
proved       \mathcal{L}\{t \sin 2t\} = \frac{4s}{(s^2+4)^2}
proved       \mathcal{L}\{\cosh at\} = \frac{s}{s^2-a^2}
proved       \mathcal{L}\{\sin^2 t\} = \frac{2}{s(s^2+4)}
proved       \mathcal{L}\{t^n\} = \frac{n!}{s^{n+1}} ; n \in \mathbb{N}
proved       \mathcal{L}\{f''(t)\} = s^2 F(s) - s f(0) - f'(0)
refuted      \mathcal{L}\{f'(t)\} = s F(s) + f(0)
proved       \mathcal{L}\{y'' + 4y\} = (s^2 + 4) Y(s) - s y(0) - y'(0)
proved       \mathcal{L}\{e^{at} f(t)\} = F(s-a)
proved       \mathcal{L}\{t f(t)\} = -F'(s)
conditional  \mathcal{L}\{u(t-a) f(t-a)\} = e^{-as} F(s)
proved       \mathcal{L}\{t\,u(t-2)\} = e^{-2s}\left(\frac{1}{s^2} + \frac{2}{s}\right)
proved       \mathcal{L}\{\delta(t-3)\} = e^{-3s}
proved       \mathcal{L}\left\{\int_0^t f(\tau) g(t-\tau)\,d\tau\right\} = F(s) G(s)
proved       \mathcal{L}\{f * g\} = \mathcal{L}\{f\} \mathcal{L}\{g\}
proved       \mathcal{L}^{-1}\left\{\frac{1}{s(s+1)}\right\} = 1 - e^{-t}
refuted      \mathcal{L}^{-1}\left\{\frac{1}{s^2+4}\right\} = \sin 2t
proved       \mathcal{L}^{-1}\left\{\frac{e^{-s}}{s^2}\right\} = (t-1) u(t-1)
proved       \mathcal{L}\{f(t)\} = \int_0^\infty e^{-st} f(t)\,dt
proved       \mathcal{L}\{f(t)\} = \frac{1 - e^{-s}}{s} ; f(t) := \begin{cases} 1 & t < 1 \\ 0 & t \ge 1 \end{cases}
conditional  \mathcal{L}\{e^{t}\} = \frac{1}{s-1} ; s > 0
proved       \mathcal{F}\{e^{-a|t|}\} = \frac{2a}{a^2+\omega^2} ; a > 0
refuted      \mathcal{F}\{e^{-|t|}\} = \frac{1}{1+\omega^2}
proved       \mathcal{F}\{x(t-t_0)\} = e^{-j\omega t_0} X(j\omega)
proved       \mathcal{F}\{f'(t)\} = i\omega F(\omega)
proved       \mathcal{F}\{\cos \omega_0 t\} = \pi[\delta(\omega-\omega_0) + \delta(\omega+\omega_0)]
refuted      \mathcal{F}\{\cos \omega_0 t\} = \pi[\delta(\omega-\omega_0) - \delta(\omega+\omega_0)]
proved       \mathcal{F}\{e^{-at} u(t)\} = \frac{1}{a+j\omega} ; a > 0
proved       \mathcal{F}\{\delta(t-T)\} = e^{-i\omega T}
proved       \mathcal{F}\{\operatorname{rect}(t)\} = \operatorname{sinc}(\omega/2)
proved       \mathcal{F}\{f(t)\cos bt\} = \frac12 [F(\omega-b) + F(\omega+b)]
proved       \int_{-\infty}^\infty f(x)\delta(x-a)\,dx = f(a)
refuted      \int_{-\infty}^\infty x^2 \delta(2x-4)\,dx = 4
proved       \int_0^5 \cos t\, \delta(t-7)\,dt = 0
proved       \int_{-\infty}^\infty f(x)\delta'(x)\,dx = -f'(0)
conditional  \delta(ax) = \frac{1}{a}\delta(x)
proved       t\,\delta(t) = 0
proved       \mathcal{L}\{3 - 2e^{4t} + t^2\} = \frac{3}{s} - \frac{2}{s-4} + \frac{2}{s^3}
proved       \mathcal{L}[\sinh 3t] = \frac{3}{s^2 - 9}
proved       \mathcal{L}\{\sin t \cos t\} = \frac{1}{s^2+4}
refuted      \mathcal{L}\{t e^{at}\} = \frac{1}{(s+a)^2}
proved       \mathcal{L}\{\sqrt{t}\} = \frac{\sqrt{\pi}}{2 s^{3/2}}
proved       \mathcal{L}\left\{\frac{\sin t}{t}\right\} = \arctan \frac{1}{s}
proved       \mathcal{L}\{\cos(\omega t + \phi)\} = \frac{s \cos\phi - \omega \sin\phi}{s^2 + \omega^2}
proved       \mathcal{L}\{u(t-\pi) \sin t\} = -\frac{e^{-\pi s}}{s^2+1}
proved       \mathcal{L}\left\{\int_0^t f(\tau)\,d\tau\right\} = \frac{F(s)}{s}
proved       \mathcal{L}\{m \ddot{x} + k x\} = m (s^2 X(s) - s x(0) - \dot{x}(0)) + k X(s)
proved       \mathcal{L}\left\{\frac{dy}{dt}\right\} = s Y(s) - y(0)
proved       \mathcal{L}^{-1}\left\{\frac{s+3}{s^2+2s+5}\right\} = e^{-t}(\cos 2t + \sin 2t)
proved       \mathcal{L}^{-1}\left\{\frac{1}{s^2}\frac{1}{s+1}\right\} = \int_0^t \tau e^{-(t-\tau)}\,d\tau
proved       \mathcal{F}\{f(3t)\} = \frac13 F(\omega/3)
proved       \mathcal{F}\{e^{-t^2/2}\} = \sqrt{2\pi} e^{-\omega^2/2}
proved       \mathcal{F}\{e^{j\omega_0 t} x(t)\} = X(\omega - \omega_0)
proved       \mathcal{F}\{1\} = 2\pi\delta(\omega)
proved       \mathcal{F}^{-1}\{\delta(\omega - \omega_0)\} = \frac{1}{2\pi} e^{i\omega_0 t}
proved       \int_{-\infty}^{\infty} e^{-t} \delta(t - 2)\,dt = e^{-2}
"""

OPERATORS = r"""
proved       a a^\dagger = a^\dagger a + 1 ; [a, a^\dagger] = 1
proved       [a^\dagger a, a] = -a ; [a, a^\dagger] = 1
refuted      [a^\dagger a, a^\dagger] = -a^\dagger ; [a, a^\dagger] = 1
proved       (a + a^\dagger)^2 = a^2 + a a^\dagger + a^\dagger a + (a^\dagger)^2
proved       [A, BC] = [A, B] C + B [A, C]
proved       [A, [B, C]] + [B, [C, A]] + [C, [A, B]] = 0
proved       [\hat{x}, \hat{p}^2] = 2 i \hbar \hat{p} ; [\hat{x}, \hat{p}] = i \hbar
proved       (AB)^\dagger = B^\dagger A^\dagger
proved       [L_x, L_y^2] = i\hbar (L_y L_z + L_z L_y) ; [L_x, L_y] = i \hbar L_z
proved       (c^\dagger c)^2 = c^\dagger c ; \{c, c^\dagger\} = 1 ; c^2 = 0
proved       [a, (a^\dagger)^3] = 3 (a^\dagger)^2 ; [a, a^\dagger] = 1
proved       [\hat{A}, \hat{B}] = -[\hat{B}, \hat{A}]
proved       (\hat{A} + \hat{B})^2 = \hat{A}^2 + 2\hat{A}\hat{B} + \hat{B}^2 ; [\hat{A}, \hat{B}] = 0
proved       (U^\dagger A U)^2 = U^\dagger A^2 U ; U U^\dagger = 1
proved       (A^\dagger A)^\dagger = A^\dagger A
open         \hat{x}\hat{p} = \hat{p}\hat{x}
open         a a^\dagger = a^\dagger a
"""

NAMES = r"""
proved       \lim_{\delta x \to 0} \frac{(x+\delta x)^2 - x^2}{\delta x} = 2x
proved       m_0^{(2)} + m_0^{(2)} = 2 m_0^{(2)}
proved       f(0+) - f(0-) = 2 ; f(x) := \frac{x}{|x|}
proved       f(1^-) = 1 ; f(x) := x^2
proved       \gcd(12, 18) = 6
proved       \gcd(a, b) = \gcd(b, a - b) ; a \in \mathbb{Z} ; b \in \mathbb{Z}
proved       7^{100} \equiv 1 \pmod{4}
proved       (a + km)^2 \equiv a^2 \pmod m ; a \in \mathbb{Z} ; k \in \mathbb{Z} ; m \in \mathbb{N}
proved       a^2 \equiv b^2 \pmod m ; a \equiv b \pmod m ; a \in \mathbb{Z} ; b \in \mathbb{Z} ; m \in \mathbb{N}
proved       n^3 \equiv n \pmod 6 ; n \in \mathbb{Z}
proved       (ab) \bmod m = ((a \bmod m)(b \bmod m)) \bmod m ; a \in \mathbb{Z} ; b \in \mathbb{Z} ; m \in \mathbb{N}
proved       10^n \equiv 1 \pmod 9 ; n \in \mathbb{N}
proved       \operatorname{sinc}(0) = 1
proved       \operatorname{lcm}(4, 6) = 12
refuted      \gcd(a, b) = \gcd(a + b, a - b)
proved       \gcd(n, n+1) = 1
proved       \gcd(6a, 9a) = 3|a|
proved       n^5 \equiv n \pmod{30} ; n \in \mathbb{Z}
proved       P^+ = (I - K) P ; P^+ := P - K P ; P \in \mathbb{R}^{n \times n} ; K \in \mathbb{R}^{n \times n}
proved       \lim_{\Delta x \to 0} \frac{(x + \Delta x)^3 - x^3}{\Delta x} = 3x^2
"""

MIXED = r"""
proved       2 y''(x) + 4 y(x) = 0 \implies y''(x) = -2 y(x)
refuted      2 y''(x) + 4 y(x) = 0 \implies y''(x) = 2 y(x)
open         y'(x) = y(x) \implies y''(x) = y(x)
proved       \operatorname{Res}\left( \frac{1}{(z^2+1)^2}, i \right) = -\frac{i}{4}
proved       \operatorname{Res}\left( \frac{z}{\sin^2 z}, 0 \right) = 1
refuted      \operatorname{Res}\left( \frac{1}{(z^2+1)^3}, i \right) = \frac{i}{16}
proved       u_{tt} = c^2 u_{xx} ; u(x, t) := \sin(x - ct)
proved       f(t) * \delta(t - a) = f(t - a)
refuted      f(t) * \delta(t - a) = f(t + a)
proved       x(t) * h(t) = \int_{-\infty}^\infty x(\tau) h(t - \tau) \, d\tau
proved       (f * g)(t) = \int_0^t f(t - u) g(u) \, du
proved       \mathcal{L}\{t * \sin t\} = \frac{1}{s^2 (s^2 + 1)}
proved       \mathcal{F}\{x(t) * h(t)\} = X(\omega) H(\omega)
proved       \sum_{n=-\infty}^\infty a \delta_{mn} f_n = a f_m ; m \in \mathbb{Z}
proved       \mathcal{L}\{1 * e^t\} = \frac{1}{s(s-1)}
proved       \frac{\partial}{\partial t} e^{i(kx - \omega t)} = -i\omega e^{i(kx-\omega t)}
proved       \frac{\partial^2 \psi}{\partial x^2} = -k^2 \psi ; \psi(x,t) := A e^{i(kx-\omega t)}
proved       \psi^* \psi = A^2 ; \psi(x,t) := A e^{i(kx-\omega t)}
proved       \dot{z} = i\omega z ; z(t) := e^{i\omega t}
proved       \dot{\vec{r}} \cdot \vec{r} = 0 ; \vec{r}(t) := R\cos(\omega t)\hat{x} + R\sin(\omega t)\hat{y}
proved       \dot{x}_1 = 2 t ; x_1 := t^2
conditional  \frac{dv}{dt} = v \frac{dv}{dx} ; v = \frac{dx}{dt}
conditional  \frac{dy}{dx} = \frac{dy}{du}\frac{du}{dx}
conditional  \frac{\partial^2 f}{\partial x \partial y} = \frac{\partial^2 f}{\partial y \partial x}
proved       \partial_x \partial_y f = \partial_y \partial_x f ; \partial_x \partial_y f \text{ continuous}
proved       \frac{\partial r}{\partial x} = \frac{x}{r} ; r := \sqrt{x^2+y^2} ; x > 0
proved       \operatorname{Re}\{A e^{j(\omega t + \phi)}\} = A\cos(\omega t + \phi)
proved       \sum_{n=0}^\infty a^n e^{-j\omega n} = \frac{1}{1 - a e^{-j\omega}} ; 0 < a < 1
proved       \frac{1}{T}\int_0^T e^{-j 2\pi k t/T}\,dt = 0 ; T > 0 ; k \in \mathbb{N}
proved       \int_{-T/2}^{T/2} e^{-j\omega t}\,dt = T\operatorname{sinc}(\omega T/2) ; T > 0 ; \omega > 0
proved       10 \angle 30^\circ = 10 e^{j\pi/6}
proved       \sum_{k=-\infty}^\infty x[k]\delta[n-k] = x[n] ; n \in \mathbb{Z}
open         \sigma_x \sigma_y = \sigma_y \sigma_x ; [\sigma_x, \sigma_y] = 2i\sigma_z
proved       [a_k, a_k^\dagger a_k] = a_k ; [a_k, a_k^\dagger] = 1
proved       |\vec{v}| = 5 ; \vec{v} := 3\hat{x} + 4\hat{y}
proved       \vec{a} \cdot \vec{b} = 32 ; \vec{a} := (1, 2, 3) ; \vec{b} := (4, 5, 6)
proved       \langle 1, 0, 2 \rangle \times \langle 0, 1, 0 \rangle = \langle -2, 0, 1 \rangle
proved       \operatorname{div}(\operatorname{curl} \mathbf{F}) = 0
proved       \vec{\nabla} \cdot (\vec{\nabla} \times \vec{A}) = 0
open         a_k a_l^\dagger = a_l^\dagger a_k ; [a_k, a_k^\dagger] = 1
open         \sum_{k=1}^n a_k a_k^\dagger = \sum_{k=1}^n a_k^\dagger a_k
open         \frac{dy}{dx} = \frac{dy}{du} + \frac{du}{dx}
open         \frac{dy}{dx}\frac{dx}{dy} = -1
proved       [A, B] = A B - B A ; A, B \in \mathbb{R}^{n \times n}
refuted      \frac{d}{dt}(\vec{a}) = \vec{0} ; \vec{a} := t \hat{x}
proved       \hat{x} \cdot \vec{v} = 3 ; \vec{v} := 3\hat{x} + 4\hat{y}
proved       \hat{i} \cdot \vec{v} = 3 ; \vec{v} := 3\hat{x} + 4\hat{y}
"""

TABLES = (DERIVATIVES, VECTORS, COMPLEX_NUMBERS, TRANSFORMS, OPERATORS, NAMES, MIXED)


@pytest.mark.parametrize("row", [row for table in TABLES for row in table.strip().splitlines()])
def test_the_verdict(page, row):
    expected, case = row.split(maxsplit=1)
    claim, *given = case.split(" ; ")
    directives = (f"define {text.replace(':=', '=')}" if ":=" in text else f"assume {text}" for text in given)
    outcome = check_steps(page(claim, *directives)).outcomes[-1]
    assert outcome.verdict == expected, outcome.reason
    assert "bug in stepcheck" not in outcome.reason


@pytest.mark.parametrize(
    ("claim", "condition"),
    [(r"\int_{-a}^{a} \delta(x) dx = 1", "-a < 0 < a"), (r"\mathcal{L}\{f(t - a) u(t - a)\} = e^{-a s} F(s)", "a ≥ 0")],
)
def test_the_place_of_a_delta_or_a_step_is_shown_plainly(page, claim, condition):
    assert check_steps(page(claim)).outcomes[-1].reason == f"holds if {condition}"
