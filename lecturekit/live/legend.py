"""The strip under the panels: one row of legend for whatever is drawn now, and a line on whose function drew it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase

from lecturekit.live import lettering
from lecturekit.live.pen import Painter, Pen, Style, fill, stamp, stroke

ROW = 26  # the height of a row, in pixels at 100 dpi, as are the other lengths here
FONT = 14.5
SAMPLES: dict[Painter, list[tuple[float, float]]] = {
    stroke: [(0, 0), (28, 0)],
    fill: [(0, -6), (20, -6), (20, 6), (0, 6)],
    stamp: [(6, 0)],
}


class Legend(Artist):
    def __init__(self, pens: Sequence[Pen], width: float, note: str) -> None:
        super().__init__()
        self.pens, self.width, self.note = pens, width, note
        self.height = ROW * (2 if note else 1)
        self.set_in_layout(False)

    def entries(self) -> dict[str, tuple[Painter, Style]]:
        found: dict[str, tuple[Painter, Style]] = {}
        for pen in self.pens:
            found |= {label: entry for label, entry in pen.legend.items() if label not in found}
        return found

    def shrink(self) -> float:
        """The factor that fits the entries in one row."""
        return min(1.0, (self.width - 10) / max(self._length(), 1))

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        pixel = float(np.asarray(renderer.points_to_pixels(0.72)))
        scale = pixel * self.shrink()
        x, y = (self.width * pixel - self._length() * scale) / 2, (self.height - ROW / 2) * pixel
        for label, (painter, style) in self.entries().items():
            sample = replace(style, width=min(style.width, 6), size=float(np.clip(style.size, 4.5, 9)))
            painter(renderer, None, sample, np.array(SAMPLES[painter]) * scale + (x, y))
            lettering.write(renderer, label, x + _indent(painter) * scale, y, FONT * scale, "#222222")
            x += _advance(label, painter) * scale
        if self.note:
            size = min(12.5, (self.width - 10) / lettering.width(self.note)) * pixel
            left = (self.width * pixel - lettering.width(self.note) * size) / 2
            lettering.write(renderer, self.note, left, ROW / 2 * pixel, size, "#555555")

    def _length(self) -> float:
        return sum(_advance(label, painter) for label, (painter, _) in self.entries().items()) - 18


def _indent(painter: Painter) -> float:
    return max(12, *(x for x, _ in SAMPLES[painter])) + 6


def _advance(label: str, painter: Painter) -> float:
    return _indent(painter) + FONT * lettering.width(label) + 18
