"""Notebook 2: Kernels."""
