"""One colour and one line style for each thing, in every notebook. The colours are Okabe and Ito's, which stay
distinct for colour-blind readers."""

from lecturekit.live import Style

BLUE, ORANGE, GREEN, VERMILION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, BLACK, GREY = "#CC79A7", "#56B4E9", "#222222", "#8C8C8C"
NOTE = "#555555"  # words written inside a panel

DATA = Style(GREY, "data", size=4.5, alpha=0.75)
ACTIVE = Style(BLACK, size=6)  # the points that count now: those in the window, or the one that moves
TRUTH = Style(BLACK, "truth f", width=1.4, dash="--")
GUIDE = Style(GREY, width=1)  # a zero line, the query point, residuals
WINDOW = Style(SKY, "window", alpha=0.3)
ZONE = Style("#F0E442", "boundary zone", alpha=0.3)

LOCAL_AVERAGE = Style(GREEN, "local average", width=1.8)
NADARAYA_WATSON = Style(VERMILION, "Nadaraya–Watson", width=2.4, dash="-.")
LLR = Style(BLUE, "LLR", width=2.6)
LOWESS = Style(PURPLE, "LOWESS", width=2.6, dash="--")
LEAST_SQUARES = Style(ORANGE, "least squares", width=2.6)  # any global fit: a line, a polynomial or another basis
RIDGE = Style(SKY, "ridge", width=2.6)
LASSO = Style(PURPLE, "lasso", width=2.6)
HUBER = Style(GREEN, "Huber", width=2.4, dash="--")
BISQUARE = Style(BLUE, "bisquare", width=2.4, dash="-.")
MIXTURE = Style(VERMILION, "EM mixture", width=2.4)

TRAINING_ERROR = Style(GREY, "training error", dash="--")
HELD_OUT_ERROR = Style(BLACK, "leave-one-out error")
