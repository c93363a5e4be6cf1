"""Least squares four ways: as a bowl, as a projection, as a likelihood, and as arithmetic that rounds."""

from dataclasses import replace
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.bowl import (
    BY_HAND,
    ENDS,
    RESIDUAL,
    arrow,
    join,
    line_controls,
    noisy_line,
    slope_handle,
    star,
)
from lecturekit.lessons.common.captions import numbers
from lecturekit.lessons.common.drawing import with_ones
from lecturekit.live import Demo, Panel, Pen, Plugin, Slider, Style, Toggle, number
from lecturekit.textbook import linear

__all__ = ["column_space", "line_by_hand", "line_likelihood", "lost_digits"]

ROUTES = [
    (lk.solve_by_inverse, Style(palette.VERMILION, "inverse", dash="--")),
    (lk.solve_by_elimination, Style(palette.GREEN, "elimination", dash="-.")),
    (lk.solve_by_qr, Style(palette.BLACK, "QR", width=1.4)),
]


def line_by_hand(normal_equations: Function | None = None, **start: Any) -> Demo:
    """A line and its residuals, beside its place on the contours of J. `normal_equations` is from `ex.NORMAL`."""
    bowl = noisy_line()
    solve = Plugin(normal_equations, linear.normal_equations, (bowl.X, bowl.y))

    def draw(left: Pen, right: Pen, intercept: float, slope: float, solution: bool) -> str:
        theta = np.array([intercept, slope])
        total = number(np.sum(bowl.y - bowl.X @ theta))
        caption = f"Your line has J = {number(bowl.loss(theta))}, and its residuals add up to {total}."
        if solution:
            best = solve(bowl.X, bowl.y)
            left.line(ENDS, best[0] + best[1] * ENDS, palette.LEAST_SQUARES)
            star(right, best)
            caption += f" The normal equations give θ = {numbers(best)}, with J = {number(bowl.loss(best))}."
        bowl.guess(left, right, theta)
        return caption

    return Demo(
        draw,
        [bowl.data_panel("Each line that you try…"), bowl.loss_panel("…is one point in a bowl")],
        {**line_controls(2.5, 0.5), "solution": Toggle("show the solution", True)},
        presets={
            "Along the valley": {"intercept": bowl.best[0] + 1, "slope": bowl.best[1] - 1},
            "Across the valley": {"intercept": bowl.best[0] + 1, "slope": bowl.best[1] + 1},
            "The bottom": {"intercept": bowl.best[0], "slope": bowl.best[1]},
        },
        start=start,
        uses=[solve],
    )


def lost_digits(**start: Any) -> Demo:
    """The correct digits of three direct methods, as two columns come to point the same way."""
    rng = np.random.default_rng(0)
    trials = [(np.linalg.qr(rng.standard_normal((30, 2)))[0], rng.uniform(1, 2, 2)) for _ in range(9)]

    def digits(route: Function, angle: float) -> float:
        """The median over the trials. Each y lies in the column space, so the true θ is known."""
        errors = []
        for plane, theta in trials:
            X = plane @ [[1, np.cos(angle)], [0, np.sin(angle)]]
            try:
                errors.append(np.abs(route(X, X @ theta, intercept=False).coef / theta - 1).max())
            except ValueError:  # singular to within rounding
                errors.append(1.0)
        return float(-np.log10(np.clip(np.median(errors), 1e-16, 1)))

    condition = Slider("κ(X)", 1.0, 1e10, 31.6, step=0.25, log=True)
    kappas = np.array(condition.options)
    curves = [np.array([digits(route, angle) for angle in 2 * np.arctan(1 / kappas)]) for route, _ in ROUTES]

    def backdrop(pen: Pen) -> None:
        pen.text(1.5e10, 14.2, "1 digit lost for each ×10", palette.BLACK, align="right", size=9.5)
        pen.text(1e6, 1.8, "2 lost for each ×10", palette.VERMILION, align="right", size=9.5)

    def draw(left: Pen, right: Pen, kappa: float) -> str:
        angle, readings = 2 * np.arctan(1 / kappa), []
        tip = np.array([np.cos(angle), np.sin(angle)])
        arrow(left, np.zeros(2), np.array([1.0, 0]), Style(palette.BLUE, "column 1", width=4), head=0.1)
        arrow(left, np.zeros(2), tip, Style(palette.SKY, "column 2", width=2), head=0.07)
        right.vline(kappa, palette.GUIDE)
        for curve, (_, style) in zip(curves, ROUTES, strict=True):
            correct = np.interp(np.log(kappa), np.log(kappas), curve)
            right.line(kappas, curve, style)
            right.points(kappa, correct, style, size=9)
            readings.append(f"{style.label} {number(correct, '.0f')}")
        right.handle(kappa, correct, "the condition number", lambda x, y: {"kappa": x})
        return (
            f"The columns are {number(np.degrees(angle), '.2g')}° apart, and κ = {condition.text(kappa)}. "
            f"Correct digits of θ, out of 16: {', '.join(readings)}."
        )

    return Demo(
        draw,
        [
            Panel("As columns align…", "", "", (-0.1, 1.1), (-0.3, 1.1), share=0.45, equal=True, backdrop=_bare),
            Panel(
                "…forming XᵀX doubles the loss of digits",
                "condition number κ(X)",
                "correct digits of θ",
                (0.6, 2e10),
                (-0.6, 16.8),
                "x",
                backdrop=backdrop,
            ),
        ],
        {"kappa": condition},
        presets={"Perpendicular": {"kappa": 1.0}, "A million": {"kappa": 1e6}, "A billion": {"kappa": 1e9}},
        start=start,
    )


def column_space(hat_matrix: Function | None = None, **start: Any) -> Demo:
    """Three points and their line, beside y and its projection in three dimensions. `hat_matrix` is from `ex.HAT`."""
    x = np.array([0.0, 1, 2])
    X = with_ones(x)
    hat = Plugin(hat_matrix, linear.hat_matrix, (X,))
    # The camera circles the plane's normal, so that the column space lies like a floor.
    east, north, up = np.array([[1, 1, 1], [-1, 0, 1], [-1, 2, -1]]) / np.sqrt([[3], [2], [6]])
    centre = 1.9 * east + 0.5 * north
    corners = np.array([a * east + b * north for a, b in [(-0.4, -1), (4.3, -1), (4.3, 2), (-0.4, 2)]])
    observed = Style(palette.BLACK, "observed y", size=7)
    fitted_style = replace(palette.LEAST_SQUARES, label="fitted Hy", size=7)

    def draw(left: Pen, space: Pen, rotate: int, tilt: int, y2: float) -> str:
        y = np.array([0.5, y2, 2])
        fitted = hat(X) @ y
        r = y - fitted
        left.segments(x, y, x, fitted, RESIDUAL, width=2.2)
        left.line(x, fitted, fitted_style)
        left.points(x, fitted, fitted_style)
        left.points(x, y, observed)
        left.handle(1, y2, "the middle point", lambda x, y: {"y2": y})

        turn, lean = np.radians([rotate, tilt])
        across, away = np.cos(turn) * east + np.sin(turn) * north, np.cos(turn) * north - np.sin(turn) * east
        camera = np.column_stack([across, np.cos(lean) * up + np.sin(lean) * away])

        def seen(points: Any) -> Array:
            return (np.asarray(points) - centre) @ camera

        _turntable(space, turn, lean)
        origin = seen(np.zeros(3))
        floor = seen(corners[[0, 1, 2, 3, 0]])
        space.polygon(floor[:, 0], floor[:, 1], palette.WINDOW, label="column space")
        join(space, floor, Style(palette.SKY, width=1))
        for column, name in zip(X.T, ("ones", "x"), strict=True):
            arrow(space, origin, seen(column), Style(palette.BLUE, "columns of X", width=1.5), head=0.16)
            if tilt >= 12:  # edge on, the two names would collide
                across_at, up_at = seen(column + 0.3 * column / np.linalg.norm(column))
                space.text(across_at, up_at - 0.06, name, align="center")
        if r @ r > 1e-6 and fitted @ fitted > 0:
            rise, back = 0.25 * r / np.linalg.norm(r), -0.25 * fitted / np.linalg.norm(fitted)
            join(space, seen(fitted + np.array([rise, rise + back, back])), RESIDUAL)
        join(space, seen([fitted, y]), replace(RESIDUAL, width=2.2))
        arrow(space, origin, seen(fitted), fitted_style)
        arrow(space, origin, seen(y), observed)
        space.text(seen(y)[0], seen(y)[1] + 0.22, "y", align="center", size=12)
        return (
            f"y = {numbers(y)} has Hy = {numbers(fitted)} and the residual r = {numbers(r)}. "
            f"The dot products of r with the two columns are {number(r.sum())} and {number(r @ x)}."
        )

    return Demo(
        draw,
        [
            Panel("Three points", "x", "y", (-0.3, 2.3), (-0.3, 4.3), share=0.5),
            Panel("One vector, dropped on a plane", "", "", (-3.1, 3.1), (-3.2, 2.8), equal=True, backdrop=_bare),
        ],
        {
            "rotate": Slider("rotate (°)", -180, 180, -10, step=2),
            "tilt": Slider("tilt (°)", 0, 90, 30),
            "y2": Slider("middle y", 0.0, 4.0, 3.5, step=0.05),
        },
        presets={
            "Edge on": {"rotate": 0, "tilt": 0, "y2": 3.5},
            "From above": {"rotate": 0, "tilt": 90, "y2": 3.5},
            "Points in line": {"rotate": -10, "tilt": 30, "y2": 1.25},
        },
        start=start,
        uses=[hat],
        height=460,
    )


def line_likelihood(log_likelihood: Function | None = None, **start: Any) -> Demo:
    """A bell around a line, and ℓ against its slope and against σ. `log_likelihood` is from `ex.LOGLIK`."""
    bowl = noisy_line()
    intercept, best = map(float, bowl.best)
    ell = Plugin(log_likelihood, linear.log_likelihood, (bowl.X, bowl.y, bowl.best, 0.5))
    slopes, sigmas = best + np.linspace(-1, 1, 31), np.geomspace(0.1, 1.6, 35)
    curve = Style(palette.BLACK, "log-likelihood ℓ", width=1.8)
    t = np.linspace(-3, 3, 41)

    def draw(left: Pen, by_slope: Pen, by_sigma: Pen, slope: float, sigma: float) -> str:
        theta = np.array([intercept, slope])
        for at in (0.1, 0.8, 1.5):
            height, bell = intercept + slope * at + sigma * t, 0.12 / sigma * np.exp(-(t**2) / 2)
            left.polygon(at + bell, height, palette.WINDOW, label="density of y", alpha=0.5)
        left.line(ENDS, intercept + slope * ENDS, BY_HAND)
        over_slopes = [ell(bowl.X, bowl.y, np.array([intercept, each]), sigma) for each in slopes]
        by_slope.line(slopes, over_slopes, curve)
        by_sigma.line(sigmas, [ell(bowl.X, bowl.y, theta, each) for each in sigmas], curve)
        now, loss = ell(bowl.X, bowl.y, theta, sigma), bowl.loss(theta)
        by_slope.points(slope, now, BY_HAND, size=9)
        by_sigma.points(sigma, now, BY_HAND, size=9)
        by_sigma.vline(float(np.sqrt(2 * loss / len(bowl.y))), palette.GUIDE, dash="--", label="√(RSS/n)")
        slope_handle(left, theta)
        by_slope.handle(slope, now, "the slope", lambda x, y: {"slope": x})
        by_sigma.handle(sigma, now, "the noise's σ", lambda x, y: {"sigma": x})
        top = int(np.argmax(over_slopes))
        has_peak = np.isfinite(over_slopes[top]) and 0 < top < len(slopes) - 1
        peak = f"peaks at the slope {number(slopes[top])}" if has_peak else "has no peak among these slopes"
        return (
            f"J = {number(loss)} and ℓ = {number(now)}. At this σ, ℓ {peak}. The least-squares slope is {number(best)}."
        )

    def mark_best(pen: Pen) -> None:
        pen.vline(best, palette.LEAST_SQUARES, width=1.6)

    return Demo(
        draw,
        [
            replace(bowl.data_panel("A bell around the line"), share=1.15),
            Panel("One best slope for all σ", "slope θ₁", "ℓ", (0.4, 2.4), (-60, -5), backdrop=mark_best),
            Panel("The likeliest σ", "σ", "", (0, 1.6), (-60, -5), share=0.8),
        ],
        {"slope": Slider("slope", 0.8, 2.0, 1.1, step=0.01), "sigma": Slider("σ", 0.35, 1.5, 0.7, step=0.01)},
        presets={"The likeliest": {"slope": best, "sigma": float(np.sqrt(2 * bowl.loss(bowl.best) / len(bowl.y)))}},
        start=start,
        uses=[ell],
    )


def _turntable(pen: Pen, turn: float, lean: float) -> None:
    """A ring that lies in the column space, with one handle that goes round it and one that tips it."""
    radius, around = 2.7, np.linspace(0, 2 * np.pi, 73)
    depth = radius * np.sin(lean)

    def turned(x: float, y: float) -> dict[str, float]:
        return {"rotate": np.degrees(np.arctan2(-y / max(depth, 0.5), x / radius))}  # edge on, the ring has no depth

    def tipped(x: float, y: float) -> dict[str, float]:
        return {"tilt": np.degrees(np.arcsin(np.clip(-y / radius, 0, 1)))}

    pen.line(radius * np.cos(around), depth * np.sin(around), palette.GUIDE, dash=":")
    for name, x, y, move in [
        ("turn", radius * np.cos(turn), -depth * np.sin(turn), turned),
        ("tilt", 0, -depth, tipped),
    ]:
        pen.handle(x, y, f"{name} the plane", move)
        pen.text(x, y - 0.48, name, palette.NOTE, align="center", size=9.5)


def _bare(pen: Pen) -> None:
    pen.ax.set_axis_off()
