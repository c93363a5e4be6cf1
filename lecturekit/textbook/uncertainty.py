"""How far noise moves a smoother's estimate."""

import numpy as np

from lecturekit.inputs import Array


def standard_error(s: Array, residuals: Array) -> float:
    """The standard deviation of Σ s_i·y_i, taking residuals[i]² for the variance of y_i."""
    return np.sqrt(np.sum(s**2 * residuals**2))
