"""The one local fit. At each query x₀, with φ the powers of x up to a degree:

    θ minimises Σ k_σ(x_i − x₀)·(y_i − θᵀφ(x_i))²,    f̂(x₀) = θᵀφ(x₀).

The normal equations need only the weighted sums of φφᵀ and φy, and one matrix product gives those for a whole
block of neighbouring queries. Where such sums would lose digits, `delicate.py` solves that query on its own.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import EPS, Array, Index
from lecturekit.smoothing import proxies
from lecturekit.smoothing.delicate import delicate_weights
from lecturekit.smoothing.kernels import BOX, GAUSSIAN, KERNELS, Kernel
from lecturekit.smoothing.sites import Sites, kth_distance

TILE = 2**15  # kernel weights made at a time: few enough to stay in the processor's cache
KEEP = 2**25  # kernel weights that `keep` may hold on to (270 MB)
TRUST = 1e-4  # the normal equations may lose four digits of sixteen, and no more
Tile = tuple[slice, slice, Array, Array]  # some queries, some sites, their kernel weights, and φ at those sites


class LocalFit:
    """The windows of `query`, which is sorted by its first column. `sigma` is one number, or one for each query."""

    def __init__(self, sites: Sites, query: Array, sigma: float | Array, kernel: Kernel, degree: int) -> None:
        self.sites, self.query, self.kernel, self.degree = sites, query, kernel, degree
        self.sigma = np.full(len(query), sigma)
        self.unit = min(self.sigma.max(), sites.extent or np.inf)  # of length inside φ, so that units cancel
        self.kept: list[Tile] = []
        self.proxies: proxies.Proxies | None = None
        shift, reach = np.zeros(len(query)), np.full(len(query), kernel.support)
        if kernel is GAUSSIAN:  # measured from the nearest site, so that far queries keep their weights
            shift = np.square(kth_distance(sites.first, query[:, 0], 1) / self.sigma)
            reach = np.sqrt(shift + 100)  # beyond it, weights are under e⁻⁵⁰
            needed = proxies.NODES * (sites.extent / (2 * self.sigma.min()) + 1)
            if query.shape[1] == 1 and len(query) > 20 and len(sites.x) > 2 * needed:
                self.proxies = proxies.Proxies(sites.first, self.sigma.min())
        self.radius = self.sigma * reach
        self.blocks = list(self._blocks(sites.first if self.proxies is None else sites.first[0] + self.proxies.x))
        starts, stops = np.array([(block.start, block.stop) for block in self.blocks]).T
        centre = query[(starts + stops) // 2].repeat(stops - starts, axis=0)
        u = (query - centre).T / self.unit
        self.at_query = powers(u, degree)

        # With z = (x − centre)/unit, t² = (‖z‖² − 2u·z + ‖u‖²)·(unit/σ)²: a matrix product too.
        scale = np.square(self.unit / self.sigma)
        offset = np.square(u).sum(axis=0) * scale
        self.is_near = (offset < 1e5) & (shift < (proxies.REACH**2 if self.proxies else 1e5))
        # A point within rounding of a window's edge is on the edge, and so outside: 0.3 − 0.2 is not under 0.1.
        self.rounding = np.minimum(8 * EPS * (np.abs(query).sum(axis=1) / self.sigma + 1 + offset), 0.5)
        constant = offset - shift + (self.rounding if kernel is BOX else 0)
        self.to_t2 = np.column_stack([constant, *(-2 * u * scale), scale])

    def keep(self) -> None:
        """Hold on to the kernel weights between fits, if they are few enough."""
        start, stop = self.sites.window(self.query, self.radius)
        if 1.3 * (stop - start).sum() <= KEEP:
            self.kept = list(self._tiles(self.sites.x))

    def solve(self, y: Array, weights: Array) -> Array:
        """f̂ at each query, given a `y` and a prior weight for each site."""
        fitted, _, trusted = self._normal_equations(y, weights)
        for rows, near, s in self._delicate(np.flatnonzero(~trusted), weights):
            fitted[rows] = (s * y[near]).sum(axis=1)
        return fitted

    def leave_one_out(self, y: Array, own: Index) -> tuple[Array, Array]:
        """f̂ and S_ii at queries that are the sites `own`, such that (y_i − f̂)/(1 − S_ii) leaves row i out.

        Where S_ii is nearly 1 that would be 0/0, so the row is really left out, and its S_ii is 0.
        """
        fitted, multipliers, trusted = self._normal_equations(y, self.sites.count)
        leverage = (multipliers * self.at_query).sum(axis=0) * self.kernel.shape(np.zeros(1))
        left_out = np.where(self.sites.count[own] == 1, own, -1)
        for rows, near, s in self._delicate(np.flatnonzero(~trusted | (leverage > 0.99)), self.sites.count, left_out):
            fitted[rows] = (s * y[near]).sum(axis=1)
            leverage[rows] = (s * (near == own[rows, None])).sum(axis=1) / self.sites.count[own[rows]]
        return fitted, leverage

    def effective_weights(self) -> Array:
        """The weight of one row at each site in each f̂: (queries, sites)."""
        count = self.sites.count
        self.kept = list(self._tiles(self.sites.x))
        _, multipliers, trusted = self._normal_equations(count, count)
        s = np.zeros((len(self.query), len(count)))
        for rows, columns, k, phi in self.kept:
            np.multiply(k, multipliers[:, rows].T @ phi, out=s[rows, columns])
        s[~trusted] = 0
        for some, near, exact in self._delicate(np.flatnonzero(~trusted), count):
            np.add.at(s, (some[:, None], near), exact / count[near])
            s[some[np.isnan(exact[:, 0])]] = np.nan
        return s

    def _normal_equations(self, y: Array, weights: Array) -> tuple[Array, Array, NDArray[np.bool_]]:
        """f̂ = aᵀAᵀWy, the multipliers a = (AᵀWA)⁻¹φ(x₀), and whether to trust them. The last axis is the query."""
        level = np.clip(0, y[weights > 0].min(), y[weights > 0].max())  # y far from 0 would waste digits
        p, wy = len(self.at_query), weights * (y - level)
        tiles: Iterable[Tile] = self.kept or self._tiles(self.sites.x)
        if self.proxies and not self.kept:
            weights, wy = self.proxies.gather(np.stack([weights, wy]))
            tiles = self._tiles(self.proxies.x[:, None], origin=self.sites.first[0])
        sums = np.zeros((len(self.query), p * (p + 1)))
        for rows, columns, k, phi in tiles:
            terms = phi[:, None] * np.concatenate([phi * weights[columns], wy[None, columns]])
            sums[rows] += k @ terms.reshape(p * (p + 1), -1).T
        system = sums.T.reshape(p, p + 1, -1).copy()
        moments, system[:, p] = system[:, p].copy(), self.at_query
        width = np.minimum(self.sigma / self.unit, 1) ** 2
        least = TRUST * np.maximum(system.diagonal().T, powers(np.tile(width, (self.query.shape[1], 1)), self.degree))
        trusted = self.is_near.copy()
        for j in range(p):  # Gauss–Jordan elimination. A pivot that has shrunk has lost that many digits.
            trusted &= system[j, j] > least[j]
            row = system[j] / np.where(trusted, system[j, j], np.inf)
            system -= system[:, j, None] * row
            system[j] = row
        return level + (system[:, p] * moments).sum(axis=0), system[:, p], trusted

    def _blocks(self, x: Array) -> Iterator[slice]:
        """Runs of queries that lie close together, and whose windows mostly overlap."""
        first = self.query[:, 0]
        start, stop = x.searchsorted(first - self.radius), x.searchsorted(first + self.radius, "right")
        too_far = first.searchsorted(first + self.sigma * (48, 32, 6)[self.degree], "right")
        i = 0
        while i < len(first):
            j = min(too_far[i], i + 512)
            covered = np.maximum.accumulate(stop[i:j]) - np.minimum.accumulate(start[i:j])
            wasted = np.arange(1, j - i + 1) * covered - 1.1 * np.cumsum(stop[i:j] - start[i:j])
            size = int((wasted > TILE // 4).argmax() or j - i)
            yield slice(i, i + size)
            i += size

    def _tiles(self, x: Array, origin: float = 0.0) -> Iterator[Tile]:
        """The kernel weights of the points `x`, which are measured from `origin`."""
        query, first = self.query - origin, np.ascontiguousarray(x[:, 0])
        starts = first.searchsorted(query[:, 0] - self.radius)
        stops = first.searchsorted(query[:, 0] + self.radius, "right")
        for rows in self.blocks:
            centre, stop = query[(rows.start + rows.stop) // 2], stops[rows].max()
            width = TILE // max(rows.stop - rows.start, len(self.at_query))
            for start in range(starts[rows].min(), stop, width):
                columns = slice(start, min(start + width, stop))
                z = (x[columns] - centre).T / self.unit
                t2 = self.to_t2[rows] @ np.concatenate([powers(z, 1), np.square(z).sum(axis=0, keepdims=True)])
                yield rows, columns, self.kernel.shape(t2), powers(z, self.degree)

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
        start, stop = sites.window(query, radius + sigma * self.rounding[rows])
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
                    weights = weights * (t2 < 1 - self.rounding[rows, None])
                log_w = np.log(weights * self.kernel.shape(t2))
        phi = powers(offset.transpose(2, 0, 1) / self.unit, self.degree)[1:].transpose(1, 2, 0)
        distance = np.abs(offset).sum(axis=2) / self.unit
        noise = EPS * (np.abs(x).sum(axis=2) / self.unit + distance) * (1 + 2 * distance * (self.degree == 2))
        return delicate_weights(log_w, phi, noise)


def powers(z: Array, degree: int) -> Array:
    """φ(z): 1, then each coordinate, then each product of two. Coordinates and powers run along the first axis."""
    d = len(z) if degree else 0
    pairs = list(combinations_with_replacement(range(d), 2)) if degree == 2 else []
    phi = np.ones((1 + d + len(pairs), *z.shape[1:]))
    phi[1 : 1 + d] = z[:d]
    for row, (i, j) in enumerate(pairs, 1 + d):
        phi[row] = z[i] * z[j]
    return phi
