import numpy as np
import pytest

import lecturekit as lk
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


@pytest.mark.parametrize(
    ("kernel", "distance"), [("box", 1 / 2), ("epanechnikov", 3 / 8), ("gaussian", np.sqrt(2 / np.pi))]
)
def test_at_the_edge_of_a_line_the_key_gives_the_mean_distance(kernel, distance):
    x = np.linspace(0, 1, 20_001)
    assert ex.BIAS.reference(x, lambda t: t, 0, 0.1, lk.KERNELS[kernel]) == pytest.approx(0.1 * distance, rel=1e-3)
