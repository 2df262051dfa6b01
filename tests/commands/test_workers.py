import os
import pty
import signal
import time

import pytest

THREE_STEPS = """\
d.chain(a + a * b).equals(a * (1 + b))
d.chain((a + b) ** 2).equals(a**2 + 2 * a * b + b**2)
d.chain((a - b) ** 2).equals(a**2 - 2 * a * b + b**2)
"""
#: No claim is sure to stay too hard for the prover, so the script makes its own second step misbehave.
SABOTAGE = """\
import os; from stepcheck.checking import sheet
def outcome(claim, carried, outcome=sheet._Claim.outcome):
    if claim.step.place.line == 6 and not os.path.exists("behave"):
        with open("worker", "w") as file:
            print(os.getpid(), file=file)
        {}
    return outcome(claim, carried)
sheet._Claim.outcome = outcome
"""
ENDLESS_C_CALL = "sum(range(10**15))"


@pytest.mark.parametrize(
    ("misbehaviour", "reason"),
    [
        (ENDLESS_C_CALL, "timed out after 2 s"),
        ("os.kill(os.getpid(), 9)", "died (signal 9)"),
        ("bytearray(2_000_000_000)", "memory limit"),
        ("1 / 0", "a bug in stepcheck"),
    ],
)
def test_a_step_that_goes_wrong_costs_that_step_once(project, misbehaviour, reason):
    project.script("squares.py", THREE_STEPS + SABOTAGE.format(misbehaviour) + "print(file=open('runs', 'a'))\n")
    steps = project.steps("squares.py", "--timeout", "2")
    assert [step["verdict"] for step in steps] == ["proved", "open", "proved"]
    assert reason in steps[1]["reason"]
    assert (project.folder / "runs").read_text() == "\n"
    project.write("behave", "")
    assert project.verdicts("squares.py", "--timeout", "2") == ["proved"] * 3


def busy_worker(project):
    path = project.folder / "worker"
    for _ in range(6000):
        if path.exists() and path.read_text().endswith("\n"):
            return int(path.read_text())
        time.sleep(0.01)
    pytest.fail("the worker never reached the step")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_worker_and_no_file(project, number):
    project.script("squares.py", THREE_STEPS + SABOTAGE.format(ENDLESS_C_CALL))
    process = project.start(
        "baseline", "squares.py", "--timeout", "100", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    )
    worker = busy_worker(project)
    process.send_signal(number)
    assert process.communicate(timeout=50) == ("", "")
    assert process.returncode == 128 + number
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
    assert sorted(path.name for path in project.folder.iterdir()) == ["squares.py", "worker"]


def test_a_long_run_shows_progress_on_a_terminal(project):
    project.script("squares.py", THREE_STEPS + SABOTAGE.format("import time; time.sleep(1)"))
    screen, terminal = pty.openpty()
    project.start("verify", "squares.py", "--no-cache", stderr=terminal).communicate()
    assert b"checking: 0 of 1 files" in os.read(screen, 4096)
    assert project.run("verify", "squares.py", "--no-cache").stderr == ""


@pytest.mark.parametrize(
    ("ending", "error"),
    [
        ("raise ValueError('no data')", "bad.py:5: ValueError: no data"),
        ("def (", "bad.py:5: SyntaxError"),
        ("import sys; sys.exit(4)", "bad.py:5"),
        ("import os; os._exit(0)", "died"),
        ("input()", "EOFError"),
    ],
)
def test_a_script_that_fails_stops_no_other(project, ending, error):
    project.script("bad.py", ending + "\n" + "#" * 999)
    project.script("good.py", THREE_STEPS)
    bad, good = project.report(".", "--jobs", "1")["files"]
    assert error in bad["error"]
    assert [step["verdict"] for step in good["steps"]] == ["proved"] * 3


def test_what_a_script_prints_stays_out_of_the_report(project):
    project.script("noisy.py", THREE_STEPS + "import os, sys\nprint('one')\nos.write(1, b'two')\nsys.exit(0)\n")
    assert project.verdicts("noisy.py") == ["proved"] * 3
    assert "one\ntwo" in project.run("verify", "noisy.py").stderr


def test_a_script_may_check_itself_without_a_main_guard(project):
    path = project.script("eager.py", THREE_STEPS + "d.check()\nprint('finished')\n")
    assert project.python("eager.py").stdout.count("finished") == 1
    assert project.python("-i", input=path.read_text()).stdout.count("finished") == 1
    assert project.verdicts("eager.py") == ["proved"] * 3


def test_results_do_not_depend_on_jobs_or_hash_seeds(project):
    for k in range(1, 7):
        project.claims(f"{k}.md", *[f"(a + {k} b)^2 = a^2 + 4ab + 4b^2", r"\log(xy) = \log x + \log y"] * k)

    def run(jobs):
        project.environment["PYTHONHASHSEED"] = jobs
        return project.run("verify", ".", "-v", "--no-cache", "--jobs", jobs).stdout

    assert run("1") == run("3")


@pytest.mark.parametrize(
    "start",
    [
        "import subprocess; subprocess.Popen(['sleep', '1000'])",
        "import subprocess; subprocess.Popen('trap \"\" TERM; sleep 1000', shell=True)",
        "import os, time; os.fork() or time.sleep(1000); os._exit(1)",
    ],
    ids=["a program", "one that will not be asked", "a fork that outlives the worker"],
)
def test_what_a_script_starts_ends_with_the_run(project, start):
    """The child holds standard error, so the output has no end while it lives."""
    project.script("parent.py", f"{THREE_STEPS}{start}\n")
    assert "in 1 file" in project.run("verify", "parent.py").stdout
