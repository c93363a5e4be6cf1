"""The first lecture, exact and fast. Read textbook/local.py first, and then estimators.py and local_fit.py here."""

from lecturekit.smoothing.band import Smooth, smooth
from lecturekit.smoothing.bandwidth import Bandwidth, select_bandwidth
from lecturekit.smoothing.estimators import (
    EmptyWindowWarning,
    local_average,
    local_linear,
    nadaraya_watson,
    smoother_matrix,
)
from lecturekit.smoothing.kernels import KERNELS, Kernel, smoothing_kernel
from lecturekit.smoothing.lowess import lowess

__all__ = ["KERNELS", "Bandwidth", "EmptyWindowWarning", "Kernel", "Smooth", "local_average", "local_linear", "lowess"]
__all__ += ["nadaraya_watson", "select_bandwidth", "smooth", "smoother_matrix", "smoothing_kernel"]
