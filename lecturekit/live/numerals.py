"""Numbers as a figure writes them: in its sentence, on its sliders and on its axes."""

import math

import numpy as np
from numpy.typing import ArrayLike

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(value: ArrayLike, form: str = ".2f") -> str:
    """`value` in a format such as "+.3f" or ",.3g", with a true minus sign and a raised power of ten.

    >>> number(-0.001), number(-1234.5, ".3g"), number(2.5e-7, ".3g"), number(1e-6, "g"), number(float("nan"))
    ('0.00', '−1230', '2.5 × 10⁻⁷', '10⁻⁶', 'undefined')
    """
    plain = float(np.asarray(value))
    if not math.isfinite(plain):
        return "undefined" if math.isnan(plain) else "out of range"
    sign = "+" if form.startswith("+") else ""
    text = format(plain, f"{sign}z{form.removeprefix('+')}")
    digits, _, power = text.partition("e")
    if power and form.endswith("g") and 0 < int(power) < 6:  # 1230 reads better than 1.23 × 10³
        text = format(float(text), f"{sign}{',' if ',' in form else ''}.0f")
    elif power:
        text = ("" if digits == "1" else f"{digits} × ") + "10" + str(int(power)).translate(RAISED)
    return text.replace("-", "−")
