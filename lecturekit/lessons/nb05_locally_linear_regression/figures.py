"""Locally linear regression: how it works, what it cures, and what it costs."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import zero_line
from lecturekit.lessons.common.other_samples import faint_fits
from lecturekit.lessons.common.query_point import query_point
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Points, Slider, Style, number
from lecturekit.live.controls import Pairs
from lecturekit.textbook import local

__all__ = [
    "effective_weights",
    "ethanol_surface",
    "line_against_average",
    "llr_across_a_gap",
    "local_degrees",
    "sliding_line",
    "smoother_sandbox",
]

GRID = np.linspace(0, 1, 201)
XLIM = -0.02, 1.02
ESTIMATORS = palette.NADARAYA_WATSON, palette.LLR  # by degree
LOCAL_LINE = Style(palette.PURPLE, "local line", width=3)
LOCAL_PARABOLA = Style(palette.PURPLE, "local parabola", width=2.6)


def sliding_line(local_weight_matrix: Function | None = None, **start: Any) -> Demo:
    """The line fitted at one query, and the curve that its height traces. The line's weights come from `ex.C3`."""
    x, y = datasets.sample(datasets.wave, n=50, noise=0.08)
    weight_matrix = Plugin(local_weight_matrix, local.local_weight_matrix, (x, 0.5, 0.2, lk.KERNELS["gaussian"]))
    floor = -0.35

    def draw(pen: Pen, x0: float, sigma: float, kernel: str) -> str:
        k = lk.KERNELS[kernel]
        fit = lk.local_linear(x, y, np.append(GRID, x0), sigma, k)
        curve, here = fit[:-1], fit[-1]
        query_point(pen, x0, 1.3)
        pen.line(GRID, curve, palette.LLR, width=2)
        w = np.diag(weight_matrix(x, x0, sigma, k))
        if not (np.isfinite(w).all() and w.min() >= 0 and w.max() > 0):
            return "No line can be fitted: the weights must be finite, none negative, and not all zero."
        share = w / w.max()
        pen.segments(x, floor, x, floor + 0.3 * share, palette.WINDOW, width=6, alpha=0.7, label="diagonal of W(x₀)")
        pen.points(x, y, palette.ACTIVE, weights=share, size=7.5)
        line = lk.least_squares(x - x0, y, weights=w)
        reach = np.array([-1, 1]) * max(sigma * min(k.support, 2), 0.08)
        pen.line(x0 + reach, line.predict(reach), LOCAL_LINE)
        pen.points(x0, line.intercept, palette.LLR, size=11, label=None)
        miss = abs(line.intercept - here)
        verdict = "is one point of the LLR curve" if miss < 1e-6 else f"misses the LLR curve by {number(miss, '.2g')}"
        return (
            f"At x₀ = {x0:.2f} the local line has slope {number(line.coef[0], '+.2f')}. "
            f"We keep only its height there, {number(line.intercept, '.3f')}, which {verdict}."
        )

    title = "Each query gets its own line, and keeps one point of it"
    return Demo(
        draw,
        Panel(title, "x", "y", XLIM, (floor, 1.4), backdrop=lambda pen: pen.points(x, y, palette.DATA)),
        {
            "x0": Slider("query x₀", 0.0, 1.0, 0.7, step=0.01),
            "sigma": Slider("σ", 0.0375, 2.4, 0.15, log=True, step=np.log10(2) / 16),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
        },
        presets={
            "Left edge": {"x0": 0.0, "sigma": 0.15, "kernel": "epanechnikov"},
            "Very wide": {"sigma": 2.4, "kernel": "epanechnikov"},
        },
        start=start,
        uses=[weight_matrix],
    )


def line_against_average(local_linear: Function | None = None, **start: Any) -> Demo:
    """LLR and Nadaraya–Watson on the same sample. `local_linear` is the student's, from `ex.LLR`."""
    truths: dict[str, Function] = {"wave": datasets.wave, "line": np.asarray, "peak": datasets.bump}
    llr = Plugin(local_linear, lk.local_linear, (GRID, GRID**2, 0.5, 0.1, lk.KERNELS["gaussian"]))
    average = Plugin(None, lk.nadaraya_watson, ())

    def draw(pen: Pen, sigma: float, kernel: str, truth: str, noise: float, seed: int) -> str:
        f, k = truths[truth], lk.KERNELS[kernel]
        x, y = datasets.sample(f, 30, noise, seed)
        pen.points(x, y, palette.DATA)
        pen.line(GRID, f(GRID), palette.TRUTH)
        readings, quoted = [], np.array([0, 0.5])
        for style, smoother in zip(ESTIMATORS, (average, llr), strict=True):
            curve, at_quoted = (_estimates(smoother, x, y, at, sigma, k) for at in (GRID, quoted))
            pen.line(GRID, curve, style, width=2.2 if style is palette.LLR else 4)  # the two coincide in the interior
            edge, middle = at_quoted - f(quoted)
            readings.append(f"{style.label} {number(edge, '+.3f')} and {number(middle, '+.3f')}")
        return f"Estimate minus truth, at x = 0 and at x = 0.5: {'; '.join(readings)}."

    usual = {"sigma": 0.18, "kernel": "epanechnikov", "noise": 0.0}
    return Demo(
        draw,
        Panel("A local line follows the slope at an edge, but still trims a peak", "x", "y", XLIM, (-0.25, 1.35)),
        {
            "sigma": Slider("σ", 0.05, 0.4, 0.18, step=0.002),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
            "truth": Choice("truth", list(truths)),
            "noise": Slider("noise", 0.0, 0.2, 0.05, step=0.01),
            "seed": Counter(),
        },
        presets={
            "Straight line": usual | {"truth": "line"},
            "Peak": usual | {"truth": "peak"},
            "Box kernel": {"sigma": 0.078, "kernel": "box", "truth": "wave", "noise": 0.2, "seed": 0},
        },
        start=start,
        uses=[llr],
    )


def effective_weights(**start: Any) -> Demo:
    """The weight of each y_i in f̂(x₀), for Nadaraya–Watson and for LLR."""
    x = np.linspace(0, 1, 51)

    def draw(left: Pen, right: Pen, x0: float, sigma: float, kernel: str) -> str:
        average, line = (local.effective_weights(x, x0, sigma, lk.KERNELS[kernel], degree) for degree in (0, 1))
        for pen, s, style in zip((left, right), (average, line), ESTIMATORS, strict=True):
            query_point(pen, x0, 0.42)
            pen.segments(x, 0, x, s.clip(min=0), style, dash="-", width=3.5, label=None)
            pen.segments(x, 0, x, s.clip(max=0), palette.ACTIVE, width=3.5, label="negative weight")
            pen.points(x0 + s @ (x - x0), -0.17, palette.ACTIVE, marker="^", size=9, label="balance point Σ sᵢxᵢ")
        return (
            f"Lopsidedness: Nadaraya–Watson {number(average @ (x - x0), '+.3f')}, "
            f"LLR {number(line @ (x - x0), '+.3f')}. "
            f"LLR's negative weights add up to {number(line.clip(max=0).sum())}, "
            f"and its variance is {line @ line / (average @ average):.1f} times Nadaraya–Watson's."
        )

    usual = {"sigma": 0.3, "kernel": "epanechnikov"}
    limits = (-0.03, 1.03), (-0.19, 0.47)
    return Demo(
        draw,
        [
            Panel("Nadaraya–Watson is lopsided", "xᵢ", "effective weight sᵢ", *limits, backdrop=zero_line),
            Panel("Negative weights balance LLR", "xᵢ", "effective weight sᵢ", *limits, backdrop=zero_line),
        ],
        {
            "x0": Slider("query x₀", 0.0, 1.0, 0.0, step=0.01),
            "sigma": Slider("σ", 0.2, 0.5, 0.3, step=0.005),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
        },
        presets={"Left edge": usual | {"x0": 0.0}, "Interior": usual | {"x0": 0.5}},
        start=start,
    )


def smoother_sandbox(
    local_average: Function | None = None,
    nadaraya_watson: Function | None = None,
    local_linear: Function | None = None,
    **start: Any,
) -> Demo:
    """Three smoothers on points that can be dragged, added and removed. They are from `ex.B1`, `ex.B2` and `ex.LLR`."""
    grid = np.linspace(0.0007, 0.9993, 121)  # never exactly δ from a point of a preset, where rounding would decide
    example = GRID, GRID**2, 0.5, 0.1
    average = Plugin(local_average, lk.local_average, example)
    weighted = Plugin(nadaraya_watson, lk.nadaraya_watson, (*example, lk.KERNELS["gaussian"]))
    line = Plugin(local_linear, lk.local_linear, (*example, lk.KERNELS["gaussian"]))

    def draw(pen: Pen, sigma: float, delta: float, kernel: str, points: Pairs) -> str:
        (x, y), k = np.transpose(points), lk.KERNELS[kernel]
        offsets = grid[:, None] - x
        w = k(offsets.ravel(), sigma).reshape(offsets.shape)
        readings = []
        # Each function is asked only where its blank promised that the window holds enough points.
        for plugin, style, settings, enough in [
            (average, palette.LOCAL_AVERAGE, (delta,), (np.abs(offsets) < delta).any(axis=1)),
            (weighted, palette.NADARAYA_WATSON, (sigma, k), w.any(axis=1)),
            (line, palette.LLR, (sigma, k), _fixes_a_line(x, w)),
        ]:
            curve = np.full(len(grid), np.nan)
            if enough.any():
                curve[enough] = _estimates(plugin, x, y, grid[enough], *settings)
            pen.line(grid, curve, style)
            readings.append(f"{style.label} {_extent(curve)}")
        pen.points(x, y, palette.ACTIVE, size=7)
        pen.sandbox("points", points)
        return f"The {len(y)} points run {_extent(y)}; {', '.join(readings)}."

    def setting(x: ArrayLike, y: ArrayLike) -> dict[str, Any]:
        points = tuple((a, b) for a, b in np.column_stack([x, y]).round(3).tolist())
        return {"sigma": 0.08, "delta": 0.14, "kernel": "gaussian", "points": points}

    x = np.linspace(0.05, 0.95, 10)
    first = setting(x, [0.15, 0.45, 0.6, 0.75, 0.55, 0.4, 0.3, 0.45, 0.7, 0.95])
    return Demo(
        draw,
        Panel("Drag a point, and see which curves follow it", "x", "y", XLIM, (-0.2, 1.3)),
        {
            "sigma": Slider("σ", 0.04, 0.4, first["sigma"], step=0.005),
            "delta": Slider("δ", 0.04, 0.4, first["delta"], step=0.005),
            "kernel": Choice("kernel", list(lk.KERNELS), first["kernel"]),
            "points": Points("data", first["points"], least=3, most=40),
        },
        presets={
            "A line": setting(x, x),
            "One outlier": setting(x, np.where(np.arange(10) == 1, 0.8, 0.3)),
            "A gap": setting([0.05, 0.12, 0.19, 0.26, 0.74, 0.81, 0.88, 0.95], [0.5, 0.5, 0.45, 0.7, *[0.5] * 4]),
        },
        start=start,
        uses=[average, weighted, line],
    )


def llr_across_a_gap(**start: Any) -> Demo:
    """Both estimators over a stretch with no data, above their exact root mean squared error."""
    f, at = datasets.wave, GRID[::2]

    def draw(top: Pen, bottom: Pen, gap: float, sigma: float, noise: float, seed: int) -> str:
        left, right = 0.5 - gap / 2, 0.5 + gap / 2
        x, y = datasets.sample(f, 80, noise, seed, gap=(left, right))
        for pen in (top, bottom):
            pen.span(left, right, palette.ZONE, label="no data")
        top.handle(right, -0.8, "the gap's right end", lambda end, _: {"gap": 2 * (end - 0.5)})
        top.points(x, y, palette.DATA)
        top.line(at, f(at), palette.TRUTH)
        worst = []
        for degree, style in enumerate(ESTIMATORS):
            S = lk.smoother_matrix(x, at, sigma, degree=degree)
            error = np.sqrt((S @ f(x) - f(at)) ** 2 + noise**2 * np.square(S).sum(axis=1))
            top.line(at, S @ y, style)
            bottom.line(at, error, style)
            worst.append(f"{style.label} {error.max():.2f}")
        return f"At its worst, the typical error is: {', '.join(worst)}."

    return Demo(
        draw,
        [
            Panel(
                "In a gap, LLR extends a line through a few noisy points",
                "",
                "y",
                XLIM,
                (-1.0, 2.0),
                share=1.6,
                backdrop=lambda pen: pen.ax.tick_params(labelbottom=False),
            ),
            Panel("The typical error over all samples: √(bias² + variance)", "x", "error", XLIM, (0, 1.25)),
        ],
        {
            "gap": Slider("gap", 0.0, 0.3, 0.3, step=0.01),
            "sigma": Slider("σ", 0.03, 0.15, 0.03, step=0.002),
            "noise": Slider("noise", 0.0, 0.12, 0.1, step=0.01),
            "seed": Counter(value=3),
        },
        presets={"Wide window": {"gap": 0.3, "sigma": 0.1, "noise": 0.1, "seed": 3}},
        start=start,
        height=460,
        stacked=True,
    )


def local_degrees(**start: Any) -> Demo:
    """A local constant, line and parabola: the mean fit of each, among its fits to several samples."""
    f, noise, at, x = datasets.wave, 0.2, GRID[::5], np.linspace(0, 1, 51)
    styles = *ESTIMATORS, LOCAL_PARABOLA

    def draw(*pens: Pen, sigma: float, x0: float, seed: int) -> str:
        readings = []
        for degree, (pen, style) in enumerate(zip(pens, styles, strict=True)):
            smoother = lk.smoother_matrix(x, np.append(at, x0), sigma, "epanechnikov", degree)
            S, s = smoother[:-1], smoother[-1]
            faint_fits(pen, at, S, f(x), noise, style, seed)
            pen.line(at, S @ f(x), style)
            pen.line(at, f(at), palette.TRUTH)
            query_point(pen, x0, 0)
            pen.points(x0, s @ f(x), style, size=8, label=None)
            bias, spread = s @ f(x) - f(x0), noise * np.linalg.norm(s)
            readings.append(f"degree {degree}, {number(bias, '+.3f')} and {spread:.3f}")
        return f"At x₀ = {x0:.2f}, the bias and the standard deviation are: {'; '.join(readings)}."

    titles = "0: misses edges", "1: misses bends", "2: wobbles most"
    return Demo(
        draw,
        [Panel(f"Degree {title}", "x", "y", (-0.04, 1.04), (-0.1, 1.35)) for title in titles],
        {
            "sigma": Slider("σ", 0.1, 0.5, 0.3, step=0.01),
            "x0": Slider("query x₀", 0.0, 1.0, 0.64, step=0.01),
            "seed": Counter(),
        },
        presets={"Left edge": {"sigma": 0.3, "x0": 0.0}, "Valley": {"sigma": 0.3, "x0": 0.64}},
        start=start,
        height=320,
    )


def ethanol_surface(local_plane: Function | None = None, **start: Any) -> Demo:
    """LLR with two inputs, each divided by its standard deviation: the surface, and a slice drawn by `ex.PLANE`."""
    x, y = datasets.ethanol()
    scale, xlim, ylim, colours = x.std(axis=0), (0.52, 1.25), (7.0, 18.5), (0.0, 4.0)
    across, up = np.linspace(*xlim, 97)[1::2], np.linspace(*ylim, 47)[1::2]  # the centres of the image's cells
    X, k = x / scale, lk.KERNELS["gaussian"]
    plane = Plugin(local_plane, lk.local_linear, (X, y, X[0], 1.0, k))

    def queries(compressions: ArrayLike) -> Array:
        return np.stack(np.meshgrid(across, compressions), axis=-1).reshape(-1, 2) / scale

    @lru_cache(maxsize=1)
    def surface(sigma: float) -> Array:
        return lk.local_linear(X, y, queries(up), sigma).reshape(len(up), -1)

    def draw(above: Pen, side: Pen, sigma: float, compression: float) -> str:
        curve = _estimates(plane, X, y, queries(compression), sigma, k)
        above.image(surface(sigma), *colours)
        above.hline(compression, color=palette.VERMILION, width=2, dash="--")
        above.handle(0.57, compression, "the slice", lambda _, height: {"compression": height})
        above.points(x[:, 0], x[:, 1], color=palette.VERMILION, size=4.5)
        nearness = np.exp(-0.5 * ((x[:, 1] - compression) / (sigma * scale[1])) ** 2)
        side.points(x[:, 0], y, palette.ACTIVE, weights=nearness, size=7, label="runs near the slice")
        side.line(across, curve, palette.LLR)
        return (
            f"σ = {sigma:.2f} standard deviations is {sigma * scale[0]:.2f} in equivalence ratio and "
            f"{sigma * scale[1]:.1f} in compression ratio. At compression ratio {compression:.1f}, the fit peaks at "
            f"{number(curve.max(), '.1f')} µg/J, where the equivalence ratio is {across[curve.argmax()]:.2f}."
        )

    return Demo(
        draw,
        [
            Panel("Fitted NOx is a ridge", "equivalence ratio", "compression ratio", xlim, ylim, colorbar=colours),
            Panel(
                "The slice along the dashed line",
                "equivalence ratio",
                "NOx (µg/J)",
                xlim,
                (-0.3, 4.3),
                backdrop=lambda pen: pen.points(x[:, 0], y, palette.DATA, size=3.5, label="all runs"),
            ),
        ],
        {
            "sigma": Slider("σ", 0.25, 1.5, 0.3, step=0.01),
            "compression": Slider("slice", 7.5, 18.0, 12.0, step=0.1),
        },
        start=start,
        uses=[plane],
    )


def _estimates(smoother: Plugin, x: Array, y: Array, queries: Array, *settings: Any) -> Array:
    return smoother.sweep(queries, lambda g, x0: g(x, y, x0, *settings))


def _fixes_a_line(x: Array, w: Array) -> NDArray[np.bool_]:
    """Whether each row of weights rests on more than one x, by more than rounding could blur."""
    from_heaviest = x - x[w.argmax(axis=1), None]
    return np.sum(w * from_heaviest**2, axis=1) > 1e-10 * w.sum(axis=1)


def _extent(values: Array) -> str:
    known = values[np.isfinite(values)]
    if not len(known):
        return "nowhere"
    gaps = " (with gaps)" if len(known) < len(values) else ""
    return f"from {number(known.min())} to {number(known.max())}{gaps}"
