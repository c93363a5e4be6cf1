"""Notebook 6: Bandwidth."""
