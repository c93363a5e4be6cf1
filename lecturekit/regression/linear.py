"""Least squares, and the weighted solver behind reweighting and EM. Read textbook/linear.py first."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array, Index
from lecturekit.regression import rounding
from lecturekit.regression.rank import centred, orthonormalise
from lecturekit.regression.records import Fit


def least_squares(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, intercept: bool = True) -> Fit:
    """Minimise Σ wᵢ(yᵢ − β₀ − xᵢ·β)². Where many β do so, return the one of least ‖β‖. See `textbook.least_squares`.

    >>> least_squares([0, 1, 2], [1, 3, 5]).predict(10).round(9)
    array([21.])
    """
    points, targets = rounding.data(x, y)
    inputs.aligned(x=x, y=y, weights=weights)
    w = np.ones(len(targets)) if weights is None else inputs.weights(weights, len(targets))
    return Fit(*solve(points, targets, w / w.max(), intercept), inputs.column_names(x))


def hat_matrix(x: ArrayLike, intercept: bool = True) -> Array:
    """H = X(XᵀX)⁻¹Xᵀ, which projects y on the column space of X = [1, x]: ŷ = Hy. X may lack full rank."""
    points = rounding.design(x)
    n = len(points)
    inputs.within_size(n, n, "The hat matrix of x", "For Hy, use least_squares(x, y).predict(x).")
    _, q, _ = orthonormalise(points, intercept=intercept)
    hat = q @ q.T
    if intercept:
        hat += 1 / n
    return hat


def log_likelihood(residuals: ArrayLike, sigma: float | None = None) -> float:
    """ℓ = −n·log(σ√(2π)) − Σ rᵢ²/(2σ²), for Gaussian noise. By default σ² is its likeliest value, the mean of rᵢ²."""
    r = inputs.vector(residuals, "residuals")
    sigma = float(np.sqrt(np.mean(r**2))) if sigma is None else inputs.positive(sigma, "sigma")
    return float(log_normal(r, sigma).sum()) if sigma else np.inf


def log_normal(r: Array, sigma: float) -> Array:
    """log N(r; 0, σ²)."""
    return -0.5 * (r / sigma) ** 2 - np.log(sigma * np.sqrt(2 * np.pi))


def solve(x: Array, y: Array, w: Array, intercept: bool = True) -> tuple[float, Array]:
    """The β₀ and β of `least_squares`, for checked input: with Z = x − x̄, ZᵀWZβ = ZᵀW(y − ȳ) and β₀ = ȳ − x̄·β."""
    share = w / w.sum()
    x_mean, y_mean = (share @ x, share @ y) if intercept else (np.zeros(x.shape[1]), 0.0)
    if x.shape[1] < len(x):
        z = x - x_mean
        zt_w = z.T * share
        gram = zt_w @ z
        spread = np.sqrt(gram.diagonal())
        if (spread > 1e-6 * np.abs(x_mean)).all():
            values, v = np.linalg.eigh(gram / spread / spread[:, None])
            if values[0] > 1e-4 * values[-1]:  # these equations square the condition number, so it must be small
                coef = v @ (zt_w @ (y - y_mean) / spread @ v / values) / spread
                return float(y_mean - x_mean @ coef), coef
    return _solve_ill_conditioned(x[w > 0], y[w > 0], w[w > 0], intercept)


def _solve_ill_conditioned(x: Array, y: Array, w: Array, intercept: bool) -> tuple[float, Array]:
    """Project y on an orthonormal basis of the columns: several times slower, but right at any rank."""
    x_mean, q, back = orthonormalise(x, w, intercept)
    y_mean, deviations = centred(y, w) if intercept else (0.0, y)
    coef = back @ (np.sqrt(w) * deviations @ q)
    return float(y_mean - x_mean @ coef), coef


# The annotation is quoted here and elsewhere because naming np.random loads it, which would slow the import.
def shuffled(x: Array, y: Array, rng: "np.random.Generator") -> Index:
    """Row numbers in a random order. Sorting first gives the same rows for one seed, however they were listed."""
    return rng.permutation(np.lexsort((y, *x.T)))
