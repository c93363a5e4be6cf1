import numpy as np
import pytest
from scipy import stats

import lecturekit as lk
from lecturekit import datasets, demos
from tests.lessons.quoted import quoted
from tests.lessons.touring import click, curve, drag


def test_the_shares_of_the_weight():
    (x, y), demo = datasets.sample(datasets.bump, 25, 0.05), demos.kernel_weights()
    shares, estimates = [], []
    for preset, sigma in ("Narrow", 0.024), ("Wide", 0.2):
        demo.set(seed=3)  # as the tour has the reader do
        w = stats.norm.pdf(x, 0.5, sigma)
        shares.append(f"{w.max() / w.sum():.0%}")
        estimates.append(f"{np.average(y, weights=w):.2f}")
        assert f"the estimate is {estimates[-1]}" in click(demo, preset)
        assert f"has {shares[-1]} of the weight" in demo.caption
    quoted("02", rf"from {shares[0]} at $\sigma = 0.024$ to {shares[1]}", "falls from {} to {}".format(*estimates))

    click(demo, "Enormous")
    assert curve(demo, "Nadaraya–Watson")[:, 1] == pytest.approx(np.full(201, y.mean()), abs=0.005)

    demo.reset()
    demo.set(kernel="epanechnikov")
    reached = np.sum(np.abs(x - 0.4) < 0.04)
    assert f"{reached} of the 25" in demo.caption
    quoted("02", f"only {reached} points have any weight")


def test_the_areas_and_the_edges():
    demo = demos.kernel_shapes()
    for kernel, words in [
        ("box", "height jumps from 0.50"),
        ("epanechnikov", "slope jumps from −1.50"),
        ("tricube", "all continuous"),
    ]:
        demo.set(kernel=kernel)
        assert words in demo.caption
        assert "is 1.000" in demo.caption
    demo.set(kernel="gaussian")
    for reach in 1, 2:
        area = f"{2 * stats.norm.cdf(reach) - 1:.3f}"
        assert area in drag(demo, "the end of the shaded area", reach, 0)
        quoted("02", area + (" of its area lies" if reach == 1 else "") + rf" within $\pm {reach}$")


def test_the_steepest_slopes():
    """The tri-cube's slope is −(70/9)·t²·(1 − t³)², which is steepest where t³ = 1/4."""
    arch, tricube = -3 / 2, -70 / 9 * 0.25 ** (2 / 3) * 0.75**2
    for kernel, slope in ("epanechnikov", arch), ("tricube", tricube):
        (line,) = demos.kernel_shapes(kernel=kernel).marks[1]
        assert line.xy[:, 1].min() == pytest.approx(slope, abs=0.002)
    quoted("02", f"reaches {tricube:.2f}, and Epanechnikov's only {arch:g}.")


def test_how_far_a_gaussian_reaches_and_a_profile_on_a_plane():
    k = lk.KERNELS["gaussian"]
    assert k(2, 1) / k(0, 1) == pytest.approx(1 / 7, abs=0.01)
    quoted("02", "about a seventh", rf"Beyond about ${np.argmin(k(np.arange(50), 1))}\,\sigma$")
    assert lk.smoothing_kernel(np.zeros((1, 2)), 1, "epanechnikov") == pytest.approx(2 / np.pi)
    quoted("02", r"Epanechnikov's constant is $2/\pi$")


def plunges(matched):
    """Each kernel's lowest estimate, from its bare shape."""
    (x, y), t = datasets.motorcycle(), np.linspace(-8, 8, 160_001)
    shapes = {
        "box": lambda t: 1.0 * (abs(t) < 1),
        "Epanechnikov": lambda t: np.maximum(1 - t**2, 0),
        "tri-cube": lambda t: np.maximum(1 - abs(t) ** 3, 0) ** 3,
        "Gaussian": stats.norm.pdf,
    }
    depths, caption = {}, demos.equal_sigma(matched=matched).caption
    for name, D in shapes.items():
        spread = np.sqrt(np.average(t**2, weights=D(t)))
        w = D((np.arange(2.45, 57.6, 0.2)[:, None] - x) / (4 / spread if matched else 4))
        depths[name] = -round((w @ y / w.sum(axis=1)).min())
        assert f"{name} −{depths[name]}" in caption
    return depths


def test_the_plunges():
    equal, matched = plunges(False), plunges(True).values()
    assert sorted(equal, key=equal.get, reverse=True) == ["tri-cube", "Epanechnikov", "box", "Gaussian"]
    quoted(
        "02",
        f"only −{equal['Gaussian']} g, where the tri-cube reaches −{equal['tri-cube']} g",
        f"between −{min(matched)} and −{max(matched)} g",
    )
