"""Seeded simulations that know their true f, and small real tables with their credit (see tables/README.md)."""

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
    "sample",
    "stack_loss",
    "stars",
    "wave",
]
