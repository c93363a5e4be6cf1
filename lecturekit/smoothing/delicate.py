"""Local fits that the plain normal equations get wrong: windows with too few points, or with weights as unequal as
1 and 10⁻⁵⁰⁰, which is what a Gaussian gives to a far query. A first reading can skip this file."""

import numpy as np

from lecturekit.inputs import EPS, Array


def delicate_weights(log_w: Array, phi: Array, noise: Array) -> Array:
    """The weight of each y_i in f̂(x₀), with the slopes of least norm. An empty window gives NaN.

    `log_w` is (queries, sites); `phi` is (queries, sites, p), the powers of x_i − x₀ without the constant;
    `noise` bounds the rounding in each row of `phi`.

    Gram–Schmidt on the weighted rows finds the directions that the data determine, strongest first. Heavier rows are
    exactly zero along later directions, so each normal equation can be divided by the weight of the row that
    founded it. Nothing then underflows, and a direction that is never found keeps a slope of zero.
    """
    each, p = np.arange(len(phi)), phi.shape[2]
    heaviest = log_w.argmax(axis=1)
    is_empty = np.isneginf(log_w[each, heaviest])
    log_w = log_w - np.where(is_empty, 0, log_w[each, heaviest])[:, None]
    rest, target = phi - phi[each, heaviest, None], -phi[each, heaviest]
    noise = noise + noise[each, heaviest, None]

    design, weighted = np.ones((2, len(phi), p + 1, phi.shape[1]))
    weighted[:, 0] = np.exp(log_w)
    goal = np.ones((len(phi), p + 1))
    for j in range(1, p + 1):
        length = np.sqrt(np.einsum("qsp,qsp->qs", rest, rest))
        counts = (length > noise) & np.isfinite(log_w)
        pivot = np.where(counts, log_w + 2 * np.log(np.where(counts, length, 1)), -np.inf).argmax(axis=1)
        found = counts[each, pivot]
        size = np.where(found, length[each, pivot], np.inf)[:, None]
        direction = rest[each, pivot] / size
        relative = log_w - np.where(found, log_w[each, pivot], 0)[:, None]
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
    s = (np.linalg.solve(system, goal[..., None]) * weighted).sum(axis=1)
    s[is_empty] = np.nan
    return s
