"""Calling a student's function, which may be unfinished, may raise, and may write to its arguments."""

import sysconfig
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

_NOT_THEIRS = (*(sysconfig.get_path(name) for name in ("stdlib", "purelib")), str(Path(__file__).parent), "<frozen")


def copies(arguments: tuple[Any, ...]) -> list[Any]:
    return [value.copy() if isinstance(value, np.ndarray) else value for value in arguments]


@contextmanager
def quietly() -> Iterator[None]:
    """Drop NumPy's warnings about 0/0 and the like: the NaN in the result says as much."""
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def is_unfinished(outcome: object) -> bool:
    """Whether a result is, holds or (as an exception) tripped over the `...` of a stub."""
    if isinstance(outcome, Exception):
        return "ellipsis" in str(outcome).lower()
    if isinstance(outcome, tuple | list) or (isinstance(outcome, np.ndarray) and outcome.dtype == object):
        return any(map(is_unfinished, outcome.flat if isinstance(outcome, np.ndarray) else outcome))
    return outcome is ...


def has_parts(result: object) -> bool:
    """Whether a result is several things of different shapes, as in `return theta, sigma`, and not one array."""
    return isinstance(result, tuple | list) and len({np.shape(part) for part in result}) > 1


def describe(error: BaseException) -> str:
    """The exception in one line, with the last line of the student's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.line and not frame.filename.startswith(_NOT_THEIRS)]
    text = f"{type(error).__name__}: {' '.join(str(error).split())}".removesuffix(": ").rstrip(".")
    return f"{text}, at line {own[-1].lineno}: {own[-1].line}" if own else text
