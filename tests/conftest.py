import os

import pytest
from hypothesis import settings

from lecturekit.checking import record

os.environ["LECTUREKIT_RECORD"] = "off"  # wherever the tests are run from, they change no student's record

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    # A right answer may average an empty window. Raised as an error, the warning would make it wrong.
    config.addinivalue_line("filterwarnings", "default:Mean of empty slice")


@pytest.fixture(autouse=True)
def empty_record(monkeypatch):
    monkeypatch.setattr(record, "current", record.Record())
