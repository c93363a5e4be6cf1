"""The straight-line problem that the least-squares and descent figures share, and the contours of its loss."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lecturekit.inputs import Array
from lecturekit.lessons.common import palette
from lecturekit.lessons.common.drawing import with_ones
from lecturekit.live import Panel, Pen, Slider, Style
from lecturekit.textbook.linear import normal_equations

CONTOUR = Style(palette.GREY, "contours of J", width=1, alpha=0.6)
BY_HAND = Style(palette.BLUE, "your line")
RESIDUAL = Style(palette.VERMILION, "residuals", width=1.3)
ENDS = np.array([-0.1, 2.1])


class Bowl(NamedTuple):
    """J(θ) = ½‖y − Xθ‖² for a line, with its lowest point `best`."""

    x: Array
    X: Array
    y: Array
    best: Array

    @classmethod
    def of(cls, x: Array, y: Array) -> "Bowl":
        X = with_ones(x)
        return cls(x, X, y, normal_equations(X, y).astype(float))

    def loss(self, theta: ArrayLike) -> Array:
        """J at one θ, or at each row of a path."""
        return np.sum((np.asarray(theta) @ self.X.T - self.y) ** 2, axis=-1) / 2

    def excess(self, theta: ArrayLike) -> Array:
        """J(θ) − J(best), without the rounding of a subtraction."""
        return np.sum(((np.asarray(theta) - self.best) @ self.X.T) ** 2, axis=-1) / 2

    def curvatures(self) -> Array:
        """The eigenvalues of XᵀX, the smaller first."""
        return np.linalg.eigvalsh(self.X.T @ self.X).astype(float)

    def contours(self, pen: Pen, centre: ArrayLike, spacing: float) -> None:
        """Ellipses of equal J around `centre`, which are `spacing` apart along the valley."""
        values, vectors = np.linalg.eigh(self.X.T @ self.X)
        angle = np.append(np.linspace(0, 2 * np.pi, 91), np.nan)
        ellipse = np.column_stack([np.cos(angle), np.sin(angle)]) * np.sqrt(values[0] / values) @ vectors.T
        rings = np.concatenate([spacing * size * ellipse for size in (1, 2, 3.5, 5.5, 8, 11, 15, 20)]) + centre
        join(pen, rings, CONTOUR)

    def guess(self, left: Pen, right: Pen, theta: Array) -> None:
        """A line with its residuals, and its place in the bowl. Each has handles, for the `line_controls`."""
        intercept, slope = theta
        left.segments(self.x, self.y, self.x, self.X @ theta, RESIDUAL)
        left.line(ENDS, intercept + slope * ENDS, BY_HAND)
        left.handle(0, intercept, "the line's height", lambda x, y: {"intercept": y})
        slope_handle(left, theta)
        right.points(intercept, slope, BY_HAND, size=9)
        place_handle(right, theta, "the point in the bowl")

    def data_panel(self, title: str) -> Panel:
        def backdrop(pen: Pen) -> None:
            pen.points(self.x, self.y, palette.DATA, size=6)

        return Panel(title, "x", "y", (ENDS[0], ENDS[1]), (-0.8, 7.9), backdrop=backdrop)

    def loss_panel(self, title: str) -> Panel:
        def backdrop(pen: Pen) -> None:
            self.contours(pen, self.best, 0.6)

        return Panel(title, "intercept θ₀", "slope θ₁", (-2.6, 4.6), (-1.5, 4.5), equal=True, backdrop=backdrop)


def noisy_line(x: ArrayLike | None = None) -> Bowl:
    """y = 1 + 1.5x + noise of standard deviation 0.5, by default at 20 even points from 0 to 2."""
    at = np.linspace(0, 2, 20) if x is None else np.asarray(x, dtype=float)
    y = 1 + 1.5 * at + 0.5 * np.random.default_rng(5).standard_normal(len(at))
    return Bowl.of(at, y)


def line_controls(intercept: float, slope: float, prefix: str = "") -> dict[str, Slider]:
    """Sliders that reach the whole of `Bowl.loss_panel`."""
    return {
        "intercept": Slider(f"{prefix}intercept", -2.4, 4.4, intercept, step=0.02),
        "slope": Slider(f"{prefix}slope", -1.3, 4.3, slope, step=0.02),
    }


def place_handle(pen: Pen, theta: Array, name: str) -> None:
    """For a panel of slope against intercept."""
    pen.handle(theta[0], theta[1], name, lambda x, y: {"intercept": x, "slope": y})


def slope_handle(pen: Pen, theta: Array) -> None:
    """For `Bowl.data_panel`: the line's right end, which swings it about its intercept."""
    pen.handle(2, theta[0] + 2 * theta[1], "the line's slope", lambda x, y: {"slope": (y - theta[0]) / 2})


def star(pen: Pen, at: ArrayLike) -> None:
    """Mark the least-squares solution."""
    across, up = np.asarray(at)
    pen.points(across, up, palette.LEAST_SQUARES, marker="*", size=17)


def join(pen: Pen, points: Array, style: Style) -> None:
    """A line through the rows of `points`."""
    pen.line(points[:, 0], points[:, 1], style)


def arrow(pen: Pen, tail: Array, tip: Array, style: Style, head: float = 0.2) -> None:
    """An arrow, on axes of equal scale."""
    length = np.hypot(*(tip - tail))
    if length > 0:
        back = (tail - tip) * min(head / length, 0.5)
        side = 0.4 * np.array([-back[1], back[0]])
        corners = np.array([tip, tip + back + side, tip + back - side])
        join(pen, np.array([tail, tip + back]), style)
        pen.polygon(corners[:, 0], corners[:, 1], style, label=None)
