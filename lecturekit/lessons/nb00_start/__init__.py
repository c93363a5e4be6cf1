"""Notebook 0: Start here."""
