"""Iterative solvers for F(b) = ½‖y − Zb‖² + Σ λⱼ|bⱼ|, where the columns of Z have unit length.

Each yields its iterates without end, starting from b = 0. The caller decides when to stop.
"""

import itertools
from collections import deque
from collections.abc import Iterator

import numpy as np

from lecturekit.inputs import Array, Function
from lecturekit.textbook.penalties import soft_threshold

soft: Function = soft_threshold  # here λ is an array: one for each entry


def coordinate_descent(z: Array, y: Array, lam: Array) -> Iterator[Array]:
    """bⱼ ← soft(bⱼ + zⱼᵀr, λⱼ), the exact minimum along each axis in turn. A step is one sweep."""
    b = np.zeros(len(lam))
    while True:
        yield b.copy()
        r = y - z @ b
        for j in np.flatnonzero((b != 0) | (np.abs(r @ z) > lam)).tolist():  # the others would stay at zero
            column = z[:, j]
            new = soft(b[j] + column @ r, lam[j])
            if new != b[j]:
                r -= (new - b[j]) * column
                b[j] = new


def block_coordinate_descent(z: Array, y: Array, lam: Array, size: int = 4) -> Iterator[Array]:
    """b_B ← soft(b_B + Z_Bᵀr/L_B, λ_B/L_B) for each block B, with L_B = λ_max(Z_BᵀZ_B) (Tseng and Yun, 2009)."""
    b = np.zeros(len(lam))
    blocks = [slice(j, j + size) for j in range(0, len(b), size)]
    steps = [_safe_step(z[:, block]) for block in blocks]
    while True:
        yield b.copy()
        r = y - z @ b
        for block, step in zip(blocks, steps, strict=True):
            new = soft(b[block] + step * (r @ z[:, block]), step * lam[block])
            r -= z[:, block] @ (new - b[block])
            b[block] = new


def ista(z: Array, y: Array, lam: Array) -> Iterator[Array]:
    """b ← soft(b + Zᵀr/L, λ/L), with L = λ_max(ZᵀZ): a gradient step, and then a shrink."""
    b, step = np.zeros(len(lam)), _safe_step(z)
    while True:
        yield b
        b = soft(b + step * ((y - z @ b) @ z), step * lam)


def fista(z: Array, y: Array, lam: Array) -> Iterator[Array]:
    """ISTA's step, taken from a point ahead of b along its last move (Beck and Teboulle, 2009)."""
    b = ahead = np.zeros(len(lam))
    step, t = _safe_step(z), 1.0
    while True:
        yield b
        new = soft(ahead + step * ((y - z @ ahead) @ z), step * lam)
        next_t = (1 + (1 + 4 * t**2) ** 0.5) / 2
        b, ahead, t = new, new + (t - 1) / next_t * (new - b), next_t


def sparsa(z: Array, y: Array, lam: Array, memory: int = 5) -> Iterator[Array]:
    """ISTA with L replaced by α = ‖Zs‖²/‖s‖², the curvature along the last move s (Wright, Nowak and Figueiredo, 2009).

    F may rise, but α doubles until F is below the worst of its recent values.
    """
    b, alpha, recent = np.zeros(len(lam)), 1.0, np.zeros(memory)  # recent values of F, less the present one
    while True:
        yield b
        gradient = (z @ b - y) @ z
        while True:
            new = soft(b - gradient / alpha, lam / alpha)
            s, rise = new - b, _rise(z, lam, gradient, b, new)
            if rise <= recent.max() - 0.005 * alpha * (s @ s):
                break
            alpha *= 2
        b, recent = new, np.append(recent[1:] - rise, 0)
        alpha = max(float(np.sum((z @ s) ** 2) / (s @ s)), 1e-12) if s.any() else 1.0


def owlqn(z: Array, y: Array, lam: Array, memory: int = 10) -> Iterator[Array]:
    """L-BFGS within one orthant at a time, where |b| is linear and so F is smooth (Andrew and Gao, 2007)."""
    b, pairs = np.zeros(len(lam)), deque[tuple[Array, Array]](maxlen=memory)
    while True:
        yield b
        gradient = (z @ b - y) @ z
        downhill = -np.where(b == 0, soft(gradient, lam), gradient + lam * np.sign(b))
        orthant = np.sign(np.where(b == 0, downhill, b))
        # The paper zeroes every component that points uphill. Holding back only the zero slopes takes far fewer steps.
        direction = _inverse_hessian_times(downhill, [(s * orthant**2, change * orthant**2) for s, change in pairs])
        direction[(b == 0) & (direction * downhill <= 0)] = 0
        while True:
            new = np.where((b + direction) * orthant > 0, b + direction, 0)
            if _rise(z, lam, gradient, b, new) <= -1e-4 * abs(downhill @ (new - b)):
                break
            direction /= 2
        pairs.append((new - b, z @ (new - b) @ z))
        b = new


def subgradient_descent(z: Array, y: Array, lam: Array) -> Iterator[Array]:
    """b ← b + (Zᵀr − λ·sign(b))/(L√t). It hops across zero and never lands there."""
    b, step = np.zeros(len(lam)), _safe_step(z)
    for t in itertools.count(1):
        yield b
        b = b + step / t**0.5 * ((y - z @ b) @ z - lam * np.sign(b))


def _safe_step(z: Array) -> float:
    """1/λ_max(ZᵀZ), which is at most 1 for unit columns."""
    return float(1 / np.linalg.svd(z, compute_uv=False).max(initial=1) ** 2)


def _rise(z: Array, lam: Array, gradient: Array, b: Array, new: Array) -> float:
    """F(new) − F(b), expanded: near the optimum, subtracting the two values would leave only rounding."""
    shift = z @ (new - b)
    return float(gradient @ (new - b) + shift @ shift / 2 + lam @ (np.abs(new) - np.abs(b)))


def _inverse_hessian_times(v: Array, pairs: list[tuple[Array, Array]]) -> Array:
    """The two loops of L-BFGS, from pairs of a move and the change in the gradient that it caused."""
    curved = [(s, change, s @ change) for s, change in pairs if s @ change > 1e-12 * (s @ s)]
    v, amounts = v.copy(), []
    for s, change, curvature in reversed(curved):
        amounts.append(s @ v / curvature)
        v -= amounts[-1] * change
    if curved:
        _, change, curvature = curved[-1]
        v *= curvature / (change @ change)
    for s, change, curvature in curved:
        v += (amounts.pop() - change @ v / curvature) * s
    return v
