"""The blanks, gathered from the lessons. Each has `.check(function)`, `.hint()`, `.key()` and `.yours()`."""

from lecturekit.lessons.nb00_start.blanks import *
from lecturekit.lessons.nb01_local_averaging.blanks import *
from lecturekit.lessons.nb02_kernels.blanks import *
from lecturekit.lessons.nb03_boundary_bias.blanks import *
from lecturekit.lessons.nb04_weighted_least_squares.blanks import *
from lecturekit.lessons.nb05_locally_linear_regression.blanks import *
from lecturekit.lessons.nb06_bandwidth.blanks import *
from lecturekit.lessons.nb07_least_squares.blanks import *
from lecturekit.lessons.nb08_gradient_descent.blanks import *
from lecturekit.lessons.nb09_basis_functions.blanks import *
from lecturekit.lessons.nb10_ridge.blanks import *
from lecturekit.lessons.nb11_lasso.blanks import *
from lecturekit.lessons.nb12_robust_regression.blanks import *
from lecturekit.lessons.nb13_your_own_data.blanks import *
from lecturekit.lessons.outline import progress as progress
from lecturekit.lessons.review import practice as practice
from lecturekit.lessons.review import review as review
