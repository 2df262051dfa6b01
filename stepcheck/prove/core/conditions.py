"""Side conditions: the one way to ask for them, and what happens to one that cannot be proved."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import TYPE_CHECKING, TypeVar

from ...terms import Term, substitute
from ..forms import Form, Stuck
from .citations import GIVEN, Reasons
from .wording import as_relation, sign_through_logs, simplest

if TYPE_CHECKING:
    from .algebra import Algebra

T = TypeVar("T")
#: A statement, or a form and the signs that it may have.
Condition = Term | tuple[Form, int]


class Otherwise(Enum):
    """What a rule wants done if it cannot have its condition."""

    ASSUME = "make it a condition of the proof, if the mode allows; or else stop"
    UNDEFINED = "the same; but the term is undefined without it, so it holds if the term is known to be defined"
    RETRY = "return False. If the proof then fails, try it again with the condition"
    STOP = "stop. If the search that tried this rule finds no other way, try the proof again with the condition"


ASSUME, UNDEFINED, RETRY, STOP = Otherwise


class Mode(Enum):
    """What the caller of a rule allows."""

    CHECK = "no condition may be added"
    ASK = "conditions may be added"
    TRUST = "none may be added, but the term is known to be defined"


class Unmet(Stuck):
    def __init__(self, condition: Term) -> None:
        super().__init__("a side condition could not be proved")
        self.condition = condition


class Conditions:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.mode = algebra, Mode.CHECK
        self.pending: list[list[Term]] = []
        """For each rule that has stopped in the searches under way, the conditions that it lacked."""
        self.suggested: list[list[Term]] = []
        """The first of those, for each search that has failed."""

    def need(self, *conditions: Condition, otherwise: Otherwise = ASSUME) -> bool:
        """Ask for side conditions. True means that the rule may rely on them all.

        A false claim must not come out conditional, so ask only for what an author could have taken for granted.
        """
        if otherwise in (ASSUME, UNDEFINED):
            for condition in conditions:
                if not self._holds(condition):
                    self._assume(self._statement(condition), otherwise)
            return True
        if not (missing := [condition for condition in conditions if not self._holds(condition)]):
            return True
        if otherwise is RETRY:
            self._suggest(map(self._statement, missing))
            return False
        algebra, signs = self.algebra, (condition for condition in missing if isinstance(condition, tuple))
        if all(algebra.signs.of(form) & allowed and not algebra.is_complex(form) for form, allowed in signs):
            statements = list(map(self._statement, missing))
            if all(statement.free and algebra.variables.closed(statement) for statement in statements):
                self.pending.append(statements)
        raise Stuck("a sign that the rule needs could not be shown")

    def _holds(self, condition: Condition) -> bool:
        if isinstance(condition, Term):
            return self.algebra.holds(condition)
        form, allowed = condition
        return self.algebra.signs.shows(form, allowed) or not sign_through_logs(self.algebra, form) & ~allowed

    def _statement(self, condition: Condition) -> Term:
        return condition if isinstance(condition, Term) else as_relation(self.algebra, *condition)

    def _assume(self, written: Term, otherwise: Otherwise) -> None:
        algebra = self.algebra
        condition = simplest(written, algebra.holds)
        if self.mode is Mode.TRUST and otherwise is UNDEFINED:
            algebra.learn(written, because=GIVEN)
        elif self.mode is Mode.ASK and (closed := self._assumable(condition)):
            algebra.progress.conditions[closed] = None
            algebra.learn(condition, closed, written, because=GIVEN)
        else:
            raise Unmet(condition)

    def _suggest(self, conditions: Iterable[Term]) -> None:
        if self.mode is Mode.ASK:
            self.algebra.progress.suggestions.update(dict.fromkeys(filter(None, map(self._assumable, conditions))))

    def _assumable(self, condition: Term) -> Term | None:
        """The condition for every index, if it is about a symbol and not plainly false, even for the first index."""
        variables = self.algebra.variables
        closed = variables.closed(condition) if condition.free else None
        if closed is None or condition.op != "rel":
            return closed
        domains = {symbol: variables.bound[symbol].domain for symbol in condition.free if symbol in variables.bound}
        first = {symbol: domain.args[0] for symbol, domain in domains.items() if domain.op == "range"}
        return None if any(map(self.algebra.signs.rules_out, (condition, substitute(condition, first)))) else closed

    @property
    def without_trust(self) -> Mode:
        """The mode for a term that need not be defined, although the term at hand is."""
        return Mode.CHECK if self.mode is Mode.TRUST else self.mode

    @contextmanager
    def in_mode(self, mode: Mode) -> Iterator[None]:
        before, self.mode = self.mode, mode
        try:
            yield
        finally:
            self.mode = before

    def attempt(self, work: Callable[[], T], mode: Mode = Mode.CHECK) -> T | None:
        """Do something optional, adding no condition. None if it gets stuck. What a failure cites is forgotten."""
        cited, result = self.algebra.progress.cited, None
        before, self.mode, mark = self.mode, mode, len(cited)
        try:
            return (result := work())
        except Stuck:
            return None
        finally:
            self.mode = before
            if result is None or result is False:
                del cited[mark:]

    def aside(self, work: Callable[[], object], reasons: Reasons = (), mode: Mode = Mode.CHECK) -> None:
        """Attempt work that only asserts facts. What it cites stays with those facts."""
        citations = self.algebra.citations
        outer, before, mark = citations.start, self.mode, len(citations.trail)
        citations.start, self.mode = mark, mode
        citations.trail += reasons
        try:
            work()
        except Stuck:
            return
        finally:
            citations.start, self.mode = outer, before
            del citations.trail[mark:]

    def first(self, ways: Iterable[Callable[[], T | None]]) -> T | None:
        """The result of the first attempt that has one."""
        return next((result for result in map(self.attempt, ways) if result is not None), None)

    def search(self, work: Callable[[], T | None]) -> T | None:
        """Attempt the work. Unless a closed form comes of it, suggest the first conditions that stopped a rule."""
        before = len(self.pending)
        result = self.attempt(work)
        failed = result is None or (isinstance(result, Form) and result.atoms("integral", "series"))
        if failed and len(self.pending) > before:
            self._suggest(self.pending[before])
            self.suggested.append(self.pending[before])
        del self.pending[before:]
        return result
