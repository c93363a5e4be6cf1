"""Numbers for the captions of the first lecture, where an empty window leaves an estimate undefined."""

import numpy as np


def fixed(value: float, decimals: int = 2, *, sign: str = "") -> str:
    return f"{value:{sign}z.{decimals}f}" if np.isfinite(value) else "undefined"


def signed(value: float, decimals: int = 3) -> str:
    return fixed(value, decimals, sign="+")
