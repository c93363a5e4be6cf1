"""Three profiles D(t), each with area 1, and the kernel k_σ that is made from a profile."""

import math

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.inputs import Array
from lecturekit.textbook.kernels import epanechnikov, gaussian, scaled_kernel, tricube

ROUNDED = 1e-3  # a constant may be typed as a decimal


def _lengths(u: Array) -> Array:
    return np.linalg.norm(u, axis=1)


_PLACES = [{"t": [-2, -0.5, 0, 0.5, 2]}, {"t": [-1.2, -1, -0.8, 0.1, 0.9, 1]}, {"t": [0.3, 1.5, -0.25, -3, 0.7]}]
_TESTED_AS_ONE = Mistake(
    "many numbers are tested as one",
    "`if`, `and`, `max` and `-1 < t < 1` work on one number at a time. Use `np.where(np.abs(t) <= 1, inside, 0)`.",
    lambda t: 1 if abs(t) <= 1 else 0,
)

EPANECHNIKOV = Exercise(
    "EPANECHNIKOV",
    "the Epanechnikov profile",
    epanechnikov,
    explanation=r"""A parabola with roots at $\pm 1$ is $c\,(1 - t^2)$. Its area is
$c \int_{-1}^1 (1 - t^2)\,dt = \tfrac43 c$, so

$$D(t) = \tfrac34 (1 - t^2) \quad \text{for } |t| \le 1, \qquad \text{and } 0 \text{ elsewhere.}$$""",
    hints=[
        "A parabola that is 0 at −1 and at 1 is a constant times (1 − t)(1 + t).",
        r"Work out $\int_{-1}^1 (1 - t^2)\,dt$, and divide by it.",
        "The integral is 4/3. Use `np.where(np.abs(t) <= 1, ..., 0)` to cut the parabola off.",
    ],
    cases=_PLACES,
    mistakes=[
        Mistake(
            "not cut off",
            "Beyond |t| = 1 the parabola is negative, and a weight must not be. Return 0 there.",
            lambda t: 3 / 4 * (1 - t**2),
        ),
        Mistake(
            "cut off on one side only",
            "Every negative t is below 1. Test `np.abs(t)`.",
            lambda t: np.where(t <= 1, 3 / 4 * (1 - t**2), 0),
        ),
        Mistake(
            "the constant is missing",
            "The shape is right, but its area is 4/3. Scale it so that the area is 1.",
            lambda t: np.maximum(1 - t**2, 0),
        ),
        Mistake(
            "multiplied by the area",
            "4/3 is the area under 1 − t². Divide by it.",
            lambda t: 4 / 3 * np.maximum(1 - t**2, 0),
        ),
        Mistake(
            "only half the area is counted",
            "Your area is 2. Integrate from −1 to 1, not from 0 to 1.",
            lambda t: 2 * epanechnikov(t),
        ),
        Mistake(
            "the parabola is upside down",
            "A weight must not be negative. Between −1 and 1, it is 1 − t² that is positive.",
            lambda t: -epanechnikov(t),
        ),
        Mistake(
            "the square is outside the brackets",
            "(1 − t)² is not 0 at t = −1. Square t alone.",
            lambda t: np.where(np.abs(t) <= 1, 3 / 4 * (1 - t) ** 2, 0),
        ),
        Mistake(
            "only the 1 is scaled",
            "The constant must multiply the whole parabola. Put brackets around `1 - t**2`.",
            lambda t: np.where(np.abs(t) <= 1, 3 / 4 - t**2, 0),
        ),
        _TESTED_AS_ONE,
    ],
    tolerance=ROUNDED,
)

TRICUBE = Exercise(
    "TRICUBE",
    "the tri-cube profile",
    tricube,
    explanation=r"""The right half has area $1 - \tfrac34 + \tfrac37 - \tfrac1{10} = \tfrac{81}{140}$, and the whole has
twice that, $\tfrac{81}{70}$. So

$$D(t) = \tfrac{70}{81} (1 - |t|^3)^3 \quad \text{for } |t| \le 1, \qquad \text{and } 0 \text{ elsewhere.}$$""",
    hints=[
        "The left half mirrors the right, so the formula needs |t|, and the area is twice that of the right half.",
        r"Integrate term by term, with $\int_0^1 t^m\,dt = 1/(m + 1)$.",
        "The right half has area 1 − 3/4 + 3/7 − 1/10 = 81/140. Divide `(1 - np.abs(t) ** 3) ** 3` by twice that.",
    ],
    cases=_PLACES,
    mistakes=[
        Mistake(
            "t keeps its sign",
            "For a negative t, 1 − t³ is above 1, so far points outweigh near ones. Cube `np.abs(t)`.",
            lambda t: np.where(np.abs(t) <= 1, 70 / 81 * (1 - t**3) ** 3, 0),
        ),
        Mistake(
            "the constant is missing",
            "The shape is right, but its area is 81/70. Scale it so that the area is 1.",
            lambda t: 81 / 70 * tricube(t),
        ),
        Mistake(
            "the formula as the notes print it",
            "It lacks two things: `np.abs(t)`, to mirror the right half, and the constant that makes the area 1.",
            lambda t: np.where(np.abs(t) <= 1, (1 - t**3) ** 3, 0),
        ),
        Mistake(
            "only half the area is counted",
            "81/140 is the area of the right half. The left half has as much again.",
            lambda t: 2 * tricube(t),
        ),
        Mistake(
            "multiplied by the area",
            "81/70 is the area under the bare shape. Divide by it.",
            lambda t: (81 / 70) ** 2 * tricube(t),
        ),
        Mistake(
            "not cut off",
            "Beyond |t| = 1 the formula is negative, and a weight must not be. Return 0 there.",
            lambda t: 70 / 81 * (1 - np.abs(t) ** 3) ** 3,
        ),
        _TESTED_AS_ONE,
    ],
    tolerance=ROUNDED,
)

GAUSSIAN = Exercise(
    "GAUSSIAN",
    "the Gaussian profile",
    gaussian,
    explanation=r"""Area 1 needs $c = \sqrt{a/\pi}$. The variance is then $1/(2a)$, so $a = \tfrac12$ and

$$D(t) = \frac{1}{\sqrt{2\pi}}\, e^{-t^2/2} .$$""",
    hints=[
        "Set both integrals equal to 1. That is two equations for the two unknowns.",
        "Divide the second equation by the first, and only a is left.",
        r"$a = 1/2$, and then $c\sqrt{2\pi} = 1$. You need `np.exp`, `np.sqrt` and `np.pi`.",
    ],
    cases=_PLACES,
    mistakes=[
        Mistake(
            "½ is missing in the exponent",
            "The constant is right, but with a = 1 the bell is too narrow. The variance is 1/(2a), and must be 1.",
            lambda t: np.exp(-(t**2)) / np.sqrt(2 * np.pi),
        ),
        Mistake(
            "the variance is ½",
            "The area is 1, but a = 1 gives a variance of 1/(2a) = ½. Find a first, and then c.",
            lambda t: np.exp(-(t**2)) / np.sqrt(np.pi),
        ),
        Mistake(
            "the constant is missing",
            "The shape is right, but its area is √(2π). Scale it so that the area is 1.",
            lambda t: np.exp(-(t**2) / 2),
        ),
        Mistake(
            "the square root is missing",
            "The area under the bare shape is √(2π), not 2π.",
            lambda t: np.exp(-(t**2) / 2) / (2 * np.pi),
        ),
        Mistake(
            "the exponent is positive",
            "Your weights grow with distance. The exponent needs a minus sign, outside the square.",
            lambda t: np.exp(t**2 / 2) / np.sqrt(2 * np.pi),
        ),
        Mistake(
            "π is not under the root",
            "The area under the bare shape is √(2π). Divide by `np.sqrt(2 * np.pi)`, with π inside the brackets.",
            lambda t: np.exp(-(t**2) / 2) / np.sqrt(2) * np.pi,
        ),
        Mistake(
            "the variance is ¼",
            "The area is 1, but a = 2 gives a variance of 1/(2a) = ¼. Solve 1/(2a) = 1 again.",
            lambda t: 2 * gaussian(2 * t),
        ),
        Mistake(
            "an array is used as one number",
            "`math.exp` and `float` take one number, and `t` holds many. Use `np.exp`.",
            lambda t: math.exp(t),
        ),
        Mistake(
            "cut off at 1",
            "The Gaussian has no edge: it is positive for every t.",
            lambda t: np.where(np.abs(t) <= 1, gaussian(t), 0),
        ),
    ],
    tolerance=ROUNDED,
)

SCALING = Exercise(
    "SCALING",
    "the kernel from its profile",
    scaled_kernel,
    explanation=r"""Stretching each of $d$ axes by $\sigma$ multiplies the integral by $\sigma^d$, so divide by that:

$$k_\sigma(u) = \frac{1}{\sigma^d}\, D\!\left(\frac{\|u\|}{\sigma}\right).$$""",
    hints=[
        "Double the side of a square: what happens to its area? And to the volume of a cube?",
        r"Each of the $d$ coordinates gives one factor of $\sigma$ to the integral. Divide them all out.",
        "Apply `D` to `np.linalg.norm(u, axis=1) / sigma`, and divide by `sigma` to the power `u.shape[1]`.",
    ],
    cases=[
        {"u": [[0], [1], [-1], [3]], "sigma": 2.0, "D": epanechnikov},
        {"u": [[0, 0], [3, 4], [-6, 0]], "sigma": 10.0, "D": epanechnikov},
        {"u": [[0.1, -0.2, 0.2], [0.5, 0, -0.4]], "sigma": 0.4, "D": gaussian},
        {"u": [[0.2, -0.1], [-0.3, 0.4], [1, 1], [0, 0.1]], "sigma": 0.7, "D": tricube},
    ],
    mistakes=[
        Mistake(
            "the height is not corrected",
            "Stretching the profile changes its integral. Divide by the factor by which it has grown.",
            lambda u, sigma, D: D(_lengths(u) / sigma),
        ),
        Mistake(
            "divided by σ only once",
            "That is right for d = 1. Each of the d axes is stretched, and each gives a factor of σ.",
            lambda u, sigma, D: D(_lengths(u) / sigma) / sigma,
        ),
        Mistake(
            "multiplied, not divided",
            "A wider kernel must be lower, to keep the same integral.",
            lambda u, sigma, D: D(_lengths(u) / sigma) * sigma ** u.shape[1],
        ),
        Mistake(
            "n is taken for d",
            "`len(u)` is the number of offsets. The dimension is the number of columns, `u.shape[1]`.",
            lambda u, sigma, D: D(_lengths(u) / sigma) / sigma ** len(u),
        ),
        Mistake(
            "the power is always 2",
            "The power is the number of coordinates, `u.shape[1]`. Mind that `u.ndim` is 2 for any table.",
            lambda u, sigma, D: D(_lengths(u) / sigma) / sigma**2,
        ),
        Mistake(
            "σ times d",
            "Each axis multiplies the integral by σ, so the d factors make a power, not a multiple.",
            lambda u, sigma, D: D(_lengths(u) / sigma) / (sigma * u.shape[1]),
        ),
        Mistake(
            "σ is used as a variance",
            "σ is a length, in the units of x. Divide the distance by σ itself, not by its square root.",
            lambda u, sigma, D: scaled_kernel(u, np.sqrt(sigma), D),
        ),
        Mistake(
            "the profile is not stretched",
            "Only the height changes. `D` must be given the distance in units of σ.",
            lambda u, sigma, D: D(_lengths(u)) / sigma ** u.shape[1],
        ),
        Mistake(
            "one length for all the rows",
            "Without `axis=1`, `np.linalg.norm` measures the whole array. Each row needs its own length.",
            lambda u, sigma, D: D(np.linalg.norm(u) / sigma) / sigma ** u.shape[1],
        ),
        Mistake(
            "the length is not taken",
            "`D` needs one distance for each row, not each coordinate. Use `np.linalg.norm(u, axis=1)`.",
            lambda u, sigma, D: D(u / sigma) / sigma ** u.shape[1],
        ),
    ],
)
