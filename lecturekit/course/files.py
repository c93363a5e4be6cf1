"""Finding and reading the notebooks of an edition: the course's own, or an instructor's folder."""

import json
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lecturekit.checking.writing import write_whole as write_whole

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks inside the package; a checkout has them beside it.
CHECKOUT = None if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent
SOURCE = (CHECKOUT or _PACKAGE) / "notebooks"


def notebooks(source: Path = SOURCE) -> list[Path]:
    """The notebooks of an edition, in order: the course's own, unless `source` is an instructor's folder."""
    found = sorted(source.glob("[0-9][0-9]_*.ipynb")) if source == SOURCE else listing(source)
    if not found:
        raise ValueError(f"{source} is not a folder that holds notebooks.")
    return found


def listing(folder: Path) -> list[Path]:
    """The notebooks in any folder, with week2 before week10."""
    paths = folder.glob("[!.]*.ipynb")
    return sorted(paths, key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(9), path.stem.lower()))


def find(choice: str, source: Path = SOURCE) -> Path:
    """The notebook that a number, a part of a name or a path stands for."""
    if Path(choice).is_file():
        return Path(choice).resolve()
    paths, wanted = notebooks(source), _plain(choice)
    if choice.isdecimal():
        matches = [path for path in paths if re.match(rf"\D*0*{int(choice)}(?!\d)", path.stem)]
    else:
        exact = [path for path in paths if wanted in (_plain(path.stem), _plain(path.stem).lstrip("0123456789_"))]
        matches = exact or [path for path in paths if wanted in _plain(path.name)]
    if len(matches) != 1:
        problem = "matches several notebooks" if matches else "is neither a file nor a notebook of the course"
        raise ValueError(f"{choice!r} {problem}. Choose from: {', '.join(path.stem for path in matches or paths)}.")
    return matches[0]


def _plain(name: str) -> str:
    return re.sub("[ -]", "_", name.lower())


def read(path: Path) -> NotebookNode:
    """A notebook in which every cell has an id of its own, whatever editor saved it. ValueError if it is damaged."""
    try:
        notebook = nbformat.v4.to_notebook_json(json.loads(path.read_bytes()))
        if notebook.nbformat != 4 or not all(isinstance(cell.source + cell.cell_type, str) for cell in notebook.cells):
            raise ValueError
        give_ids(notebook)
    except (ValueError, LookupError, AttributeError, TypeError, RecursionError):
        raise ValueError(f"{path} is damaged, or is not a notebook.") from None
    return notebook


def give_ids(notebook: NotebookNode) -> None:
    """Replace each id that is missing or already taken."""
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    wanted = {cell.get("id") for cell in notebook.cells}
    spare = (name for number in range(2 * len(notebook.cells)) if (name := f"cell-{number}") not in wanted)
    taken = {None}
    for cell in notebook.cells:
        if cell.get("id") in taken:
            cell.id = next(spare)
        taken.add(cell.id)


def write(path: Path, notebook: NotebookNode) -> None:
    write_whole(path, nbformat.writes(notebook) + "\n")
