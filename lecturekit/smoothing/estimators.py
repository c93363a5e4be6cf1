"""Local averaging, Nadaraya–Watson and locally linear regression. Read textbook/local.py first.

`query` is a number, (m,) or (m, d). One point gives one number, and an empty window gives NaN with a warning.
"""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import capture, inputs
from lecturekit.inputs import Array, Index
from lecturekit.smoothing.kernels import BOX, KernelLike, as_kernel
from lecturekit.smoothing.local_fit import KEEP, LocalFit
from lecturekit.smoothing.sorted_points import Sites
from lecturekit.smoothing.windows import Mask, Windows


class EmptyWindowWarning(UserWarning):
    """Some query has no training point of positive weight, so its estimate is 0/0."""


def local_average(x: ArrayLike, y: ArrayLike, query: ArrayLike, delta: float) -> Array:
    """f̂(x₀) = the mean of the y_i with ‖x_i − x₀‖ < δ. The plain version is in textbook/local.py."""
    return estimate(x, y, query, delta, BOX, degree=0, name="delta")


def nadaraya_watson(
    x: ArrayLike, y: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike = "gaussian"
) -> Array:
    """f̂(x₀) = Σ k_σ(x₀ − x_i)·y_i / Σ k_σ(x₀ − x_i). The plain version is in textbook/local.py."""
    return estimate(x, y, query, sigma, kernel, degree=0)


def local_linear(x: ArrayLike, y: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike = "gaussian") -> Array:
    """f̂(x₀) = β₀ + βᵀx₀, where β₀ and β minimise Σ k_σ(x_i − x₀)·(y_i − β₀ − βᵀx_i)². See textbook/local.py first.

    >>> local_linear([0, 1, 2], [1, 3, 5], query=[0, 10], sigma=1)
    array([ 1., 21.])
    """
    return estimate(x, y, query, sigma, kernel, degree=1)


def smoother_matrix(
    x: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike = "gaussian", degree: int = 1
) -> Array:
    """The (m, n) matrix S with f̂ = S @ y, up to 25 million entries. Degree 0 is Nadaraya–Watson, 1 LLR, 2 parabolas."""
    inputs.one_of(degree, "degree", (0, 1, 2))
    sites, queries, order = prepared(inputs.matrix(x), x, query)
    if (size := len(queries) * len(sites.of_row)) > KEEP:
        raise ValueError(f"query and x make {size:,} entries, over the limit, {KEEP:,}. local_linear needs no matrix.")
    windows = Windows(sites, queries, inputs.positive(sigma, "sigma"), as_kernel(kernel), int(degree), pool=False)
    S = LocalFit(windows).matrix()
    _warn_if_empty(windows, np.isnan(S[:, 0]), "sigma", stacklevel=3)
    S = S if (np.diff(order) == 1).all() else S[order.argsort()]
    return S.take(sites.of_row, axis=1)


def estimate(
    x: ArrayLike, y: ArrayLike, query: ArrayLike, sigma: float, kernel: KernelLike, degree: int, name: str = "sigma"
) -> Array:
    """The local polynomial of this degree at each query. `name` is what the caller calls σ."""
    points, targets = inputs.data(x, y)
    sites, queries, order = prepared(points, x, query)
    windows = Windows(sites, queries, inputs.positive(sigma, name), as_kernel(kernel), degree)
    level = min(max(0, targets.min()), targets.max())  # y far from 0 would waste digits
    fitted = np.empty(len(queries))
    fitted[order] = in_order = level + LocalFit(windows).solve(sites.count, sites.total(targets - level))
    _warn_if_empty(windows, np.isnan(in_order), name, stacklevel=4)
    dimensions_of_one_point = 0 if points.shape[1] == 1 else 1
    return fitted[0] if np.ndim(query) == dimensions_of_one_point else fitted


def prepared(points: Array, x: ArrayLike, query: ArrayLike) -> tuple[Sites, Array, Index]:
    """The sites of `points`, which came in as x; the queries, sorted; and the place where each was given."""
    queries = inputs.queries(query, points.shape[1], inputs.column_names(x))
    order = queries[:, 0].argsort()
    return Sites(points, max(inputs.precision(x), inputs.precision(query))), queries.take(order, axis=0), order


def _warn_if_empty(windows: Windows, is_empty: Mask, name: str, stacklevel: int) -> None:
    if is_empty.any():
        farthest = windows.sites.neighbour_distance(windows.query[is_empty], 1).max() or windows.unit
        needed = 1.03 * farthest / min(windows.kernel.support, 1000)
        message = f"{is_empty.sum()} of {len(is_empty)} windows hold no point, so there is no estimate there (0/0)."
        capture.warn(EmptyWindowWarning(f"{message} {name} = {needed:.3g} would fill them all."), stacklevel)
