"""Text as outlines, which are quick to draw again and sit in the same place at every resolution."""

from functools import lru_cache

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D

_OUTLINER = TextToPath()
_FONT = FontProperties(family="DejaVu Sans", style="normal", weight="normal")


@lru_cache(maxsize=512)
def _outline(text: str) -> tuple[Path, float]:
    """The outline of `text` at a font size of 1, and its width."""
    vertices, codes = _OUTLINER.get_text_path(_FONT, text, ismath=False)
    if not len(vertices):
        return Path([(0, 0)]), 0.0
    path = Path(vertices, codes).transformed(Affine2D().scale(1 / _OUTLINER.FONT_SCALE))
    return path, float(np.asarray(path.vertices)[:, 0].max())


def width(text: str) -> float:
    """In units of the font size."""
    return _outline(text)[1]


def write(renderer: RendererBase, text: str, x: float, y: float, size: float, color: str) -> None:
    """Write `text`, starting at x and centred on y. All lengths are in the renderer's pixels."""
    gc = renderer.new_gc()
    gc.set_linewidth(0)
    gc.set_snap(False)
    renderer.draw_path(gc, _outline(text)[0], Affine2D().scale(size).translate(x, y - 0.34 * size), to_rgba(color))
    gc.restore()
