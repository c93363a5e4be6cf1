"""Which edition a copy was made from. Its metadata holds a fingerprint of each cell as the course wrote it."""

import hashlib
import json
from pathlib import Path

from nbformat import NotebookNode

from lecturekit.course import cells, files

FIRST_EDITION = Path(__file__).with_name("first_edition.json")  # the copies that 0.1.0 made hold no fingerprints


def fingerprint(cell: NotebookNode) -> str:
    """The same for two cells that differ only in outputs, or in the white space that editors trim."""
    text = "\n".join([cell.cell_type, *(line.rstrip() for line in cell.source.strip().splitlines())])
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def fresh_copy(path: Path) -> NotebookNode:
    """An edition's notebook as a student gets it: without outputs, and stamped."""
    notebook = files.read(path)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        if cells.defined_blanks(cell):
            cell.metadata["jupyter"] = {"source_hidden": True}
    notebook.metadata.pop("widgets", None)
    stamp = " ".join(f"{cell.id}:{fingerprint(cell)}" for cell in notebook.cells)
    notebook.metadata["lecturekit"] = {"cells": stamp, "instructor": path.parent != files.SOURCE}
    return notebook


def original_cells(notebook: NotebookNode, name: str) -> dict[str, str]:
    """The fingerprint of each cell that the copy called `name` had when it was made, by id and in order."""
    stamp = _stamp(notebook).get("cells") or json.loads(FIRST_EDITION.read_bytes()).get(name, "")
    return dict(word.rpartition(":")[::2] for word in str(stamp).split())


def are_alike(one: NotebookNode, other: NotebookNode, name: str) -> bool:
    """Whether two copies were made from the same text, whatever was done to them since."""
    return [*original_cells(one, name).values()] == [*original_cells(other, name).values()]


def is_from_an_instructor(notebook: NotebookNode) -> bool:
    return bool(_stamp(notebook).get("instructor"))


def _stamp(notebook: NotebookNode) -> dict:
    stamp = notebook.metadata.get("lecturekit")
    return stamp if isinstance(stamp, dict) else {}
