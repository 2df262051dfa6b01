"""The ways in which a row's notation can be taken."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...latex import ParseError, joint_readings
from ...terms import PI, Op, Term, call, conjunction, fresh, node, replace, sym, transform, value_of
from ..directives import Directives
from ..quantities import parts, shown
from ..steps.constants import absorbing_reading
from ..steps.identities import may_be_inner_products
from ..steps.written import WrittenStep
from ..symbols.averages import as_expectations
from ..symbols.sections import Section
from ..symbols.standard import lacks_limits

MOST_FORMS = 4
ROUNDED = "decimals are rounded"

_COORDINATES = frozenset((sym(top), sym(bottom)) for top, bottom in ("xy", "uv", ("x_1", "x_2"), ("v_1", "v_2")))
_ANGLES = re.compile(r"\\langle #1( , #\d)+ \\rangle")
_ARITHMETIC: tuple[Op, ...] = ("add", "neg", "mul", "div")
_NO_PLAIN_TEXT = re.compile(r"\\(?:math\w+|text|operatorname)|[\\{}#;$^_&%~]")


class Form(NamedTuple):
    """A claim under one convention, which `words` describe. Sums without limits stop at `end`, if not as usual."""

    claim: Term
    words: tuple[str, ...] = ()
    end: Term | None = None

    @property
    def convention(self) -> Term:
        """The statements that, in `assume` directives, choose this form."""
        return conjunction(*(node("opaque", data=rf"\text{{reading: {words}}}") for words in self.words))


def forms_of(row: WrittenStep, claim: Term, section: Section, directives: Directives) -> list[Form]:
    """The plausible forms, the likeliest first, less those that a directive rules out."""
    if row.rounded:
        forms = [Form(claim, ("decimals are exact",)), Form(row.rounded, (ROUNDED,))]
        others = () if row.alone else list(_parses(row, row.rounded, section, only_disputed=True))[1:]
        forms += (other._replace(words=(ROUNDED, *other.words)) for other in others)
    else:
        forms = list(_parses(row, claim, section, only_disputed=row.alone)) or [Form(claim)]
    if not row.rounded and (absorbing := absorbing_reading(claim)):
        forms = [form._replace(words=(*form.words, "constants keep their values")) for form in forms]
        forms.append(Form(absorbing, ("an arbitrary constant absorbs others",)))
    if not row.alone and not claim.free:
        forms += _other_units(forms[-1], row.text)
        if not forms[0].words and len(forms) > 1:
            forms[0] = forms[0]._replace(words=("logarithms are natural and angles in radians",))
    if not row.alone and _may_have_columns(claim, section.passage(row.order[0]).sentence.before):
        forms = [meant for form in forms for meant in _as_columns_or_not(form)]
    if not row.alone and (columns := _with_components(claim)):
        forms = [form._replace(words=(*form.words, "a list in brackets is no vector")) for form in forms]
        forms.append(Form(columns, ("a list in brackets is a vector",)))
    if not row.alone and (found := as_expectations(claim)):
        forms = [form._replace(words=(*form.words, "its functions are any")) for form in forms]
        forms.append(Form(found[0], (plain_words(found[1]),)))
    if lacks_limits(claim) and (count := section.count) in claim.free:
        lengths = {f"sums run from 1 to {plain_words(shown(count))}": count}
        if not row.alone:
            lengths["sums have some other length"] = fresh(sym("m"), section.symbols)
        forms = [Form(form.claim, (*form.words, words), end) for form in forms for words, end in lengths.items()]
    for words in dict.fromkeys(words for form in forms for words in form.words) if len(forms) > 1 else ():
        if directives.accepts(words, row.order[0]):
            forms = [form for form in forms if words in form.words] or forms
    return forms


def unlikely_forms(row: WrittenStep, claim: Term, section: Section) -> list[Form]:
    """Those that custom rules out under `claim`. They spoil no proof, but one that holds prevents a refutation."""
    return [*list(_parses(row, claim, section))[1:], *_other_units(Form(claim), row.text)]


def _parses(row: WrittenStep, claim: Term, section: Section, only_disputed: bool = False) -> Iterator[Form]:
    sides = {side.formula: side.parsed for side in row.sides if side.parsed}
    if not any(choice.is_disputed or not only_disputed for parsed in sides.values() for choice in parsed.choices):
        return
    try:
        alternatives = joint_readings(list(sides), section.notation, MOST_FORMS, only_disputed)
    except ParseError:
        return
    for found in alternatives:
        exchanges = {old.term: new.term for old, new in zip(sides.values(), found, strict=True)}
        words = dict.fromkeys(plain_words(choice.taken) for parsed in found for choice in parsed.choices)
        yield Form(replace(claim, exchanges), tuple(words))


def _other_units(form: Form, source: str) -> Iterator[Form]:
    """In arithmetic, `log` may be to base 2 or 10, and a whole number of 15 or more in a sine may be degrees."""
    calls = [part for part in parts(form.claim) if part.op == "call"]
    logarithms = [part for part in calls if part.function == "log" and r"\ln" not in source]
    for base in (2, 10) if logarithms else ():
        exchanges = {part: part / call("log", base) for part in logarithms}
        yield Form(replace(form.claim, exchanges), (*form.words, f"logarithms are to base {base}"))
    angles = [part for part in calls if part.function in ("sin", "cos", "tan")]
    inverses = [part for part in calls if part.function in ("arcsin", "arccos", "arctan")]
    added = (term for part in angles for term in (part.args[0].args if part.args[0].op == "add" else part.args))
    if any(not -15 < (value_of(term) or 0) < 15 for term in (*added, *(form.claim.args if inverses else ()))):
        exchanges = {part: call(part.function, part.args[0] * PI / 180) for part in angles}
        exchanges |= {part: part * 180 / PI for part in inverses}
        yield Form(replace(form.claim, exchanges), (*form.words, "angles are in degrees"))


def _may_have_columns(claim: Term, words: str) -> bool:
    r"""Whether `\binom` may be a column: beside a matrix or the word "vector", with coordinates, or often a plain 0."""
    pairs = [part.args for part in claim.find(("call",)) if part.function == "binomial"]
    if not pairs:
        return False
    numbers = [(value_of(top), value_of(bottom)) for top, bottom in pairs]
    zeros = [top for top, bottom in numbers if top is not None and bottom is not None and not 0 <= bottom <= top]
    return claim.has(("matrix",)) or "vector" in words or len(zeros) > 1 or not _COORDINATES.isdisjoint(pairs)


def _as_columns_or_not(form: Form) -> tuple[Form, Form]:
    def column(part: Term) -> Term:
        return Term("matrix", part.args, (2, 1)) if part.op == "call" and part.function == "binomial" else part

    return (
        form._replace(claim=transform(form.claim, column), words=(*form.words, "binom is a column vector")),
        form._replace(words=(*form.words, "binom is a binomial coefficient")),
    )


def _with_components(claim: Term) -> Term | None:
    """The claim with a column for each `(1, 2)` or `⟨1, 2⟩`, if it calculates with them and all have one length."""
    lists = [part for part in claim.find(("tuple", "opaque")) if part.op == "tuple" or _ANGLES.fullmatch(part.template)]
    operands = {arg for part in claim.find(_ARITHMETIC) for arg in part.args} if lists else set()
    if operands.isdisjoint(lists) or len({len(one.args) for one in lists}) > 1 or claim.has(("optimum", "matrix")):
        return None
    if may_be_inner_products(lists):
        return None
    columns = {one: Term("matrix", one.args, (len(one.args), 1)) for one in lists}
    products = (part for part in claim.find(("mul",)) if sum(arg in columns for arg in part.args) > 1)
    return None if any(products) else replace(claim, columns)


def plain_words(text: str) -> str:
    return " ".join(_NO_PLAIN_TEXT.sub(" ", text).split())
