"""The widgets of a demo: controls, buttons, the picture, and the sentence under it."""

import html
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from lecturekit.live.canvas import WIDTH
from lecturekit.live.controls import Control, Counter, Toggle

STYLE = f"""<style>
.lk-demo {{ max-width: {WIDTH}px; }}
.lk-demo > .lk-style {{ display: none; }}
.lk-demo > .lk-controls {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(270px, 1fr)); }}
.lk-demo .lk-controls > .jupyter-widgets {{ width: auto; }}
.lk-demo .lk-controls .widget-label {{ width: auto; min-width: 72px; }}
.lk-demo .lk-controls .widget-readout {{ min-width: 56px; }}
.lk-demo > .lk-toggles, .lk-demo > .lk-buttons {{ flex-wrap: wrap; }}
.lk-demo .lk-toggles > .jupyter-widgets {{ width: auto; margin-right: 18px; }}
.lk-demo .lk-buttons > .jupyter-button {{ width: auto; }}
.lk-demo > .lk-figure {{ width: 100%; height: auto; margin: 6px 0; flex: none; }}
.lk-demo > .lk-caption {{ min-height: 3em; font-size: 15px; }}
.lk-demo .lk-caption .widget-html-content {{ font-size: inherit; line-height: 1.45; }}
.lk-demo .lk-problem {{ border-left: 4px solid #E69F00; padding-left: 8px; margin-top: 4px; }}
</style>"""


class View:
    """Calls `changed(name, value)` when a control moves, and a button's action when it is clicked."""

    def __init__(
        self,
        controls: Mapping[str, Control],
        values: Mapping[str, Any],
        changed: Callable[[str, Any], None],
        actions: Mapping[str, Callable[[], None]],
    ) -> None:
        self.controls = {name: control.widget(values[name]) for name, control in controls.items()}
        groups: dict[str, list[widgets.Widget]] = {"controls": [], "toggles": [], "buttons": []}
        for name, widget in self.controls.items():
            widget.observe(partial(lambda name, change: changed(name, change.new), name), "value")
            groups[{Toggle: "toggles", Counter: "buttons"}.get(type(controls[name]), "controls")].append(widget)
        for label, action in actions.items():
            groups["buttons"].append(button := widgets.Button(description=label))
            button.on_click(partial(lambda action, _: action(), action))
        self.image, self.caption = widgets.Image(format="jpeg"), widgets.HTML()
        parts = {name: widgets.Box(group) for name, group in groups.items() if group}
        parts |= {"figure": self.image, "caption": self.caption, "style": widgets.HTML(STYLE)}
        self.root = widgets.VBox([part.add_class(f"lk-{name}") for name, part in parts.items()]).add_class("lk-demo")

    def show(self, frame: bytes, caption: str, problems: Sequence[str]) -> None:
        self.image.value = frame
        notes = "".join(f'<div class="lk-problem">{html.escape(problem)}</div>' for problem in problems)
        self.caption.value = html.escape(caption) + notes

    def close(self) -> None:
        _close(self.root)


def _close(widget: widgets.Widget) -> None:
    """A widget's children, layout and style are widgets too, and closing it leaves them open."""
    for part in (*getattr(widget, "children", ()), getattr(widget, "layout", None), getattr(widget, "style", None)):
        if part is not None:
            _close(part)
    widget.close()
