"""Weighted averages, and the kernels that supply the weights."""

from functools import partial
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.kernels import SPREADS, STYLES
from lecturekit.lessons.common.query_point import query_point
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Toggle, number
from lecturekit.textbook import kernels

__all__ = ["equal_sigma", "kernel_shapes", "kernel_stretch", "kernel_weights", "special_case"]

GRID = np.linspace(0, 1, 201)
f = datasets.bump


def kernel_weights(nadaraya_watson: Function | None = None, **start: Any) -> Demo:
    """The weighted average, above each point's share of the weight. `nadaraya_watson` is from `ex.B2`."""
    estimate = Plugin(nadaraya_watson, lk.nadaraya_watson, (GRID, f(GRID), 0.5, 0.1, lk.KERNELS["gaussian"]))

    def draw(top: Pen, bottom: Pen, sigma: float, x0: float, kernel: str, seed: int) -> str:
        x, y = datasets.sample(f, 25, 0.05, seed)
        k = lk.KERNELS[kernel]
        sigma -= 1e-9  # a point exactly σ away is outside the box, whichever way its distance rounds
        w = k(x0 - x, sigma)
        shares = w / w.sum()
        curve = estimate.sweep(GRID, lambda g, t: g(x, y, t, sigma, k))
        here = estimate(x, y, x0, sigma, k)
        query_point(top, x0, -0.1)
        bottom.vline(x0, palette.GUIDE)
        top.points(x, y, palette.DATA)
        top.line(GRID, curve, palette.NADARAYA_WATSON)
        top.points(x, y, palette.ACTIVE, weights=w / w.max(), size=10, label="area shows weight")
        top.points(x0, here, palette.NADARAYA_WATSON, size=10, marker="D", label=None)
        bottom.band(GRID, 0, k(x0 - GRID, sigma) / w.sum(), palette.WINDOW, alpha=0.5, label="kernel")
        bottom.segments(x, 0, x, shares, palette.ACTIVE, width=2)
        bottom.points(x, shares, palette.ACTIVE, size=4)
        return (
            f"At x₀ = {x0:.2f} the estimate is {number(here)} and the truth is {f(x0):.2f}. The heaviest point has "
            f"{shares.max():.0%} of the weight, and {np.sum(shares >= 0.01)} of the 25 have at least 1%."
        )

    def truth(pen: Pen) -> None:
        pen.line(GRID, f(GRID), palette.TRUTH)
        pen.ax.tick_params(labelbottom=False)

    usual = {"kernel": "gaussian", "seed": 0}
    return Demo(
        draw,
        [
            Panel(
                "Weights that fade give a curve without jumps",
                "",
                "y",
                (-0.02, 1.02),
                (-0.2, 1.2),
                share=1.8,
                backdrop=truth,
            ),
            Panel("The shares of the weight add up to 1", "x", "share", (-0.02, 1.02), (-0.05, 1.08)),
        ],
        {
            "sigma": Slider("σ", 0.024, 3.0, 0.04, log=True),
            "x0": Slider("query x₀", 0.0, 1.0, 0.4, step=0.01),
            "kernel": Choice("kernel", list(lk.KERNELS), "gaussian"),
            "seed": Counter(),
        },
        presets={
            "Narrow": usual | {"sigma": 0.024, "x0": 0.5},
            "Wide": usual | {"sigma": 0.2, "x0": 0.5},
            "Enormous": usual | {"sigma": 3.0, "x0": 0.5},
            "At the edge": usual | {"sigma": 0.1, "x0": 0.0},
        },
        start=start,
        uses=[estimate],
        height=440,
        stacked=True,
    )


def special_case(local_average_kernel: Function | None = None, **start: Any) -> Demo:
    """Nadaraya–Watson with the student's kernel from `ex.B3`, on top of the local average."""
    k = Plugin(local_average_kernel, kernels.local_average_kernel, (GRID, 0.1))
    x, y = datasets.sample(f, 25, 0.05)
    grid, u = np.arange(0.0007, 1, 0.002), np.linspace(-0.35, 0.35, 350)  # never exactly δ from a point
    offsets = np.subtract.outer(grid, x)

    def draw(left: Pen, right: Pen, delta: float, factor: float) -> str:
        heights = k(u, delta)
        unit = np.abs(heights).max() or 1.0
        left.band(u, 0, factor * heights / unit, palette.WINDOW, alpha=0.5, label="kernel")
        left.handle(delta, factor, "the box's corner", lambda end, height: {"delta": end, "factor": height})
        w = factor * k(offsets.ravel(), delta).reshape(offsets.shape)
        with np.errstate(all="ignore"):
            weighted = w @ y / w.sum(axis=1)
        plain = lk.local_average(x, y, grid, delta)
        right.line(grid, plain, palette.LOCAL_AVERAGE, width=6, alpha=0.45)
        right.line(grid, weighted, palette.NADARAYA_WATSON, width=1.6)
        if not np.isfinite(weighted).all():
            return "At some query points these weights add up to zero, so Nadaraya–Watson has no value there."
        gap = np.abs(weighted - plain).max()
        verdict = "the two curves are the same" if gap < 1e-9 else f"the two curves differ by up to {gap:.3f}"
        return f"With δ = {delta:.3f} and the kernel scaled to a height of {factor:.1f}, {verdict}."

    return Demo(
        draw,
        [
            Panel("With these weights…", "offset u", "weight", (-0.35, 0.35), (0, 3.2)),
            Panel(
                "…Nadaraya–Watson is the local average",
                "x",
                "y",
                (-0.02, 1.02),
                (-0.2, 1.2),
                share=2,
                backdrop=lambda pen: pen.points(x, y, palette.DATA),
            ),
        ],
        {"delta": Slider("δ", 0.024, 0.3, 0.07, step=0.002), "factor": Slider("height", 0.2, 3.0, 1.0, step=0.1)},
        start=start,
        uses=[k],
        height=320,
    )


def kernel_shapes(
    epanechnikov: Function | None = None,
    tricube: Function | None = None,
    gaussian: Function | None = None,
    **start: Any,
) -> Demo:
    """The four profiles, with the area and the first two derivatives of one. Three of them are the student's."""
    profiles = {
        "box": Plugin(None, partial(lk.KERNELS["box"], sigma=1), (GRID,)),
        "epanechnikov": Plugin(epanechnikov, kernels.epanechnikov, (GRID,)),
        "tricube": Plugin(tricube, kernels.tricube, (GRID,)),
        "gaussian": Plugin(gaussian, kernels.gaussian, (GRID,)),
    }
    h = 1e-5
    beside_the_edges = np.add.outer([-1, 1], [-2 * h, 2 * h]).ravel()
    t = np.sort(np.append(np.arange(-2.99, 3, 0.02), beside_the_edges))
    middles = np.arange(-0.9995, 1, 0.001)

    def derivatives(profile: Function, at: Array) -> Array:
        before, here, after = profile(np.concatenate([at - h, at, at + h])).reshape(3, -1)
        return np.array([here, (after - before) / (2 * h), (after - 2 * here + before) / h**2])

    def draw(heights: Pen, slopes: Pen, curvatures: Pen, kernel: str, reach: float) -> str:
        profile, style = profiles[kernel], STYLES[kernel]
        shaded = np.linspace(-reach, reach, 301)
        heights.band(shaded, 0, profile(shaded), color=style.color, alpha=0.2)
        heights.handle(reach, 0, "the end of the shaded area", lambda end, _: {"reach": end})
        for name, other in profiles.items():
            heights.line(t, other(t), STYLES[name], width=2.8 if name == kernel else 1.2)
        for pen, curve in zip((slopes, curvatures), derivatives(profile, t)[1:], strict=True):
            pen.line(t, curve, style, dash="-")
        inner = min(reach, 1.0)  # integrated in pieces, as a profile may jump at ±1
        outer = inner + (reach - inner) * np.abs(middles)
        area = (
            2 * inner * profile(inner * middles).mean() + 2 * (reach - inner) * profile(np.sign(middles) * outer).mean()
        )
        sides = derivatives(profile, beside_the_edges[2:])
        edge, jumping = "height, slope and curvature are all continuous", None
        for name, (inside, outside) in zip(("height", "slope", "curvature"), sides, strict=True):
            if abs(inside - outside) > 0.01:
                edge, jumping = f"the {name} jumps from {number(inside)} to {number(outside)}", name
                break
        said = f"The {style.label} profile's area within ±{reach:.2f} is {number(area, '.3f')}. At t = 1, {edge}."
        if jumping == "height":  # a cliff has no finite slope
            return said
        return f"{said} Its steepest fall is {number(derivatives(profile, np.append(middles, t))[1].min(), '.2f')}."

    def guides(pen: Pen) -> None:
        pen.hline(0, palette.GUIDE)
        for edge in (-1, 1):
            pen.vline(edge, palette.GUIDE, dash=":")

    return Demo(
        draw,
        [
            Panel("Equal areas, different edges", "t", "D(t)", (-3, 3), (-0.1, 1.05), share=1.9, backdrop=guides),
            Panel("Slope", "t", "D′(t)", (-2, 2), (-1.9, 1.9), backdrop=guides),
            Panel("Curvature", "t", "D″(t)", (-2, 2), (-6, 9), backdrop=guides),
        ],
        {
            "kernel": Choice("kernel", list(lk.KERNELS), "epanechnikov"),
            "reach": Slider("area to ±", 0.0, 3.0, 1.0, step=0.05),
        },
        start=start,
        uses=list(profiles.values()),
        height=330,
    )


def kernel_stretch(scaled_kernel: Function | None = None, **start: Any) -> Demo:
    """k_σ along one axis, and its integral out to each distance. `scaled_kernel` is from `ex.SCALING`."""
    k = Plugin(scaled_kernel, kernels.scaled_kernel, (np.eye(3, 2), 2.0, partial(_epanechnikov, d=2)))
    step = 0.005
    r = np.arange(step / 2, 2.2, step)
    u = np.append(-r[::-1], r)

    def draw(left: Pen, right: Pen, sigma: float, d: int) -> str:
        along_an_axis, profile = np.outer(u, np.eye(d)[0]), partial(_epanechnikov, d=d)
        heights = k(along_an_axis, sigma, profile)
        shell = 2 if d == 1 else 2 * np.pi * r
        total = np.cumsum(heights[len(r) :] * shell) * step
        left.line(u, profile(u), palette.GUIDE, dash="--", width=1.4, label="σ = 1")
        left.band(u, 0, heights, palette.WINDOW, label=None)
        left.line(u, heights, color=palette.BLUE, label="Epanechnikov kernel")
        left.handle(sigma, 0, "the kernel's right end", lambda end, _: {"sigma": end})
        right.line(r, total, color=palette.BLUE)
        return (
            f"With σ = {sigma:.2f} and d = {d}, the peak is {number(heights.max() / profile(u).max())} times "
            f"as high as with σ = 1, and the whole integral is {number(total[-1])}."
        )

    return Demo(
        draw,
        [
            Panel("A narrower kernel is taller…", "offset u, along one axis", "weight", (-2.2, 2.2), (0, 2.7)),
            Panel(
                "…so its integral stays 1",
                "distance r",
                "integral over ‖u‖ < r",
                (0, 2.2),
                (0, 2.1),
                backdrop=lambda pen: pen.hline(1, palette.GUIDE),
            ),
        ],
        {"sigma": Slider("σ", 0.5, 2.0, 0.6, step=0.02), "d": Choice("dimension", [1, 2])},
        start=start,
        uses=[k],
        height=320,
    )


def equal_sigma(**start: Any) -> Demo:
    """Four kernels on the motorcycle data, at the same σ or at the same standard deviation."""
    x, y = datasets.motorcycle()
    grid, u = np.arange(2.45, 57.6, 0.2), np.linspace(-14, 14, 280)

    def draw(left: Pen, right: Pen, sigma: float, matched: bool) -> str:
        dips = []
        for name, style in STYLES.items():
            width = sigma / SPREADS[name] if matched else sigma
            curve = lk.nadaraya_watson(x, y, grid, width, name)
            left.line(u, lk.smoothing_kernel(u, width, name), style)
            right.line(grid, curve, style)
            dips.append(f"{style.label} {number(curve.min(), '.0f')}")
        setting = "a spread of" if matched else "σ ="
        return f"With {setting} {sigma:.1f} ms for all four, the lowest points, in g, are: {', '.join(dips)}."

    return Demo(
        draw,
        [
            Panel("The kernels", "offset u (ms)", "weight", (-14, 14), (0, 0.45)),
            Panel(
                "The spread sets the smoothing, not σ",
                "time after impact (ms)",
                "head acceleration (g)",
                (0, 60),
                (-150, 90),
                share=2.2,
                backdrop=lambda pen: pen.points(x, y, palette.DATA, size=3.5, alpha=0.5),
            ),
        ],
        {"sigma": Slider("σ (ms)", 2.0, 5.0, 4.0, step=0.1), "matched": Toggle("match the spreads")},
        start=start,
    )


def _epanechnikov(t: Array, d: int) -> Array:
    """The profile, with the constant that suits d dimensions."""
    return lk.smoothing_kernel(np.zeros((1, d)), 1, "epanechnikov") * kernels.epanechnikov(t) / (3 / 4)
