"""Pencil practice in Jupyter: the question, a box and three buttons, and a still for when the kernel is gone."""

import ipywidgets as widgets
from IPython.display import display

from lecturekit import capture
from lecturekit.checking.practice import Practice
from lecturekit.notebook_display import hide_when_dead, widget_bundle

STILL_NOTE = "Run this cell to answer, and to get new numbers."
STYLE = """
.jp-OutputArea-child:has(.lk-pencil) + .jp-OutputArea-child:has(.lk-pencil-still) { display: none; }
.lk-pencil .widget-hbox { flex-wrap: wrap; }
.lk-pencil .jupyter-button, .lk-pencil .widget-text { width: auto; }
""" + hide_when_dead("lk-pencil", "lk-pencil-still")


class PracticeView:
    def __init__(self, practice: Practice) -> None:
        self.practice = practice
        self.question, self.reply = widgets.Output(), widgets.Output()  # unlike HTML, an Output renders Markdown
        self.box = widgets.Text(description="Answer", continuous_update=False)  # it reports on Enter, or on leaving
        self.box.observe(lambda _: self.check(), "value")
        actions = {"Check": self.check, "Solution": self.solve, "Next problem": self.next}
        self.buttons = {label: widgets.Button(description=label) for label in actions}
        for button in self.buttons.values():
            button.on_click(lambda clicked: actions[clicked.description]())
        row = widgets.HBox([self.box, *self.buttons.values()])
        self.root = widgets.VBox([self.question, row, self.reply]).add_class("lk-pencil")
        _write(self.question, practice.question)

    def display(self) -> None:
        still = f'<div class="lk-pencil-still">\n\n{self.practice.question} *{STILL_NOTE}*\n\n</div>'
        display(widget_bundle(self.root), raw=True)
        display({"text/markdown": still, "text/plain": self.practice.question}, raw=True)
        display({"text/html": f"<style>{STYLE}</style>", "text/plain": ""}, raw=True)

    def check(self) -> None:
        with capture.capturing():
            _write(self.reply, self.practice.check(self.box.value).markdown)

    def solve(self) -> None:
        with capture.capturing():
            _write(self.reply, self.practice.solution().markdown)

    def next(self) -> None:
        self.practice.next()
        self.box.value, self.reply.outputs = "", ()
        _write(self.question, self.practice.question)


def _write(output: widgets.Output, markdown: str) -> None:
    output.outputs = ({"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}},)
