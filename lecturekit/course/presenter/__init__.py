"""The demos alone, one to a screen, for a projector: question, demo, answer, next."""

import tempfile
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lecturekit.course import cells, files
from lecturekit.course.presenter import server, slides

OWN_PAGE = "own.ipynb"


def present(choice: str, options: list[str], source: Path = files.SOURCE) -> None:
    """Serve every notebook's demos, and open those of `choice`: a number, a part of a name, or a notebook file."""
    course = {path.name: path for path in files.notebooks(source)}
    first = find(choice, source)
    pages = course if first in course.values() else course | {OWN_PAGE: first}
    notebooks = {name: _read(path) for name, path in pages.items()}
    titles = {name: cells.title(notebook) for name, notebook in notebooks.items()}
    with tempfile.TemporaryDirectory(prefix="lecturekit-") as folder:
        for name, notebook in notebooks.items():
            nbformat.write(slides.deck(notebook, name, titles, pages[name].resolve().parent), Path(folder, name))
        server.serve(Path(folder), first.name if pages is course else OWN_PAGE, options)


def find(choice: str, source: Path = files.SOURCE) -> Path:
    if Path(choice).is_file():
        return Path(choice).resolve()
    wanted = f"{int(choice):02}_" if choice.isdecimal() else choice.lower().replace(" ", "_").replace("-", "_")
    names = files.notebooks(source)
    matches = [path for path in names if path.stem[3:] == wanted] or [p for p in names if wanted in p.name.lower()]
    if len(matches) != 1:
        problem = "matches several notebooks" if matches else "is neither a file nor a notebook of the course"
        raise ValueError(f"{choice!r} {problem}. Choose from: {', '.join(path.stem for path in matches or names)}.")
    return matches[0]


def _read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook.") from None
