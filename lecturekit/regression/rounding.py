"""Hard inputs: telling what the columns say from what rounding has added to them, or taken away."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array


def data(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Checked x of shape (n, d) and y of shape (n,), ready for solvers that expect only float64's rounding."""
    points = design(x)
    inputs.aligned(x=x, y=y)
    return points, inputs.vector(y, "y", len(points))


def design(x: ArrayLike) -> Array:
    """The x of `data`."""
    points = inputs.matrix(x)
    eps = column_precision(x, points)
    if points.shape[1] > 1:
        _refuse_lost_powers(points, eps)
        _refuse_lost_powers(points[:, ::-1], eps[::-1])
    if eps.max() == EPS:
        return points
    return without_noise(points, eps * (np.abs(points) + [typical_size(column) for column in points.T]))


def column_precision(given: ArrayLike, values: Array) -> Array:
    """The relative rounding in each column of `values`. Whole numbers that their type can hold have lost nothing."""
    eps = np.array(inputs.precisions(given))
    if eps.max() == EPS:
        return eps
    return np.where(((values % 1 == 0) & (np.abs(values) <= 2 / eps)).all(axis=0), EPS, eps)


def without_noise(x: Array, error: Array) -> Array:
    """x, moved by about its rounding `error` so that columns which depend on each other within it do so exactly.

    Otherwise a fit would read the rounding between °C and °F as one more variable, and give it a huge slope.
    """
    z = x - x.mean(axis=0)
    unit = np.linalg.norm(error, axis=0) + 1e-13 * np.linalg.norm(z, axis=0)
    z /= np.where(unit > 0, unit, 1)  # now the rounding of each column has a length below 1
    length = np.linalg.norm(z, axis=0)
    _, s, vt = np.linalg.svd(z, full_matrices=False)
    involved = np.linalg.norm(vt[s < 1], axis=0) * length > 1
    _, s, vt = np.linalg.svd(z[:, involved], full_matrices=False)
    change = z * (length < 1)
    change[:, involved] = z[:, involved] @ vt[s < 1].T @ vt[s < 1]
    # One wild row can make columns look alike too, but then the other rows would have to move a long way.
    is_rounding = np.abs(change) * unit <= 100 * error
    return x - change * unit if is_rounding.all() else x


def median(values: Array) -> float:
    """As np.median, in a fraction of its time."""
    half = len(values) // 2
    split = np.partition(values, half)
    return float(split[half] if len(values) % 2 else (split[:half].max() + split[half]) / 2)


def typical_size(values: Array) -> float:
    """The median size of the values that are not zero, so that ties cannot make it vanish."""
    sizes = np.abs(values)
    return median(sizes) or (median(sizes[sizes > 0]) if sizes.any() else 1.0)


def _refuse_lost_powers(x: Array, eps: Array) -> None:
    """Refuse neighbouring columns t, t², t³, … of a t so far from 0 that rounding hides the highest power."""
    row = np.abs(x[-1])
    for j in np.flatnonzero((np.abs(row[:-1] - np.sqrt(row[1:])) < 1e-6 * row[:-1]) & (row[:-1] != 1)):
        t, degree = x[:, j], 1
        middle, radius = (t.max() + t.min()) / 2, (t.max() - t.min()) / 2
        if abs(middle) <= 1.5 * radius:
            continue
        while j + degree < len(row) and np.allclose(x[:, j + degree] / t, x[:, j + degree - 1], 1e-6, 0):
            degree += 1
        degree = min(degree, len(np.unique(t)) - 1)
        # Lower powers can imitate all of tᵈ but a Chebyshev polynomial, whose relative size is about this.
        if degree > 1 and (radius / abs(4 * middle)) ** degree < 100 * np.broadcast_to(eps, len(row))[j + degree - 1]:
            raise ValueError(
                f"x holds powers of numbers near {middle:.6g}, and rounding hides the difference between them. Give "
                f"them a centre: polynomial_basis(x, degree, centre={middle:.10g}, s={radius:.3g})."
            )
