"""Words in a formula: upright names, prose, labels, and remarks over a relation."""

from __future__ import annotations

import re

from .setter import Command, Setter, in_font
from .symbols import ARROWS, INVISIBLE, RELATIONS, SPACES, UNSEEN, commands, starts_with_keyword, upright
from .tokens import NOTE, WORDS, Token, as_written, placed, pop_argument, pop_covered, pop_until, skip, spell

_PROSE = commands("text textrm textit textbf textsf texttt textsc textnormal textup emph mbox hbox")
#: Stands for `\text` where prose goes on after mathematics, and so is no name.
_CONTINUED = r"\text continued"
_UPRIGHT = commands("mathrm mathit mathsf mathtt operatorname")
_REFERENCES = commands("eqref ref cref")
_SILENT = INVISIBLE.union(_PROSE, _UPRIGHT, ("{", "}", r"\rm"))
#: Relations that a remark over them turns into others.
_REMARKED = {
    **{("=", word): ":=" for word in ("def", "defn", "delta", "triangle")},
    ("=", "c"): r"\uptoconstant",
    (r"\sim", "iid"): r"\iid",
    **{(r"\sim", word): r"\ind" for word in ("ind", "indep")},
    (r"\sim", "argmax"): r"\samemaximiser",
}


def _text(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    """A single word is a name. Other prose is kept as one token, and other upright type is mathematics."""
    stack = setter.stack
    skip(stack, "*")
    inside, whole = pop_covered(stack, token)
    is_prose = token[0] in _PROSE
    words = _words(_before_mathematics(setter, inside) if is_prose else inside)
    word = words if is_prose or token[0] == _CONTINUED else words.replace(" ", "")
    is_keyword = starts_with_keyword(words) or token[0] == _CONTINUED
    if word in ("", ".", ",", ";"):
        out += placed(word, whole)
    elif word in ("dx", "dy", "dz", "dt", "du"):
        out += placed([upright("d"), word[1]], whole)
    elif word[0].isalpha() and word.replace(".", "").replace("-", "").isalnum() and not is_keyword:
        bold = token[0] == r"\textbf" and len(word) == 1
        setter.item((in_font(word, r"\mathbf") if bold else upright(word), *whole[1:]), out, "")
    elif is_prose or is_keyword:
        out += placed([WORDS + words], whole)
    else:
        setter.push_group(inside, token)


def _before_mathematics(setter: Setter, inside: list[Token]) -> list[Token]:
    """The tokens before the first `$`. The mathematics and prose that alternate after it go back on the stack."""
    rest = inside[::-1]
    first = pop_until(rest, "$")
    later: list[Token] = []
    while rest:
        later += pop_until(rest, "$")
        if words := pop_until(rest, "$"):
            later += [*placed([_CONTINUED, "{"], words[0]), *words, *placed("}", words[-1])]
    setter.stack += reversed(later)
    return first


def _words(tokens: list[Token]) -> str:
    """The words, without the commands that style or space them."""
    stack = tokens[::-1]
    parts = []
    while stack:
        text, _, _, spaced = stack.pop()
        if spaced or text in SPACES or text in (r"\quad", r"\qquad"):
            parts.append(" ")
        if text in _REFERENCES:
            parts.append(rf"\eqref{{{as_written(pop_argument(stack))}}}")
        elif text in UNSEEN:
            pop_argument(stack)
        elif text not in _SILENT and text not in (r"\quad", r"\qquad"):
            parts.append(text)
    return " ".join(spell(parts).split())


def _stacked(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    """What is set over or under a relation is a remark; on anything else it is a script."""
    remark = pop_argument(setter.stack)
    base = setter.contents(token, font)
    if len(base) == 1 and (base[0][0] in RELATIONS or base[0][0] in ARROWS):
        words = _words(remark)
        sign = _REMARKED.get((base[0][0], re.sub(r"[^\w(]", "", words).lower()), base[0][0])
        out += placed([sign, f"{NOTE}over {words}"], base[0])
    else:
        out += base
        setter.push_group(remark, token)
        setter.stack += placed("_" if token[0] == r"\underset" else "^", token)


def _note(setter: Setter, token: Token, out: list[Token], font: str) -> None:
    skip(setter.stack, "*")
    kind = "reference" if token[0] in _REFERENCES else "label"
    out += placed([f"{NOTE}{kind} {as_written(pop_argument(setter.stack))}"], token)


COMMANDS: dict[str, Command] = {
    **dict.fromkeys((*_PROSE, *_UPRIGHT, _CONTINUED), _text),
    **dict.fromkeys(commands("overset underset stackrel"), _stacked),
    **dict.fromkeys((r"\label", r"\tag", *_REFERENCES), _note),
}
