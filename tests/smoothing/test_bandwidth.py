import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import datasets
from tests.smoothing.test_local import design, kernels, quiet, seeds


def refitted(x, y, sigma, kernel, degree):
    """Leave each row out in earnest."""
    misses = [
        y[i] - lk.smoother_matrix(np.delete(x, i, 0), x[i : i + 1], sigma, kernel, degree)[0] @ np.delete(y, i)
        for i in range(len(y))
    ]
    return np.nan_to_num(np.mean(np.square(misses)), nan=np.inf)


@quiet
@pytest.mark.parametrize(("d", "degree"), [(1, 0), (1, 1), (1, 2), (2, 1)])
@given(seeds, kernels, st.sampled_from([0.01, 0.08, 0.3]))
def test_the_shortcut_equals_refitting(d, degree, seed, kernel, sigma):
    x, y, _ = design(seed, d)
    scores = lk.select_bandwidth(x, y, [sigma, 5], kernel, degree).scores
    assert_allclose(scores[0], refitted(x, y, sigma, kernel, degree), rtol=1e-6)


@pytest.mark.parametrize("kernel", lk.KERNELS)
def test_the_default_grid_comes_close_to_the_best_sigma_in_any_units(kernel):
    x, y = datasets.motorcycle()
    best = lk.select_bandwidth(x, y, kernel=kernel)
    assert np.isfinite(best.scores[1:]).all()
    finer = lk.select_bandwidth(x, y, np.geomspace(0.1, 100, 200), kernel)
    assert best.scores.min() < 1.03 * finer.scores.min()
    assert lk.select_bandwidth(x / 1e6 + 1, y * 1e-9, kernel=kernel).sigma == pytest.approx(best.sigma / 1e6)


def test_an_exact_line_takes_the_widest_window():
    assert lk.select_bandwidth(np.arange(20), 0.3 * np.arange(20), [1, 9, 3]).sigma == 9


def test_held_out_scores_only_some_rows():
    x, y = datasets.sample(n=21)
    misses = [y[i] - lk.local_linear(np.delete(x, i), np.delete(y, i), x[i], 0.2) for i in (0, 10, 20)]
    assert_allclose(lk.select_bandwidth(x, y, [0.2], held_out=3).scores, np.mean(np.square(misses)))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([0, 1, 5], [1, 2, 3], [0.5, 2], "box"), "above 4"),
        (([1], [1]), "2 rows"),
        (([1, 1], [1, 2]), "one distinct"),
        (([0, 1, 5], [1, 2, 3], [1, -1]), "sigmas"),
    ],
)
def test_hopeless_input_is_explained(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        lk.select_bandwidth(*arguments)
