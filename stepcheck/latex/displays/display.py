"""What a display is laid out into: statements, each a chain of sides and the links between them."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..formula import Formula
from ..lexer.symbols import ends_operand, is_words
from ..lexer.tokens import Token
from ..wording import Caveat, Tie

_LOOSE = ("propto", "up_to_constant", "same_maximiser")
_QUALIFYING = (Tie.CONDITION, Tie.FOR_ALL, Tie.EXCEPTION, Tie.REASON)


@dataclass(eq=False, slots=True)
class Link:
    """A relation between two sides. The offsets `start` and `end` cover it and its new side."""

    symbol: str
    """A value of `symbols.RELATIONS`, or `congruent`."""
    start: int
    end: int
    row: int
    reason: str = ""
    references: tuple[str, ...] = ()
    """The labels that are cited over the relation or in its reason."""
    over: str = ""
    """What else is written over the relation, such as `!` or `def`."""
    labels: tuple[str, ...] = ()
    variables: Formula | None = None
    r"""The subscript of `\propto_{a, b}`, or the modulus of a congruence."""
    caveat: Caveat | None = None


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
    tie: Tie = Tie.NEW
    trail: str = ""
    """The words just after it."""
    caveat: Caveat | None = None
    """What stands before it, and bears on all its links."""
    introduces: bool = False
    """Whether a colon follows it."""
    in_sentence: bool = False
    r"""Whether it stands among words, as in `\intertext`, and is no more a claim than inline mathematics is."""
    braced: bool = False
    r"""Whether it is what an `\underbrace` says of its part."""
    labels: tuple[str, ...] = ()
    links: list[Link] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list, repr=False)
    cuts: list[int] = field(default_factory=list, repr=False)
    """Where each link starts and ends in `tokens`."""

    @property
    def qualifies(self) -> bool:
        """Whether it says where or why another statement holds."""
        return self.tie in _QUALIFYING

    @property
    def lacks_a_modulus(self) -> bool:
        return any(link.symbol == "equiv" for link in self.links)

    @property
    def last(self) -> str:
        return self.tokens[-1][0] if self.tokens else ""

    @property
    def is_complete(self) -> bool:
        """Whether its last side could end here."""
        return ends_operand(self.last) or self.last in ("|", r"\|") or is_words(self.last)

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

    def add_caveat(self, caveat: Caveat) -> None:
        """Words after a statement bear on the links of its last row. A loose relation has its own "up to"."""
        if not self.links:
            self.caveat = self.caveat or caveat
        for link in reversed(self.links):
            if link.row != self.links[-1].row or (link.caveat and link.caveat.denies):
                break
            if caveat.denies or (link.symbol not in _LOOSE and not (caveat.narrows and link.caveat)):
                link.caveat = caveat

    def add_modulus(self, modulus: Formula) -> None:
        """Make congruences of the links written ≡ that have no modulus yet, or else of those written =."""
        written = "equiv" if any(link.symbol in ("equiv", "congruent") for link in self.links) else "="
        for link in self.links:
            if link.symbol == written or (link.symbol == "=" and link is self.links[-1]):
                link.symbol, link.variables = "congruent", modulus
            elif link.symbol not in ("=", "congruent"):
                link.caveat = Caveat("a modulus follows a relation that is no congruence", denies=True)


@dataclass(eq=False, slots=True)
class Display:
    statements: tuple[Statement, ...]
