"""Three textbook routes to least squares, as exhibits. They neither centre nor scale, so their lost digits show."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.records import Fit

SINGULAR = "The matrix is singular: its columns depend on each other, to within rounding. least_squares can cope."


def solve_by_inverse(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """θ = (XᵀX)⁻¹Xᵀy, with X = [1, x]. It loses twice as many digits as QR."""
    design, targets = _design(x, y, intercept)
    try:
        return _fit(np.linalg.inv(design.T @ design) @ (design.T @ targets), x, intercept)
    except np.linalg.LinAlgError:
        raise ValueError(SINGULAR) from None


def solve_by_elimination(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """XᵀXθ = Xᵀy, by Gaussian elimination with partial pivoting."""
    design, targets = _design(x, y, intercept)
    rows = design.T @ np.column_stack([design, targets])
    for k in range(len(rows)):
        pivot = k + int(np.argmax(np.abs(rows[k:, k])))
        rows[[k, pivot]] = rows[[pivot, k]]
        if rows[k, k]:
            rows[k + 1 :] -= np.outer(rows[k + 1 :, k] / rows[k, k], rows[k])
    return _fit(_back_substitute(rows[:, :-1], rows[:, -1]), x, intercept)


def solve_by_qr(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """Rθ = Qᵀy, where X = QR. XᵀX is never formed."""
    design, targets = _design(x, y, intercept)
    q, r = np.linalg.qr(design)
    return _fit(_back_substitute(r, q.T @ targets), x, intercept)


def _back_substitute(upper: Array, b: Array) -> Array:
    """Solve a triangular system from its last row up."""
    if not upper.diagonal().all():
        raise ValueError(SINGULAR)
    theta = np.zeros(len(b))
    for k in reversed(range(len(b))):
        theta[k] = (b[k] - upper[k, k + 1 :] @ theta[k + 1 :]) / upper[k, k]
    return theta


def _design(x: ArrayLike, y: ArrayLike, intercept: bool) -> tuple[Array, Array]:
    points, targets = inputs.data(x, y)
    if len(points) < points.shape[1] + intercept:
        raise ValueError(f"x has fewer rows than there are unknowns. {SINGULAR}")
    return np.column_stack([np.ones(len(points)), points]) if intercept else points, targets


def _fit(theta: Array, x: ArrayLike, intercept: bool) -> Fit:
    return Fit(float(theta[0]) if intercept else 0.0, theta[1:] if intercept else theta, inputs.column_names(x))
