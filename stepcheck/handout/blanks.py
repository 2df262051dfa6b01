"""What a worksheet leaves blank, and keeping those answers out of the rest of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from .. import model
from ..model import CheckedSheet, Role
from ..printing import latex
from ..printing.boxes import Box
from ..printing.formats import in_latex
from ..printing.typed import typed
from ..terms import Term, conjuncts, node, replace
from .statements import continues, has_sides, statement_of


def _is_telling(answer: Term) -> bool:
    """An answer such as `0` or `-x` cannot be kept off the page, and gives little away there."""
    return answer.size > 2 or any(part.op == "num" and part.data not in range(10) for part in answer.walk())


def _answer(statement: Term) -> Term:
    return statement.args[1] if has_sides(statement) else statement


class Blanks:
    """The steps that a worksheet leaves blank. `order` is the order in which the handout shows all steps."""

    def __init__(self, checked: CheckedSheet, order: Sequence[int]) -> None:
        self.checked, self.steps = checked, checked.sheet.steps
        self.statements = {at: statement for at in order if (statement := statement_of(checked, at))}
        self.secrets = dict(self._secrets())
        chosen = {at for at in self.statements if self.steps[at].blank}
        self.positions = chosen or self._default()

    def _secrets(self) -> Iterator[tuple[int, list[Term]]]:
        """For each step, its answer and the sides of an answer's equations, where nothing before has shown them."""
        seen = {part for assumption in self.checked.sheet.assumptions for part in assumption.walk()}
        for position, statement in self.statements.items():
            if has_sides(statement):
                seen.update(statement.args[0].walk())
            answer = _answer(statement)
            equations = [part for part in conjuncts(answer) if part.op == "rel"]
            parts = [answer, *equations, *(equation.args[1] for equation in equations)]
            yield position, [part for part in parts if _is_telling(part) and part not in seen]
            seen.update(statement.walk())

    def _default(self) -> set[int]:
        """Every other row of each chain, preferring answers that nothing else in the handout needs to show."""
        order = list(self.statements)
        shown: Counter[Term] = Counter()
        for before, position in zip([None, *order], order, strict=False):
            statement = self.statements[position]
            follows = before is not None and continues(self.checked, before, position)
            shown.update((_answer(statement) if follows else statement).walk())
        findings = [block for block in self.checked.sheet.blocks if isinstance(block, model.Finding)]
        quoted = {position for finding in findings for position in (finding.quoted, *finding.corrections)}
        free = [
            at
            for at in order
            if self.steps[at].role is Role.CLAIM and self.steps[at].blank is None and has_sides(self.statements[at])
            if at not in quoted
        ]
        new = [at for at in free if self.secrets[at]]
        chosen: set[int] = set()
        for position in [at for at in new if all(shown[part] == 1 for part in self.secrets[at])] or new or free:
            if self.steps[position].previous not in chosen:
                chosen.add(position)
        return chosen


class Mask:
    """Puts "answer (7)" wherever the answer to blank 7 would be shown."""

    def __init__(self, secrets: Mapping[str, Sequence[Term]]) -> None:
        """`secrets` has what to hide for each blank, by its number."""
        self.stand_ins = {secret: stand_in_for(number) for number in secrets for secret in secrets[number]}
        self.spellings = {_bare(latex(secret)): stand_in.data for secret, stand_in in self.stand_ins.items()}

    def term(self, term: Term) -> Term:
        return replace(term, self.stand_ins) if self.stand_ins else term

    def typed(self, source: str) -> Box:
        """A formula in prose. It is hidden whole if it spells out an answer."""
        box = typed(source)
        spelling = _bare(in_latex(box)) if self.spellings else ""
        return next((typed(hidden) for secret, hidden in self.spellings.items() if secret in spelling), box)


def stand_in_for(number: str) -> Term:
    return node("opaque", data=rf"\langle\text{{answer ({number})}}\rangle")


def _bare(formula: str) -> str:
    return re.sub(r"\\left|\\right|\\,|\\cdot(?![a-z])|\\[lr](?=vert)|[\s{}]", "", formula.replace("|", r"\vert"))
