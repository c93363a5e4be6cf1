"""Notebooks as an nbgrader source assignment: each blank becomes an answer cell and a test that carries its points."""

import ast
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturekit.checking import Exercise
from lecturekit.course import cells, definitions, editions, files

POINTS = 1.0  # for each blank


def write(
    folder: Path, choices: Sequence[str] = (), source: Path = files.SOURCE, points: float = POINTS
) -> Iterator[str]:
    """Write the chosen notebooks, or all that have blanks, and yield a line for each."""
    if not 0 <= points < float("inf"):
        raise ValueError(f"--points must be zero or more, not {points}.")
    paths = [files.find(choice, source) for choice in choices] or files.notebooks(source)
    chosen = {folder / path.name: assignment(editions.fresh_copy(path), points) for path in paths}
    folder.mkdir(parents=True, exist_ok=True)
    for path, notebook in chosen.items():
        graded = sum(bool(cell.metadata.get("nbgrader", {}).get("grade")) for cell in notebook.cells)
        if os.path.lexists(path):
            yield f"{path} exists, and is left as it is."
        elif graded or choices:
            files.write(path, notebook)
            yield f"{path}: {_worth(graded * points)}."
    yield f"These hold the keys. Release what this makes of them: nbgrader generate_assignment {folder.resolve().name}"


def assignment(notebook: NotebookNode, points: float) -> NotebookNode:
    """Turn a fresh copy into the instructor's version, which has keys only where nbgrader takes them out."""
    blanks, programs = cells.blanks(notebook), cells.own_programs(notebook)
    kept, graded = [], set()
    for cell in notebook.cells:
        name = cells.blank_name(cell)
        if cells.defined_blanks(cell):
            kept.append(_without_definitions(cell))
        elif name in blanks:
            if name not in graded:
                kept += [_answer(cell, name, blanks[name]), _test(name, blanks[name], programs.get(name), points)]
            graded.add(name)
        elif cells.blank_name(cell, "hint") in programs and (blank := cells.exercise_of(cell, "hint", blanks)):
            kept.append(new_markdown_cell(blank.hint().markdown, id=cell.id))
        elif cell.cell_type == "markdown":
            cell.source = cells.FOLDED_ANSWER.sub("", cell.source).strip()
            kept.append(cell)
        elif not (cells.exercise_of(cell, "key", blanks) or cells.is_progress(cell)):
            kept.append(cell)
    notebook.cells = [cell for cell in kept if cell.source]
    del notebook.metadata["lecturekit"]
    files.give_ids(notebook)
    return notebook


def _without_definitions(cell: NotebookNode) -> NotebookNode:
    """Only the imports of a cell that defines a blank, because later cells may rely on them."""
    imports = [node for node in definitions.statements(cell) if isinstance(node, ast.Import | ast.ImportFrom)]
    return new_code_cell("\n".join(map(ast.unparse, imports)), id=cell.id)


def _answer(cell: NotebookNode, name: str, blank: Exercise) -> NotebookNode:
    (key,) = ast.parse(blank.source).body
    assert isinstance(key, ast.FunctionDef)
    lines, indent = blank.source.split("\n"), " " * key.body[0].col_offset
    head = key.body[0].end_lineno if ast.get_docstring(key) else 1
    marked = [*lines[:head], f"{indent}### BEGIN SOLUTION", *lines[head:], f"{indent}### END SOLUTION"]
    source = re.sub(rf"(?m)^(ex\.)?{name}\.check\(.*", "", cells.with_function(cell, blank, "\n".join(marked)))
    return new_code_cell(source.strip(), id=cell.id, metadata=_role(f"{name}-answer", solution=True))


def _test(name: str, blank: Exercise, program: str | None, points: float) -> NotebookNode:
    """A blank that the notebook defines has its key in its `program`, so its whole test is hidden."""
    check = f'.check({blank.reference.__name__}).status == "correct", "{name} is not correct yet"'
    source = f"# {_worth(points)}\nassert ex.{name}{check}"
    if program:
        hidden = ["from lecturekit.checking.carrying import load", f"assert load({program!r}, {name!r}){check}"]
        note = f"# {_worth(points)}. {name} is checked when your work is marked."
        source = "\n".join([note, "### BEGIN HIDDEN TESTS", *hidden, "### END HIDDEN TESTS"])
    return new_code_cell(source, id=f"{name}-test", metadata=_role(f"{name}-test", grade=True, points=points))


def _worth(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def _role(grade_id: str, solution: bool = False, grade: bool = False, **more: float) -> dict:
    role = {"grade_id": grade_id, "solution": solution, "grade": grade, "locked": grade, "task": False, **more}
    return {"nbgrader": role | {"schema_version": 3}}
