import re

import numpy as np
import pytest

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex


def by_rescaling_the_other_weights(S, y):
    others = S - np.diag(np.diag(S))
    return np.mean((y - others @ y / others.sum(axis=1)) ** 2)


def by_refitting(x, y, sigma, degree):
    misses = []
    for i in range(len(x)):
        u, rest = np.delete(x, i) - x[i], np.delete(y, i)
        misses.append(y[i] - np.polyfit(u, rest, degree, w=np.exp(-0.25 * (u / sigma) ** 2))[-1])
    return np.mean(np.square(misses))


@pytest.mark.parametrize(
    "route",
    [
        by_rescaling_the_other_weights,
        lambda S, y: sum(((y[i] - S[i] @ y) / (1 - S[i, i])) ** 2 for i in range(len(y))) / len(y),
    ],
)
def test_other_routes_to_the_leave_one_out_error(route):
    assert ex.LOO.check(route).status == "correct"


@pytest.mark.parametrize(("degree", "sigma", "quoted"), [(1, 1.48, 561), (0, 0.91, 596), (1, 4, 895)])
def test_the_shortcut_is_really_leaving_each_point_out(degree, sigma, quoted):
    x, y = datasets.motorcycle()
    slow = by_refitting(x, y, sigma, degree)
    assert ex.LOO.reference(lk.smoother_matrix(x, x, sigma, degree=degree), y) == pytest.approx(slow)
    assert round(slow) == quoted


@pytest.mark.parametrize(("estimator", "quoted"), [("LLR", 1.5), ("Nadaraya–Watson", 0.9)])
def test_the_bandwidths_that_the_motorcycle_data_choose(estimator, quoted):
    caption = demos.motorcycle_bandwidth(estimator=estimator).caption
    assert round(float(re.search(r"chooses σ = ([\d.]+)", caption)[1]), 1) == quoted


def test_the_exact_error_is_the_average_over_many_samples():
    x, at, f = np.linspace(0, 1, 50), np.linspace(0, 1, 51), datasets.wave
    samples = f(x)[:, None] + 0.15 * np.random.default_rng(0).standard_normal((50, 2000))
    fits = np.array([np.polyfit(x - t, samples, 1, w=np.exp(-0.25 * ((x - t) / 0.1) ** 2))[1] for t in at])
    simulated = np.trapezoid(np.mean((fits - f(at)[:, None]) ** 2, axis=1), at)
    shown = re.search(r"= ([\d.]+)\. The sum", demos.bandwidth_tradeoff(sigma=0.1).caption)[1]
    assert float(shown) == pytest.approx(simulated, rel=0.03)


def test_thirty_two_times_the_data_halves_the_best_sigma():
    few, many = (float(re.search(r"near σ = ([\d.]+)", demos.bandwidth_tradeoff(n=n).caption)[1]) for n in (50, 1600))
    assert many / few == pytest.approx(0.5, abs=0.05)


def test_about_nine_windows_in_ten_are_empty_with_eight_inputs():
    rng = np.random.default_rng(1)
    empty = [np.linalg.norm(rng.random((1000, 8)) - rng.random(8), axis=1).min() >= 0.3 for _ in range(1000)]
    assert np.mean(empty) == pytest.approx(0.9, abs=0.04)
    assert "91% of" in demos.emptying_windows().caption
