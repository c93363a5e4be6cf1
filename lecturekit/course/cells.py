"""The roles of a notebook's cells. A role is read from a cell's own text, so there are no tags to keep up."""

import ast
import copy
import re

from nbformat import NotebookNode

from lecturekit import exercises
from lecturekit.checking import Exercise


def exercise_of(cell: NotebookNode, method: str = "check") -> Exercise | None:
    """The exercise whose `method` this cell calls: "check" for a blank, "hint" or "key"."""
    call = _search(rf"^ex\.(\w+)\.{method}\(", cell)
    return getattr(exercises, call[1], None) if call else None


def demo_of(cell: NotebookNode) -> str | None:
    """The name of the demo that this cell shows, or "Demo" for one that it builds itself."""
    call = _search(r"^(?:\w+ = )?(?:demos\.(\w+)|(Demo))\(", cell)
    return (call[1] or call[2]) if call else None


def is_progress(cell: NotebookNode) -> bool:
    return bool(_search(r"^ex\.progress\(", cell))


def is_prediction(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("**Predict.**")


def title(notebook: NotebookNode) -> str:
    """The notebook's first heading."""
    heading = re.search(r"^# (.+)", "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown"), re.M)
    return heading[1] if heading else "Demos"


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


def without_blanks(notebook: NotebookNode) -> NotebookNode:
    """A copy in which each blank's function is None, so that the demos draw with their built-in ones."""
    notebook = copy.deepcopy(notebook)
    for cell in notebook.cells:
        if exercise := exercise_of(cell):
            cell.source = f"{exercise.reference.__name__} = None"
        elif exercise_of(cell, "hint") or exercise_of(cell, "key") or is_progress(cell):
            cell.source = ""
    return notebook


def _search(pattern: str, cell: NotebookNode) -> re.Match[str] | None:
    return re.search(pattern, cell.source, re.MULTILINE) if cell.cell_type == "code" else None
