from functools import partial

from lecturekit.live import Demo, Panel, Slider
from lecturekit.live.axes import draw_axes
from lecturekit.live.screen import Screen

UNIT = Panel("A level", "x", "y", (0, 1), (0, 1))


def level(pen, height):
    pen.hline(height, color="red", width=6, label="level")
    pen.handle(0.5, height, "the level", lambda x, y: {"height": y})
    return f"At {height:g}."


def make(draw=level, **options):
    return Demo(draw, UNIT, {"height": Slider("height", 0.0, 1.0, 0.25)}, **options)


def screen_of(demo, width=860):
    screen = Screen(demo, partial(draw_axes, demo))
    screen.handle({"type": "resize", "width": width})
    return screen
