"""Outliers as a second Gaussian, fitted by expectation–maximisation (EM)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.linear import log_normal, orthonormalise, solve
from lecturekit.regression.records import record, verdict
from lecturekit.regression.robust import RobustFit, RobustHistory, bisquare_weight
from lecturekit.regression.robust_start import Centred, s_estimate


@dataclass(frozen=True, eq=False)
class MixtureFit(RobustFit):
    """`weights` are the probabilities that the rows are not outliers, and `scale` is σ."""

    p: float
    mu: float
    sigma_huge: float


def outlier_mixture(
    x: ArrayLike, y: ArrayLike, start: str = "robust", *, tol: float = 1e-7, max_steps: int = 5000
) -> MixtureFit:
    """Maximise ℓ = Σ log(aᵢ + bᵢ), where aᵢ = p·N(yᵢ; β₀ + xᵢ·β, σ²) and bᵢ = (1 − p)·N(yᵢ; μ, σ_huge²).

    The E step is wᵢ = aᵢ/(aᵢ + bᵢ). The M step fits the line and σ with the weights w, and μ and σ_huge with 1 − w.
    It starts from a "robust" fit or from "least_squares", and stops when no weight moves by more than `tol`.

    ℓ is unbounded, so σ and σ_huge have fixed floors: 0.1 and 3 times the robust scale of the noise. And a second
    Gaussian always raises ℓ a little: unless it gains more than chance would, the answer is least squares, with p = 1.
    The history's loss is −ℓ, which never rises.
    """
    data = Centred(*inputs.data(x, y))
    tol, max_steps = inputs.positive(tol, "tol", or_zero=True), inputs.count(max_steps, "max_steps")
    inputs.one_of(start, "start", ["robust", "least_squares"])
    points, targets, n = data.x, data.y, len(data.y)
    robust_level, robust_coef, noise = s_estimate(data)
    least_sigma, least_huge = max(0.1 * noise, data.rounding(robust_coef)), 3 * noise
    converged = False

    def em(w: Array, bar: float) -> Iterator[tuple[Any, ...]]:
        nonlocal converged
        for step in range(max_steps + 1):
            level, coef = solve(points, targets, w)
            r, p, rest = targets - level - points @ coef, w.mean(), 1 - w
            sigma = max(np.sqrt(w @ r**2 / w.sum()), least_sigma)
            log_a = np.log(p) + log_normal(r, sigma)
            log_sum, mu, huge = log_a, np.nan, np.nan
            if rest.any():
                mu = rest @ targets / rest.sum()
                huge = max(np.sqrt(rest @ (targets - mu) ** 2 / rest.sum()), least_huge)
                log_sum = np.logaddexp(log_a, np.log(rest.mean()) + log_normal(targets - mu, huge))
            before, w = w, np.exp(log_a - log_sum)
            yield level, coef, w, sigma, log_sum.sum(), p, mu, huge
            converged = np.abs(w - before).max() <= tol + data.rounding(coef) / sigma * (w @ (1 - w) > tol)
            if converged or (step >= 100 and log_sum.sum() <= bar):  # on clean data EM would creep on for long
                return

    clean = record(em(np.ones(n), -np.inf))
    level, coef = (robust_level, robust_coef) if start == "robust" else (clean[1][0], clean[2][0])
    u = (targets - level - points @ coef) / (noise if start == "robust" else clean[4][0])
    bar = clean[5][0] + _chance_gain(n, orthonormalise(points)[1].shape[1] + 1)
    run = record(em(bisquare_weight(u), bar))
    if run[5][-1] <= bar and (converged or run[0][-1] >= 100):
        run, converged = clean, True

    steps, levels, coefs, weights, sigmas, likelihood, p, mu, huge = run
    intercepts = data.intercepts(levels, coefs)
    history = RobustHistory(steps, intercepts, coefs, -likelihood, weights, sigmas, likelihood)
    trouble = f"EM still moved after {max_steps} steps: it is slow when the two Gaussians overlap. Raise max_steps."
    outcome = verdict(converged, steps[-1], trouble, quiet=tol == 0)
    line = float(intercepts[-1]), coefs[-1], inputs.column_names(x)
    outliers = float(p[-1]), float(data.y_middle + mu[-1]), float(huge[-1])
    return MixtureFit(*line, *outcome, history, weights[-1], float(sigmas[-1]), *outliers)


def _chance_gain(n: int, k: int) -> float:
    """A gain in ℓ that clean data seldom give, found by simulation. With few rows for k unknowns, chance gains more."""
    return 6 * n / (n - k) if n > k + 1 else np.inf
