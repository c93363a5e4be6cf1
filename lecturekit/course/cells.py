"""The roles of a notebook's cells. A role is read from a cell's own text, so there are no tags to keep up."""

import ast
import copy
import re
from collections.abc import Mapping

from nbformat import NotebookNode

from lecturekit import exercises
from lecturekit.checking import Exercise, carrying
from lecturekit.course import definitions

FOLDED_ANSWER = re.compile(r"<details[^>]*>\s*<summary>\W*(?:\w+>)?(?:Answer|Solution).*?</details>", re.DOTALL | re.I)


def blank_name(cell: NotebookNode, method: str = "check") -> str | None:
    """The NAME in this cell's call of `ex.NAME.method(` or `NAME.method(`."""
    call = _search(rf"^(?:ex\.)?(\w+)\.{method}\(", cell)
    return call[1] if call else None


def blank_names(notebook: NotebookNode) -> list[str]:
    return list(dict.fromkeys(filter(None, map(blank_name, notebook.cells))))


def defined_blanks(cell: NotebookNode) -> list[str]:
    """Each NAME in `NAME = Exercise(`. Such a cell holds a key, so a page without answers leaves it out."""
    return re.findall(r"(?m)^(\w+) = (?:\w+\.)*Exercise\(", cell.source) if cell.cell_type == "code" else []


def own_programs(notebook: NotebookNode) -> dict[str, str]:
    """For each blank that the notebook itself defines, the code that does so."""
    return {
        name: definitions.program(notebook.cells[: i + 1], name)
        for i, cell in enumerate(notebook.cells)
        for name in defined_blanks(cell)
    }


def blanks(notebook: NotebookNode) -> dict[str, Exercise]:
    """The blanks that a notebook checks, by name. This runs the definitions of its own ones, and nothing else."""
    own = {}
    for name, program in own_programs(notebook).items():
        try:
            own[name] = carrying.load(program, name)
        except Exception as error:
            raise ValueError(f"the cell that defines {name} in “{title(notebook)}” fails: {error!r}") from None
    return {name: blank for name in blank_names(notebook) if (blank := _named(name, own))}


def exercise_of(cell: NotebookNode, method: str = "check", own: Mapping[str, Exercise] = {}) -> Exercise | None:
    """The exercise whose `method` this cell calls: "check" for a blank, "hint" or "key".

    Give `blanks(notebook)` as `own`, to find also those that the notebook defines.
    """
    name = blank_name(cell, method)
    return _named(name, own) if name and not defined_blanks(cell) else None


def demo_of(cell: NotebookNode) -> str | None:
    """The name of the demo that this cell shows, or "Demo" for one that it builds itself."""
    call = _search(r"^(?:\w+ = )?(?:demos\.(\w+)|(Demo))\(", cell)
    return (call[1] or call[2]) if call else None


def is_progress(cell: NotebookNode) -> bool:
    return bool(_search(r"^ex\.progress\(", cell))


def is_prediction(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("**Predict.**")


def is_answer(cell: NotebookNode) -> bool:
    """Whether the cell is a folded answer and nothing else."""
    return cell.cell_type == "markdown" and bool(FOLDED_ANSWER.fullmatch(cell.source.strip()))


def title(notebook: NotebookNode) -> str:
    """The notebook's first heading."""
    heading = re.search(r"^# (.+)", "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown"), re.M)
    return heading[1] if heading else "Demos"


def with_function(cell: NotebookNode, blank: Exercise, definition: str) -> str:
    """The text of a blank's cell, with `definition` in place of its function."""
    name = blank.reference.__name__
    for node in definitions.statements(cell):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            lines = cell.source.split("\n")
            lines[node.lineno - 1 : node.end_lineno] = [definition]
            return "\n".join(lines)
    raise ValueError(f"the cell that checks {blank.name} must be valid Python, and must hold `def {blank.signature}:`.")


def solved(notebook: NotebookNode) -> NotebookNode:
    """A copy in which each blank's function is replaced by its key."""
    notebook, own = copy.deepcopy(notebook), blanks(notebook)
    for cell in notebook.cells:
        if exercise := exercise_of(cell, "check", own):
            cell.source = with_function(cell, exercise, exercise.source)
    return notebook


def without_blanks(notebook: NotebookNode) -> NotebookNode:
    """A copy in which each blank's function is None, so that the demos draw with their built-in ones."""
    notebook, own = copy.deepcopy(notebook), blanks(notebook)
    for cell in notebook.cells:
        if exercise := exercise_of(cell, "check", own):
            cell.source = f"{exercise.reference.__name__} = None"
        elif exercise_of(cell, "hint", own) or exercise_of(cell, "key", own) or is_progress(cell):
            cell.source = ""
    return notebook


def _named(name: str, own: Mapping[str, Exercise]) -> Exercise | None:
    found = own.get(name) or getattr(exercises, name, None)
    return found if isinstance(found, Exercise) else None


def _search(pattern: str, cell: NotebookNode) -> re.Match[str] | None:
    return re.search(pattern, cell.source, re.MULTILINE) if cell.cell_type == "code" else None
