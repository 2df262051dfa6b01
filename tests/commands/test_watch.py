import json
import signal
from queue import SimpleQueue
from threading import Thread


def test_each_save_is_checked_and_a_half_written_file_is_survived(project):
    project.write("macros/all.tex", r"\newcommand{\twice}{2}")
    whole = "\\input{macros/all}\n% stepcheck: claim\n\\[ x + x = \\twice x \\]\n"
    project.write("notes.tex", whole)
    reports = SimpleQueue()

    def wait_for(status):
        while json.loads(reports.get(timeout=60))["status"] not in status:
            pass

    with project.start("verify", "notes.tex", "--watch", "--format", "json") as process:
        reader = Thread(target=lambda: [reports.put(line) for line in process.stdout])
        reader.start()
        try:
            wait_for([0])
            project.write("notes.tex", whole[:-12])
            wait_for([2, 3])
            project.write("draft", whole).replace(project.folder / "notes.tex")
            wait_for([0])
            project.write("macros/all.tex", r"\newcommand{\twice}{3}")
            wait_for([1])
        finally:
            process.send_signal(signal.SIGTERM)
            reader.join()
        assert "Traceback" not in process.stderr.read()


def test_standard_input_cannot_be_watched(project):
    assert "standard input" in project.run("verify", "-", "--watch").stderr
