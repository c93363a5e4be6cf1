import numpy as np
import pytest
from sklearn.linear_model import Ridge, RidgeCV

from lecturekit import datasets, demos
from lecturekit import exercises as ex


def by_extra_rows(X, y, lam):
    p = X.shape[1] - 1
    return ex.C2.reference(np.vstack([X, np.eye(p + 1)[1:]]), np.r_[y, np.zeros(p)], np.r_[np.ones(len(y)), [lam] * p])


def by_centring(X, y, lam):
    mean = X[:, 1:].mean(axis=0)
    z = X[:, 1:] - mean
    beta = np.linalg.inv(z.T @ z + lam * np.eye(len(mean))) @ z.T @ y
    return np.r_[y.mean() - mean @ beta, beta]


def by_scikit_learn(X, y, lam):
    fit = Ridge(alpha=lam).fit(X[:, 1:], y)
    return [fit.intercept_, *fit.coef_]


@pytest.mark.parametrize("route", [by_extra_rows, by_centring, by_scikit_learn])
def test_other_routes_to_ridge(route):
    assert ex.RIDGE.check(route).status == "correct"


@pytest.mark.parametrize(("lam", "quoted"), [(0.01, "4,935"), (10**0.9, "3,262")])
def test_the_leave_one_out_errors_that_the_lesson_quotes(lam, quoted):
    x, y = datasets.diabetes()
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    assert f"{-RidgeCV([lam]).fit(x[:40], y[:40]).best_score_:,.0f}" == quoted
    assert f"leave-one-out error is {quoted}, and 0 of" in demos.ridge_paths(lam=lam).caption


def test_twelve_points_leave_29_zero_eigenvalues():
    assert "rank 12: 29 of its 41" in demos.ridge_wide().caption


def test_plenty_of_data_outvotes_the_prior():
    x = np.linspace(-1, 1, 200)
    y = 3 + 2 * x + np.random.default_rng(0).standard_normal(200)
    assert f"{x @ y / (x @ x):.2f} {x @ y / (x @ x + 4):.2f}" == "1.90 1.79"
    assert "ridge slope is 1.79" in demos.ridge_prior(n=200).caption


@pytest.mark.parametrize(
    ("added", "name"),
    [
        (lambda p: 1, "λ is added to every entry"),
        (lambda p: np.arange(p) > 0, "a vector is added in place of a matrix"),
    ],
)
def test_a_broadcast_penalty_is_named_although_it_leaves_some_cases_singular(added, name):
    verdict = ex.RIDGE.check(lambda X, y, lam: np.linalg.solve(X.T @ X + lam * added(X.shape[1]), X.T @ y))
    assert verdict.mistake == name
