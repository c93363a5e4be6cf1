"""Descent on the bowl of J: its direction, its step, its speed, its noise and its cost."""

import warnings
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.inputs import Array, Function, Index
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.bowl import Bowl, arrow, join, noisy_line, star
from lecturekit.lessons.common.captions import numbers
from lecturekit.live import Counter, Demo, Panel, Pen, Plugin, Slider, Style, Toggle, number

__all__ = ["descent_conditioning", "descent_step_size", "direct_or_iterative", "gradient_arrow", "minibatch_noise"]

DESCENT = Style(palette.BLUE, "gradient descent", width=1.6)
CLIMB = Style(palette.VERMILION, "the notes' plus sign", width=1.6, dash="--")
BATCHES = Style(palette.PURPLE, "mini-batches", width=1.3)
EXCESS = "excess loss"


def gradient_arrow(gradient: Function | None = None, **start: Any) -> Demo:
    """The gradient as an arrow on the contours of J. `gradient` is the student's, from `ex.GRADIENT`."""
    bowl = noisy_line()
    slope_of = Plugin(gradient, _gradient, (bowl.X, bowl.y, bowl.best))

    def draw(left: Pen, right: Pen, intercept: float, slope: float) -> str:
        theta = np.array([intercept, slope])
        g, outward = slope_of(bowl.X, bowl.y, theta), theta - bowl.best
        join(right, np.array([theta, bowl.best]), Style(palette.GREY, "to the bottom", width=1, dash="--"))
        star(right, bowl.best)
        shrink = max(25.0, float(np.linalg.norm(g)) / 1.5)  # no longer arrow would fit on the axes
        arrow(right, theta, theta + g / shrink, Style(palette.GREEN, "gradient"), head=0.3)
        bowl.guess(left, right, theta)
        caption = f"J = {number(bowl.loss(theta))} and the gradient is {numbers(g, '.1f')}"
        lengths = np.linalg.norm(g) * np.linalg.norm(outward)
        if lengths < 1e-12:
            return f"{caption}: there is no slope to follow."
        angle = np.degrees(np.arccos(np.clip(g @ outward / lengths, -1, 1)))
        return (
            f"{caption}, drawn at 1/{number(shrink, '.0f')} of its length. "
            f"Its opposite misses the direction of the bottom by {number(angle, '.0f')}°."
        )

    return Demo(
        draw,
        [bowl.data_panel("The line and its residuals"), bowl.loss_panel("The gradient points straight uphill")],
        {
            "intercept": Slider("intercept", 0.0, 3.0, 3.0, step=0.02),
            "slope": Slider("slope", -0.2, 2.2, 0.8, step=0.02),
        },
        presets={
            "Line too low": {"intercept": 0.4, "slope": 1.0},
            "Valley floor": {"intercept": 2.8, "slope": -0.1},
            "The bottom": {"intercept": bowl.best[0], "slope": bowl.best[1]},
        },
        start=start,
        uses=[slope_of],
    )


def descent_step_size(descent_path: Function | None = None, **start: Any) -> Demo:
    """The path over the contours, as η crosses 2/λ_max. `descent_path` is the student's, from `ex.DESCENT`."""
    bowl, origin, steps = noisy_line(), np.array([-1.5, 2.5]), 40
    descend = Plugin(descent_path, _descent_path, (bowl.X, bowl.y, origin, 0.01, steps))
    limit, steepest = lk.step_limit(bowl.x), bowl.curvatures()[1]

    def draw(left: Pen, right: Pen, eta: float, plus: bool) -> str:
        star(left, bowl.best)
        path = descend(bowl.X, bowl.y, origin, eta, steps)
        excess = _trace(left, right, bowl, path, DESCENT)
        last = np.flatnonzero(np.isfinite(excess)).max(initial=0)
        caption = (
            f"η is {eta / limit:.0%} of the limit 2/λ_max = {limit:.4f}: a step should multiply the error across the "
            f"valley by {number(1 - eta * steepest)}. In {last} steps the {EXCESS} goes from "
            f"{number(excess[0], '.3g')} to {number(excess[last], '.2g')}{': descent diverges' if eta > limit else ''}."
        )
        if plus:
            climb = [origin]
            for _ in range(steps):
                climb.append(climb[-1] + eta * _gradient(bowl.X, bowl.y, climb[-1]))
            reached = _trace(left, right, bowl, np.array(climb), CLIMB)[-1]
            caption += f" The plus sign takes it to {number(reached, '.2g')}."
        return caption

    usual = {"plus": False}
    return Demo(
        draw,
        [
            bowl.loss_panel("A long step overshoots the valley"),
            Panel("Past 2/λ_max, the loss grows", "step t", EXCESS, (0, steps), (1e-5, 1e6), "y"),
        ],
        {"eta": Slider("step η", 0.001, 0.055, 0.04, step=0.0005), "plus": Toggle("the notes' plus sign")},
        presets={
            "Timid": usual | {"eta": 0.003},
            "No overshoot": usual | {"eta": limit / 2},
            "At the limit": usual | {"eta": limit * (1 - 1e-9)},
            "Too long": usual | {"eta": 0.048},
            "Plus sign": {"eta": 0.003, "plus": True},
        },
        start=start,
        uses=[descend],
    )


def descent_conditioning(descent_path: Function | None = None, **start: Any) -> Demo:
    """The same data with another origin and unit of x: the bowl narrows, and descent crawls."""
    data, offset, steps = noisy_line(), np.array([-1.5, 2.3]), 60
    z = (data.x - data.x.mean()) / data.x.std()
    descend = Plugin(descent_path, _descent_path, (data.X, data.y, offset, 0.01, steps))

    def draw(left: Pen, right: Pen, mean: float, spread: float) -> str:
        bowl = Bowl.of(mean + spread * z, data.y)
        flattest, steepest = bowl.curvatures()
        errors = descend(bowl.X, bowl.y, bowl.best + offset, 1 / steepest, steps) - bowl.best
        remaining = np.linalg.norm(errors, axis=1) / np.linalg.norm(offset)
        bowl.contours(left, (0, 0), 0.7)
        star(left, (0, 0))
        _path(left, errors, DESCENT)
        right.line(np.arange(steps + 1), np.maximum(remaining, 1e-9), DESCENT, width=2.2)
        close = np.flatnonzero(remaining < 0.01)
        outcome = (
            f"99% of the way is covered at step {close[0]}"
            if len(close)
            else f"{number(remaining[-1], '.0%')} of the way is still left after {steps} steps"
        )
        return f"κ = {steepest / flattest:,.1f}. With η = 1/λ_max, {outcome}."

    return Demo(
        draw,
        [
            Panel("x sets the shape of the bowl", "error in θ₀", "error in θ₁", (-3.6, 3.6), (-3, 3), equal=True),
            Panel("A narrow bowl is slow", "step t", "share of the distance left", (-2, steps), (1e-4, 2), "y"),
        ],
        {"mean": Slider("mean of x", 0.0, 5.0, 2.0, step=0.05), "spread": Slider("sd of x", 0.1, 10.0, 1.0, log=True)},
        presets={
            "Standardised": {"mean": 0.0, "spread": 1.0},
            "Far from zero": {"mean": 5.0, "spread": 1.0},
            "x times ten": {"mean": 0.0, "spread": 10.0},
        },
        start=start,
        uses=[descend],
    )


def minibatch_noise(minibatch_step: Function | None = None, **start: Any) -> Demo:
    """Steps on a few rows each, beside full descent. `minibatch_step` is the student's, from `ex.SGD`."""
    n, steps, origin = 100, 200, np.array([-0.6, 0.4])
    bowl = noisy_line(np.linspace(-1.5, 1.5, n))
    step = Plugin(minibatch_step, _minibatch_step, (bowl.X, bowl.y, origin, 0.001, np.arange(3)))

    def draw(left: Pen, right: Pen, size: int, eta: float, decay: bool, seed: int) -> str:
        path = [origin]
        for t, batch in enumerate(np.random.default_rng(seed).random((steps, n)).argsort()[:, :size]):
            path.append(step(bowl.X, bowl.y, path[-1], eta / (1 + decay * t / 20), batch))
        excess = _trace(left, right, bowl, np.array(path), BATCHES, dots=False)
        _trace(left, right, bowl, _descent_path(bowl.X, bowl.y, origin, eta, round(0.1 / eta)), DESCENT, dots=False)
        star(left, bowl.best)
        if not excess[-1] < 1e6:
            return "The path has left the figure: these steps are far too long, or go the wrong way."
        rises = np.sum(np.diff(excess) > 1e-12)
        return (
            f"With {size} of the {n} rows in each batch, J rose at {rises} of the {steps} steps. "
            f"Over the last 50, the {EXCESS} averages {number(excess[-50:].mean(), '.3f')}."
        )

    def backdrop(pen: Pen) -> None:
        bowl.contours(pen, bowl.best, 0.25)

    usual = {"size": 1, "eta": 0.002, "decay": False}
    return Demo(
        draw,
        [
            Panel(
                "A batch points only roughly downhill",
                "intercept θ₀",
                "slope θ₁",
                (-0.9, 2.1),
                (0, 2.5),
                equal=True,
                backdrop=backdrop,
            ),
            Panel("Noise puts a floor under the loss", "step t", EXCESS, (0, steps), (1e-3, 1e3), "y"),
        ],
        {
            "size": Slider("batch size", 1, n, 1),
            "eta": Slider("step η", 0.0005, 0.005, 0.002, step=0.0001),
            "decay": Toggle("decaying step"),
            "seed": Counter("New batches"),
        },
        presets={
            "SGD": usual,
            "Ten rows": usual | {"size": 10},
            "All rows": usual | {"size": n},
            "SGD with decay": usual | {"decay": True},
        },
        start=start,
        uses=[step],
    )


def direct_or_iterative(**start: Any) -> Demo:
    """Arithmetic operations, counted by formula, for a table with ten times as many rows as columns."""
    columns = np.geomspace(1, 1e6, 61)
    styles = [
        Style(palette.GREEN, "normal equations", dash="-."),
        Style(palette.BLACK, "QR", width=1.4),
        Style(DESCENT.color, DESCENT.label),
    ]

    def counts(p: Any, steps: int) -> list[Any]:
        n = 10 * p
        return [n * p**2 + 2 * p**3 / 3, 2 * n * p**2 - 2 * p**3 / 3, 4 * n * p * steps]

    def draw(pen: Pen, p: float, kappa: float, digits: int) -> str:
        p = round(p)
        steps = int(np.ceil(-digits / np.log10(1 - 1 / kappa)))
        now = counts(p, steps)
        pen.vline(p, palette.GUIDE)
        for curve, count, style in zip(counts(columns, steps), now, styles, strict=True):
            pen.line(columns, curve, style)
            pen.points(p, count, style, size=8)
        ratio = now[2] / now[0]
        cheaper = f"descent is {1 / ratio:,.1f}" if ratio < 1 else f"the normal equations are {ratio:,.1f}"
        return (
            f"With κ = {kappa:,.0f}, descent needs {steps:,} steps. At p = {p:,}, {cheaper} times cheaper. "
            f"The two cost the same at p = {p * ratio:,.0f}."
        )

    return Demo(
        draw,
        Panel(
            "Descent wins on many columns, if the bowl is round enough",
            "columns p (with n = 10p rows)",
            "arithmetic operations",
            (0.7, 1.5e6),
            (1, 1e20),
            "xy",
        ),
        {
            "p": Slider("columns p", 1, 1e6, 100, step=0.05, log=True),
            "kappa": Slider("κ of XᵀX", 10**0.3, 1e4, 10, step=0.05, log=True),
            "digits": Slider("digits", 1, 12, 6),
        },
        presets={
            "Huge table": {"p": 1e5, "kappa": 10, "digits": 6},
            "Huge, narrow bowl": {"p": 1e5, "kappa": 1e4, "digits": 6},
        },
        start=start,
    )


def _gradient(X: Array, y: Array, theta: Array) -> Array:
    return (X @ theta - y) @ X


def _minibatch_step(X: Array, y: Array, theta: Array, eta: float, batch: Index) -> Array:
    return theta - eta * len(y) / len(batch) * _gradient(X[batch], y[batch], theta)


def _descent_path(X: Array, y: Array, theta: Array, eta: float, steps: int) -> Array:
    """The library's path. It gives up on a hopeless divergence, and the rows that are left are NaN."""
    with warnings.catch_warnings(action="ignore", category=lk.ConvergenceWarning):  # the caption says so
        history = lk.gradient_descent(X[:, 1:], y, eta, start=theta, max_steps=steps, tol=0).history
    path = np.full((steps + 1, len(theta)), np.nan)
    path[history.step] = np.column_stack([history.intercept, history.coef])
    return path


def _path(pen: Pen, path: Array, style: Style, dots: bool = True) -> None:
    join(pen, path, style)
    if dots:
        pen.points(path[:, 0], path[:, 1], style, size=3.5)
    pen.points(path[0, 0], path[0, 1], palette.ACTIVE, size=8, label="start")


def _trace(left: Pen, right: Pen, bowl: Bowl, path: Array, style: Style, dots: bool = True) -> Array:
    """Draw a path and its excess loss, and return that loss."""
    with np.errstate(all="ignore"):
        excess = bowl.excess(path)
    _path(left, path, style, dots)
    right.line(np.arange(len(path)), np.maximum(excess, 1e-12), style)
    return excess
