"""Writing the site: each notebook is run once, and all that can be known beforehand goes into its page."""

import json
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from html import escape
from pathlib import Path
from types import ModuleType
from urllib.parse import quote

from nbformat import NotebookNode

from lecturekit.checking import Practice
from lecturekit.course import cells, copying, files, pages
from lecturekit.course.running import Result, Session, names_in
from lecturekit.course.site import archive, shipping, widgets
from lecturekit.course.site.worker import Cell, opening_question
from lecturekit.course.typesetting import markdown
from lecturekit.live import Demo
from lecturekit.live.axes import draw_axes
from lecturekit.live.layout import WIDTH, WIDTHS
from lecturekit.live.screen import Screen

OURS = "lecturekit-files"  # all but the chapters' pages, and ours to clear
STYLE = Path(__file__).with_name("site.css")
INTRODUCTION = """\
Write each method yourself in a few lines of Python, have it checked, and watch it move under a slider.
There is nothing to install: Python runs in this browser, and nothing that you type leaves it.

In a blank, replace the `...` and choose **Check**. The figures below it then draw with your function."""
YOUR_WORK = f"""## Your work

Your answers are kept in this browser. Download them to keep a copy, to hand them in, or to load them on another device.

<p class="actions">{widgets.DOWNLOAD}<button type="button" class="load">Load my work</button>
<input type="file" accept=".zip" class="upload" hidden></p><p class="loaded" role="status"></p>

The file is a course folder, zipped. To go on in JupyterLab, get the course's repository, unzip the file into it, and
start as its README says. A half-typed blank stops **Run All Cells** there, so finish it first. To come back, zip
`my-course` and load it here."""


@dataclass
class Baked:
    """A chapter, ready for its page and for the worker."""

    parts: list[str] = field(default_factory=list)
    cells: list[Cell] = field(default_factory=list)
    blanks: list[archive.Blank] = field(default_factory=list)
    embeds: dict[str, tuple[str, str]] = field(default_factory=dict)  # each demo's title and HTML, by its anchor


def write(folder: Path, source: Path) -> Iterator[str]:
    chapters = pages.chapters(source)
    pages.claim(folder, ["index", *(chapter.name for chapter in chapters)])
    yield "Fetching Pyodide, NumPy and the editor, unless an earlier build has"
    runtime = shipping.runtime()
    baked = {}
    for progress, chapter, made in pages.each(bake, chapters):
        baked[chapter.name] = made
        yield progress

    with tempfile.TemporaryDirectory() as scratch:  # an earlier site stays whole until this one is
        ours = Path(scratch, OURS)
        shutil.copytree(runtime, ours / runtime.name, ignore=shutil.ignore_patterns("licences.txt"))
        code = _write_code(ours, runtime)
        course = _write_course(ours, source, [blank for made in baked.values() for blank in made.blanks])
        settings = {"runtime": runtime.name, "code": code, "course": course}
        written = {"index.html": _page(pages.COURSE, _index(chapters, baked, code), settings)}
        for chapter in chapters:
            written |= _chapter_pages(chapter, chapters, baked[chapter.name], ours, settings)
        shutil.rmtree(folder / OURS, ignore_errors=True)
        shutil.copytree(ours, folder / OURS)
    (folder / OURS / "embed").mkdir()
    for name, page in written.items():
        files.write_whole(folder / name, page)
    yield f'To preview it, run: python -m http.server --bind 127.0.0.1 --directory "{folder.resolve()}"'


def bake(chapter: pages.Chapter) -> Baked:
    session, baked = Session(), Baked()
    theirs: set[str] = set()  # the names whose values depend on the student
    for place, cell in enumerate(chapter.notebook.cells):
        if cell.cell_type == "markdown":
            baked.parts.append(markdown(cell.source))
        elif cell.cell_type == "code" and cell.source.strip():
            result = pages.run(session, chapter, place, cell.source)
            if pages.has_tag(cell, "needs-jupyter"):
                _bake_still(cell, result, baked)
            elif (_calls(cell, "hint") or _calls(cell, "key")) and not result.bindings:
                baked.parts += pages.example(cell, result)
            else:
                is_live = bool(result.shown or names_in(cell.source) & theirs)
                theirs |= result.bindings.keys() - {"print"} if is_live else set()
                data = {name for name in names_in(cell.source) if _is_data(session.namespace.get(name, print))}
                baked.cells.append(Cell(place, cell.source, sorted(data | result.bindings.keys()), is_live))
                _bake_cell(chapter, result, baked)
    return baked


def _calls(cell: NotebookNode, method: str) -> str | None:
    """The name of the blank whose method this cell calls."""
    return None if cells.defined_blanks(cell) else cells.blank_name(cell, method)


def _is_data(value: object) -> bool:
    """Whether a cell that mentions this value might change it."""
    return not (callable(value) or isinstance(value, ModuleType))


def _bake_still(cell: NotebookNode, result: Result, baked: Baked) -> None:
    """Neighbouring stills share one pointer to JupyterLab, until a heading comes between them."""
    since = "".join(baked.parts).rpartition("<h2")[2]
    baked.parts += [] if widgets.NEEDS_JUPYTER in since else [widgets.NEEDS_JUPYTER]
    baked.parts += [*pages.example(cell, result), *pages.stills(result)]


def _bake_cell(chapter: pages.Chapter, result: Result, baked: Baked) -> None:
    planned = baked.cells[-1]
    cell = chapter.notebook.cells[planned.place]
    if cells.defined_blanks(cell):  # it holds the key
        return
    if blank := _calls(cell, "check"):
        stub, planned.check = archive.split(cell.source, blank)
        planned.blank = blank
        baked.blanks.append(archive.Blank(blank, chapter.path.name, cell.id, stub, planned.check))
        baked.parts.append(widgets.blank(planned.place, blank, stub))
        return
    code, output = pages.example(cell, result)
    practices = [shown for shown in result.shown if isinstance(shown, Practice)]
    planned.question = opening_question(practices[-1]) if practices else ""
    figures = planned.question and widgets.pencil(planned.place, planned.question)
    for demo in (shown for shown in result.shown if isinstance(shown, Demo)):
        anchor = name = cells.demo_of(cell) or "Demo"
        while anchor in baked.embeds:
            anchor = f"{name}-{len(baked.embeds) + 1}"
        axes = {width: draw_axes(demo, width) for width in WIDTHS if width <= WIDTH}  # a page is no wider
        planned.demos[anchor] = [asdict(each) for each in axes.values()]
        addresses = quote(f"{chapter.name}.html"), quote(_embed_path(chapter, anchor))
        figures += (figure := widgets.demo(Screen(demo, axes.__getitem__), anchor, *addresses))
        baked.embeds[anchor] = demo.panels[0].title, figure
    baked.parts.append(f'<div data-cell="{planned.place}">{code}<div class="result">{output}</div>{figures}</div>')


def _embed_path(chapter: pages.Chapter, anchor: str) -> str:
    return f"{OURS}/embed/{chapter.name}-{anchor}.html"


def _write_code(ours: Path, runtime: Path) -> str:
    shipping.own_code(code := ours / "code", runtime)
    return code.rename(ours / f"code-{shipping.digest(map(Path.read_bytes, sorted(code.iterdir())))}").name


def _write_course(ours: Path, source: Path, blanks: list[archive.Blank]) -> str:
    """What a download is made of: a fresh course folder, and where its blanks are."""
    with tempfile.TemporaryDirectory() as scratch:
        copying.copy_course(Path(scratch), source=source)
        texts = {path.name: path.read_text(encoding="utf-8") for path in files.listing(Path(scratch))}
    return _write(
        ours, "course", ".json", json.dumps({"notebooks": texts, "blanks": list(map(asdict, blanks))}).encode()
    )


def _write(ours: Path, stem: str, suffix: str, data: bytes) -> str:
    (ours / (name := f"{stem}-{shipping.digest([data])}{suffix}")).write_bytes(data)
    return quote(name)


def _chapter_pages(
    chapter: pages.Chapter, chapters: list[pages.Chapter], baked: Baked, ours: Path, settings: dict[str, str]
) -> dict[str, str]:
    packed = zlib.compress(json.dumps(list(map(asdict, baked.cells))).encode())
    settings = settings | {"cells": _write(ours, chapter.name, ".cells", packed)}
    content = "\n".join([widgets.STORAGE_WARNING, *baked.parts])
    body = pages.framed(chapter, content, chapters, widgets.DOWNLOAD)
    written = {f"{chapter.name}.html": _page(chapter.title, body, settings)}
    for anchor, (title, figure) in baked.embeds.items():
        origin = f'<a href="../../{quote(chapter.name)}.html#{anchor}" target="_blank">{escape(chapter.title)}</a>'
        body = f'<main class="embed">{figure}<p class="aside">From {origin}</p></main>'
        written[_embed_path(chapter, anchor)] = _page(title or anchor, body, settings | {"only": anchor}, "../")
    return written


def _index(chapters: list[pages.Chapter], baked: dict[str, Baked], code: str) -> str:
    names = {name: [blank.name for blank in made.blanks] for name, made in baked.items()}
    rows = [chapter.link() + widgets.standing(names[chapter.name]) for chapter in chapters]
    total = widgets.standing([name for listed in names.values() for name in listed])
    contents = pages.contents(INTRODUCTION, [*rows, f"<b>The whole course</b>{total}"] if total else rows)
    licences = f'<p class="aside"><a href="{OURS}/{code}/licences.txt">Licences</a> of what this site runs.</p>'
    return f"<main>{widgets.STORAGE_WARNING}{contents}{markdown(YOUR_WORK)}{licences}</main>"


def _page(title: str, body: str, settings: dict[str, str], ours: str = f"{OURS}/") -> str:
    """`settings` name files in our folder, and `ours` is the way to it from this page."""
    script = "lesson.js" if "cells" in settings else "contents.js"
    head = (
        f"<style>{STYLE.read_text(encoding='utf-8')}</style>"
        f'<meta name="lecturekit" content="{escape(json.dumps(settings))}">'
        f'<script type="module" src="{ours}{settings["code"]}/{script}"></script>'
    )
    return pages.page(title, body + widgets.STATUS, head)
