"""The four kernels side by side: how wide each is, and how each is drawn."""

from lecturekit.lessons.common import palette
from lecturekit.live import Style

VARIANCES = {"box": 1 / 3, "epanechnikov": 1 / 5, "tricube": 35 / 243, "gaussian": 1.0}  # ∫ t²·D(t) dt
SPREADS = {name: variance**0.5 for name, variance in VARIANCES.items()}  # the standard deviation of k_σ when σ = 1

STYLES = {
    "box": Style(palette.GREEN, "box", width=1.8),
    "epanechnikov": Style(palette.BLUE, "Epanechnikov", dash="--"),
    "tricube": Style(palette.PURPLE, "tri-cube"),
    "gaussian": Style(palette.VERMILION, "Gaussian", dash="-."),
}
