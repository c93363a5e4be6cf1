"""Notebook 10: Ridge regression."""
