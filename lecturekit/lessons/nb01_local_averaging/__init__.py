"""Notebook 1: Local averaging."""
