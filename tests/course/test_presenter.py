"""An instructor in front of a class, in a real browser."""

import re
from urllib.parse import urlsplit

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser import drag, flagship_reading, offline_page, refuses_strangers, server
from tests.cable import Cable

OWN = [
    "from lecturekit.live import Demo, Panel\nprint('unseen')",
    "def mine():\n    return Demo(lambda pen: 'My own.', Panel('Mine', 'x', 'y', (0, 1), (0, 1)), {})",
    "mine()",
    "mine().save('result.png')",
    "misspelt()",
]
FLAGSHIP = "voila/render/03_boundary_bias.ipynb"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    own = tmp_path_factory.mktemp("talk") / "talk.ipynb"
    nbformat.write(new_notebook(cells=list(map(new_code_cell, OWN))), own)
    with server("present", own) as address:
        yield address


@pytest.fixture
def page(chromium):
    opened, remote = offline_page(chromium)
    yield opened
    opened.context.close()
    assert remote == []


def test_a_demo_defined_in_the_instructors_own_file_is_shown_and_so_is_a_failure(page, url):
    assert refuses_strangers(url)
    page.goto(url())
    expect(page.locator(".lk-bar b")).to_have_text("own mine · 1 of 2")
    expect(page.get_by_text("My own.")).to_be_in_viewport()
    assert "unseen" not in page.locator("body").inner_text()
    page.keyboard.press("PageDown")
    expect(page.get_by_text("NameError").first).to_be_visible()


def test_a_clicker_always_steps_and_a_reload_stays_in_place_and_ends_the_old_kernel(page, url):
    page.goto(url(FLAGSHIP))
    demo, question, answer = (page.locator(f".lk-{part}").first for part in ("demo", "question", "answer"))
    expect(question).to_be_visible()
    expect(demo).to_contain_text(flagship_reading(0.15))
    expect(demo).to_be_hidden()
    page.keyboard.press("Escape")
    expect(question).to_be_hidden()
    expect(answer).to_be_hidden()
    for part in demo.locator(":is(.lk-picture, .lk-caption, .widget-slider, select, input, button):visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    for _ in range(25):
        page.keyboard.press("Tab")
        assert demo.evaluate("demo => demo.contains(document.activeElement)")

    drag(page, demo.locator(".widget-slider").first, 1)
    expect(demo).to_contain_text(flagship_reading(0.3))
    for control in (demo.locator(".noUi-handle").first, demo.locator("select")):
        control.press("PageDown")
        expect(answer).to_be_visible()
        page.keyboard.press("PageUp")
    expect(demo.locator(".widget-readout").first).to_have_text("0.300")
    expect(demo).to_contain_text(flagship_reading(0.3))
    demo.get_by_role("button", name="Reset").click()
    expect(demo).to_contain_text(flagship_reading(0.15))

    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator(".lk-bar b")).to_have_text(re.compile(r"03 \w+ · 2 of"))
    place = page.locator(".lk-bar b").inner_text()
    old = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")

    page.reload()
    expect(page.locator(".lk-bar b")).to_have_text(place)
    expect(page.locator(".lk-question:visible")).to_have_count(1)
    for _ in range(100):  # well short of the time after which an abandoned kernel is ended anyway
        if page.request.get(url(f"api/kernels/{old}")).status == 404:
            break
        page.wait_for_timeout(200)
    assert page.request.get(url(f"api/kernels/{old}")).status == 404


def test_a_figure_says_when_it_is_not_answered_and_ends_in_step(page, url):
    port = urlsplit(url()).port
    with Cable(port) as cable:
        page.goto(url(FLAGSHIP).replace(f":{port}/", f":{cable.port}/") + "#boundary_bias")
        demo = page.locator(".lk-demo").first
        slider = demo.locator(".widget-slider").first
        expect(demo).to_contain_text(flagship_reading(0.15))
        cable.mute()
        drag(page, slider, 0)
        expect(demo).to_contain_text("Waiting for Python")
        cable.cut()
        drag(page, slider, 1)
        page.wait_for_timeout(2000)
        cable.mend()
        expect(demo).to_contain_text(flagship_reading(0.3))
        expect(demo.locator(".widget-readout").first).to_have_text("0.300")
        expect(demo).not_to_contain_text("Waiting for Python")

        demo.get_by_role("button", name="Reset").click()
        expect(demo).to_contain_text(flagship_reading(0.15))
        expect(demo.locator(".widget-readout").first).to_have_text("0.150")
        drag(page, slider, 1)
        expect(demo).to_contain_text(flagship_reading(0.3))
