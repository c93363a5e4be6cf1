import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

import lecturekit as lk
from lecturekit import datasets
from lecturekit.textbook.uncertainty import standard_error
from tests.smoothing.test_local import design, kernels, seeds


def weights(x, x0, sigma, kernel, degree):
    """Row j gives the local polynomial's coefficient of (x − x0)^j."""
    root = np.sqrt(lk.smoothing_kernel(x - x0, sigma, kernel))
    return np.linalg.pinv(root[:, None] * np.vander(x - x0, degree + 1, increasing=True)) * root


@given(seeds, kernels, st.integers(0, 2), st.sampled_from([0.5, 0.95, 0.999]))
def test_it_follows_its_recipe(seed, kernel, degree, level):
    x, y, _ = design(seed, 1, n=40)
    x, sigma = x[:, 0], 0.15 if kernel == "gaussian" else 0.93
    fit = lk.smooth(x, y, query := np.sort(x)[[28, 0, 8]] - 0.02, sigma, kernel, degree, level)
    e = np.array([y[i] - weights(np.delete(x, i), x[i], sigma, kernel, 2)[0] @ np.delete(y, i) for i in range(40)])
    for j, x0 in enumerate(query):
        s = weights(x, x0, sigma, kernel, 2)[0]
        half = stats.t.ppf((1 + level) / 2, np.sum(s**2) ** 2 / np.sum(s**4)) * standard_error(s, e)
        assert (fit.high[j] + fit.low[j]) / 2 == pytest.approx(s @ y, abs=1e-7)
        assert (fit.high[j] - fit.low[j]) / 2 == pytest.approx(half, rel=1e-3)
        assert fit.fitted[j] == pytest.approx(weights(x, x0, sigma, kernel, degree)[0] @ y, abs=1e-7)
        assert fit.slope[j] == pytest.approx(weights(x, x0, sigma, kernel, max(degree, 1))[1] @ y, abs=1e-6)


@pytest.mark.parametrize("degree", [0, 1, 2])
def test_the_default_band_holds_the_truth_at_a_peak_and_at_the_edges(degree):
    query = np.array([0, 0.25, 0.5, 1])
    fits = [lk.smooth(*datasets.sample(datasets.bump, 80, 0.1, seed), query, degree=degree) for seed in range(40)]
    held = [(fit.low < datasets.bump(query)) & (datasets.bump(query) < fit.high) for fit in fits]
    assert np.mean(held) > 0.92 and np.mean(held, axis=0).min() >= 0.85


def test_the_slope_far_from_the_data_and_on_tied_x():
    assert_allclose(lk.smooth([0, 1, 2, 3], [9, -4, 5, 7], [100], 1).slope, 2)
    assert_allclose(lk.smooth([0, 1, 2, 3], [0, 1, 4, 9], [50], 1, degree=2).slope, 100)
    tied = lk.smooth([2, 2, 2, 2], [1, 2, 3, 6], 2, 1)
    assert_allclose([tied.fitted, tied.slope], [[3], [0]])


@pytest.mark.parametrize("kernel", lk.KERNELS)
def test_the_default_grid_leaves_out_a_gap(kernel):
    x, y = datasets.sample(n=200, gap=(0.3, 0.7))
    fit = lk.smooth(x, y, kernel=kernel)
    assert (fit.query[0], fit.query[-1]) == (0, 1)
    assert not np.any(np.abs(fit.query - 0.5) < 0.05)
    assert_allclose(fit.fitted, datasets.wave(fit.query), atol=0.25)


def test_the_default_grid_resolves_a_narrow_sigma():
    x = np.arange(2000.0)
    fit = lk.smooth(x, np.sin(x / 3), sigma=1)
    assert_allclose(np.interp(x, fit.query, fit.fitted), np.sin(x / 3), atol=0.07)


def test_an_empty_window_is_nan_throughout_with_one_warning():
    with pytest.warns(lk.EmptyWindowWarning) as caught:
        fit = lk.smooth(*datasets.sample(), [0.5, 3], 0.2, "tricube")
    assert [warning.filename for warning in caught] == [__file__]
    assert np.isnan([fit.fitted, fit.slope, fit.low, fit.high]).tolist() == [[False, True]] * 4


@pytest.mark.parametrize("bad", [{"level": 95}, {"level": 0}, {"sigma": -1}, {"degree": 3}, {"x": np.ones((4, 2))}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))}"):
        lk.smooth(**{"x": [1, 2, 3, 4], "y": [1, 2, 3, 5]} | bad)


def test_no_band_is_claimed_across_a_long_gap_that_sigma_could_bridge():
    day = np.r_[0:200, 350:550]
    y = np.interp(day, [0, 200, 350, 550], [85, 78, 84, 80]) + np.random.default_rng(0).normal(0, 0.5, len(day))
    fit = lk.smooth(day, y, [100, 199.5, 250, 300, 450, 600], sigma=46)
    assert np.isnan(fit.low).tolist() == np.isnan(fit.high).tolist() == [False, False, True, True, False, True]
    grid = lk.smooth(day, y, sigma=46).query
    assert not ((grid > 199) & (grid < 350)).any()
