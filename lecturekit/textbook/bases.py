"""Design matrices whose columns are functions of x.

>>> spline_design(np.array([0.0, 1.0, 3.0]), knots=np.array([1.0]))
array([[ 1.,  0.,  0.,  0.,  0.],
       [ 1.,  1.,  1.,  1.,  0.],
       [ 1.,  3.,  9., 27.,  8.]])
"""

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


def spline_design(x: Array, knots: Array) -> Array:
    """The design matrix of a cubic spline: the powers 0 to 3 of x, then a column for each inner knot."""
    beyond = np.maximum(x[:, None] - knots, 0)
    return np.column_stack([polynomial_design(x, 3), beyond**3])
