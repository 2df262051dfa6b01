r"""One spelling for each formula: what only changes its look is dropped, and what remains is made regular.

Afterwards every argument and script is in braces, a letter with its font and accents is one token, as is an upright
word, and braces that group nothing are gone, as they are from the printed page.
"""

from __future__ import annotations

import re

from . import boxes, fences, prose
from .brackets import with_intervals, with_kets
from .rewriter import Command, Rewriter, in_font
from .rows import rows
from .symbols import (
    ACCENTS,
    ARROWS,
    BINARY,
    BRACKETS,
    EMPTY_GROUP,
    FONTS,
    NAMED_FUNCTIONS,
    RELATIONS,
    SIGNS,
    SYNONYMS,
    UNINTERPRETED,
    commands,
    ends_operand,
    is_letter,
    is_number,
    is_unknown,
    is_words,
    upright,
    word,
)
from .tokens import (
    FAULT,
    NOTE,
    SPACE,
    WORDS,
    Token,
    as_written,
    placed,
    pop_argument,
    pop_optional,
    pop_until,
    upcoming,
)

_SWITCHES = {r"\bf": r"\mathbf", r"\cal": r"\mathcal", **dict.fromkeys(commands("rm sf tt"), r"\mathrm")}
_NEGATIONS = {"=": r"\ne", r"\in": r"\notin", "<": r"\nless", ">": r"\ngtr", r"\le": r"\nleq", r"\ge": r"\ngeq"}
_WITH_POWERS = [name for name in NAMED_FUNCTIONS if re.search("sin|cos|tan|sec|csc|cot|log|ln", name)]
#: How far the command before a group is sought, or the symbol after a script. A limit keeps the pass linear.
_LOOK_AROUND = 60
#: An argument with `=` and no more tokens than this is taken for an option, as in `{n=2}`, and not an equation.
_LONGEST_OPTION = 6
_LAST = ("", ".", ",", r"\end", r"\label")
_WORD_SPACES = ("~", "\\ ", r"\;")
_REFERENCE = NOTE + "reference"
_TYPED_OPERATORS = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}


def regular(tokens: list[Token]) -> list[Token]:
    found = Rewriter(tokens, _COMMANDS).everything()
    texts = {token[0] for token in found}
    if "." in texts and texts.isdisjoint((r"\forall", r"\exists")):
        found = _with_low_dots(found)
    if not (texts.isdisjoint(",;") or texts.isdisjoint("[]")):
        found = with_intervals(found)
    if any(text.startswith((WORDS + "(", _REFERENCE)) for text in texts):
        found = _with_remarks_in_brackets(found)
    return with_kets(found) if r"\langle" in texts or r"\rangle" in texts else found


def _with_low_dots(tokens: list[Token]) -> list[Token]:
    """The tokens with a product for each full stop that is one, as in `(a + b).c` and `u . v`."""
    found = list(tokens)
    for at in range(1, len(tokens) - 1):
        repeats = [one[0] for one in tokens[at + 1 : at + 4 : 2]] == ["(", ")"]  # as in 0.(3)
        if tokens[at][0] == "." and not repeats and _multiplies(*tokens[at - 1 : at + 2]):
            found[at] = (r"\cdot", *tokens[at][1:])
    return found


def _multiplies(before: Token, stop: Token, after: Token) -> bool:
    """It stands evenly between two factors, and is no decimal point, nor that of an abbreviation such as `a.s.`."""
    left, right = before[0], after[0]
    starts = right in ("(", "[", r"\frac", r"\sqrt", r"\nabla") or right in NAMED_FUNCTIONS or is_number(right)
    if not (ends_operand(left) and (starts or is_letter(right))) or word(left) or left == r"\dots":
        return False
    spaced = stop[1] > before[2]
    if is_number(left):
        return right == "(" and spaced == (after[1] > stop[2])
    return spaced == (after[1] > stop[2]) and (spaced or not (len(left + right) == 2 and (left + right).isalpha()))


def _with_remarks_in_brackets(tokens: list[Token]) -> list[Token]:
    r"""`(\ref{a})` is a reference. The words of `x + \text{(the rest)}` are an operand, and no reason."""
    found: list[Token] = []
    in_operand = False
    for token, after in zip(tokens, [*(token[0] for token in tokens[1:]), ""], strict=True):
        text, before = token[0], found[-1][0] if found else ""
        if text == ")" and before.startswith(_REFERENCE) and [one[0] for one in found[-2:-1]] == ["("]:
            del found[-2]
            continue
        if text.startswith(WORDS + "(") and not in_operand and (before in BINARY or after == "/"):
            in_operand = True
            found += placed("{", token)
        found.append(token)
        if in_operand and (after in ("", "\\\\") or (is_words(text) and text.rstrip(",.").endswith(")"))):
            in_operand = False
            found += placed("}", token)
    return found


def _group(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""Braces after a function hold its argument, as in `\log{1 + x}`. `1{,}000` and `0{,}5` are numbers."""
    rewriter.stack.append(token)
    inside = rewriter.contents(token, font)
    before, first = out[-1][0] if out else "", inside[0][0] if inside else ""
    if first == "," and len(inside) == 1 and before.isdecimal() and is_number(digits := upcoming(rewriter.stack)):
        thousands = len(digits.partition(".")[0]) == 3 and before != "0"
        if thousands or digits.isdecimal():
            out[-1] = (before + ("" if thousands else ".") + digits, out[-1][1], *rewriter.stack.pop()[2:])
            return
    command = _command_before(out)
    unknown = bool(inside) and is_unknown(command)
    if not inside and (before != "}" or token[3]):
        _mark_prescript(rewriter, token, out)
    if unknown and _holds_rows(inside, alone=is_unknown(out[0][0]) and upcoming(rewriter.stack) in _LAST):
        out += [*placed([".", "\\\\"] * is_unknown(out[0][0]), token), *inside]
    elif unknown or (inside and command in UNINTERPRETED):
        out += [("{", *inside[0][1:]), *inside, ("}", *inside[-1][1:])]
    elif before in NAMED_FUNCTIONS and first in BRACKETS and len(rows(inside)[0].pieces) == 1:
        out += inside
    else:
        rewriter.place(inside, out, keep=before in NAMED_FUNCTIONS and first not in BRACKETS)


def _holds_rows(argument: list[Token], alone: bool) -> bool:
    """Whether an unknown command only frames rows of the display, or if it is `alone` there, a whole equation."""
    found = rows(argument)
    return (
        len(found) > 1 or "&" in found[0].texts or (alone and len(argument) > _LONGEST_OPTION and "=" in found[0].texts)
    )


def _command_before(out: list[Token]) -> str:
    """The token before the last few groups, of which the next one may be a further argument."""
    depth = 0
    for text, _, _, _ in out[:-_LOOK_AROUND:-1]:
        depth += (text == "}") - (text == "{")
        if not depth and text != "{":
            return text
    return ""


def _script(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    before, first = out[-1][0] if out else "", upcoming(rewriter.stack)
    found = rewriter.argument(token, "")
    if _is_cut_short(first, rewriter.stack) and ends_operand(before) and before != "}":
        out += placed([f"{FAULT}only one character belongs to this {token[0]}: the rest needs braces"], token)
    elif token[0] == "^" and (before in RELATIONS or before in ARROWS):
        prose.mark(found[1:-1], out)
        return
    elif token[0] == "^":
        while len(found) > 2 and found[1][0] in (r"\prime", "'"):
            out += placed("'", found.pop(1))
    elif before in _TYPED_OPERATORS and len(found) > 3 and is_letter(found[1][0]) and found[2][0] == "=":
        out[-1] = (_TYPED_OPERATORS[before], *out[-1][1:])
    elif len(found) == 3 and found[1][0].isdigit() and upcoming(rewriter.stack) == "F" and _is_prescript(token, out):
        out += placed([upright(f"_{found[1][0]}F")], (*token[:2], *rewriter.stack.pop()[2:]))
        return
    if len(found) != 2:
        out.append(token)
        out += found


def _mark_prescript(rewriter: Rewriter, token: Token, out: list[Token]) -> None:
    r"""After `{}` or a space, scripts before a capital are the capital's: `2 \, {}^nC_r` has no power of 2."""
    if upcoming(rewriter.stack) not in ("^", "_"):
        return
    ahead, scripts = rewriter.stack[-_LOOK_AROUND:], ""
    while upcoming(ahead) in ("^", "_"):
        scripts += ahead.pop()[0] + as_written(pop_argument(ahead))
    symbol = upcoming(ahead)
    hypergeometric = symbol == "F" and re.fullmatch(r"_\d+", scripts)
    if (symbol.isupper() or symbol in (r"\mathrm", r"\text")) and scripts != r"^\circ" and not hypergeometric:
        out += placed([EMPTY_GROUP], token)


def _is_cut_short(first: str, stack: list[Token]) -> bool:
    """Whether a script without braces is meant to be longer than TeX takes it, as in `x^10` or `x^-1`."""
    return (first.isdigit() and len(first) > 1) or (first == "-" and upcoming(stack).isalnum() and not stack[-1][3])


def _is_prescript(token: Token, out: list[Token]) -> bool:
    """Whether a subscript is that of `{}_2F_1`, with nothing just before it."""
    return not out or token[1] > out[-1][2] + 1 or not (ends_operand(out[-1][0]) or out[-1][0][0] == "\\")


def _with_two_arguments(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    out.append(token)
    if as_written(rewriter.stack[:-4:-1]) in ("[l]", "[r]"):
        pop_optional(rewriter.stack)
    out += _unpunctuated(rewriter.argument(token, font))
    out += _unpunctuated(rewriter.argument(token, font))


def _with_one_argument(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""A brace is no bracket: `x \underbrace{+ 1 - 1}` goes on with a sum."""
    pop_optional(rewriter.stack)
    inside = _unpunctuated(rewriter.argument(token, font))
    goes_on = token[0] != r"\pmod" and out and ends_operand(out[-1][0]) and inside[1:] and inside[1][0] in SIGNS
    out += [*placed("+" if goes_on else "", token), token, *inside]


def _unpunctuated(argument: list[Token]) -> list[Token]:
    """A sentence's full stop or comma may have slipped into the last argument."""
    return [*argument[:-2], argument[-1]] if len(argument) > 3 and argument[-2][0] in (".", ",") else argument


def _power_in_brackets(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""For `physics`, `\sin[2](x)` is sin²(x)."""
    out.append(token)
    if re.match(r"\[ ?(?:-? ?\d+|n) ?\] ?\(", as_written(rewriter.stack[:-7:-1])):
        rewriter.push_group(pop_optional(rewriter.stack) or [], token)
        rewriter.stack += placed("^", token)


def _division(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""Where no operand comes before it, `\div` is the divergence of `physics`."""
    if any(text == "/" for text, _, _, _ in (*out[-2:], *rewriter.stack[-2:])):
        out += placed([FAULT + "a fraction beside ÷ needs brackets"], token)
    out += placed(["/"] if out and (ends_operand(out[-1][0]) or out[-1][0] == "|") else [r"\nabla", r"\cdot"], token)


def _root(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    if upcoming(rewriter.stack) == "(":
        out += placed([r"\surd"], token)
        return
    out.append(token)
    if degree := pop_optional(rewriter.stack):
        rewriter.push_group(degree, token)
        out += [*placed("[", token), *rewriter.contents(token, ""), *placed("]", token)]
    out += rewriter.argument(token, font)


def _font(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""Each letter takes the font, but `\mathcal{MN}` is one name."""
    inside = rewriter.contents(token, FONTS[token[0]])
    prefix = r"\mathcal{"
    if len(inside) > 1 and all(part[0].startswith(prefix) for part in inside):
        name = "".join(part[0][len(prefix) : -1] for part in inside)
        inside = [(f"{prefix}{name}}}", token[1], *inside[-1][2:])]
    rewriter.place(inside, out)


def _switch(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""`\bf{x}` is meant as `{\bf x}` is."""
    if upcoming(rewriter.stack) != "{":
        rest = []
        while upcoming(rewriter.stack) not in ("", "{", "}", "&", "\\\\", "(", "_", "^"):
            rest.append(rewriter.stack.pop())
        rewriter.push_group(rest, token)
    rewriter.stack += placed([_SWITCHES[token[0]]], token)


def _accent(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""`\hat{x_i}` is `\hat{x}_i` and `\hat{x^2}` is `\hat{x}^2`, but a bar is over all of a square."""
    accent = ACCENTS[token[0]]
    found = rewriter.argument(token, font)
    texts = [part[0] for part in found[1:-1]]
    if accent == r"\bar" and len(texts) == 1 and texts[0].isdecimal() and _repeat_digits(texts[0], out, found[-1]):
        return
    if accent == r"\vec" and texts == [r"\nabla"]:
        out.append(found[1])
        return
    scripted = texts[1:2] == ["_"] or (texts[1:2] == ["^"] and accent != r"\bar" and "dot" not in accent)
    if texts and is_letter(texts[0]) and (len(texts) == 1 or (scripted and texts[-1] == "}" and texts.count("}") == 1)):
        rewriter.place([(f"{accent}{{{texts[0]}}}", token[1], found[-1][2], token[3]), *found[2:-1]], out)
    else:
        out += [(accent, *token[1:]), *found]


def _repeat_digits(period: str, out: list[Token], last: Token) -> bool:
    r"""Put the fraction for `0.1\overline{6}` in place of the digits before its period, if there are such."""
    count = 2 if out and out[-1][0] == "." else 1
    whole, point, decimals = "".join(token[0] for token in out[-count:]).partition(".")
    if not (point and (whole + decimals).isdecimal() and len(whole + decimals + period) < 100):
        return False
    top = int(whole + decimals + period) - int(whole + decimals)
    bottom = "9" * len(period) + "0" * len(decimals)
    out[-count:] = placed([r"\frac", "{", str(top), "}", "{", bottom, "}"], (last[0], out[-count][1], *last[2:]))
    return True


def _negation(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    text = upcoming(rewriter.stack)
    negated = _NEGATIONS.get(SYNONYMS.get(text, text))
    if negated:
        out += placed([negated], rewriter.stack.pop())
    elif (sign := SYNONYMS.get(text, text)) in RELATIONS or sign in ARROWS:
        out += placed([sign if sign in ARROWS else r"\ncong", f"{NOTE}mark of negation"], rewriter.stack.pop())
    else:
        out.append(token)


def _substack(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    out += [(",", *part[1:]) if part[0] == "\\\\" else part for part in rewriter.contents(token, font)]


def _cancelled(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""`\cancelto{0}{x}` says what `\underbrace{x}_{= 0}` does."""
    value, struck = pop_argument(rewriter.stack), rewriter.argument(token, font)
    if len(struck) == 3 and is_number(struck[1][0]):  # a common factor is cancelled
        out.append(struck[1])
        return
    out += [(r"\underbrace", *token[1:]), *struck]
    rewriter.push_group([*placed("=", token), *value], token)
    rewriter.stack += placed("_", token)


def _struck_out(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """A stroke negates a relation, denies a statement, and leaves anything else as it is."""
    inside = pop_argument(rewriter.stack)
    sign = SYNONYMS.get(inside[0][0], inside[0][0]) if len(inside) == 1 else ""
    if sign in RELATIONS or sign in ARROWS:
        rewriter.stack += (*inside, *placed([r"\not"], token))
    else:
        struck = any(SYNONYMS.get(text, text) in RELATIONS for text in rows(inside)[0].texts)
        rewriter.stack += placed([WORDS + "(struck out)"], inside[-1]) if struck else ()
        rewriter.push_group(inside, token)


def _end_of_proof(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    last = upcoming(rewriter.stack) in ("", "\\\\", r"\end", r"\label", r"\nonumber")
    if not (last and out and (ends_operand(out[-1][0]) or out[-1][0] in (r"\quad", "&", "."))):
        out.append(token)


def _space(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""Three word spaces in a row are as wide as a `\quad`, and separate what it does."""
    if token[0] in _WORD_SPACES and [one[0] in _WORD_SPACES for one in rewriter.stack[-2:]] == [True, True]:
        while upcoming(rewriter.stack) in _WORD_SPACES:
            rewriter.stack.pop()
        rewriter.stack += placed([r"\quad"], token)
        return
    _mark_prescript(rewriter, token, out)
    if token[0] != r"\," and upcoming(rewriter.stack) in ("(", r"\text") and out and ends_operand(out[-1][0]):
        out += placed([SPACE], token)


def _overprinted(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""`1\!\!1` and `I\!R` imitate blackboard bold."""
    first, second = out[-1][0] if out else "", upcoming(rewriter.stack)
    if first == second == "1" or (first == "I" and second in ("E", "N", "P", "R")):
        out[-1] = (in_font(second, r"\mathbb"), out[-1][1], *rewriter.stack.pop()[2:])


def _plain_root(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    r"""Plain TeX's `\root n \of x`."""
    degree = pop_until(rewriter.stack, r"\of")
    rewriter.stack += reversed([*placed([r"\sqrt", "["], token), *degree, *placed("]", token)])


def _currency(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """Before a number, the sign of a currency only labels it."""
    if not is_number(upcoming(rewriter.stack)):
        out.append(token)


def _computed(rewriter: Rewriter, token: Token, out: list[Token], font: str) -> None:
    """A value that the document's code supplies. The code is no formula."""
    out += placed([token[0], "{", WORDS + as_written(pop_argument(rewriter.stack)), "}"], token)


_COMMANDS: dict[str, Command] = {
    "{": _group,
    r"\sqrt": _root,
    r"\Sexpr": _computed,
    r"\$": _currency,
    r"\root": _plain_root,
    r"\!": _overprinted,
    r"\not": _negation,
    r"\div": _division,
    **dict.fromkeys(_WITH_POWERS, _power_in_brackets),
    r"\substack": _substack,
    r"\cancelto": _cancelled,
    **dict.fromkeys(commands("cancel bcancel xcancel"), _struck_out),
    **dict.fromkeys(commands("square blacksquare Box"), _end_of_proof),
    **dict.fromkeys(("~", "\\ ", r"\,", r"\;", r"\:", r"\enspace"), _space),
    **dict.fromkeys("^_", _script),
    **dict.fromkeys(commands("frac binom"), _with_two_arguments),
    **dict.fromkeys(commands("underbrace overbrace pmod"), _with_one_argument),
    **dict.fromkeys(FONTS, _font),
    **dict.fromkeys(_SWITCHES, _switch),
    **dict.fromkeys(ACCENTS, _accent),
    **boxes.COMMANDS,
    **fences.COMMANDS,
    **prose.COMMANDS,
}
