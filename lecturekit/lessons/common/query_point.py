"""The query point x₀, as a line across a panel and a handle on it."""

from lecturekit.lessons.common import palette
from lecturekit.live import Pen


def query_point(pen: Pen, x0: float, height: float) -> None:
    """The handle sits at this height, and moves the control named x0."""
    pen.vline(x0, palette.GUIDE)
    pen.handle(x0, height, "the query point", lambda x, _: {"x0": x})
