"""Ridge regression: least squares with a penalty on ‖β‖². Read textbook/penalties.py first."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression import paths, rounding
from lecturekit.regression.linear import least_squares
from lecturekit.regression.rank import centred, orthonormalise
from lecturekit.regression.records import Fit


def ridge(x: ArrayLike, y: ArrayLike, lam: float) -> Fit:
    """Minimise ½RSS + (λ/2)‖β‖². See `textbook.penalties`.

    >>> ridge([-1, -1, 1, 1], [7, 9, 11, 13], lam=4).coef.round(9)
    array([1.])
    """
    if inputs.positive(lam, "lam", or_zero=True) == 0:
        return least_squares(x, y)
    path = _Decomposed(*rounding.data(x, y)).path(np.array([float(lam)]))
    return Fit(float(path.intercepts[0]), path.coefs[0], inputs.column_names(x))


def ridge_path(x: ArrayLike, y: ArrayLike, lams: ArrayLike | None = None) -> paths.ValidatedPath:
    """`ridge` for each of `lams`, with its leave-one-out error.

    By default, the penalties fall from one that flattens the fit until the error no longer falls: 100 or more.
    """
    points, targets = rounding.data(x, y)
    if len(targets) < 2:
        raise ValueError("x needs at least 2 rows, so that one can be left out.")
    svd = _Decomposed(points, targets)
    if lams is None:
        top, bottom = (svd.s[0], svd.s[-1]) if len(svd.s) else (1, 1)
        grid, errors = paths.search(svd.leave_one_out, np.geomspace(1e3 * top**2, 1e-4 * bottom**2, 100))
    else:
        grid = paths.penalties(lams, points.shape[1])
        errors = svd.leave_one_out(grid)
    return paths.validated(svd.path(grid), errors, inputs.column_names(x))


class _Decomposed:
    """x − x̄ = USVᵀ, without its zero singular values. One decomposition serves every penalty."""

    def __init__(self, x: Array, y: Array) -> None:
        (self.x_mean, z), (self.y_mean, self.y) = centred(x), centred(y)
        if z.shape[1] >= len(z) > 1:
            values, vectors = np.linalg.eigh(z @ z.T)  # much the quickest, if only the 0 due to centring is small
            if values[1] > 1e-6 * values[-1]:
                self.u, self.s = vectors[:, :0:-1] - vectors[:, :0:-1].mean(axis=0), np.sqrt(values[:0:-1])
                self.times_vt = lambda c: c / self.s @ self.u.T @ z
                return
        _, q, _ = orthonormalise(x)
        order = np.argsort(-np.abs(z).max(axis=0))  # the SVD keeps the digits of small columns if they come last
        v, self.s, turn = np.linalg.svd((z.T @ q)[order], full_matrices=False)
        self.u, self.times_vt = q @ turn.T, lambda c: c @ v[np.argsort(order)].T

    def path(self, lams: Array) -> paths.Path:
        """β(λ) = V·diag(s/(s² + λ))·Uᵀy."""
        coefs = self.times_vt(self.s / (self.s**2 + lams[:, None]) * (self.y @ self.u))
        return paths.Path(lams, self.y_mean - coefs @ self.x_mean, coefs)

    def leave_one_out(self, lams: Array) -> Array:
        """The mean of (rᵢ/(1 − Hᵢᵢ))². Both r and 1 − H are what least squares leaves, plus a part that λ adds."""
        n, along, inverse = len(self.y), self.y @ self.u, 1 / (self.s**2 + lams[:, None])
        factors, total = np.column_stack([np.ones(len(lams)), lams[:, None] * inverse]), np.zeros(len(lams))
        for rows in paths.blocks(n, lams):
            u = self.u[rows]
            r_left, h_left = self.y[rows] - u @ along, 1 - 1 / n - np.vecdot(u, u)
            r, h = factors @ np.vstack([r_left, (u * along).T]), factors @ np.vstack([h_left, u.T**2])
            alone = h_left < 1e-12  # least squares leaves nothing of such a row, and cancelling λ avoids 0/0
            if alone.any():
                r[:, alone], h[:, alone] = inverse @ (u[alone] * along).T, inverse @ u[alone].T ** 2
            r /= h
            total += np.vecdot(r, r)
        return total / n
