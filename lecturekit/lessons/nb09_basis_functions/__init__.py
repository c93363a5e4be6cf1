"""Notebook 9: Basis functions."""
