import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lecturekit as lk
from lecturekit import datasets
from lecturekit.textbook import validation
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


def test_scores_match_the_textbook():
    x, y = datasets.motorcycle()
    expected = [validation.leave_one_out_error(lk.smoother_matrix(x, x, sigma), y) for sigma in (1, 4)]
    assert_allclose(lk.select_bandwidth(x, y, [1, 4]).scores, expected)


@pytest.mark.parametrize("kernel", lk.KERNELS)
@pytest.mark.parametrize("degree", [0, 1, 2])
def test_the_search_goes_below_the_spacing_of_replicated_doses(kernel, degree):
    x = np.tile([0, 1, 2, 5, 10, 20, 50, 100.0], 6)
    y = 100 * x / (x + 2) + np.random.default_rng(0).normal(size=48)
    by_dose = y.reshape(6, 8)
    replicates_alone = np.mean(((by_dose - by_dose.mean(axis=0)) * 6 / 5) ** 2)
    assert lk.select_bandwidth(x, y, None, kernel, degree).scores.min() < 1.01 * replicates_alone


@given(seeds, kernels, st.integers(0, 1), st.sampled_from([1, 2, 5]), st.sampled_from([0, 1, 100]))
def test_the_search_ends_inside_its_grid_or_on_a_plateau(seed, kernel, degree, d, signal):
    x, noise, _ = design(seed, d, n=30)
    best = lk.select_bandwidth(x, signal * np.sin(6 * x[:, 0]) + noise, None, kernel, degree)
    assert (np.diff(best.sigmas) > 0).all()
    assert best.scores[0] > 0.999 * best.scores[1] and best.scores[-1] > 0.999 * best.scores[-2]
