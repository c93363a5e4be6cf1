"""Running a function on a case, comparing what comes out, and writing it down."""

import math
import reprlib
import time
from collections.abc import Callable, Mapping, Sequence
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
    values = [np.array(value, dtype=float) if type(value) is list else value for value in case.values()]
    return [value.copy() if type(value) is np.ndarray else value for value in values]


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
    if isinstance(outcome, np.ndarray | np.float64) and outcome.dtype == float:  # nearly always
        return np.asarray(outcome).ravel(), [outcome.shape]
    try:
        parts = [np.asarray(part) for part in (outcome if student_code.has_parts(outcome) else [outcome])]
    except (TypeError, ValueError):
        return None
    if any(part.dtype.kind not in "biuf" for part in parts):
        return None
    return np.concatenate([part.ravel() for part in parts], dtype=float), [part.shape for part in parts]


def is_finite(outcome: Any) -> bool:
    found = numbers(outcome)
    return found is not None and bool(np.isfinite(found[0]).all())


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
    wanted = want.tolist()
    slack = tolerance * (max(filter(math.isfinite, map(abs, wanted)), default=0) or 1)
    for a, b in zip(got.tolist(), wanted, strict=True):
        if not (a == b or abs(a - b) <= slack or (math.isnan(a) and math.isnan(b))):
            return False
    return True


def distinct(results: Sequence[Any]) -> set[float]:
    """The different finite numbers in these results. If they are few, two functions may well agree by chance."""
    found = filter(None, map(numbers, results))
    return {round(value, 9) for values, _ in found for value in values.tolist() if math.isfinite(value)}


def side_by_side(these: Sequence[Any], those: Sequence[Any]) -> list[tuple[Array, Array]]:
    """The numbers of two functions, case by case; none unless each pair is of one size."""
    found = [(numbers(one), numbers(other)) for one, other in zip(these, those, strict=True)]
    pairs = [(one[0], other[0]) for one, other in found if one and other and one[0].size == other[0].size]
    return pairs if len(pairs) == len(found) else []


def constant_between(these: Sequence[Any], those: Sequence[Any], compare: np.ufunc, tolerance: float) -> float | None:
    """The ratio or the difference of two functions' numbers, if they differ and it is always the same."""
    pairs = side_by_side(these, those)
    if not any(one.size and not close(one, other, tolerance) for one, other in pairs):
        return None
    ones, others = (np.concatenate(side) for side in zip(*pairs, strict=True))
    largest = np.argmax(np.abs(np.nan_to_num(others)))
    with np.errstate(all="ignore"):
        constant = float(compare(ones[largest], others[largest]))
        is_constant = all(close(compare(one, constant), other, tolerance) for one, other in pairs)
    return constant if is_constant and math.isfinite(constant) else None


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
