"""The site in Chromium: its frames beside `interact`'s, its start beside a bare Pyodide's, and what a visit fetches."""

import json
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks import paint
from benchmarks.timing import table
from lecturekit.course import files, site
from tests import browser, hosting

FLAGSHIP, NEXT = "03_boundary_bias.html", "04_weighted_least_squares.html"
LIVE = "#boundary_bias .controls:enabled"
# The site's own copies, in a worker. Its NumPy is compiled beforehand, so this is quicker than a stock wheel would be.
BARE = """
const zip = fetch("RUNTIME/libraries.zip").then((response) => response.arrayBuffer());
const pyodide = await (await import("RUNTIME/pyodide.mjs")).loadPyodide();
pyodide.unpackArchive(await zip, "zip");
pyodide.runPython("import numpy");
postMessage("done");
"""
BARE_PAGE = '<body><script>new Worker("bare.js", {type: "module"}).onmessage = () => document.body.id = "live"</script>'


def report(visits: int = 5, seconds: float = 2) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        list(site.write(folder := Path(scratch)))
        (runtime,) = folder.glob("*/runtime-*")
        (folder / "bare.js").write_text(BARE.replace("RUNTIME", f"./{runtime.relative_to(folder).as_posix()}"))
        (folder / "bare.html").write_text(BARE_PAGE)
        with hosting.hosted(folder) as (url, sent), browser.chromium() as chromium:
            _starts(chromium, url, visits)
            _bytes(chromium, url, sent)
            _frames(chromium, url, seconds)


@contextmanager
def _first_visit(chromium: Browser) -> Iterator[Page]:
    """A profile on disk, as a visitor's is: a private window's cache is too small for Pyodide."""
    options = {"executable_path": browser.CHROMIUM, "args": browser.QUIET, "viewport": {"width": 1400, "height": 1000}}
    with chromium.browser_type.launch_persistent_context("", **options) as visitor:
        visitor.set_default_timeout(120_000)
        yield visitor.new_page()


def _starts(chromium: Browser, url: str, visits: int) -> None:
    def seconds_to(name: str, selector: str) -> float:
        with _first_visit(chromium) as page:
            started = time.perf_counter()
            page.goto(url + name, wait_until="commit")
            page.wait_for_function(f"document.querySelector({json.dumps(selector)}) !== null", polling=20)
            return time.perf_counter() - started

    bare, ours = np.median([[seconds_to("bare.html", "#live"), seconds_to(FLAGSHIP, LIVE)] for _ in range(visits)], 0)
    heading = ["Bare Pyodide and NumPy", "The flagship is live", "Ratio", "Target"]
    table(heading, [[f"{bare:.1f} s", f"{ours:.1f} s", f"{ours / bare:.2f}×", "1.5× at most"]])


def _bytes(chromium: Browser, url: str, sent: list[Path]) -> None:
    def row(visit: str, name: str) -> list[str]:
        sent.clear()
        _open(page, url + name)
        runtime = [path for path in sent if path.parent.name.startswith("runtime-")]
        return [visit, *(f"{sum(path.stat().st_size for path in paths) / 1e6:.1f} MB" for paths in (sent, runtime))]

    with _first_visit(chromium) as page:
        table(["Visit", "Fetched", "Of that, the runtime"], [row("First", FLAGSHIP), row("The next page", NEXT)])


def _frames(chromium: Browser, url: str, seconds: float) -> None:
    _, plain = paint.in_lab(chromium, paint.with_interact(), 1)
    rates = {}
    with _first_visit(chromium) as page:
        for path in files.notebooks():
            _open(page, f"{url}{path.stem}.html")
            paint.watch(page)
            for demo in page.locator(".lk-demo[id]:has(.inputs [type=range])").all():
                rates[demo.get_attribute("id")] = _rate(demo, seconds)
    slowest = sorted(rates, key=rates.__getitem__)[:3]
    rows = {"`interact`, the flagship": plain, "The flagship (target 15×)": rates["boundary_bias"]}
    rows[f"The median of {len(rates)} demos"] = np.median(list(rates.values()))
    rows |= {f"Slowest: `{name}`": rates[name] for name in slowest}
    heading = ["First slider of", "Frames/s", "Against interact"]
    table(heading, ([name, f"{rate:.1f}", f"{rate / plain:.1f}×"] for name, rate in rows.items()))


def _open(page: Page, url: str) -> None:
    page.goto(url)
    page.wait_for_selector("[data-python=ready]:not(:has(.controls:disabled))")


def _rate(demo: Locator, seconds: float) -> float:
    """A slider in jumps. `watch.js` moves JupyterLab's kind of slider, so it is handed one that moves ours."""
    demo.locator(".lk-picture").scroll_into_view_if_needed()
    script = """(input, seconds) => {
        const set = (value) => {
            const before = input.value;
            input.value = value;
            if (input.value !== before) input.dispatchEvent(new Event("input"));
        };
        return frameRate({noUiSlider: {set, options: {range: {min: 0, max: Number(input.max)}}}}, seconds, true);
    }"""
    return demo.locator(".inputs [type=range]").first.evaluate(script, seconds)
