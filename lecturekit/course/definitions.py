"""What a notebook's code defines, read without running it."""

import ast
import re
from collections.abc import Iterable, Iterator

from nbformat import NotebookNode

from lecturekit.checking.carrying import global_names


def statements(cell: NotebookNode) -> list[ast.stmt]:
    """A code cell's statements, apart from IPython's magics. There are none if it is half typed."""
    try:
        return ast.parse(re.sub(r"(?m)^[%!].*", "", cell.source)).body if cell.cell_type == "code" else []
    except (SyntaxError, ValueError):
        return []


def program(cells: Iterable[NotebookNode], name: str) -> str:
    """Only those statements of `cells` that it takes to define `name`."""
    latest = {
        bound: (i, node.lineno, _text(cell, node))
        for i, cell in enumerate(cells)
        for node in statements(cell)
        for bound in _bound_names(node)
    }
    needed, waiting = set(), [name]
    while waiting:
        if found := latest.pop(waiting.pop(), None):
            needed.add(found)
            waiting += global_names(compile(found[-1], name, "exec"))
    return "".join(f"{text}\n\n" for *_, text in sorted(needed))


def _text(cell: NotebookNode, node: ast.stmt) -> str:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return "\n".join(cell.source.split("\n")[first - 1 : node.end_lineno])


def _bound_names(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Import | ast.ImportFrom):
        yield from ((alias.asname or alias.name).partition(".")[0] for alias in node.names)
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
        yield from (part.id for part in names if isinstance(part.ctx, ast.Store))
