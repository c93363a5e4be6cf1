"""Numbers for the sentence under a figure."""

import numpy as np

from lecturekit.inputs import Array
from lecturekit.live import number


def numbers(values: Array, form: str = ".2f") -> str:
    return f"({', '.join(number(value, form) for value in values)})"


def rms(misses: Array, form: str = ".3f") -> str:
    """The root mean square."""
    return number(np.sqrt(np.mean(misses**2)), form)
