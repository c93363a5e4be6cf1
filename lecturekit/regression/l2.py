"""Ridge regression: least squares with a penalty on ‖β‖²."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.linear import centred, orthonormalise, solve
from lecturekit.regression.records import Fit, Path, ValidatedPath, validated


def ridge(x: ArrayLike, y: ArrayLike, lam: float) -> Fit:
    """Minimise ½RSS + (λ/2)‖β‖². That is least squares with one extra row a slope: √λ·βⱼ ≈ 0.

    >>> ridge([-1, -1, 1, 1], [7, 9, 11, 13], lam=4).coef.round(9)
    array([1.])
    """
    points, targets = inputs.data(x, y)
    lam = inputs.positive(lam, "lam", or_zero=True)
    (x_mean, z), (y_mean, deviations) = centred(points), centred(targets)
    if lam == 0 or not z.any():
        return Fit(*solve(points, targets, np.ones(len(z))), inputs.column_names(x))
    if z.shape[1] < len(z):
        coef = _with_extra_rows(z, deviations, lam)
    else:  # β lies in the span of the n rows, so n unknowns are enough
        u, s, to_coef = _svd(points, z)
        coef = to_coef(_with_extra_rows(u * s, deviations, lam))
    return Fit(float(y_mean - x_mean @ coef), coef, inputs.column_names(x))


def ridge_path(x: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None) -> ValidatedPath:
    """β(λ) = V·diag(s/(s² + λ))·Uᵀy, where x − x̄ = USVᵀ, with the leave-one-out error: the mean of (rᵢ/(1 − Hᵢᵢ))².

    By default, 100 penalties fall from one that flattens the fit to one that barely changes it.
    """
    points, targets = inputs.data(x, y)
    n = len(targets)
    if n < 2:
        raise ValueError("x needs at least 2 rows, so that one can be left out.")
    (x_mean, z), (y_mean, deviations) = centred(points), centred(targets)
    u, s, to_coef = _svd(points, z)
    top, bottom = (s[0], s[-1]) if len(s) else (1, 1)
    grid = np.geomspace(1e3 * top**2, 1e-4 * bottom**2, 100) if lams is None else penalties(lams)
    along, inverse = deviations @ u, 1 / (s**2 + grid[:, None])
    coefs = to_coef(s * inverse * along)

    # Each of r and 1 − H has a part outside the span of U, and a part inside with a factor λ. For a row of leverage 1
    # the first is zero, and cancelling λ avoids 0/0.
    r_outside, h_outside = deviations - u @ along, 1 - 1 / n - (u**2).sum(axis=1)
    alone = h_outside < 1e-12
    factors = np.column_stack([grid[:, None] * inverse, np.ones(len(grid))])
    r, h = factors @ np.vstack([(u * along).T, r_outside]), factors @ np.vstack([u.T**2, h_outside])
    r[:, alone], h[:, alone] = inverse @ (u[alone] * along).T, inverse @ u[alone].T ** 2
    r /= h
    return validated(Path(grid, y_mean - coefs @ x_mean, coefs), np.vecdot(r, r) / n, inputs.column_names(x))


def penalties(lams: ArrayLike) -> Array:
    """A checked copy of a list of penalties."""
    grid = inputs.vector(np.atleast_1d(inputs.floats(lams, "lams")), "lams")
    if (grid < 0).any():
        raise ValueError(f"lams must not be negative, but one is {grid.min():g}.")
    return grid.copy()


def _with_extra_rows(z: Array, y: Array, lam: float) -> Array:
    n, d = z.shape
    return solve(np.vstack([z, np.sqrt(lam) * np.eye(d)]), np.r_[y, np.zeros(d)], np.ones(n + d), intercept=False)[1]


def _svd(x: Array, z: Array) -> tuple[Array, Array, Callable[[Array], Array]]:
    """U, s and the map c ↦ cVᵀ, where z = x − x̄ = USVᵀ without its zero singular values."""
    if z.shape[1] >= len(z):
        values, vectors = np.linalg.eigh(z @ z.T)  # much the quickest, if only the 0 due to centring is small
        if values[1] > 1e-6 * values[-1]:
            u, s = vectors[:, :0:-1] - vectors[:, :0:-1].mean(axis=0), np.sqrt(values[:0:-1])
            return u, s, lambda c: c / s @ u.T @ z
    _, q, _ = orthonormalise(x)
    order = np.argsort(-np.abs(z).max(axis=0))  # the SVD keeps the digits of small columns if they come last
    v, s, turn = np.linalg.svd(z[:, order].T @ q, full_matrices=False)
    return q @ turn.T, s, lambda c: c @ v[np.argsort(order)].T
