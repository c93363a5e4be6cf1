"""Local estimators at one query point x0: a mean, a weighted mean, and a weighted line."""

import numpy as np

from lecturekit.inputs import Array, Function
from lecturekit.textbook.least_squares import weighted_least_squares


def local_average(x: Array, y: Array, x0: float, delta: float) -> float:
    """The local average at x0 with radius delta, or NaN if the window is empty."""
    inside = np.abs(x - x0) < delta
    return y[inside].mean() if inside.any() else np.nan


def nadaraya_watson(x: Array, y: Array, x0: float, sigma: float, k: Function) -> float:
    """The average of y at the query point x0, weighted by the kernel k(u, sigma)."""
    w = k(x0 - x, sigma)
    return np.sum(w * y) / np.sum(w)


def bias(x: Array, f: Function, x0: float, sigma: float, k: Function) -> float:
    """E[f̂(x0)] − f(x0) for Nadaraya–Watson, when y = f(x) + noise of mean zero."""
    w = k(x0 - x, sigma)
    return np.sum(w * f(x)) / np.sum(w) - f(x0)


def local_weight_matrix(x: Array, x0: float, sigma: float, k: Function) -> Array:
    """W(x0), the n × n weight matrix of the local fit at x0."""
    return np.diag(k(x - x0, sigma))


def local_linear(x: Array, y: Array, x0: float, sigma: float, k: Function) -> float:
    """The LLR estimate f̂(x0)."""
    A = np.column_stack([np.ones(len(x)), x])
    beta0, beta = weighted_least_squares(A, y, k(x - x0, sigma))
    return beta0 + beta * x0
