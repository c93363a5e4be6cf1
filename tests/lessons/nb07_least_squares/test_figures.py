import numpy as np
import pytest

from lecturekit import demos
from lecturekit import exercises as ex
from lecturekit.lessons.common.bowl import noisy_line
from tests.lessons.following import click, drawn, grab, number_after
from tests.lessons.quoted import quoted

BOWL = noisy_line()
BEST = np.polyfit(BOWL.x, BOWL.y, 1)[::-1]


def test_the_tour_of_the_bowl():
    demo = demos.line_by_hand()
    least, along, across = (np.sum((BOWL.y - BOWL.X @ (BEST + v)) ** 2) / 2 for v in [(0, 0), (1, -1), (1, 1)])
    solution = f"({BEST[0]:.2f}, {BEST[1]:.2f})"
    assert f"θ = {solution}, with J = {least:.2f}" in demo.caption
    assert f"J = {least:.2f}, and its residuals add up to 0.00" in click(demo, "The bottom")
    assert f"J = {along:.2f}, and its residuals add up to 0.00" in click(demo, "Along the valley")
    assert f"J = {across:.2f}," in click(demo, "Across the valley")
    quoted(
        "07", f"from {least:.2f} to only {along:.2f}", f"$J$ is {across:.2f}", f"{solution}$, with $J = {least:.2f}$"
    )


def test_the_line_and_its_point_in_the_bowl_follow_the_pointer():
    demo = demos.line_by_hand()
    grab(demo, "the line's height", 0.3, 1.0)
    grab(demo, "the line's slope", 1.7, 3.8)
    np.testing.assert_allclose([(handle.x, handle.y) for handle in demo.handles], [(0, 1), (2, 3.8), (1, 1.4)])
    assert number_after("J =", demo.caption) < 2.2
    grab(demo, "the point in the bowl", -2, 4)
    assert (demo.values["intercept"], demo.values["slope"]) == (-2, 4)


@pytest.mark.parametrize(("preset", "powers_of_ten"), [("Perpendicular", 0), ("A million", 6), ("A billion", 9)])
def test_the_normal_equations_lose_twice_the_digits_of_qr(preset, powers_of_ten):
    caption = click(demos.lost_digits(), preset)
    twice, once = max(16 - 2 * powers_of_ten, 0), 16 - powers_of_ten
    readings = [number_after(route, caption) for route in ("inverse", "elimination", "QR")]
    assert readings == pytest.approx([twice, twice, once], abs=1)
    if preset == "A million":
        quoted("07", f"About {twice} for the inverse, about {twice} for elimination, and about {once} for QR")


def test_the_projection_is_the_line_through_three_points():
    y = np.array([0.5, 3.5, 2])
    slope, intercept = np.polyfit([0, 1, 2], y, 1)
    fitted, demo = intercept + slope * np.arange(3), demos.column_space()
    assert drawn(demo, "fitted Hy")[:, 1] == pytest.approx(fitted)
    assert demo.caption.endswith("are 0.00 and 0.00.")
    assert not demos.column_space(lambda X: X @ X.T).caption.endswith("are 0.00 and 0.00.")
    grab(demo, "the middle point", 1, 1.25)
    assert "r = (0.00, 0.00, 0.00)" in demo.caption
    quoted(
        "07",
        f"${y @ y:g} = {fitted @ fitted:g} + {np.sum((y - fitted) ** 2):g}$",
        f"{intercept:g} of the ones plus {slope:g} of",
    )


@pytest.mark.parametrize(
    ("name", "control", "angle"), [("turn", "rotate", -150), ("turn", "rotate", 70), ("tilt", "tilt", 65)]
)
def test_the_plane_turns_until_its_handle_is_under_the_pointer(name, control, angle):
    (there,) = (each for each in demos.column_space(**{control: angle}).handles if each.name == f"{name} the plane")
    demo = demos.column_space()
    grab(demo, there.name, there.x, there.y)
    assert demo.values == demo.start | {control: angle}


@pytest.mark.parametrize("sigma", [0.35, 1.4])
def test_the_likeliest_slope_does_not_depend_on_sigma(sigma):
    assert f"peaks at the slope {BEST[1]:.2f}" in demos.line_likelihood(sigma=sigma).caption


def test_the_likeliest_line():
    demo = demos.line_likelihood()
    click(demo, "The likeliest")
    assert demo.values == pytest.approx({"slope": BEST[1], "sigma": np.std(BOWL.y - BOWL.X @ BEST)})
    quoted("07", r"slope {slope:.2f} and $\sigma = {sigma:.2f}$".format(**demo.values))


@pytest.mark.parametrize("wrong", [lambda *given: -ex.LOGLIK.reference(*given), lambda *given: np.nan])
def test_a_curve_without_a_peak_is_not_said_to_have_one(wrong):
    assert "has no peak" in demos.line_likelihood(wrong).caption


def test_the_elimination_by_hand():
    X, y = np.vander([0, 1, 2], increasing=True)[:, :2], [0.5, 3.5, 2]
    before = np.column_stack([X.T @ X, X.T @ y])
    after = np.array([before[0], before[1] - before[0]])
    for (a, b, e), (c, d, f) in (before, after):
        matrix, vector = rf"{a:g} & {b:g} \\ {c:g} & {d:g}", rf"{e:g} \\ {f:g}"
        quoted("07", rf"{matrix} \end{{bmatrix}} \theta = \begin{{bmatrix}} {vector}")
    intercept, slope = ex.NORMAL.reference(X, y)
    quoted("07", rf"\theta_1 = {slope:g} \text{{ and then }} \theta_0 = {intercept:g}")
