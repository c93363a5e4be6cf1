"""Where the panels lie at one width, and the way between data coordinates and pixels."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from lecturekit.inputs import Array
from lecturekit.live.marks import Panel

WIDTH = 860  # what a notebook's output has on a small laptop
WIDTHS = 340, 480, 660, WIDTH, 1100  # enough for a page that must draw its axes beforehand, and scales the nearest
NARROW = 560  # below this, panels stack and lettering is a little smaller
POINT = 100 / 72  # in pixels
FAR = 1e6  # pixels: a diverging path is cut here, well before a rasteriser's integers overflow


@dataclass(frozen=True)
class Axes:
    """All of a figure that holds still, at one width. `Axes(**json)` undoes `dataclasses.asdict`."""

    width: int
    height: int
    svg: str
    boxes: list[list[float]]  # each panel's left, top, width and height
    legend: dict[str, str]  # the backdrops' labels, and their samples as SVG


class Box:
    """A panel at its place in the figure. Pixels count from the figure's top left."""

    def __init__(self, panel: Panel, place: list[float]) -> None:
        self.place, self.log = place, np.array(["x" in panel.log, "y" in panel.log])
        left, top, width, height = place
        self.low, self.high = np.array([left, top]), np.array([left + width, top + height])
        first, last = self._linear(np.array([panel.xlim, panel.ylim], dtype=float).T)
        self.scale = np.array([width, -height]) / (last - first)
        self.first, self.corner = first, np.array([left, top + height])

    def pixels(self, xy: Array) -> Array:
        with np.errstate(all="ignore"):
            pixels = (self._linear(xy) - self.first) * self.scale + self.corner
            if np.abs(pixels).max(initial=0) < FAR:
                return pixels
            return pixels / np.maximum(np.abs(pixels).max(axis=1, keepdims=True) / FAR, 1)

    def data(self, pixel: Any) -> tuple[float, float]:
        """The place in data coordinates that is nearest to a pixel."""
        linear = (np.clip(pixel, self.low, self.high) - self.corner) / self.scale + self.first
        x, y = np.power(10, linear, where=self.log, out=linear).tolist()
        return x, y

    def within_reach(self, x: float, y: float) -> Array:
        """A handle's pixel: at the panel's edge if it lies beyond, and half way along an axis where it is NaN."""
        with np.errstate(all="ignore"):
            pixel = (self._linear(np.array([x, y])) - self.first) * self.scale + self.corner
        return np.where(np.isnan(pixel), (self.low + self.high) / 2, pixel.clip(self.low, self.high))

    def holds(self, pixel: Any) -> bool:
        return bool(((self.low <= pixel) & (pixel <= self.high)).all())

    def _linear(self, xy: Array) -> Array:
        """Logarithms on the logarithmic axes, where zero and below lie far off the panel."""
        return np.where(self.log, np.log10(np.maximum(xy, 1e-300)), xy) if self.log.any() else xy
