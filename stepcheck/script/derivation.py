"""A derivation, written as a program."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import sympy as sp

from .. import model
from ..model import Role, Sheet, Step, Verdict
from ..terms import Term, conjunction, generalised, node, rel
from .chain import Chain, Result, Using, positions_of
from .definitions import define
from .display import Displayed
from .examples import Example
from .manuscript import Manuscript
from .nodes import Expression
from .places import ScriptError
from .verdicts import Verdicts, checked


class Derivation(Displayed):
    """A derivation, in the order in which its handout shows it.

    A line is a SymPy expression or a LaTeX string, and a list of equations is a system. Text may hold `$maths$` and
    references `[@label]`. Nothing is checked until `check` or `stepcheck verify`.
    """

    def __init__(self, title: str) -> None:
        self._manuscript = Manuscript(title)

    def heading(self, text: str, level: int = 2) -> None:
        """Start a section, or with `level=3` a subsection."""
        if level not in (2, 3, 4):
            raise ScriptError("a heading's level is 2, 3 or 4")
        self._manuscript.blocks.append(model.Heading(self._manuscript.text(text), level))

    def prose(self, markdown: str) -> None:
        """Add Markdown for the reader. It is not checked. Indentation is removed, as from a docstring."""
        self._manuscript.blocks.append(model.Prose(inspect.cleandoc(self._manuscript.text(markdown))))

    def assume(self, *statements: Expression, reason: str = "", label: str | None = None) -> Result:
        """State premises, which hold from here on. A premise about `x[i]` holds for every `i`."""
        manuscript = self._manuscript
        label, reason = manuscript.new_label(label), manuscript.text(reason)
        premises = [manuscript.statement(statement) for statement in statements if statement is not sp.true]
        if len(premises) < len(statements):
            manuscript.note("SymPy reduced an assumption to True, so it adds nothing")
        positions: list[int] = []
        for premise in premises:
            indices = premise.args[0].args if premise.op == "iid" else ()
            manuscript.mention(generalised(premise), parameters=indices)
            manuscript.context = manuscript.context.assume(premise)
            manuscript.assumptions[premise] = None
            positions.append(manuscript.add_step(premise, role=Role.PREMISE, reason=reason))
            manuscript.show(positions[-1], Role.PREMISE)
        return self._result(positions, label)

    def define(self, name: Expression, value: Expression, reason: str = "", *, label: str | None = None) -> Expression:
        r"""Give a value a name, and return the SymPy object that stands for it.

        The name is a symbol (`r"\bar{x}"`), its square (`r"\hat{\sigma}^2"`), a member of a family (`"r_i"`, which
        returns an `IndexedBase`) or a function (`"f(t)"`), in LaTeX or SymPy. A derivative or maximum of the name sees
        the variables in its value.
        """
        manuscript = self._manuscript
        label, reason = manuscript.new_label(label), manuscript.text(reason)
        statement, handle = define(manuscript, name, value)
        position = manuscript.add_step(statement, role=Role.DEFINITION, reason=reason)
        manuscript.show(position, Role.DEFINITION)
        self._result([position], label)
        return handle

    def chain(self, start: Expression, *, label: str | None = None) -> Chain:
        """Start a chain at an expression, an equation or a system. The label names the whole chain."""
        return Chain(self._manuscript, start, self._manuscript.term(start), self._manuscript.new_label(label))

    def claim(
        self,
        statement: Expression,
        reason: str = "",
        *,
        using: Using = (),
        label: str | None = None,
        blank: bool | None = None,
    ) -> Result:
        """State one thing to be proved. The options are those of a `Chain`'s steps."""
        manuscript = self._manuscript
        label, reason = manuscript.new_label(label), manuscript.text(reason)
        return self._claimed(manuscript.statement(statement), reason, using, label, blank)

    def solution(
        self,
        values: Mapping[Expression, Expression] | Sequence[Mapping[Expression, Expression]],
        reason: str = "",
        *,
        of: Expression,
        complete: bool = False,
        using: Using = (),
        label: str | None = None,
    ) -> Result:
        """State that the values solve an equation or a system, with any initial or boundary conditions in it.

        The unknowns are symbols, functions such as `x(t)` or sequences such as `a[n]`. A list gives several solutions.
        With `complete`, it is also to be proved that there are no others.
        """
        manuscript = self._manuscript
        label, reason = manuscript.new_label(label), manuscript.text(reason)
        given = values if isinstance(values, Sequence) else [values]
        if not given or not all(isinstance(one, Mapping) and one for one in given):
            raise ScriptError("a solution is a dictionary from unknowns to their values, such as {x(t): exp(-t)}")
        cases = [conjunction(*(rel("=", *map(manuscript.value, pair)) for pair in one.items())) for one in given]
        candidate = node("or", *cases) if cases[1:] else cases[0]
        return self._claimed(node("solves", candidate, manuscript.statement(of), data=complete), reason, using, label)

    def _claimed(self, claim: Term, reason: str, using: Using, label: str | None, blank: bool | None = None) -> Result:
        manuscript = self._manuscript
        uses = positions_of(using, manuscript)
        manuscript.mention(claim)
        position = manuscript.add_step(claim, uses, reason=reason, blank=blank)
        manuscript.show(position, position)
        return self._result([position], label)

    def cite(self, theorem: str, statement: Expression = None, *, label: str | None = None) -> Result:
        """Take a theorem on trust; every report and handout lists it. Only steps `using` it may rely on it."""
        manuscript = self._manuscript
        label, theorem = manuscript.new_label(label), manuscript.text(theorem)
        if not theorem.strip():
            raise ScriptError("name the theorem or its source")
        claim = None if statement is None else generalised(manuscript.statement(statement))
        if claim is not None:
            manuscript.mention(claim)
        position = manuscript.add_step(claim, role=Role.CITED, reason=theorem)
        manuscript.show(position, position)
        return self._result([position], label)

    def finding(
        self,
        title: str,
        line: Expression,
        *,
        verdict: Literal["refuted", "conditional", "proved"] = "refuted",
        condition: Expression = None,
        correction: Expression,
        using: Using = (),
        remark: str = "",
    ) -> None:
        """Record a line as a source printed it, with the verdict that it should get and its correction.

        The finding passes only if the checker gives that verdict and proves the correction, which is a statement, an
        earlier result, or a list of these. A `conditional` line comes with the `condition` that it needs, and is
        checked without it even if this derivation has assumed it. Line and correction may be `using` earlier results.
        """
        manuscript = self._manuscript
        if verdict not in ("refuted", "conditional", "proved"):
            raise ScriptError(f'the verdict of a finding is "refuted", "conditional" or "proved", not {verdict!r}')
        if (verdict == "conditional") != (condition is not None):
            raise ScriptError('`condition` and verdict="conditional" go together')
        title, remark = manuscript.text(title), inspect.cleandoc(manuscript.text(remark))
        quoted, uses = manuscript.statement(line), positions_of(using, manuscript)
        needed = None if condition is None else manuscript.statement(condition)
        parts = correction if isinstance(correction, list | tuple) else [correction]
        earlier = positions_of([part for part in parts if isinstance(part, Result)], manuscript)
        new = [manuscript.statement(part) for part in parts if not isinstance(part, Result)]
        if not earlier and not new:
            raise ScriptError("a finding needs a correction")
        manuscript.mention(quoted, *filter(None, [needed]), *new)
        position = manuscript.add_step(quoted, uses, expected=Verdict(verdict), expected_condition=needed)
        corrections = (*earlier, *(manuscript.add_step(claim, uses) for claim in new))
        manuscript.blocks.append(model.Finding(title, position, corrections, remark))

    def example(self, title: str, data: Mapping[Expression, Expression], show: Iterable[Expression] = ()) -> Example:
        """Evaluate formulas on a small data set, in the handout.

        `data` gives a list for each family, a number for each symbol, rows for each matrix and a formula for each
        unknown function, as in `{x: [1, 2, 3], sigma: 2, A: [[1, 0], [2, 1]], f(t): t**2}`. The upper limit of the sums
        and the sizes of the matrices may be left out.
        """
        return Example(self._manuscript, title, data, show)

    def sheet(self) -> Sheet:
        """The derivation as the checker and the handouts take it."""
        return self._manuscript.sheet()

    def check(self) -> Verdicts:
        """Check every step and finding now."""
        return checked(self._manuscript)

    def _shown(self) -> list[tuple[Step, str]]:
        chains = (block for block in self._manuscript.blocks if isinstance(block, model.Chain))
        return [(self._manuscript.steps[position], "") for chain in chains for position in chain.steps]

    def _result(self, positions: list[int], label: str | None) -> Result:
        if label is not None and not positions:
            raise ScriptError("there is nothing here to label")
        if positions:
            self._manuscript.relabel(positions[-1], label)
        return Result(self._manuscript, positions, label)
