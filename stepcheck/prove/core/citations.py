"""Which laws a proof has used.

A law goes on the trail when a rule uses it, and comes off again if the attempt fails. Whatever outlives an attempt,
such as a fact or a normal form, keeps the laws behind it, and puts them back on the trail when it is used.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from ...laws import Instance

T = TypeVar("T")
Reasons = tuple[Instance, ...]
#: The name of a law, or a law with values for its letters.
Reason = str | Instance

#: The two reasons that a report leaves out: a fact restates one that is being taken in, or says what an atom is.
GIVEN, DEFINITION = "the facts", "a definition"


class Citations:
    def __init__(self, trail: list[Instance]) -> None:
        self.trail = trail
        self.kept: dict[Hashable, Reasons] = {}
        """The laws behind each thing that an algebra remembers, if there are any."""
        self.start: int | None = None
        """Where on the trail the work began that is now asserting facts."""

    def use(self, name: str) -> None:
        """Cite a law of `stepcheck.laws`."""
        self.trail.append(Instance(name))

    def since(self, mark: int) -> Reasons:
        """The laws cited since the trail had this length. Repeats are taken off it."""
        if len(self.trail) == mark:
            return ()
        self.trail[mark:] = reasons = tuple(dict.fromkeys(self.trail[mark:]))
        return reasons

    def recall(self, key: Hashable) -> None:
        if self.kept:
            self.trail += self.kept.get(key, ())

    def first(self, rules: Iterable[Callable[..., T | None]], *args: object) -> T | None:
        """The result of the first rule that has one. What the others have cited is forgotten."""
        mark = len(self.trail)
        for rule in rules:
            if (result := rule(*args)) is not None:
                return result
            del self.trail[mark:]
        return None

    def behind(self, reason: Reason) -> Reasons:
        """The laws behind a fact that is asserted now: its reason, and those of the lemma or fact that led to it."""
        earlier = () if self.start is None else self.since(self.start)
        if reason in (GIVEN, DEFINITION):
            return earlier
        return (*earlier, Instance(reason) if isinstance(reason, str) else reason)
