"""Boundary bias: where it is, how uneven data bring it inside, and how fast it shrinks."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import capture, datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import zero_line
from lecturekit.lessons.common.other_samples import faint_lines, samples
from lecturekit.lessons.common.query_point import query_point
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, Toggle, number
from lecturekit.textbook import local

__all__ = ["bias_rates", "boundary_bias", "design_bias"]

GRID = np.linspace(0, 1, 101)
XLIM = -0.04, 1.04
SPARSE = 0.36, 0.62
f = datasets.wave


def boundary_bias(bias: Function | None = None, **start: Any) -> Demo:
    """The flagship: many samples' fits around their mean, which misses the truth. `bias` is from `ex.BIAS`."""
    exact_bias = Plugin(bias, local.bias, (GRID, f, 0.5, 0.1, lk.KERNELS["gaussian"]), pointwise=True)
    truth = f(GRID)

    @lru_cache(maxsize=3)
    def smoother(n: int, sparse: bool, x0: float, width: float, kernel: str, degree: int) -> Array:
        """A row for each point of the grid, and a last one for x₀."""
        with capture.capturing():  # the caption speaks of empty windows
            return lk.smoother_matrix(_positions(n, sparse), np.append(GRID, x0), width, kernel, degree)

    def draw(
        fits: Pen,
        misses: Pen,
        *,
        sigma: float,
        delta: float,
        kernel: str,
        x0: float,
        n: int,
        noise: float,
        sparse: bool,
        seed: int,
        **shown: bool,
    ) -> str:
        x, at = _positions(n, sparse), np.append(GRID, x0)
        ys = samples(f(x), noise, seed)
        estimators = {
            "average": (palette.LOCAL_AVERAGE, delta, "box", 0),
            "nw": (palette.NADARAYA_WATSON, sigma, kernel, 0),
            "llr": (palette.LLR, sigma, kernel, 1),
        }
        ticked = [name for name in estimators if shown[name]]
        fits.points(x, ys[:, 0], palette.DATA, size=3.5 if n <= 300 else 1.8, alpha=1, label=None)
        query_point(fits, x0, fits.panel.ylim[0] + 0.06)
        query_point(misses, x0, misses.panel.ylim[0] + 0.06)
        if not ticked:
            return "Tick an estimator, under More controls, to see its fit and its bias."

        # The last estimator that is ticked leads: the window and the faint fits are its own.
        lead, width, shape, degree = estimators[ticked[-1]]
        zone = _window(fits, misses, x0, width, lk.KERNELS[shape])
        others = smoother(n, sparse, x0, width, shape, degree)[:-1:2] @ ys
        faint_lines(fits, GRID[::2], others, lead)
        faint_lines(misses, GRID[::2], others - truth[::2, None], lead)

        gaps, has_holes = {}, False
        for name in ticked:
            style, width, shape, degree = estimators[name]
            if name == "nw" and exact_bias.function:
                k = lk.KERNELS[kernel]
                miss = np.concatenate([_sweep(exact_bias, queries, x, sigma, k) for queries in (GRID, at[-1:])])
            else:
                miss = smoother(n, sparse, x0, width, shape, degree) @ f(x) - f(at)
            style = replace(style, width=3 if style is lead else 1.6)
            fits.line(GRID, truth + miss[:-1], style)
            misses.line(GRID, miss[:-1], style)
            gaps[style], has_holes = miss[-1], has_holes or np.isnan(miss).any()
        _gaps(fits, misses, x0, gaps)

        place = "in a boundary zone" if min(x0, 1 - x0) < zone else "in the interior"
        readings = ", ".join(f"{style.label} {number(gap, '+.3f')}" for style, gap in gaps.items())
        return f"At x₀ = {x0:.2f}, {place}, the bias is: {readings}.{' Some windows are empty.' if has_holes else ''}"

    usual = {"sigma": 0.15, "delta": 0.15, "kernel": "epanechnikov", "x0": 0.0, "n": 100, "noise": 0.08, "seed": 0}
    usual |= {"average": True, "nw": True, "llr": False, "sparse": False}
    return Demo(
        draw,
        [
            Panel(
                "The mean fit misses at the edges",
                "x",
                "y",
                XLIM,
                (-0.1, 1.22),
                backdrop=lambda pen: pen.line(GRID, truth, palette.TRUTH, width=2),
            ),
            Panel(
                "Noise scatters, bias shifts",
                "x",
                "estimate − truth",
                XLIM,
                (-0.45, 0.35),
                backdrop=lambda pen: pen.hline(0, palette.TRUTH, width=2),
            ),
        ],
        {
            "sigma": Slider("σ", 0.02, 0.3, 0.15, step=0.002),
            "delta": Slider("δ", 0.02, 0.3, 0.15, step=0.002),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
            "x0": Slider("query x₀", 0.0, 1.0, 0.0, step=0.01),
            "n": Slider("n", 20, 1000, 100, step=10),
            "noise": Slider("noise", 0.0, 0.2, 0.08, step=0.01),
            "average": Toggle("local average", True),
            "nw": Toggle("Nadaraya–Watson", True),
            "llr": Toggle("LLR"),
            "sparse": Toggle("thin out a stretch"),
            "seed": Counter(),
        },
        presets={
            "Left edge": usual,
            "Interior": usual | {"x0": 0.5},
            "Sparse region": usual | {"x0": 0.39, "sparse": True},
            "No noise": usual | {"noise": 0.0},
            "Ten times the data": usual | {"n": 1000},
            "LLR": usual | {"average": False, "llr": True},
        },
        start=start,
        folded=["x0", "n", "noise", "average", "nw", "llr", "sparse", "seed"],
        uses=[exact_bias],
        height=320,
    )


def design_bias(**start: Any) -> Demo:
    """Points on the line y = x, whose density is proportional to exp(c·x), under a Gaussian kernel."""

    def draw(weights: Pen, biases: Pen, crowding: float, sigma: float, x0: float) -> str:
        even = np.linspace(0, 1, 100)
        x = np.log1p(even * np.expm1(crowding)) / crowding if crowding else even
        at = np.append(GRID, x0)
        average, line = (lk.smoother_matrix(x, at, sigma, degree=degree) for degree in (0, 1))
        nw, llr = average @ x - at, line @ x - at
        weights.segments(
            x, 0, x, average[-1] / average[-1].max(), palette.NADARAYA_WATSON, dash="-", width=1, label=None
        )
        weights.points(x, 0, palette.DATA, size=3)
        weights.points(x0 + nw[-1], -0.08, palette.ACTIVE, marker="^", size=9, label="balance point Σ sᵢxᵢ")
        query_point(weights, x0, 1.1)
        predicted = local.design_bias(1, crowding, sigma)
        biases.hline(predicted, palette.TRUTH, label="σ²·f′·p′/p")
        biases.line(GRID, nw[:-1], palette.NADARAYA_WATSON)
        biases.line(GRID, llr[:-1], palette.LLR)
        query_point(biases, x0, nw[-1])
        return (
            f"At x₀ = {x0:.2f} the bias is: Nadaraya–Watson {number(nw[-1], '+.4f')}, LLR {number(llr[-1], '+.4f')}. "
            f"Away from the edges, the formula gives {number(predicted, '+.4f')}."
        )

    usual = {"crowding": 3.0, "sigma": 0.1, "x0": 0.5}
    return Demo(
        draw,
        [
            Panel("The crowded side outweighs the other", "xᵢ", "weight, against the largest", XLIM, (-0.16, 1.2)),
            Panel("So even a straight line is missed", "x", "bias", XLIM, (-0.11, 0.11), backdrop=zero_line),
        ],
        {
            "crowding": Slider("p′/p", -3.0, 3.0, 3.0, step=0.1),
            "sigma": Slider("σ", 0.04, 0.1, 0.1, step=0.002),
            "x0": Slider("query x₀", 0.0, 1.0, 0.5, step=0.01),
        },
        presets={"Half the σ": usual | {"sigma": 0.05}, "Evenly spaced": usual | {"crowding": 0.0}},
        start=start,
        height=320,
    )


def bias_rates(**start: Any) -> Demo:
    """|bias| against σ on logarithmic axes, where a rate O(σ^p) is a line of slope p."""
    x, sigmas = np.linspace(0, 1, 4001), np.geomspace(0.004, 0.2, 12)

    @cache
    def biases(kernel: str, degree: int) -> Array:
        """At the edge and at x = 0.2, for each σ."""
        estimator, at = (lk.nadaraya_watson, lk.local_linear)[degree], np.array([0, 0.2])
        return np.abs([estimator(x, truth, at, sigma, kernel) - f(at) for sigma in sigmas]).T

    truth = f(x)

    def draw(edge: Pen, interior: Pen, sigma: float, kernel: str, llr: bool) -> str:
        sentences = []
        for degree, style in enumerate([palette.NADARAYA_WATSON, palette.LLR][: 1 + llr]):
            estimator, at = (lk.nadaraya_watson, lk.local_linear)[degree], np.array([0, 0.2])
            now, halved = (np.abs(estimator(x, truth, at, s, kernel) - f(at)) for s in (sigma, sigma / 2))
            for pen, curve, point in zip((edge, interior), biases(kernel, degree), now, strict=True):
                pen.line(sigmas, curve, style, width=2 if degree else 3.5)  # the two coincide in the interior
                pen.points(sigma, point, style, size=10, label=None)
                if not degree:
                    pen.handle(sigma, point, "σ", lambda sigma, _: {"sigma": sigma})
            ratios = now / halved
            sentences.append(f"{style.label}'s bias by {ratios[0]:.1f} at the edge and {ratios[1]:.1f} in the interior")
        return f"Halving σ from {sigma:.3f} divides {', and '.join(sentences)}."

    def slopes(pen: Pen) -> None:
        pen.line(sigmas, 8 * sigmas, palette.GUIDE, dash="--")
        pen.line(sigmas, 0.08 * sigmas**2, palette.GUIDE, dash="--")
        pen.text(0.02, 0.4, "slope 1: O(σ)", palette.NOTE, align="right")
        pen.text(0.03, 3e-5, "slope 2: O(σ²)", palette.NOTE)

    limits = (0.0035, 0.23), (1e-6, 2.0)
    return Demo(
        draw,
        [
            Panel("At the edge, an average's bias is O(σ)", "σ", "|bias| at x = 0", *limits, "xy", backdrop=slopes),
            Panel("In the interior it is O(σ²)", "σ", "|bias| at x = 0.2", *limits, "xy", backdrop=slopes),
        ],
        {
            "sigma": Slider("σ", 0.008, 0.2, 0.04, step=0.002),
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
            "llr": Toggle("LLR"),
        },
        start=start,
    )


def _positions(n: int, sparse: bool) -> Array:
    """An even grid. If `sparse`, only one point in eight is kept along one stretch."""
    x = np.linspace(0, 1, n)
    return x[(x <= SPARSE[0]) | (x >= SPARSE[1]) | (np.arange(n) % 8 == 0)] if sparse else x


def _sweep(bias: Plugin, queries: Array, x: Array, sigma: float, k: Function) -> Array:
    return bias.sweep(queries, lambda g, x0: g(x, f, x0, sigma, k))


def _window(fits: Pen, misses: Pen, x0: float, width: float, k: lk.Kernel) -> float:
    """Draw the kernel at x₀, and the zones where it would hang over an edge. Returns the width of a zone."""
    zone = min(width * min(k.support, 2), 0.5)  # a Gaussian has 95% of its mass within 2σ
    reach = width * min(k.support, 3)
    around, floor = np.linspace(max(x0 - reach, 0), min(x0 + reach, 1), 41), fits.panel.ylim[0]
    heights = k(0.999 * (around - x0), width) / k(0, width)  # just inside, so that a box has upright sides
    fits.band(around, floor, floor + 0.2 * heights, palette.WINDOW, alpha=0.5)
    floor = misses.panel.ylim[0]
    misses.segments([0, 1 - zone], floor, [zone, 1], floor, palette.ZONE, width=12, alpha=1)
    return zone


def _gaps(fits: Pen, misses: Pen, x0: float, gaps: dict[Style, float]) -> None:
    """The last estimator's bias at x₀ as a labelled bar in both panels, and the others' as dots."""
    *others, (lead, gap) = gaps.items()
    for style, other in others:
        misses.points(x0, other, style, size=7, label=None)
    for pen, base in (fits, float(f(x0))), (misses, 0.0):
        pen.line(x0, [base, base + gap], color=lead.color, width=7)
        pen.points(x0, [base, base + gap], palette.ACTIVE, marker="_", size=16)
    side = 1 if x0 <= 0.5 else -1
    height = np.copysign(np.clip(abs(gap), 0.13, 0.2), gap)
    misses.line([x0, x0 + 0.11 * side], [np.clip(gap / 2, -0.2, 0.2), height], color=lead.color, width=1)
    label = f"bias {number(gap, '+.3f')}"
    misses.text(x0 + 0.12 * side, height, label, lead.color, align="left" if side > 0 else "right", size=16)
