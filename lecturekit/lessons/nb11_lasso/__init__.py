"""Notebook 11: The lasso."""
