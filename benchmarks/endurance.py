"""A long class, in a real kernel: its memory over 5,000 slider moves, and over 50 runs of the demo's cell."""

import psutil
from jupyter_client.manager import start_new_kernel

from benchmarks.timing import table

CELL = "demo = demos.boundary_bias(); demo"
MOVES = "for i in range(200): demo.view.controls['sigma'].index = i % 140"


def report() -> None:
    manager, client = start_new_kernel(extra_arguments=["--log-level=ERROR"])

    def memory_after(code: str, times: int) -> str:
        for _ in range(times):
            reply = client.execute_interactive(code, output_hook=lambda _: None)
            assert reply["content"]["status"] == "ok", reply["content"]
        return f"{psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6:.0f} MB"

    try:
        memory_after("from lecturekit import demos", 1)
        rows = [
            ["5,000 slider moves", memory_after(CELL, 1), *(memory_after(MOVES, 5) for _ in range(5))],
            ["50 runs of the cell", memory_after(CELL, 0), *(memory_after(CELL, 10) for _ in range(5))],
        ]
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
    table(["Kernel's memory", "Before", "20%", "40%", "60%", "80%", "After"], rows)
