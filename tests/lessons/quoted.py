"""Checking a lesson's numbers where they stand."""

from functools import cache

import nbformat

from lecturekit.course import files


def quoted(lesson, *phrases):
    """Fail unless that notebook's prose holds each phrase, whatever its line breaks and its kind of minus sign."""
    for phrase in phrases:
        assert _plain(phrase) in _prose(lesson), f"notebook {lesson} does not say {phrase!r}"


@cache
def _prose(lesson):
    (path,) = files.SOURCE.glob(f"{lesson}_*.ipynb")
    return _plain(" ".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"))


def _plain(text):
    return " ".join(text.replace("−", "-").split())
