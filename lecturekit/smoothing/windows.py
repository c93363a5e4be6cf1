"""For speed alone: the kernel weights of neighbouring queries, made a tile at a time, and only where they count."""

from collections.abc import Iterator

import numpy as np

from lecturekit.inputs import EPS, Array
from lecturekit.smoothing.crowded_points import NODES, Proxies, slice_starts
from lecturekit.smoothing.kernels import BOX, GAUSSIAN, KERNELS, Kernel
from lecturekit.smoothing.sorted_points import Sites

TILE = 2**15  # kernel weights made at a time: few enough to stay in the processor's cache
Tile = tuple[slice, slice, Array, Array]  # some queries, some points, their kernel weights, and φ at those points


class Windows:
    """The windows of `query`, which is sorted by its first column. `sigma` is one number, or one for each query."""

    def __init__(
        self, sites: Sites, query: Array, sigma: float | Array, kernel: Kernel, degree: int, pool: bool = True
    ) -> None:
        self.sites, self.query, self.kernel, self.degree = sites, query, kernel, degree
        self.sigma, self.x, self.origin, self.proxies = np.full(len(query), sigma), sites.x, 0.0, None
        self.unit = min(
            self.sigma[0] if len(query) else 1, sites.extent or np.inf
        )  # of length inside φ, so that units cancel
        first, self.centres, radius = query[:, 0], query.copy(), sigma * kernel.support
        if kernel is GAUSSIAN:  # measured from the nearest site, so that a far query keeps its weights and its digits
            self.centres[:, 0] = sites.first[(sites.first[1:] + sites.first[:-1]).searchsorted(2 * first)]
            distance = np.abs(first - self.centres[:, 0])
            radius = np.hypot(distance, 10 * sigma)  # beyond it, weights are under e⁻⁵⁰
            if pool and query.shape[1] == 1 and len(query) > 20 and len(query) * len(sites.x) > 2 * TILE:
                starts = slice_starts(sites.first, first, distance, self.sigma[0])
                if len(sites.x) > 2 * NODES * len(starts):
                    self.proxies = Proxies(sites.first - sites.first[0], starts)
                    self.x, self.origin = self.proxies.x, sites.first[0]
        shifted, along = first - self.origin, self.x[:, 0]
        self.starts, self.stops = along.searchsorted(shifted - radius), along.searchsorted(shifted + radius, "right")
        self.size = int((self.stops - self.starts).sum())

        # Each block has one centre. With z = (x − centre)/unit and u likewise, t² is linear in 1, z and ‖z‖².
        self.blocks = self._split(0, len(query), 6 if self.proxies or degree == 2 else 32) if len(query) else []
        u, scale = query.T.copy(), np.square(self.unit / sigma)
        for rows in self.blocks:
            u[:, rows] -= self.centres[(rows.start + rows.stop) // 2, :, None]
        u /= self.unit
        offset = np.square(u).sum(axis=0) - (np.square(distance / self.unit) if kernel is GAUSSIAN else 0)
        self.to_t2 = np.empty((len(u) + 2, len(query)))
        self.to_t2[0], self.to_t2[1:-1], self.to_t2[-1] = offset * scale, u * (-2 * scale), scale
        self.at_query, self.is_near, self.rounding = powers(u, degree), self.to_t2[0] < 1e5, np.zeros(len(query))
        if kernel is not GAUSSIAN:  # how far rounding may move t² at an edge: 0.3 − 0.2 is not under 0.1
            given = (np.abs(query).sum(axis=1) / sigma + 1) * max(2 * sites.precision, 8 * EPS)
            self.rounding = np.minimum(given + 8 * EPS * self.to_t2[0], 0.5)
        if kernel is BOX:
            self.to_t2[0] += self.rounding

    def _split(self, start: int, stop: int, span: float) -> list[slice]:
        """Halve a run of queries until each part lies within `span` bandwidths, and its windows mostly overlap."""
        count, last, middle = stop - start, stop - 1, (start + stop) // 2
        needed = self.stops[start] - self.starts[start] + self.stops[last] - self.starts[last]
        wasted = count * (self.stops[last] - self.starts[start] - 0.55 * needed)
        is_close = self.centres[last, 0] - self.centres[start, 0] <= span * min(self.sigma[start], self.sigma[last])
        if count <= 512 and is_close and wasted <= TILE / 4:
            return [slice(start, stop)]
        return self._split(start, middle, span) + self._split(middle, stop, span)

    def tiles(self) -> Iterator[Tile]:
        for rows in self.blocks:
            centre, stop = self.centres[(rows.start + rows.stop) // 2] - self.origin, self.stops[rows.stop - 1]
            width = TILE // max(rows.stop - rows.start, len(self.at_query))
            for start in range(self.starts[rows.start], stop, width):
                columns = slice(start, min(start + width, stop))
                z = (self.x[columns] - centre).T / self.unit
                terms = powers(z, 2) if len(z) == 1 else np.vstack([powers(z, 1), np.square(z).sum(axis=0)])
                t2 = self.to_t2[:, rows].T @ terms
                if self.kernel is not KERNELS.get(self.kernel.name):
                    t2 = snapped(t2, self.rounding[rows, None])
                phi = terms[: len(self.at_query)] if self.degree < 2 else powers(z, 2)
                yield rows, columns, self.kernel.shape(t2), phi


def snapped(t2: Array, rounding: Array) -> Array:
    """t², made whole where it is within rounding of that, so that the kernel's own < or ≤ decides at its edge."""
    whole = np.rint(t2)
    return np.where(np.abs(t2 - whole) < rounding * whole, whole, t2)


def powers(z: Array, degree: int) -> Array:
    """φ(z): 1, then each coordinate, then each product of two. Coordinates and powers run along the first axis."""
    ones = np.empty((1, *z.shape[1:]))
    ones.fill(1)
    products = [z[i] * z[i:] for i in range(len(z))] if degree == 2 else []
    return np.concatenate([ones, z, *products]) if degree else ones
