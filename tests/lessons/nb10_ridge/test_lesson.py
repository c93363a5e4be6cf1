"""The lesson's numbers and tours, in order, against scikit-learn and plain algebra."""

import nbformat
import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit.course import files
from tests.lessons.following import number_after, printed
from tests.lessons.quoted import quoted

X, Y = datasets.diabetes()


def curve(demo, label):
    return next(mark.xy for mark in demo.marks[0] if mark.style.label == label).T


def test_the_directions_that_noise_leaves_free():
    output = printed("10-03")
    unknowns, rank = 101, int(number_after("rank", output))
    assert f"({unknowns}, {unknowns})" in output
    assert number_after("residual:", output) == 0
    quoted("10", f"{rank} equations in {unknowns} unknowns", f"there are {unknowns - rank} independent")


def test_the_wide_figure_draws_the_exact_fit_that_least_squares_returns():
    demo, (x, y) = demos.ridge_wide(), datasets.sample(datasets.wave, 12, 0.15, seed=1)
    (grid, smallest), (_, other) = curve(demo, "smallest exact fit"), curve(demo, "another exact fit")
    bumps, on_grid = (np.exp(-0.5 * ((at[:, None] - np.linspace(0, 1.07, 40)) / 0.06) ** 2) for at in (x, grid))
    assert smallest == pytest.approx(LinearRegression().fit(bumps, y).predict(on_grid))
    assert np.interp(x, grid, other) == pytest.approx(y, abs=0.01)

    ridge = Ridge(1.0).fit(bumps, y).predict(on_grid)
    a, b, c = (f"{np.sqrt(np.mean((fit - datasets.wave(grid)) ** 2)):.2f}" for fit in (smallest, other, ridge))
    quoted("10", f"is {a}, against {b} for the first", f"reaches {c}", "29, since the rank is only 12")
    assert f"{a} for the smallest exact fit, {b} for the other, and {c} for ridge" in demo.caption
    assert "rank 12: 29 of its 41" in demo.caption

    demo.set(m=12)
    assert "1 of its 13 eigenvalues is 0" in demo.caption
    demo.set(**demo.presets["Tiny λ"])
    assert curve(demo, "ridge")[1] == pytest.approx(smallest, abs=1e-3)
    demo.set(**demo.presets["Huge λ"])
    assert curve(demo, "ridge")[1] == pytest.approx(y.mean(), abs=0.01)


def test_the_tour_of_the_path():
    x, y, demo = StandardScaler().fit_transform(X[:40]), Y[:40], demos.ridge_paths()
    plain, best = RidgeCV([0.01]).fit(x, y), RidgeCV(np.geomspace(0.01, 1e5, 141)).fit(x, y)
    training, held_out = f"{np.mean((y - plain.predict(x)) ** 2):,.0f}", f"{-plain.best_score_:,.0f}"
    quoted(
        "10",
        f"reach {plain.coef_.min():.0f} and {plain.coef_.max():+.0f}",
        f"The training error is {training}, but the leave-one-out error is {held_out}",
        rf"near $\lambda = {best.alpha_:.0f}$",
        f"falls by a third, to {-best.best_score_:,.0f}",
    )
    assert best.best_score_ / plain.best_score_ == pytest.approx(2 / 3, abs=0.02)
    demo.set(**demo.presets["Almost least squares"])
    assert f"training error is {training}, the leave-one-out error is {held_out}" in demo.caption
    demo.drag(0, best.alpha_, 3000)
    assert f"leave-one-out error is {-best.best_score_:,.0f}" in demo.caption
    demo.set(**demo.presets["Almost flat"])
    assert "0 of the 10 slopes are zero" in demo.caption


def test_the_test_patients_have_no_say_in_the_scaling(capsys):
    (cell,) = (cell for cell in nbformat.read(files.SOURCE / "10_ridge.ipynb", 4).cells if cell.id == "10-18")
    names = {"np": np, "lk": lk, "datasets": datasets}
    exec(cell.source, names)
    model = make_pipeline(StandardScaler(), Ridge(names["path"].lam)).fit(X[:40], Y[:40])
    assert f"error {np.mean((Y[40:] - model.predict(X[40:])) ** 2):,.0f} on" in capsys.readouterr().out


def test_plenty_of_data_outvotes_the_prior():
    x, demo = np.linspace(-1, 1, 200), demos.ridge_prior(sigma=2.0, seed=3)
    y = 3 + 2 * x + np.random.default_rng(0).standard_normal(200)
    quoted("10", f"it is {x @ y / (x @ x + 4):.2f}, against {x @ y / (x @ x):.2f} for least squares")
    demo.set(**demo.presets["Plenty of data"])
    assert f"ridge slope is {x @ y / (x @ x + 4):.2f}, at the posterior's peak" in demo.caption


def test_a_wrong_ridge_is_not_said_to_be_at_the_peak():
    demo = demos.ridge_prior(lambda X, y, lam: np.linalg.lstsq(X, y)[0])
    assert "ridge slope is 1.71, but the peak is at 0.86" in demo.caption
