"""Colours and markers by name. The course's own need only NumPy; any other is looked up in matplotlib."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import Array

# Nine evenly spaced colours of viridis (van der Walt and Smith, CC0). Those between are interpolated.
VIRIDIS = "440154 472d7b 3b528b 2c728e 21918c 28ae80 5ec962 addc30 fde725"


def _corners(radii: list[float], turn: float) -> Array:
    angles = np.radians(turn) + np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return np.column_stack([np.sin(angles), np.cos(angles)]) * np.array(radii)[:, None]


OUTLINES = {
    "o": _corners([0.5] * 20, 0),
    "s": _corners([0.5**0.5] * 4, 45),
    "D": _corners([0.5**0.5] * 4, 0),
    "*": _corners([0.5, 0.191] * 5, 0),
    "^": np.array([[0, 0.5], [-0.5, -0.5], [0.5, -0.5]]),
    "v": np.array([[0, -0.5], [-0.5, 0.5], [0.5, 0.5]]),
    "_": np.array([[-0.5, 0], [0.5, 0]]),
    "|": np.array([[0, -0.5], [0, 0.5]]),
}


@lru_cache(maxsize=256)
def hex_colour(colour: str) -> str:
    if isinstance(colour, str) and re.fullmatch("#[0-9A-Fa-f]{6}", colour):
        return colour.lower()
    from matplotlib.colors import to_hex

    return to_hex(colour)


@lru_cache(maxsize=64)
def outline(marker: str) -> tuple[list[Array], bool]:
    """A marker's strokes at size 1, and whether they enclose anything."""
    if marker in OUTLINES:
        return [OUTLINES[marker]], len(OUTLINES[marker]) > 2
    from matplotlib.markers import MarkerStyle

    style = MarkerStyle(marker)
    large = style.get_path().to_polygons(style.get_transform().frozen().scale(100), closed_only=False)  # type: ignore[attr-defined]
    return [np.asarray(stroke) / 100 for stroke in large], style.is_filled()


def colour_map(shares: Array, name: str = "viridis") -> NDArray[np.uint8]:
    """RGBA for numbers from 0 to 1. NaN is transparent."""
    if name != "viridis":
        from matplotlib import colormaps

        return np.asarray(colormaps[name](shares, bytes=True))
    anchors = np.array([list(bytes.fromhex(colour)) for colour in VIRIDIS.split()])
    known = np.nan_to_num(shares)
    channels = [np.interp(known, np.linspace(0, 1, len(anchors)), channel) for channel in anchors.T]
    return np.stack([*channels, np.where(np.isnan(shares), 0, 255)], axis=-1).round().astype(np.uint8)
