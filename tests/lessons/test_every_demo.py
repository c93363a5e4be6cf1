import json
from functools import partial

import numpy as np
import pytest

from lecturekit.live import Slider, appearance, axes
from lecturekit.live.screen import Screen
from tests.catalogue import DEMOS, extreme_settings, extremes, keys_for

DRIVEN = [(name, key) for name, demo in DEMOS.items() for key in keys_for(demo)]
each_demo = pytest.mark.parametrize("name", DEMOS)


def visit(demo, setting):
    """Fail on anything that the engine caught."""
    demo.set(**setting)
    if demo.error:
        raise AssertionError(f"at {demo.values}") from demo.error
    assert not [w for w in demo.warnings if not isinstance(w, UserWarning)], demo.values
    assert demo.caption, demo.values
    for style in {mark.style for marks in demo.marks for mark in marks}:  # others need matplotlib, which the site lacks
        assert style.marker in appearance.OUTLINES and style.color.startswith("#"), style
    assert not {"nan", "inf"} & set(demo.caption.lower().replace(",", " ").replace(".", " ").split()), demo.caption


def places(demo):
    """Every point of every mark, as a share of its panel."""
    found = [[]]
    for panel, marks in zip(demo.panels, demo.marks, strict=True):
        size = np.abs([np.diff(panel.xlim)[0], np.diff(panel.ylim)[0]])
        found += [(mark.xy / size if mark.pixels is None else mark.pixels / 255).ravel() for mark in marks]
    return np.concatenate(found)


def picture(demo):
    return places(demo).tobytes(), [(mark.style, mark.text) for marks in demo.marks for mark in marks]


@each_demo
def test_every_control_at_its_extremes(name):
    demo = DEMOS[name]()
    assert demo.problems == [], "the starting figure should have nothing to complain of"
    for setting in extreme_settings(demo):
        visit(demo, setting)


@each_demo
def test_every_control_changes_the_picture(name):
    demo = DEMOS[name]()

    def changes(control, base):
        pictures = []
        for value in [demo.start[control], *extremes(demo.controls[control])[:2]]:
            visit(demo, demo.start | base | {control: value})
            pictures.append(picture(demo))
        return any(other != pictures[0] for other in pictures)

    for control in demo.controls:
        assert any(changes(control, base) for base in [{}, *demo.presets.values()]), control


@each_demo
def test_every_handle_can_be_taken_to_every_corner(name):
    demo = DEMOS[name]()
    for handle in demo.handles[:3]:
        reached = set()
        for x in handle.panel.xlim:
            for y in handle.panel.ylim:
                demo.reset()
                visit(demo, demo.snapped(handle.move(x, y)))
                reached.add(repr(demo.values))
        assert len(reached) > 1, handle.name


@each_demo
def test_a_query_point_has_a_handle_and_a_count_of_steps_can_be_played(name):
    demo = DEMOS[name]()
    assert demo.handles or "x0" not in demo.controls
    counts = [c for c in demo.controls.values() if isinstance(c, Slider) and c.label in ("step", "steps", "rounds")]
    assert all(slider.play for slider in counts)


@each_demo
def test_it_can_be_read_on_a_phone(name, monkeypatch):
    demo, made, blank_figure = DEMOS[name](), [], axes.blank_figure
    monkeypatch.setattr(axes, "blank_figure", lambda *given: made.append(blank_figure(*given)) or made[-1])
    frame = Screen(demo, partial(axes.draw_axes, demo)).handle({"type": "resize", "width": 340})
    assert len(json.dumps(frame["layers"], allow_nan=False)) < 150_000
    page = made[0][0]
    with axes.looking_right(demo, 340):  # ticks are made afresh, in the style of the moment
        boxes = [ax.get_tightbbox() for ax in page.axes]
    assert all(page.bbox.padded(4).contains(*corner) for box in boxes for corner in (box.min, box.max))
    assert not any(one.overlaps(other) for i, one in enumerate(boxes) for other in boxes[:i])


@pytest.mark.parametrize("name", sorted({name for name, _ in DRIVEN}))
def test_the_keys_draw_what_the_built_in_functions_draw(name):
    keys = keys_for(DEMOS[name])
    theirs, ours = DEMOS[name](**keys), DEMOS[name]()
    assert all(key in theirs.credit for key in keys)
    assert "built-in" not in theirs.credit
    np.testing.assert_allclose(places(theirs), places(ours), rtol=1e-3, atol=1e-3)
    for control, kind in theirs.controls.items():
        for value in extremes(kind):
            theirs.set(**theirs.start | {control: value})
            singular = isinstance(theirs.error, np.linalg.LinAlgError)  # a key may solve what has no solution
            assert theirs.error is None or singular, theirs.problems


@pytest.mark.parametrize(("name", "key"), DRIVEN)
def test_a_wrong_function_changes_the_picture(name, key):
    right = keys_for(DEMOS[name])[key]

    def spoiled(result):
        """Not by a common factor, which cancels in a kernel or a basis."""
        if isinstance(result, tuple):
            return tuple(map(spoiled, result))
        ripple = 1 + 0.1 * np.sin(np.arange(np.size(result)).reshape(np.shape(result)))
        return (0.8 * result + 0.1 * np.tanh(result) ** 2) * ripple

    good, bad = DEMOS[name](**{key: right}), DEMOS[name](**{key: lambda *given: spoiled(right(*given))})
    assert "built-in" not in bad.credit
    gaps = []
    for setting in [{}, *good.presets.values()]:
        good.set(**setting)
        bad.set(**setting)
        one, other = places(good), places(bad)
        gaps.append(one.shape != other.shape or not np.allclose(one, other, atol=1e-4, equal_nan=True))
    assert any(gaps)


@pytest.mark.parametrize(("name", "key"), DRIVEN)
def test_a_stub_or_a_broken_function_leaves_a_figure_and_a_sentence(name, key):
    unfinished = DEMOS[name](**{key: lambda *_: ...})
    assert unfinished.problems == []
    assert "not filled in yet" in unfinished.credit
    broken = DEMOS[name](**{key: lambda *_: 1 / 0})
    assert "ZeroDivisionError" in broken.problems[0]
    assert broken.caption
