"""The training points, sorted and with ties pooled, so that a window is one slice."""

import numpy as np

from lecturekit.inputs import EPS, Array


class Sites:
    """The distinct rows of x in order. Row i of x lies at site `of_row[i]`, and `count` rows share each site."""

    def __init__(self, x: Array, precision: float = EPS) -> None:
        order = np.lexsort(x.T[::-1]) if x.shape[1] > 1 else x[:, 0].argsort()
        x, site = x.take(order, axis=0), np.arange(len(x))
        low, high = x[0, 0], x[-1, 0]
        if (x[1:, 0] - x[:-1, 0] <= 2 * precision * max(-low, high)).any():
            # 0.1 + 0.2 ties with 0.3, unless the whole column is on so fine a scale that such a step may be meant.
            size, spans = np.abs(x[1:]), np.ptp(x, axis=0)
            rounding = np.where(spans <= 2 * precision * size, spans, np.minimum(2 * EPS * size, 1e-10 * spans))
            is_new = np.append(True, (np.abs(x[1:] - x[:-1]) > rounding).any(axis=1))
            x, site = x[is_new], is_new.cumsum() - 1
        self.x, self.first, self.precision = x, np.ascontiguousarray(x[:, 0]), precision
        self.of_row = np.empty_like(site)
        self.of_row[order] = site
        self.count = np.bincount(site).astype(float)
        self.extent = float(np.ptp(x, axis=0).max() if x.shape[1] > 1 else x[-1, 0] - low)

    def total(self, values: Array) -> Array:
        """The sum over each site's rows. Least squares needs only these sums of w and of w·y."""
        return np.asarray(np.bincount(self.of_row, values), dtype=float)

    def neighbour_distance(self, query: Array, k: int) -> Array:
        """The distance from each query to its k-th nearest site (or its farthest, if there are fewer)."""
        k = min(k, len(self.x))
        if query.shape[1] == 1:
            return kth_distance(self.first, query[:, 0], k)
        pieces = np.array_split(query, 1 + query.size * len(self.x) // 2**20)
        squares = (np.square(piece[:, None] - self.x).sum(axis=2) for piece in pieces)
        return np.sqrt(np.concatenate([np.partition(square, k - 1)[:, k - 1].copy() for square in squares]))


def kth_distance(ordered: Array, query: Array, k: int) -> Array:
    """In one dimension the k nearest values are consecutive: they are the run whose middle is nearest."""
    start = ((ordered[: len(ordered) - k] + ordered[k:]) / 2).searchsorted(query)
    return np.maximum(query - ordered[start], ordered[start + k - 1] - query)
