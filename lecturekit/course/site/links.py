"""A demo's controls as the query of a link. It holds values, never code."""

import json
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lecturekit.live import Choice, Demo


def query(demo: Demo) -> str:
    """Every control, so that the link still gives this picture when an edition changes the defaults."""
    texts = {}
    for name, control in demo.controls.items():
        value = demo.values[name]
        texts[name] = control.text(value) if isinstance(control, Choice) else json.dumps(value, separators=(",", ":"))
    return urlencode(texts, safe=",")


def values(demo: Demo, query: str) -> dict[str, Any]:
    """Text that is no value is left as text, for the control to refuse in its own words."""
    found: dict[str, Any] = dict(parse_qsl(query))
    for name, text in found.items():
        control = demo.controls.get(name)
        if isinstance(control, Choice):
            found[name] = {control.text(option): option for option in control.options}.get(text, text)
        else:
            with suppress(ValueError, RecursionError):
                found[name] = json.loads(text)
    return found
