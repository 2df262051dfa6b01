"""The benchmark's claims, through the command: none may be wrong, and none may stop being decided."""

from benchmarks.claims import mark, read_claims, worst_steps, write_pages

UNDECIDED = {"traps-014c", "traps-023f"}


def test_no_claim_is_wrong_or_newly_undecided(project):
    cases = read_claims()
    write_pages(cases, project.folder)
    steps = worst_steps(project.report(".", "--no-cache", "--timeout", "60")["files"])
    marks = {case["id"]: mark(case, steps[case["id"]]["verdict"]) for case in cases}
    assert [name for name, result in marks.items() if result == "wrong"] == []
    assert {name for name, result in marks.items() if result == "missed"} - UNDECIDED == set()
