"""Local estimators at one query point x0: a mean, a weighted mean, and a weighted line.

On the line y = x, a mean at the left edge is too high, and a local line is exact:

>>> x = np.array([0.0, 1.0, 2.0, 3.0])
>>> def box(u, sigma):
...     return np.where(np.abs(u) < sigma, 1.0, 0.0)
>>> print(local_average(x, x, 0, 2.5), nadaraya_watson(x, x, 0, 2.5, box), local_linear(x, x, 0, 2.5, box))
1.0 1.0 0.0
"""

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


def design_bias(slope: float, density_slope: float, spread: float) -> float:
    """Nadaraya–Watson's bias on a straight line, away from the edges, where the data's density p has p′/p as given."""
    return spread**2 * slope * density_slope


def local_weight_matrix(x: Array, x0: float, sigma: float, k: Function) -> Array:
    """W(x0), the n × n weight matrix of the local fit at x0."""
    return np.diag(k(x - x0, sigma))


def local_linear(x: Array, y: Array, x0: float, sigma: float, k: Function) -> float:
    """The LLR estimate f̂(x0)."""
    A = np.column_stack([np.ones(len(x)), x])
    beta0, beta = weighted_least_squares(A, y, k(x - x0, sigma))
    return beta0 + beta * x0


def local_plane(X: Array, y: Array, x0: Array, sigma: float, k: Function) -> float:
    """The LLR estimate f̂(x0), where each row of X, and x0, holds d inputs."""
    A = np.column_stack([np.ones(len(X)), X - x0])  # centred on x0, so that the intercept is the height there
    return weighted_least_squares(A, y, k(X - x0, sigma))[0]


def effective_weights(x: Array, x0: float, sigma: float, k: Function, degree: int) -> Array:
    """The s for which f̂(x0) = s @ y, when a polynomial is fitted: degree 0 is Nadaraya–Watson, and 1 is LLR."""
    A = np.vander(x - x0, degree + 1, increasing=True)
    AtW = A.T * k(x - x0, sigma)
    return np.linalg.solve(AtW @ A, AtW)[0]
