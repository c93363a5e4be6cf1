"""The live parts of a page, as HTML that reads before any script has run."""

from collections import defaultdict
from html import escape
from typing import Any

from lecturekit.course import pages
from lecturekit.course.typesetting import markdown, python
from lecturekit.live.screen import Screen

ROWS = {"slider": "inputs", "choice": "inputs", "toggle": "toggles", "counter": "actions"}
FIELD = '<input readonly placeholder="Waiting for Python" class="{}">'
STATUS = '<p class="status" role="status"></p>'
STORAGE_WARNING = (
    '<p class="unsaved" role="alert" hidden>This browser is not keeping your work. Before you leave this page, '
    "choose <b>Download my work</b>.</p>"
)
DOWNLOAD = '<button type="button" class="download">Download my work</button>'
NEEDS_JUPYTER = (
    '<p class="aside">This part needs libraries that a browser lacks, so it is a still. To run it, '
    '<a href="index.html#Your-work">take your work to JupyterLab</a>.</p>'
)


def blank(place: int, name: str, stub: str) -> str:
    return (
        f'<div class="blank" data-cell="{place}" data-name="{escape(name)}" data-stub="{escape(stub)}">'
        f'<div class="editor">{python(stub)}</div><fieldset class="actions" disabled>'
        '<button type="button" class="check">Check</button><button type="button" class="restart">Start again</button>'
        "<small>Shift + Enter checks. Esc and then Tab leaves the editor.</small></fieldset>"
        '<div class="result" aria-live="polite"></div></div>'
    )


def demo(screen: Screen, anchor: str, page: str, embed: str) -> str:
    """`page` and `embed` are the addresses of the lesson and of the demo alone, from the site's root."""
    positions = screen.positions()
    groups: defaultdict[str, str] = defaultdict(str)
    for control in screen.controls():
        group = "folded" if control["folded"] else ROWS[control["kind"]]
        groups[group] += _control(control, positions[control["name"]])
    for label in map(escape, screen.buttons()):
        groups["actions"] += f'<button type="button" data-preset="{label}">{label}</button>'
    rows = {name: f'<div class="{name}">{groups[name]}</div>' for name in groups}
    if "folded" in rows:
        rows["folded"] = f"<details><summary>More controls</summary>{rows['folded']}</details>"
    controls = "".join(rows.get(name, "") for name in ("actions", "toggles", "inputs", "folded"))
    addresses = f'data-page="{escape(page)}" data-embed="{escape(embed)}"'
    title = escape(screen.demo.panels[0].title)
    return (
        f'<figure class="lk-demo" id="{escape(anchor)}" aria-label="{title}" {addresses}>'
        f'<fieldset class="controls" disabled>{controls}</fieldset>{pages.still(screen)}'
        '<p class="refusal lk-problem" role="alert" hidden></p><details class="share"><summary>Link or embed</summary>'
        f"<label>A link to this picture {FIELD.format('link')}</label>"
        f"<label>For your own page {FIELD.format('iframe')}</label></details></figure>"
    )


def _control(control: dict[str, Any], position: Any) -> str:
    name, label, options = f'name="{escape(control["name"])}"', escape(control["label"]), control["options"]
    match control["kind"]:
        case "slider":
            text = escape(options[position])
            track = f'max="{len(options) - 1}" value="{position}" aria-label="{label}" aria-valuetext="{text}"'
            readout = f'<span class="readout">{text}</span>'
            return f'<label><span>{label}</span><input type="range" {name} {track} autocomplete="off">{readout}</label>'
        case "choice":
            choices = ""
            for i, text in enumerate(options):
                selected = " selected" if i == position else ""
                choices += f'<option value="{i}"{selected}>{escape(text)}</option>'
            return f'<label><span>{label}</span><select {name} autocomplete="off">{choices}</select></label>'
        case "toggle":
            checked = " checked" if position else ""
            return f'<label><input type="checkbox" {name}{checked} autocomplete="off">{label}</label>'
        case _:
            return f'<button type="button" {name} value="{position}">{label}</button>'


def pencil(place: int, question: str) -> str:
    return (
        f'<form class="pencil" data-pencil="{place}">'
        f'<div class="question" aria-live="polite">{markdown(question)}</div>'
        '<fieldset class="actions" disabled><label>Answer <input size="8" autocomplete="off"></label>'
        '<button class="check">Check</button><button type="button" value="solution">Solution</button>'
        '<button type="button" value="next">Next problem</button></fieldset>'
        '<div class="reply" aria-live="polite"></div></form>'
    )


def standing(names: list[str]) -> str:
    """How far the student is with these blanks, which the contents page fills in."""
    return f'<span class="standing" data-blanks="{escape(" ".join(names))}"></span>' if names else ""
