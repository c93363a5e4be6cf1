"""What a fit returns, and how an iteration's steps are kept."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit import capture, inputs
from lecturekit.inputs import Array, Index

HISTORY_SIZE = 1_000_000  # numbers, so 8 MB


class ConvergenceWarning(UserWarning):
    """An iteration stopped short of its answer."""


@dataclass(frozen=True, eq=False)
class Fit:
    """ŷ = intercept + x·coef. `columns` are the names in the training table, if it had any."""

    intercept: float
    coef: Array
    columns: tuple[str, ...] | None = field(repr=False)

    def predict(self, x: ArrayLike) -> Array:
        """ŷ for each row of `x`."""
        return self.intercept + inputs.queries(x, len(self.coef), self.columns, "x") @ self.coef


@dataclass(frozen=True, eq=False)
class History:
    """One row a step, from the start (step 0) to the result. A very long run keeps only the steps listed in `step`."""

    step: Index
    intercept: Array
    coef: Array
    loss: Array


@dataclass(frozen=True, eq=False)
class IterativeFit(Fit):
    """A fit reached step by step. `message` says why the steps ended."""

    converged: bool
    message: str
    history: History = field(repr=False)


def record(states: Iterable[tuple[Any, ...]]) -> list[NDArray[Any]]:
    """Run an iteration, and return the step numbers and then one array for each item of its states.

    Whenever the history outgrows `HISTORY_SIZE`, every other row goes. The first and the last always stay.
    """
    rows, stride = [], 1
    for step, state in enumerate(states):
        if step == 0:
            room = max(8, HISTORY_SIZE // (50 + sum(map(np.size, state))))
        if step % stride == 0:
            rows.append((step, *state))
        if len(rows) > room:
            rows, stride = rows[::2], 2 * stride
    if rows[-1][0] != step:
        rows.append((step, *state))
    return [np.array(column) for column in zip(*rows, strict=True)]


def verdict(converged: bool, steps: int, trouble: str, *, quiet: bool = False) -> tuple[bool, str]:
    """An iterative fit's `converged` and `message`. If it fell short, warn at the line that asked for the fit."""
    if not (converged or quiet):
        capture.warn(ConvergenceWarning(trouble), stacklevel=3)
    return bool(converged), f"Converged at step {steps}." if converged else trouble
