import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from sklearn.neighbors import RadiusNeighborsRegressor

from lecturekit import datasets, demos
from tests.lessons.quoted import quoted
from tests.lessons.touring import click, curve, drag

GRID = np.linspace(0, 1, 401)
X, Y = datasets.sample(datasets.bump, 25, 0.05)


def worst_miss(y, degree):
    return np.abs(Chebyshev.fit(X, y, degree)(GRID) - datasets.bump(GRID)).max()


def neighbours(x, y, at, delta):
    return RadiusNeighborsRegressor(radius=delta).fit(x[:, None], y).predict(np.reshape(at, (-1, 1)))


def test_the_polynomial():
    misses, demo = [worst_miss(Y, degree) for degree in range(21)], demos.global_polynomial()
    for preset, degree in ("Too stiff", 4), ("At its best", np.argmin(misses)), ("Wild", 20):
        assert f"Degree {degree}: the worst miss of the truth is {misses[degree]:.2f}" in click(demo, preset)
    quoted(
        "01",
        f"falls {misses[4]:.2f} short",
        f"up to degree {np.argmin(misses)}, where its worst miss is {min(misses):.2f}",
        f"At degree 20 it misses by {misses[20]:.2f}",
    )

    demo.set(clean=True)
    clean = f"{worst_miss(datasets.bump(X), 20):.2f}"
    assert clean in demo.caption
    quoted("01", f"The worst miss is still {clean}")

    change = np.abs(Chebyshev.fit(X, 0.4 * np.eye(25)[12], 18)(GRID))
    assert abs(GRID[change.argmax()] - 0.5) > 0.45
    assert f"by up to {change.max():.2f}" in click(demo, "Lifted")
    quoted("01", f"moves by {change.max():.2f} near the *ends*")
    assert f"by up to {change.max() / 2:.2f}" in drag(demo, "the middle point", 0.5, Y[12] - 0.2)


def test_the_sliding_window():
    demo, estimate = demos.sliding_window(), neighbours(X, Y, 0.5, 0.2)[0]
    assert f"9 of the 25 points, and the estimate is {estimate:.2f}" in click(demo, "Wide")
    quoted("01", f"the window holds 9 points, and the estimate is {estimate:.2f}")

    drag(demo, "the window's right end", 0.61, 0)
    drag(demo, "the middle point", 0.5, 0.3)
    assert demo.values["delta"] == pytest.approx(0.11)
    moved = np.abs(curve(demo, "local average") - curve(demo, "before the lift"))[:, 1] > 1e-9
    assert np.abs(GRID[moved] - 0.5).max() == pytest.approx(0.11, abs=0.003)


def test_the_jump_and_the_hole():
    demo, before, after = demos.window_jumps(), np.mean([0.7, 0.5]), np.mean([0.7, 0.5, 1.0])
    assert f"{before:.2f}" in drag(demo, "the query point", 0.159, 0)
    assert f"{after:.2f}" in drag(demo, "the query point", 0.161, 0)
    assert "there is no estimate" in click(demo, "In the gap")
    assert "No window is empty" in click(demo, "Gap bridged")
    empty = f"{1 - 10 * 2 * 0.02:.0%} of the windows are empty"
    assert empty in click(demo, "Islands")
    assert demo.problems == []
    quoted("01", f"jumps from {before:.2f} to {after:.2f}", empty)


def test_the_motorcycle():
    (x, y), grid, demo = datasets.motorcycle(), np.arange(2.45, 57.6, 0.1), demos.motorcycle_average()
    average = np.abs(neighbours(x, y, grid[grid < 12], 2)).max()
    polynomial = np.abs(Chebyshev.fit(x, y, 8)(grid[grid < 12])).max()
    assert f"strays {average:.0f} g" in demo.caption
    assert f"strays {polynomial:.0f} g" in demo.caption
    depth = -neighbours(x, y, grid, 8).min()
    assert f"dips to −{depth:.0f} g" in click(demo, "Too wide")
    quoted("01", f"within about {average:.0f} g", f"strays by {polynomial:.0f} g", f"reaches only −{depth:.0f} g")
