"""Choosing between fits by their error on points that they have not seen."""

import numpy as np

from lecturekit.inputs import Array


def leave_one_out_error(S: Array, y: Array) -> float:
    """The mean squared leave-one-out residual of the smoother whose fitted values are S @ y."""
    residuals = (y - S @ y) / (1 - np.diag(S))
    return float(np.mean(residuals**2))
