"""Running a function on a case, comparing what comes out, and writing it down."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lecturekit import student_code
from lecturekit.inputs import Array, Function

Case = Mapping[str, Any]


def run(function: Function, case: Case) -> Any:
    """The result, or the exception. Lists in `case` arrive as fresh float arrays."""
    values = tuple(np.array(value, dtype=float) if isinstance(value, list) else value for value in case.values())
    try:
        with student_code.quietly():
            return function(*student_code.copies(values))
    except (Exception, SystemExit) as error:
        return error


def numbers(outcome: Any) -> tuple[Array, list[tuple[int, ...]]] | None:
    """All the numbers in a result, with the shapes of its parts; None if it is anything else."""
    try:
        parts = [np.asarray(part) for part in (outcome if student_code.has_parts(outcome) else [outcome])]
    except (TypeError, ValueError):
        return None
    if any(part.dtype.kind not in "biuf" for part in parts):
        return None
    return np.concatenate([part.ravel() for part in parts]).astype(float), [part.shape for part in parts]


def agree(outcome: Any, expected: Any, tolerance: float, canonical: Callable[[Array], Array] | None) -> bool:
    """Whether two results have the same shape and, relative to the largest expected number, the same values."""
    if isinstance(expected, BaseException):
        return type(outcome) is type(expected) and str(outcome) == str(expected)
    ours, theirs = numbers(expected), numbers(outcome)
    if ours is None or theirs is None or ours[1] != theirs[1]:
        return False
    with student_code.quietly():
        want, got = (canonical(ours[0]), canonical(theirs[0])) if canonical else (ours[0], theirs[0])
        scale = np.abs(want[np.isfinite(want)]).max(initial=0) or 1.0
        return bool(np.allclose(got, want, rtol=0, atol=tolerance * scale, equal_nan=True))


def shape_in_words(outcome: Any) -> str:
    found = numbers(outcome)
    if found is None:
        return f"a {type(outcome).__name__} that is not made of numbers"
    return " and ".join(f"an array of shape {shape}" if shape else "one number" for shape in found[1])


def table(rows: Mapping[str, Any]) -> str:
    """Named values, one under another."""
    indent = max(map(len, rows)) + 3
    return "\n".join(f"{name:>{indent - 3}} = " + _text(value, indent) for name, value in rows.items())


def _text(value: Any, indent: int) -> str:
    if callable(value):
        return getattr(value, "__name__", repr(value))
    if isinstance(value, BaseException):
        return f"({type(value).__name__})"
    if numbers(value) is None:
        return repr(value)[:200]
    if student_code.has_parts(value):
        return "(" + ", ".join(_text(part, indent + 1) for part in value) + ")"
    style: Any = {"all": lambda number: f"{number + 0.0:.6g}"}
    array = np.asarray(value, dtype=float)
    array = np.where(np.abs(array) < 1e-13 * np.abs(array[np.isfinite(array)]).max(initial=0), 0, array)  # rounding
    return np.array2string(array, 100, separator=", ", formatter=style, prefix=" " * indent, threshold=60)
