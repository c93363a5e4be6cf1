import numpy as np
import pytest

from lecturekit import datasets, demos
from lecturekit.lessons.common.kernels import SPREADS
from tests.lessons.following import click, drawn, grab, number_after, numbers_after, printed
from tests.lessons.quoted import quoted


def test_the_mean_fit_and_the_exact_error_are_averages_over_many_samples():
    x, at, f = np.linspace(0, 1, 50), np.linspace(0, 1, 51), datasets.wave
    samples = f(x)[:, None] + 0.15 * np.random.default_rng(0).standard_normal((50, 2000))
    fits = np.array([np.polyfit(x - t, samples, 1, w=np.exp(-0.25 * ((x - t) / 0.1) ** 2))[1] for t in at])
    simulated = np.trapezoid(np.mean((fits - f(at)[:, None]) ** 2, axis=1), at)
    demo = demos.bandwidth_tradeoff(sigma=0.1)
    assert numbers_after("=", demo.caption)[1] == pytest.approx(simulated, rel=0.03)
    assert drawn(demo, "mean fit")[:, 1] == pytest.approx(fits.mean(axis=1), abs=0.006)


def test_the_tour_of_bias_and_variance():
    demo = demos.bandwidth_tradeoff()
    narrow, wide = click(demo, "Too narrow"), click(demo, "Too wide")
    assert number_after("variance", narrow) > 100 * number_after("bias²", narrow)
    assert number_after("bias²", wide) > 10 * number_after("variance", wide)
    few = number_after("near σ =", demo.caption)
    grab(demo, "the bandwidth σ", few, 0.01)
    assert demo.values["sigma"] == pytest.approx(few, rel=0.02)
    demo.set(noise=0.3)
    assert number_after("near σ =", demo.caption) > few
    demo.set(**demo.start | {"n": 1600})
    many = number_after("near σ =", demo.caption)
    assert many / few == pytest.approx(32**-0.2, abs=0.05)
    quoted("06", rf"near $\sigma = {few:.2f}$", f"about halved, to {many:.2f}")


def test_the_star_follows_the_students_score():
    ours, training = demos.held_out_bandwidth(), demos.held_out_bandwidth(lambda S, y: np.mean((y - S @ y) ** 2))
    assert number_after("chooses σ =", ours.caption) == pytest.approx(number_after("choose", ours.caption), rel=0.2)
    assert number_after("chooses σ =", training.caption) == 0.008
    assert "No σ has a finite score" in demos.held_out_bandwidth(lambda S, y: np.nan).caption


def test_the_bandwidths_that_the_motorcycle_data_choose():
    demo = demos.motorcycle_bandwidth(sigma=8.0)
    widest, llr = number_after("leave-one-out error", demo.caption), number_after("chooses σ =", demo.caption)
    assert widest > 2 * drawn(demo, "leave-one-out error")[:, 1].min()
    demo.set(estimator="Nadaraya–Watson")
    constant = number_after("chooses σ =", demo.caption)
    box = constant / SPREADS["box"]
    quoted("06", f"It chooses {llr:.1f} ms", f"about {constant:.1f} ms", rf"$\delta = {box:.1f}$ ms")


def test_what_is_said_of_the_kernels_is_what_their_cell_prints():
    sigmas, spreads, errors = (np.array(numbers_after(word, printed("06-18"))) for word in ("σ", "spread", "error"))
    assert spreads / sigmas == pytest.approx(list(SPREADS.values()), abs=0.02)
    quoted(
        "06",
        f"runs from {min(sigmas):.1f} to {max(sigmas):.1f} ms",
        f"between {min(spreads):.1f} and {max(spreads):.1f} ms",
        f"within about {max(errors) / min(errors) - 1:.0%} of one another",
    )


def test_the_tour_of_empty_windows():
    rng = np.random.default_rng(1)
    empty = [np.linalg.norm(rng.random((1000, 8)) - rng.random(8), axis=1).min() >= 0.3 for _ in range(1000)]
    demo = demos.emptying_windows()

    def share(**setting):
        demo.set(**setting)
        return number_after(f"n = {demo.values['n']:,},", demo.caption)

    assert share() == pytest.approx(100 * np.mean(empty), abs=4)
    quoted("06", f"fall from {share():.0f}% to {share(n=10_000):.0f}%")
    quoted("06", f"a volume of only {np.pi**4 / 24 * 0.3**8:.5f}")
    quoted(
        "06", "{:.1f} times with one input, {:.0f} times with ten, and {:.0f}".format(*2 ** (1 + np.r_[1, 10, 20] / 4))
    )
    assert share(d=10) > 90
    assert share(d=20, n=1000, delta=1.0) > 50
