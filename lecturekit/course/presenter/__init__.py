"""The demos alone, one to a screen, for a projector: question, demo, answer, next."""

import tempfile
from pathlib import Path

import nbformat

from lecturekit.course import cells, files
from lecturekit.course.presenter import server, slides

OWN_PAGE = "own.ipynb"


def present(choice: str, options: list[str], source: Path = files.SOURCE) -> None:
    """Serve every notebook's demos, and open those of `choice`: a number, a part of a name, or a notebook file."""
    course = {path.name: path for path in files.notebooks(source)}
    first = files.find(choice, source)
    pages = course if first in course.values() else course | {OWN_PAGE: first}
    notebooks = {name: files.read(path) for name, path in pages.items()}
    titles = {name: cells.title(notebook) for name, notebook in notebooks.items()}
    with tempfile.TemporaryDirectory(prefix="lecturekit-") as folder:
        for name, notebook in notebooks.items():
            nbformat.write(slides.deck(notebook, name, titles, pages[name].resolve().parent), Path(folder, name))
        server.serve(Path(folder), first.name if pages is course else OWN_PAGE, options)
