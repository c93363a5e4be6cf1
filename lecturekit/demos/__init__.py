"""The live figures, one module for each notebook. Each displays itself, and takes starting values by name."""

from lecturekit.demos.nb00_start import *
from lecturekit.demos.nb01_local_averaging import *
from lecturekit.demos.nb02_kernels import *
from lecturekit.demos.nb03_boundary_bias import *
from lecturekit.demos.nb04_weighted_least_squares import *
from lecturekit.demos.nb05_locally_linear_regression import *
from lecturekit.demos.nb06_bandwidth import *
from lecturekit.demos.nb07_least_squares import *
from lecturekit.demos.nb08_gradient_descent import *
from lecturekit.demos.nb09_basis_functions import *
from lecturekit.demos.nb10_ridge import *
from lecturekit.demos.nb11_lasso import *
from lecturekit.demos.nb12_robust_regression import *
from lecturekit.demos.nb13_your_own_data import *
