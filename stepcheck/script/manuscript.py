"""A derivation as far as it has been written: its steps, its layout, and what the next line may rely on."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .. import model
from ..latex import ParseError, formula
from ..model import Block, Place, Reading, Role, Sheet, Step
from ..terms import FALSE, TRUE, TWO, Context, Term, conjunction, node
from .aliases import NEWEST
from .conversion import Converter
from .loading import announce
from .notation import Expression
from .places import Locator, ScriptError, callers
from .typed.rewriting import is_rewritten
from .typed.values import plain

_STATEMENTS = {"rel", "similar", "and", "or", "implies", "iff", "forall", "member", "definite"}
_STATEMENTS |= {"random", "distributed", "independent", "iid", "stationary", "continuous", "regular", "solves"}
_LABEL = re.compile(r"[\w:.-]+")
_NOT_AS_TYPED = (
    "lines are checked as SymPy has evaluated them, which may not be as they were typed; "
    "for that, run the code under stepcheck, pytest or Jupyter"
)
REFERENCE = re.compile(rf"\[@({_LABEL.pattern})\]")


def is_statement(term: Term) -> bool:
    return term.op in _STATEMENTS


def _refuse_escapes(text: str) -> None:
    r"""Outside a raw string, Python turns the start of `\beta` or `\frac` into a control character."""
    if stray := re.search(r"[\a\b\f\v]|[\t\r](?=heta|imes|ext|au|ilde|op|ho|ight)", text):
        raise ScriptError(f'this text has the control character {stray[0]!r}; write LaTeX in a raw string, r"..."')


class Manuscript:
    def __init__(self, title: str) -> None:
        self.converter = Converter()
        self.context = Context()
        self.steps: list[Step] = []
        self.blocks: list[Block] = []
        self.assumptions: dict[Term, None] = {}
        self.notes: list[str] = []
        self.labels: dict[str, list[int]] = {}
        self.mentioned: set[Term] = set()
        self.unfinished: dict[object, Place] = {}
        self.here = Locator().here
        self._references: dict[str, Place] = {}
        self._open_block: object = None
        self.title = self.text(title)
        NEWEST.clear()
        announce(self.sheet)

    def term(self, line: Expression) -> Term:
        """A line in SymPy or LaTeX. A list of statements is a system, and a tuple of values is a point."""
        if isinstance(line, str):
            return self.converter.names.distinct(self._parsed(line))
        if isinstance(line, list | tuple):
            parts = [self.term(part) for part in line]
            if parts and all(map(is_statement, parts)):
                return conjunction(*parts)
            if not parts or isinstance(line, list) or any(map(is_statement, parts)):
                raise ScriptError("a list is a system, and holds equations or inequalities; for a vector use matrix()")
            return node("tuple", *parts)
        if _NOT_AS_TYPED not in self.notes and not is_rewritten(next(callers()).f_code):
            self.notes.append(_NOT_AS_TYPED)
        try:
            term = self.converter.term(line)
        except (OverflowError, RecursionError):
            term = self.converter.term(plain(line))
            self.note("this line is too long as typed, and is checked as SymPy has evaluated it")
        if term in (TRUE, FALSE):
            raise ScriptError(
                f"SymPy has already reduced this statement to {line}; "
                "write equation(a, b), pass evaluate=False, or give the line in LaTeX"
            )
        return self.converter.names.distinct(term)

    def statement(self, line: Expression) -> Term:
        term = self.term(line)
        if not is_statement(term):
            raise ScriptError("expected an equation, an inequality or another statement, not an expression")
        return term

    def value(self, line: Expression) -> Term:
        term = self.term(line)
        if is_statement(term):
            raise ScriptError("expected an expression, not a statement")
        return term

    def variable(self, line: Expression) -> Term:
        term = self.value(line)
        if (term.args[0] if term.op == "pow" and term.args[1] is TWO else term).op != "sym":
            raise ScriptError(f"expected a symbol or its square, such as sigma**2, not {line}")
        return term

    def _parsed(self, text: str) -> Term:
        _refuse_escapes(text)
        text = text.strip().strip("$")
        line = formula(text)
        try:
            return line.read(self.converter.names.notation().including(self.context).surveying([line])).term
        except ParseError as error:
            cause = f"{error}" + "; a string is LaTeX, so write a SymPy expression without quotes" * ("**" in text)
            raise ScriptError(f"cannot read the LaTeX at character {error.offset + 1} of {text}: {cause}") from None

    def text(self, words: str) -> str:
        """Words for the reader. Their references are resolved at the end, since they may point ahead."""
        if not isinstance(words, str):
            raise ScriptError(f"expected text, not {type(words).__name__}")
        _refuse_escapes(words)
        for label in REFERENCE.findall(words):
            self._references.setdefault(label, self.here())
        return words

    def new_label(self, label: str | None) -> str | None:
        if label is not None and not (isinstance(label, str) and _LABEL.fullmatch(label)):
            raise ScriptError(f"a label is made of letters, digits and - _ . : only, unlike {label!r}")
        if label in self.labels:
            raise ScriptError(f"the label {label!r} is taken; choose another, or make the Derivation anew")
        return label

    def mention(self, *terms: Term, parameters: Sequence[Term] = ()) -> None:
        """From a symbol's first use on, what SymPy assumes of it is a listed fact. Parameters are not used."""
        for term in terms:
            for parameter in parameters:
                term = node("forall", parameter, term)
            self.mentioned |= term.free
            if facts := [fact for fact in self.converter.names.facts_for(term) if fact not in self.assumptions]:
                self.context = self.context.given(*facts)
                self.assumptions.update(dict.fromkeys(facts))

    def add_step(self, claim: Term | None, uses: Sequence[int] = (), **details: Any) -> int:
        """Record a step, whose terms have been mentioned, and return its position."""
        announce(self.sheet)  # a script may go on with a derivation that it has imported
        step = Step(self.here(), (), **details)
        if claim is not None:
            if step.role is Role.CLAIM and claim.is_a("rel", "iff") and claim.args[0] is claim.args[1]:
                self.note("both sides are the same")
            used = [reading.claim for position in uses for reading in self.steps[position].readings]
            context = self.context.relevant(claim, *used, step.expected_condition or claim)
            if step.expected_condition:
                withheld = Context().assume(step.expected_condition).facts
                context = replace(context, facts=tuple(fact for fact in context.facts if fact not in withheld))
            step = replace(step, readings=(Reading(claim, context, tuple(uses)),))
        self.steps.append(step)
        return len(self.steps) - 1

    def note(self, remark: str) -> None:
        self.notes.append(f"line {self.here().line}: {remark}")

    def relabel(self, position: int, label: str | None) -> None:
        self.steps[position] = replace(self.steps[position], label=label)

    def show(self, position: int, display: object) -> None:
        """Lay a step out. It joins the block before it if that shows the same `display`."""
        last = self.blocks[-1] if self.blocks else None
        if isinstance(last, model.Chain) and display == self._open_block:
            self.blocks[-1] = model.Chain((*last.steps, position))
        else:
            self.blocks.append(model.Chain((position,)))
        self._open_block = display

    def sheet(self, *, finished: bool = True) -> Sheet:
        """The derivation so far. A finished one has no empty chain and no reference to nothing."""
        problems = [(place, "this chain has no step") for place in self.unfinished.values()]
        dangling = (label for label in self._references if label not in self.labels)
        problems += [(self._references[label], f"nothing is labelled {label!r}") for label in dangling]
        if finished and problems:
            place, problem = problems[0]
            raise ScriptError(f"{place.path}:{place.line}: {problem}")
        return Sheet(self.title, tuple(self.steps), tuple(self.blocks), tuple(self.assumptions), tuple(self.notes))
