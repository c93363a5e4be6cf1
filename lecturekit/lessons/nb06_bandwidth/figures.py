"""Choosing σ: the trade between bias and variance, leave-one-out error, and what more inputs do to a window."""

from functools import cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.other_samples import faint_fits
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, number
from lecturekit.textbook import validation

__all__ = ["bandwidth_tradeoff", "emptying_windows", "held_out_bandwidth", "motorcycle_bandwidth"]

GRID = np.linspace(0, 1, 101)
FIT_LIMITS = (-0.02, 1.02), (-0.3, 1.45)
SQUARED_BIAS = Style(palette.PURPLE, "bias²", dash="--")
VARIANCE = Style(palette.GREEN, "variance", dash=":")
TOTAL = Style(palette.BLACK, "their sum")
ON_NEW_DATA = Style(palette.VERMILION, "error on new data", dash=":")
LOWEST = Style(palette.ORANGE, marker="*", size=15)
f = datasets.wave


def bandwidth_tradeoff(**start: Any) -> Demo:
    """LLR's exact bias², variance and their sum against σ, each averaged over the queries."""
    sizes, sigmas, at = (50, 200, 1600), np.geomspace(0.01, 0.3, 36), GRID[::2]
    width = Slider("σ", 0.01, 0.3, 0.025, log=True)

    def smoother(n: int, sigma: float) -> Array:
        return lk.smoother_matrix(np.linspace(0, 1, n), at, sigma)

    def parts(S: Array) -> Array:
        """The bias², and the variance for noise of variance 1."""
        bias, variance = validation.bias_and_variance(S, f, np.linspace(0, 1, S.shape[1]), at, 1)
        return np.array([np.trapezoid(bias**2, at), np.trapezoid(variance, at)])

    curves = {n: np.array([parts(smoother(n, sigma)) for sigma in sigmas]) for n in sizes}

    def draw(fit: Pen, errors: Pen, sigma: float, n: int, noise: float, seed: int) -> str:
        (x, y), S = datasets.sample(f, n, noise, seed), smoother(n, sigma)
        fit.points(x, y, palette.DATA, size=4.5 if n <= 200 else 1.8, label=None)
        faint_fits(fit, at, S, f(x), noise, palette.LLR)
        fit.line(at, S @ y, Style(palette.NOTE, "fit to these dots", width=1.3))
        fit.line(at, S @ f(x), palette.LLR, label="mean fit")
        fit.line(GRID, f(GRID), palette.TRUTH)

        (squared_bias, variance), now = (curves[n] * [1, noise**2]).T, parts(S) * [1, noise**2]
        total = squared_bias + variance
        errors.line(sigmas, squared_bias, SQUARED_BIAS)
        errors.line(sigmas, variance, VARIANCE)
        errors.line(sigmas, total, TOTAL)
        errors.points(sigmas[total.argmin()], total.min(), LOWEST)
        _mark_sigma(errors, sigma, now.sum(), TOTAL)
        return (
            f"At σ = {width.text(sigma)}: bias² {now[0]:.5f} + variance {now[1]:.5f} = {now.sum():.5f}. "
            f"The sum is lowest, about {number(total.min(), '.2g')}, near σ = {sigmas[total.argmin()]:.3f} (the star)."
        )

    usual = {"n": 50, "noise": 0.15}
    return Demo(
        draw,
        [
            Panel("Narrow is noisy, wide is biased", "x", "y", *FIT_LIMITS),
            _error_panel("The best σ lies between", [0.01, 0.03, 0.1, 0.3], (1e-5, 0.1), "xy"),
        ],
        {
            "sigma": width,
            "n": Choice("n", sizes),
            "noise": Slider("noise", 0.05, 0.3, 0.15, step=0.01),
            "seed": Counter(),
        },
        presets={"Too narrow": usual | {"sigma": 0.01}, "Too wide": usual | {"sigma": 0.25}},
        start=start,
    )


def held_out_bandwidth(leave_one_out_error: Function | None = None, **start: Any) -> Demo:
    """Training error, the leave-one-out error of `ex.LOO`, and the error on new data, against σ."""
    n, noise, sigmas, at = 60, 0.15, np.geomspace(0.008, 0.3, 40), np.linspace(0, 1, 237)
    x = np.linspace(0, 1, n)
    smoothers = np.array([lk.smoother_matrix(x, x, sigma) for sigma in sigmas])
    score = Plugin(leave_one_out_error, validation.leave_one_out_error, (smoothers[-1], f(x)), pointwise=True)
    width = Slider("σ", 0.008, 0.3, 0.012, log=True)

    def draw(fit: Pen, errors: Pen, sigma: float, seed: int) -> str:
        y = datasets.sample(f, n, noise, seed).y
        fit.points(x, y, palette.DATA, label=None)
        fit.line(GRID, f(GRID), palette.TRUTH)
        fit.line(at, lk.local_linear(x, y, at, sigma), palette.LLR, width=2)
        fitted = smoothers @ y
        on_new_data = noise**2 + np.mean((fitted - f(x)) ** 2, axis=1)
        errors.hline(noise**2, palette.GUIDE, label="noise v")
        errors.line(sigmas, on_new_data, ON_NEW_DATA)
        errors.line(sigmas, np.mean((y - fitted) ** 2, axis=1), palette.TRAINING_ERROR)
        choice = _draw_scores(errors, sigmas, _scores(score, smoothers, y))
        now = _draw_now(errors, score, lk.smoother_matrix(x, x, sigma), y, sigma)
        ideal = sigmas[on_new_data.argmin()]
        return f"At σ = {width.text(sigma)} {now} {choice} Knowing the truth, we would choose {ideal:.2g}."

    return Demo(
        draw,
        [
            Panel("A narrow fit copies the noise", "x", "y", *FIT_LIMITS),
            _error_panel("Training error rewards it for that", [0.008, 0.03, 0.1, 0.3], (0, 0.08), "x"),
        ],
        {"sigma": width, "seed": Counter(value=2)},
        start=start,
        uses=[score],
    )


def motorcycle_bandwidth(leave_one_out_error: Function | None = None, **start: Any) -> Demo:
    """Choosing σ for the motorcycle data, by the leave-one-out error of `ex.LOO`."""
    x, y = datasets.motorcycle()
    sigmas, at = np.geomspace(0.5, 8, 57), np.linspace(x.min(), x.max(), 201)
    estimators: dict[str, tuple[int, Function, Style]] = {
        "LLR": (1, lk.local_linear, palette.LLR),
        "Nadaraya–Watson": (0, lk.nadaraya_watson, palette.NADARAYA_WATSON),
    }
    example = lk.smoother_matrix(x, x, 2), y
    score = Plugin(leave_one_out_error, validation.leave_one_out_error, example, pointwise=True)
    width = Slider("σ (ms)", 0.5, 8.0, 4.0, log=True)

    @cache
    def curves(degree: int) -> tuple[Array, Array]:
        smoothers = np.array([lk.smoother_matrix(x, x, sigma, degree=degree) for sigma in sigmas])
        return np.mean((y - smoothers @ y) ** 2, axis=1), _scores(score, smoothers, y)

    def draw(fit: Pen, errors: Pen, sigma: float, estimator: str) -> str:
        degree, smooth, style = estimators[estimator]
        training, held_out = curves(degree)
        fit.line(at, smooth(x, y, at, sigma), style)
        errors.line(sigmas, training, palette.TRAINING_ERROR)
        choice = _draw_scores(errors, sigmas, held_out)
        now = _draw_now(errors, score, lk.smoother_matrix(x, x, sigma, degree=degree), y, sigma)
        return f"At σ = {width.text(sigma)} ms {now} {choice}"

    return Demo(
        draw,
        [
            Panel(
                "A wide window misses the plunge",
                "time after impact (ms)",
                "head acceleration (g)",
                (0, 60),
                (-145, 85),
                share=1.3,
                backdrop=lambda pen: pen.points(x, y, palette.DATA),
            ),
            _error_panel("The data choose σ", [0.5, 1, 2, 4, 8], (0, 1800), "x", "σ (ms)", "mean squared error (g²)"),
        ],
        {"sigma": width, "estimator": Choice("estimator", list(estimators))},
        start=start,
        uses=[score],
    )


def emptying_windows(**start: Any) -> Demo:
    """Uniformly random points and queries in the cube [0, 1]^d, and the share of windows that hold no point."""
    sizes, dimensions, queries = (100, 1000, 10_000), np.arange(1, 21), 200
    edges = np.linspace(0, 2.6, 79)
    rng = np.random.default_rng(0)
    squares = np.zeros((queries, max(sizes)), dtype=np.float32)
    nearest, histograms = np.empty((len(sizes), len(dimensions), queries)), []
    for i in range(len(dimensions)):  # each new coordinate adds its term to every squared distance
        squares += np.square(rng.random((queries, 1), np.float32) - rng.random(max(sizes), np.float32))
        nearest[:, i] = np.sqrt([squares[:, :n].min(axis=1) for n in sizes])
        histograms.append(np.histogram(np.sqrt(squares[:, :200]), edges, density=True)[0])

    def draw(distances: Pen, shares: Pen, d: int, delta: float, n: int) -> str:
        closest = nearest[sizes.index(n)]
        empty, typical = 100 * (closest >= delta).mean(axis=1), np.median(closest[d - 1])
        distances.span(0, delta, palette.WINDOW)
        distances.band(edges.repeat(2)[1:-1], 0, histograms[d - 1].repeat(2), palette.DATA, label="all points")
        distances.vline(typical, Style(palette.VERMILION, "nearest point (median)"))
        shares.line(dimensions, empty, Style(palette.BLACK))
        shares.points(d, empty[d - 1], palette.ACTIVE, size=10)
        distances.handle(delta, 1.9, "the window's radius", lambda x, y: {"delta": x})
        shares.handle(d, empty[d - 1], "the number of inputs", lambda x, y: {"d": x})
        return (
            f"With d = {d} and n = {n:,}, {empty[d - 1]:.0f}% of {queries} random windows of radius {delta:.2f} are "
            f"empty. The nearest point is typically {typical:#.2g} away, and each input only runs from 0 to 1."
        )

    return Demo(
        draw,
        [
            Panel("Every point moves far away", "distance from the query", "density", (-0.03, 2.6), (0, 2.1)),
            Panel(
                "So the windows empty",
                "number of inputs d",
                "empty windows (%)",
                (0.5, 20.5),
                (-4, 104),
                backdrop=lambda pen: pen.ax.set_xticks([1, 5, 10, 15, 20]),
            ),
        ],
        {
            "d": Slider("inputs d", 1, 20, 8),
            "delta": Slider("radius δ", 0.05, 1.0, 0.3, step=0.01),
            "n": Choice("n", sizes, 1000),
        },
        start=start,
    )


def _error_panel(
    title: str, ticks: list[float], ylim: tuple[float, float], log: str, x: str = "σ", y: str = "mean squared error"
) -> Panel:
    xlim = ticks[0] / 1.07, ticks[-1] * 1.07
    return Panel(title, x, y, xlim, ylim, log, backdrop=lambda pen: pen.ax.set_xticks(ticks))


def _scores(score: Plugin, smoothers: Array, y: Array) -> Array:
    return score.sweep(np.arange(len(smoothers)), lambda g, i: g(smoothers[int(i)], y))


def _draw_scores(pen: Pen, sigmas: Array, scores: Array) -> str:
    pen.line(sigmas, scores, palette.HELD_OUT_ERROR)
    if not np.isfinite(scores).any():
        return "No σ has a finite score."
    best = np.nanargmin(scores)
    pen.points(sigmas[best], scores[best], LOWEST)
    return f"Leave-one-out chooses σ = {sigmas[best]:.2g} (the star)."


def _draw_now(pen: Pen, score: Plugin, S: Array, y: Array, sigma: float) -> str:
    training, held_out = float(np.mean((y - S @ y) ** 2)), score(S, y)
    pen.points(sigma, training, palette.TRAINING_ERROR, size=8, label=None)
    _mark_sigma(pen, sigma, held_out, palette.HELD_OUT_ERROR)
    form = ",.0f" if training > 10 else ".4f"
    return f"the training error is {number(training, form)} and the leave-one-out error {number(held_out, form)}."


def _mark_sigma(pen: Pen, sigma: float, error: float, style: Style) -> None:
    pen.vline(sigma, palette.GUIDE)
    pen.points(sigma, error, style, size=8, label=None)
    pen.handle(sigma, error, "the bandwidth σ", lambda x, y: {"sigma": x})
