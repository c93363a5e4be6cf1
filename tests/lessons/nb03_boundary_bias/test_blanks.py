import numpy as np
import pytest

import lecturekit as lk
from lecturekit import demos
from lecturekit import exercises as ex


@pytest.mark.parametrize(
    "route",
    [
        lambda x, f, x0, sigma, k: np.average(f(x) - f(x0), weights=k(x - x0, sigma)),
        lambda x, f, x0, sigma, k: lk.nadaraya_watson(x, f(x), x0, sigma, k) - f(x0),
        lambda x, f, x0, sigma, k: sum(k(x0 - a, sigma) * f(a) for a in x) / sum(k(x0 - a, sigma) for a in x) - f(x0),
    ],
)
def test_other_routes_to_the_bias(route):
    assert ex.BIAS.check(route).status == "correct"


def test_the_key_gives_three_eighths_of_sigma_at_the_edge_of_a_line():
    x = np.linspace(0, 1, 20_001)
    assert ex.BIAS.reference(x, lambda t: t, 0, 0.2, lk.KERNELS["epanechnikov"]) == pytest.approx(0.075, rel=1e-3)


@pytest.mark.parametrize(("n", "quoted"), [(100, "+0.170"), (1000, "+0.178")])
def test_the_flagship_shows_the_bias_that_the_lesson_quotes(n, quoted):
    x = np.linspace(0, 1, n)
    f = x + np.sin(6 * x + 0.5) / 2
    assert f"{np.average(f, weights=np.maximum(1 - (x / 0.15) ** 2, 0)) - f[0]:+.3f}" == quoted
    assert f"Nadaraya–Watson {quoted}" in demos.boundary_bias(n=n).caption
