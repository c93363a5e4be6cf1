"""Fits that discount outliers: reweighting, and EM for a mixture."""

from typing import Any

import numpy as np

from lecturekit.inputs import Array, Function
from lecturekit.textbook.least_squares import weighted_least_squares

Parameters = tuple[Array, Any, Any, Any, Any]  # θ, σ, p, μ, σ_huge


def phi(u: Array) -> Array:
    """A weight for each scaled residual in u: 1 for a perfect fit, and small for a bad one."""
    return 1 / (1 + (u / 2.385) ** 2)


def reweighted_fit(X: Array, y: Array, theta: Array, phi: Function, steps: int) -> Array:
    """θ after `steps` rounds of reweighting, starting from `theta`."""
    for _ in range(steps):
        r = y - X @ theta
        s = np.median(np.abs(r)) / 0.6745
        theta = weighted_least_squares(X, y, phi(r / s))
    return theta


def e_step(X: Array, y: Array, theta: Array, sigma: float, p: float, mu: float, sigma_huge: float) -> Array:
    """For each row, the probability that it came from the line, given its y."""
    a = p * np.exp(-0.5 * ((y - X @ theta) / sigma) ** 2) / sigma  # the √(2π) of both densities cancels
    b = (1 - p) * np.exp(-0.5 * ((y - mu) / sigma_huge) ** 2) / sigma_huge
    return a / (a + b)


def m_step(X: Array, y: Array, w: Array) -> Parameters:
    """The best (theta, sigma, p, mu, sigma_huge), when row i belongs to the line with probability w[i]."""
    theta = weighted_least_squares(X, y, w)
    sigma = np.sqrt(np.average((y - X @ theta) ** 2, weights=w))
    mu = np.average(y, weights=1 - w)
    sigma_huge = np.sqrt(np.average((y - mu) ** 2, weights=1 - w))
    return theta, sigma, np.mean(w), mu, sigma_huge
