"""The demos alone, one to a screen, each with its prediction behind a button."""

import html
import tempfile
from pathlib import Path

import nbformat
from jupyter_server.serverapp import ServerApp
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from traitlets.config import Config

from lecturekit.course import cells, files, serving
from lecturekit.course.typesetting import markdown

STYLE = Path(__file__).with_name("presenter.css")
OWN_PAGE = "own.ipynb"


def present(choice: str, options: list[str], source: Path = files.SOURCE) -> None:
    """Serve every notebook's demos, and open those of `choice`: a number, a part of a name, or a notebook file."""
    course = {path.name: path for path in files.notebooks(source)}
    first = find(choice)
    pages = course if first in course.values() else course | {OWN_PAGE: first}
    notebooks = {name: _read(path) for name, path in pages.items()}
    titles = {name: cells.title(notebook) for name, notebook in notebooks.items()}
    with tempfile.TemporaryDirectory(prefix="lecturekit-") as folder:
        for name, notebook in notebooks.items():
            nbformat.write(slides(notebook, _bar(name, titles), pages[name].parent), Path(folder, name))
        _serve(Path(folder), first.name if pages is course else OWN_PAGE, options)


def find(choice: str) -> Path:
    if Path(choice).is_file():
        return Path(choice).resolve()
    wanted = f"{int(choice):02}_" if choice.isdecimal() else choice.lower().replace(" ", "_").replace("-", "_")
    names = files.notebooks()
    matches = [path for path in names if path.stem[3:] == wanted] or [path for path in names if wanted in path.name]
    if len(matches) != 1:
        problem = "matches several notebooks" if matches else "is neither a file nor a notebook of the course"
        raise ValueError(f"{choice!r} {problem}. Choose from: {', '.join(path.stem for path in matches or names)}.")
    return matches[0]


def slides(notebook: NotebookNode, bar: str, home: Path) -> NotebookNode:
    """Demos and predictions. Other code runs unseen, in the folder `home`, because a demo may need what it defines."""
    kept = [new_markdown_cell(bar), new_code_cell(f"import os\nos.chdir({str(home)!r})")]
    for cell in cells.without_blanks(notebook).cells:
        if cells.is_prediction(cell):
            question = f'<details class="lk-question"><summary>Question</summary>{markdown(cell.source)}</details>'
            kept.append(new_markdown_cell(" ".join(question.split())))
        elif cell.cell_type == "code" and cell.source:
            kept.append(new_code_cell(cell.source if cells.demo_of(cell) else f"%%capture\n{cell.source}"))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=kept, metadata={"kernelspec": kernel, "title": cells.title(notebook)})


def _read(path: Path) -> NotebookNode:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook.") from None
    if not any(map(cells.demo_of, notebook.cells)):
        raise ValueError(f"{path} has no demo to present.")
    return notebook


def _bar(current: str, titles: dict[str, str]) -> str:
    """The page's style, its title, and a link to each other notebook."""
    links = "".join(
        f'<a href="./{name}" title="{html.escape(title)}">{name.partition("_")[0].removesuffix(".ipynb")}</a>'
        for name, title in titles.items()
    )
    heading = f'<nav class="lk-bar"><b>{html.escape(titles[current])}</b>{links}</nav>'
    return f"<style>\n{STYLE.read_text(encoding='utf-8')}</style>\n\n{heading}"


def _serve(folder: Path, first: str, options: list[str]) -> None:
    """Voilà's pages for the notebooks in `folder`. It runs inside Jupyter Server, because alone it has no token."""
    config = Config()
    config.ServerApp.default_url = f"/voila/render/{first}"
    config.ServerApp.open_browser = config.ServerApp.allow_root = True
    config.ServerApp.jpserver_extensions = {"voila.server_extension": True}
    # Voilà links to an icon font and to MathJax on the web. We need neither, and a dead network would stall the page.
    policy = "frame-ancestors 'self'; style-src 'self' 'unsafe-inline'; script-src 'self' 'unsafe-inline' 'unsafe-eval'"
    config.ServerApp.tornado_settings = {"headers": {"Content-Security-Policy": policy}}
    config.VoilaConfiguration.show_tracebacks = True
    ServerApp.launch_instance([*serving.shared_options(folder), *options], config=config)
