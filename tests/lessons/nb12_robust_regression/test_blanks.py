import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit
from scipy.stats import norm

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex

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
        (ex.PHI, lk.huber_weight),
        (ex.PHI, lk.bisquare_weight),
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
    ("name", "phi", "rho", "quoted"),
    [
        ("Huber", lk.huber_weight, sm.robust.norms.HuberT(), "2.04"),
        ("bisquare", lk.bisquare_weight, sm.robust.norms.TukeyBiweight(), "1.10"),
    ],
)
def test_the_loop_agrees_with_statsmodels_on_the_phone_data(name, phi, rho, quoted):
    expected = sm.RLM(CALLS, PHONES, rho).fit(maxiter=200).params
    assert ex.REWEIGHT.reference(PHONES, CALLS, LEAST_SQUARES, phi, 100) == pytest.approx(expected, rel=1e-3)
    assert f"{expected[1]:.2f}" == quoted
    assert f"slope is {quoted}" in demos.robust_steps(weight=name, steps=30).caption


@pytest.mark.parametrize(("sigma", "summit"), [(10, "-80.6"), (30, "-81.2"), (60, "-100.3")])
def test_em_climbs_to_the_summit_that_its_start_decides(sigma, summit):
    parameters, likelihood = (LEAST_SQUARES, sigma, 0.5, CALLS.mean(), CALLS.std()), []
    for _ in range(100):
        likelihood.append(np.log(terms(PHONES, CALLS, *parameters).sum(axis=0)).sum())
        parameters = ex.MSTEP.reference(PHONES, CALLS, ex.ESTEP.reference(PHONES, CALLS, *parameters))
    assert np.diff(likelihood).min() > -1e-10
    assert f"{likelihood[-1]:.1f}" == summit
    assert summit in demos.mixture_steps(sigma=sigma, step=25).caption.replace("−", "-")


def test_the_giants_capture_the_loop_from_least_squares():
    x, y = datasets.stars()
    captured = sm.RLM(y, sm.add_constant(x), sm.robust.norms.TukeyBiweight()).fit().params[1]
    assert f"slope is {captured:+.2f}" in demos.robust_leverage().caption.replace("−", "-")
    assert "slope is +2.25" in demos.robust_leverage(begin="robust").caption


def test_lowess_shows_what_statsmodels_finds():
    x, y = datasets.sample(datasets.wave, 61, 0.06, seed=2)
    y[[12, 27, 30, 32, 50]] += 1.2
    plain, robust = (sm.nonparametric.lowess(y, x, 0.3, rounds)[30, 1] for rounds in (0, 3))
    assert f"LLR gives {plain:.2f} and LOWESS {robust:.2f}" in demos.lowess_weights().caption


@pytest.mark.parametrize(("name", "blank"), [("e_step", ex.ESTEP), ("m_step", ex.MSTEP)])
def test_a_wrong_step_of_em_is_drawn_or_explained(name, blank):
    for mistake in blank.mistakes:
        demo = demos.mixture_steps(**{name: mistake.function})
        assert demo.problems == [], mistake.name
        assert demo.caption.startswith(("Step 10", "EM broke down"))


def test_a_weight_that_turns_negative_only_far_out_is_refused_and_its_figure_says_why():
    def parabola(u):
        return 1 - (u / 11) ** 2

    assert ex.PHI.check(parabola).mistake == "a weight is negative"
    demo = demos.robust_outlier(parabola)
    assert not demo.problems
    assert "gives negative weights" in demo.caption
