import numpy as np
import pytest

from tests.catalogue import DEMOS, extreme_settings, keys_for

DRIVEN = [name for name, demo in DEMOS.items() if keys_for(demo)]


def drag(demo, setting):
    """Move the widgets themselves, as a browser does, and fail on anything that the engine caught."""
    for name, value in setting.items():
        demo.view.controls[name].value = value
        if demo.error:
            raise AssertionError(f"at {demo.values}") from demo.error
        assert not [w for w in demo.warnings if not isinstance(w, UserWarning)], demo.values
        assert demo.caption, demo.values
        assert not {"nan", "inf"} & set(demo.caption.lower().replace(",", " ").replace(".", " ").split()), demo.caption
        assert demo.canvas.legend.shrink() > 0.8, "the legend has too many entries to read"


def pixels(demo):
    """The panels, without the strip that says whose function is drawn."""
    return np.asarray(demo.canvas.picture(sharp=False))[: -demo.canvas.legend.height, :, :3].astype(float)


@pytest.mark.parametrize("name", DEMOS)
def test_every_control_at_its_extremes(name):
    demo = DEMOS[name]()
    assert demo.problems == [], "the starting figure should have nothing to complain of"
    for setting in extreme_settings(demo):
        drag(demo, setting)


@pytest.mark.parametrize("name", DEMOS)
def test_every_control_changes_something(name):
    demo = DEMOS[name]()
    for control in demo.controls:
        for base in [{}, *demo.presets.values()]:
            frames = set()
            for value in [demo.start[control], *demo.controls[control].extremes()[:2]]:
                drag(demo, demo.start | base | {control: value})
                frames.add(pixels(demo).tobytes())
            if len(frames) > 1:
                break
        assert len(frames) > 1, control


@pytest.mark.parametrize("name", DEMOS)
def test_no_title_or_label_is_cut_off(name):
    canvas = DEMOS[name]().canvas
    page, boxes = canvas.figure.bbox, [ax.get_tightbbox() for ax in canvas.figure.axes]
    assert all(page.contains(*box.min) and page.contains(*box.max) for box in boxes)
    assert not any(one.overlaps(other) for i, one in enumerate(boxes) for other in boxes[:i])


@pytest.mark.parametrize("name", DRIVEN)
def test_the_keys_draw_what_the_built_in_functions_draw(name):
    keys = keys_for(DEMOS[name])
    theirs, ours = DEMOS[name](**keys), DEMOS[name]()
    assert all(key in theirs.canvas.legend.note for key in keys)
    assert "built-in" not in theirs.canvas.legend.note
    assert (np.abs(pixels(theirs) - pixels(ours)).max(axis=2) > 60).mean() < 2e-4
    for control, kind in theirs.controls.items():
        for value in kind.extremes():
            theirs.set(**theirs.start | {control: value})
            singular = isinstance(theirs.error, np.linalg.LinAlgError)  # a key may solve what has no solution
            assert theirs.error is None or singular, theirs.problems


@pytest.mark.parametrize("name", DRIVEN)
def test_each_function_really_drives_its_demo(name):
    for key, function in keys_for(DEMOS[name]).items():
        calls = []
        demo = DEMOS[name](**{key: lambda *arguments, f=function, calls=calls: calls.append(1) or f(*arguments)})
        assert demo.error is None
        assert len(calls) > 1, key


@pytest.mark.parametrize("name", DRIVEN)
def test_stubs_and_broken_functions_leave_a_figure_and_a_sentence(name):
    keys = keys_for(DEMOS[name])
    unfinished = DEMOS[name](**dict.fromkeys(keys, lambda *_: ...))
    assert unfinished.problems == []
    assert "not filled in yet" in unfinished.description
    broken = DEMOS[name](**dict.fromkeys(keys, lambda *_: 1 / 0))
    assert "ZeroDivisionError" in broken.view.caption.value
    assert broken.caption
