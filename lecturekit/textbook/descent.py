"""Reaching the least-squares fit by steps downhill.

On J(θ) = ½(θ − 8)², a step of size ½ covers half of the way that is left:

>>> descent_path(np.array([[1.0]]), np.array([8.0]), np.array([0.0]), 0.5, 3).ravel()
array([0., 4., 6., 7.])
"""

import numpy as np

from lecturekit.inputs import Array, Index


def quadratic_gradient(M: Array, b: Array, theta: Array) -> Array:
    """The gradient of q(θ) = θᵀMθ + bᵀθ at theta, for any square matrix M."""
    return (M + M.T) @ theta + b


def gradient(X: Array, y: Array, theta: Array) -> Array:
    """The gradient of J(θ) = ½‖Xθ − y‖² at theta."""
    return X.T @ (X @ theta - y)


def descent_path(X: Array, y: Array, theta: Array, eta: float, steps: int) -> Array:
    """The start theta and the `steps` positions that follow it, one in each row."""
    path = [theta]
    for _ in range(steps):
        theta = theta - eta * gradient(X, y, theta)
        path.append(theta)
    return np.array(path)


def step_limit(X: Array) -> float:
    """2/λ_max(XᵀX). Descent converges from every start if, and only if, its step is shorter."""
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


def minibatch_step(X: Array, y: Array, theta: Array, eta: float, batch: Index) -> Array:
    """The next θ, after one step on an unbiased estimate of the gradient from the rows in `batch`."""
    return theta - eta * len(y) / len(batch) * gradient(X[batch], y[batch], theta)
