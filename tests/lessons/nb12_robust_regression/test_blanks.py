import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from scipy.stats import cauchy, norm

from lecturekit import datasets
from lecturekit import exercises as ex
from lecturekit.textbook import robust

YEAR, CALLS = datasets.phones()
PHONES = sm.add_constant(YEAR - 1950)
LEAST_SQUARES = np.polyfit(YEAR - 1950, CALLS, 1)[::-1]


def by_whitening(X, y, theta, phi, steps):
    for _ in range(steps):
        size = abs(y - X @ theta)
        root = phi(size / (1.4826 * np.median(size))) ** 0.5
        theta = np.linalg.lstsq(X * root[:, None], y * root)[0]
    return theta


def by_recursion(X, y, theta, phi, steps):
    if steps == 0:
        return theta
    r = X @ theta - y
    return by_recursion(X, y, sm.WLS(y, X, phi(norm.ppf(0.75) * r / np.median(abs(r)))).fit().params, phi, steps - 1)


def terms(X, y, theta, sigma, p, mu, sigma_huge):
    return np.array([p * norm.pdf(y, X @ theta, sigma), (1 - p) * norm.pdf(y, mu, sigma_huge)])


def by_sums(X, y, w):
    theta, v = np.linalg.inv(X.T @ np.diag(w) @ X) @ X.T @ (w * y), 1 - w
    mu = v @ y / v.sum()
    return theta, (w @ (y - X @ theta) ** 2 / w.sum()) ** 0.5, w.mean(), mu, (v @ y**2 / v.sum() - mu**2) ** 0.5


def by_two_regressions(X, y, w):
    line, level = sm.WLS(y, X, w).fit(), sm.WLS(y, np.ones(len(y)), 1 - w).fit()
    return [line.params, (line.ssr / sum(w)) ** 0.5, sum(w) / len(w), level.params[0], (level.ssr / sum(1 - w)) ** 0.5]


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.PHI, robust.huber),
        (ex.PHI, robust.bisquare),
        (ex.PHI, lambda u: np.exp(-((u / 3) ** 2))),
        (ex.PHI, lambda u: abs(u) < 3),
        (ex.PHI, lambda u: np.minimum(1, 2 / abs(u))),
        (ex.REWEIGHT, by_whitening),
        (ex.REWEIGHT, by_recursion),
        (ex.ESTEP, lambda *given: terms(*given)[0] / terms(*given).sum(axis=0)),
        (ex.ESTEP, lambda *given: expit(-np.diff(np.log(terms(*given)), axis=0)[0])),
        (ex.MSTEP, by_sums),
        (ex.MSTEP, by_two_regressions),
    ],
)
def test_other_routes(blank, route):
    assert blank.check(route).status == "correct"


def test_a_bisquare_without_its_cut_off_is_named():
    assert ex.PHI.check(lambda u: (1 - (u / 4.685) ** 2) ** 2).mistake == "weights grow with the residual"


@pytest.mark.parametrize(
    ("phi", "rho"), [(robust.huber, sm.robust.norms.HuberT()), (robust.bisquare, sm.robust.norms.TukeyBiweight())]
)
def test_the_weights_and_the_loop_agree_with_statsmodels(phi, rho):
    u = np.linspace(-8, 8, 65)
    assert phi(u) == pytest.approx(rho.weights(u))
    expected = sm.RLM(CALLS, PHONES, rho).fit(maxiter=200).params
    assert ex.REWEIGHT.reference(PHONES, CALLS, LEAST_SQUARES, phi, 100) == pytest.approx(expected, rel=1e-3)


def test_the_key_for_phi_is_the_weight_of_cauchy_noise():
    u = np.linspace(-8, 8, 65)
    assert ex.PHI.reference(u) == pytest.approx(cauchy.pdf(u, scale=2.385) / cauchy.pdf(0, scale=2.385))


def test_the_m_step_is_the_top_of_q():
    w = np.linspace(0.1, 0.9, 24)

    def q(v):
        return np.sum([w, 1 - w] * np.log(terms(PHONES, CALLS, v[:2], *v[2:])))

    best = np.hstack(ex.MSTEP.reference(PHONES, CALLS, w))
    for move in 1e-4 * np.eye(6):
        assert max(q(best * (1 + move)), q(best * (1 - move))) < q(best)


def test_the_robust_start_survives_nine_bad_rows_in_twenty():
    x = np.r_[np.arange(11.0), 100 + np.arange(9) ** 2]
    y = np.r_[2 + 3 * x[:11], -50 * np.arange(9) ** 3]
    assert robust.robust_start(x, y) == pytest.approx([2, 3])


@pytest.mark.parametrize("rounds", [0, 3])
def test_the_plain_lowess_agrees_with_statsmodels(rounds):
    x, y = datasets.sample(datasets.wave, 40, 0.1)
    y[[5, 20]] += 2
    assert robust.lowess(x, y, 0.4, rounds) == pytest.approx(sm.nonparametric.lowess(y, x, 0.4, rounds)[:, 1])
