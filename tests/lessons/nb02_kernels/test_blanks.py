from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex
from lecturekit.lessons.common.kernels import SPREADS
from tests.lessons.quoted import quoted

PROFILES = {
    "box": lambda t: ex.B3.reference(t, 1) / 2,
    "epanechnikov": ex.EPANECHNIKOV.reference,
    "tricube": ex.TRICUBE.reference,
    "gaussian": ex.GAUSSIAN.reference,
}


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.B2, lambda x, y, x0, sigma, k: np.average(y, weights=k(x - x0, sigma))),
        (ex.B2, lambda x, y, x0, sigma, k: np.polyfit(x, y, 0, w=k(abs(x - x0), sigma) ** 0.5)[0]),
        (ex.B3, lambda u, delta: abs(u) < delta),
        (ex.B3, lambda u, delta: [7 if -delta < one < delta else 0 for one in u]),
        (ex.B3, lambda u, delta: (abs(u / delta) < 1) / (2 * delta)),
        (ex.EPANECHNIKOV, lambda t: 0.75 * np.maximum((1 - t) * (1 + t), 0)),
        (ex.EPANECHNIKOV, stats.beta(2, 2, loc=-1, scale=2).pdf),
        (ex.TRICUBE, lambda t: 0.864 * np.clip(1 - abs(t**3), 0, None) ** 3),
        (ex.GAUSSIAN, stats.norm.pdf),
        (ex.GAUSSIAN, lambda t: 0.3989 * np.e ** (-0.5 * t * t)),
        (ex.SCALING, lambda u, sigma, D: D(np.sqrt(((u / sigma) ** 2).sum(axis=1))) * sigma ** -len(u[0])),
        (ex.SCALING, lambda u, sigma, D: [D(np.linalg.norm(row) / sigma) / sigma ** len(row) for row in u]),
    ],
)
def test_other_routes(blank, route):
    verdict = blank.check(route)
    assert verdict.status == "correct"
    assert "remark" not in verdict.markdown


def test_a_negative_box_is_not_a_kernel():
    assert ex.B3.check(lambda u, delta: -1.0 * (abs(u) < delta)).status == "wrong"


def test_nadaraya_watson_agrees_with_statsmodels():
    x, y = datasets.motorcycle()
    at = np.array([5.0, 21.0, 40.0])
    expected = KernelReg(y, x, "c", "lc", bw=[2.0]).fit(at)[0]
    assert [ex.B2.reference(x, y, x0, 2.0, lk.KERNELS["gaussian"]) for x0 in at] == pytest.approx(expected)


def test_the_box_turns_nadaraya_watson_into_the_local_average():
    x, y = datasets.sample(n=40, even=False)
    for x0 in np.linspace(0, 1, 11):
        assert ex.B2.reference(x, y, x0, 0.2, ex.B3.reference) == pytest.approx(ex.B1.reference(x, y, x0, 0.2))
    assert "are the same" in demos.special_case(ex.B3.reference).caption
    assert "differ" in demos.special_case(lambda u, delta: abs(u) < 2 * delta).caption


def moments(power):
    return [integrate.quad(lambda t, D=D: t**power * D(t), -9, 9, points=[-1, 0, 1])[0] for D in PROFILES.values()]


def test_each_profile_has_area_one_and_the_spread_in_the_table():
    assert moments(0) == pytest.approx([1, 1, 1, 1])
    variances = moments(2)
    assert [SPREADS[name] ** 2 for name in PROFILES] == pytest.approx(variances)
    quoted(
        "02",
        " | ".join(f"${Fraction(variance).limit_denominator(1000)}$" for variance in variances),
        " | ".join(rf"${variance**0.5:.2f}\,\sigma$" for variance in variances[:3]),
    )


def test_the_scaled_gaussian_is_a_normal_density_in_three_dimensions():
    u = np.random.default_rng(0).normal(size=(5, 3))
    ours = ex.SCALING.reference(u, 0.7, lambda t: ex.GAUSSIAN.reference(t) / (2 * np.pi))
    assert ours == pytest.approx(stats.multivariate_normal(np.zeros(3), 0.7**2).pdf(u))


def test_the_figures_measure_the_function_that_they_are_given():
    assert "is 1.333" in demos.kernel_shapes(lambda t: np.maximum(1 - t**2, 0)).caption
    demo = demos.kernel_stretch(lambda u, sigma, D: D(np.linalg.norm(u, axis=1) / sigma) / sigma, sigma=0.5)
    assert "integral is 1.00" in demo.caption
    demo.set(d=2)
    assert "integral is 0.50" in demo.caption


@pytest.mark.parametrize("blank", [ex.EPANECHNIKOV, ex.TRICUBE], ids=["epanechnikov", "tricube"])
@pytest.mark.parametrize(
    ("slip", "named"), [(lambda t: np.where(-1 < t < 1, 1, 0), "`-1 < t < 1`"), (lambda t: max(0, 1 - t**2), "`max`")]
)
def test_slips_that_raise_the_same_error_as_if_are_named_too(blank, slip, named):
    assert named in blank.check(slip).markdown
