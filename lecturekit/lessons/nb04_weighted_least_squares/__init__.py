"""Notebook 4: Weighted least squares."""
