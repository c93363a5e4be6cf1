"""Kernels: how much a point counts, by its distance from the query."""

import numpy as np

from lecturekit.inputs import Array, Function


def local_average_kernel(u: Array, delta: float) -> Array:
    """The weights, at the offsets u, that turn Nadaraya–Watson into the local average with radius delta."""
    return np.where(np.abs(u) < delta, 1.0, 0.0)


def epanechnikov(t: Array) -> Array:
    """The Epanechnikov profile D(t): an arch of a parabola, with area 1."""
    return np.where(np.abs(t) <= 1, 3 / 4 * (1 - t**2), 0.0)


def tricube(t: Array) -> Array:
    """The tri-cube profile D(t), with area 1."""
    return np.where(np.abs(t) <= 1, 70 / 81 * (1 - np.abs(t) ** 3) ** 3, 0.0)


def gaussian(t: Array) -> Array:
    """The Gaussian profile D(t), with area 1 and variance 1."""
    return np.exp(-(t**2) / 2) / np.sqrt(2 * np.pi)


def scaled_kernel(u: Array, sigma: float, D: Function) -> Array:
    """k_σ at each row of u, an (n, d) array of offsets, for the profile D."""
    d = u.shape[1]
    return D(np.linalg.norm(u, axis=1) / sigma) / sigma**d
