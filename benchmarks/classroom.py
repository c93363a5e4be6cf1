"""Five students on one JupyterHub, on loopback, dragging σ at once.

Run `python -m benchmarks.classroom BIN`, where BIN is the `bin` folder of the environment in docs/class.md. It
uses that page's settings, with a throwaway password and home folders in place of real accounts.
"""

import os
import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.timing import table
from tests import browser

SETTINGS = Path(__file__).parent.parent / "docs" / "jupyterhub_config.py"
DRAG = """() => {
  const demo = document.querySelector(".lk-demo"), slider = demo.querySelector(".noUi-target").noUiSlider;
  let i = 0;
  window.frameCount = 0;
  new MutationObserver(() => frameCount++).observe(demo.querySelector(".lk-marks"), {subtree: true, attributes: true});
  setInterval(() => slider.set(10 + 4 * Math.abs((i++ % 60) - 30)), 33);
}"""


def report(tools: Path, students: int = 5, seconds: int = 20) -> None:
    password, (port, hub_port, proxy_port) = secrets.token_hex(), (browser.free_port() for _ in range(3))
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as chromium:
        Path(folder, "jupyterhub_config.py").write_text(
            f"""{SETTINGS.read_text(encoding="utf-8")}
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class, c.DummyAuthenticator.password = "dummy", "{password}"
c.JupyterHub.spawner_class, c.SimpleLocalProcessSpawner.home_dir_template = "simple", "{folder}/{{username}}"
c.Spawner.args = [*c.Spawner.args, "--allow-root"]
c.Spawner.env_keep = ["PATH"]
""",
            encoding="utf-8",
        )
        environment = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}
        log = subprocess.DEVNULL
        hub = psutil.Popen([tools / "jupyterhub"], cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            browser.wait_for(f"http://127.0.0.1:{port}/hub/health", hub)
            pages = [_join(chromium, port, f"student{i}", password) for i in range(students)]
            started = [(page.evaluate(DRAG), time.perf_counter())[1] for page in pages]
            pages[0].wait_for_timeout(1000 * seconds)
            rates = [p.evaluate("frameCount") / (time.perf_counter() - t) for p, t in zip(pages, started, strict=True)]
            problems = sum(page.locator(".lk-problem").count() for page in pages)
            print(f"Frames a second: {', '.join(f'{rate:.1f}' for rate in rates)}. Errors shown: {problems}.\n")
            table(["Process", "Resident memory of each"], [_memory(hub, kind) for kind in ("ipykernel", "singleuser")])
        finally:
            for page in chromium.contexts:
                page.close()
            hub.terminate()
            with suppress(psutil.TimeoutExpired):
                hub.wait(60)


def _join(chromium: Browser, port: int, name: str, password: str) -> Page:
    page = chromium.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(120_000)
    page.goto(f"http://127.0.0.1:{port}/hub/login?next=/hub/user-redirect/lab/tree/03_boundary_bias.ipynb")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    browser.run_all(page)
    browser.reveal(page, page.locator(".lk-marks"))
    return page


def _memory(hub: psutil.Process, kind: str) -> list[str]:
    processes = [child for child in hub.children(recursive=True) if kind in " ".join(child.cmdline())]
    return [kind, ", ".join(f"{process.memory_info().rss / 1e6:.0f}" for process in processes) + " MB"]


if __name__ == "__main__":
    report(Path(sys.argv[1]).resolve())
