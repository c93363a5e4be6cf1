"""Hard inputs for the lasso: copied columns, constant ones, and columns in very different units."""

import numpy as np

from lecturekit.inputs import Array, Index
from lecturekit.regression.linear import solve
from lecturekit.regression.rank import centred


class Scaled:
    """The same problem on distinct, centred columns of unit length: bⱼ = lengthⱼ·βⱼ, whose penalty is λ/lengthⱼ."""

    def __init__(self, x: Array, y: Array) -> None:
        (self.x_mean, z), (self.y_mean, self.y) = centred(x), centred(y)
        self.least_squares = lambda: solve(x, y, np.ones(len(y)))
        length = np.sqrt(np.einsum("ij,ij->j", z, z))
        first, sign = _copies(z, length)
        distinct = (first == np.arange(len(first))) & (length > 0)
        self.length, self.z = length[distinct], z.compress(distinct, axis=1) / length[distinct]
        if len(z) > 2 * z.shape[1]:  # a rotation changes no length, and leaves only d + 1 rows that are not zero
            rotated = np.asarray(np.linalg.qr(np.column_stack([self.z, self.y]), mode="r"))
            self.z, self.y = rotated[:, :-1], rotated[:, -1]
        self.live = np.flatnonzero(length)
        self.group, self.sign = (np.cumsum(distinct) - 1)[first[self.live]], sign[self.live]

    def default_lams(self) -> Array:
        """A column in small units enters late, so the range of λ grows with the spread of the lengths."""
        top = (np.abs(self.y @ self.z) * self.length).max(initial=0)
        depth = 1e-2 if len(self.length) >= len(self.y) else 1e-4
        return top * np.geomspace(1, depth * self.length.min() / self.length.max(), 100) if top else np.zeros(1)

    def scale(self, coef: Array) -> Array:
        """The b for slopes β."""
        return self.length * np.bincount(self.group, self.sign * coef[self.live])

    def unscale(self, b: Array) -> tuple[Array, Array]:
        """The intercepts and slopes for rows of b."""
        coefs = np.zeros((len(b), len(self.x_mean)))
        coefs[:, self.live] = (b / (self.length * np.bincount(self.group)))[:, self.group] * self.sign
        return self.y_mean - coefs @ self.x_mean, coefs


def _copies(z: Array, length: Array) -> tuple[Index, Array]:
    """For each column, the first that equals it or its negative, and the sign between the two."""
    family, key = np.arange(len(length)), np.random.default_rng(0).standard_normal(len(z)) @ z
    order, sign = np.argsort(np.abs(key)), np.sign(key)  # a random projection sorts copies next to each other
    for k in np.flatnonzero(np.diff(np.abs(key[order])) < 1e-10 * length[order[1:]]):
        i, j = order[k : k + 2]
        if np.linalg.norm(sign[i] * z[:, i] - sign[j] * z[:, j]) < 1e-12 * length[j]:
            family[j] = family[i]
    _, lowest, member = np.unique(family, return_index=True, return_inverse=True)
    return lowest[member], np.where(sign * sign[lowest[member]] < 0, -1.0, 1.0)
