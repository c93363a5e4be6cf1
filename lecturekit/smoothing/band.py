"""A curve, its slope, and a band for the true f, in one call."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.smoothing.bandwidth import select_bandwidth
from lecturekit.smoothing.estimators import estimate, prepared
from lecturekit.smoothing.kernels import GAUSSIAN, Kernel, KernelLike, as_kernel
from lecturekit.smoothing.local_fit import LocalFit
from lecturekit.smoothing.sorted_points import Sites
from lecturekit.smoothing.windows import Windows


@dataclass(frozen=True)
class Smooth:
    """At each `query`: the `fitted` curve, its `slope`, and the band from `low` to `high`."""

    query: Array
    fitted: Array
    slope: Array
    low: Array
    high: Array
    sigma: float


def smooth(
    x: ArrayLike,
    y: ArrayLike,
    query: ArrayLike | None = None,
    sigma: float | None = None,
    kernel: KernelLike = "gaussian",
    degree: int = 1,
    level: float = 0.95,
) -> Smooth:
    """A local polynomial for one column x, with a band that holds the true f at each query with chance `level`.

    By default σ has the least leave-one-out error, and `query` is an even grid, less the gaps in x. The band is a local
    parabola, which has far less bias than the curve, ± Student's t times textbook/uncertainty.py's standard error. So
    it is not centred on the curve. It assumes independent noise, and a `sigma` not far above leave-one-out's.
    Far from every x, in a gap or beyond the data, nothing bounds f, and the band is NaN.
    """
    points, targets = inputs.data(inputs.vector(x, "x"), y)
    inputs.aligned(x=x, y=y)
    inputs.one_of(degree, "degree", (0, 1, 2))
    if inputs.positive(level, "level") >= 1:
        raise ValueError(f"level is a chance, such as 0.95, so it must be under 1, not {level}.")
    k, degrees = as_kernel(kernel), {int(degree), 1}
    best = {p: select_bandwidth(x, y, None, k, p, held_out=5000).sigma for p in degrees if sigma is None}
    sigma, band_sigma = (best[degree], best[1]) if best else (inputs.positive(sigma, "sigma"),) * 2
    ordered = np.sort(points[:, 0])
    query = _grid(ordered, sigma, widest_gap(ordered, min(sigma, band_sigma), k)) if query is None else query
    fitted = np.reshape(estimate(x, y, query, sigma, k, int(degree)), -1)
    sites, queries, order = prepared(points, x, query)
    rank, middle = order.argsort(), np.median(targets)
    line = LocalFit(Windows(sites, queries, sigma, k, max(degrees)))
    slope = line.solve(sites.count, sites.total(targets - middle), slope=True)[rank]
    edges = middle + _band(sites, targets - middle, queries, band_sigma, k, level)
    is_near = sites.neighbour_distance(queries, 1) <= widest_gap(ordered, band_sigma, k) / 2
    low, high = np.where(is_near, edges, np.nan)[:, rank]
    return Smooth(queries[rank, 0], fitted, slope, low, high, sigma)


def widest_gap(x: Array, sigma: float, kernel: Kernel = GAUSSIAN) -> float:
    """The longest stretch without a row of sorted x that a fit may bridge: for the Gaussian, from σ to 4σ.

    Leave-one-out tries σ only across the usual steps of x, and so cannot vouch for a stretch of many such steps.
    """
    reach, steps = min(kernel.support, 4) * sigma, np.diff(x)
    return float(np.clip(15 * np.median(steps[steps > 0]), reach / 4, reach)) if steps.any() else reach


def _grid(x: Array, sigma: float, gap: float) -> Array:
    grid = np.linspace(x[0], x[-1], int(np.clip(4 * (x[-1] - x[0]) / sigma, 200, 200 + 4 * len(x))))
    before, after = x[x.searchsorted(grid, "right") - 1], x[x.searchsorted(grid)]
    return np.unique(np.where(after - before > gap, [before, after], grid))  # a gap keeps only its two ends


def _band(sites: Sites, y: Array, query: Array, sigma: float, kernel: Kernel, level: float) -> Array:
    """Σ s_i·y_i ∓ t·√Σ s_i²e_i², with a local parabola's weights s and leave-one-out residuals e."""
    parabola = LocalFit(Windows(sites, query, sigma, kernel, 2, pool=False), fits=4)
    at_sites = LocalFit(Windows(sites, sites.x, sigma, kernel, 2), "Use the Gaussian kernel.")
    totals, e2 = sites.total(y), sites.total(at_sites.leave_one_out(y, np.arange(len(sites.x))) ** 2)
    is_lonely, e2, sums = np.isnan(e2), np.nan_to_num(e2), np.zeros((5, len(query)))  # no neighbour, so no residual
    for rows, near, s in parabola.effective_weights():
        s2, count = s * s, sites.count[near]
        pairs = (s, totals[near]), (s2, e2[near]), (s2, is_lonely[near]), (s2, count), (s2 * s2, count)
        sums[:, rows] += [np.vecdot(weights, values) for weights, values in pairs]
    centre, variance, unknown, sum_s2, sum_s4 = sums
    t = np.exp(np.interp(sum_s4 / sum_s2**2, *_student(level)))  # with (Σs²)²/Σs⁴ degrees of freedom
    return centre + np.array([[-1], [1]]) * t * np.sqrt(np.where(unknown > 0, np.nan, variance))


@lru_cache(maxsize=8)
def _student(level: float) -> tuple[Array, Array]:
    """A table of 1/ν and log t, where Student's distribution with ν degrees of freedom has `level` within ±t."""
    inverses, edges = np.linspace(1e-9, 1, 41), np.sinh(np.linspace(0, 30, 10_001))
    t = (edges[1:] + edges[:-1]) / 2
    masses = (np.cumsum(np.exp(-(1 + 1 / r) / 2 * np.log1p(r * t**2)) * np.diff(edges)) for r in inverses)
    return inverses, np.log([np.interp(level * mass[-1], mass, edges[1:]) for mass in masses])
