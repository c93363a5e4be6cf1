"""A demo in Jupyter: ipywidgets for the controls, an anywidget for the figure, and a still for when both are gone."""

import base64
import html
import io
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.display import display

from lecturekit import capture
from lecturekit.live.axes import draw_axes
from lecturekit.live.demo import Demo
from lecturekit.live.layout import WIDTH
from lecturekit.live.screen import Json, Screen
from lecturekit.notebook_display import hide_when_dead, widget_bundle

ANY_WIDTH = range(280, 1501, 20)
TRAITS = {"slider": "index", "choice": "index", "toggle": "value"}  # where each kind of widget keeps its position
GROUPS = {"slider": "controls", "choice": "controls", "toggle": "toggles", "counter": "buttons"}
REMEDY = "Once yours passes its check, run this cell again."
STILL_NOTE = "This is a still. Choose Run ▸ Run All Cells to bring it to life."


def _read(*names: str) -> str:
    return "".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


class FigureWidget(anywidget.AnyWidget):
    # anywidget takes one module, so the file that `widget.js` imports is put in the place of that line.
    _esm = _read("figure.js", "widget.js").replace('import { mount } from "./figure.js";', "")
    _css = _read("figure.css", "widget.css")
    controls = traitlets.Dict().tag(sync=True)  # each control's model and trait, which `widget.js` watches
    still = traitlets.Unicode().tag(sync=True)  # the class of the still that this figure replaces


class View:
    """`stills` can be turned off where nothing is saved, which halves the wait for a page."""

    stills = True

    def __init__(self, demo: Demo) -> None:
        self.demo, self.screen = demo, Screen(demo, partial(draw_axes, demo), ANY_WIDTH, REMEDY)
        self.controls: dict[str, widgets.Widget] = {}
        self._listening = True
        self._traits = {c["name"]: TRAITS[c["kind"]] for c in self.screen.controls() if c["kind"] in TRAITS}
        groups: dict[str, list[widgets.Widget]] = {"controls": [], "toggles": [], "buttons": [], "more": []}
        for control in self.screen.controls():
            self.controls[control["name"]] = widget = self._widget(control)
            groups["more" if control["folded"] else GROUPS[control["kind"]]].append(widget)
        for label in self.screen.buttons():
            groups["buttons"].append(button := widgets.Button(description=label))
            button.on_click(lambda clicked: self._answer({"type": "button", "label": clicked.description}))
        parts = {name: widgets.Box(group) for name, group in groups.items() if group}
        if "more" in parts:
            parts["buttons"].children += (_unfolder(parts["more"]),)

        watched = {name: [self.controls[name].model_id, trait] for name, trait in self._traits.items()}
        self.figure = parts["figure"] = FigureWidget(controls=watched, still=f"lk-still-{id(self)}")
        self.figure.on_msg(lambda _widget, message, _buffers: self._heard(message))
        self.root = widgets.VBox([part.add_class(f"lk-{name}") for name, part in parts.items()]).add_class("lk-demo")

    def display(self) -> None:
        display(widget_bundle(self.root), raw=True)
        if self.stills:
            display(self._still(), metadata={"image/png": {"width": WIDTH}}, raw=True)

    def refresh(self) -> None:
        self._show(self.screen.frame())

    def close(self) -> None:
        _close(self.root)

    def _widget(self, control: Json) -> widgets.Widget:
        name, kind, position = control["name"], control["kind"], self.screen.positions()[control["name"]]
        if kind == "counter":
            button = widgets.Button(description=control["label"])
            button.on_click(lambda _: self._moved(name, self.demo.values[name] + 1))
            return button
        if kind == "toggle":
            widget = widgets.Checkbox(position, description=control["label"], indent=False)
        else:  # a slider over a list, since one over numbers would round a preset to its step
            listed = widgets.SelectionSlider if kind == "slider" else widgets.Dropdown
            widget = listed(options=_numbered(control["options"]), index=position, description=control["label"])
        widget.observe(lambda change: self._moved(name, change.new), TRAITS[kind])
        return widget

    def _moved(self, name: str, position: Any) -> None:
        with self.demo.lock:
            if self._listening:
                self._answer({"type": "controls", "positions": {name: position}})

    def _heard(self, message: Mapping[str, Any]) -> None:
        """Positions come this way once a widget has fallen silent. It is told them as if it had sent them itself."""
        with self.demo.lock:
            self._listening = False
            for name, position in message.get("positions", {}).items():
                self.controls[name].set_state({self._traits[name]: position})
            self._listening = True
            self._answer(message)

    def _answer(self, message: Mapping[str, Any]) -> None:
        with self.demo.lock:
            self._show(self.screen.handle(message))

    def _show(self, frame: Json) -> None:
        """Bring the controls into step with the frame, and send it."""
        self._listening = False
        for control in frame.pop("controls", []):
            if control["kind"] == "slider":
                with (widget := self.controls[control["name"]]).hold_sync():
                    widget.options, widget.index = _numbered(control["options"]), frame["positions"][control["name"]]
        for name, trait in self._traits.items():
            if getattr(self.controls[name], trait) != frame["positions"][name]:
                setattr(self.controls[name], trait, frame["positions"][name])
        self._listening = True
        if self.screen.axes:
            self.figure.send(frame)

    def _still(self) -> dict[str, str]:
        with capture.capturing():  # a letter that no installed font has is no reason for a warning under the cell
            self.demo.figure().savefig(file := io.BytesIO(), format="png", dpi=150)
        png, description = base64.b64encode(file.getvalue()).decode(), self.demo.description
        page = (
            f'<style>{hide_when_dead("lk-demo", "lk-still")}</style><div class="lk-still {self.figure.still}">'
            f'<img src="data:image/png;base64,{png}" width="{WIDTH}" alt="{html.escape(description)}">'
            f"<p>{html.escape(self.demo.caption)} <i>{STILL_NOTE}</i></p></div>"
        )
        return {"text/html": page, "image/png": png, "text/plain": description}


def _numbered(texts: list[str]) -> list[tuple[str, int]]:
    return [(text, index) for index, text in enumerate(texts)]


def _unfolder(box: widgets.Box) -> widgets.Widget:
    """The button that shows the folded controls."""
    button = widgets.ToggleButton(description="More controls").add_class("lk-unfold")
    widgets.dlink((button, "value"), (box.layout, "display"), lambda is_open: "grid" if is_open else "none")
    return button


def _close(widget: widgets.Widget) -> None:
    """A widget's children, layout and style are widgets too, and closing it leaves them open."""
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            _close(part)
    widget.close()
