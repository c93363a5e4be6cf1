"""Real tables, each as `x, y`. Their credit, units and licences are in tables/README.md."""

from pathlib import Path

import numpy as np

from lecturekit import inputs
from lecturekit.datasets.simulated import Sample

TABLES = Path(__file__).with_name("tables")


def path(name: str) -> Path:
    """The CSV file of a bundled table, for `pd.read_csv`."""
    inputs.one_of(name, "name", sorted(file.stem for file in TABLES.glob("*.csv")))
    return TABLES / f"{name}.csv"


def motorcycle() -> Sample:
    """Head acceleration (g) against time after impact (ms), in simulated crashes: 133 rows. Silverman (1985)."""
    return _read("motorcycle")


def ethanol() -> Sample:
    """NOx (µg/J) against an engine's equivalence ratio and compression ratio: 88 rows. Brinkman (1981)."""
    return _read("ethanol")


def diabetes() -> Sample:
    """Disease progression after a year, against ten raw measurements: 442 rows. Efron et al. (2004).

    The columns are age, sex, bmi, bp, tc, ldl, hdl, tch, ltg and glu.
    """
    return _read("diabetes")


def phones() -> Sample:
    """Belgian phone calls (millions) against the year, 1950–73: 24 rows. Rousseeuw and Leroy (1987)."""
    return _read("phones")


def stars() -> Sample:
    """Log light intensity against log surface temperature in CYG OB1: 47 rows. Rousseeuw and Leroy (1987)."""
    return _read("stars")


def stack_loss() -> Sample:
    """Ammonia lost (tenths of a percent) against air flow, water temperature and acid: 21 rows. Brownlee (1960)."""
    return _read("stack_loss")


def co2() -> Sample:
    """Weekly CO₂ at Mauna Loa (ppmv) against the year, without the 59 missing weeks. Keeling and Whorf (2004)."""
    dates, values = np.loadtxt(path("co2"), delimiter=",", skiprows=1, dtype=str, unpack=True, encoding="utf-8")
    days = dates[values != ""].astype("datetime64[D]").astype(float)
    return Sample(1970 + days / 365.25, values[values != ""].astype(float))


def _read(name: str) -> Sample:
    table = np.loadtxt(path(name), delimiter=",", skiprows=1, encoding="utf-8")
    return Sample(table[:, :-1].squeeze().copy(), table[:, -1].copy())
