"""Outliers as a second Gaussian, fitted by expectation–maximisation (EM). Read textbook/robust.py first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.regression.linear import log_normal, solve
from lecturekit.regression.rank import orthonormalise
from lecturekit.regression.records import record, verdict
from lecturekit.regression.robust import RobustFit, RobustHistory, bisquare_weight
from lecturekit.regression.robust_floors import Centred
from lecturekit.regression.robust_start import s_estimate

PATIENCE = 100  # steps to find outliers in; on clean data EM would creep on for thousands


class _State(NamedTuple):
    level: float
    coef: Array
    sigma: float
    weights: Array
    log_likelihood: float
    p: float
    mu: float
    sigma_huge: float


@dataclass(frozen=True, eq=False)
class MixtureFit(RobustFit):
    """`weights` are the probabilities that the rows are not outliers, and `scale` is σ. At p = 1 the rest are NaN."""

    p: float
    mu: float
    sigma_huge: float


def outlier_mixture(
    x: ArrayLike, y: ArrayLike, start: str = "robust", *, tol: float = 1e-7, max_steps: int = 5000
) -> MixtureFit:
    """Maximise ℓ = Σ log(aᵢ + bᵢ), where aᵢ = p·N(yᵢ; β₀ + xᵢ·β, σ²) and bᵢ = (1 − p)·N(yᵢ; μ, σ_huge²).

    The E step is wᵢ = aᵢ/(aᵢ + bᵢ). The M step fits the line and σ with the weights w, and μ and σ_huge with 1 − w.
    It starts from a "robust" fit or from "least_squares", and stops when no weight moves by more than `tol`.

    ℓ is unbounded, so σ and σ_huge have floors: 0.1 and 3 times the robust scale of the noise, and for σ one step
    of a discrete y. And a second Gaussian always raises ℓ a little: unless it gains more than chance would, the answer
    is least squares, with p = 1. The history's loss is −ℓ, which never rises.
    """
    data = Centred(x, y)
    tol, max_steps = inputs.positive(tol, "tol", or_zero=True), inputs.count(max_steps, "max_steps")
    inputs.one_of(start, "start", ["robust", "least_squares"])
    points, targets, n = data.x, data.y, len(data.y)
    robust_level, robust_coef, noise = s_estimate(data)
    grain = data.graininess(targets - robust_level - points @ robust_coef)
    noise = max(noise, grain)
    floors = max(0.1 * noise, data.rounding(robust_coef), grain), 3 * noise
    clean = _em_step(points, targets, np.ones(n), *floors)
    chance = _chance_gain(n, orthonormalise(points)[1].shape[1] + 1)
    converged = False

    def convincing(state: _State) -> bool:
        # Outliers far out in x drag least squares to them and so cost it little ℓ, but they move the line a long way.
        moved = (state.level - clean.level + points @ (state.coef - clean.coef)) / clean.sigma
        gain = state.log_likelihood - clean.log_likelihood
        return bool(gain > chance or (gain > 0 and moved @ moved > 16 * chance))

    def states() -> Iterator[_State]:
        nonlocal converged
        level, coef, scale = (robust_level, robust_coef, noise) if start == "robust" else clean[:3]
        w = bisquare_weight((targets - level - points @ coef) / scale)
        for step in range(max_steps + 1):
            yield (state := _em_step(points, targets, w, *floors))
            wobble = min(data.rounding(state.coef) / state.sigma, 1e-4)  # what rounding alone does to a weight
            converged = bool(np.abs(state.weights - w).max() <= tol + wobble)
            if converged or (step >= PATIENCE and not convincing(state)):
                return
            w = state.weights

    steps, *run = record(states())
    if (converged or steps[-1] >= PATIENCE) and not convincing(_State(*(column[-1] for column in run))):
        (steps, *run), converged = record([clean]), True

    levels, coefs, sigmas, weights, likelihood, p, mu, huge = run
    intercepts = data.intercepts(levels, coefs)
    history = RobustHistory(steps, intercepts, coefs, -likelihood, weights, sigmas, likelihood)
    trouble = f"EM still moved after {max_steps} steps: it is slow when the two Gaussians overlap. Raise max_steps."
    outcome = verdict(converged, steps[-1], trouble, quiet=tol == 0)
    line = float(intercepts[-1]), coefs[-1], inputs.column_names(x)
    outliers = float(p[-1]), float(data.y_middle + mu[-1]), float(huge[-1])
    return MixtureFit(*line, *outcome, history, weights[-1], float(sigmas[-1]), *outliers)


def _em_step(x: Array, y: Array, w: Array, least_sigma: float, least_huge: float) -> _State:
    """The textbook's `m_step` and then its `e_step`: with floors, at any rank, and in logarithms to avoid 0/0."""
    level, coef = solve(x, y, w)
    r, rest = y - level - x @ coef, 1 - w
    sigma = max(np.sqrt(w @ r**2 / w.sum()), least_sigma)
    log_a = np.log(w.mean()) + log_normal(r, sigma)
    log_sum, mu, huge = log_a, np.nan, np.nan
    if rest.any():
        mu = rest @ y / rest.sum()
        huge = max(np.sqrt(rest @ (y - mu) ** 2 / rest.sum()), least_huge)
        log_sum = np.logaddexp(log_a, np.log(rest.mean()) + log_normal(y - mu, huge))
    return _State(level, coef, sigma, np.exp(log_a - log_sum), log_sum.sum(), w.mean(), mu, huge)


def _chance_gain(n: int, k: int) -> float:
    """A gain in ℓ that, in simulations, under 1% of clean data sets reach. It grows with the k unknowns a row."""
    return 5.5 + 4 * k**2 / (n - k) if n > k + 1 else np.inf
