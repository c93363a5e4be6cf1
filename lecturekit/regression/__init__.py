"""Linear regression, from least squares to robust EM: the formulas of textbook/, made exact and fast."""

from lecturekit.regression.bases import (
    fourier_basis,
    gaussian_basis,
    haar_basis,
    polynomial_basis,
    sigmoid_basis,
    spline_basis,
    tanh_basis,
)
from lecturekit.regression.descent import gradient_descent, step_limit
from lecturekit.regression.exhibits import solve_by_elimination, solve_by_inverse, solve_by_qr
from lecturekit.regression.lasso_fits import LASSO_METHODS, lasso, lasso_cv, lasso_path, soft_threshold
from lecturekit.regression.linear import hat_matrix, least_squares, log_likelihood
from lecturekit.regression.mixture import outlier_mixture
from lecturekit.regression.records import ConvergenceWarning, Fit
from lecturekit.regression.ridge_fits import ridge, ridge_path
from lecturekit.regression.robust import bisquare_weight, huber_weight, robust_regression

__all__ = [
    "LASSO_METHODS", "ConvergenceWarning", "Fit", "bisquare_weight", "fourier_basis", "gaussian_basis",
    "gradient_descent", "haar_basis", "hat_matrix", "huber_weight", "lasso", "lasso_cv", "lasso_path", "least_squares",
    "log_likelihood", "outlier_mixture", "polynomial_basis", "ridge", "ridge_path", "robust_regression",
    "sigmoid_basis", "soft_threshold", "solve_by_elimination", "solve_by_inverse", "solve_by_qr", "spline_basis",
    "step_limit", "tanh_basis",
]  # fmt: skip
