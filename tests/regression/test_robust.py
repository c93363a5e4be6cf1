"""Reweighting and EM on data whose true line is known."""

from functools import partial

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import datasets
from lecturekit.textbook import robust as textbook
from tests.regression.memory import with_peak_memory

T = np.arange(15.0)
NOISE = np.random.default_rng(3).normal(0, 0.2, 15)
FITS = {
    "bisquare": lk.robust_regression,
    "huber": partial(lk.robust_regression, weight="huber"),
    "em": lk.outlier_mixture,
}
each_fit = pytest.mark.parametrize("solver", FITS.values(), ids=FITS)
each_resistant_fit = pytest.mark.parametrize("solver", [lk.robust_regression, lk.outlier_mixture])


def theta(fit):
    return np.r_[fit.intercept, fit.coef]


@pytest.mark.parametrize(
    ("weight", "norm"), [("huber", sm.robust.norms.HuberT()), ("bisquare", sm.robust.norms.TukeyBiweight())]
)
def test_the_textbook_loop_agrees_with_statsmodels_by_name_or_by_function(weight, norm):
    data = sm.datasets.stackloss.load()
    theirs = sm.RLM(data.endog, sm.add_constant(data.exog), norm).fit(tol=1e-12, maxiter=500)
    for phi in weight, norm.weights:
        fit = lk.robust_regression(data.exog, data.endog, phi, "least_squares")
        assert_allclose(theta(fit), theirs.params, rtol=1e-5)
        assert_allclose(fit.weights, theirs.weights, atol=1e-5)
        assert_allclose(fit.scale, theirs.scale, rtol=1e-5)
        assert_allclose(fit.history.loss[-1], norm.rho(theirs.sresid.to_numpy()).sum(), rtol=1e-3)


@each_fit
@pytest.mark.parametrize("line", [(0.3, 0.7), (0, 0), (1e9, 2)])
@pytest.mark.parametrize("jump", [0, 500])
def test_an_exact_fit(solver, line, jump):
    fit = solver(T, line[0] + line[1] * T + jump * (T == 6))
    assert fit.converged
    assert_allclose(theta(fit), line, atol=1e-6)
    assert (fit.weights < 0.5).tolist() == ((T == 6) & (jump > 0)).tolist()


@each_resistant_fit
@pytest.mark.parametrize("far", [60, 1e6, 1e30])
def test_a_leverage_point(solver, far):
    assert_allclose(solver(np.r_[T, far], np.r_[T + NOISE, 0]).coef, 1, atol=0.05)


@each_fit
def test_a_far_point_on_the_line_keeps_its_weight(solver):
    assert solver(np.r_[T, 30], np.r_[T + NOISE, 30]).weights[-1] > 0.5


@each_resistant_fit
@pytest.mark.parametrize(("n", "d"), [(60, 1), (200, 5), (3000, 3)])
def test_a_third_of_the_rows_in_a_far_cluster(solver, n, d):
    rng = np.random.default_rng(n)
    x = rng.normal(size=(n, d))
    y = x.sum(axis=1) + rng.normal(0, 0.1, n)
    x[: n // 3] += 10
    assert_allclose(solver(x, y).coef, 1, atol=0.1)


@each_fit
def test_rare_categories_are_not_taken_for_outliers(solver):
    rng = np.random.default_rng(0)
    x = np.c_[rng.normal(size=2000), np.arange(2000)[:, None] // 5 == np.arange(3)]
    assert_allclose(solver(x, x @ [1, 50, -40, 30] + rng.normal(0, 0.1, 2000)).coef, [1, 50, -40, 30], atol=0.3)


@each_fit
def test_too_few_rows_and_copied_columns(solver):
    assert_allclose(theta(solver([1, 2], [3, 5])), [1, 2])
    assert_allclose(theta(solver([1], [3])), [3, 0])
    assert_allclose(solver(np.c_[T, T, 0 * T], 2 * T + NOISE + 50 * (T == 7)).coef, [1, 1, 0], atol=0.05)


@each_fit
def test_falling_short_is_reported(solver):
    with pytest.warns(lk.ConvergenceWarning, match="max_steps"):
        assert not solver(T, T + NOISE + 9 * (T == 6), max_steps=1).converged


def test_em_sees_leverage_points_that_cost_least_squares_little_likelihood():
    rng = np.random.default_rng(1)
    x = np.r_[rng.normal(0, 1, 45), -8, -8.1, -7.9, -8]
    y = np.r_[x[:45] + rng.normal(0, 1, 45), 3.5, 4, 4.5, 3]
    assert np.polyfit(x, y, 1)[0] < 0
    assert_allclose(lk.outlier_mixture(x, y).coef, 1, atol=0.4)


def test_a_history_of_many_weights_stays_small():
    rng = np.random.default_rng(0)
    fit = lk.robust_regression(rng.random(100_000), rng.standard_cauchy(100_000), "huber", "least_squares", tol=0)
    assert fit.history.weights.nbytes < 10**7


@pytest.mark.parametrize("phi", [lambda u: -u, lambda u: 0 * u, lambda u: 1.0, lambda u: np.nan * u])
def test_a_bad_weight_function_is_named(phi):
    with pytest.raises(ValueError, match="weight"):
        lk.robust_regression(T, NOISE, phi)


def test_em_with_one_outlier_is_least_squares_on_the_rest():
    y = T + NOISE + 40 * (T == 4)
    fit = lk.outlier_mixture(T, y)
    assert_allclose(theta(fit), np.polyfit(T[T != 4], y[T != 4], 1)[::-1])
    assert_allclose([fit.p, fit.mu], [14 / 15, y[4]])
    assert fit.sigma_huge > fit.scale > 0.1


def test_em_recovers_the_mixture_and_reports_its_likelihood():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 5000)
    y = np.where(rng.random(5000) < 0.7, rng.normal(1 + 2 * x, 0.5), rng.normal(20, 15, 5000))
    fit = lk.outlier_mixture(x, y)
    assert_allclose([*theta(fit), fit.scale, fit.p, fit.mu, fit.sigma_huge], [1, 2, 0.5, 0.7, 20, 15], rtol=0.05)
    a = fit.p * np.exp(-(((y - fit.predict(x)) / fit.scale) ** 2) / 2) / fit.scale
    b = (1 - fit.p) * np.exp(-(((y - fit.mu) / fit.sigma_huge) ** 2) / 2) / fit.sigma_huge
    assert_allclose(fit.weights, a / (a + b), atol=1e-12)
    assert_allclose(fit.history.log_likelihood[-1], np.log((a + b) / np.sqrt(2 * np.pi)).sum())


@pytest.mark.parametrize(("n", "d", "runs"), [(10, 1, 40), (20, 4, 20), (100, 2, 20), (1000, 1, 5), (10_000, 1, 2)])
def test_em_invents_no_outliers(n, d, runs):
    invented = 0
    for seed in range(runs):
        rng = np.random.default_rng(seed)
        x = rng.normal(size=(n, d))
        invented += lk.outlier_mixture(x, seed % 3 * x.sum(axis=1) + rng.normal(size=n)).weights.min() < 1
    assert invented <= runs // 40


@given(st.integers(0, 10**6), st.integers(8, 60), st.sampled_from(["robust", "least_squares"]))
def test_the_likelihood_never_falls(seed, n, start):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=n)
    y = x + rng.standard_cauchy(n)
    for fit in lk.outlier_mixture(x, y, start), lk.robust_regression(x, y):
        assert (np.diff(fit.history.log_likelihood) > -1e-9).all()


@pytest.mark.parametrize("start", ["robust", "least_squares"])
@pytest.mark.parametrize("table", [datasets.stars, datasets.stack_loss, datasets.phones])
def test_huber_is_hubers_estimator_from_every_start(table, start):
    x, y = table()
    theirs = sm.RLM(y, sm.add_constant(x), sm.robust.norms.HuberT()).fit(tol=1e-12, maxiter=500)
    fit = lk.robust_regression(x, y, "huber", start)
    assert_allclose(theta(fit), theirs.params, rtol=1e-4)
    assert fit.weights.min() > 0


DISCRETE = {
    "rounded": lambda x, rng: np.round(3 + x + rng.normal(0, 0.4, len(x))),
    "float32 tenths": lambda x, rng: np.round(20 + x / 10 + rng.normal(0, 0.04, len(x)), 1).astype("f4"),
    "yes or no": lambda x, rng: rng.random(len(x)) < 0.7 * x,
    "counts": lambda x, rng: rng.binomial(3, 0.4 * x),
    "ratings": lambda x, rng: np.clip(np.round(4.2 + 1.5 * x + rng.normal(0, 0.8, len(x))), 1, 5),
    "detection limit": lambda x, rng: np.maximum(0, 2 * x - 1.2 + rng.normal(0, 0.5, len(x))),
}


@each_fit
@pytest.mark.parametrize("start", ["robust", "least_squares"])
@pytest.mark.parametrize("kind", DISCRETE)
def test_tied_y_keeps_the_slope_of_least_squares(solver, start, kind):
    for seed in range(4):
        rng = np.random.default_rng(seed)
        x = rng.random(100)
        y = DISCRETE[kind](x, rng)
        slack = 0.5 if kind == "detection limit" else 0.2  # the tail of that one is long, and rightly discounted
        assert_allclose(solver(x, y, start=start).coef, np.polyfit(x, y.astype(float), 1)[0], rtol=slack)


@each_fit
def test_y_that_is_tied_within_each_group_keeps_its_slope(solver):
    rng = np.random.default_rng(0)
    x = np.c_[rng.random(150), np.arange(150) % 2]
    y = np.round(2.7 + x @ [0.6, 2] + rng.normal(0, 0.3, 150))
    assert_allclose(solver(x, y).coef, sm.OLS(y, sm.add_constant(x)).fit().params[1:], rtol=0.1)


@each_resistant_fit
def test_fill_values_among_ratings_are_still_outliers(solver):
    rng = np.random.default_rng(0)
    x = rng.random(80)
    y = DISCRETE["rounded"](x, rng)
    fit = solver(x, np.where(np.arange(80) < 10, 99, y))
    assert_allclose(fit.coef, np.polyfit(x[10:], y[10:], 1)[0], rtol=0.1)
    assert np.flatnonzero(fit.weights < 0.5).tolist() == list(range(10))


@each_fit
@pytest.mark.parametrize("x", [np.arange(30), np.arange(30) % 5], ids=["distinct", "replicated"])
@pytest.mark.parametrize("slope", [0, 2])
@pytest.mark.parametrize("outliers", [(41.3, -17.9, 88.2, 63.5), (999, 999, 999, 999)])
def test_an_exact_line_resists_gross_outliers_even_if_its_y_are_tied(solver, x, slope, outliers):
    y = 5.0 + slope * x
    y[[3, 11, 20, 27]] = outliers
    assert_allclose(theta(solver(x, y)), [5, slope], atol=1e-6)


@each_resistant_fit
def test_replicates_that_agree_to_their_last_digit_do_not_hide_an_outlier(solver):
    y = [10, 10, 10.1, 20, 20, 19.9, 30.1, 30.1, 30, 40, 40, 46]
    assert solver(np.repeat([1, 2, 3, 4], 3), y).weights[-1] < 1e-6


@each_fit
def test_the_rounding_of_float32_makes_no_outliers(solver):
    x = np.random.default_rng(0).uniform(0, 100, 200).astype("f4")
    assert solver(x, 3 * x + 1).weights.min() > 0.9


def test_hundreds_of_columns_need_no_more_memory_than_their_size():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(1000, 150))
    y = x[:, 0] + rng.normal(0, 0.1, 1000) + 50 * (np.arange(1000) < 30)
    fit, peak = with_peak_memory(lambda: lk.robust_regression(x, y))
    assert_allclose(fit.coef, np.arange(150) == 0, atol=0.03)
    assert peak < 20 * x.nbytes


def test_each_step_is_the_textbooks():
    y, X = T + NOISE + np.where(T % 4 == 1, 3 * T - 12, 0), np.c_[np.ones(15), T]
    fit = lk.robust_regression(T, y, textbook.phi, "least_squares", tol=0, max_steps=3)
    assert_allclose(theta(fit), textbook.reweighted_fit(X, y, np.linalg.lstsq(X, y)[0], textbook.phi, 3), rtol=1e-4)
    mixture = lk.outlier_mixture(T, y, tol=1e-12)
    parameters = textbook.m_step(X, y, mixture.weights)
    assert_allclose(np.hstack(parameters), [*theta(mixture), mixture.scale, mixture.p, mixture.mu, mixture.sigma_huge])
    assert_allclose(textbook.e_step(X, y, *parameters), mixture.weights, atol=1e-9)
