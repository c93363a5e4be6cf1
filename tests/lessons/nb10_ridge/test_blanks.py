import numpy as np
import pytest
from sklearn.linear_model import Ridge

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


@pytest.mark.parametrize(
    ("added", "name"),
    [
        (lambda p: 1, "λ is added to every entry"),
        (lambda p: np.arange(p) > 0, "a vector is added in place of a matrix"),
    ],
)
def test_a_broadcast_penalty_is_named(added, name):
    verdict = ex.RIDGE.check(lambda X, y, lam: np.linalg.solve(X.T @ X + lam * added(X.shape[1]), X.T @ y))
    assert verdict.mistake == name
