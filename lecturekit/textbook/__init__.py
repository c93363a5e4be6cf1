"""Every formula of the course, once, in plain NumPy and in the lectures' letters. Read this first.

These functions are the answer keys, and the oracle that the solvers are tested against. They check no input.
In the order of the course: least_squares, kernels, local, validation, linear, descent, bases, penalties, robust,
uncertainty.
"""
