import itertools

import numpy as np
import pytest

from lecturekit import demos
from lecturekit.lessons.common.bowl import noisy_line
from lecturekit.textbook.descent import descent_path, gradient
from tests.lessons.following import click, drawn, grab, number_after, numbers_after, printed
from tests.lessons.quoted import quoted

BOWL = noisy_line()
STEEPEST, FLATTEST = np.linalg.svd(BOWL.X, compute_uv=False) ** 2


def with_step_times(factor):
    return lambda X, y, theta, eta, steps: descent_path(X, y, theta, factor * eta, steps)


def test_the_tour_of_the_gradient():
    demo = demos.gradient_arrow()
    quoted("08", f"it is {number_after('bottom by', demo.caption):.0f}° off")
    assert click(demo, "Line too low").count("−") == 2
    assert number_after("bottom by", click(demo, "Valley floor")) < 3
    assert "no slope to follow" in click(demo, "The bottom")


def test_a_gradient_that_does_not_vanish_at_the_bottom_is_not_said_to():
    demo = demos.gradient_arrow(lambda X, y, theta: gradient(X, y, theta) + 1)
    assert "(1.0, 1.0), although this is the bottom" in click(demo, "The bottom")


def test_the_tour_of_step_sizes():
    demo = demos.descent_step_size()
    assert number_after("takes it to", click(demo, "Plus sign")) > 1e4
    click(demo, "Timid")
    first, last = np.linalg.norm(drawn(demo, "gradient descent")[[0, -1]] - BOWL.best, axis=1)
    assert first / 2 < last < first
    assert "is still falling" in click(demo, "No overshoot")
    assert "has stopped changing" in click(demo, "At the limit")
    assert "descent diverges" in click(demo, "Too long")
    grab(demo, "the start", 2.8, -0.1)
    assert drawn(demo, "gradient descent")[0] == pytest.approx([2.8, -0.1])
    assert "has begun to rise" in demo.caption
    quoted("08", rf"limit at $\eta = {2 / STEEPEST:.4f}$", f"which is {2 / (STEEPEST + FLATTEST):.3f} for this")


def test_the_best_step_and_the_first_one_that_is_too_long():
    steps = np.arange(0.03, 0.045, 0.0005)
    left = [abs(float(BOWL.excess(descent_path(BOWL.X, BOWL.y, np.array([-1.5, 2.5]), eta, 40))[-1])) for eta in steps]
    quoted("08", f"past about {steps[np.argmin(left) + 1]:.3f}, the zigzag")
    across = np.linalg.svd(BOWL.X)[2][0]
    path = drawn(demos.descent_step_size(eta=0.048, steps=8), "gradient descent")
    heights = (path - BOWL.best) @ across
    assert np.all(heights[1:] / heights[:-1] < -1)
    quoted("08", "lands further from its floor than it began")


def test_at_the_limit_the_readout_and_the_sentence_agree():
    demo, limit = demos.descent_step_size(), f"{2 / STEEPEST:.4f}"
    assert click(demo, "At the limit").startswith(f"η = {limit} is 100.0% of the limit 2/λ_max = {limit}.")
    assert demo.controls["eta"].text(demo.values["eta"]) == limit


@pytest.mark.parametrize(
    ("factor", "eta", "verdict"),
    [
        (1, 0.045, "is still falling."),
        (1, 0.0455, "has begun to rise."),
        (1 / 20, 0.048, "is still falling."),
        (-1, 0.003, "descent diverges."),
        (0, 0.048, "has stopped changing."),
        (np.nan, 0.01, "the path is lost."),
    ],
)
def test_the_verdict_on_a_step_comes_from_the_path_that_is_drawn(factor, eta, verdict):
    assert demos.descent_step_size(with_step_times(factor), eta=eta).caption.endswith(verdict)


@pytest.mark.parametrize(
    ("demo", "label"),
    [
        (demos.descent_step_size, "gradient descent"),
        (demos.descent_conditioning, "gradient descent"),
        (demos.minibatch_noise, "mini-batches"),
    ],
)
def test_playing_uncovers_the_same_path_step_by_step(demo, label):
    assert drawn(demo(steps=7), label) == pytest.approx(drawn(demo(), label)[:8])


def test_the_tour_of_narrow_bowls():
    demo, left = demos.descent_conditioning(), 1.5 * (1 - 1 / 100) ** 60 / np.hypot(1.5, 2.3)
    assert "covered at step 1." in click(demo, "Standardised")
    assert f"κ = 100.0. With η = 1/λ_max, {left:.0%} of" in click(demo, "x times ten")
    kappa = np.linalg.cond([[1, 5], [5, 26]])  # XᵀX/n, for x of mean 5 and variance 1
    assert number_after("κ =", click(demo, "Far from zero")) == pytest.approx(kappa, abs=0.05)
    grab(demo, "the start", 0.38, 2.0)
    assert "covered at step 1." in demo.caption
    quoted("08", f"{left:.0%} of the way is left", rf"$\kappa$ is {kappa:.0f}")


def test_a_path_that_leaves_is_not_said_to_have_some_way_left():
    assert "further from the bottom" in demos.descent_conditioning(with_step_times(-1)).caption


def test_standardising_the_diabetes_table_rescues_descent():
    output = printed("08-21")
    (raw, standardised), (raw_excess, standardised_excess) = numbers_after("κ =", output), numbers_after("J is", output)
    assert 1 < standardised < raw / 1000
    assert standardised_excess < 0.01 < 10 < raw_excess


def test_the_tour_of_sgd_holds_when_followed_in_order():
    demo = demos.minibatch_noise()
    rises, floor = number_after("rose at", demo.caption), number_after("averages", demo.caption)
    demo.set(seed=3, steps=12)
    grab(demo, "the start", 1.9, 2.2)
    ten = number_after("averages", click(demo, "Ten rows"))
    assert ten < floor / 10
    assert "rose at 0 of" in click(demo, "All rows")
    assert number_after("averages", click(demo, "SGD")) == floor
    demo.set(eta=0.0005)
    assert number_after("averages", demo.caption) < floor / 2
    decayed = number_after("averages", click(demo, "SGD with decay"))
    assert number_after("rose at", demo.caption) == pytest.approx(rises, abs=10)
    quoted(
        "08",
        f"*rises* at {rises:.0f} of the 200",
        f"hovers around {floor:.0f}.",
        f"tenfold, to {ten:.2f}",
        f"the excess averages {decayed:.2f}",
    )


def test_the_operation_counts():
    steps = next(t for t in itertools.count() if 0.9**t <= 1e-6)
    direct, one_step = 1000 * 100**2 + 2 * 100**3 / 3, 4 * 1000 * 100
    demo, ratio = demos.direct_or_iterative(), steps * one_step / direct
    assert f"needs {steps} steps. At p = 100, the normal equations are {ratio:.1f} times" in demo.caption
    huge = number_after("descent is", click(demo, "Huge table"))
    assert "the normal equations are" in click(demo, "Huge, narrow bowl")
    demo.set(**demo.start | {"digits": 1})
    assert 1 < number_after("descent is", demo.caption) < 1.5
    quoted(
        "08",
        f"by a factor of {ratio:.0f}. They cost as much as {direct / one_step:.0f} steps, and descent needs {steps}.",
        f"at about {round(100 * ratio, -2):.0f} columns",
        f"descent is {round(huge, -1):.0f} times cheaper",
    )
