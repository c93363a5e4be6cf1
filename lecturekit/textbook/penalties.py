"""Ridge and the lasso: least squares with a price on large slopes."""

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import Array


def ridge_solution(X: Array, y: Array, lam: float) -> NDArray[np.floating]:
    """The θ = (θ₀, β) that minimises ½‖y − Xθ‖² + (λ/2)‖β‖². The first column of X is ones."""
    P = np.eye(X.shape[1])
    P[0, 0] = 0
    return np.linalg.solve(X.T @ X + lam * P, X.T @ y)


def soft_threshold(z: Array, lam: float) -> Array:
    """For each entry of z, the β that minimises ½(β − z)² + λ|β|."""
    return np.sign(z) * np.maximum(np.abs(z) - lam, 0)


def coordinate_update(X: Array, y: Array, beta: Array, j: int, lam: float) -> Array:
    """The value of beta[j] that minimises ½‖y − Xβ‖² + λ‖β‖₁ while the other entries stay as they are."""
    column = X[:, j]
    partial_residual = y - X @ beta + column * beta[j]
    return soft_threshold(column @ partial_residual, lam) / (column @ column)
