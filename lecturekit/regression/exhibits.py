"""Three textbook routes to least squares, as exhibits. They neither centre nor scale, so their lost digits show."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.records import Fit
from lecturekit.textbook.linear import normal_equations

SINGULAR = "The matrix is singular: its columns depend on each other, to within rounding. least_squares can cope."


def solve_by_inverse(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """θ = (XᵀX)⁻¹Xᵀy, with X = [1, x]. It loses twice as many digits as QR."""
    return _fit(lambda X, y: np.linalg.inv(X.T @ X) @ (X.T @ y), x, y, intercept)


def solve_by_elimination(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """XᵀXθ = Xᵀy, by Gaussian elimination with partial pivoting: `textbook.linear.normal_equations`."""
    return _fit(normal_equations, x, y, intercept)


def solve_by_qr(x: ArrayLike, y: ArrayLike, intercept: bool = True) -> Fit:
    """Rθ = Qᵀy, where X = QR. XᵀX is never formed."""
    return _fit(_by_qr, x, y, intercept)


def _by_qr(X: Array, y: Array) -> ArrayLike:
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)  # R is triangular, so this only substitutes from the last row up


def _fit(route: Callable[[Array, Array], ArrayLike], x: ArrayLike, y: ArrayLike, intercept: bool) -> Fit:
    points, targets = inputs.data(x, y)
    X = np.column_stack([np.ones(len(points)), points]) if intercept else points
    if len(X) < X.shape[1]:
        raise ValueError(f"x has fewer rows than there are unknowns. {SINGULAR}")
    try:
        theta = np.asarray(route(X, targets))
    except np.linalg.LinAlgError:
        raise ValueError(SINGULAR) from None
    return Fit(float(theta[0]) if intercept else 0.0, theta[1:] if intercept else theta, inputs.column_names(x))
