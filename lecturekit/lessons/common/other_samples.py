"""The fits that other draws of the noise would have given. Their scatter is variance, and their centre shows bias."""

from functools import lru_cache

import numpy as np

from lecturekit.inputs import Array
from lecturekit.live import Pen, Style

SAMPLES = 10


def samples(truth: Array, noise: float, seed: int = 0) -> Array:
    """A column y = truth + noise for each sample. The first is the one that `datasets.sample` draws for this seed."""
    return truth[:, None] + noise * _draws(len(truth), seed)


def faint_lines(pen: Pen, at: Array, fits: Array, style: Style) -> None:
    """Each column of `fits` against `at`, in the colour of `style`.

    A browser is slow to paint translucent strokes, so they are one line with gaps. Keep `at` to about 50 queries.
    """
    x, y = np.append(at, np.nan), np.vstack([fits, np.full(SAMPLES, np.nan)])
    pen.line(np.tile(x, SAMPLES), y.T, color=style.color, width=0.7, alpha=0.55, label=f"fits to {SAMPLES} samples")


def faint_fits(pen: Pen, at: Array, S: Array, truth: Array, noise: float, style: Style, seed: int = 0) -> None:
    """Draw S @ y for each sample y, where S is the smoother matrix at the queries `at`."""
    faint_lines(pen, at, S @ samples(truth, noise, seed), style)


@lru_cache(maxsize=4)
def _draws(n: int, seed: int) -> Array:
    return np.column_stack([np.random.default_rng([seed, sample]).standard_normal(n) for sample in range(SAMPLES)])
