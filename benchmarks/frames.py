"""What a frame costs the kernel, for every control of every demo, against drawing that figure from nothing."""

import io
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import median_time, ms, stopwatch, table
from lecturekit import demos
from lecturekit.inputs import Array
from lecturekit.live import Control, Demo, Slider
from lecturekit.live.canvas import Canvas
from lecturekit.student_code import Function
from tests.catalogue import DEMOS, keys_for

Setting = Mapping[str, Any]


def report() -> None:
    found = sorted((row for name, make in (DEMOS | _large()).items() for row in shares(name, make)), reverse=True)
    over, median = sum(row[0] > 0.2 for row in found), np.median([row[0] for row in found])
    print(f"{len(found)} controls in {len(DEMOS)} demos: the median share is {median:.2f}, and {over} exceed 0.20.\n")
    rows = ([name, control, ms(frame), ms(full), f"{share:.2f}"] for share, name, control, frame, full in found[:10])
    table(["Demo", "Control", "Costliest frame", "From nothing", "Share"], rows)

    driven = [(name, make, keys_for(make)) for name, make in DEMOS.items() if keys_for(make)]
    driven.append(("boundary_bias, with a Python loop over the points", demos.boundary_bias, {"bias": _looping_bias}))
    found = sorted(((*slowdown(make, keys), name) for name, make, keys in driven), reverse=True)
    slow = sum(row[0] > 2 for row in found)
    print(f"{len(found)} demos driven by a student's function: {slow} take over twice as long.\n")
    rows = ([name, control, ms(ours), ms(theirs), f"{ratio:.1f}×"] for ratio, control, ours, theirs, name in found[:5])
    table(["Demo", "Control", "Built-in", "Student's", "Ratio"], rows)


def shares(name: str, make: Callable[[], Demo]) -> list[tuple[float, str, str, float, float]]:
    """Each control is moved while the others stand wherever frames cost most."""
    demo = make()
    base = dict(demo.start)
    for control in demo.controls:
        costs = _visit(demo, base, control)
        base[control] = max(costs, key=costs.__getitem__)
    demo.set(**base)
    full = median_time(partial(_from_nothing, demo))
    demo.close()
    return [(frame / full, name, control, frame, full) for control, frame in _first_visits(make, base).items()]


def slowdown(make: Callable[..., Demo], keys: Mapping[str, Function]) -> tuple[float, str, float, float]:
    ours, theirs = _first_visits(make, {}), _first_visits(partial(make, **keys), {})
    return max((theirs[control] / ours[control], control, ours[control], theirs[control]) for control in ours)


def _first_visits(make: Callable[[], Demo], base: Setting) -> dict[str, float]:
    """The costliest move of each control. A move's cost is its median over three new demos, whose caches are cold."""
    runs = []
    for _ in range(3):
        demo = make()
        runs.append({control: list(_visit(demo, base, control).values()) for control in demo.controls})
        demo.close()
    return {control: np.median([run[control] for run in runs], axis=0).max() for control in runs[0]}


def _visit(demo: Demo, base: Setting, control: str) -> dict[Any, float]:
    demo.set(**{**demo.start, **base})
    widget, values = demo.view.controls[control], _stops(demo.controls[control])
    widget.value = values[-1]
    demo.canvas.picture(sharp=False)
    return {value: stopwatch(partial(setattr, widget, "value", value)) for value in values}


def _stops(control: Control) -> list[Any]:
    """The extremes, and three of a slider's own steps between them."""
    if not isinstance(control, Slider):
        return control.extremes()
    low, high, step = control.track()
    stops = np.minimum(low + step * np.unique(np.rint(np.linspace(0, 1, 5) * (high - low) / step)), high)
    return (10.0**stops if control.log else stops.astype(int) if control.is_whole else stops.round(9)).tolist()


def _from_nothing(demo: Demo) -> None:
    """A new matplotlib figure, drawn once and encoded as PNG, at the resolution of a frame in a drag."""
    canvas = Canvas(demo.panels, demo.canvas.height - demo.canvas.legend.height, demo.canvas.stacked, "")
    demo.draw(*canvas.pens, **demo.values)
    canvas.figure.savefig(io.BytesIO(), dpi=100)


def _large() -> dict[str, Callable[[], Demo]]:
    x, noise = np.random.default_rng(0).normal(size=(2, 100_000))
    return {"own_data, 100,000 rows": partial(demos.own_data, pd.DataFrame({"x": x, "y": np.sin(x) + noise}), "x", "y")}


def _looping_bias(x: Array, f: Function, x0: float, sigma: float, k: Function) -> float:
    top = bottom = 0.0
    for point in x:
        weight = k(x0 - point, sigma)
        top, bottom = top + weight * f(point), bottom + weight
    return top / bottom - f(x0)
