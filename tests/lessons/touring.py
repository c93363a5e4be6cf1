"""Following a lesson's tour, as a reader would."""


def click(demo, preset):
    """Press that preset's button, and read the sentence."""
    demo.set(**demo.presets[preset])
    return demo.caption


def drag(demo, name, x, y):
    """Take the first handle of that name to (x, y), and read the sentence."""
    demo.drag([handle.name for handle in demo.handles].index(name), x, y)
    return demo.caption


def curve(demo, label, panel=0):
    """The (n, 2) points of the line that the legend calls `label`."""
    (line,) = (mark for mark in demo.marks[panel] if mark.kind == "line" and mark.style.label == label)
    return line.xy
