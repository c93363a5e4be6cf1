"""The painter for screens: marks as SVG. Lengths are whole tenths of a pixel, which are quick to write."""

import base64
import html
import struct
import zlib
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lecturekit.inputs import Array
from lecturekit.live import appearance
from lecturekit.live.layout import NARROW, POINT, Box
from lecturekit.live.marks import DASHES, Kind, Mark, Style

Element = tuple[str, dict[str, str], str]  # the tag, its attributes and its text
UNIT = 10  # in a pixel
CROWD = 2000  # past this many dots, those that share a pixel are written once
SAMPLES = {"line": [(0, 8), (28, 8)], "fill": [(4, 2), (24, 2), (24, 14), (4, 14)], "dots": [(20, 8)]}


def layers(marks: list[list[Mark]], boxes: list[Box], width: int) -> list[list[Element]]:
    """A layer for each panel, and a last one for all the text, which no panel's edge cuts."""
    placed = [
        [(mark, box.pixels(mark.xy)) for mark in own if len(mark.xy)] for own, box in zip(marks, boxes, strict=True)
    ]
    shapes = [[_shape(mark, pixels) for mark, pixels in own if mark.kind != "text"] for own in placed]
    return [*shapes, [_text(mark, pixels[0], width) for own in placed for mark, pixels in own if mark.kind == "text"]]


def markup(filled: list[list[Element]], places: list[list[float]]) -> str:
    """The layers in their frames: each panel's is an `<svg>` of its own, which clips it."""
    opening = [
        f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x * UNIT:g} {y * UNIT:g} {w * UNIT:g} {h * UNIT:g}">'
        for x, y, w, h in places
    ]
    *panels, texts = ("".join(map(_written, layer)) for layer in filled)
    clipped = "".join(f"{start}{content}</svg>" for start, content in zip(opening, panels, strict=True))
    return f'{clipped}<g transform="scale({1 / UNIT})">{texts}</g>'


@lru_cache(maxsize=256)
def sample(kind: Kind, style: Style) -> str:
    """A mark's picture in the legend."""
    small = replace(style, width=min(style.width, 6), size=min(max(style.size, 4.5), 9), alpha=max(style.alpha, 0.35))
    pixels = np.array(SAMPLES[kind], dtype=float)
    return f'<svg viewBox="0 0 280 160" aria-hidden="true">{_written(_shape(Mark(kind, pixels, small), pixels))}</svg>'


def themed(colour: str) -> str:
    """For a dark theme: a grey becomes a blend of the page's ink and paper, and a deep colour takes a little ink."""
    colour = appearance.hex_colour(colour)
    red, green, blue = bytes.fromhex(colour[1:])
    if red == green == blue:
        return f"color-mix(in srgb,currentColor {min((255 - red) / 221, 1):.0%},var(--lk-paper))"
    is_deep = 0.3 * red + 0.6 * green + 0.1 * blue < 95
    return f"color-mix(in srgb,currentColor 15%,{colour})" if is_deep else colour


def _shape(mark: Mark, pixels: Array) -> Element:
    if mark.pixels is not None:
        (left, bottom), (right, top) = (pixels * UNIT).round().tolist()
        place = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        picture = {"href": _png(mark.pixels), "preserveAspectRatio": "none", "style": "image-rendering:pixelated"}
        return "image", {name: f"{value:g}" for name, value in place.items()} | picture, ""
    path = _dots(pixels, mark.style) if mark.kind == "dots" else _strokes(pixels)
    return "path", {"style": _paint(mark.kind, mark.style), "d": path}, ""


def _strokes(pixels: Array) -> str:
    """One path, which starts anew after each gap."""
    known = np.isfinite(pixels).all(axis=1)
    if known.all():
        return ("M" + "%d %d " * len(pixels)) % _tenths(pixels)
    starts = np.diff(known, prepend=False)[known]
    return "".join(np.where(starts, "M%d %d ", "%d %d ").tolist()) % _tenths(pixels[known])


def _dots(pixels: Array, style: Style) -> str:
    """One path for all the markers: an element for each would be far slower to paint."""
    pixels = pixels[np.isfinite(pixels).all(axis=1)]
    if len(pixels) > CROWD:
        pixels = np.unique(pixels.round().view(complex)).view(float).reshape(-1, 2)
    if _is_round(style):
        return "M%d %dh0" * len(pixels) % _tenths(pixels)
    strokes, closed = appearance.outline(style.marker)
    corners = np.concatenate(strokes) * style.size * POINT * (1, -1)
    one = "".join("M" + "%d %d " * len(stroke) + ("z" if closed else "") for stroke in strokes)
    return one * len(pixels) % _tenths(pixels[:, None] + corners)


def _is_round(style: Style) -> bool:
    """Whether a marker can be drawn as the round cap of a stroke of no length."""
    return style.marker == "o" and not style.hollow


@lru_cache(maxsize=1024)
def _paint(kind: Kind, style: Style) -> str:
    colour, scale = themed(style.color), POINT * UNIT
    stroke = f"fill:none;stroke:{colour};stroke-opacity:{style.alpha:g};stroke-linejoin:round;stroke-width:"
    if kind == "line":
        dashes = " ".join(f"{length * style.width * scale:.0f}" for length in DASHES[style.dash])
        return f"{stroke}{style.width * scale:.0f};stroke-dasharray:{dashes or 'none'}"
    if kind == "dots" and _is_round(style):
        return f"{stroke}{style.size * scale:.0f};stroke-linecap:round"
    if kind == "dots" and (style.hollow or not appearance.outline(style.marker)[1]):
        return f"{stroke}{style.edge * scale:.0f}"
    return f"fill:{colour};fill-opacity:{style.alpha:g}"


def _text(mark: Mark, pixel: Array, width: int) -> Element:
    """Text that would run off the figure is moved in."""
    size = mark.style.size * POINT * (0.88 if width < NARROW else 1)
    anchor, share = {"left": ("start", 0), "center": ("middle", 0.5), "right": ("end", 1)}[mark.align]
    length = 0.58 * size * len(mark.text)
    x, y = max(min(pixel[0], width - (1 - share) * length), share * length), pixel[1] + 0.34 * size
    style = f"fill:{themed(mark.style.color)};font-size:{size * UNIT:.0f}px;text-anchor:{anchor}"
    return "text", {"class": "lk-note", "style": style, "x": f"{x * UNIT:.0f}", "y": f"{y * UNIT:.0f}"}, mark.text


def _tenths(pixels: Array) -> tuple[int, ...]:
    return tuple(np.rint(pixels * UNIT).astype(np.int64).ravel().tolist())


def _written(element: Element) -> str:
    tag, attributes, text = element
    pairs = " ".join(f'{name}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<{tag} {pairs}>{html.escape(text)}</{tag}>"


def _png(rgba: NDArray[np.uint8]) -> str:
    """A data URL, written here because a browser's Python has no imaging library."""
    header = struct.pack(">IIBBBBB", rgba.shape[1], rgba.shape[0], 8, 6, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\0" + row.tobytes() for row in rgba), 1)
    file = b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + header, b"IDAT" + rows, b"IEND"):
        file += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return "data:image/png;base64," + base64.b64encode(file).decode()
