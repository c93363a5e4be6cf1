"""The exact lasso path. Between two knots the same slopes are non-zero, and they are linear in λ."""

from collections.abc import Iterator

import numpy as np

from lecturekit.inputs import EPS, Array, Index


def knots(z: Array, y: Array, lam: Array) -> Iterator[Array]:
    """The solution at each knot of the path, down to the penalty Σ lamⱼ|bⱼ|."""
    for knot, active, b0, slope in _segments(z, y, lam):
        b = np.zeros(len(lam))
        b[active] = _along(b0, slope, max(knot, 1))
        yield b
        if knot <= 1:
            return


def solutions(z: Array, y: Array, price: Array, lams: Array) -> Array:
    """One row for each λ in `lams`: the solution under the penalty λ·Σ priceⱼ|bⱼ|."""
    pieces, lowest = [], lams[lams > 0].min(initial=np.inf)
    for piece in _segments(z, y, price):
        pieces.append(piece)
        if piece[0] <= lowest:
            break
    which = np.searchsorted([-piece[0] for piece in pieces[:-1]], -lams)
    _, actives, b0s, slopes = zip(*(pieces[k] for k in which.tolist()), strict=True)
    rows = np.repeat(np.arange(len(lams)), [len(active) for active in actives])
    b = np.zeros((len(lams), len(price)))
    b[rows, np.concatenate(actives)] = _along(np.concatenate(b0s), np.concatenate(slopes), lams[rows])
    return b


def _along(b0: Array, slope: Array, lam: Array | float) -> Array:
    """b₀ − λ·slope. At a knot the two terms cancel, and what rounding leaves of them is zero."""
    b = b0 - lam * slope
    return np.where(np.abs(b) > 1e-13 * np.abs(b0).max(initial=0), b, 0)


def _segments(z: Array, y: Array, price: Array) -> Iterator[tuple[float, Index, Array, Array]]:
    """Follow the minimiser of ½‖y − Zb‖² + λ·Σ priceⱼ|bⱼ| as λ falls from ∞ to 0, for columns of unit length.

    Each segment is (λ at its lower end, the active columns A, b₀, slope), and along it b_A = b₀ − λ·slope.
    """
    basis, signs = _ActiveBasis(z), np.zeros(z.shape[1])
    lam, noise = np.inf, 64 * EPS * np.linalg.norm(y)
    c0, drift = y @ z, np.zeros(z.shape[1])  # the correlations are Zᵀr = c₀ + λ·drift
    for _ in range(1000 + 100 * sum(z.shape)):
        active, q, back = basis.parts()
        sign = signs[active]
        b0, slope = q @ y @ back, back @ (sign * price[active]) @ back  # Z_Aᵀr = λ·price·sign, solved for b_A

        # A column enters where |Zᵀr| reaches λ·price, and leaves where its b reaches 0: either way, at λ = size/rate.
        # A column in the span of the active ones has c₀ = 0, so it never enters.
        size, rate = np.abs(c0), price - np.sign(c0) * drift
        size[active], rate[active] = -sign * b0, -sign * slope
        size[size <= noise] = np.nan  # no knot ahead; fmax passes over it
        ahead = size / np.maximum(rate, size / lam)
        lam = np.fmax.reduce(ahead, initial=0)
        yield lam, active, b0, slope
        if lam == 0:
            return
        j = int((ahead >= lam * (1 - 1e-12)).argmax())  # always taking the first of tied columns rules out a cycle
        leaving = signs[j] != 0
        signs[j] = 0 if leaving else np.sign(c0[j])
        direction = basis.remove(j) if leaving else basis.add(j)
        # r gains or loses its part along one direction. The drift makes up for it, because Zᵀr is continuous at λ.
        change = (direction @ y if leaving else -direction @ y) * (direction @ z)
        c0 += change
        drift -= change / lam
    raise ValueError("The columns of x are so nearly dependent that rounding hides the lasso path. Use a larger lam.")


class _ActiveBasis:
    """Orthonormal rows Q = B·Z_Aᵀ for the active columns A, so that (Z_AᵀZ_A)⁻¹ = BᵀB. Updating beats refactoring."""

    def __init__(self, z: Array) -> None:
        self.z, self.k, most = z, 0, min(z.shape)
        self.active, self.q, self.back = np.zeros(most, np.intp), np.zeros((most, len(z))), np.zeros((most, most))

    def parts(self) -> tuple[Index, Array, Array]:
        return self.active[: self.k].copy(), self.q[: self.k], self.back[: self.k, : self.k]

    def add(self, j: int) -> Array:
        """Return the new row, by Gram–Schmidt: twice over, because once leaves a nearly dependent column askew."""
        k, q = self.k, self.q[: self.k]
        shadow = q @ self.z[:, j]
        rest = self.z[:, j] - shadow @ q
        rest -= q @ rest @ q
        length = (rest @ rest) ** 0.5
        self.active[k], self.q[k], self.k = j, rest / length, k + 1
        self.back[k, :k], self.back[:k, k], self.back[k, k] = shadow @ self.back[:k, :k] / -length, 0, 1 / length
        return self.q[k]

    def remove(self, j: int) -> Array:
        """Reflect the basis so that only its last row involves column j, then drop that row and return it."""
        active, q, back = self.parts()
        place = (active == j).argmax()
        mirror = back[:, place].copy()
        mirror[-1] += np.copysign((mirror @ mirror) ** 0.5, mirror[-1])
        mirror *= (2 / (mirror @ mirror)) ** 0.5
        for rows in q, back:
            rows -= mirror[:, None] * (mirror @ rows)
        self.active[place], back[:, place], self.k = active[-1], back[:, -1], self.k - 1
        return q[-1]
