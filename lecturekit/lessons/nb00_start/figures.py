"""A first demo: one number as the prediction for every point."""

from typing import Any

import numpy as np

from lecturekit.inputs import Function
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import zero_line
from lecturekit.live import Demo, Panel, Pen, Plugin, Slider, number
from lecturekit.textbook import least_squares

__all__ = ["flat_line"]


def flat_line(flat_line_error: Function | None = None, **start: Any) -> Demo:
    """A flat line's misses, beside its error at every height. `flat_line_error` is from `ex.PRACTICE`."""
    x, y, heights = np.arange(1, 6), np.array([2.0, 1.0, 9.0, 3.0, 5.0]), np.linspace(0, 10, 51)
    error = Plugin(flat_line_error, least_squares.flat_line_error, (y, 1.0), pointwise=True)

    def draw(left: Pen, right: Pen, c: float) -> str:
        left.segments(x, y, x, c, palette.GUIDE, width=2, label="miss")
        left.hline(c, palette.LEAST_SQUARES, label="flat line at c")
        left.points(x, y, palette.ACTIVE, size=8, label="data")
        right.line(heights, error.sweep(heights, lambda g, height: g(y, height)), color=palette.BLACK, label="error")
        now = error(y, c)
        right.points(c, now, palette.LEAST_SQUARES, size=11, label=None)
        left.handle(3.5, c, "the flat line", lambda _, height: {"c": height})
        right.handle(c, now, "the line's error", lambda height, _: {"c": height})
        return f"At the height c = {c:.1f}, the error is {number(now)}."

    return Demo(
        draw,
        [
            Panel("A flat line misses the points", "point i", "y", (0.5, 5.5), (-0.3, 10.3)),
            Panel(
                "One height has the least error",
                "height c",
                "error",
                (-0.3, 10.3),
                (-8, 47),
                backdrop=zero_line,
            ),
        ],
        {"c": Slider("height c", 0.0, 10.0, 7.0, step=0.1)},
        start=start,
        uses=[error],
        height=320,
    )
