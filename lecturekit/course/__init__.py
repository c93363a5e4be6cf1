"""The course as files: copies, the solved edition, JupyterLab, the presenter and handouts."""
