"""Statements: relations and their chains, sets, distributions, declarations in words, and logic."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from ..terms import (
    COMPLEXES,
    INFINITY,
    INTEGERS,
    NATURALS,
    NATURALS0,
    OMITTED,
    ONE,
    REALS,
    ZERO,
    Term,
    call,
    conjunction,
    conjuncts,
    fresh,
    node,
    rel,
    sym,
)
from ..terms.laws import LAWS
from . import calls, subscripts
from .dots import DOTS, general_term
from .symbols import ARROWS, BRACKETS, RELATIONS, bare_letter, is_letter, is_number, is_word, is_words
from .unknown import joined, opaque, verbatim

if TYPE_CHECKING:
    from .reader import Reader, Span

COMPARISONS = {text: RELATIONS[text] for text in ("=", "<", ">", r"\ne", r"\le", r"\ge")}
_SIMILARITIES = {r"\propto": "proportional", r"\uptoconstant": "up_to_constant", r"\samemaximiser": "same_maximiser"}
_STATEMENTS = frozenset(("rel", "and", "or", "member", "implies", "iff", "forall"))
_NUMBERS = {"R": REALS, "C": COMPLEXES, "Z": INTEGERS, "N": NATURALS}
_QUANTIFIERS = ("for all", "for each", "for every", "for any", "for")
_CONDITIONALS = ("if", "when", "whenever", "provided")
_PREDICATES = frozenset(
    (
        "random",
        "iid",
        "independent",
        "symmetric",
        "invertible",
        "orthogonal",
        "positive definite",
        "positive semidefinite",
        "even",
        "odd",
    )
)


def word(text: str) -> str:
    """The plain words of a prose token or an upright word, or nothing for any other token."""
    words = text[2:] if is_words(text) else bare_letter(text) if text.startswith(r"\mathrm") and is_word(text) else ""
    return words.lower().strip(" ,.:")


def predicate(text: str) -> str:
    """The property that words such as "are i.i.d." state, if it is a known one."""
    words = word(text).replace(".", "").replace("-", "").split()
    found = " ".join(
        part for part in words if part not in ("is", "are", "a", "variable", "variables", "vector", "matrix")
    )
    return found if found in _PREDICATES else ""


def is_statement(reader: Reader, span: Span) -> bool:
    start, end = span
    if reader.texts[start] in BRACKETS and reader.closers[start] == end - 1:
        start, end = start + 1, end - 1
    return not RELATIONS.keys().isdisjoint(reader.top((start, end)))


def is_event(term: Term) -> bool:
    return term.op in _STATEMENTS or (term.op == "opaque" and term.data.startswith(("#1 \\notin", "\\neg")))


def event(reader: Reader) -> Term:
    """A statement that may stand in brackets of its own."""
    if reader.peek in BRACKETS and not reader.texts[reader.closers[reader.at] + 1]:
        return reader.within(reader.group(), conditions)
    return conditions(reader)


def statement(reader: Reader) -> Term:
    """A whole formula, which may be just an expression."""
    if reader.skip(r"\forall") or (word(reader.peek) in _QUANTIFIERS and reader.take()):
        scope = _relations(reader, lists=True)
        if not reader.peek:
            return scope
        reader.at += reader.peek in (":", ",", ".")
        return _qualified(statement(reader), scope)
    parts, arrows = [conditions(reader)], []
    while reader.peek in ARROWS:
        arrows.append(reader.take())
        parts.append(conditions(reader))
    term = conjunction(*map(_inference, arrows, parts, parts[1:])) if arrows else parts[0]
    while reader.peek == r"\forall" or word(reader.peek) in (*_QUANTIFIERS, *_CONDITIONALS):
        conditional = word(reader.take()) in _CONDITIONALS
        scope = conditions(reader)
        term = node("implies", scope, term) if conditional else _qualified(term, scope)
    return term


def _inference(arrow: str, left: Term, right: Term) -> Term:
    return node("implies", right, left) if arrow == r"\impliedby" else node(arrow[1:], left, right)


def _qualified(term: Term, scope: Term) -> Term:
    r"""The statement for all `i`, for all `i \in S`, or for all values that satisfy a condition."""
    for part in reversed(scope.args if scope.op == "tuple" else conjuncts(scope)):
        if part.op == "sym":
            term = node("forall", part, term)
        elif part.op == "member" and part.args[0].op == "sym":
            term = (
                term
                if term.op == "iid" or term.op == "and" and term.args[0].op == "iid"
                else node("forall", part.args[0], term, part.args[1])
            )
        else:
            term = node("implies", part, term)
    return term


def conditions(reader: Reader) -> Term:
    """Statements joined by commas, "and" and "or"."""
    return _logic(reader, lists=True)


def clause(reader: Reader) -> Term:
    """One item of a list: an expression, or statements joined by "and" and "or"."""
    start = reader.at
    if reader.peek == r"\neg":
        return _logic(reader, lists=False)
    first = reader.expression()
    if not reader.peek or reader.peek == ",":
        return first
    term = _logic(reader, lists=False, first=first)
    while reader.peek in ARROWS and reader.at > start:
        term = _inference(reader.take(), term, _logic(reader, lists=False))
    return term


def aligned(reader: Reader) -> Term:
    """An expression or relation that may have an alignment mark at its sign."""
    left = reader.expression()
    reader.skip("&")
    if reader.peek not in COMPARISONS:
        return left
    symbol = COMPARISONS[reader.take()]
    reader.skip("&")
    return rel(symbol, left, reader.expression())


def _logic(reader: Reader, lists: bool, first: Term | None = None) -> Term:
    alternatives: list[Term] = []
    parts = [_relations(reader, lists, first)]
    while text := reader.peek:
        if (
            lists
            and text in (",", ";")
            and (reader.texts[reader.at + 1] == r"\forall" or is_words(reader.texts[reader.at + 1]))
        ):
            reader.at += 1
            continue
        if text == r"\lor" or word(text) == "or":
            alternatives.append(conjunction(*parts))
            parts = []
        elif not (text == r"\land" or word(text) in ("and", "with", "where") or (lists and text in (",", ";"))):
            break
        reader.at += 1
        part = _relations(reader, lists)
        if parts and _is_index_range(part, parts[-1]):
            parts[-1] = _qualified(parts[-1], part)
        else:
            parts.append(part)
    return node("or", *alternatives, conjunction(*parts)) if alternatives else conjunction(*parts)


def _is_index_range(part: Term, before: Term) -> bool:
    r"""Whether `part` is the `i = 1, \dots, n` of a statement about `x_i`."""
    if part.op != "member" or part.args[1].op != "range":
        return False
    return any(term.op == "idx" and part.args[0] in term.args for term in before.walk())


def _relations(reader: Reader, lists: bool, first: Term | None = None) -> Term:
    """A chain such as `0 < p, q < 1`, or a list of subjects and what is said of them."""
    if first is None and reader.skip(r"\neg"):
        return opaque(r"\neg #1", reader.factor())
    left = [first or reader.expression()]
    while lists and reader.peek == "," and reader.starts_operand(reader.at + 1):
        reader.at += 1
        left.append(reader.expression())
    if lists and reader.peek == r"\mid":
        return _conditional_law(reader, left)
    parts: list[Term] = []
    subjects = left
    while (sign := reader.peek) in RELATIONS:
        reader.at += 1
        if sign in (r"\sim", r"\iid") and reader.starts_operand(reader.at):
            parts += _distributed(reader, _members(left), sign == r"\iid")
        elif sign in (r"\in", r"\notin"):
            members = set_(reader)
            parts += (
                node("member", term, members) if sign == r"\in" else joined([term, members], [sign])
                for term in _members(left)
            )
        elif sign in _SIMILARITIES:
            variables = [reader.value(part) for part in reader.split(reader.group(), ",")] if reader.skip("_") else []
            right = [reader.expression()]
            parts.append(node("similar", left[-1], *right, *variables, data=_SIMILARITIES[sign]))
            left = right
        else:
            right = [reader.expression()]
            if lists and sign == "=" and (values := _enumeration(reader, right[0])):
                parts += (node("member", term, values) for term in left)
                break
            while lists and _shares_bounds(reader, left, right):
                reader.at += 1
                right.append(reader.expression())
            parts += (_related(sign, a, b) for a in _members(left) for b in right)
            left = right
    if name := predicate(reader.peek):
        reader.at += 1
        about = [part.args[0] for part in parts if part.op == "distributed"] or _members(subjects)
        parts += _having(name, about)
    if parts:
        return conjunction(*parts)
    return left[0] if len(left) == 1 else node("tuple", *left)


def _conditional_law(reader: Reader, left: list[Term]) -> Term:
    r"""`Y \mid X = x \sim \dots`, which is opaque."""
    start = reader.at
    end = next((at for at in reader.level(start, len(reader.texts)) if reader.texts[at] in (r"\sim", r"\iid", "")))
    if not reader.texts[end]:
        raise reader.unexpected()
    reader.at = end + 1
    return opaque(
        r"#1 #2 \sim #3",
        left[0] if len(left) == 1 else node("tuple", *left),
        verbatim(reader, (start, end)),
        law(reader),
    )


def _members(terms: list[Term]) -> list[Term]:
    r"""`X_1, \dots, X_n` stands for every `X_i`."""
    if len(terms) > 2 and terms[-2] is DOTS:
        index = fresh(sym("i"), terms[-1].free)
        if (pattern := general_term(terms[-3], terms[-1], index)) and pattern[0].op == "idx":
            return [pattern[0]]
    return terms


def _shares_bounds(reader: Reader, left: list[Term], right: list[Term]) -> bool:
    """Whether the comma ahead is that of `0 < p, q < 1`."""
    texts, at = reader.texts, reader.at
    if texts[at] != "," or left[0].free or right[-1].op != "sym" or not is_letter(texts[at + 1]):
        return False
    return texts[at + 2] in ("<", r"\le", ",")


def _enumeration(reader: Reader, first: Term) -> Term | None:
    r"""The values of `i = 1, \dots, n` or `i = 1, 2`."""
    items = [first]
    while reader.peek == "," and _continues_list(reader, items):
        reader.at += 1
        items.append(reader.expression())
    return finite(items) if len(items) > 1 else None


def _continues_list(reader: Reader, items: list[Term]) -> bool:
    after = max(reader.ahead(reader.at + 1), default=None)
    if after is None or reader.texts[reader.closers.get(after, after) + 1] in RELATIONS:
        return False
    first = reader.texts[reader.at + 1]
    return (
        DOTS in items[-2:]
        or first in (r"\dots", "-", r"\pm")
        or is_number(first)
        or reader.texts[after + 1 : after + 3] == [",", r"\dots"]
    )


def _related(sign: str, left: Term, right: Term) -> Term:
    if sign in COMPARISONS:
        return Term("rel", (left, right), COMPARISONS[sign])
    if sign in (":=", r"\equiv", "=:"):
        return rel("=", right, left) if sign == "=:" else rel("=", left, right)
    if sign in (r"\succ", r"\succeq", r"\prec", r"\preceq"):
        large, small = (left, right) if "succ" in sign else (right, left)
        return node(
            "definite", large if small is ZERO or small.op == "zeros" else large - small, data=not sign.endswith("eq")
        )
    return node("independent", left, right) if sign == r"\perp" else joined([left, right], [sign])


def _having(name: str, subjects: list[Term]) -> list[Term]:
    match name:
        case "random" | "iid":
            return (
                [node(name, subject) for subject in subjects]
                if name == "random" or all(subject.op == "idx" for subject in subjects)
                else [joined(subjects, [","] * (len(subjects) - 1), r"{} \text{ iid}")]
            )
        case "independent" if len(subjects) > 1:
            rests = (subjects[at:] for at in range(1, len(subjects)))
            return [
                node(name, subject, rest[0] if len(rest) == 1 else node("tuple", *rest))
                for subject, rest in zip(subjects, rests, strict=False)
            ]
        case "symmetric":
            return [rel("=", subject, call("transpose", subject)) for subject in subjects]
        case "invertible":
            return [rel("!=", call("det", subject), 0) for subject in subjects]
        case "orthogonal":
            return [rel("=", call("transpose", subject) * subject, node("identity", OMITTED)) for subject in subjects]
        case "even" | "odd":
            return [node("member", (subject - 1 if name == "odd" else subject) / 2, INTEGERS) for subject in subjects]
        case "positive definite" | "positive semidefinite":
            return [node("definite", subject, data="semi" not in name) for subject in subjects]
    return [opaque(rf"#1 \text{{ {name}}}", subject) for subject in subjects]


def _distributed(reader: Reader, subjects: list[Term], iid: bool) -> list[Term]:
    if predicate(reader.peek) == "iid":
        reader.at, iid = reader.at + 1, True
    distribution = law(reader)
    parts = [node("distributed", subject, distribution) for subject in subjects]
    if iid and all(subject.op == "idx" for subject in subjects):
        return [*_having("iid", subjects), *parts]
    return [*parts, *_having("independent", subjects)] if iid and len(subjects) > 1 else parts


def law(reader: Reader) -> Term:
    r"""A distribution such as `N(0, 1)`, `\chi^2_k` or `t(n - 1)`, or else an expression."""
    start = reader.at
    if is_letter(reader.peek) or reader.peek == r"\Gamma":
        name = bare_letter(reader.take()).lstrip("\\")
        below, above = reader.scripts()
        if above and name == "chi":
            name, above = "chi^2", None
        known = calls.LAW_OF.get(name)
        items: list[Term] = []
        marks = "("
        if reader.peek in BRACKETS:
            items, marks = calls.arguments(reader)
        elif below and name in ("chi^2", "t", "F"):
            items = [reader.value(part) for part in reader.split(below, ",")]
        if (
            items
            and not above
            and set(marks) <= set("(,")
            and not reader.starts_operand(reader.at)
            and reader.peek not in ("/", "+", "-")
        ):
            return node(
                "law",
                *items,
                data=known
                if known and LAWS[known].arity == len(items)
                else name
                if name not in LAWS
                else name.capitalize(),
            )
        reader.at = start
    return reader.expression()


def finite(items: list[Term]) -> Term:
    r"""The set with these members, of which one may be dots between consecutive whole numbers."""
    if DOTS not in items:
        return node("finite", *items)
    gap = items.index(DOTS)
    steps = all(a.op == b.op == "num" and b.data == a.data + 1 for a, b in pairwise(items[:gap]))
    if (
        gap
        and steps
        and gap == len(items) - 2
        and items[0].op not in ("idx", "apply")
        and not (items[0].op == "sym" and "_" in items[0].data)
    ):
        return node("range", items[0], items[-1])
    if gap > 1 and steps and gap == len(items) - 1:
        return NATURALS0 if items[0] is ZERO else NATURALS if items[0] is ONE else node("range", items[0], INFINITY)
    return joined(items, [","] * (len(items) - 1), r"\lbrace {} \rbrace")


def set_(reader: Reader) -> Term:
    parts, signs = [_plain_set(reader)], []
    while reader.peek in (r"\cup", r"\cap", r"\setminus", r"\times"):
        signs.append(reader.take())
        parts.append(_plain_set(reader))
    return joined(parts, signs) if signs else parts[0]


def _plain_set(reader: Reader) -> Term:
    start, texts = reader.at, reader.texts
    text = texts[start]
    if text in BRACKETS:
        ends = text + texts[reader.closers[start]]
        items, marks = calls.arguments(reader)
        if any(reader.scripts()) or set(marks) - set("(,") or (text != r"\{" and len(items) != 2):
            return verbatim(reader, (start, reader.at))
        return finite(items) if text == r"\{" else node("interval", *items, data=ends)
    numbers = (
        _NUMBERS.get(bare_letter(text))
        if text == "R" or text.startswith((r"\mathbb", r"\mathbf", r"\mathrm"))
        else None
    )
    if text == r"\mathrm{Re}":
        numbers = REALS
    if not numbers:
        return reader.factor()
    reader.at += 1
    below, above = reader.scripts()
    marks = "".join("".join(texts[span[0] : span[1]]) for span in (below, above) if span)
    if not marks:
        return numbers
    if found := _SUBSETS.get((numbers, marks)):
        return found
    sizes = subscripts.sizes(reader, above) if above and not below and numbers is REALS else ()
    return node("space", *sizes) if sizes else verbatim(reader, (start, reader.at))


_SUBSETS = {
    **{(REALS, marks): node("interval", ZERO, INFINITY, data="()") for marks in ("+", ">0", "++", "+*")},
    **{(REALS, marks): node("interval", ZERO, INFINITY, data="[)") for marks in (r"\ge0", "0+", "+0")},
    **{(numbers, marks): NATURALS for numbers in (NATURALS, INTEGERS) for marks in ("+", ">0", r"\ge1")},
    **{(numbers, marks): NATURALS0 for numbers in (NATURALS, INTEGERS) for marks in (r"\ge0", "0+")},
    (NATURALS, "0"): NATURALS0,
    (NATURALS, "*"): NATURALS,
}
