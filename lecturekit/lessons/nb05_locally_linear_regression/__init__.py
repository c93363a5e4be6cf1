"""Notebook 5: Locally linear regression."""
