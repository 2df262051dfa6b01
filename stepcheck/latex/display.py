"""What a display is laid out into: statements, each a chain of sides and the links between them."""

from __future__ import annotations

from dataclasses import dataclass, field

from .formula import Formula
from .tokens import Token


@dataclass(eq=False, slots=True)
class Link:
    """A relation between two sides. The offsets `start` and `end` cover it and its new side."""

    symbol: str
    """A value of `symbols.RELATIONS`."""
    start: int
    end: int
    row: int
    opens_row: bool
    reason: str = ""
    references: tuple[str, ...] = ()
    """The labels that are cited over the relation or in its reason."""
    over: str = ""
    """What else is written over the relation, such as `!` or `def`."""
    labels: tuple[str, ...] = ()
    variables: Formula | None = None
    r"""The subscript of `\propto_{a, b}`."""


@dataclass(eq=False, slots=True)
class Statement:
    """A chain of sides with a link between each two, or a bare expression."""

    row: int
    start: int
    end: int
    arrow: str | None = None
    """How it follows from the statement before: `=>`, `<=>` or `<=`."""
    lead: str = ""
    """The words just before it."""
    qualifies: bool = False
    """Whether it says where or why the statement before holds."""
    trail: str = ""
    """The words just after it."""
    labels: tuple[str, ...] = ()
    links: list[Link] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list, repr=False)
    cuts: list[int] = field(default_factory=list, repr=False)
    """Where each link starts and ends in `tokens`."""

    @property
    def sides(self) -> tuple[Formula, ...]:
        """The first is empty if the display starts with a relation."""
        cuts = [0, *self.cuts, len(self.tokens)]
        offsets = [self.start, *[link.end for link in self.links]]
        return tuple([Formula(self.tokens[cuts[2 * at] : cuts[2 * at + 1]], end) for at, end in enumerate(offsets)])

    @property
    def whole(self) -> Formula:
        return Formula(self.tokens, self.start)

    def add(self, tokens: list[Token]) -> None:
        self.tokens += tokens
        if tokens[-1][2] > self.end:
            self.end = tokens[-1][2]
            if self.links:
                self.links[-1].end = self.end

    def add_link(self, link: Link, tokens: list[Token]) -> None:
        link.labels = () if self.links else self.labels
        link.variables = Formula(tokens[3:-1]) if tokens[3:-1] else None
        self.links.append(link)
        self.cuts += (len(self.tokens), len(self.tokens) + len(tokens))
        self.add(tokens)

    def add_labels(self, labels: tuple[str, ...]) -> None:
        self.labels += labels
        if self.links:
            self.links[-1].labels += labels


@dataclass(eq=False, slots=True)
class Display:
    statements: tuple[Statement, ...]
