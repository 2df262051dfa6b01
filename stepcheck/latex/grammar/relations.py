"""Chains of relations, and what words say of a list of subjects."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING

from ...terms import (
    COMPLEXES,
    INFINITY,
    INTEGERS,
    NATURALS,
    NEGATED,
    OMITTED,
    REALS,
    ZERO,
    Relation,
    Similarity,
    Term,
    call,
    conjunction,
    node,
    rel,
    substitute,
    transform,
)
from ...terms.approximations import Approach
from ...terms.patterns import DOTS
from ..lexer.symbols import COMPARISONS, RELATIONS, is_capital, is_letter, is_number, predicate
from . import calls, sets
from .lists import Ranges, consecutive, members, over
from .unknown import joined, listing, opaque

if TYPE_CHECKING:
    from ..notation import Notation
    from .reader import Reader

_SAMPLINGS = {r"\sim": "", r"\iid": "iid", r"\ind": "independent"}
_SIMILARITIES: dict[str, Similarity] = {
    r"\propto": "proportional",
    r"\uptoconstant": "up_to_constant",
    r"\samemaximiser": "same_maximiser",
    r"\approx": "approximately",
    r"\to": "tends",
}
_SIGNS: dict[str, Relation] = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonzero": "!="}
_KINDS = {"real": REALS, "complex": COMPLEXES, "integer": INTEGERS, "natural": NATURALS}


def chain(reader: Reader, lists: bool, first: Term | None = None) -> Term:
    """An expression, or a chain of relations. With `lists`, a side may be a list, as in `0 < p, q < 1`."""
    left = [first or reader.expression()]
    while lists and reader.peek == "," and reader.starts_operand(reader.at + 1):
        reader.at += 1
        left.append(reader.expression())
    conditional = lists and reader.peek == r"\mid"
    if not (conditional or reader.peek in RELATIONS or predicate(reader.peek)):
        if _has_a_decimal_comma(reader, left):
            raise reader.no_meaning("a comma between digits may be a decimal comma")
        return _together(left)
    subjects, ranges = members(left, reader.present)
    if conditional:
        return over(_conditional_law(reader, subjects), ranges)
    left = subjects
    parts: list[Term] = []
    while reader.peek in RELATIONS:
        found, left = _link(reader, left, lists, ranges)
        parts += found
    if name := predicate(reader.peek):
        reader.at += 1
        parts += having(name, subjects)
    return over(conjunction(*parts), ranges)


def _has_a_decimal_comma(reader: Reader, terms: list[Term]) -> bool:
    """Whether a side is a list of arithmetic, such as 3 · 1,5."""
    if len(terms) < 2 or reader.depth or any(term.free or term.has(("opaque",)) for term in terms):
        return False
    texts, is_arithmetic = reader.texts, any(term.is_a("add", "mul") for term in terms)
    commas = (at for at, text in enumerate(texts) if text == ",")
    return is_arithmetic and all(is_number(texts[at - 1]) and is_number(texts[at + 1]) for at in commas)


def _together(terms: list[Term]) -> Term:
    return terms[0] if len(terms) == 1 else node("tuple", *terms)


def _link(reader: Reader, left: list[Term], lists: bool, ranges: Ranges) -> tuple[list[Term], list[Term]]:
    """The statements that the next relation makes, and the left side of the one after. Adds to the `ranges`."""
    sign = reader.take()
    if sign == r"\sim" and len(left) == 1 and (asymptotic := _asymptotic(reader, left[0])):
        return [asymptotic], [asymptotic.args[1]]
    if sign in _SAMPLINGS:
        return _distributed(reader, left, _SAMPLINGS[sign]), left
    if sign in (r"\in", r"\notin"):
        within = sets.set_(reader)
        return [_membership(term, within) if sign == r"\in" else joined([term, within], [sign]) for term in left], left
    if sign in _SIMILARITIES:
        variables = _marks(reader)
        right = [reader.expression()]
        return [node("similar", term, *right, *variables, data=_SIMILARITIES[sign]) for term in left], right
    right = [reader.expression()]
    if sign in (r"\equiv", "=") and reader.skip(r"\pmod"):
        modulus = reader.value(reader.group())
        return [congruence(term, right[0], modulus) for term in left], right
    if sign == r"\equiv" and right[0].op == "call" and right[0].function == "mod":
        return [congruence(term, *right[0].args) for term in left], right
    if lists and sign == "=" and (values := _enumeration(reader, right[0])):
        return [node("member", term, values) for term in left], left
    if lists and sign == r"\perp" and reader.skip(r"\mid"):
        return [joined([_together(left), *right, reader.expression()], [sign, r"\mid"])], right
    if right == [DOTS] and sign in COMPARISONS and sign != r"\ne" and reader.skip(sign):
        right = [reader.expression()]
        return [part for term in left for part in _across_dots(sign, term, right[0], reader)], right
    if lists and right[0].op == "idx" and r"\dots" in reader.present:
        right = _dotted_list(reader, right[0], ranges)
    while lists and _shares_bounds(reader, left, right):
        reader.at += 1
        right.append(reader.expression())
    if sign == r"\perp" and all(_is_fixed_vector(reader, term) for term in (*left, *right)):
        return [rel("=", call("transpose", a) * right[0], 0) for a in left], right
    found = [_related(sign, a, b) for a in left for b in right]
    signed = sign in COMPARISONS and (r"\pm" in reader.present or r"\mp" in reader.present)
    return list(map(with_each_sign, found)) if signed else found, right


def _marks(reader: Reader) -> list[Term]:
    """The variables, or the limit, below a relation."""
    return reader.within(reader.group(), calls.listed)[0] if reader.skip("_") else []


def _asymptotic(reader: Reader, left: Term) -> Term | None:
    start, marks = reader.at, _marks(reader)
    right = reader.expression() if marks else sets.law(reader)
    if marks or is_asymptotic(left, right, reader.notation):
        return node("similar", left, right, *marks, data="asymptotic")
    reader.at = start
    return None


def is_asymptotic(left: Term, right: Term, notation: Notation) -> bool:
    """Whether ∼ compares two functions of one variable, and gives no distribution."""
    names = {symbol.name for symbol in left.free}
    shared = any(symbol.op == "sym" and not is_capital(symbol.name) for symbol in left.free & right.free)
    lawlike = right.has(("law",)) or right.is_a("idx", "apply") or any(part.op == "apply" for part in right.args[:2])
    return shared and not lawlike and notation.random.isdisjoint(names) and not any(map(is_capital, names - {"H", "T"}))


def _is_fixed_vector(reader: Reader, term: Term) -> bool:
    """Between vectors that are not random, ⊥ is orthogonality. A capital may be random without being declared so."""
    names = [symbol.name for symbol in term.free if symbol.op == "sym"]
    notation = reader.notation
    return notation.random.isdisjoint(names) and any(
        name in notation.vectors and not is_capital(name) for name in names
    )


def _related(sign: str, left: Term, right: Term) -> Term:
    if sign in COMPARISONS:
        return Term("rel", (left, right), COMPARISONS[sign])
    if sign in (":=", r"\equiv", "=:"):
        return rel("=", right, left) if sign == "=:" else rel("=", left, right)
    if sign in (r"\ll", r"\gg"):
        return node("similar", *(left, right)[:: 1 if sign == r"\ll" else -1], data="much_less")
    if sign in (r"\succ", r"\succeq", r"\prec", r"\preceq"):
        large, small = (left, right) if "succ" in sign else (right, left)
        difference = large if small is ZERO or small.op == "zeros" else large - small
        return node("definite", difference, data=not sign.endswith("eq"))
    return node("independent", left, right) if sign == r"\perp" else joined([left, right], [sign])


def congruence(left: Term, right: Term, modulus: Term) -> Term:
    return rel("=", call("mod", left, modulus), call("mod", right, modulus))


def negation(statement: Term) -> Term:
    """The statement that holds where a comparison, or several, do not. Any other negation is opaque."""
    if statement.op == "rel":
        return rel(NEGATED[statement.relation], *statement.args)
    if statement.op in ("and", "or"):
        return node("or" if statement.op == "and" else "and", *map(negation, statement.args))
    return opaque(r"\neg (#1)", statement)


def with_each_sign(relation: Term) -> Term:
    """A relation with ± on both sides holds for both signs; with ± on one side of `=`, for one of them."""
    signed = [any(map(_is_plus_minus, side.find(("opaque",)))) for side in relation.args]
    if not any(signed):
        return relation
    if not all(signed) and not (relation.relation == "=" and sum(map(_alternatives_in, relation.args)) == 1):
        return relation

    def taking(sign: str) -> Term:
        return transform(
            relation,
            lambda part: (
                (part.args[0] if part.template.startswith(sign) else -part.args[0]) if _is_plus_minus(part) else part
            ),
        )

    return node("and" if all(signed) else "or", taking(r"\pm"), taking(r"\mp"))


def _alternatives_in(side: Term) -> int:
    """How many ± give a side its choice of values. One under a power or a function counts as many: it means "both"."""
    if _is_plus_minus(side):
        return 1
    inner = sum(map(_alternatives_in, side.args))
    return inner if side.is_a("add", "neg", "mul", "div") else 2 * inner


def _is_plus_minus(term: Term) -> bool:
    return term.op == "opaque" and term.template.startswith((r"\pm ", r"\mp "))


def _membership(term: Term, within: Term) -> Term:
    if within.op == "opaque" and within.template == r"#1 \setminus #2" and within.args[1].op == "finite":
        return conjunction(node("member", term, within.args[0]), *(rel("!=", term, x) for x in within.args[1].args))
    return node("member", term, within)


def _conditional_law(reader: Reader, subjects: list[Term]) -> Term:
    r"""`Y \mid X \sim \dots` or `Y \mid X = x \sim \dots`."""
    start = reader.at
    end = next((at for at in reader.level(start, len(reader.texts)) if reader.texts[at] in (*_SAMPLINGS, "")), -1)
    if not reader.texts[end]:
        raise reader.unexpected()
    given, _ = reader.within((start + 1, end), calls.listed)
    reader.at = end + 1
    law = sets.law(reader)
    return conjunction(*(node("distributed", subject, law, *given) for subject in subjects))


def _dotted_list(reader: Reader, first: Term, ranges: Ranges) -> list[Term]:
    r"""The general member of the list in `0 < x_1, \dots, x_n`, or else just its first item."""
    start, items = reader.at, [first]
    while reader.peek == "," and reader.starts_operand(reader.at + 1) and DOTS not in items[:-1] and len(items) < 5:
        reader.at += 1
        items.append(reader.expression())
    found, more = members(items, (*reader.present, *(index.name for index in ranges)))
    if len(found) > 1:
        reader.at = start
        return [first]
    ranges.update(more)
    return found


def _across_dots(sign: str, left: Term, right: Term, reader: Reader) -> list[Term]:
    r"""`x_1 \le \dots \le x_n` relates each member to the next, and `a = \dots = b` only its ends."""
    found, ranges = members([left, DOTS, right], reader.present)
    for index, values in ranges.items():
        step = _related(sign, found[0], substitute(found[0], {index: index + 1}))
        return [node("forall", index, step, node("range", values.args[0], values.args[1] - 1))]
    return [_related(sign, left, right)]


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
    return sets.finite(items) if len(items) > 1 else None


def _continues_list(reader: Reader, items: list[Term]) -> bool:
    texts = reader.texts
    last = max(reader.ahead(reader.at + 1), default=None)
    if last is None or texts[after := reader.closers.get(last, last) + 1] in RELATIONS:
        return False
    first = texts[reader.at + 1]
    listed = first in (r"\dots", "-", r"\pm") or is_number(first)
    return listed or DOTS in items[-2:] or texts[after : after + 2] == [",", r"\dots"]


def _distributed(reader: Reader, subjects: list[Term], sampling: str) -> list[Term]:
    if predicate(reader.peek) == "iid":
        reader.at, sampling = reader.at + 1, "iid"
    law = sets.law(reader)
    parts = [node("distributed", subject, law) for subject in subjects]
    if sampling and all(subject.op == "idx" for subject in subjects):
        return [*having(sampling, subjects), *parts]
    return [*parts, *having("independent", subjects)] if sampling and len(subjects) > 1 else parts


def _is_general(subject: Term) -> bool:
    return subject.op == "idx" and any(index.free for index in subject.args)


def having(name: str, subjects: list[Term]) -> list[Term]:
    """The statements that the subjects have a property that `predicate` knows."""
    match name:
        case "random":
            return [node(name, subject) for subject in subjects]
        case "continuous" if all(subject.is_a("apply", "diff") for subject in subjects):
            return [node(name, subject) for subject in subjects]
        case "allows differentiation under the integral":
            return [node("regular", subject) for subject in subjects]
        case "iid" | "stationary" if all(map(_is_general, subjects)):
            return [node(name, subject) for subject in subjects]
        case "iid" if run := consecutive(subjects):
            return [over(node(name, run[0]), run[1])]
        case "independent" if len(subjects) == 1 and _is_general(subjects[0]):
            return [node(name, *subjects)]
        case "iid" if len(subjects) > 1:
            return [*having("independent", subjects), listing(subjects, r"{} \text{ identically distributed}")]
        case "independent" if len(subjects) > 1:
            return [node(name, subjects[at - 1], _together(subjects[at:])) for at in range(1, len(subjects))]
        case "small" | "large" if all(subject.op == "sym" for subject in subjects):
            return [Approach(subject, ZERO if name == "small" else INFINITY).statement for subject in subjects]
        case "symmetric":
            return [rel("=", subject, call("transpose", subject)) for subject in subjects]
        case "invertible":
            return [rel("!=", call("det", subject), 0) for subject in subjects]
        case "orthogonal" if not any(is_capital(subject.name) for subject in subjects) and len(subjects) > 1:
            return [rel("=", call("transpose", a) * b, 0) for a, b in combinations(subjects, 2)]
        case "orthogonal" if all(is_capital(subject.name) or subject.is_a("mul", "call") for subject in subjects):
            return [rel("=", call("transpose", subject) * subject, node("identity", OMITTED)) for subject in subjects]
        case "even" | "odd" if not any(
            subject.op == "apply" or subject.name in ("f", "g", "h") for subject in subjects
        ):
            return [node("member", (subject - 1 if name == "odd" else subject) / 2, INTEGERS) for subject in subjects]
        case _ if name in _SIGNS:
            return [rel(_SIGNS[name], subject, 0) for subject in subjects]
        case _ if name in _KINDS:
            return [node("member", subject, _KINDS[name]) for subject in subjects]
        case "positive definite" | "positive semidefinite":
            return [node("definite", subject, data="semi" not in name) for subject in subjects]
    return [listing(subjects, rf"{{}} \text{{ {name}}}")]
