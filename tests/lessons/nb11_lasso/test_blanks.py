import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.linear_model import Lasso

from lecturekit import datasets, demos
from lecturekit import exercises as ex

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


def test_every_slope_is_zero_from_the_penalty_quoted():
    x, y = diabetes()
    assert [np.count_nonzero(Lasso(lam / len(y), tol=1e-14).fit(x, y).coef_) for lam in (19_960, 19_961)] == [1, 0]
    assert "keeps none" in demos.lasso_paths(lam=19_961).caption


def test_the_posterior_mean_is_not_zero():
    mass, moment = (quad(lambda b, k=k: b**k * np.exp(-((b - 1) ** 2) / 2 - 1.5 * abs(b)), -9, 9)[0] for k in (0, 1))
    assert f"exactly 0, and the posterior's mean is {moment / mass:.2f}" in demos.lasso_prior().caption


def test_the_race_ends_as_the_lesson_says():
    race = demos.lasso_race()
    assert race.caption.count("at step") == 6
    assert race.caption.index(" ISTA") < race.caption.index("FISTA")
    assert "has 0 slopes at exactly zero" in race.caption
    race.set(lam=20)
    assert race.caption.startswith("Finished: OWL-QN")
    assert "ISTA" not in race.caption


def test_cross_validation_does_not_find_the_true_columns():
    demo = demos.lasso_selection()
    assert "4 of the 4 true columns and 7 of" in demo.caption
    demo.set(**demo.presets["Correlated columns"])
    assert "3 of the 4 true columns" in demo.caption
