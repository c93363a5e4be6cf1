import numpy as np
import pytest
import statsmodels.api as sm

from lecturekit import datasets
from lecturekit import exercises as ex


@pytest.mark.parametrize("route", [lambda s, r: np.linalg.norm(s * r), lambda s, r: (s @ np.diag(r**2) @ s) ** 0.5])
def test_other_routes(route):
    assert ex.SE.check(route).status == "correct"


def test_the_key_gives_statsmodels_robust_standard_error_of_a_slope():
    x, y = datasets.motorcycle()
    line = sm.OLS(y, A := sm.add_constant(x)).fit()
    assert ex.SE.reference(np.linalg.pinv(A)[1], line.get_influence().resid_press) == pytest.approx(line.HC3_se[1])
