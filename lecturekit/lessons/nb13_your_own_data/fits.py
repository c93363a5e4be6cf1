"""Every smoother at one σ, on a table of any size: what the figure draws, and so what it saves."""

from dataclasses import dataclass

import numpy as np

import lecturekit as lk
from lecturekit import capture
from lecturekit.inputs import Array, Index
from lecturekit.lessons.common.kernels import SPREADS
from lecturekit.smoothing.band import widest_gap
from lecturekit.smoothing.estimators import estimate
from lecturekit.smoothing.local_fit import LocalFit
from lecturekit.smoothing.sorted_points import Sites
from lecturekit.smoothing.windows import Mask, Windows

LINEAR = {"LLR": ("gaussian", 1), "Nadaraya–Watson": ("gaussian", 0), "local average": ("box", 0)}  # kernel and degree
SLICES = 750  # of x, at the least, when rows are pooled
BARS = 24  # places where a standard error is drawn
DOTS = 1000  # residuals drawn
SKETCH = 300  # places where a costly curve is computed during a drag


@dataclass(frozen=True)
class Curve:
    """Values along a grid. The points that are `shown` look the same on a screen as all of them would."""

    grid: Array
    values: Array
    shown: Index


@dataclass(frozen=True)
class Fit:
    curve: Curve
    dots: tuple[Array, Array]  # x and the residual, for some of the rows
    error: float  # the root mean square of all the residuals
    bars: Array  # where a standard error can be drawn
    terms: list[tuple[Array, Array]]  # for each bar, the weights s and the residuals that it is made from


def fit(x: Array, y: Array, name: str, sigma: float) -> Fit:
    """That smoother on sorted x, in a window of spread σ. Its residuals are left out, but for LOWESS's."""
    sites, grid = _pooled(x, sigma)
    pooled, bars, terms = sites.first[sites.of_row], np.empty(0), []
    if name in LINEAR:
        kernel, degree = LINEAR[name]
        level, k, width = np.median(y), lk.KERNELS[kernel], sigma / SPREADS[kernel]
        on_grid = LocalFit(Windows(sites, grid[:, None], width, k, degree))
        values = level + on_grid.solve(sites.count, sites.total(y - level))
        at_sites = LocalFit(Windows(sites, sites.x, width, k, degree))
        residuals = at_sites.leave_one_out(y - level, np.arange(len(sites.x)))
        residuals += np.nan_to_num(np.interp(pooled, grid, values) - np.interp(x, grid, values))  # undo the pooling
        bars = np.unique(grid[grid.searchsorted(np.linspace(grid[0], grid[-1], BARS))])
        bars = bars[_has_data(x, sigma, bars)]
        terms = _terms(Windows(sites, bars[:, None], width, k, degree, pool=False), residuals)
    else:  # the span is the share of rows that a tri-cube window of the same spread typically holds
        reach = sigma / SPREADS["tricube"]
        held = x.searchsorted(sites.first + reach, "right") - x.searchsorted(sites.first - reach)
        values = np.interp(grid, pooled, lk.lowess(pooled, y, max(np.median(held), 1) / len(y)))
        residuals = y - np.interp(x, grid, values)
    drawn = np.sort(np.random.default_rng(0).choice(len(x), min(len(x), DOTS), replace=False))
    error = float(np.sqrt(np.mean(residuals**2)))
    return Fit(_curve(x, sigma, grid, values), (x[drawn], residuals[drawn]), error, bars, terms)


def sketch(x: Array, y: Array, name: str, sigma: float) -> Curve:
    """A linear smoother at a few places, which are irregular so that a short cycle cannot pass for a long one."""
    kernel, degree = LINEAR[name]
    grid = np.sort(np.random.default_rng(0).uniform(x[0], x[-1], SKETCH))
    with capture.capturing():
        values = estimate(x, y, grid, sigma / SPREADS[kernel], kernel, degree)
    return _curve(x, sigma, grid, values)


def band(x: Array, y: Array, sigma: float) -> tuple[Curve, Curve]:
    """The two edges of `lk.smooth`'s band."""
    sites, grid = _pooled(x, sigma)
    with capture.capturing():
        smooth = lk.smooth(sites.first[sites.of_row], y, grid, sigma)
    return _curve(x, sigma, grid, smooth.low), _curve(x, sigma, grid, smooth.high)


def _pooled(x: Array, sigma: float) -> tuple[Sites, Array]:
    """The sites, and a grid that holds them. Many distinct x move to the means of slices, each under σ/4 wide."""
    slices = max(SLICES, int(4 * (x[-1] - x[0]) / sigma))
    gaps = np.flatnonzero(np.diff(x) > widest_gap(x, sigma))
    grid = np.concatenate([np.linspace(x[0], x[-1], 301), x[gaps], (x[gaps] + x[gaps + 1]) / 2, x[gaps + 1]])
    if np.count_nonzero(np.diff(x)) > 2.5 * slices:
        starts = np.unique(x.searchsorted(np.append(np.linspace(x[0], x[-1], slices), x[:: len(x) // 250])))
        sizes = np.diff(starts, append=len(x))
        x = np.repeat(x[starts] + np.add.reduceat(x - x[starts].repeat(sizes), starts) / sizes, sizes)
    sites = Sites(x[:, None])
    return sites, np.union1d(grid, sites.first)


def _terms(windows: Windows, residuals: Array) -> list[tuple[Array, Array]]:
    """Tied rows share one weight, so their residuals count as one, whose square is the sum of theirs."""
    S, pooled = LocalFit(windows).matrix(), np.sqrt(windows.sites.total(residuals**2))
    return [(s[s != 0], pooled[s != 0]) for s in S]


def _has_data(x: Array, sigma: float, grid: Array) -> Mask:
    before, after = x.searchsorted(grid, "right") - 1, x.searchsorted(grid)
    return x.take(after, mode="clip") - x.take(before, mode="clip") <= widest_gap(x, sigma)


def _curve(x: Array, sigma: float, grid: Array, values: Array) -> Curve:
    values = np.where(_has_data(x, sigma, grid), values, np.nan)
    column = np.floor(500 * (grid - grid[0]) / (grid[-1] - grid[0]))
    order, starts = np.lexsort((values, column)), np.flatnonzero(np.diff(column, prepend=-1))
    lowest, highest = order[starts], order[starts - 1]  # in each column of the screen. NaN counts as highest.
    return Curve(grid, values, np.union1d(lowest, highest))
