import numpy as np
import pytest
import statsmodels.api as sm

from lecturekit import exercises as ex


def one_density(r, sigma):
    return -0.5 * np.log(2 * np.pi * sigma**2) - 0.5 * (r / sigma) ** 2


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.NORMAL, lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y),
        (ex.NORMAL, lambda X, y: ex.C2.reference(X, y, np.ones(len(y)))),
        (ex.HAT, lambda X: X @ np.linalg.inv(X.T @ X) @ X.T),
        (ex.HAT, lambda X: np.linalg.qr(X)[0] @ np.linalg.qr(X)[0].T),
        (ex.LOGLIK, lambda X, y, theta, sigma: one_density(y - X @ theta, sigma).sum()),
        (ex.LOGLIK, lambda X, y, t, s: sum(one_density(a @ t - b, s) for a, b in zip(X, y, strict=True))),
    ],
)
def test_other_routes(blank, route):
    assert blank.check(route).status == "correct"


def test_a_product_of_densities_is_told_why_it_fails():
    verdict = ex.LOGLIK.check(lambda X, y, theta, sigma: np.log(np.prod(np.exp(one_density(y - X @ theta, sigma)))))
    assert verdict.mistake == "the logarithm is taken too late"


def test_the_keys_agree_with_statsmodels():
    rng = np.random.default_rng(0)
    X, y = sm.add_constant(rng.standard_normal((30, 3))), rng.standard_normal(30)
    fit = sm.OLS(y, X).fit()
    assert ex.NORMAL.reference(X, y) == pytest.approx(fit.params)
    assert ex.HAT.reference(X) @ y == pytest.approx(fit.fittedvalues)
    assert ex.HAT.reference(X).diagonal() == pytest.approx(fit.get_influence().hat_matrix_diag)
    assert ex.LOGLIK.reference(X, y, fit.params, np.sqrt(fit.ssr / 30)) == pytest.approx(fit.llf)
