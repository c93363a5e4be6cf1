"""The exact lasso path. Between two knots the same slopes are non-zero, and they are linear in λ."""

from collections.abc import Iterator

import numpy as np

from lecturekit.inputs import EPS, Array, Index


def segments(z: Array, y: Array, price: Array) -> Iterator[tuple[float, Index, Array, Array]]:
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
        knots = size / np.maximum(rate, size / lam)
        lam = np.fmax.reduce(knots, initial=0)
        yield lam, active, b0, slope
        if lam == 0:
            return
        j = int((knots >= lam * (1 - 1e-12)).argmax())  # always taking the first of tied columns rules out a cycle
        leaving, signs[j] = signs[j], 0 if signs[j] else np.sign(c0[j])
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
