"""One fit for each penalty λ, and the search for the best: what ridge and the lasso share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.records import Fit


@dataclass(frozen=True, eq=False)
class Path:
    """One fit a penalty: row k of `coefs` and of `intercepts` belongs to `lams[k]`."""

    lams: Array
    intercepts: Array
    coefs: Array


@dataclass(frozen=True, eq=False)
class ValidatedPath(Path):
    """A path with each penalty's mean squared error on held-out rows, the best penalty `lam`, and its `fit`."""

    errors: Array
    lam: float
    fit: Fit


def penalties(lams: ArrayLike, d: int) -> Array:
    """A checked copy of a list of penalties, for a path of d slopes."""
    grid = inputs.vector(np.atleast_1d(inputs.floats(lams, "lams")), "lams")
    if (grid < 0).any():
        raise ValueError(f"lams must not be negative, but one is {grid.min():g}.")
    inputs.within_size(len(grid), d, "The path", "Give fewer lams.")
    return grid.copy()


def search(errors_at: Callable[[Array], Array], lams: Array) -> tuple[Array, Array]:
    """Falling penalties and their errors: `lams`, carried on until the best is well inside or the error is level."""
    errors = errors_at(lams)
    while 10 < len(lams) < 1000 and errors[-10:].min() < 0.999 * errors[:-10].min():
        further = lams[-1] * (lams[1] / lams[0]) ** np.arange(1, 51)
        lams, errors = np.append(lams, further), np.append(errors, errors_at(further))
    return lams, errors


def validated(path: Path, errors: Array, columns: tuple[str, ...] | None) -> ValidatedPath:
    """Choose the penalty of least error, and the largest among equals."""
    best = np.argmax(np.where(errors <= errors.min() * (1 + 1e-12), path.lams, -1))
    fit = Fit(float(path.intercepts[best]), path.coefs[best], columns)
    return ValidatedPath(path.lams, path.intercepts, path.coefs, errors, float(path.lams[best]), fit)


def blocks(n: int, lams: Array) -> list[slice]:
    """The n rows in blocks, so that their residuals under all the penalties are never in memory at once."""
    size = max(1, 2**16 // len(lams))
    return [slice(first, first + size) for first in range(0, n, size)]
