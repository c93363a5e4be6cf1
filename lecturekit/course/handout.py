"""The course as linked pages that open with no kernel and no network."""

import html
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from lecturekit.checking.notes import fenced
from lecturekit.course import cells, files
from lecturekit.course.typesetting import markdown

MARK = '<meta name="generator" content="lecturekit">'
STYLE = Path(__file__).with_name("handout.css")
FOLDED_ANSWER = re.compile(r"<details>\s*<summary>Answer</summary>.*?</details>", re.DOTALL)


def write(folder: Path, solved: bool = False, source: Path = files.SOURCE) -> Iterator[str]:
    """Write a page for each notebook and an index, and yield a line of progress before each."""
    sources = files.notebooks(source)
    folder.mkdir(parents=True, exist_ok=True)
    for name in ["index", *(source.stem for source in sources)]:
        if (page := folder / f"{name}.html").exists() and MARK.encode() not in page.read_bytes():
            raise ValueError(f"{page} is not a page of ours, so it is left alone. Name another folder.")
    notebooks = {source.stem: nbformat.read(source, as_version=4) for source in sources}
    contents = "\n".join(f"- [{cells.title(notebook)}]({name}.html)" for name, notebook in notebooks.items())
    edition = "with every blank filled in" if solved else "without answers"
    introduction = f"A handout of the course, {edition}. Each picture is a still of a figure that moves in JupyterLab."
    index = markdown(f"# Local and linear regression\n\n{introduction}\n\n{contents}")
    files.write_whole(folder / "index.html", _page("Local and linear regression", index))
    for number, (name, notebook) in enumerate(notebooks.items(), 1):
        yield f"[{number}/{len(notebooks)}] {name}"
        back = '<nav><a href="index.html">Contents</a></nav>'
        files.write_whole(folder / f"{name}.html", _page(cells.title(notebook), back + body(notebook, solved) + back))
    yield f"Open {(folder / 'index.html').resolve()}"


def body(notebook: NotebookNode, solved: bool) -> str:
    """Run the notebook, and set its cells and outputs as HTML."""
    run = cells.without_blanks(notebook)
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # the kernel must be the Python that has lecturekit
    with tempfile.TemporaryDirectory() as scratch:
        quiet = ["--IPKernelApp.log_level=ERROR"]
        NotebookClient(run, store_widget_state=False, extra_arguments=quiet).execute(cwd=scratch)
    parts = []
    for cell, done in zip((cells.solved(notebook) if solved else notebook).cells, run.cells, strict=True):
        if cell.cell_type == "markdown":
            text = cell.source.replace("<details>", "<details open>") if solved else FOLDED_ANSWER.sub("", cell.source)
            parts.append(markdown(text))
        elif exercise := cells.exercise_of(cell):
            parts.append(_code(cell.source.rpartition(f"ex.{exercise.name}.check")[0]))
            parts.append(markdown(exercise.explanation) if solved else "")
        elif exercise := cells.exercise_of(cell, "hint"):
            parts.append("" if solved else markdown(f"*Hint.* {exercise.hints[0]}"))  # the later hints give it away
        elif done.source:
            is_one_call = cell.source.startswith("demos.")
            parts += ["" if is_one_call else _code(cell.source), *map(_output, done.outputs)]
    return "\n".join(parts)


def _code(source: str) -> str:
    return markdown(fenced(source, "python"))


def _output(output: NotebookNode) -> str:
    data = output.get("data", {})
    text = html.escape(output.get("text") or data.get("text/plain", ""))
    if "image/png" in data:
        caption = html.escape(output.metadata.get("image/png", {}).get("caption", ""))
        image = f'<img src="data:image/png;base64,{data["image/png"]}" alt="{text}">'
        return f"<figure>{image}<figcaption>{caption}</figcaption></figure>"
    if "text/markdown" in data:
        return markdown(data["text/markdown"])
    return data.get("text/html") or f'<pre class="output">{text}</pre>'


def _page(title: str, content: str) -> str:
    style = STYLE.read_text(encoding="utf-8") + HtmlFormatter().get_style_defs(".highlight")
    head = f'<meta charset="utf-8">{MARK}<meta name="viewport" content="width=device-width, initial-scale=1">'
    return (
        f'<!doctype html>\n<html lang="en"><head>{head}<title>{html.escape(title)}</title><style>{style}</style></head>'
        f"\n<body>\n{content}\n</body></html>\n"
    )
