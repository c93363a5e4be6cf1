"""Locally linear regression: how it works, what it cures, and what it costs."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, number

__all__ = ["effective_weights", "ethanol_surface", "line_against_average", "llr_across_a_gap", "sliding_line"]

GRID = np.linspace(0, 1, 201)
XLIM = -0.02, 1.02
ESTIMATORS = palette.NADARAYA_WATSON, palette.LLR  # by degree
LOCAL_LINE = Style(palette.PURPLE, "local line", width=3)


def sliding_line(local_weight_matrix: Function | None = None, **start: Any) -> Demo:
    """The line fitted at one query, and the curve that its height traces. The line's weights come from `ex.C3`."""
    x, y = datasets.sample(datasets.wave, n=50, noise=0.08)
    weight_matrix = Plugin(local_weight_matrix, _weight_matrix, (x, 0.5, 0.2, lk.KERNELS["gaussian"]))
    floor = -0.35

    def draw(pen: Pen, x0: float, sigma: float, kernel: str) -> str:
        k = lk.KERNELS[kernel]
        pen.vline(x0, palette.GUIDE)
        pen.line(GRID, lk.local_linear(x, y, GRID, sigma, k), palette.LLR, width=2)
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
        return (
            f"At x₀ = {x0:.2f} the local line has slope {number(line.coef[0], '+.2f')}. "
            f"We keep only its height there, {line.intercept:z.3f}, which is one point of the LLR curve."
        )

    title = "Each query gets its own line, and keeps one point of it"
    return Demo(
        draw,
        Panel(title, "x", "y", XLIM, (floor, 1.4), backdrop=lambda pen: pen.points(x, y, palette.DATA)),
        {
            "x0": Slider("query x₀", 0.0, 1.0, 0.7, step=0.005),
            "sigma": Slider("σ", 0.0375, 2.4, 0.15, log=True, step=np.log10(2) / 16),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
        },
        presets={"Left edge": {"x0": 0.0, "sigma": 0.15}, "Very wide": {"sigma": 2.4}},
        start=start,
        uses=[weight_matrix],
    )


def line_against_average(local_linear: Function | None = None, **start: Any) -> Demo:
    """LLR and Nadaraya–Watson on the same sample. `local_linear` is the student's, from `ex.LLR`."""
    truths: dict[str, Function] = {"wave": datasets.wave, "line": np.asarray, "peak": datasets.bump}
    llr = Plugin(local_linear, lk.local_linear, (GRID, GRID**2, 0.5, 0.1, lk.KERNELS["gaussian"]))

    def draw(pen: Pen, sigma: float, kernel: str, truth: str, noise: float, seed: int) -> str:
        f, k = truths[truth], lk.KERNELS[kernel]
        x, y = datasets.sample(f, 30, noise, seed)
        pen.points(x, y, palette.DATA)
        pen.line(GRID, f(GRID), palette.TRUTH)
        fits = lk.nadaraya_watson(x, y, GRID, sigma, k), llr.sweep(GRID, lambda g, t: g(x, y, t, sigma, k))
        readings = []
        for style, fit in zip(ESTIMATORS, fits, strict=True):
            pen.line(GRID, fit, style, width=2.2 if style is palette.LLR else 4)  # the two coincide in the interior
            miss = fit - f(GRID)
            readings.append(f"{style.label} {number(miss[0], '+.3f')} and {number(miss[len(GRID) // 2], '+.3f')}")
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
            "Box kernel": {"sigma": 0.078, "kernel": "box", "truth": "wave", "noise": 0.2},
        },
        start=start,
        uses=[llr],
    )


def effective_weights(**start: Any) -> Demo:
    """The weight of each y_i in f̂(x₀), for Nadaraya–Watson and for LLR."""
    x = np.linspace(0, 1, 51)

    def draw(left: Pen, right: Pen, x0: float, sigma: float, kernel: str) -> str:
        average, line = (lk.smoother_matrix(x, x0, sigma, kernel, degree)[0] for degree in (0, 1))
        for pen, s, style in zip((left, right), (average, line), ESTIMATORS, strict=True):
            pen.vline(x0, palette.GUIDE, dash=":")
            pen.segments(x, 0, x, s.clip(min=0), style, dash="-", width=3.5, label=None)
            pen.segments(x, 0, x, s.clip(max=0), palette.ACTIVE, width=3.5, label="negative weight")
            pen.points(x0 + s @ (x - x0), -0.17, palette.ACTIVE, marker="^", size=9, label="balance point Σ sᵢxᵢ")
        return (
            f"Lopsidedness: Nadaraya–Watson {number(average @ (x - x0), '+.3f')}, "
            f"LLR {number(line @ (x - x0), '+.3f')}. "
            f"LLR's negative weights add up to {number(line.clip(max=0).sum(), '+.2f')}, "
            f"and its variance is {line @ line / (average @ average):.1f} times Nadaraya–Watson's."
        )

    def zero(pen: Pen) -> None:
        pen.hline(0, palette.GUIDE)

    limits = (-0.03, 1.03), (-0.19, 0.47)
    return Demo(
        draw,
        [
            Panel("Nadaraya–Watson is lopsided", "xᵢ", "effective weight sᵢ", *limits, backdrop=zero),
            Panel("Negative weights balance LLR", "xᵢ", "", *limits, backdrop=zero),
        ],
        {
            "x0": Slider("query x₀", 0.0, 1.0, 0.0, step=0.01),
            "sigma": Slider("σ", 0.2, 0.5, 0.3, step=0.005),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
        },
        presets={"Left edge": {"x0": 0.0}, "Interior": {"x0": 0.5}},
        start=start,
    )


def llr_across_a_gap(**start: Any) -> Demo:
    """Both estimators over a stretch with no data, above their exact root mean squared error."""
    f, at = datasets.wave, GRID[::2]

    def draw(top: Pen, bottom: Pen, gap: float, sigma: float, noise: float, seed: int) -> str:
        left, right = 0.5 - gap / 2, 0.5 + gap / 2
        x, y = datasets.sample(f, 80, noise, seed, gap=(left, right))
        for pen in (top, bottom):
            pen.span(left, right, palette.ZONE, label="no data")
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
        presets={"Wide window": {"gap": 0.3, "sigma": 0.1}},
        start=start,
        height=460,
        stacked=True,
    )


def ethanol_surface(**start: Any) -> Demo:
    """LLR with two inputs, each divided by its standard deviation: the surface, and one slice through it."""
    x, y = datasets.ethanol()
    scale, xlim, ylim, colours = x.std(axis=0), (0.52, 1.25), (7.0, 18.5), (0.0, 4.0)
    across, up = np.linspace(*xlim, 97)[1::2], np.linspace(*ylim, 47)[1::2]  # the centres of the image's cells

    def fit(compressions: Array, sigma: float) -> Array:
        queries = np.stack(np.meshgrid(across, compressions), axis=-1).reshape(-1, 2)
        return lk.local_linear(x / scale, y, queries / scale, sigma).reshape(len(compressions), -1)

    @lru_cache(maxsize=1)
    def surface(sigma: float) -> Array:
        return fit(up, sigma)

    def draw(above: Pen, side: Pen, sigma: float, compression: float) -> str:
        (curve,) = fit(np.array([compression]), sigma)
        above.image(surface(sigma), *colours)
        above.hline(compression, Style("white", width=2, dash="--"))
        above.points(x[:, 0], x[:, 1], Style("white", size=5.5))
        above.points(x[:, 0], x[:, 1], palette.ACTIVE, size=3.5)
        nearness = np.exp(-0.5 * ((x[:, 1] - compression) / (sigma * scale[1])) ** 2)
        side.points(x[:, 0], y, palette.ACTIVE, weights=nearness, size=7, label="runs near the slice")
        side.line(across, curve, palette.LLR)
        return (
            f"σ = {sigma:.2f} standard deviations is {sigma * scale[0]:.2f} in equivalence ratio and "
            f"{sigma * scale[1]:.1f} in compression ratio. At compression ratio {compression:.1f}, the fit peaks at "
            f"{curve.max():.1f} µg/J, where the equivalence ratio is {across[curve.argmax()]:.2f}."
        )

    def colour_bar(pen: Pen) -> None:
        bar = pen.ax.inset_axes((1.03, 0, 0.04, 1))
        pen.ax.figure.colorbar(ScalarMappable(Normalize(*colours), "viridis"), cax=bar, ticks=range(5))

    return Demo(
        draw,
        [
            Panel("Fitted NOx is a ridge", "equivalence ratio", "compression ratio", xlim, ylim, backdrop=colour_bar),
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
    )


def _weight_matrix(x: Array, x0: float, sigma: float, k: lk.Kernel) -> Array:
    return np.diag(k(x - x0, sigma))
