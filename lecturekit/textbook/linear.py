"""Linear regression with a design matrix X: its solution, its geometry and its likelihood.

>>> X, y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([0.5, 3.5, 2])
>>> normal_equations(X, y)
array([1.25, 0.75])
>>> hat_matrix(X) @ y
array([1.25, 2.  , 2.75])
"""

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import Array


def normal_equations(X: Array, y: Array) -> NDArray[np.floating]:
    """The θ that minimises J(θ) = ½‖y − Xθ‖²."""
    return np.linalg.solve(X.T @ X, X.T @ y)


def hat_matrix(X: Array) -> Array:
    """The n × n matrix H that turns any y into its fitted values."""
    return X @ np.linalg.solve(X.T @ X, X.T)


def log_likelihood(X: Array, y: Array, theta: Array, sigma: float) -> float:
    """The log of the density of y, when y = Xθ + independent Gaussian noise of standard deviation sigma."""
    r = y - X @ theta
    return -len(y) * np.log(np.sqrt(2 * np.pi) * sigma) - np.sum(r**2) / (2 * sigma**2)
