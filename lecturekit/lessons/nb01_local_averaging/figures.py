"""One polynomial for all the data, and then an average in a sliding window."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval

import lecturekit as lk
from lecturekit import capture, datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.query_point import query_point
from lecturekit.live import Control, Counter, Demo, Panel, Pen, Plugin, Slider, Toggle, number
from lecturekit.textbook import least_squares

__all__ = ["global_polynomial", "motorcycle_average", "sliding_window", "window_jumps"]

GRID = np.linspace(0, 1, 401)
XLIM = -0.02, 1.02
MIDDLE = 12  # of the 25 points: the one that can be lifted
LIFT: dict[str, Control] = {"lift": Toggle("lift one point"), "by": Slider("lift it by", -1.0, 0.5, 0.4, step=0.02)}
MAX_DEGREE = 20
f = datasets.bump


def global_polynomial(fit_polynomial: Function | None = None, **start: Any) -> Demo:
    """A polynomial of rising degree on a narrow peak. `fit_polynomial` is the student's, from `ex.A`."""
    fit = Plugin(fit_polynomial, least_squares.fit_polynomial, (GRID, f(GRID), 2))
    degrees, truth = np.arange(MAX_DEGREE + 1), f(GRID)

    @lru_cache(maxsize=4)
    def worst_misses(clean: bool, by: float) -> Array:
        (x, y), misses = _peak(clean, by), np.full(len(degrees), np.nan)
        for degree in degrees:
            with suppress(Exception):  # reported when the slider reaches this degree
                misses[degree] = np.abs(_polynomial(fit, x, y, int(degree), GRID) - truth).max()
        return misses

    def draw(left: Pen, right: Pen, degree: int, clean: bool, lift: bool, by: float) -> str:
        (x, y), unmoved = _peak(clean, lift * by), _peak(clean).y
        curve = _polynomial(fit, x, y, degree, GRID)
        misses = np.abs(curve - truth)
        sentence = (
            f"Degree {degree}: the worst miss of the truth is {number(misses.max())}, "
            f"at x = {GRID[misses.argmax()]:.2f}."
        )
        left.points(x, y, palette.DATA, size=6)
        if lift:
            before = _polynomial(fit, x, unmoved, degree, GRID)
            left.line(GRID, before, palette.GUIDE, label="before the lift")
            sentence += f" The lift moves the curve by up to {number(np.abs(curve - before).max())}."
        left.line(GRID, curve, palette.LEAST_SQUARES, label="polynomial")
        _lifted_point(left, y, unmoved)
        right.line(degrees, worst_misses(clean, lift * by), palette.LEAST_SQUARES, label=None, width=1.8)
        right.points(degree, misses.max(), palette.LEAST_SQUARES, label=None, size=10)
        right.handle(degree, misses.max(), "the degree", lambda degree, _: {"degree": degree})
        return sentence

    usual = {"clean": False, "lift": False}
    return Demo(
        draw,
        [
            Panel(
                "To reach the peak, it swings at the ends",
                "x",
                "y",
                XLIM,
                (-0.8, 1.7),
                share=1.7,
                backdrop=_truth,
            ),
            Panel(
                "Better, then far worse",
                "degree",
                "worst miss of the truth",
                (-1, MAX_DEGREE + 1),
                (0.04, 20),
                "y",
                backdrop=lambda pen: pen.ax.set_xticks(range(0, MAX_DEGREE + 1, 5)),
            ),
        ],
        {"degree": Slider("degree", 0, MAX_DEGREE, 18, play=True), "clean": Toggle("no noise"), **LIFT},
        presets={
            "Too stiff": usual | {"degree": 4},
            "At its best": usual | {"degree": 12},
            "Wild": usual | {"degree": 20},
            "Lifted": usual | {"degree": 18, "lift": True, "by": 0.4},
        },
        start=start,
        uses=[fit],
    )


def sliding_window(local_average: Function | None = None, **start: Any) -> Demo:
    """The window at a query point, and the curve that its average traces. `local_average` is from `ex.B1`."""
    average = _average_plugin(local_average)

    def draw(pen: Pen, delta: float, x0: float, lift: bool, by: float, seed: int) -> str:
        (x, y), unmoved = _peak(False, lift * by, seed), _peak(seed=seed).y
        delta -= 1e-9  # a point exactly δ away is outside, whichever way its distance rounds
        inside = np.abs(x - x0) < delta
        curve, (here,) = (_averages(average, x, y, at, delta) for at in (GRID, np.array([x0])))
        pen.span(x0 - delta, x0 + delta, palette.WINDOW)
        query_point(pen, x0, -0.1)
        pen.handle(x0 + delta, -0.1, "the window's right end", lambda end, _: {"delta": end - x0})
        _lifted_point(pen, y, unmoved)
        pen.points(x, y, palette.DATA, size=6)
        if lift:
            before = _averages(average, x, unmoved, GRID, delta)
            pen.line(GRID, before, palette.GUIDE, label="before the lift")
        pen.line(GRID, curve, palette.LOCAL_AVERAGE)
        pen.points(x[inside], y[inside], palette.ACTIVE, size=7, label="in the window")
        pen.points(x0, here, palette.LOCAL_AVERAGE, size=11, marker="D", label=None)
        window = f"The window at x₀ = {x0:.2f} holds {inside.sum()} of the {len(x)} points"
        return f"{window}, and {_estimate(here)}. The truth there is {f(x0):.2f}."

    return Demo(
        draw,
        Panel(
            "Each estimate is the mean of the points in its window",
            "x",
            "y",
            XLIM,
            (-0.2, 1.55),
            backdrop=_truth,
        ),
        {
            "delta": Slider("δ", 0.022, 0.3, 0.07, step=0.002),
            "x0": Slider("query x₀", 0.0, 1.0, 0.4, step=0.01),
            **LIFT,
            "seed": Counter(),
        },
        presets={
            "Narrow": {"delta": 0.022, "x0": 0.5, "lift": False, "seed": 0},
            "Wide": {"delta": 0.2, "x0": 0.5, "lift": False, "seed": 0},
            "Lifted": {"delta": 0.07, "x0": 0.4, "lift": True, "by": 0.4, "seed": 0},
        },
        start=start,
        uses=[average],
    )


def window_jumps(local_average: Function | None = None, **start: Any) -> Demo:
    """The local average of ten points, above the number of them in the window. `local_average` is from `ex.B1`."""
    average = _average_plugin(local_average)
    x = np.array([0.03, 0.11, 0.17, 0.26, 0.33, 0.39, 0.69, 0.77, 0.88, 0.97])
    y = np.array([0.3, 0.7, 0.5, 1.0, 0.6, 0.9, 0.2, 0.5, 0.4, 0.9])
    grid = np.arange(0.001, 1, 0.002)  # never exactly δ from a point, where rounding would decide

    def draw(top: Pen, bottom: Pen, delta: float, x0: float) -> str:
        counts = (np.abs(grid[:, None] - x) < delta).sum(axis=1)
        inside = np.abs(x - x0) < delta
        for pen in (top, bottom):
            low, high = pen.panel.ylim
            pen.band(grid, np.where(counts, np.nan, low), high, color=palette.PURPLE, alpha=0.2, label="no estimate")
        query_point(top, x0, 0.05)
        bottom.vline(x0, palette.GUIDE)
        top.span(x0 - delta, x0 + delta, palette.WINDOW)
        curve, (here,) = (_averages(average, x, y, at, delta) for at in (grid, np.array([x0])))
        top.line(grid, curve, palette.LOCAL_AVERAGE, width=2.2)
        top.points(x, y, palette.DATA, size=7)
        top.points(x[inside], y[inside], palette.ACTIVE, size=8)
        top.points(x0, here, palette.LOCAL_AVERAGE, size=10, marker="D", label=None)
        bottom.line(grid, counts, color=palette.BLACK, width=1.5, label="points in the window")
        empty = f"{np.mean(counts == 0):.0%} of the windows are empty." if not counts.all() else "No window is empty."
        return f"The window at x₀ = {x0:.3f} holds {inside.sum()} of the 10 points, and {_estimate(here)}. {empty}"

    return Demo(
        draw,
        [
            Panel(
                "The estimate jumps, or vanishes…",
                "",
                "y",
                XLIM,
                (-0.05, 1.15),
                share=2,
                backdrop=lambda pen: pen.ax.tick_params(labelbottom=False),
            ),
            Panel(
                "…whenever a point enters or leaves the window",
                "x",
                "points",
                XLIM,
                (-0.4, 6.5),
                backdrop=lambda pen: pen.ax.set_yticks([0, 2, 4, 6]),
            ),
        ],
        {"delta": Slider("δ", 0.02, 0.2, 0.1, step=0.002), "x0": Slider("query x₀", 0.001, 0.999, 0.155, step=0.002)},
        presets={
            "In the gap": {"delta": 0.1, "x0": 0.541},
            "Gap bridged": {"delta": 0.152, "x0": 0.541},
            "Islands": {"delta": 0.02},
        },
        start=start,
        uses=[average],
        height=420,
        stacked=True,
    )


def motorcycle_average(local_average: Function | None = None, **start: Any) -> Demo:
    """The local average of the motorcycle data, and a polynomial to compare. `local_average` is from `ex.B1`."""
    average = _average_plugin(local_average)
    x, y = datasets.motorcycle()
    grid = np.arange(2.45, 57.6, 0.1)  # never exactly δ from a point, where rounding would decide
    polynomials = [_polynomial(least_squares.fit_polynomial, x / 60, y, degree, grid / 60) for degree in range(16)]

    def summary(name: str, curve: Array) -> str:
        known = np.isfinite(curve)
        if not known.any():
            return f"The {name} has no value anywhere."
        early = np.abs(curve[known & (grid < 12)]).max(initial=0)
        lowest = number(curve[known].min(), ".0f")
        return f"The {name} dips to {lowest} g, and strays {early:.0f} g from zero before 12 ms."

    def draw(pen: Pen, delta: float, degree: int, compare: bool) -> str:
        curve = _averages(average, x, y, grid, delta)
        sentences = [summary("local average", curve)]
        if compare:
            pen.line(grid, polynomials[degree], palette.LEAST_SQUARES, label="polynomial")
            sentences.append(summary("polynomial", polynomials[degree]))
        pen.line(grid, curve, palette.LOCAL_AVERAGE, width=2.2)
        if np.isnan(curve).any():
            sentences.append("The gaps are empty windows.")
        return " ".join(sentences)

    def data(pen: Pen) -> None:
        pen.hline(0, palette.GUIDE)
        pen.points(x, y, palette.DATA)

    return Demo(
        draw,
        Panel(
            "A local average keeps the quiet start quiet",
            "time after impact (ms)",
            "head acceleration (g)",
            (0, 60),
            (-150, 90),
            backdrop=data,
        ),
        {
            "delta": Slider("δ (ms)", 0.3, 12.0, 2.0, step=0.1),
            "degree": Slider("degree", 0, 15, 8),
            "compare": Toggle("polynomial", True),
        },
        presets={"Too narrow": {"delta": 0.5}, "Too wide": {"delta": 8.0}},
        start=start,
        uses=[average],
    )


def _peak(clean: bool = False, by: float = 0, seed: int = 0) -> datasets.Sample:
    """The lesson's 25 points, with the middle one lifted `by` so much."""
    sample = datasets.sample(f, 25, 0 if clean else 0.05, seed)
    sample.y[MIDDLE] += by
    return sample


def _lifted_point(pen: Pen, y: Array, unmoved: Array) -> None:
    pen.handle(0.5, y[MIDDLE], "the middle point", lambda _, height: {"lift": True, "by": height - unmoved[MIDDLE]})


def _estimate(value: float) -> str:
    return "there is no estimate" if np.isnan(value) else f"the estimate is {number(value)}"


def _truth(pen: Pen) -> None:
    pen.line(GRID, f(GRID), palette.TRUTH)


def _polynomial(fit: Function, x: Array, y: Array, degree: int, at: Array) -> Array:
    """[0, 1] is moved to [−1, 1] first, where high powers are less alike and rounding does less harm."""
    return np.asarray(polyval(2 * at - 1, fit(2 * x - 1, y, degree)), dtype=float)


def _average_plugin(local_average: Function | None) -> Plugin:
    return Plugin(local_average, _without_warning, (GRID, f(GRID), 0.5, 0.1))


def _without_warning(x: Array, y: Array, at: Array, delta: float) -> Array:
    """An empty window gives NaN in silence, as each caption explains it."""
    with capture.capturing():
        return lk.local_average(x, y, at, delta)


def _averages(average: Plugin, x: Array, y: Array, at: Array, delta: float) -> Array:
    return average.sweep(at, lambda g, t: g(x, y, t, delta))
