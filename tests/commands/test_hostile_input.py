import pytest

from benchmarks.inputs import hostile

TRUE_STEP = "\n% stepcheck: claim\n\\[ (u+v)^2 = u^2 + 2uv + v^2 \\]\n"


@pytest.mark.parametrize("name", hostile())
def test_unreasonable_input_costs_no_other_step(project, name):
    project.write("itself.tex", hostile()[name] + TRUE_STEP)
    [file] = project.report("itself.tex", "--timeout", "3")["files"]
    *others, last = file["steps"]
    assert last["verdict"] == "proved"
    assert others or file["notes"]
    assert not any(step["verdict"] == "proved" or "a bug in stepcheck" in step["reason"] for step in others)
