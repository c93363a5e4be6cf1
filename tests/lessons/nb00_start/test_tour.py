from sklearn.metrics import mean_squared_error

from lecturekit import demos
from tests.lessons.quoted import quoted


def test_dragging_the_line_to_the_mean():
    first, best = (mean_squared_error([2, 1, 9, 3, 5], [c] * 5) for c in (7, 4))
    demo = demos.flat_line()
    assert f"the error is {first:.2f}" in demo.caption
    demo.drag(0, 1, 4.02)
    assert f"c = 4.0, the error is {best:.2f}" in demo.caption
    quoted("00", f"falls from {first:g} to {best:g}, at $c = 4$", f"At the mean, 4, where the error is {best:g}.")
