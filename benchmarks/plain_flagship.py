"""The flagship's starting figure in ordinary matplotlib, as one would write it for `interact` and for ipympl."""

from collections.abc import Callable

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.figure import Figure

import lecturekit as lk
from lecturekit import datasets
from lecturekit.datasets import wave

X, Y = datasets.sample(wave, 100, 0.08)
GRID = np.linspace(0, 1, 201)


def with_interact() -> None:
    def draw(sigma: float) -> None:
        _figure()[1](sigma)
        plt.show()

    widgets.interact(draw, sigma=_slider())


def with_ipympl() -> None:
    with plt.ioff():
        figure, update = _figure()
    slider = _slider()
    update(slider.value)
    slider.observe(lambda change: (update(change.new), figure.canvas.draw_idle()), "value")
    display(widgets.VBox([slider, figure.canvas]))


def _slider() -> widgets.FloatSlider:
    return widgets.FloatSlider(0.15, min=0.02, max=0.3, step=0.002)


def _figure() -> tuple[Figure, Callable[[float], None]]:
    """The figure, and a function that moves whatever depends on σ."""
    figure, (top, bottom) = plt.subplots(2, figsize=(8.6, 4.86), dpi=100, height_ratios=[1.8, 1])
    figure.subplots_adjust(0.09, 0.17, 0.99, 0.94, hspace=0.25)
    top.set(title="At an edge, every neighbour lies on one side", ylabel="y", xlim=(-0.02, 1.02), ylim=(-0.2, 1.35))
    top.tick_params(labelbottom=False)
    bottom.set(title="The exact bias", xlabel="x", ylabel="bias", xlim=(-0.02, 1.02), ylim=(-0.66, 0.4))
    (window,) = top.fill([0], [0], alpha=0.5, label="window")
    top.plot(X, Y, ".", color="grey", label="data")
    active = top.scatter(X, Y, color="black")
    top.plot(GRID, wave(GRID), "k--", label="truth f")
    top.plot(GRID, lk.local_average(X, Y, GRID, 0.15), "g-o", markevery=[0], label="local average")
    bottom.plot(GRID, lk.local_average(X, wave(X), GRID, 0.15) - wave(GRID), "g-o", markevery=[0])
    (fit,) = top.plot(GRID, GRID, "r-.o", markevery=[0], label="Nadaraya–Watson")
    (bias,) = bottom.plot(GRID, GRID, "r-.o", markevery=[0])
    left, right = bottom.axvspan(0, 0, color="yellow", label="boundary zone"), bottom.axvspan(1, 1, color="yellow")
    for line in (top.axvline, bottom.axvline, bottom.axhline):
        line(0, color="grey")
    figure.legend(loc="lower center", ncols=6, frameon=False)

    def update(sigma: float) -> None:
        window.set_xy(np.c_[np.r_[0, GRID], np.r_[0, 0.35 * np.maximum(1 - (GRID / sigma) ** 2, 0)] - 0.2])
        active.set_sizes(36 * np.maximum(1 - (X / sigma) ** 2, 0))
        fit.set_ydata(lk.nadaraya_watson(X, Y, GRID, sigma, "epanechnikov"))
        bias.set_ydata(lk.nadaraya_watson(X, wave(X), GRID, sigma, "epanechnikov") - wave(GRID))
        left.set_width(sigma)
        right.set_width(-sigma)

    return figure, update
