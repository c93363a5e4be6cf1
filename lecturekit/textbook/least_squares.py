"""Least squares: the best constant, the best line, and the best weighted line.

The best weighted constant is the weighted mean:

>>> weighted_least_squares(np.ones((2, 1)), y=np.array([10.0, 20.0]), w=np.array([3.0, 1.0]))
array([12.5])
"""

import numpy as np

from lecturekit.inputs import Array


def flat_line_error(y: Array, c: float) -> np.floating:
    """The mean squared miss, when every value in y is predicted by the one number c."""
    return np.mean((y - c) ** 2)


def fit_polynomial(x: Array, y: Array, degree: int) -> np.ndarray:
    """The coefficients θ₀, θ₁, … of the polynomial of this degree that best fits the data."""
    A = np.vander(x, degree + 1, increasing=True)
    return np.linalg.lstsq(A, y)[0]


def solve_whitened(A_tilde: Array, y_tilde: Array) -> np.ndarray:
    """The θ that minimises ‖ỹ − Ãθ‖²."""
    return np.linalg.solve(A_tilde.T @ A_tilde, A_tilde.T @ y_tilde)


def weighted_least_squares(A: Array, y: Array, w: Array) -> np.ndarray:
    """The θ that minimises Σ w_i·(y_i − (Aθ)_i)², where w is the diagonal of W."""
    AtW = A.T * w  # equal to A.T @ np.diag(w), without the n × n matrix
    return np.linalg.solve(AtW @ A, AtW @ y)
