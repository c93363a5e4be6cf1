"""Least squares, its exhibits and ridge, against exact arithmetic and other libraries."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Ridge, RidgeCV

import lecturekit as lk
from lecturekit.textbook.least_squares import weighted_least_squares
from lecturekit.textbook.linear import hat_matrix
from lecturekit.textbook.penalties import ridge_solution
from tests.regression.memory import with_peak_memory

X, Y = load_diabetes(return_X_y=True, scaled=False)
T = np.arange(12.0)


def theta(fit):
    return np.r_[fit.intercept, fit.coef]


def test_weights_and_likelihood_agree_with_statsmodels():
    w = np.random.default_rng(0).integers(0, 4, len(Y))
    assert_allclose(theta(lk.least_squares(X, Y, w)), sm.WLS(Y, sm.add_constant(X), w).fit().params, rtol=1e-9)
    assert_allclose(theta(lk.least_squares(X, Y, intercept=False)), [0, *sm.OLS(Y, X).fit().params], rtol=1e-9)
    plain = sm.OLS(Y, sm.add_constant(X)).fit()
    assert_allclose(lk.log_likelihood(plain.resid), plain.llf)
    assert_allclose(lk.log_likelihood([2, -2], sigma=2), -1 - np.log(8 * np.pi))


def test_digits_on_aligned_columns_against_exact_arithmetic():
    x = lk.polynomial_basis(np.arange(10, 31), 8)
    y = np.random.default_rng(1).integers(0, 100, len(x))
    design = sympy.Matrix(np.c_[np.ones(len(x)), x].astype(int))
    exact = np.array((design.T * design).LUsolve(design.T * sympy.Matrix(y)), dtype=float).ravel()
    assert_allclose(theta(lk.least_squares(x, y)), exact, rtol=1e-7)
    assert_allclose(theta(lk.solve_by_qr(x, y)), exact, rtol=1e-5)
    assert not np.allclose(theta(lk.solve_by_inverse(x, y)), exact, rtol=1e-4)


@pytest.mark.parametrize("degree", [15, 20, 30])
@pytest.mark.parametrize("end", [1, 1000])
def test_more_powers_than_rounding_can_tell_apart_still_fit(degree, end):
    t = np.linspace(0, 1, 60)
    y = np.sin(6 * t) + np.random.default_rng(0).normal(0, 0.1, 60)
    x = lk.polynomial_basis(end * t, degree)
    assert np.std(y - lk.least_squares(x, y).predict(x)) < np.std(y - np.polynomial.Chebyshev.fit(t, y, 10)(t))


def test_timestamps_and_columns_of_very_different_scale():
    x = np.c_[1.9e9 + 30 * T, 1e-9 * (T % 3), 1e12 * (T % 2)]
    assert_allclose(lk.least_squares(x, T + T % 3 + T % 2).coef, [1 / 30, 1e9, 1e-12], rtol=1e-9)


def test_undetermined_slopes_have_least_norm():
    x = np.c_[T, 2 * T, np.where(T < 5, 0.3, 0.1 + 0.2)]
    assert_allclose(theta(lk.least_squares(x, 3 + 5 * T)), [3, 1, 2, 0], atol=1e-12)
    assert_allclose(theta(lk.least_squares([4, 4, 4], [1, 2, 6])), [3, 0])
    assert_allclose(theta(lk.least_squares([4], [7])), [7, 0])
    wide = np.random.default_rng(0).normal(size=(12, 30)) * np.arange(1, 31)
    assert_allclose(lk.least_squares(wide, T).coef, np.linalg.pinv(wide - wide.mean(0), 1e-10) @ (T - T.mean()))


def test_copies_that_differ_by_rounding_or_dwarf_another_column():
    celsius = T / 70
    assert_allclose(
        lk.least_squares(np.c_[celsius, celsius + 273.15], T % 5).coef, np.polyfit(celsius, T % 5, 1)[0] / 2
    )
    x = np.c_[1e9 * T, 1e9 * T, 1e-9 * (T % 3)]
    assert_allclose(lk.least_squares(x, 2 * T + T % 3).coef, [1e-9, 1e-9, 1e9], rtol=1e-9)


def test_the_hat_matrix_projects_even_without_full_rank():
    design = np.c_[np.ones(12), T, T**2]
    assert_allclose(lk.hat_matrix(np.c_[T, T**2, 3 * T]), design @ np.linalg.pinv(design), atol=1e-12)
    assert_allclose(lk.hat_matrix(T, intercept=False), np.outer(T, T) / (T @ T), atol=1e-12)


@pytest.mark.parametrize("route", [lk.solve_by_inverse, lk.solve_by_elimination, lk.solve_by_qr])
def test_textbook_routes(route):
    assert_allclose(theta(route(X, Y)), sm.OLS(Y, sm.add_constant(X)).fit().params, rtol=1e-7)
    assert_allclose(theta(route(T, 2 * T, intercept=False)), [0, 2])
    with pytest.raises(ValueError, match="singular"):
        route(np.c_[T, 0 * T], T)


@pytest.mark.parametrize("shape", [(40, 5), (15, 60)])
def test_ridge_agrees_with_scikit_learn(shape):
    rng = np.random.default_rng(0)
    x, y, lams = rng.normal(3, 1, shape), rng.normal(9, 1, shape[0]), [3, 0.01, 500]
    path, theirs = lk.ridge_path(x, y, lams), RidgeCV(lams, store_cv_results=True).fit(x, y)
    assert_allclose(path.errors, theirs.cv_results_.mean(axis=0))
    assert path.lam == theirs.alpha_
    assert_allclose(path.fit.predict(x), theirs.predict(x))
    for k, lam in enumerate(lams):
        model = Ridge(lam).fit(x, y)
        assert_allclose(theta(lk.ridge(x, y, lam)), np.r_[model.intercept_, model.coef_])
        assert_allclose(np.r_[path.intercepts[k], path.coefs[k]], np.r_[model.intercept_, model.coef_])


@pytest.mark.parametrize("kind", ["wide", "repeated rows", "category of one"])
def test_leave_one_out_without_a_penalty_where_leverage_is_one(kind):
    rng = np.random.default_rng(0)
    wide, y = rng.normal(size=(12, 20)), rng.normal(size=12)
    x = {"wide": wide, "repeated rows": wide[np.arange(12) % 9], "category of one": np.c_[T, T == 3]}[kind]
    errors = []
    for i in range(12):
        xs, ys = x[i != T], y[i != T]
        errors.append(y[i] - ys.mean() - (x[i] - xs.mean(0)) @ np.linalg.pinv(xs - xs.mean(0), 1e-10) @ ys)
    assert_allclose(lk.ridge_path(x, y, [0]).errors, np.mean(np.square(errors)))


def test_ridge_on_orthogonal_columns_of_very_different_scale():
    scale = np.array([1e-7, 1e9, 1])
    signs = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    x, y, expected = signs * scale, signs @ [1, 2, 3], 4 * scale * [1, 2, 3] / (4 * scale**2 + 1e-13)
    assert_allclose(lk.ridge(x, y, 1e-13).coef, expected)
    assert_allclose(lk.ridge_path(x, y, [1e-13]).coefs[0], expected)


def test_the_default_ridge_path_runs_from_flat_to_least_squares():
    path = lk.ridge_path(X, Y)
    assert np.std(X @ path.coefs[0]) < 0.01 * np.std(Y)
    assert_allclose(path.coefs[-1], sm.OLS(Y, sm.add_constant(X)).fit().params[1:], rtol=0.01)


@pytest.mark.parametrize(
    "solver",
    [lk.least_squares, lambda x, y: lk.ridge(x, y, 1), lk.ridge_path, lambda x, y: lk.lasso(x, y, 1), lk.lasso_path],
)
def test_a_wide_problem_never_forms_a_square_of_its_columns(solver):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(40, 10_000)), rng.normal(size=40)
    _, peak = with_peak_memory(lambda: solver(x, y))
    assert peak < 8 * 10_000**2 / 10


def test_predict_wants_the_training_columns():
    table = pd.DataFrame({"a": T, "b": T % 3})
    fit = lk.least_squares(table, T[:, None])
    assert_allclose(fit.predict(table), T, atol=1e-12)
    with pytest.raises(ValueError, match="columns"):
        fit.predict(table[["b", "a"]])


def test_weights_must_be_aligned_and_not_negative():
    with pytest.raises(ValueError, match="index"):
        lk.least_squares(pd.Series(T), T, pd.Series(T)[::-1])
    with pytest.raises(ValueError, match="weights"):
        lk.least_squares(T, T, T - 1)


def test_the_textbook_gives_the_same_answers():
    design, w = np.c_[np.ones(len(Y)), X], 1 + np.arange(len(Y)) % 3
    assert_allclose(theta(lk.least_squares(X, Y, w)), weighted_least_squares(design, Y, w), rtol=1e-7)
    assert_allclose(theta(lk.ridge(X, Y, 50)), ridge_solution(design, Y, 50), rtol=1e-7)
    assert_allclose(lk.hat_matrix(X), hat_matrix(design), atol=1e-9)


def test_the_default_ridge_search_goes_on_while_the_error_falls():
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, 3))
    assert_allclose(lk.ridge_path(x, x @ [1e6, 1, 1] + rng.normal(0, 0.01, 60)).fit.coef, [1e6, 1, 1], atol=0.01)


@pytest.mark.parametrize("search", [lk.ridge_path, lambda x, y: lk.lasso_cv(x, y, folds=2)])
def test_a_search_on_many_rows_needs_a_few_copies_of_them(search):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(30_000, 5))
    y = x[:, 0] + rng.normal(size=30_000)
    path, peak = with_peak_memory(lambda: search(x, y))
    assert path.errors.min() == pytest.approx(1, abs=0.03)
    assert peak < 8 * x.nbytes


@pytest.mark.parametrize(("dtype", "accuracy"), [("f4", 1e-5), ("f2", 0.02)])
@pytest.mark.parametrize("kind", ["units", "shares", "total", "mostly zero"])
def test_columns_that_depend_on_each_other_within_a_coarse_type(dtype, accuracy, kind):
    rng = np.random.default_rng(0)
    celsius, parts, y = rng.uniform(0, 30, 40), rng.lognormal(size=(40, 3)), rng.normal(size=40)
    x = {
        "units": np.c_[celsius, 1.8 * celsius + 32, parts[:, 0] / 1000],
        "shares": parts / parts.sum(axis=1, keepdims=True),
        "mostly zero": np.c_[parts, parts.sum(axis=1)] * (celsius > 20)[:, None],
        "total": np.c_[parts, parts.sum(axis=1)],
    }[kind]
    assert_allclose(lk.least_squares(x.astype(dtype), y).coef, np.linalg.pinv(x - x.mean(0), 1e-10) @ y, rtol=accuracy)


def test_each_column_of_a_table_has_its_own_precision():
    celsius = np.random.default_rng(0).uniform(0, 30, 12)
    table = pd.DataFrame({"C": celsius.astype("f4"), "K": celsius + 273.15, "seconds": 1.7e9 + T / 7})
    assert_allclose(lk.least_squares(table, 2 * celsius + T).coef, [1, 1, 7], rtol=1e-5)


def test_whole_numbers_lose_nothing_in_a_coarse_type():
    assert_allclose(lk.least_squares((2000 + T % 3).astype("f2"), T % 3).coef, 1)
