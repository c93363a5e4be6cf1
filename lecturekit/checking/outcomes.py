"""Running a function on a case, comparing what comes out, and writing it down."""

import math
import reprlib
import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.inputs import Array, Function

Case = Mapping[str, Any]

MOST_LINES = 300_000  # of the student's code, in one call
MOST_SECONDS = 2.0  # for a loop whose every round is slow
FREE_LINES = 50  # the clock starts after these, since a first import may take seconds


def arguments(case: Case) -> list[Any]:
    """Fresh copies of a case's values. Lists arrive as float arrays."""
    values = tuple(np.array(value, dtype=float) if isinstance(value, list) else value for value in case.values())
    return student_code.copies(values)


def call(function: Function, case: Case) -> Any:
    """The result, or the exception. Nothing here stops a loop or holds back a print."""
    try:
        return function(*arguments(case))
    except (Exception, SystemExit) as error:
        return error


def run(function: Function, case: Case, prints: list[str] | None = None) -> Any:
    """The outcome of a call that is silent and sure to end. The start of what it prints is added to `prints`."""
    with student_code.quietly() as captured, student_code.stopping_when(_Patience().is_over):
        outcome = call(function, case)
    if prints is not None:
        prints.append(captured.printed)
    return outcome


class _Patience:
    lines, deadline = 0, math.inf

    def is_over(self) -> bool:
        self.lines += 1
        if self.lines == FREE_LINES:
            self.deadline = time.monotonic() + MOST_SECONDS
        return self.lines > MOST_LINES or time.monotonic() > self.deadline


def numbers(outcome: Any) -> tuple[Array, list[tuple[int, ...]]] | None:
    """All the numbers in a result, with the shapes of its parts; None if it is anything else."""
    try:
        parts = [np.asarray(part) for part in (outcome if student_code.has_parts(outcome) else [outcome])]
    except (TypeError, ValueError):
        return None
    if any(part.dtype.kind not in "biuf" for part in parts):
        return None
    return np.concatenate([part.ravel() for part in parts], dtype=float), [part.shape for part in parts]


def agree(outcome: Any, expected: Any, tolerance: float, canonical: Callable[[Array], Array] | None = None) -> bool:
    """Whether two results have the same shape and, relative to the largest expected number, the same values."""
    if isinstance(expected, BaseException) or isinstance(outcome, BaseException):
        return type(outcome) is type(expected) and str(outcome) == str(expected)
    ours, theirs = numbers(expected), numbers(outcome)
    if ours is None or theirs is None or ours[1] != theirs[1]:
        return False
    if canonical is None:
        return close(theirs[0], ours[0], tolerance)
    with student_code.quietly():
        return close(canonical(theirs[0]), canonical(ours[0]), tolerance)


def close(got: Array, want: Array, tolerance: float) -> bool:
    """Whether flat arrays of one length agree. Plain floats are quickest for the few numbers of a case."""
    slack = tolerance * (max(filter(math.isfinite, map(abs, want.tolist())), default=0) or 1)
    pairs = zip(got.tolist(), want.tolist(), strict=True)
    return all(a == b or abs(a - b) <= slack or (math.isnan(a) and math.isnan(b)) for a, b in pairs)


def shape_in_words(outcome: Any) -> str:
    found = numbers(outcome)
    if found is None:
        return f"a {type(outcome).__name__} that is not made of numbers"
    return " and ".join(f"an array of shape {shape}" if shape else "one number" for shape in found[1])


def table(rows: Mapping[str, Any]) -> str:
    """Named values, one under another. The last two are a pair, and get as many digits as tell them apart."""
    *_, one, other = rows.values()
    digits = next((n for n in (6, 9, 12) if _text(one, 0, n) != _text(other, 0, n)), 6)
    width = max(map(len, rows))
    return "\n".join(f"{name:>{width}} = {_text(value, width + 3, digits)}" for name, value in rows.items())


def _text(value: Any, indent: int, digits: int) -> str:
    if callable(value):
        return getattr(value, "__name__", repr(value))
    if isinstance(value, BaseException):
        return f"({type(value).__name__})"
    if numbers(value) is None:
        return reprlib.repr(value)
    if student_code.has_parts(value):
        return "(" + ", ".join(_text(part, indent + 1, digits) for part in value) + ")"
    style: Any = {"all": lambda number: f"{number:z.{digits}g}"}
    array = np.asarray(value, dtype=float)
    return np.array2string(array, 100, separator=", ", formatter=style, prefix=" " * indent, threshold=100)
