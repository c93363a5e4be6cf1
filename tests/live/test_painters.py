"""The two painters, SVG for screens and matplotlib for paper, draw the same picture."""

import io
from dataclasses import replace
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from lecturekit import live
from lecturekit.live import Demo, appearance
from tests.live.examples import UNIT, make, screen_of

X = np.linspace(0.1, 0.9, 7)
MARKS = {
    "a line with a gap": lambda pen: pen.line(X, [0.2, 0.8, 0.3, np.nan, 0.5, 0.9, 0.4], color="red", width=5),
    "dashes": lambda pen: pen.hline(0.4, dash="-.", width=6),
    "bars": lambda pen: pen.segments(X, 0.1, X, X, width=12, alpha=0.6),
    "a band": lambda pen: pen.band(X, X / 2, X, color="#555555"),
    "weighted dots": lambda pen: pen.points(X, X, weights=X, size=30),
    "rings": lambda pen: pen.points(X, X, size=30, hollow=True),
    "an image": lambda pen: pen.image([[0, 1, 2], [3, np.nan, 4]], 0, 4),
    **{m: lambda pen, m=m: pen.points(X, X, marker=m, size=30, color="C3") for m in [*appearance.OUTLINES, "x", "P"]},
}


def ink(png, box):
    """The inside of the panel, blurred to 60 × 24, as distance from white."""
    return 255 - np.asarray(Image.open(io.BytesIO(png)).convert("RGB").resize((60, 24), Image.BILINEAR, box), float)


@pytest.mark.parametrize("log", ["", "xy"])
@pytest.mark.parametrize("name", MARKS)
def test_both_painters_agree(chromium, name, log):
    demo = Demo(MARKS[name], replace(UNIT, xlim=(0.07, 1), ylim=(0.07, 1), log=log), {})
    screen, page = screen_of(demo), chromium.new_page(viewport={"width": 860, "height": 360})
    style = Path(live.__file__).with_name("figure.css").read_text(encoding="utf-8")
    page.set_content(f'<style>{style}</style><body style="margin:0;color:#222;--lk-paper:white">{screen.still()}')
    left, top, width, height = screen.axes.boxes[0]
    on_screen = ink(page.screenshot(), (left + 2, top, left + width, top + height - 2))
    page.close()
    (figure := demo.figure()).savefig(file := io.BytesIO(), dpi=100)
    box = figure.axes[0].bbox
    on_paper = ink(file.getvalue(), (box.x0 + 2, 360 - box.y1, box.x1, 360 - box.y0 - 2))
    assert np.abs(on_screen - on_paper).sum() < 0.15 * on_paper.sum()


def test_the_colour_map_is_viridis():
    shares = np.linspace(0, 1, 50)
    assert np.abs(appearance.colour_map(shares) - 255 * mpl.colormaps["viridis"](shares)).max() < 20


def test_huge_and_missing_values_are_drawn_without_complaint(tmp_path):
    def draw(pen, height):
        wild = [0.5, np.nan, 1e308, -np.inf, -1e300]
        for mark in (pen.line, pen.points, pen.polygon):
            mark(np.linspace(0, 1, 5), wild)
        pen.band(np.linspace(0, 1, 5), wild, 1)
        pen.handle(np.nan, np.inf, "lost", dict)

    screen = screen_of(make(draw))
    screen.demo.save(tmp_path / "wild.png")
    assert screen.frame()["notes"] == ""
    assert screen.boxes[0].holds(screen.frame()["handles"][0]["at"])


def test_the_figure_is_ordinary_matplotlib_and_its_settings_are_left_alone():
    settings, demo = dict(mpl.rcParams), make()
    demo.set(height=0.6)
    figure = demo.figure()
    assert isinstance(figure, Figure)
    (line,) = figure.axes[0].lines
    assert (list(line.get_ydata()), line.get_color(), line.get_label()) == ([0.6, 0.6], "red", "level")
    assert [text.get_text() for text in figure.legends[0].texts] == ["level"]
    assert dict(mpl.rcParams) == settings


@pytest.mark.parametrize(("ending", "signature"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_the_current_frame_is_saved(tmp_path, ending, signature):
    make().save(file := tmp_path / f"slide.{ending}")
    assert file.read_bytes().startswith(signature)
