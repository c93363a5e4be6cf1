import numpy as np
import pytest
from scipy import integrate, stats
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex

PROFILES = {
    "box": (lambda t: (np.abs(t) < 1) / 2, 1 / 3),
    "Epanechnikov": (ex.EPANECHNIKOV.reference, 1 / 5),
    "tri-cube": (ex.TRICUBE.reference, 35 / 243),
    "Gaussian": (ex.GAUSSIAN.reference, 1),
}


@pytest.mark.parametrize(
    ("blank", "route"),
    [
        (ex.B2, lambda x, y, x0, sigma, k: np.average(y, weights=k(x - x0, sigma))),
        (ex.B2, lambda x, y, x0, sigma, k: np.polyfit(x, y, 0, w=k(abs(x - x0), sigma) ** 0.5)[0]),
        (ex.B2, lk.nadaraya_watson),
        (ex.B3, lambda u, delta: abs(u) < delta),
        (ex.B3, lambda u, delta: [7 if -delta < one < delta else 0 for one in u]),
        (ex.B3, lk.KERNELS["box"]),
        (ex.EPANECHNIKOV, lambda t: 0.75 * np.maximum((1 - t) * (1 + t), 0)),
        (ex.EPANECHNIKOV, stats.beta(2, 2, loc=-1, scale=2).pdf),
        (ex.TRICUBE, lambda t: 0.864 * np.clip(1 - abs(t**3), 0, None) ** 3),
        (ex.TRICUBE, lambda t: lk.smoothing_kernel(t, 1, "tricube")),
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


@pytest.mark.parametrize("name", PROFILES)
def test_each_profile_has_area_one_and_the_quoted_variance(name):
    D, variance = PROFILES[name]
    moments = [integrate.quad(lambda t, m=m: t**m * D(t), -9, 9, points=[-1, 0, 1])[0] for m in (0, 2)]
    assert moments == pytest.approx([1, variance])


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


def test_the_areas_and_edges_that_the_lesson_quotes():
    demo = demos.kernel_shapes()
    for kernel, reach, words in [
        ("box", 1, "height jumps from 0.50"),
        ("epanechnikov", 1, "slope jumps from −1.50"),
        ("tricube", 1, "all continuous"),
        ("gaussian", 1, f"{2 * stats.norm.cdf(1) - 1:.3f}"),
        ("gaussian", 2, f"{2 * stats.norm.cdf(2) - 1:.3f}"),
    ]:
        demo.set(kernel=kernel, reach=reach)
        assert words in demo.caption


@pytest.mark.parametrize(("sigma", "share", "estimate"), [(0.024, "69%", "0.87"), (0.2, "8%", "0.42")])
def test_the_shares_that_the_lesson_quotes(sigma, share, estimate):
    x, y = datasets.sample(datasets.bump, 25, 0.05)
    w = stats.norm.pdf(x, 0.5, sigma)
    assert (f"{w.max() / w.sum():.0%}", f"{np.average(y, weights=w):.2f}") == (share, estimate)
    assert all(words in demos.kernel_weights(sigma=sigma, x0=0.5).caption for words in (share, estimate))


@pytest.mark.parametrize(("matched", "depths"), [(False, [101, 107, 111, 71]), (True, [67, 66, 66, 71])])
def test_the_plunges_that_the_lesson_quotes(matched, depths):
    x, y = datasets.motorcycle()
    offsets, caption = np.arange(2.45, 57.6, 0.2)[:, None] - x, demos.equal_sigma(matched=matched).caption
    for (name, (D, variance)), depth in zip(PROFILES.items(), depths, strict=True):
        w = D(offsets / (4 / variance**0.5 if matched else 4))
        assert round((w @ y / w.sum(axis=1)).min()) == -depth
        assert f"{name} −{depth}" in caption


@pytest.mark.parametrize("blank", [ex.EPANECHNIKOV, ex.TRICUBE], ids=["epanechnikov", "tricube"])
@pytest.mark.parametrize(
    ("slip", "named"), [(lambda t: np.where(-1 < t < 1, 1, 0), "`-1 < t < 1`"), (lambda t: max(0, 1 - t**2), "`max`")]
)
def test_slips_that_raise_the_same_error_as_if_are_named_too(blank, slip, named):
    assert named in blank.check(slip).markdown
