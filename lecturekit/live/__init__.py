"""Figures that follow their sliders like video. This package knows no statistics.

>>> import numpy as np
>>> x = np.linspace(0, 1, 200)
>>> def draw(pen, frequency):
...     pen.line(x, np.sin(2 * np.pi * frequency * x), label="wave")
...     return f"{frequency:g} cycles."
>>> demo = Demo(draw, Panel("A sine wave", "x", "y", (0, 1), (-1.2, 1.2)), {"frequency": Slider("cycles", 1, 9, 3)})
>>> demo.set(frequency=5)
>>> demo.caption
'5 cycles.'
"""

from lecturekit.live.controls import Choice, Control, Counter, Points, Slider, Toggle
from lecturekit.live.demo import Demo
from lecturekit.live.marks import Panel, Style
from lecturekit.live.numerals import number
from lecturekit.live.pen import Pen
from lecturekit.live.plugin import Plugin

__all__ = [
    "Choice",
    "Control",
    "Counter",
    "Demo",
    "Panel",
    "Pen",
    "Plugin",
    "Points",
    "Slider",
    "Style",
    "Toggle",
    "number",
]
