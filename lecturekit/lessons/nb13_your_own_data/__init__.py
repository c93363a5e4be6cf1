"""Notebook 13: Your own data."""
