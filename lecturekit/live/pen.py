"""What a frame is drawn with. A pen only notes marks and handles, in data coordinates."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecturekit import inputs
from lecturekit.inputs import Array
from lecturekit.live import appearance
from lecturekit.live.controls import Pairs
from lecturekit.live.marks import DASHES, Align, Handle, Kind, Mark, Move, Panel, Setting, Style

PLAIN = Style()
SIZES = 12  # distinct marker sizes in one `points` call, each of which is one mark


class Pen:
    """Draws on one panel. Each mark takes a `Style`, and keywords that change it. NaN leaves a gap."""

    def __init__(self, panel: Panel, ax: Any = None) -> None:
        self.panel, self._ax = panel, ax
        self.marks: list[Mark] = []
        self.handles: list[Handle] = []
        self.add: Move | None = None  # what a click on the panel does

    @property
    def ax(self) -> Any:
        """matplotlib's axes, for a backdrop that needs more, such as contours or tick labels."""
        if self._ax is None:
            raise ValueError("pen.ax is for a panel's backdrop. In draw, the limits are pen.panel.xlim and .ylim")
        return self._ax

    def line(self, x: ArrayLike, y: ArrayLike, style: Style = PLAIN, **changes: Any) -> None:
        """Join the points in order."""
        self._mark("line", _pairs(x, y), style, changes)

    def segments(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, style: Style = PLAIN, **changes: Any
    ) -> None:
        """Separate strokes from each (x0, y0) to its (x1, y1): residuals, stems, or bars if they are wide."""
        start, end = np.broadcast_arrays(_pairs(x0, y0), _pairs(x1, y1))
        self._mark("line", np.stack([start, end, np.full_like(start, np.nan)], axis=1).reshape(-1, 2), style, changes)

    def vline(self, x: float, style: Style = PLAIN, **changes: Any) -> None:
        self.line(x, self.panel.ylim, style, **changes)

    def hline(self, y: float, style: Style = PLAIN, **changes: Any) -> None:
        self.line(self.panel.xlim, y, style, **changes)

    def points(
        self, x: ArrayLike, y: ArrayLike, style: Style = PLAIN, *, weights: ArrayLike | None = None, **changes: Any
    ) -> None:
        """Markers. With `weights` between 0 and 1, each has that share of the full marker's area."""
        xy, style = _pairs(x, y), replace(style, **changes)
        if weights is None:
            self._mark("dots", xy, style, {})
            return
        self._mark("dots", xy[:0], style, {})  # the legend shows the full size
        levels = np.rint(SIZES * np.sqrt(np.nan_to_num(np.asarray(weights, dtype=float)).clip(0, 1)))
        for level in np.unique(levels[levels > 0]).tolist():
            self._mark("dots", xy[levels == level], style, {"size": style.size * level / SIZES})

    def polygon(self, x: ArrayLike, y: ArrayLike, style: Style = PLAIN, **changes: Any) -> None:
        """Fill the shape with these corners."""
        self._mark("fill", _pairs(x, y), style, changes)

    def band(self, x: ArrayLike, low: ArrayLike, high: ArrayLike, style: Style = PLAIN, **changes: Any) -> None:
        """Fill between two curves."""
        below, above = np.broadcast_arrays(_pairs(x, low), _pairs(x, high))
        known = np.isfinite(below).all(axis=1) & np.isfinite(above).all(axis=1)
        for start, stop in np.flatnonzero(np.diff(known, prepend=False, append=False)).reshape(-1, 2):
            self._mark("fill", np.concatenate([below[start:stop], above[start:stop][::-1]]), style, changes)

    def span(self, left: float, right: float, style: Style = PLAIN, **changes: Any) -> None:
        """Shade the panel's whole height between two x."""
        bottom, top = self.panel.ylim
        self.polygon([left, right, right, left], [bottom, bottom, top, top], style, **changes)

    def text(
        self, x: float, y: float, text: str, color: str = "#222222", *, align: Align = "left", size: float = 10.5
    ) -> None:
        """One line of plain text, centred on the height y. It is left out if (x, y) is off the panel."""
        if min(self.panel.xlim) <= x <= max(self.panel.xlim) and min(self.panel.ylim) <= y <= max(self.panel.ylim):
            self.marks.append(Mark("text", _pairs(x, y), Style(appearance.hex_colour(color), size=size), text, align))

    def image(self, values: ArrayLike, low: float, high: float, cmap: str = "viridis") -> None:
        """Cover the panel with a colour map of `values`, whose first row is at the bottom. NaN is left blank."""
        pixels = appearance.colour_map((np.asarray(values)[::-1] - low) / (high - low), cmap)
        self.marks.append(Mark("image", _pairs(self.panel.xlim, self.panel.ylim), PLAIN, pixels=pixels))

    def handle(self, x: float, y: float, name: str, move: Move) -> None:
        """Let this point be dragged. `move(x, y)` gives the controls' values for a new place: `{"x0": x}`, say.

        The values are snapped to their sliders' stops. The `name` is what a screen reader calls the point.
        """
        self.handles.append(Handle(self.panel, float(x), float(y), name, move))

    def sandbox(self, control: str, points: Pairs) -> None:
        """Let each point of that `Points` control be dragged or removed, and a click add one. It draws no dots."""

        def moved(i: int, x: float, y: float) -> Setting:
            return {control: (*points[:i], (x, y), *points[i + 1 :])}

        def removed(i: int) -> Setting:
            return {control: (*points[:i], *points[i + 1 :])}

        for i, (x, y) in enumerate(points):
            self.handles.append(Handle(self.panel, x, y, f"point {i + 1}", partial(moved, i), partial(removed, i)))
        self.add = partial(moved, len(points))

    def _mark(self, kind: Kind, xy: Array, style: Style, changes: dict[str, Any]) -> None:
        style = replace(style, **changes) if changes else style
        # A style that cannot be painted fails here, where the error can name the line of `draw` that asked for it.
        appearance.hex_colour(style.color)
        appearance.outline(style.marker)
        if style.dash not in DASHES:
            inputs.one_of(style.dash, "dash", DASHES)
        self.marks.append(Mark(kind, xy, style))


def _pairs(x: ArrayLike, y: ArrayLike) -> Array:
    xs, ys = np.asarray(x, dtype=float).ravel(), np.asarray(y, dtype=float).ravel()
    if len(xs) != len(ys) and 1 not in (len(xs), len(ys)):
        raise ValueError(f"x has {len(xs)} values to draw and y has {len(ys)}.")
    xy = np.empty((len(ys) if len(xs) == 1 else len(xs), 2))
    xy[:, 0], xy[:, 1] = xs, ys
    return xy
