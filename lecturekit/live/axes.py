"""What holds still, drawn by matplotlib once for each width: axes, ticks, titles and the backdrops."""

import io
import re
import textwrap
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import matplotlib.style
import numpy as np
from matplotlib import font_manager
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, NullLocator

from lecturekit import capture
from lecturekit.live import appearance, svg
from lecturekit.live.layout import NARROW, POINT, Axes, Box
from lecturekit.live.marks import Panel, legend
from lecturekit.live.numerals import number
from lecturekit.live.pen import Pen

if TYPE_CHECKING:
    from lecturekit.live.demo import Demo

FONT = "DejaVu Sans"
LOOK = {
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#555555",
    "axes.formatter.useoffset": False,
    "legend.title_fontsize": "small",
    "svg.fonttype": "none",  # real text, which the browser sets in any script
    "text.parse_math": False,  # a label is text, whatever is in it
} | dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], "#222222")
_STYLING = threading.RLock()  # matplotlib's settings are global, and a figure may be resized while a cell runs


def draw_axes(demo: "Demo", width: int) -> Axes:
    with looking_right(demo, width):
        page, pens = blank_figure(demo, width)
        page.set_layout_engine(None)
        page.savefig(file := io.StringIO(), format="svg", transparent=True)
    height = round(page.get_figheight() * 100)
    places = []
    for pen in pens:
        box = pen.ax.get_position()
        corner = [box.x0 * width, (1 - box.y1) * height]
        places.append([round(float(length), 1) for length in [*corner, box.width * width, box.height * height]])
    boxes = [Box(pen.panel, place) for pen, place in zip(pens, places, strict=True)]
    marks = svg.markup(svg.layers([pen.marks for pen in pens], boxes, width), places)
    entries = legend([mark for pen in pens for mark in pen.marks])
    samples = {label: svg.sample(mark.kind, mark.style) for label, mark in entries.items()}
    return Axes(width, height, f'<g transform="scale({POINT})">{_inline(file.getvalue())}</g>{marks}', places, samples)


@contextmanager
def looking_right(demo: "Demo", width: int) -> Iterator[None]:
    """Our look, in fonts that have the labels' letters. Where none has, a browser may, so the warning is dropped."""
    letters = "".join(panel.title + panel.xlabel + panel.ylabel for panel in demo.panels)
    look: Any = LOOK | {"font.size": 9 if width < NARROW else 10.5, "font.family": _fonts(letters)}
    with _STYLING, matplotlib.style.context(["default", look]), capture.capturing():
        yield


def blank_figure(demo: "Demo", width: int) -> tuple[Figure, list[Pen]]:
    """The labelled panels, and the pens that drew their backdrops."""
    shares = np.array([panel.share for panel in demo.panels], dtype=float)
    height = demo.height * min(max(width / 1100, 1), 1.4)
    if width < NARROW and not demo.stacked:
        shares[:] = 1
        height = len(shares) * min(demo.height, 110 + width / 2)
    stacked, shares = demo.stacked or width < NARROW, shares / shares.sum()
    page = Figure((width / 100, round(height) / 100), dpi=100, layout="constrained")
    shape, ratios = ((len(shares), 1), "height_ratios") if stacked else ((1, len(shares)), "width_ratios")
    grid = page.subplots(*shape, squeeze=False, gridspec_kw={ratios: shares})
    pens = []
    for ax, panel, share in zip(grid.flat, demo.panels, shares, strict=True):
        pens.append(_prepare(ax, panel, (width, height * share) if stacked else (width * share, height)))
    if stacked:
        page.align_ylabels()
    _lay_out(page, pens, stacked)
    return page, pens


def _lay_out(page: Figure, pens: list[Pen], stacked: bool) -> None:
    """matplotlib's layout takes no account of a title's width, so wrap each to the room that it turns out to have."""
    titles = [pen.ax.set_title(pen.panel.title) for pen in pens]
    ConstrainedLayoutEngine().execute(page)
    ends = [page.bbox.x1 if stacked or pen is pens[-1] else pen.ax.bbox.x1 + 30 for pen in pens]
    for title, end in zip(titles, ends, strict=True):
        box, text = title.get_window_extent(), title.get_text()
        if box.x1 > end:
            title.set_text(_wrapped(text, 0.95 * (end - box.x0), box.width / len(text)))
    if any(pen.panel.equal or title.get_text() != pen.panel.title for pen, title in zip(pens, titles, strict=True)):
        ConstrainedLayoutEngine().execute(page)


def _prepare(ax: Any, panel: Panel, room: tuple[float, float]) -> Pen:
    """Label and scale the axes, in that many pixels, and run the backdrop."""
    for name, axis, set_scale in [("x", ax.xaxis, ax.set_xscale), ("y", ax.yaxis, ax.set_yscale)]:
        if name in panel.log:
            set_scale("log")
            axis.set_major_formatter(FuncFormatter(_logarithmic_tick))
            axis.set_minor_locator(NullLocator())
    em = matplotlib.rcParams["font.size"] * POINT
    ax.set_xlabel(_wrapped(panel.xlabel, room[0] - 5.5 * em, 0.53 * em))
    ax.set_ylabel(_wrapped(panel.ylabel, room[1] - 2 * em, 0.53 * em))
    ax.set(xlim=panel.xlim, ylim=panel.ylim, aspect="equal" if panel.equal else "auto")
    if panel.colorbar:
        colours = ListedColormap(appearance.colour_map(np.linspace(0, 1, 256)) / 255)
        ax.figure.colorbar(ScalarMappable(Normalize(*panel.colorbar), colours), cax=ax.inset_axes((1.03, 0, 0.04, 1)))
    pen = Pen(panel, ax)
    if panel.backdrop:
        panel.backdrop(pen)
        ax.set(xlim=panel.xlim, ylim=panel.ylim)  # new ticks can widen the limits, which the marks rely on
    return pen


def _logarithmic_tick(tick: float, _position: object) -> str:
    is_power_of_ten = np.log10(tick).round(9).is_integer()
    return number(tick, ".0e" if is_power_of_ten and not 1e-3 <= tick <= 1e3 else "g")


def _wrapped(text: str, room: float, letter: float) -> str:
    return textwrap.fill(text, max(int(room / letter), 12), max_lines=3, placeholder="…")


def _inline(document: str) -> str:
    """The drawing inside matplotlib's SVG file, in the page's colours, without what would clash in a page."""
    drawing = document[document.index('<g id="figure_1">') : document.rindex("</svg>")]
    drawing = re.sub(r'<g id="\w+"', "<g", drawing)
    drawing = re.sub(r'(?<=style=")[^"]*', lambda style: re.sub("#[0-9a-f]{6}", _themed, style[0]), drawing)
    return re.sub(r"\s+", " ", drawing)


def _themed(colour: re.Match[str]) -> str:
    return svg.themed(colour[0])


@lru_cache(maxsize=256)
def _fonts(letters: str) -> list[str]:
    """Our font, and then installed ones for the letters that it lacks."""
    names, missing = [], {ord(letter) for letter in letters if letter.isprintable()}
    installed = [font for font in font_manager.fontManager.ttflist if not font.name.startswith("Last Resort")]
    for font in sorted(installed, key=lambda font: font.name != FONT):
        found = missing & font_manager.get_font(font.fname).get_charmap().keys() if missing else set()
        if found:
            names.append(font.name)
            missing -= found
    return list(dict.fromkeys([FONT, *names]))
