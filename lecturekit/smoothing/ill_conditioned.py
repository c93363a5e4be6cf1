"""For hard inputs alone: windows with too few points, or with Gaussian weights as unequal as 1 and 10⁻⁵⁰⁰."""

from collections.abc import Iterator

import numpy as np

from lecturekit.inputs import EPS, Array, Index
from lecturekit.smoothing.kernels import GAUSSIAN
from lecturekit.smoothing.windows import TILE, Mask, Windows, powers, snapped, within_limit

COST = 10  # of one weight here, in ordinary kernel weights


def exact_weights(
    windows: Windows, wanted: Mask, w: Array, fits: int, left_out: Index | None = None, slope: bool = False
) -> Iterator[tuple[Index, Index, Array]]:
    """Batches of (the wanted queries, the sites near each, the factor of each site's w·y in f̂ or in its slope)."""
    if not wanted.any():
        return
    sites, query, is_gaussian = windows.sites, windows.query, windows.kernel is GAUSSIAN
    radius = windows.sigma * (windows.kernel.support + windows.rounding)
    if is_gaussian and query.shape[1] == 1:  # enough neighbours to fix the fit drown all that lies well beyond
        radius = np.hypot(sites.neighbour_distance(query, windows.degree + 2) * (1 + 4 * EPS), 14 * windows.sigma)
    start = sites.first.searchsorted(query[:, 0] - radius)
    stop = sites.first.searchsorted(query[:, 0] + radius, "right")
    within_limit(COST * fits * (stop - start)[wanted].sum(), "Drop any x or query that lies far from all the rest.")
    queue = np.flatnonzero(wanted)[np.argsort((start - stop)[wanted])]  # widest first, so a batch is padded little
    while queue.size:
        width = max(stop[queue[0]] - start[queue[0]], 1)
        rows, queue = np.split(queue, [1 + TILE // (width * len(windows.at_query))])
        near = start[rows, None] + np.arange(width)
        is_inside = (near < stop[rows, None]) & (near != (-1 if left_out is None else left_out[rows, None]))
        near = near.clip(max=len(w) - 1)
        z = (sites.x[near] - query[rows, None]) / windows.unit
        t2 = np.square(z).sum(axis=2) * windows.to_t2[-1, rows, None]
        with np.errstate(divide="ignore"):
            log_k = -t2 / 2 if is_gaussian else np.log(windows.kernel.shape(snapped(t2, windows.rounding[rows, None])))
            log_w = log_k + np.log(w[near] * is_inside)
        phi, distance = powers(z.transpose(2, 0, 1), windows.degree)[1:].transpose(1, 2, 0), np.abs(z).sum(axis=2)
        noise = sites.precision * np.abs(sites.x[near]).sum(axis=2) / windows.unit + EPS * distance
        s = _gram_schmidt(log_w, phi, noise * (1 + 2 * distance if windows.degree == 2 else 1), slope)
        yield rows, near, s / np.where(w[near] > 0, w[near], 1) / (windows.unit if slope else 1)


def _gram_schmidt(log_w: Array, phi: Array, noise: Array, slope: bool) -> Array:
    """The weight of each y_i, with the slopes of least norm. An empty window gives NaN.

    `phi` is (queries, sites, p), the powers of x_i − x₀ without the constant, and `noise` bounds its rounding. Each
    round takes as its pivot the row that adds most in a new direction. Heavier rows are exactly zero along it, so its
    equation can be divided by the pivot's weight, and nothing underflows. A direction never found has slope zero.
    """
    each, p, heaviest = np.arange(len(phi)), phi.shape[2], log_w.argmax(axis=1)
    is_empty = np.isneginf(log_w[each, heaviest])
    log_w = log_w - np.where(is_empty, 0, log_w[each, heaviest])[:, None]
    rest, noise = phi - phi[each, heaviest, None], noise + noise[each, heaviest, None]
    target = np.eye(1, p) if slope else -phi[each, heaviest]
    design, weighted = np.ones((2, len(phi), p + 1, phi.shape[1]))
    weighted[:, 0], goal = np.exp(log_w), np.full((len(phi), p + 1), 0.0 if slope else 1.0)
    for j in range(1, p + 1):
        length = np.sqrt(np.einsum("qsp,qsp->qs", rest, rest))
        counts = (length > noise) & np.isfinite(log_w)
        pivot = np.where(counts, log_w + 2 * np.log(np.where(counts, length, 1)), -np.inf).argmax(axis=1)
        size = np.where(counts[each, pivot], length[each, pivot], np.inf)[:, None]
        direction = rest[each, pivot] / size
        relative = log_w - np.where(counts[each, pivot], log_w[each, pivot], 0)[:, None]
        counts |= relative < 10  # only in a far heavier row could mere rounding outweigh the pivot
        along = np.einsum("qsp,qp->qs", rest, direction) * counts
        design[:, j] = along / size
        weighted[:, j] = design[:, j] * np.exp(np.where(counts, relative, -np.inf))
        goal[:, j] = (target * direction).sum(axis=1) / size[:, 0]
        if j < p:
            rest = (rest - along[..., None] * direction[:, None]) * counts[..., None]
            target = target - (target * direction).sum(axis=1, keepdims=True) * direction
            noise = noise + np.abs(design[:, j]) * noise[each, pivot, None] + 4 * EPS * length
    system = design @ weighted.transpose(0, 2, 1)
    system += np.eye(p + 1) * (system.diagonal(axis1=1, axis2=2) == 0)[:, None]
    return np.where(is_empty[:, None], np.nan, (np.linalg.solve(system, goal[..., None]) * weighted).sum(axis=1))
