"""Robust regression: weigh each row by how well it fits, refit, and repeat. Read textbook/robust.py first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.linear import solve
from lecturekit.regression.records import History, IterativeFit, record, verdict
from lecturekit.regression.robust_floors import Centred
from lecturekit.regression.robust_start import QUARTILE, s_estimate
from lecturekit.regression.rounding import median

HUBER, BISQUARE = 1.345, 4.685  # each gives 95% of the efficiency of least squares under Gaussian noise
Function = Callable[[Array], Array]


@dataclass(frozen=True, eq=False)
class RobustHistory(History):
    """A step's `weights` come from its residuals and `scale`, and give the next step's fit."""

    weights: Array
    scale: Array
    log_likelihood: Array


@dataclass(frozen=True, eq=False)
class RobustFit(IterativeFit):
    """A fit with each row's final weight, and the `scale` σ of the noise in the rows that fit."""

    history: RobustHistory = field(repr=False)
    weights: Array = field(repr=False)
    scale: float


def huber_weight(u: ArrayLike) -> Array:
    """φ(u) = min(1, 1.345/|u|)."""
    return _huber(inputs.floats(u, "u"))


def bisquare_weight(u: ArrayLike) -> Array:
    """φ(u) = (1 − (u/4.685)²)² for |u| < 4.685, and 0 beyond."""
    return _bisquare(inputs.floats(u, "u"))


def robust_regression(
    x: ArrayLike,
    y: ArrayLike,
    weight: str | Function = "bisquare",
    start: str = "robust",
    *,
    tol: float = 1e-7,
    max_steps: int = 2000,
) -> RobustFit:
    """Minimise Σ ρ(rᵢ/s), where ρ′(u) = u·φ(u), by repeated least squares with the weights wᵢ = φ(rᵢ/s).

    `weight` is φ: "bisquare", "huber", or a function of an array of u. It stops when no ŷᵢ moves by more than tol·s.

    From start="least_squares" this is the textbook loop, with s = median|r|/0.6745 at each step; a bad row far out in
    x captures it. From start="robust", a φ that ignores gross errors, like the bisquare, keeps the start's s and
    escapes. Huber's φ does not ignore them, and is captured from every start.

    Where most y are tied, as ratings and counts are, s is kept large enough that one step of y is no outlier.

    The history's loss is Σρ, and its log-likelihood −Σρ − n·log(s√(2π)). Both only improve while s is constant.
    """
    data = Centred(x, y)
    tol, max_steps = inputs.positive(tol, "tol", or_zero=True), inputs.count(max_steps, "max_steps")
    inputs.one_of(start, "start", ["robust", "least_squares"])
    phi, total_rho = _weight_and_loss(weight)
    n, held_scale, converged = len(data.y), 0.0, False
    if start == "least_squares":
        first = solve(data.x, data.y, np.ones(n))
    else:
        level, coef, scale = s_estimate(data)
        first, (near, far) = (level, coef), phi(np.array([1.0, 1e4]))
        if 1e4 * far <= 0.01 * near:  # a gross error pulls on the line far less than an ordinary one
            held_scale = max(scale, data.graininess(data.y - level - data.x @ coef))

    def states() -> Iterator[tuple[float, Array, float, Array, float]]:
        nonlocal converged
        (level, coef), scale, before = first, held_scale, data.y
        for step in range(max_steps + 1):
            r, rounding = data.y - level - data.x @ coef, data.rounding(coef)
            if not held_scale and step < 200:  # a median can jump back and forth for ever: in the end, hold it
                scale = max(median(np.abs(r)) / QUARTILE, rounding, data.graininess(r))
            u = r / scale
            w = phi(u)
            heaviest = w.max()
            if heaviest == 0:
                raise ValueError("weight gave every row the weight 0, so there is nothing to fit.")
            yield level, coef, total_rho(u, w), w, scale
            converged = step > 0 and np.abs((r - before) * w).max() <= (tol * scale + rounding) * heaviest
            if converged:
                return
            (level, coef), before = solve(data.x, data.y, w), r

    steps, levels, coefs, loss, weights, scales = record(states())
    intercepts = data.intercepts(levels, coefs)
    log_likelihood = -loss - n * np.log(scales * np.sqrt(2 * np.pi))
    history = RobustHistory(steps, intercepts, coefs, loss, weights, scales, log_likelihood)
    trouble = f"The fit still moved after {max_steps} steps. Raise max_steps, and check that the weight falls with |u|."
    outcome = verdict(converged, steps[-1], trouble, quiet=tol == 0)
    columns = inputs.column_names(x)
    return RobustFit(float(intercepts[-1]), coefs[-1], columns, *outcome, history, weights[-1], float(scales[-1]))


def _huber(u: Array) -> Array:
    return HUBER / np.maximum(np.abs(u), HUBER)


def _bisquare(u: Array) -> Array:
    return (1 - np.minimum(np.abs(u) / BISQUARE, 1) ** 2) ** 2


def _weight_and_loss(weight: str | Function) -> tuple[Function, Callable[[Array, Array], float]]:
    """φ, and Σρ as a function of u and w = φ(u)."""
    if not callable(weight):
        inputs.one_of(weight, "weight", ["bisquare", "huber"])
        if weight == "huber":
            return _huber, lambda u, w: (u * w) @ (u - u * w / 2)
        return _bisquare, lambda u, w: BISQUARE**2 / 6 * (len(w) - w @ np.sqrt(w))

    def phi(u: Array) -> Array:
        with np.errstate(all="ignore"):  # such as the 1/0 in min(1, c/|u|); the result is checked below
            w = inputs.floats(weight(u.copy()), "weight(u)")
        if w.shape != u.shape or (w < 0).any():
            raise ValueError("weight must return one number ≥ 0 for each scaled residual in the array u.")
        return w

    grid = np.r_[0, np.geomspace(1e-3, 1e18, 10_000)]
    rho = np.r_[0, np.cumsum(phi((grid[1:] + grid[:-1]) / 2) * np.diff(grid**2) / 2)]  # ρ = ∫ φ d(u²/2)
    return phi, lambda u, w: float(np.interp(u**2, grid**2, rho).sum())
