"""Local averaging, Nadaraya–Watson and locally linear regression: one local fit, with other kernels and degrees.

`query` is a number, (m,) or (m, d). One point gives one number, and an empty window gives NaN with a warning.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import capture, inputs
from lecturekit.inputs import Array, Index
from lecturekit.smoothing.kernels import BOX, KernelLike, as_kernel
from lecturekit.smoothing.local import LocalFit
from lecturekit.smoothing.sites import Sites

MATRIX_LIMIT = 25_000_000  # entries in a smoother matrix: 200 MB


class EmptyWindowWarning(UserWarning):
    """Some query has no training point of positive weight, so its estimate is 0/0."""


def local_average(x: ArrayLike, y: ArrayLike, query: ArrayLike, delta: float) -> Array:
    """f̂(x₀) = the mean of the y_i with ‖x_i − x₀‖ < δ.

    >>> local_average([0, 1, 2], [10, 20, 60], query=[0, 1], delta=1.5)
    array([15., 30.])
    """
    return _smooth(x, y, query, delta, BOX, degree=0, name="delta")


def nadaraya_watson(
    x: ArrayLike, y: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike = "gaussian"
) -> Array:
    """f̂(x₀) = Σ k_σ(x₀ − x_i)·y_i / Σ k_σ(x₀ − x_i)."""
    return _smooth(x, y, query, sigma, kernel, degree=0)


def local_linear(x: ArrayLike, y: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike = "gaussian") -> Array:
    """f̂(x₀) = β₀ + βᵀx₀, where β₀ and β minimise Σ k_σ(x_i − x₀)·(y_i − β₀ − βᵀx_i)².

    A slope that the window does not determine is zero. A line is reproduced exactly, even beyond the data:

    >>> local_linear([0, 1, 2], [1, 3, 5], query=[0, 10], sigma=1)
    array([ 1., 21.])
    """
    return _smooth(x, y, query, sigma, kernel, degree=1)


def smoother_matrix(
    x: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike = "gaussian", degree: int = 1
) -> Array:
    """The (m, n) matrix S with f̂ = S @ y. Degree 0 is Nadaraya–Watson, 1 is LLR and 2 fits parabolas.

    More than 25 million entries are refused.
    """
    points = inputs.matrix(x)
    queries = inputs.queries(query, points.shape[1], inputs.column_names(x))
    if len(queries) * len(points) > MATRIX_LIMIT:
        raise ValueError(
            f"query and x would make a smoother matrix of {len(queries):,} × {len(points):,} entries, and the limit "
            f"is {MATRIX_LIMIT:,}. Pass fewer queries at a time, or call local_linear, which needs no such matrix."
        )
    if not len(queries):
        return np.empty((0, len(points)))
    fit, rank = _windows(points, queries, sigma, kernel, degree)
    s = fit.effective_weights()
    _warn_if_empty(fit, s[:, 0], "sigma", stacklevel=3)
    s = s.take(fit.sites.of_row, axis=1)
    return s[rank] if (np.diff(rank) < 0).any() else s


def _smooth(
    x: ArrayLike, y: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike, degree: int, name: str = "sigma"
) -> Array:
    points, targets = inputs.data(x, y)
    queries = inputs.queries(query, points.shape[1], inputs.column_names(x))
    if not len(queries):
        return np.empty(0)
    fit, rank = _windows(points, queries, sigma, kernel, degree, name)
    fitted = fit.solve(*fit.sites.pool(targets))
    _warn_if_empty(fit, fitted, name, stacklevel=4)
    is_one_point = np.ndim(query) == (points.shape[1] > 1)
    return fitted[0] if is_one_point else fitted[rank]


def _windows(
    points: Array, queries: Array, sigma: float, kernel: KernelLike, degree: int, name: str = "sigma"
) -> tuple[LocalFit, Index]:
    """The local fit for the sorted queries, and the place of each given query among them."""
    inputs.one_of(degree, "degree", (0, 1, 2))
    order = np.argsort(queries[:, 0], kind="stable")
    fit = LocalFit(Sites(points), queries[order], inputs.positive(sigma, name), as_kernel(kernel), int(degree))
    return fit, np.argsort(order, kind="stable")


def _warn_if_empty(fit: LocalFit, fitted: Array, name: str, stacklevel: int) -> None:
    empty = np.isnan(fitted)
    if empty.any():
        needed = fit.sites.neighbour_distance(fit.query[empty], 1).max() / min(fit.kernel.support / 1.02, 1000)
        digit = 10.0 ** (math.floor(math.log10(needed or fit.unit)) - 1)
        warning = EmptyWindowWarning(
            f"{empty.sum()} of {len(empty)} windows hold no point, so there is no estimate there (0/0). "
            f"{name} = {(needed // digit + 1) * digit:.3g} would fill them all."
        )
        capture.warn(warning, stacklevel)
