"""From a move of the flagship's σ to the paint, in real JupyterLab, beside `interact` and ipympl."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
import numpy as np
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Browser

from benchmarks.timing import table
from tests import browser

PLAIN = f"import sys\nsys.path.insert(0, {str(Path(__file__).parent.parent)!r})\nfrom benchmarks import plain_flagship"
OURS = "from lecturekit import demos\ndemos.boundary_bias()"
RETINA = "%config InlineBackend.figure_format = 'retina'\n"


def report() -> None:
    heading = ["Pixel ratio", "Route", "To paint", "To the last paint", "Frames/s", "Quicker than interact", "Frames"]
    with browser.chromium() as chromium:
        table(heading, (row for ratio in (1, 2) for row in _rows(chromium, ratio)))


def _rows(chromium: Browser, ratio: int) -> Iterator[list[object]]:
    interact = f"%matplotlib inline\n{RETINA * (ratio == 2)}{PLAIN}\nplain_flagship.with_interact()"
    baseline = None
    for route, code, stock in [
        ("`interact`", interact, False),
        ("ipympl", f"%matplotlib widget\n{PLAIN}\nplain_flagship.with_ipympl()", False),
        ("lecturekit", OURS, False),
        ("lecturekit, plain `jupyter lab`", OURS, True),
    ]:
        first, last, rate = measure(chromium, code, ratio, stock)
        baseline = baseline or (first, rate)
        times = f"{first:.0f} ms", f"{last:.0f} ms", f"{rate:.1f}"
        yield [ratio, route, *times, f"{baseline[0] / first:.1f}×", f"{rate / baseline[1]:.1f}×"]


def measure(chromium: Browser, code: str, ratio: int, stock: bool = False) -> tuple[float, float, float]:
    """Median milliseconds to the first and the last paint after one move, and frames a second in a drag at 60 Hz."""
    with tempfile.TemporaryDirectory() as folder:
        kernel = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(new_notebook(cells=[new_code_cell(code)], metadata={"kernelspec": kernel}), f"{folder}/a.ipynb")
        with browser.server(folder, module="jupyterlab") if stock else browser.server("lab", folder) as url:
            # Not `offline_page`: watching the requests would slow each picture down.
            page = chromium.new_page(viewport={"width": 1400, "height": 1000}, device_scale_factor=ratio)
            page.goto(url("lab/tree/a.ipynb"))
            browser.run_all(page)
            page.locator(".jp-OutputArea :is(img, canvas)").first.wait_for()
            page.wait_for_timeout(2000)
            result = page.evaluate(Path(__file__).with_suffix(".js").read_text(), {"steps": 25, "seconds": 5})
            page.close()
    return np.median(result["latencies"]), np.median(result["settled"]), result["rate"]
