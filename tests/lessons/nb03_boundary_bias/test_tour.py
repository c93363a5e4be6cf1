import numpy as np
import pytest
from scipy import stats

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex
from tests.lessons.quoted import quoted
from tests.lessons.touring import click, curve, drag


def bias_by_polyfit(x, x0, degree):
    """On the flagship's truth, with its starting kernel."""
    w = np.maximum(1 - ((x - x0) / 0.15) ** 2, 0)
    return np.polyfit(x - x0, datasets.wave(x) - datasets.wave(x0), degree, w=np.sqrt(w))[-1]


def faint_misses(demo):
    """Ten samples' estimates minus the truth, at the left edge."""
    xy = curve(demo, "fits to 10 samples", panel=1)
    return xy[xy[:, 0] == 0, 1]


def test_the_line_that_comes_out_bent():
    x = np.linspace(0, 1, 101)
    miss = np.average(x, weights=stats.norm.pdf(x, 0, 0.1))
    assert lk.nadaraya_watson(x, x, [0, 1], 0.1) == pytest.approx([miss, 1 - miss])
    quoted("03", f"the left end is {miss:.3f} too high", f"keep a bias of {stats.halfnorm.mean(scale=0.1):.3f}")


@pytest.mark.parametrize(
    ("kernel", "distance", "phrase"),
    [
        ("box", 1 / 2, r"$\sigma/2$ for the box"),
        ("epanechnikov", 3 / 8, r"$3\sigma/8$ for Epanechnikov"),
        ("gaussian", np.sqrt(2 / np.pi), r"$\sigma\sqrt{2/\pi} \approx 0.80\,\sigma$ for the Gaussian"),
    ],
)
def test_the_mean_distance_to_the_neighbours_at_an_edge(kernel, distance, phrase):
    x = np.linspace(0, 1, 10_001)
    assert lk.nadaraya_watson(x, x, 0, 0.1, kernel) == pytest.approx(0.1 * distance, rel=0.002)
    quoted("03", phrase)


@pytest.mark.parametrize("function", [None, ex.BIAS.reference], ids=["built in", "the key"])
def test_the_flagship(function):
    demo, x = demos.boundary_bias(function), np.linspace(0, 1, 100)
    edge, crowded = bias_by_polyfit(x, 0, 0), bias_by_polyfit(np.linspace(0, 1, 1000), 0, 0)
    assert demo.caption.startswith("At x₀ = 0.00, in a boundary zone")
    assert f"Nadaraya–Watson {edge:+.3f}" in demo.caption
    assert [mark.text for mark in demo.marks[1] if mark.text] == [f"bias {edge:+.3f}"]
    assert "Nadaraya–Watson −0.0" in drag(demo, "the query point", 0.25, 0)
    assert f"Nadaraya–Watson {crowded:+.3f}" in click(demo, "Ten times the data")

    sparse = bias_by_polyfit(x[(x < 0.36) | (x > 0.62) | (np.arange(100) % 8 == 0)], 0.39, 0)
    assert f"Nadaraya–Watson {sparse:+.3f}" in click(demo, "Sparse region")
    line = bias_by_polyfit(x, 0, 1)
    assert f"LLR {line:+.3f}" in click(demo, "LLR")
    quoted(
        "03",
        f"goes from {edge:.3f} to {crowded:.3f}",
        f"a bias of {sparse:.3f} far from both ends",
        f"drops from {edge:.3f} to {line:.3f}",
    )


def test_the_faint_fits_scatter_around_the_bias_and_one_is_fitted_to_the_dots():
    demo, (x, y) = demos.boundary_bias(), datasets.sample(n=100, noise=0.08)
    usual, bias = faint_misses(demo), bias_by_polyfit(x, 0, 0)
    assert usual[0] == pytest.approx(np.average(y, weights=np.maximum(1 - (x / 0.15) ** 2, 0)) - datasets.wave(0))
    assert usual == pytest.approx(np.full(10, bias), abs=0.07)
    w = np.maximum(1 - (x / 0.15) ** 2, 0)
    assert usual.std() == pytest.approx(0.08 * np.linalg.norm(w / w.sum()), rel=0.4), "these ten should be typical"
    click(demo, "Ten times the data")
    assert faint_misses(demo).std() < usual.std() / 2
    click(demo, "No noise")
    assert faint_misses(demo) == pytest.approx(np.full(10, bias))


def test_the_gap_and_its_label_come_from_the_students_function():
    demo = demos.boundary_bias(lambda x, f, x0, sigma, k: 0.05 + x0, x0=0.13)
    assert "Nadaraya–Watson +0.180" in demo.caption
    assert [mark.text for mark in demo.marks[1] if mark.text] == ["bias +0.180"]


def test_design_bias_is_the_shift_of_a_tilted_gaussian():
    """exp(c·u) times a normal density of variance σ² is a normal density with mean c·σ²."""
    demo, wide, narrow = demos.design_bias(), 3 * 0.1**2, 3 * 0.05**2
    assert f"Nadaraya–Watson {wide:+.4f}, LLR +0.0000" in demo.caption
    assert f"the formula gives {wide:+.4f}" in demo.caption
    assert f"Nadaraya–Watson {narrow:+.4f}" in click(demo, "Half the σ")
    assert "Nadaraya–Watson +0.0000" in click(demo, "Evenly spaced")
    quoted("03", rf"3\sigma^2 = {wide:.2f}$", f"divides it by 4, to {narrow:.4f}")


def test_the_two_rates():
    assert "by 2.0 at the edge and 4.0 in the interior" in demos.bias_rates().caption
    quoted("03", "By about 2 at the edge", "by about 4 in the interior")
