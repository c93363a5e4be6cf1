"""A figure whose axes are drawn once. A frame copies that background, adds the pens' marks, and is encoded."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, NullLocator
from numpy.typing import NDArray
from PIL import Image

from lecturekit.live.legend import Legend
from lecturekit.live.pen import Pen

WIDTH = 860  # CSS pixels, at 100 dpi: what a notebook's output has on a small laptop
LOOK: Any = [
    "default",
    {
        "font.size": 11,
        "axes.titlesize": 12,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#555555",
        "axes.formatter.useoffset": False,
        "xtick.labelsize": 10.5,
        "ytick.labelsize": 10.5,
        "text.parse_math": False,  # a label is text, whatever is in it
    },
]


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
    backdrop: Callable[[Pen], object] | None = None

    @property
    def description(self) -> str:
        axes = " against ".join(filter(None, [self.ylabel, self.xlabel]))
        return f"{self.title} ({axes})." if axes else f"{self.title}."


class Canvas:
    """Panels side by side, or `stacked` one above the other."""

    def __init__(self, panels: Sequence[Panel], height: int, stacked: bool, note: str) -> None:
        with matplotlib.style.context(LOOK):
            self.figure = Figure(dpi=200)
            self.agg = FigureCanvasAgg(self.figure)
            shares = [panel.share for panel in panels]
            shape, ratios = ((len(panels), 1), "height_ratios") if stacked else ((1, len(panels)), "width_ratios")
            axes = list(self.figure.subplots(*shape, squeeze=False, gridspec_kw={ratios: shares}).flat)
            still = [_prepare(ax, panel) for ax, panel in zip(axes, panels, strict=True)]
            self.pens = [Pen(ax) for ax in axes]
            self.legend = Legend([*still, *self.pens], WIDTH, note)
            self.height = height + self.legend.height
            self.figure.set_size_inches((WIDTH + 0.01) / 100, (self.height + 0.01) / 100)  # Agg rounds sizes down
            strip = self.legend.height / self.height
            if stacked:
                self.figure.align_ylabels()
            ConstrainedLayoutEngine(rect=(0, strip, 1, 1 - strip), w_pad=0.08, h_pad=0.05).execute(self.figure)
        self.stacked = stacked
        self.strips: dict[bool, tuple[object, NDArray[np.uint8]]] = {}  # the last legend drawn, light and sharp
        for pen in self.pens:
            pen.ax.add_artist(pen)
        self.figure.add_artist(self.legend)

    @cached_property
    def backgrounds(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """All that holds still, light and sharp. The one is made from the other, so that nothing shifts."""
        moving = [*self.pens, self.legend]
        for artist in moving:
            artist.set_visible(False)
        with matplotlib.style.context(LOOK):
            self.figure.set_dpi(200)
            self.agg.draw()
        for artist in moving:
            artist.set_visible(True)
        sharp = np.array(self.agg.buffer_rgba())
        return np.asarray(Image.fromarray(sharp).reduce(2)), sharp

    def picture(self, sharp: bool) -> Image.Image:
        """The current marks over the background, at twice the resolution if `sharp`. Valid until the next call."""
        background = self.backgrounds[sharp]
        self.figure.set_dpi(200 if sharp else 100)
        renderer = self.agg.get_renderer()
        pixels = np.asarray(renderer.buffer_rgba())
        pixels[:] = background
        for pen in self.pens:
            pen.draw(renderer)
        strip, entries = pixels[-self.legend.height * (1 + sharp) :], list(self.legend.entries().items())
        if sharp in self.strips and self.strips[sharp][0] == entries:
            strip[:] = self.strips[sharp][1]
        else:
            self.legend.draw(renderer)
            self.strips[sharp] = entries, strip.copy()
        return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels.data, "raw", "RGBX", 0, 1)  # type: ignore[arg-type]

    def jpeg(self, sharp: bool) -> bytes:
        """A frame for the browser. Full colour resolution keeps thin lines clean."""
        self.picture(sharp).save(file := io.BytesIO(), "jpeg", quality=92 if sharp else 80, subsampling=0)
        return file.getvalue()

    def png(self) -> bytes:
        self.picture(sharp=True).convert("RGB").save(file := io.BytesIO(), "png", compress_level=2)
        return file.getvalue()

    def save(self, path: str | Path) -> None:
        with matplotlib.style.context(LOOK):
            self.figure.savefig(path, dpi=200)


def _prepare(ax: Axes, panel: Panel) -> Pen:
    """Label and scale the axes, and draw the backdrop."""
    for name, axis, set_scale in [("x", ax.xaxis, ax.set_xscale), ("y", ax.yaxis, ax.set_yscale)]:
        if name in panel.log:
            set_scale("log")
            axis.set_major_formatter(FuncFormatter(_power_of_ten))
            axis.set_minor_locator(NullLocator())
    ax.set(xlabel=panel.xlabel, ylabel=panel.ylabel, xlim=panel.xlim, ylim=panel.ylim)
    ax.set_title(panel.title, y=1)  # a given height spares matplotlib measuring the ticks
    if panel.equal:
        ax.set_aspect("equal")
    pen = Pen(ax)
    ax.add_artist(pen)
    if panel.backdrop:
        panel.backdrop(pen)
    return pen


def _power_of_ten(value: float, _position: object) -> str:
    if 1e-3 <= value <= 1e3 or not np.log10(value).round(9).is_integer():
        return f"{value:g}"
    return "10" + f"{np.log10(value):.0f}".translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
