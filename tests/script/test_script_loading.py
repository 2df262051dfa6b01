"""Finding scripts, running them, and saying where one fails."""

import subprocess
import sys

import pytest

from stepcheck.model import InputError
from stepcheck.run.discovery import is_script
from stepcheck.script import load_script

OPENING = 'import sympy as sp\nfrom stepcheck import Derivation\nx = sp.Symbol("x")\nd = Derivation("First")\n'


@pytest.fixture
def script(tmp_path):
    def write(body, name="script.py"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(body if isinstance(body, bytes) else (OPENING + body).encode())
        return path

    return write


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (b"import stepcheck", True),
        (b"import os, stepcheck as sc", True),
        (b"def f():\n    from stepcheck.model import Sheet", True),
        (b"\xef\xbb\xbffrom stepcheck import Derivation\r\nx = (", True),
        (b"# import stepcheck", False),
        (b'"""\nimport stepcheck\n"""', False),
        (b"import stepchecker", False),
        (b"from .stepcheck import x", False),
        (b"stepcheck = (", False),
        (b"\x00\xffstepcheck", False),
    ],
)
def test_a_script_is_a_file_that_imports_stepcheck(script, source, expected):
    assert is_script(script(source)) is expected


def test_finding_a_script_does_not_run_it_or_load_sympy(script):
    path = script("raise SystemExit(7)")
    code = f"import sys, stepcheck.run.discovery as s; print(s.is_script({str(path)!r}), 'sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "True False\n"


def test_every_derivation_is_found_in_order(script):
    path = script('def main():\n    Derivation("Second")\nif __name__ == "__main__":\n    main()\n')
    assert [sheet.title for sheet in load_script(path)] == ["First", "Second"]


def test_steps_point_to_their_calls(script):
    path = script('(d.chain(x)\n  .equals(x + 1)\n  .equals(\n    x + 2))\né = "é"; d.claim(x > 0)\n')
    places = [step.place for step in load_script(path)[0].steps]
    assert [(place.line, place.end_line, place.column) for place in places] == [(6, 6, 4), (7, 8, 4), (9, 9, 10)]
    assert (places[0].path, places[0].excerpt) == (str(path), "  .equals(x + 1)")


def test_a_changed_script_is_read_afresh(script):
    load_script(script("d.claim(x > 0)"))
    assert load_script(script("d.claim(x > 1)"))[0].steps[0].place.excerpt == "d.claim(x > 1)"


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(script):
    clean = load_script(script("d.claim(x > 0)\n"))
    assert load_script(script(("\ufeff" + OPENING + "d.claim(x > 0)\n").replace("\n", "\r\n").encode())) == clean


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\nd.chain(x", "6: SyntaxError: '(' was never closed"),
        ("def f():\n    return 1 / 0\nf()", "6: ZeroDivisionError: division by zero"),
        ("d.chain(y)", "5: NameError: name 'y' is not defined"),
        ("sp.Sum(x)", "5: ValueError: "),
        ("d.claim(x == 1)", "5: this is Python's False"),
        ("import sys; sys.exit(3)", "5: the script exited with 3"),
        ("raise BaseException('stop')", "5: BaseException: stop"),
        ("d.chain(x)", "5: this chain has no step"),
        ("d.prose('See [@nowhere].')", "5: nothing is labelled 'nowhere'"),
    ],
)
def test_a_failure_gives_file_line_and_cause(script, body, message):
    path = script(body)
    with pytest.raises(InputError) as failure:
        load_script(path)
    assert str(failure.value).startswith(f"{path}:{message}")


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match=r"gone\.py.*No such file"):
        load_script(tmp_path / "gone.py")


def test_a_script_may_exit_quietly_and_print(script, capsys):
    assert len(load_script(script("print('hello')\nraise SystemExit"))) == 1
    assert capsys.readouterr() == ("", "hello\n")


def test_each_script_imports_its_own_neighbours_but_not_their_derivations(script):
    titles, search_path = [], list(sys.path)
    for folder in ("one", "two"):
        script(f"TITLE = {folder!r}", f"{folder}/shared.py")
        titles += [
            sheet.title for sheet in load_script(script("import shared\nDerivation(shared.TITLE)", f"{folder}/a.py"))
        ]
    assert titles == ["First", "one", "First", "two"]
    assert sys.path == search_path


def test_a_module_from_another_folder_is_imported_afresh(script):
    titles = []
    for title in ("one", "two"):
        folder = script(f"TITLE = {title!r}", "library/common.py").parent
        path = script(f"import sys\nsys.path.append({str(folder)!r})\nimport common\nDerivation(common.TITLE)")
        titles.append(load_script(path)[1].title)
    assert titles == ["one", "two"]
    assert load_script(path)[0].inputs == (str(folder / "common.py"),)


def test_an_imported_derivation_is_checked_if_the_script_goes_on_with_it(script):
    script("d.claim(x**2 >= 0)", "start.py")
    (sheet,) = load_script(script(b"from start import d, x\nd.claim(x > 0)"))
    assert [step.place.line for step in sheet.steps] == [5, 2]


def test_a_derivation_made_in_a_thread_is_found(script):
    path = script("import threading\nt = threading.Thread(target=Derivation, args=['Second'])\nt.start()\nt.join()")
    assert [sheet.title for sheet in load_script(path)] == ["First", "Second"]


def test_a_script_that_turns_evaluation_off_does_so_for_itself_alone(script):
    load_script(script("sp.core.parameters.global_parameters.evaluate = False"))
    assert load_script(script("assert x + x == 2 * x"))


def test_a_failure_in_an_imported_file_names_both_places(script):
    script("1 / 0", "broken.py")
    with pytest.raises(InputError, match=r"script\.py:5: in .*broken\.py:5: ZeroDivisionError"):
        load_script(script("import broken"))
