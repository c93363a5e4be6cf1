"""Local and linear regression. Read `textbook/` first. Importing the package loads NumPy and nothing heavier."""

from lecturekit.regression import *
from lecturekit.smoothing import *
