"""A fit's error: its two parts, and how to estimate it from points that the fit has not seen.

Guess each of three values by the mean of the other two, and the misses are −3, 0 and 3:

>>> y = np.array([1.0, 3.0, 5.0])
>>> round(leave_one_out_error(np.full((3, 3), 1 / 3), y), 6)
6.0
>>> y - k_fold_predictions(np.zeros(3), y, 3, lambda X, y, X_new: y.mean())
array([-3.,  0.,  3.])
"""

import numpy as np

from lecturekit.inputs import Array, Function


def bias_and_variance(S: Array, f: Function, x: Array, queries: Array, v: float) -> tuple[Array, Array]:
    """Both, at each query, for the estimates S @ y, when y = f(x) + independent noise of variance v."""
    return S @ f(x) - f(queries), v * np.sum(S**2, axis=1)


def leave_one_out_error(S: Array, y: Array) -> float:
    """The mean squared leave-one-out residual of the smoother whose fitted values are S @ y."""
    residuals = (y - S @ y) / (1 - np.diag(S))
    return float(np.mean(residuals**2))


def k_fold_predictions(X: Array, y: Array, K: int, predict: Function) -> Array:
    """Each row's prediction, by predict(X, y, X_new) from the rows outside its fold. Row i is in fold i % K."""
    fold = np.arange(len(y)) % K
    predictions = np.zeros(len(y))
    for k in range(K):
        hidden = fold == k
        predictions[hidden] = predict(X[~hidden], y[~hidden], X[hidden])
    return predictions
