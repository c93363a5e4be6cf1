"""The live figures, gathered from the lessons. Each displays itself, and takes starting values by name."""

from lecturekit.lessons.common import palette as palette
from lecturekit.lessons.nb00_start.figures import *
from lecturekit.lessons.nb01_local_averaging.figures import *
from lecturekit.lessons.nb02_kernels.figures import *
from lecturekit.lessons.nb03_boundary_bias.figures import *
from lecturekit.lessons.nb04_weighted_least_squares.figures import *
from lecturekit.lessons.nb05_locally_linear_regression.figures import *
from lecturekit.lessons.nb06_bandwidth.figures import *
from lecturekit.lessons.nb07_least_squares.figures import *
from lecturekit.lessons.nb08_gradient_descent.figures import *
from lecturekit.lessons.nb09_basis_functions.figures import *
from lecturekit.lessons.nb10_ridge.figures import *
from lecturekit.lessons.nb11_lasso.figures import *
from lecturekit.lessons.nb12_robust_regression.figures import *
from lecturekit.lessons.nb13_your_own_data.figures import *
