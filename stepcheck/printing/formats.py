"""Spelling a layout in LaTeX, Typst or plain text."""

from __future__ import annotations

import re
import unicodedata

from .boxes import EMPTY, Box
from .signs import FORMS, GRIDS, OPERATORS, SIGNS, WITH_LIMITS

_CONTROL_WORD = re.compile(r"\\[A-Za-z]+$")
_SPACED = {"binary": " {} ", "relation": " {} ", "comma": "{} ", "large": "{} "}


def _spaced(box: Box, spelling: str) -> str:
    return _SPACED.get(box.kind, "{}").format(spelling)


def _glued(pieces: list[str]) -> str:
    """Join LaTeX so that no command runs into the letter after it."""
    pieces = [piece for piece in pieces if piece]
    for position in range(1, len(pieces)):
        if pieces[position][0].isalnum() and _CONTROL_WORD.search(pieces[position - 1][-20:]):
            pieces[position] = " " + pieces[position]
    return "".join(pieces)


def in_latex(box: Box) -> str:
    """Only commands that amsmath, amssymb, KaTeX and MathJax all know."""
    match box.form:
        case "sign":
            return SIGNS[box.text].latex
        case "letters":
            return box.text
        case "operator":
            return "\\" + box.text if box.text in OPERATORS else rf"\operatorname{{{box.text}}}"
        case "text":
            return rf"\text{{{box.text}}}"
        case "row":
            text = _glued([_spaced(part, in_latex(part)) for part in box.parts])
            return re.sub(r"(?<!\\) +$|^ +|(?<=[^\\] ) +", "", text)
        case "fence":
            left, body, right = map(in_latex, box.parts)
            if box.tall:
                left, right = rf"\left{left or '.'}", rf"\right{right or '.'}"
            return (" " if left[-1].isalpha() else "").join((left, body, right))
        case "bracket":
            return "\\" + box.text + (in_latex(box.parts[0]) or ".")
        case "scripts":
            base, below, above = map(in_latex, box.parts)
            if count := box.parts[2].prime_count:
                base, above = base + "'" * count, ""
            for mark, script in (("_", below), ("^", above)):
                if script:
                    base += mark + (script if len(script) == 1 else f"{{{script}}}")
            return base
        case "grid":
            # An opening square bracket just after a line break would be taken for its argument.
            rows = (re.sub(r"^\[", "{}[", " & ".join(map(in_latex, cells.parts))) for cells in box.parts)
            return rf"\begin{{{box.text}}} " + r" \\ ".join(rows) + rf" \end{{{box.text}}}"
    return FORMS[box.form].latex.format(*map(in_latex, box.parts))


def in_typst(box: Box) -> str:
    """The inside of a Typst equation."""
    match box.form:
        case "sign":
            return SIGNS[box.text].typst
        case "letters":
            return " ".join(box.text) if box.text.isalpha() else box.text
        case "operator":
            return f'op("{box.text}", limits: #true)' if box.text in WITH_LIMITS else f'op("{box.text}")'
        case "text":
            # Typst puts spaces around a string by itself, and none around letters.
            word = box.text.isascii() and box.text.isalpha()
            return f"upright({' '.join(box.text)})" if word else f'"{box.text.strip()}"'
        case "row":
            return " ".join(filter(None, map(in_typst, box.parts))) or '""'
        case "fence":
            inside = " ".join(in_typst(part) for part in box.parts if part != EMPTY)
            return f"lr({inside})" if box.tall else f"lr({inside}, size: #1em)"
        case "bracket":
            side = "opening" if box.text.endswith("l") else "closing"
            return f'class("{side}", stretch({in_typst(box.parts[0])}, size: #{1.2 * box.text.count("g")}em))'
        case "scripts":
            base, *attached = box.parts
            places = (f", {at}: {in_typst(part)}" for at, part in zip("bt", attached, strict=True) if part != EMPTY)
            return f"attach({in_typst(base)}{''.join(places)})"
        case "grid":
            between, cell = (" & ", "display(zws {})") if box.text == "aligned" else (", ", "{}")
            rows = (between.join(cell.format(in_typst(part)) for part in cells.parts) for cells in box.parts)
            return f"mat({GRIDS[box.text]}, {'; '.join(rows)})"
    return FORMS[box.form].typst.format(*map(in_typst, box.parts))


_LOWERED = dict(zip("0123456789+-=ijkmnt", "₀₁₂₃₄₅₆₇₈₉₊₋₌ᵢⱼₖₘₙₜ", strict=True))
_RAISED = dict(zip("0123456789+-()ikn⊤*'", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱᵏⁿᵀ*'", strict=True))
_DIFFERENTIAL = re.compile(r"[d∂]\w{0,2}")
_DOUBLE_STRUCK = dict(zip("CNQRZ", "ℂℕℚℝℤ", strict=True))


def in_plain(box: Box) -> str:
    """One line of Unicode text."""
    match box.form:
        case "sign":
            return SIGNS[box.text].plain
        case "letters" | "operator" | "text":
            return box.text
        case "row":
            pairs = zip((EMPTY, *box.parts), box.parts, strict=False)
            return " ".join(
                "".join(" " * _run_together(*pair) + _spaced(pair[1], in_plain(pair[1])) for pair in pairs).split()
            )
        case "fence" | "bracket":
            return "".join(map(in_plain, box.parts))
        case "scripts":
            base, below, above = box.parts
            return in_plain(base) + _plain_script(below, "_", _LOWERED) + _plain_script(above, "^", _RAISED)
        case "grid":
            inner = " " if box.text == "cases" else ", "
            body = "; ".join(inner.join(map(in_plain, cells.parts)) for cells in box.parts)
            return f"{{{body}}}" if box.text == "cases" else f"[{body}]"
        case r"\mathbb":
            name = in_plain(box.parts[0])
            return _DOUBLE_STRUCK.get(name, name)
        case r"\frac" if all(_DIFFERENTIAL.fullmatch(in_plain(part)) for part in box.parts):
            return "/".join(map(in_plain, box.parts))
    template = FORMS[box.form].plain
    bare = template == "{0}" or template.endswith((")", "]"))
    return template.format(*(in_plain(part) if bare else _plain_unit(part, in_plain(part)) for part in box.parts))


def _run_together(before: Box, after: Box) -> bool:
    """Whether two neighbours would read as one, as in `loga`, or in `1/23/4` for two fractions."""
    kinds = {before.kind, after.kind}
    return kinds <= {"operator", "letters", r"\frac"} and kinds not in ({"letters"}, {"operator"})


def _plain_unit(box: Box, text: str) -> str:
    whole = box.form == "fence" or all(
        character.isalpha() or character.isdecimal() or unicodedata.combining(character) for character in text
    )
    return text if len(text) == 1 or (whole and box.form != "row") else f"({text})"


def _plain_script(box: Box, mark: str, small: dict[str, str]) -> str:
    text = in_plain(box)
    if all(character in small for character in text.replace(" ", "")):
        return "".join(small.get(character, "") for character in text)
    return mark + (text if text.isalpha() and mark == "_" else _plain_unit(box, text))
