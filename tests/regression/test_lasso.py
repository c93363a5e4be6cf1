"""The lasso against closed forms, its optimality conditions and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LassoCV, LinearRegression

import lecturekit as lk
from lecturekit.textbook.penalties import coordinate_update

X, Y = load_diabetes(return_X_y=True, scaled=False)
METHODS = [method for method in lk.LASSO_METHODS if method != "subgradient"]
ORTHOGONAL = np.kron([[1, 1], [1, -1]], np.kron([[1, 1], [1, -1]], [[1, 1], [1, -1]]))[:, 1:5]


def assert_optimal(x, y, lam, coef, tolerance=1e-8):
    """Xᵀr is λ·sign(β) where β ≠ 0, and within ±λ elsewhere."""
    z, centred = x - x.mean(axis=0), y - y.mean()
    correlation = (centred - z @ coef) @ z
    excess = np.where(coef == 0, np.abs(correlation) - lam, np.abs(correlation - lam * np.sign(coef)))
    assert (excess <= tolerance * np.linalg.norm(x, axis=0) * np.linalg.norm(y)).all()


def test_soft_threshold():
    assert_allclose(lk.soft_threshold(np.uint8([0, 2, 5]), 3), [0, 0, 2])
    assert lk.soft_threshold(-4, 1) == -3


@pytest.mark.parametrize("method", METHODS)
def test_raw_diabetes_agrees_with_scikit_learn_and_the_gap_bounds_the_error(method):
    model = Lasso(5000 / len(Y), tol=1e-14, max_iter=10**5).fit(X, Y)
    least = np.sum((Y - model.predict(X)) ** 2) / 2 + 5000 * np.abs(model.coef_).sum()
    fit = lk.lasso(X, Y, 5000, method)
    assert fit.converged
    assert_allclose(np.r_[fit.intercept, fit.coef], np.r_[model.intercept_, model.coef_], rtol=1e-6)
    assert_allclose(fit.history.loss[-1], least)
    assert (fit.history.loss - least <= fit.history.gap + 1e-12 * least).all()


@pytest.mark.parametrize("method", METHODS)
def test_tied_copied_constant_and_badly_scaled_columns(method):
    y = 7 + ORTHOGONAL @ [3, 3, -3, 0.5]
    assert_allclose(lk.lasso(ORTHOGONAL, y, 8, method).coef, [2, 2, -2, 0])
    copies = np.c_[ORTHOGONAL, 5 - ORTHOGONAL[:, 0], np.full(8, 0.1)]
    assert_allclose(lk.lasso(copies, y, 8, method).coef, [1, 2, -2, 0, -1, 0])
    scale = np.array([1e9, 1, 1e-9, 1e3])
    assert_allclose(lk.lasso(ORTHOGONAL * scale, y, 8e-9, method).coef * scale, [3, 3, -2, 0.5])
    assert not lk.lasso(ORTHOGONAL, np.full(8, 0.1), 1, method).coef.any()
    assert lk.lasso(np.ones(8), y, 1, method).intercept == 7


@pytest.mark.parametrize("method", METHODS)
def test_no_penalty_and_more_columns_than_rows(method):
    assert_allclose(lk.lasso(X, Y, 0, method).predict(X), LinearRegression().fit(X, Y).predict(X), rtol=1e-4)
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(15, 40)), rng.normal(size=15)
    assert_optimal(x, y, 1, lk.lasso(x, y, 1, method).coef)
    assert_allclose(lk.lasso(x, y, 0, method).predict(x), y, atol=1e-5)


def test_subgradient_descent_comes_close_but_has_no_zeros_and_says_so():
    with pytest.warns(lk.ConvergenceWarning, match="duality gap"):
        fit = lk.lasso(ORTHOGONAL, ORTHOGONAL @ [3, 2, 0.37, -0.21], 8, "subgradient", max_steps=3000)
    assert_allclose(fit.coef, [2, 1, 0, 0], atol=0.05)
    assert fit.coef.all()
    assert not fit.converged


def test_fista_is_ahead_of_ista():
    ista, fista = (lk.lasso(X, Y, 10, method, tol=0, max_steps=100).history.loss for method in ("ista", "fista"))
    assert (np.diff(ista) <= 0).all()
    assert fista[-1] < ista[-1]


@settings(max_examples=120)
@given(st.integers(0, 10**6), st.integers(2, 14), st.integers(1, 24), st.sampled_from(["binary", "integer", "scaled"]))
def test_the_path_is_optimal_and_ignores_row_order_on_any_design(seed, n, d, kind):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 2 if kind == "binary" else 4, (n, d)).astype(float)
    y = x @ rng.integers(-1, 2, d) + seed % 2 * rng.integers(0, 3, n)
    if kind == "scaled":
        x = rng.normal(size=(n, d)) * 10.0 ** rng.integers(-6, 7, d)
    lams = [1, 0, 1e-4, 0.5, 1e9, 2]
    coefs = lk.lasso_path(x, y, lams).coefs
    for lam, coef in zip(lams, coefs, strict=True):
        assert_optimal(x, y, lam, coef)
    assert_optimal(x, y, 0.5, lk.lasso(x, y, 0.5).coef)
    reversed_rows = lk.lasso_path(x[::-1], y[::-1], lams).coefs
    assert_allclose(reversed_rows * x.std(axis=0), coefs * x.std(axis=0), atol=1e-7 * np.abs(y).max())


def test_the_default_path_runs_from_no_slopes_to_all():
    path = lk.lasso_path(X, Y)
    assert_allclose(path.lams[0], np.abs((Y - Y.mean()) @ X).max())
    assert np.count_nonzero(path.coefs[[0, 1, -1]], axis=1).tolist() == [0, 1, 10]


def test_cross_validation_agrees_with_scikit_learn_when_each_row_is_a_fold():
    x, y, lams = X[:25, :4], Y[:25], np.array([3000, 300, 30])
    theirs = LassoCV(alphas=lams / 25, cv=25, tol=1e-12, max_iter=10**5).fit(x, y)
    ours = lk.lasso_cv(x, y, lams, folds=25)
    assert_allclose(ours.errors, theirs.mse_path_.mean(axis=1), rtol=1e-6)
    assert_allclose(ours.fit.predict(x), theirs.predict(x), rtol=1e-6)


def test_cross_validation_ignores_row_order():
    assert_allclose(lk.lasso_cv(X[::-1], Y[::-1]).errors, lk.lasso_cv(X, Y).errors)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match=r"method.*fista"):
        lk.lasso(X, Y, 1, "newton")
    with pytest.raises(ValueError, match="lams"):
        lk.lasso_path(X, Y, [1, -1])


@pytest.mark.parametrize("d", [5, 100])
def test_the_default_search_finds_small_slopes_beside_a_huge_one(d):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(60, d))
    path = lk.lasso_cv(x, x[:, :3] @ [1e4, 1, 1] + rng.normal(0, 0.05, 60))
    assert_allclose(path.fit.coef[:3], [1e4, 1, 1], atol=0.05)


def test_no_slope_can_be_bettered_by_the_textbooks_update():
    z, y, beta = X - X.mean(axis=0), Y - Y.mean(), lk.lasso(X, Y, 5000).coef
    assert_allclose([coordinate_update(z, y, beta, j, 5000) for j in range(10)], beta, atol=1e-9)
