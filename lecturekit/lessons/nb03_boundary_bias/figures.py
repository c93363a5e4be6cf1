"""Boundary bias: where it is, and how fast it shrinks."""

from functools import cache, partial
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, Toggle, number

__all__ = ["bias_rates", "boundary_bias"]

GRID = np.linspace(0, 1, 201)
SPARSE = 0.36, 0.62
FLOOR = -0.2
f = datasets.wave


def boundary_bias(bias: Function | None = None, **start: Any) -> Demo:
    """The flagship: three estimators above their exact bias E[f̂] − f. `bias` is the student's, from `ex.BIAS`."""
    exact_bias = Plugin(bias, _nadaraya_watson_bias, (GRID, f, 0.5, 0.1, lk.KERNELS["gaussian"]))

    def draw(
        top: Pen,
        bottom: Pen,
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
        x, y = _sample(n, noise, seed, sparse)
        k, at = lk.KERNELS[kernel], np.append(GRID, x0)
        only_average = shown["average"] and not (shown["nw"] or shown["llr"])
        window, width = (lk.KERNELS["box"], delta) if only_average else (k, sigma)
        zone = min(width * min(window.support, 2), 0.5)  # a Gaussian has 95% of its mass within 2σ
        for left, right in [(0, zone), (1 - zone, 1)]:
            bottom.span(left, right, palette.ZONE)
        around = np.linspace(max(x0 - 2 * zone, 0), min(x0 + 2 * zone, 1), 161)
        peak = window(0, width)
        top.band(around, FLOOR, FLOOR + 0.35 * window(around - x0, width) / peak, palette.WINDOW, alpha=0.5)
        top.points(x, y, palette.DATA, size=4.5 if n <= 300 else 2.5)
        top.points(x, y, palette.ACTIVE, weights=window(x - x0, width) / peak, size=6 if n <= 300 else 3)
        top.line(GRID, f(GRID), palette.TRUTH)
        for pen in (top, bottom):
            pen.vline(x0, palette.GUIDE)

        readings = []
        estimators: list[tuple[str, Style, Function]] = [
            ("average", palette.LOCAL_AVERAGE, partial(lk.local_average, delta=delta)),
            ("nw", palette.NADARAYA_WATSON, partial(lk.nadaraya_watson, sigma=sigma, kernel=k)),
            ("llr", palette.LLR, partial(lk.local_linear, sigma=sigma, kernel=k)),
        ]
        for name, style, estimator in estimators:
            if shown[name]:
                _curve(top, at, estimator(x, y, at), style)
                if name == "nw":
                    curve = exact_bias.sweep(GRID, lambda g, t: g(x, f, t, sigma, k))
                    miss = np.append(curve, np.interp(x0, GRID, curve))
                else:
                    miss = estimator(x, f(x), at) - f(at)
                _curve(bottom, at, miss, style)
                readings.append(f"{style.label} {number(miss[-1], '+.3f')}")
        if not readings:
            return "Tick an estimator to see its fit and its bias."
        place = "in a boundary zone" if min(x0, 1 - x0) < zone else "in the interior"
        return f"At x₀ = {x0:.2f}, {place}, the bias is: {', '.join(readings)}."

    usual = {"x0": 0.0, "n": 100, "noise": 0.08, "sparse": False}
    return Demo(
        draw,
        [
            Panel(
                "At an edge, every neighbour lies on one side",
                "",
                "y",
                (-0.02, 1.02),
                (FLOOR, 1.35),
                share=1.8,
                backdrop=lambda pen: pen.ax.tick_params(labelbottom=False),
            ),
            Panel(
                "The exact bias: the average estimate minus the truth",
                "x",
                "bias",
                (-0.02, 1.02),
                (-0.66, 0.4),
                backdrop=_bias_axis,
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
        },
        start=start,
        uses=[exact_bias],
        height=460,
        stacked=True,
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
    for kernel in lk.KERNELS:
        biases(kernel, 0), biases(kernel, 1)

    def draw(edge: Pen, interior: Pen, sigma: float, kernel: str, llr: bool) -> str:
        sentences = []
        for degree, style in enumerate([palette.NADARAYA_WATSON, palette.LLR][: 1 + llr]):
            estimator, at = (lk.nadaraya_watson, lk.local_linear)[degree], np.array([0, 0.2])
            now, halved = (np.abs(estimator(x, truth, at, s, kernel) - f(at)) for s in (sigma, sigma / 2))
            for pen, curve, point in zip((edge, interior), biases(kernel, degree), now, strict=True):
                pen.line(sigmas, curve, style, width=2 if degree else 3.5)  # the two coincide in the interior
                pen.points(sigma, point, style, size=10, label=None)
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


def _nadaraya_watson_bias(x: Array, f: Function, x0: Array, sigma: float, k: lk.Kernel) -> Array:
    return lk.nadaraya_watson(x, f(x), x0, sigma, k) - f(x0)


def _bias_axis(pen: Pen) -> None:
    pen.hline(0, palette.GUIDE)
    pen.ax.set_yticks([-0.5, -0.25, 0, 0.25])


def _sample(n: int, noise: float, seed: int, sparse: bool) -> tuple[Array, Array]:
    """If `sparse`, only one point in eight is kept along one stretch."""
    x, y = datasets.sample(f, n, noise, seed)
    dropped = sparse & (x > SPARSE[0]) & (x < SPARSE[1]) & (np.arange(n) % 8 > 0)
    return x[~dropped], y[~dropped]


def _curve(pen: Pen, at: Array, values: Array, style: Style) -> None:
    """A curve over the grid, and a dot for the last value, which is at the query point."""
    pen.line(at[:-1], values[:-1], style)
    pen.points(at[-1], values[-1], style, size=9, label=None)
