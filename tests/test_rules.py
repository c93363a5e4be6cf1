"""The "Rules that hold everywhere" of docs/api.md, over every public function."""

import inspect
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lecturekit as lk

# Each entry maps (x, y, a, b) to a fit, or to its values at x. a and b are the units of x and y, which σ and λ follow.
LINEAR = {
    "least_squares": lambda x, y, a, b: lk.least_squares(x, y),
    "gradient_descent": lambda x, y, a, b: lk.gradient_descent(x, y),
    "gradient_descent in batches": lambda x, y, a, b: lk.gradient_descent(x, y, batch_size=8, tol=0, max_steps=200),
    "ridge": lambda x, y, a, b: lk.ridge(x, y, 3 * a**2),
    "ridge_path": lambda x, y, a, b: lk.ridge_path(x, y).fit,
    "lasso": lambda x, y, a, b: lk.lasso(x, y, 0.3 * a * b),
    "lasso by fista": lambda x, y, a, b: lk.lasso(x, y, 0.3 * a * b, "fista"),
    "lasso_path": lambda x, y, a, b: path_fit(lk.lasso_path(x, y), 20),
    "lasso_cv": lambda x, y, a, b: lk.lasso_cv(x, y, folds=3).fit,
    "robust_regression": lambda x, y, a, b: lk.robust_regression(x, y),
    "robust_regression by huber": lambda x, y, a, b: lk.robust_regression(x, y, "huber"),
    "outlier_mixture": lambda x, y, a, b: lk.outlier_mixture(x, y),
}
ANY_COLUMNS = {
    **{name: lambda x, y, a, b, fit=fit: fit(x, y, a, b).predict(x) for name, fit in LINEAR.items()},
    "hat_matrix": lambda x, y, a, b: times(lk.hat_matrix(x), y),
    "local_average": lambda x, y, a, b: lk.local_average(x, y, x, 3 * a),
    "nadaraya_watson": lambda x, y, a, b: lk.nadaraya_watson(x, y, x, 5 * a, "box"),
    "local_linear": lambda x, y, a, b: lk.local_linear(x, y, x, 2 * a),
    "local_linear in a window": lambda x, y, a, b: lk.local_linear(x, y, x, 3 * a, "epanechnikov"),
    "smoother_matrix": lambda x, y, a, b: times(lk.smoother_matrix(x, x, 4 * a, "tricube", 2), y),
    "select_bandwidth": lambda x, y, a, b: lk.local_linear(x, y, x, lk.select_bandwidth(x, y).sigma),
}
BASES = {
    "polynomial_basis": lambda x, low, a: lk.polynomial_basis(x, 3, low, a),
    "gaussian_basis": lambda x, low, a: lk.gaussian_basis(x, low + a * KNOTS, 3 * a),
    "sigmoid_basis": lambda x, low, a: lk.sigmoid_basis(x, low + a * KNOTS, a),
    "tanh_basis": lambda x, low, a: lk.tanh_basis(x, low + a * KNOTS, 2 * a),
    "spline_basis": lambda x, low, a: lk.spline_basis(x, low + a * KNOTS, 2),
    "fourier_basis": lambda x, low, a: lk.fourier_basis(x, 4, 6 * a),
    "haar_basis": lambda x, low, a: lk.haar_basis(x, 2, (low, low + 12 * a)),
}
ONE_COLUMN = {
    "lowess": lambda x, y, a, b: lk.lowess(x, y, 0.5),
    "smooth": lambda x, y, a, b: lk.smooth(x, y, x).fitted,
    "smooth's band": lambda x, y, a, b: lk.smooth(x, y, x, 2 * a).high,
    **{name: lambda x, y, a, b, basis=basis: on_basis(basis, x, y, a) for name, basis in BASES.items()},
}
ESTIMATORS = ANY_COLUMNS | ONE_COLUMN
# These do the plain arithmetic, so a shift or a change of units may cost them digits or steps.
EXHIBITS = {
    "solve_by_inverse": lambda x, y, a, b: lk.solve_by_inverse(x, y).predict(x),
    "solve_by_elimination": lambda x, y, a, b: lk.solve_by_elimination(x, y).predict(x),
    "solve_by_qr": lambda x, y, a, b: lk.solve_by_qr(x, y).predict(x),
    "gradient_descent with a step": lambda x, y, a, b: lk.gradient_descent(x, y, 1e-4, tol=0, max_steps=9).predict(x),
}
FORMULAS = {
    "smoothing_kernel": partial(lk.smoothing_kernel, sigma=5),
    "soft_threshold": partial(lk.soft_threshold, lam=3),
    "huber_weight": lk.huber_weight,
    "bisquare_weight": lk.bisquare_weight,
    "log_likelihood": lk.log_likelihood,
    "step_limit": lk.step_limit,
}
KNOTS = np.array([0, 4, 7, 12])
SEEDS, UNITS = st.integers(0, 10**6), st.sampled_from([1e-12, 1e-3, 7.0, 1e12])
each_kind_of_y = pytest.mark.parametrize("kind", ["with outliers", "ratings"])


def path_fit(path, k):
    k = min(k, len(path.lams) - 1)
    return lk.Fit(path.intercepts[k], path.coefs[k], None)


def times(matrix, y):
    return matrix @ np.asarray(y, float)


def on_basis(basis, x, y, a):
    design = basis(x, round(np.nanmin(np.asarray(x, float)) / a) * a, a)
    return lk.least_squares(design, y).predict(design)


def sample(name, kind, seed):
    """Whole numbers, so that x has ties and points on the edges of windows. The arrays cannot be written to."""
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 12, (30, 1 if name in ONE_COLUMN else 2)).astype(float)
    if kind == "ratings":
        y = np.round(3.4 + x[:, 0] / 12 + rng.normal(0, 0.4, 30))
    else:
        y = 4 * x.sum(axis=1) + rng.integers(0, 12, 30) + 120 * (np.arange(30) < 3)
    x.flags.writeable = y.flags.writeable = False
    return x, y


def test_every_public_function_is_under_the_rules():
    public = {name for name in [*lk.smoothing.__all__, *lk.regression.__all__] if inspect.isfunction(getattr(lk, name))}
    assert public - {*ESTIMATORS, *EXHIBITS, *FORMULAS} == set()
    iterative = {name for name in public if "max_steps" in inspect.signature(getattr(lk, name)).parameters}
    assert iterative == set(ITERATIONS)
    queried = {name for name in public if "query" in inspect.signature(getattr(lk, name)).parameters}
    assert queried == set(WINDOWED)


@each_kind_of_y
@pytest.mark.parametrize("name", ESTIMATORS | EXHIBITS)
@settings(max_examples=4)
@given(SEEDS)
def test_row_order_and_type_change_nothing(name, kind, seed):
    fitted, (x, y) = (ESTIMATORS | EXHIBITS)[name], sample(name, kind, seed)
    expected, order = fitted(x, y, 1, 1), np.random.default_rng(seed).permutation(30)
    assert_allclose(fitted(x[order], y[order], 1, 1), expected[order], atol=1e-5)
    assert_allclose(fitted(x.astype("u1"), y.astype("f4"), 1, 1), expected, atol=1e-5)
    assert_allclose(fitted(pd.DataFrame(x, dtype="f4"), y.tolist(), 1, 1), expected, atol=1e-5)


@each_kind_of_y
@pytest.mark.parametrize("name", ESTIMATORS)
@settings(max_examples=4)
@given(SEEDS, UNITS, UNITS)
def test_origin_and_units_change_nothing_so_the_intercept_is_free(name, kind, seed, a, b):
    fitted, (x, y) = ESTIMATORS[name], sample(name, kind, seed)
    expected = fitted(x, y, 1, 1)
    assert_allclose(fitted(x + 1e8, y - 1e7, 1, 1) + 1e7, expected, atol=1e-3)
    assert_allclose(fitted(a * x, b * y, a, b) / b, expected, atol=1e-5)


@each_kind_of_y
@pytest.mark.parametrize("name", ESTIMATORS)
@settings(max_examples=4)
@given(SEEDS)
def test_the_rounding_of_float32_changes_only_the_last_digits(name, kind, seed):
    fitted, (x, y) = ESTIMATORS[name], sample(name, kind, seed)
    coarse = fitted((x / 10).astype("f4"), (y / 10).astype("f4"), 0.1, 0.1)
    assert_allclose(10 * coarse, fitted(x, y, 1, 1), atol=1e-4 * y.max())


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
@given(st.lists(st.integers(0, 255), min_size=1, max_size=9))
def test_a_formula_ignores_order_and_type(formula, values):
    expected = formula(np.array(values, float))
    for dtype in "u1", "f2", "f4":
        assert_allclose(np.flip(formula(np.array(values[::-1], dtype))), expected)


@each_kind_of_y
@pytest.mark.parametrize("name", LINEAR)
@settings(max_examples=3)
@given(SEEDS)
def test_a_constant_column_has_no_slope_and_copies_share_theirs(name, kind, seed):
    x, y = sample(name, kind, seed)
    coef = LINEAR[name](np.c_[x, x[:, 0], np.full(30, 0.1)], y, 1, 1).coef
    assert_allclose(coef[2:], [coef[0], 0], atol=1e-9)


@pytest.mark.parametrize("name", [name for name in LINEAR if not name.startswith("lasso")])
@settings(max_examples=3)
@given(SEEDS, st.sampled_from(["f8", "f4"]))
def test_one_variable_in_two_units_has_the_slopes_of_least_norm(name, seed, dtype):
    rng = np.random.default_rng(seed)
    celsius = rng.uniform(0, 30, 30).astype(dtype)
    coef = LINEAR[name](np.c_[celsius, 1.8 * celsius + 32], celsius + rng.normal(size=30), 1, 1).coef
    assert coef[1] == pytest.approx(1.8 * coef[0], rel=1e-4)


WINDOWED = {
    "local_average": lk.local_average,
    "nadaraya_watson": partial(lk.nadaraya_watson, kernel="box"),
    "local_linear": partial(lk.local_linear, kernel="tricube"),
    "smoother_matrix": lambda x, y, query, sigma: lk.smoother_matrix(x, query, sigma, "epanechnikov") @ y,
    "smooth": lambda x, y, query, sigma: lk.smooth(x, y, query, sigma, "epanechnikov").fitted,
}


@pytest.mark.parametrize("fitted", WINDOWED.values(), ids=WINDOWED)
@settings(max_examples=5)
@given(SEEDS)
def test_tied_x_give_their_mean_and_an_empty_window_nan_with_one_warning(fitted, seed):
    x, y = np.repeat([0, 10, 20], 4), np.random.default_rng(seed).integers(0, 5, 12)
    with pytest.warns(lk.EmptyWindowWarning, match="5") as caught:
        assert_allclose(fitted(x, y, [0.5, 5, 15], 1), [y[:4].mean(), np.nan, np.nan], atol=1e-12)
    assert [warning.filename for warning in caught] == [__file__]


ITERATIONS = {
    "gradient_descent": lk.gradient_descent,
    "lasso": partial(lk.lasso, lam=1, method="ista"),
    "robust_regression": lk.robust_regression,
    "outlier_mixture": partial(lk.outlier_mixture, start="least_squares"),
}


@pytest.mark.parametrize("name", ITERATIONS)
@settings(max_examples=5)
@given(SEEDS)
def test_an_iteration_that_falls_short_says_so(name, seed):
    with pytest.warns(lk.ConvergenceWarning, match="max_steps") as caught:
        assert not ITERATIONS[name](*sample(name, "with outliers", seed), max_steps=0).converged
    assert [warning.filename for warning in caught] == [__file__]


@settings(max_examples=5)
@given(SEEDS, st.sampled_from([1e-6, 1e-3, 1]))
def test_a_default_search_ends_where_the_error_has_stopped_falling(seed, noise):
    rng = np.random.default_rng(seed)
    x, dose = rng.normal(size=(24, 4)), np.tile([0, 1, 2, 5, 20, 100], 4)
    y, response = x @ [100, 1, 0, 0] + rng.normal(0, noise, 24), 100 * dose / (dose + 2) + rng.normal(0, noise, 24)
    for search in lk.ridge_path, partial(lk.lasso_cv, folds=3):
        found = search(x, y)
        assert found.errors.min() < 1.01 * search(x, y, found.lams[-1] / np.array([2, 10, 1000])).errors.min()
    found = lk.select_bandwidth(dose, response)
    assert found.scores.min() < 1.01 * lk.select_bandwidth(dose, response, np.geomspace(0.01, 1e4, 13)).scores.min()


@pytest.mark.parametrize("name", ESTIMATORS | EXHIBITS)
@settings(max_examples=3)
@given(st.integers(0, 29), st.sampled_from([(np.nan, "missing"), (np.inf, "infinite")]))
def test_a_bad_value_is_named_with_its_row(name, row, bad):
    fitted, (x, y), (value, cause) = (ESTIMATORS | EXHIBITS)[name], sample(name, "ratings", 0), bad
    is_bad = np.arange(30) == row
    with pytest.raises(ValueError, match=rf"^x has an? {cause}.* row {row}\b"):
        fitted(np.where(is_bad[:, None], value, x), y, 1, 1)
    if not name.endswith("matrix"):
        with pytest.raises(ValueError, match=rf"^y has an? {cause}.* row {row}\b"):
            fitted(x, np.where(is_bad, value, y), 1, 1)
        with pytest.raises(ValueError, match="30 rows and y has 29"):
            fitted(x, y[1:], 1, 1)


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=FORMULAS)
def test_a_formula_names_a_bad_value_too(formula):
    with pytest.raises(ValueError, match=r"missing.* row 1"):
        formula([1, np.nan])


TOO_LARGE = {
    "hat_matrix": lk.hat_matrix,
    "smoother_matrix": lambda x: lk.smoother_matrix(x, x, 1),
    "local_linear": lambda x: lk.local_linear(np.c_[x, x], x, np.c_[x, x], 1),
    "select_bandwidth": lambda x: lk.select_bandwidth(x, x, kernel="box"),
    "lowess": lambda x: lk.lowess(x, x),
    "ridge_path": lambda x: lk.ridge_path(x.reshape(2, -1), [0, 1], x),
    "lasso_path": lambda x: lk.lasso_path(x.reshape(2, -1), [0, 1], x),
    "lasso_cv": lambda x: lk.lasso_cv(x.reshape(2, -1), [0, 1], x),
    "polynomial_basis": lambda x: lk.polynomial_basis(x, 10**9),
    "gaussian_basis": lambda x: lk.gaussian_basis(x, x, 1),
    "sigmoid_basis": lambda x: lk.sigmoid_basis(x, x, 1),
    "tanh_basis": lambda x: lk.tanh_basis(x, x, 1),
    "spline_basis": lambda x: lk.spline_basis(x, x),
    "fourier_basis": lambda x: lk.fourier_basis(x, 10**9, 1),
    "haar_basis": lambda x: lk.haar_basis(x[:2], 10**9),
}


@pytest.mark.parametrize("call", TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_job_past_its_limit_is_refused(call):
    with pytest.raises(ValueError, match="limit"):
        call(np.linspace(0, 1, 100_000))
