"""The notebooks, and the roles of their cells. A role is read from a cell's own text, so there are no tags to keep."""

import ast
import copy
import re
from pathlib import Path

from nbformat import NotebookNode

from lecturekit import exercises
from lecturekit.checking import Exercise

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
SOURCE = _PACKAGE / "notebooks" if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent / "notebooks"


def notebooks() -> list[Path]:
    """The course's own notebooks, in order."""
    return sorted(SOURCE.glob("[0-9][0-9]_*.ipynb"))


def exercise_of(cell: NotebookNode, method: str = "check") -> Exercise | None:
    """The exercise whose `method` this cell calls: "check" for a blank, "hint" or "key"."""
    call = re.search(rf"^ex\.(\w+)\.{method}\(", cell.source, re.MULTILINE) if cell.cell_type == "code" else None
    return getattr(exercises, call[1]) if call else None


def demo_of(cell: NotebookNode) -> str | None:
    """The name of the demo that this cell shows."""
    call = re.match(r"demos\.(\w+)\(", cell.source) if cell.cell_type == "code" else None
    return call[1] if call else None


def is_prediction(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("**Predict.**")


def solved(notebook: NotebookNode) -> NotebookNode:
    """A copy in which each blank's function is replaced by its key."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if exercise := exercise_of(cell):
            lines = cell.source.splitlines()
            stub = next(node for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef))
            lines[stub.lineno - 1 : stub.end_lineno] = [exercise.source]
            cell.source = "\n".join(lines)
    return notebook
