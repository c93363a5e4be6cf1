import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats

import lecturekit as lk


def triangle(t):
    return np.maximum(1 - t, 0)


def one_number_at_a_time(t):
    return 1e-9 * math.cos(t) if t < 1 else 0


@pytest.mark.parametrize("kernel", [*lk.KERNELS, triangle, one_number_at_a_time])
@pytest.mark.parametrize(("d", "sphere"), [(1, 2), (2, 2 * np.pi), (3, 4 * np.pi), (5, 8 * np.pi**2 / 3)])
def test_every_kernel_integrates_to_one(kernel, d, sphere):
    def shell(r):
        return sphere * r ** (d - 1) * lk.smoothing_kernel(np.outer(r, np.eye(d)[0]), 0.7, kernel)

    assert sum(integrate.fixed_quad(shell, *ends, n=40)[0] for ends in [(0, 0.7), (0.7, 8)]) == pytest.approx(1, 1e-7)


def test_known_values():
    u = np.array([-1, -0.5, 0, 0.5, 1, 2])
    assert_allclose(lk.smoothing_kernel(u, 0.4), stats.norm(0, 0.4).pdf(u))
    assert_allclose(lk.smoothing_kernel(u, 1, "tricube"), 70 / 81 * np.array([0, 343 / 512, 1, 343 / 512, 0, 0]))
    assert_allclose(lk.smoothing_kernel(u, 1, "box"), [0, 0.5, 0.5, 0.5, 0, 0])
    assert lk.smoothing_kernel(0, 2, "epanechnikov") == pytest.approx(3 / 8)


def test_a_users_kernel_drives_a_fit_and_decides_its_own_edge():
    assert lk.nadaraya_watson([0, 1, 5], [0, 9, 50], 0, 2, triangle) == pytest.approx(3)
    assert lk.nadaraya_watson([0, 3, 5], [0, 8, 50], 0, 3, lambda t: t <= 1) == pytest.approx(4)


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [("normal", "one of"), (lambda t: 1 - t**2, "negative"), (lambda t: 0 * t, "zero"), (lambda t: 1, "integral")],
)
def test_a_bad_kernel_is_named(kernel, cause):
    with pytest.raises(ValueError, match=f"kernel.*{cause}"):
        lk.smoothing_kernel(0, 1, kernel)
