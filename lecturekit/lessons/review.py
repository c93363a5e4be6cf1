"""The pencil problems, gathered from the lessons: for chosen blanks, or mixed over a lecture."""

from lecturekit.checking import Exercise, Practice
from lecturekit.lessons.nb00_start import pencil as nb00
from lecturekit.lessons.nb01_local_averaging import pencil as nb01
from lecturekit.lessons.nb02_kernels import pencil as nb02
from lecturekit.lessons.nb03_boundary_bias import pencil as nb03
from lecturekit.lessons.nb04_weighted_least_squares import pencil as nb04
from lecturekit.lessons.nb05_locally_linear_regression import pencil as nb05
from lecturekit.lessons.nb06_bandwidth import pencil as nb06
from lecturekit.lessons.nb07_least_squares import pencil as nb07
from lecturekit.lessons.nb08_gradient_descent import pencil as nb08
from lecturekit.lessons.nb09_basis_functions import pencil as nb09
from lecturekit.lessons.nb10_ridge import pencil as nb10
from lecturekit.lessons.nb11_lasso import pencil as nb11
from lecturekit.lessons.nb12_robust_regression import pencil as nb12
from lecturekit.lessons.nb13_your_own_data import pencil as nb13

LECTURES = {1: (nb01, nb02, nb03, nb04, nb05, nb06), 2: (nb07, nb08, nb09, nb10, nb11, nb12)}
PENCILS = {each.blank: each for lesson in (nb00, *LECTURES[1], *LECTURES[2], nb13) for each in lesson.PENCILS}


def practice(*blanks: Exercise, seed: int | None = None) -> Practice:
    """Problems on these blanks in turn, to work by hand. The numbers are fresh each time, unless `seed` is given."""
    if not blanks or not all(isinstance(blank, Exercise) and blank in PENCILS for blank in blanks):
        names = ", ".join(f"ex.{blank.name}" for blank in PENCILS)
        raise ValueError(f"Give one or more of the blanks that have a pencil problem: {names}.")
    return Practice([PENCILS[blank] for blank in blanks], seed)


def review(lecture: int, seed: int | None = None) -> Practice:
    """The problems of a whole lecture, in a random order."""
    if lecture not in LECTURES:
        raise ValueError(f"lecture must be 1 (local regression) or 2 (linear regression), not {lecture!r}.")
    return Practice([each for lesson in LECTURES[lecture] for each in lesson.PENCILS], seed, shuffled=True)
