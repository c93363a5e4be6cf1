"""Solving the lasso: coordinate descent step by step, and a race of all the solvers."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.captions import numbers
from lecturekit.lessons.common.drawing import zero_lines
from lecturekit.lessons.nb10_ridge.figures import MEASUREMENTS, standardised_diabetes
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Slider, Style, number

RUNNERS = {
    "coordinate": Style(palette.LASSO.color, "coordinate"),
    "block_coordinate": Style(palette.SKY, "block", dash="--"),
    "ista": Style(palette.ORANGE, "ISTA"),
    "fista": Style(palette.VERMILION, "FISTA", width=1.5),
    "sparsa": Style(palette.GREEN, "SpaRSA", width=1.5),
    "owlqn": Style(palette.BLUE, "OWL-QN"),
    "subgradient": Style(palette.BLACK, "subgradient", width=1.2),
}
FINISH, STEPS = 1e-10, 300


def lasso_coordinates(coordinate_update: Function | None = None, **start: Any) -> Demo:
    """Coordinate descent on two slopes. `coordinate_update` is the student's, from `ex.COORD`."""
    axes = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    update = Plugin(coordinate_update, _update, (axes, np.array([3.0, 1, -1, -3]), np.ones(2), 0, 1.0))
    turn = np.linspace(0, 2 * np.pi, 121)
    rays, radii = np.column_stack([np.cos(turn), np.sin(turn)]), np.linspace(0, 3, 25) ** 2

    def draw(left: Pen, right: Pen, updates: int, lam: float, correlation: float) -> str:
        X = axes @ np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
        y = X @ [2.5, 0.5]
        best = lk.lasso(X, y, lam).coef

        def objective(u: Array, v: Array) -> Array:
            return 2 * ((u - 2.5) ** 2 + 2 * correlation * (u - 2.5) * (v - 0.5) + (v - 0.5) ** 2) + lam * (
                abs(u) + abs(v)
            )

        least = objective(best[0], best[1])
        # The objective is convex, so it rises along every ray from its minimum, and meets each contour once.
        rise = np.sqrt(np.abs(objective(*(best[:, None, None] + rays.T[:, :, None] * radii)) - least))
        for reach in np.array([np.interp([0.6, 1.3, 2.1, 3, 4, 5], along, radii) for along in rise]).T:
            across, up = (best + reach[:, None] * rays).T
            left.line(across, up, palette.GUIDE, label="equal objective", alpha=0.7)
        left.points(best[0], best[1], palette.ACTIVE, label="minimum", marker="*", size=15)

        route = np.tile([-1.5, 3.0], (updates + 1, 1))
        for t in range(updates):
            route[t + 1 :, t % 2] = update(X, y, route[t], t % 2, lam)
        count = np.arange(updates + 1.0)
        excess = np.maximum(objective(route[:, 0], route[:, 1]) - least, 0)
        for pen, across, up in [(left, route[:, 0], route[:, 1]), (right, count, excess.clip(min=1e-8))]:
            pen.line(across, up, palette.LASSO, label="coordinate descent")
            pen.points(across, up, palette.LASSO, label=None)
        where = "at the minimum" if excess[-1] < 1e-12 else f"{number(excess[-1], '.2g')} above the minimum"
        return f"After update {updates}, β = {numbers(route[-1], '.3f')}, and the objective is {where}."

    return Demo(
        draw,
        [
            Panel("One slope moves at a time", "β₁", "β₂", (-2, 3.5), (-1, 3.5), backdrop=zero_lines),
            Panel("The objective never rises", "update", "excess over the minimum", (-0.5, 30.5), (5e-9, 200), "y"),
        ],
        {
            "updates": Slider("updates", 0, 30, 14),
            "lam": Slider("λ", 0.0, 12.0, 4.0, step=0.1),
            "correlation": Slider("correlation", 0.0, 0.95, 0.8, step=0.01),
        },
        presets={
            "Orthogonal columns": {"correlation": 0.0, "updates": 30},
            "Nearly equal columns": {"correlation": 0.95, "updates": 30},
        },
        start=start,
        uses=[update],
    )


def lasso_race(**start: Any) -> Demo:
    """Seven solvers on the diabetes data: the duality gap of each, and which of its slopes are exactly zero."""
    x, y = standardised_diabetes()
    races = {
        lam: [lk.lasso(x, y, lam, method, tol=0, max_steps=STEPS).history for method in RUNNERS]
        for lam in (20, 200, 2000)
    }
    column, row = np.meshgrid(np.arange(10), np.arange(len(RUNNERS))[::-1])

    def draw(left: Pen, right: Pen, step: int, lam: int) -> str:
        finished, slopes = [], []
        for style, history in zip(RUNNERS.values(), races[lam], strict=True):
            gap = history.gap[: step + 1] / history.loss[0]
            if (gap <= FINISH).any():
                gap = gap[: np.argmax(gap <= FINISH) + 1].clip(min=FINISH)
                finished.append((len(gap) - 1, style.label))
            left.line(np.arange(len(gap)), gap, style)
            left.points(len(gap) - 1, gap[-1], style, label=None, size=7)
            slopes.append(history.coef[len(gap) - 1])
        zero = np.array(slopes) == 0
        right.points(column[~zero], row[~zero], palette.DATA, label=None, size=5)
        right.points(column[zero], row[zero], palette.ACTIVE, size=11, hollow=True)
        order = ", ".join(f"{name} at step {steps}" for steps, name in sorted(finished)) or "none yet"
        return f"Finished: {order}. Subgradient descent has {zero[-1].sum()} slopes at exactly zero."

    def names(pen: Pen) -> None:
        pen.ax.set_xticks(column[0], MEASUREMENTS, rotation=90)
        pen.ax.set_yticks(row[:, 0], [str(style.label) for style in RUNNERS.values()])

    return Demo(
        draw,
        [
            Panel(
                "One problem, very different speeds",
                "step",
                "duality gap / starting objective",
                (-4, STEPS + 6),
                (FINISH / 3, 2),
                "y",
                share=1.6,
                backdrop=lambda pen: pen.hline(FINISH, palette.GUIDE, dash="--"),
            ),
            Panel("Rings are exact zeros", "slope", "", (-0.6, 9.6), (-0.6, 6.6), backdrop=names),
        ],
        {"step": Slider("step", 0, STEPS, STEPS), "lam": Choice("λ", list(races), 2000)},
        start=start,
    )


def _update(X: Array, y: Array, beta: Array, j: int, lam: float) -> float:
    c = X[:, j] @ X[:, j]
    return lk.soft_threshold([c * beta[j] + X[:, j] @ (y - X @ beta)], lam)[0] / c
