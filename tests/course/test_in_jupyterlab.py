"""A student in real JupyterLab."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser import drag, flagship_reading, offline_page, pull, refuses_strangers, reveal, run_all, server

SANDBOX = """
from lecturekit.live import *
def draw(pen, dots, step, word):
    pen.sandbox("dots", dots)
    print("printed", step)
    return f"{len(dots)} points, step {step}, {word}."
controls = {"dots": Points("d", ((0.5, 0.5),)), "step": Slider("step", 0, 3, 0, play=True), "word": Choice("w", "arb")}
Demo(draw, Panel("Sand", "体重", "y", (0, 1), (0, 1)), controls)
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab") / "mon cours é"
    with server("lab", folder) as url:
        yield folder, url


def test_a_student_runs_the_flagship_takes_hold_of_it_and_comes_back(chromium, lab):
    _, url = lab
    assert refuses_strangers(url)
    page, remote = offline_page(chromium, 1366, 650)
    page.goto(url())
    expect(page.locator(".jp-Notebook h1")).to_contain_text("0 ·")
    page.goto(url("lab/workspaces/fresh/tree/03_boundary_bias.ipynb"))
    expect(page.locator(".jp-Notebook h1")).to_contain_text("3 ·")
    run_all(page)
    demo = reveal(page, page.locator(".lk-demo", has_text="Left edge"))
    expect(demo).to_contain_text(flagship_reading(0.15))
    expect(reveal(page, demo)).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".lk-still").first).to_be_hidden()
    expect(demo.get_by_role("slider", name="σ")).to_be_visible()
    expect(demo.get_by_role("img", name=re.compile("Shown: .*Nadaraya"))).to_be_visible()

    before = demo.locator(".lk-marks").inner_html()
    drag(page, demo.locator(".widget-slider").first, 1)
    expect(demo.locator(".widget-readout").first).to_have_text("0.300")
    expect(demo).to_contain_text(flagship_reading(0.3))
    assert demo.locator(".lk-marks").inner_html() != before
    pull(page, demo.locator(".lk-handle").first, 1200, 0)
    expect(demo).to_contain_text("At x₀ = 1.00")
    demo.locator(".lk-handle").first.press("ArrowLeft")
    expect(demo).to_contain_text("At x₀ = 0.99")
    expect(demo.locator(".widget-slider", has_text="x₀").locator(".widget-readout")).to_have_text("0.99")

    key = reveal(page, page.locator("details", has_text="Answer key for BIAS"))
    expect(key.locator("pre")).to_be_hidden()
    key.locator("summary").click()
    expect(key.locator("pre")).to_contain_text("def bias(")
    expect(key.locator("mjx-container").first).to_be_visible()
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0

    with page.expect_response(lambda reply: reply.request.method == "PUT" and "api/contents" in reply.url):
        page.keyboard.press("Control+s")
    page.goto("about:blank")
    for session in page.request.get(url("api/sessions")).json():
        page.request.delete(url(f"api/sessions/{session['id']}"))
    page.goto(url("lab/workspaces/later/tree/03_boundary_bias.ipynb"))
    expect(reveal(page, page.locator(".lk-still"))).to_contain_text("bring it to life")
    error = page.get_by_text("Error displaying widget").first
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    assert remote == []
    page.context.close()


def test_a_sandbox_play_prints_and_keys(chromium, lab):
    folder, url = lab
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[new_code_cell(SANDBOX)], metadata=kernel), folder / "mine.ipynb")
    page, _ = offline_page(chromium, height=1000)
    page.goto(url("lab/workspaces/mine/tree/mine.ipynb"))
    run_all(page)
    demo = page.locator(".lk-demo")
    expect(demo.locator(".lk-axes")).to_contain_text("体重")
    demo.locator(".lk-marks").click(position={"x": 200, "y": 100})
    expect(demo).to_contain_text("2 points")
    demo.locator(".lk-handle").last.dblclick()
    expect(demo).to_contain_text("1 points")
    demo.get_by_role("button", name="Play").click()
    expect(demo.locator(".lk-printed")).to_have_text("printed 3")
    expect(demo.locator(".widget-readout")).to_have_text("3")
    expect(demo.get_by_role("button", name="Play")).to_be_visible()

    cells = page.locator(".jp-Cell").count()
    demo.locator("select").press("r")
    expect(demo).to_contain_text("step 3, r.")
    demo.locator("select").press("b")
    assert page.locator(".jp-CodeCell").count() == page.locator(".jp-Cell").count() == cells
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    page.context.close()


def test_a_cell_makes_the_kernel_look_busy_and_a_drag_does_not(chromium, lab):
    folder, url = lab
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[new_code_cell(SANDBOX)], metadata=kernel), folder / "busy.ipynb")
    page, _ = offline_page(chromium)
    heard = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
    page.goto(url("lab/workspaces/busy/tree/busy.ipynb"))
    run_all(page)
    drag(page, reveal(page, page.locator(".widget-slider")), 1)
    expect(page.locator(".lk-caption")).to_contain_text("step 3")
    busy = [frame for frame in heard if '"busy"' in frame]
    assert any('"execute_request"' in frame for frame in busy)
    assert not any('"comm_msg"' in frame for frame in busy)
    page.context.close()
