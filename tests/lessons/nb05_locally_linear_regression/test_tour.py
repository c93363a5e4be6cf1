import numpy as np
import pytest
from scipy import stats
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex
from tests.lessons.quoted import quoted
from tests.lessons.touring import click, curve, drag

KEYS = ex.B1.reference, ex.B2.reference, ex.LLR.reference
f = datasets.wave


def weights_by_polyfit(x, x0, w, degree):
    """The estimate at x0 for each y = (0, …, 1, …, 0)."""
    return np.polyfit(x - x0, np.eye(len(x)), degree, w=np.sqrt(w))[-1]


def epanechnikov_weights(x, x0, sigma, degree):
    return weights_by_polyfit(x, x0, np.maximum(1 - ((x - x0) / sigma) ** 2, 0), degree)


def test_the_sliding_line_says_whether_it_is_on_the_curve():
    assert "is one point of the LLR curve" in drag(demos.sliding_line(ex.C3.reference), "the query point", 0.2, 0)
    assert "misses the LLR curve" in demos.sliding_line(lambda x, x0, sigma, k: np.diag(k(x - x0, sigma) ** 2)).caption


def test_a_line_is_exact_and_a_peak_is_trimmed():
    demo, x = demos.line_against_average(), np.linspace(0, 1, 30)
    assert "LLR +0.000 and +0.000" in click(demo, "Straight line")
    short = 1 - epanechnikov_weights(x, 0.5, 0.18, 1) @ datasets.bump(x)
    assert click(demo, "Peak").count(f"−{short:.3f}") == 2
    quoted("05", f"short of the top by {short:.3f}")


def test_the_effective_weights_and_their_price():
    x, fine, caption = np.linspace(0, 1, 51), np.linspace(0, 1, 2001), demos.effective_weights().caption
    average, line = (epanechnikov_weights(x, 0, 0.3, degree) for degree in (0, 1))
    ratio = line @ line / (average @ average)
    assert f"Nadaraya–Watson {average @ x:+.3f}, LLR +0.000" in caption
    assert f"{ratio:.1f} times" in caption
    variances = [np.sum(lk.smoother_matrix(fine, 0, 0.3, "epanechnikov", degree) ** 2) for degree in (0, 1)]
    quoted(
        "05",
        f"balances {average @ x:.3f} to the right",
        f"is {ratio:.1f} times Nadaraya–Watson's",
        f"settles near {variances[1] / variances[0]:.1f}",
    )


def test_the_sandbox():
    demo = demos.smoother_sandbox(*KEYS)
    click(demo, "A line")
    assert curve(demo, "LLR")[:, 1] == pytest.approx(curve(demo, "LLR")[:, 0])
    labels = "local average", "Nadaraya–Watson", "LLR"
    before = np.array([curve(demo, label)[0, 1] for label in labels])
    drag(demo, "point 1", 0.05, 0.3)
    assert np.argmax([curve(demo, label)[0, 1] for label in labels] - before) == 2

    click(demo, "One outlier")
    before = curve(demo, "LLR")[0, 1]
    drag(demo, "point 2", 0.15, 1.3)
    assert curve(demo, "LLR")[0, 1] + 0.1 < before < 0.2, "the fall should be plain to see"

    click(demo, "A gap")
    x, y = np.transpose(demo.values["points"])
    top = KernelReg(y, x, "c", bw=[0.08]).fit(curve(demo, "LLR")[:, 0])[0].max()
    assert f"LLR from 0.50 to {top:.2f}" in demo.caption
    quoted("05", f"No point is above {y.max():.2f}, and yet LLR climbs to {top:.2f}")
    demo.set(points=(*demo.values["points"], (0.5, 0.5)))
    assert curve(demo, "LLR")[:, 1].max() < y.max()


@pytest.mark.parametrize("kernel", lk.KERNELS)
def test_no_points_in_the_sandbox_trouble_a_right_function(kernel):
    theirs, ours = demos.smoother_sandbox(*KEYS), demos.smoother_sandbox()
    rng = np.random.default_rng(0)
    for points in [[(0.5, 0), (0.5, 1), (0.5, 0.3)], [(0, 0), (0.001, 1), (1, 0.3)], *rng.random((5, 4, 2))]:
        for demo in theirs, ours:
            demo.set(points=points, kernel=kernel, sigma=0.04, delta=0.04)
            assert demo.problems == []
        np.testing.assert_allclose(curve(theirs, "LLR"), curve(ours, "LLR"), rtol=1e-3, atol=1e-3)


def test_a_window_with_two_points():
    for sigma in 1, 3:
        s = lk.smoother_matrix([1, 2], 0, sigma).ravel()
        quoted("05", f"to {s @ [1, 5]:.0f}: its effective weights are {s[0]:.0f} and {s[1]:.0f}.")


def test_the_errors_in_the_gap():
    x, errors = datasets.sample(n=80, gap=(0.35, 0.65)).x, []
    for x0 in np.linspace(0, 1, 101):
        weights = (weights_by_polyfit(x, x0, stats.norm.pdf(x, x0, 0.03), degree) for degree in (0, 1))
        errors.append([np.hypot(s @ f(x) - f(x0), 0.1 * np.linalg.norm(s)) for s in weights])
    average, line = np.max(errors, axis=0)
    assert f"Nadaraya–Watson {average:.2f}, LLR {line:.2f}" in demos.llr_across_a_gap().caption
    quoted("05", f"worst typical errors are {line:.2f} and {average:.2f}")


def test_the_three_degrees():
    demo, x, biases, spreads = demos.local_degrees(), np.linspace(0, 1, 51), {}, {}
    for preset, x0 in ("Left edge", 0), ("Valley", 0.64):
        s = np.array([epanechnikov_weights(x, x0, 0.3, degree) for degree in range(3)])
        biases[preset], spreads[preset] = s @ f(x) - f(x0), 0.2 * np.linalg.norm(s, axis=1)
        for bias, spread in zip(biases[preset], spreads[preset], strict=True):
            assert f"{abs(bias):.3f} and {spread:.3f}" in click(demo, preset)
    quoted(
        "05",
        "standard deviation: {:.3f}, {:.3f} and {:.3f}".format(*spreads["Left edge"]),
        "both {1:.3f} too high, and degree 2 only {2:.3f}".format(*biases["Valley"]),
        "rises from {1:.3f} to {2:.3f}".format(*spreads["Valley"]),
    )


def test_only_the_scaled_fit_comes_close_to_the_nearest_runs():
    x, y = datasets.ethanol()
    nearest = y[np.argsort(np.linalg.norm((x - [0.9, 12]) / x.std(axis=0), axis=1))[:2]].mean()
    raw, scaled = (KernelReg(y, x, "cc", bw=bw).fit([[0.9, 12]])[0][0] for bw in ([1.2, 1.2], 0.3 * x.std(axis=0)))
    assert abs(scaled - nearest) < 0.2 < 1 < abs(raw - nearest)
    quoted("05", f"nearest to this query gave about {nearest:.1f} µg/J")


def test_the_peaks_of_the_ethanol_surface():
    (x, y), demo, peaks = datasets.ethanol(), demos.ethanol_surface(ex.PLANE.reference), []
    for sigma, compression in (0.3, 7.5), (0.3, 12), (1.5, 12):
        demo.set(sigma=sigma)
        drag(demo, "the slice", 0.6, compression)
        queries = np.column_stack([curve(demo, "LLR", panel=1)[:, 0], np.full(48, compression)])
        peaks.append(KernelReg(y, x, "cc", bw=sigma * x.std(axis=0)).fit(queries)[0].max())
        assert f"peaks at {peaks[-1]:.1f} " in demo.caption
    quoted(
        "05",
        f"It peaks at {peaks[0]:.1f} µg/J, where the runs reach {y[x[:, 1] == 7.5].max():.1f}",
        f"sinks from {peaks[1]:.1f} to {peaks[2]:.1f} µg/J",
        f"spread {x[:, 1].std() / x[:, 0].std():.0f} times as widely",
    )
