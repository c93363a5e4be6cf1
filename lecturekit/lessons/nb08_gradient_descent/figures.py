"""Descent on the bowl of J: its direction, its step, its speed, its noise and its cost."""

from typing import Any

import numpy as np

from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.bowl import Bowl, arrow, join, line_controls, noisy_line, place_handle, star
from lecturekit.lessons.common.captions import numbers
from lecturekit.live import Counter, Demo, Panel, Pen, Plugin, Slider, Style, Toggle, number
from lecturekit.textbook import descent

__all__ = ["descent_conditioning", "descent_step_size", "direct_or_iterative", "gradient_arrow", "minibatch_noise"]

DESCENT = Style(palette.BLUE, "gradient descent", width=1.6)
CLIMB = Style(palette.VERMILION, "the notes' plus sign", width=1.6, dash="--")
BATCHES = Style(palette.PURPLE, "mini-batches", width=1.3)
EXCESS = "excess loss"


def gradient_arrow(gradient: Function | None = None, **start: Any) -> Demo:
    """The gradient as an arrow on the contours of J. `gradient` is the student's, from `ex.GRADIENT`."""
    bowl = noisy_line()
    slope_of = Plugin(gradient, descent.gradient, (bowl.X, bowl.y, bowl.best))

    def draw(left: Pen, right: Pen, intercept: float, slope: float) -> str:
        theta = np.array([intercept, slope])
        g, outward = slope_of(bowl.X, bowl.y, theta), theta - bowl.best
        join(right, np.array([theta, bowl.best]), Style(palette.GREY, "to the bottom", width=1, dash="--"))
        star(right, bowl.best)
        shrink = max(15.0, float(np.linalg.norm(g)) / 1.5)  # no longer arrow would fit on the axes
        arrow(right, theta, theta + g / shrink, Style(palette.GREEN, "gradient"), head=0.3)
        bowl.guess(left, right, theta)
        caption = f"J = {number(bowl.loss(theta))} and the gradient is {numbers(g, '.1f')}"
        if np.linalg.norm(g) < 1e-9:
            return f"{caption}: there is no slope to follow."
        if np.linalg.norm(outward) < 1e-9:
            return f"{caption}, although this is the bottom of the bowl."
        angle = np.degrees(np.arccos(np.clip(g @ outward / np.linalg.norm(g) / np.linalg.norm(outward), -1, 1)))
        return (
            f"{caption}, drawn at 1/{number(shrink, '.0f')} of its length. "
            f"Its opposite misses the direction of the bottom by {number(angle, '.0f')}°."
        )

    return Demo(
        draw,
        [bowl.data_panel("The line and its residuals"), bowl.loss_panel("The gradient points straight uphill")],
        line_controls(3.0, 0.8),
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
    bowl, most = noisy_line(), 40
    descend = Plugin(descent_path, descent.descent_path, (bowl.X, bowl.y, np.zeros(2), 0.01, most))
    limit, size = descent.step_limit(bowl.X), Slider("step η", 0.001, 0.055, 0.04, step=0.0005)

    def draw(left: Pen, right: Pen, eta: float, plus: bool, steps: int, intercept: float, slope: float) -> str:
        origin = np.array([intercept, slope])
        star(left, bowl.best)
        place_handle(left, origin, "the start")
        excess = _trace(left, right, bowl, descend(bowl.X, bowl.y, origin, eta, most)[: steps + 1], DESCENT)
        caption = (
            f"η = {size.text(eta)} is {eta / limit:.1%} of the limit 2/λ_max = {size.text(limit)}. The {EXCESS} goes "
            f"from {number(excess[0], ',.3g')} to {number(excess[-1], ',.3g')} by step {steps}{_trend(excess)}."
        )
        if plus:
            climb = _trace(left, right, bowl, descent.descent_path(bowl.X, bowl.y, origin, -eta, steps), CLIMB)
            caption += f" The plus sign takes it to {number(climb[-1], ',.2g')}."
        return caption

    usual = {"plus": False, "steps": most, "intercept": -1.5, "slope": 2.5}
    return Demo(
        draw,
        [
            bowl.loss_panel("A long step overshoots the valley"),
            Panel("Past 2/λ_max, the loss grows", "step t", EXCESS, (0, most), (1e-5, 1e6), "y"),
        ],
        {
            "eta": size,
            "steps": _steps(most),
            "plus": Toggle("the notes' plus sign"),
            **line_controls(usual["intercept"], usual["slope"], "start: "),
        },
        presets={
            "Timid": usual | {"eta": 0.003},
            "No overshoot": usual | {"eta": limit / 2},
            "At the limit": usual | {"eta": limit},
            "Too long": usual | {"eta": 0.048},
            "Plus sign": usual | {"eta": 0.003, "plus": True},
        },
        start=start,
        folded=["intercept", "slope"],
        uses=[descend],
    )


def descent_conditioning(descent_path: Function | None = None, **start: Any) -> Demo:
    """The same data with another origin and unit of x: the bowl narrows, and descent crawls."""
    data, most = noisy_line(), 60
    z = (data.x - data.x.mean()) / data.x.std()
    descend = Plugin(descent_path, descent.descent_path, (data.X, data.y, np.zeros(2), 0.01, most))

    def draw(left: Pen, right: Pen, mean: float, spread: float, steps: int, intercept: float, slope: float) -> str:
        bowl, offset = Bowl.of(mean + spread * z, data.y), np.array([intercept, slope])
        flattest, steepest = bowl.curvatures()
        errors = descend(bowl.X, bowl.y, bowl.best + offset, 1 / steepest, most)[: steps + 1] - bowl.best
        bowl.contours(left, (0, 0), 0.7)
        star(left, (0, 0))
        _path(left, errors, DESCENT)
        place_handle(left, offset, "the start")
        kappa = f"κ = {steepest / flattest:,.1f}."
        if not offset.any():
            return f"{kappa} The start is the bottom, so there is no way to go."
        remaining = np.hypot(*errors.T) / np.hypot(*offset)
        right.line(np.arange(steps + 1), np.maximum(remaining, 1e-9), DESCENT, width=2.2)
        if remaining[-1] < 0.01:
            outcome = f"over 99% of the way is covered at step {np.argmax(remaining < 0.01)}"
        elif remaining[-1] < 1.001:
            outcome = f"{remaining[-1]:.0%} of the way is still left at step {steps}"
        else:
            outcome = f"the path is further from the bottom at step {steps} than at its start"
        return f"{kappa} With η = 1/λ_max, {outcome}."

    usual = {"steps": most, "intercept": -1.5, "slope": 2.3}
    return Demo(
        draw,
        [
            Panel("x sets the shape of the bowl", "error in θ₀", "error in θ₁", (-3.6, 3.6), (-3, 3), equal=True),
            Panel("A narrow bowl is slow", "step t", "share of the distance left", (-2, most), (1e-4, 2), "y"),
        ],
        {
            "mean": Slider("mean of x", 0.0, 5.0, 2.0, step=0.05),
            "spread": Slider("sd of x", 0.1, 10.0, 1.0, log=True),
            "steps": _steps(most),
            "intercept": Slider("start: θ₀ off by", -3.4, 3.4, usual["intercept"], step=0.02),
            "slope": Slider("start: θ₁ off by", -2.8, 2.8, usual["slope"], step=0.02),
        },
        presets={
            "Standardised": usual | {"mean": 0.0, "spread": 1.0},
            "Far from zero": usual | {"mean": 5.0, "spread": 1.0},
            "x times ten": usual | {"mean": 0.0, "spread": 10.0},
        },
        start=start,
        folded=["intercept", "slope"],
        uses=[descend],
    )


def minibatch_noise(minibatch_step: Function | None = None, **start: Any) -> Demo:
    """Steps on a few rows each, beside full descent. `minibatch_step` is the student's, from `ex.SGD`."""
    n, most = 100, 200
    bowl = noisy_line(np.linspace(-1.5, 1.5, n))
    step = Plugin(minibatch_step, descent.minibatch_step, (bowl.X, bowl.y, np.zeros(2), 0.001, np.arange(3)))

    def draw(
        left: Pen, right: Pen, size: int, eta: float, decay: bool, seed: int, steps: int, intercept: float, slope: float
    ) -> str:
        path = [np.array([intercept, slope])]
        place_handle(left, path[0], "the start")
        for t, batch in enumerate(np.random.default_rng(seed).random((steps, n)).argsort()[:, :size]):
            path.append(step(bowl.X, bowl.y, path[-1], eta / (1 + decay * t / 20), batch))
        excess = _trace(left, right, bowl, np.array(path), BATCHES, dots=False)
        full = descent.descent_path(bowl.X, bowl.y, path[0], eta, min(steps, round(0.1 / eta)))  # then it is off scale
        _trace(left, right, bowl, full, DESCENT, dots=False)
        star(left, bowl.best)
        if not excess[-1] < 1e6:
            return "The path has left the figure: these steps are far too long, or go the wrong way."
        rises = np.sum(np.diff(excess) > 1e-12)
        level = f"Over the last 50, the {EXCESS} averages" if steps >= 50 else f"The {EXCESS} is now"
        return (
            f"With {size} of the {n} rows in each batch, J rose at {rises} of the {steps} steps. "
            f"{level} {number(excess[-50:].mean() if steps >= 50 else excess[-1], '.3f')}."
        )

    def backdrop(pen: Pen) -> None:
        bowl.contours(pen, bowl.best, 0.25)

    usual = {"size": 1, "eta": 0.002, "decay": False, "seed": 0, "steps": most, "intercept": -0.6, "slope": 0.4}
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
            Panel("Noise puts a floor under the loss", "step t", EXCESS, (0, most), (1e-3, 1e3), "y"),
        ],
        {
            "size": Slider("batch size", 1, n, 1),
            "eta": Slider("step η", 0.0005, 0.005, 0.002, step=0.0001),
            "steps": _steps(most),
            "decay": Toggle("decaying step"),
            "seed": Counter("New batches"),
            "intercept": Slider("start: intercept", -0.8, 2.0, usual["intercept"], step=0.01),
            "slope": Slider("start: slope", 0.1, 2.4, usual["slope"], step=0.01),
        },
        presets={
            "SGD": usual,
            "Ten rows": usual | {"size": 10},
            "All rows": usual | {"size": n},
            "SGD with decay": usual | {"decay": True},
        },
        start=start,
        folded=["intercept", "slope"],
        uses=[step],
    )


def direct_or_iterative(**start: Any) -> Demo:
    """Arithmetic operations, counted by formula, for a table with ten times as many rows as columns."""
    columns = np.geomspace(1, 1e6, 61)
    width = Slider("columns p", 1, 1e6, 100, step=0.05, log=True)
    condition = Slider("κ of XᵀX", 10**0.3, 1e4, 10, step=0.05, log=True)
    styles = [
        Style(palette.GREEN, "normal equations", dash="-."),
        Style(palette.BLACK, "QR", width=1.4),
        Style(DESCENT.color, DESCENT.label),
    ]

    def counts(p: Any, steps: int) -> list[Any]:
        n = 10 * p
        return [n * p**2 + 2 * p**3 / 3, 2 * n * p**2 - 2 * p**3 / 3, 4 * n * p * steps]

    def draw(pen: Pen, p: float, kappa: float, digits: int) -> str:
        steps = int(np.ceil(-digits / np.log10(1 - 1 / kappa)))
        now = counts(p, steps)
        pen.vline(p, palette.GUIDE)
        for curve, count, style in zip(counts(columns, steps), now, styles, strict=True):
            pen.line(columns, curve, style)
            pen.points(p, count, style, size=8)
        ratio = now[2] / now[0]
        cheaper = f"descent is {1 / ratio:,.1f}" if ratio < 1 else f"the normal equations are {ratio:,.1f}"
        pen.handle(p, now[0], "the number of columns", lambda x, y: {"p": x})
        return (
            f"With κ = {condition.text(kappa)}, descent needs {steps:,} steps. At p = {width.text(p)}, {cheaper} times "
            f"cheaper. The two cost the same at about p = {number(p * ratio, ',.3g')}."
        )

    return Demo(
        draw,
        Panel(
            "Many columns favour descent",
            "columns p (with n = 10p rows)",
            "arithmetic operations",
            (0.7, 1.5e6),
            (1, 1e20),
            "xy",
        ),
        {"p": width, "kappa": condition, "digits": Slider("digits", 1, 12, 6)},
        presets={
            "Huge table": {"p": 1e5, "kappa": 10, "digits": 6},
            "Huge, narrow bowl": {"p": 1e5, "kappa": 1e4, "digits": 6},
        },
        start=start,
    )


def _steps(most: int) -> Slider:
    return Slider("steps", 0, most, most, play=True)


def _trend(excess: Array) -> str:
    """The end of a sentence, on what the path that is drawn was doing at its last step."""
    if len(excess) < 2:
        return ""
    before, last = excess[-2:]
    if not np.isfinite(last):
        return ": the path is lost"
    if last < 1e-20:
        return ": descent has arrived"
    if last < 0.9999 * before:
        return ", and is still falling"
    if last < 1.0001 * before:
        return ", and has stopped changing"
    return ", and is rising: descent diverges" if last > excess[0] else ", and has begun to rise"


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
