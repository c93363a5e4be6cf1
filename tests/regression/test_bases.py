"""The bases against their formulas and their defining properties."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import SplineTransformer

import lecturekit as lk

X = np.linspace(0, 10, 41)


def test_values_at_a_point():
    assert_allclose(lk.polynomial_basis(2006, 3, centre=2000, s=3), [[2, 4, 8]])
    assert_allclose(lk.gaussian_basis(3, [3, 1], 2), [[1, np.exp(-0.5)]])
    assert_allclose(lk.sigmoid_basis(2, [2, 0, 1e6], 2), [[0.5, 1 / (1 + np.exp(-1)), 0]])
    assert_allclose(lk.fourier_basis(1, 2, period=4), [[1, 0, 0, -1]])


def test_tanh_is_a_stretched_sigmoid():
    assert_allclose(lk.tanh_basis(X, [2, 7], 3), 2 * lk.sigmoid_basis(X, [2, 7], 1.5) - 1, atol=1e-15)


def test_a_harmonic_that_the_samples_cannot_see_gets_no_slope():
    months = np.arange(48)
    fit = lk.least_squares(lk.fourier_basis(months, 6, 12), np.random.default_rng(0).normal(size=48))
    assert np.abs(fit.coef).max() < 1


@pytest.mark.parametrize("degree", [0, 1, 2, 3])
def test_splines_agree_with_scikit_learn_and_sum_to_one(degree):
    knots = np.array([0, 1, 4, 4.5, 10])
    ours = lk.spline_basis(X, knots, degree)
    theirs = SplineTransformer(degree=degree, knots=knots[:, None]).fit_transform(X[:, None])
    assert ours.shape == theirs.shape
    assert_allclose(ours @ np.linalg.pinv(ours), theirs @ np.linalg.pinv(theirs), atol=1e-10)
    assert_allclose(ours.sum(axis=1), 1)
    assert ours.min() >= 0
    assert np.count_nonzero(ours, axis=1).max() == degree + 1


def test_a_spline_carries_on_beyond_its_knots():
    fit = lk.least_squares(lk.spline_basis(X, [0, 3, 10]), X**3)
    assert_allclose(fit.predict(lk.spline_basis([-2, 12], [0, 3, 10])), [-8, 1728])


def test_haar_wavelets_are_orthonormal_and_cover_both_ends():
    basis = np.c_[np.ones(8), lk.haar_basis(np.arange(8), 3, (0, 8))]
    assert_allclose(basis.T @ basis / 8, np.eye(8), atol=1e-15)
    assert_allclose(lk.haar_basis([0, 1], 2), [[1, 2**0.5, 0], [-1, 0, -(2**0.5)]])


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("knots", lambda: lk.spline_basis(X, [0, 5, 5])),
        ("interval", lambda: lk.haar_basis(X, 2, (1, 1))),
        ("degree", lambda: lk.polynomial_basis(X, 1.5)),
        ("s", lambda: lk.gaussian_basis(X, [1], 0)),
        ("x", lambda: lk.fourier_basis(np.c_[X, X], 1, 1)),
    ],
)
def test_a_bad_argument_is_named(name, call):
    with pytest.raises(ValueError, match=f"^{name} "):
        call()
