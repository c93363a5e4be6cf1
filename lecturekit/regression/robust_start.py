"""A start that nearly half of the rows cannot spoil: the S-estimate, whose residuals have the least robust scale."""

import numpy as np

from lecturekit.inputs import Array
from lecturekit.regression.linear import shuffled, solve
from lecturekit.regression.rank import orthonormalise
from lecturekit.regression.robust_floors import Centred
from lecturekit.regression.rounding import median

QUARTILE = 0.6744897501960817  # the median of |N(0, 1)|
SEARCHED_ROWS, CANDIDATES, FINALISTS = 400, 500, 5


def s_estimate(data: Centred) -> tuple[float, Array, float]:
    """The intercept, slopes and least scale s with Σ ρ(rᵢ/s) = (n − k)/2, for k unknowns and a bisquare ρ ≤ 1.

    Exact fits through k rows at a time are the candidates, and reweighting improves the best of them.
    """
    rng = np.random.default_rng(0)
    order = shuffled(data.x, data.y, rng)
    x, y = data.x[order], data.y[order]
    design = np.column_stack([np.ones(len(y)), x / data.x_spread])
    length = np.linalg.norm(design, axis=1)
    q = orthonormalise(design / length[:, None], intercept=False)[1]  # unit rows, so that none hides the others
    k = q.shape[1]
    if len(y) <= k + 1:  # too few rows to outvote any one of them
        level, coef = solve(x, y, np.ones(len(y)))
        return level, coef, max(float(np.linalg.norm(y - level - x @ coef)), data.rounding(coef))

    searched = np.arange(len(y)) < max(SEARCHED_ROWS, 10 * k)
    leverage = np.round((q**2).sum(axis=1), 9)
    searched[np.argsort(-leverage, kind="stable")[: 3 * k]] = True  # so that the rows of a rare category take part
    xs, ys, length, q = x[searched], y[searched], length[searched], q[searched]
    misses = np.abs(ys - _exact_fits(q, ys / length, rng) @ q.T * length)
    half = (len(ys) + k + 1) // 2
    cutoffs = np.partition(misses, half - 1, axis=1)[:, half - 1]
    nearest = misses <= cutoffs[:, None] * (1 + 1e-9) + data.y_error
    best = np.argsort((misses**2 * nearest).sum(axis=1) / nearest.sum(axis=1) ** 3, kind="stable")[:FINALISTS]
    # With many columns, few sets of k rows are free of outliers. So also try the middle half in x, and in y.
    halves = [*nearest[best], length <= median(length) * (1 + 1e-9), np.abs(ys) <= median(np.abs(ys)) * (1 + 1e-9)]
    finalists = [_refine(data, xs, ys, k, *solve(xs, ys, rows.astype(float)), steps=8) for rows in halves]
    level, coef, _ = min(finalists, key=lambda fit: fit[2])
    return _refine(data, data.x, data.y, k, level, coef, steps=200)


def _exact_fits(q: Array, y: Array, rng: "np.random.Generator") -> Array:
    """Many θ, each with qᵢ·θ = yᵢ on k random rows. A row is drawn only from outside the span of those before it."""
    (n, k), length = q.shape, (q**2).sum(axis=1)
    count = min(CANDIDATES, 10**8 // k**3)  # each costs k³, and with many columns hardly any is free of outliers
    theta, basis = np.zeros((count, k)), np.zeros((count, k, k))
    outside, priority = np.tile(length, (count, 1)), rng.random((count, n))
    for i in range(k):
        drawn = np.argmax(priority * (outside > 1e-10 * length), axis=1)
        rest = q[drawn] - (q[drawn][:, None] @ basis.mT @ basis)[:, 0]
        size = np.linalg.norm(rest, axis=1)
        size[size**2 <= 1e-10 * length[drawn]] = np.inf  # no such row is left
        basis[:, i] = rest / size[:, None]
        theta += basis[:, i] * ((y[drawn] - np.vecdot(q[drawn], theta)) / size)[:, None]
        outside -= (basis[:, i] @ q.T) ** 2
    return theta


def _refine(
    data: Centred, x: Array, y: Array, k: int, level: float, coef: Array, steps: int
) -> tuple[float, Array, float]:
    """Move the scale towards the solution of its equation and refit with bisquare weights, in turn."""
    r, half = np.abs(y - level - x @ coef), (len(y) + k + 1) // 2
    scale = float(np.partition(r, half - 1)[half - 1]) / QUARTILE
    for _ in range(steps):
        if scale <= data.rounding(coef):
            break
        inside = 1 - np.minimum(r / (1.5476 * scale), 1) ** 2  # 1.5476 makes s the σ of Gaussian noise
        scale *= float(np.sum(1 - inside * inside**2) / ((len(y) - k) / 2)) ** 0.5
        level, coef = solve(x, y, inside**2)
        before, r = r, np.abs(y - level - x @ coef)
        moved, mean_rho = np.abs((r - before) * inside).max(), np.sum(1 - inside**3) / (len(y) - k)
        if moved < 1e-5 * scale and abs(mean_rho - 0.5) < 1e-5:
            break
    return level, coef, max(scale, data.rounding(coef))
