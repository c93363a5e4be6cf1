"""The lesson's numbers and tours, in order, against scikit-learn, SciPy and plain algebra."""

import numpy as np
import pytest
from scipy.integrate import quad
from sklearn.linear_model import Lasso, lars_path
from sklearn.preprocessing import scale

import lecturekit as lk
from lecturekit import datasets, demos
from lecturekit import exercises as ex
from tests.lessons.following import number_after, printed
from tests.lessons.quoted import quoted

X, Y = scale(datasets.diabetes()[0]), scale(datasets.diabetes()[1], with_std=False)
TC, LDL, HDL = 4, 5, 6


def marked(demo, panel, label):
    return next(mark.xy for mark in demo.marks[panel] if mark.style.label == label)


def test_one_slope():
    demo = demos.lasso_shrinkage()
    assert "ridge 0.40, and the lasso exactly 0, which is the lowest" in demo.caption
    demo.drag(0, 3.5, 0)
    assert "ridge 1.40, and the lasso 2.00, which is the lowest" in demo.caption
    quoted("11", f"ridge gives {1 / 2.5:g} and", f"ridge gives {3.5 / 2.5:g} and the lasso {3.5 - 1.5:g}")


def test_the_question_on_orthogonal_columns():
    z = np.array([3, -0.5, 1.2])
    ridge, lasso = ex.RIDGE.reference(np.eye(4), np.append(0, z), 1)[1:], ex.SOFT.reference(z, 1) + 0
    quoted("11", "Ridge gives $({:g}, {:g}, {:g})$. The lasso gives $({:g}, {:g}, {:g})$".format(*ridge, *lasso))


def test_a_wrong_threshold_is_not_said_to_be_the_minimum_or_the_peak():
    def hard(z, lam):
        return np.where(abs(z) > lam, z, 0)

    assert "is not the lowest" in demos.lasso_shrinkage(hard, z=2.5).caption
    assert "estimate is 2.50, but the peak is at 1.00" in demos.lasso_prior(hard, z=2.5).caption


def test_the_corners_of_the_diamond():
    # On the side β₁ + β₂ = 1, the least RSS is at β₁ − β₂ = the same difference for least squares.
    leaves = np.degrees(np.arccos(1 / (2 * np.sqrt(2)))) - 45
    quoted("11", f"on a corner up to {np.floor(leaves):.0f}°, and again from {np.ceil(90 - leaves):.0f}°")
    demo = demos.lasso_diamond()
    for angle in range(91):
        demo.set(angle=angle)
        assert ("exactly 0" in demo.caption.partition("The lasso")[2]) == (not leaves < angle < 90 - leaves)


def test_the_least_squares_point_follows_the_pointer_and_is_kept_if_it_is_affordable():
    demo = demos.lasso_diamond()
    demo.drag(1, -0.3, 0.4)
    for panel in (0, 1):
        assert marked(demo, panel, "best within budget")[0] == pytest.approx([-0.3, 0.4], abs=0.01)


def test_the_posterior_mean_is_not_zero():
    mass, moment = (quad(lambda b, k=k: b**k * np.exp(-((b - 1) ** 2) / 2 - 1.5 * abs(b)), -9, 9)[0] for k in (0, 1))
    quoted("11", f"its mean is {moment / mass:.2f}")
    assert f"at the posterior's peak. The posterior's mean is {moment / mass:.2f}" in demos.lasso_prior().caption


def test_the_tour_of_the_path():
    alphas, _, coefs = lars_path(X, Y, method="lasso")
    knots, demo = alphas * len(Y), demos.lasso_paths()
    quoted(
        "11",
        f"which here is {knots[0]:,.0f}",
        f"whose correlation is {np.corrcoef(X[:, TC], X[:, LDL])[0, 1]:.2f}",
        rf"only below $\lambda \approx {round(knots[coefs[LDL] == 0].min() / 5) * 5}$",
        r"near $\lambda = 35$",
    )
    assert np.argsort(np.argmax(coefs != 0, axis=1))[:4].tolist() == [2, 8, 3, HDL]
    hdl = [Lasso(lam / len(Y), tol=1e-12, max_iter=10**5).fit(X, Y).coef_[HDL] for lam in (100, 35, 10)]
    assert np.sign(hdl).tolist() == [-1, 0, 1]
    for preset, kept in [("No slopes", "none"), ("Two slopes", "2: bmi, ltg"), ("Four slopes", "4: bmi, bp, hdl, ltg")]:
        demo.set(**demo.presets[preset])
        assert demo.caption.endswith(f"ridge keeps 10 slopes. The lasso keeps {kept}.")


def test_the_tour_of_coordinate_descent():
    demo = demos.lasso_coordinates(updates=30)
    route = marked(demo, 0, "coordinate descent")
    lands = np.argmax(route[:, 1] == 0)
    quoted("11", rf"At update {lands}, $\beta_2$ lands exactly on 0, and one more finishes")
    assert route[lands + 1] == pytest.approx([2.5 + 0.8 * 0.5 - 4 / 4, 0])  # the lasso on the first column alone
    demo.set(**demo.presets["Orthogonal columns"] | {"updates": 2})
    assert demo.caption.endswith("at the minimum.")
    demo.set(**demo.presets["Nearly equal columns"])
    assert demo.caption.endswith("above the minimum.")


def test_an_update_that_raises_the_objective_is_said_to():
    demo = demos.lasso_coordinates(lambda X, y, beta, j, lam: beta[j] - 1)
    assert "It rose at update 1" in demo.caption


def test_the_tour_of_the_selection():
    demo = demos.lasso_selection()
    kept, false = (len(marked(demo, 1, label)) // 3 for label in ("rightly kept", "wrongly kept"))
    quoted("11", f"the {kept} true ones and {false} useless ones", "near 35")
    assert f"{kept} of the 4 true columns and {false} of" in demo.caption
    demo.drag(0, 35, 5)
    assert "3 of the 4 true columns and 0 of" in demo.caption
    demo.set(**demo.presets["Correlated columns"])
    quoted("11", "drops the true column 19 and takes column 20")
    assert marked(demo, 1, "rightly kept")[7].tolist() == [19, 0]  # the top of the third bar
    assert 20 in marked(demo, 1, "wrongly kept")[:, 0]
    for lam in demo.options("lam"):
        demo.set(lam=lam)
        assert "4 of the 4 true columns and 0 of" not in demo.caption


def test_every_further_sample_keeps_useless_columns():
    assert number_after("kept:", printed("11-32")) > 0  # the least of them
    quoted("11", "Every one of them keeps some")


def test_the_race_ends_as_the_lesson_says():
    race = demos.lasso_race()
    assert race.caption.count("at step") == 6
    assert race.caption.index(" ISTA") < race.caption.index("FISTA")
    assert "Exact zeros: 5 for ISTA, 0 for subgradient descent" in race.caption
    for lam in (200, 20):
        race.set(lam=lam)
        assert marked(race, 0, "FISTA")[-1, 1] < marked(race, 0, "ISTA")[-1, 1]
    assert race.caption.startswith("Finished: OWL-QN")


def test_the_students_ista_is_measured_as_the_librarys_solvers_are():
    history = lk.lasso(X, Y, 20, "ista", tol=0, max_steps=300).history
    drawn = marked(demos.lasso_race(ex.ISTA.reference, lam=20), 0, "ISTA")[:, 1]
    assert drawn == pytest.approx(history.gap / history.loss[0])


def test_a_wrong_ista_is_not_said_to_finish():
    for mistake in ex.ISTA.mistakes[:5]:
        race = demos.lasso_race(mistake.function)
        assert race.problems == []
        assert " ISTA at step" not in race.caption, mistake.name
