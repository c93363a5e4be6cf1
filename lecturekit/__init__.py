"""Local and linear regression, small enough to read. Importing it loads NumPy and nothing heavier."""

from lecturekit.regression import *
from lecturekit.smoothing import *
