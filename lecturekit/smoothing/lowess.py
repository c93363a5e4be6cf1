"""LOWESS (Cleveland, 1979): LLR, as in textbook/local.py, with weights that are local weights times robust weights."""

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.smoothing.kernels import TRICUBE
from lecturekit.smoothing.local_fit import LocalFit
from lecturekit.smoothing.sorted_points import Sites, kth_distance
from lecturekit.smoothing.windows import Windows


def lowess(
    x: ArrayLike, y: ArrayLike, span: float = 2 / 3, iterations: int = 3, *, anchors: int | None = None
) -> Array:
    """The fitted values, in the order given, for one column x. See textbook/local.py and textbook/robust.py first.

    Each is a tri-cube LLR whose window reaches the nearest `span` share of the rows. Each of the `iterations` then
    refits with the extra weights (1 − u²)², where u = residual / (6·median |residual|), and 0 for |u| ≥ 1.
    The cost grows as n², and the defaults refuse over 43,000 distinct x. `anchors` fits at that many, and joins them.
    """
    points, targets = inputs.data(inputs.vector(x, "x"), y)
    inputs.aligned(x=x, y=y)
    if inputs.positive(span, "span") > 1:
        raise ValueError(f"span is a share of the rows, so it must be at most 1, not {span}.")
    sites, rounds = Sites(points, inputs.precision(x)), inputs.count(iterations, "iterations")
    query = sites.first if anchors is None else _anchors(sites.first, inputs.count(anchors, "anchors", least=2))
    neighbours = min(max(int(span * len(points) + 1e-7), 2), len(points))
    radius = kth_distance(np.sort(sites.first[sites.of_row]), query, neighbours)
    gap = sites.neighbour_distance(query[:, None], 2) if sites.extent else 1  # a window holds at least its own ties
    windows = Windows(sites, query[:, None], np.maximum(radius, gap), TRICUBE, degree=1)
    fit = LocalFit(windows, "Pass anchors=1000, to fit at that many x and join the fits by lines.", fits=1 + rounds)
    fit.keep()

    centred = targets - (level := _median(targets))
    spread = _median(np.abs(centred[centred != 0])) if centred.any() else 1
    rounding = np.maximum(1e-7 * spread, 4 * inputs.precision(y) * np.abs(targets))  # a smaller residual is none
    curve = fit.solve(sites.count, sites.total(centred))
    for _ in range(rounds):
        size = np.abs(centred - np.interp(sites.first, query, curve)[sites.of_row])
        u = np.minimum(size / np.maximum(6 * _median(size), rounding), 1)
        w = (1 - u**2) ** 2
        refitted = fit.solve(sites.total(w), sites.total(w * centred))
        curve = np.where(np.isnan(refitted), curve, refitted)  # a window of nothing but outliers keeps its last fit
    return level + np.interp(sites.first, query, curve)[sites.of_row]


def _median(values: Array) -> float:
    ordered = np.sort(values)  # several times quicker than np.median on a thousand values
    return (ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2


def _anchors(x: Array, count: int) -> Array:
    """Sites spread evenly by rank and evenly by distance, so that both crowds and tails get their share."""
    by_rank = np.linspace(0, len(x) - 1, len(x) if len(x) <= count else count // 2 + 1).round().astype(np.intp)
    by_distance = x.searchsorted(np.linspace(x[0], x[-1], min(count, len(x)) // 2 + 1)[1:-1])
    return x[np.unique(np.r_[by_rank, by_distance, (by_distance - 1).clip(min=0)])]
