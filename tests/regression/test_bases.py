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


FITS = [lk.least_squares, lk.ridge_path, lk.lasso_path, lk.gradient_descent, lk.robust_regression, lk.outlier_mixture]
YEARS = np.arange(1990.0, 2025)


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize(
    "powers",
    [
        lk.polynomial_basis(YEARS, 6),
        lk.polynomial_basis(1.7e9 + 2500 * np.arange(35), 3),
        np.c_[np.arange(35) % 2, np.vander(YEARS, 7)],
        lk.polynomial_basis(YEARS, 3).astype("f4"),
    ],
    ids=["years", "timestamps", "falling, beside another column", "float32"],
)
def test_powers_that_rounding_hides_are_refused(fit, powers):
    with pytest.raises(ValueError, match="centre="):
        fit(powers, np.cos(YEARS))


@pytest.mark.parametrize(("degree", "centre"), [(4, 0), (6, 2007), (12, 2007)])
def test_the_powers_of_years_that_are_accepted_fit_rightly(degree, centre):
    basis, y = lk.polynomial_basis(YEARS, degree, centre), np.cos(YEARS)
    assert_allclose(
        lk.least_squares(basis, y).predict(basis), np.polynomial.Chebyshev.fit(YEARS, y, degree)(YEARS), atol=1e-5
    )


@pytest.mark.parametrize("dtype", ["f8", "f4"])
@pytest.mark.parametrize(("samples", "harmonics"), [(12, 6), (12, 7), (12, 13), (52, 30)])
def test_aliased_harmonics_in_decimal_years_share_their_slope(dtype, samples, harmonics):
    t = np.arange(4 * samples) / samples
    y = np.sin(2 * np.pi * t) + np.random.default_rng(0).normal(0, 0.1, len(t))
    exact = np.column_stack([f(2 * np.pi * j * t) for j in range(1, harmonics + 1) for f in (np.sin, np.cos)])
    fit = lk.least_squares(lk.fourier_basis((2000 + t).astype(dtype), harmonics, 1), y)
    assert_allclose(fit.coef, np.linalg.pinv(exact - exact.mean(axis=0), 1e-9) @ y, atol=1e-3)


def test_haar_needs_an_interval_away_from_0_to_1_and_then_carries_on_beyond_it():
    with pytest.raises(ValueError, match=r"interval, such as \(0, 10\)"):
        lk.haar_basis(X, 2)
    assert_allclose(lk.haar_basis([-5, 4, 6, 15], 1, (0, 10)), [[1], [1], [-1], [-1]])


@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_rounding_moves_no_x_across_a_haar_jump(dtype):
    tenths = (0.1 + np.arange(8) / 10).astype(dtype)
    assert_allclose(lk.haar_basis(tenths, 3, (0.1, 0.9)), lk.haar_basis(np.arange(8), 3, (0, 8)))
