"""A blank to practise on."""

import numpy as np

from lecturekit.checking import Exercise, Mistake
from lecturekit.textbook.least_squares import flat_line_error

__all__ = ["PRACTICE"]


PRACTICE = Exercise(
    "PRACTICE",
    "the error of a flat line",
    flat_line_error,
    explanation=r"""Subtract, square, and only then average:

$$\frac1n \sum_{i=1}^n (y_i - c)^2 .$$

NumPy subtracts `c` from every entry of `y` and squares every result, so no loop is needed.""",
    hints=[
        "There are three steps: find the misses, square each one, and take the mean.",
        "`y - c` is the array of all the misses. In Python a square is `** 2`.",
        "Give `np.mean` the squared misses. Put brackets around `y - c`, so that the whole miss is squared.",
    ],
    cases=[
        {"y": [1, 2, 6], "c": 2.0},
        {"y": [4, 0], "c": 5.0},
        {"y": [0.5, -1.5, 3, 2, 7], "c": -0.5},
    ],
    mistakes=[
        Mistake(
            "the misses are not squared",
            "Misses above and below the line cancel, so a bad line can score 0. Square each one before you average.",
            lambda y, c: np.mean(y - c),
        ),
        Mistake(
            "the misses are reversed and not squared",
            "Either of `y - c` and `c - y` will do, once each miss is squared. Square them before you average.",
            lambda y, c: np.mean(c - y),
        ),
        Mistake(
            "squared after averaging",
            "By then the misses have cancelled. Move the square inside the mean.",
            lambda y, c: np.mean(y - c) ** 2,
        ),
        Mistake(
            "only c is squared",
            "A power is worked out before a subtraction. Put brackets around `y - c`.",
            lambda y, c: np.mean(y - c**2),
        ),
        Mistake(
            "a sum, not a mean",
            "That is the total of the squared misses. Divide by how many there are.",
            lambda y, c: np.sum((y - c) ** 2),
        ),
        Mistake(
            "absolute values, not squares",
            "That is a fair score too, but a different one. Square each miss.",
            lambda y, c: np.mean(np.abs(y - c)),
        ),
        Mistake(
            "nothing is averaged",
            "You have one squared miss for each point. `np.mean` turns them into one number.",
            lambda y, c: (y - c) ** 2,
        ),
        Mistake(
            "^ is not a power",
            "In Python a power is written `**`. The sign `^` works on the bits of whole numbers.",
            lambda y, c: np.mean((y - c) ^ 2),
        ),
    ],
)
