"""A demo in IPython."""

import comm
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from lecturekit.live import Choice, Counter, Demo, Plugin, Slider, Toggle
from lecturekit.live.view import View
from tests.live.examples import UNIT, make


@pytest.fixture
def shell():
    yield InteractiveShell.instance(user_ns={"make": make})
    InteractiveShell.clear_instance()


def test_each_button_draws_one_frame_and_the_widgets_follow():
    calls = []
    controls = {"a": Slider("a", 0, 9, 1), "b": Choice("b", ["p", "q"]), "c": Toggle("c"), "seed": Counter()}
    presets = {"Go": {"b": "q", "c": True}}
    view = View(Demo(lambda _, **values: calls.append(values), UNIT, controls, presets=presets, start={"a": 4}))
    buttons = {button.description: button for button in view.root.children[2].children}
    buttons["Go"].click()
    assert (view.controls["b"].label, view.controls["c"].value) == ("q", True)
    view.controls["a"].index = 7
    for label in ("New sample", "Reset"):
        buttons[label].click()
    expected = [(4, "p", False, 0), (4, "q", True, 0), (7, "q", True, 0), (7, "q", True, 1), (4, "p", False, 0)]
    assert [tuple(call.values()) for call in calls] == expected
    assert view.controls["a"].label == "4"


def test_a_figure_that_waits_for_a_blank_says_what_to_run():
    for function, is_told in [(lambda: ..., True), (lambda: 2, False), (None, False)]:
        screen = View(make(uses=[Plugin(function, lambda: 1, ())])).screen
        assert ("run this cell again" in screen.still()) == is_told


def test_a_value_set_between_two_stops_is_the_readout(shell):
    with capture_output():
        demo = shell.run_cell("make()").result
    demo.set(height=0.123)
    assert (demo.view.controls["height"].label, demo.caption) == ("0.123", "At 0.123.")


def test_a_demo_displays_itself_once_with_a_still_for_other_viewers(shell):
    for cell in ("make()", "shown = make()", "shown"):
        with capture_output() as captured:
            shell.run_cell(cell).raise_error()
        widget, still = captured.outputs
        assert "application/vnd.jupyter.widget-view+json" in widget.data
        assert set(still.data) == {"text/html", "image/png", "text/plain"}
        assert still.data["text/plain"] == "A level (y against x). At 0.25."


def test_running_a_cell_again_closes_its_widgets_and_no_others(shell):
    with capture_output():
        neighbour = shell.run_cell("make()", cell_id="other").result
        shell.run_cell("make()", cell_id="this")
        open_widgets = len(comm.get_comm_manager().comms)
        for _ in range(3):
            shell.run_cell("make()", cell_id="this", store_history=True)
    assert len(comm.get_comm_manager().comms) == open_widgets > 0
    neighbour.set(height=0.5)
    assert neighbour.view.controls["height"].label == "0.50"
