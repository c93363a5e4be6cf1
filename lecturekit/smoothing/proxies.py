"""Crowded sites, as a Gaussian sees them. This only saves time, so a first reading can skip it.

Across a slice of width 2σ, a Gaussian times a power of x equals a polynomial of degree 21 to the last digit. Such a
polynomial is fixed by its values at 22 points, so a weighted sum over any number of sites in the slice equals a
weighted sum over those 22 proxies. Unlike binning, this loses nothing but rounding.
"""

import numpy as np

from lecturekit.inputs import Array

NODES = 22
REACH = 5  # σ: for a query farther than this from every site, the Gaussian's tail is too steep for that degree
_ANGLES = np.pi * (np.arange(NODES) + 0.5) / NODES  # Chebyshev's points are the cosines of these
_TO_NODES = np.cos(np.outer(np.arange(NODES), _ANGLES)) * np.r_[1, np.full(NODES - 1, 2)][:, None] / NODES


class Proxies:
    """Proxies for the sorted numbers `x`. Their places, `self.x`, are measured from x[0] to keep their digits."""

    def __init__(self, x: Array, sigma: float) -> None:
        x = x - x[0]
        self.starts = np.flatnonzero(np.diff(x // (2 * sigma), prepend=-1))
        sizes = np.diff(self.starts, append=len(x))
        low, high = x[self.starts], x[self.starts + sizes - 1]
        middle, half = (low + high) / 2, (high - low) / 2
        self.x = (middle[:, None] - half[:, None] * np.cos(_ANGLES)).ravel()
        self.t = (middle.repeat(sizes) - x) / np.where(half > 0, half, 1).repeat(sizes)  # from 1 to −1 in each slice

    def gather(self, values: Array) -> Array:
        """Rows of values at the sites become rows at the proxies, through each slice's sums of values·T_k(t)."""
        sums = np.empty((len(values), len(self.starts), NODES))
        before, now, twice = values * self.t, values.copy(), 2 * self.t
        for k in range(NODES):
            sums[..., k] = np.add.reduceat(now, self.starts, axis=1)
            before, now = now, np.subtract(twice * now, before, out=before)
        return (sums @ _TO_NODES).reshape(len(values), -1)
