"""A page for each notebook, in the frame that the handouts and the site share."""

import base64
import io
import os
import re
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote

import matplotlib
from matplotlib.figure import Figure
from nbformat import NotebookNode

from lecturekit import live
from lecturekit.checking import record
from lecturekit.course import cells, files, outputs
from lecturekit.course.running import Result, Session
from lecturekit.course.typesetting import markdown, python
from lecturekit.live.axes import draw_axes
from lecturekit.live.layout import WIDTH, WIDTHS
from lecturekit.live.screen import Screen

COURSE = "Local and linear regression"
MARK = '<meta name="generator" content="lecturekit">'
STYLES = Path(__file__).with_name("pages.css"), Path(live.__file__).with_name("figure.css")
LESSON_LINK = re.compile(r'<a href="(?P<name>\d\d_\w+)\.html[^>]*>(?P<text>.*?)</a>')  # an edition may lack that lesson
Made = TypeVar("Made")


@dataclass(frozen=True)
class Chapter:
    path: Path
    notebook: NotebookNode

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return cells.title(self.notebook)

    def link(self, attributes: str = "", above: str = "") -> str:
        return f'<a href="{quote(self.name)}.html"{attributes}>{above}{escape(self.title)}</a>'


def chapters(source: Path) -> list[Chapter]:
    """An edition's notebooks, less the cells that make sense only in JupyterLab."""
    found = [Chapter(path.resolve(), files.read(path)) for path in files.notebooks(source)]
    for chapter in found:
        chapter.notebook.cells = [cell for cell in chapter.notebook.cells if not has_tag(cell, "jupyter-only")]
    return found


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def claim(folder: Path, names: Sequence[str]) -> None:
    """Make the folder, unless writing these pages in it would overwrite somebody else's."""
    if twice := [name for name, count in Counter(map(str.lower, names)).items() if count > 1]:
        raise ValueError(f"two pages would be named {twice[0]}.html. Rename the notebook {twice[0]}.ipynb.")
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        if (page := folder / f"{name}.html").exists() and MARK.encode() not in page.read_bytes():
            raise ValueError(f"{page} is not a page of ours, so it is left alone. Name another folder.")


def each(make: Callable[[Chapter], Made], chapters: Sequence[Chapter]) -> Iterator[tuple[str, Chapter, Made]]:
    """A line of progress, the chapter and `make(chapter)`. Other processes do the work, for it runs notebooks."""
    pool = ProcessPoolExecutor(min(os.cpu_count() or 1, len(chapters), 8), get_context("spawn"), _prepare_process)
    try:
        for number, made in enumerate(pool.map(partial(_in_its_folder, make), chapters)):
            yield f"[{number + 1}/{len(chapters)}] {chapters[number].name}", chapters[number], made
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_process() -> None:
    record.current = record.Record()  # whoever builds the pages may have a record of their own
    matplotlib.use("agg")
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")


def _in_its_folder(make: Callable[[Chapter], Made], chapter: Chapter) -> Made:
    """An instructor's notebook may read files beside it. Ours read none, and must not write into the package."""
    is_ours = chapter.path.parent == files.SOURCE.resolve()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch if is_ours else chapter.path.parent):
        return make(chapter)


def run(session: Session, chapter: Chapter, place: int, source: str) -> Result:
    result = session.run(place, source)
    if result.error and not has_tag(chapter.notebook.cells[place], "raises-exception"):
        start = source.strip().partition("\n")[0]
        raise ValueError(f"{chapter.path}: the cell that starts `{start}` failed. {outputs.explained(result.error)}")
    return result


def example(cell: NotebookNode, result: Result) -> tuple[str, str]:
    """A cell's code, unless it only calls up a demo or a note, and its output with its matplotlib figures."""
    is_one_call = result.shown and re.fullmatch(r"\w+\.[\w.]+\(.*\)", cell.source.strip())
    figures = [result.value] if isinstance(result.value, Figure) else []
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        figures += [figure for figure in map(pyplot.figure, pyplot.get_fignums()) if figure not in figures]
        pyplot.close("all")
    text = outputs.as_html(replace(result, value=None) if figures else result)
    return "" if is_one_call else python(cell.source), text + "".join(map(_picture, figures))


def _picture(figure: Figure) -> str:
    figure.savefig(file := io.BytesIO(), format="png", dpi=150, bbox_inches="tight")
    description = " ".join(["The figure that this code draws.", *(ax.get_title() for ax in figure.axes)]).strip()
    source = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
    return f'<figure><img src="{source}" alt="{escape(description)}"></figure>'


def still(screen: Screen) -> str:
    """A demo's first frame, once for a phone and once for anything wider."""
    narrow, wide = screen.still(WIDTHS[0]), screen.still(WIDTH)
    return f'<div class="lk-figure"><div class="if-narrow">{narrow}</div><div class="if-wide">{wide}</div></div>'


def stills(result: Result) -> list[str]:
    """Demos that will never move."""
    figures = []
    for demo in (shown for shown in result.shown if isinstance(shown, live.Demo)):
        demo.credit = ""  # the reader's function cannot change them
        figures.append(f'<figure class="lk-demo">{still(Screen(demo, partial(draw_axes, demo)))}</figure>')
    return figures


def contents(introduction: str, rows: Sequence[str]) -> str:
    listing = "".join(f"<li>{row}</li>" for row in rows)
    return f'{markdown(f"# {COURSE}")}{markdown(introduction)}<ol class="contents">{listing}</ol>'


def framed(chapter: Chapter, content: str, chapters: Sequence[Chapter], tools: str = "") -> str:
    """A chapter with the ways to the others: a bar above it, a list beside it, and next and previous below."""
    names = {quote(other.name) for other in chapters}
    content = LESSON_LINK.sub(lambda link: link[0] if link["name"] in names else link["text"], content)
    sections = re.findall(r'<h2 id="([^"]*)">(.*?)</h2>', content)
    inner = "".join(f'<li><a href="#{anchor}">{text}</a></li>' for anchor, text in sections)
    here = chapter.link(' aria-current="page"') + f"<ol>{inner}</ol>"
    listing = "".join(f"<li>{here if other is chapter else other.link()}</li>" for other in chapters)
    place = [other.name for other in chapters].index(chapter.name)
    turns = [other.link(' rel="prev"', "<small>Previous</small>") for other in chapters[:place][-1:]]
    turns += [other.link(' rel="next"', "<small>Next</small>") for other in chapters[place + 1 :][:1]]
    return (
        f'<header class="bar"><a href="index.html">Contents</a>{tools}</header>\n<main>\n{content}\n</main>\n'
        f'<nav class="turn" aria-label="Next and previous">{"".join(turns)}</nav>\n'
        f'<nav class="chapters" aria-label="Chapters"><a href="index.html">{COURSE}</a><ol>{listing}</ol></nav>'
    )


def page(title: str, body: str, head: str = "") -> str:
    style = "".join(path.read_text(encoding="utf-8") for path in STYLES)
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">{MARK}'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>{style}</style>{head}</head>\n<body>\n{body}\n</body></html>\n"
    )
