"""The first answer to an edit: the lines that it changed, checked with the text nearby."""

from stepcheck.lsp.edits import Edit, updated
from stepcheck.run import Options
from stepcheck.run.checking import check_job
from stepcheck.run.jobs import Job

CHAINS = "".join(f"$$\n{k} (a + y)\n= {k} a + {k} y\n= {k} a + {2 * k} b\n$$\n\n" for k in range(2, 40))
TEXT = f"<!-- stepcheck: define y = 2b -->\n\n{CHAINS}$$ 1 + 1 = 3 $$\n"


def refuted(record):
    return [step["line"] for step in record["steps"] if step["verdict"] == "refuted"]


def test_it_has_the_mistakes_that_the_whole_check_will_have(tmp_path):
    def checked(text, **fields):
        return check_job(Job(path, Options(), str(tmp_path), unsaved={path: text}, **fields)).record

    path, text = str(tmp_path.resolve() / "long.md"), TEXT
    for old, new, count in (("+ 60 b", "\n- 60 b", 2), ("\n- 60 b", "+ 60 b", 1), ("$$ 1 + 1 = 3 $$\n", "", 0)):
        edit = Edit.between(text, edited := text.replace(old, new))
        nearby = checked(edited, lines=edit[:2])
        assert len(nearby["steps"]) < 40
        assert refuted(updated(checked(text), edit, nearby)) == refuted(checked(edited))
        assert len(refuted(checked(edited))) == count
        text = edited


def test_an_editor_is_spared_the_chapters_in_other_files(tmp_path):
    filler = "".join(f"\\[ q_{{{k}}} \\]\n" for k in range(110))
    (tmp_path / "other.tex").write_text(f"\\chapter{{Other}}\n{filler}\\[ 1 + 1 = 3 \\]\n")
    (main := tmp_path / "main.tex").write_text(f"\\input{{other}}\n\\chapter{{Own}}\n\\[ 2 + 2 = 5 \\]\n{filler}")
    job = Job(str(main), Options(), str(tmp_path))
    assert refuted(check_job(job).record) == [112, 3]
    assert refuted(check_job(job._replace(only_own=True)).record) == [3]
