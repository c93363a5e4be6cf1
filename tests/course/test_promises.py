"""The notebooks and the documented programs of 0.1.0 run on today's package, without an update."""

import runpy

import pytest

from lecturekit.checking import Verdict
from lecturekit.course import cells, files
from lecturekit.live import Demo
from tests.course.running import code, run


@pytest.mark.parametrize("number", range(14))
@pytest.mark.parametrize(("edition", "status"), [("blank", "unattempted"), ("solved", "correct")])
def test_a_released_notebook(release, monkeypatch, edition, status, number):
    monkeypatch.chdir(release / edition)
    notebook = files.read(files.listing(release / edition)[number])
    _, shown = run(*code(notebook))
    assert [each.status for each in shown if isinstance(each, Verdict)] == [status] * len(cells.blank_names(notebook))
    demos = [each for each in shown if isinstance(each, Demo)]
    assert len(demos) >= sum(bool(cells.demo_of(cell)) for cell in notebook.cells) > 0
    for demo in demos:
        assert not demo.problems, demo.description
        assert edition == "blank" or "built-in" not in demo.credit


def test_the_released_programs(release, monkeypatch):
    monkeypatch.chdir(release)
    programs = sorted(release.glob("programs/*.py"))
    assert len(programs) == 4
    for program in programs:
        runpy.run_path(str(program))
    assert (release / "left_edge.pdf").read_bytes().startswith(b"%PDF")
