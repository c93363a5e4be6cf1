"""Notebook 8: Gradient descent."""
