"""One folder for each notebook, with its blanks and its figures. Their formulas are in `lecturekit.textbook`."""
