"""Bases beside their fits: which shapes each can make, and how far one point's influence reaches."""

from typing import Any

import numpy as np

import lecturekit as lk
from lecturekit import datasets
from lecturekit.inputs import Array, Function, Index
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.captions import rms
from lecturekit.lessons.common.drawing import with_ones, zero_line
from lecturekit.live import Choice, Counter, Demo, Panel, Pen, Plugin, Slider, Style, Toggle, number
from lecturekit.textbook import bases, validation

__all__ = [
    "basis_gallery",
    "bumps_on_new_data",
    "global_and_local_bases",
    "leaky_folds",
    "sigmoid_and_tanh",
    "sum_of_bumps",
    "sum_of_powers",
    "trend_and_season",
]

GRID = np.linspace(0, 1, 201)
UNIT, HEIGHTS = (-0.02, 1.02), (-0.4, 1.5)
BASES = ["polynomial", "spline", "Gaussian", "sigmoid", "tanh", "Fourier", "Haar"]
COLOURS = palette.BLUE, palette.VERMILION, palette.GREEN, palette.PURPLE, palette.SKY
CENTRES = Style(palette.BLUE, "centres", marker="^", size=7)
NOT_FINITE = "Some entries of the design matrix are not finite numbers, so nothing can be fitted."
TARGETS: dict[str, Function] = {
    "wave": datasets.wave,
    "peak": datasets.bump,
    "steps": lambda x: 0.1 + 0.9 * (x >= 0.25) - 0.5 * (x >= 0.625),
}


def sum_of_powers(polynomial_design: Function | None = None, **start: Any) -> Demo:
    """The powers of x beside their least-squares sum. `polynomial_design` is the student's, from `ex.POWERS`."""
    x, y = datasets.sample(n=30)
    design = Plugin(polynomial_design, bases.polynomial_design, (x, 3))

    def draw(left: Pen, right: Pen, degree: int) -> str:
        return _draw_sum(left, right, design(x, degree), design(GRID, degree), y, datasets.wave)

    return Demo(
        draw,
        [Panel("The columns are curves…", "x", "φⱼ(x)", UNIT, (-0.05, 1.1)), _fit_panel("…and so is their sum", x, y)],
        {"degree": Slider("degree", 0, 15, 4)},
        start=start,
        uses=[design],
    )


def sum_of_bumps(gaussian_design: Function | None = None, **start: Any) -> Demo:
    """Gaussian bumps beside their least-squares sum. `gaussian_design` is the student's, from `ex.BUMPS`."""
    x, y = datasets.sample(datasets.bump, n=60, noise=0.06)
    design = Plugin(gaussian_design, bases.gaussian_design, (x, GRID[::50], 0.1))

    def draw(left: Pen, right: Pen, m: int, s: float) -> str:
        centres = np.linspace(0, 1, m)
        left.points(centres, -0.05, CENTRES)
        caption = _draw_sum(left, right, design(x, centres, s), design(GRID, centres, s), y, datasets.bump)
        return f"s is {s * (m - 1):.1f} times the spacing of the centres. {caption}"

    return Demo(
        draw,
        [
            Panel("Each bump covers one place", "x", "φⱼ(x)", UNIT, (-0.1, 1.1)),
            _fit_panel("Their heights are fitted", x, y, datasets.bump),
        ],
        {"m": Slider("bumps m", 2, 21, 11), "s": Slider("width s", 0.01, 0.3, 0.07, step=0.002)},
        presets={
            "Too narrow": {"m": 11, "s": 0.02},
            "Too wide": {"m": 11, "s": 0.3},
            "Too few": {"m": 4, "s": 0.2},
        },
        start=start,
        uses=[design],
    )


def bumps_on_new_data(predict_with_bumps: Function | None = None, **start: Any) -> Demo:
    """Predictions with the training centres, and with recomputed ones. `predict_with_bumps` is from `ex.PREDICT`."""
    (x, y), m, s = datasets.sample(n=60), 8, 0.1
    predict = Plugin(predict_with_bumps, bases.predict_with_bumps, (x, y, GRID[:5], m, s))
    centres = np.linspace(0, 1, m)
    fit = lk.least_squares(lk.gaussian_basis(x, centres, s), y)
    guesses = Style(palette.BLACK, "predictions", size=5.5)

    def draw(left: Pen, right: Pen, first: float, last: float) -> str:
        x_new, moved = np.linspace(first, last, 15), np.linspace(first, last, m)
        proper = fit.predict(lk.gaussian_basis(x_new, centres, s))
        kept, recomputed = predict(x, y, x_new, m, s), fit.predict(lk.gaussian_basis(x_new, moved, s))
        for pen, values, at in [(left, kept, centres), (right, recomputed, moved)]:
            pen.points(x_new, values, guesses)
            pen.points(at, -0.62, CENTRES)
            pen.handle(first, -0.62, "the start of the new range", lambda x, y: {"first": x})
            pen.handle(last, -0.62, "the end of the new range", lambda x, y: {"last": x})
        gaps = [number(np.abs(values - proper).max()) for values in (kept, recomputed)]
        return (
            f"The predictions stray from the fitted curve by up to {gaps[0]} in the first panel, and {gaps[1]} "
            "with the centres recomputed."
        )

    def backdrop(pen: Pen) -> None:
        wide = np.linspace(0, 1.5, 201)
        pen.points(x, y, palette.DATA, size=3.5)
        pen.line(wide, fit.predict(lk.gaussian_basis(wide, centres, s)), palette.LEAST_SQUARES)

    titles = "Centres kept: one curve", "Centres recomputed: another"
    return Demo(
        draw,
        [Panel(title, "x", "y", (-0.03, 1.53), (-0.8, 2.6), backdrop=backdrop) for title in titles],
        {"first": Slider("new x from", 0.0, 0.5, 0.4, step=0.01), "last": Slider("up to", 0.8, 1.5, 1.0, step=0.01)},
        presets={"The training range": {"first": 0.0, "last": 1.0}, "Beyond the data": {"first": 0.0, "last": 1.5}},
        start=start,
        uses=[predict],
    )


def basis_gallery(**start: Any) -> Demo:
    """Seven bases, each beside its fit to one of three targets."""

    def draw(left: Pen, right: Pen, basis: str, target: str, m: int) -> str:
        f = TARGETS[target]
        x, y = datasets.sample(f, n=96, noise=0.06)
        on_grid = _basis(basis, GRID, m)
        curve = lk.least_squares(_basis(basis, x, m), y).predict(on_grid)
        _columns(left, on_grid / np.abs(on_grid).max(axis=0), stacked=True)
        right.points(x, y, palette.DATA, size=3.5)
        right.line(GRID, f(GRID), palette.TRUTH)
        right.line(GRID, curve, palette.LEAST_SQUARES)
        return (
            f"With {m + 1} parameters, the {basis} basis misses the truth by {rms(curve - f(GRID))} (root mean square)."
        )

    def no_ticks(pen: Pen) -> None:
        pen.ax.set_yticks([])

    return Demo(
        draw,
        [
            Panel("The basis, one function to a row", "x", "", UNIT, (0, 1), share=0.8, backdrop=no_ticks),
            Panel("The fit inherits its character", "x", "y", UNIT, HEIGHTS),
        ],
        {
            "basis": Choice("basis", BASES, "spline"),
            "target": Choice("target", list(TARGETS)),
            "m": Slider("functions", 3, 16, 8),
        },
        presets={
            "Fourier on the wave": {"basis": "Fourier", "target": "wave", "m": 8},
            "Fourier on the peak": {"basis": "Fourier", "target": "peak", "m": 8},
            "Haar on the steps": {"basis": "Haar", "target": "steps", "m": 7},
        },
        start=start,
        height=400,
    )


def leaky_folds(k_fold_predictions: Function | None = None, **start: Any) -> Demo:
    """Cross-validation on pure noise, with columns chosen before it or inside it. The function is from `ex.KFOLD`."""
    n, K, kept = 50, 5, 5

    def best_columns(X: Array, y: Array) -> Index:
        """Those that fit y best on their own."""
        return np.argsort(np.abs(y @ X) / np.linalg.norm(X, axis=0))[-kept:]

    def fit(X: Array, y: Array, X_new: Array) -> Array:
        return X_new @ np.linalg.lstsq(X, y)[0]

    def choose_and_fit(X: Array, y: Array, X_new: Array) -> Array:
        best = best_columns(X, y)
        return fit(X[:, best], y, X_new[:, best])

    held_out = Plugin(k_fold_predictions, validation.k_fold_predictions, (with_ones(GRID), GRID, K, fit))

    def draw(left: Pen, right: Pen, columns: int, seed: int) -> str:
        noise = np.random.default_rng(seed).standard_normal((1 + columns, n))
        y, X = noise[0], noise[1:].T
        leaky, fair = held_out(X[:, best_columns(X, y)], y, K, fit), held_out(X, y, K, choose_and_fit)
        left.points(y, leaky, Style(palette.VERMILION, size=6))
        right.points(y, fair, Style(palette.BLUE, size=6))
        errors, guessing = np.mean((y - [leaky, fair]) ** 2, axis=1), np.mean(y**2)
        leaky_wins, fair_wins = errors < guessing
        if leaky_wins == fair_wins:
            claimant = "Each test" if leaky_wins else "Neither test"
        else:
            claimant = "Only the leaky test" if leaky_wins else "Only the fair test"
        return (
            f"With the best {kept} of {columns} columns, the {K}-fold error is {number(errors[0])} with the leak and "
            f"{number(errors[1])} without. Always guessing 0 scores {number(guessing)}. "
            f"{claimant} says that this noise can be predicted."
        )

    def diagonal(pen: Pen) -> None:
        pen.line([-3.2, 3.2], [-3.2, 3.2], palette.GUIDE, dash="--", label="a perfect prediction")

    titles = "Columns chosen first: a leak", "Chosen anew for each fold: fair"
    return Demo(
        draw,
        [Panel(title, "hidden y", "its prediction", (-3.2, 3.2), (-3.2, 3.2), backdrop=diagonal) for title in titles],
        {"columns": Slider("columns", kept, 1000, 1000, step=5), "seed": Counter(value=2)},
        presets={"No choice": {"columns": kept, "seed": 2}, "A thousand columns": {"columns": 1000, "seed": 2}},
        start=start,
        uses=[held_out],
    )


def global_and_local_bases(spline_design: Function | None = None, **start: Any) -> Demo:
    """Move one point, and see how far the fit changes, in bases of 16 parameters. The spline is from `ex.SPLINE`."""
    (x, y), m, far = datasets.sample(n=26, noise=0.04), 15, 0.3
    knots = np.linspace(0, 1, m - 1)[1:-1]
    which = Slider("point", 3, len(x) - 2, 10)
    spline = Plugin(spline_design, bases.spline_design, (x, knots))
    designs = {name: (with_ones(_basis(name, x, m)), with_ones(_basis(name, GRID, m))) for name in BASES}

    def dropped(across: float, up: float) -> dict[str, float]:
        point = int(np.clip(np.abs(x - across).argmin() + 1, which.low, which.high))
        return {"point": point, "lift": up - y[point - 1]}

    def draw(top: Pen, bottom: Pen, point: int, lift: float, wide: str, narrow: str) -> str:
        i, moved = point - 1, y.copy()
        moved[i] += lift
        distant, readings = np.abs(GRID - x[i]) > far, []
        bottom.span(x[i] - far, x[i] + far, palette.WINDOW, label=f"within {far}", alpha=0.18)
        top.segments(x[i], y[i], x[i], moved[i], palette.GUIDE)
        top.points(x[i], moved[i], palette.ACTIVE, size=8, label="the moved point")
        top.handle(x[i], moved[i], "the moved point", dropped)
        for name, style in [(wide, palette.LEAST_SQUARES), (narrow, Style(palette.GREEN, width=1.8, dash="--"))]:
            X, on_grid = (spline(x, knots), spline(GRID, knots)) if name == "spline" else designs[name]
            if not np.isfinite(X).all():
                return NOT_FINITE
            before, after = (on_grid @ np.linalg.lstsq(X, np.column_stack([y, moved]))[0]).T
            top.line(GRID, after, style, label=name)
            bottom.line(GRID, after - before, style, label=name)
            readings.append(f"the {name} fit by up to {number(np.abs(after - before)[distant].max(), '.3f')}")
        return f"More than {far} away from the point, moving it by {number(lift)} changes {', and '.join(readings)}."

    def data(pen: Pen) -> None:
        pen.points(x, y, palette.DATA)
        pen.ax.tick_params(labelbottom=False)

    return Demo(
        draw,
        [
            Panel("One point moves", "", "y", UNIT, (-0.5, 2.2), backdrop=data),
            Panel(
                "A global basis feels it everywhere", "x", "change in the fit", UNIT, (-0.7, 1.05), backdrop=zero_line
            ),
        ],
        {
            "point": which,
            "lift": Slider("move by", -0.6, 1.0, 1.0, step=0.02),
            "wide": Choice("global", ["polynomial", "Fourier"]),
            "narrow": Choice("local", ["spline", "Gaussian", "Haar"]),
        },
        start=start,
        uses=[spline],
        height=500,
        stacked=True,
    )


def sigmoid_and_tanh(**start: Any) -> Demo:
    """Two bases that give one fit, but only with a constant term and a doubled s."""
    (x, y), centres = datasets.sample(n=60), np.array([0.1, 0.5, 0.9])
    styles = Style(palette.SKY, "sigmoid", width=4), Style(palette.VERMILION, "tanh", width=1.6, dash="--")

    def draw(left: Pen, right: Pen, s: float, constant: bool, doubled: bool) -> str:
        curves = []
        for basis, width, style in [(lk.sigmoid_basis, s, styles[0]), (lk.tanh_basis, s * (1 + doubled), styles[1])]:
            on_grid = basis(GRID, centres, width)
            curves.append(lk.least_squares(basis(x, centres, width), y, intercept=constant).predict(on_grid))
            _lines(left, on_grid, style)
            right.line(GRID, curves[-1], style)
        gap = np.abs(curves[0] - curves[1]).max()
        return "The two fits agree to within rounding." if gap < 1e-9 else f"The two fits differ by up to {gap:.3f}."

    return Demo(
        draw,
        [
            Panel("Different functions…", "x", "φⱼ(x)", UNIT, (-1.1, 1.1)),
            _fit_panel("…can span the same curves", x, y, None),
        ],
        {
            "s": Slider("width s", 0.01, 0.15, 0.05, step=0.002),
            "constant": Toggle("constant term", True),
            "doubled": Toggle("tanh gets 2s", True),
        },
        start=start,
    )


def trend_and_season(**start: Any) -> Demo:
    """CO₂ at Mauna Loa, as a polynomial trend plus Fourier terms with a period of one year."""
    year, co2 = datasets.co2()
    years, season = np.linspace(1958, 2020, 62 * 12 + 1), np.linspace(0, 1, 101)
    powers, waves = lk.polynomial_basis(year, 6, 1980, 20), lk.fourier_basis(year, 4, 1)
    later_powers, later_waves = lk.polynomial_basis(years, 6, 1980, 20), lk.fourier_basis(years, 4, 1)
    one_year, top = lk.fourier_basis(season, 4, 1), 425

    def draw(left: Pen, right: Pen, degree: int, harmonics: int) -> str:
        X = np.hstack([powers[:, :degree], waves[:, : 2 * harmonics]])
        fit = lk.least_squares(X, co2)
        slow, fast = fit.coef[:degree], fit.coef[degree:]
        trend, cycle = fit.intercept + later_powers[:, :degree] @ slow, one_year[:, : len(fast)] @ fast
        left.line(years, trend + later_waves[:, : len(fast)] @ fast, palette.LEAST_SQUARES, width=1)
        right.points(12 * (year % 1), co2 - fit.intercept - X[:, :degree] @ slow, palette.DATA, size=2, alpha=0.5)
        right.line(12 * season, cycle, palette.LEAST_SQUARES)
        return (
            f"{X.shape[1] + 1} parameters leave residuals of {rms(co2 - fit.predict(X), '.2f')} ppmv "
            "(root mean square). "
            f"The season spans {np.ptp(cycle):.1f} ppmv, and the trend reaches {trend[-1]:.0f} in 2020"
            f"{', off the top of the figure' if trend[-1] > top else ''}."
        )

    def record(pen: Pen) -> None:
        pen.span(year[-1], 2020, palette.GUIDE, alpha=0.12, label="no data")
        pen.points(year, co2, palette.DATA, size=2)

    def months(pen: Pen) -> None:
        pen.ax.set_xticks([0, 3, 6, 9], ["Jan", "Apr", "Jul", "Oct"])

    return Demo(
        draw,
        [
            Panel("Powers carry the trend", "year", "CO₂ (ppmv)", (1957, 2020), (305, top), share=1.5, backdrop=record),
            Panel("Waves carry the season", "time of year", "CO₂ − trend (ppmv)", (0, 12), (-9, 9), backdrop=months),
        ],
        {"degree": Slider("degree", 1, 6, 2), "harmonics": Slider("harmonics", 0, 4, 2)},
        start=start,
    )


def _basis(name: str, x: Array, m: int) -> Array:
    """Columns on [0, 1] that make m + 1 parameters with an intercept. The m + 1 B-splines include it: they sum to 1."""
    centres, spacing = np.linspace(0, 1, m), 1 / (m - 1)
    match name:
        case "polynomial":
            return lk.polynomial_basis(x, m, 0.5, 0.5)
        case "spline":
            return lk.spline_basis(x, np.linspace(0, 1, m - 1))
        case "Gaussian":
            return lk.gaussian_basis(x, centres, 0.8 * spacing)
        case "sigmoid":
            return lk.sigmoid_basis(x, centres, spacing / 2)
        case "tanh":
            return lk.tanh_basis(x, centres, spacing)
        case "Fourier":
            return lk.fourier_basis(x, (m + 1) // 2, 1)[:, :m]
    return lk.haar_basis(x, m.bit_length())[:, :m]


def _fit_panel(title: str, x: Array, y: Array, f: Function | None = datasets.wave) -> Panel:
    def backdrop(pen: Pen) -> None:
        pen.points(x, y, palette.DATA)
        if f:
            pen.line(GRID, f(GRID), palette.TRUTH)

    return Panel(title, "x", "y", UNIT, HEIGHTS, backdrop=backdrop)


def _draw_sum(left: Pen, right: Pen, X: Array, on_grid: Array, y: Array, f: Function) -> str:
    """Draw the columns and their least-squares sum, and say how near that comes to `y` and to the truth `f`."""
    if not np.isfinite(X).all():
        return NOT_FINITE
    theta = np.linalg.lstsq(X, y)[0]
    _columns(left, on_grid)
    right.line(GRID, on_grid @ theta, palette.LEAST_SQUARES)
    return (
        f"X is {len(X)} × {len(theta)}. The fit misses the data by {rms(y - X @ theta)} and the truth by "
        f"{rms(on_grid @ theta - f(GRID))}, as root mean squares. "
        f"The largest |θⱼ| is {number(np.abs(theta).max(), '.2g')}."
    )


def _columns(pen: Pen, columns: Array, stacked: bool = False) -> None:
    """Each column as a curve over the grid. If `stacked`, each gets a strip of its own, the first at the top."""
    count = columns.shape[1]
    if stacked:
        columns = 1 - (np.arange(count) + 0.5 - 0.45 * columns) / count
    for j, colour in enumerate(COLOURS[:count]):
        _lines(pen, columns[:, j :: len(COLOURS)], Style(colour, width=1.6))


def _lines(pen: Pen, columns: Array, style: Style) -> None:
    """Several curves over the grid, in one stroke."""
    gapped = np.vstack([columns, np.full(columns.shape[1], np.nan)])
    pen.line(np.tile(np.append(GRID, np.nan), columns.shape[1]), gapped.T, style)
