"""Which of today's statements each recorded one has become."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from .formulas import Formulas
from .normal_forms import Level


class Pairing:
    """Pairs off positions in two lists of statements, the most alike first. Among equals, one that fits wins."""

    def __init__(
        self, old: Sequence[str], new: Sequence[str], formulas: Formulas, fits: Callable[[int, int], bool]
    ) -> None:
        self.pairs: dict[int, int] = {}
        self.old, self.new = dict(enumerate(old)), dict(enumerate(new))
        """Those that have no partner yet."""
        self._formulas, self._fits = formulas, fits
        self._by_key(str, lambda _: True)

    def by_meaning(self, most: Level = Level.EXPANSION) -> None:
        for level in Level:
            if level <= most:
                self._by_form(level)

    def _by_form(self, level: Level) -> None:
        term, formulas = self._formulas.term, self._formulas
        self._by_key(lambda text: formulas.form(term(text), level), lambda text: formulas.level_of(term(text)) >= level)

    def _by_key(self, key: Callable[[str], Hashable], is_eligible: Callable[[str], bool]) -> None:
        if not (self.old and self.new):
            return
        alike = defaultdict(list)
        for position, text in self.new.items():
            alike[key(text)].append(position)
        for position, text in list(self.old.items()):
            if (candidates := alike[key(text)]) and is_eligible(text):
                candidates.remove(self._choose(position, candidates))

    def by_test(self, are_alike: Callable[[str, str], bool]) -> None:
        for position, text in list(self.old.items()):
            if candidates := [at for at, other in self.new.items() if are_alike(text, other)]:
                self._choose(position, candidates)

    def _choose(self, position: int, candidates: Sequence[int]) -> int:
        fitting = (at for at in candidates if len(candidates) == 1 or self._fits(position, at))
        self.pairs[position] = chosen = next(fitting, candidates[0])
        del self.old[position], self.new[chosen]
        return chosen
