"""Every sign and form that can be printed, with its spelling in each format. Nothing else reaches the output."""

from __future__ import annotations

from typing import NamedTuple
from unicodedata import category


class Sign(NamedTuple):
    """`kind` is "ordinary", "binary", "relation", "large", "bracket", "comma" or "space"."""

    latex: str
    typst: str
    plain: str
    kind: str = "ordinary"


_CHARACTERS = {
    "ordinary": r"""
        \alpha α \beta β \gamma γ \delta δ \epsilon ϵ \varepsilon ε \zeta ζ \eta η \theta θ \vartheta ϑ \iota ι
        \kappa κ \varkappa ϰ \lambda λ \mu μ \nu ν \xi ξ \pi π \varpi ϖ \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ
        \upsilon υ \phi ϕ \varphi φ \chi χ \psi ψ \omega ω \Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ
        \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω \ell ℓ \hbar ℏ \imath ı \jmath ȷ \aleph ℵ \infty ∞ \partial ∂ \nabla ∇
        \top ⊤ \bot ⊥ \forall ∀ \exists ∃ \neg ¬ \emptyset ∅ \prime ' \dagger † \star ⋆ \ast * \ldots … \cdots ⋯
        \vdots ⋮ \ddots ⋱ \square □ \blacksquare ■ \triangle △ \angle ∠ \checkmark ✓ \Re ℜ \Im ℑ \backslash \
        \% % \& & \# # \$ $ \_ _ ! ! ? ? . . / / @ @
    """,
    "binary": r"""
        + + - - \pm ± \mp ∓ \cdot · \times × \div ÷ \circ ∘ \bullet ∙ \otimes ⊗ \oplus ⊕ \odot ⊙ \cup ∪ \cap ∩
        \setminus ∖ \land ∧ \lor ∨
    """,
    "relation": r"""
        = = < < > > : : \ne ≠ \le ≤ \ge ≥ \ll ≪ \gg ≫ \approx ≈ \sim ∼ \simeq ≃ \cong ≅ \equiv ≡ \propto ∝ \doteq ≐
        \triangleq ≜ \in ∈ \notin ∉ \ni ∋ \subset ⊂ \subseteq ⊆ \supset ⊃ \supseteq ⊇ \succ ≻ \succeq ⪰ \prec ≺
        \preceq ⪯ \perp ⟂ \parallel ∥ \mid | \to → \leftarrow ← \leftrightarrow ↔ \mapsto ↦ \Rightarrow ⇒
        \Leftarrow ⇐ \Leftrightarrow ⇔ \uparrow ↑ \downarrow ↓ \lesssim ≲ \gtrsim ≳
    """,
    "large": r"\sum ∑ \prod ∏ \int ∫ \iint ∬ \iiint ∭ \oint ∮ \bigcup ⋃ \bigcap ⋂",
    "bracket": r"""
        ( ( ) ) [ [ ] ] \lbrace { \rbrace } \langle ⟨ \rangle ⟩ \lfloor ⌊ \rfloor ⌋ \lceil ⌈ \rceil ⌉ | | \Vert ‖
        \lvert | \rvert | \lVert ‖ \rVert ‖
    """,
    "comma": ", , ; ;",
}
_IN_TYPST = {"-": "-", r"\cdot": "dot.op", r"\mid": "divides", r"\ast": "ast.op", r"\prime": "prime"}


def _character(latex: str, character: str, kind: str) -> Sign:
    is_syntax = character.isascii() or category(character[0]) in ("Ps", "Pe")  # Typst pairs up bare brackets
    escaped = "\\" + character if is_syntax else character
    return Sign(latex, _IN_TYPST.get(latex, escaped), character, kind)


#: By their name in LaTeX, or by a word where LaTeX has none.
SIGNS: dict[str, Sign] = {
    **{
        latex: _character(latex, character, kind)
        for kind, table in _CHARACTERS.items()
        for latex, character in zip(table.split()[::2], table.split()[1::2], strict=True)
    },
    "negative": Sign("-", "-", "-"),
    "times": Sign(" ", "", " ", "space"),  # between factors
    "of": Sign(" ", "", " ", "space"),  # between an operator and what it acts on
    r"\coloneqq": Sign(":=", "colon.eq", ":=", "relation"),
    r"\bmod": Sign(r"\bmod", 'class("binary", upright(m o d))', "mod", "binary"),
    r"\,": Sign(r" \, ", "thin", " ", "space"),
    "\\ ": Sign("\\ ", "space", " ", "space"),
    r"\quad": Sign(r" \quad ", "quad", " ", "space"),
    r"\qquad": Sign(r" \qquad ", "wide", " ", "space"),
}

_SYNONYMS = r"""
    \leq \le \leqslant \le \geq \ge \geqslant \ge \neq \ne \lt < \gt > \dots \ldots \dotsc \ldots \dotsb \cdots
    \rightarrow \to \longrightarrow \to \gets \leftarrow \implies \Rightarrow \Longrightarrow \Rightarrow
    \iff \Leftrightarrow \Longleftrightarrow \Leftrightarrow \impliedby \Leftarrow \wedge \land \vee \lor \lnot \neg
    \{ \lbrace \} \rbrace \| \Vert \vert | \lbrack [ \rbrack ] \intercal \top \varnothing \emptyset \colon : − -
    \; \, \: \, \thinspace \, \enspace \quad ~ \, µ \mu
    \dfrac \frac \tfrac \frac \cfrac \frac \dbinom \binom \tbinom \binom \bm \boldsymbol \pmb \boldsymbol
    \mathscr \mathcal \stackrel \overset \mathds \mathbb \Bbb \mathbb \boxed group \mathop group
""".split()  # noqa: SIM905

#: Other ways to type a sign or a form, among them each sign's own character.
SYNONYMS: dict[str, str] = {
    **{sign.plain: name for name, sign in reversed(SIGNS.items()) if sign.kind != "space" and len(sign.plain) == 1},
    **dict(zip(_SYNONYMS[::2], _SYNONYMS[1::2], strict=True)),
    "|": "|",
}


class Form(NamedTuple):
    """Notation with parts, as templates for `str.format`. In plain text, a compound part gets brackets."""

    latex: str
    typst: str
    plain: str
    arity: int = 1


def _decoration(name: str, typst: str, mark: str = "") -> tuple[str, Form]:
    return name, Form(name + "{{{0}}}", typst + "({0})", "{0}" + mark)


FORMS: dict[str, Form] = {
    r"\frac": Form(r"\frac{{{0}}}{{{1}}}", "frac({0}, {1})", "{0}/{1}", 2),
    r"\binom": Form(r"\binom{{{0}}}{{{1}}}", "binom({0}, {1})", "C({0}, {1})", 2),
    r"\sqrt": Form(r"\sqrt{{{0}}}", "sqrt({0})", "√{0}"),
    "root": Form(r"\sqrt[{1}]{{{0}}}", "root({1}, {0})", "root({0}, {1})", 2),
    r"\overset": Form(r"\overset{{{0}}}{{{1}}}", "attach(limits({1}), t: {0})", "{1}[{0}]", 2),
    r"\underset": Form(r"\underset{{{0}}}{{{1}}}", "attach(limits({1}), b: {0})", "{1}[{0}]", 2),
    r"\underbrace": Form(r"\underbrace{{{0}}}", "limits(underbrace({0}))", "{0}"),
    r"\overbrace": Form(r"\overbrace{{{0}}}", "limits(overbrace({0}))", "{0}"),
    "display": Form(r"\displaystyle {0}", "display({0})", "{0}"),
    "group": Form("{{{0}}}", "{0}", "{0}"),
    **dict(
        _decoration(*entry)
        for entry in (
            (r"\bar", "macron", "\u0304"),
            (r"\overline", "overline", "\u0305"),
            (r"\underline", "underline", "\u0332"),
            (r"\hat", "hat", "\u0302"),
            (r"\widehat", "hat", "\u0302"),
            (r"\tilde", "tilde", "\u0303"),
            (r"\widetilde", "tilde", "\u0303"),
            (r"\check", "caron", "\u030c"),
            (r"\breve", "breve", "\u0306"),
            (r"\dot", "dot", "\u0307"),
            (r"\ddot", "dot.double", "\u0308"),
            (r"\vec", "arrow", "\u20d7"),
            (r"\mathrm", "upright"),
            (r"\mathit", "italic"),
            (r"\mathsf", "sans"),
            (r"\mathtt", "mono"),
            (r"\mathcal", "cal"),
            (r"\mathfrak", "frak"),
            (r"\mathbb", "bb"),
            (r"\boldsymbol", "bold"),
        )
    ),
    r"\mathbf": Form(r"\mathbf{{{0}}}", "bold(upright({0}))", "{0}"),
}

#: The environments of grids, each with the options of Typst's `mat` that give it the same look.
GRIDS = {
    "pmatrix": 'delim: "("',
    "bmatrix": 'delim: "["',
    "vmatrix": 'delim: "|"',
    "matrix": "delim: #none",
    "aligned": "delim: #none",
    "cases": 'delim: #("{", none), align: #left',
}

#: The operators that LaTeX has a command for, and those among them that take their subscript underneath.
WITH_LIMITS = frozenset({"lim", "liminf", "limsup", "max", "min", "sup", "inf"})
OPERATORS = WITH_LIMITS | {
    *("exp", "log", "ln", "det", "dim", "ker", "deg", "gcd", "arg", "Pr"),
    *("sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh", "coth"),
}
