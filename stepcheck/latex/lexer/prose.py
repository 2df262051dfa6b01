"""Words in a formula: upright names, prose, labels, and remarks over a relation."""

from __future__ import annotations

import re
from itertools import groupby

from ..wording import caveat_in, changes_relation, sign_for, tie_of
from .boxes import SILENT
from .rewriter import Command, Rewriter, in_font
from .symbols import (
    ARROWS,
    COMPARISONS,
    INVISIBLE,
    RELATIONS,
    SPACES,
    SYNONYMS,
    commands,
    ends_operand,
    starts_with_keyword,
    upright,
)
from .tokens import (
    NOTE,
    SPACE,
    WORDS,
    Token,
    as_written,
    placed,
    pop_argument,
    pop_covered,
    pop_optional,
    pop_until,
    skip,
    spell,
)
from .units import unit_tokens

_PROSE = commands("text textrm textit textbf textsf texttt textsc textnormal textup textsl textmd emph mbox hbox")
#: Stands for `\text` where prose goes on after mathematics, and so is no name.
_CONTINUED = r"\text continued"
_UPRIGHT = commands("mathrm mathit mathsf mathtt operatorname")
_STYLING = commands("textcolor colorbox parbox")
_REFERENCES = commands("eqref ref cref")
_SILENT = INVISIBLE.union(_PROSE, _UPRIGHT, ("{", "}", r"\rm"))
_TYPED_RELATIONS = frozenset(("=", "<", ">", "<=", ">=", "≤", "≥", "≠"))
_WORD = re.compile(r"\(?[^\W\d_](?:['’.-]?[^\W\d_])+[).,:;]*")
#: Relations that a remark over them turns into others.
_REMARKED = {
    **{("=", word): ":=" for word in ("def", "defn", "delta", "triangle")},
    ("=", "c"): r"\uptoconstant",
    (r"\sim", "iid"): r"\iid",
    **{(r"\sim", word): r"\ind" for word in ("ind", "indep")},
    (r"\sim", "argmax"): r"\samemaximiser",
}


def _text(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """A single word is a name. Other prose is kept as one token, and other upright type is mathematics."""
    stack = rewriter.stack
    skip(stack, "*")
    inside, whole = pop_covered(stack, token)
    if token[0] != _CONTINUED and out and (unit := unit_tokens(inside, whole, _last_set(out), stack)):
        out += unit
        return
    is_prose = token[0] in _PROSE
    words = _words(_before_mathematics(rewriter, _with_dollars(inside)) if is_prose else inside)
    word = words if is_prose or token[0] == _CONTINUED else words.replace(" ", "")
    is_keyword = starts_with_keyword(words) or token[0] == _CONTINUED
    if word in ("", ".", ",", ";"):
        out += placed(word, whole)
    elif sign := sign_for(words):
        out += placed([sign], whole)
    elif modulus := re.fullmatch(r"\(mod(?:ulo)? ?(\w+)\)[.,]?", words):
        out += placed([r"\pmod", "{", modulus[1], "}"], whole)
    elif words in ("(mod", "(modulo"):
        out += placed([r"\mod"], whole)
    elif word in ("dx", "dy", "dz", "dt", "du"):
        out += placed([upright("d"), word[1]], whole)
    elif word[0].isalpha() and word.replace(".", "").replace("-", "").isalnum() and not is_keyword:
        if is_prose and len(word) > 1 and inside[0][3] and out and ends_operand(out[-1][0]):
            out += placed([SPACE], whole)
        bold = token[0] == r"\textbf" and len(word) == 1
        rewriter.item((in_font(word, r"\mathbf") if bold else upright(word), *whole[1:]), out, "")
    elif is_prose or is_keyword or re.fullmatch(r"\([^\W\d_]{4,}(?: \w+)*\)", words):
        out += placed([WORDS + words], whole)
    else:
        rewriter.push_group(inside, token)


def _last_set(out: list[Token]) -> str:
    return out[-1 - (out[-1][0] == SPACE)][0]


def _with_dollars(tokens: list[Token]) -> list[Token]:
    r"""The prose with dollars round each relation that was typed without them, as in `\text{since x = 1}`."""
    texts = {token[0] for token in tokens}
    if "$" in texts or texts.isdisjoint(_TYPED_RELATIONS):
        return tokens
    starts = [at for at, token in enumerate(tokens) if token[3] or not at]
    chunks = (tokens[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
    found: list[Token] = []
    for is_word, group in groupby(chunks, key=lambda chunk: bool(_WORD.fullmatch(as_written(chunk)))):
        run = [token for chunk in group for token in chunk]
        if is_word or len(run) < 2 or all(token[0] not in _TYPED_RELATIONS for token in run):
            found += run
            continue
        start = int(not found and run[0][0] == "(" and tokens[-1][0] == ")")
        end = len(run) - (run[-1] is tokens[-1] and run[-1][0] == ")" and tokens[0][0] == "(")
        found += (*run[:start], *placed("$", run[0]), *run[start:end], *placed("$", run[-1]), *run[end:])
    return found


def _before_mathematics(rewriter: Rewriter, inside: list[Token]) -> list[Token]:
    """The tokens before the first `$`. The mathematics and prose that alternate after it go back on the stack."""
    rest = _flattened(inside)[::-1]
    first = pop_until(rest, "$")
    later: list[Token] = []
    while rest:
        later += pop_until(rest, "$")
        if words := pop_until(rest, "$"):
            later += [*placed([_CONTINUED, "{"], words[0]), *words, *placed("}", words[-1])]
    rewriter.stack += reversed(later)
    return first


def _flattened(prose: list[Token]) -> list[Token]:
    r"""The prose without the groups round its formulas, as in `\emph{if $x > 0$}`, so that their dollars are seen."""
    if all(token[0] != "$" for token in prose):
        return prose
    kept: list[Token] = []
    groups: list[int] = []
    in_maths = False
    for token in prose:
        in_maths ^= token[0] == "$"
        if token[0] == "{" and not in_maths:
            groups.append(len(kept))
        elif token[0] == "}" and not in_maths and groups and any(one[0] == "$" for one in kept[groups[-1] :]):
            del kept[groups.pop()]
            continue
        elif token[0] == "}" and not in_maths and groups:
            groups.pop()
        kept.append(token)
    return kept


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
        elif text in SILENT or text in _STYLING:
            pop_optional(stack)
            for _ in range(SILENT.get(text, 1)):
                pop_argument(stack)
        elif text not in _SILENT and text not in (r"\quad", r"\qquad"):
            parts.append(text)
    return " ".join(spell(parts).split())


def _stacked(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """What is set over or under a relation is a remark; on anything else it is a script."""
    remark = pop_argument(rewriter.stack)
    base = rewriter.contents(token, font)
    if len(base) == 1 and (base[0][0] in RELATIONS or base[0][0] in ARROWS):
        out += base
        mark(remark, out)
    else:
        out += base
        rewriter.push_group(remark, token)
        rewriter.stack += placed("_" if token[0] == r"\underset" else "^", token)


def mark(remark: list[Token], out: list[Token]) -> None:
    """Note what is written on the relation just set: it makes a known relation, gives a reason, or is unknown."""
    relation, words = out[-1], _words(remark)
    sign = _REMARKED.get((relation[0], re.sub(r"[^\w(]|mathrm", "", words).lower()))
    texts = [SYNONYMS.get(token[0], token[0]) for token in remark]
    out[-1:] = placed([sign or relation[0], f"{NOTE}over {words}"], relation)
    if relation[0] == r"\to" and not {"<", ">"}.isdisjoint(texts):  # the side of a limit
        out += placed([f"{NOTE}mark {words}"], relation)
    elif not sign and not COMPARISONS.keys().isdisjoint(texts):
        out += placed([f"{NOTE}remark {_source(remark)}"], relation)
    elif not sign and relation[0] != r"\to" and changes_relation(words):
        operation = relation[0] in ARROWS and not caveat_in(words)
        out += placed([] if operation else [f"{NOTE}mark {words}"], relation)


def _source(tokens: list[Token]) -> str:
    return spell(part for text, _, _, spaced in tokens for part in (" " * spaced, text) if part)


def _condition(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """That of `breqn` is text, or with a star mathematics."""
    mathematics = skip(rewriter.stack, "*")
    pop_optional(rewriter.stack)
    rewriter.stack += placed([r"\text"] * (not mathematics) + [r"\quad", ","], token)


def _between_rows(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    out += placed(["\\\\"] * (token[0] != r"\footnote"), token)  # words between rows end the row before them
    out += placed([rf"{NOTE}between \text{{{_source(pop_argument(rewriter.stack))}}}"], token)


def _note(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    skip(rewriter.stack, "*")
    kind = "reference" if token[0] in _REFERENCES else "label"
    inside = pop_argument(rewriter.stack)
    out += placed([f"{NOTE}{kind} {as_written(inside)}"], token)
    if token[0] == r"\tag":
        words = _words(inside)
        kind = "remark" if words.startswith("$") or tie_of(words.partition("$")[0]) else "between"
        out += placed([rf"{NOTE}{kind} \text{{{_source(inside)}}}"], token)


COMMANDS: dict[str, Command] = {
    **dict.fromkeys((*_PROSE, *_UPRIGHT, _CONTINUED), _text),
    **dict.fromkeys(commands("overset underset stackrel"), _stacked),
    r"\condition": _condition,
    **dict.fromkeys(commands("intertext shortintertext footnote"), _between_rows),
    **dict.fromkeys((r"\label", r"\tag", *_REFERENCES), _note),
}
