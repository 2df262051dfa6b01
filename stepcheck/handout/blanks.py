"""What a worksheet leaves blank, and keeping those answers out of the rest of it."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from .. import model
from ..latex import ParseError, parse
from ..latex.dollars import FORMULA
from ..model import CheckedSheet, Role
from ..printing import latex
from ..printing.boxes import Box
from ..printing.formats import in_latex
from ..printing.layout import Layout
from ..printing.typed import typed
from ..terms import TRUE, Context, Op, Term, conjuncts, node, ordered, rel, substitute
from ..terms.statements import index_symbols
from .leaks import Leaks
from .statements import continues, has_sides, reading_of, statement_of

_COMMUTING: tuple[Op, ...] = ("add", "mul")
#: A term of a sum, or an answer without its sign, with fewer symbols is too common to hide.
_LONG_TERM, _SHORTEST_UNSIGNED = 7, 5
#: A term that has one of these, where the answer has none, is only another way to ask the question.
_UNWORKED: tuple[Op, ...] = ("at", "diff", "optimum", "limit", "integral", "expect", "variance")


def _is_telling(answer: Term) -> bool:
    """An answer such as `0` or `-x` cannot be kept off the page, and gives little away there."""
    return answer.size > 2 or any(part.op == "num" and part.number not in range(10) for part in answer.walk())


def _answer(statement: Term) -> Term:
    return statement.args[1] if has_sides(statement) else statement


def _unsigned(term: Term) -> Term:
    if term.is_a("mul", "div"):
        return term.with_args((_unsigned(term.args[0]), *term.args[1:]))
    return term.args[0] if term.op == "neg" else term


def _telling_parts(answer: Term) -> list[Term]:
    """The entries of a matrix, the long terms of a sum, the one long factor of a product, or all but its sign."""
    if answer.op == "matrix":
        return list(filter(_is_telling, answer.args))
    if answer.op == "add":
        terms = (part.args[0] if part.op == "neg" else part for part in answer.args)
        return [term for term in terms if term.size >= _LONG_TERM]
    unsigned = _unsigned(answer)
    factors = [factor for factor in unsigned.args if unsigned.op == "mul" and 2 * factor.size > answer.size]
    parts = [factor for factor in factors if factor.size >= _LONG_TERM]
    return [unsigned, *parts] if unsigned is not answer and unsigned.size >= _SHORTEST_UNSIGNED else parts


def _restates(statement: Term) -> bool:
    """Whether its right side would do in place of its left."""
    return statement.is_a("iff", "similar") or (statement.op == "rel" and statement.relation == "=")


@lru_cache(maxsize=1 << 16)
def _unordered(term: Term) -> Term:
    """The same term for every order of its sums and products."""
    parts = map(_unordered, term.args)
    return term.with_args(sorted(parts, key=id) if term.op in _COMMUTING else parts)


def _pieces(term: Term) -> Counter[Term]:
    return Counter(_unordered(term).args)


def _holds(whole: Term, part: Term) -> bool:
    """Whether a sum has all the terms of another, or a product all its factors."""
    return whole.op == part.op and _pieces(part) <= _pieces(whole)


class Secret(NamedTuple):
    term: Term
    in_any_order: bool
    """Whether to hide it reordered, or within a longer sum or product, since nothing before has shown it so."""
    is_part: bool = False
    """Whether it is only an entry of the answer, or one of its terms."""


class _Seen:
    """What the reader has been shown so far."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self.exactly: set[Term] = set()
        self._unordered: set[Term] = set()
        self._wholes: defaultdict[Term, list[Term]] = defaultdict(list)
        """For each term or factor, the sums and products that have it."""
        for term in terms:
            self.add(term)

    def add(self, term: Term) -> None:
        for part in set(term.walk()) - self.exactly:
            self.exactly.add(part)
            self._unordered.add(_unordered(part))
            for piece in _pieces(part) if part.op in _COMMUTING else ():
                self._wholes[piece].append(part)

    def in_any_order(self, term: Term) -> bool:
        if term.op not in _COMMUTING:
            return _unordered(term) in self._unordered
        return any(_holds(whole, term) for whole in min((self._wholes[piece] for piece in _pieces(term)), key=len))


class Blanks:
    """The steps that a worksheet leaves blank. `order` is the order in which the handout shows all steps."""

    def __init__(self, checked: CheckedSheet, order: Sequence[int]) -> None:
        self.checked, self.steps = checked, checked.sheet.steps
        self.statements = {at: statement for at in order if (statement := statement_of(checked, at))}
        self.secrets = dict(self._secrets())
        chosen = {at for at in self.statements if self.steps[at].blank}
        findings = [block for block in checked.sheet.blocks if isinstance(block, model.Finding)]
        self.positions = self._with_restatements(chosen or self._default(findings), findings)
        self.solved = {at: list(self._solved(at)) for at in self.positions}
        """For each blank, the unknowns that its answer solves for, each with a form of its value."""
        self._add_other_forms()
        self._add_other_indices()

    def _secrets(self) -> Iterator[tuple[int, list[Secret]]]:
        """For each step, its answer and the sides of an answer's equations, where nothing before has shown them."""
        seen = _Seen(self.checked.sheet.assumptions)
        for position, statement in self.statements.items():
            if has_sides(statement):
                seen.add(statement.args[0])
            answer = _answer(statement)
            equations = [part for part in conjuncts(answer) if part.op == "rel"]
            parts = [answer, *equations, *(equation.args[1] for equation in equations)]
            unseen = (part for part in parts if _is_telling(part) and part not in seen.exactly)
            secrets = [Secret(part, not seen.in_any_order(part)) for part in unseen]
            pieces = (piece for piece in _telling_parts(answer) if not seen.in_any_order(piece))
            yield position, [*secrets, *(Secret(piece, in_any_order=False, is_part=True) for piece in pieces)]
            seen.add(statement)

    def _solved(self, position: int) -> Iterator[tuple[Term, Term]]:
        equations = (part for part in conjuncts(_answer(self.statements[position])) if part.data == "=")
        for unknown, value in (equation.args for equation in equations):
            if unknown.is_a("sym", "idx") or (unknown.op == "pow" and unknown.args[0].op == "sym"):
                yield unknown, value

    def _add_other_indices(self) -> None:
        """An answer about the k-th member of a family says as much of the j-th."""
        examples = (block for block in self.checked.sheet.blocks if isinstance(block, model.Example))
        formulas = (*self.statements.values(), *(term for example in examples for term in example.show))
        indices = ordered({index for formula in formulas for index in index_symbols(formula)})
        seen = set[Term]()
        for position, statement in self.statements.items():
            answer = _answer(statement)
            seen.update(statement.args[0].walk() if has_sides(statement) else ())
            if position in self.positions and any(secret.term is answer for secret in self.secrets[position]):
                own = ordered(index_symbols(answer) & answer.free)
                forms = (substitute(answer, {old: new}) for old in own for new in indices if new not in answer.walk())
                self.secrets[position] += (Secret(form, in_any_order=False) for form in forms if form not in seen)
            seen.update(statement.walk())

    def _add_other_forms(self) -> None:
        """Hide each term that has an answer's value, unless it is the question or another row of the answer's chain."""
        readings = {at: reading for at in self.statements if (reading := reading_of(self.checked, at))}
        definitions = tuple(
            dict.fromkeys(each for reading in readings.values() for each in reading.context.definitions)
        )
        leaks = Leaks((*self.statements.values(), *formulas_in_words(self.checked.sheet)), Context(definitions))
        chains = self._chains()
        seen, names = _Seen(self.checked.sheet.assumptions), dict[Term, Term]()
        for position, statement in self.statements.items():
            if position in self.positions:
                seen.add(statement.args[0] if has_sides(statement) else TRUE)
                self._add_forms(position, leaks, chains[position], seen, names)
            # A name that is defined only to be the answer has the answer for its value.
            names = {name: value for name, value in names.items() if not name.free <= statement.free}
            if self.steps[position].role is Role.DEFINITION and statement.op == "rel":
                names[statement.args[0]] = statement.args[1]
            seen.add(statement)

    def _add_forms(self, position: int, leaks: Leaks, rows: set[Term], seen: _Seen, names: dict[Term, Term]) -> None:
        answer, solved, reading = (
            _answer(self.statements[position]),
            self.solved[position],
            reading_of(self.checked, position),
        )
        assert reading
        solved[:] = (pair for pair in solved if rel("=", *pair) not in seen.exactly)
        others = [
            term
            for part in conjuncts(answer)
            if part not in seen.exactly
            for term in leaks.equal_to(part, reading.context)
        ]
        defined = [(unknown, names[value]) for unknown, value in solved if value in names]
        forms = [(unknown, form) for unknown, value in solved for form in leaks.equal_to(value, reading.context)]
        solved += (*defined, *forms)
        others += (form for _, form in forms)
        questions = {leaks.written_out(row) for row in rows if row in seen.exactly}
        new = (term for term in others if term not in rows and term not in seen.exactly)
        unworked = tuple(op for op in _UNWORKED if not answer.has((op,)))
        telling = [term for term in new if not term.has(unworked) and leaks.written_out(term) not in questions]
        self.secrets[position] += (
            Secret(term, in_any_order=False) for term in (*telling, *(value for _, value in defined))
        )

    def _chains(self) -> dict[int, set[Term]]:
        """For each step, the sides of all the rows of its chain."""
        chains: dict[int, set[Term]] = {}
        for position, statement in self.statements.items():
            before = self.steps[position].previous
            chains[position] = chains.get(before, set()) if before is not None else set()
            chains[position].update(statement.args[:2])
        return chains

    def _may_be_blank(self, position: int) -> bool:
        step = self.steps[position]
        return step.role is Role.CLAIM and step.blank is not False and has_sides(self.statements[position])

    def _with_restatements(self, chosen: set[int], findings: Sequence[model.Finding]) -> set[int]:
        """A row that turns an answer into another form of it could be copied, and so is blank too."""
        blanks, answers, quoted = set(), set[Term](), {finding.quoted for finding in findings}
        for position, statement in self.statements.items():
            if position not in chosen:
                if position in quoted or not (self._may_be_blank(position) and _restates(statement)):
                    continue
                if self.steps[position].previous not in blanks and not answers >= {*conjuncts(statement.args[0])}:
                    continue
            blanks.add(position)
            answers.update(secret.term for secret in self.secrets[position] if not secret.is_part)
        return blanks

    def _runs(self) -> Iterable[list[int]]:
        """Each chain, cut before every row that does more than restate the one above."""
        runs: dict[int | None, list[int]] = {}
        for position, statement in self.statements.items():
            before = runs.pop(self.steps[position].previous, []) if _restates(statement) else []
            before.append(position)
            runs[position] = before
        return runs.values()

    def _default(self, findings: Sequence[model.Finding]) -> set[int]:
        """The second half of each chain, preferring answers that nothing else in the handout needs to show."""
        order = list(self.statements)
        shown: Counter[Term] = Counter()
        for before, position in zip([None, *order], order, strict=False):
            statement = self.statements[position]
            follows = before is not None and continues(self.checked, before, position)
            shown.update((_answer(statement) if follows else statement).walk())
        quoted = {position for finding in findings for position in (finding.quoted, *finding.corrections)}
        free = {at for at in order if self._may_be_blank(at) and at not in quoted}
        new = {at for at in free if self.secrets[at]}
        unshown = {at for at in new if all(shown[each.term] <= 1 or each.is_part for each in self.secrets[at])}
        halves = [run[len(run) // 2 :] for run in self._runs()]
        choices = (
            {at for half in halves for at in takewhile(fit.__contains__, reversed(half))}
            for fit in (unshown, new, free)
        )
        return next(filter(None, choices), set())


class Mask:
    """Puts "answer (7)" wherever the answer to blank 7 would be shown."""

    def __init__(
        self, secrets: Mapping[str, Sequence[Secret]], solved: Mapping[str, Sequence[tuple[Term, Term]]]
    ) -> None:
        """Each has what to hide for each blank, by its number. A solved value is hidden only beside its unknown."""
        self.solved = {pair: stand_in_for(number) for number in solved for pair in solved[number]}
        self.stand_ins = {
            secret.term: stand_in_for(number, is_part=secret.is_part)
            for number in secrets
            for secret in secrets[number]
        }
        loose = [secret.term for each in secrets.values() for secret in each if secret.in_any_order]
        self.reordered = {_unordered(secret): self.stand_ins[secret] for secret in loose}
        self.by_largest_piece: defaultdict[Term, list[Term]] = defaultdict(list)
        for secret in loose:
            if secret.op in _COMMUTING:
                self.by_largest_piece[_unordered(max(secret.args, key=lambda piece: piece.size))].append(secret)
        self.spellings = {_bare(latex(secret)): stand_in.template for secret, stand_in in self.stand_ins.items()}

    def term(self, term: Term) -> Term:
        if not (self.stand_ins or self.solved):
            return term
        if stand_in := self.stand_ins.get(term) or self.reordered.get(_unordered(term)):
            return stand_in
        if (pair := _as_solved(term)) and pair in self.solved:
            return term.with_args((*map(self.term, term.args[:-1]), self.solved[pair]))
        for piece in term.args:
            for secret in self.by_largest_piece.get(_unordered(piece), ()):
                if _holds(term, secret):
                    return self.term(term.with_args(self._without(secret, term.args)))
        return term.with_args(map(self.term, term.args))

    def _without(self, secret: Term, pieces: Sequence[Term]) -> Iterator[Term]:
        """The terms or factors, with the secret's stand-in at the place of its first."""
        wanted = _pieces(secret)
        for piece in pieces:
            if not wanted[_unordered(piece)]:
                yield piece
                continue
            if wanted.total() == len(secret.args):
                yield self.stand_ins[secret]
            wanted[_unordered(piece)] -= 1

    def typed(self, source: str) -> Box:
        """A formula in prose. If it cannot be read and spells out an answer, it is hidden whole."""
        box = typed(source)
        if not (self.stand_ins or self.solved):
            return box
        with suppress(ParseError):
            if (masked := self.term(written := parse(source))) is not written:
                box = Layout().box(masked)
        spelling = _bare(in_latex(box))
        return next((typed(stand_in) for secret, stand_in in self.spellings.items() if secret in spelling), box)


def _as_solved(term: Term) -> tuple[Term, Term] | None:
    """The unknown and the value that a term pairs, as an evaluation bar or the place of a maximum does."""
    if term.op == "at":
        return term.args[0], term.args[2]
    if term.op != "rel" or term.relation != "=":
        return None
    left, right = term.args
    return left.args[0].args[0] if left.op == "optimum" and left.optimum.startswith("arg") else left, right


def formulas_in_words(sheet: model.Sheet, blocks: Iterable[model.Block] | None = None) -> Iterator[Term]:
    """Those that can be read, in the prose and the reasons; or in the prose of some blocks."""
    texts = [step.reason for step in sheet.steps] if blocks is None else []
    for block in sheet.blocks if blocks is None else blocks:
        if isinstance(block, model.Prose):
            texts.append(block.markdown)
        elif isinstance(block, model.Finding):
            texts += (block.title, block.remark)
    for found in (found for text in texts for found in re.finditer(FORMULA, text)):
        with suppress(ParseError):
            yield parse(found["formula"] or found["display"])


def stand_in_for(number: str, *, is_part: bool = False) -> Term:
    words = "part of answer" if is_part else "answer"
    return node("opaque", data=rf"\langle\text{{{words} ({number})}}\rangle")


def _bare(formula: str) -> str:
    return re.sub(r"\\left|\\right|\\,|\\cdot(?![a-z])|\\[lr](?=vert)|[\s{}]", "", formula.replace("|", r"\vert"))
