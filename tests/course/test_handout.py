import html
import re

import nbformat
import pytest
from playwright.sync_api import expect

from lecturekit import cli
from lecturekit.course import cells, files, handout, typesetting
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
    descriptions = re.findall(r'<img src="data:image/png;base64,[^"]+" alt="([^"]*)"', page)
    assert len(descriptions) == sum(bool(cells.demo_of(cell)) for cell in notebook.cells)
    assert all(len(description) > 60 for description in descriptions)
    assert all((folder / link).exists() for link in re.findall(r'href="(?!https:)([^"#]+)', page))
    assert "<summary>Answer" not in page
    assert "$" not in text_of(re.sub("<svg.*?</svg>|<pre.*?</pre>|<code.*?</code>", "", page, flags=re.DOTALL))
    for blank in filter(None, map(cells.exercise_of, notebook.cells)):
        assert blank.source.splitlines()[0] in text_of(page)
        assert blank.source not in text_of(page)


def test_a_solved_page_has_the_answers():
    page = handout.body(nbformat.read(files.SOURCE / "03_boundary_bias.ipynb", 4), solved=True)
    assert EXERCISES["BIAS"].source in text_of(page)
    assert "<details open>" in page


@pytest.mark.parametrize("name", EXERCISES)
def test_every_key_can_be_typeset(name):
    assert "$" not in text_of(typesetting.markdown(EXERCISES[name].explanation))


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
        expect(page.get_by_alt_text("every neighbour lies on one side")).to_have_js_property("naturalWidth", 1720)
        assert page.locator(".display svg").first.bounding_box()["width"] > 100
        page.get_by_role("link", name="Weighted least squares").click()
        expect(page.locator("h1")).to_contain_text("4 ·")
        assert remote == []
