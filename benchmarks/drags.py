"""The first slider and the first handle of every demo, in the presenter, each jumping about its range."""

import numpy as np

from benchmarks.paint import grab, watch
from benchmarks.timing import table
from lecturekit.course import files
from tests import browser

SECONDS = 1.5


def report() -> None:
    found = []
    with browser.chromium() as chromium, browser.server("present") as url:
        for notebook in files.notebooks():
            page = chromium.new_page(viewport={"width": 1280, "height": 720})
            page.goto(url(f"voila/render/{notebook.name}"))
            names = page.locator(".lk-slide[data-showing]").evaluate_all("all => all.map(slide => slide.dataset.name)")
            page.locator(".lk-marks").nth(len(names) - 1).wait_for(state="attached")
            watch(page)
            for name in names:
                page.evaluate("name => location.hash = name", name)
                page.wait_for_timeout(300)
                for kind, selector in [("handle", ".lk-handle"), ("slider", ".noUi-target")]:
                    for control in page.locator(f".lk-on-demo {selector}:visible").all()[:1]:
                        grab(page, control)
                        rate = control.evaluate(f"control => frameRate(control, {SECONDS}, true)")
                        found.append((rate, name, kind))
                        page.mouse.up()
            page.close()
    for kind in ("slider", "handle"):
        rates = [rate for rate, _, each in found if each == kind]
        print(f"{len(rates)} {kind}s: the median is {np.median(rates):.0f} frames a second.")
    print("\nThe slowest:\n")
    table(["Demo", "Control", "Frames/s"], ([name, kind, f"{rate:.0f}"] for rate, name, kind in sorted(found)[:15]))
