"""Notebook 12: Robust regression."""
