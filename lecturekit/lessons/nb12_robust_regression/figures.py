"""Robust regression: one outlier, the reweighting loop, leverage, a sandbox, EM, and LOWESS."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import with_ones
from lecturekit.live import Choice, Demo, Panel, Pen, Plugin, Points, Slider, Style, number
from lecturekit.live.controls import Pairs
from lecturekit.textbook import robust
from lecturekit.textbook.least_squares import fit_polynomial

__all__ = ["lowess_weights", "mixture_steps", "robust_leverage", "robust_outlier", "robust_sandbox", "robust_steps"]

WEIGHTS: dict[str, tuple[Function, Style]] = {
    "Huber": (robust.huber, palette.HUBER),
    "bisquare": (robust.bisquare, palette.BISQUARE),
}
STARTS = "least squares", "robust"
YEARS, CALLS, SHARES = (1949, 1974), (-40, 230), (-0.04, 1.06)
EM_STEPS = 25

# F. J. Anscombe (1973), "Graphs in statistical analysis", The American Statistician 27(1), 17–21.
SHARED_X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
ANSCOMBE = {
    "I": (SHARED_X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
    "II": (SHARED_X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]),
    "III": (SHARED_X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
    "IV": ([8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8], [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89]),
}


def robust_outlier(phi: Function | None = None, **start: Any) -> Demo:
    """Twenty points near a line, and one that moves. `phi` is the student's weight function, from `ex.PHI`."""
    u, ends = np.linspace(-21, 21, 281), np.array([-0.5, 10.5])
    own, weights = _with_own_weight(phi)
    clean_x = np.linspace(0, 10, 20)
    clean_y = 2 + clean_x + 1.3 * np.random.default_rng(11).standard_normal(20)

    def draw(left: Pen, right: Pen, across: float, height: float) -> str:
        x, y = np.append(clean_x, across), np.append(clean_y, height)
        X = with_ones(x)
        plain = fit_polynomial(x, y, 1)
        _line(left, ends, plain, palette.LEAST_SQUARES)
        left.points(across, height, palette.ACTIVE, label="moving point", size=9)
        left.handle(across, height, "the moving point", lambda x, y: {"across": x, "height": y})
        readings = [f"least squares {number(plain[1])} (1)"]
        for weight, style in weights:
            curve = weight(u)
            right.line(u, curve, style)
            if not np.all(curve >= 0):
                readings.append(f"and none for {style.label}, which gives negative or undefined weights")
                continue
            theta = robust.reweighted_fit(X, y, plain, _guarded(weight), 15)
            _line(left, ends, theta, style)
            scaled = _scaled(y - X @ theta)
            miss, share = scaled[-1], weight(scaled)[-1]
            right.points(np.clip(miss, -21, 21), share, style, label=None, size=9)
            readings.append(f"{style.label} {number(theta[1])} ({number(share)})")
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
    loop = _loop(reweighted_fit)

    def draw(left: Pen, right: Pen, steps: int, weight: str) -> str:
        phi, style = WEIGHTS[weight]
        theta = loop(X, y, first, phi, steps)
        r = y - X @ theta
        scale = robust.robust_scale(r)
        w = phi(r / scale)
        left.line(year, X @ theta, style)
        _weighted_points(left, year, y, w)
        right.segments(year, 0, year, w, color=style.color, width=7)
        return (
            f"After round {steps} the slope is {number(theta[1])} million calls a year, and the scale s is "
            f"{number(scale, '.1f')}. Years with a weight below 0.2 for the next round: {np.sum(w < 0.2)}."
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
        {"steps": Slider("rounds", 0, 30, 10, play=True), "weight": Choice("φ", list(WEIGHTS), "bisquare")},
        presets={"Start": {"steps": 0}, "End": {"steps": 30}},
        start=start,
        uses=[loop],
    )


def robust_leverage(reweighted_fit: Function | None = None, **start: Any) -> Demo:
    """The loop on the star data, from two starts. `reweighted_fit` is the student's, from `ex.REWEIGHT`."""
    (x, y), ends, loop = datasets.stars(), np.array([3.4, 4.7]), _loop(reweighted_fit)
    X, giants = with_ones(x), x < 3.6
    firsts = {begin: _first(x, y, begin) for begin in STARTS}

    def draw(left: Pen, right: Pen, begin: str, weight: str, steps: int) -> str:
        phi, style = WEIGHTS[weight]
        theta = loop(X, y, firsts[begin], phi, steps)
        w = phi(_scaled(y - X @ theta))
        if begin == "robust":
            _line(left, ends, firsts[begin], palette.GUIDE, label="robust start", width=1.6)
        _line(left, ends, theta, style)
        _weighted_points(left, x, y, w)
        right.points(x, w, color=style.color, size=6, alpha=0.7)
        share = w[giants].mean()
        return (
            f"After round {steps} from the {begin.replace(' ', '-')} start, the {weight} slope is "
            f"{number(theta[1], '+.2f')}. The four giants have a mean weight of {number(share)}: they are "
            f"{'trusted' if share > 0.5 else 'discounted'}."
        )

    def sky(pen: Pen) -> None:
        _line(pen, ends, firsts["least squares"], palette.LEAST_SQUARES)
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
            Panel("A captured line trusts its captors", "log temperature", "weight", (3.4, 4.7), SHARES),
        ],
        {
            "begin": Choice("start", STARTS),
            "weight": Choice("φ", list(WEIGHTS), "bisquare"),
            "steps": Slider("rounds", 0, 12, 12, play=True),
        },
        presets={
            "Bisquare, robust start": {"begin": "robust", "weight": "bisquare", "steps": 12},
            "Huber, robust start": {"begin": "robust", "weight": "Huber", "steps": 12},
        },
        start=start,
        uses=[loop],
    )


def robust_sandbox(reweighted_fit: Function | None = None, phi: Function | None = None, **start: Any) -> Demo:
    """Least squares and the robust fits, on points to drag, add and remove. From `ex.REWEIGHT` and `ex.PHI`."""
    loop, (own, weights), ends = _loop(reweighted_fit), _with_own_weight(phi), np.array([0.0, 20.0])
    tables = {f"Anscombe {name}": tuple(zip(x, y, strict=True)) for name, (x, y) in ANSCOMBE.items()}

    def draw(pen: Pen, points: Pairs, begin: str, steps: int) -> str:
        x, y = np.array(points).T
        pen.sandbox("points", points)
        if np.ptp(x) < 0.1:
            pen.points(x, y, palette.DATA, size=8)
            return "The points share one x, so they say nothing of a slope. Drag one aside, or click to add one."
        X, first = with_ones(x), _first(x, y, begin)
        plain = fit_polynomial(x, y, 1)
        with np.errstate(all="ignore"):
            fits = {style: loop(X, y, first, _guarded(weight), steps) for weight, style in weights}
            w = _guarded(robust.bisquare)(_scaled(y - X @ fits[palette.BISQUARE]))
        _line(pen, ends, plain, palette.LEAST_SQUARES, width=4)
        for style, theta in fits.items():
            _line(pen, ends, theta, style)
        _weighted_points(pen, x, y, w, "area shows bisquare weight")
        slopes = ", ".join(f"{style.label} {number(theta[1])}" for style, theta in fits.items())
        return (
            f"Slopes: least squares {number(plain[1])}, {slopes}. "
            f"The bisquare gives {np.sum(w < 0.2)} of the {len(x)} points a weight below 0.2."
        )

    return Demo(
        draw,
        Panel("Robust fits follow the majority, until leverage captures them", "x", "y", (0, 20), (0, 15)),
        {
            "points": Points("data", tables["Anscombe III"], least=3, most=40),
            "begin": Choice("start", STARTS),
            "steps": Slider("rounds", 0, 20, 20, play=True),
        },
        presets={name: {"points": table, "begin": "least squares", "steps": 20} for name, table in tables.items()},
        start=start,
        uses=[loop, own],
        height=400,
    )


def mixture_steps(e_step: Function | None = None, m_step: Function | None = None, **start: Any) -> Demo:
    """EM on the phone data, from the least-squares line. Its two steps are from `ex.ESTEP` and `ex.MSTEP`."""
    year, X, y, first = _phones()
    expect = Plugin(e_step, robust.e_step, (X, y, first, 10.0, 0.5, y.mean(), y.std()))
    maximise = Plugin(m_step, robust.m_step, (X, y, np.linspace(0.1, 0.9, len(y))))

    @cache
    def run(sigma: int) -> list[tuple[Any, Array, float]]:
        """The parameters, weights and log-likelihood of each step, for as long as they make sense."""
        current, states = (first, float(sigma), 0.5, y.mean(), y.std()), []
        with np.errstate(all="ignore"):
            for _ in range(EM_STEPS + 1):
                w, likelihood = expect(X, y, *current), robust.mixture_log_likelihood(X, y, *current)
                are_probabilities = np.all((w >= 0) & (w <= 1 + 1e-9))
                both_have_rows = np.sum(w > 1e-9 * w.max()) >= 2 and w.min() < 1
                if not (np.isfinite(likelihood) and are_probabilities and both_have_rows):
                    break
                states.append((current, w, likelihood))
                current = maximise(X, y, w)
        return states

    def draw(left: Pen, right: Pen, step: int, sigma: int) -> str:
        states = run(sigma)
        likelihood = [state[2] for state in states]
        right.line(np.arange(len(states)), likelihood, palette.GUIDE)
        if step >= len(states):
            left.points(year, y, palette.DATA)
            return (
                f"EM broke down at step {len(states)}: the weights are not probabilities, one source has no rows, or "
                "the parameters describe no distribution. Check the E step and the M step."
            )
        (theta, noise, p, mu, huge), w, now = states[step]
        left.band(YEARS, mu - huge, mu + huge, palette.ZONE, label="μ ± σ_huge")
        left.band(year, X @ theta - noise, X @ theta + noise, palette.MIXTURE, label="line ± σ", alpha=0.2)
        left.line(year, X @ theta, palette.MIXTURE, label=None)
        _weighted_points(left, year, y, w)
        right.line(np.arange(step + 1), likelihood[: step + 1], palette.MIXTURE)
        right.points(step, now, palette.MIXTURE, label=None, size=9)
        falls = np.flatnonzero(np.diff(likelihood[: step + 1]) < -1e-6) + 1
        verdict = f"It fell at step {falls[0]}, which correct steps never allow" if len(falls) else "It has not fallen"
        return (
            f"Step {step}: slope {number(theta[1])}, σ = {number(noise, '.1f')}, p = {number(p)}, "
            f"μ = {number(mu, '.0f')} and σ_huge = {number(huge, '.0f')}. "
            f"The log-likelihood is {number(now, '.1f')}. {verdict}."
        )

    return Demo(
        draw,
        [
            Panel("Each year is shared between two sources", "year", "calls (millions)", YEARS, CALLS, share=1.3),
            Panel("The likelihood never falls", "step", "log-likelihood ℓ", (-1, EM_STEPS + 1), (-140, -75)),
        ],
        {"step": Slider("step", 0, EM_STEPS, 10, play=True), "sigma": Choice("starting σ", (10, 30, 60))},
        presets={"Start": {"step": 0}, "End": {"step": EM_STEPS}},
        start=start,
        uses=[expect, maximise],
    )


def lowess_weights(**start: Any) -> Demo:
    """LOWESS at one query point: local weights, robust weights, and their product."""
    x, clean = datasets.sample(datasets.wave, 61, 0.06, seed=2)
    spoilt = np.isin(np.arange(61), [12, 27, 30, 32, 50])

    @lru_cache(maxsize=3)  # the three curves of a frame, which a drag of the query point leaves as they are
    def curve(lift: float, span: float, rounds: int) -> Array:
        return lk.lowess(x, clean + lift * spoilt, span, rounds)

    def draw(top: Pen, bottom: Pen, x0: float, lift: float, span: float, rounds: int) -> str:
        y, plain, fit = clean + lift * spoilt, curve(lift, span, 0), curve(lift, span, rounds)
        near = robust.nearness(x, x0, span)
        trust = robust.trust(y - curve(lift, span, rounds - 1)) if rounds else np.ones(len(x))
        top.points(x, y, palette.DATA)
        top.points(x, y, palette.ACTIVE, weights=near * trust)
        top.line(x, plain, palette.LLR)
        top.line(x, fit, palette.LOWESS)
        top.vline(x0, palette.GUIDE)
        top.handle(x0, np.interp(x0, x, fit), "the query point", lambda across, _: {"x0": across})
        bottom.band(x, 0, near, palette.WINDOW, label="local")
        bottom.segments(x, 0, x, near * trust, color=palette.BLACK, label="product", width=4)
        bottom.points(x, trust, palette.LOWESS, label="robust")
        return (
            f"At x₀ = {x0:.2f} the truth is {datasets.wave(x0):.2f}. LLR gives {np.interp(x0, x, plain):.2f} and "
            f"LOWESS {np.interp(x0, x, fit):.2f}. The five lifted points have a mean robust weight of "
            f"{trust[spoilt].mean():.2f}."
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
            "rounds": Slider("rounds", 0, 4, 3, play=True),
        },
        start=start,
        height=440,
        stacked=True,
    )


def _phones() -> tuple[Array, Array, Array, Array]:
    """The years, the design matrix with years counted from 1950, the calls, and the least-squares θ."""
    year, y = datasets.phones()
    X = with_ones(year - 1950)
    return year, X, y, fit_polynomial(year - 1950, y, 1)


def _weighted_points(pen: Pen, x: Array, y: Array, w: Array, label: str = "area shows weight") -> None:
    pen.points(x, y, palette.DATA, color=palette.NOTE, hollow=True, size=8, width=1)
    pen.points(x, y, palette.ACTIVE, weights=w, label=label, size=8)


def _line(pen: Pen, ends: Array, theta: Array, style: Style, **changes: Any) -> None:
    pen.line(ends, with_ones(ends) @ theta, style, **changes)


def _first(x: Array, y: Array, begin: str) -> Array:
    """The θ of one of the `STARTS`."""
    return robust.robust_start(x, y) if begin == "robust" else fit_polynomial(x, y, 1)


def _scaled(r: Array) -> Array:
    return r / robust.robust_scale(r)


def _loop(reweighted_fit: Function | None) -> Plugin:
    example = with_ones(np.arange(5.0)), np.array([1.0, 3, 2, 9, 6]), np.array([0.5, 1]), robust.huber, 1
    return Plugin(reweighted_fit, robust.reweighted_fit, example)


def _with_own_weight(phi: Function | None) -> tuple[Plugin, list[tuple[Function, Style]]]:
    """The student's φ, and it together with the two standard ones."""
    own = Plugin(phi, robust.phi, (np.linspace(-21, 21, 15),))
    return own, [*WEIGHTS.values(), (own, Style(palette.PURPLE, "your φ" if own.function else "Cauchy", width=1.8))]


def _guarded(phi: Function) -> Function:
    """φ for points that may be put anywhere, so that the plain loop always has a line to find.

    If half of them lie exactly on a line, s is 0, and they get u = 0 in place of 0/0. If φ leaves weight on only one
    x, a trace of weight on the others settles the slope.
    """
    return lambda u: phi(np.where(np.isnan(u), 0, u).clip(-1e6, 1e6)) + 1e-6
