"""Every demo and blank, found by looking, so that a new one is tested without being listed."""

import inspect
import itertools

from lecturekit import demos, exercises
from lecturekit.checking import Exercise
from lecturekit.live import Counter, Points, Slider, Toggle

DEMOS = {name: demo for name, demo in vars(demos).items() if inspect.isfunction(demo)}
EXERCISES = {name: blank for name, blank in vars(exercises).items() if isinstance(blank, Exercise)}
KEYS = {blank.reference.__name__: blank.reference for blank in EXERCISES.values()}


def keys_for(demo):
    """A demo's parameter for a student's function has that function's name."""
    return {name: KEYS[name] for name in inspect.signature(demo).parameters if name in KEYS}


def extreme_settings(demo):
    """The start, each preset, each control alone at each extreme, and each pair of controls at theirs."""
    single = [{name: value} for name, control in demo.controls.items() for value in extremes(control)]
    pairs = [one | other for one, other in itertools.combinations(single, 2) if one.keys() != other.keys()]
    return [demo.start | dict(change) for change in [{}, *demo.presets.values(), *single, *pairs]]


def extremes(control):
    match control:
        case Slider():
            return [control.options[0], control.options[-1]]
        case Toggle():
            return [False, True]
        case Counter():
            return [0, 1, 7]
        case Points():
            return [control.value[: control.least], control.value]
    return list(control.options)
