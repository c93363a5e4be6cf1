"""Gradient descent on J = ½RSS: on all the rows, on mini-batches, or on one. Read textbook/descent.py first."""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array, Index
from lecturekit.regression import rounding
from lecturekit.regression.linear import shuffled
from lecturekit.regression.rank import orthonormalise
from lecturekit.regression.records import History, IterativeFit, record, verdict
from lecturekit.textbook.descent import minibatch_step


class _Plan(NamedTuple):
    """The columns X to descend on, the map from moves in their coordinates to moves in θ, and the defaults."""

    X: Array
    to_theta: Callable[[Array], Array]
    eta: float
    decay: float
    intercept: float
    max_steps: int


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
    points, targets = rounding.data(x, y)
    n, d = points.shape
    size = n if batch_size is None else min(n, inputs.count(batch_size, "batch_size", 1))
    rng = np.random.default_rng(inputs.count(seed, "seed"))
    if size < n:
        order = shuffled(points, targets, rng)
        points, targets = points[order], targets[order]
    mean, q, back = orthonormalise(points)
    q = np.column_stack([np.full(n, n**-0.5), q])
    plan = _whitened(mean, q, back, targets, size) if step is None else _plain(points, step)

    decay = plan.decay if decay is None else inputs.positive(decay, "decay", or_zero=True)
    max_steps = plan.max_steps if max_steps is None else inputs.count(max_steps, "max_steps")
    usual_tol = 1e-9 if size == n else 3e-3
    tol = usual_tol if tol is None else inputs.positive(tol, "tol", or_zero=True)
    origin = np.append(plan.intercept, np.zeros(d)) if start is None else inputs.vector(start, "start")
    if len(origin) != d + 1:
        raise ValueError(f"start must hold the intercept and then {d} slope(s), not {len(origin)} number(s).")

    # J = J_min + ½‖Qᵀr − QᵀX·move‖², so the loss and the full gradient need only the d + 1 rows of QᵀX and Qᵀr.
    r = targets - origin[0] - points @ origin[1:]
    short_X, short_r = q.T @ plan.X, q.T @ r
    least, flat = np.sum((r - q @ short_r) ** 2) / 2, n * targets.var() / 2
    enough = tol**2 * (least + 1e-5 * flat) + (16 * EPS) ** 2 * (targets @ targets + short_r @ short_r) if tol else -1
    hopeless = 1e6 * (targets @ targets + r @ r)

    def states() -> Iterator[tuple[Array, float]]:
        X, wanted = (short_X, short_r) if size == n else (plan.X, r)
        move = np.zeros(X.shape[1])
        for t, batch in zip(range(max_steps + 1), _batches(len(X), size, rng), strict=False):
            miss = short_X @ move - short_r
            excess = miss @ miss / 2
            if np.isfinite(excess):
                yield move, excess
            if not enough < excess <= hopeless:
                return
            move = minibatch_step(X, wanted, move, plan.eta / (1 + decay * t), batch)

    with np.errstate(over="ignore", invalid="ignore"):
        steps, moves, excess = record(states())
    converged, limit = excess[-1] <= enough, step_limit(points)
    too_long = step is not None and size == n and step / (1 + decay * steps[-1]) >= limit
    diverged = not converged and (too_long or steps[-1] < max_steps)
    if diverged:
        trouble = f"Descent diverges with step {plan.eta:.3g}: it needs a step below 2/λ_max = {limit:.3g}"
        trouble += "." if size == n else ", and small batches need a smaller one still."
    else:
        trouble = f"Descent has not converged in {max_steps} steps (2/λ_max = {limit:.3g}). "
        trouble += "Batches are noisy, so the step must decay." if size < n else "Unscaled, correlated columns slow it."
        trouble += " Raise max_steps, or leave step and decay to their defaults."
    outcome = verdict(converged, steps[-1], trouble, quiet=tol == 0 and not diverged)
    theta = origin + plan.to_theta(moves)
    history = History(steps, theta[:, 0], theta[:, 1:], least + excess)
    return IterativeFit(float(theta[-1, 0]), theta[-1, 1:], inputs.column_names(x), *outcome, history)


def _plain(x: Array, step: float) -> _Plan:
    """The lecture's descent: on X = [1, x], from θ = 0, with a constant step."""
    X = np.column_stack([np.ones(len(x)), x])
    return _Plan(X, lambda moves: moves, inputs.positive(step, "step"), decay=0, intercept=0, max_steps=10**5)


def _whitened(mean: Array, q: Array, back: Array, y: Array, size: int) -> _Plan:
    """Descent on the orthonormal columns Q = [1/√n, (x − x̄)B], from the flat line at ȳ."""
    n = len(y)

    def to_theta(moves: Array) -> Array:
        slopes = moves[:, 1:] @ back.T
        return np.column_stack([moves[:, 0] / np.sqrt(n) - slopes @ mean, slopes])

    eta = 0.5 if size == n else 1 / (1 + n / size * (q**2).sum(axis=1).max())  # no batch can overshoot
    return _Plan(q, to_theta, eta, decay=0 if size == n else eta / 2, intercept=y.mean(), max_steps=10**6)


def _batches(n: int, size: int, rng: "np.random.Generator") -> Iterator[Index]:
    """Batches of rows without end. A batch may straddle two passes, so that all have the same size."""
    if size >= n:
        yield from itertools.repeat(np.arange(n))
    waiting = np.arange(0)
    while True:
        if len(waiting) < size:
            waiting = np.append(waiting, rng.permutation(n))
        yield waiting[:size]
        waiting = waiting[size:]
