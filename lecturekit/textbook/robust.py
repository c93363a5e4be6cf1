"""Fits that discount outliers: reweighting, EM for a mixture, and LOWESS."""

from typing import Any

import numpy as np

from lecturekit.inputs import Array, Function
from lecturekit.textbook.kernels import tricube
from lecturekit.textbook.least_squares import weighted_least_squares

Parameters = tuple[Array, Any, Any, Any, Any]  # θ, σ, p, μ, σ_huge


def robust_scale(r: Array) -> Array:
    """s, the size of a typical residual. For Gaussian noise it is the standard deviation, and outliers barely move it.

    >>> print(robust_scale(np.array([-0.6745, 0.1, 1000])))
    1.0
    """
    return np.median(np.abs(r), axis=-1) / 0.6745


def huber(u: Array) -> Array:
    """Huber's weight, min(1, 1.345/|u|): a distant point's pull u·φ(u) levels off."""
    return 1.345 / np.maximum(np.abs(u), 1.345)


def bisquare(u: Array, c: float = 4.685) -> Array:
    """The bisquare weight: a point beyond c has no pull at all."""
    return np.where(np.abs(u) < c, (1 - (u / c) ** 2) ** 2, 0.0)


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


def robust_start(x: Array, y: Array) -> Array:
    """θ of the line through two of the points that leaves the smallest scale s.

    >>> robust_start(np.array([0.0, 1, 2, 3, 50]), np.array([1.0, 3, 5, 7, -40]))
    array([1., 2.])
    """
    i, j = np.nonzero(x[:, None] < x)
    slopes = (y[j] - y[i]) / (x[j] - x[i])
    intercepts = y[i] - slopes * x[i]
    best = np.argmin(robust_scale(y - intercepts[:, None] - slopes[:, None] * x))
    return np.array([intercepts[best], slopes[best]])


def mixture_log_likelihood(
    X: Array, y: Array, theta: Array, sigma: float, p: float, mu: float, sigma_huge: float
) -> float:
    """ℓ, when a row is the line plus N(0, σ²) with probability p, and otherwise N(μ, σ_huge²). EM never lowers it."""

    def normal(r: Array, sd: float) -> Array:
        return np.exp(-0.5 * (r / sd) ** 2) / (sd * np.sqrt(2 * np.pi))

    return np.sum(np.log(p * normal(y - X @ theta, sigma) + (1 - p) * normal(y - mu, sigma_huge)))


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


def nearness(x: Array, x0: float, span: float) -> Array:
    """LOWESS's local weights: a tri-cube of height 1, stretched until its window holds the share `span` of the rows."""
    distance = np.abs(x - x0)
    sigma = np.sort(distance)[int(span * len(x)) - 1]
    return tricube(distance / sigma) / tricube(np.zeros(1))


def trust(r: Array) -> Array:
    """LOWESS's robust weights: a bisquare that reaches 0 at six times the median |r|."""
    return bisquare(r / np.median(np.abs(r)), c=6)


def lowess(x: Array, y: Array, span: float, rounds: int) -> Array:
    """The fit at each x: LLR, and then `rounds` more passes in which a row's weight is its nearness times its trust."""
    X, w = np.column_stack([np.ones(len(x)), x]), np.ones(len(x))
    for _ in range(rounds + 1):
        fitted = np.array([weighted_least_squares(X, y, nearness(x, x0, span) * w) @ [1, x0] for x0 in x])
        w = trust(y - fitted)
    return fitted
