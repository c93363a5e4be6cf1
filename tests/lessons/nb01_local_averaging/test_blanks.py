import numpy as np
import pytest
from sklearn.neighbors import RadiusNeighborsRegressor

from lecturekit import datasets, demos
from lecturekit import exercises as ex
from tests.lessons.quoted import quoted

GRID = np.linspace(0, 1, 401)


def normal_equations(x, y, degree):
    A = x[:, None] ** np.arange(degree + 1)
    return np.linalg.solve(A.T @ A, A.T @ y)


def by_a_loop(x, y, x0, delta):
    near = [b for a, b in zip(x, y, strict=True) if x0 - delta < a < x0 + delta]
    return sum(near) / len(near) if near else float("nan")


@pytest.mark.parametrize(
    "route", [normal_equations, np.polynomial.polynomial.polyfit, lambda x, y, degree: np.polyfit(x, y, degree)[::-1]]
)
def test_other_routes_to_the_polynomial(route):
    assert ex.A.check(route).status == "correct"


@pytest.mark.parametrize(
    "route",
    [
        by_a_loop,
        lambda x, y, x0, delta: y[np.abs(x - x0) < delta].mean(),
        lambda x, y, x0, delta: y @ (abs(x0 - x) < delta) / np.sum(abs(x0 - x) < delta),
    ],
)
def test_other_routes_to_the_local_average(route):
    verdict = ex.B1.check(route)
    assert verdict.status == "correct"
    assert "remark" not in verdict.markdown
    assert demos.window_jumps(route).problems == []


def test_the_local_average_agrees_with_scikit_learn():
    x, y = datasets.sample(n=60, even=False)
    expected = RadiusNeighborsRegressor(radius=0.11).fit(x[:, None], y).predict(GRID[:, None])
    assert [ex.B1.reference(x, y, x0, 0.11) for x0 in GRID] == pytest.approx(expected)


def test_the_local_averages_to_work_by_hand():
    x, y = np.array([1, 2, 4]), np.array([3, 5, 10])
    wide, strict, empty = (ex.B1.reference(x, y, x0, 2) for x0 in (2.5, 2, 7))
    quoted("01", rf"\hat f(2.5) = {wide:g}$", rf"\hat f(2) = {strict:g}$")
    assert np.isnan(empty)
