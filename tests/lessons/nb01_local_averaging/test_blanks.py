import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from sklearn.neighbors import RadiusNeighborsRegressor

from lecturekit import datasets, demos
from lecturekit import exercises as ex

GRID = np.linspace(0, 1, 401)


def normal_equations(x, y, degree):
    A = x[:, None] ** np.arange(degree + 1)
    return np.linalg.solve(A.T @ A, A.T @ y)


def by_a_loop(x, y, x0, delta):
    near = [b for a, b in zip(x, y, strict=True) if x0 - delta < a < x0 + delta]
    return sum(near) / len(near) if near else float("nan")


def neighbours(x, y, at, delta):
    return RadiusNeighborsRegressor(radius=delta).fit(x[:, None], y).predict(np.reshape(at, (-1, 1)))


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
    assert [ex.B1.reference(x, y, x0, 0.11) for x0 in GRID] == pytest.approx(neighbours(x, y, GRID, 0.11))


@pytest.mark.parametrize(
    ("degree", "noise", "quoted"), [(4, 0.05, "0.38"), (12, 0.05, "0.11"), (20, 0.05, "5.75"), (20, 0, "2.66")]
)
def test_the_worst_misses_that_the_lesson_quotes(degree, noise, quoted):
    fit = Chebyshev.fit(*datasets.sample(datasets.bump, 25, noise), degree)
    assert f"{np.abs(fit(GRID) - datasets.bump(GRID)).max():.2f}" == quoted
    assert quoted in demos.global_polynomial(ex.A.reference, degree=degree, clean=not noise).caption


def test_degree_twelve_is_the_best():
    x, y = datasets.sample(datasets.bump, 25, 0.05)
    assert np.argmin([np.abs(Chebyshev.fit(x, y, m)(GRID) - datasets.bump(GRID)).max() for m in range(21)]) == 12


def test_lifting_the_middle_point_moves_the_ends_of_the_polynomial():
    change = np.abs(Chebyshev.fit(np.linspace(0, 1, 25), 0.4 * np.eye(25)[12], 18)(GRID))
    assert f"{change.max():.2f}" == "2.07"
    assert abs(GRID[change.argmax()] - 0.5) > 0.45
    assert "2.07" in demos.global_polynomial(lift=True).caption


def test_a_wide_window_halves_the_peak():
    assert f"{neighbours(*datasets.sample(datasets.bump, 25, 0.05), 0.5, 0.2)[0]:.2f}" == "0.53"
    assert "9 of the 25 points, and the estimate is 0.53" in demos.sliding_window(delta=0.2, x0=0.5).caption


def test_the_jump_and_the_hole():
    demo = demos.window_jumps()
    for setting, words in [
        ({"x0": 0.159}, f"{np.mean([0.7, 0.5]):.2f}"),
        ({"x0": 0.161}, f"{np.mean([0.7, 0.5, 1.0]):.2f}"),
        (demo.presets["In the gap"], "there is no estimate"),
        (demo.presets["Gap bridged"], "No window is empty"),
        (demo.presets["Islands"], f"{1 - 10 * 2 * 0.02:.0%} of the windows"),
    ]:
        demo.set(**setting)
        assert words in demo.caption


def test_the_motorcycle_numbers():
    x, y = datasets.motorcycle()
    grid = np.arange(2.45, 57.6, 0.1)
    assert round(np.abs(Chebyshev.fit(x, y, 8)(grid[grid < 12])).max()) == 40
    assert round(np.abs(neighbours(x, y, grid[grid < 12], 2)).max()) == 3
    assert round(neighbours(x, y, grid, 8).min()) == -61
    assert all(words in demos.motorcycle_average().caption for words in ("strays 3 g", "strays 40 g"))
