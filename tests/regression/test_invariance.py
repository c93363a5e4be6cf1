"""No fit depends on row order, the origin, units or dtype, and none writes to its input."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lecturekit as lk

# Each takes the units of x and of y, to scale its penalty to match.
SOLVERS = {
    "least squares": lambda x, y, a, b: lk.least_squares(x, y),
    "descent": lambda x, y, a, b: lk.gradient_descent(x, y),
    "mini-batches": lambda x, y, a, b: lk.gradient_descent(x, y, batch_size=8),
    "ridge": lambda x, y, a, b: lk.ridge(x, y, 30 * a**2),
    "ridge path": lambda x, y, a, b: lk.ridge_path(x, y).fit,
    "lasso": lambda x, y, a, b: lk.lasso(x, y, 30 * a * b),
    "fista": lambda x, y, a, b: lk.lasso(x, y, 30 * a * b, "fista"),
    "lasso cv": lambda x, y, a, b: lk.lasso_cv(x, y, folds=3).fit,
    "bisquare": lambda x, y, a, b: lk.robust_regression(x, y),
    "huber": lambda x, y, a, b: lk.robust_regression(x, y, "huber"),
    "em": lambda x, y, a, b: lk.outlier_mixture(x, y),
}
UNITS = st.sampled_from([1e-12, 1e-3, 7.0, 1e12])


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), a=UNITS, b=UNITS)
def test_row_order_origin_units_and_dtype(solver, seed, a, b):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 12, (30, 2)).astype(float)
    y = x @ [5, 3] + rng.integers(0, 12, 30) + 120 * (np.arange(30) < 3)
    x.flags.writeable = y.flags.writeable = False
    expected, order = solver(x, y, 1, 1).predict(x), rng.permutation(30)
    assert_allclose(solver(x[order], y[order], 1, 1).predict(x), expected, atol=1e-5)
    assert_allclose(solver(x + 1e8, y - 1e7, 1, 1).predict(x + 1e8) + 1e7, expected, atol=1e-3)
    assert_allclose(solver(a * x, b * y, a, b).predict(a * x) / b, expected, atol=1e-5)
    assert_allclose(solver(x.astype(np.uint8), y.astype(np.float32), 1, 1).predict(x), expected)


@pytest.mark.parametrize("solver", SOLVERS.values(), ids=SOLVERS)
def test_a_missing_value_is_named(solver):
    with pytest.raises(ValueError, match=r"y has a missing value.*row 2"):
        solver([1, 2, 3], [1, 2, np.nan], 1, 1)
