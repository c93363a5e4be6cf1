"""Running a notebook's code in this process, which is far quicker than starting a kernel."""

import itertools
import linecache

from lecturekit import capture
from lecturekit.checking import Verdict
from lecturekit.course import cells
from lecturekit.live import Demo

RUNS = itertools.count()


def run(*sources):
    """Run each text as a cell of one new notebook, and return its names and all that it displayed."""
    names = {"__name__": "__main__"}
    with capture.capturing() as captured:
        for source in sources:
            filename = f"<cell {next(RUNS)}>"
            linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
            exec(compile(source, filename, "exec"), names)
    assert captured.warnings == []
    return names, captured.displayed


def code(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def assert_runs(notebook, status):
    """Every check gives `status`, and every demo draws: with the notebook's own functions if they are correct."""
    _, shown = run(*code(notebook))
    assert [each.status for each in shown if isinstance(each, Verdict)] == [status] * len(cells.blank_names(notebook))
    demos = [each for each in shown if isinstance(each, Demo)]
    assert len(demos) >= sum(bool(cells.demo_of(cell)) for cell in notebook.cells) > 0
    for demo in demos:
        assert not demo.problems, demo.description
        assert status != "correct" or "built-in" not in demo.credit
    return shown
