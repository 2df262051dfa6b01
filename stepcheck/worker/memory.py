"""The engines' answers, remembered by the question and not by where on the page it was asked."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass
from fractions import Fraction
from hashlib import blake2b
from typing import Any

from ..laws import Instance
from ..model import Counterexample, Outcome, Verdict
from ..terms import Head, Term
from ..working.found import Ground, Line, Reason

#: All that a stored answer can be made of, besides what JSON has.
_KINDS: dict[str, Callable[..., Any]] = {
    **{kind.__name__: kind for kind in (Outcome, Counterexample, Instance, Verdict, Term, Head, Fraction)},
    **{kind.__name__: kind for kind in (Line, Reason, Ground)},
    "tuple": lambda *items: items,
}


class Memory:
    """One file's answers. What this run does not ask for is forgotten."""

    def __init__(self, written: str | None) -> None:
        self._earlier: dict[str, Any] | None = None if written is None else json.loads(written)
        self._kept: dict[str, Any] = {}
        self._news: dict[str, Any] = {}
        self._digests: dict[Term, str] = {}

    def recall(self, key: tuple[Hashable, ...], work: Callable[[], Any]) -> Any:
        if self._earlier is None:
            return work()
        digest = _digest(self._described(key))
        if digest in self._earlier:
            answer = _decoded(self._earlier[digest])
        else:
            answer = work()
            self._earlier[digest] = _encoded(answer)
        self._news[digest] = self._earlier[digest]
        return answer

    def news(self) -> dict[str, Any]:
        """What was asked for since the last call."""
        news, self._news = self._news, {}
        self.keep(news)
        return news

    def keep(self, news: dict[str, Any]) -> None:
        self._kept |= news

    def written(self) -> str:
        return json.dumps(self._kept, separators=(",", ":"))

    def _described(self, value: Any) -> str:
        if isinstance(value, Term):
            if value not in self._digests:
                self._digests[value] = _digest(repr(value))
            return self._digests[value]
        if is_dataclass(value):
            value = tuple(getattr(value, field.name) for field in fields(value))
        return f"({','.join(map(self._described, value))})" if isinstance(value, tuple) else repr(value)


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=20).hexdigest()


def _encoded(value: Any) -> Any:
    """The value in JSON's types: one of `_KINDS` is a list of its name and its parts."""
    parts: Any
    if isinstance(value, Term):
        parts = (value.op, value.args, value.data)
    elif isinstance(value, Verdict):
        parts = (value.value,)
    elif isinstance(value, Fraction):
        parts = value.as_integer_ratio()
    elif isinstance(value, tuple):
        parts = value
    elif is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    else:
        return value
    return [type(value).__name__, *map(_encoded, parts)]


def _decoded(value: Any) -> Any:
    return _KINDS[value[0]](*map(_decoded, value[1:])) if isinstance(value, list) else value
