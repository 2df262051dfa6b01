"""Unicode mathematics as LaTeX."""

from __future__ import annotations

import unicodedata

#: Each character, then its LaTeX.
_PAIRS = r"""
    − - – - — - ‐ - ‑ - × \times · \cdot ⋅ \cdot ∙ \cdot • \bullet ∗ * ÷ / ⁄ / ∕ / ± \pm ∓ \mp ∘ \circ ⊗ \otimes
    ⊙ \odot ⊕ \oplus ≤ \le ⩽ \le ≦ \le ≥ \ge ⩾ \ge ≧ \ge ≠ \ne ≈ \approx ≃ \approx ≅ \approx ≡ \equiv ≔ := ≕ =:
    ≜ := ≝ := ∝ \propto ∼ \sim ≪ \ll ≫ \gg ≻ \succ ⪰ \succeq ≽ \succeq ≺ \prec ⪯ \preceq ∈ \in ∉ \notin
    ⊂ \subset ⊆ \subseteq ∪ \cup ∩ \cap ∖ \setminus ⊥ \perp ⟂ \perp ⫫ \perp ⊤ \top † \dagger → \to ⟶ \to
    ← \leftarrow ↦ \mapsto ⇒ \implies ⟹ \implies ⇓ \implies ∴ \implies ⇔ \iff ⟺ \iff ⇕ \iff ↔ \iff ⇐ \impliedby
    ⟸ \impliedby ∧ \land ∨ \lor ¬ \neg ∀ \forall ∃ \exists ∅ \emptyset ∞ \infty ∑ \sum ∏ \prod ∫ \int ∬ \iint
    ∭ \iiint ∮ \oint ∂ \partial ∇ \nabla √ \surd ∆ \Delta … \dots ⋯ \dots ⋮ \dots ⋱ \dots ⟨ \langle ⟩ \rangle
    ⌊ \lfloor ⌋ \rfloor ⌈ \lceil ⌉ \rceil ∣ | ‖ \| ∥ \| ′ ' ’ ' ″ '' ‴ ''' ° ^\circ º ^\circ ℓ \ell ℏ \hbar ħ \hbar
    ϵ \epsilon ε \varepsilon ϕ \phi φ \varphi ϑ \vartheta ϱ \varrho ς \varsigma λ \lambda Λ \Lambda ℜ \Re ℑ \Im
    ⅆ \mathrm{d} ⅇ \mathrm{e} ⅈ \mathrm{i} ℎ h
""".split()  # noqa: SIM905
_SIGNS = dict(zip(_PAIRS[::2], _PAIRS[1::2], strict=True))
_ACCENTS = {
    "\u0302": "hat",
    "\u0303": "tilde",
    "\u0304": "bar",
    "\u0305": "bar",
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u030c": "check",
    "\u20d7": "vec",
}
_FONTS = {"DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal", "FRAKTUR": "mathfrak", "BOLD": "mathbf"}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


def as_latex(text: str) -> str | None:
    """The LaTeX for a character with its accents, or for a run of raised or lowered characters."""
    if sign := _SIGNS.get(unicodedata.normalize("NFC", text)):
        return sign
    form = unicodedata.decomposition(text[0]).partition(" ")[0]
    plain = unicodedata.normalize("NFKD", text)
    if form in _SCRIPTS:
        return f"{_SCRIPTS[form]}{{{plain}}}"
    if form == "<fraction>" and len(text) == 1:
        return r"\frac{{{}}}{{{}}}".format(*plain.split("⁄"))
    if plain[-1] in _ACCENTS and len(plain) > 1:
        return rf"\{_ACCENTS[plain[-1]]}{{{plain[:-1]}}}"
    name = unicodedata.name(text[0], "") if len(text) == 1 else ""
    if form == "<font>" and name:
        font = next((command for word, command in _FONTS.items() if word in name), None)
        return rf"\{font}{{{plain}}}" if font else plain
    if len(plain) == 1 and plain != text and not plain.isspace():
        return plain
    if len(plain) == 1 and name.startswith(("GREEK SMALL LETTER", "GREEK CAPITAL LETTER")):
        letter = name.split()[-1]
        return "\\" + (letter.lower() if "SMALL" in name else letter.capitalize())
    return None
