import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex


def bumps(x, centres, s):
    return rbf_kernel(x[:, None], centres[:, None], gamma=0.5 / s**2)


def by_scikit_learn(x, y, x_new, m, s):
    centres = np.linspace(min(x), max(x), m)
    return LinearRegression().fit(bumps(x, centres, s), y).predict(bumps(x_new, centres, s))


def by_normal_equations(x, y, x_new, m, s):
    X = ex.BUMPS.reference(np.append(x, x_new), x.min() + np.ptp(x) * np.arange(m) / (m - 1), s)
    return X[len(x) :] @ ex.NORMAL.reference(X[: len(x)], y)


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.POWERS, lambda x, degree: np.vander(x, degree + 1, increasing=True)),
        (ex.POWERS, lambda x, degree: PolynomialFeatures(degree).fit_transform(x[:, None])),
        (ex.BUMPS, lambda x, centres, s: np.c_[np.ones(len(x)), bumps(x, centres, s)]),
        (ex.BUMPS, lambda x, centres, s: [[1, *np.exp(-0.5 * ((a - centres) / s) ** 2)] for a in x]),
        (ex.PREDICT, by_scikit_learn),
        (ex.PREDICT, by_normal_equations),
    ],
)
def test_other_routes(blank, route):
    assert blank.check(route).status == "correct"


def test_centres_that_follow_the_data_are_named():
    def design(x, m, s):
        return ex.BUMPS.reference(x, np.linspace(x.min(), x.max(), m), s)

    verdict = ex.PREDICT.check(lambda x, y, x_new, m, s: design(x_new, m, s) @ np.linalg.pinv(design(x, m, s)) @ y)
    assert verdict.mistake == "the centres are recomputed on the new data"


@pytest.mark.parametrize(("degree", "quoted"), [(4, "0.046"), (15, "0.069")])
def test_a_high_degree_is_further_from_the_truth(degree, quoted):
    grid, fit = np.linspace(0, 1, 201), np.polynomial.Legendre.fit(*datasets.sample(n=30), degree)
    assert f"{np.sqrt(np.mean((fit(grid) - datasets.wave(grid)) ** 2)):.3f}" == quoted
    assert f"the truth by {quoted}" in demos.sum_of_powers(degree=degree).caption


def test_a_lifted_point_moves_a_polynomial_far_away_and_a_spline_hardly():
    x, grid, lifted = np.linspace(0, 1, 26), np.linspace(0, 1, 201), np.eye(26)[9]
    far = grid[np.abs(grid - x[9]) > 0.3]
    polynomial = np.abs(np.polynomial.Legendre.fit(x, lifted, 15)(far))
    splines = SplineTransformer(n_knots=14).fit(x[:, None])
    spline = np.abs(splines.transform(far[:, None]) @ np.linalg.lstsq(splines.transform(x[:, None]), lifted)[0])
    assert polynomial[far < 0.5].max() > 0.5
    assert polynomial[far > 0.5].max() == pytest.approx(1 / 3, abs=0.04)
    assert f"{polynomial.max():.3f}, and the spline fit by up to {spline.max():.3f}" in (
        demos.global_and_local_bases().caption
    )


def test_sigmoid_and_tanh_need_a_constant_and_a_doubled_width():
    assert "agree" in demos.sigmoid_and_tanh().caption
    assert "differ by up to 0.10" in demos.sigmoid_and_tanh(doubled=False).caption
    assert "differ by up to 0.67" in demos.sigmoid_and_tanh(constant=False).caption
    x, y = datasets.sample()
    sigmoid, tanh = lk.sigmoid_basis(x, [0.2, 0.7], 0.05), lk.tanh_basis(x, [0.2, 0.7], 0.1)
    assert lk.least_squares(sigmoid, y).coef == pytest.approx(2 * lk.least_squares(tanh, y).coef)


@pytest.mark.parametrize(("degree", "miss", "forecast"), [(2, "0.80", 410), (3, "0.63", 394), (6, "0.60", 503)])
def test_the_co2_fits_that_the_lesson_quotes(degree, miss, forecast):
    year, co2 = datasets.co2()
    waves = [wave(2 * np.pi * j * year) for j in (1, 2) for wave in (np.sin, np.cos)]
    theta, (rss,), *_ = np.linalg.lstsq(np.column_stack([*waves, np.vander((year - 1990) / 30, degree + 1)]), co2)
    assert (f"{np.sqrt(rss / len(co2)):.2f}", round(theta[4:].sum())) == (miss, forecast)
    caption = demos.trend_and_season(degree=degree).caption
    assert f"residuals of {miss}" in caption
    assert f"reaches {forecast} in 2020" in caption
