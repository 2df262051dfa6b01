"""The laws that a working names, in a student's words."""

from __future__ import annotations

from typing import NamedTuple

from ..laws import law_named
from ..laws.procedures import PARTS


class Wording(NamedTuple):
    wordings: tuple[str, ...]
    """What a line does that reads the law from left to right; and then, if that differs, from right to left."""
    statement: str = ""
    """Words, with formulas between dollar signs."""


#: Each entry is `key: wording[ / wording backwards]`, with the statement indented below it. Where the prover has
#: the law, that line only gives its name in `stepcheck.laws`.
_TABLE = r"""
reorder: write the same terms in another order
arithmetic: work out the numbers / write the numbers in another way
signs: tidy up the signs
    $a + (-b) = a - b$ and $-(-a) = a$
round: work out the numbers, and round
units: work out the numbers, and convert the units
collect: collect like terms / split a term into like terms
    $a x + b x = (a + b) x$
opposite terms: terms of opposite sign cancel / add and subtract the same amount
    $a + b - b = a$
cancel: cancel / multiply above and below by the same factor
    $\frac{a c}{b c} = \frac{a}{b}$ for $c \ne 0$
distribute: multiply out / take out the common factor
    $a (b + c) = a b + a c$
brackets: multiply out the brackets / factorise
    $(a + b) (c + d) = a c + a d + b c + b d$
common factor: take out the common factor / multiply out
    $a b + a c = a (b + c)$
expand and collect: multiply out both sides, and collect like terms
split a fraction: split the fraction / join the fractions
    $\frac{a + b}{c} = \frac{a}{c} + \frac{b}{c}$
common denominator: put over one denominator / write it with separate fractions
    $\frac{a}{b} + \frac{c}{d} = \frac{a d + c b}{b d}$
lowest terms: simplify the fraction / write the fraction in another form
    $\frac{a c}{b c} = \frac{a}{b}$ for $c \ne 0$
conjugate: multiply above and below by {} / factorise the denominator, and cancel {}
    $(a + b) (a - b) = a^2 - b^2$
square: expand the square / recognise a square
    $(a \pm b)^2 = a^2 \pm 2 a b + b^2$
square of a long sum: expand the square / recognise a square
    $(a + b + c)^2 = a^2 + b^2 + c^2 + 2 a b + 2 a c + 2 b c$
binomial: expand by the binomial theorem / recognise a power by the binomial theorem
    see the binomial theorem
add and subtract: add and subtract the same amount / drop what is added and subtracted again
    $a - c = (a - b) + (b - c)$
factorise: factorise / multiply out, and collect like terms
group: group the terms / remove the inner brackets
i squared: the square of i is −1
modulus: a squared modulus is the product with the conjugate
    $|z|^2 = z \bar{z}$
euler: Euler's formula
    $e^{\pm i x} = \cos x \pm i \sin x$
square of a root: the square undoes the root / write it as the square of its root
    $(\sqrt{a})^2 = a$ for $a \ge 0$
equal factors: write equal factors as one power / write a power as a product
    $a^m \cdot a^n = a^{m + n}$
vanishes: by definition, {} is zero
factor apart: set apart the factor {}

definition: write out {} / recognise {}
solved definition: rearrange the definition of {}
assumption: use an assumption
result: use an earlier result
insert: put in {} / write it as the value at {}

add exponents: add the exponents / split the exponent
    $a^x \cdot a^y = a^{x + y}$
negative exponent: write a reciprocal with a negative exponent / a negative exponent gives a reciprocal
    $a^{-x} = \frac{1}{a^x}$
power of a power: multiply the exponents / write it as a power of a power
    $(a^x)^y = a^{x y}$ for $a > 0$, or for whole $x$ and $y$
power of a product: take the power of each factor / join the factors under one power
    $(a b)^x = a^x b^x$ for $a, b > 0$
surd: take the square factor out of the root / take the factor into the root
    $\sqrt{a^2 b} = a \sqrt{b}$ for $a \ge 0$
root of a square: take the root of a square / write it as the root of a square
    $\sqrt{a^2} = |a|$
absolute value: remove the absolute value / write it as an absolute value
    $|a| = a$ for $a \ge 0$, and $|a| = -a$ for $a \le 0$
log of a product: the log of a product is a sum / join the logs
    $\log(a b) = \log a + \log b$ for $a, b > 0$
log of a quotient: the log of a quotient is a difference / join the logs
    $\log\left(\frac{a b}{c}\right) = \log a + \log b - \log c$ for $a, b, c > 0$
log of a long product: the log of a product is a sum / a sum of logs is the log of the product
    $\log \prod_i a_i = \sum_i \log a_i$ for $a_i > 0$
log of a power: bring the exponent down / take the factor into the log as an exponent
    $\log(a^x) = x \log a$ for $a > 0$
log of exp: the log undoes the exponential
    $\log(e^x) = x$
log of one: the log of 1 is 0
exp of log: the exponential undoes the log
    $e^{x \log a} = a^x$ for $a > 0$
exp of zero: the exponential of 0 is 1
gamma recurrence: step the gamma function by one
    see the recurrence of the gamma function
factorial recurrence: take a factor out of the factorial / take a factor into the factorial
    $(n + 1)! = (n + 1) \, n!$
sine of a sum: the addition formula for the sine
    $\sin(a + b) = \sin a \cos b + \cos a \sin b$
cosine of a sum: the addition formula for the cosine
    $\cos(a + b) = \cos a \cos b - \sin a \sin b$
double angle: the double-angle formula
    $\sin 2a = 2 \sin a \cos a$ and $\cos 2a = \cos^2 a - \sin^2 a$
half angle: write the square with the double angle
    $\sin^2 a = \frac{1}{2} - \frac{\cos 2a}{2}$ and $\cos^2 a = \frac{1}{2} + \frac{\cos 2a}{2}$
negative angle: the sine is odd and the cosine is even
    $\sin(-a) = -\sin a$ and $\cos(-a) = \cos a$
pythagoras: the squares of sine and cosine add up to 1
    $\sin^2 a + \cos^2 a = 1$

split sum: split the sum / join the sums
    see linearity of sums
constant in sum: take constant factors out of the sum / take constant factors into the sum
    see linearity of sums
sum of a constant: add up equal terms / write a multiple as a sum of equal terms
    $\sum_{i = 1}^n c = n c$
delta: the Kronecker delta picks one term
    see a Kronecker delta picks one term
exchange sums: exchange the order of the sums
    see exchanging finite sums
partial fractions: split into partial fractions / join the fractions
    $\frac{1}{(x + a) (x + b)} = \frac{1}{b - a} \left(\frac{1}{x + a} - \frac{1}{x + b}\right)$ for $a \ne b$
telescope: the sum telescopes, as all but its ends cancel / write it as a sum that telescopes
    $\sum_{k = m}^n (a_k - a_{k + 1}) = a_m - a_{n + 1}$
geometric series: the geometric series / write it as a geometric series
    $a + a r + a r^2 + \cdots = \frac{a}{1 - r}$ for $|r| < 1$
geometric sum: a geometric sum / write it as a geometric sum
    $a + a r + \cdots + a r^{n - 1} = \frac{a - a r^n}{1 - r}$ for $r \ne 1$
first case: the formula is right for {}
next case: take in the next term, and simplify
induction: so the formula holds for every {}, by induction
    see induction
terms of a sum: write out the terms / write the terms as a sum
terms of a prod: write out the factors / write the factors as a product
last term of a sum: set the last term apart / take the last term into the sum
    see splitting the range of a sum
last term of a prod: set the last factor apart / take the last factor into the product
    $\prod_{i = 1}^{n + 1} a_i = a_{n + 1} \prod_{i = 1}^n a_i$
split product: split the product / join the products
    see splitting a product
product of a constant: multiply equal factors / write a power as a product of equal factors
    see splitting a product
product of powers: in a product of powers the exponents add
    $\prod_i c^{a_i} = c^{\sum_i a_i}$

derivative of a constant: a term without {} has derivative 0
term by term: differentiate term by term, and keep constant factors
    $(a f + b g)' = a f' + b g'$ for constant $a$ and $b$
derivative of a line: the derivative of a linear function is its slope
    $\frac{d}{dx} (a x + b) = a$
derivative of a member: only the variable with the same index changes
    $\frac{\partial x_i}{\partial x_k} = \delta_{ik}$, which is 1 if $i = k$ and 0 otherwise
power rule: the power rule
    $\frac{d}{dx} x^r = r x^{r - 1}$
log in a square: the power rule, with the log of {} taken as half the log of its square
    $\log s = \frac{1}{2} \log(s^2)$, so its derivative in $s^2$ is $\frac{1}{2 s^2}$
standard derivative: a standard derivative
derivative of the log: the derivative of the log
    $\frac{d}{dx} \log x = \frac{1}{x}$
prime: write the derivative with a prime / write out the prime
product rule: the product rule
    see the product rule
quotient rule: the quotient rule
    $\left(\frac{f}{g}\right)' = \frac{f' g - f g'}{g^2}$
chain rule: the chain rule
    see the chain rule
logarithmic derivative: differentiate through the log
    $f' = f \cdot (\log f)'$ for $f > 0$
derivative of an integral: differentiating undoes integrating
    $\frac{d}{dx} \int_a^x f(t) \, dt = f(x)$ for continuous $f$
split integral: split the integral / join the integrals
    see linearity of integrals
constant in integral: take constant factors out of the integral / take constant factors into the integral
    see linearity of integrals
integral of a constant: integrate a constant
    $\int_a^b c \, dx = c (b - a)$
fundamental theorem: find an antiderivative / write it as the integral of its derivative
    see the fundamental theorem of calculus
substitution: find an antiderivative, by substituting for {} / write it as the integral of its derivative
    $\int_a^b F'(u(x)) \, u'(x) \, dx = F(u(b)) - F(u(a))$
by parts: integrate by parts, differentiating {}
    see integration by parts
differentiate back: differentiate the right side
antiderivative: its derivative is the integrand, so it is an antiderivative
    see functions with equal derivatives differ by a constant
limits: put in the limits
value of integral: a standard integral
value of sum: a standard sum
value of prod: a standard product
value of limit: a standard limit
value of bracket: take the limit
value of moment: a known value for its distribution
value of call: a known value of the function

split expectation: the expectation of a sum is the sum of the expectations
    see linearity of expectation, where the moments named exist
constant in expectation: take what is not random out of the expectation / take what is not random into the expectation
    see linearity of expectation, where the moments named exist
expectation of a constant: what is not random is its own expectation
    $\mathbb{E}[c] = c$
expectation of a transpose: the expectation of a transpose is the transpose of the expectation
tower: the law of total expectation
    see the tower property
independent product: the expectations of independent factors multiply
    see the expectation of a product of independent variables
independent of the given: knowing an independent variable changes nothing
    see conditioning on an independent variable changes nothing
variance: write out the variance / recognise a variance
    $\operatorname{Var}(X) = \mathbb{E}[(X - \mathbb{E}[X])^2]$
covariance: write out the covariance / recognise a covariance
    $\operatorname{Cov}(X, Y) = \mathbb{E}[(X - \mathbb{E}[X]) (Y - \mathbb{E}[Y])]$
variance by moments: the variance is the mean square less the squared mean
    $\operatorname{Var}(X) = \mathbb{E}[X^2] - \mathbb{E}[X]^2$
covariance by moments: the covariance is the mean product less the product of the means
    $\operatorname{Cov}(X, Y) = \mathbb{E}[X Y] - \mathbb{E}[X] \, \mathbb{E}[Y]$
variance of a shift: adding a constant leaves the variance as it is
    $\operatorname{Var}(X + c) = \operatorname{Var}(X)$
variance of a multiple: a constant factor comes out of the variance squared
    $\operatorname{Var}(c X) = c^2 \operatorname{Var}(X)$
variance of a linear map: a constant matrix comes out of the variance on both sides
    $\operatorname{Var}(A X) = A \operatorname{Var}(X) A^\top$
variances add: the variances of independent or uncorrelated terms add
    $\operatorname{Var}(X + Y) = \operatorname{Var}(X) + \operatorname{Var}(Y)$ for independent $X$ and $Y$
variance of a sum: the variance of a sum
    $\operatorname{Var}(X + Y) = \operatorname{Var}(X) + \operatorname{Var}(Y) + 2 \operatorname{Cov}(X, Y)$
bilinear covariance: the covariance is linear in each argument
    $\operatorname{Cov}(a X + Y + c, Z) = a \operatorname{Cov}(X, Z) + \operatorname{Cov}(Y, Z)$
symmetric covariance: the covariance is symmetric
    $\operatorname{Cov}(X, Y) = \operatorname{Cov}(Y, X)$
covariance with itself: a variable's covariance with itself is its variance
    $\operatorname{Cov}(X, X) = \operatorname{Var}(X)$
independent covariance: independent variables have covariance 0
conditional probability: write out the conditional probability / recognise a conditional probability
    $\mathbb{P}(A \mid B) = \frac{\mathbb{P}(A \cap B)}{\mathbb{P}(B)}$

entrywise: work entry by entry
multiple of a matrix: multiply every entry by the factor / take a factor out of every entry
matrix product: multiply the matrices, row by column / write it as a product of matrices
    see the entries of a product
transpose: exchange rows and columns
transpose twice: transposing twice changes nothing
    $(A^\top)^\top = A$
transpose of a sum: transpose each term / join the transposes
    $(A + B)^\top = A^\top + B^\top$
transpose of a product: transposing a product reverses its order
    $(A B)^\top = B^\top A^\top$
transpose of a number: a number is its own transpose
    $u^\top v = v^\top u$ for vectors $u$ and $v$
transpose of an inverse: the transpose passes through an inverse or a power
    $(A^{-1})^\top = (A^\top)^{-1}$
symmetric: {} is symmetric
squared length: a squared length is an inner product
    $\lVert v \rVert^2 = v^\top v$
frobenius: the squared norm of a matrix is a trace
    $\lVert A \rVert^2 = \operatorname{tr}(A^\top A)$
inverse: a matrix cancels against its inverse / insert a matrix with its inverse
    $A^{-1} A = A A^{-1} = I$
inverse of a product: inverting a product reverses its order
    $(A B)^{-1} = B^{-1} A^{-1}$
inverse of two by two: the inverse of a 2 × 2 matrix
    $\begin{pmatrix} a & b \\ c & d \end{pmatrix}^{-1}
    = \frac{1}{a d - b c} \begin{pmatrix} d & -b \\ -c & a \end{pmatrix}$ for $a d - b c \ne 0$
determinant of two by two: a 2 × 2 determinant
    $\det \begin{pmatrix} a & b \\ c & d \end{pmatrix} = a d - b c$
cofactors: expand the determinant along its first row
    $\det A = \sum_j (-1)^{1 + j} A_{1j} \det M_j$, where $M_j$ is $A$ without row 1 and column $j$
determinant of the identity: the identity has determinant 1
determinant of a transpose: transposing keeps the determinant
    $\det(A^\top) = \det A$
determinant of a product: determinants multiply
    see the determinant of a product
trace: add up the diagonal
trace of a number: a number is its own trace
cyclic trace: move a factor round inside the trace
    see the cyclic property of the trace
split trace: split the trace / join the traces
    $\operatorname{tr}(A + B) = \operatorname{tr}(A) + \operatorname{tr}(B)$
constant in trace: take numbers out of the trace / take numbers into the trace
    $\operatorname{tr}(c A) = c \operatorname{tr}(A)$
linear form: the gradient of a linear form
    see the gradient of a linear form
symmetric form: the gradient of a quadratic form
    $\nabla_x \, x^\top A x = 2 A x$ for symmetric $A$
quadratic form: the gradient of a quadratic form
    see the gradient of a quadratic form
length in a vector: the gradient of a squared length
    $\nabla_x \lVert A x + b \rVert^2 = 2 A^\top (A x + b)$
length in a matrix: the gradient of a squared length in a matrix
    $\nabla_W \lVert W x + b \rVert^2 = 2 (W x + b) x^\top$

move terms: add the same to both sides
    $a = b \iff a + c = b + c$, and likewise for an inequality
multiply an equation: multiply both sides by {}
    see multiplying both sides by a factor of known sign
multiply one way: multiply both sides by {}
    $a = b \implies c a = c b$
divide an equation: divide both sides by {}
    see multiplying both sides by a factor of known sign
multiply by a positive: multiply both sides by {}
    $a < b \iff c a < c b$ for $c > 0$
divide by a positive: divide both sides by {}
    $a < b \iff \frac{a}{c} < \frac{b}{c}$ for $c > 0$
multiply by a negative: multiply both sides by {}, which turns the inequality round
    $a < b \iff c a > c b$ for $c < 0$
divide by a negative: divide both sides by {}, which turns the inequality round
    $a < b \iff \frac{a}{c} > \frac{b}{c}$ for $c < 0$
take logs: take the log of both sides / exponentiate both sides
    see exp and log are increasing
exponentiate: exponentiate both sides / take the log of both sides
    see exp and log are increasing
factorise an equation: bring all terms to one side, and factorise
zero product: a product is zero just when one of its factors is
    $a b = 0 \iff a = 0 \text{ or } b = 0$
subtract equations: subtract one equation from the other
add equations: add the two equations
compare entries: compare the entries / write the equations as one between matrices
multiply by the inverse: multiply on the left by {} / multiply on the left by the inverse of {}
    $A x = b \iff x = A^{-1} b$ for $\det A \ne 0$

sign >: by the signs of its parts, it is positive
sign >=: by the signs of its parts, it is never negative
sign <: by the signs of its parts, it is negative
sign <=: by the signs of its parts, it is never positive
sign !=: by the signs of its parts, it is never zero
difference >: the left side less the right side is {}, which is positive
difference >=: the left side less the right side is {}, which is never negative
difference <: the left side less the right side is {}, which is negative
difference <=: the left side less the right side is {}, which is never positive
difference !=: the left side less the right side is {}, which is never zero
take roots: take the square root of both sides
    $a \le b \iff a^2 \le b^2$ for $a, b \ge 0$
jensen: Jensen's inequality
    see Jensen's inequality for the logarithm
congruence: {} is positive semidefinite
    $v^\top B A B^\top v = u^\top A u \ge 0$ with $u = B^\top v$, for $A \succeq 0$
definite sum: a sum of positive semidefinite matrices is so too, and is definite if one of them is
    $v^\top (A + B) v = v^\top A v + v^\top B v$
as defined: it is defined
squares: a square is never negative
variance is not negative: a variance is never negative
exp is positive: an exponential is always positive
log bound: the log lies below its tangent at 1
log is increasing: the log is increasing

continuity: it is continuous, so put in {}
lowest power: in each sum, the lowest power of {} outweighs the others
highest power: in each sum, the highest power of {} outweighs the others
vanishing terms: put 0 for what tends to 0
limit of a constant: a constant is its own limit
cancel in a limit: multiply out and cancel, since {} never reaches the point
    $\frac{a c}{b c} = \frac{a}{b}$ for $c \ne 0$
l'hopital: l'Hôpital's rule
    $\lim \frac{f}{g} = \lim \frac{f'}{g'}$, if $f$ and $g$ both tend to 0 or to $\infty$, and the second limit exists
derivative there: differentiate, and put in the point
taylor: these are the coefficients of Taylor's formula
    $f(a + h) \approx f(a) + f'(a) h + \frac{1}{2!} f''(a) h^2 + \cdots$
derivative of a solution: differentiate, to find {}
into the problem: put the solution into {}, and simplify
no other solution: there is no other solution, as the equation is linear
    a solution of a linear equation of order $n$ is fixed by $n$ initial values

constant term: the sides differ only by the constant {}
constant factor: the sides differ only by the constant factor {}
same maximiser: the log is strictly increasing, so it moves no maximum
    see a strictly increasing function keeps the maximiser
separate optimum: terms that share no variable are optimised apart
    $\max_{x, y} (f(x) + g(y)) = \max_x f(x) + \max_y g(y)$, and likewise for a minimum
differentiate: differentiate, and factorise
turn at a maximum: so it rises as far as {}, and then falls
turn at a minimum: so it falls as far as {}, and then rises
value there: put in the point, and simplify
maximum by slopes: each variable is best where the function stops rising and starts falling
    see a function is greatest where it stops rising and starts falling
minimum by slopes: each variable is best where the function stops falling and starts rising
    see a function is least where it stops falling and starts rising
maximum by a bound: an upper bound that is reached is the maximum
minimum by a bound: a lower bound that is reached is the minimum
maximum by curvature: a concave function is highest where its derivative vanishes
    if $f'' < 0$ on an interval and $f'(a) = 0$, then $f(x) < f(a)$ for every other $x$ in it
minimum by curvature: a convex function is lowest where its derivative vanishes
    if $f'' > 0$ on an interval and $f'(a) = 0$, then $f(x) > f(a)$ for every other $x$ in it
"""


def _stated(name: str) -> str:
    if name in PARTS:
        return f"${PARTS[name]}$"
    law = law_named(name)
    return f"${law.statement}$" + " for " * bool(law.conditions) + " and ".join(f"${each}$" for each in law.conditions)


def _laws() -> dict[str, Wording]:
    laws = {}
    for entry in filter(None, _TABLE.replace("\n    ", "\t").splitlines()):
        head, *lines = entry.split("\t")
        statement = " ".join(lines)
        key, _, wordings = head.partition(": ")
        laws[key] = Wording(
            tuple(wordings.split(" / ")), _stated(statement[4:]) if statement.startswith("see ") else statement
        )
    return laws


LAWS = _laws()


def law_for(key: str) -> Wording:
    """By its key above, or by its name in the prover's table."""
    return LAWS.get(key) or Wording((key,), _stated(key))
