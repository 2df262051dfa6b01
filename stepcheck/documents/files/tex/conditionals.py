"""Conditionals. Where the document does not settle a test, every branch is read, and none is trusted in a formula."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .meanings import Alias, Alternatives, Conditional, Macro, Meaning, Primitive, Uncertain
from .tokens import FAULT, Missing, Token, text_of

if TYPE_CHECKING:
    from .expander import Expander

TRUE, FALSE, UNDECIDED = Conditional(lambda _: True), Conditional(lambda _: False), Conditional(lambda _: None)

_ORDERS: dict[str, Callable[[int, int], bool]] = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_COMPARISON = re.compile(r"(-?[0-9]{1,10})([<=>])(-?[0-9]{1,10})")
_NEVER_DEFINED = (r"\undefined", r"\@undefined")
#: What LaTeX takes for no definition.
UNDEFINED = (r"\relax", *_NEVER_DEFINED)
#: After these, the name of a conditional is mentioned and not used.
_NAMING = (r"\newif", r"\let", r"\def", r"\ifx", r"\ifdefined")
_TESTS_OF_IFTHEN = (r"\boolean", r"\equal", r"\isempty", r"\isundefined")


@dataclass
class Condition:
    r"""A conditional whose `\fi` is still to come."""

    name: Token
    alternatives: Alternatives | None = None
    has_default: bool = False


def presumed(tex: Expander, token: Token) -> Conditional | None:
    r"""An unknown command such as `\ifpdf` is a package's conditional, unless it takes arguments."""
    looks_so = token.text.startswith(r"\if") and token.text != r"\iff"
    return UNDECIDED if looks_so and tex.input.peek() != "{" else None


def begin(tex: Expander, token: Token, conditional: Conditional) -> None:
    outcome = conditional.test(tex)
    if outcome is None:
        tex.conditions.append(Condition(token, tex.scopes.branch()))
        if tex.in_formula or tex.depth:
            tex.input.push([token.fault(f"only TeX can decide this {token.text}")])
        return
    passed = outcome if conditional.numbered else int(not outcome)
    while passed:
        ending = _skip(tex, token, (r"\or", r"\else", r"\fi") if conditional.numbered else (r"\else", r"\fi"))
        if ending == r"\fi":
            return
        passed = passed - 1 if ending == r"\or" else 0
    tex.conditions.append(Condition(token))


def _skip(tex: Expander, name: Token, endings: tuple[str, ...]) -> str:
    """Pass over a branch, and say what ended it."""
    depth, previous = 0, ""

    def ends(token: Token) -> bool:
        nonlocal depth, previous
        if not depth and token.text in endings:
            return True
        meaning = tex.meanings.get(token.text) or (None if previous in _NAMING else presumed(tex, token))
        depth += isinstance(meaning, Conditional) - (token.text == r"\fi")
        previous = token.text
        return False

    *skipped, ending = tex.input.collect(ends)
    if not tex.in_formula:
        tex.skipped.append((name, skipped))
    return ending.text


def _next_branch(tex: Expander, token: Token) -> None:
    if not tex.conditions:
        return
    condition = tex.conditions[-1]
    if condition.alternatives:
        tex.scopes.next_branch(condition.alternatives)
        condition.has_default |= token.text == r"\else"
    else:
        _skip(tex, tex.conditions.pop().name, (r"\fi",))


def end_all(tex: Expander, kept: int) -> None:
    """End the open conditionals, but for so many."""
    while len(tex.conditions) > max(kept, 0):
        condition = tex.conditions.pop()
        if condition.alternatives:
            if not condition.has_default:
                tex.scopes.next_branch(condition.alternatives)
            tex.scopes.join(condition.alternatives)


def is_undecided(tex: Expander) -> bool:
    """Whether TeX may be skipping what is read now."""
    return any(condition.alternatives for condition in tex.conditions)


def _unless(tex: Expander, token: Token) -> None:
    [name, *_] = tex.input.argument() or [token]
    if isinstance(inner := tex.meanings.get(name.text, UNDECIDED), Conditional):
        begin(tex, name, Conditional(lambda tex: None if (outcome := inner.test(tex)) is None else not outcome))


def _single(token: Token | None) -> Token:
    if not token:
        raise Missing
    return token


def _same_meaning(tex: Expander) -> bool | None:
    """A command that the document does not define may be anything but one of the document's macros."""
    texts = [_single(tex.input.single()).text for _ in range(2)]
    first, second = meanings = [tex.meanings.get(text, Alias(text)) for text in texts]
    if any(map(_is_doubtful, meanings)):
        return None
    if first == second:
        return True
    known = [meaning for meaning in meanings if not _is_unknown(meaning)]
    return (
        False
        if len(known) == 2 or any(isinstance(meaning, Macro) or _is_character(meaning) for meaning in known)
        else None
    )


def _is_doubtful(meaning: Meaning) -> bool:
    return isinstance(meaning, Uncertain) or (isinstance(meaning, Macro) and not meaning.certain)


def _is_character(meaning: Meaning) -> bool:
    return isinstance(meaning, Alias) and meaning.text[0] != "\\"


def _is_unknown(meaning: Meaning) -> bool:
    return isinstance(meaning, Alias) and meaning.text[0] == "\\" and meaning.text not in UNDEFINED


def _same_character(tex: Expander) -> bool | None:
    texts = [_single(tex.unexpandable()).text for _ in range(2)]
    if any(_is_unknown(Alias(text)) for text in texts):
        return None
    return texts[0] == texts[1] or all(text[0] == "\\" for text in texts)


def _is_defined(tex: Expander, name: str) -> bool | None:
    meaning = tex.meanings.get(name, Alias(name))
    if isinstance(meaning, Alias) and meaning.text in _NEVER_DEFINED:
        return False
    return True if name in tex.meanings and not _is_doubtful(meaning) else None


def spelled_name(tex: Expander) -> str:
    r"""The command that the tokens up to `\endcsname` spell."""
    name = "\\"
    while (token := _single(tex.unexpandable())).text != r"\endcsname":
        name += token.text
        if token.text[0] in "{}" or len(name) > 200:
            tex.input.put_back(token)
            raise Missing
    return name


def _number(tex: Expander) -> int | None:
    """Digits, after expansion. The value of a register or a counter is not known."""
    digits = ""
    while token := tex.unexpandable():
        if token.text.isspace() and not digits:
            continue
        if not re.fullmatch(r"-?[0-9]{0,10}", digits + token.text):
            if not token.text.isspace():
                tex.input.put_back(token)
            break
        digits += token.text
    return int(digits) if digits.strip("-") else None


def _compare(tex: Expander) -> bool | None:
    if (left := _number(tex)) is None or not (order := next(filter(tex.input.skip, _ORDERS), None)):
        return None
    return None if (right := _number(tex)) is None else _ORDERS[order](left, right)


def choose(tex: Expander, token: Token, outcome: bool | None) -> None:
    """Take two arguments, and leave the first if the outcome is true and the second if it is false."""
    first, second = tex.input.argument(), tex.input.argument()
    if outcome is None:
        opening, middle, closing = token.replaced(r"\if@unknown", r"\else", r"\fi")
        tex.input.push([opening, *first, middle, *second, closing])
    else:
        tex.input.push(first if outcome else second)
        tex.skipped += [] if tex.in_formula else [(token, second if outcome else first)]


def _choose_by_test(tex: Expander, token: Token) -> None:
    test = [*tex.input.argument(), *token.replaced("T", r"\else", "F", r"\fi")]
    choose(tex, token, {"T": True, "F": False}.get(text_of(tex.expanded(test))))


def _choose_by_equality(tex: Expander, token: Token) -> None:
    first, second = texts = [text_of(tex.input.argument()) for _ in range(2)]
    choose(tex, token, None if any(FAULT in text for text in texts) else first == second)


def _choose_by_blank(tex: Expander, token: Token) -> None:
    choose(tex, token, not text_of(tex.input.argument()).strip())


def _choose_by_next(tex: Expander, token: Token) -> None:
    wanted, first, second = (tex.input.argument() for _ in range(3))
    if upcoming := tex.input.visible():
        tex.input.put_back(upcoming)
    sought = tex.meanings.get(text_of(wanted), Alias(text_of(wanted)))
    found = upcoming and tex.meanings.get(upcoming.text, Alias(upcoming.text))
    tex.input.push(first if found == sought else second)


def _ifthenelse(tex: Expander, token: Token) -> None:
    """One test of the ifthen package, or its negation."""
    test = tex.input.argument()
    test = [part.replaced(rf"\@test{part.text[1:]}")[0] if part.text in _TESTS_OF_IFTHEN else part for part in test]
    text = "".join(text_of(tex.expanded(test)).split())
    bare = re.sub(r"^\\(?:not|NOT)", "", text)
    if numbers := _COMPARISON.fullmatch(bare):
        outcome: bool | None = _ORDERS[numbers[2]](int(numbers[1]), int(numbers[3]))
    else:
        outcome = {"T": True, "F": False}.get(bare)
    choose(tex, token, None if outcome is None else outcome == (bare == text))


def _equal(tex: Expander, token: Token) -> None:
    r"""The test `\equal`. Texts with a command that is not ours to expand may yet be the same."""
    first, second = (text_of(tex.expanded(tex.input.argument())) for _ in range(2))
    unknown = first and second and re.search(r"\\(?:the|jobname|value|arabic|errmessage)", first + second)
    tex.input.push(token.replaced("?" if unknown else "T" if first == second else "F"))


MEANINGS: dict[str, Meaning] = {
    r"\iftrue": TRUE,
    r"\iffalse": FALSE,
    r"\if@unknown": UNDECIDED,
    r"\ifmmode": Conditional(lambda tex: tex.in_maths),
    r"\ifx": Conditional(_same_meaning),
    r"\if": Conditional(_same_character),
    r"\ifdefined": Conditional(lambda tex: _is_defined(tex, _single(tex.input.single()).text)),
    r"\ifcsname": Conditional(lambda tex: _is_defined(tex, spelled_name(tex))),
    r"\ifnum": Conditional(_compare),
    r"\ifodd": Conditional(lambda tex: None if (number := _number(tex)) is None else number % 2),
    r"\ifcase": Conditional(_number, numbered=True),
    r"\unless": Primitive(_unless),
    r"\else": Primitive(_next_branch),
    r"\or": Primitive(_next_branch),
    r"\fi": Primitive(lambda tex, _: end_all(tex, len(tex.conditions) - 1)),
    r"\@choose": Primitive(_choose_by_test),
    r"\ifstrequal": Primitive(_choose_by_equality),
    r"\ifblank": Primitive(_choose_by_blank),
    r"\@ifnextchar": Primitive(_choose_by_next, expands=False),
    r"\ifthenelse": Primitive(_ifthenelse, expands=False),
    r"\@testequal": Primitive(_equal),
}
