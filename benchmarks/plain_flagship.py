"""The flagship's starting figure in ordinary matplotlib with fixed margins, as one would write it for `interact`."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np

import lecturekit as lk
from lecturekit.datasets import wave

X, GRID = np.linspace(0, 1, 100), np.linspace(0, 1, 101)
SAMPLES = wave(X)[:, None] + 0.08 * np.random.default_rng(0).normal(size=(100, 10))
AVERAGE = lk.local_average(X, wave(X), GRID, 0.15)


def with_interact() -> None:
    widgets.interact(_draw, sigma=widgets.FloatSlider(0.15, min=0.02, max=0.3, step=0.002))


def _draw(sigma: float) -> None:
    figure, (fits, misses) = plt.subplots(1, 2, figsize=(9.6, 3.5), dpi=100)
    figure.subplots_adjust(0.07, 0.24, 0.99, 0.92, wspace=0.22)
    fits.set(title="The mean fit misses at the edges", xlabel="x", ylabel="y", ylim=(-0.1, 1.22))
    misses.set(title="Noise scatters, bias shifts", xlabel="x", ylabel="estimate − truth", ylim=(-0.45, 0.35))
    smoother = lk.smoother_matrix(X, GRID, sigma, "epanechnikov", degree=0)
    mean, truth = smoother @ wave(X), wave(GRID)
    fits.plot(X, SAMPLES[:, 0], ".", color="grey")
    fits.fill_between(GRID, -0.1, 0.2 * np.maximum(1 - (GRID / sigma) ** 2, 0) - 0.1, label="window")
    for ax, zero in [(fits, 0 * truth), (misses, truth)]:
        ax.plot(GRID, truth - zero, "k--", label="truth f")
        ax.plot(GRID, smoother @ SAMPLES - zero[:, None], "r", linewidth=0.5, alpha=0.5)
        ax.plot(GRID, AVERAGE - zero, "g", label="local average")
        ax.plot(GRID, mean - zero, "r-.", linewidth=3, label="Nadaraya–Watson")
        ax.plot([0, 0], [truth[0] - zero[0], mean[0] - zero[0]], "r", linewidth=7)
        ax.axvline(0, color="grey")
    misses.plot([0, sigma, np.nan, 1 - sigma, 1], [-0.32] * 5, "y", linewidth=7)
    misses.text(0.12, 0.16, f"bias {mean[0] - truth[0]:+.3f}")
    figure.legend(*fits.get_legend_handles_labels(), loc="lower center", ncols=4, frameon=False)
    plt.show()
