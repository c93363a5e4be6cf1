"""The diabetes data as the ridge and lasso figures use them, and the paths of their ten slopes."""

from lecturekit import datasets
from lecturekit.inputs import Array
from lecturekit.lessons.common import palette
from lecturekit.live import Pen, Style

MEASUREMENTS = ("age", "sex", "bmi", "bp", "tc", "ldl", "hdl", "tch", "ltg", "glu")
NAMED = {
    "bmi": palette.BLUE,
    "ltg": palette.GREEN,
    "tc": palette.VERMILION,
    "ldl": palette.ORANGE,
    "hdl": palette.PURPLE,
}


def standardised(patients: int = 442) -> tuple[Array, Array]:
    """x and y of the first patients. Each column has mean 0 and standard deviation 1 among those patients alone."""
    x, y = (values[:patients] for values in datasets.diabetes())
    return (x - x.mean(axis=0)) / x.std(axis=0), y


def draw_slopes(pen: Pen, lams: Array, coefs: Array) -> None:
    """The ten slopes against λ: five by name, over the others in grey."""
    slopes = dict(zip(MEASUREMENTS, coefs.T, strict=True))
    for name in MEASUREMENTS:
        if name not in NAMED:
            pen.line(lams, slopes[name], palette.GUIDE, label="other five")
    for name, colour in NAMED.items():
        pen.line(lams, slopes[name], Style(colour, name))
