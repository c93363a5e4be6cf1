"""The blanks, one module for each notebook. Each has `.check(function)`, `.hint()` and `.key()`."""

from lecturekit.checking import progress as progress
from lecturekit.exercises.nb00_start import *
from lecturekit.exercises.nb01_local_averaging import *
from lecturekit.exercises.nb02_kernels import *
from lecturekit.exercises.nb03_boundary_bias import *
from lecturekit.exercises.nb04_weighted_least_squares import *
from lecturekit.exercises.nb05_locally_linear_regression import *
from lecturekit.exercises.nb06_bandwidth import *
from lecturekit.exercises.nb07_least_squares import *
from lecturekit.exercises.nb08_gradient_descent import *
from lecturekit.exercises.nb09_basis_functions import *
from lecturekit.exercises.nb10_ridge import *
from lecturekit.exercises.nb11_lasso import *
from lecturekit.exercises.nb12_robust_regression import *
from lecturekit.exercises.nb13_your_own_data import *
