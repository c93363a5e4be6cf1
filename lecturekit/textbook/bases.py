"""Design matrices whose columns are functions of x."""

import numpy as np

from lecturekit.inputs import Array


def polynomial_design(x: Array, degree: int) -> Array:
    """The design matrix of a polynomial in x, lowest power first."""
    return np.column_stack([x**j for j in range(degree + 1)])


def gaussian_design(x: Array, centres: Array, s: float) -> Array:
    """A column of ones, then a Gaussian bump of height 1 and width s for each centre."""
    bumps = np.exp(-((x[:, None] - centres) ** 2) / (2 * s**2))
    return np.column_stack([np.ones(len(x)), bumps])


def predict_with_bumps(x: Array, y: Array, x_new: Array, m: int, s: float) -> Array:
    """Fit a constant and m evenly spaced Gaussian bumps to (x, y), and return the fit's values at x_new."""
    centres = np.linspace(x.min(), x.max(), m)
    theta = np.linalg.lstsq(gaussian_design(x, centres, s), y)[0]
    return gaussian_design(x_new, centres, s) @ theta
