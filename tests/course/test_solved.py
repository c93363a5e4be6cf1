"""The solved edition runs under nbval, as the notebooks themselves do, and every check in it says "correct"."""

import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from lecturekit import cli
from lecturekit.course import cells, files

# Records what reaches the page, to be judged by the last cell.
LISTEN = """
import warnings
from lecturekit.live import Demo
warnings.simplefilter("error", UserWarning)
warnings.simplefilter("error", RuntimeWarning)
every_demo, show = [], Demo.show
Demo.show = lambda demo: (every_demo.append(demo), show(demo))
"""
JUDGE = """
assert every_demo
for demo in every_demo:
    assert not demo.problems and "built-in" not in demo.credit, demo.description
"""


@pytest.mark.parametrize("name", [path.name for path in files.notebooks()])
def test_the_solved_edition(tmp_path, name):
    cli.main(["copy", str(tmp_path), "--solved"])
    notebook = nbformat.read(tmp_path / name, 4)
    blanks = [blank.name for cell in notebook.cells if (blank := cells.exercise_of(cell))]
    verdicts = [new_code_cell(f"assert ex.{blank}.status == 'correct'") for blank in blanks]
    notebook.cells = [new_code_cell(LISTEN), *notebook.cells, *verdicts, new_code_cell(JUDGE)]
    nbformat.write(notebook, tmp_path / name)
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "-q", name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", errors="replace")
    assert run.returncode == 0, run.stdout
