import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from statsmodels.nonparametric.smoothers_lowess import lowess

import lecturekit as lk
from tests.smoothing.test_local import design, seeds


@pytest.mark.parametrize("iterations", [0, 3])
@pytest.mark.parametrize("span", [0.1, 2 / 3, 1])
@pytest.mark.parametrize("seed", [0, 1, 3])
def test_it_agrees_with_statsmodels(seed, span, iterations):
    x, noise, _ = design(seed, 1, n=300)
    y = np.sin(6 * x[:, 0]) + 0.2 * noise**3
    expected = lowess(y, x[:, 0], span, iterations, return_sorted=False)
    assert_allclose(lk.lowess(x, y, span, iterations), expected, atol=1e-4)


@given(seeds)
def test_order_shift_and_units_change_nothing(seed):
    x, y, _ = design(seed, 1, n=30)
    order = np.random.default_rng(seed).permutation(30)
    assert_allclose(lk.lowess(1e6 * x[order] + 1e7, 1e-9 * y[order], 0.5) * 1e9, lk.lowess(x, y, 0.5)[order], atol=1e-6)


def test_ties_that_fill_a_window_give_their_mean():
    assert_allclose(lk.lowess([5, 5, 5, 7, 7, 7], [1, 2, 6, 4, 4, 7], 0.4, 0), [3, 3, 3, 5, 5, 5])
    assert_allclose(lk.lowess([5, 5, 5], [1, 2, 6], iterations=0), 3)


@pytest.mark.parametrize("level", [0, 1e6])
def test_a_line_with_one_outlier_is_recovered(level):
    x = np.arange(40.0)
    assert_allclose(lk.lowess(x, level + 0.3 * x + 50 * (x == 17)) - level, 0.3 * x, atol=1e-6)
    assert_allclose(lk.lowess(x, np.full(40, level)), level)


@pytest.mark.parametrize("span", [0.15, 0.25, 0.4])
def test_an_outlier_on_flat_data_leaves_no_bump(span):
    x = np.arange(60.0)
    assert_allclose(lk.lowess(x, 1 + 50 * (x == 30), span), 1, atol=1e-6)


def test_anchors_stay_close_to_the_exact_fit():
    x, noise, _ = design(1, 1, n=2000)
    y = np.sin(6 * x[:, 0]) + 0.2 * noise
    assert_allclose(lk.lowess(x, y, 0.3, anchors=200), lk.lowess(x, y, 0.3), atol=2e-3)


@pytest.mark.parametrize("bad", [{"span": 0}, {"span": 30}, {"iterations": -1}, {"iterations": 1.5}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        lk.lowess([1, 2, 3], [1, 2, 3], **bad)


@pytest.mark.parametrize("fill", [1e20, -1e20, 9.97e36, -9999])
@pytest.mark.parametrize("row", [0, 15, 50])
def test_a_fill_value_is_one_more_outlier(fill, row):
    x = np.arange(200.0)
    y = np.sin(x / 40) + np.random.default_rng(0).normal(size=200) * 0.05
    y[row], y[[120, 150, 170]] = fill, 5
    assert_allclose(lk.lowess(x, y, 0.15), np.sin(x / 40), atol=0.1)
