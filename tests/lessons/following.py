"""Following a lesson as its reader does: running a cell, clicking a preset, reading a number."""

import io
import re
from contextlib import redirect_stdout

import nbformat

from lecturekit.course import files


def printed(cell_id):
    """What that cell prints, after its notebook's imports. An id starts with its notebook's number."""
    (path,) = files.SOURCE.glob(f"{cell_id[:2]}_*.ipynb")
    code = {cell.id: cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"}
    with redirect_stdout(io.StringIO()) as output:
        exec(f"{next(iter(code.values()))}\n{code[cell_id]}", {})
    return output.getvalue()


def click(demo, preset):
    """The sentence after a click on that button, from wherever the controls stood."""
    demo.set(**demo.presets[preset])
    return demo.caption


def grab(demo, name, x, y):
    """Drag the first handle of that name."""
    demo.drag([handle.name for handle in demo.handles].index(name), x, y)


def numbers_after(words, text):
    """The number that follows each occurrence of `words`."""
    found = re.findall(re.escape(words) + r" ([−-]?\d[\d,]*(?:\.\d+)?)", text)
    return [float(each.replace("−", "-").replace(",", "")) for each in found]


def number_after(words, text):
    return numbers_after(words, text)[0]


def drawn(demo, label):
    """The points of the first mark with that label."""
    return next(mark.xy for marks in demo.marks for mark in marks if mark.style.label == label)
