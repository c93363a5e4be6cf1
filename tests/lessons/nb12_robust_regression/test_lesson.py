"""The lesson's numbers and tours, in order, against statsmodels, SciPy and the published figures."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import norm
from statsmodels.robust.norms import HuberT, TukeyBiweight

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex
from tests.lessons.quoted import quoted

YEAR, CALLS = datasets.phones()


def rlm(x, y, rho, **options):
    return sm.RLM(y, sm.add_constant(x), rho).fit(**{"maxiter": 200, "conv": "coefs"} | options)


def slope(demo, label):
    """Of the line that is drawn."""
    (x0, y0), *_, (x1, y1) = next(mark.xy for mark in demo.marks[0] if mark.style.label == label)
    return (y1 - y0) / (x1 - x0)


def says(demo, phrase):
    return phrase in demo.caption.replace("−", "-")


@pytest.mark.parametrize("rho", [HuberT(1.345), TukeyBiweight(4.685)])
def test_the_constants_cost_little_on_gaussian_noise(rho):
    u = norm.ppf((np.arange(10_000) + 0.5) / 10_000)
    efficiency = np.mean(u * rho.psi(u)) ** 2 / np.mean(rho.psi(u) ** 2)
    quoted("12", f"with {efficiency:.0%} of the rows", f"within {norm.ppf(0.75):.4f} standard deviations")


def test_the_moving_point():
    x, demo = np.append(np.linspace(0, 10, 20), 9), demos.robust_outlier()
    y = np.append(2 + x[:20] + 1.3 * np.random.default_rng(11).standard_normal(20), -10)
    plain, huber, bisquare = np.polyfit(x, y, 1)[0], *(rlm(x, y, rho).params[1] for rho in (HuberT(), TukeyBiweight()))
    quoted("12", f"falls to {plain:.2f}, Huber's stops at {huber:.2f}", f"dips and returns to {bisquare:.2f}")
    demo.drag(0, 9, -10)
    drawn = [slope(demo, label) for label in ("least squares", "Huber", "bisquare")]
    assert drawn == pytest.approx([plain, huber, bisquare], abs=1e-3)


def test_a_weight_that_turns_negative_only_far_out_is_refused_and_its_figure_says_why():
    def parabola(u):
        return 1 - (u / 11) ** 2

    assert ex.PHI.check(parabola).mistake == "a weight is negative"
    demo = demos.robust_outlier(parabola)
    assert not demo.problems
    assert "gives negative or undefined weights" in demo.caption


def test_the_tour_of_the_loop():
    bisquare, huber, demo = rlm(YEAR, CALLS, TukeyBiweight()), rlm(YEAR, CALLS, HuberT()), demos.robust_steps()
    slopes, first = [theta[1] for theta in bisquare.fit_history["params"][1:]], sm.OLS(CALLS, bisquare.model.exog).fit()
    s = np.median(abs(first.resid)) / norm.ppf(0.75)
    quoted(
        "12",
        f"the scale is huge ($s = {s:.0f}$)",
        "The slope goes {:.2f}, {:.2f}, {:.2f}, and".format(*slopes),
        f"By round 8 it has settled at {slopes[-1]:.2f}",
        f"The slope settles at {huber.params[1]:.2f}",
    )
    assert TukeyBiweight().weights(first.resid / s).min() > 0.5
    assert YEAR[bisquare.weights == 0].tolist() == list(range(1964, 1971))
    assert bisquare.weights[YEAR == 1963] == pytest.approx(0.5, abs=0.1)
    for steps in (0, 1, 2, 8):
        demo.set(steps=steps)
        assert says(demo, f"slope is {slopes[steps]:.2f}")
    demo.set(weight="Huber", **demo.presets["End"])
    assert says(demo, f"slope is {huber.params[1]:.2f}")


def test_the_giants_capture_the_bisquare_from_least_squares_and_huber_from_every_start():
    (x, y), demo = datasets.stars(), demos.robust_leverage()
    captured, huber = rlm(x, y, TukeyBiweight()), rlm(x, y, HuberT()).params[1]
    freed = rlm(x, y, TukeyBiweight(), start_params=np.polyfit(x[x > 4.2], y[x > 4.2], 1)[::-1]).params[1]
    quoted(
        "12",
        f"mean weight is {captured.weights[x < 3.6].mean():.2f}",
        f"the slope stays negative, at {captured.params[1]:.2f}",
        f"the slope is {freed:+.2f}",
        f"It ends at {huber:.2f}",
        f"finds a slope of {lk.robust_regression(x, y).coef[0]:+.2f}, against {freed:+.2f} for your loop",
    )
    assert says(demo, f"slope is {captured.params[1]:.2f}") and says(demo, "trusted")
    demo.set(**demo.presets["Bisquare, robust start"])
    assert says(demo, f"slope is {freed:+.2f}. The four giants have a mean weight of 0.00: they are discounted")
    demo.set(**demo.presets["Huber, robust start"])
    assert says(demo, f"slope is {huber:.2f}") and says(demo, "trusted")
    demo.set(steps=0)
    quoted("12", f"ordinary stars, with slope {slope(demo, 'Huber'):+.2f}")
    assert says(demo, "discounted")


def test_the_library_gives_hubers_fit_as_the_lesson_says():
    x, y = datasets.stars()
    assert lk.robust_regression(x, y, weight="huber").coef[0] == pytest.approx(rlm(x, y, HuberT()).params[1], abs=0.005)


def test_the_verdict_on_the_giants_is_of_the_line_that_is_drawn():
    demo = demos.robust_leverage(lambda X, y, theta, phi, steps: theta, begin="robust", weight="Huber")
    assert says(demo, "discounted")


@pytest.mark.parametrize("table", ["I", "II", "III", "IV"])
def test_anscombes_tables_have_their_published_statistics(table):
    x, y = np.array(demos.robust_sandbox().presets[f"Anscombe {table}"]["points"]).T
    assert (len(x), x.mean(), np.sum((x - 9) ** 2)) == (11, 9, 110)
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    assert [y.mean(), *fit.params, fit.rsquared] == pytest.approx([7.5, 3, 0.5, 0.667], abs=0.003)
    assert [fit.ess, fit.ssr] == pytest.approx([27.5, 13.75], abs=0.03)


def test_the_tour_of_the_sandbox():
    demo = demos.robust_sandbox()
    x, y = np.array(demo.values["points"]).T
    ten = np.polyfit(x[x != 13], y[x != 13], 1)[0]
    quoted("12", f"follow the ten points, with slope {ten:.2f}")
    assert [slope(demo, "Huber"), slope(demo, "bisquare")] == pytest.approx([ten, ten], abs=1e-3)

    demo.set(**demo.presets["Anscombe IV"])
    demo.drag(7, 19, 1.5)
    assert [slope(demo, label) for label in ("Huber", "bisquare", "Cauchy")] == pytest.approx([-0.5] * 3, abs=0.01)

    first = demo.presets["Anscombe I"]["points"]
    demo.set(points=(*first, (19, 1)))
    assert slope(demo, "least squares") < 0.1 < slope(demo, "Huber") < 0.4 < slope(demo, "bisquare")
    demo.set(points=(*first, (19, 1), (18.5, 1.5)))
    assert max(slope(demo, "Huber"), slope(demo, "bisquare")) < 0
    demo.set(begin="robust")
    assert slope(demo, "Huber") < 0 < 0.4 < slope(demo, "bisquare")


@pytest.mark.parametrize("begin", ["least squares", "robust"])
def test_no_arrangement_of_points_breaks_the_sandbox(begin):
    rng, demo = np.random.default_rng(0), demos.robust_sandbox(ex.REWEIGHT.reference, lambda u: abs(u) < 3, begin=begin)
    ties = [rng.integers(3, 3 + size, (n, 2)) for size in (1, 2, 3, 12) for n in (3, 4, 5, 11) for _ in range(5)]
    for points in [*ties, [*demo.presets["Anscombe IV"]["points"], (19, 0)]]:
        demo.set(points=points)
        assert not demo.problems and not says(demo, "undefined"), points


def test_em_climbs_to_the_summit_that_its_start_decides():
    demo, X, summits = demos.mixture_steps(step=25), sm.add_constant(YEAR - 1950), {}
    for start in (10, 30, 60):
        theta, sigma, p, mu, huge = np.linalg.lstsq(X, CALLS)[0], start, 0.5, CALLS.mean(), CALLS.std()
        for _ in range(25):
            a, b = p * norm.pdf(CALLS, X @ theta, sigma), (1 - p) * norm.pdf(CALLS, mu, huge)
            theta, sigma, p, mu, huge = ex.MSTEP.reference(X, CALLS, a / (a + b))
        summits[start] = theta[1], np.log(a + b).sum(), (a > b)[YEAR == 1963].item()
        demo.set(sigma=start)
        assert says(demo, f"log-likelihood is {summits[start][1]:.1f}. It has not fallen")
    quoted(
        "12",
        r"slope {:.2f} and $\ell = {:.1f}$".format(*summits[10]),
        r"slope {:.1f} and $\ell = {:.1f}$".format(*summits[60]),
        rf"third summit, $\ell = {summits[30][1]:.1f}$",
    )
    assert summits[10][2] != summits[30][2]


@pytest.mark.parametrize(("name", "blank"), [("e_step", ex.ESTEP), ("m_step", ex.MSTEP)])
def test_a_wrong_step_of_em_is_drawn_or_explained(name, blank):
    verdicts = set()
    for mistake in blank.mistakes:
        demo = demos.mixture_steps(**{name: mistake.function}, step=25)
        assert demo.problems == [], mistake.name
        if not demo.caption.startswith("EM broke down"):
            fell = np.diff(demo.marks[1][0].xy[:, 1]).min() < -1e-6
            assert says(demo, "It fell at step" if fell else "It has not fallen"), mistake.name
            verdicts.add(fell)
    assert True in verdicts


def test_plain_em_collapses_on_a_single_outlier():
    X = sm.add_constant(np.arange(20.0))
    y = X @ [1, 2] + np.random.default_rng(0).standard_normal(20) + 100 * (X[:, 1] == 10)
    parameters = np.linalg.lstsq(X, y)[0], 5.0, 0.5, y.mean(), y.std()
    for _ in range(8):
        parameters = ex.MSTEP.reference(X, y, ex.ESTEP.reference(X, y, *parameters))
        if parameters[-1] < 1e-3:
            break
    assert parameters[-2:] == pytest.approx((y[10], 0), abs=1e-3)


def test_the_stack_loss():
    x, y = datasets.stack_loss()
    fit = lk.robust_regression(x, y)
    first, second = np.argsort(fit.weights)[:2] + 1
    plain = sm.OLS(y, sm.add_constant(x)).fit().params[2]
    quoted("12", f"Days {first} and {second} are all but dropped", f"from {plain:.2f} to {fit.coef[1]:.2f}")


def test_lowess_shows_what_statsmodels_finds():
    x, y = datasets.sample(datasets.wave, 61, 0.06, seed=2)
    y[[12, 27, 30, 32, 50]] += 1.2
    plain, robust = (sm.nonparametric.lowess(y, x, 0.3, rounds)[30, 1] for rounds in (0, 3))
    quoted("12", f"the truth is {datasets.wave(0.5):.2f}, LLR gives {plain:.2f} and LOWESS gives {robust:.2f}")
    assert says(demos.lowess_weights(), f"LLR gives {plain:.2f} and LOWESS {robust:.2f}")
