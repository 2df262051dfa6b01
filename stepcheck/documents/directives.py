"""What the author states outright: directives in comments, and `--assume`."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..latex import Formula, Notation, ParseError
from ..terms import Context, Definition, DefinitionError, Head, Term, conjuncts, generalised, ordered
from ..terms.allusions import allusions
from ..terms.context import mentioned, subjects_of
from ..terms.statements import of_unknown_kind
from .text.lines import STATEMENTS
from .text.passages import Passage

MODES = ("claim", "given", "skip")
_VERBS = ("assume", "define", "reset", *MODES)
_NOTHING = Context()
_CONVENTION = re.compile(r"\w+\s+\\text\{reading: (.*)\}\s*$", re.DOTALL)


@dataclass(frozen=True)
class Mode:
    """How the next display is to be taken. `source` is what follows `given`."""

    verb: str = ""
    source: str = ""


class Directives:
    """The directives so far. Each look-up names a passage, and sees only what stands before it."""

    def __init__(self, assumed: Sequence[Term]) -> None:
        self.assumptions: dict[Term, None] = {}
        self._definitions: dict[Term, list[tuple[int, Definition]]] = {}
        self._facts: dict[Term, list[tuple[int, int, Term]]] = {}
        self._conventions: dict[str, int] = {}
        self._resets = [-1]
        self._always = tuple(assumed)
        self._count = 0
        self._assume(assumed, -1)

    def obey(self, run: Sequence[Passage], notation: Notation) -> tuple[Mode, list[tuple[Passage, ParseError]]]:
        """Take in consecutive directives, whatever their order. Return those that cannot be read."""
        number = run[0].number
        if any(passage.verb == "reset" for passage in run):
            self._resets.append(number)
            self._assume(self._always, number)
        unread, statements, mode = [], [], Mode()
        for passage in sorted(run, key=lambda passage: passage.verb != "define"):
            try:
                if is_skipping_inline(passage):
                    continue
                if passage.verb in MODES:
                    mode = Mode(passage.verb, passage.piece.text[len(passage.verb) :].strip())
                elif convention := _CONVENTION.match(passage.piece.text):
                    self._conventions.setdefault(convention[1], number)
                elif passage.verb == "define":
                    for definition in definitions_in(statement_of(passage, notation)):
                        self._definitions.setdefault(definition.name.head, []).append((number, definition))
                elif passage.verb != "reset":
                    statements.append(statement_of(passage, notation))
            except ParseError as error:
                unread.append((passage, error))
            except DefinitionError as error:
                unread.append((passage, ParseError(str(error), 0)))
        self._assume(statements, number)
        for passage, _ in unread:
            for letter in passage.argument.letters if passage.argument and passage.verb == "assume" else ():
                self._count += 1
                for head in (letter, *(Term("head", (), Head(letter.name, marks)) for marks in ("(", "(,", "_", "__"))):
                    self._facts.setdefault(head, []).append((number, self._count, of_unknown_kind(letter)))
        return mode, unread

    def _assume(self, statements: Iterable[Term], number: int) -> None:
        for statement in statements:
            self.assumptions[statement] = None
            for part in conjuncts(statement):
                self._count += 1
                fact = generalised(part)
                for symbol in self._closure(subjects_of(fact), number + 1) or (fact,):
                    self._facts.setdefault(symbol, []).append((number, self._count, fact))

    def _since(self, number: int) -> int:
        return self._resets[bisect_left(self._resets, number) - 1]

    def accepts(self, convention: str, number: int) -> bool:
        return self._conventions.get(convention, number) < number

    def definition(self, head: Term, number: int) -> Definition | None:
        if not (entries := self._definitions.get(head)):
            return None
        end = bisect_left(entries, number, key=lambda entry: entry[0])
        return entries[end - 1][1] if end and entries[end - 1][0] >= self._since(number) else None

    def _about(self, symbol: Term, number: int) -> Sequence[tuple[int, int, Term]]:
        entries = self._facts.get(symbol, ())
        start, end = (bisect_left(entries, at, key=lambda entry: entry[0]) for at in (self._since(number), number))
        return entries[start:end]

    def _closure(self, heads: Iterable[Term], number: int) -> set[Term]:
        found, waiting = set(), list(heads)
        while waiting:
            if (symbol := waiting.pop()) not in found:
                found.add(symbol)
                waiting.extend(allusions(symbol))
                if definition := self.definition(symbol, number):
                    waiting.extend(definition.value.free.difference(definition.name.args))
        return found

    def context(self, number: int, *terms: Term) -> Context:
        """The definitions and facts that shared symbols connect to the terms, as `Context.relevant` finds them."""
        if not (self._facts or self._definitions):
            return _NOTHING
        reached = self._closure((symbol for term in terms for symbol in mentioned(term)), number)
        waiting, facts = list(reached), {}
        while waiting:
            for _, position, fact in self._about(waiting.pop(), number):
                if position not in facts:
                    facts[position] = fact
                    new = self._closure(mentioned(fact), number) - reached
                    reached |= new
                    waiting.extend(new)
        definitions = filter(None, (self.definition(head, number) for head in ordered(reached)))
        return Context(tuple(definitions), tuple(dict.fromkeys(facts[position] for position in sorted(facts))))


def is_skipping_inline(directive: Passage) -> bool:
    """Whether it is `skip inline`, which lasts until the next directive or display."""
    return directive.piece.text.lower().split() == ["skip", "inline"]


def statement_of(passage: Passage, notation: Notation) -> Term:
    if passage.argument is None:
        raise ParseError(f"`{passage.verb}` is none of {', '.join(_VERBS)}", 0)
    return stated_by(passage.argument, notation.defining(passage.argument) if passage.verb == "define" else notation)


def stated_by(formula: Formula, notation: Notation) -> Term:
    term = formula.read(notation).term
    if term.op not in STATEMENTS:
        raise ParseError(
            "a statement such as `x > 0` is needed, and this is none that the checker knows", formula.start
        )
    return term


def definitions_in(statement: Term) -> list[Definition]:
    if any(part.op != "rel" or part.relation != "=" for part in conjuncts(statement)):
        raise DefinitionError("a definition has the form `name = value`")
    return [Definition(*part.args) for part in conjuncts(statement)]


def sketch(directives: Iterable[Passage], notation: Notation) -> Context:
    """All that the directives say, for the sake of the notation that it settles."""
    definitions, facts = [], []
    for passage in directives:
        try:
            if passage.verb == "define":
                definitions += definitions_in(statement_of(passage, notation))
            elif passage.verb == "assume":
                facts.append(statement_of(passage, notation))
        except (ParseError, DefinitionError):
            continue
    return Context(tuple(definitions)).assume(*facts)
