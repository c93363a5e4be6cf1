"""The first lecture: kernels, local fits and their bandwidth."""

from lecturekit.smoothing.bandwidth import Bandwidth, select_bandwidth
from lecturekit.smoothing.estimators import (
    EmptyWindowWarning,
    local_average,
    local_linear,
    nadaraya_watson,
    smoother_matrix,
)
from lecturekit.smoothing.kernels import KERNELS, Kernel, smoothing_kernel
from lecturekit.smoothing.robust_local import lowess

__all__ = [
    "KERNELS",
    "Bandwidth",
    "EmptyWindowWarning",
    "Kernel",
    "local_average",
    "local_linear",
    "lowess",
    "nadaraya_watson",
    "select_bandwidth",
    "smoother_matrix",
    "smoothing_kernel",
]
