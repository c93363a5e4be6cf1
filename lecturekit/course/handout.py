"""The course as linked pages to read or print, which open with no kernel and no network."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lecturekit.checking import Practice
from lecturekit.course import cells, files, pages
from lecturekit.course.running import Session
from lecturekit.course.typesetting import markdown, python
from lecturekit.lessons import review
from lecturekit.live import Demo

REMINDER = "<small>A handout. The figures move, and the blanks are checked, in JupyterLab.</small>"


def write(folder: Path, solved: bool = False, source: Path = files.SOURCE) -> Iterator[str]:
    """Write a page for each notebook, the pencil sheets and an index. Yields lines of progress."""
    chapters = pages.chapters(source)
    sheets = _sheets(chapters, solved)
    pages.claim(folder, ["index", *sheets, *(chapter.name for chapter in chapters)])
    for progress, chapter, content in pages.each(partial(body, solved=solved), chapters):
        page = pages.page(chapter.title, pages.framed(chapter, content, chapters, REMINDER))
        files.write_whole(folder / f"{chapter.name}.html", page)
        yield progress
    links = [chapter.link() for chapter in chapters]
    for name, (title, content) in sheets.items():
        bar = '<header class="bar"><a href="index.html">Contents</a></header>'
        files.write_whole(folder / f"{name}.html", pages.page(title, bar + content))
        links.append(f'<a href="{name}.html">{title}</a>')
    edition = "with every blank filled in" if solved else "without answers"
    introduction = f"A handout of the course, {edition}. Each picture is a still of a figure that moves in JupyterLab."
    contents = pages.contents(introduction, links)
    files.write_whole(folder / "index.html", pages.page(pages.COURSE, f"<main>{contents}</main>"))
    yield f"Open {(folder / 'index.html').resolve()}"


def _sheets(chapters: list[pages.Chapter], solved: bool) -> dict[str, tuple[str, str]]:
    """Each lecture's pencil problems on this edition's blanks, and their solutions if `solved`: a title and HTML."""
    names = {name for chapter in chapters for name in cells.blank_names(chapter.notebook)}
    kinds = {"practice": "Pencil practice"} | ({"solutions": "Pencil solutions"} if solved else {})
    sheets = {}
    for lecture in review.LECTURES:
        pencils = [pencil for pencil in review.review(lecture).pencils if pencil.blank.name in names]
        for kind, heading in kinds.items() if pencils else ():
            title, text = f"{heading}, lecture {lecture}", Practice(pencils).sheet(solved=kind == "solutions")
            content = f'<main class="sheet {kind}"><h1>{title}</h1>{markdown(text)}</main>'
            sheets[f"pencil_{kind}_{lecture}"] = title, content
    return sheets


def body(chapter: pages.Chapter, solved: bool) -> str:
    """Run the notebook, and set its cells and outputs as HTML."""
    session, own, parts = Session(), cells.blanks(chapter.notebook), []
    shown = cells.solved(chapter.notebook) if solved else chapter.notebook
    for place, (cell, run) in enumerate(zip(shown.cells, cells.without_blanks(chapter.notebook).cells, strict=True)):
        result = pages.run(session, chapter, place, run.source if cell.cell_type == "code" else "")
        if cell.cell_type == "markdown":
            opened = cell.source.replace("<details>", "<details open>")
            parts.append(markdown(opened if solved else cells.FOLDED_ANSWER.sub("", cell.source)))
        elif exercise := cells.exercise_of(cell, "check", own):
            parts.append(python(re.sub(r"(?m)^[\w.]+\.check\(.*", "", cell.source)))
            parts.append(markdown(exercise.explanation) if solved else "")
        elif exercise := cells.exercise_of(cell, "hint", own):
            parts += [markdown(f"*Hint.* {hint}") for hint in exercise.hints[:1] if not solved]  # the rest tell all
        elif practices := [shown for shown in result.shown if isinstance(shown, Practice)]:
            parts += [markdown(practice.sheet(solved, seed=1)) for practice in practices]  # the sheets have seed 0
        elif cell.cell_type == "code" and run.source and not cells.defined_blanks(cell):
            result.shown = [demo for demo in result.shown if isinstance(demo, Demo)]  # notes are about one's record
            parts += [*pages.example(cell, result), *pages.stills(result)]
    return "\n".join(parts)
