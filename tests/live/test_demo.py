import asyncio
import gc
import io
import warnings
import weakref

import comm
import matplotlib as mpl
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image

from lecturekit import demos
from lecturekit.live import Choice, Counter, Demo, Panel, Plugin, Slider, Toggle, demo

UNIT = Panel("A level", "x", "y", (0, 1), (0, 1))


def level(pen, height):
    pen.hline(height, color="red", width=6, label="level")
    return f"At {height:g}."


def make(draw=level, **options):
    return Demo(draw, UNIT, {"height": Slider("height", 0.0, 1.0, 0.25)}, **options)


def frame(shown):
    return np.asarray(Image.open(io.BytesIO(shown.view.image.value)), dtype=int)


def height_of_red(shown):
    """Where the red line is in the picture that the browser has, in data coordinates."""
    pixels, box = frame(shown), shown.canvas.pens[0].ax.get_position()
    row = np.flatnonzero((pixels[..., 0] - pixels[..., 1] > 150).mean(axis=1) > 0.5).mean()
    return (1 - (row + 0.5) / len(pixels) - box.y0) / box.height


@pytest.fixture
def shell():
    yield InteractiveShell.instance(user_ns={"make": make})
    InteractiveShell.clear_instance()


def test_a_move_draws_a_light_frame_and_a_sharp_one_follows_at_rest():
    async def drag():
        shown = make()
        for height in (0.5, 0.6, 0.8):
            shown.view.controls["height"].value = height
            assert (frame(shown).shape[1], height_of_red(shown)) == (860, pytest.approx(height, abs=0.005))
        await asyncio.sleep(demo.REST * 2)
        assert (frame(shown).shape[1], height_of_red(shown)) == (1720, pytest.approx(0.8, abs=0.005))

    asyncio.run(drag())


def test_a_preset_draws_one_frame_and_reset_returns_to_the_start():
    calls = []
    controls = {"a": Slider("a", 0, 9, 1), "b": Choice("b", ["p", "q"]), "c": Toggle("c"), "seed": Counter()}
    shown = Demo(
        lambda _, **values: calls.append(values), UNIT, controls, presets={"Go": {"b": "q", "c": True}}, start={"a": 4}
    )
    buttons = {button.description: button for button in shown.view.root.children[2].children}
    for label in ("Go", "New sample", "Reset"):
        buttons[label].click()
    assert [tuple(call.values()) for call in calls] == [
        (4, "p", False, 0),
        (4, "q", True, 0),
        (4, "q", True, 1),
        (4, "p", False, 0),
    ]


@pytest.mark.parametrize(("log", "stop", "next_stop"), [(False, 1.2, 1.3), (True, 10**0.1, 10**0.2)])
def test_a_value_between_stops_survives_the_browser_rounding_it(log, stop, next_stop):
    shown = Demo(level, UNIT, {"height": Slider("height", 1.0, 10.0, 5.0, step=0.1, log=log)})
    shown.set(height=1.234)
    shown.view.controls["height"].value = stop
    assert shown.caption == "At 1.234."
    shown.view.controls["height"].value = next_stop
    shown.view.controls["height"].value = stop
    assert shown.caption == f"At {stop:g}."


def test_demos_share_no_state_and_leave_matplotlib_as_it_was():
    settings = mpl.rcParams["font.size"], mpl.rcParams["text.parse_math"]
    one, other = make(), make()
    one.set(height=0.9)
    other.reset()
    assert (height_of_red(one), height_of_red(other)) == pytest.approx((0.9, 0.25), abs=0.005)
    assert (mpl.rcParams["font.size"], mpl.rcParams["text.parse_math"]) == settings


@pytest.mark.parametrize(
    ("start", "message"), [({"sigma": 7}, "sigma must be"), ({"sgima": 0.1}, "It has: sigma"), ({"n": 30.5}, "whole")]
)
def test_a_bad_starting_value_is_named(start, message):
    with pytest.raises(ValueError, match=message):
        demos.boundary_bias(**start)


def test_errors_and_warnings_become_sentences_and_stay_text():
    def draw(pen, height):
        if height > 0.5:
            warnings.warn("<i>careful</i>", stacklevel=1)
            raise KeyError("<script>")
        return "<b>fine</b>"

    shown = make(draw)
    shown.view.controls["height"].value = 0.7
    assert isinstance(shown.error, KeyError)
    assert "&lt;script&gt;" in shown.view.caption.value
    assert "&lt;i&gt;careful" in shown.view.caption.value
    assert "raise KeyError" in shown.problems[0]
    shown.reset()
    assert (shown.error, shown.view.caption.value) == (None, "&lt;b&gt;fine&lt;/b&gt;")


def test_a_mark_that_cannot_be_drawn_is_a_sentence_too():
    assert "blurple" in make(lambda pen, height: pen.hline(height, color="blurple")).problems[0]


def test_huge_and_missing_values_are_drawn_without_complaint():
    def draw(pen, height):
        wild = [0.5, np.nan, 1e308, -np.inf, -1e300]
        for mark in (pen.line, pen.points, pen.polygon):
            mark(np.linspace(0, 1, 5), wild)
        pen.band(np.linspace(0, 1, 5), wild, 1)

    assert make(draw).problems == []


@pytest.mark.parametrize(("ending", "signature"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")])
def test_the_current_frame_is_saved(tmp_path, ending, signature):
    shown = make()
    shown.set(height=0.6)
    shown.save(file := tmp_path / f"slide.{ending}")
    assert file.read_bytes().startswith(signature)
    if ending == "png":
        assert np.abs(np.asarray(Image.open(file).convert("RGB")) - frame(shown)).mean() < 1
    if ending == "svg":
        assert "stroke: #ff0000" in file.read_text(encoding="utf-8")
    shown.view.controls["height"].value = 0.3
    assert height_of_red(shown) == pytest.approx(0.3, abs=0.005)


def test_a_demo_displays_itself_once_with_a_picture_for_static_viewers(shell):
    for cell in ("make()", "shown = make()", "shown"):
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
        (output,) = captured.outputs
        assert set(output.data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
        assert output.data["text/plain"] == "A level (y against x). Shown: level. At 0.25."


def test_running_a_cell_again_frees_its_demo_and_no_other(shell):
    with capture_output():
        neighbour = shell.run_cell("make()", cell_id="other").result
        figure = weakref.ref(shell.run_cell("make()", cell_id="this").result.canvas.figure)
        open_widgets = len(comm.get_comm_manager().comms)
        for _ in range(3):
            shell.run_cell("make()", cell_id="this", store_history=True)
    gc.collect()
    assert figure() is None
    assert len(comm.get_comm_manager().comms) == open_widgets > 0
    neighbour.set(height=0.5)
    assert neighbour.caption == "At 0.5."


def test_a_students_function_cannot_damage_the_data_and_leaves_gaps_where_it_raises():
    def theirs(data, t):
        data += 1
        return 1 / int(t < 0.5)

    data = np.zeros(2)
    plugin = Plugin(theirs, lambda data, t: t, (data, 0.0))
    curves = []
    shown = make(lambda pen, height: curves.append(plugin.sweep([0, 1], lambda f, t: f(data, t))), uses=[plugin])
    np.testing.assert_equal(curves[0], [1, np.nan])
    assert not data.any()
    assert shown.problems[0].startswith("Your theirs failed. ZeroDivisionError")
    assert shown.problems[0].endswith("return 1 / int(t < 0.5)")


@pytest.mark.parametrize("pack", [tuple, list])
def test_a_result_in_several_parts_may_be_a_tuple_or_a_list(pack):
    plugin = Plugin(lambda: pack([[1, 2], 3]), lambda: (np.zeros(2), 0.0), ())
    np.testing.assert_equal(plugin(), (np.array([1, 2]), 3))


@pytest.mark.parametrize(("builtin", "calls_in_a_drag"), [(np.sin, 11), (np.square, 0)], ids=["wrong", "right"])
def test_a_slow_function_is_spared_in_a_drag_and_drawn_fully_at_rest(monkeypatch, builtin, calls_in_a_drag):
    monkeypatch.setattr("lecturekit.live.plugin.BUDGET", -1)
    calls, curves, grid = [], [], np.linspace(0, 1, 161)
    plugin = Plugin(lambda t: calls.append(t) or t * t, builtin, (0.5,))
    shown = make(lambda pen, height: curves.append(plugin.sweep(grid, lambda f, t: f(t))), uses=[plugin])
    calls.clear()
    shown.view.controls["height"].value = 0.5
    assert len(calls) == calls_in_a_drag
    np.testing.assert_allclose(curves[-1], grid**2, atol=0.003)
    shown.reset()
    assert len(calls) == calls_in_a_drag + len(grid)
    np.testing.assert_equal(curves[-1], grid**2)
