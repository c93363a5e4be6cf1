"""Catching what a piece of code prints, warns of and displays.

A figure is redrawn on one thread while a cell may run on another, so nothing process-wide is swapped: the current
capture is a context variable.
"""

import builtins
import functools
import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

PRINT_LIMIT = 600  # characters


@dataclass
class Captured:
    printed: str = ""  # cut at PRINT_LIMIT, and then ends in "…"
    warnings: list[Warning] = field(default_factory=list)
    displayed: list[Any] = field(default_factory=list)


current: ContextVar[Captured | None] = ContextVar("capture", default=None)


@contextmanager
def capturing() -> Iterator[Captured]:
    """Collect warnings, our own displays, and the prints of functions that were given to `watch_prints`."""
    token = current.set(captured := Captured())
    try:
        yield captured
    finally:
        current.reset(token)


def warn(warning: Warning, stacklevel: int = 1) -> None:
    """As `warnings.warn`, but a capture gets it every time, whatever the filters say."""
    if captured := current.get():
        captured.warnings.append(warning)
    else:
        warnings.warn(warning, stacklevel=stacklevel + 1)


def watch_prints(function: object) -> None:
    """Give the function's notebook or module a `print` that a capture hears. Outside one, it is the usual `print`."""
    getattr(function, "__globals__", {}).setdefault("print", _print)


@functools.wraps(builtins.print)
def _print(*values: object, **options: Any) -> None:
    captured = current.get()
    if captured is None or options.get("file"):
        builtins.print(*values, **options)
    elif len(captured.printed) <= PRINT_LIMIT:
        options["file"] = line = io.StringIO()
        builtins.print(*values, **options)
        text = captured.printed + line.getvalue()
        captured.printed = text if len(text) <= PRINT_LIMIT else text[:PRINT_LIMIT] + "…"


def _show_warning(message: Any, *details: Any, **options: Any) -> None:
    """Python's hook for showing a warning, which other libraries' warnings pass through."""
    if captured := current.get():
        captured.warnings.append(message)
    else:
        _usual_show_warning(message, *details, **options)


_usual_show_warning, warnings.showwarning = warnings.showwarning, _show_warning
