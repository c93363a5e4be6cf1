"""What a frame costs Python, from the message to its JSON, for every control and handle of every demo."""

import json
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.timing import ms, stopwatch, table
from lecturekit import demos
from lecturekit.inputs import Array, Function
from lecturekit.live import Demo
from lecturekit.live.axes import draw_axes
from lecturekit.live.screen import Json, Screen
from tests.catalogue import DEMOS, keys_for


def report() -> None:
    _slowest("Built-in functions", DEMOS)
    _slowest("The keys", {name: partial(make, **keys_for(make)) for name, make in DEMOS.items() if keys_for(make)})
    for n in (100, 1000):
        screen = _screen(demos.boundary_bias(_looping_bias, n=n))
        moving = _cost(screen, {"type": "controls", "positions": {"sigma": 70}})
        resting = _cost(screen, {"type": "rest"})
        print(f"A bias that loops over {n} points in Python: {ms(moving)} in a drag, {ms(resting)} at rest.")
    print()
    table(["Own data, 100,000 hours", "To open", "Median frame", "Worst frame", "Longest rest"], map(_hours, (365, 1)))


def _hours(days: int) -> list[str]:
    """A short cycle brings narrow windows, which are the costly ones, within the slider's reach."""
    x, started = np.arange(100_000) / 24, time.perf_counter()
    y = np.sin(2 * np.pi * x / days) + np.random.default_rng(0).normal(0, 0.3, len(x))
    screen = _screen(demos.own_data(pd.DataFrame({"x": x, "y": y}), "x", "y"))
    opening, stops = time.perf_counter() - started, range(len(screen.demo.options("sigma")))
    times = [_cost(screen, {"type": "controls", "positions": {"sigma": stop}}) for stop in reversed(stops)]
    return [
        f"A cycle of {days} days",
        *map(ms, [opening, np.median(times), max(times), _cost(screen, {"type": "rest"})]),
    ]


def _slowest(title: str, makers: dict[str, Callable[[], Demo]]) -> None:
    found = sorted(((*row, name) for name, make in makers.items() for row in _costs(make())), reverse=True)
    print(f"{title}: {len(found)} controls in {len(makers)} demos, median {ms(np.median([r[0] for r in found]))}.\n")
    rows = ([name, control, ms(median), ms(worst)] for median, worst, control, name in found[:10])
    table(["Demo", "Control", "Median frame", "Worst frame"], rows)


def _costs(demo: Demo) -> Iterator[tuple[float, float, str]]:
    """Each control across its range, and the first handle across the figure, with the others at their start."""
    screen, shares = _screen(demo), np.linspace(0.05, 1, 9)
    moves = {}
    for control in screen.controls():
        count = len(control["options"]) or 2
        positions = sorted({round(share * (count - 1)) for share in shares} - {screen.positions()[control["name"]]})
        moves[control["name"]] = [{"type": "controls", "positions": {control["name"]: each}} for each in positions]
    if demo.handles:
        moves["handle"] = [{"type": "drag", "index": 0, "to": [860 * share, 300 * share]} for share in shares]
    for name, messages in moves.items():
        demo.reset()
        times = [_cost(screen, message) for message in messages]
        yield float(np.median(times)), max(times), name


def _screen(demo: Demo) -> Screen:
    screen = Screen(demo, partial(draw_axes, demo))
    screen.handle({"type": "resize", "width": 860})
    return screen


def _cost(screen: Screen, message: Json) -> float:
    return stopwatch(lambda: json.dumps(screen.handle(message)))


def _looping_bias(x: Array, f: Function, x0: float, sigma: float, k: Function) -> float:
    top = bottom = 0.0
    for point in x:
        weight = k(x0 - point, sigma)
        top, bottom = top + weight * f(point), bottom + weight
    return top / bottom - f(x0)
