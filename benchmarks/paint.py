"""From a move of the flagship's σ to the paint, in a real browser, beside `interact` and version 0.1.0."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser, Locator, Page

from benchmarks.timing import table
from tests import browser

ROOT = Path(__file__).parent.parent
FIRST_VERSION = "8a0f9c9"
OURS = "from lecturekit import demos\ndemos.boundary_bias()"
Figures = tuple[float, float]  # milliseconds to paint, and frames a second


def report() -> None:
    with browser.chromium() as chromium, tempfile.TemporaryDirectory() as old:
        archive = subprocess.check_output(["git", "archive", FIRST_VERSION], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", old], input=archive, check=True)
        heading = ["Pixel ratio", "Route", "To paint", "Frames/s", "Against interact", "Against 0.1.0"]
        table(heading, (row for ratio in (1, 2) for row in _rows(chromium, ratio, Path(old))))


def _rows(chromium: Browser, ratio: int, old: Path) -> Iterator[list[object]]:
    def row(route: str, figures: Figures, *baselines: Figures) -> list[object]:
        ratios = [f"{paint / figures[0]:.1f}×, {figures[1] / rate:.1f}×" for paint, rate in baselines]
        return [ratio, route, f"{figures[0]:.0f} ms", f"{figures[1]:.1f}", *ratios, "", ""][:6]

    yield row("`interact`", plain := in_lab(chromium, with_interact(ratio), ratio))
    yield row("JupyterLab, 0.1.0", before := in_lab(chromium, OURS, ratio, old), plain)
    yield row("JupyterLab", in_lab(chromium, OURS, ratio), plain, before)
    yield row("JupyterLab, the handle", in_lab(chromium, OURS, ratio, target=".lk-handle"), plain, before)
    yield row("Plain `jupyter lab`", in_lab(chromium, OURS, ratio, stock=True), plain)
    yield row("Presenter, 0.1.0", before := _presented(chromium, ratio, old), plain)
    yield row("Presenter", _presented(chromium, ratio, ROOT), plain, before)


def with_interact(ratio: int = 1) -> str:
    """A cell that shows the flagship in plain matplotlib, at the screen's pixel ratio."""
    return (
        f"%matplotlib inline\n%config InlineBackend.figure_format = '{'retina' if ratio == 2 else 'png'}'\n"
        "from benchmarks import plain_flagship\nplain_flagship.with_interact()"
    )


def in_lab(
    chromium: Browser, code: str, ratio: int, tree: Path = ROOT, stock: bool = False, target: str = ".noUi-target"
) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        kernel = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(new_notebook(cells=[new_code_cell(code)], metadata={"kernelspec": kernel}), f"{folder}/a.ipynb")
        command = ([folder], "jupyterlab") if stock else (["lab", folder], "lecturekit")
        with browser.server(*command[0], module=command[1], tree=tree) as url:
            page = chromium.new_page(viewport={"width": 1400, "height": 1000}, device_scale_factor=ratio)
            page.goto(url("lab/tree/a.ipynb"))
            browser.run_all(page)
            return _measure(page, page.locator(f".jp-OutputArea {target}").first)


def _presented(chromium: Browser, ratio: int, tree: Path) -> Figures:
    with browser.server("present", tree=tree) as url:
        page = chromium.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=ratio)
        page.goto(url("voila/render/03_boundary_bias.ipynb") + "#boundary_bias")
        return _measure(page, page.locator(".noUi-target").first)


def _measure(page: Page, control: Locator) -> Figures:
    """The median of 25 single moves, and a drag of five seconds."""
    control.wait_for()
    page.wait_for_timeout(3000)
    watch(page)
    grab(page, control)
    latency = float(np.median(control.evaluate("control => latencies(control, 25)")))
    rate = control.evaluate("control => frameRate(control, 5)")
    page.close()
    return latency, rate


def watch(page: Page) -> None:
    page.evaluate(Path(__file__).with_name("watch.js").read_text(encoding="utf-8") + "; undefined")


def grab(page: Page, control: Locator) -> None:
    """A figure's handle follows only the pointer that holds it."""
    if "lk-handle" in (control.get_attribute("class") or ""):
        control.hover()
        page.mouse.down()
