"""Choosing σ by leave-one-out cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.smoothing.kernels import GAUSSIAN, Kernel, KernelLike, as_kernel
from lecturekit.smoothing.local import LocalFit
from lecturekit.smoothing.sites import Sites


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
    """The σ that minimises the mean of ((y_i − f̂(x_i)) / (1 − S_ii))², which is the error with row i left out.

    The default `sigmas` are 30 steps from the spacing of the points to their whole range. The cost grows as n²;
    `held_out` bounds it, by scoring only that many distinct x, evenly spread. Every row still takes part in each fit.
    """
    points, targets = inputs.data(x, y)
    inputs.one_of(degree, "degree", (0, 1, 2))
    if len(points) < 2:
        raise ValueError("x needs at least 2 rows, to leave one out.")
    sites, k = Sites(points), as_kernel(kernel)
    most = len(sites.x) if held_out is None else inputs.count(held_out, "held_out", least=1)
    own = np.linspace(0, len(sites.x) - 1, min(most, len(sites.x))).round().astype(np.intp)
    candidates = _candidates(sites, sites.x[own], k) if sigmas is None else inputs.vector(sigmas, "sigmas").copy()

    means, count = sites.pool(targets)
    scatter = np.bincount(sites.of_row, np.square(targets - means[sites.of_row]))[own]  # of tied rows, about their mean
    scores = np.empty(len(candidates))
    for i, sigma in enumerate(candidates):
        fit = LocalFit(sites, sites.x[own], inputs.positive(sigma, "each of sigmas"), k, int(degree))
        fitted, leverage = fit.leave_one_out(means, own)
        squares = (scatter + count[own] * np.square(means[own] - fitted)) / np.square(1 - leverage)
        scores[i] = np.inf if np.isnan(fitted).any() else squares.sum() / count[own].sum()
    if np.isinf(scores).all():
        raise ValueError(
            "sigmas are all too small: each leaves some row with no neighbour in its window. "
            f"Include one above {sites.neighbour_distance(sites.x[own], 2).max() / min(k.support, 1000):.3g}."
        )
    as_good = scores <= scores.min() * (1 + 1e-9) + (1e3 * inputs.EPS * np.abs(targets).max()) ** 2
    return Bandwidth(float(candidates[as_good].max()), candidates, scores)  # a tie goes to the smoother fit


def _candidates(sites: Sites, scored: Array, kernel: Kernel) -> Array:
    if not sites.extent:
        raise ValueError("x has only one distinct value, so no sigma is better than another.")
    gaps = sites.neighbour_distance(scored, 2)
    diameter = float(np.linalg.norm(np.ptp(sites.x, axis=0)))
    if kernel is GAUSSIAN or kernel.support > 10:
        return np.geomspace(min(np.quantile(gaps, 0.75), diameter / 4), diameter, 30)
    return np.geomspace(1.05 * gaps.max(), 2.5 * diameter, 30) / kernel.support  # a smaller window would be empty
