"""A demo on one screen: it answers the messages of `figure.js` with frames, in Jupyter and on the site alike."""

import html
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lecturekit.live import svg
from lecturekit.live.controls import Choice, Points, Slider
from lecturekit.live.demo import Demo
from lecturekit.live.layout import WIDTH, WIDTHS, Axes, Box
from lecturekit.live.marks import Handle, Setting, legend

Json = dict[str, Any]
PLAY_SECONDS, PLAY_FRAMES = 6, 150  # for a run through all of a slider's stops, at most
SANDBOX_HINT = "Drag a point, or click the panel to add one. A double click or the Delete key removes one."


class Screen:
    """`axes_for(width)` gives the axes for one of the `widths`. `remedy` says how to bring in a mended function.

    A control's *position* is the index of its option if it is a slider or a choice, and otherwise its value.
    """

    def __init__(
        self, demo: Demo, axes_for: Callable[[int], Axes], widths: Sequence[int] = WIDTHS, remedy: str = ""
    ) -> None:
        self.demo, self.axes_for, self.widths, self.remedy = demo, axes_for, widths, remedy
        self.axes: Axes | None = None
        self.boxes: list[Box] = []
        self._axes_are_new, self._refusal = False, ""
        self._options = self._current_options()

    def controls(self) -> list[Json]:
        """What a page needs to make each control: its name, kind and label, and the text of each option."""
        described = []
        for name in self.positions():
            control = self.demo.controls[name]
            entry = {"name": name, "kind": type(control).__name__.lower(), "label": control.label}
            texts = list(map(control.text, self._options[name])) if isinstance(control, Slider | Choice) else []
            described.append(entry | {"options": texts, "folded": name in self.demo.folded})
        return described

    def buttons(self) -> dict[str, Setting]:
        return self.demo.presets | ({"Reset": self.demo.start} if self.demo.controls else {})

    def positions(self) -> Json:
        return {
            name: self._options[name].index(value) if name in self._options else value
            for name, value in self.demo.values.items()
            if not isinstance(self.demo.controls[name], Points)
        }

    def handle(self, message: Mapping[str, Any]) -> Json:
        """Act on a message, and return the frame that answers it. Places are in the figure's pixels."""
        self._refusal, handles = "", self.demo.handles
        match message:
            case {"type": "resize", "width": width}:
                self._resize(width)
            case {"type": "controls", "positions": positions}:
                self._move({n: self._options[n][p] if n in self._options else p for n, p in positions.items()})
            case {"type": "button", "label": label}:
                self.demo.move(self.buttons()[label])
            case {"type": "play", "name": name}:
                stops, now = self._options[name], self.positions()[name]
                ahead = min(now + math.ceil(len(stops) / PLAY_FRAMES), len(stops) - 1)
                opened_midway = message.get("pressed") and now > 0 and stops[now] == self.demo.start[name]
                self._move({name: stops[0 if ahead == now or opened_midway else ahead]})
            case {"type": "drag", "index": index, "to": pixel} if index < len(handles):
                self._move(self._dropped(handles[index], pixel))
            case {"type": "nudge", "index": index, "by": direction} if index < len(handles):
                self._nudge(handles[index], np.array(direction))
            case {"type": "remove", "index": index} if index < len(handles) and (remove := handles[index].remove):
                self._move(remove())
            case {"type": "add", "at": pixel}:
                for pen, box in zip(self.demo.pens, self.boxes, strict=True):
                    place = (box.low + box.high) / 2 if pixel is None else pixel
                    if pen.add and box.holds(place):
                        self._move(pen.add(*box.data(place)))
            case {"type": "rest"} if self.demo.is_rough:
                self.demo.move({})
        return self.frame()

    def frame(self) -> Json:
        """All that `figure.js` shows. "axes" and "controls" are there only when they have changed."""
        demo, frame = self.demo, dict[str, Any]()
        if any(demo.values[name] not in options for name, options in self._options.items()):
            self._options = self._current_options()
            frame["controls"] = self.controls()
        frame["positions"] = self.positions()
        if self.axes is None:  # the page has not given its width yet
            return frame
        if self._axes_are_new:
            empty = svg.markup([[]] * (len(self.boxes) + 1), self.axes.boxes)
            frame["axes"] = {
                "width": self.axes.width,
                "height": self.axes.height,
                "svg": self.axes.svg,
                "layers": empty,
            }
            self._axes_are_new = False
        samples = self._samples(self.axes)
        return frame | {
            "layers": svg.layers(demo.marks, self.boxes, self.axes.width),
            "handles": [self._described(handle) for handle in demo.handles],
            "canAdd": any(pen.add for pen in demo.pens),
            "plays": self._plays(),
            "legend": _legend(samples),
            "caption": demo.caption,
            "notes": self._notes(),
            "description": _description(demo, samples),
            "rough": demo.is_rough,
        }

    def still(self, width: int = WIDTH) -> str:
        """The current frame as HTML that needs only `figure.css`. `mount` replaces it."""
        axes, demo = self._resize(width), self.demo
        samples, box = self._samples(axes), f'viewBox="0 0 {axes.width} {axes.height}"'
        marks = svg.markup(svg.layers(demo.marks, self.boxes, axes.width), axes.boxes)
        return (
            f'<div class="lk-picture"><svg class="lk-axes" {box} aria-hidden="true">{axes.svg}</svg>'
            f'<svg class="lk-marks" {box} role="img" aria-label="{html.escape(_description(demo, samples))}">{marks}'
            f'</svg></div><div class="lk-key"><span class="lk-legend">{_legend(samples)}</span></div>'
            f'<p class="lk-caption">{html.escape(demo.caption)}</p><div class="lk-notes">{self._notes()}</div>'
        )

    def _current_options(self) -> dict[str, list[Any]]:
        listed = [name for name, control in self.demo.controls.items() if isinstance(control, Slider | Choice)]
        return {name: self.demo.options(name) for name in listed}

    def _resize(self, width: float) -> Axes:
        nearest = min(self.widths, key=lambda option: abs(math.log(option / max(width, 1))))
        if self.axes is None or self.axes.width != nearest:
            self.axes = self.axes_for(nearest)
            self.boxes = [Box(panel, place) for panel, place in zip(self.demo.panels, self.axes.boxes, strict=True)]
        self._axes_are_new = True  # even if they are the same: it may be a new page that asks
        return self.axes

    def _move(self, setting: Setting) -> None:
        if self._differs(setting):
            try:
                self.demo.move(setting, hurried=True)
            except ValueError as error:  # one point too many, say
                self._refusal = str(error)

    def _differs(self, setting: Setting) -> bool:
        return any(self.demo.values.get(name) != value for name, value in setting.items())

    def _box(self, handle: Handle) -> Box:
        return next(box for panel, box in zip(self.demo.panels, self.boxes, strict=True) if panel is handle.panel)

    def _dropped(self, handle: Handle, pixel: Any) -> Setting:
        return self.demo.snapped(handle.move(*self._box(handle).data(pixel)))

    def _nudge(self, handle: Handle, direction: Any) -> None:
        """An arrow key goes just far enough to reach another stop. A sandbox's point has none, and goes 4 pixels."""
        start = self._box(handle).within_reach(handle.x, handle.y)
        here = self._dropped(handle, start)
        for distance in np.geomspace(4 if handle.remove else 0.5, 400, 30):
            there = self._dropped(handle, start + distance * direction)
            if there != here:
                self._move(there)
                return

    def _described(self, handle: Handle) -> Json:
        pixel = self._box(handle).within_reach(handle.x, handle.y).round(1).tolist()
        return {"at": pixel, "name": handle.name, "removable": handle.remove is not None}

    def _plays(self) -> list[Json]:
        plays = []
        for name, control in self.demo.controls.items():
            if isinstance(control, Slider) and control.play:
                stops = self._options[name]
                pause = round(1000 * min(PLAY_SECONDS / min(len(stops), PLAY_FRAMES), 0.6))
                ended = self.demo.values[name] == stops[-1]
                plays.append({"name": name, "label": control.label, "pause": pause, "ended": ended})
        return plays

    def _samples(self, axes: Axes) -> dict[str, str]:
        entries = legend([mark for marks in self.demo.marks for mark in marks])
        return axes.legend | {label: svg.sample(mark.kind, mark.style) for label, mark in entries.items()}

    def _notes(self) -> str:
        demo = self.demo
        hint = SANDBOX_HINT if any(pen.add for pen in demo.pens) else ""
        remedy = self.remedy if any(plugin.is_offered and not plugin.function for plugin in demo.uses) else ""
        notes = [("p", "lk-problem", problem) for problem in [*demo.problems, self._refusal]]
        notes += [("p", "lk-credit", f"{hint} {demo.credit} {remedy}".strip()), ("pre", "lk-printed", demo.printed)]
        return "".join(f'<{tag} class="{kind}">{html.escape(text)}</{tag}>' for tag, kind, text in notes if text)


def _legend(samples: dict[str, str]) -> str:
    return "".join(f"<span>{sample}{html.escape(label)}</span>" for label, sample in samples.items())


def _description(demo: Demo, samples: dict[str, str]) -> str:
    """The picture alone: a screen reader finds the sentence under it as text."""
    shown = [f"Shown: {', '.join(samples)}."] if samples else []
    return " ".join([*(panel.description for panel in demo.panels), *shown])
