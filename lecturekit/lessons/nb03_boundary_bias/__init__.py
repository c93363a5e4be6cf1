"""Notebook 3: Boundary bias."""
