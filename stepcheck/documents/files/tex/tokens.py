"""TeX's input: a file as tokens, those that wait to be read before it, and the arguments that commands take."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ....latex.errors import LONGEST_EXPANSION
from ..source import DIRECTIVE, Source

#: The tokens that a document's macros may produce: this many, and so many more for each character of its files.
MOST_TOKENS, TOKENS_PER_CHARACTER = 1_000_000, 20
#: How the token starts that stands for a failure. The cause and a closing brace follow.
FAULT = "\\errmessage{"

_TOKEN = r"""( \n[ \t]*+\n\s*+ | \n?[^\\{}$%#\n]{1,400}+ | [{}$#\n] )
    | (\\[LETTERS]++) [ \t]*+ (?:\n[ \t]*+(?!\n))? | (\\.?) | (%[^\n]*+) (?:\n[ \t]*+(?!\n))?"""
_ORDINARY, _EXPL3 = (
    re.compile(_TOKEN.replace("LETTERS", letters), re.VERBOSE | re.DOTALL) for letters in ("a-zA-Z@", "a-zA-Z@_:")
)
_COMMENT = 4
_NAME = re.compile(r"\\(?:(?:begin|end) *\{([^{}]*)\}|([a-zA-Z@]+|.))", re.DOTALL)


class Missing(Exception):
    """What a command takes is not there. Nothing has been lost from the input."""


class Overflow(Exception):
    """Expansion has passed one of its limits."""


@dataclass(slots=True, eq=False)
class Use:
    """A command in a file, with the number of tokens that it may still produce."""

    name: str
    allowance: int


class Token(NamedTuple):
    """A command, a brace, `$`, `#`, a directive's comment, a blank line, or a run of other characters."""

    text: str
    source: Source
    start: int
    end: int
    use: Use | None = None
    """What produced it, if it is not the file's own text. It then stands where that command does."""

    def replaced(self, *texts: str) -> list[Token]:
        """Other tokens in the place of this one."""
        use = self.use or Use(self.text, LONGEST_EXPANSION)
        return [Token(text, self.source, self.start, self.end, use) for text in texts]

    def braced(self, tokens: Iterable[Token]) -> list[Token]:
        opener, closer = self.replaced("{", "}")
        return [opener, *tokens, closer]

    def fault(self, cause: str) -> Token:
        return self.replaced(f"{FAULT}{cause}}}")[0]

    def overflow(self, error: Overflow) -> Token:
        """The fault for a limit, after which the command in the file produces nothing more."""
        fault = self.fault(str(error))
        assert fault.use
        fault.use.allowance = -1
        return fault

    @property
    def overflowed(self) -> bool:
        return self.use is not None and self.use.allowance < 0 and self.text.startswith(FAULT)


def text_of(tokens: Iterable[Token]) -> str:
    return "".join([token.text for token in tokens])


def names_in(text: str) -> set[str]:
    """The commands in a text. An environment counts as the command of its name."""
    return {"\\" + (environment or command) for environment, command in _NAME.findall(text)}


def is_blank_line(text: str) -> bool:
    return text[0] == "\n" and text.isspace() and text.count("\n") > 1


class Budget:
    """Keeps the work on a document in proportion to its length."""

    def __init__(self) -> None:
        self._left = MOST_TOKENS

    def allow(self, characters: int) -> None:
        self._left += TOKENS_PER_CHARACTER * characters

    def spend(self, tokens: int) -> None:
        self._left -= tokens
        if self._left < 0:
            raise Overflow("the macros of this document expand past the limit")


class Input:
    """The tokens of `text`, which stands at `offset` in its source. No argument reaches past its end."""

    def __init__(self, budget: Budget, source: Source, text: str = "", offset: int = 0, position: int = 0) -> None:
        self._text, self._offset, self._position = text, offset, position
        self.budget, self.source = budget, source
        self.waiting: list[Token] = []
        """The next one is last."""
        self.read_until = offset + self._position
        """The end of the last token that was taken from the text."""
        self.closer: Token | None = None
        """What ended the last argument."""
        self._collected = 0
        """The work of the last collection, which is paid for before the next, so that no failure loses tokens."""
        self._pattern = _ORDINARY
        self._absent: set[str] = set()

    def use_expl3_names(self, wanted: bool) -> None:
        self._pattern = _EXPL3 if wanted else _ORDINARY

    def close(self) -> None:
        self._position = len(self._text)

    def take(self) -> Token | None:
        if self.waiting:
            return self.waiting.pop()
        while match := self._pattern.match(self._text, self._position):
            self._position, kind = match.end(), match.lastindex or 0
            text = match[kind]
            if kind != _COMMENT or DIRECTIVE.match(text.lstrip("%")):
                start = match.start() + self._offset
                self.read_until = end = start + len(text)
                return Token(text, self.source, start, end)
        return None

    def push(self, tokens: Sequence[Token]) -> None:
        self.waiting += reversed(tokens)

    def put_back(self, token: Token) -> None:
        """Undo the taking of a token. The text is read afresh where possible, since it may turn out to be verbatim."""
        if self.waiting or token.use or token.end != self.read_until or token.source is not self.source:
            self.waiting.append(token)
        else:
            self._position, self.read_until = token.start - self._offset, token.start

    def peek(self) -> str:
        if self.waiting:
            return self.waiting[-1].text
        state = self._position, self.read_until
        token = self.take()
        self._position, self.read_until = state
        return token.text if token else ""

    def ahead(self) -> str:
        """The next few tokens, as text."""
        return text_of(self.waiting[:-20:-1]) or self.peek()

    def single(self) -> Token | None:
        """One token as TeX counts them: a run of characters gives its first, and a run of spaces is one."""
        token = self.take()
        if not token or token.text[0] in "\\%" or len(token.text) == 1 or is_blank_line(token.text):
            return token
        text, source, start, end, use = token
        length = len(text) - len(text.lstrip()) or 1
        if length == len(text):
            return token
        self.put_back(Token(text[length:], source, start if use else start + length, end, use))
        return Token(text[:length], source, start, end if use else start + length, use)

    def visible(self) -> Token | None:
        """The next single token that is no space."""
        while (token := self.single()) and token.text.isspace() and not is_blank_line(token.text):
            pass
        return token

    def skip(self, text: str) -> bool:
        """Take this token if it is next."""
        token = self.visible()
        if token and token.text != text:
            self.put_back(token)
        return token is not None and token.text == text

    def collect(self, is_last: Callable[[Token], bool], singly: bool = False) -> list[Token]:
        """The tokens up to and with the last. If there is no such, they all stay in the input."""
        self.budget.spend(self._collected)
        take = self.single if singly else self.take
        found: list[Token] = []
        while token := take():
            found.append(token)
            if is_last(token):
                self.closer, self._collected = token, len(found)
                return found
        self.push(found)
        self.budget.spend(len(found))
        raise Missing

    def argument(self) -> list[Token]:
        """A group without its braces, or one token."""
        first = self.visible()
        if first and first.text == "}":
            self.put_back(first)
        if not first or first.text == "}":
            raise Missing
        if first.text != "{":
            return [first]
        depth = 1

        def closes(token: Token) -> bool:
            nonlocal depth
            depth += (token.text == "{") - (token.text == "}")
            return not depth

        return self.collect(closes)[:-1]

    def until(self, closer: Sequence[str], opener: str = "") -> list[Token]:
        """What stands before these single tokens, outside all braces and all pairs that `opener` begins."""
        depth = pairs = 0
        seen: list[str] = []

        def closes(token: Token) -> bool:
            nonlocal depth, pairs
            seen.append(text := " " if token.text.isspace() else token.text)
            if not depth and text == closer[-1] and seen[-len(closer) :] == [*closer]:
                pairs -= 1
            pairs += not depth and text == opener
            depth += (text == "{") - (text == "}")
            return pairs < 0 or depth < 0

        found = self.collect(closes, singly=True)
        if depth < 0:
            self.push(found)
            raise Missing
        return _unbraced(found[: -len(closer)])

    def optional(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        return self.until([closer]) if self.skip(opener) else None

    def skip_delimited(self, reach: int) -> None:
        r"""Pass over verbatim text in braces, or between two of one character as in `\verb*|x|`."""
        if self.waiting:
            opener = first.text[0] if (first := self.single()) else ""
            self.push(first.replaced(first.text[1:]) if first and first.text[1:] else [])
        else:
            self._position += self._text.startswith("*", self._position)
            opener = self._text[self._position : self._position + 1]
            self._position += len(opener)
        if opener.strip():
            self.skip_verbatim("}" if opener == "{" else opener, reach)

    def skip_verbatim(self, closer: str, reach: int | None = None) -> bool:
        """Pass over characters, whatever they are, to the end of the closer. If it does not come, nothing is passed.

        With a `reach`, it has to come within so many, and on this line.
        """
        if self.waiting:
            tail = ""
            for count, token in enumerate(reversed(self.waiting), 1):
                if (at := (tail + token.text).find(closer)) >= 0:
                    rest = (tail + token.text)[at + len(closer) :]
                    self.waiting[-count:] = token.replaced(rest) if rest else []
                    return True
                tail = (tail + token.text)[-len(closer) :]
            self.budget.spend(len(self.waiting))
            return False
        limit = None if reach is None else self._position + reach
        if reach and (line_end := self._text.find("\n", self._position, limit)) >= 0:
            limit = line_end
        if closer in self._absent or (at := self._text.find(closer, self._position, limit)) < 0:
            self._absent.update(() if reach else (closer,))
            return False
        self._position = at + len(closer)
        self.read_until = self._position + self._offset
        return True


def _unbraced(tokens: list[Token]) -> list[Token]:
    """TeX takes the braces off a delimited argument that is one group."""
    depth = 0
    for count, token in enumerate(tokens, 1):
        depth += (token.text == "{") - (token.text == "}")
        if not depth:
            return tokens[1:-1] if 1 < count == len(tokens) else tokens
    return tokens
