"""The lasso: why it gives zeros, its path, and whether the zeros are the right ones."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import zero_line, zero_lines
from lecturekit.lessons.nb10_ridge.figures import MEASUREMENTS, draw_slopes, standardised_diabetes
from lecturekit.lessons.nb11_lasso.solver_figures import lasso_coordinates, lasso_race
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Slider, number

__all__ = [
    "lasso_coordinates",
    "lasso_diamond",
    "lasso_paths",
    "lasso_prior",
    "lasso_race",
    "lasso_selection",
    "lasso_shrinkage",
]

GRID = np.linspace(-7, 7, 561)  # wider than the axes, so that it holds all of a posterior


def lasso_shrinkage(soft_threshold: Function | None = None, **start: Any) -> Demo:
    """One coefficient: its objective, and its minimiser against z. `soft_threshold` is from `ex.SOFT`."""
    soft = Plugin(soft_threshold, lk.soft_threshold, (GRID, 1.0))

    def draw(left: Pen, right: Pen, z: float, lam: float) -> str:
        def objective(beta: Array) -> Array:
            return (beta - z) ** 2 / 2 + lam * np.abs(beta)

        left.line(GRID, (GRID - z) ** 2 / 2, palette.LEAST_SQUARES, width=1.5)
        left.line(GRID, objective(GRID), palette.LASSO)
        right.line(GRID, GRID, palette.LEAST_SQUARES, width=1.5)
        right.line(GRID, GRID / (1 + lam), palette.RIDGE)
        right.vline(z, palette.GUIDE)
        shrunk = soft(np.append(GRID, z), lam)
        right.line(GRID, shrunk[:-1], palette.LASSO)
        left.points(shrunk[-1], objective(shrunk[-1]), palette.ACTIVE, size=8)
        right.points(z, shrunk[-1], palette.ACTIVE, size=8)
        return f"Least squares gives {z:z.2f}, ridge {z / (1 + lam):z.2f}, and the lasso {_exactly(shrunk[-1])}."

    return Demo(
        draw,
        [
            Panel("A corner can hold the minimum", "β", "objective", (-4, 4), (-0.3, 8)),
            Panel("Ridge scales; the lasso subtracts", "z", "estimate of β", (-4, 4), (-4, 4), backdrop=zero_line),
        ],
        {"z": Slider("z", -3.5, 3.5, 1.0, step=0.05), "lam": Slider("λ", 0.0, 3.0, 1.5, step=0.05)},
        start=start,
        uses=[soft],
    )


def lasso_prior(soft_threshold: Function | None = None, **start: Any) -> Demo:
    """The Laplace prior beside a Gaussian, and the posterior whose peak is `soft_threshold`. The noise has σ = 1."""
    soft = Plugin(soft_threshold, lk.soft_threshold, (GRID, 1.0))

    def draw(left: Pen, right: Pen, z: float, lam: float) -> str:
        prior, sd = lam / 2 * np.exp(-lam * np.abs(GRID)), np.sqrt(2) / lam
        gaussian = np.exp(-0.5 * (GRID / sd) ** 2) / (sd * np.sqrt(2 * np.pi))
        left.line(GRID, gaussian, palette.RIDGE, label="Gaussian, same variance")
        left.line(GRID, prior, palette.LASSO, label="Laplace prior")
        likelihood = np.exp(-0.5 * (GRID - z) ** 2)
        posterior = prior * likelihood / (prior * likelihood).max()
        right.band(GRID, 0, posterior, palette.LASSO, label="posterior", alpha=0.4)
        right.line(GRID, likelihood, palette.LEAST_SQUARES, label="likelihood", dash=":")
        peak = soft(np.array([z]), lam)[0]
        right.vline(peak, palette.ACTIVE, label="lasso estimate", width=1.5)
        return (
            f"The prior has scale 1/λ = {1 / lam:.2f}. The lasso estimate is {_exactly(peak)}, and the posterior's "
            f"mean is {np.average(GRID, weights=posterior):z.2f}."
        )

    return Demo(
        draw,
        [
            Panel("The Laplace prior has a sharp peak", "β", "prior density", (-4, 4), (0, 1.3)),
            Panel("The posterior's peak can stick at 0", "β", "height, as a share of the peak", (-4, 4), (0, 1.08)),
        ],
        {"z": Slider("z", -2.5, 2.5, 1.0, step=0.05), "lam": Slider("λ", 0.5, 2.5, 1.5, step=0.05)},
        start=start,
        uses=[soft],
        height=320,
    )


def lasso_diamond(**start: Any) -> Demo:
    """The least RSS within a budget: on a disc for ridge, on a diamond for the lasso."""
    quarter = np.linspace(0, np.pi / 2, 500, endpoint=False)
    arc = np.cos(quarter) + 1j * np.sin(quarter)
    around = np.concatenate([arc, arc * 1j, -arc, arc * -1j, arc[:1]])  # quarter turns keep the corners' zeros exact
    circle = np.column_stack([around.real, around.imag])
    root = np.linalg.cholesky([[1, 0.3], [0.3, 1]])  # RSS = least RSS + ‖(β − free)·root‖²
    ellipse = circle[::20] @ np.linalg.inv(root)

    def draw(left: Pen, right: Pen, budget: float, angle: int) -> str:
        free = 2 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
        readings = []
        for pen, style, norm in [(left, palette.RIDGE, 2), (right, palette.LASSO, 1)]:
            edge = budget * circle / np.linalg.norm(circle, norm, axis=1, keepdims=True)
            inside = np.linalg.norm(free, norm) <= budget
            best = free if inside else edge[np.linalg.norm((edge - free) @ root, axis=1).argmin()]
            reach = np.linalg.norm((best - free) @ root)
            pen.polygon(edge[::20, 0], edge[::20, 1], style, label=f"{style.label}'s budget", alpha=0.5)
            for share, width in [(1 / 3, 0.8), (2 / 3, 0.8), (1, 2)]:
                across, up = (free + share * reach * ellipse).T
                pen.line(across, up, palette.LEAST_SQUARES, label="equal RSS", width=width)
            pen.points(free[0], free[1], palette.LEAST_SQUARES, size=8)
            pen.points(best[0], best[1], palette.ACTIVE, label="best within budget", size=8)
            readings.append(f"β = ({_exactly(best[0])}, {_exactly(best[1])})")
        return f"Ridge gives {readings[0]}. The lasso gives {readings[1]}."

    return Demo(
        draw,
        [
            Panel(title, "β₁", "β₂", (-2.2, 4.2), (-2.2, 4.2), equal=True, backdrop=zero_lines)
            for title in ("A disc is touched anywhere", "A diamond, often at a corner")
        ],
        {
            "angle": Slider("direction °", 0, 90, 20),
            "budget": Slider("budget t", 0.2, 2.0, 1.0, step=0.02),
        },
        presets={"On a corner": {"angle": 20, "budget": 1.0}, "On a side": {"angle": 45, "budget": 1.0}},
        start=start,
        height=430,
    )


def lasso_paths(**start: Any) -> Demo:
    """The diabetes slopes against λ, for ridge and for the lasso."""
    (x, y), lams = standardised_diabetes(), np.geomspace(1, 1e5, 251)
    paths = lk.ridge_path(x, y, lams).coefs, lk.lasso_path(x, y, lams).coefs

    def draw(left: Pen, right: Pen, lam: float) -> str:
        ridge, lasso = lk.ridge(x, y, lam).coef, lk.lasso(x, y, lam).coef
        for pen, slopes in [(left, ridge), (right, lasso)]:
            pen.vline(lam, palette.GUIDE)
            pen.points(lam, slopes[slopes != 0], palette.ACTIVE, size=5)
        kept = [name for name, slope in zip(MEASUREMENTS, lasso, strict=True) if slope]
        names = f"{len(kept)}: {', '.join(kept)}" if kept else "none"
        return f"At λ = {number(lam, ',.3g')} ridge keeps {np.count_nonzero(ridge)} slopes. The lasso keeps {names}."

    def panel(title: str, coefs: Array) -> Panel:
        return Panel(
            title, "λ", "slope", (0.8, 1.25e5), (-40, 40), "x", backdrop=lambda pen: draw_slopes(pen, lams, coefs)
        )

    return Demo(
        draw,
        [panel("Ridge keeps every slope", paths[0]), panel("The lasso drops them one by one", paths[1])],
        {"lam": Slider("λ", 1, 1e5, 1000.0, step=0.02, log=True)},
        presets={"Four slopes": {"lam": 10**3.6}, "Two slopes": {"lam": 10**4.1}},
        start=start,
    )


def lasso_selection(**start: Any) -> Demo:
    """λ by cross-validation, on 60 simulated rows in which only 4 of the 30 slopes are not zero."""
    rng, lams, truth = np.random.default_rng(1), np.geomspace(1, 10**2.6, 131), np.zeros(30)
    truth[[2, 10, 18, 26]] = 3, -2, 1.5, 1
    independent, noise, columns = rng.standard_normal((60, 30)), 2 * rng.standard_normal(60), np.arange(1, 31)
    paths = {}
    for correlation in (0.0, 0.9):
        x = independent @ np.linalg.cholesky(correlation ** np.abs(columns[:, None] - columns)).T
        paths[correlation] = lk.lasso_cv(x, x @ truth + noise, lams)

    def draw(left: Pen, right: Pen, lam: float, correlation: float) -> str:
        path, k = paths[correlation], np.abs(np.log(lams / lam)).argmin()
        slopes, real = path.coefs[k], truth != 0
        false = (slopes != 0) & ~real
        left.line(lams, path.errors, palette.HELD_OUT_ERROR, label="10-fold error")
        left.points(path.lam, path.errors.min(), palette.ACTIVE, marker="*", size=14)
        left.vline(lams[k], palette.GUIDE)
        right.segments(columns[real], 0, columns[real], slopes[real], palette.LASSO, label="rightly kept", width=6)
        right.segments(
            columns[false], 0, columns[false], slopes[false], color=palette.BLACK, label="wrongly kept", width=6
        )
        right.points(columns[real], truth[real], palette.ACTIVE, label="true slope", hollow=True, size=8)
        return (
            f"At λ = {lams[k]:.3g} the lasso keeps {np.count_nonzero(slopes[real])} of the 4 true columns and "
            f"{false.sum()} of the 26 useless ones. The error is {path.errors[k]:.1f}; the star marks its least "
            f"value, {path.errors.min():.1f} at λ = {path.lam:.3g}."
        )

    return Demo(
        draw,
        [
            Panel("Cross-validation picks λ to predict", "λ", "mean squared error", (0.9, 440), (0, 21), "x"),
            Panel("That λ also keeps useless columns", "column", "slope", (0, 31), (-2.8, 3.6), backdrop=zero_line),
        ],
        {
            "lam": Slider("λ", 1, lams[-1], paths[0.0].lam, step=0.02, log=True),
            "correlation": Choice("correlation", list(paths)),
        },
        presets={
            "Independent columns": {"correlation": 0.0, "lam": paths[0.0].lam},
            "Correlated columns": {"correlation": 0.9, "lam": paths[0.9].lam},
        },
        start=start,
    )


def _exactly(value: float) -> str:
    return "exactly 0" if value == 0 else f"{value:.2f}"
