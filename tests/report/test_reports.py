"""How outcomes are put into words, on sheets whose outcomes are given."""

from dataclasses import replace

from stepcheck.model import CheckedSheet, Counterexample, Finding, Outcome, Place, Reading, Sheet, Step, Verdict
from stepcheck.report.github import as_annotations
from stepcheck.report.messages import messages_of
from stepcheck.report.recording import record_of
from stepcheck.report.records import exit_status
from stepcheck.report.terminal import text_report
from stepcheck.terms import rel, sym

x, y = sym("x"), sym("y")
PROVED = Outcome(Verdict.PROVED, rules=("linearity of sums",))
REFUTED = Outcome(Verdict.REFUTED, counterexample=Counterexample((("x", "1"),), "2", "3"), hint="likely slip: a sign")


def step(line=50, source="&= y", column=4, cell=None, path="notes.md", **fields):
    reading = Reading(rel("=", x, y), inferences=("x is a scalar",))
    return Step(Place(path, line, column, line, cell, source), (reading,), **fields)


def record(*pairs, blocks=()):
    steps, outcomes = zip(*pairs, strict=True)
    return record_of(steps[0].place.path, [CheckedSheet(Sheet("", steps, blocks), outcomes)])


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


def test_a_condition_is_written_as_its_file_would_state_it():
    conditional = Outcome(Verdict.CONDITIONAL, conditions=(rel(">", x, 0),))
    assert "add: <!-- stepcheck: assume x > 0 -->" in text((step(), conditional))
    assert "add: % stepcheck: assume x > 0" in text((step(path="notes.tex"), conditional))
    assert 'assume(r"x > 0")' in text((step(path="notes.py"), conditional))


def test_control_characters_stay_harmless():
    shown = text((step(source="y \x1b[2J\x9b\u202e\r", path="a\n::error::b.md"), replace(REFUTED, hint="\x07")))
    assert all(line.isprintable() and not line.startswith("::") for line in shown.split("\n"))


def test_an_annotation_cannot_be_broken_out_of():
    file = record((step(path="a,b:c%.md"), replace(REFUTED, hint="100%\n::stop-commands::x")))
    annotation, summary = as_annotations(messages_of(file), ["done"]).split("\n")
    assert annotation.startswith("::error file=a%2Cb%3Ac%25.md,line=50,endLine=50,col=4,title=refuted::")
    assert "%0A100%25 ::stop" in annotation and summary == "::notice title=stepcheck::done"


def test_a_long_run_names_the_directives_that_most_steps_lack():
    wanted = [("define y = ...",)] * 2 + [("assume x > 0",)] * 4
    lines = text(*((step(wanted=directives), Outcome(Verdict.OPEN)) for directives in wanted)).splitlines()
    assert lines[-4:-2] == [
        "  notes.md: <!-- stepcheck: assume x > 0 --> (4 steps)",
        "  notes.md: <!-- stepcheck: define y = ... --> (2 steps)",
    ]


def test_a_long_run_ends_with_the_places_of_its_mistakes():
    lines = text((step(3), REFUTED), *[(step(), Outcome(Verdict.OPEN))] * 9).splitlines()
    assert lines[-4:-2] == ["The refuted and suspect steps are at:", "  notes.md:3:4"]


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
