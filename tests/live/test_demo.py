"""The model of a demo: its controls, its sentences, and a student's function in it."""

import sys
import threading
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lecturekit as lk
from lecturekit import demos
from lecturekit.live import Demo, Plugin, Points, Slider
from tests.live.examples import UNIT, make, screen_of


@pytest.mark.parametrize(
    ("start", "message"), [({"sigma": 7}, "sigma must be"), ({"sgima": 0.1}, "It has: sigma"), ({"n": 30.5}, "whole")]
)
def test_a_bad_starting_value_is_named(start, message):
    with pytest.raises(ValueError, match=message):
        demos.boundary_bias(**start)


@pytest.mark.parametrize("points", [[], [(0, 1)] * 4, [1, 2], [(0, 1, 2)], [(0, np.nan)], "ab"])
def test_bad_points_are_refused(points):
    with pytest.raises(ValueError, match="cloud"):
        Points("data", ((0, 0),), most=3).checked(points, "cloud")


@given(st.integers(1, 999), st.integers(1, 9999), st.integers(-5, 1), st.booleans())
def test_every_readout_is_the_value_that_is_drawn(low, length, power, log):
    low, high = float(f"{low}e{power}"), float(f"{low + length}e{power}")
    slider = Slider("s", low, high, low, log=log)
    assert (slider.options[0], slider.options[-1]) == (low, high)
    for stop in slider.options[1:-1]:
        text = slider.text(stop).translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")).replace(" × 10", "e")
        assert float(text.replace("10-", "1e-")) == stop


def test_a_preset_between_two_stops_becomes_a_stop():
    slider = Slider("η", 0.0, 1.0, 0.5, step=0.05)
    screen = screen_of(Demo(lambda pen, eta: f"{eta:.3f}", UNIT, {"eta": slider}, presets={"Limit": {"eta": 0.2531}}))
    frame = screen.handle({"type": "button", "label": "Limit"})
    assert screen.demo.values == {"eta": 0.2531}
    assert screen.controls()[0]["options"][frame["positions"]["eta"]] == frame["caption"] == "0.253"


def test_errors_warnings_and_prints_appear_under_the_figure_as_text(capsys):
    def draw(pen, height):
        if height > 0.5:
            lk.local_average([0], [0], 9, 1)
            for _ in range(10_000):
                print("<u>")
            raise KeyError("<script>")

    screen = screen_of(make(draw))
    for _ in range(2):  # Python would show a warning only once
        screen.demo.set(height=0.7)
        notes = screen.frame()["notes"]
        assert all(part in notes for part in ("&lt;script&gt;", "raise KeyError", "&lt;u&gt;", "hold no point"))
        assert len(notes) < 3000
    screen.demo.reset()
    assert (screen.demo.error, screen.frame()["notes"], capsys.readouterr().out) == (None, "", "")


def test_a_frame_leaves_another_threads_prints_and_warning_filters_alone(capsys):
    def draw(pen, height):
        seen.append((sys.stdout, warnings.filters))
        (cell := threading.Thread(target=lambda: print("from a cell"))).start()
        cell.join()

    seen = []
    assert make(draw).printed == ""
    assert capsys.readouterr().out == "from a cell\n"
    assert seen[0][0] is sys.stdout
    assert seen[0][1] is warnings.filters


@pytest.mark.parametrize("style", [{"color": "blurple"}, {"dash": "blurple"}, {"marker": "blurple"}])
def test_a_mark_that_cannot_be_drawn_is_a_sentence(style):
    assert "blurple" in screen_of(make(lambda pen, height: pen.hline(height, **style))).frame()["notes"]


def test_a_students_function_cannot_damage_the_data_and_leaves_gaps_where_it_raises():
    def theirs(data, t):
        data += 1
        return 1 / int(t < 0.5)

    data = np.zeros(2)
    plugin = Plugin(theirs, lambda data, t: t, (data, 0.0))
    shown = make(lambda pen, height: pen.line([0, 1], plugin.sweep([0, 1], lambda f, t: f(data, t))), uses=[plugin])
    np.testing.assert_equal(shown.marks[0][0].xy[:, 1], [1, np.nan])
    assert not data.any()
    assert shown.problems[0].startswith("Your theirs failed. ZeroDivisionError")
    assert shown.problems[0].endswith("return 1 / int(t < 0.5)")


def test_the_credit_tells_the_students_function_from_a_key_that_was_loaded_for_them():
    def mine(z, lam):
        return z

    plugins = [Plugin(function, mine, (1.0, 0.5)) for function in (mine, lk.soft_threshold, None)]
    assert make(uses=plugins).credit == "Drawn with your mine and the course's soft_threshold."


def test_an_endless_loop_is_stopped(monkeypatch):
    def endless():
        while True:
            pass

    monkeypatch.setattr("lecturekit.live.plugin.PATIENCE", 0.05)
    assert "never ends" in make(uses=[Plugin(endless, lambda: 1, ())]).problems[0]


@pytest.mark.parametrize("pack", [tuple, list])
def test_a_result_in_several_parts_may_be_a_tuple_or_a_list(pack):
    plugin = Plugin(lambda: pack([[1, 2], 3]), lambda: (np.zeros(2), 0.0), ())
    np.testing.assert_equal(plugin(), (np.array([1, 2]), 3))


def test_a_slow_function_is_sampled_in_a_drag_and_never_replaced(monkeypatch):
    """It agrees with the built-in one at the start, and differs once the slider moves."""
    monkeypatch.setattr("lecturekit.live.plugin.BUDGET", -1)
    calls, grid = [], np.linspace(0, 1, 161)
    plugin = Plugin(lambda t, h: calls.append(t) or h * t * t, lambda t, h: t * t / 4, (0.5, 0.25))
    shown = make(lambda pen, height: pen.line(grid, plugin.sweep(grid, lambda f, t: f(t, height))), uses=[plugin])
    screen = screen_of(shown)
    calls.clear()
    assert screen.handle({"type": "controls", "positions": {"height": 100}})["rough"]
    assert len(calls) == 11
    np.testing.assert_allclose(shown.marks[0][0].xy[:, 1], grid**2, atol=0.003)
    assert not screen.handle({"type": "rest"})["rough"]
    np.testing.assert_equal(shown.marks[0][0].xy[:, 1], grid**2)
