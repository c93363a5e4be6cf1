"""The painter for paper: marks as ordinary matplotlib artists, in a figure that can be restyled and saved."""

import textwrap
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from lecturekit.live import axes
from lecturekit.live.layout import WIDTH
from lecturekit.live.marks import DASHES, Mark, legend

if TYPE_CHECKING:
    from lecturekit.live.demo import Demo

LEGEND_ROW = 26  # pixels


def figure(demo: "Demo") -> Figure:
    """The current frame with its legend, which also says whose functions are drawn."""
    with axes.looking_right(demo, WIDTH):
        page, backdrops = axes.blank_figure(demo, WIDTH)
        drawn: dict[Mark, Artist] = {}
        for backdrop, marks in zip(backdrops, demo.marks, strict=True):
            for order, mark in enumerate([*backdrop.marks, *marks]):
                drawn[mark] = paint(backdrop.ax, mark)
                drawn[mark].set(zorder=(4 if mark.kind == "text" else 3) + order * 1e-6, in_layout=False)
        entries = legend([mark for pen in backdrops for mark in pen.marks] + [m for own in demo.marks for m in own])
        for label, mark in entries.items():
            drawn[mark].set_label(label)
        if entries:
            widest = 8.5 * max(map(len, entries)) + 55
            fits_one_row = sum(8.5 * len(label) + 55 for label in entries) < WIDTH
            columns = len(entries) if fits_one_row else max(int(WIDTH // widest), 1)
            credit = textwrap.fill(demo.credit, 110)
            handles = [drawn[mark] for mark in entries.values()]
            page.legend(handles, entries, loc="outside lower center", ncols=columns, frameon=False, title=credit)
            rows = np.ceil(len(entries) / columns) + len(credit.splitlines())
            page.set_figheight(page.get_figheight() + rows * LEGEND_ROW / 100)
    return page


def paint(ax: Axes, mark: Mark) -> Artist:
    style = mark.style
    xy = np.where(np.isfinite(mark.xy), mark.xy.clip(-1e150, 1e150), np.nan)  # larger ones overflow a transform
    shared: dict[str, Any] = {"color": style.color, "alpha": style.alpha}
    if mark.pixels is not None:
        return ax.imshow(mark.pixels, extent=(0, 1, 0, 1), transform=ax.transAxes, aspect=ax.get_aspect())
    if mark.kind == "text":
        return ax.text(xy[0, 0], xy[0, 1], mark.text, size=style.size, ha=mark.align, va="center", **shared)
    if mark.kind == "fill":
        return ax.add_artist(Polygon(xy, linewidth=0, **shared))
    line = Line2D(xy[:, 0], xy[:, 1], solid_capstyle="butt", **shared)
    if mark.kind == "line":
        line.set(linewidth=style.width, linestyle=(0, DASHES[style.dash]) if DASHES[style.dash] else "-")
    else:
        line.set(linestyle="", marker=style.marker, markersize=style.size, markeredgewidth=style.edge)
        if style.hollow:
            line.set_markerfacecolor("none")
        elif style.marker in Line2D.filled_markers:
            line.set_markeredgewidth(0)
    return ax.add_artist(line)
