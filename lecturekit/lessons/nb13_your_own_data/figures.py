"""Every smoother on two columns of any table."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets, inputs
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Slider, Toggle
from lecturekit.smoothing.local import LocalFit
from lecturekit.smoothing.sites import Sites

__all__ = ["own_data"]

STYLES = {str(s.label): s for s in (palette.LLR, palette.NADARAYA_WATSON, palette.LOCAL_AVERAGE, palette.LOWESS)}
# Kernel, degree, and the width at which that kernel has the spread of a Gaussian of width 1.
LINEAR = {"LLR": ("gaussian", 1, 1.0), "Nadaraya–Watson": ("gaussian", 0, 1.0), "local average": ("box", 0, 3**0.5)}
TRICUBE_WIDTH = (243 / 35) ** 0.5
SLICES = 1000  # over twice as many distinct x are pooled into about this many slices, each a pixel wide at most
DOTS = 1000  # residuals drawn


@dataclass(frozen=True)
class _Smooth:
    curve: Array
    error: Array | None  # the standard error along the curve
    residuals: Array  # of the rows that are drawn
    score: float  # the root mean square of all the residuals


def own_data(
    table: Any = None, x: str = "time", y: str = "acceleration", standard_error: Function | None = None, **start: Any
) -> Demo:
    """Smooth column `y` of a pandas `table` against column `x`. With no table, the motorcycle data stand in."""
    exact_x, targets = datasets.motorcycle() if table is None else (_column(table, x), _column(table, y))
    if (distinct := len(np.unique(exact_x))) < 4:
        raise ValueError(f"column {x!r} needs at least 4 different values to smooth over.")
    order = np.argsort(exact_x, kind="stable")
    exact_x, targets = exact_x[order], targets[order]
    is_pooled = distinct > 2 * SLICES
    sites = Sites((_pooled(exact_x) if is_pooled else exact_x)[:, None])
    grid = np.linspace(exact_x[0], exact_x[-1], 301)
    drawn = np.linspace(0, len(targets) - 1, min(len(targets), DOTS)).astype(int)
    spread = Plugin(standard_error, _standard_error, (np.ones(3), np.ones(3)))

    @cache
    def smooth(name: str, log_sigma: float) -> _Smooth:
        error: Array | None
        if name in LINEAR:
            curve, error, residuals = _linear(sites, targets, grid, name, 10**log_sigma, spread)
        else:
            curve, error, residuals = _lowess(sites, targets, grid, 10**log_sigma)
        return _Smooth(curve, error, residuals[drawn], float(np.sqrt(np.mean(residuals**2))))

    # The slider stops at tenths of a decade, and all of them are fitted now, so that a drag only has to draw.
    narrowest = max(np.quantile(np.diff(sites.first), 0.75) / 2, sites.extent / 500)
    stops = np.arange(math.floor(10 * math.log10(narrowest)), math.ceil(10 * math.log10(sites.extent / 2)) + 1) / 10
    scores = {name: np.array([smooth(name, stop).score for stop in stops]) for name in STYLES}
    best = stops[np.flatnonzero(scores["LLR"] <= scores["LLR"].min() + 1e-9 * np.ptp(targets))[-1]]

    def draw(top: Pen, bottom: Pen, sigma: float, smoother: str, others: bool, band: bool) -> str:
        fits = {name: smooth(name, round(math.log10(sigma), 4)) for name in STYLES}
        fit, style = fits[smoother], STYLES[smoother]
        if band and fit.error is not None:
            top.band(grid, fit.curve - 2 * fit.error, fit.curve + 2 * fit.error, style, alpha=0.25, label="± 2 s.e.")
        for name in [name for name in STYLES if others and name != smoother]:
            top.line(grid, fits[name].curve, STYLES[name], width=1.4)
        top.line(grid, fit.curve, style)
        bottom.points(exact_x[drawn], fit.residuals, style, label=None, size=4 if len(drawn) < 300 else 2.5, alpha=0.7)
        errors = [f"{name} {_number(fits[name].score)}" for name in LINEAR]
        caption = f"Leave-one-out RMS error at σ = {sigma:.3g}: {', '.join(errors)}."
        caption += f" For LLR it is least at σ = {10**best:.3g}."
        if smoother == "LOWESS":
            caption += " LOWESS has no band, and its residuals are not left out."
        if is_pooled:
            caption += f" The {len(targets):,} rows are pooled in {len(sites.x):,} slices of x."
        return caption

    def data(pen: Pen) -> None:
        pen.points(exact_x, targets, palette.DATA, size=np.clip(60 / len(targets) ** 0.5, 1.2, 4.5), alpha=0.6)
        pen.ax.tick_params(labelbottom=False)
        pen.ax.ticklabel_format(axis="y", useOffset=True)

    def zero(pen: Pen) -> None:
        pen.hline(0, palette.GUIDE)
        pen.ax.ticklabel_format(useOffset=True)

    reach = 1.15 * max(np.quantile(np.abs(smooth("LLR", stop).residuals), 0.995) for stop in (best, stops[-1]))
    xlim, reach = _limits(exact_x, 0.02), max(reach, 1e-6 * np.ptp(targets)) or 1.0
    return Demo(
        draw,
        [
            Panel(
                "Trust the shape that the smoothers agree on",
                "",
                _label(y, 28),
                xlim,
                _limits(targets, 0.08),
                share=2,
                backdrop=data,
            ),
            Panel(
                "A good fit leaves no pattern in its residuals",
                _label(x, 90),
                "residual",
                xlim,
                (-reach, reach),
                backdrop=zero,
            ),
        ],
        {
            "sigma": Slider("σ", 10 ** stops[0], 10 ** stops[-1], 10**best, step=0.1, log=True),
            "smoother": Choice("smoother", list(STYLES)),
            "others": Toggle("the other smoothers", True),
            "band": Toggle("standard-error band", True),
        },
        start=start,
        uses=[spread],
        height=460,
        stacked=True,
    )


def _linear(sites: Sites, y: Array, grid: Array, name: str, sigma: float, spread: Plugin) -> tuple[Array, Array, Array]:
    """The curve, its standard error, and the leave-one-out residuals."""
    kernel, degree, width = LINEAR[name]
    settings = width * sigma, lk.KERNELS[kernel], degree
    means, count = sites.pool(y)
    fitted, leverage = LocalFit(sites, sites.x, *settings).leave_one_out(means, np.arange(len(means)))
    residuals = (y - fitted[sites.of_row]) / (1 - leverage[sites.of_row])
    s = LocalFit(sites, grid[:, None], *settings).effective_weights()
    # Tied rows share one weight, so their residuals count as one. A row with no neighbour has no residual.
    pooled = np.sqrt(np.bincount(sites.of_row, np.nan_to_num(residuals) ** 2))
    error = spread.sweep(s, lambda f, weights: f(weights, pooled))
    error[(s[:, np.isnan(fitted)] != 0).any(axis=1)] = np.nan
    return s @ (means * count), error, residuals


def _lowess(sites: Sites, y: Array, grid: Array, sigma: float) -> tuple[Array, None, Array]:
    """The span is the share of rows that a tri-cube window of the same spread typically holds."""
    start, stop = sites.window(sites.x, TRICUBE_WIDTH * sigma)
    before = np.r_[0, np.cumsum(sites.count)]
    x = sites.first[sites.of_row]
    fitted = lk.lowess(x, y, np.median(before[stop] - before[start]) / len(y))
    return np.interp(grid, x, fitted), None, y - fitted


def _standard_error(s: Array, residuals: Array) -> Array:
    return np.sqrt(np.square(s) @ np.square(residuals))


def _column(table: Any, name: str) -> Array:
    if not hasattr(table, "columns"):
        raise ValueError(f"table must be a pandas DataFrame, not a {type(table).__name__}.")
    if name not in table.columns:
        advice = " One column is a sign that pd.read_csv needs its option sep=." if len(table.columns) == 1 else ""
        raise ValueError(f"The table has no column {name!r}. It has {list(table.columns)}.{advice}")
    return inputs.vector(table[name], f"column {name!r}")


def _pooled(x: Array) -> Array:
    """Sorted x, with each value moved to the mean of its slice. Slices are narrow both in length and in rows."""
    edges = np.union1d(np.linspace(x[0], x[-1], SLICES * 3 // 4), x[:: 4 * len(x) // SLICES + 1])
    _, part = np.unique(edges.searchsorted(x, "right"), return_inverse=True)
    return x[0] + (np.bincount(part, x - x[0]) / np.bincount(part))[part]


def _limits(values: Array, margin: float) -> tuple[float, float]:
    room = margin * (np.ptp(values) or abs(values[0]) or 1.0)
    return values.min() - room, values.max() + room


def _label(name: object, length: int) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= length else text[: length - 1] + "…"


def _number(value: float) -> str:
    return "undefined (an empty window)" if np.isnan(value) else f"{value:.4g}"
