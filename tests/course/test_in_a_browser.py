import re
import urllib.error
import urllib.request

import numpy as np
import pytest
from playwright.sync_api import expect

from tests import browser
from tests.browser import drag, offline_page, reveal, run_all, server

pytestmark = pytest.mark.skipif(not browser.CHROMIUM, reason="needs Chromium: put it on PATH, or set CHROMIUM")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as running:
        yield running


def refuses_strangers(url):
    with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
        urllib.request.urlopen(url("api/kernels").partition("?")[0])
    refusal.value.close()
    return True


def reading(sigma):
    """What the flagship should say of the bias at the left edge."""
    x = np.linspace(0, 1, 100)
    f = x + np.sin(6 * x + 0.5) / 2
    return f"Nadaraya–Watson {np.average(f, weights=np.maximum(1 - (x / sigma) ** 2, 0)) - f[0]:+.3f}"


def picture(demo):
    """The frame at rest."""
    expect(demo.locator("img")).to_have_js_property("naturalWidth", 1720)
    return demo.locator("img").screenshot()


def test_a_student_runs_the_flagship_drags_sigma_and_opens_a_key(chromium, tmp_path):
    with server("lab", tmp_path / "mon cours é") as url:
        assert refuses_strangers(url)
        page, remote = offline_page(chromium, height=1000)
        page.goto(url())
        expect(page.locator(".jp-Notebook h1")).to_contain_text("0 ·")
        page.goto(url("lab/workspaces/fresh/tree/03_boundary_bias.ipynb"))
        expect(page.locator(".jp-Notebook h1")).to_contain_text("3 ·")
        run_all(page)
        demo = reveal(page, page.locator(".lk-demo", has_text="Left edge"))
        before = picture(demo)
        expect(demo).to_contain_text(reading(0.15))

        drag(page, demo.locator(".widget-slider").first, 1)
        expect(demo.locator(".widget-readout").first).to_have_text("0.300")
        expect(demo).to_contain_text(reading(0.3))
        assert picture(demo) != before

        key = reveal(page, page.locator("details", has_text="Answer key for BIAS"))
        expect(key.locator("pre")).to_be_hidden()
        key.locator("summary").click()
        expect(key.locator("pre")).to_contain_text("def bias(")
        expect(key.locator("mjx-container").first).to_be_visible()
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
        assert remote == []


def test_an_instructor_presents_offline(chromium):
    with server("present") as url:
        assert refuses_strangers(url)
        page, remote = offline_page(chromium)
        page.goto(url())
        demo = page.locator(".lk-demo").first
        before = picture(demo)
        for part in demo.locator(".lk-figure, .lk-caption, .widget-slider, select, input, button").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert "demos." not in page.locator("body").inner_text()

        drag(page, demo.locator(".widget-slider").first, 1)
        expect(demo).to_contain_text(reading(0.3))
        assert picture(demo) != before
        demo.locator(".noUi-handle").first.press("ArrowLeft")
        expect(demo.locator(".widget-readout").first).to_have_text("0.298")
        demo.get_by_role("button", name="Interior").click()
        expect(demo).to_contain_text("At x₀ = 0.50")
        demo.get_by_role("button", name="Reset").click()
        expect(demo).to_contain_text(re.compile(r"At x₀ = 0\.00.*\+0\.170"))

        question = page.locator(".lk-question").first
        question.get_by_text("Question").click()
        expect(question.locator("svg").first).to_be_in_viewport()
        expect(question.get_by_text("Too high, because")).to_be_hidden()
        question.get_by_text("Answer").click()
        expect(question.get_by_text("Too high, because")).to_be_in_viewport()
        page.keyboard.press("PageDown")
        expect(page.locator(".lk-demo").nth(1)).to_be_in_viewport(ratio=0.99)
        assert remote == []
