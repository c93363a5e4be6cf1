"""A lesson as the notebook that Voilà shows. `slides.js` steps through it."""

import html
import re
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lecturekit.course import cells
from lecturekit.course.typesetting import markdown

LEFT_OUT = re.compile(r"^ex\.(practice|review)\(|\.(save|savefig|to_csv)\(")  # a talk should overwrite no results
SET_UP = "import os\nfrom lecturekit.live.view import View\nView.stills = False\nos.chdir({home!r})"


def deck(notebook: NotebookNode, name: str, titles: dict[str, str], home: Path) -> NotebookNode:
    """All the code, to run in the folder `home`. Only running a cell tells whether it shows a demo, so each is
    preceded by a slide's name, question and answer, and the page keeps those whose cell did."""
    kept = [new_markdown_cell(_head(name, titles)), new_code_cell(SET_UP.format(home=str(home)))]
    lesson = cells.without_blanks(notebook).cells
    for before, cell, after in zip([None, *lesson], lesson, [*lesson[1:], None], strict=False):
        if cell.cell_type == "code" and cell.source and (cells.demo_of(cell) or not LEFT_OUT.search(cell.source)):
            kept += [new_markdown_cell(_slide(before, cell, after)), new_code_cell(cell.source)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=kept, metadata={"kernelspec": kernel, "title": titles[name]})


def _slide(before: NotebookNode | None, cell: NotebookNode, after: NotebookNode | None) -> str:
    """The answer is folded into the prediction above the demo, or into the cell below it."""
    texts = {}
    if before and cells.is_prediction(before):
        texts["question"] = cells.FOLDED_ANSWER.sub("", before.source)
        below = after.source if after and cells.is_answer(after) else ""
        if answer := cells.FOLDED_ANSWER.search(before.source + below):
            texts["answer"] = answer[0].partition("</summary>")[2].removesuffix("</details>")
    calls = re.findall(r"^(?:\w+ = )?(?:\w+\.)*(\w+)\(", cell.source, re.MULTILINE)
    name = cells.demo_of(cell) or (calls[-1] if calls else "demo")
    parts = "".join(f'<section class="lk-{part}">{markdown(text)}</section>' for part, text in texts.items())
    return " ".join(f'<div class="lk-slide" data-name="{html.escape(name)}">{parts}</div>'.split())


def _head(current: str, titles: dict[str, str]) -> str:
    """The page's style and script, and a bar with the place, the steps and a link to each notebook."""
    links = ""
    for number, (name, title) in enumerate(titles.items(), 1):
        start, here = name.partition("_")[0].removesuffix(".ipynb"), " aria-current=page" if name == current else ""
        label = start if len(start) <= 4 else str(number)
        links += f'<a href="./{quote(name)}" title="{html.escape(title)}"{here}>{html.escape(label)}</a>'
    steps = "".join(f'<button data-step="{step}">{step.title()}</button>' for step in ("question", "demo", "answer"))
    style, script = (Path(__file__).with_suffix(ending).read_text(encoding="utf-8") for ending in (".css", ".js"))
    return (
        f'<style>\n{style}</style>\n\n<script type="module">\n{script}</script>\n\n'
        f'<header class="lk-bar"><b></b><span>{html.escape(titles[current])}</span>{steps}<nav>{links}</nav></header>'
    )
