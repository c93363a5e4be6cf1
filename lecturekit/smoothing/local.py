"""The one local fit. At each query x₀, with φ the powers of x up to a degree:

    θ minimises Σ k_σ(x_i − x₀)·(y_i − θᵀφ(x_i))²,    f̂(x₀) = θᵀφ(x₀).

The normal equations need only the weighted sums of φφᵀ and φy, and one matrix product gives those for a whole
block of neighbouring queries. Where such sums would lose digits, `delicate.py` solves that query on its own.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import EPS, Array, Index
from lecturekit.smoothing.delicate import delicate_weights
from lecturekit.smoothing.kernels import BOX, GAUSSIAN, KERNELS, Kernel
from lecturekit.smoothing.sites import Sites, kth_distance

TILE = 2**16  # kernel weights made at a time: few enough to stay in the processor's cache
KEEP = 2**24  # kernel weights that `keep` may hold on to (130 MB)
TRUST = 1e-4  # the normal equations may lose four digits of sixteen, and no more
Tile = tuple[slice, slice, Array, Array]  # some queries, some sites, their kernel weights, and φ at those sites


class LocalFit:
    """The windows of `query`, which is sorted by its first column. `sigma` is one number, or one for each query."""

    def __init__(self, sites: Sites, query: Array, sigma: float | Array, kernel: Kernel, degree: int) -> None:
        self.sites, self.query, self.kernel, self.degree = sites, query, kernel, degree
        self.sigma = np.full(len(query), sigma)
        self.unit = min(self.sigma.max(), sites.extent or np.inf)  # of length inside φ, so that units cancel
        # A point within rounding of a window's edge is on the edge, and so outside: 0.3 − 0.2 is not under 0.1.
        self.inner = self.sigma - np.minimum(4 * EPS * (np.abs(query).sum(axis=1) + self.sigma), self.sigma / 2)
        self.shift: Array | float = 0.0
        reach: Array | float = kernel.support
        if kernel is GAUSSIAN:  # measured from the nearest site, so that far queries keep their weights
            self.shift = np.square(kth_distance(sites.first, query[:, 0], 1) / self.sigma)
            reach = np.sqrt(self.shift + 100)  # beyond it, weights are under e⁻⁵⁰
        self.blocks = list(self._blocks(*sites.window(query, self.sigma * reach)))
        self.centre = np.empty_like(query)
        for rows, _ in self.blocks:
            self.centre[rows] = query[(rows.start + rows.stop) // 2]
        self.at_query = powers((query - self.centre).T / self.unit, degree)
        self.kept: list[Tile] = []

    def keep(self) -> None:
        """Hold on to the kernel weights between fits, if they are few enough."""
        if sum((rows.stop - rows.start) * len(window) for rows, window in self.blocks) <= KEEP:
            self.kept = list(self._tiles())

    def solve(self, y: Array, weights: Array) -> Array:
        """f̂ at each query, given a `y` and a prior weight for each site."""
        multipliers, moments, trusted = self._normal_equations(y, weights)
        fitted = (multipliers * moments).sum(axis=0)
        for rows, near, s in self._delicate(np.flatnonzero(~trusted), weights):
            fitted[rows] = (s * y[near]).sum(axis=1)
        return fitted

    def leave_one_out(self, y: Array, own: Index) -> tuple[Array, Array]:
        """f̂ and S_ii at queries that are the sites `own`, such that (y_i − f̂)/(1 − S_ii) leaves row i out.

        Where S_ii is nearly 1 that would be 0/0, so the row is really left out, and its S_ii is 0.
        """
        multipliers, moments, trusted = self._normal_equations(y, self.sites.count)
        fitted = (multipliers * moments).sum(axis=0)
        leverage = (multipliers * self.at_query).sum(axis=0) * self.kernel.shape(np.zeros(1))
        left_out = np.where(self.sites.count[own] == 1, own, -1)
        for rows, near, s in self._delicate(np.flatnonzero(~trusted | (leverage > 0.99)), self.sites.count, left_out):
            fitted[rows] = (s * y[near]).sum(axis=1)
            leverage[rows] = (s * (near == own[rows, None])).sum(axis=1) / self.sites.count[own[rows]]
        return fitted, leverage

    def effective_weights(self) -> Array:
        """The weight of one row at each site in each f̂: (queries, sites)."""
        count = self.sites.count
        self.keep()
        multipliers, _, trusted = self._normal_equations(count, count)
        s = np.zeros((len(self.query), len(count)))
        for rows, columns, k, phi in self.kept or self._tiles():
            np.multiply(k, multipliers[:, rows].T @ phi, out=s[rows, columns])
        s[~trusted] = 0
        for some, near, exact in self._delicate(np.flatnonzero(~trusted), count):
            np.add.at(s, (some[:, None], near), exact / count[near])
        s[np.isnan(s).any(axis=1)] = np.nan
        return s

    def _normal_equations(self, y: Array, weights: Array) -> tuple[Array, Array, NDArray[np.bool_]]:
        """(AᵀWA)⁻¹φ(x₀) and AᵀWy, whose product is f̂, and whether to trust it. Queries run along the last axis."""
        p = len(self.at_query)
        sums = np.zeros((len(self.query), p * (p + 1)))
        for rows, columns, k, phi in self.kept or self._tiles():
            terms = (phi * weights[columns])[:, None] * np.concatenate([phi, y[None, columns]])
            sums[rows] += k @ terms.reshape(p * (p + 1), -1).T
        system = sums.T.reshape(p, p + 1, -1).copy()
        moments, system[:, p] = system[:, p].copy(), self.at_query
        least = TRUST * np.maximum(system.diagonal().T, 1)
        trusted = np.ones(len(self.query), dtype=bool)
        for j in range(p):  # Gauss–Jordan elimination. A pivot that has shrunk has lost that many digits.
            trusted &= system[j, j] > least[j]
            row = system[j] / np.where(trusted, system[j, j], np.inf)
            system -= system[:, j, None] * row
            system[j] = row
        return system[:, p], moments, trusted

    def _blocks(self, start: Index, stop: Index) -> Iterator[tuple[slice, range]]:
        """Runs of queries that lie close together, each with the sites that its windows cover."""
        first = self.query[:, 0]
        too_far = first.searchsorted(first + self.sigma * (64, 48, 6)[self.degree], "right")
        i = 0
        while i < len(first):
            j = min(too_far[i], i + 512)
            low, high = np.minimum.accumulate(start[i:j]), np.maximum.accumulate(stop[i:j])
            wasted = np.arange(1, j - i + 1) * (high - low) - 1.15 * np.cumsum(stop[i:j] - start[i:j])
            size = int((wasted > TILE // 4).argmax()) or j - i
            yield slice(i, i + size), range(low[size - 1], high[size - 1])
            i += size

    def _tiles(self) -> Iterator[Tile]:
        scale = self.inner if self.kernel is BOX else self.sigma
        for rows, window in self.blocks:
            query, width = self.query[rows], TILE // max(rows.stop - rows.start, len(self.at_query))
            for start in window[::width]:
                columns = slice(start, min(start + width, window.stop))
                x = self.sites.x[columns].T
                t2 = _squared_distances(query, x, scale[rows])
                if isinstance(self.shift, np.ndarray) and self.shift[rows].max() > 0:
                    t2 -= self.shift[rows, None]
                phi = powers((x - self.centre[rows.start, :, None]) / self.unit, self.degree)
                yield rows, columns, self.kernel.shape(t2), phi

    def _delicate(
        self, rows: Index, weights: Array, left_out: Index | None = None
    ) -> Iterator[tuple[Index, Index, Array]]:
        """Batches of (queries, the sites near each, those sites' weights in f̂)."""
        if not rows.size:
            return
        sites, query, sigma = self.sites, self.query[rows], self.sigma[rows]
        radius: Array | float = sigma * self.kernel.support
        if self.kernel is GAUSSIAN:  # on a line, enough neighbours to fix the fit drown all that lies well beyond
            enough = kth_distance(sites.first, query[:, 0], min(self.degree + 2, len(sites.x)))
            radius = np.hypot(enough, 14 * sigma) if query.shape[1] == 1 else np.inf
        start, stop = sites.window(query, radius + sigma - self.inner[rows])
        order = np.argsort(start - stop)  # widest first, so that a batch is padded little
        while order.size:
            width = max(stop[order[0]] - start[order[0]], 1)
            batch, order = np.split(order, [1 + TILE // (width * len(self.at_query))])
            near = start[batch, None] + np.arange(width)
            counts, near = near < stop[batch, None], near.clip(max=len(sites.x) - 1)
            if left_out is not None:
                counts &= near != left_out[rows[batch], None]
            yield rows[batch], near, self._delicate_batch(rows[batch], sites.x[near], weights[near] * counts)

    def _delicate_batch(self, rows: Index, x: Array, weights: Array) -> Array:
        offset, sigma = x - self.query[rows, None], self.sigma[rows, None]
        t2 = np.square(offset / sigma[..., None]).sum(axis=2)
        with np.errstate(divide="ignore"):
            if self.kernel is GAUSSIAN:
                log_w = np.log(weights) - t2 / 2
            else:
                if self.kernel in KERNELS.values():
                    weights = weights * (t2 < np.square(self.inner[rows, None] / sigma))
                log_w = np.log(weights * self.kernel.shape(t2))
        phi = powers(offset.transpose(2, 0, 1) / self.unit, self.degree)[1:].transpose(1, 2, 0)
        distance = np.abs(offset).sum(axis=2) / self.unit
        noise = EPS * (np.abs(x).sum(axis=2) / self.unit + distance) * (1 + 2 * distance * (self.degree == 2))
        return delicate_weights(log_w, phi, noise)


def powers(z: Array, degree: int) -> Array:
    """φ(z): 1, then each coordinate, then each product of two. Coordinates and powers run along the first axis."""
    pairs = list(combinations_with_replacement(range(len(z)), 2)) if degree == 2 else []
    linear = z if degree else z[:0]
    return np.concatenate([np.ones((1, *z.shape[1:])), linear, *(z[i, None] * z[j] for i, j in pairs)])


def _squared_distances(query: Array, x: Array, sigma: Array) -> Array:
    """‖x_i − x₀‖²/σ² for each query (a row of `query`) and each site (a column of `x`)."""
    t2 = None
    for along_query, along_x in zip(query.T, x, strict=True):
        t = np.ascontiguousarray(along_x) - along_query[:, None]
        t /= sigma[:, None]
        t *= t
        t2 = t if t2 is None else np.add(t2, t, out=t2)
    assert t2 is not None
    return t2
