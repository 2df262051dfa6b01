"""What a command may mean, and how long a meaning lasts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from .parameters import Parameter
from .tokens import Token

if TYPE_CHECKING:
    from .expander import Expander

#: The texts of tokens, with the position of each argument as a number.
Body = tuple[str | int, ...]


@dataclass(frozen=True, eq=False)
class Macro:
    body: Body
    parameters: tuple[Parameter, ...] = ()
    robust: bool = False
    r"""Whether `\edef` leaves it alone."""
    new: bool = False
    """Whether LaTeX would have refused it if the name had been taken."""
    certain: bool = True
    """False if TeX may have left it undefined."""

    @cached_property
    def size(self) -> int:
        return sum(size_of(part) for part in self.body if isinstance(part, str))

    @cached_property
    def spelling(self) -> list[str]:
        return "".join([f"#{part}" if isinstance(part, int) else part for part in self.body]).split(" ")

    @property
    def uses_internals(self) -> bool:
        return any(isinstance(part, str) and part[0] == "\\" and "@" in part for part in self.body)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Macro) and (self.parameters, self.spelling) == (other.parameters, other.spelling)


def size_of(text: str) -> int:
    """How many tokens TeX sees in one of ours."""
    return 1 if text[0] == "\\" else len(text)


class Alias(NamedTuple):
    r"""A character, or the built-in meaning of a command, given to another by `\let`."""

    text: str


class Primitive(NamedTuple):
    run: Callable[[Expander, Token], object]
    expands: bool = True
    r"""Whether it acts inside `\edef` too."""


class Conditional(NamedTuple):
    """Its test gives None for what cannot be told from the document."""

    test: Callable[[Expander], int | None]
    numbered: bool = False
    r"""Whether the test gives the number of a case, as that of `\ifcase` does."""


class Uncertain(NamedTuple):
    cause: str = "depends on a condition that only TeX can decide"


Meaning = Macro | Alias | Primitive | Conditional | Uncertain
_Changes = dict[str, Meaning | None]


@dataclass(eq=False)
class Alternatives:
    """Stretches of the input of which TeX runs one, and it is not known which."""

    before: _Changes = field(default_factory=dict)
    outcomes: list[_Changes] = field(default_factory=list)


class Scopes:
    """The meaning of each command, under TeX's groups."""

    def __init__(self, meanings: dict[str, Meaning]) -> None:
        self.meanings = meanings
        self._groups: list[tuple[str, dict[str, tuple[Meaning | None, int]]]] = []
        self._open: Counter[str] = Counter()
        self._global: Counter[str] = Counter()
        """How often each name has been defined globally, which outdates what a group has saved of it."""
        self._alternatives: list[Alternatives] = []

    @property
    def innermost(self) -> str:
        return self._groups[-1][0] if self._groups else ""

    def define(self, name: str, meaning: Meaning | None, globally: bool = False) -> None:
        if globally:
            self._global[name] += 1
        elif self._groups and ((saved := self._groups[-1][1]).get(name) or (None, -1))[1] != self._global[name]:
            saved[name] = self.meanings.get(name), self._global[name]
        self._set(name, meaning)

    def _set(self, name: str, meaning: Meaning | None) -> None:
        if self._alternatives:
            self._alternatives[-1].before.setdefault(name, self.meanings.get(name))
        if meaning is None:
            self.meanings.pop(name, None)
        else:
            self.meanings[name] = meaning

    def open(self, kind: str) -> None:
        self._groups.append((kind, {}))
        self._open[kind] += 1

    def close(self, kind: str) -> None:
        """End the innermost group of this kind, if there is one, and any that was left open inside it."""
        remaining = self._open[kind] - 1
        while self._open[kind] > remaining >= 0:
            closed, saved = self._groups.pop()
            self._open[closed] -= 1
            for name, (meaning, age) in saved.items():
                if age == self._global[name]:
                    self._set(name, meaning)

    def branch(self) -> Alternatives:
        self._alternatives.append(Alternatives())
        return self._alternatives[-1]

    def next_branch(self, alternatives: Alternatives) -> None:
        """Keep what this branch has defined, and start again from the meanings before it."""
        alternatives.outcomes.append({name: self.meanings.get(name) for name in alternatives.before})
        for name, meaning in list(alternatives.before.items()):
            self._set(name, meaning)

    def join(self, alternatives: Alternatives, only_new: bool = False) -> None:
        """A command keeps the meaning on which the branches agree. One that leaves it undefined has no say.

        With `only_new`, a built-in command is taken to be redefined for the branch alone.
        """
        self.next_branch(alternatives)
        if alternatives in self._alternatives[-1:]:
            self._alternatives.pop()
        for name, before in list(alternatives.before.items()):
            outcomes = [outcome.get(name, before) for outcome in alternatives.outcomes]
            found = [meaning for meaning in outcomes if meaning is not None]
            first = found[0] if found else None
            if only_new and before is None and not (isinstance(first, Macro) and first.new):
                continue
            if isinstance(first, Macro) and None in outcomes:
                first = replace(first, certain=False)
            self._set(name, first if all(meaning == first for meaning in found) else Uncertain())
