import numpy as np
import pytest
import statsmodels.api as sm

from lecturekit import demos
from lecturekit import exercises as ex
from lecturekit.lessons.common.bowl import noisy_line


def one_density(r, sigma):
    return -0.5 * np.log(2 * np.pi * sigma**2) - 0.5 * (r / sigma) ** 2


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.NORMAL, lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y),
        (ex.NORMAL, lambda X, y: np.linalg.lstsq(X, y)[0]),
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


def test_the_line_that_the_lesson_quotes():
    x, X, y, _ = noisy_line()
    best = np.polyfit(x, y, 1)[::-1]
    losses = [np.sum((y - X @ (best + move)) ** 2) / 2 for move in [(0, 0), (1, -1), (1, 1)]]
    assert [*best, *losses, np.std(y - X @ best)] == pytest.approx([1.00, 1.41, 2.15, 5.83, 45.83, 0.46], abs=0.005)
    assert "θ = (1.00, 1.41), with J = 2.15" in demos.line_by_hand().caption


@pytest.mark.parametrize(("kappa", "quoted"), [(1.0, [16, 16, 16]), (1e6, [4, 4, 10]), (1e9, [0, 0, 7])])
def test_the_normal_equations_lose_twice_the_digits_of_qr(kappa, quoted):
    readings = demos.lost_digits(kappa=kappa).caption.rstrip(".").split(": ")[1].split(", ")
    assert [int(reading.split()[1]) for reading in readings] == pytest.approx(quoted, abs=1)


def test_the_projection_is_the_line_through_three_points():
    fitted = np.polyval(np.polyfit([0, 1, 2], [0.5, 3.5, 2], 1), [0, 1, 2])
    assert [*fitted, fitted @ fitted] == pytest.approx([1.25, 2, 2.75, 13.125])
    assert "Hy = (1.25, 2.00, 2.75)" in demos.column_space().caption
    assert demos.column_space().caption.endswith("are 0.00 and 0.00.")
    assert not demos.column_space(lambda X: X @ X.T).caption.endswith("are 0.00 and 0.00.")


@pytest.mark.parametrize("sigma", [0.35, 1.4])
def test_the_likeliest_slope_does_not_depend_on_sigma(sigma):
    assert "peaks at the slope 1.41" in demos.line_likelihood(ex.LOGLIK.reference, sigma=sigma).caption
