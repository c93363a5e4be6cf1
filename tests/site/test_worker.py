"""The Python behind a page, run here under CPython."""

import html
import io
import json
import re
import shutil
import zipfile
from dataclasses import asdict

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from lecturekit import demos
from lecturekit.checking import record
from lecturekit.course import files, pages, site
from lecturekit.course.site import archive, building, links, shipping
from lecturekit.course.site.worker import Page
from tests.catalogue import DEMOS, extremes
from tests.course.test_own_edition import DEFINITION, DEMO, KEY_LINE, STUB
from tests.site.flagship import RIGHT, WRONG

BLANK = "def bias(x, f, x0, sigma, k):\n    return ...\n\n\nex.BIAS.check(bias)"
SOURCES = [
    "import numpy as np\nfrom lecturekit import demos, exercises as ex\nwidth = [0.1]",
    "width[0] = 0.2",
    "unused = sum(range(9))",
    BLANK,
    "demos.boundary_bias(bias, sigma=width[0])",
    "width = [0.3]\ndemos.flat_line()",
    "ex.progress(ex.BIAS)",
]


def bake(*sources):
    return building.bake(pages.Chapter(files.SOURCE / "a.ipynb", new_notebook(cells=list(map(new_code_cell, sources)))))


@pytest.fixture(scope="module")
def baked():
    return bake(*SOURCES)


def opened(baked, saved=(), only=""):
    page = Page(list(map(asdict, baked.cells)), only)
    page.sync(dict(saved))
    return page, steps(page)


def steps(page):
    return {step["place"]: step for step in iter(page.step, None)}


def test_only_the_cells_that_the_figures_need_are_run(baked):
    page, run = opened(baked)
    assert list(run) == [0, 1, 3, 4, 5, 6]
    assert page.screens["boundary_bias"].demo.values["sigma"] == 0.2
    assert list(opened(baked, only="boundary_bias")[1]) == [0, 1, 3, 4]


def test_a_check_runs_again_what_uses_the_blank_as_it_stood_in_the_notebook(baked):
    page, _ = opened(baked)
    page.screens["boundary_bias"].demo.set(x0=0.5)
    page.check(3, RIGHT)
    run = steps(page)
    demo = page.screens["boundary_bias"].demo
    assert list(run) == [3, 4, 6] and "1 of 1" in run[6]["html"]
    assert (demo.credit, demo.start["sigma"], demo.values["x0"]) == ("Drawn with your bias.", 0.2, 0.5)
    assert record.loads(run[3]["store"]["record:BIAS"])["BIAS"].status == "correct"


def test_opening_a_page_is_not_an_attempt(baked):
    _, run = opened(baked, {"checked:BIAS": WRONG, "record:BIAS": standing("wrong"), "record:LOO": "damaged"})
    assert "✗" in run[3]["html"] and not any(step["store"] for step in run.values())


def test_opening_a_page_brings_the_record_into_step_with_the_answer(baked):
    for answer, stored, status in [(RIGHT, {}, "correct"), (WRONG, {"record:BIAS": standing("correct")}, "wrong")]:
        _, run = opened(baked, {"checked:BIAS": answer} | stored)
        assert record.loads(run[3]["store"]["record:BIAS"])["BIAS"].status == status
        assert ("1 of 1" in run[6]["html"]) == (status == "correct")


def standing(status):
    return record.dumps({"BIAS": record.Entry(status, "2000")})


@pytest.mark.parametrize(
    ("answer", "shown"),
    [("print('<b>')", "&lt;b&gt;"), ("raise SystemExit('<b>')", "SystemExit: &lt;b&gt;"), ("def f(:", "SyntaxError")],
)
def test_a_broken_answer_is_explained_as_text_and_the_figure_goes_on(baked, answer, shown):
    page, _ = opened(baked)
    page.check(3, answer)
    run = steps(page)
    assert shown in run[3]["html"] and "<b>" not in run[3]["html"]
    assert [place for place, step in run.items() if 'class="error"' in step["html"]] == [3]


def test_an_instructors_own_blank_is_live_and_its_key_is_folded():
    baked = bake(DEFINITION, STUB, "MEDIAN.key()", DEMO)
    text = html.unescape(re.sub("<[^>]*>", "", "".join(baked.parts)))
    assert text.count(KEY_LINE) == 1 and "Exercise(" not in text
    page, _ = opened(baked)
    page.check(1, baked.blanks[0].stub.replace("...", KEY_LINE))
    assert "✓" in steps(page)[1]["html"]
    assert "your local_median" in page.screens["Demo"].demo.credit


@pytest.mark.parametrize("name", sorted(DEMOS.keys() - {"own_data"}))
def test_a_link_carries_every_control(name):
    demo = DEMOS[name]()
    demo.set(**{name: extremes(control)[0] for name, control in demo.controls.items()})
    sent, query = demo.values, links.query(demo)
    demo.values = demo.start
    demo.set(**links.values(demo, query))
    assert demo.values == sent


@pytest.mark.parametrize("query", ["sigma=99", "sigma=NaN", "sigma=print(1)", "colour=red", "self=1", "kernel=[]"])
def test_a_link_that_does_not_fit_is_refused(baked, query):
    page, _ = opened(baked)
    assert page.follow("boundary_bias", query).startswith("This link does not fit")
    assert page.screens["boundary_bias"].demo.caption == demos.boundary_bias(sigma=0.2).caption


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as written:
        for name, sources in members.items():
            text = (
                sources
                if isinstance(sources, str)
                else json.dumps(new_notebook(cells=list(map(new_code_cell, sources))))
            )
            written.writestr(name, text)
    return file.getvalue()


def test_a_folder_from_jupyter_loads_with_its_helpers_and_without_its_checkpoints(baked):
    helper, answer = "def half(v):\n    return v / 2", "def bias(x, f, x0, sigma, k):\n    return half(1)"
    members = {
        "work/.ipynb_checkpoints/a-checkpoint.ipynb": [archive.joined(WRONG, "ex.BIAS.check(bias)")],
        "work/a.ipynb": [f"{helper}\n\ndef other(): pass", archive.joined(answer, "ex.BIAS.check(bias)")],
        "work/b.ipynb": "{ cut short",
        "__MACOSX/work/._a.ipynb": "\0",
    }
    loaded = archive.unpack({"draft:BIAS": WRONG}, zipped(members), {}, baked.blanks)
    assert loaded["store"]["draft:BIAS"] == f"{helper}\n\n\n{answer}"
    assert (loaded["clashes"], loaded["unread"]) == (["BIAS"], ["b.ipynb"])


def test_a_function_whose_check_was_moved_to_a_cell_of_its_own_is_loaded(baked):
    loaded = archive.unpack({}, zipped({"a.ipynb": [WRONG, "ex.BIAS.check(bias)"]}), {}, baked.blanks)
    assert loaded["store"]["draft:BIAS"] == WRONG


def test_an_answer_that_passed_is_not_replaced_by_one_that_did_not(baked):
    here = {"draft:BIAS": RIGHT, "checked:BIAS": RIGHT, "record:BIAS": standing("correct")}
    file = {"a.ipynb": [archive.joined(WRONG, "ex.BIAS.check(bias)")], record.FILE_NAME: standing("wrong")}
    loaded = archive.unpack(here, zipped(file), {}, baked.blanks)
    assert (loaded["store"], loaded["clashes"], loaded["kept"]) == ({}, [], ["BIAS"])


def test_an_untouched_blank_in_a_file_replaces_no_answer(baked):
    assert archive.unpack({"draft:BIAS": RIGHT}, zipped({"a.ipynb": [BLANK]}), {}, baked.blanks)["store"] == {}


@pytest.mark.parametrize("data", [b"", b"a letter", zipped({"photo.png": "x"})])
def test_another_kind_of_file_is_refused(baked, data):
    with pytest.raises(ValueError, match="Zip your course folder"):
        archive.unpack({}, data, {}, baked.blanks)


def test_without_npm_the_build_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(shipping.platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(ValueError, match="npm is not on PATH"):
        list(site.write(tmp_path / "site"))


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_without_the_network_the_build_says_so_and_caches_nothing(tmp_path, monkeypatch):
    (cache := tmp_path / "cache").mkdir()
    monkeypatch.setattr(shipping.platformdirs, "user_cache_path", lambda *_, **__: cache)
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(ValueError, match="needs the network"):
        list(site.write(tmp_path / "site"))
    assert list(cache.iterdir()) == []
