"""A frame as plain data: its panels, its marks and its handles. `svg.py` and `artists.py` paint them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import Array

if TYPE_CHECKING:
    from lecturekit.live.pen import Pen

Align = Literal["left", "center", "right"]
Kind = Literal["line", "fill", "dots", "text", "image"]
Setting = Mapping[str, Any]  # values for some of a demo's controls
Move = Callable[[float, float], Setting]  # from a place in data coordinates

DASHES = {"-": (), "--": (3.5, 1.8), ":": (1.0, 1.6), "-.": (5.0, 1.5, 1.0, 1.5)}  # in line widths


@dataclass(frozen=True)
class Panel:
    """One pair of axes, which hold still. The `title` states its point; `backdrop` draws whatever never moves."""

    title: str
    xlabel: str
    ylabel: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    log: str = ""  # the logarithmic axes: "x", "y" or "xy"
    share: float = 1.0  # of the figure's width (or height, if stacked), against the other panels
    equal: bool = False  # the same scale on both axes
    backdrop: Callable[["Pen"], object] | None = None
    colorbar: tuple[float, float] | None = None  # the two ends of the scale of `pen.image`

    @property
    def description(self) -> str:
        axes = " against ".join(filter(None, [self.ylabel, self.xlabel]))
        return f"{self.title} ({axes})." if axes else f"{self.title}."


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

    @property
    def edge(self) -> float:
        """The width of a hollow marker's outline."""
        return min(self.width, 1.6)


@dataclass(frozen=True, eq=False)
class Mark:
    kind: Kind
    xy: Array  # (n, 2), in data coordinates; a row that is not finite is a gap
    style: Style
    text: str = ""
    align: Align = "left"
    pixels: NDArray[np.uint8] | None = None  # an image's RGBA, top row first


@dataclass(frozen=True)
class Handle:
    """A point that can be grabbed. `move` gives the controls' values for a new place, and `remove` those without it."""

    panel: Panel
    x: float
    y: float
    name: str
    move: Move
    remove: Callable[[], Setting] | None = None


def legend(marks: list[Mark]) -> dict[str, Mark]:
    """The first mark with each label."""
    entries: dict[str, Mark] = {}
    for mark in marks:
        if mark.style.label:
            entries.setdefault(mark.style.label, mark)
    return entries
