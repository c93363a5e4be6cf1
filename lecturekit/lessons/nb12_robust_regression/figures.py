"""Robust regression: one outlier, the reweighting loop, leverage, EM, and LOWESS."""

from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import parameters, with_ones
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Slider, Style
from lecturekit.regression.linear import log_normal

__all__ = ["lowess_weights", "mixture_steps", "robust_leverage", "robust_outlier", "robust_steps"]

WEIGHTS: dict[str, tuple[Function, Style]] = {
    "Huber": (lk.huber_weight, palette.HUBER),
    "bisquare": (lk.bisquare_weight, palette.BISQUARE),
}
YEARS, CALLS, SHARES = (1949, 1974), (-40, 230), (-0.04, 1.06)
EM_STEPS = 25


def robust_outlier(phi: Function | None = None, **start: Any) -> Demo:
    """Twenty points near a line, and one that moves. `phi` is the student's weight function, from `ex.PHI`."""
    u, ends = np.linspace(-21, 21, 281), np.array([-0.5, 10.5])
    own = Plugin(phi, _cauchy, (u,))
    weights = WEIGHTS | {"own": (own, Style(palette.PURPLE, "your φ" if own.function else "Cauchy", width=1.8))}
    clean_x = np.linspace(0, 10, 20)
    clean_y = 2 + clean_x + 1.3 * np.random.default_rng(11).standard_normal(20)

    def draw(left: Pen, right: Pen, across: float, height: float) -> str:
        x, y = np.append(clean_x, across), np.append(clean_y, height)
        plain = lk.least_squares(x, y)
        left.line(ends, plain.predict(ends), palette.LEAST_SQUARES)
        left.points(across, height, palette.ACTIVE, label="moving point", size=9)
        readings = [f"least squares {plain.coef[0]:z.2f} (1)"]
        for weight, style in weights.values():
            curve = weight(u)
            right.line(u, curve, style)
            if np.any(curve < 0):
                readings.append(f"and none for {style.label}, which gives negative weights")
                continue
            fit = lk.robust_regression(x, y, weight, "least_squares", tol=3e-3, max_steps=200)
            left.line(ends, fit.predict(ends), style)
            miss = (height - fit.intercept - fit.coef[0] * across) / fit.scale
            right.points(np.clip(miss, -21, 21), fit.weights[-1], style, label=None, size=9)
            readings.append(f"{style.label} {fit.coef[0]:z.2f} ({fit.weights[-1]:.2f})")
        return f"The true slope is 1. Fitted slopes, with the moving point's weight: {', '.join(readings)}."

    return Demo(
        draw,
        [
            Panel(
                "One point can drag least squares",
                "x",
                "y",
                (-0.5, 10.5),
                (-11, 16),
                share=1.3,
                backdrop=lambda pen: pen.points(clean_x, clean_y, palette.DATA),
            ),
            Panel(
                "A bad fit earns a small weight",
                "scaled residual u",
                "weight φ(u)",
                (-22, 22),
                SHARES,
                backdrop=lambda pen: pen.hline(1, palette.LEAST_SQUARES),
            ),
        ],
        {
            "height": Slider("its y", -10.0, 15.0, -4.0, step=0.25),
            "across": Slider("its x", 0.0, 10.0, 9.0, step=0.1),
        },
        presets={
            "On the line": {"across": 9.0, "height": 11.0},
            "Far below": {"across": 9.0, "height": -10.0},
            "Mid-range": {"across": 5.0, "height": -10.0},
        },
        start=start,
        uses=[own],
    )


def robust_steps(reweighted_fit: Function | None = None, **start: Any) -> Demo:
    """The loop on the phone data, round by round. `reweighted_fit` is the student's, from `ex.REWEIGHT`."""
    year, X, y, first = _phones()
    loop = Plugin(reweighted_fit, _reweighted, (X, y, first, lk.huber_weight, 1))

    def draw(left: Pen, right: Pen, steps: int, weight: str) -> str:
        phi, style = WEIGHTS[weight]
        theta = loop(X, y, first, phi, steps)
        r = y - X @ theta
        scale = np.median(np.abs(r)) / 0.6745
        w = phi(r / scale)
        left.line(year, X @ theta, style)
        _weighted_points(left, year, y, w)
        right.segments(year, 0, year, w, color=style.color, width=7)
        return (
            f"After round {steps} the slope is {theta[1]:.2f} million calls a year, and the scale s is {scale:.1f}. "
            f"Years with a weight below 0.2 for the next round: {np.sum(w < 0.2)}."
        )

    return Demo(
        draw,
        [
            Panel(
                "Each refit frees the line a little more",
                "year",
                "calls (millions)",
                YEARS,
                CALLS,
                share=1.2,
                backdrop=lambda pen: pen.line(year, X @ first, palette.LEAST_SQUARES),
            ),
            Panel("The wild years lose their weight", "year", "weight", YEARS, (0, 1.06)),
        ],
        {"steps": Slider("rounds", 0, 30, 10), "weight": Choice("φ", list(WEIGHTS), "bisquare")},
        presets={"Start": {"steps": 0}, "End": {"steps": 30}},
        start=start,
        uses=[loop],
    )


def robust_leverage(**start: Any) -> Demo:
    """The star data, where the start decides what reweighting finds."""
    (x, y), ends = datasets.stars(), np.array([3.4, 4.7])
    starts, giants = {"least squares": "least_squares", "robust": "robust"}, x < 3.6
    fits = {(w, s): lk.robust_regression(x, y, w.lower(), starts[s]) for w in WEIGHTS for s in starts}

    def draw(left: Pen, right: Pen, begin: str, weight: str) -> str:
        fit, style = fits[weight, begin], WEIGHTS[weight][1]
        left.line(ends, fit.predict(ends), style)
        _weighted_points(left, x, y, fit.weights)
        right.points(x, fit.weights, color=style.color, size=6, alpha=0.7)
        return (
            f"From the {begin.replace(' ', '-')} start, the {weight} slope is {fit.coef[0]:+.2f}, and the four giants "
            f"have a mean weight of {fit.weights[giants].mean():.2f}."
        )

    def sky(pen: Pen) -> None:
        pen.line(ends, lk.least_squares(x, y).predict(ends), palette.LEAST_SQUARES)
        pen.text(3.55, 6.1, "four giants")

    return Demo(
        draw,
        [
            Panel(
                "Far-out points can capture the line",
                "log temperature",
                "log light intensity",
                (3.4, 4.7),
                (3.6, 6.6),
                share=1.2,
                backdrop=sky,
            ),
            Panel("The start decides who is trusted", "log temperature", "final weight", (3.4, 4.7), SHARES),
        ],
        {"begin": Choice("start", list(starts)), "weight": Choice("φ", list(WEIGHTS), "bisquare")},
        start=start,
    )


def mixture_steps(e_step: Function | None = None, m_step: Function | None = None, **start: Any) -> Demo:
    """EM on the phone data, from the least-squares line. Its two steps are from `ex.ESTEP` and `ex.MSTEP`."""
    year, X, y, first = _phones()
    expect = Plugin(e_step, _expect, (X, y, first, 10.0, 0.5, y.mean(), y.std()))
    maximise = Plugin(m_step, _maximise, (X, y, np.linspace(0.1, 0.9, len(y))))
    widths = 10, 30, 60

    @cache
    def run(sigma: int) -> list[tuple[Any, Array, float]]:
        """The parameters, weights and log-likelihood of each step, for as long as they make sense."""
        current, states = (first, float(sigma), 0.5, y.mean(), y.std()), []
        with np.errstate(all="ignore"):
            for _ in range(EM_STEPS + 1):
                w, likelihood = expect(X, y, *current), np.logaddexp(*_log_terms(X, y, *current)).sum()
                if not (np.isfinite(likelihood) and w.any() and np.all((w >= 0) & (w <= 1 + 1e-9))):
                    break
                states.append((current, w, likelihood))
                current = maximise(X, y, w)
        return states

    for width in widths:
        with suppress(Exception):  # it is raised again, and shown, in the frame that needs it
            run(width)

    def draw(left: Pen, right: Pen, step: int, sigma: int) -> str:
        states = run(sigma)
        likelihood = [state[2] for state in states]
        right.line(np.arange(len(states)), likelihood, palette.GUIDE)
        if step >= len(states):
            left.points(year, y, palette.DATA)
            return (
                f"EM broke down at step {len(states)}: the weights are not probabilities, or the parameters describe "
                "no distribution. Check the E step and the M step."
            )
        (theta, noise, p, mu, huge), w, now = states[step]
        left.band(YEARS, mu - huge, mu + huge, palette.ZONE, label="μ ± σ_huge")
        left.band(year, X @ theta - noise, X @ theta + noise, palette.MIXTURE, label="line ± σ", alpha=0.2)
        left.line(year, X @ theta, palette.MIXTURE, label=None)
        _weighted_points(left, year, y, w)
        right.line(np.arange(step + 1), likelihood[: step + 1], palette.MIXTURE)
        right.points(step, now, palette.MIXTURE, label=None, size=9)
        return (
            f"Step {step}: slope {theta[1]:.2f}, σ = {noise:.1f}, p = {p:.2f}, μ = {mu:.0f} and σ_huge = {huge:.0f}. "
            f"The log-likelihood is {now:.1f}."
        )

    return Demo(
        draw,
        [
            Panel("Each year is shared between two sources", "year", "calls (millions)", YEARS, CALLS, share=1.3),
            Panel("The likelihood never falls", "step", "log-likelihood ℓ", (-1, EM_STEPS + 1), (-140, -75)),
        ],
        {"step": Slider("step", 0, EM_STEPS, 10), "sigma": Choice("starting σ", widths)},
        presets={"Start": {"step": 0}, "End": {"step": EM_STEPS}},
        start=start,
        uses=[expect, maximise],
    )


def lowess_weights(**start: Any) -> Demo:
    """LOWESS at one query point: local weights, robust weights, and their product."""
    x, clean = datasets.sample(datasets.wave, 61, 0.06, seed=2)
    spoilt = np.isin(np.arange(61), [12, 27, 30, 32, 50])

    def draw(top: Pen, bottom: Pen, x0: float, lift: float, span: float, rounds: int) -> str:
        y, i = clean + lift * spoilt, np.abs(x - x0).argmin()
        fits = {k: lk.lowess(x, y, span, k) for k in {0, max(rounds - 1, 0), rounds}}
        distance = np.abs(x - x[i])
        radius = np.sort(distance)[int(span * len(x)) - 1]
        local, robust = (1 - np.minimum(distance / radius, 1) ** 3) ** 3, np.ones(len(x))
        if rounds:
            size = np.abs(y - fits[rounds - 1])
            robust = (1 - np.minimum(size / (6 * np.median(size)), 1) ** 2) ** 2
        top.points(x, y, palette.DATA)
        top.points(x, y, palette.ACTIVE, weights=local * robust)
        top.line(x, fits[0], palette.LLR)
        top.line(x, fits[rounds], palette.LOWESS)
        top.vline(x[i], palette.GUIDE)
        bottom.band(x, 0, local, palette.WINDOW, label="local")
        bottom.segments(x, 0, x, local * robust, color=palette.BLACK, label="product", width=4)
        bottom.points(x, robust, palette.LOWESS, label="robust")
        return (
            f"At x₀ = {x[i]:.2f} the truth is {datasets.wave(x[i]):.2f}. LLR gives {fits[0][i]:.2f} and LOWESS "
            f"{fits[rounds][i]:.2f}. The five lifted points have a mean robust weight of {robust[spoilt].mean():.2f}."
        )

    def truth(pen: Pen) -> None:
        pen.line(x, datasets.wave(x), palette.TRUTH)
        pen.ax.tick_params(labelbottom=False)

    return Demo(
        draw,
        [
            Panel(
                "LLR follows the outliers; LOWESS does not", "", "y", (-0.02, 1.02), (0, 2.4), share=2, backdrop=truth
            ),
            Panel("To count, a point must be near and fit well", "x", "weight", (-0.02, 1.02), (-0.08, 1.1)),
        ],
        {
            "x0": Slider("query x₀", 0.0, 1.0, 0.5, step=0.01),
            "lift": Slider("outliers", 0.0, 1.5, 1.2, step=0.02),
            "span": Slider("span", 0.15, 0.8, 0.3, step=0.01),
            "rounds": Slider("rounds", 0, 4, 3),
        },
        start=start,
        height=440,
        stacked=True,
    )


def _phones() -> tuple[Array, Array, Array, Array]:
    """The years, the design matrix with years counted from 1950, the calls, and the least-squares θ."""
    year, y = datasets.phones()
    X = with_ones(year - 1950)
    return year, X, y, _theta(X, y, np.ones(len(y)))


def _weighted_points(pen: Pen, x: Array, y: Array, w: Array) -> None:
    pen.points(x, y, palette.DATA, hollow=True, size=8, width=1)
    pen.points(x, y, palette.ACTIVE, weights=w, label="area shows weight", size=8)


def _theta(X: Array, y: Array, w: Array) -> Array:
    return parameters(lk.least_squares(X[:, 1:], y, w))


def _cauchy(u: Array) -> Array:
    return 1 / (1 + (u / 2.385) ** 2)


def _reweighted(X: Array, y: Array, _first: Array, phi: Function, steps: int) -> Array:
    """The demo always starts from least squares, which the library finds for itself."""
    return parameters(lk.robust_regression(X[:, 1:], y, phi, "least_squares", tol=0, max_steps=steps))


def _log_terms(X: Array, y: Array, theta: Array, sigma: float, p: float, mu: float, huge: float) -> tuple[Array, Array]:
    return np.log(p) + log_normal(y - X @ theta, sigma), np.log(1 - p) + log_normal(y - mu, huge)


def _expect(X: Array, y: Array, *current: Any) -> Array:
    log_a, log_b = _log_terms(X, y, *current)
    return np.exp(log_a - np.logaddexp(log_a, log_b))


def _maximise(X: Array, y: Array, w: Array) -> tuple[Array, float, float, float, float]:
    theta, rest = _theta(X, y, w), (1 - w) / (1 - w).sum()
    mu = rest @ y
    return theta, np.sqrt(w @ (y - X @ theta) ** 2 / w.sum()), w.mean(), mu, np.sqrt(rest @ (y - mu) ** 2)
