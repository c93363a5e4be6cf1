"""For speed alone: 22 proxies stand in for any number of close sites under a Gaussian kernel.

Across a slice of width 2σ, a Gaussian times a power of x equals a polynomial of degree 21 to the last digit. That is
fixed by its values at 22 points, so a weighted sum over the sites is one over those. Unlike binning, this is exact.
"""

import numpy as np

from lecturekit.inputs import Array, Index

NODES = 22
ANGLES = np.pi * (np.arange(NODES) + 0.5) / NODES  # Chebyshev's points are the cosines of these
TO_NODES = np.cos(np.outer(np.arange(NODES), ANGLES)) * np.r_[1, np.full(NODES - 1, 2)][:, None] / NODES


def slice_starts(x: Array, query: Array, distance: Array, sigma: float) -> Index:
    """Where each slice of the sorted x begins. `distance` is from each query to its nearest x."""
    starts = np.flatnonzero(np.diff(np.floor((x - x[0]) / (2 * sigma)), prepend=-1))
    after = np.unique(x.searchsorted(query[distance > 5 * sigma]))
    if not after.size:
        return starts
    # A far query's weights fall steeply from the edge of the data, so slices halve in width towards that edge.
    edges = x[np.append(after - 1, after).clip(0, len(x) - 1)]
    widths = 2 * sigma * 0.5 ** np.arange(np.log2(distance.max() / sigma))
    cuts = x.searchsorted(np.add.outer(edges, np.append(-widths, widths)))
    return np.union1d(starts, cuts[cuts < len(x)])


class Proxies:
    """Proxies for the sorted numbers `x`, in the slices that begin at `starts`."""

    def __init__(self, x: Array, starts: Index) -> None:
        self.starts, sizes = starts, np.diff(starts, append=len(x))
        low, high = x[starts], x[starts + sizes - 1]
        middle, half = (low + high) / 2, (high - low) / 2
        self.x = (middle[:, None] - half[:, None] * np.cos(ANGLES)).reshape(-1, 1)
        self.t = (middle.repeat(sizes) - x) / np.where(half > 0, half, 1).repeat(sizes)  # from 1 to −1 in each slice

    def gather(self, values: Array) -> Array:
        """Rows of values at the sites become rows at the proxies, through each slice's sums of values·T_k(t)."""
        sums = np.empty((len(values), len(self.starts), NODES))
        before, now, twice = values * self.t, values.copy(), 2 * self.t
        for k in range(NODES):
            sums[..., k] = np.add.reduceat(now, self.starts, axis=1)
            before, now = now, np.subtract(twice * now, before, out=before)
        return (sums @ TO_NODES).reshape(len(values), -1)
