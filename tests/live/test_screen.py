"""What the pointer and the keys do."""

import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from lecturekit.live import Demo, Points, Slider
from lecturekit.live.layout import Axes
from lecturekit.live.screen import Screen
from tests.live.examples import UNIT, level, make, screen_of


def pixel(screen, across, up):
    left, top, width, height = screen.axes.boxes[0]
    return [left + across * width, top + (1 - up) * height]


@pytest.mark.parametrize(("up", "height"), [(0.803, 0.8), (5, 1), (-5, 0)])
def test_a_dragged_handle_snaps_to_its_slider(up, height):
    screen = screen_of(make())
    frame = screen.handle({"type": "drag", "index": 0, "to": pixel(screen, 0.1, up)})
    assert (screen.demo.values, frame["positions"]) == ({"height": height}, {"height": 100 * height})
    assert frame["handles"][0]["at"] == pytest.approx(pixel(screen, 0.5, height), abs=0.1)


def test_a_handle_on_a_logarithmic_axis():
    panel = replace(UNIT, ylim=(0.01, 100), log="y")
    screen = screen_of(Demo(level, panel, {"height": Slider("height", 0.01, 100, 1, log=True)}))
    assert screen.handle({"type": "drag", "index": 0, "to": pixel(screen, 0, 0.75)})["caption"] == "At 10."


@pytest.mark.parametrize(("by", "height"), [([0, -1], 0.75), ([0, 1], 0.25), ([1, 0], 0.5)])
def test_an_arrow_key_reaches_the_next_stop(by, height):
    screen = screen_of(Demo(level, UNIT, {"height": Slider("height", 0.0, 1.0, 0.5, step=0.25)}))
    screen.handle({"type": "nudge", "index": 0, "by": by})
    assert screen.demo.values == {"height": height}


def test_an_arrow_key_skips_no_stop_that_is_close():
    screen = screen_of(Demo(level, UNIT, {"height": Slider("height", 0.0, 1.0, 0.5, step=0.004)}))
    assert screen.handle({"type": "nudge", "index": 0, "by": [0, -1]})["caption"] == "At 0.504."


def test_a_sandbox_adds_moves_and_removes_points_within_its_limits():
    demo = Demo(lambda pen, dots: pen.sandbox("dots", dots), UNIT, {"dots": Points("dots", ((0.5, 0.5),), most=2)})
    screen = screen_of(demo)
    screen.handle({"type": "add", "at": pixel(screen, -0.05, 0.5)})
    screen.handle({"type": "add", "at": pixel(screen, 0.2, 0.9)})
    assert "from 1 to 2" in screen.handle({"type": "add", "at": None})["notes"]
    screen.handle({"type": "drag", "index": 0, "to": pixel(screen, 0.7, 0.1)})
    np.testing.assert_allclose(demo.values["dots"], [(0.7, 0.1), (0.2, 0.9)])
    for index in (0, 0, 5):
        screen.handle({"type": "remove", "index": index})
    np.testing.assert_allclose(demo.values["dots"], [(0.2, 0.9)])


def test_play_runs_an_untouched_slider_from_its_first_stop_and_a_moved_one_from_where_it_is():
    screen = screen_of(Demo(lambda pen, step: str(step), UNIT, {"step": Slider("step", 0, 4, 2, play=True)}))
    presses = [True, False, False, False, True]
    assert [screen.handle({"type": "play", "name": "step", "pressed": p})["caption"] for p in presses] == list("01234")


def test_play_starts_again_from_the_end_and_says_when_it_is_there():
    screen = screen_of(Demo(lambda pen, step: str(step), UNIT, {"step": Slider("step", 0, 2, 2, play=True)}))
    frames = [screen.handle({"type": "play", "name": "step"}) for _ in range(3)]
    assert [(frame["caption"], frame["plays"][0]["ended"]) for frame in frames] == [("0", 0), ("1", 0), ("2", 1)]


def test_panels_stack_on_a_phone():
    demo = Demo(lambda left, right: "", [UNIT, UNIT], {})
    (_, top, _, _), (_, other_top, _, _) = screen_of(demo).axes.boxes
    (left, _, _, _), (other_left, _, _, _) = screen_of(demo, 340).axes.boxes
    assert (top, left) == (other_top, other_left)


def test_axes_that_were_stored_as_json_give_the_same_frame():
    screen, resize = screen_of(make()), {"type": "resize", "width": 860}
    stored = Axes(**json.loads(json.dumps(asdict(screen.axes))))
    assert Screen(make(), lambda _: stored).handle(resize) == screen.handle(resize)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_labels_in_any_script_reach_the_page_as_text():
    label = "体重 <b>$x$ #ff0000"
    demo = Demo(lambda pen: pen.hline(0.5, label=label) or pen.text(0, 0, label), replace(UNIT, xlabel=label), {})
    still = screen_of(demo).still()
    assert still.count("体重 &lt;b&gt;$x$ #ff0000") == 5
    assert "<b>" not in still
