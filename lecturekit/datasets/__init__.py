"""Seeded simulations that know their true f, small real tables (see tables/README.md), and a reader for yours."""

from lecturekit.datasets.reading import read
from lecturekit.datasets.real import co2, diabetes, ethanol, motorcycle, path, phones, stack_loss, stars
from lecturekit.datasets.simulated import Sample, bump, sample, wave

__all__ = [
    "Sample",
    "bump",
    "co2",
    "diabetes",
    "ethanol",
    "motorcycle",
    "path",
    "phones",
    "read",
    "sample",
    "stack_loss",
    "stars",
    "wave",
]
