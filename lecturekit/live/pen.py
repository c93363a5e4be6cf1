"""What a frame is drawn with. A pen notes marks in data coordinates, and replays them on any matplotlib renderer.

Marks go straight to the renderer because making or updating matplotlib's artists costs more than drawing them.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, Literal

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform
from numpy.typing import ArrayLike
from PIL import Image

from lecturekit.inputs import Array
from lecturekit.live import lettering

DASHES = {"-": None, "--": (3.5, 1.8), ":": (1.0, 1.6), "-.": (5.0, 1.5, 1.0, 1.5)}
FAR = 1e6  # pixels: a diverging path is cut here, well before the rasteriser's integers overflow
SIZES = 12  # distinct marker sizes in one `points` call; each is rasterised once and then stamped


@dataclass(frozen=True)
class Style:
    """How a mark looks. A mark with a `label` gets an entry in the legend. Lengths are in points."""

    color: str = "#0072B2"
    label: str | None = None
    width: float = 2.2
    dash: str = "-"  # one of "-", "--", ":" and "-."
    alpha: float = 1.0
    marker: str = "o"  # any matplotlib marker
    size: float = 5.0
    hollow: bool = False


PLAIN = Style()
AS_IS = IdentityTransform()  # marks reach the renderer in pixels
Painter = Callable[[RendererBase, Bbox | None, Style, Array], None]


class Pen(Artist):
    """Draws on one panel. Each mark takes a `Style`, and keywords that change it. NaN leaves a gap."""

    def __init__(self, axes: Axes) -> None:
        super().__init__()
        self.ax = axes  # for a backdrop that needs more of matplotlib, such as contours or tick labels
        self.marks: list[Callable[[RendererBase], None]] = []
        self.legend: dict[str, tuple[Painter, Style]] = {}
        self.set_zorder(3)
        self.set_in_layout(False)

    def line(self, x: ArrayLike, y: ArrayLike, style: Style = PLAIN, **changes: Any) -> None:
        """Join the points in order."""
        self._add(stroke, _pairs(x, y), style, changes)

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, style: Style = PLAIN, **changes: Any
    ) -> None:
        """Separate strokes from each (x0, y0) to its (x1, y1): residuals, stems, or bars if they are wide."""
        start, end = np.broadcast_arrays(_pairs(x0, y0), _pairs(x1, y1))
        self._add(stroke, np.stack([start, end, np.full_like(start, np.nan)], axis=1).reshape(-1, 2), style, changes)

    def vline(self, x: float, style: Style = PLAIN, **changes: Any) -> None:
        self.line(x, self.ax.get_ylim(), style, **changes)

    def hline(self, y: float, style: Style = PLAIN, **changes: Any) -> None:
        self.line(self.ax.get_xlim(), y, style, **changes)

    def points(
        self, x: ArrayLike, y: ArrayLike, style: Style = PLAIN, *, weights: ArrayLike | None = None, **changes: Any
    ) -> None:
        """Markers. With `weights` between 0 and 1, each has that share of the full marker's area."""
        xy, style = _pairs(x, y), replace(style, **changes)
        if weights is None:
            self._add(stamp, xy, style, {})
            return
        self._add(stamp, xy[:0], style, {})
        levels = np.rint(SIZES * np.sqrt(np.nan_to_num(np.asarray(weights, dtype=float)).clip(0, 1)))
        for level in np.unique(levels[levels > 0]):
            self._add(stamp, xy[levels == level], style, {"size": style.size * level / SIZES})

    def polygon(self, x: ArrayLike, y: ArrayLike, style: Style = PLAIN, **changes: Any) -> None:
        """Fill the shape with these corners."""
        self._add(fill, _pairs(x, y), style, changes)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style = PLAIN, **changes: Any) -> None:
        """Fill between two curves."""
        below, above = np.broadcast_arrays(_pairs(x, low), _pairs(x, high))
        known = np.isfinite(below + above).all(axis=1)
        for start, stop in np.flatnonzero(np.diff(known, prepend=False, append=False)).reshape(-1, 2):
            self._add(fill, np.concatenate([below[start:stop], above[start:stop][::-1]]), style, changes)

    def span(self, left: float, right: float, style: Style = PLAIN, **changes: Any) -> None:
        """Shade the panel's whole height between two x."""
        bottom, top = self.ax.get_ylim()
        self.polygon([left, right, right, left], [bottom, bottom, top, top], style, **changes)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        color: str = "#222222",
        *,
        align: Literal["left", "center", "right"] = "left",
        size: float = 10.5,
    ) -> None:
        """One line of plain text. A new string costs a millisecond or two, so put changing numbers in the caption."""

        def paint(renderer: RendererBase) -> None:
            ((left, middle),), pixels = self._pixels(_pairs(x, y)), _scale(renderer) * size
            left -= {"left": 0, "center": 0.5, "right": 1}[align] * lettering.width(text) * pixels
            if self.ax.get_xlim()[0] <= x <= self.ax.get_xlim()[1] and np.isfinite(middle):
                lettering.write(renderer, text, left, middle, pixels, color)

        self.marks.append(paint)

    def image(self, values: ArrayLike, low: float, high: float, cmap: str = "viridis") -> None:
        """Cover the panel with a colour map of `values`, whose first row is at the bottom. NaN is white."""
        colours = mpl.colormaps[cmap].with_extremes(bad="white")((np.asarray(values) - low) / (high - low), bytes=True)

        def paint(renderer: RendererBase) -> None:
            box, gc = self.ax.bbox, renderer.new_gc()
            size = np.rint(np.array(box.size) * renderer.get_image_magnification()).astype(int)
            picture = Image.fromarray(colours).resize((size[0], size[1]), Image.Resampling.NEAREST)
            renderer.draw_image(gc, round(box.x0), round(box.y0), np.array(picture))
            gc.restore()

        self.marks.append(paint)

    def clear(self) -> None:
        self.marks.clear()
        self.legend.clear()

    def draw(self, renderer: RendererBase) -> None:
        for mark in self.marks if self.get_visible() else ():
            mark(renderer)

    def _add(self, painter: Painter, xy: Array, style: Style, changes: dict[str, Any]) -> None:
        style = replace(style, **changes) if changes else style
        if style.label:
            self.legend.setdefault(style.label, (painter, style))
        if len(xy):
            self.marks.append(partial(self._paint, painter, xy, style))

    def _paint(self, painter: Painter, xy: Array, style: Style, renderer: RendererBase) -> None:
        painter(renderer, self.ax.bbox, style, self._pixels(xy))

    def _pixels(self, xy: Array) -> Array:
        with np.errstate(all="ignore"):
            pixels = self.ax.transData.transform(xy)
            if np.abs(pixels).max() < FAR:
                return pixels
            return pixels / np.maximum(np.abs(pixels).max(axis=1, keepdims=True) / FAR, 1)


def stroke(renderer: RendererBase, clip: Bbox | None, style: Style, xy: Array) -> None:
    gc = _context(renderer, clip, style, style.width)
    if dashes := DASHES[style.dash]:
        gc.set_dashes(0, [style.width * length for length in dashes])
    renderer.draw_path(gc, Path(xy), AS_IS)
    gc.restore()


def fill(renderer: RendererBase, clip: Bbox | None, style: Style, xy: Array) -> None:
    gc = _context(renderer, clip, style, 0)
    renderer.draw_path(gc, Path(xy), AS_IS, to_rgba(style.color, style.alpha))
    gc.restore()


def stamp(renderer: RendererBase, clip: Bbox | None, style: Style, xy: Array) -> None:
    outline, has_inside = _marker(style.marker, style.size * _scale(renderer))
    solid = has_inside and not style.hollow
    gc = _context(renderer, clip, style, 0 if solid else min(style.width, 1.6))
    face = to_rgba(style.color, style.alpha) if solid else None
    renderer.draw_markers(gc, outline, AS_IS, Path(xy), AS_IS, face)
    gc.restore()


@lru_cache(maxsize=512)
def _marker(name: str, pixels: float) -> tuple[Path, bool]:
    marker = MarkerStyle(name)
    return marker.get_path().transformed(marker.get_transform() + Affine2D().scale(pixels)), marker.is_filled()


def _context(renderer: RendererBase, clip: Bbox | None, style: Style, width: float) -> GraphicsContextBase:
    gc = renderer.new_gc()
    gc.set_foreground(to_rgba(style.color, style.alpha), isRGBA=True)
    gc.set_linewidth(width)
    gc.set_snap(False)
    gc.set_clip_rectangle(clip)
    return gc


def _scale(renderer: RendererBase) -> float:
    """Pixels in a point."""
    return float(np.asarray(renderer.points_to_pixels(1.0)))


def _pairs(x: ArrayLike, y: ArrayLike) -> Array:
    xs, ys = np.asarray(x, dtype=float).ravel(), np.asarray(y, dtype=float).ravel()
    if len(xs) != len(ys) and 1 not in (len(xs), len(ys)):
        raise ValueError(f"x has {len(xs)} values to draw and y has {len(ys)}.")
    xy = np.empty((len(ys) if len(xs) == 1 else len(xs), 2))
    xy[:, 0], xy[:, 1] = xs, ys
    return xy
