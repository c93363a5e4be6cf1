"""Hard inputs for robust fits: exact lines and discrete y, where most residuals vanish and their scale with them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturekit.inputs import EPS, Array
from lecturekit.regression.rank import orthonormalise
from lecturekit.regression.rounding import column_precision, data, median, typical_size


class Centred:
    """The data about their medians, which no wild row can drag away from the rest, and the least scales they allow."""

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        points, targets = data(x, y)
        self.x = np.array(points, order="F")
        self.x_middle, self.y_middle = np.array([median(column) for column in self.x.T]), median(targets)
        self.x -= self.x_middle
        self.y = targets - self.y_middle
        self.x_spread, y_spread = np.array([typical_size(column) for column in self.x.T]), typical_size(self.y)
        # Errors come from storing the numbers, and from solving with the centred ones.
        x_eps, y_eps = column_precision(x, points), column_precision(y, targets)
        self.x_error = (x_eps + 3 * EPS) * np.abs(self.x_middle) + (x_eps + 1e-11) * self.x_spread
        self.y_error = ((y_eps + 3 * EPS) * abs(self.y_middle) + (y_eps + 1e-11) * y_spread).item()
        self.step, self.tied = _ties(self.x, self.y, self.y_error)

    def rounding(self, coef: Array) -> float:
        """The size of a residual that is only rounding. No scale may fall below it, or an exact fit would give 0/0."""
        return float(self.y_error + self.x_error @ np.abs(coef))

    def graininess(self, r: Array) -> float:
        """The least scale for a discrete y: its largest residual of about one step or less. That is no outlier."""
        if not self.step:
            return 0.0
        sizes = np.abs(r[self.tied])
        return min(float(sizes[sizes < 1.5 * self.step].max(initial=0)), self.step)

    def intercepts(self, levels: Array, coefs: Array) -> Array:
        """The intercepts of fits to the centred data, in the user's coordinates."""
        return self.y_middle + levels - coefs @ self.x_middle


def _ties(x: Array, y: Array, error: float) -> tuple[float, NDArray[np.bool_] | slice]:
    """The step between the values of a discrete y (0 if it is not discrete), and the rows that can show it."""
    ordered = np.sort(y)
    starts = np.append(0, 1 + np.flatnonzero(ordered[1:] - ordered[:-1] > error))  # of each run of equal values
    counts = np.append(starts[1:], len(y)) - starts
    if len(counts) == 1 or np.count_nonzero(counts == 1) > len(y) / 2:
        return 0.0, slice(None)
    repeated, commonest = ordered[starts[counts > 1]], ordered[starts[counts.argmax()]]
    if 2 * counts.max() < len(y):
        is_repeated = (counts > 1)[np.searchsorted(ordered[starts], y, side="right") - 1]
        return float(np.diff(repeated).min()), is_repeated

    # One value holds most rows. The rest are outliers from a flat line, unless there are two signs that they are data.
    side, q = np.sign(y - commonest) * (np.abs(y - commonest) > error), orthonormalise(x)[1]
    nearest, quartile, middle = np.quantile(np.abs(y - commonest)[side != 0], [0, 0.25, 0.5], method="lower")
    signs = [
        len(repeated) >= 2,
        len(repeated) >= 3,
        np.mean(side != 0) > 0.25,
        np.ptp(side) == 1 and nearest < middle / 4,  # they crowd against it from one side, as at a detection limit
        np.sum((side @ q) ** 2) > side.var() * (q.shape[1] + np.sqrt(8 * q.shape[1])),  # they follow x: χ² at 5%
    ]
    return (float(min(middle, 3 * quartile)) if sum(signs) >= 2 else 0.0), slice(None)
