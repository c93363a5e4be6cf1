"""For speed alone: the kernel weights of neighbouring queries, made a tile at a time, and only where they count."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import EPS, Array
from lecturekit.smoothing.crowded_points import NODES, Proxies, slice_starts
from lecturekit.smoothing.kernels import BOX, GAUSSIAN, KERNELS, Kernel
from lecturekit.smoothing.sorted_points import Sites

LIMIT = 5 * 10**9  # kernel weights that one call may compute
TILE = 2**15  # kernel weights made at a time: few enough to stay in the processor's cache
Mask = NDArray[np.bool_]
Tile = tuple[slice, slice, Array, Array]  # some queries, some points, their kernel weights, and φφᵀ and φ there


class Windows:
    """The windows of `query`, which is sorted by its first column. `sigma` is one number, or one for each query."""

    def __init__(
        self, sites: Sites, query: Array, sigma: float | Array, kernel: Kernel, degree: int, pool: bool = True
    ) -> None:
        self.sites, self.query, self.kernel, self.degree, self.sigma = sites, query, kernel, degree, sigma
        self.x, self.origin, self.proxies = sites.x, 0.0, None
        widest = sigma if isinstance(sigma, float) else float(sigma.max())
        self.unit = min(widest, sites.extent or np.inf)  # of length inside φ, so that units cancel
        first, self.centres, radius = query[:, 0], query.copy(), sigma * kernel.support
        if kernel is GAUSSIAN:  # measured from the edge of the data, so that a far query keeps its weights and digits
            if query.shape[1] > 1:
                self.centres = query.clip(sites.x.min(axis=0), sites.x.max(axis=0))
            self.centres[:, 0] = nearest = sites.first[(sites.first[1:] + sites.first[:-1]).searchsorted(first + first)]
            radius = np.hypot(first - nearest, 10 * sigma)  # beyond it, weights are under e⁻⁵⁰
            if pool and query.shape[1] == 1 and len(query) > 20 and len(query) * len(sites.x) > 2 * TILE:
                starts = slice_starts(sites.first, first, np.abs(first - nearest), widest)
                if len(sites.x) > 2 * NODES * len(starts):
                    self.proxies = Proxies(sites.first - sites.first[0], starts)
                    self.x, self.origin, first = self.proxies.x, sites.first[0], first - sites.first[0]
        self.starts = self.x[:, 0].searchsorted(first - radius)
        self.stops = self.x[:, 0].searchsorted(first + radius, "right")
        span = np.full(len(query), (6 if self.proxies or degree == 2 else 32) * sigma)
        self.blocks = self._split(0, len(query), span) if len(query) else []
        self.size = sum((rows.stop - rows.start) * (stop - start) for rows, start, stop in self.blocks)

        # Each block has one centre. With z = (x − centre)/unit and u likewise, t² is linear in 1, z and ‖z‖².
        u, beyond, scale = query.copy(), (query - self.centres) / self.unit, (self.unit / sigma) ** 2
        for rows, _, _ in self.blocks:
            u[rows] -= self.centres[(rows.start + rows.stop) // 2]
        u /= self.unit
        offset = np.vecdot(u - beyond, u + beyond) * scale  # ‖u‖², less what all of a far query's weights share
        self.at_query, self.is_near, self.rounding = powers(u.T, degree), offset < 1e5, np.zeros(len(query))
        self.floor = 1 / np.maximum(scale, 1)  # the size of a sum over one typical point
        if kernel is not GAUSSIAN:  # how far rounding may move t² at an edge: 0.3 − 0.2 is not under 0.1
            size = np.abs(query).sum(axis=1) / sigma + 1 + offset * (EPS / sites.precision)
            self.rounding = np.minimum(max(2 * sites.precision, 8 * EPS) * size, 0.5)
            self.floor = self.floor + 1e5 * self.rounding
        self.to_t2 = np.empty((query.shape[1] + 2, len(query)))
        self.to_t2[0] = offset + self.rounding if kernel is BOX else offset
        self.to_t2[1:-1], self.to_t2[-1] = u.T * (-2 * scale), scale

    def _split(self, i: int, j: int, span: Array) -> list[tuple[slice, int, int]]:
        """Halve the queries i to j until each block lies within its `span`, and its windows mostly overlap."""
        start, stop = self.starts.item(i), self.stops.item(j - 1)
        needed = (self.stops.item(i) - start + stop - self.starts.item(j - 1)) / 2
        is_close = self.centres[j - 1, 0] - self.centres[i, 0] <= min(span[i], span[j - 1])
        if j - i <= 512 and is_close and (j - i) * (stop - start - 1.1 * needed) <= TILE / 2:
            return [(slice(i, j), start, stop)]
        return self._split(i, (i + j) // 2, span) + self._split((i + j) // 2, j, span)

    def tiles(self) -> Iterator[Tile]:
        for rows, start, stop in self.blocks:
            centre = self.centres[(rows.start + rows.stop) // 2] - self.origin
            width = TILE // max(rows.stop - rows.start, len(self.at_query))
            for left in range(start, stop, width):
                columns = slice(left, min(left + width, stop))
                z = (self.x[columns] - centre).T / self.unit
                line = powers(z, 1)
                t2 = self.to_t2[:, rows].T @ np.concatenate([line, (z * z).sum(axis=0, keepdims=True)])
                if self.kernel is not KERNELS.get(self.kernel.name):
                    t2 = snapped(t2, self.rounding[rows, None])
                phi = line if self.degree == 1 else powers(z, self.degree)
                products = np.concatenate([phi, *(phi * row for row in phi[1:]), phi])
                yield rows, columns, self.kernel.shape(t2), products


def within_limit(size: int, way_out: str) -> None:
    if size > LIMIT:
        raise ValueError(f"x is too large: this costs {size:,} kernel weights, over the limit, {LIMIT:,}. {way_out}")


def snapped(t2: Array, rounding: Array) -> Array:
    """t², made whole where it is within rounding of that, so that the kernel's own < or ≤ decides at its edge."""
    whole = np.rint(t2)
    return np.where(np.abs(t2 - whole) < rounding * whole, whole, t2)


def powers(z: Array, degree: int) -> Array:
    """φ(z): 1, then each coordinate, then each product of two. Coordinates and powers run along the first axis."""
    products = [z[i] * z[i:] for i in range(len(z))] if degree == 2 else []
    return np.concatenate([np.ones((1, *z.shape[1:])), z, *products]) if degree else np.ones((1, *z.shape[1:]))
