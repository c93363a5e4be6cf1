import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import PolynomialFeatures, SplineTransformer

from lecturekit import exercises as ex


def bumps(x, centres, s):
    return rbf_kernel(x[:, None], centres[:, None], gamma=0.5 / s**2)


def by_scikit_learn(x, y, x_new, m, s):
    centres = np.linspace(min(x), max(x), m)
    return LinearRegression().fit(bumps(x, centres, s), y).predict(bumps(x_new, centres, s))


def by_normal_equations(x, y, x_new, m, s):
    X = ex.BUMPS.reference(np.append(x, x_new), x.min() + np.ptp(x) * np.arange(m) / (m - 1), s)
    return X[len(x) :] @ ex.NORMAL.reference(X[: len(x)], y)


def row_by_row(X, y, K, predict):
    others = [[j for j in range(len(y)) if (i - j) % K] for i in range(len(y))]
    return [predict(X[rows], y[rows], X[[i]])[0] for i, rows in enumerate(others)]


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.POWERS, lambda x, degree: np.vander(x, degree + 1, increasing=True)),
        (ex.POWERS, lambda x, degree: PolynomialFeatures(degree).fit_transform(x[:, None])),
        (ex.BUMPS, lambda x, centres, s: np.c_[np.ones(len(x)), bumps(x, centres, s)]),
        (ex.BUMPS, lambda x, centres, s: [[1, *np.exp(-0.5 * ((a - centres) / s) ** 2)] for a in x]),
        (ex.PREDICT, by_scikit_learn),
        (ex.PREDICT, by_normal_equations),
        (ex.KFOLD, row_by_row),
        (ex.SPLINE, lambda x, knots: [[1, a, a**2, a**3, *((a - t) ** 3 * (a > t) for t in knots)] for a in x]),
    ],
)
def test_other_routes(blank, route):
    assert blank.check(route).status == "correct"


def test_centres_that_follow_the_data_are_named():
    def design(x, m, s):
        return ex.BUMPS.reference(x, np.linspace(x.min(), x.max(), m), s)

    verdict = ex.PREDICT.check(lambda x, y, x_new, m, s: design(x_new, m, s) @ np.linalg.pinv(design(x, m, s)) @ y)
    assert verdict.mistake == "the centres are recomputed on the new data"


def test_k_fold_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    X, y = rng.standard_normal((23, 3)), rng.standard_normal(23)
    ours = ex.KFOLD.reference(X, y, 5, lambda X, y, X_new: LinearRegression().fit(X, y).predict(X_new))
    assert ours == pytest.approx(cross_val_predict(LinearRegression(), X, y, cv=PredefinedSplit(np.arange(23) % 5)))


def test_the_truncated_powers_span_the_b_splines():
    x, knots = np.linspace(0, 1, 40), np.array([0, 0.2, 0.5, 0.9, 1])
    ours, theirs = (
        ex.SPLINE.reference(x, knots[1:-1]),
        SplineTransformer(knots=knots[:, None]).fit_transform(x[:, None]),
    )
    assert ours.shape == theirs.shape
    assert ours @ np.linalg.pinv(ours) == pytest.approx(theirs @ np.linalg.pinv(theirs), abs=1e-9)
