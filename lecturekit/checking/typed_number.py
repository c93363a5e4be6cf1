"""A number as a person types it, and what it may honestly stand for."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal

DECIMAL = r"(?:\d{1,12}\.?\d{0,20}|\.\d{1,20})"
PLAIN = re.compile(rf"[-+]?{DECIMAL}(?:e[-+]?\d\d?)?")
FRACTION = re.compile(rf"([-+]?)(?:(\d{{1,12}}) +)?({DECIMAL}) */ *([-+]?{DECIMAL})")


@dataclass(frozen=True)
class TypedNumber:
    value: float
    unit: float = 0.0  # of its last digit; 0 for a fraction
    digits: int = 0  # significant ones

    def rounds(self, exact: float) -> bool:
        """Whether `exact` rounds to it. From three digits on, it may be rounded up or down."""
        slack = 0.99 * self.unit if self.digits >= 3 and self.unit < 1 else self.unit / 2
        return abs(self.value - exact) <= slack + 1e-9 * abs(exact)

    def is_close(self, exact: float) -> bool:
        """Whether it has two digits at least, and is `exact` rounded, or cut short after the point."""
        return self.digits >= 2 and (self.rounds(exact) or abs(self.value - exact) < self.unit < 1)

    def means(self, exact: float) -> bool:
        """Whether it is `exact`, or a rounding of it to two decimals or three digits at least."""
        is_fine = self.unit <= 0.01 or self.digits >= 3
        return math.isclose(self.value, exact, rel_tol=1e-9) or (is_fine and self.rounds(exact))


def read(text: str) -> TypedNumber | None:
    """A decimal, with a point or a comma, or a fraction. None for anything else.

    >>> [read(text).value for text in ["−0,25", "3 / 4", "-1 1/2"]], read("1/0")
    ([-0.25, 0.75, -1.5], None)
    """
    text = re.sub(r"^[-−–] *", "-", text.strip().lower()).replace(",", ".").replace("−", "-")
    if PLAIN.fullmatch(text):
        _, digits, exponent = Decimal(text).as_tuple()
        return TypedNumber(float(text), 10.0 ** int(exponent), len(digits))
    if (parts := FRACTION.fullmatch(text)) and float(parts[4]):
        size = int(parts[2] or 0) + float(parts[3]) / float(parts[4])
        return TypedNumber(-size if parts[1] == "-" else size)
    return None
