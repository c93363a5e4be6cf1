import numpy as np
import pytest

from lecturekit import demos
from lecturekit import exercises as ex
from tests.lessons.quoted import quoted
from tests.lessons.touring import click, curve, drag


def pull(place, w):
    """How much of a lift to the extra point the line follows."""
    x = np.append(np.linspace(0, 1, 10), place)
    return f"{np.polyval(np.polyfit(x, np.eye(11)[-1], 1, w=np.sqrt([*np.ones(10), w])), place):.0%} of the way"


def test_what_one_weight_does():
    demo = demos.weight_pull()
    assert f" {pull(0.9, 0.01)}" in click(demo, "Ignored")
    assert " 100% of the way" in click(demo, "Captured")
    drag(demo, "the extra point", 1.2, 1.0)
    assert np.interp(1.2, *curve(demo, "weighted least squares").T) == pytest.approx(1.0, abs=0.03)
    assert f" {pull(0.5, 1)}" in click(demo, "In the middle")
    assert f" {pull(0.5, 10)}" in drag(demo, "its weight", 10, 0)
    assert pull(0.5, 10) == "50% of the way"
    assert f" {pull(1.5, 1)}" in click(demo, "Far out")
    quoted("04", f"pulls the line {pull(0.5, 1)}. It needs a weight of 10,", f"now pulls the line {pull(1.5, 1)}")


def test_the_spread_of_the_slope():
    x, noise = np.linspace(0.2, 1, 30), np.tile([0.06, 0.24], 15)
    spreads = []
    for w in np.tile([1, 1 / 16], 15), np.ones(30):
        spreads.append(np.linalg.norm(ex.C2.reference(x[:, None], np.diag(noise), w)))
        assert spreads[-1] == pytest.approx(np.linalg.norm(w * x * noise) / (w @ x**2))
    quoted("04", "is {:.3f} with $w = 1/16$, and {:.3f} with equal weights".format(*spreads))
