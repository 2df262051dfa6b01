"""Which files `stepcheck handout` writes, and which it leaves alone."""

import os
import re
import subprocess
import sys

import pytest

from stepcheck.handout.files import write_all

TRUE = 'd.chain((a + b) ** 2).equals(a**2 + 2 * a * b + b**2, "multiply out")'
FALSE = "d.chain((a + b) ** 2).equals(a**2 + b**2)"
PLOT = 'd.example("Two", {x: [1, 2]}).plot("A line", x=a, y=b, between=(0, 1), curves={"line": 2 * a})'
PAGE = "# Squares\n\n$$(a + b)^2 = a^2 + 2ab + b^2$$\n"


def test_each_format_is_named_after_the_input(desk):
    desk.handout(desk.script(TRUE), "--to", "md,tex,html,pdf")
    assert desk.written() == ["notes.html", "notes.md", "notes.pdf", "notes.tex"]


@pytest.mark.parametrize(("body", "status"), [(FALSE, 1), ("d.chain(sp.sqrt(a**2)).equals(a)", 3), ("1 / 0", 2)])
def test_what_does_not_verify_leaves_the_old_handout(desk, body, status):
    desk.handout(desk.script(TRUE))
    old = desk.source("notes.md")
    assert desk.run("handout", desk.script(body)) == status
    assert "no handout was written" in desk.output
    assert desk.source("notes.md") == old


def test_a_finding_that_fails_stops_the_handout(desk):
    script = desk.script(
        'd.finding("Fine", equation((a + b) ** 2, a**2 + 2 * a * b + b**2), correction=equation(a, a))'
    )
    assert desk.run("handout", script) == 1
    assert desk.written() == []


def test_one_bad_file_does_not_stop_the_others(desk):
    assert desk.run("handout", desk.script(FALSE, "bad.py"), desk.script(TRUE, "good.py"), "--to", "md") == 1
    assert desk.written() == ["good.md"]


def test_an_input_is_never_overwritten(desk):
    page = desk.write("notes.md", PAGE)
    assert desk.run("handout", page, "--out", ".") == 2
    assert "it is an input" in desk.output
    assert page.read_text() == PAGE


def test_a_foreign_file_stops_every_format(desk):
    desk.write("build/notes.html", "mine")
    assert desk.run("handout", desk.script(TRUE)) == 2
    assert "stepcheck did not make it" in desk.output
    assert (desk.written(), desk.source("notes.html")) == (["notes.html"], "mine")


def test_a_handout_that_was_edited_is_kept(desk):
    desk.handout(desk.script(TRUE))
    edited = desk.write("build/notes.tex", desk.source("notes.tex").replace("Squares", "My squares"))
    assert desk.run("handout", "notes.py") == 2
    assert "was edited" in desk.output
    assert "My squares" in edited.read_text()


def test_our_own_files_are_replaced_even_after_git_changed_their_line_ends(desk):
    desk.handout(desk.script(TRUE), "--to", "md,pdf")
    (desk.build / "notes.md").write_bytes(desk.source("notes.md").replace("\n", "\r\n").encode())
    desk.handout(desk.script(TRUE, title="Second"), "--to", "md,pdf")
    assert desk.source("notes.md").startswith("# Second")


def test_a_pdf_of_ours_is_recognised_whatever_bytes_it_holds(tmp_path):
    for version in b"1", b"2":
        write_all({tmp_path / "notes.pdf": b"%PDF " + version + b"\r\r\n\nstartxref\n0\n%%EOF"}, inputs=())
    assert re.fullmatch(rb"%PDF 2.*\nstartxref\n0\n%%EOF\n", (tmp_path / "notes.pdf").read_bytes(), re.DOTALL)


def test_inputs_with_one_name_get_different_handouts(desk):
    paths = [desk.script(TRUE, "one/notes.py"), desk.script(TRUE, "two/Notes.py"), desk.write("two/notes.md", PAGE)]
    desk.handout(*paths, "--to", "md")
    assert desk.written() == ["notes-md.md", "one-notes.md", "two-Notes-py.md"]


def test_a_folder_gives_no_handout_of_a_handout_or_of_a_page_without_steps(desk):
    desk.script(TRUE)
    desk.write("README.md", "No mathematics.")
    for _ in range(2):
        desk.handout(".", "--out", "handouts", "--to", "md")
    assert os.listdir("handouts") == ["notes.md"]


def test_output_is_the_same_in_another_process_folder_and_hash_seed(desk):
    desk.script(f"{TRUE}\n{PLOT}")
    runs = []
    for seed in "12":
        command = [sys.executable, "-m", "stepcheck", "handout", "notes.py", "--no-cache", "--to", "md,tex,html,pdf"]
        subprocess.run([*command, "--out", seed], env=os.environ | {"PYTHONHASHSEED": seed}, check=True, timeout=300)
        runs.append({path.name: path.read_bytes() for path in (desk.folder / seed).rglob("*.*")})
    assert len(runs[0]) == 6
    assert runs[0] == runs[1]


def test_pdf_without_typst_says_how_to_install_it_from_the_project(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert desk.run("handout", desk.script(TRUE), "--to", "pdf") == 2
    assert "-m pip install typst" in desk.output and "[pdf]" in desk.output and "install stepcheck" not in desk.output


def test_without_matplotlib_only_the_plots_are_left_out(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    desk.handout(desk.script(f"{TRUE}\n{PLOT}"), "--to", "md")
    assert "[plot]" in desk.output
    assert desk.written() == ["notes.md"] and "Example: Two" in desk.source("notes.md")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "docx"], "unknown format 'docx'"),
        (["--out", "notes.py"], "is not a folder"),
        (["--templates", "nowhere"], "handout.md.j2"),
        (["--pack", "../up"], "without a folder"),
        (["--title", "Week 1"], "--pack"),
    ],
)
def test_a_wrong_call_names_its_cause(desk, arguments, cause):
    assert desk.run("handout", desk.script(TRUE), *arguments) == 2
    assert cause in desk.output


def test_a_template_replaces_the_one_of_its_name_and_still_escapes(desk):
    desk.write("mine/handout.tex.j2", "{{ title }}: {{ parts[0].counts.proved }} {{ '100%' }}")
    desk.handout(desk.script(TRUE, title="R&D"), "--templates", "mine")
    assert desk.source("notes.tex").startswith("R\\&D: 1 100\\%\n")
    assert "multiply out" in desk.source("notes.md")


@pytest.mark.parametrize("fault", ["{{ titel }}", "{% if %}", "{{ 1 / 0 }}", "{% include 'absent' %}"])
def test_a_broken_template_is_named_with_its_line(desk, fault):
    desk.write("mine/handout.html.j2", f"fine\n{fault}")
    assert desk.run("handout", desk.script(TRUE), "--templates", "mine") == 2
    assert "handout.html.j2:2" in desk.output
    assert desk.written() == []


def test_the_handout_of_one_input_is_not_replaced_by_that_of_another_with_its_name(desk):
    first, second = (desk.script("d.chain(a + a).equals(2 * a)", f"{week}/notes.py", week) for week in ("one", "two"))
    desk.handout(first, "--to", "md")
    desk.handout("one/../one/notes.py", "--to", "md")
    assert desk.run("handout", second, "--to", "md") == 2 and "made from another input" in desk.output
    assert desk.source("notes.md").startswith("# one")


def test_a_handout_that_cannot_be_written_leaves_nothing_and_names_its_target(desk):
    script = desk.script("d.chain(a + a).equals(2 * a)", "n" * 251 + ".py")  # only `.html` makes the name too long
    assert desk.run("handout", script, "--to", "md,html", "--out", "new/build") == 2
    assert f"cannot write new/build/{script.stem}.html" in desk.output
    assert not (desk.folder / "new").exists()
