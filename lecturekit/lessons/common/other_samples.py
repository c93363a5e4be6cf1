"""The fits that other draws of the noise would have given. Their scatter is variance, and their centre shows bias."""

from functools import lru_cache

import numpy as np

from lecturekit.inputs import Array
from lecturekit.live import Pen, Style

SAMPLES = 10


def faint_fits(pen: Pen, at: Array, S: Array, truth: Array, noise: float, style: Style) -> None:
    """Draw S @ y at the queries `at`, in the colour of `style`, for several samples y = truth + noise.

    A browser is slow to paint translucent strokes, so they are one line with gaps. Keep `at` to about 50 queries.
    """
    fits = S @ (truth[:, None] + noise * _draws(len(truth)))
    x, y = np.append(at, np.nan), np.vstack([fits, np.full(SAMPLES, np.nan)])
    pen.line(np.tile(x, SAMPLES), y.T, color=style.color, width=0.7, alpha=0.4, label=f"fits to {SAMPLES} samples")


@lru_cache(maxsize=4)
def _draws(n: int) -> Array:
    """The same in every frame, so that the fits hold still unless a slider moves them."""
    return np.random.default_rng(1000).standard_normal((n, SAMPLES))
