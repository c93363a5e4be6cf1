"""How long a student waits: for the import, for Run All, and for the first picture."""

import compileall
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

import lecturekit
from benchmarks.timing import median_time, ms, stopwatch, table
from lecturekit.course import files
from tests import browser


def report() -> None:
    compileall.compile_dir(Path(lecturekit.__file__).parent, quiet=1)  # as an install does
    numpy, ours = (median_time(partial(_python, f"import {name}"), 3) for name in ("numpy", "lecturekit"))
    bare = median_time(partial(_python, "pass"), 1)
    print(f"import: NumPy {ms(numpy - bare)}, lecturekit {ms(ours - bare)}: {(ours - bare) / (numpy - bare):.2f}×\n")
    table(["Notebook", "Run All, with the kernel's start", "Kernel's memory"], map(_run_all, files.notebooks()))
    with browser.chromium() as chromium, tempfile.TemporaryDirectory() as folder:
        page, started = chromium.new_page(), time.perf_counter()
        with browser.server("lab", folder) as url:
            serving = time.perf_counter() - started
            page.goto(url())
            browser.run_all(page)
            running = time.perf_counter() - started
            page.locator(".lk-marks").first.wait_for(state="attached")
            done = time.perf_counter() - started
    print(f"`lecturekit lab`: server at {serving:.1f} s, Run All clicked at {running:.1f} s, picture at {done:.1f} s")


def _python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True)


def _run_all(path: Path) -> list[str]:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(new_code_cell("import os; os.getpid()"))
    client = NotebookClient(notebook, store_widget_state=False, extra_arguments=["--log-level=ERROR"])
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, client.setup_kernel(cwd=folder):
        seconds = time.perf_counter() - started
        seconds += sum(stopwatch(partial(client.execute_cell, cell, i)) for i, cell in enumerate(notebook.cells))
        memory = psutil.Process(int(notebook.cells[-1].outputs[0].data["text/plain"])).memory_info().rss
    return [path.stem, f"{seconds:.1f} s", f"{memory / 1e6:.0f} MB"]
