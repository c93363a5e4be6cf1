"""The solved edition, taken as a student takes the course: in order, each notebook using the earlier ones' answers."""

import os

from nbclient import NotebookClient

from lecturekit import cli
from lecturekit.checking import record
from lecturekit.course import files, updating
from tests.catalogue import EXERCISES
from tests.course.running import assert_runs


def test_every_check_passes_and_every_answer_can_be_carried_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main(["copy", ".", "--solved"])
    for path in files.listing(tmp_path):
        assert_runs(files.read(path), "correct")
    assert [name for name, blank in EXERCISES.items() if blank.yours() is blank.reference] == []


def test_in_real_kernels_a_released_copy_is_updated_and_its_solver_reaches_the_next_notebook(release):
    list(updating.update(folder := release / "solved"))
    for path in files.listing(folder)[4:6]:
        done = NotebookClient(files.read(path)).execute(cwd=folder, env=os.environ | {record.SWITCH: ""})
    outputs = [str(output.get("data")) for cell in done.cells for output in cell.get("outputs", [])]
    assert sum("**your** `weighted_least_squares`" in output for output in outputs) == 1
    entries = record.loads((folder / record.FILE_NAME).read_bytes())
    assert [entries[name].status for name in ("C1", "C2", "C3", "LLR")] == ["correct"] * 4
