"""The lasso: why it gives zeros, its path, its solvers, and whether the zeros are the right ones."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import diabetes, palette
from lecturekit.lessons.common.captions import numbers
from lecturekit.lessons.common.drawing import zero_line, zero_lines
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Slider, Style, number
from lecturekit.textbook import penalties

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
RUNNERS = {
    "coordinate": Style(palette.PURPLE, "coordinate"),
    "block_coordinate": Style(palette.SKY, "block", dash="--"),
    "ista": Style(palette.ORANGE, "ISTA"),
    "fista": Style(palette.VERMILION, "FISTA", width=1.5),
    "sparsa": Style(palette.GREEN, "SpaRSA", width=1.5),
    "owlqn": Style(palette.BLUE, "OWL-QN"),
    "subgradient": Style(palette.BLACK, "subgradient", width=1.2),
}
FINISH, STEPS = 1e-10, 300


def lasso_shrinkage(soft_threshold: Function | None = None, **start: Any) -> Demo:
    """One coefficient: its objective, and its minimiser against z. `soft_threshold` is from `ex.SOFT`."""
    soft = Plugin(soft_threshold, penalties.soft_threshold, (GRID, 1.0))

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
        right.handle(z, shrunk[-1], "the least-squares slope z", lambda across, _: {"z": across})
        is_lowest = objective(shrunk[-1]) <= objective(GRID).min() + 1e-9
        return (
            f"Least squares gives {number(z)}, ridge {number(z / (1 + lam))}, and the lasso {_exactly(shrunk[-1])}, "
            f"which {'is' if is_lowest else 'is not'} the lowest point of the objective."
        )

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
    soft = Plugin(soft_threshold, penalties.soft_threshold, (GRID, 1.0))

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
        right.handle(z, 1, "the least-squares slope z", lambda across, _: {"z": across})
        summit = GRID[posterior.argmax()]
        verdict = "at the posterior's peak" if abs(peak - summit) < 0.025 else f"but the peak is at {number(summit)}"
        return (
            f"The prior has scale 1/λ = {1 / lam:.2f}. The lasso estimate is {_exactly(peak)}, {verdict}. "
            f"The posterior's mean is {number(np.average(GRID, weights=posterior))}."
        )

    return Demo(
        draw,
        [
            Panel("The Laplace prior has a sharp peak", "β", "prior density", (-4, 4), (0, 1.3)),
            Panel("The posterior's peak can stick at 0", "β", "height, as a share of the peak", (-4, 4), (0, 1.08)),
        ],
        {"z": Slider("z", -2.5, 2.5, 1.0, step=0.05), "lam": Slider("λ", 0.5, 2.5, 1.5, step=0.05)},
        presets={"Weak evidence": {"z": 1.0, "lam": 1.5}, "Strong evidence": {"z": 2.5, "lam": 1.5}},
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

    def polar(across: float, up: float) -> dict[str, float]:
        return {"angle": np.degrees(np.arctan2(up, across)), "distance": np.hypot(across, up)}

    def draw(left: Pen, right: Pen, budget: float, angle: int, distance: float) -> str:
        free = distance * np.round([np.cos(np.radians(angle)), np.sin(np.radians(angle))], 12)  # so cos 90° is 0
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
            pen.handle(free[0], free[1], "the least-squares solution", polar)
            readings.append(f"β = ({_exactly(best[0])}, {_exactly(best[1])})")
        return f"Ridge gives {readings[0]}. The lasso gives {readings[1]}."

    return Demo(
        draw,
        [
            Panel(title, "β₁", "β₂", (-3.2, 3.2), (-3.2, 3.2), equal=True, backdrop=zero_lines)
            for title in ("A disc is touched anywhere", "A diamond, often at a corner")
        ],
        {
            "angle": Slider("direction °", -180, 180, 20),
            "distance": Slider("distance", 0.0, 3.0, 2.0, step=0.02),
            "budget": Slider("budget t", 0.2, 2.0, 1.0, step=0.02),
        },
        presets={
            "On a corner": {"angle": 20, "distance": 2.0, "budget": 1.0},
            "On a side": {"angle": 45, "distance": 2.0, "budget": 1.0},
        },
        start=start,
        height=430,
    )


def lasso_paths(**start: Any) -> Demo:
    """The diabetes slopes against λ, for ridge and for the lasso."""
    (x, y), lams = diabetes.standardised(), np.geomspace(1, 1e5, 251)
    paths = lk.ridge_path(x, y, lams).coefs, lk.lasso_path(x, y, lams).coefs
    penalty = Slider("λ", 1, 1e5, 1000.0, step=0.02, log=True)

    def draw(left: Pen, right: Pen, lam: float) -> str:
        ridge, lasso = lk.ridge(x, y, lam).coef, lk.lasso(x, y, lam).coef
        for pen, slopes in [(left, ridge), (right, lasso)]:
            pen.vline(lam, palette.GUIDE)
            pen.points(lam, slopes[slopes != 0], palette.ACTIVE, size=5)
            pen.handle(lam, -34, "the penalty λ", lambda across, _: {"lam": across})
        kept = [name for name, slope in zip(diabetes.MEASUREMENTS, lasso, strict=True) if slope]
        names = f"{len(kept)}: {', '.join(kept)}" if kept else "none"
        return f"At λ = {penalty.text(lam)} ridge keeps {np.count_nonzero(ridge)} slopes. The lasso keeps {names}."

    def panel(title: str, coefs: Array) -> Panel:
        return Panel(
            title,
            "λ",
            "slope",
            (0.8, 1.25e5),
            (-40, 40),
            "x",
            backdrop=lambda pen: diabetes.draw_slopes(pen, lams, coefs),
        )

    return Demo(
        draw,
        [panel("Ridge keeps every slope", paths[0]), panel("The lasso drops them one by one", paths[1])],
        {"lam": penalty},
        presets={"Four slopes": {"lam": 3980.0}, "Two slopes": {"lam": 12600.0}, "No slopes": {"lam": 20000.0}},
        start=start,
    )


def lasso_coordinates(coordinate_update: Function | None = None, **start: Any) -> Demo:
    """Coordinate descent on two slopes. `coordinate_update` is the student's, from `ex.COORD`."""
    axes = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])
    update = Plugin(
        coordinate_update, penalties.coordinate_update, (axes, np.array([3.0, 1, -1, -3]), np.ones(2), 0, 1.0)
    )
    turn = np.linspace(0, 2 * np.pi, 121)
    rays, radii = np.column_stack([np.cos(turn), np.sin(turn)]), np.linspace(0, 3, 25) ** 2

    def draw(left: Pen, right: Pen, updates: int, lam: float, correlation: float, beta1: float, beta2: float) -> str:
        X = axes @ np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
        y = X @ [2.5, 0.5]
        best = lk.lasso(X, y, lam).coef
        least = penalties.lasso_objective(X, y, best, lam)

        def excess_at(beta: Array) -> Array:
            return np.maximum(penalties.lasso_objective(X, y, beta, lam) - least, 0)

        # The objective is convex, so it rises along every ray from its minimum, and meets each contour once.
        rise = np.sqrt(excess_at(best + rays[:, None] * radii[:, None]))
        for reach in np.array([np.interp([0.6, 1.3, 2.1, 3, 4, 5], along, radii) for along in rise]).T:
            across, up = (best + reach[:, None] * rays).T
            left.line(across, up, palette.GUIDE, label="equal objective", alpha=0.7)
        left.points(best[0], best[1], palette.ACTIVE, label="minimum", marker="*", size=15)

        left.handle(beta1, beta2, "the start", lambda across, up: {"beta1": across, "beta2": up})
        route = np.tile([beta1, beta2], (updates + 1, 1))
        for t in range(updates):
            route[t + 1 :, t % 2] = update(X, y, route[t], t % 2, lam)
        count, excess = np.arange(updates + 1.0), excess_at(route)
        for pen, across, up in [(left, route[:, 0], route[:, 1]), (right, count, excess.clip(min=1e-8))]:
            pen.line(across, up, palette.LASSO, label="coordinate descent")
            pen.points(across, up, palette.LASSO, label=None)
        where = "at the minimum" if excess[-1] < 1e-12 else f"{number(excess[-1], '.2g')} above the minimum"
        rises = np.flatnonzero(np.diff(excess) > 1e-9) + 1
        slip = f" It rose at update {rises[0]}, which a correct update never allows." if len(rises) else ""
        return f"After update {updates}, β = {numbers(route[-1], '.3f')}, and the objective is {where}.{slip}"

    return Demo(
        draw,
        [
            Panel("One slope moves at a time", "β₁", "β₂", (-2, 3.5), (-1, 3.5), backdrop=zero_lines),
            Panel("The objective never rises", "update", "excess over the minimum", (-0.5, 30.5), (5e-9, 200), "y"),
        ],
        {
            "updates": Slider("updates", 0, 30, 14, play=True),
            "lam": Slider("λ", 0.0, 12.0, 4.0, step=0.1),
            "correlation": Slider("correlation", 0.0, 0.95, 0.8, step=0.01),
            "beta1": Slider("start β₁", -1.9, 3.4, -1.5, step=0.05),
            "beta2": Slider("start β₂", -0.9, 3.4, 3.0, step=0.05),
        },
        presets={
            "Orthogonal columns": {"correlation": 0.0, "lam": 4.0, "updates": 30},
            "Nearly equal columns": {"correlation": 0.95, "lam": 4.0, "updates": 30},
        },
        start=start,
        folded=["beta1", "beta2"],
        uses=[update],
    )


def lasso_selection(**start: Any) -> Demo:
    """λ by cross-validation, on 60 simulated rows in which only 4 of the 30 slopes are not zero."""
    rng, truth = np.random.default_rng(1), np.zeros(30)
    penalty = Slider("λ", 1, 398, 1.0, step=0.02, log=True)
    lams = np.array(penalty.options)
    truth[[2, 10, 18, 26]] = 3, -2, 1.5, 1
    independent, noise, columns = rng.standard_normal((60, 30)), 2 * rng.standard_normal(60), np.arange(1, 31)
    samples = {}
    for correlation in (0.0, 0.9):
        x = independent @ np.linalg.cholesky(correlation ** np.abs(columns[:, None] - columns)).T
        samples[correlation] = x, x @ truth + noise
    paths = {correlation: lk.lasso_cv(x, y, lams) for correlation, (x, y) in samples.items()}

    def draw(left: Pen, right: Pen, lam: float, correlation: float) -> str:
        path, real = paths[correlation], truth != 0
        slopes, error = lk.lasso(*samples[correlation], lam).coef, np.interp(lam, lams, path.errors)
        false = (slopes != 0) & ~real
        left.line(lams, path.errors, palette.HELD_OUT_ERROR, label="10-fold error")
        left.points(path.lam, path.errors.min(), palette.ACTIVE, marker="*", size=14)
        left.vline(lam, palette.GUIDE)
        left.handle(lam, error, "the penalty λ", lambda across, _: {"lam": across})
        right.segments(columns[real], 0, columns[real], slopes[real], palette.LASSO, label="rightly kept", width=6)
        right.segments(
            columns[false], 0, columns[false], slopes[false], color=palette.BLACK, label="wrongly kept", width=6
        )
        right.points(columns[real], truth[real], palette.ACTIVE, label="true slope", hollow=True, size=8)
        return (
            f"At λ = {penalty.text(lam)} the lasso keeps {np.count_nonzero(slopes[real])} of the 4 true columns and "
            f"{false.sum()} of the 26 useless ones. The error is {error:.1f}; the star marks its least "
            f"value, {path.errors.min():.1f} at λ = {penalty.text(path.lam)}."
        )

    return Demo(
        draw,
        [
            Panel("Cross-validation picks λ to predict", "λ", "mean squared error", (0.9, 440), (0, 21), "x"),
            Panel("That λ also keeps useless columns", "column", "slope", (0, 31), (-2.8, 3.6), backdrop=zero_line),
        ],
        {
            "lam": replace(penalty, value=paths[0.0].lam),
            "correlation": Choice("correlation", list(paths)),
        },
        presets={
            "Independent columns": {"correlation": 0.0, "lam": paths[0.0].lam},
            "Correlated columns": {"correlation": 0.9, "lam": paths[0.9].lam},
        },
        start=start,
    )


def lasso_race(ista_step: Function | None = None, **start: Any) -> Demo:
    """Seven solvers on the diabetes data: each one's duality gap and exact zeros. `ista_step` is from `ex.ISTA`."""
    X, y = diabetes.standardised()
    y, eta, lams = y - y.mean(), 1 / np.linalg.eigvalsh(X.T @ X)[-1], (20, 200, 2000)
    explained = X @ np.linalg.lstsq(X, y)[0]  # the rest of y only adds a constant to F, and would loosen the gap
    ista = Plugin(ista_step, penalties.ista_step, (X, y, np.ones(10), eta, 20.0))
    column, row = np.meshgrid(np.arange(10), np.arange(len(RUNNERS))[::-1])
    library = {
        (method, lam): lk.lasso(X, y, lam, method, tol=0, max_steps=STEPS).history.coef
        for method in RUNNERS.keys() - {"ista"}
        for lam in lams
    }

    @cache
    def run(method: str, lam: int) -> tuple[Array, Array]:
        """The slopes at each step, and their gap as a share of the objective at β = 0."""
        with np.errstate(all="ignore"):  # a wrong step may diverge
            if method == "ista":
                betas = np.zeros((STEPS + 1, 10))
                for k in range(STEPS):
                    betas[k + 1] = ista(X, y, betas[k], eta, lam)
            else:
                betas = library[method, lam]
            return betas, penalties.duality_gap(X, explained, betas, lam) / (y @ y / 2)

    def draw(left: Pen, right: Pen, step: int, lam: int) -> str:
        finished, slopes = [], []
        for method, style in RUNNERS.items():
            betas, gaps = run(method, lam)
            gap = gaps[: step + 1]
            if (gap <= FINISH).any():
                gap = gap[: np.argmax(gap <= FINISH) + 1].clip(min=FINISH)
                finished.append((len(gap) - 1, style.label))
            left.line(np.arange(len(gap)), gap, style)
            left.points(len(gap) - 1, gap[-1], style, label=None, size=7)
            slopes.append(betas[len(gap) - 1])
        zero = np.array(slopes) == 0
        right.points(column[~zero], row[~zero], palette.DATA, label=None, size=5)
        right.points(column[zero], row[zero], palette.ACTIVE, size=11, hollow=True)
        order = ", ".join(f"{name} at step {steps}" for steps, name in sorted(finished)) or "none yet"
        zeros = dict(zip(RUNNERS, zero.sum(axis=1), strict=True))
        return (
            f"Finished: {order}. Exact zeros: {zeros['ista']} for ISTA, {zeros['subgradient']} for subgradient descent."
        )

    def names(pen: Pen) -> None:
        pen.ax.set_xticks(column[0], diabetes.MEASUREMENTS, rotation=90)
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
        {"step": Slider("step", 0, STEPS, STEPS, play=True), "lam": Choice("λ", lams, 2000)},
        start=start,
        uses=[ista],
    )


def _exactly(value: float) -> str:
    return "exactly 0" if value == 0 else number(value)
