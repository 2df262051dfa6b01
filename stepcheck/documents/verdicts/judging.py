"""The verdict on a step of a page. A counterexample mostly shows a lack of context, so an alarm needs a ground."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ...checking.edits import Edit
from ...checking.formal import has_conditionals
from ...checking.hints import described
from ...checking.lemmas import is_alarm
from ...checking.readings import HOLDS, agrees, over_conventions
from ...elaborate.approximations import is_numerical
from ...model import Outcome, Remember, Repair, Verdict
from ...printing import latex, plain
from ...refute import BRIEF
from ...terms import FLIPPED, NEGATED, Term, ordered, rel
from ..pool.choices import Chooser, one_sided
from ..pool.hypotheses import Hypothesis, Origin
from ..quantities import counts, occurrences, shown, varied
from ..steps.written import WrittenStep
from ..text.lines import ORDERS
from .closed import is_closed
from .copies import miscopy
from .customs import custom_in
from .evidence import OF_THE_PEN
from .forms import ROUNDED, Form
from .refuting import explained
from .repairs import repair_of
from .source import source_edit
from .trials import Search, Trial

#: In how many of the closest trials a repair is sought.
_MOST_REPAIRS = 3
#: The kinds of edit that are tried on a trial other than the closest, which seldom has the repair.
_COMMON = ("sign", "index", "exponent", "factor")


class Judgement:
    def __init__(
        self,
        chooser: Chooser,
        forms: Sequence[Form],
        before: WrittenStep | None,
        earlier: Sequence[Outcome],
        remember: Remember,
    ) -> None:
        self.row, self.chooser, self.before = chooser.row, chooser, before
        self.earlier = earlier
        self.previous = None if self.row.previous is None else earlier[self.row.previous]
        carried = self.previous.carried if self.previous else ()
        bounds = tuple(one for one in carried if one.op == "member" or (one.op == "rel" and one.relation != "="))
        self.searches = [Search(chooser, form, bounds, remember) for form in forms]

    def outcome(self) -> Outcome:
        """It is proved if it is however its notation is read, and raises an alarm only if no reading may hold."""
        several = len(self.searches) > 1
        if proof := over_conventions([(one.form.convention if several else None, one.proof) for one in self.searches]):
            return self._despite(self.searches[0]) or proof
        closest = self.searches[0].closest[0]
        agreeing = [search.agreeing for search in self.searches if search.agreeing]
        if plain_agreement := [one for one in agreeing if not one.choice.premises]:
            is_equation = plain_agreement[0].choice.claim.relation == "="
            if not self.row.doubt and has_conditionals(closest.choice.written) and (alarm := self._by_repair()):
                return alarm
            return (None if self.row.doubt or is_equation else self._if_closed()) or plain_agreement[0].outcome
        if self.row.doubt:
            return self._despite_macros() or Outcome(Verdict.OPEN, self.row.doubt, found=closest.reading)
        if closest.is_approximate or (self.row.rounded and is_numerical(closest.setting.unfolded)):
            alarm = self._as_approximation()
            if closest.agrees is None and closest.choice.written.relation == "=" and self.row.continues:
                alarm = self._by_repair() or alarm
        elif not (alarm := self._by_repair() or self._by_miscopy(closest)):
            if agreeing:
                return agreeing[0].outcome
            alarm = self._by_direction(closest) or self._if_closed() or self._if_impossible()
        if alarm and is_alarm(alarm) and (custom := custom_in(closest)):
            return Outcome(Verdict.OPEN, custom, found=closest.reading)
        if alarm and is_alarm(alarm) and self.before and self._undoes_a_slip():
            line = self.before.place.line
            reason = f"it follows from the row before line {line}, so only the slip reported there stands in its way"
            return Outcome(Verdict.OPEN, reason)
        if alarm and alarm.suspect and self.before and self.row.continues and self.previous and self.previous.slip:
            return Outcome(Verdict.OPEN, f"it starts from line {self.before.place.line}, which has a slip")
        return alarm or self._open(closest)

    def _despite(self, search: Search) -> Outcome | None:
        """A row that one edit makes true by itself is not excused by undecided equations that happen to force it."""
        choice = (search.proved or search.tried[0]).choice
        granted = all(one.origin is Origin.PREMISE for one in choice.premises)
        if not self.row.continues or self.row.doubt or (granted and not self._has_a_slip(choice.values)):
            return None
        sound = (one for one in search.tried if not one.choice.premises and not self._has_a_slip(one.choice.values))
        for trial in islice(sound, _MOST_REPAIRS if self._has_a_slip(choice.hypotheses) else 1):
            edit = None if trial.choice.imbalance or trial.agrees is not False else repair_of(trial, 1)
            if edit and edit.kind in OF_THE_PEN:
                return self._repaired(trial, edit)
        return None

    def _despite_macros(self) -> Outcome | None:
        """Whatever its unknown commands stand for, a row that one slip of the pen keeps from holding is a suspect."""
        first = self.searches[0].tried[0]
        if not self.row.continues or self.row.doubt is not self.row.undefined or first.choice.imbalance:
            return None
        edit = repair_of(first, 1, OF_THE_PEN)
        return edit and self._repaired(first, edit)

    def _has_a_slip(self, hypotheses: Sequence[Hypothesis]) -> bool:
        steps = (one.step for one in hypotheses if one.step is not None and one.step < len(self.earlier))
        return any(is_alarm(self.earlier[at]) for at in steps)

    def _by_repair(self) -> Outcome | None:
        """The row before is not edited if a proof vouches for it."""
        sides = (1,) if self.previous and self.row.continues and self.previous.verdict in HOLDS else (1, 0)
        for search in self.searches:
            closest = search.closest[:_MOST_REPAIRS]
            for trial in dict.fromkeys((search.tried[0], *closest)):
                for side in sides:
                    if edit := repair_of(trial, side, None if trial is closest[0] else _COMMON):
                        return self._repaired(trial, edit)
        return None

    def _repaired(self, trial: Trial, edit: Edit) -> Outcome:
        """A name that only one side has may stand for anything, so it is a suspect and no more."""
        hint, repair = described(trial.choice.written, edit).text, self._in_source(trial.choice.written, edit)
        if not ((mended := trial.edited(edit.claim)).holds_formally or mended.holds):
            hint, repair = hint.replace("make the step true", "make the step hold at samples"), None
        elif trial.agrees is False and not (trial.unexplained or trial.setting.doubt or self.row.doubt):
            outcome = trial.verdict(thorough=True)
            if outcome.verdict is Verdict.REFUTED:
                return replace(outcome, hint=hint, slip=edit.kind, repair=repair)
        suspect = hint.removeprefix("likely slip: ")
        return replace(self._open(trial), suspect=suspect, slip=edit.kind, repair=repair)

    def _in_source(self, claim: Term, edit: Edit) -> Repair | None:
        row, old, new = self.row, claim.args[edit.side], edit.claim.args[edit.side]
        span = row.spans[edit.side] or (self.before.spans[1] if self.before and row.continues else None)
        if claim.op != "rel" and old.op == new.op == "rel" and edit.side:
            at = int(old.args[0] is new.args[0])
            span, old, new = row.spans[at], old.args[at], new.args[at]
        return span and source_edit(span, old, new, self.chooser.section.notation, self.chooser.section.apart)

    def _by_miscopy(self, closest: Trial) -> Outcome | None:
        first = self.searches[0].tried[0]
        claim = first.choice.written
        edit = miscopy(claim) if self.row.continues and claim.relation == "=" else None
        if edit is None:
            return None
        repair = self._in_source(claim, edit)
        suspect = f"this row has {shown(edit.old)} where the one before has {shown(edit.new)}"
        return replace(self._open(closest), suspect=suspect, slip=edit.kind, repair=repair)

    def _if_impossible(self) -> Outcome | None:
        """A row of a chain that always differs from the one before, so that no fact could account for it."""
        first = self.searches[0].tried[0]
        claim = first.choice.written
        if (
            not self.row.chained
            or self.row.approximate
            or claim.relation != "="
            or first.agrees is not False
            or one_sided(claim) - counts(claim)
        ):
            return None
        for order in ("<", ">"):
            apart = first.edited(rel(order, *claim.args))
            always = apart.agrees and agrees(replace(apart.reading, guesses=()), first.search.remember, BRIEF)
            if always and apart.holds:
                outcome = first.verdict(thorough=True)
                refuted = outcome.verdict is Verdict.REFUTED
                return (
                    explained(outcome, self.row, self.chooser.section.notation, first.search.remember)
                    if refuted
                    else None
                )
        return None

    def _by_direction(self, trial: Trial) -> Outcome | None:
        """An inequality whose opposite always holds."""
        claim = trial.choice.written
        if (
            claim.op != "rel"
            or claim.relation not in ORDERS
            or trial.agrees is not False
            or is_closed(trial, self.earlier)
        ):
            return None
        opposite = Term("rel", claim.args, (NEGATED if claim.relation in "<>" else FLIPPED)[claim.relation])
        first = self.searches[0].tried[0]
        if not self.row.chained and any(one.op == "rel" and len(one.free) > 1 for one in first.setting.facts):
            return None  # against what the page has supposed, it may be another case or a contradiction
        if (
            (turned := first.edited(opposite)).agrees
            and turned.outcome.verdict is Verdict.PROVED
            and not first.edited(rel("=", *claim.args)).agrees
        ):
            return replace(self._open(first), suspect=f"the opposite relation, {plain(opposite)}, holds")
        return None

    def _if_closed(self) -> Outcome | None:
        """It is closed and refuted as it is most likely read, and fails however else it is."""
        outcomes = []
        for search in self.searches:
            if closed := next((trial for trial in search.closest if is_closed(trial, self.earlier)), None):
                outcomes.append(closed.verdict(thorough=True))
            elif not outcomes or not (search.closest[0].unexplained or search.closest[0].agrees is False):
                return None
        if any(outcome.verdict is not Verdict.REFUTED for outcome in outcomes):
            return None
        return explained(outcomes[0], self.row, self.chooser.section.notation, self.searches[0].remember)

    def _as_approximation(self) -> Outcome | None:
        """Every closed trial fails. Where decimals may be rounded, only that reading counts."""
        searches = [one for one in self.searches if not self.row.rounded or ROUNDED in one.form.words] or self.searches
        trials = [trial for search in searches for trial in search.closest if is_closed(trial, self.earlier)]
        if not trials:
            return None
        outcomes = [trial.verdict(thorough=True) for trial in trials[:_MOST_REPAIRS]]
        outcome = next((one for one in outcomes if one.verdict is not Verdict.REFUTED), outcomes[0])
        if outcome.verdict is not Verdict.REFUTED:
            return outcome if outcome.verdict is Verdict.OPEN else None
        return explained(outcome, self.row, self.chooser.section.notation, searches[0].remember)

    def _undoes_a_slip(self) -> bool:
        """Whether the step before has an alarm, and this one only goes back to what the row before that said."""
        before, claim = self.before and self.before.claim, self.searches[0].form.claim
        if not (
            before
            and self.previous
            and is_alarm(self.previous)
            and before.op == claim.op
            and before.args[1:2] == claim.args[:1]
        ):
            return False
        start = self.searches[0]
        bridge = Search(
            self.chooser,
            start.form._replace(claim=claim.with_args((before.args[0], *claim.args[1:]))),
            start.conditions,
            start.remember,
        )
        return bool(bridge.proof or bridge.agreeing) or any(repair_of(trial, 0) for trial in start.closest[:1])

    def _open(self, trial: Trial) -> Outcome:
        setting, claim = trial.setting, trial.setting.unfolded
        lone = ordered((one_sided(claim) & claim.free) - varied(claim) - counts(claim) - setting.tied)
        names = sorted((next(occurrences(claim, symbol)) for symbol in lone), key=lambda name: name.size)
        wanted = setting.wanted
        if self.row.unused:
            name = shown(trial.choice.written.args[0])
            reason = f"nothing on the page derives or uses {name}; if this defines it, write :="
        elif self.row.naming:
            name = shown(trial.choice.written.args[0])
            reason = f"it gives {name} as a result, which the page does not bear out; if this defines it, write :="
        elif trial.is_approximate and not trial.unexplained:
            reason = trial.obstacle or "it fails as it stands, but may rest on something that the page does not state"
        elif setting.doubt:
            reason = setting.doubt
        elif names:
            listed = [shown(name) for name in names[:3]]
            words = " and ".join(filter(None, (", ".join(listed[:-1]), listed[-1])))
            reason = f"nothing on the page accounts for {words}, on one side only"
            fewer = min(
                filter(None, ([name for name in names if name.head in side.free] for side in claim.args)), key=len
            )
            wanted = tuple(
                rf"define {latex(name)} = \dots"
                for name in fewer[:2]
                if len(fewer) <= 2 and all(arg.op == "sym" for arg in name.args)
            )
        elif trial.agrees is None and trial.obstacle:
            reason = trial.obstacle
        elif self.row.chained or trial.choice.hypotheses or self.row.worded:
            reason = (
                self.row.worded
                or "it does not hold for all values, and may rest on a fact that the page does not state"
            )
        else:
            reason = "it may be a condition or an equation to solve, and no identity"
        return Outcome(Verdict.OPEN, reason, wanted=wanted, found=trial.reading)
