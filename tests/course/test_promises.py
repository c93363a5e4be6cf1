"""The notebooks and the documented programs of 0.1.0 run on today's package, without an update."""

import runpy

import pytest

from lecturekit.course import files
from tests.course.running import assert_runs


@pytest.mark.parametrize("number", range(14))
@pytest.mark.parametrize(("edition", "status"), [("blank", "unattempted"), ("solved", "correct")])
def test_a_released_notebook(release, monkeypatch, edition, status, number):
    monkeypatch.chdir(release / edition)
    assert_runs(files.read(files.listing(release / edition)[number]), status)


def test_the_released_programs(release, monkeypatch):
    monkeypatch.chdir(release)
    programs = sorted(release.glob("programs/*.py"))
    assert len(programs) == 4
    for program in programs:
        runpy.run_path(str(program))
    assert (release / "left_edge.pdf").read_bytes().startswith(b"%PDF")
