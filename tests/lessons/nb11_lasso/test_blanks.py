import numpy as np
import pytest
from sklearn.linear_model import Lasso

from lecturekit import datasets
from lecturekit import exercises as ex
from lecturekit.textbook.penalties import duality_gap, lasso_objective

soft = ex.SOFT.reference


def diabetes():
    x, y = datasets.diabetes()
    return (x - x.mean(axis=0)) / x.std(axis=0), y - y.mean()


def by_a_gradient_step(X, y, beta, j, lam):
    c = np.sum(X[:, j] ** 2)
    return soft(beta[j] + X[:, j] @ (y - X @ beta) / c, lam / c)


def by_zeroing_in_place(X, y, beta, j, lam):
    beta[j] = 0
    return soft(X[:, j] @ (y - X @ beta), lam) / np.linalg.norm(X[:, j]) ** 2


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.SOFT, lambda z, lam: z - np.clip(z, -lam, lam)),
        (ex.SOFT, lambda z, lam: np.where(z > lam, z - lam, np.where(z < -lam, z + lam, 0))),
        (ex.COORD, by_a_gradient_step),
        (ex.COORD, by_zeroing_in_place),
        (ex.ISTA, lambda X, y, beta, eta, lam: eta * soft(beta / eta + (y - X @ beta) @ X, lam)),
    ],
)
def test_other_routes(blank, route):
    assert blank.check(route).status == "correct"


def test_the_soft_threshold_minimises_its_objective():
    z, beta = np.linspace(-3, 3, 13), np.linspace(-4, 4, 801)[:, None]
    assert soft(z, 1.2) == pytest.approx(beta[((beta - z) ** 2 / 2 + 1.2 * abs(beta)).argmin(axis=0), 0])


def test_repeated_updates_reach_the_lasso_and_its_five_zeros():
    (x, y), beta = diabetes(), np.zeros(10)
    for j in np.tile(np.arange(10), 60):
        beta[j] = ex.COORD.reference(x, y, beta, j, 2000)
    assert beta == pytest.approx(Lasso(2000 / len(y), tol=1e-12).fit(x, y).coef_, abs=1e-7)
    assert np.sum(beta == 0) == 5


def test_an_ista_step_minimises_its_stand_in():
    (x, y), beta, eta, lam = diabetes(), np.linspace(-3, 3, 10), 5e-4, 9000
    b = np.arange(-20_000, 20_001)[:, None] / 1000
    stand_in = (x @ beta - y) @ x * (b - beta) + (b - beta) ** 2 / (2 * eta) + lam * abs(b)
    step = ex.ISTA.reference(x, y, beta, eta, lam)
    assert step == pytest.approx(b[stand_in.argmin(axis=0), 0], abs=1e-3)
    assert 0 < np.count_nonzero(step) < 10


def test_the_duality_gap_bounds_the_error_and_ista_closes_it():
    (x, y), beta, lam = diabetes(), np.zeros(10), 2000
    best = Lasso(lam / len(y), tol=1e-14).fit(x, y).coef_
    least = np.sum((y - x @ best) ** 2) / 2 + lam * np.abs(best).sum()
    for _ in range(300):
        assert -1e-6 <= lasso_objective(x, y, beta, lam) - least <= duality_gap(x, y, beta, lam) + 1e-6
        beta = ex.ISTA.reference(x, y, beta, 1 / np.linalg.norm(x, 2) ** 2, lam)
    assert duality_gap(x, y, beta, lam) < 1e-6
    assert beta == pytest.approx(best, abs=1e-7)


def test_a_soft_threshold_that_needs_an_array_is_stopped_before_the_next_blank():
    assert ex.SOFT.check(lambda z, lam: np.array([soft(each, lam) for each in z])).status == "wrong"
