"""Choosing σ by leave-one-out cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.smoothing.kernels import KernelLike, as_kernel
from lecturekit.smoothing.local_fit import LocalFit
from lecturekit.smoothing.sorted_points import Sites
from lecturekit.smoothing.windows import Windows

WAY_OUT = "Use the Gaussian kernel on one column, or give select_bandwidth held_out=500 to score only that many x."


@dataclass(frozen=True)
class Bandwidth:
    """The best `sigma` of `sigmas`. A score is the leave-one-out mean squared error: inf if a window is empty."""

    sigma: float
    sigmas: Array
    scores: Array


def select_bandwidth(
    x: ArrayLike,
    y: ArrayLike,
    sigmas: ArrayLike | None = None,
    kernel: KernelLike = "gaussian",
    degree: int = 1,
    *,
    held_out: int | None = None,
) -> Bandwidth:
    """The σ that minimises the mean of ((y_i − f̂(x_i)) / (1 − S_ii))². See textbook/validation.py first.

    The default `sigmas` are 30 steps from the spacing of the points to their range, and more at either end while the
    error falls. Except with a Gaussian on one column, the cost is n², and over 22,000 distinct x are refused.
    `held_out` scores only that many of them, evenly spread. Every row still takes part in each fit.
    """
    points, targets = inputs.data(x, y)
    inputs.one_of(degree, "degree", (0, 1, 2))
    sites, k = Sites(points, inputs.precision(x)), as_kernel(kernel)
    if len(points) < 2 or (sigmas is None and not sites.extent):
        raise ValueError("x needs at least 2 rows, and more than one distinct value, to choose sigma.")
    most = len(sites.x) if held_out is None else inputs.count(held_out, "held_out", least=1)
    own = np.linspace(0, len(sites.x) - 1, min(most, len(sites.x))).round().astype(np.intp)
    centred, count, scored = targets - np.median(targets), sites.count[own], sites.x[own]
    rounding = (max(inputs.precision(y), 1e3 * inputs.EPS) * np.abs(targets).max()) ** 2

    def fit(sigma: float) -> LocalFit:  # a search costs about ten of its widest fits
        return LocalFit(Windows(sites, scored, inputs.positive(sigma, "each of sigmas"), k, int(degree)), WAY_OUT, 10)

    def score(sigma: float) -> float:
        error = np.square(fit(sigma).leave_one_out(centred, own)).sum() / count.sum()
        return np.inf if np.isnan(error) else error

    fit(2.5 * sites.extent if sigmas is None else inputs.vector(sigmas, "sigmas").max())  # refuse at once
    if sigmas is None:
        gaps, diameter = sites.neighbour_distance(scored, 2), float(np.linalg.norm(np.ptp(sites.x, axis=0)))
        ends = min(np.quantile(gaps, 0.75), diameter / 4), diameter
        if k.support <= 10:  # a smaller window would be empty
            ends = 1.05 * gaps.max() / k.support, 2.5 * diameter / k.support
        tried = [(sigma, score(sigma)) for sigma in np.geomspace(*ends, 30)]
        finest = gaps.min() if count.mean() >= 2 else np.inf  # replicates can predict each other in any window
        while tried[0][1] + rounding < (1 - 1e-4) * tried[1][1] or (tried[0][0] > finest and tried[0][1] < np.inf):
            tried.insert(0, (sigma := tried[0][0] / 1.3, score(sigma)))
        while tried[-1][1] + rounding < (1 - 1e-4) * tried[-2][1]:
            tried.append((sigma := tried[-1][0] * 2, score(sigma)))
    else:
        tried = [(sigma, score(sigma)) for sigma in inputs.vector(sigmas, "sigmas")]
    candidates, scores = np.transpose(tried)
    if np.isinf(scores).all():
        needed = sites.neighbour_distance(scored, 2).max() / min(k.support, 1000)
        raise ValueError(f"sigmas all leave some row with no neighbour in its window. Include one above {needed:.3g}.")
    as_good = scores <= scores.min() * (1 + 1e-9) + rounding
    return Bandwidth(float(candidates[as_good].max()), candidates, scores)  # a tie goes to the smoother fit
