"""Notebook 7: Least squares."""
