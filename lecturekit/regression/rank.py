"""Hard inputs: columns that are constant, depend on each other, or differ widely in size."""

import numpy as np

from lecturekit.inputs import EPS, Array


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
    u, s, v = _svd(z / length)  # unit columns, so that units cannot decide the rank
    real = s > 4 * EPS * np.sqrt(z.size) * s.max(initial=0) + np.sqrt(rounding**2 @ v**2)
    back = np.zeros((x.shape[1], real.sum()))
    back[live] = _least_norm(v[:, real], s[real], peak * length)
    return mean, u[:, real], back


def _svd(z: Array) -> tuple[Array, Array, Array]:
    """U, s and V with z = U·diag(s)·Vᵀ. LAPACK is quicker on a tall matrix than on its transpose."""
    if z.shape[1] > len(z):
        return _svd(z.T)[::-1]
    u, s, vt = np.linalg.svd(z, full_matrices=False)
    return u, s, vt.T


def _least_norm(v: Array, s: Array, scale: Array) -> Array:
    """The least B with S·Vᵀ·diag(scale)·B = I. V/(scale·s) is least too, but in scaled units and not the user's."""
    loose = np.flatnonzero((v**2).sum(axis=1) < 1 - 1e-13)  # the columns that others can stand in for
    rank = v.shape[1] - (len(v) - len(loose))  # of the loose columns alone
    if rank:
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
