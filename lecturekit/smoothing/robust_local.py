"""LOWESS (Cleveland, 1979): locally linear regression whose weights are local weights times robust weights."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import EPS, Array
from lecturekit.smoothing.kernels import TRICUBE
from lecturekit.smoothing.local import LocalFit
from lecturekit.smoothing.sites import Sites, kth_distance


def lowess(
    x: ArrayLike, y: ArrayLike, span: float = 2 / 3, iterations: int = 3, *, anchors: int | None = None
) -> Array:
    """The fitted values, in the order given, for one column x.

    Each is a tri-cube LLR whose window reaches the nearest `span` share of the rows. Each of the `iterations` then
    refits with the extra weights (1 − u²)², where u = residual / (6·median |residual|), and 0 for |u| ≥ 1.
    The cost grows as n²; `anchors` bounds it, by fitting at about that many x and joining those fits by lines.
    """
    points, targets = inputs.data(x, y)
    if points.shape[1] > 1:
        raise ValueError(f"x must be one column for lowess, but it has {points.shape[1]}.")
    if inputs.positive(span, "span") > 1:
        raise ValueError(f"span is a share of the rows, so it must be at most 1, not {span}.")
    iterations = inputs.count(iterations, "iterations")
    sites = Sites(points)
    query = sites.first if anchors is None else _anchors(sites.first, inputs.count(anchors, "anchors", least=2))
    neighbours = min(max(int(span * len(points) + 1e-7), 2), len(points))
    radius = kth_distance(sites.first.repeat(sites.count.astype(np.intp)), query, neighbours)
    gap = sites.neighbour_distance(query[:, None], 2) if sites.extent else np.ones(1)
    fit = LocalFit(sites, query[:, None], np.maximum(radius, gap), TRICUBE, degree=1)  # a window holds its own ties
    fit.keep()

    curve = fit.solve(*sites.pool(targets))
    noise_floor = max(1e-7 * np.abs(targets - targets.mean()).mean(), 64 * EPS * np.abs(targets).max())
    for _ in range(iterations if targets.any() else 0):
        size = np.abs(targets - np.interp(sites.first, query, curve)[sites.of_row])
        u = size / max(6 * np.median(size), noise_floor)
        refitted = fit.solve(*sites.pool(targets, np.square(1 - np.square(u.clip(max=1)))))
        curve = np.where(np.isnan(refitted), curve, refitted)  # a window of nothing but outliers keeps its last fit
    return np.interp(sites.first, query, curve)[sites.of_row]


def _anchors(x: Array, count: int) -> Array:
    """Sites spread evenly by rank and evenly by distance, so that both crowds and tails get their share."""
    if len(x) <= count:
        return x
    by_rank = np.linspace(0, len(x) - 1, count // 2 + 1).astype(np.intp)
    by_distance = x.searchsorted(np.linspace(x[0], x[-1], count // 2 + 1)[1:-1])
    return x[np.unique(np.r_[by_rank, by_distance, (by_distance - 1).clip(min=0)])]
