"""Weighted least squares: the one solver behind least squares, ridge, reweighting and EM."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array, Index
from lecturekit.regression.records import Fit


def least_squares(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, intercept: bool = True) -> Fit:
    """Minimise Σ wᵢ(yᵢ − β₀ − xᵢ·β)². Where many β do so, return the one of least ‖β‖.

    >>> least_squares([0, 1, 2], [1, 3, 5]).predict(10).round(9)
    array([21.])
    """
    points, targets = inputs.data(x, y)
    inputs.aligned(x=x, y=y, weights=weights)
    w = np.ones(len(targets)) if weights is None else inputs.weights(weights, len(targets))
    return Fit(*solve(points, targets, w / w.max(), intercept), inputs.column_names(x))


def hat_matrix(x: ArrayLike, intercept: bool = True) -> Array:
    """H = X(XᵀX)⁻¹Xᵀ, which projects y on the column space of X = [1, x]: ŷ = Hy. X may lack full rank."""
    points = inputs.matrix(x)
    _, q, _ = orthonormalise(points, intercept=intercept)
    return q @ q.T + (1 / len(points) if intercept else 0)


def log_likelihood(residuals: ArrayLike, sigma: float | None = None) -> float:
    """ℓ = −n·log(σ√(2π)) − Σ rᵢ²/(2σ²), for Gaussian noise. By default σ² is its likeliest value, the mean of rᵢ²."""
    r = inputs.vector(residuals, "residuals")
    sigma = float(np.sqrt(np.mean(r**2))) if sigma is None else inputs.positive(sigma, "sigma")
    return float(log_normal(r, sigma).sum()) if sigma else np.inf


def log_normal(r: Array, sigma: float) -> Array:
    """log N(r; 0, σ²)."""
    return -0.5 * (r / sigma) ** 2 - np.log(sigma * np.sqrt(2 * np.pi))


def solve(x: Array, y: Array, w: Array, intercept: bool = True) -> tuple[float, Array]:
    """The β₀ and β of `least_squares`, for checked input."""
    share = w / w.sum()
    x_mean, y_mean = (share @ x, share @ y) if intercept else (np.zeros(x.shape[1]), 0.0)
    if x.shape[1] < len(x):
        # The normal equations are several times quicker, but square the condition number: use them only if it is small.
        z = x - x_mean
        weighted = z.T * share
        gram = weighted @ z
        spread = np.sqrt(gram.diagonal())
        if (spread > 1e-6 * np.abs(x_mean)).all():
            values, v = np.linalg.eigh(gram / spread / spread[:, None])
            if values[0] > 1e-4 * values[-1]:
                coef = v @ (weighted @ (y - y_mean) / spread @ v / values) / spread
                return float(y_mean - x_mean @ coef), coef
    x, y, w = x[w > 0], y[w > 0], w[w > 0]
    x_mean, q, back = orthonormalise(x, w, intercept)
    y_mean, deviations = centred(y, w) if intercept else (0.0, y)
    coef = back @ (np.sqrt(w) * deviations @ q)
    return float(y_mean - x_mean @ coef), coef


def orthonormalise(x: Array, w: Array | None = None, intercept: bool = True) -> tuple[Array, Array, Array]:
    """x̄, Q and B with √w·(x − x̄)B = Q: Q is an orthonormal basis of the columns, and Bc the least β that gives Qc."""
    mean, z = centred(x, w) if intercept else (np.zeros(x.shape[1]), x)
    live = z.any(axis=0)
    z = z[:, live]
    peak = np.abs(z).max(axis=0)
    z = z / peak
    rounding = EPS * np.abs(mean[live]) / peak / np.sqrt(np.mean(z**2, axis=0))  # centring magnifies the rounding of x
    if w is not None:
        z *= np.sqrt(w)[:, None]
    length = np.linalg.norm(z, axis=0)
    u, s, v = svd(z / length)  # unit columns, so that units cannot decide the rank
    real = s > 4 * EPS * np.sqrt(z.size) * s.max(initial=0) + np.sqrt(rounding**2 @ v**2)
    back = np.zeros((x.shape[1], real.sum()))
    back[live] = _least_norm(v[:, real], s[real], peak * length)
    return mean, u[:, real], back


def svd(z: Array) -> tuple[Array, Array, Array]:
    """U, s and V with z = U·diag(s)·Vᵀ. LAPACK is quicker on a tall matrix than on its transpose."""
    if z.shape[1] > len(z):
        return svd(z.T)[::-1]
    u, s, vt = np.linalg.svd(z, full_matrices=False)
    return u, s, vt.T


def _least_norm(v: Array, s: Array, scale: Array) -> Array:
    """The least B with S·Vᵀ·diag(scale)·B = I. V/(scale·s) is least too, but in scaled units and not the user's."""
    loose = np.flatnonzero((v**2).sum(axis=1) < 1 - 1e-13)  # the columns that others can stand in for
    if rank := v.shape[1] - (len(v) - len(loose)):
        loose = loose[np.argsort(-scale[loose])]  # QR keeps the digits of small rows if they come last
        span = v[loose] @ np.linalg.eigh(v[loose].T @ v[loose])[1][:, -rank:]
        q, r = np.linalg.qr(span * scale[loose, None])
        least = v.copy()
        least[loose] = scale[loose, None] * q @ np.linalg.solve(r.T, span.T @ v[loose])
        least += v @ (np.eye(len(s)) - v.T @ least)  # restore what rounding took from the fit
        if np.abs(least / s).max() < 1e8:  # beyond that, as with high powers of x, a smaller ‖β‖ would spoil the fit
            v = least
    return v / s / scale[:, None]


def centred(x: Array, w: Array | None = None) -> tuple[Array, Array]:
    """x̄ and x − x̄. A column that varies only by rounding becomes exactly zero."""
    share = np.full(len(x), 1 / len(x)) if w is None else w / w.sum()
    mean = share @ x
    z = x - mean
    missed = share @ z  # far from the origin, the first mean is itself rounded
    z -= missed
    z[..., np.ptp(x, axis=0) <= 4 * EPS * np.abs(mean)] = 0
    return mean + missed, z


# The annotation is quoted here and elsewhere because naming np.random loads it, which would slow the import.
def shuffled(x: Array, y: Array, rng: "np.random.Generator") -> Index:
    """Row numbers in a random order. Sorting first gives the same rows for one seed, however they were listed."""
    return rng.permutation(np.lexsort((y, *x.T)))
