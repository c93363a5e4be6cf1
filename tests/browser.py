"""Real Jupyter under real Chromium, for the browser tests and the benchmarks."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(*command, module="lecturekit", tree=Path(__file__).parent.parent):
    """Run that tree's `lecturekit COMMAND` with settings of its own. Yields a function from a path to its URL."""
    port, token = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, Path(home, "log").open("w") as log:
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        environment = os.environ | {name: str(Path(home, name)) for name in folders} | {"JUPYTER_TOKEN": token}
        environment["PYTHONPATH"] = str(tree)
        options = ["--no-browser", "--allow-root", "--port", str(port), "--ServerApp.port_retries=0"]
        arguments = [sys.executable, "-m", module, *map(str, command), *options]
        process = subprocess.Popen(
            arguments, cwd=home, env=environment, stdout=log, stderr=log, stdin=subprocess.DEVNULL
        )

        def url(path=""):
            return f"http://127.0.0.1:{port}/{path}?token={token}"

        try:
            wait_for(url("api/status"), process, Path(log.name).read_text)
            yield url
        finally:
            process.terminate()
            process.wait(30)


def wait_for(url, process, read_log=str):
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline and process.poll() is None:
        try:
            return urllib.request.urlopen(url, timeout=5).close()
        except OSError:
            time.sleep(0.05)
    raise RuntimeError(f"Jupyter did not start:\n{read_log()}")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


def offline_page(browser, width=1280, height=720, pixel_ratio=1):
    """A page that reaches nothing but this machine, with the list of whatever else it asked for."""
    page = browser.new_context(viewport={"width": width, "height": height}, device_scale_factor=pixel_ratio).new_page()
    page.set_default_timeout(90_000)
    refused = []

    def is_remote(url):
        return urlsplit(url).scheme.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    page.route(is_remote, lambda route: (refused.append(route.request.url), route.abort()))
    return page, refused


def run_all(page):
    """Choose Run All Cells from JupyterLab's menu, once the kernel is ready."""
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    page.get_by_text("(ipykernel) | Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Run All Cells", exact=True).click()


def reveal(page, locator):
    """Scroll down the notebook until `locator` is on the screen. JupyterLab lays out only the cells near the view."""
    scroller = page.locator(".jp-WindowedPanel-outer")
    deadline = time.monotonic() + 90
    while not locator.first.is_visible():
        assert time.monotonic() < deadline, f"{locator} never appeared"
        scroller.evaluate(
            "e => e.scrollTop = e.scrollTop + e.clientHeight > e.scrollHeight - 5 ? 0 : e.scrollTop + 400"
        )
        page.wait_for_timeout(100)
    for _ in range(2):
        locator.first.evaluate("e => e.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(300)
    return locator.first


def drag(page, slider, fraction, steps=15):
    """Pull a slider's handle to that fraction of its track."""
    handle, track = slider.locator(".noUi-handle").bounding_box(), slider.locator(".noUi-base").bounding_box()
    y = handle["y"] + handle["height"] / 2
    page.mouse.move(handle["x"] + handle["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + fraction * track["width"], y, steps=steps)
    page.mouse.up()


def pull(page, handle, right, down, steps=8):
    """Drag a figure's handle by that many pixels."""
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right, y + down, steps=steps)
    page.mouse.up()


def refuses_strangers(url):
    with pytest.raises(urllib.error.HTTPError, match="403") as refusal:
        urllib.request.urlopen(url("api/kernels").partition("?")[0])
    refusal.value.close()
    return True


def flagship_reading(sigma):
    """What the flagship should say of the bias at the left edge."""
    x = np.linspace(0, 1, 100)
    f = x + np.sin(6 * x + 0.5) / 2
    return f"Nadaraya–Watson {np.average(f, weights=np.maximum(1 - (x / sigma) ** 2, 0)) - f[0]:+.3f}"
