"""The one local fit behind every smoother. At each query x₀, with φ the powers of x up to a degree:

    θ minimises Σ k_σ(x_i − x₀)·(y_i − θᵀφ(x_i))²,  so  f̂(x₀) = φ(x₀)ᵀθ = aᵀAᵀWy,  where  a = (AᵀWA)⁻¹φ(x₀).

windows.py supplies the kernel weights. Where these equations would lose digits, ill_conditioned.py takes over.
"""

from collections.abc import Iterator

import numpy as np

from lecturekit.inputs import Array, Index
from lecturekit.smoothing.ill_conditioned import exact_weights
from lecturekit.smoothing.windows import Mask, Tile, Windows, within_limit

KEEP = 25 * 10**6  # kernel weights that may be held in memory: 200 MB
TRUST = 1e-4  # the normal equations may lose four digits of sixteen, and no more


class LocalFit:
    """Fits in these windows. A call that would make `fits` of them, and pass the limit, is told the `way_out`."""

    def __init__(self, windows: Windows, way_out: str = "Pass fewer queries.", fits: int = 1) -> None:
        within_limit(fits * windows.size, way_out)
        self.windows, self.count, self.fits = windows, windows.sites.count, fits
        self.kept: list[Tile] = []

    def keep(self) -> None:
        """Hold on to the kernel weights between fits, if they are few enough."""
        self.kept = list(self.windows.tiles()) if self.windows.size <= KEEP else []

    def solve(self, w: Array, wy: Array, slope: bool = False) -> Array:
        """f̂ at each query, or its slope in one dimension, given each site's total weight w and total w·y."""
        phi = self.windows.at_query
        goal = np.arange(len(phi))[:, None] * np.roll(phi, 1, axis=0) / self.windows.unit if slope else phi
        fitted, _, unsure = self._normal_equations(w, wy, goal)
        for rows, near, s in exact_weights(self.windows, unsure, w, self.fits, slope=slope):
            fitted[rows] = (s * wy[near]).sum(axis=1)
        return fitted

    def leave_one_out(self, y: Array, own: Index) -> Array:
        """(y_i − f̂(x_i)) / (1 − S_ii) for each row at the sites `own`, which are the queries, and 0 for the rest."""
        windows, totals = self.windows, self.windows.sites.total(y)
        fitted, a, unsure = self._normal_equations(self.count, totals, windows.at_query)
        leverage = (a * windows.at_query).sum(axis=0) * windows.kernel.shape(np.zeros(1))
        left_out = np.where(self.count[own] == 1, own, -1)  # S_ii near 1 gives 0/0, so such a row is really left out
        for rows, near, s in exact_weights(windows, unsure | (leverage > 0.99), self.count, self.fits, left_out):
            fitted[rows] = (s * totals[near]).sum(axis=1)
            leverage[rows] = (s * (near == own[rows, None])).sum(axis=1)
        at_site, factor = np.zeros((2, len(totals)))
        at_site[own], factor[own] = fitted, 1 / (1 - leverage)
        return (y - at_site[windows.sites.of_row]) * factor[windows.sites.of_row]

    def effective_weights(self) -> Iterator[tuple[slice, slice, Array] | tuple[Index, Index, Array]]:
        """Pieces (queries, sites, s) that add up to the smoother matrix: s is the weight of one row at that site."""
        self.keep()
        _, a, unsure = self._normal_equations(self.count, self.count, self.windows.at_query)
        for rows, columns, k, products in self.kept or self.windows.tiles():
            yield rows, columns, k * (a[:, rows].T @ products[: len(a)])
        yield from exact_weights(self.windows, unsure, self.count, self.fits)

    def matrix(self) -> Array:
        """The smoother matrix, with a column for each site. An empty window gives a row of NaN."""
        S = np.zeros((len(self.windows.query), len(self.count)))
        for rows, columns, s in self.effective_weights():
            if isinstance(rows, slice) or isinstance(columns, slice):
                S[rows, columns] = s
            else:
                np.add.at(S, (rows[:, None], columns), s)
                S[rows[np.isnan(s[:, 0])]] = np.nan
        return S

    @np.errstate(all="ignore")
    def _normal_equations(self, w: Array, wy: Array, goal: Array) -> tuple[Array, Array, Mask]:
        """aᵀAᵀWy, a = (AᵀWA)⁻¹·goal, and the queries for which these are unsure. The last axis is the query."""
        windows, p = self.windows, len(goal)
        weights = windows.proxies.gather(np.array([w, wy])) if windows.proxies else np.array([w, wy])
        sums = np.zeros(((p + 1) * p, len(windows.query), 1))
        for rows, columns, k, products in self.kept or windows.tiles():
            sums[:, rows] += k @ (products * weights[:, columns].repeat((p * p, p), axis=0))[..., None]
        system = sums.reshape(p + 1, p, len(windows.query))  # the columns of AᵀWA, and then AᵀWy
        moments, system[p] = system[p].copy(), goal

        least, is_sure = TRUST * np.maximum(sums[: p * p : p + 1, :, 0], windows.floor), windows.is_near
        for j in range(p):  # Gauss–Jordan elimination. A pivot that has shrunk has lost that many digits.
            is_sure = is_sure & (system[j, j] > least[j])
            row = system[:, j] / system[j, j]
            system -= row[:, None] * system[j]
            system[:, j] = row
        a = np.where(is_sure, system[p], 0)
        return np.vecdot(a.T, moments.T), a, ~is_sure
