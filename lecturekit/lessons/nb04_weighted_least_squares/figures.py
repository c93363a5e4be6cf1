"""Weighted least squares: what whitening does to the points, and what one weight does to the line."""

from typing import Any

import numpy as np

from lecturekit import datasets
from lecturekit.inputs import Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import with_ones, zero_line
from lecturekit.live import Counter, Demo, Panel, Pen, Plugin, Slider, Style, number
from lecturekit.textbook import least_squares

__all__ = ["weight_pull", "whitening"]

WEIGHTED = Style(palette.PURPLE, "weighted least squares", width=2.6)
EXTRA = Style(palette.BLACK, "the extra point", width=1.2, size=10)
PRECISE = Style(palette.BLACK, "precise, weight 1", size=5.5)
ROUGH = Style(palette.VERMILION, "rough, weight w", size=6, marker="s")


def whitening(solve_whitened: Function | None = None, **start: Any) -> Demo:
    """A weighted line through the origin, beside the ordinary one of the whitened points. Driven by `ex.C1`."""
    x, ends = np.linspace(0.2, 1, 30), np.array([0, 1.05])
    rough = np.arange(len(x)) % 2 == 1
    solve = Plugin(solve_whitened, least_squares.solve_whitened, (x[:, None], x**2))

    def draw(before: Pen, after: Pen, w: float, seed: int) -> str:
        y = x + np.where(rough, 0.24, 0.06) * np.random.default_rng(seed + 4).standard_normal(len(x))
        root = np.where(rough, np.sqrt(w), 1)
        x_tilde, y_tilde = root * x, root * y
        (slope,) = solve(x_tilde[:, None], y_tilde)
        after.segments(x[rough], y[rough], x_tilde[rough], y_tilde[rough], palette.GUIDE, alpha=0.35)
        after.points(x[rough], y[rough], ROUGH, hollow=True, alpha=0.3, label="before whitening")
        for pen, across, up in [(before, x, y), (after, x_tilde, y_tilde)]:
            pen.points(across[~rough], up[~rough], PRECISE)
            pen.points(across[rough], up[rough], ROUGH)
            pen.line(ends, ends, palette.TRUTH)
            pen.line(ends, slope * ends, WEIGHTED, label="fit")
        if not np.isfinite(slope):
            return "The slope is not a finite number, so there is no line to draw."
        squares = (y_tilde - slope * x_tilde) ** 2
        return (
            f"Weight {number(w, '.3g')} multiplies the rough points by {np.sqrt(w):.2f}. "
            f"The slope is {slope:.3f} (truth: 1). "
            f"After whitening, a typical residual is {np.sqrt(squares[rough].mean()):.3f} for a rough point "
            f"and {np.sqrt(squares[~rough].mean()):.3f} for a precise one."
        )

    limits = (0, 1.05), (-0.3, 1.7)
    return Demo(
        draw,
        [
            Panel("A weighted fit to the data…", "x", "y", *limits),
            Panel("…is an ordinary fit after whitening", "√w · x", "√w · y", *limits),
        ],
        {"w": Slider("weight w", 0.0156, 1.0, 0.25, log=True, step=np.log10(2) / 16), "seed": Counter()},
        presets={"Equal weights": {"w": 1.0, "seed": 0}, "w = 1/16": {"w": 1 / 16, "seed": 0}},
        start=start,
        uses=[solve],
    )


def weight_pull(weighted_least_squares: Function | None = None, **start: Any) -> Demo:
    """Ten points of weight 1, and one whose weight and place can be changed. Driven by `ex.C2`."""
    x, y = datasets.sample(lambda t: 1 + t, n=10, noise=0.15, seed=2)
    A = with_ones(x)
    solve = Plugin(weighted_least_squares, least_squares.weighted_least_squares, (A, y, 1 + x))
    others, inverse = least_squares.solve_whitened(A, y), np.linalg.inv(A.T @ A)
    ends, weights = np.array([[1, -0.1], [1, 1.6]]), np.geomspace(0.01, 1000, 101)

    def draw(fit: Pen, pull: Pen, w: float, place: float, lift: float) -> str:
        row = np.array([1, place])
        height = row @ others + lift
        theta = solve(np.vstack([A, row]), np.append(y, height), np.append(np.ones(len(x)), w))
        residual, leverage = height - row @ theta, row @ inverse @ row
        fit.line(ends[:, 1], ends @ theta, WEIGHTED)
        fit.line(place, [height, height - residual], EXTRA, label=None)
        fit.points(place, height, EXTRA, size=8 * w**0.15, label=None)
        pull.line(weights, lift / (1 + weights * leverage), palette.GUIDE, width=1.8)
        pull.points(w, residual, EXTRA)
        fit.handle(place, height, "the extra point", lambda x, y: {"place": x, "lift": y - others @ [1, x]})
        pull.handle(w, residual, "its weight", lambda w, _: {"w": w})
        if not np.isfinite(residual):
            return "θ is not made of finite numbers, so there is no line to draw."
        if abs(lift) < 1e-9:
            return f"The extra point lies on the line of the other ten, and its residual is {number(residual)}."
        return (
            f"With weight {number(w, '.3g')}, the extra point pulls the line {1 - residual / lift:z.0%} of the way "
            f"to itself. At x = {place:.2f}, a weight of {1 / leverage:.1f} pulls it half way."
        )

    def ten_points(pen: Pen) -> None:
        pen.points(x, y, palette.DATA, size=6, label="ten points of weight 1")
        pen.line(ends[:, 1], ends @ others, palette.LEAST_SQUARES, dash="--", width=1.8, label="their own line")

    return Demo(
        draw,
        [
            Panel("One weight pulls the line", "x", "y", (-0.1, 1.6), (-0.7, 4.4), share=1.3, backdrop=ten_points),
            Panel(
                "The point's residual shrinks",
                "weight w of the extra point",
                "its residual",
                (0.005, 3000),
                (-1.6, 1.6),
                "x",
                backdrop=zero_line,
            ),
        ],
        {
            "w": Slider("weight w", 0.01, 1000.0, 3.16, log=True),
            "place": Slider("its x", 0.0, 1.5, 0.9, step=0.02),
            "lift": Slider("its lift", -1.5, 1.5, 1.2, step=0.05),
        },
        presets={
            "Ignored": {"w": 0.01, "place": 0.9, "lift": 1.2},
            "Captured": {"w": 1000.0, "place": 0.9, "lift": 1.2},
            "In the middle": {"w": 1.0, "place": 0.5, "lift": 1.2},
            "Far out": {"w": 1.0, "place": 1.5, "lift": 1.2},
        },
        start=start,
        uses=[solve],
    )
