"""Calling a student's function, which may be unfinished, may raise, may never end, and may write to its arguments."""

import re
import sys
import sysconfig
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from lecturekit import capture

_LIBRARIES = Path(traceback.__file__).parent, sysconfig.get_path("purelib"), Path(np.__file__).parent
_NOT_THEIRS = (*map(str, _LIBRARIES), str(Path(__file__).parent), "<frozen")
_SPINNERS = "lstsq", "svd"  # given inf, LAPACK may loop for ever in these, where nothing can stop it
_NAMES_THE_TYPE = re.compile("'ellipsis'|type ellipsis|ellipsis object", re.IGNORECASE)


class EndlessLoop(Exception):
    """The student's code was stopped, because it ran for too long."""


def is_theirs(filename: str) -> bool:
    """Whether code from this file is the student's, and not ours or a library's."""
    return not filename.startswith(_NOT_THEIRS)


def copies(arguments: tuple[Any, ...]) -> list[Any]:
    return [value.copy() if isinstance(value, np.ndarray) else value for value in arguments]


@contextmanager
def quietly() -> Iterator[capture.Captured]:
    """Hold back warnings and watched prints. NumPy's warnings about 0/0 are dropped: the NaN says as much."""
    with capture.capturing() as captured, np.errstate(all="ignore"):
        yield captured


def time_limit(seconds: float) -> AbstractContextManager[None]:
    """Once this time is up, every line of the student's code that is called in the block raises `EndlessLoop`."""
    deadline = time.monotonic() + seconds
    return stopping_when(lambda: time.monotonic() > deadline)


@contextmanager
def stopping_when(is_over: Callable[[], bool]) -> Iterator[None]:
    """Ask `is_over` before each line of the student's code. This needs no signal or thread, so it works anywhere."""

    def on_call(frame: FrameType, _event: str, _value: object) -> Any:
        if is_theirs(frame.f_code.co_filename):
            return on_line
        if frame.f_code.co_name in _SPINNERS and _is_given_infinity(frame):
            stop(frame, np.linalg.LinAlgError(f"{frame.f_code.co_name} was given inf or NaN"))
        return None

    def on_line(frame: FrameType, event: str, _value: object) -> Any:
        if event == "line" and is_over():
            stop(frame, EndlessLoop("it was stopped after running for too long, as a loop that never ends would"))
        return on_line

    def stop(frame: FrameType, error: Exception) -> None:
        """Python drops a tracer that raises. Code that catches the error and loops on must be stopped again."""

        def trace_again(*_event: object) -> None:
            sys.setprofile(None)
            sys.settrace(on_call)
            frame.f_trace = on_line if is_theirs(frame.f_code.co_filename) else None

        sys.setprofile(trace_again)
        raise error

    tracer = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(tracer)


def _is_given_infinity(call: FrameType) -> bool:
    arrays = [value for value in call.f_locals.values() if isinstance(value, np.ndarray) and value.dtype.kind == "f"]
    return not all(np.isfinite(array).all() for array in arrays)


def is_unfinished(outcome: object) -> bool:
    """Whether a result is, holds or (as an exception) tripped over the `...` of a stub."""
    if not isinstance(outcome, Exception):
        return _holds_ellipsis(outcome)
    if isinstance(outcome, NotImplementedError):  # the stub of a homework
        return True
    if isinstance(outcome, TypeError | AttributeError) and _NAMES_THE_TYPE.search(str(outcome)):
        return True
    calls = [frame for frame, _ in traceback.walk_tb(outcome.__traceback__) if frame.f_code.co_name != "<module>"]
    return any(_holds_ellipsis(value) for frame in calls[1:] for value in frame.f_locals.values())


def _holds_ellipsis(value: object) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype == object and any(map(_holds_ellipsis, value.flat))
    if isinstance(value, tuple | list):
        return any(map(_holds_ellipsis, value))
    return value is ...


def has_parts(result: object) -> bool:
    """Whether a result is several things of different shapes, as in `return theta, sigma`, and not one array."""
    return isinstance(result, tuple | list) and len({np.shape(part) for part in result}) > 1


def describe(error: BaseException) -> str:
    """The exception in one line, with the last line of the student's own code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.line and is_theirs(frame.filename)]
    text = f"{type(error).__name__}: {' '.join(str(error).split())}".removesuffix(": ").rstrip(".")
    return f"{text}, at line {own[-1].lineno}: {own[-1].line}" if own else text
