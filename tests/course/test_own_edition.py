"""An instructor's edition, made of the examples in docs/class.md, and homework through the real nbgrader."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from lecturekit import cli
from lecturekit.course import cells, files, serving
from lecturekit.live import Demo
from tests.course.running import assert_runs, code, run

PAGE = Path(__file__).parents[2] / "docs" / "class.md"
DEFINITION, STUB, DEMO = re.findall("```py(?:thon)?\n(.*?)\n```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
KEY_LINE = "np.median(y[np.abs(x - x0) < delta])"
NAME = "Week 2.ipynb"
COURSE_BLANK = [
    "from lecturekit import exercises as ex",
    "def solve_whitened(A_tilde, y_tilde):\n    return ...\n\n\nex.C1.check(solve_whitened)",
    "ex.C1.key()",
]


@pytest.fixture
def edition(tmp_path):
    sources = [DEFINITION, STUB, "MEDIAN.hint()", "MEDIAN.key()", DEMO, *COURSE_BLANK]
    answer = new_markdown_cell("<details><summary>Answer</summary>In steps.</details>")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    (folder := tmp_path / "edition").mkdir()
    files.write(folder / NAME, new_notebook(cells=[*map(new_code_cell, sources), answer], metadata=kernel))
    return folder


@pytest.mark.parametrize(("options", "status"), [([], "unattempted"), (["--solved"], "correct")])
def test_a_copy_runs(edition, tmp_path, options, status):
    cli.main(["copy", str(tmp_path / "mine"), "--from", str(edition), *options])
    shown = assert_runs(files.read(tmp_path / "mine" / NAME), status)
    (demo,) = [each for each in shown if isinstance(each, Demo)]
    assert demo.caption == "Each window is 0.20 wide."
    assert ("your local_median" in demo.credit) == (status == "correct")


def test_without_its_blanks_only_the_demo_shows(edition):
    _, shown = run(*code(cells.without_blanks(files.read(edition / NAME))))
    assert [type(each) for each in shown] == [Demo]


def test_a_plain_start_adds_nothing_to_a_copy_of_it(edition, tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "lab", lambda folder, options: None)
    cli.main(["lab", "--from", str(edition), "--port", "9000", str(tmp_path / "mine")])
    cli.main(["lab", str(tmp_path / "mine")])
    assert [path.name for path in files.listing(tmp_path / "mine")] == [NAME]


def test_any_names_are_in_their_natural_order(edition):
    shutil.copy(edition / NAME, edition / "week 10.ipynb")
    assert [path.name for path in files.notebooks(edition)] == [NAME, "week 10.ipynb"]
    assert [files.find(choice, edition).stem for choice in ("10", "2", "week-2")] == ["week 10", "Week 2", "Week 2"]


def nbgrader(folder, *words):
    done = subprocess.run([sys.executable, "-m", "nbgrader", *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_whole_course_as_homework_releases_no_key_or_answer(tmp_path):
    cli.main(["homework", str(tmp_path / "source" / "all")])
    nbgrader(tmp_path, "generate_assignment", "all", "--CourseDirectory.course_id=course")
    for path in files.notebooks():
        blanks = cells.blanks(files.read(path)).values()
        released = files.read(tmp_path / "release" / "all" / path.name)
        text = "\n".join(cell.source for cell in released.cells)
        assert sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in released.cells) == len(blanks)
        assert text.count("raise NotImplementedError()") == len(blanks)
        assert "<summary>Answer" not in text and not any(cells.blank_name(cell, "key") for cell in released.cells)
        assert [blank.name for blank in blanks if blank.source in text] == []


def test_nbgrader_marks_a_right_a_wrong_and_an_untouched_submission(edition, tmp_path):
    cli.main(["homework", str(tmp_path / "source" / "set"), "--from", str(edition), "2", "--points", "2"])
    nbgrader(tmp_path, "generate_assignment", "set", "--CourseDirectory.course_id=course")
    released = tmp_path / "release" / "set" / NAME
    assert KEY_LINE not in released.read_text(encoding="utf-8")
    answers = {
        "right": [KEY_LINE, "np.linalg.solve(A_tilde.T @ A_tilde, A_tilde.T @ y_tilde)"],
        "half": ["np.median(y)", "np.linalg.pinv(A_tilde) @ y_tilde"],
        "wrong": ["np.median(y)", "A_tilde.T @ y_tilde"],
        "untouched": [],
    }
    for student, bodies in answers.items():
        notebook = files.read(released)
        stubs = [cell for cell in notebook.cells if "raise NotImplementedError()" in cell.source]
        for cell, body in zip(stubs, bodies, strict=False):
            cell.source = cell.source.replace("raise NotImplementedError()", f"return {body}")
        (folder := tmp_path / "submitted" / student / "set").mkdir(parents=True)
        files.write(folder / NAME, notebook)
    nbgrader(tmp_path, "autograde", "set", "--CourseDirectory.course_id=course")
    with Gradebook(f"sqlite:///{tmp_path / 'gradebook.db'}", "course") as book:
        scores = {student: book.find_submission("set", student).score for student in answers}
    assert scores == {"right": 4, "half": 2, "wrong": 0, "untouched": 0}
