"""The training points, sorted and with ties pooled, so that a window is one slice."""

import numpy as np

from lecturekit.inputs import EPS, Array, Index


class Sites:
    """The distinct rows of x in order. Row i of x lies at site `of_row[i]`, and `count` rows share each site."""

    def __init__(self, x: Array) -> None:
        order = np.lexsort(x.T[::-1]) if x.shape[1] > 1 else np.argsort(x[:, 0])
        x = x[order]
        is_new, spans = np.arange(len(x)) == 0, np.ptp(x, axis=0)
        for column, span in zip(x.T, spans, strict=True):
            # 0.1 + 0.2 ties with 0.3, unless the whole column is on so fine a scale that such a step may be meant.
            rounding = 2 * EPS * np.abs(column[1:])
            is_new[1:] |= np.abs(np.diff(column)) > np.where(span <= rounding, span, rounding.clip(max=1e-10 * span))
        self.x = x if is_new.all() else x[is_new]
        self.first = np.ascontiguousarray(self.x[:, 0])
        self.of_row = np.empty(len(x), dtype=np.intp)
        self.of_row[order] = np.cumsum(is_new) - 1
        self.count = np.bincount(self.of_row).astype(float)
        self.extent = float(spans.max()) if len(self.x) > 1 else 0.0

    def pool(self, y: Array, weights: Array | None = None) -> tuple[Array, Array]:
        """Each site's mean of y and its total weight: least squares cannot tell these from the rows themselves."""
        if weights is None:
            return np.bincount(self.of_row, y) / self.count, self.count
        total = np.asarray(np.bincount(self.of_row, weights), dtype=float)
        return np.bincount(self.of_row, weights * y) / np.where(total > 0, total, 1), total

    def window(self, query: Array, radius: float | Array) -> tuple[Index, Index]:
        """Start and stop of the sites within `radius` of each query, going by the first column alone."""
        return self.first.searchsorted(query[:, 0] - radius), self.first.searchsorted(query[:, 0] + radius, "right")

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
