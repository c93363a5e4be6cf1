"""Ridge: a cure for a singular XᵀX, its path, and its Gaussian prior."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.captions import rms
from lecturekit.lessons.common.drawing import parameters, with_ones, zero_line
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, number

__all__ = ["ridge_paths", "ridge_prior", "ridge_wide"]

MEASUREMENTS = ("age", "sex", "bmi", "bp", "tc", "ldl", "hdl", "tch", "ltg", "glu")
NAMED = {
    "bmi": palette.BLUE,
    "ltg": palette.GREEN,
    "tc": palette.VERMILION,
    "ldl": palette.ORANGE,
    "hdl": palette.PURPLE,
}
ZERO = 1e-9  # where an eigenvalue of 0 is drawn on a logarithmic axis


def ridge_wide(ridge_solution: Function | None = None, **start: Any) -> Demo:
    """Twelve points and up to 80 Gaussian bumps. `ridge_solution` is the student's, from `ex.RIDGE`."""
    solve, grid = _plugin(ridge_solution), np.linspace(0, 1, 161)
    x, y = datasets.sample(datasets.wave, 12, 0.15, seed=1)
    n, truth = len(x), datasets.wave(grid)

    def draw(left: Pen, right: Pen, m: int, lam: float, other: int) -> str:
        at = np.append(x, grid)  # the centres are lopsided: a symmetric X would lose rank early, at m = 11
        rows = with_ones(np.exp(-0.5 * ((at[:, None] - np.linspace(0, 1.07, m)) / 0.06) ** 2))
        X, on_grid = rows[:n], rows[n:]
        _, s, vt = np.linalg.svd(X, full_matrices=False)
        wander = np.random.default_rng(other).standard_normal(m + 1) * 20 / np.sqrt(m)
        wander -= vt.T @ (vt @ wander)  # what is left has X·wander = 0, so it changes no residual
        plain = on_grid @ (vt.T @ (vt @ (y @ X) / s**2) + wander)
        left.line(grid, plain, palette.LEAST_SQUARES, width=1.8)
        left.line(grid, truth, palette.TRUTH)

        order, zeros = np.arange(1, m + 2), m + 1 - len(s)
        lifted = np.linalg.eigvalsh(X.T @ X + np.diag(lam * (order > 1)))[::-1]
        right.points(order, lifted, palette.RIDGE, label="XᵀX + λP", size=7)
        right.points(order, np.append(s**2, np.full(zeros, ZERO)), palette.LEAST_SQUARES, label="XᵀX", size=4)
        fit = on_grid @ solve(X, y, lam)
        left.line(grid, fit, palette.RIDGE)
        left.points(x, y, palette.ACTIVE, label="data")
        state = f"{zeros} of its {m + 1} eigenvalues are 0" if zeros else "no eigenvalue is 0"
        return (
            f"XᵀX has rank {len(s)}: {state}. The root mean square distance from the truth is "
            f"{rms(plain - truth, '.2f')} for {'this' if zeros else 'the'} least-squares fit, and "
            f"{rms(fit - truth, '.2f')} for ridge."
        )

    def ticks(pen: Pen) -> None:
        pen.ax.set_yticks([ZERO, 1e-6, 1e-3, 1, 1e3], ["0", "10⁻⁶", "0.001", "1", "1000"])

    return Demo(
        draw,
        [
            Panel("Many curves fit exactly; ridge is calmer", "x", "y", (-0.02, 1.02), (-1, 2.2), share=1.45),
            Panel(
                "λ lifts the zero eigenvalues",
                "largest first",
                "eigenvalue",
                (-1, 83),
                (2e-10, 1e4),
                "y",
                backdrop=ticks,
            ),
        ],
        {
            "m": Slider("bumps m", 6, 80, 40),
            "lam": Slider("λ", 1e-5, 1e3, 1.0, step=0.05, log=True),
            "other": Counter("Another exact fit"),
        },
        presets={"Few columns": {"m": 8}, "Tiny λ": {"m": 40, "lam": 1e-5}, "Huge λ": {"m": 40, "lam": 1e3}},
        start=start,
        uses=[solve],
    )


def ridge_paths(ridge_solution: Function | None = None, **start: Any) -> Demo:
    """The diabetes slopes and errors against λ. The dots and the training error come from `ridge_solution`."""
    solve, (x, y), lams = _plugin(ridge_solution), standardised_diabetes(), np.geomspace(0.01, 1e5, 141)
    paths = {n: lk.ridge_path(x[:n], y[:n], lams) for n in (40, 100, 442)}
    training = {n: np.mean((y[:n, None] - p.intercepts - x[:n] @ p.coefs.T) ** 2, axis=0) for n, p in paths.items()}

    def draw(left: Pen, right: Pen, lam: float, n: int) -> str:
        path, X = paths[n], with_ones(x[:n])
        draw_slopes(left, lams, path.coefs)
        right.line(lams, training[n], palette.TRAINING_ERROR)
        right.line(lams, path.errors, palette.HELD_OUT_ERROR)
        right.points(path.lam, path.errors.min(), palette.ACTIVE, marker="*", size=14)
        for pen in (left, right):
            pen.vline(lam, palette.GUIDE)
        theta = solve(X, y[:n], lam)
        error, held_out = np.mean((y[:n] - X @ theta) ** 2), np.interp(np.log(lam), np.log(lams), path.errors)
        left.points(lam, theta[1:], palette.ACTIVE, size=5)
        right.points(lam, [error, held_out], palette.ACTIVE, size=7)
        return (
            f"At λ = {number(lam, ',.3g')} the training error is {error:,.0f}, the leave-one-out error is "
            f"{held_out:,.0f}, and {np.sum(theta[1:] == 0)} of the 10 slopes are zero. The star marks the least "
            f"leave-one-out error: {path.errors.min():,.0f}, at λ = {path.lam:.2g}."
        )

    return Demo(
        draw,
        [
            Panel(
                "Slopes shrink, but none stays at zero",
                "λ",
                "slope",
                (0.007, 1.4e5),
                (-65, 72),
                "x",
                backdrop=zero_line,
            ),
            Panel("Held-out error is least in between", "λ", "mean squared error", (0.007, 1.4e5), (1500, 6200), "x"),
        ],
        {"lam": Slider("λ", 0.01, 1e5, 1.0, step=0.05, log=True), "n": Choice("patients", list(paths))},
        presets={"Almost least squares": {"lam": 0.01}, "Almost flat": {"lam": 1e5}},
        start=start,
        uses=[solve],
    )


def ridge_prior(ridge_solution: Function | None = None, **start: Any) -> Demo:
    """Prior, likelihood and posterior of one slope. The posterior's peak is `ridge_solution` with λ = σ²/τ²."""
    solve, slopes, ends = _plugin(ridge_solution), np.linspace(-2, 4.5, 326), np.array([-1.1, 1.1])

    def draw(left: Pen, right: Pen, tau: float, sigma: float, n: int, seed: int) -> str:
        x = np.linspace(-1, 1, n)
        y = 3 + 2 * x + sigma * np.random.default_rng(seed).standard_normal(n)
        plain, lam = lk.least_squares(x, y), sigma**2 / tau**2
        log_prior = -0.5 * (slopes / tau) ** 2
        log_likelihood = -0.5 * (x @ x) * ((slopes - plain.coef[0]) / sigma) ** 2
        log_posterior = log_prior + log_likelihood
        left.points(x, y, palette.DATA)
        left.line(ends, plain.predict(ends), palette.LEAST_SQUARES)
        right.band(slopes, 0, np.exp(log_posterior - log_posterior.max()), palette.WINDOW, label="posterior", alpha=0.5)
        right.line(slopes, np.exp(log_prior), Style(palette.BLACK, "prior", width=1.4))
        right.line(slopes, np.exp(log_likelihood), palette.LEAST_SQUARES, label="likelihood", dash=":")
        theta = solve(with_ones(x), y, lam)
        left.line(ends, theta[0] + theta[1] * ends, palette.RIDGE)
        right.vline(theta[1], palette.RIDGE)
        return (
            f"λ = σ²/τ² = {lam:.3g}. The likelihood peaks at the least-squares slope, {plain.coef[0]:.2f}, and the "
            f"prior at 0. The ridge slope is {theta[1]:.2f}."
        )

    return Demo(
        draw,
        [
            Panel("The prior flattens the line", "x", "y", (-1.1, 1.1), (-3, 9)),
            Panel(
                "Ridge is the peak of the posterior", "slope β", "height, as a share of the peak", (-2, 4.5), (0, 1.08)
            ),
        ],
        {
            "tau": Slider("prior τ", 0.1, 10, 0.5, step=0.02, log=True),
            "sigma": Slider("noise σ", 0.3, 2.0, 1.0, step=0.05),
            "n": Slider("n", 5, 200, 10),
            "seed": Counter(),
        },
        presets={"Vague prior": {"tau": 10.0, "n": 10}, "Plenty of data": {"tau": 0.5, "n": 200}},
        start=start,
        uses=[solve],
    )


def standardised_diabetes() -> tuple[Array, Array]:
    """Each column has mean 0 and standard deviation 1."""
    x, y = datasets.diabetes()
    return (x - x.mean(axis=0)) / x.std(axis=0), y


def draw_slopes(pen: Pen, lams: Array, coefs: Array) -> None:
    """The ten diabetes slopes against λ: five by name, over the others in grey."""
    for name, slope in sorted(zip(MEASUREMENTS, coefs.T, strict=True), key=lambda pair: pair[0] in NAMED):
        pen.line(lams, slope, Style(NAMED[name], name) if name in NAMED else Style(palette.GREY, "other five", width=1))


def _plugin(ridge_solution: Function | None) -> Plugin:
    return Plugin(ridge_solution, _ridge, (with_ones(np.arange(4.0)), np.array([1.0, 3, 2, 5]), 1.0))


def _ridge(X: Array, y: Array, lam: float) -> Array:
    return parameters(lk.ridge(X[:, 1:], y, lam))
