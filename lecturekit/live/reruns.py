"""Widgets live until they are closed, so the demos of a cell are closed when that cell is run again."""

from collections.abc import Callable
from functools import cache

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell

Closer = Callable[[], None]


def close_on_rerun(close: Closer) -> None:
    """Call `close` after the next run of the cell that is running now."""
    if shell := get_ipython():
        _pending(shell).append(close)


@cache
def _pending(shell: InteractiveShell) -> list[Closer]:
    pending: list[Closer] = []
    by_cell: dict[str | None, list[Closer]] = {}

    def cell_ended(result: ExecutionResult | None) -> None:
        info = result and result.info
        cell = (info.cell_id or info.raw_cell) if info else None
        if cell in by_cell:
            for close in by_cell.pop(cell):
                close()
        if pending:
            by_cell[cell] = pending.copy()
            pending.clear()

    shell.events.register("post_run_cell", cell_ended)
    return pending
