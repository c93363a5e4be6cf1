"""Ridge: a cure for a singular XᵀX, its path, and its Gaussian prior."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Function
from lecturekit.lessons.common import diabetes, palette
from lecturekit.lessons.common.captions import rms
from lecturekit.lessons.common.drawing import with_ones, zero_line
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, number
from lecturekit.textbook import penalties
from lecturekit.textbook.bases import gaussian_design

__all__ = ["ridge_paths", "ridge_prior", "ridge_wide"]

ZERO = 1e-9  # where an eigenvalue of 0 is drawn on a logarithmic axis


def ridge_wide(ridge_solution: Function | None = None, **start: Any) -> Demo:
    """Twelve points and up to 80 Gaussian bumps. `ridge_solution` is the student's, from `ex.RIDGE`."""
    solve, grid = _plugin(ridge_solution), np.linspace(0, 1, 161)
    x, y = datasets.sample(datasets.wave, 12, 0.15, seed=1)
    truth = datasets.wave(grid)

    def draw(left: Pen, right: Pen, m: int, lam: float, other: int) -> str:
        centres = np.linspace(0, 1.07, m)  # lopsided: a symmetric X would lose rank early, at m = 11
        X, on_grid = gaussian_design(x, centres, 0.06), gaussian_design(grid, centres, 0.06)
        _, s, vt = np.linalg.svd(X, full_matrices=False)
        order, zeros = np.arange(1, m + 2), m + 1 - len(s)
        lifted = np.linalg.eigvalsh(X.T @ X + np.diag(lam * (order > 1)))[::-1]
        right.points(order, lifted, palette.RIDGE, label="XᵀX + λP", size=7)
        right.points(order, np.append(s**2, np.full(zeros, ZERO)), palette.LEAST_SQUARES, label="XᵀX", size=4)

        plain = lk.least_squares(X[:, 1:], y).predict(on_grid[:, 1:])
        if zeros:
            wander = np.random.default_rng(other).standard_normal(m + 1) * 20 / np.sqrt(m)
            wander -= vt.T @ (vt @ wander)  # what is left has X·wander = 0, so it changes no residual
            another = plain + on_grid @ wander
            left.line(grid, another, palette.LEAST_SQUARES, label="another exact fit", width=1.2, dash=":")
            left.line(grid, plain, palette.LEAST_SQUARES, label="smallest exact fit", width=1.8)
            state = f"{zeros} of its {m + 1} eigenvalues {'is' if zeros == 1 else 'are'} 0"
            misses = (
                f"{rms(plain - truth, '.2f')} for the smallest exact fit, {rms(another - truth, '.2f')} for the other"
            )
        else:
            left.line(grid, plain, palette.LEAST_SQUARES, width=1.8)
            state, misses = "no eigenvalue is 0", f"{rms(plain - truth, '.2f')} for least squares"
        left.line(grid, truth, palette.TRUTH)
        fit = on_grid @ solve(X, y, lam)
        left.line(grid, fit, palette.RIDGE)
        left.points(x, y, palette.ACTIVE, label="data")
        return (
            f"XᵀX has rank {len(s)}: {state}. The root mean square distance from the truth is {misses}, and "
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
        presets={
            "Few columns": {"m": 8, "lam": 1.0},
            "Tiny λ": {"m": 40, "lam": 1e-5},
            "Huge λ": {"m": 40, "lam": 1e3},
        },
        start=start,
        uses=[solve],
    )


def ridge_paths(ridge_solution: Function | None = None, **start: Any) -> Demo:
    """The diabetes slopes and errors against λ. The dots and the training error come from `ridge_solution`."""
    solve, lams = _plugin(ridge_solution), np.geomspace(0.01, 1e5, 141)
    penalty = Slider("λ", 0.01, 1e5, 1.0, step=0.05, log=True)
    samples = {n: diabetes.standardised(n) for n in (40, 100, 442)}
    paths = {n: lk.ridge_path(x, y, lams) for n, (x, y) in samples.items()}

    def draw(left: Pen, right: Pen, lam: float, n: int) -> str:
        (x, y), path = samples[n], paths[n]
        diabetes.draw_slopes(left, lams, path.coefs)
        training = np.mean((y[:, None] - path.intercepts - x @ path.coefs.T) ** 2, axis=0)
        right.line(lams, training, palette.TRAINING_ERROR)
        right.line(lams, path.errors, palette.HELD_OUT_ERROR)
        right.points(path.lam, path.errors.min(), palette.ACTIVE, marker="*", size=14)
        for pen in (left, right):
            pen.vline(lam, palette.GUIDE)
        X = with_ones(x)
        theta = solve(X, y, lam)
        error, held_out = np.mean((y - X @ theta) ** 2), lk.ridge_path(x, y, [lam]).errors[0]
        left.points(lam, theta[1:], palette.ACTIVE, size=5)
        right.points(lam, [error, held_out], palette.ACTIVE, size=7)
        right.handle(lam, held_out, "the penalty λ", lambda across, _: {"lam": across})
        return (
            f"At λ = {penalty.text(lam)} the training error is {number(error, ',.0f')}, the leave-one-out error is "
            f"{held_out:,.0f}, and {np.sum(theta[1:] == 0)} of the 10 slopes are zero. The star marks the least "
            f"leave-one-out error: {path.errors.min():,.0f}, at λ = {penalty.text(path.lam)}."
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
        {"lam": penalty, "n": Choice("patients", list(paths))},
        presets={"Almost least squares": {"lam": 0.01, "n": 40}, "Almost flat": {"lam": 1e5, "n": 40}},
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
        peak = plain.coef[0] * (x @ x) / (x @ x + lam)
        verdict = "at the posterior's peak" if abs(theta[1] - peak) < 0.005 else f"but the peak is at {number(peak)}"
        return (
            f"λ = σ²/τ² = {number(lam, '.3g')}. The likelihood peaks at the least-squares slope, "
            f"{number(plain.coef[0])}, and the prior at 0. The ridge slope is {number(theta[1])}, {verdict}."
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
        presets={
            "Vague prior": {"tau": 10.0, "sigma": 1.0, "n": 10, "seed": 0},
            "Plenty of data": {"tau": 0.5, "sigma": 1.0, "n": 200, "seed": 0},
        },
        start=start,
        uses=[solve],
    )


def _plugin(ridge_solution: Function | None) -> Plugin:
    return Plugin(ridge_solution, penalties.ridge_solution, (with_ones(np.arange(4.0)), np.array([1.0, 3, 2, 5]), 1.0))
