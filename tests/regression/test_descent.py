"""Gradient descent: right by default, and the lecture's plain step when one is given."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_diabetes

import lecturekit as lk

T = np.linspace(-1, 2, 30)
Y = 1 + 2 * T + np.random.default_rng(0).normal(0, 0.3, 30)
DESIGN = np.c_[np.ones(30), T]
LIMIT = 2 / np.linalg.eigvalsh(DESIGN.T @ DESIGN)[-1]
STACK_LOSS = sm.datasets.stackloss.load()
RAW = {
    "diabetes": load_diabetes(return_X_y=True, scaled=False),
    "stack loss": (STACK_LOSS.exog.to_numpy(), STACK_LOSS.endog.to_numpy()),
    "timestamps": (1.9e9 + 3600 * T[:, None], Y),
    "powers": (T[:, None] ** np.arange(1, 8), Y),
    "copies": (np.c_[T, T, 0 * T], Y),
    "exact": (T[:, None], 5 - T),
}


@pytest.mark.parametrize("name", RAW)
@pytest.mark.parametrize(("batch_size", "accuracy"), [(None, 1e-8), (1, 0.01), (8, 0.01)])
def test_the_defaults_converge_on_raw_columns(name, batch_size, accuracy):
    x, y = RAW[name]
    z = x - x.mean(axis=0)
    fit = lk.gradient_descent(x, y, batch_size=batch_size)
    assert fit.converged
    assert_allclose(fit.predict(x), y.mean() + z @ np.linalg.lstsq(z, y - y.mean())[0], atol=accuracy * y.std())


def test_an_explicit_step_follows_the_formula():
    history = lk.gradient_descent(T, Y, 0.01, decay=0.5, start=[3, -1], max_steps=5, tol=0).history
    theta = np.array([3.0, -1])
    for t in range(6):
        assert_allclose(np.r_[history.intercept[t], history.coef[t]], theta)
        assert_allclose(history.loss[t], np.sum((DESIGN @ theta - Y) ** 2) / 2)
        theta = theta - 0.01 / (1 + 0.5 * t) * DESIGN.T @ (DESIGN @ theta - Y)


def test_over_one_pass_the_batch_gradients_average_to_the_whole():
    fit = lk.gradient_descent(T, Y, 1e-9, batch_size=5, max_steps=6, tol=0)
    assert_allclose(np.r_[fit.intercept, fit.coef], 6e-9 * DESIGN.T @ Y, rtol=1e-5)


def test_the_seed_decides_the_batches():
    first, again, other = (lk.gradient_descent(T, Y, batch_size=2, seed=seed).coef for seed in (1, 1, 2))
    assert_array_equal(first, again)
    assert first != other


def test_a_step_just_below_the_limit_converges():
    assert_allclose(lk.step_limit(T), LIMIT)
    assert_allclose(lk.gradient_descent(T, Y, 0.99 * LIMIT).coef, np.polyfit(T, Y, 1)[0])


@pytest.mark.parametrize(("step", "batch_size"), [(1.01 * LIMIT, None), (1e308, None), (3 * LIMIT, 3), (1e308, 1)])
def test_divergence_stops_early_with_one_warning(step, batch_size):
    with pytest.warns(lk.ConvergenceWarning, match=f"diverges.*2/λ_max = {LIMIT:.3g}") as caught:
        fit = lk.gradient_descent(T, Y, step, batch_size=batch_size)
    assert [warning.filename for warning in caught] == [__file__]
    assert not fit.converged
    assert fit.history.step[-1] < 10_000
    assert np.isfinite(fit.history.loss).all()


def test_a_long_run_says_why_it_fell_short_and_thins_its_history():
    with pytest.warns(lk.ConvergenceWarning, match="max_steps"):
        history = lk.gradient_descent(T, Y, 1e-9, max_steps=20_001).history
    assert history.step[[0, -1]].tolist() == [0, 20_001]
    assert len(history.step) < 20_000
