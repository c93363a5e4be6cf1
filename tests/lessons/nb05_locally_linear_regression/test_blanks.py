import numpy as np
import pytest
from statsmodels.nonparametric.kernel_regression import KernelReg

import lecturekit as lk
from lecturekit import datasets
from lecturekit import exercises as ex
from lecturekit.textbook import local


def by_lstsq(x, y, x0, w):
    """Centred, for any number of inputs."""
    A = np.column_stack([np.ones(len(x)), x - x0])
    return np.linalg.lstsq(np.sqrt(w)[:, None] * A, np.sqrt(w) * y)[0][0]


def as_the_lecture_writes_it(x, y, x0, sigma, k):
    A, W = np.column_stack([np.ones(len(x)), x]), np.diag(k(x - x0, sigma))
    return y @ W @ A @ np.linalg.inv(A.T @ W @ A) @ [1, x0]


@pytest.mark.parametrize(
    "route",
    [
        lambda x, x0, sigma, k: np.eye(len(x)) * k(x0 - x, sigma),
        lambda x, x0, sigma, k: np.diag([k(abs(a - x0), sigma) for a in x]),
        lambda x, x0, sigma, k: np.diag(k(x - x0, sigma) / k(x - x0, sigma).sum()),
        lambda x, x0, sigma, k: np.diag(k((x - x0) / sigma, 1)),
    ],
)
def test_other_routes_to_the_weights_whatever_their_constant(route):
    assert ex.C3.check(route).status == "correct"


@pytest.mark.parametrize(
    "route",
    [
        as_the_lecture_writes_it,
        lambda x, y, x0, sigma, k: by_lstsq(x, y, x0, k(x0 - x, sigma)),
        lambda x, y, x0, sigma, k: by_lstsq(x, y, x0, 7 * k((x - x0) / sigma, 1)),
        lambda x, y, x0, sigma, k: np.polyval(np.polyfit(x, y, 1, w=np.sqrt(k(x - x0, sigma))), x0),
    ],
)
def test_other_routes_to_llr(route):
    assert ex.LLR.check(route).status == "correct"


def test_polyfit_without_the_square_root_is_named():
    verdict = ex.LLR.check(lambda x, y, x0, sigma, k: np.polyfit(x - x0, y, 1, w=k(x - x0, sigma))[1])
    assert verdict.mistake == "the weights are squared"


@pytest.mark.parametrize("kernel", lk.KERNELS)
def test_the_key_gives_back_a_line_at_the_edge(kernel):
    x = np.linspace(2, 3, 11)
    assert ex.LLR.reference(x, 1 - 4 * x, 2, 0.35, lk.KERNELS[kernel]) == pytest.approx(-7)


@pytest.mark.parametrize(
    "route",
    [
        lambda X, y, x0, sigma, k: by_lstsq(X, y, x0, k(x0 - X, sigma)),
        lambda X, y, x0, sigma, k: by_lstsq(X, y, x0, k(np.linalg.norm(X - x0, axis=1), sigma)),
        lambda X, y, x0, sigma, k: ex.C2.reference(np.c_[np.ones(len(X)), X], y, k(X - x0, sigma)) @ np.append(1, x0),
    ],
)
def test_other_routes_to_the_plane(route):
    assert ex.PLANE.check(route).status == "correct"


def test_the_line_and_the_plane_agree_with_statsmodels():
    (X, y), k = datasets.ethanol(), lk.KERNELS["gaussian"]
    X = X / X.std(axis=0)
    at = X[:5] + 0.1
    plane, line = KernelReg(y, X, "cc", bw=[0.5, 0.5]), KernelReg(y, X[:, 0], "c", bw=[0.5])
    assert [ex.PLANE.reference(X, y, x0, 0.5, k) for x0 in at] == pytest.approx(plane.fit(at)[0])
    assert [ex.LLR.reference(X[:, 0], y, x0, 0.5, k) for x0 in at[:, 0]] == pytest.approx(line.fit(at[:, 0])[0])


@pytest.mark.parametrize("degree", [0, 1, 2])
def test_the_effective_weights_give_the_height_of_polyfits_curve(degree):
    (x, y), k = datasets.sample(n=30, even=False), lk.KERNELS["tricube"]
    expected = np.polyval(np.polyfit(x, y, degree, w=np.sqrt(k(x - 0.1, 0.4))), 0.1)
    assert local.effective_weights(x, 0.1, 0.4, k, degree) @ y == pytest.approx(expected)
