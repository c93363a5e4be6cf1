import html
import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from lecturekit import cli
from lecturekit.course import cells, files, handout, pages, typesetting
from tests import browser
from tests.catalogue import EXERCISES


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    cli.main(["handout", str(folder := tmp_path_factory.mktemp("handout") / "à lire")])
    return folder


def text_of(page):
    return html.unescape(re.sub("<[^>]*>", "", page))


@pytest.mark.parametrize("source", files.notebooks(), ids=lambda path: path.stem)
def test_an_unsolved_page_has_its_pictures_and_no_answer(folder, source):
    page, notebook = (folder / f"{source.stem}.html").read_text(encoding="utf-8"), nbformat.read(source, 4)
    descriptions = re.findall(r'"if-wide">.*?class="lk-marks"[^>]* aria-label="([^"]*)"', page)
    assert len(descriptions) >= sum(bool(cells.demo_of(cell)) for cell in notebook.cells) > 0
    assert all(len(description) > 40 for description in descriptions)
    assert all((folder / link).exists() for link in re.findall(r'href="(?!https:|data:)([^"#]+)', page))
    assert "<summary>Answer" not in page
    assert "ex.practice(ex." not in text_of(page) and ("Problem 1" in page) == (
        "ex.practice(" in nbformat.writes(notebook)
    )
    assert "$" not in text_of(re.sub("<svg.*?</svg>|<pre.*?</pre>|<code.*?</code>", "", page, flags=re.DOTALL))
    for blank in filter(None, map(cells.exercise_of, notebook.cells)):
        assert blank.source.splitlines()[0] in text_of(page)
        assert blank.source not in text_of(page)


def test_a_solved_page_has_the_answers():
    page = handout.body(pages.chapters(files.SOURCE)[3], solved=True)
    assert EXERCISES["BIAS"].source in text_of(page)
    assert "<details open>" in page


@pytest.mark.parametrize("name", EXERCISES)
def test_every_key_and_verdict_can_be_typeset(name):
    for text in [EXERCISES[name].explanation, *(mistake.why for mistake in EXERCISES[name].mistakes)]:
        assert "$" not in text_of(typesetting.markdown(text))


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("my site")
    with pytest.raises(SystemExit, match="left alone"):
        cli.main(["handout", str(tmp_path)])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my site"]


@pytest.mark.skipif(not browser.CHROMIUM, reason="needs Chromium: put it on PATH, or set CHROMIUM")
def test_it_opens_with_the_network_blocked(folder):
    with browser.chromium() as chromium:
        page, remote = browser.offline_page(chromium)
        page.goto((folder / "index.html").as_uri())
        page.get_by_role("link", name="Boundary bias").click()
        assert page.locator(".if-wide .lk-marks").first.bounding_box()["width"] > 800
        assert page.locator(".display svg").first.bounding_box()["width"] > 100
        page.get_by_role("link", name=re.compile("^Next")).click()
        expect(page.locator("h1")).to_contain_text("4 ·")
        assert remote == []


@pytest.mark.skipif(not browser.CHROMIUM, reason="needs Chromium: put it on PATH, or set CHROMIUM")
def test_no_page_scrolls_sideways_on_a_phone_or_cuts_code_in_print(folder):
    with browser.chromium() as chromium:
        page, _ = browser.offline_page(chromium, width=360)
        for path in sorted(folder.glob("*.html")):
            page.emulate_media(media="screen")
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 360, path.name
            page.emulate_media(media="print")
            assert page.evaluate("[...document.querySelectorAll('pre')].every(e => e.scrollWidth <= e.clientWidth)")


def test_cells_for_jupyter_alone_are_left_out(folder):
    notebook = files.read(files.notebooks()[0])
    left_out = [cell for cell in notebook.cells if pages.has_tag(cell, "jupyter-only")]
    page = (folder / "00_start.html").read_text(encoding="utf-8")
    assert left_out and not any(typesetting.markdown(cell.source) in page for cell in left_out)


def test_an_instructors_notebook_may_read_its_files_and_plot(tmp_path):
    (tmp_path / "marks.txt").write_text("<b>7</b>")
    sources = [
        "%matplotlib inline\nprint(open('marks.txt').read())",
        "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()",
    ]
    link = new_markdown_cell("See [lesson 3](03_boundary_bias.ipynb).")
    files.write(tmp_path / "Week 2.ipynb", new_notebook(cells=[*map(new_code_cell, sources), link]))
    list(handout.write(tmp_path / "out", source=tmp_path))
    page = (tmp_path / "out/Week 2.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;7&lt;/b&gt;</pre>" in page and page.count("data:image/png") == 1 and "See lesson 3." in page


def test_a_pencil_sheet_has_the_editions_problems_and_only_a_solved_one_has_solutions(folder, tmp_path):
    shutil.copy(files.SOURCE / "04_weighted_least_squares.ipynb", tmp_path)
    list(handout.write(out := tmp_path / "out", solved=True, source=tmp_path))
    sheet, solutions = (page.read_text(encoding="utf-8") for page in sorted(out.glob("pencil_*")))
    problems = re.findall("<p><strong>Problem .*?</p>", sheet, re.DOTALL)
    assert EXERCISES["C2"].title in sheet and EXERCISES["B1"].title not in sheet and "Solution." not in sheet
    assert all(problem in solutions for problem in problems) and solutions.count("Solution.") == len(problems) > 0
    assert [page.stem for page in sorted(folder.glob("pencil_*"))] == ["pencil_practice_1", "pencil_practice_2"]


def test_a_cell_that_fails_is_named(tmp_path):
    files.write(tmp_path / "week.ipynb", new_notebook(cells=[new_code_cell("total = 1 / 0")]))
    with pytest.raises(ValueError, match=r"week.ipynb: the cell that starts `total = 1 / 0` failed. ZeroDivision"):
        list(handout.write(tmp_path / "out", source=tmp_path))
