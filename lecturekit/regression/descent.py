"""Gradient descent on J = ½RSS: on all the rows, on mini-batches, or on one row at a time."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array, Index
from lecturekit.regression.linear import orthonormalise, shuffled
from lecturekit.regression.records import History, IterativeFit, record, verdict


def step_limit(x: ArrayLike) -> float:
    """2/λ_max(XᵀX), with X = [1, x]. Batch descent converges with any smaller step, and diverges with a larger one."""
    points = inputs.matrix(x)
    return float(2 / np.linalg.norm(np.column_stack([np.ones(len(points)), points]), 2) ** 2)


def gradient_descent(
    x: ArrayLike,
    y: ArrayLike,
    step: float | None = None,
    *,
    batch_size: int | None = None,
    decay: float | None = None,
    start: ArrayLike | None = None,
    seed: int = 0,
    max_steps: int | None = None,
    tol: float | None = None,
) -> IterativeFit:
    """θ ← θ − ηₜ·(N/|B|)·Σ_B (θ·xᵢ − yᵢ)xᵢ, with ηₜ = step/(1 + decay·t) and θ = (intercept, *coef).

    With a `step`, this runs as written, in the units of x, from θ = 0 and without decay unless told otherwise.
    Without one, it runs on whitened columns, where J is a round bowl, and chooses a safe step and decay.
    A `batch_size` of 1 is SGD; each pass takes the rows in a fresh random order.

    It has converged when ŷ is within `tol`·‖r‖ of the least-squares ŷ: 1e-9 by default, and 0.003 for batches, which
    are noisy. With tol=0 it takes all `max_steps` steps (by default 100,000; without a `step`, a million).
    """
    points, targets = inputs.data(x, y)
    n, d = points.shape
    size = n if batch_size is None else min(n, inputs.count(batch_size, "batch_size", 1))
    max_steps = (10**6 if step is None else 10**5) if max_steps is None else inputs.count(max_steps, "max_steps")
    tol = (1e-9 if size == n else 3e-3) if tol is None else inputs.positive(tol, "tol", or_zero=True)
    origin = (
        np.r_[targets.mean() if step is None else 0, np.zeros(d)] if start is None else inputs.vector(start, "start")
    )
    if len(origin) != d + 1:
        raise ValueError(f"start must hold the intercept and then {d} slope(s), not {len(origin)} number(s).")
    rng = np.random.default_rng(inputs.count(seed, "seed"))
    order = shuffled(points, targets, rng) if size < n else np.arange(n)
    points, targets = points[order], targets[order]

    mean, q, back = orthonormalise(points)
    q = np.column_stack([np.full(n, n**-0.5), q])
    if step is None:
        design = q
        eta = 0.5 if size == n else 1 / (1 + n / size * (q**2).sum(axis=1).max())  # no batch can overshoot
    else:
        design, eta = np.column_stack([np.ones(n), points]), inputs.positive(step, "step")
    if decay is None:
        decay = eta / 2 if step is None and size < n else 0.0
    slowing = inputs.positive(decay, "decay", or_zero=True)

    # J = J_min + ½‖Qᵀr‖² gives the loss after each step without a pass over all the rows.
    residuals = targets - origin[0] - points @ origin[1:]
    wanted, effect = q.T @ residuals, q.T @ design
    least = np.sum((residuals - q @ wanted) ** 2) / 2
    spread = np.sum((targets - targets.mean()) ** 2) / 2
    enough = tol**2 * (least + 1e-5 * spread) + (16 * EPS) ** 2 * (targets @ targets + wanted @ wanted) if tol else -1
    ceiling = 1e6 * (targets @ targets + residuals @ residuals)

    def states() -> Iterator[tuple[Array, float]]:
        moved = np.zeros(design.shape[1])
        for t, batch in zip(range(max_steps + 1), _batches(n, size, rng), strict=False):
            miss = effect @ moved - wanted
            excess = miss @ miss / 2
            if np.isfinite(excess):
                yield moved, excess
            if not enough < excess <= ceiling:
                return
            rows = design[batch]
            moved = moved - eta / (1 + slowing * t) * n / len(rows) * ((rows @ moved - residuals[batch]) @ rows)

    with np.errstate(over="ignore", invalid="ignore"):
        steps, moves, excess = record(states())
    if step is None:
        slopes = moves[:, 1:] @ back.T
        moves = np.column_stack([moves[:, 0] / np.sqrt(n) - slopes @ mean, slopes])
    theta = origin + moves

    converged, limit = excess[-1] <= enough, step_limit(points)
    too_long = step is not None and size == n and eta / (1 + slowing * steps[-1]) >= limit
    diverged = not converged and (too_long or steps[-1] < max_steps)
    if diverged:
        trouble = f"Descent diverges with step {eta:.3g}: it needs a step below 2/λ_max = {limit:.3g}"
        trouble += "." if size == n else ", and small batches need a smaller one still."
    else:
        cause = (
            "Batches are noisy, so the step must decay" if size < n else "Unscaled or correlated columns slow it down"
        )
        trouble = f"Descent has not converged in {max_steps} steps (2/λ_max = {limit:.3g}). {cause}."
        trouble += " Raise max_steps, or leave step and decay to their defaults."
    outcome = verdict(converged, steps[-1], trouble, quiet=tol == 0 and not diverged)
    history = History(steps, theta[:, 0], theta[:, 1:], least + excess)
    return IterativeFit(float(theta[-1, 0]), theta[-1, 1:], inputs.column_names(x), *outcome, history)


def _batches(n: int, size: int, rng: "np.random.Generator") -> Iterator[Index | slice]:
    """Batches of rows without end. A batch may straddle two passes, so that all have the same size."""
    if size == n:
        yield from itertools.repeat(slice(None))
    waiting = np.arange(0)
    while True:
        if len(waiting) < size:
            waiting = np.r_[waiting, rng.permutation(n)]
        yield waiting[:size]
        waiting = waiting[size:]
