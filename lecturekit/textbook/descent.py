"""Reaching the least-squares fit by steps downhill."""

import numpy as np

from lecturekit.inputs import Array, Index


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


def minibatch_step(X: Array, y: Array, theta: Array, eta: float, batch: Index) -> Array:
    """The next θ, after one step on an unbiased estimate of the gradient from the rows in `batch`."""
    return theta - eta * len(y) / len(batch) * gradient(X[batch], y[batch], theta)
