"""How outcomes are put into words, on sheets whose outcomes are given."""

from dataclasses import replace

import pytest

from stepcheck.model import CheckedSheet, Counterexample, Finding, Outcome, Place, Reading, Sheet, Step, Verdict
from stepcheck.report.github import as_annotations
from stepcheck.report.messages import messages_of
from stepcheck.report.recording import record_of
from stepcheck.report.records import exit_status
from stepcheck.report.terminal import text_report
from stepcheck.terms import node, rel, sym

x, y = sym("x"), sym("y")
PROVED = Outcome(Verdict.PROVED, rules=("linearity of sums",))
REFUTED = Outcome(Verdict.REFUTED, counterexample=Counterexample((("x", "1"),), "2", "3"), hint="likely slip: a sign")


def step(line=50, source="&= y", column=4, cell=None, path="notes.md", **fields):
    reading = Reading(rel("=", x, y), inferences=("x is a scalar",))
    return Step(Place(path, line, column, line, cell, source), (reading,), **fields)


def record(*pairs, blocks=()):
    steps, outcomes = zip(*pairs, strict=True)
    return record_of(steps[0].place.path, [CheckedSheet(Sheet("", steps, blocks), outcomes)])


def needing(*conditions):
    return Outcome(Verdict.CONDITIONAL, conditions=conditions)


def text(*pairs, **options):
    return text_report([record(*pairs)], **options)


def test_a_refutation_shows_its_source_counterexample_and_hint():
    assert text((step(49), PROVED), (step(50, previous=0), REFUTED)).splitlines() == [
        "notes.md:50:4: refuted: this line does not equal the one before",
        "   50 | &= y",
        "      at x = 1: line 49 is 2, line 50 is 3",
        "      likely slip: a sign",
        "",
        "2 steps in 1 file: 1 proved, 1 refuted",
    ]


def test_only_verbose_shows_proved_steps_with_their_grounds():
    assert text((step(), PROVED)) == "1 step in 1 file: 1 proved"
    assert "by: linearity of sums\n      inferred: x is a scalar" in text((step(), PROVED), verbose=True)


def test_of_a_long_line_the_part_at_the_step_is_shown():
    source = "a + " * 5000 + "= HERE" + " + b" * 5000
    shown, pointer = text((step(source=source, column=20_001), REFUTED)).splitlines()[1:3]
    assert shown.index("= HERE") == pointer.index("^") and len(shown) < 130 and shown.count("…") == 2


def test_a_suspect_is_as_prominent_as_a_refutation():
    suspect = Outcome(Verdict.OPEN, "samples disagree", suspect="the index I is bound nowhere")
    assert "\x1b[1;31msuspect\x1b[0m: the index I is bound nowhere" in text((step(), suspect), colour=True)
    assert as_annotations(messages_of(record((step(), suspect))), []).startswith("::error ")


def test_a_notebook_step_names_its_cell():
    assert text((step(2, cell=7, path="notes.ipynb"), REFUTED)).startswith("notes.ipynb:cell 7:2:4: refuted")


def test_control_characters_stay_harmless():
    shown = text((step(source="y \x1b[2J\x9b\u202e\r", path="a\n::error::b.md"), replace(REFUTED, hint="\x07")))
    assert all(line.isprintable() and not line.startswith("::") for line in shown.split("\n"))


def test_an_annotation_cannot_be_broken_out_of():
    file = record((step(path="a,b:c%.md"), replace(REFUTED, hint="100%\n::stop-commands::x")))
    annotation, summary = as_annotations(messages_of(file), ["done"]).split("\n")
    assert annotation.startswith("::error file=a%2Cb%3Ac%25.md,line=50,endLine=50,col=4,title=refuted::")
    assert "%0A100%25 ::stop" in annotation and summary == "::notice title=stepcheck::done"


def test_what_is_no_mistake_is_summed_up_once_for_its_file():
    undecided = [(step(line), Outcome(Verdict.OPEN, "no rule")) for line in (7, 8, 9, 20)]
    conditional = [(step(1), needing(rel(">", y, 0), rel("!=", x, 0))), (step(2), needing(rel("!=", x, 0)))]
    others = [(step(3), Outcome(Verdict.ASSUMED)), (step(30), Outcome(Verdict.UNREAD, "a } is missing"))]
    assert text(*conditional, *undecided, *others).splitlines() == [
        "notes.md",
        "  takes for granted x ≠ 0, y > 0: 2 steps",
        "  not decided: lines 7-9, 20",
        "  not read: line 30 (a } is missing)",
        "",
        "-v explains each step; `stepcheck annotate` states what is taken for granted",
        "8 steps in 1 file: 1 assumed (not checked), 2 conditional, 4 open, 1 unread",
    ]
    assert text(*undecided, verbose=True).count("open: no rule") == 4


@pytest.mark.parametrize("asked", [{"claimed": True}, {"path": "notes.py"}])
def test_a_step_whose_proof_was_asked_for_is_shown_in_full(asked):
    assert ":50:4: open: no rule\n   50 | &= y" in text((step(**asked), Outcome(Verdict.OPEN, "no rule")))


def test_five_long_pages_without_a_mistake_fit_on_one_screen():
    def page(path):
        outcomes = (Outcome(Verdict.CONDITIONAL, conditions=(rel(">", x, k),)) for k in range(200))
        conditional = [(step(k, path=path), outcome) for k, outcome in enumerate(outcomes, 1)]
        return record(*conditional, *((step(2 * k, path=path), Outcome(Verdict.OPEN)) for k in range(200, 400)))

    lines = text_report([page(f"week-{k}.md") for k in range(5)]).splitlines()
    assert len(lines) < 24 and max(map(len, lines)) <= 80


def test_a_long_run_ends_with_the_places_of_its_mistakes():
    lines = text(*((step(line), REFUTED) for line in range(1, 7))).splitlines()
    assert lines[-9:-7] == ["The mistakes, shown in full above, are at:", "  notes.md:1:4"]


def test_a_finding_affects_the_status_only_when_it_fails():
    def finding(outcome):
        return record((step(expected=Verdict.REFUTED), outcome), (step(), PROVED), blocks=(Finding("A sign", 0, (1,)),))

    assert finding(REFUTED)["steps"] == []
    assert (exit_status([finding(REFUTED)]), exit_status([finding(PROVED)])) == (0, 1)
    assert "failed finding: A sign: the line is proved, not refuted" in text_report([finding(PROVED)])


def test_contradictory_assumptions_are_an_error():
    file = record((step(), Outcome(Verdict.OPEN, "the assumptions contradict each other", contradictory=True)))
    assert exit_status([file]) == 2
    assert text_report([file]).startswith("notes.md:50: error: the assumptions contradict each other")


def test_conditions_are_given_as_an_author_would_state_them():
    reading = node("opaque", data=r"\text{reading: gamma is a function}")
    steps = (step(1), needing(rel("!=", x, 0), reading)), (step(2), needing(rel(">=", -(-x - 0) / 1, 0)))
    assert '  takes for granted x > 0, "γ is a function": 2 steps' in text(*steps).splitlines()
    assert 'true if x ≠ 0, on the reading "γ is a function"' in text(*steps, verbose=True)
    assert "true if x ≥ 0" in text(*steps, verbose=True)


def test_an_equation_that_does_not_follow_names_the_lines_that_it_should_follow_from():
    example = Counterexample((("x", "1"),), "true", "false (2 against 3)")
    shown = text((step(), replace(REFUTED, counterexample=example, rests_on=(Place("notes.md", 6),))))
    assert "refuted: this does not follow from line 6\n" in shown
    assert "at x = 1: what it starts from holds, and this is false (2 against 3)\n" in shown


def test_inferences_from_one_source_share_a_line():
    inferences = ("b > 0, from the page", "y = 2x, as the page defines it", "m > 0, from the page")
    shown = text((replace(step(), readings=(Reading(rel("=", x, y), inferences=inferences),)), PROVED), verbose=True)
    assert "inferred: b > 0; m > 0, from the page\n      inferred: y = 2x, as the page defines it\n" in shown
