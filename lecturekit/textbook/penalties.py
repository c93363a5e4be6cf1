"""Ridge and the lasso: least squares with a price on large slopes.

For the lasso, y and the columns of X are centred, so there is no intercept and no column of ones.
"""

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import Array


def ridge_solution(X: Array, y: Array, lam: float) -> NDArray[np.floating]:
    """The θ = (θ₀, β) that minimises ½‖y − Xθ‖² + (λ/2)‖β‖². The first column of X is ones."""
    P = np.eye(X.shape[1])
    P[0, 0] = 0
    return np.linalg.solve(X.T @ X + lam * P, X.T @ y)


def lasso_objective(X: Array, y: Array, beta: Array, lam: float) -> Array:
    """F(β) = ½‖y − Xβ‖² + λ‖β‖₁, at one β or at each row of several.

    >>> print(lasso_objective(np.eye(2), np.array([3.0, 0.0]), np.array([1.0, -2.0]), lam=10))
    34.0
    """
    r = y - beta @ X.T
    return np.sum(r**2, axis=-1) / 2 + lam * np.sum(np.abs(beta), axis=-1)


def soft_threshold(z: Array, lam: float) -> Array:
    """For each entry of z, the β that minimises ½(β − z)² + λ|β|."""
    return np.sign(z) * np.maximum(np.abs(z) - lam, 0)


def coordinate_update(X: Array, y: Array, beta: Array, j: int, lam: float) -> Array:
    """The value of beta[j] that minimises ½‖y − Xβ‖² + λ‖β‖₁ while the other entries stay as they are."""
    column = X[:, j]
    partial_residual = y - X @ beta + column * beta[j]
    return soft_threshold(column @ partial_residual, lam) / (column @ column)


def ista_step(X: Array, y: Array, beta: Array, eta: float, lam: float) -> Array:
    """The next β, after one step of ISTA of size eta on ½‖y − Xβ‖² + λ‖β‖₁."""
    gradient = X.T @ (X @ beta - y)
    return soft_threshold(beta - eta * gradient, eta * lam)


def duality_gap(X: Array, y: Array, beta: Array, lam: float) -> Array:
    """F(β) − G(ν), a bound on how far F(β) is above its minimum. ν is the residual, shrunk until every |Xⱼᵀν| ≤ λ."""
    r = y - beta @ X.T
    nu = r * lam / np.maximum(lam, np.abs(r @ X).max(axis=-1, keepdims=True))
    return lasso_objective(X, y, beta, lam) - (nu @ y - np.sum(nu**2, axis=-1) / 2)
