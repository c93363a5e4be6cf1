"""The formulas of the course, in plain NumPy and in the lectures' letters. Read this first, in this order:

    module         notebooks   what is in it
    least_squares  00, 01, 04  the best constant, polynomial and weighted fit; most of the rest builds on the last
    kernels        02          the profiles D(t), and the kernel k_σ that is made from one
    local          01–03, 05   the local average, Nadaraya–Watson and its bias, and locally linear regression
    validation     06, 09      bias and variance, leave-one-out error, and K-fold cross-validation
    linear         07          the normal equations, the hat matrix, and the likelihood
    descent        08          gradients, gradient descent and its step limit, and minibatches
    bases          09          polynomials, Gaussian bumps and splines as design matrices
    penalties      10, 11      ridge; the lasso's soft threshold, coordinate descent, ISTA and duality gap
    robust         12          weights from residuals, the reweighting loop, a robust start, EM and LOWESS
    uncertainty    13          a smoother's standard error

x is one input and y the target, with an entry for each of n rows. X and A are design matrices, θ their coefficients,
r the residuals and w the weights. x0 is the query point, σ a bandwidth or a standard deviation, and λ is `lam`.

Every blank's answer key is one of these functions, so try the blank before you read it here. They check no input and
guard against no rounding. For real data use `lecturekit` itself, whose solvers give the same estimates:

>>> import numpy as np
>>> import lecturekit as lk
>>> from lecturekit.textbook.penalties import ridge_solution
>>> x, y = np.array([-1.0, -1, 1, 1]), np.array([7.0, 9, 11, 13])
>>> ridge_solution(np.column_stack([np.ones(4), x]), y, lam=4)
array([10.,  1.])
>>> lk.ridge(x, y, lam=4).coef.round(9)
array([1.])

What the lessons only exhibit is in `lecturekit.regression` alone: the sigmoid, tanh, Fourier and Haar bases, the
lasso's other solvers, and the S-estimate.
"""
