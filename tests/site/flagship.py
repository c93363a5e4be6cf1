"""The page that most of the site's tests use."""

from lecturekit import exercises

PAGE, DEMO, NAME = "03_boundary_bias.html", "#boundary_bias", "BIAS"
BLANK = f".blank[data-name={NAME}]"
RIGHT = exercises.BIAS.source
WRONG = f"def {exercises.BIAS.signature}:\n    return 0.25"
